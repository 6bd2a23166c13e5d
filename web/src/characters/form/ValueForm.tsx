/** A character, an attack or the like: its usual fields, those that are set, and a way to add the rest. */
import { Plus, X } from "lucide-react";
import { useContext, useRef, useState } from "react";
import { TextField } from "../../ui/fields";
import { Problem } from "../../ui/messages";
import { labelOf } from "../../ui/numbers";
import type { Json } from "../../work/drafts";
import { patched } from "../changes";
import { List, Table } from "./collections";
import { Choice, Flag, Position, Typed, written } from "./inputs";
import { FOCUSABLE, focusSoon, Form, isKeys, useProblem, type Control, type Definition } from "./model";

const ADDED: Record<string, string> = {
  Attack: "a modifier",
  Summon: "a modifier",
  Tactics: "a choice or order",
};
const WIDE = ["list", "table", "value", "position", "formula"];
const nameOf = (field: Definition) => field.label ?? labelOf(field.key);

function byGroup(fields: Definition[]) {
  const groups = [...new Set(fields.map((field) => field.group))];
  return groups.map((group) => [group, fields.filter((field) => field.group === group)] as const);
}

/** A `bare` value has no heading of its own. */
export function AnyControl({ bare, plain, ...control }: Control & { bare?: boolean; plain?: Json }) {
  const { name } = control.kind;
  if (name === "flag") return <Flag {...control} plain={plain} />;
  if (name === "choice") return <Choice {...control} />;
  if (name === "position") return <Position {...control} />;
  if (name === "list") return <List {...control} />;
  if (name === "table") return <Table {...control} />;
  if (name !== "value") return <Typed {...control} />;
  return bare ? (
    <ValueForm {...control} />
  ) : (
    <fieldset className="field">
      <legend>{control.label}</legend>
      <div className="inset">
        <ValueForm {...control} />
      </div>
    </fieldset>
  );
}

function Offers({
  noun,
  fields,
  onAdd,
}: {
  noun: string;
  fields: Definition[];
  onAdd: (field: Definition) => void;
}) {
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState<string>();
  const box = useRef<HTMLDivElement>(null);
  const wanted = search?.trim().toLowerCase() ?? "";
  const found = fields.filter((field) => `${nameOf(field)} ${field.group}`.toLowerCase().includes(wanted));
  const toggle = () => {
    setOpened(!opened);
    setSearch(undefined);
    focusSoon(() => {
      box.current?.scrollIntoView({ block: "nearest" });
      // A phone's keyboard would cover what is offered.
      return matchMedia("(pointer: fine)").matches ? box.current?.querySelector("input") : null;
    });
  };
  return (
    <div className="stack offers">
      <button aria-expanded={opened} onClick={toggle}>
        {opened ? <X /> : <Plus />} Add {noun}
      </button>
      {opened && (
        <div ref={box} className="inset stack">
          <TextField label={`Find ${noun}`} value={search} onChange={setSearch} />
          {byGroup(found).map(([group, members]) => (
            <div key={group} className="row chips" role="group" aria-label={group}>
              <span className="hint">{group}</span>
              {members.map((field) => (
                <button
                  key={field.key}
                  onClick={() => {
                    setOpened(false);
                    onAdd(field);
                  }}
                >
                  {nameOf(field)}
                </button>
              ))}
            </div>
          ))}
          {!found.length && <p className="hint">Nothing else has that name.</p>}
        </div>
      )}
    </div>
  );
}

