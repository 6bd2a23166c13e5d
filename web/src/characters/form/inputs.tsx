/** Controls for one number, word or switch. */
import { useId, useState } from "react";
import { CheckField, Field, NumberField, SelectField } from "../../ui/fields";
import { Problem } from "../../ui/messages";
import { labelOf } from "../../ui/numbers";
import type { Json } from "../../work/drafts";
import { useProblem, type Control } from "./model";

export const written = (value: Json | undefined) =>
  value == null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

/** With `late`, it tells of a change only once the typing is over. */
export function Typed(control: Control & { late?: boolean }) {
  const { kind, label, hint, value, total, onChange, late } = control;
  const [typed, setTyped] = useState<string>();
  const [list, { error }] = [useId(), useProblem(control.place)];
  const numeric = kind.name === "number";
  const tell = (text: string) => {
    const isNumber = (numeric || kind.name === "formula") && /^\s*[-+−]?\d{1,9}\s*$/.test(text);
    onChange(isNumber ? Number(text.replace("−", "-")) : text.trim() || undefined);
  };
  const finish = () => {
    if (late && typed !== undefined) tell(typed);
    setTyped(undefined);
  };
  return (
    <Field {...{ label, hint, error }}>
      {(linked) => (
        <>
          <input
            {...linked}
            className={kind.name === "formula" ? "code" : undefined}
            // A phone's number pad has no minus and no letters.
            inputMode={numeric && kind.low! >= 0 && !kind.words.length ? "numeric" : undefined}
            list={kind.words.length ? list : undefined}
            value={typed ?? written(value)}
            placeholder={written(total)}
            autoComplete="off"
            spellCheck={false}
            onChange={({ target }) => {
              setTyped(target.value);
              // A sign alone is a number on its way.
              if (!late && !(numeric && /^[-+−]$/.test(target.value))) tell(target.value);
            }}
            onBlur={finish}
            onKeyDown={(event) => {
              if (event.key === "Enter" || event.key === "Escape") finish();
              const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
              const from = value ?? total ?? 0;
              if (!numeric || !step || typeof from !== "number") return;
              event.preventDefault();
              setTyped(undefined);
              onChange(Math.min(Math.max(from + step, kind.low!), kind.high!));
            }}
          />
          {kind.words.length > 0 && (
            <datalist id={list}>
              {kind.words.map((word) => (
                <option key={word} value={word} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function Choice({ kind, label, hint, value, total, onChange, place }: Control) {
  const given = written(value);
  const words = !given || kind.words.includes(given) ? kind.words : [...kind.words, given];
  return (
    <SelectField
      {...{ label, hint, onChange }}
      error={useProblem(place).error}
      value={given}
      placeholder={total && !given ? `${labelOf(written(total))} (usual)` : "As usual"}
      options={words.map((word) => ({ value: word, label: labelOf(word) }))}
    />
  );
}

/** `plain` is what holds whenever it is left out, if that never varies. */
export function Flag({ label, hint, value, total, onChange, place, plain }: Control & { plain?: Json }) {
  const { error } = useProblem(place);
  return (
    <div className="field flag">
      <CheckField
        label={label}
        value={!!(value ?? plain ?? total)}
        onChange={(on) => onChange(on === plain ? undefined : on)}
      />
      {error ? <Problem>{error}</Problem> : hint && <p className="hint">{hint}</p>}
    </div>
  );
}

export function Position({ label, hint, value, onChange, place }: Control) {
  const pair = Array.isArray(value) ? value : [];
  const { error } = useProblem(place);
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="fields">
        {["Along the field", "Across the field"].map((axis, at) => (
          <NumberField
            key={axis}
            label={axis}
            value={typeof pair[at] === "number" ? pair[at] : undefined}
            onChange={(feet) => {
              const next = [0, 1].map((each) => (each === at ? feet : pair[each]) ?? 0);
              onChange(feet === undefined && !next[1 - at] ? undefined : next);
            }}
          />
        ))}
      </div>
      {error ? <Problem>{error}</Problem> : <p className="hint">{hint}</p>}
    </fieldset>
  );
}
