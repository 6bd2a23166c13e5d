/** A sampled chance in whole points. It is never shown as certain. */
export function percent(chance: number): string {
  if (chance < 0.005) return "<1%";
  return chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

export const plural = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A key of a file as a label: `hero_points` is "Hero points". */
export function labelOf(key: string): string {
  const words = key.replaceAll("_", " ").replace(/\b(dc|pl)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
