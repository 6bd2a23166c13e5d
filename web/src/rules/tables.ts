/** The `rules` table of an encounter file, and what the package says of it. */
import { textOf, type Json, type Keys } from "../work/drafts";

export interface Option {
  value: string;
  label: string;
}

export interface Ruling {
  name: string;
  label: string;
  hint: string | null;
  kind: "flag" | "choice" | "whole" | "text";
  usual: Json;
  options: Option[];
}

export interface Catalogue {
  rulings: Ruling[];
  /** What a rule can change, with the words that its formula may use and their meanings. */
  changes: (Option & { words: [string, string][] })[];
  blank: Keys;
  most: number;
}

export type Problems = Partial<Record<string, string>>;

export interface Checked {
  rulings: Problems;
  custom: Problems[];
  usual: Partial<Record<string, number>>;
  who: Option[];
}

export const keysOf = (value: Json | undefined): Keys =>
  value && typeof value === "object" && !Array.isArray(value) ? value : {};

/** A file may have its keys in any letter case, and with spaces. */
function spelled(table: Json): Json {
  if (keysOf(table) !== table) return table;
  const keys = new Map<string, Json | undefined>();
  for (const [typed, value] of Object.entries(table)) {
    const name = typed
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
    keys.set(keys.has(name) || name in table ? typed : name, value);
  }
  return Object.fromEntries(keys);
}

/** One rule may be given bare. */
export function customOf(rules: Json | undefined): Json[] {
  const { custom } = keysOf(spelled(rules ?? {}));
  return (Array.isArray(custom) ? custom : custom ? [custom] : []).map(spelled);
}

export function rulesOf(rules: Json | undefined): Keys {
  const custom = customOf(rules);
  return withKey(keysOf(spelled(rules ?? {})), "custom", custom.length ? custom : undefined);
}

export const rulingsOf = (rules: Json | undefined) =>
  Object.entries(rulesOf(rules)).filter(([name]) => name !== "custom");

export const written = (value: Json | undefined) =>
  value === undefined || value === null
    ? undefined
    : typeof value === "string"
      ? value
      : JSON.stringify(value);

/** With one key changed, or left out if it has no value. */
export const withKey = (keys: Keys, name: string, value: Json | undefined): Keys =>
  Object.fromEntries(Object.entries({ ...keys, [name]: value }).filter(([, each]) => each !== undefined));

/** What a list shows for a value that may be in another letter case, or none of its options. */
export function chosen<Each extends Option>(options: Each[], given: Json | undefined) {
  const text = written(given);
  const same =
    options.find((each) => each.value === text) ??
    options.find((each) => each.value.toLowerCase() === text?.trim().toLowerCase());
  const stray = same || text === undefined ? [] : [{ value: text, label: text }];
  return { value: same?.value ?? text, options: [...options, ...stray] };
}

export function rulesGist(rules: Json | undefined): string {
  const rulings = rulingsOf(rules);
  const named = [
    ...rulings.filter(([name]) => name === "die").map(([, die]) => textOf(die)),
    ...customOf(rules).map((each) => textOf(keysOf(each).name)),
  ].filter(Boolean);
  const rest = rulings.length + customOf(rules).length - named.length;
  if (!named.length) return rest ? `${rest} in force` : "By the book";
  return named.join(", ") + (rest ? ` and ${rest} more` : "");
}
