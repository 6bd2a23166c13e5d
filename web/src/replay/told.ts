/** A fight as `replays.replay` tells it. Fighters are named by their places in `fighters`. */
import type { Outcome } from "../verdict/store";

export type Point = [x: number, y: number];

export interface State {
  /** Empty for one who is in the fight. */
  away: "" | "out" | "fled" | "gone" | "later" | "not yet summoned";
  bruises: number;
  conditions: string[];
  at: [...Point, height: number] | null;
}

export interface Fighter {
  name: string;
  side: string;
  /** Empty for one of a great crowd. */
  tag: string;
  start: State;
}

export interface Step {
  round: number;
  actor: number | null;
  lines: { depth: number; text: string }[];
  changes: (State & { fighter: number })[];
  paths: { fighter: number; points: Point[] }[];
  areas: { fighter: number; points: Point[] }[];
  arrows: { from: number; to: number; kind: "hit" | "miss" | "help" }[];
}

export interface Told {
  number: number;
  /** How many the run has. */
  fights: number;
  outcome: Outcome;
  ending: string;
  rounds: number;
  story: string;
  fighters: Fighter[];
  /** `views` has the lower left and upper right corners for each round. */
  field: { views: [Point, Point][]; tasks: { name: string; tag: string; at: Point }[] } | null;
  steps: Step[];
}

/** Everyone's state once this step is over. */
export function statesAt({ fighters, steps }: Told, at: number): State[] {
  const states = fighters.map((each) => each.start);
  for (const step of steps.slice(0, at + 1))
    for (const change of step.changes) states[change.fighter] = change;
  return states;
}
