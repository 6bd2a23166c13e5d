/** The geometry of the map. Places are in feet with y upward, and points are in pixels. */
import type { Side } from "../work/drafts";

export type Pair = [x: number, y: number];

/** An entry's copies, or a task. They move as one. */
export interface Piece {
  path: string;
  name: string;
  kind: Side | "tasks";
  middle: Pair;
  spots: Pair[];
  height?: number;
  late?: boolean;
}

export interface View {
  width: number;
  height: number;
  /** Pixels a foot. */
  scale: number;
  centre: Pair;
}

const [BESIDE, ABOVE, LEAST_FEET, LETTER, LINE] = [72, 40, 60, 6.6, 14];

export const pointOf = ({ width, height, scale, centre }: View, [x, y]: Pair): Pair => [
  width / 2 + (x - centre[0]) * scale,
  height / 2 - (y - centre[1]) * scale,
];

export const movedTo = (piece: Piece, [x, y]: Pair): Piece => ({
  ...piece,
  middle: [x, y],
  spots: piece.spots.map((spot) => [spot[0] + x - piece.middle[0], spot[1] + y - piece.middle[1]]),
});

export function boundsOf(pairs: Pair[]) {
  const [xs, ys] = [pairs.map((each) => each[0]), pairs.map((each) => each[1])];
  return { left: Math.min(...xs), right: Math.max(...xs), low: Math.min(...ys), high: Math.max(...ys) };
}

/** It holds these places, with a margin for names unless it is `tight`, and grows taller for a long line. */
export function fitted(places: Pair[], width: number, tight = false): View {
  const { left, right, low, high } = boundsOf(places);
  const [across, along] = [Math.max(right - left, LEAST_FEET), Math.max(high - low, LEAST_FEET)];
  const [beside, above] = tight ? [12, 12] : [BESIDE, ABOVE];
  const scale = Math.min(Math.max(width - 2 * beside, 40) / across, (440 - 2 * above) / along);
  const height = Math.round(Math.max(260, along * scale + 2 * above));
  return { width, height, scale, centre: [(left + right) / 2, (low + high) / 2] };
}

export const holds = (view: View, places: Pair[]) =>
  places
    .map((place) => pointOf(view, place))
    .every(([x, y]) => x > 16 && x < view.width - 16 && y > 16 && y < view.height - 16);

/** The least round number of feet that takes so many pixels. */
export function roundFeet(view: View, pixels: number) {
  const feet = Math.max(pixels / view.scale, 1);
  const power = 10 ** Math.floor(Math.log10(feet));
  return power * ([1, 2, 5].find((each) => each * power >= feet) ?? 10);
}

/** Tokens shrink so that neighbours in a line stay apart. */
export const radiusOf = (view: View, spread: number) =>
  Math.min(10, Math.max(4.5, (spread || LEAST_FEET) * view.scale * 0.42));

type Box = [left: number, top: number, right: number, bottom: number];
const meet = (a: Box, b: Box) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Each name goes where it covers nothing, cut short if it must be. Only the chosen one is sure of a place. */
export function labelsOf(pieces: Piece[], view: View, radius: number, chosen?: string) {
  const around = ([x, y]: Pair): Box => [x - radius, y - radius, x + radius, y + radius];
  const taken = pieces.flatMap((piece) => piece.spots.map((spot) => around(pointOf(view, spot))));
  taken.push([0, view.height - 28, 110, view.height]);
  const ranked = [...pieces].sort((a, b) => Number(b.path === chosen) - Number(a.path === chosen));
  return ranked.flatMap((piece) => {
    const { left, right, low, high } = boundsOf(piece.spots.map((spot) => pointOf(view, spot)));
    const [letters, gap, level] = [[...piece.name], radius + 4, (low + high) / 2];
    const tries = [24, 12, 8, 5].flatMap((most) => {
      const name = letters.length > most + 1 ? `${letters.slice(0, most).join("").trim()}…` : piece.name;
      const text = name + (piece.spots.length > 1 ? ` ×${piece.spots.length}` : "");
      const half = (text.length * LETTER) / 2;
      const beside = [left - gap - half, right + gap + half];
      if (piece.kind !== "heroes") beside.reverse();
      const inside = Math.min(Math.max(left, half + 2), view.width - half - 2);
      const ends: Pair[] = [
        [inside, low - gap - LINE / 2],
        [inside, high + gap + LINE / 2],
      ];
      const sides = [0, LINE, -LINE].flatMap((down) => beside.map((x): Pair => [x, level + down]));
      const points =
        piece.kind === "bystanders"
          ? [...ends, ...sides]
          : [...sides.slice(0, 2), ...ends, ...sides.slice(2)];
      return points.map(([x, y]) => {
        const box: Box = [x - half, y - LINE / 2 + 1, x + half, y + LINE / 2 - 1];
        return { piece, text, x, y, box };
      });
    });
    const within = tries.filter(
      ({ box }) => box[0] >= 0 && box[1] >= 0 && box[2] <= view.width && box[3] <= view.height,
    );
    const free = within.find(({ box }) => !taken.some((each) => meet(each, box)));
    const label = free ?? (piece.path === chosen ? within[0] : undefined);
    if (label) taken.push(label.box);
    return label ? [label] : [];
  });
}
