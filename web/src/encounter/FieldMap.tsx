import { useEffect, useId, useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import { labelOf } from "../ui/numbers";
import { OUTLINES } from "../ui/outlines";
import {
  boundsOf,
  fitted,
  holds,
  labelsOf,
  movedTo,
  pointOf,
  radiusOf,
  roundFeet,
  type Pair,
  type Piece,
  type View,
} from "./layout";

const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const [STEP_FEET, GRIP, SLIP] = [5, 20, 4];

/** One who is not there yet is hollow. */
function Token(props: { kind: Piece["kind"]; at: Pair; radius: number; late?: boolean }) {
  return (
    <path
      className={`piece ${props.kind}${props.late ? " late" : ""}`}
      d={OUTLINES[props.kind]}
      transform={`translate(${props.at.join(" ")}) scale(${props.radius * (props.late ? 1.2 : 1)})`}
    />
  );
}

function Ground({ view, room }: { view: View; room: number }) {
  const [id, feet, [x, y]] = [useId(), roundFeet(view, 28), pointOf(view, [0, 0])];
  const side = feet * view.scale;
  return (
    <>
      <pattern id={id} x={x} y={y} width={side} height={side} patternUnits="userSpaceOnUse">
        <path className="squares" d={`M0 ${side}V0H${side}`} />
      </pattern>
      <circle className="room" cx={x} cy={y} r={room * view.scale} />
      <circle cx={x} cy={y} r={room * view.scale} fill={`url(#${id})`} />
      <path className="rule" d={`M${x - 4} ${y}h8m-4-4v8M10 ${view.height - 16}v5h${side}v-5`} />
      <text x={side + 16} y={view.height - 13}>
        {feet.toLocaleString("en")} ft
      </text>
    </>
  );
}

interface Props {
  pieces: Piece[];
  room: number;
  spread: number;
  wholeRoom: boolean;
  chosen?: string;
  onChoose: (path: string) => void;
  onMove: (piece: Piece, to: Pair) => void;
}

/** The opening positions. The view is held from a move on, so that the ground does not slide under the hand. */
export function FieldMap({ pieces, room, spread, wholeRoom, chosen, onChoose, onMove }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const help = useId();
  const [width, setWidth] = useState(300);
  const [held, setHeld] = useState<View>();
  const [drag, setDrag] = useState<{ piece: Piece; from: Pair; to?: Pair }>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width) || 300));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);

  const places = pieces.flatMap((each) => each.spots);
  const corners = [-room, room].map((each): Pair => [each, each]);
  const fresh = fitted(wholeRoom ? [...places, ...corners] : places, width, wholeRoom);
  const view = held?.width === width && (drag || holds(held, places)) ? held : fresh;
  const radius = radiusOf(view, spread);
  const drawn = pieces.map((each) =>
    drag?.to && each.path === drag.piece.path ? movedTo(each, drag.to) : each,
  );

  const pointer = (event: PointerEvent): Pair => {
    const { left, top } = holder.current!.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** Handles overlap in a crowd, so the nearest token is meant; of two in one place, the chosen one. */
  const grip = (event: PointerEvent) => {
    if (event.button || !event.isPrimary) return;
    const from = pointer(event);
    const away = (piece: Piece) =>
      Math.min(
        ...piece.spots
          .map((spot) => pointOf(view, spot))
          .map(([x, y]) => Math.hypot(x - from[0], y - from[1])),
      ) - (piece.path === chosen ? SLIP : 0);
    const piece = pieces.reduce((best, each) => (away(each) < away(best) ? each : best));
    event.preventDefault();
    const handle = holder.current!.querySelector<HTMLElement>(`[data-path="${piece.path}"]`)!;
    handle.focus({ preventScroll: true });
    handle.setPointerCapture(event.pointerId);
    setHeld(view);
    setDrag({ piece, from });
  };
  const goal = (event: PointerEvent): Pair | undefined => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = pointer(event);
    const [right, down] = [
      Math.min(Math.max(x, 0), view.width) - drag.from[0],
      Math.min(Math.max(y, 0), view.height) - drag.from[1],
    ];
    if (!drag.to && Math.hypot(right, down) < SLIP) return;
    const snapped = (feet: number) => Math.round(feet / STEP_FEET) * STEP_FEET || 0;
    const [east, north] = drag.piece.middle;
    return [snapped(east + right / view.scale), snapped(north - down / view.scale)];
  };
  const pull = (event: PointerEvent) => {
    const to = goal(event);
    if (drag && to) setDrag({ ...drag, to });
  };
  const drop = (event: PointerEvent) => {
    // Not `drag.to`: the last moves of a quick drag have not been drawn yet.
    const to = goal(event);
    if (drag && to) onMove(drag.piece, to);
    setDrag(undefined);
  };
  const nudge = (event: KeyboardEvent, piece: Piece) => {
    if (event.key === "Escape") setDrag(undefined);
    const way = ARROWS[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    const step = STEP_FEET * (event.shiftKey ? 6 : 1);
    setHeld(view);
    onMove(piece, [Math.round(piece.middle[0] + way[0] * step), Math.round(piece.middle[1] + way[1] * step)]);
  };

  const kinds = [...new Set(pieces.map((each) => each.kind))];
  const late = pieces.find((each) => each.late);
  return (
    <div className="part">
      <div ref={holder} className="opening-map" role="group" aria-label="Opening positions">
        <svg width={view.width} height={view.height} aria-hidden="true">
          <Ground view={view} room={room} />
          {drawn.map(({ path, kind, spots, late }) =>
            spots.map((spot, copy) => (
              <Token key={`${path}.${copy}`} {...{ kind, radius, late }} at={pointOf(view, spot)} />
            )),
          )}
          {labelsOf(drawn, view, radius, chosen).map(({ piece, text, x, y }) => (
            <text key={piece.path} className={`name ${piece.kind}`} x={x} y={y}>
              {text}
            </text>
          ))}
        </svg>
        {drawn.map((piece) => {
          const { left, right, low, high } = boundsOf(piece.spots.map((spot) => pointOf(view, spot)));
          const [x, y] = piece.middle.map(Math.round);
          return (
            <button
              key={piece.path}
              data-path={piece.path}
              className={piece.path === chosen ? "handle chosen" : "handle"}
              style={{
                left: left - GRIP,
                top: low - GRIP,
                width: right - left + 2 * GRIP,
                height: high - low + 2 * GRIP,
              }}
              aria-label={`${piece.name}, at ${x} across and ${y} along`}
              aria-describedby={help}
              onFocus={() => onChoose(piece.path)}
              onKeyDown={(event) => nudge(event, piece)}
              onPointerDown={grip}
              onPointerMove={pull}
              onPointerUp={drop}
              onPointerCancel={() => setDrag(undefined)}
            />
          );
        })}
      </div>
      <div className="map-key hint">
        {[...kinds.map((kind) => ({ kind, late: false })), ...(late ? [late] : [])].map(
          ({ kind, late }, place) => (
            <span key={place}>
              <svg width="16" height="16" aria-hidden="true">
                <Token {...{ kind, late }} at={[8, 8]} radius={5.5} />
              </svg>
              {late ? "Arrives later" : labelOf(kind)}
            </span>
          ),
        )}
      </div>
      <p id={help} className="hint">
        Drag anyone, or use the arrow keys: {STEP_FEET} feet a press, more with Shift.
      </p>
    </div>
  );
}
