/** The parts that every answer is made of. */
import { Bullets } from "../ui/Blocks";
import { Caution, Problem } from "../ui/messages";
import type { Chances, Figure, Remarks, Told } from "./odds";

export const Facts = ({ facts }: { facts: Figure[] }) =>
  facts.length > 0 && (
    <dl className="roll-facts">
      {facts.map(({ label, text, book }) => (
        <div key={label}>
          <dt className="hint">{label}</dt>
          <dd>
            {text} {book && <span className="by-the-book">book: {book}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );

export function ChanceTable({ title, rows }: Chances) {
  const [book, rolled] = [rows.some((row) => row.book), rows.some((row) => row.rolled)];
  return (
    <table className="chances">
      <thead>
        <tr>
          <th>{title}</th>
          <th className="figure">Chance</th>
          {book && <th className="figure aside">By the book</th>}
          {rolled && <th className="figure aside rolled">As rolled</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.label}>
            <th scope="row">
              <div className="chance-label">
                {row.label}
                <span
                  className="chance-bar"
                  data-good={row.good ?? true}
                  style={{ width: `${100 * row.share}%` }}
                />
              </div>
            </th>
            <td className="figure">{row.text}</td>
            {book && <td className="figure aside">{row.book ?? row.text}</td>}
            {rolled && <td className="figure aside rolled">{row.rolled}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export type SetLenient = (lenient: boolean) => void;

export const LeftOut = ({ answer, setLenient }: { answer: Remarks; setLenient: SetLenient }) =>
  answer.left_out && (
    <Caution>
      These odds leave out {answer.left_out}, which cannot be worked out here.{" "}
      <button className="in-text" onClick={() => setLenient(false)}>
        See why
      </button>
    </Caution>
  );

export const Notes = ({ notes }: { notes: string[] }) =>
  notes.length > 0 && (
    <div className="hint">
      <Bullets items={notes} />
    </div>
  );

/** A slip in a field is announced there, and only repeated here. */
export function NoAnswer({
  problem,
  setLenient,
}: Required<Pick<Told<never>, "problem">> & { setLenient: SetLenient }) {
  if (problem.field) return <p>{problem.text}</p>;
  return (
    <>
      <Problem>{problem.text}</Problem>
      {problem.refused && (
        <div className="row">
          <button className="primary" onClick={() => setLenient(true)}>
            Answer without such rules
          </button>
          <span className="hint">The encounter keeps them, and its verdict counts them.</span>
        </div>
      )}
    </>
  );
}
