import { CheckField, NumberField, SelectField } from "../ui/fields";
import { Problem } from "../ui/messages";
import type { Json, Keys } from "../work/drafts";
import type { Odds, RollField } from "./odds";

interface Props {
  fields: RollField[];
  /** What was typed, with null for a field that was emptied. */
  given: Keys;
  problem: Odds["problem"];
  onChange: (name: string, value: Json) => void;
}

export function RollFields({ fields, given, problem, onChange }: Props) {
  function control({ name, label, kind, hint, start, placeholder, options = [], min, max }: RollField) {
    const value = name in given ? given[name] : start;
    const error = problem?.field === name ? problem.text : undefined;
    const change = (to: Json | undefined) => onChange(name, to ?? null);
    const shared = { label, hint: hint ?? undefined, error, placeholder, onChange: change };
    if (kind === "flag")
      return (
        <>
          <CheckField label={label} value={!!value} onChange={change} />
          {error && <Problem>{error}</Problem>}
        </>
      );
    if (kind === "whole")
      return (
        <NumberField {...shared} {...{ min, max }} value={typeof value === "number" ? value : undefined} />
      );
    const offered =
      options.find((each) => each.value === value) ?? options.find((each) => each.value === start);
    return <SelectField {...shared} options={options} value={offered?.value} />;
  }
  const flagsLast = [...fields].sort((one, two) => Number(one.kind === "flag") - Number(two.kind === "flag"));
  return (
    <div className="roll-fields">
      {flagsLast.map((field) => (
        <div key={field.name} data-kind={field.kind}>
          {control(field)}
        </div>
      ))}
    </div>
  );
}
