/** Which dialog for adding characters is open. Files can start one from anywhere on the page. */
import { create } from "zustand";
import { encoded } from "../engine/bytes";
import { ask, askSlowly, isCancelled, messageOf } from "../engine/python";
import type { Written } from "../adventure/plans";
import { notify } from "../ui/notices";
import { newId, type Entry, type Keys, type Side } from "../work/drafts";
import { importWork } from "../work/library";
import { edit } from "../work/store";
import type { Glance } from "./glances";

export interface Found {
  keys: Keys;
  side: Side | null;
  /** Its place among its file's `sources`. */
  source: number;
  glance: Glance;
}

/** From `reading.read`. */
export interface ReadFile {
  name: string;
  problem?: string;
  entries: Found[];
  sources?: string[];
  notices: string[];
  encounter?: Keys;
  adventure?: Written;
  has_settings?: boolean;
}

interface Adding {
  /** Whose Add button was pressed. */
  side?: Side;
  reading?: AbortController;
  read?: ReadFile[];
}

/** More than this goes to the slow engine, so that the verdict does not wait. */
const QUICK_BYTES = 300_000;
export const useAdding = create<Adding>(() => ({}));

export function stopReading() {
  useAdding.getState().reading?.abort();
  useAdding.setState({ reading: undefined, read: undefined });
}

export function stopAdding() {
  stopReading();
  useAdding.setState({ side: undefined });
}

export function add(label: string, added: [Side, Omit<Entry, "id">][]) {
  edit(`add ${label}`, (draft) =>
    added.forEach(([side, entry]) => draft[side].push({ id: newId(), ...entry })),
  );
}

async function isWork(file: File) {
  if (!/\.json$/i.test(file.name)) return false;
  const text = await file.text();
  try {
    return text.includes('"mmstats_work"') && "mmstats_work" in JSON.parse(text);
  } catch {
    return /^\s*\{\s*"mmstats_work"/.test(text); // Its own reader says what is wrong with it.
  }
}

async function readAll(files: File[], signal: AbortSignal): Promise<ReadFile[]> {
  const sizes = Object.fromEntries(files.map((file) => [file.name, file.size]));
  await ask("reading.check_sizes", { sizes }, { signal });
  const [sheets, refused] = [[] as { name: string; data: string }[], [] as ReadFile[]];
  for (const file of files) {
    const { name } = file;
    try {
      if (await isWork(file)) importWork(await file.text());
      else sheets.push({ name, data: encoded(new Uint8Array(await file.arrayBuffer())) });
    } catch {
      const problem = `${name} could not be opened. If it is a folder, choose the files in it.`;
      refused.push({ name, problem, entries: [], notices: [] });
    }
  }
  const engine = files.reduce((sum, file) => sum + file.size, 0) > QUICK_BYTES ? askSlowly : ask;
  return [...refused, ...(await engine<ReadFile[]>("reading.read", { files: sheets }, { signal }))];
}

/** Reads files of any kind, and shows what they hold before anything is added or opened. */
export function openFiles(files: File[]) {
  if (!files.length) return;
  stopReading();
  const reading = new AbortController();
  useAdding.setState({ reading });
  const show = (read: ReadFile[]) =>
    reading.signal.aborted ||
    useAdding.setState({ reading: undefined, read: read.length ? read : undefined });
  readAll(files, reading.signal).then(
    show,
    (error) =>
      isCancelled(error) || show([{ name: "", problem: messageOf(error), entries: [], notices: [] }]),
  );
}

export function announce(names: string, side: string) {
  notify({ text: `Added ${names} to the ${side}.` });
}
