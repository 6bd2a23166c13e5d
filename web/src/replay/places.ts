/** Where tokens go on the screen, in pixels: on a field's map, or in a line for each side. */
import type { Fighter, Point, State, Told } from "./told";

export interface Placed {
  spot: Point;
  radius: number;
  /** Where it truly stands, if it was moved aside so that it can be seen. */
  truly?: Point;
  /** How far below it its name goes, and the room for that. */
  name?: { below: number; room: number };
}

export interface Places {
  height: number;
  fighters: (Placed | undefined)[];
  map?: { pixel: (feet: Point) => Point; perFoot: number };
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const [MARGIN, DOT, GAP] = [16, 4.5, 84];

/** Steps from a spot, the nearest first, in radii. */
const SHIFTS = Array.from({ length: 400 }, (_, place): Point => {
  const [far, angle] = [0.42 * Math.sqrt(place), 2.4 * place];
  return [far * Math.cos(angle), far * Math.sin(angle)];
});

export function onField({ field, fighters }: Told, states: State[], round: number, width: number): Places {
  const [[left, bottom], [right, top]] = field!.views[round] ?? field!.views.at(-1)!;
  const height = Math.round(Math.max(240, Math.min((width * (top - bottom)) / (right - left), 420)));
  const perFoot = Math.min(width / (right - left), height / (top - bottom));
  const pixel = ([x, y]: Point): Point => [
    width / 2 + perFoot * (x - (left + right) / 2),
    height / 2 - perFoot * (y - (top + bottom) / 2),
  ];
  const radius = width < 480 ? 10 : 12;
  const inside = ([x, y]: Point, by: number) => x >= by && x <= width - by && y >= by && y <= height - by;
  const taken = field!.tasks.map((task) => pixel(task.at));
  const placed = states.map(({ at, away }, place): Placed | undefined => {
    if (away && away !== "out") return undefined;
    const truly = pixel([at![0], at![1]]);
    if (!fighters[place]!.tag) return { spot: truly, radius: DOT };
    // The fallen lie under the rest, so that a heap of them moves nobody.
    if (away) return { spot: truly, radius: 0.8 * radius };
    if (!inside(truly, 0)) return { spot: truly, radius };
    const moved = ([x, y]: Point): Point => [truly[0] + radius * x, truly[1] + radius * y];
    const isFree = (spot: Point) =>
      inside(spot, radius) && taken.every((each) => distance(each, spot) > 2.15 * radius);
    const spot = moved(SHIFTS.find((shift) => isFree(moved(shift))) ?? [0, 0]);
    taken.push(spot);
    return { spot, radius, truly: distance(spot, truly) > radius ? truly : undefined };
  });
  return { height, fighters: placed, map: { pixel, perFoot } };
}

/** Heroes above and villains below, with room between for the arrows. Nobody changes place. */
export function inLines(fighters: Fighter[], width: number): Places {
  const placed: Placed[] = [];
  let y = MARGIN;
  for (const side of ["bystanders", "heroes", "villains"]) {
    const line = fighters.flatMap((each, place) => (each.side === side ? [place] : []));
    if (!line.length) continue;
    const radius = line.length > 60 ? 6 : line.length > width / 50 ? 12 : 16;
    const [cell, usable] = [2.6 * radius, width - MARGIN];
    const rows = Math.ceil(line.length / Math.floor(usable / cell));
    const across = Math.ceil(line.length / rows);
    const room = Math.min(usable / across, 150);
    const [named, below] = [rows === 1 && room >= 60, side === "villains"];
    y += below ? GAP : named ? 14 : 0;
    line.forEach((place, order) => {
      const row = Math.floor(order / across);
      const inRow = Math.min(across, line.length - row * across);
      placed[place] = {
        spot: [width / 2 + room * ((order % across) - (inRow - 1) / 2), y + cell * (row + 0.5)],
        radius,
        name: named ? { below: below ? radius + 19 : -radius - 11, room } : undefined,
      };
    });
    y += cell * rows + (below && named ? 14 : 0);
  }
  return { height: y + MARGIN, fighters: placed };
}
