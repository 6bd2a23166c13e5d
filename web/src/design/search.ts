/** A search by one of the design tools, and what becomes of its options. */
import { useState } from "react";
import { askSlowly } from "../engine/python";
import { useJob, type Job } from "../engine/useJob";
import { useVerdict } from "../verdict/store";
import { draftOf, tableOf, type Draft, type Keys } from "../work/drafts";
import { edit, undo, useWork } from "../work/store";

/** From `tools.choices`. */
export interface Choices {
  win: number;
  scale: Record<string, number>;
  verdict: string;
  most_rounds: number;
  early_rounds: number;
  locks: Record<string, string>;
}

export interface Figures {
  word: string;
  win: number;
  rounds: number;
  early_out: number;
}

export interface Option {
  title: string;
  changes: { text: string; remark: string }[];
  figures: Figures;
  /** How it falls short of the aim, if it does. */
  miss: string;
  notes: string[];
  encounter: Keys;
}

interface Answer {
  reached: boolean;
  answer: string;
  now: Figures | null;
  options: Option[];
  notes: string[];
}

export interface Found extends Answer {
  asked: Keys;
  /** What the search began from. */
  before: Draft;
}

export interface Search {
  job: Job;
  found?: Found;
  start: (asked: Keys) => void;
}

export const isSame = (one: Draft, other: Draft) =>
  one.seed === other.seed && JSON.stringify(tableOf(one)) === JSON.stringify(tableOf(other));

/** The verdict's own figures, where it has them, so that the page does not show two chances for one fight. */
function sharpened(now: Figures | null, before: Draft): Figures | null {
  const [{ figures, done }, { draft }] = [useVerdict.getState(), useWork.getState()];
  if (!now || !figures || !done || !draft || !isSame(draft, before)) return now;
  return { ...now, word: figures.word, win: figures.win.simulated, rounds: figures.mean_rounds.simulated };
}

export function useSearch(request: string): Search {
  const [job, [found, setFound]] = [useJob(), useState<Found>()];
  const start = (asked: Keys) =>
    job.run(async (asking) => {
      const before = useWork.getState().draft!;
      const given = { encounter: tableOf(before), seed: before.seed, ...asked };
      const answer = await askSlowly<Answer>(request, given, asking);
      setFound({ ...answer, now: sharpened(answer.now, before), asked, before });
    });
  return { job, found, start };
}

export const adopted = ({ before }: Found, option: Option) => draftOf(option.encounter, before.seed, before);

export const adopt = (found: Found, option: Option) =>
  edit(`adopt “${option.title}”`, () => structuredClone(adopted(found, option)));

/** Back to where the search began, however many options were tried since. */
export function takeBack({ before }: Found) {
  const last = useWork.getState().past.at(-1);
  if (last && isSame(last.draft, before)) undo();
  else edit("take back the option", () => before);
}
