/** The verdict on the encounter in hand: a rough one at once after each edit, which then sharpens. */
import { create } from "zustand";
import { play, type Played } from "../engine/playing";
import { ask, InputError, isCancelled, messageOf } from "../engine/python";
import { tableOf, type Draft, type Side } from "../work/drafts";
import { useWork } from "../work/store";

export interface Estimate {
  simulated: number;
  low: number;
  high: number;
  exact: number | null;
}

/** Numbered copies share one, which has their means. */
export interface FighterFigures {
  fighter: string;
  side: Side;
  falls: number;
  fall_round: number | null;
  unhurt: number;
  hurt: number;
  staggered: number;
  incapacitated: number;
  afflicted: number;
  bruises: number;
  foes_dropped: number;
  hero_points_spent: number;
  arrives: number;
  flees: number;
}

export type Outcome = "win" | "loss" | "stalemate";

/** From `fights.figures`. */
export interface Figures extends Record<Outcome, Estimate> {
  trials: number;
  word: string;
  /** The least chance of winning that earns each word, the easiest first. */
  scale: Record<string, number>;
  advice: string;
  not_modelled: string[];
  mean_rounds: Estimate;
  any_hero_falls: Estimate;
  heroes_fallen: Estimate;
  hero_points_spent: Estimate;
  bystanders_fallen?: Estimate;
  rounds: ({ round: number } & Record<Outcome, number>)[];
  fighters: FighterFigures[];
  casualties: { heroes_fallen: number; simulated: number }[];
  endings: { ending: string; result: Outcome; simulated: number; mean_round: number | null }[];
  tasks: { task: string; simulated: number; mean_round: number | null }[];
}

/** From `fights.explanation`. */
export interface Explanation {
  verdict: string;
  doubt: string;
  warnings: string[];
  not_modelled: string[];
  caveats: string[];
}

interface Verdict {
  /** These three stay from the last encounter while `stale`, so that the page does not jump. */
  played?: Played;
  figures?: Figures;
  explanation?: Explanation;
  stale: boolean;
  /** How much of the run is played. It is `done` when that is explained too. */
  share: number;
  done: boolean;
  error?: string;
}

/** A long run is explained early too, so that a doubt or a warning does not wait for its end. */
const EXPLAIN_MS = 1000;
/** That takes fights of its own, so it is done again only once the run is so many times as long. */
const GROWTH = { sameWord: 10, otherWord: 2 };
const outgrows = (now: Figures, then: Figures) =>
  now.trials >= then.trials * (now.word === then.word ? GROWTH.sameWord : GROWTH.otherWord);

export const useVerdict = create<Verdict>(() => ({ stale: true, share: 0, done: false }));

async function judge(draft: Draft, signal: AbortSignal) {
  const empty = (["heroes", "villains"] as const).filter((side) => !draft[side].length);
  if (empty.length) throw new InputError(`Add some ${empty.join(" and ")} to get a verdict.`);
  const began = performance.now();
  let explanation: Explanation | undefined, explained: Figures | undefined;
  for await (const [played, share] of play(tableOf(draft), draft.seed, signal)) {
    if (explained && played.trials === useVerdict.getState().played?.trials) continue;
    const figures = await ask<Figures>("fights.figures", played, { signal });
    if (explanation)
      explanation = { ...explanation, warnings: await ask<string[]>("fights.warnings", played, { signal }) };
    useVerdict.setState({ played, figures, explanation, share, stale: false, error: undefined });
    const due = explained ? outgrows(figures, explained) : performance.now() - began >= EXPLAIN_MS;
    if (share < 1 && !due) continue;
    explained = figures;
    explanation = await ask<Explanation>("fights.explanation", played, { signal });
    useVerdict.setState({ explanation, done: share === 1 });
  }
}

export function followEdits() {
  let [running, judged] = [new AbortController(), ""];
  const follow = ({ draft }: { draft?: Draft }) => {
    const wanted = draft ? JSON.stringify([tableOf(draft), draft.seed]) : "";
    if (!draft || wanted === judged) return;
    running.abort();
    [running, judged] = [new AbortController(), wanted];
    useVerdict.setState({ stale: true, share: 0, done: false });
    judge(draft, running.signal).catch(
      (error) => isCancelled(error) || useVerdict.setState({ error: messageOf(error), stale: true }),
    );
  };
  useWork.subscribe(follow);
  follow(useWork.getState());
}
