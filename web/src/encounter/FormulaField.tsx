import { useState } from "react";
import { Field, SelectField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { useDraft } from "../work/store";
import type { Known, Starters } from "./answers";
import { read, set, shown } from "./keys";

interface Props extends Known {
  starters?: Starters;
  path: string;
  label: string;
  /** It belongs to a fighter, and can ask about that fighter with no name. */
  own?: boolean;
  /** A bare number is a round. */
  round?: boolean;
}

const MARKED = /^(.*) See the mark in: (.*?)»(.*)«(.*)$/s;
const JOINS = [
  { value: "instead", label: "Replaces it" },
  { value: "or", label: "Or also when" },
  { value: "and", label: "And only if" },
];

/** A condition: read back in words, with its slip marked, and with ready-made phrases to build it from. */
export function FormulaField({ words, review, starters, path, label, own, round }: Props) {
  const text = shown(read(useDraft(), path));
  const [subject, setSubject] = useState(0);
  const [join, setJoin] = useState("instead");
  const [problem, said] = [review.problems[path], review.said[path]];
  const marked = problem?.match(MARKED);
  const isRound = (typed: string) => round && /^[1-9]\d{0,8}$/.test(typed);
  const give = (typed: string) => set("change a formula", path, isRound(typed) ? Number(typed) : typed);
  const take = (formula: string) => {
    const before = isRound(text.trim()) ? `round >= ${text}` : text.trim();
    if (join === "instead" || !before) return give(formula);
    give(`${/\b(if|or)\b/.test(before) && join === "and" ? `(${before})` : before} ${join} ${formula}`);
  };
  const subjects: Starters["phrases"] = [...(starters?.phrases ?? [])];
  if (own && starters) subjects.unshift(["This fighter", starters.own]);
  return (
    <div className="part">
      <Field label={label} error={marked?.[1] ?? problem} hint={said && `When ${said}.`}>
        {(linked) => (
          <textarea
            {...linked}
            className="code formula-text"
            rows={1}
            value={text}
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            onChange={(event) => give(event.target.value)}
          />
        )}
      </Field>
      {marked && (
        <p className="code slip">
          {marked[2]}
          <mark>{marked[3]}</mark>
          {marked[4]}
        </p>
      )}
      <div className="inner-folds">
        <Fold title="Ready-made" insist={!text}>
          <div className="fields pairs">
            <SelectField
              label="About"
              options={subjects.map(([name], place) => ({ value: String(place), label: name }))}
              value={String(subject)}
              onChange={(place) => setSubject(Number(place))}
            />
            <SelectField label="Your pick" options={JOINS} value={join} onChange={(how) => setJoin(how!)} />
          </div>
          <div className="chips">
            {(subjects[subject] ?? subjects[0])?.[1].map(([phrase, formula], place) => (
              <button key={place} onClick={() => take(formula)}>
                {phrase}
              </button>
            ))}
          </div>
        </Fold>
        <Fold title="Writing your own">
          <dl className="glossary">
            {words.words.map(([word, meaning]) => (
              <div key={word}>
                <dt className="code">{word}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <p className="hint">
            A name is a fighter with its copies, or a side such as <code>'heroes'</code>.
            {own && " With no name, a word is about this fighter."} Compare with <code>{"> >= == < <="}</code>
            , and join with <code>and</code>, <code>or</code> and <code>not</code>.
          </p>
        </Fold>
      </div>
    </div>
  );
}
