import { plural } from "../ui/numbers";
import type { Fighter, State } from "./told";
import { Token } from "./Token";

const AWAY = {
  out: "out",
  fled: "fled",
  gone: "vanished",
  later: "not yet arrived",
  "not yet summoned": "not yet summoned",
};

export function wordsOf({ away, bruises, conditions, at }: State) {
  if (away) return AWAY[away];
  const hurts = [...(bruises ? [plural(bruises, "bruise")] : []), ...conditions].join(", ") || "unhurt";
  return at && Math.round(at[2]) > 0 ? `${hurts}, ${Math.round(at[2])} ft up` : hurts;
}

interface Props {
  fighters: Fighter[];
  states: State[];
  before: State[];
  actor: number | null;
}

/** Everyone's state once the turn is over. It is the key to the tokens too. */
export function Roster({ fighters, states, before, actor }: Props) {
  const sides = [...new Set(fighters.map((each) => each.side))];
  return (
    <ul className="roster" tabIndex={0} aria-label="After this turn">
      {sides.flatMap((side) =>
        fighters.map(
          (each, place) =>
            each.side === side && (
              <li key={place} aria-current={place === actor}>
                <svg viewBox="-13 -13 26 26" aria-hidden>
                  <Token side={side} tag={each.tag} radius={11.5} away={states[place]!.away} />
                </svg>
                <span>{each.name}</span>
                <span className={wordsOf(states[place]!) !== wordsOf(before[place]!) ? "changed" : undefined}>
                  {wordsOf(states[place]!)}
                </span>
              </li>
            ),
        ),
      )}
    </ul>
  );
}
