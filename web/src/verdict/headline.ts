import { percent } from "../ui/numbers";
import type { Figures } from "./store";

const WIDEST = 0.2;

/** On a slow device the first figure is from a handful of fights, which earn a range and no verdict. */
export function headline({ win, word }: Figures) {
  const vague = win.high - win.low > WIDEST;
  return vague
    ? { vague, word: "rolling", chance: `${percent(win.low)} to ${percent(win.high)}` }
    : { vague, word, chance: percent(win.simulated) };
}
