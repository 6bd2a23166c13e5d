/** The form's fields and the review of what is in them, both from mmstats/browser/forms.py. */
import { createContext, useContext } from "react";
import type { Json, Keys } from "../../work/drafts";

export interface Kind {
  name: "number" | "flag" | "choice" | "text" | "formula" | "position" | "list" | "table" | "value";
  low: number | null;
  high: number | null;
  words: string[];
  key: Kind | null;
  item: Kind | null;
  of: string;
  without: string[];
}

export interface Definition {
  key: string;
  kind: Kind;
  default: Json;
  group: string;
  usual: boolean;
  label: string | null;
  hint: string | null;
  /** What an item is called, and a table's value. */
  items: string[];
  /** It is offered only while other fields come to these. */
  needs: Keys;
}

export type Place = (string | number)[];
export type Problems = { place: Place; text: string }[];

export interface Control {
  kind: Kind;
  label: string;
  hint?: string;
  items: string[];
  place: Place;
  value: Json | undefined;
  /** What it comes to, given or not. */
  total: Json | undefined;
  onChange: (value: Json | undefined) => void;
}

export const Form = createContext<{ fields: Record<string, Definition[]>; problems: Problems }>({
  fields: {},
  problems: [],
});

export const isKeys = (value: Json | undefined): value is Keys =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** What is wrong at this place, and whether anything is wrong within it. */
export function useProblem(place: Place) {
  const within = useContext(Form).problems.filter((each) =>
    place.every((step, at) => each.place[at] === step),
  );
  return {
    error: within.find((each) => each.place.length === place.length)?.text,
    within: within.length > 0,
  };
}

/** After the next render, to a control that was just added or to the one that added what was removed. */
export const focusSoon = (find: () => Element | null | undefined) =>
  requestAnimationFrame(() => (find() as HTMLElement | null)?.focus());

export const FOCUSABLE = "input, select, summary, button";
