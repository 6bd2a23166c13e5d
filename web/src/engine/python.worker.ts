/** Runs the Python package, away from the page. */
import { expose } from "comlink";
import type { PyodideInterface } from "pyodide";
import { engineFiles } from "./files";

export type Progress = (label: string, share: number) => void;
export type Reply =
  { value: unknown; notices: string[] } | { error: string } | { missing: string } | { cancelled: true };
type Answer = (request: string, given: string, goesOn: (label: string, share: number) => boolean) => string;

/** Each report waits on the browser, to hear whether it is cancelled. */
const REPORT_MS = 150;
const PACKAGES = "/home/pyodide";
let folder: string, pyodide: PyodideInterface, answer: Answer;

/**
 * Pyodide fetches its own files, so `fetch` itself counts the bytes for the progress bar.
 * It also unpacks Pyodide's WebAssembly, which is stored compressed because many hosts would not compress it.
 */
const plainFetch = fetch;
function countBytes(total: number, tell: (share: number) => void, signal?: AbortSignal) {
  let [loaded, told] = [0, 0];
  self.fetch = async (request) => {
    const address = new Request(request).url;
    const packed = address.endsWith(".wasm");
    const response = await plainFetch(packed ? `${address}.deflate` : address, { signal });
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    const counter = new WritableStream<Uint8Array>({
      write(bytes) {
        loaded += bytes.length;
        if (loaded - told > total / 50) tell(Math.min((told = loaded) / total, 1));
      },
    });
    // Whoever asked for the file hears of any failure.
    void response
      .clone()
      .body?.pipeTo(counter)
      .catch(() => undefined);
    if (!packed) return response;
    const code = response.body?.pipeThrough(new DecompressionStream("deflate"));
    return new Response(code, { headers: { "Content-Type": "application/wasm" } });
  };
}

/** If Pyodide's WebAssembly cannot be loaded, it only warns, and never finishes. This rejects then. */
const brokenWebAssembly = new Promise<never>((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(reject);
    return instance;
  };
});

const archive = async (file: string) => (await fetch(folder + file)).arrayBuffer();
const unpack = (bytes: ArrayBuffer) => pyodide.unpackArchive(bytes, "zip", { extractDir: PACKAGES });

/**
 * A busy worker hears no message, and shared memory needs headers that static hosts lack.
 * So the page cancels by revoking a blob's address, which can be tested without pausing.
 */
function isLive(address: string) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

const python = {
  async load(from: string, progress: Progress) {
    folder = from;
    countBytes(engineFiles.bytes, (share) => progress("Loading the rules", share));
    const indexURL = folder + engineFiles.pyodide;
    const { loadPyodide } = (await import(
      /* @vite-ignore */ `${indexURL}pyodide.mjs`
    )) as typeof import("pyodide");
    const [loaded, ...archives] = await Promise.all([
      Promise.race([loadPyodide({ indexURL, stdLibURL: folder + engineFiles.python }), brokenWebAssembly]),
      ...engineFiles.first.map(archive),
    ]);
    pyodide = loaded;
    archives.forEach(unpack);
    answer = pyodide.runPython("from mmstats.browser.requests import answer; answer") as Answer;
  },

  async ask(request: string, given: string, live: string, progress: Progress): Promise<Reply> {
    let told = performance.now();
    const goesOn = (label: string, share: number) => {
      if (performance.now() - told < REPORT_MS) return true;
      progress(label, share);
      told = performance.now();
      return isLive(live);
    };
    const reply = JSON.parse(answer(request, given, goesOn)) as Reply;
    const later = "missing" in reply && engineFiles.later[reply.missing];
    if (!later) return reply;
    const cancel = new AbortController();
    const tell = (share: number) => goesOn("Downloading what this needs", share) || cancel.abort();
    countBytes(later.bytes, tell, cancel.signal);
    try {
      const bytes = await archive(later.file);
      progress("Setting it up", 1);
      unpack(bytes);
    } catch {
      if (cancel.signal.aborted) return { cancelled: true };
      const megabytes = Math.ceil(later.bytes / 1e6);
      return {
        error: `This needs a download of ${megabytes} MB, which failed. Go online, reload and try again.`,
      };
    }
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    return python.ask(request, given, live, progress);
  },
};

export type Python = typeof python;
expose(python);
