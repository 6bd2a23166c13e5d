import { ChanceTable, Facts, LeftOut, Notes, type SetLenient } from "./figures";
import type { Roll } from "./odds";

export function RollAnswer({ answer, setLenient }: { answer: Roll; setLenient: SetLenient }) {
  const { text, label, book, rolled } = answer.headline;
  return (
    <>
      <div aria-live="polite" aria-atomic>
        <h2 className="roll-headline">
          <strong>{text}</strong> {label} {book && <span className="by-the-book">by the book: {book}</span>}
        </h2>
        <p>{answer.title}.</p>
      </div>
      <LeftOut answer={answer} setLenient={setLenient} />
      <Facts facts={answer.facts} />
      {answer.tables.map((table) => (
        <ChanceTable key={table.title} {...table} />
      ))}
      <Notes notes={answer.notes} />
      <p className="hint">
        These odds are exact. For comparison, {answer.rolls} of the dice gave {rolled}.
      </p>
    </>
  );
}
