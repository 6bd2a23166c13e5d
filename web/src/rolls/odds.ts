/** What mmstats/browser/rolls.py answers. */
import type { Option } from "../rules/tables";

export interface RollField {
  name: string;
  label: string;
  kind: "whole" | "flag" | "choice" | "fighter";
  hint?: string | null;
  start?: string | number | null;
  placeholder?: string;
  options?: Option[];
  min?: number;
  max?: number;
}

/** `book` is there only if house rules change the figure. */
export interface Figure {
  label: string;
  text: string;
  book: string | null;
  rolled?: string | null;
}

export interface Chances {
  title: string;
  rows: (Figure & { share: number; good?: boolean })[];
}

export interface Remarks {
  notes: string[];
  /** The names of the rules that were left out. */
  left_out: string;
}

export interface Drop extends Remarks {
  facts: Figure[];
  tables: Chances[];
}

export interface Roll extends Drop {
  title: string;
  headline: Figure;
  rolls: string;
  /** For an attack that can wear a target down, how soon that can be worked out. */
  drops: "quickly" | "slowly" | null;
}

export interface Grid extends Remarks {
  title: string;
  even: string;
  dcs: { dc: number; name: string | null }[];
  rows: { bonus: string; cells: { text: string; book: string | null; share: number; even: boolean }[] }[];
}

export interface Told<Answer> {
  answer?: Answer;
  problem?: { text: string; field?: string; refused?: boolean; rules?: boolean };
}

export interface Odds extends Told<Roll | Grid> {
  question: string;
  groups: RollField[][];
  folds: { title: string; gist: string; fields: RollField[] }[];
}
