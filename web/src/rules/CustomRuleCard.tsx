import { Trash2 } from "lucide-react";
import { Field, NumberField, SelectField, TextField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import { textOf, type Json, type Keys } from "../work/drafts";
import { chosen, withKey, written, type Catalogue, type Option, type Problems } from "./tables";

interface Props {
  rule: Keys;
  place: number;
  changes: Catalogue["changes"];
  who: Option[];
  problems?: Problems;
  onChange: (rule: Keys) => void;
  onRemove: () => void;
}

export function CustomRuleCard({ rule, place, changes, who, problems, onChange, onRemove }: Props) {
  const bound = (key: string) => ({
    error: problems?.[key],
    onChange: (value: Json | undefined) => onChange(withKey(rule, key, value)),
  });
  const name = textOf(rule.name) || `rule ${place + 1}`;
  const changed = chosen(changes, rule.changes ?? "");
  const words = changes.find((each) => each.value === changed.value)?.words ?? [];
  return (
    <div className="house-rule custom-rule" role="group" aria-label={name} data-rule={place}>
      <TextField label="Rule's name" value={written(rule.name)} {...bound("name")} />
      <button className="icon" aria-label={`Remove ${name}`} onClick={onRemove}>
        <Trash2 />
      </button>
      <div className="rule-fields">
        <SelectField label="What it changes" {...changed} {...bound("changes")} />
        <SelectField label="For whom" placeholder="Everyone" {...chosen(who, rule.who)} {...bound("who")} />
        <div className="whole">
          <Field label="Formula for the new number" error={problems?.to}>
            {(linked) => (
              <textarea
                {...linked}
                className="code"
                rows={1}
                autoCapitalize="off"
                spellCheck={false}
                value={written(rule.to) ?? ""}
                onChange={(event) => bound("to").onChange(event.target.value)}
              />
            )}
          </Field>
        </div>
        <NumberField
          label="Uses in a fight, each"
          placeholder="No limit"
          value={typeof rule.uses === "number" ? rule.uses : undefined}
          {...bound("uses")}
        />
        <div className="whole">
          {problems?.rule && <Problem>{problems.rule}</Problem>}
          <Fold title="What a formula can say">
            <dl className="formula-words">
              {words.map(([word, meaning]) => (
                <div key={word}>
                  <dt className="code">{word}</dt>
                  <dd>{meaning}</dd>
                </div>
              ))}
            </dl>
            <p className="hint">
              Join them and whole numbers with <code>+ - *</code>, <code>{"//"}</code> to divide,{" "}
              <code>{"< <= == >= >"}</code>, <code>and or not</code>, <code>min max abs</code>, and{" "}
              <code>2 if minion else 0</code>. Yes counts as 1, and no as 0.
            </p>
          </Fold>
        </div>
      </div>
    </div>
  );
}
