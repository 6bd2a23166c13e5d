import { Download } from "lucide-react";
import type { CSSProperties } from "react";
import { ask, messageOf } from "../engine/python";
import { download } from "../ui/download";
import { notify } from "../ui/notices";
import { LeftOut, Notes, type SetLenient } from "./figures";
import type { Grid } from "./odds";

const save = (asked: object) =>
  ask<string>("rolls.table_csv", asked).then(
    (text) => download("bonus-by-dc.csv", text, "text/csv"),
    (error) => notify({ text: messageOf(error), problem: true }),
  );

export function OddsGrid(props: { answer: Grid; asked: object; setLenient: SetLenient }) {
  const { title, even, dcs, rows, notes } = props.answer;
  const differs = (line: number, place: number, here: boolean) => rows[line]?.cells[place]?.even === !here;
  const ruled = rows.some((row) => row.cells.some((cell) => cell.book));
  return (
    <>
      <div className="row apart">
        <h2>{title}</h2>
        <button onClick={() => void save(props.asked)}>
          <Download />
          Download CSV
        </button>
      </div>
      <LeftOut {...props} />
      <p className="hint">
        The thick line sets off the chances of {even} or better, which are in bold.
        {ruled && " Where house rules change a chance, the book's is in brackets."}
      </p>
      <div className="scrolls" tabIndex={0} role="group" aria-label={title}>
        <table className="odds-grid">
          <thead>
            <tr>
              <th scope="col">Bonus</th>
              {dcs.map(({ dc, name }) => (
                <th key={dc} scope="col">
                  <span>DC {dc}</span> <small>{name}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ bonus, cells }, line) => (
              <tr key={bonus}>
                <th scope="row">{bonus}</th>
                {cells.map((cell, place) => (
                  <td
                    key={place}
                    style={{ "--share": cell.share } as CSSProperties}
                    data-even={cell.even || undefined}
                    data-above={differs(line - 1, place, cell.even) || undefined}
                    data-beside={differs(line, place + 1, cell.even) || undefined}
                  >
                    {cell.text} {cell.book && <small>({cell.book})</small>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Notes notes={notes} />
    </>
  );
}
