import { textOf, type Keys } from "../work/drafts";

/** From `characters.glance`. One with a `problem` has nothing else. */
export interface Glance {
  problem?: string;
  name?: string;
  pl?: number;
  count?: number;
  minion?: boolean;
  gist?: string;
  part?: string[];
  not_modelled?: string[];
  unread?: string[];
  notes?: string[];
}

export interface Limits {
  pl: number;
  count: number;
}

export const nameOf = (keys: Keys, glance?: Glance) => textOf(keys.name) || glance?.name || "Unnamed";

/** What a reader should know before trusting its figures, in a few words. */
export function signsOf({ unread, not_modelled, notes }: Glance): string {
  const counted = [
    [unread?.length, "not read"],
    [not_modelled?.length, "not modelled"],
    [notes?.length, "to check"],
  ];
  return counted
    .filter(([count]) => count)
    .map((each) => each.join(" "))
    .join(", ");
}
