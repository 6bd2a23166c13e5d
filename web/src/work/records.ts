/** The stored form of an encounter, in the browser and in a file of exported work. */
import * as z from "zod/mini";
import { InputError } from "../engine/python";
import type { Draft } from "./drafts";

/** A change to `Draft` that older records lack needs a new version, and a migration in `draftIn`. */
export const VERSION = 1;

export const keys = z.record(z.string(), z.json());
export const seed = z.int().check(z.nonnegative());
const side = z.array(
  z.object({
    id: z.string(),
    keys,
    source: z.optional(z.object({ name: z.string(), text: z.string() })),
    unscaled: z.optional(keys),
  }),
);
const record = z.object({
  version: z.literal(VERSION),
  changed: z.number(),
  draft: z.object({ settings: keys, seed, heroes: side, villains: side, bystanders: side }),
});

export const recordOf = (draft: Draft) => JSON.stringify({ version: VERSION, changed: Date.now(), draft });

export function refuseNewer(version: unknown, what: string) {
  if (typeof version === "number" && version > VERSION)
    throw new InputError(`${what} comes from a newer mmstats. Go online and reload the page to open it.`);
}

export function parsed(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${what} is damaged or cut short.`);
  }
}

export function checked<Shape extends z.ZodMiniType>(shape: Shape, value: unknown, what: string) {
  const { data, error } = shape.safeParse(value);
  if (error)
    throw new InputError(`${what} is damaged, at “${error.issues[0]?.path.join(".") || "its start"}”.`);
  return data;
}

export function draftIn(text: string, what: string): { draft: Draft; changed: number } {
  const value = parsed(text, what) as { version?: unknown } | null;
  refuseNewer(value?.version, what);
  return checked(record, value, what);
}
