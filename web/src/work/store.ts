/** The encounter in hand, and the steps that can be undone. */
import { create } from "zustand";
import type { Draft } from "./drafts";

interface Step {
  draft: Draft;
  /** What was done to it next, as in "Undo: remove Keelhaul". */
  label: string;
}

interface Work {
  draft?: Draft;
  past: Step[];
  future: Step[];
}

const [MOST_STEPS, ONE_STEP_MS] = [200, 800];
let lastEdit = 0;

export const useWork = create<Work>(() => ({ past: [], future: [] }));

/** For components that are shown only while there is one. */
export const useDraft = () => useWork((work) => work.draft!);

/** Puts another encounter in hand, with no steps to undo. */
export const open = (draft: Draft) => useWork.setState({ draft, past: [], future: [] });

/** `change` alters a copy, or returns another. Quick edits with one label, as in typing, are one step. */
export function edit(label: string, change: (draft: Draft) => Draft | void) {
  const { draft, past, future } = useWork.getState();
  if (!draft) return;
  const copy = structuredClone(draft);
  const changed = change(copy) ?? copy;
  if (JSON.stringify(changed) === JSON.stringify(draft)) return;
  const goesOn = past.at(-1)?.label === label && !future.length && performance.now() - lastEdit < ONE_STEP_MS;
  lastEdit = performance.now();
  useWork.setState({
    draft: changed,
    past: goesOn ? past : [...past.slice(-MOST_STEPS), { draft, label }],
    future: [],
  });
}

function step(from: "past" | "future", to: "past" | "future") {
  const work = useWork.getState();
  const last = work[from].at(-1);
  if (!last || !work.draft) return;
  const left = { draft: work.draft, label: last.label };
  useWork.setState({ draft: last.draft, [from]: work[from].slice(0, -1), [to]: [...work[to], left] });
}

export const undo = () => step("past", "future");
export const redo = () => step("future", "past");
