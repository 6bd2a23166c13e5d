/** The user's adventures. A scene names a kept encounter, and so follows edits to it. */
import * as z from "zod/mini";
import { create } from "zustand";
import { messageOf } from "../engine/python";
import { turnTo } from "../pages";
import { notify } from "../ui/notices";
import { draftOf, newId, type Keys } from "../work/drafts";
import { ADVENTURE, keep } from "../work/library";
import { FIRST_SEED } from "../work/opening";
import { checked, keys, parsed, refuseNewer, VERSION } from "../work/records";
import * as shelf from "../work/shelf";

const scene = z.object({
  key: z.string(),
  rest: z.optional(z.number()),
  award: z.optional(z.number()),
  must_win: z.optional(z.boolean()),
});
const plan = z.object({ name: z.optional(z.string()), switches: z.optional(keys), scenes: z.array(scene) });
const record = z.object({ version: z.literal(VERSION), changed: z.number(), plan });

export type Scene = z.infer<typeof scene>;
export type Plan = z.infer<typeof plan>;
/** As the package takes it, with each encounter written out. */
export type Written = Omit<Plan, "scenes"> & { scenes: (Omit<Scene, "key"> & { encounter: Keys })[] };

export interface KeptPlan {
  key: string;
  changed: number;
  plan?: Plan;
  problem?: string;
}

/** The key of the one that was chosen in this tab. */
export const useChosen = create<string>(() => "");
export const choose = (key: string) => useChosen.setState(key, true);

function kept(key: string): KeptPlan {
  try {
    const value = parsed(shelf.read(key) ?? "", "This adventure") as { version?: unknown } | null;
    refuseNewer(value?.version, "This adventure");
    return { key, ...checked(record, value, "This adventure") };
  } catch (error) {
    return { key, changed: 0, problem: messageOf(error) };
  }
}

/** The latest first. */
export const allPlans = () =>
  shelf
    .keysUnder(ADVENTURE)
    .map(kept)
    .sort((a, b) => b.changed - a.changed);

const store = (key: string, plan: Plan) =>
  shelf.write(key, JSON.stringify({ version: VERSION, changed: Date.now(), plan }));

/** It changes what is stored now, so that an edit from another tab stays. */
export function change(key: string, how: (plan: Plan) => unknown) {
  const { plan } = kept(key);
  if (!plan) return;
  how(plan);
  store(key, plan);
}

/** Does something that takes away, and offers to put it back. */
export function undoably(key: string, told: string, act: () => void) {
  const before = shelf.read(key);
  act();
  notify({ text: told, action: { label: "Undo", run: () => before && shelf.write(key, before) } });
}

export function begin(plan: Plan) {
  const key = ADVENTURE + newId();
  store(key, plan);
  choose(key);
  turnTo("Adventure");
}

export function openAdventure({ scenes, ...own }: Written) {
  const keptAs = (encounter: Keys) => keep(draftOf(encounter, FIRST_SEED)).key;
  begin({ ...own, scenes: scenes.map(({ encounter, ...rest }) => ({ key: keptAs(encounter), ...rest })) });
}
