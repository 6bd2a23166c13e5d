import { percent } from "../ui/numbers";

export interface Bar {
  name: string;
  note?: string;
  chance: number;
  look: string;
}

/** Chances from 0 to 100%, each under its name, so that a long name has room. */
export const Bars = ({ bars }: { bars: Bar[] }) => (
  <ul className="bars">
    {bars.map(({ name, note, chance, look }, place) => (
      <li key={place}>
        <span>
          {name} <span className="hint">{note}</span>
        </span>
        <b>{percent(chance)}</b>
        <span className="track">
          <i className={look} style={{ width: `${100 * chance}%` }} />
        </span>
      </li>
    ))}
  </ul>
);
