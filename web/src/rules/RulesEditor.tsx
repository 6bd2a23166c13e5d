import { Plus, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { Problem } from "../ui/messages";
import type { Json, Keys } from "../work/drafts";
import { AddRuleDialog } from "./AddRuleDialog";
import { CustomRuleCard } from "./CustomRuleCard";
import { RulingField } from "./RulingField";
import {
  customOf,
  keysOf,
  rulesOf,
  rulingsOf,
  withKey,
  type Catalogue,
  type Checked,
  type Ruling,
} from "./tables";
import "./rules.css";

interface Props {
  /** The `rules` table of an encounter file. */
  rules: Json | undefined;
  /** Gives undefined when no rule is left. */
  onChange: (rules: Keys | undefined) => void;
  /** The whole encounter's table, where rules can name its fighters and tasks. */
  encounter?: Keys;
}

/** What a ruling is set to as it is added. A number waits to be typed. */
function firstValue({ kind, options, usual }: Ruling) {
  if (kind === "choice") return options.find((each) => each.value !== usual)?.value;
  return kind === "whole" ? undefined : kind === "flag" ? !usual : usual;
}

const stray = (name: string): Ruling => ({
  name,
  label: name,
  hint: null,
  kind: "text",
  usual: "",
  options: [],
});

export function RulesEditor({ rules: given, onChange, encounter }: Props) {
  const [rules, custom] = [rulesOf(given), customOf(given)];
  const { value: catalogue, error } = useAnswer<Catalogue>("rules.catalogue");
  const checked = useAnswer<Checked>("rules.checked", { rules, encounter: custom.length ? encounter : null });
  const [adding, setAdding] = useState(false);
  // A ruling stays in view while it is emptied or set back to the book's.
  const [touched, setTouched] = useState<string[]>([]);
  const holder = useRef<HTMLDivElement>(null);
  const wanted = useRef<string>(undefined);
  useEffect(() => {
    if (wanted.current) holder.current?.querySelector<HTMLElement>(wanted.current)?.focus();
    wanted.current = undefined;
  });
  if (!catalogue) return error ? <Problem>{error}</Problem> : <p className="hint">Loading the rules…</p>;

  function set(name: string, value: Json | undefined, stays = true) {
    const changed = withKey(rules, name, value);
    setTouched([...touched.filter((each) => each !== name), ...(stays ? [name] : [])]);
    if (!stays) wanted.current = ".add-rule";
    onChange(Object.keys(changed).length ? changed : undefined);
  }
  const setCustom = (all: Json[]) => set("custom", all.length ? all : undefined, all.length >= custom.length);
  const inView = ({ name }: Ruling) => rules[name] !== undefined || touched.includes(name);
  const unknown = rulingsOf(rules).filter(([name]) => !catalogue.rulings.some((each) => each.name === name));
  const shown = [...catalogue.rulings.filter(inView), ...unknown.map(([name]) => stray(name))];

  return (
    <div className="stack" ref={holder}>
      {!shown.length && !custom.length && <p className="hint">Everything goes by the book.</p>}
      {shown.map((ruling) => (
        <div key={ruling.name} className="house-rule" data-kind={ruling.kind} data-rule={ruling.name}>
          <RulingField
            ruling={ruling}
            value={rules[ruling.name]}
            usual={checked.value?.usual[ruling.name]}
            error={checked.value?.rulings[ruling.name]}
            onChange={(value) => set(ruling.name, value)}
          />
          <button
            className="icon"
            aria-label={`Remove: ${ruling.label}`}
            onClick={() => set(ruling.name, undefined, false)}
          >
            <Trash2 />
          </button>
        </div>
      ))}
      {custom.map((rule, place) => (
        <CustomRuleCard
          key={place}
          rule={keysOf(rule)}
          place={place}
          changes={catalogue.changes}
          who={checked.value?.who ?? []}
          problems={checked.value?.custom[place]}
          onChange={(changed) => setCustom(custom.map((each, at) => (at === place ? changed : each)))}
          onRemove={() => setCustom(custom.filter((_, at) => at !== place))}
        />
      ))}
      {checked.error && <Problem>{checked.error}</Problem>}
      <div className="row">
        <button className="add-rule" onClick={() => setAdding(true)}>
          <Plus />
          Add a house rule
        </button>
      </div>
      {adding && (
        <AddRuleDialog
          catalogue={catalogue}
          rulings={catalogue.rulings.filter((each) => !inView(each))}
          room={catalogue.most - custom.length}
          encounter={encounter}
          onClose={() => setAdding(false)}
          onRuling={(ruling) => {
            setAdding(false);
            set(ruling.name, firstValue(ruling));
            wanted.current = `[data-rule="${ruling.name}"] :is(input, select)`;
          }}
          onCustom={(added) => {
            setAdding(false);
            setCustom([...custom, ...added]);
            wanted.current = `[data-rule="${custom.length}"] textarea`;
          }}
        />
      )}
    </div>
  );
}
