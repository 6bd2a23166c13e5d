import { Check, Undo2 } from "lucide-react";
import { Bullets } from "../ui/Blocks";
import { Fold } from "../ui/Fold";
import { Caution } from "../ui/messages";
import { percent, plural } from "../ui/numbers";
import { useDraft } from "../work/store";
import { adopt, adopted, isSame, takeBack, type Figures, type Found, type Option } from "./search";

const MEASURES = {
  win: ["heroes win", percent],
  rounds: ["rounds", (rounds: number) => rounds.toFixed(1)],
  early_out: ["out early", percent],
} as const;

function Against({ figures, found: { now, asked } }: { figures: Figures; found: Found }) {
  const names = ["win", "rounds", ...(asked.early_out === undefined ? [] : ["early_out" as const])] as const;
  return (
    <dl className="option-figures">
      {names.map((name) => {
        const [words, shown] = MEASURES[name];
        return (
          <div key={name}>
            <dt className="hint">{words}</dt>
            <dd className="option-figure">{shown(figures[name])}</dd>
            {now && <dd className="hint">from {shown(now[name])}</dd>}
          </div>
        );
      })}
    </dl>
  );
}

function Card(props: { option: Option; found: Found; inHand: boolean; outOfDate: boolean }) {
  const { option, found, inHand, outOfDate } = props;
  return (
    <li className={inHand ? "option in-hand" : "option"}>
      <div className="option-words">
        <div className="row">
          <h3>{option.title}</h3>
          <span className="option-tag">{option.figures.word}</span>
          {inHand && (
            <span className="option-adopted">
              <Check /> Adopted
            </span>
          )}
        </div>
        <ul className="bullets">
          {option.changes.map(({ text, remark }, place) => (
            <li key={place}>
              {text}
              {remark && <p className="hint">{remark}</p>}
            </li>
          ))}
        </ul>
        {option.miss && <Caution>Misses the aim: {option.miss}.</Caution>}
        {option.notes.map((note) => (
          <p key={note} className="hint">
            {note}
          </p>
        ))}
      </div>
      <div className="option-outcome">
        <Against figures={option.figures} found={found} />
        <button
          aria-label={`${inHand ? "Undo" : "Adopt"}: ${option.title}`}
          disabled={outOfDate}
          onClick={() => (inHand ? takeBack(found) : adopt(found, option))}
        >
          {inHand && <Undo2 />}
          {inHand ? "Undo" : "Adopt"}
        </button>
      </div>
    </li>
  );
}

export function Options({ found }: { found: Found }) {
  const draft = useDraft();
  const inHand = found.options.findIndex((option) => isSame(draft, adopted(found, option)));
  const outOfDate = inHand < 0 && !isSame(draft, found.before);
  return (
    <div className="found stack">
      {found.reached ? <p className="found-answer">{found.answer}</p> : <Caution>{found.answer}</Caution>}
      {outOfDate && (
        <Caution>Out of date: the encounter has changed since. Search again, or undo your changes.</Caution>
      )}
      {found.options.length > 0 && (
        <ol className="options">
          {found.options.map((option, place) => (
            <Card key={place} {...{ option, found, outOfDate }} inHand={place === inHand} />
          ))}
        </ol>
      )}
      {found.notes.length > 0 && (
        <Fold title="Worth knowing" gist={plural(found.notes.length, "note")}>
          <Bullets items={found.notes} />
        </Fold>
      )}
    </div>
  );
}
