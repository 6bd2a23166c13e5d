/** The two charts of columns: the round in which it ends, and the number of heroes who fall. */
import { useMemo } from "react";
import { Table } from "../ui/Blocks";
import { Chart, type Plot } from "../ui/Chart";
import { Fold } from "../ui/Fold";
import { percent } from "../ui/numbers";
import type { Figures } from "../verdict/store";

const [HEIGHT, MOST_COLUMNS, TAIL, WORTH_A_LABEL] = [220, 10, 0.02, 0.005];
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** The place by which this share of the whole has come. */
function reached(chances: number[], share: number) {
  let left = share * sum(chances);
  const place = chances.findIndex((chance) => (left -= chance) < 1e-9);
  return Math.max(place, 0);
}

/** Few enough columns to label each. The last takes the thin tail. `first` is the number of place 0. */
function columns(chances: number[], first: number) {
  const [start, end] = [reached(chances, TAIL / 4), reached(chances, 1 - TAIL)];
  const few = chances.length <= MOST_COLUMNS;
  const size = few ? 1 : ([1, 2, 5, 10, 20].find((each) => end - start < each * MOST_COLUMNS) ?? 50);
  const skipped = few || end < size * MOST_COLUMNS ? 0 : Math.floor(start / size);
  const count = few ? chances.length : Math.floor(end / size) + 1 - skipped;
  return Array.from({ length: count }, (_, place) => {
    const low = (place + skipped) * size;
    const [from, to] = [place ? low : 0, place === count - 1 ? chances.length : low + size];
    const [least, most] = [from + first, to + first - 1];
    const label = least === most ? `${least}` : to > low + size ? `${least}+` : `${least}–${most}`;
    return { label, of: (values: number[]) => sum(values.slice(from, to)) };
  });
}

const figure = (chance: number) => (chance < WORTH_A_LABEL ? "" : percent(chance));

function frame(labels: string[], name: string, width: number) {
  const room = width / labels.length;
  const every = Math.ceil((7.5 * Math.max(...labels.map((each) => each.length)) + 4) / room);
  const ticks = labels.filter((_, place) => (labels.length - 1 - place) % every === 0);
  return {
    height: HEIGHT,
    margin: 2,
    marginBottom: 40,
    x: {
      type: "band" as const,
      domain: labels,
      ticks,
      label: name,
      labelAnchor: "center" as const,
      tickSize: 0,
      paddingInner: room > 70 ? 0.4 : 0.15,
      paddingOuter: Math.max(0.1, (4 - labels.length) / 2),
    },
  };
}

/** The chance of a win or a loss in each round, up to the last that has either. */
function decidedBy(rounds: Figures["rounds"]) {
  const decided = rounds.map((each) => each.win + each.loss);
  return decided.slice(0, decided.findLastIndex(Boolean) + 1);
}

const lengthChart = (rounds: Figures["rounds"]) => (Plot: Plot, width: number) => {
  const data = columns(decidedBy(rounds), 1).map(({ label, of }) => ({
    label,
    win: of(rounds.map((each) => each.win)),
    loss: of(rounds.map((each) => each.loss)),
  }));
  const up = Math.max(...data.map((each) => each.win));
  const down = Math.max(...data.map((each) => each.loss));
  const room = 0.3 * (up + down);
  const words = { x: "label", fontSize: 11 };
  const side = { fontWeight: 650, fontSize: 13 };
  return {
    ...frame(
      data.map((each) => each.label),
      "Round",
      width,
    ),
    y: { axis: null, domain: [-down - room, up + room] },
    marks: [
      Plot.barY(data, { x: "label", y: "win", fill: "var(--heroes)" }),
      Plot.barY(data, { x: "label", y: (d: { loss: number }) => -d.loss, fill: "var(--villains)" }),
      Plot.ruleY([0]),
      Plot.text(data, { ...words, y: "win", dy: -8, text: (d: { win: number }) => figure(d.win) }),
      Plot.text(data, {
        ...words,
        y: (d: { loss: number }) => -d.loss,
        dy: 8,
        text: (d: { loss: number }) => figure(d.loss),
      }),
      Plot.text(["▲ Heroes win"], { ...side, frameAnchor: "top-left", fill: "var(--heroes)" }),
      Plot.text(["▼ Heroes lose"], { ...side, frameAnchor: "bottom-left", fill: "var(--villains)" }),
    ],
  };
};

