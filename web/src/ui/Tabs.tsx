import { useId, type KeyboardEvent, type ReactNode } from "react";

interface Props<Name extends string> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
  /** The chosen one's panel. */
  children: ReactNode;
}

export function Tabs<Name extends string>({ label, names, chosen, onChoose, children }: Props<Name>) {
  const [id, at] = [useId(), names.indexOf(chosen)];
  const onKeyDown = (event: KeyboardEvent) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    const place = (to + names.length) % names.length;
    event.preventDefault();
    onChoose(names[place]!);
    document.getElementById(`${id}-${place}`)?.focus();
  };
  return (
    <div className="stack">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name, place) => (
          <button
            key={name}
            id={`${id}-${place}`}
            role="tab"
            aria-selected={place === at}
            aria-controls={id}
            tabIndex={place === at ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${at}`} className="stack">
        {children}
      </div>
    </div>
  );
}
