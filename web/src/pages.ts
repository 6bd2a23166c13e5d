import { create } from "zustand";

export const PAGES = ["Encounter", "Adventure", "Single rolls"] as const;
type Page = (typeof PAGES)[number];

export const usePage = create<Page>(() => "Encounter");
export const turnTo = (page: Page) => usePage.setState(page, true);