function LengthChart({ rounds, description }: { rounds: Figures["rounds"]; description: string }) {
  const draw = useMemo(() => lengthChart(rounds), [rounds]);
  return <Chart description={description} draw={draw} />;
}

export function Length({ figures }: { figures: Figures }) {
  const { rounds, win, loss, stalemate } = figures;
  const decided = decidedBy(rounds);
  const [from, to] = [0.1, 0.9].map((share) => reached(decided, share) + 1);
  const span = from === to ? `in round ${from}` : `in rounds ${from} to ${to}`;
  const stuck = stalemate.simulated >= WORTH_A_LABEL;
  const told = stuck
    ? `${percent(stalemate.simulated)} end undecided.${!decided.length ? "" : ` Most others end ${span}.`}`
    : `Most fights end ${span}.`;
  const happened = rounds.filter((each) => each.win + each.loss + each.stalemate > 0);
  return (
    <section>
      <h2>How and when it ends</h2>
      <p className="hint">{told}</p>
      <div className="results-chart">
        {!decided.length ? (
          <p className="results-nothing">Neither side won any fight.</p>
        ) : (
          <LengthChart
            description={`The heroes win ${percent(win.simulated)} and lose ${percent(loss.simulated)}. ${told}`}
            rounds={rounds}
          />
        )}
      </div>
      <Fold title="Each round in figures">
        <Table
          name="Endings by round"
          header={["Round", "Heroes win", "Heroes lose", "Undecided"]}
          rows={happened.map((each) => [
            `${each.round}`,
            ...[each.win, each.loss, each.stalemate].map((chance) => (chance ? percent(chance) : "–")),
          ])}
        />
      </Fold>
    </section>
  );
}

const casualtyChart = (data: { label: string; chance: number }[]) => (Plot: Plot, width: number) => {
  return {
    ...frame(
      data.map((each) => each.label),
      "Heroes who fall",
      width,
    ),
    y: { axis: null, domain: [0, 1.2 * Math.max(...data.map((each) => each.chance))] },
    marks: [
      Plot.barY(data, { x: "label", y: "chance", fill: "var(--neutral)" }),
      Plot.ruleY([0]),
      Plot.text(data, {
        x: "label",
        y: "chance",
        dy: -8,
        fontSize: 11,
        text: (d: { chance: number }) => percent(d.chance),
      }),
    ],
  };
};

export function Casualties({ figures }: { figures: Figures }) {
  const chances = useMemo(() => figures.casualties.map((each) => each.simulated), [figures]);
  const shown = useMemo(
    () => columns(chances, 0).map(({ label, of }) => ({ label, chance: of(chances) })),
    [chances],
  );
  const draw = useMemo(() => casualtyChart(shown), [shown]);
  return (
    <section>
      <h2>How many heroes fall</h2>
      <p className="hint">
        {figures.heroes_fallen.simulated.toFixed(1)} of {chances.length - 1} on average, even if healed later.
      </p>
      <div className="results-chart">
        <Chart
          description={shown.map((each) => `${each.label}: ${percent(each.chance)}`).join(", ")}
          draw={draw}
        />
      </div>
      <Fold title="Each number in figures">
        <Table
          name="Heroes who fall"
          header={["Fallen", "Exactly so many", "At least so many"]}
          rows={chances.map((chance, count) => [
            `${count}`,
            percent(chance),
            count ? percent(sum(chances.slice(count))) : "–",
          ])}
        />
      </Fold>
    </section>
  );
}
