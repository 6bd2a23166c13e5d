import { Plus } from "lucide-react";
import { useRef, useState } from "react";
import { NumberField, SelectField } from "../ui/fields";
import { useDraft } from "../work/store";
import type { Option, Review } from "./answers";
import { folded, numberOf, read, set, shown } from "./keys";

interface Bound {
  review: Review;
  path: string;
  label: string;
  hint?: string;
  placeholder?: string;
}

/** One that is `needed` keeps its last value while it is empty. */
export function NumberAt({ review, path, needed, ...rest }: Bound & { needed?: boolean; step?: number }) {
  return (
    <NumberField
      {...rest}
      error={review.problems[path]}
      value={numberOf(read(useDraft(), path))}
      onChange={(value) => (needed && value === undefined) || set(`change “${rest.label}”`, path, value)}
    />
  );
}

/** A value is matched in any case. One that is not offered is still shown. */
export function chosenAmong(options: Option[], given: string) {
  const known =
    options.find((each) => each.value === given) ??
    options.find((each) => folded(each.value) === folded(given));
  if (known || !given) return { options, value: known?.value };
  return { options: [...options, { value: given, label: given }], value: given };
}

export function SelectAt({ review, path, options, ...rest }: Bound & { options: Option[] }) {
  const among = chosenAmong(options, shown(read(useDraft(), path)));
  return (
    <SelectField
      {...rest}
      {...among}
      placeholder={rest.placeholder ?? (among.value ? undefined : "Pick one")}
      error={review.problems[path]}
      onChange={(value) => set(`change “${rest.label}”`, path, value)}
    />
  );
}

interface Adding {
  title: string;
  /** The button's whole name, as in "Add an ending". */
  label: string;
  /** Said above the offers. */
  prompt?: string;
  offers: { label: string; run: () => void }[];
  /** The only offer is taken at once. */
  direct?: boolean;
  /** The offers were made for the encounter as it was before the last edit. */
  waits?: boolean;
}

/** A heading, with a button that lays out what can be added under it. */
export function Adder({ title, label, prompt, offers, direct, waits }: Adding) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = () => {
    setOpen(false);
    button.current?.focus();
  };
  return (
    <>
      <div className="row apart">
        <h3>{title}</h3>
        <button
          ref={button}
          className="plain adder"
          aria-label={label}
          aria-expanded={direct ? undefined : open}
          aria-disabled={!offers.length}
          onClick={() => (direct ? offers[0]?.run() : setOpen(!open && offers.length > 0))}
        >
          <Plus /> Add
        </button>
      </div>
      {open && (
        <div
          className="offers"
          role="group"
          aria-label={label}
          onKeyDown={(event) => event.key === "Escape" && close()}
        >
          {prompt && <p className="hint">{prompt}</p>}
          {offers.map((offer, place) => (
            <button
              key={place}
              aria-disabled={waits}
              onClick={() => {
                if (waits) return;
                offer.run();
                close();
              }}
            >
              {offer.label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
