import { OUTLINES } from "../ui/outlines";
import type { State } from "./told";

/** Drawn around the origin. One who is out is crossed through. */
export function Token({
  side,
  tag,
  radius,
  away = "",
}: {
  side: string;
  tag: string;
  radius: number;
  away?: State["away"];
}) {
  return (
    <g className={`replay-token of-${side} ${away && "away"}`} data-away={away}>
      <path d={OUTLINES[side]} transform={`scale(${radius})`} />
      {away === "out" && <path className="cross" d="M-1 1L1-1" transform={`scale(${0.9 * radius})`} />}
      {radius > 7 && (
        <text dy="0.35em" fontSize={radius * (tag.length > 2 ? 0.72 : 0.9)}>
          {tag}
        </text>
      )}
    </g>
  );
}
