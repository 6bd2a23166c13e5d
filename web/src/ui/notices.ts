import { create } from "zustand";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed, as does a notice with an action. */
  problem?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;
export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export const dismiss = (text: string) =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter((each) => each.text !== text) }));

/** Tells the user something that belongs to no one place on the page. */
export function notify(notice: Notice) {
  dismiss(notice.text);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (!notice.problem && !notice.action) setTimeout(() => dismiss(notice.text), SHOWN_MS);
}
