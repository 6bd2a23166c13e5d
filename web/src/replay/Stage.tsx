import { useEffect, useRef, useState } from "react";
import { distance, inLines, onField, type Placed, type Places } from "./places";
import { wordsOf } from "./Roster";
import type { Fighter, Point, State, Step, Told } from "./told";
import { Token } from "./Token";

const moved = ([x, y]: Point) => ({ transform: `translate(${x}px, ${y}px)` });
const cut = (name: string, room: number) => {
  const [letters, most] = [[...name], Math.floor(room / 6.4)];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
};

const NEAR = 26;
const HEADS: Record<string, string> = { hit: "M0 0l-9 4.5v-9Z", miss: "M-1-5v10", help: "M0 0h-10m5-5v10" };

/** A hit is solid with a head, a miss is dashed and ends in a bar, and help is dotted and ends in a plus. */
function Arrow({ from, to, kind, straight }: { from: Placed; to: Placed; kind: string; straight?: boolean }) {
  const [[x, y], [toX, toY]] = [from.spot, to.spot];
  const length = distance(from.spot, to.spot);
  // Between neighbours there is no room for it, so it arcs round them.
  const bulge = straight || length > from.radius + to.radius + NEAR ? 0 : -1.7 * NEAR;
  const lean = Math.atan2(bulge, length / 2);
  const [across, up] = [Math.cos(lean), Math.sin(lean)];
  const end = `${length - (to.radius + 1) * across} ${(to.radius + 1) * up}`;
  const degrees = (angle: number) => (angle * 180) / Math.PI;
  const shaft = `M${from.radius * across} ${from.radius * up}Q${length / 2} ${bulge} ${end}`;
  return (
    <g
      className={`arrow ${kind}`}
      transform={`translate(${x} ${y}) rotate(${degrees(Math.atan2(toY - y, toX - x))})`}
    >
      {!straight && <path className="halo" d={shaft} />}
      <path className="shaft" d={shaft} />
      <path d={HEADS[kind]} transform={`translate(${end}) rotate(${degrees(-lean)})`} />
    </g>
  );
}

function Piece(props: { fighter: Fighter; state: State; placed: Placed; acts: boolean; faint: boolean }) {
  const { fighter, state, acts, faint, placed } = props;
  const { spot, radius, name } = placed;
  const up = Math.round(state.at?.[2] ?? 0);
  const marked = !state.away && radius > 7;
  return (
    <g className={faint ? "piece faint" : "piece"} style={moved(spot)}>
      <title>{`${fighter.name}: ${wordsOf(state)}`}</title>
      {acts && <circle className="acts" r={radius * (fighter.side === "villains" ? 1.3 : 1.1) + 3} />}
      <Token side={fighter.side} tag={fighter.tag} radius={radius} away={state.away} />
      {marked && (state.bruises > 0 || state.conditions.length > 0) && (
        <g className="badge" transform={`translate(${radius} ${-radius + 1})`}>
          <circle r={7} />
          <text dy="0.35em">{`${state.bruises || ""}${state.conditions.length ? "!" : ""}`}</text>
        </g>
      )}
      {marked && up > 0 && <text className="label" y={radius + 13}>{`↑${up} ft`}</text>}
      {name && (
        <text className="label" y={name.below}>
          {cut(fighter.name, name.room)}
        </text>
      )}
    </g>
  );
}

