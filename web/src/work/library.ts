/** The user's encounters. Each is a record of its own, so that tabs on different ones never meet. */
import * as z from "zod/mini";
import { messageOf } from "../engine/python";
import { download } from "../ui/download";
import { notify } from "../ui/notices";
import { plural } from "../ui/numbers";
import { newId, tableOf, textOf, type Draft } from "./drafts";
import { KEPT } from "./kept";
import { checked, draftIn, parsed, recordOf, refuseNewer, VERSION } from "./records";
import * as shelf from "./shelf";
import { edit, open, useWork } from "./store";

const [ENCOUNTER, IN_HAND] = ["encounter:", "mmstats:in-hand"];
export const ADVENTURE = "adventure:";

/** One that cannot be read has a `problem`. It stays stored, and is exported with the rest. */
export interface Kept {
  key: string;
  changed: number;
  draft?: Draft;
  problem?: string;
}

/** The record in hand, with its text and its draft as this tab last read or wrote them. */
let held: { key: string; text?: string; draft?: Draft } = { key: "" };

export const keyInHand = () => held.key;
export const nameOf = (draft: Draft) => textOf(draft.settings.name) || "Encounter";
const newKey = () => ENCOUNTER + newId();
const essence = (draft?: Draft) => draft && JSON.stringify([tableOf(draft), draft.seed]);

function kept(key: string): Kept {
  try {
    return { key, ...draftIn(shelf.read(key) ?? "", "This encounter") };
  } catch (error) {
    return { key, changed: 0, problem: messageOf(error) };
  }
}

/** The latest first. */
export const allKept = () =>
  shelf
    .keysUnder(ENCOUNTER)
    .map(kept)
    .sort((a, b) => b.changed - a.changed);

function hold(key: string, draft: Draft) {
  held = { key, text: shelf.read(key), draft };
  try {
    sessionStorage.setItem(IN_HAND, key);
  } catch {
    // A reload then opens the latest.
  }
}

function store(key: string, draft: Draft) {
  shelf.write(key, recordOf(draft));
  hold(key, draft);
}

export function openKept({ key, draft }: Kept) {
  if (!draft) return;
  hold(key, draft);
  open(draft);
}

/** What this tab had in hand before a reload, or else the latest. False if nothing is kept. */
export function reopen() {
  const readable = allKept().filter((each) => each.draft);
  const last =
    readable.find((each) => each.key === shelf.storage("sessionStorage")?.getItem(IN_HAND)) ?? readable[0];
  if (last) openKept(last);
  return !!last;
}

/** Keeps an encounter as a new one, unless the very same is kept. */
export function keep(draft: Draft): Kept {
  const same = allKept().find((each) => essence(each.draft) === essence(draft));
  if (same) return same;
  const key = newKey();
  shelf.write(key, recordOf(draft));
  return { key, draft, changed: Date.now() };
}

/** The one that was in hand stays kept. */
export const openNew = (draft: Draft) => openKept(keep(draft));

export function discard({ key, draft }: Kept) {
  const text = shelf.read(key);
  shelf.remove(key);
  const action = { label: "Undo", run: () => text && shelf.write(key, text) };
  notify({ text: `Deleted ${draft ? `“${nameOf(draft)}”` : "an unreadable encounter"}.`, action });
}

function keepBoth(draft: Draft) {
  shelf.forgetRefused(held.key);
  store(newKey(), draft);
  notify({
    text: "Another tab changed this encounter too. Both versions are kept, under Open.",
    problem: true,
  });
}

/** Stores each edit, and follows those of other tabs. */
export function keepWork() {
  useWork.subscribe(({ draft }) => {
    if (!draft || draft === held.draft) return;
    const now = shelf.read(held.key);
    // A tab that was asleep has not heard of the other's edit.
    if (now !== undefined && now !== held.text) keepBoth(draft);
    else store(held.key, draft);
  });
  shelf.onOtherTab((key) => {
    if (!held.draft || (key !== undefined && key !== held.key)) return;
    if (shelf.read(held.key) === undefined) {
      const action = { label: "Keep it", run: () => held.draft && store(held.key, held.draft) };
      return notify({ text: "This encounter was deleted in another tab.", problem: true, action });
    }
    const { draft } = kept(held.key);
    if (!draft || shelf.isRefused(held.key)) return keepBoth(held.draft);
    hold(held.key, draft);
    edit("the change from another tab", () => draft);
    notify({ text: "This encounter was changed in another tab, and follows it here. Undo takes that back." });
  });
}

const work = z.object({ mmstats_work: z.literal(VERSION), records: z.record(z.string(), z.string()) });

export function exportWork() {
  const stored = [ENCOUNTER, ADVENTURE, KEPT].flatMap(shelf.keysUnder);
  const records = Object.fromEntries(stored.map((key) => [key, shelf.read(key)]));
  download(
    "mmstats-work.json",
    JSON.stringify({ mmstats_work: VERSION, records }, null, 1),
    "application/json",
  );
}

/** Adds the records under a prefix that are not here yet. Gives each one's key here, and how many were new. */
function merge(records: [string, string][], prefix: string) {
  const known = new Map(shelf.keysUnder(prefix).map((key) => [shelf.read(key), key]));
  const [keys, before] = [new Map<string, string>(), known.size];
  for (const [key, record] of records.filter(([key]) => key.startsWith(prefix))) {
    if (!known.has(record)) shelf.write(known.set(record, prefix + newId()).get(record)!, record);
    keys.set(key, known.get(record)!);
  }
  return { keys, added: known.size - before };
}

/** Adds a file's encounters and adventures to those that are kept, and replaces nothing. */
export function importWork(text: string) {
  try {
    const value = parsed(text, "This file") as { mmstats_work?: unknown } | null;
    refuseNewer(value?.mmstats_work, "This file");
    const records = Object.entries(checked(work, value, "This file").records);
    for (const [key, record] of records)
      if (key.startsWith(KEPT) && !shelf.read(key)) shelf.write(key, record);
    const { keys, added } = merge(records, ENCOUNTER);
    // An adventure names its scenes by their keys.
    const rekeyed = (record: string) => record.replace(/encounter:[\w-]+/g, (key) => keys.get(key) ?? key);
    const adventures = merge(
      records.map(([key, record]) => [key, rekeyed(record)]),
      ADVENTURE,
    ).added;
    const news = [
      added && `${plural(added, "encounter")}, under Open`,
      adventures && plural(adventures, "adventure"),
    ];
    notify({
      text:
        added || adventures
          ? `Added ${news.filter(Boolean).join(", and ")}.`
          : "All of that work is here already.",
    });
  } catch (error) {
    notify({ text: messageOf(error), problem: true });
  }
}
