/** The fight that is being read. It outlasts its tab, and changes only with the encounter or the choice. */
import { create } from "zustand";
import type { Played } from "../engine/playing";
import { ask, type Asking } from "../engine/python";
import type { Figures } from "../verdict/store";
import type { Told } from "./told";

/** An ending, for a usual fight with it; or a fight's number. */
export type Choice = string | number;

interface Reading {
  choice?: Choice;
  /** `of` is the encounter that it is a fight of, and `choice` is what found it. */
  shown?: { of: string; choice: Choice; told: Told };
  at: number;
}

export const useReading = create<Reading>(() => ({ at: 0 }));
export const keyOf = ({ encounter, seed }: Played) => JSON.stringify([encounter, seed]);

const USUAL = { win: "A usual win", loss: "A usual loss", stalemate: "A usual stalemate" };
export const titleOf = (ending: string) =>
  Object.hasOwn(USUAL, ending) ? USUAL[ending as keyof typeof USUAL] : `Ending: ${ending}`;

/** Those that some fight has had. */
export const endingsOf = (figures: Figures) =>
  [
    ...(["win", "loss", "stalemate"] as const).map((ending) => ({
      ending,
      chance: figures[ending].simulated,
    })),
    ...figures.endings.map(({ ending, simulated }) => ({ ending, chance: simulated })),
  ].filter((each) => each.chance > 0);

async function usual(ending: string, played: Played, { signal, progress }: Asking) {
  for (;;) {
    const given = { ending, ...played };
    const { share, number } = await ask<{ share: number; number: number | null }>("replays.usual", given, {
      signal,
    });
    if (number !== null) return number;
    progress?.("Looking for a usual one", share);
  }
}

/** An ending that this encounter has not had gives way to the likeliest. */
export async function find(wanted: Choice | undefined, played: Played, figures: Figures, asking: Asking) {
  const endings = endingsOf(figures).sort((a, b) => b.chance - a.chance);
  const choice =
    typeof wanted === "number"
      ? wanted
      : (endings.find((each) => each.ending === wanted) ?? endings[0]!).ending;
  useReading.setState({ choice });
  const number = typeof choice === "number" ? choice : await usual(choice, played, asking);
  const given = { encounter: played.encounter, seed: played.seed, number };
  const told = await ask<Told>("replays.replay", given, { signal: asking.signal });
  useReading.setState({ shown: { of: keyOf(played), choice, told }, at: 0 });
}
