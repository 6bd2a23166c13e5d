/** Changes to who is on each side. They take turns, since each waits for the package. */
import { ask, messageOf } from "../engine/python";
import { dismiss, notify } from "../ui/notices";
import { newId, SIDES, tableOf, type Draft, type Entry, type Keys, type Side } from "../work/drafts";
import { edit, undo, useWork } from "../work/store";

interface Followed {
  settings: Keys;
  entries: Keys[];
  notes: string[];
}

export const entriesOf = (draft: Draft) => SIDES.flatMap((side) => draft[side]);
export const entryIn = (draft: Draft, id: string) => entriesOf(draft).find((each) => each.id === id);

export const countOf = (keys: Keys) => (typeof keys.count === "number" ? keys.count : 1);

/** A key that is given as null or undefined is taken out. */
export function patched(keys: Keys, changes: Keys): Keys {
  const kept = Object.entries({ ...keys, ...changes }).filter(([, value]) => value != null);
  return Object.fromEntries(kept);
}

let turn: Promise<unknown> = Promise.resolve();
type Change = (entry: Entry, side: Entry[], draft: Draft) => unknown;

/** Orders, tasks and formulas follow the change, in the same step. It gives what became of those. */
async function applied(label: string, id: string, change: Change): Promise<string[] | undefined> {
  const before = useWork.getState().draft;
  const after = structuredClone(before);
  const entry = after && entryIn(after, id);
  if (!before || !entry) return;
  await change(
    entry,
    SIDES.map((side) => after[side]).find((side) => side.includes(entry))!,
    after,
  );
  const ids = entriesOf(before).map((each) => each.id);
  const followed = await ask<Followed>("sides.follow", {
    before: tableOf(before),
    after: tableOf(after),
    sources: entriesOf(after).map((each) => (ids.includes(each.id) ? ids.indexOf(each.id) : null)),
  });
  if (useWork.getState().draft !== before) return applied(label, id, change);
  after.settings = patched(after.settings, followed.settings);
  entriesOf(after).forEach((each, place) => {
    const changes = followed.entries[place]!;
    if (Object.keys(changes).length) each.keys = patched(each.keys, changes);
  });
  edit(label, () => after);
  return followed.notes;
}

/** With `done`, it is announced. So is anything that it cost, with a way back. */
function change(label: string, id: string, how: Change, done?: string) {
  const announce = (notes: string[] | undefined) => {
    if (!notes || !(done || notes.length)) return;
    const text = [done ?? "", ...notes].join(" ").trim();
    notify({ text, action: { label: "Undo", run: undo } });
    // After another step, that button would undo the wrong one.
    const { draft } = useWork.getState();
    const stop = useWork.subscribe((work) => {
      if (work.draft === draft) return;
      dismiss(text);
      stop();
    });
  };
  return (turn = turn
    .then(() => applied(label, id, how))
    .then(announce, (error) => notify({ text: messageOf(error), problem: true })));
}

/** So that the steps below can set keys, whatever the entry's spelling. A lineup becomes several entries. */
async function writeOut(entry: Entry, side: Entry[]) {
  const all = await ask<Keys[]>("characters.written_out", { keys: entry.keys }).catch(() => [entry.keys]);
  entry.keys = all[0]!;
  side.splice(side.indexOf(entry) + 1, 0, ...all.slice(1).map((keys) => ({ id: newId(), keys })));
}

/** Before the form opens. Most entries need nothing, and then there is no step to undo. */
export async function spellOut(id: string) {
  const { keys } = entryIn(useWork.getState().draft!, id)!;
  const isPlain = await ask<boolean>("characters.is_written_out", { keys }).catch(() => true);
  if (!isPlain) await change("write out a character", id, writeOut);
}

export const setPl = (id: string, pl: number) =>
  change("change a PL", id, async (entry) =>
    Object.assign(entry, await ask("characters.at_pl", { keys: entry.keys, unscaled: entry.unscaled, pl })),
  );

export const setCount = (id: string, name: string, to: (count: number) => number) =>
  change(`change the number of ${name}`, id, async (entry, side) => {
    await writeOut(entry, side);
    const count = to(countOf(entry.keys));
    entry.keys = patched(entry.keys, { count: count > 1 ? count : undefined });
  });

export const rename = (id: string, name: string | undefined) =>
  change("rename a character", id, (entry) => (entry.keys = patched(entry.keys, { name })));

export const remove = (id: string, name: string) =>
  change(`remove ${name}`, id, (entry, side) => side.splice(side.indexOf(entry), 1), `Removed ${name}.`);

export const move = (id: string, name: string, to: Side) =>
  change(`move ${name} to the ${to}`, id, (entry, side, draft) =>
    draft[to].push(...side.splice(side.indexOf(entry), 1)),
  );

/** It gets a name of its own, so that orders still tell the two apart. */
export const duplicate = (id: string, name: string) =>
  change(`duplicate ${name}`, id, async (entry, side, draft) => {
    await writeOut(entry, side);
    const taken = entriesOf(draft).map((each) => each.keys.name);
    let copy = `${name} (copy)`;
    for (let number = 2; taken.includes(copy); number++) copy = `${name} (copy ${number})`;
    const keys = patched(entry.keys, { name: copy, at: undefined });
    side.splice(side.indexOf(entry) + 1, 0, { ...structuredClone(entry), id: newId(), keys });
  });