/** With `onRename`, it is the whole form, and its groups have headings. */
export function ValueForm(control: Control & { onRename?: (name: Json | undefined) => void }) {
  const { kind, place, value, onChange, onRename } = control;
  const fields = useContext(Form).fields[kind.of]!;
  const totals = isKeys(control.total) ? control.total : {};
  // A name may stand for a whole value, as a preset's does for tactics.
  const keys = isKeys(value) ? value : value != null && isKeys(totals.given) ? totals.given : {};
  const [added, setAdded] = useState<string[]>([]);
  const [box, { error }] = [useRef<HTMLDivElement>(null), useProblem(place)];
  // A conditional trait can turn a switch off, which is not the same as leaving it out.
  const overrides = kind.of === "Changes";
  const isSet = (field: Definition) => keys[field.key] != null;
  const isShown = (field: Definition) =>
    isSet(field) || added.includes(field.key) || (field.usual && !kind.without.includes(field.key));
  const suits = (field: Definition) =>
    !kind.without.includes(field.key) &&
    Object.entries(field.needs).every(([key, needed]) => (keys[key] ?? totals[key] ?? needed) === needed);
  const set = (key: string, changed: Json | undefined) => {
    setAdded([...added, key]); // It stays in view while it is emptied and typed anew.
    onChange(patched(keys, { [key]: changed }));
  };
  const show = (field: Definition) => {
    if (field.kind.name === "flag") set(field.key, field.default === false || !totals[field.key]);
    else setAdded([...added, field.key]);
    focusSoon(() => {
      const at = JSON.stringify([...place, field.key]);
      const cells = [...(box.current?.querySelectorAll<HTMLElement>(".cell") ?? [])];
      const first = cells.find((cell) => cell.dataset.place === at)?.querySelector<HTMLElement>(FOCUSABLE);
      if (first?.matches(".adder button")) first.click();
      return first;
    });
  };
  const cell = (field: Definition) => {
    const { key } = field;
    const inner: Control = {
      kind: field.kind,
      label: nameOf(field),
      hint: field.hint ?? undefined,
      items: field.items,
      place: [...place, key],
      value: keys[key],
      total: totals[key],
      onChange: (changed) => set(key, changed),
    };
    const size = WIDE.includes(field.kind.name) ? "whole" : field.kind.name === "number" ? "" : "double";
    return (
      <div key={key} className={`cell ${size}`} data-place={JSON.stringify(inner.place)}>
        {onRename && key === "name" ? (
          <Typed {...inner} late onChange={onRename} />
        ) : (
          <AnyControl {...inner} plain={overrides ? undefined : (field.default ?? undefined)} />
        )}
        {!field.usual && (field.kind.name === "value" || (overrides && field.kind.name === "flag")) && (
          <button
            className="plain"
            onClick={() => {
              onChange(patched(keys, { [key]: undefined }));
              setAdded(added.filter((each) => each !== key));
            }}
          >
            <X /> Remove {inner.label.toLowerCase()}
          </button>
        )}
      </div>
    );
  };
  const strays = Object.keys(keys).filter((key) => !fields.some((field) => field.key === key));
  const [shown, offered] = [
    fields.filter(isShown),
    fields.filter((field) => !isShown(field) && suits(field)),
  ];
  const offers = offered.length > 0 && (
    <Offers noun={ADDED[kind.of] ?? "a trait"} fields={offered} onAdd={show} />
  );
  return (
    <div ref={box} className="stack value-form">
      {onRename && offers}
      {error && <Problem>{error}</Problem>}
      {strays.map((key) => (
        <div key={key} className="row apart">
          <Problem>
            “{key}” is no trait that is known here. It holds {written(keys[key]).slice(0, 80)}.
          </Problem>
          <button onClick={() => set(key, undefined)}>Remove it</button>
        </div>
      ))}
      {onRename ? (
        byGroup(shown).map(([group, members], at) => (
          <div
            key={group}
            className={`group ${members.length === 1 && nameOf(members[0]!) === group ? "lone" : ""}`}
          >
            {at > 0 && <h3>{group}</h3>}
            <div className="cells">{members.map(cell)}</div>
          </div>
        ))
      ) : (
        <div className="cells">{shown.map(cell)}</div>
      )}
      {!onRename && offers}
    </div>
  );
}