/** The grid and the scale, with the turn's areas and moves. */
function Ground({ told, step, places, width }: { told: Told; step: Step; places: Places; width: number }) {
  const [{ pixel, perFoot }, height] = [places.map!, places.height];
  const power = 10 ** Math.floor(Math.log10(36 / perFoot));
  const feet = [1, 2, 5, 10].map((each) => each * power).find((each) => each * perFoot >= 36)!;
  const [square, [x, y]] = [feet * perFoot, pixel([0, 0])];
  const rules = (origin: number, length: number, rule: (at: number) => string) =>
    Array.from({ length: length / square + 2 }, (_, place) => rule((origin % square) + place * square)).join(
      "",
    );
  const joined = (points: Point[]) => points.map(pixel).join(" ");
  const sideOf = (place: number) => `of-${told.fighters[place]!.side}`;
  return (
    <>
      <path
        className="grid"
        d={rules(x, width, (at) => `M${at} 0V${height}`) + rules(y, height, (at) => `M0 ${at}H${width}`)}
      />
      {step.areas.map(({ fighter, points }, place) => (
        <polygon key={place} className={`area ${sideOf(fighter)}`} points={joined(points)} />
      ))}
      {step.paths.map(({ fighter, points }) => (
        <g key={fighter} className={`walk ${sideOf(fighter)}`}>
          <circle r={3} style={moved(pixel(points[0]!))} />
          <polyline points={joined(points)} />
        </g>
      ))}
      {told.field!.tasks.map((task) => (
        <g key={task.name} style={moved(pixel(task.at))}>
          <Token side="tasks" tag={task.tag} radius={10} />
        </g>
      ))}
      <path className="ruler" d={`M10 ${height - 14}v5h${square}v-5`} />
      <text className="label" x={10 + square / 2} y={height - 16}>{`${feet.toLocaleString("en")} ft`}</text>
    </>
  );
}

function useWidth() {
  const holder = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);
  return [holder, width] as const;
}

const KEY = { hit: "attack", miss: "miss", help: "help" };

/** One turn as a picture. All that it shows is in the turn's lines and the roster too. */
export function Stage({ told, step, states }: { told: Told; step: Step; states: State[] }) {
  const [holder, width] = useWidth();
  const places =
    width > 100 && (told.field ? onField(told, states, step.round, width) : inLines(told.fighters, width));
  const involved = new Set(step.arrows.flatMap((each) => [each.from, each.to]));
  // In a press on the map, those nearby fade, so that it is plain who attacks whom.
  const inTheWay = ({ spot }: Placed, place: number) =>
    places &&
    !!places.map &&
    !involved.has(place) &&
    [...involved].some((each) => distance(places.fighters[each]?.spot ?? [-Infinity, 0], spot) < 1.6 * NEAR);
  const piece = (placed: Placed | undefined, place: number) =>
    placed && (
      <Piece
        key={place}
        fighter={told.fighters[place]!}
        state={states[place]!}
        placed={placed}
        acts={place === step.actor}
        faint={inTheWay(placed, place)}
      />
    );
  return (
    <figure ref={holder} className="stage">
      {places && (
        <svg
          width={width}
          height={places.height}
          role="img"
          aria-label={told.field ? "The field from above" : "The two sides"}
        >
          {places.map && <Ground told={told} step={step} places={places} width={width} />}
          <g>{places.fighters.map((placed, place) => states[place]!.away && piece(placed, place))}</g>
          {places.fighters.map(
            (placed, place) =>
              placed?.truly && (
                <polyline key={place} className="leader" points={[placed.truly, placed.spot].join(" ")} />
              ),
          )}
          <g>{places.fighters.map((placed, place) => !states[place]!.away && piece(placed, place))}</g>
          {step.arrows.map(({ from, to, kind }) => {
            const [one, other] = [places.fighters[from], places.fighters[to]];
            return (
              one && other && <Arrow key={`${step.round} ${from} ${to}`} from={one} to={other} kind={kind} />
            );
          })}
        </svg>
      )}
      <figcaption className="hint">
        {Object.entries(KEY).map(([kind, words]) => (
          <span key={kind}>
            <svg width={28} height={14} aria-hidden>
              <Arrow
                from={{ spot: [0, 7], radius: 0 }}
                to={{ spot: [28, 7], radius: 0 }}
                kind={kind}
                straight
              />
            </svg>
            {words}
          </span>
        ))}
        <span>On a token: its bruises, and ! for a condition</span>
        {told.field?.tasks.map((task) => (
          <span key={task.name}>
            ◇ {task.tag}: {task.name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
