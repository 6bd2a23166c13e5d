/** Controls for lists and tables. A row that is still blank stays out of the character. */
import { Plus, X } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Fold } from "../../ui/Fold";
import { Problem } from "../../ui/messages";
import { labelOf } from "../../ui/numbers";
import { textOf, type Json } from "../../work/drafts";
import { written } from "./inputs";
import { FOCUSABLE, focusSoon, isKeys, useProblem, type Control, type Place } from "./model";
import { AnyControl } from "./ValueForm";

interface Row {
  id: number;
  key?: string;
  value: Json | undefined;
}
let lastId = 0;

/** Rows keep their identity, and blank ones their place, until the value is changed from elsewhere. */
function useRows(
  { value, onChange }: Control,
  rowsOf: () => Omit<Row, "id">[],
  valueOf: (rows: Row[]) => Json | undefined,
) {
  const fresh = () => rowsOf().map((row) => ({ ...row, id: ++lastId }));
  const now = JSON.stringify(rowsOf().length && value === undefined ? rowsOf() : value);
  const [held, setHeld] = useState(() => ({ rows: fresh(), of: now }));
  if (held.of !== now) setHeld({ rows: fresh(), of: now });
  const setRows = (rows: Row[]) => {
    const next = valueOf(rows);
    setHeld({ rows, of: JSON.stringify(next) });
    onChange(next);
  };
  return [held.rows, setRows] as const;
}

interface Listing {
  control: Control;
  rows: Row[];
  setRows: (rows: Row[]) => void;
  blank: Json | undefined;
  children: (row: Row, at: number, change: (changes: Partial<Row>) => void) => ReactNode;
}

function Rows({ control: { kind, label, hint, items, place }, rows, setRows, blank, children }: Listing) {
  const [box, adder] = [useRef<HTMLUListElement>(null), useRef<HTMLButtonElement>(null)];
  const { error } = useProblem(place);
  const nested = kind.item!.name === "value";
  const short = kind.name === "table" || kind.item!.words.length > 0;
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <ul ref={box} className={`items ${nested ? "nested" : short ? "short" : "long"} of-${kind.name}`}>
        {rows.map((row, at) => (
          <li key={row.id}>
            {children(row, at, (changes) =>
              setRows(rows.map((each) => (each === row ? { ...each, ...changes } : each))),
            )}
            <button
              className="icon"
              aria-label={`Remove ${items[0]} ${at + 1}`}
              onClick={() => {
                setRows(rows.filter((each) => each !== row));
                focusSoon(() => adder.current);
              }}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
      {error && <Problem>{error}</Problem>}
      <div className="row adder">
        {rows.length < (kind.high ?? Infinity) && (
          <button
            ref={adder}
            className="plain"
            onClick={() => {
              setRows([...rows, { id: ++lastId, value: blank }]);
              focusSoon(() => {
                const added = box.current?.lastElementChild;
                added?.querySelector("details")?.setAttribute("open", "");
                return added?.querySelector(FOCUSABLE);
              });
            }}
          >
            <Plus /> Add {items[0]}
          </button>
        )}
        {hint && rows.length > 0 && <p className="hint">{hint}</p>}
      </div>
    </fieldset>
  );
}

/** Such as an attack: shut until it is wanted, or is at fault. */
function Folded(props: { title: string; gist?: string; place: Place; children: ReactNode }) {
  return (
    <Fold title={props.title} gist={props.gist} insist={useProblem(props.place).within}>
      {props.children}
    </Fold>
  );
}

export function List(control: Control) {
  const { value, items, place } = control;
  const item = control.kind.item!;
  const nested = item.name === "value";
  const totals = Array.isArray(control.total) ? control.total : [];
  // Attacks that were left out are shown as they were derived, ready to be changed.
  const derived = nested ? totals.map((each) => (isKeys(each) ? each.given : undefined)) : [];
  const [rows, setRows] = useRows(
    control,
    () => (value == null ? derived : Array.isArray(value) ? value : [value]).map((each) => ({ value: each })),
    (all) => {
      const filled = all.flatMap((row) => (row.value === undefined ? [] : [row.value]));
      return filled.length || nested ? filled : undefined;
    },
  );
  return (
    <Rows {...{ control, rows, setRows }} blank={nested ? {} : undefined}>
      {(row, at, change) => {
        const filledBefore = rows.slice(0, at).filter((each) => each.value !== undefined).length;
        const inner = [...place, row.value === undefined ? -1 : filledBefore];
        const [label, total] = [`${labelOf(items[0]!)} ${at + 1}`, totals[at]];
        const field = (
          <AnyControl
            {...{ label, items }}
            kind={item}
            place={inner}
            value={row.value}
            total={nested || value == null ? total : undefined}
            bare
            onChange={(changed) => change({ value: changed ?? (nested ? {} : undefined) })}
          />
        );
        if (!nested) return field;
        const about = isKeys(total) ? total : {};
        const creature = isKeys(about.creature) ? textOf(about.creature.name) : "";
        const title = textOf(about.name) || creature || label;
        const gist = textOf(about.words).slice(title.length).replace(/^:/, "");
        return (
          <Folded {...{ title, gist }} place={inner}>
            {field}
          </Folded>
        );
      }}
    </Rows>
  );
}

export function Table(control: Control) {
  const { kind, value, items, place } = control;
  const nested = kind.item!.name === "value";
  const [rows, setRows] = useRows(
    control,
    () => Object.entries(isKeys(value) ? value : {}).map(([key, each]) => ({ key, value: each })),
    (all) => {
      const filled = all.filter((row, at) => row.key && row.value !== undefined && !isRepeat(all, at));
      return filled.length ? Object.fromEntries(filled.map((row) => [row.key!, row.value])) : undefined;
    },
  );
  return (
    <Rows {...{ control, rows, setRows }} blank={nested ? {} : undefined}>
      {(row, at, change) => {
        const name = `${labelOf(items[0]!)} ${at + 1}`;
        return (
          <TableRow place={[...place, row.key ?? -1]} repeated={isRepeat(rows, at)}>
            <AnyControl
              kind={kind.key!}
              label={name}
              items={items}
              place={[-1]}
              value={row.key}
              total={labelOf(items[0]!)}
              onChange={(key) => change({ key: written(key) || undefined })}
            />
            <AnyControl
              kind={kind.item!}
              label={`${labelOf(items[1]!)} of ${row.key ?? name}`}
              items={items}
              place={nested ? [...place, row.key ?? -1] : [-1]}
              value={row.value}
              total={nested ? undefined : items[1]}
              bare
              onChange={(changed) => change({ value: changed ?? (nested ? {} : undefined) })}
            />
          </TableRow>
        );
      }}
    </Rows>
  );
}

const isRepeat = (rows: Row[], at: number) =>
  !!rows[at]!.key && rows.slice(0, at).some((row) => row.key === rows[at]!.key);

function TableRow(props: { place: Place; repeated: boolean; children: ReactNode }) {
  const { error } = useProblem(props.place);
  const problem = props.repeated ? "This is listed twice. Only the first counts." : error;
  return (
    <div className="pair">
      {props.children}
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
