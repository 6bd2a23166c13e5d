import type { State } from "./told";

const SHAPES: Record<string, string> = {
  heroes: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0Z",
  villains: "M-.92-.92H.92V.92H-.92Z",
  bystanders: "M0-1.08L.94-.54V.54L0 1.08L-.94.54V-.54Z",
  task: "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
};

/** Drawn around the origin. Each side has its own shape, and one who is out is crossed through. */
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
      <path d={SHAPES[side]} transform={`scale(${radius})`} />
      {away === "out" && <path className="cross" d="M-1 1L1-1" transform={`scale(${0.9 * radius})`} />}
      {radius > 7 && (
        <text dy="0.35em" fontSize={radius * (tag.length > 2 ? 0.72 : 0.9)}>
          {tag}
        </text>
      )}
    </g>
  );
}
