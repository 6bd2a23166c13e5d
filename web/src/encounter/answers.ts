/** What Python says of the settings. */
import type { Keys } from "../work/drafts";
import type { Piece } from "./layout";

export type Option = { value: string; label: string };

/** From `setting_words.vocabulary`. */
export interface Vocabulary {
  presets: { name: string; about: string; choices: Record<string, string> }[];
  choices: { key: string; label: string; options: Option[] }[];
  orders: { key: string; label: string; about: string; repeats: boolean }[];
  surprised: Option[];
  results: Option[];
  traits: string[];
  words: [word: string, meaning: string][];
  most: { endings: number; tasks: number };
  usual: { preset: string } & Record<"gm_rerolls" | "spread" | "ceiling" | "distance" | "successes", number>;
}

/** From `settings.review`. Problems and wordings are by path, as in "endings.0.when". */
export interface Review {
  problems: Record<string, string>;
  said: Record<string, string>;
  groups: { path: string; name: string; count: number }[];
  switches: { name: string; holders: string[] }[];
  field: { pieces: Piece[]; room: number } | null;
}

export type Phrase = [words: string, formula: string];

/** From `scene_starters.starters`. */
export interface Starters {
  endings: { label: string; keys: Keys }[];
  task: Keys;
  arrives: Record<string, number>;
  flees: Record<string, string>;
  own: Phrase[];
  phrases: [subject: string, phrases: Phrase[]][];
  workers: string[];
}

export interface Known {
  words: Vocabulary;
  review: Review;
}

export function nameOf(review: Review, path: string) {
  const group = review.groups.find((each) => each.path === path);
  return group ? group.name + (group.count > 1 ? ` ×${group.count}` : "") : "";
}

export const hasProblem = (review: Review, paths: RegExp) =>
  Object.keys(review.problems).some((path) => paths.test(path));
