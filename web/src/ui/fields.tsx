/** Labelled inputs. An empty one gives undefined, which leaves its key out. */
import { Minus, Plus } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { Problem } from "./messages";

interface Labelled {
  label: string;
  hint?: string;
  error?: string;
}

interface Input<Value> extends Labelled {
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
  /** What holds while it is empty. */
  placeholder?: string;
}

type Linked = { id: string; "aria-invalid": boolean; "aria-describedby": string };

export function Field({
  label,
  hint,
  error,
  children,
}: Labelled & { children: (linked: Linked) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-invalid": !!error, "aria-describedby": `${id}-about` })}
      <div id={`${id}-about`}>
        {error ? <Problem>{error}</Problem> : hint && <p className="hint">{hint}</p>}
      </div>
    </div>
  );
}

export const TextField = ({
  value,
  onChange,
  placeholder,
  code,
  ...labelled
}: Input<string> & { code?: boolean }) => (
  <Field {...labelled}>
    {(linked) => (
      <input
        {...linked}
        className={code ? "code" : undefined}
        value={value ?? ""}
        placeholder={placeholder}
        autoComplete="off"
        autoCapitalize={code ? "off" : undefined}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value || undefined)}
      />
    )}
  </Field>
);

type Range = { min?: number; max?: number; step?: number };

/** Keeps what is typed, such as a lone minus, until the focus leaves. */
function NumberInput({
  value,
  onChange,
  ...rest
}: Pick<Input<number>, "value" | "onChange" | "placeholder"> & Range) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...rest}
      type="number"
      value={typed ?? value ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value === "" ? undefined : Number(target.value));
      }}
    />
  );
}

export const NumberField = ({ label, hint, error, ...input }: Input<number> & Range) => (
  <Field {...{ label, hint, error }}>{(linked) => <NumberInput {...linked} {...input} />}</Field>
);

type Option = string | { value: string; label: string };

/** With a `placeholder`, it can be left empty. */
export const SelectField = ({
  value,
  onChange,
  placeholder,
  options,
  ...labelled
}: Input<string> & { options: readonly Option[] }) => (
  <Field {...labelled}>
    {(linked) => (
      <select {...linked} value={value ?? ""} onChange={(event) => onChange(event.target.value || undefined)}>
        {placeholder !== undefined && <option value="">{placeholder}</option>}
        {options
          .map((each) => (typeof each === "string" ? { value: each, label: each } : each))
          .map((each) => (
            <option key={each.value} value={each.value}>
              {each.label}
            </option>
          ))}
      </select>
    )}
  </Field>
);

export const CheckField = (props: { label: string; value: boolean; onChange: (on: boolean) => void }) => (
  <label className="check">
    <input type="checkbox" checked={props.value} onChange={(event) => props.onChange(event.target.checked)} />
    {props.label}
  </label>
);

interface Stepping {
  /** For those who cannot see it, as in "PL of Keelhaul". */
  label: string;
  prefix?: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Stepper({ label, prefix, value, min, max, onChange }: Stepping) {
  // Not `disabled`, which would drop the keyboard's focus at either end.
  const button = (verb: string, to: number, icon: ReactNode) => {
    const allowed = min <= to && to <= max;
    return (
      <button
        className="icon"
        aria-label={`${verb} ${label}`}
        aria-disabled={!allowed}
        onClick={() => allowed && onChange(to)}
      >
        {icon}
      </button>
    );
  };
  return (
    <div className="stepper" role="group" aria-label={label}>
      {button("Lower", value - 1, <Minus />)}
      <output>
        {prefix}
        {value}
      </output>
      {button("Raise", value + 1, <Plus />)}
    </div>
  );
}
