/** What engine/pack.mjs put in the folder engine/. */
interface EngineFiles {
  pyodide: string;
  python: string;
  first: string[];
  /** By the name of the module that needs it. */
  later: Record<string, { file: string; bytes: number }>;
  /** Of all that the first answer needs. */
  bytes: number;
}

declare const ENGINE_FILES: EngineFiles;
export const engineFiles = ENGINE_FILES;
