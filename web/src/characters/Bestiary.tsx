import { Check, ChevronRight, Plus } from "lucide-react";
import { useState } from "react";
import { ask, messageOf } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { NumberField, SelectField, TextField } from "../ui/fields";
import { Problem } from "../ui/messages";
import { labelOf, plural } from "../ui/numbers";
import type { Keys, Side } from "../work/drafts";
import { useDraft } from "../work/store";
import { add } from "./adding";
import { countOf, setCount } from "./changes";
import type { Limits } from "./glances";
import { Sheet } from "./Sheet";

interface Foe {
  name: string;
  pl: number;
  role: string;
  tags: string[];
  fights: string;
}
type Made = { keys: Keys; unscaled: Keys };
type Props = { side: Side; limits?: Limits };

function FoeRow({ foe, side, limits }: Props & { foe: Foe }) {
  const [opened, setOpened] = useState(false);
  const [chosen, setChosen] = useState<{ pl?: number; count?: number }>({});
  const [failure, setFailure] = useState<string>();
  const wanted = { name: foe.name, ...chosen };
  const { value, error } = useAnswer<Made>("foes.foe", opened ? wanted : null);
  const present = useDraft()[side].filter((each) => each.keys.name === foe.name);
  const number = present.reduce((sum, each) => sum + countOf(each.keys), 0);
  async function addIt() {
    const made = await ask<Made>("foes.foe", wanted);
    const alone = (keys: Keys) => JSON.stringify({ ...keys, count: undefined });
    const same = present.find((each) => alone(each.keys) === alone(made.keys));
    if (same) await setCount(same.id, foe.name, (count) => count + countOf(made.keys));
    else add(foe.name, [[side, made]]);
    setFailure(undefined);
  }
  return (
    <li className="foe">
      <button className="foe-name" aria-expanded={opened} onClick={() => setOpened(!opened)}>
        <ChevronRight />
        <span>
          <strong>{foe.name}</strong>{" "}
          <span className="hint">
            PL {chosen.pl ?? foe.pl} {foe.role} · {foe.tags.join(", ")}
          </span>
        </span>
      </button>
      <button
        aria-label={`Add ${foe.name}`}
        onClick={() => void addIt().catch((fault) => setFailure(messageOf(fault)))}
      >
        <Plus /> Add
      </button>
      <div className="foe-about stack">
        <p className="hint">{foe.fights}</p>
        {number > 0 && (
          <p className="foe-added" role="status">
            <Check /> {number} among the {side}
          </p>
        )}
        {opened && (
          <div className="fields">
            <NumberField
              label="At power level"
              value={chosen.pl}
              placeholder={String(foe.pl)}
              min={0}
              max={limits?.pl}
              onChange={(pl) => setChosen({ ...chosen, pl })}
            />
            <NumberField
              label="How many"
              value={chosen.count}
              placeholder="1"
              min={1}
              max={limits?.count}
              onChange={(count) => setChosen({ ...chosen, count })}
            />
          </div>
        )}
        {(error ?? failure) && <Problem>{error ?? failure}</Problem>}
        {opened && value && !error && <Sheet keys={value.keys} />}
      </div>
    </li>
  );
}

export function Bestiary(props: Props) {
  const { value, error } = useAnswer<{ foes: Foe[]; roles: string[]; tags: string[] }>("foes.bestiary");
  const [filters, setFilters] = useState<Partial<Record<"search" | "role" | "tag" | "pl", string>>>({});
  if (!value) return error ? <Problem>{error}</Problem> : <progress aria-label="Opening the bestiary" />;
  const { search = "", role, tag, pl } = filters;
  const words = search.toLowerCase().split(/\s+/);
  const found = value.foes.filter((foe) => {
    const about = [foe.name, foe.role, ...foe.tags, foe.fights].join(" ").toLowerCase();
    const fits = (!role || foe.role === role) && (!tag || foe.tags.includes(tag)) && (!pl || foe.pl === +pl);
    return fits && words.every((word) => about.includes(word));
  });
  const filter = (key: keyof typeof filters) => ({
    label: labelOf(key),
    value: filters[key],
    onChange: (chosen?: string) => setFilters({ ...filters, [key]: chosen }),
  });
  const levels = [...new Set(value.foes.map((foe) => String(foe.pl)))];
  return (
    <>
      <div className="foe-filters">
        <TextField {...filter("search")} />
        <SelectField {...filter("role")} placeholder="Any" options={value.roles} />
        <SelectField {...filter("tag")} placeholder="Any" options={value.tags} />
        <SelectField {...filter("pl")} placeholder="Any" options={levels} />
      </div>
      <p className="hint" role="status">
        {found.length ? plural(found.length, "foe") : "No foe fits all of that"}. Open any to see it, or to
        take it at another PL.
      </p>
      <ul className="foes">
        {found.map((foe) => (
          <FoeRow key={foe.name} foe={foe} {...props} />
        ))}
      </ul>
    </>
  );
}
