import { CheckField, NumberField, SelectField, TextField } from "../ui/fields";
import { Problem } from "../ui/messages";
import type { Json } from "../work/drafts";
import { chosen, written, type Ruling } from "./tables";

interface Props {
  ruling: Ruling;
  value: Json | undefined;
  /** What holds while it is empty, where that depends on the dice. */
  usual?: number;
  error?: string;
  onChange: (value: Json | undefined) => void;
}

export function RulingField({ ruling, value, usual, error, onChange }: Props) {
  const shared = { label: ruling.label, hint: ruling.hint ?? undefined, error, onChange };
  const placeholder = `${written(usual ?? ruling.usual) ?? ""} by the book`;
  if (ruling.kind === "flag")
    return (
      <div>
        <CheckField label={ruling.label} value={!!value} onChange={(on) => onChange(on || undefined)} />
        {error ? <Problem>{error}</Problem> : ruling.hint && <p className="hint">{ruling.hint}</p>}
      </div>
    );
  if (ruling.kind === "choice")
    return (
      <SelectField
        {...shared}
        {...chosen(ruling.options, value ?? ruling.usual)}
        onChange={(option) => onChange(option === ruling.usual ? undefined : option)}
      />
    );
  if (ruling.kind === "whole" && (value === undefined || typeof value === "number"))
    return <NumberField {...shared} value={value} placeholder={placeholder} />;
  return <TextField {...shared} value={written(value)} placeholder={placeholder} code />;
}
