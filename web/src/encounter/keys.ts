/** Reading and changing a draft by path, as in "endings.0.when", whatever the case of its keys. */
import { SIDES, type Draft, type Json, type Keys, type Side } from "../work/drafts";
import { edit } from "../work/store";

export const folded = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
export const isTable = (value: Json | undefined): value is Keys =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** One item may be given bare. */
export const listOf = (value: Json | undefined): Json[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
export const shown = (value: Json | undefined) =>
  typeof value === "object" ? (value ? JSON.stringify(value) : "") : String(value ?? "");
export const numberOf = (value: Json | undefined) => (typeof value === "number" ? value : undefined);

const spelling = (keys: Keys, name: string) =>
  Object.keys(keys).find((key) => folded(key) === folded(name)) ?? name;

export function get(keys: Json | undefined, name: string): Json | undefined {
  if (!isTable(keys)) return undefined;
  return Object.hasOwn(keys, spelling(keys, name)) ? (keys[spelling(keys, name)] ?? undefined) : undefined;
}

/** A copy with a key set, or left out if its value is undefined. */
export function withKey(keys: Json | undefined, name: string, value: Json | undefined): Keys {
  const table = isTable(keys) ? keys : {};
  const key = spelling(table, name);
  const changed = { ...table, [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}

const isPlace = (step: string) => /^\d+$/.test(step);
const isSide = (step: string): step is Side => SIDES.some((side) => side === step);
const within = (value: Json | undefined, step: string) =>
  isPlace(step) ? listOf(value)[Number(step)] : get(value, step);

export function read(draft: Draft, path: string): Json | undefined {
  const [first = "", ...rest] = path.split(".");
  const top = isSide(first) ? draft[first].map((each) => each.keys) : get(draft.settings, first);
  return rest.reduce(within, top);
}

function changed(
  held: Json | undefined,
  [step, ...rest]: string[],
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  const inner = changed(within(held, step), rest, value);
  if (!isPlace(step)) return withKey(held, step, inner);
  const items = listOf(held).flatMap((each, place) =>
    place !== Number(step) ? [each] : inner === undefined ? [] : [inner],
  );
  return items.length ? items : undefined;
}

/** Undefined takes the key or the item away. */
export function write(draft: Draft, path: string, value: Json | undefined) {
  const steps = path.split(".");
  const [first = "", place, ...rest] = steps;
  if (!isSide(first)) return void (draft.settings = changed(draft.settings, steps, value) as Keys);
  const entry = draft[first][Number(place)];
  if (!entry) return;
  entry.keys = changed(entry.keys, rest, value) as Keys;
  // Or the next step of its PL would bring the old value back.
  entry.unscaled &&= changed(entry.unscaled, rest, value) as Keys;
}

export const set = (label: string, path: string, value: Json | undefined) =>
  edit(label, (draft) => write(draft, path, value));

export const entryPaths = (draft: Draft) =>
  SIDES.flatMap((side) => draft[side].map((_, place) => `${side}.${place}`));
export const itemPaths = (draft: Draft, list: string) =>
  listOf(read(draft, list)).map((_, place) => `${list}.${place}`);
/** The entries that have this key. */
export const having = (draft: Draft, key: string) =>
  entryPaths(draft).filter((path) => read(draft, `${path}.${key}`) !== undefined);
