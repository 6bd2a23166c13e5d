/** The browser's storage. What it refuses stays in memory, and the user is told. */
import { create } from "zustand";

const PREFIX = "mmstats:";
const refused = new Map<string, string>();

/** `changes` counts writes here and in other tabs, so that lists can follow them. */
export const useShelf = create(() => ({ unsaved: false, changes: 0 }));
const changed = () =>
  useShelf.setState(({ changes }) => ({ unsaved: refused.size > 0, changes: changes + 1 }));

/** A browser that blocks storage throws at the mere mention of it. */
export function storage(kind: "localStorage" | "sessionStorage" = "localStorage") {
  try {
    return window[kind];
  } catch {
    return undefined;
  }
}

export const read = (key: string) => refused.get(key) ?? storage()?.getItem(PREFIX + key) ?? undefined;
export const isRefused = (key: string) => refused.has(key);

export function keysUnder(start: string) {
  const stored = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...refused.keys()]);
  return [...all].filter((key) => key.startsWith(start));
}

function flush() {
  for (const [key, text] of refused) {
    try {
      localStorage.setItem(PREFIX + key, text);
      refused.delete(key);
    } catch {
      // It stays refused, which shows a warning.
    }
  }
  changed();
}

export function write(key: string, text: string) {
  refused.set(key, text);
  flush();
}

export function remove(key: string) {
  refused.delete(key);
  storage()?.removeItem(PREFIX + key);
  flush();
}

/** Gives up what was refused, and leaves what is stored. */
export const forgetRefused = (key: string) => refused.delete(key);

export function onOtherTab(hear: (key: string | undefined) => void) {
  addEventListener("storage", (event) => {
    hear(event.key?.slice(PREFIX.length));
    flush();
  });
}

addEventListener("beforeunload", (event) => refused.size && event.preventDefault());
