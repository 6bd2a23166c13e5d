import { Table } from "../ui/Blocks";
import { Fold } from "../ui/Fold";
import { labelOf, percent } from "../ui/numbers";
import type { FighterFigures } from "../verdict/store";

const ENDS = ["unhurt", "hurt", "staggered", "out"] as const;
const endOf = (row: FighterFigures, end: (typeof ENDS)[number]) =>
  end === "out" ? row.incapacitated + row.afflicted : row[end];

const comings = ({ arrives, flees }: FighterFigures) =>
  [arrives < 0.995 && `${percent(arrives)} to arrive`, flees >= 0.005 && `${percent(flees)} to flee`]
    .filter(Boolean)
    .join(", ");

const Row = ({ row }: { row: FighterFigures }) => (
  <tr>
    <th scope="row">
      {row.fighter}
      <span className="hint">{comings(row)}</span>
    </th>
    <td className="figure">
      <b>{percent(row.falls)}</b>
      <span className="hint">{row.fall_round === null ? "–" : `round ${Math.round(row.fall_round)}`}</span>
    </td>
    <td>
      <span
        className="track ends"
        role="img"
        aria-label={ENDS.map((end) => `${end} ${percent(endOf(row, end))}`).join(", ")}
      >
        {ENDS.map((end) => (
          <i
            key={end}
            className={end}
            title={`${labelOf(end)}: ${percent(endOf(row, end))}`}
            style={{ width: `${100 * endOf(row, end)}%` }}
          />
        ))}
      </span>
    </td>
    <td className="figure">
      {row.side === "heroes" || row.side === "villains" ? row.foes_dropped.toFixed(1) : "–"}
    </td>
  </tr>
);

export function Risks({ fighters }: { fighters: FighterFigures[] }) {
  const sides = [...new Set(fighters.map((each) => each.side))];
  return (
    <section>
      <h2>Each fighter’s risk</h2>
      <p className="hint">
        The chance of falling, and when that first happens on average. A row of copies is for each one of
        them.
      </p>
      <ul className="ends-key hint" aria-label="How a fighter ends the fight">
        {ENDS.map((end) => (
          <li key={end}>
            <i className={end} /> {labelOf(end)}
          </li>
        ))}
      </ul>
      <table className="risks">
        <thead>
          <tr>
            <th>
              <span className="unseen">Fighter</span>
            </th>
            <th className="figure">Falls</th>
            <th>At the end</th>
            <th className="figure">Foes dropped</th>
          </tr>
        </thead>
        {sides.map((side) => (
          <tbody key={side} className={`of-${side}`}>
            <tr className="risks-side">
              <th scope="rowgroup" colSpan={4}>
                {labelOf(side)}
              </th>
            </tr>
            {fighters.map((row, place) => row.side === side && <Row key={place} row={row} />)}
          </tbody>
        ))}
      </table>
      <Fold title="Each fighter in figures">
        <Table
          name="Each fighter at the end"
          header={["Fighter", ...ENDS.map(labelOf), "Bruises", "Hero points spent"]}
          rows={fighters.map((row) => [
            row.fighter,
            ...ENDS.map((end) => percent(endOf(row, end))),
            row.bruises.toFixed(1),
            row.hero_points_spent.toFixed(1),
          ])}
        />
        {fighters.some(comings) && (
          <p className="hint">
            A latecomer’s figures add up to its chance of arriving. One who flees has not fallen, and counts
            as it was when it left.
          </p>
        )}
      </Fold>
    </section>
  );
}
