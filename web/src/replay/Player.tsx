import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Pause, Play } from "lucide-react";
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from "react";
import { Roster } from "./Roster";
import { Stage } from "./Stage";
import { useReading } from "./store";
import { statesAt, type Told } from "./told";

const [TURN_MS, LINE_MS, LONGEST_MS] = [700, 450, 5000];

export function Player({ told }: { told: Told }) {
  const { steps } = told;
  const [at, last] = [useReading((reading) => reading.at), steps.length - 1];
  const [wantsPlay, setPlaying] = useState(false);
  const [step, playing] = [steps[at]!, wantsPlay && at < last];
  const states = useMemo(() => statesAt(told, at), [told, at]);
  useEffect(() => {
    if (!playing) return;
    const wait = Math.min(
      TURN_MS + LINE_MS * step.lines.length,
      step.actor === null ? 2 * TURN_MS : LONGEST_MS,
    );
    const timer = setTimeout(() => useReading.setState({ at: at + 1 }), wait);
    return () => clearTimeout(timer);
  }, [playing, at, step]);

  const go = (to: number) => {
    setPlaying(false);
    useReading.setState({ at: Math.max(0, Math.min(to, last)) });
  };
  const toggle = () => {
    if (at === last) useReading.setState({ at: 0 });
    setPlaying(!playing);
  };
  const opens = (place: number) => !place || place === last || steps[place - 1]!.round < steps[place]!.round;
  const nextRound = steps.findIndex((_, place) => place === last || (place > at && opens(place)));
  const lastRound = steps.findLastIndex((_, place) => !place || (place < at && opens(place)));
  const onKeyDown = (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      PageUp: lastRound,
      PageDown: nextRound,
      Home: 0,
      End: last,
    };
    if (event.shiftKey) Object.assign(moves, { ArrowLeft: lastRound, ArrowRight: nextRound });
    const to = moves[event.key];
    if (to === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    go(to);
  };
  const button = (label: string, to: number, icon: ReactNode) => (
    <button aria-label={label} title={label} aria-disabled={to === at || !steps[to]} onClick={() => go(to)}>
      {icon}
    </button>
  );

  const actor = step.actor === null ? undefined : told.fighters[step.actor]!.name;
  const heading = at === last ? "The end" : actor ? `Round ${step.round}: ${actor}` : step.lines[0]!.text;
  const lines = step.lines.slice(actor || at === last ? 0 : 1);
  const PlayIcon = playing ? Pause : Play;
  return (
    <section className="player stack" aria-label="Turn by turn" tabIndex={-1} onKeyDown={onKeyDown}>
      <div className="player-controls">
        {button("Previous round", lastRound, <ChevronsLeft />)}
        {button("Previous turn", at - 1, <ChevronLeft />)}
        <button className="primary" onClick={toggle}>
          <PlayIcon /> {playing ? "Pause" : "Play"}
        </button>
        {button("Next turn", at + 1, <ChevronRight />)}
        {button("Next round", nextRound, <ChevronsRight />)}
        <input
          type="range"
          aria-label="Turn"
          aria-valuetext={heading}
          max={last}
          value={at}
          onChange={(event) => go(Number(event.target.value))}
        />
      </div>
      <Stage told={told} step={step} states={states} />
      <div className="player-below">
        <div
          className="player-turn"
          role="group"
          aria-label="This turn"
          aria-live={playing ? "off" : "polite"}
        >
          <h3>{heading}</h3>
          {lines.map(({ depth, text }, line) => (
            <p key={`${at} ${line}`} className={`depth-${Math.max(depth, 1)}`}>
              {text}
            </p>
          ))}
          {!lines.length && <p className="hint">A new round begins.</p>}
        </div>
        <Roster fighters={told.fighters} states={states} before={statesAt(told, at - 1)} actor={step.actor} />
      </div>
      <p className="hint player-keys">The arrow keys step by turns, and with Shift by rounds.</p>
    </section>
  );
}
