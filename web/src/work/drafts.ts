/** An encounter as it is being edited. It may be one that cannot be played yet. */

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };
/** A table of an encounter file. */
export type Keys = { [key: string]: Json | undefined };

export const SIDES = ["heroes", "villains", "bystanders"] as const;
export type Side = (typeof SIDES)[number];

export interface Entry {
  id: string;
  /** A character's keys, with any `count`. */
  keys: Keys;
  /** What it was read from. */
  source?: { name: string; text: string };
  /** Its keys before its PL was stepped, since rescaling a rescaled character would lose detail. */
  unscaled?: Keys;
}

export interface Draft extends Record<Side, Entry[]> {
  /** The keys of the file, other than its sides. */
  settings: Keys;
  seed: number;
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const textOf = (value: Json | undefined) => (typeof value === "string" ? value : "");

export function tableOf(draft: Draft): Keys {
  const sides = SIDES.filter((side) => draft[side].length).map((side) => [
    side,
    draft[side].map((each) => each.keys),
  ]);
  return { ...draft.settings, ...(Object.fromEntries(sides) as Keys) };
}

/** With `before`, fighters of the same name keep their identity and their source. */
export function draftOf(table: Keys, seed: number, before?: Draft): Draft {
  const { heroes, villains, bystanders, ...settings } = table;
  const entries = (side: Side, listed: Json | undefined): Entry[] => {
    const earlier = [...(before?.[side] ?? [])];
    return ((listed ?? []) as Keys[]).map((keys) => {
      const place = earlier.findIndex((each) => each.keys.name === keys.name);
      const [same] = place < 0 ? [] : earlier.splice(place, 1);
      return { id: same?.id ?? newId(), keys, source: same?.source };
    });
  };
  return {
    settings,
    seed,
    heroes: entries("heroes", heroes),
    villains: entries("villains", villains),
    bystanders: entries("bystanders", bystanders),
  };
}
