import { useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { CheckField, Field, NumberField } from "../ui/fields";
import { labelOf } from "../ui/numbers";
import { tableOf } from "../work/drafts";
import { useDraft } from "../work/store";
import { useSearch } from "./search";
import { Tool } from "./Tool";

const FIRST_OFFER = 5;

export function Spend({ shown }: { shown: boolean }) {
  const [search, draft] = [useSearch("tools.spend"), useDraft()];
  const sides = useAnswer<Record<string, string[]>>(
    "tools.fighters",
    shown ? { encounter: tableOf(draft) } : null,
  );
  const [chosen, setChosen] = useState("");
  const [points, setPoints] = useState<number | undefined>(FIRST_OFFER);
  const [nextPL, setNextPL] = useState(false);
  const [withinBudget, setWithinBudget] = useState(false);
  const names = Object.values(sides.value ?? {}).flat();
  const fighter = names.includes(chosen) ? chosen : names[0];
  return (
    <Tool
      search={search}
      asked={{ fighter, points: points ?? FIRST_OFFER, next_pl: nextPL, within_budget: withinBudget }}
      about="Find the ranks, advantages and powers that would help one character most in this fight."
      action="Find purchases"
    >
      <div className="fields">
        <Field label="Who" error={sides.error}>
          {(linked) => (
            <select {...linked} value={fighter ?? ""} onChange={(event) => setChosen(event.target.value)}>
              {Object.entries(sides.value ?? {}).map(([side, names]) => (
                <optgroup key={side} label={labelOf(side)}>
                  {names.map((name) => (
                    <option key={name} value={name}>
                      {name}
                    </option>
                  ))}
                </optgroup>
              ))}
            </select>
          )}
        </Field>
        <NumberField
          label="Character points"
          min={1}
          placeholder={`${FIRST_OFFER}`}
          value={points}
          onChange={setPoints}
        />
      </div>
      <div>
        <CheckField label="Go up to the next power level" value={nextPL} onChange={setNextPL} />
        <CheckField
          label="Stay within the budget of the power level"
          value={withinBudget}
          onChange={setWithinBudget}
        />
      </div>
    </Tool>
  );
}
