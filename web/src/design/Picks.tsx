import { Check } from "lucide-react";

interface Props {
  label: string;
  /** The words for each value. */
  options: Record<string, string>;
  value: string[];
  onChange: (value: string[]) => void;
}

/** Any number of a few things. */
export const Picks = ({ label, options, value, onChange }: Props) => (
  <div className="picks row" role="group" aria-label={label}>
    {Object.entries(options).map(([name, words]) => {
      const on = value.includes(name);
      return (
        <button
          key={name}
          type="button"
          aria-pressed={on}
          onClick={() => onChange(on ? value.filter((each) => each !== name) : [...value, name])}
        >
          {on && <Check />}
          {words}
        </button>
      );
    })}
  </div>
);
