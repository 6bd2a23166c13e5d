/** Tactics are held for both sides, a side or an entry. The nearest decide the choices, and orders add up. */
import type { Draft, Json, Keys } from "../work/drafts";
import type { Vocabulary } from "./answers";
import { folded, get, having, isTable, listOf, read, shown, withKey, write } from "./keys";

export const BOTH = "tactics";
export const SIDE_HOLDERS = ["hero_tactics", "villain_tactics"];

/** A preset's name may stand for a table. */
export function tacticsAt(draft: Draft, holder: string): Keys | undefined {
  const given = read(draft, holder);
  return given === undefined || isTable(given) ? given : { preset: given };
}

export function widerThan(holder: string) {
  if (holder.startsWith("heroes.")) return "hero_tactics";
  return holder.startsWith("villains.") ? "villain_tactics" : BOTH;
}

export const inForce = (draft: Draft, holder: string): Keys =>
  tacticsAt(draft, holder) ?? (holder === BOTH ? {} : inForce(draft, widerThan(holder)));

export const presetOf = (draft: Draft, holder: string, words: Vocabulary) =>
  folded(shown(get(inForce(draft, holder), "preset"))) || words.usual.preset;

/** New tactics start from the choices that held until then, so that an order changes nothing else. */
export function setTactic(
  draft: Draft,
  holder: string,
  key: string,
  value: Json | undefined,
  words: Vocabulary,
) {
  const isOrder = words.orders.some((each) => each.key === key);
  const inherited = words.orders.reduce(
    (keys, each) => withKey(keys, each.key, undefined),
    inForce(draft, holder),
  );
  const changed = withKey(tacticsAt(draft, holder) ?? inherited, key, value);
  const lifted = isOrder && holder !== BOTH && JSON.stringify(changed) === JSON.stringify(choicesOver());
  write(draft, holder, lifted || (holder === BOTH && !Object.keys(changed).length) ? undefined : changed);
  if (holder === BOTH && !isOrder) SIDE_HOLDERS.forEach(follow);

  function choicesOver() {
    const wider = inForce(draft, widerThan(holder));
    return words.orders.reduce((keys, each) => withKey(keys, each.key, undefined), wider);
  }

  /** A choice for both sides reaches a side that has tactics of its own. */
  function follow(side: string) {
    const own = tacticsAt(draft, side);
    if (!own) return;
    const kept = withKey(own, key, value);
    write(draft, side, JSON.stringify(kept) === JSON.stringify(choicesOver()) ? undefined : kept);
  }
}

export const ownHolders = (draft: Draft) => having(draft, "tactics").map((path) => `${path}.tactics`);

export const ordersIn = (draft: Draft, holder: string, words: Vocabulary) =>
  words.orders.filter((each) => listOf(get(tacticsAt(draft, holder), each.key)).length).length;

export const choicesIn = (draft: Draft, holder: string, words: Vocabulary) =>
  words.choices.filter((each) => get(inForce(draft, holder), each.key) !== undefined).length;
