import { useEffect, useEffectEvent, useState } from "react";
import { ask, askSlowly } from "../engine/python";
import { useJob } from "../engine/useJob";
import { Bullets } from "../ui/Blocks";
import { Caution, JobStatus } from "../ui/messages";
import type { Keys } from "../work/drafts";

interface Pair {
  side: string;
  attacker: string;
  target: string;
  attack: string;
  never: boolean;
  attacks: number | null;
}

/** From `results.matchups`. */
interface Found {
  pairs: Pair[];
  findings: string[];
  notes: string[];
}

/** With more kinds of fighter, the pairs would keep the verdict waiting. */
const QUICK_KINDS = 10;

function Cell({ pair: { never, attacks, attack } }: { pair: Pair }) {
  if (never) return <td className="figure never">Never</td>;
  const count =
    attacks === null ? "?" : attacks < 10 ? attacks.toFixed(1) : Math.round(attacks).toLocaleString("en");
  return (
    <td className="figure">
      <b>{count}</b>
      <span className="hint">{attack}</span>
    </td>
  );
}

function Grid({ side, pairs }: { side: string; pairs: Pair[] }) {
  const attackers = [...new Set(pairs.map((each) => each.attacker))];
  const rows = attackers.map((name) => pairs.filter((each) => each.attacker === name));
  const name = `Attacks that the ${side} need`;
  return (
    <div>
      <h3>{name}</h3>
      <div className="scrolls" tabIndex={0} role="group" aria-label={name}>
        <table className="matchups">
          <thead>
            <tr>
              <th>Attacker</th>
              {rows[0]?.map((each, place) => (
                <th key={place} className="figure">
                  to drop {each.target}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, line) => (
              <tr key={line}>
                <th scope="row">{attackers[line]}</th>
                {row.map((each, place) => (
                  <Cell key={place} pair={each} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function Matchups({ encounter, seed, kinds }: { encounter: Keys; seed: number; kinds: number }) {
  const job = useJob();
  const [found, setFound] = useState<Found & { of: string }>();
  const now = JSON.stringify([encounter, seed]);
  const match = () =>
    job.run(async (asking) => {
      const asker = kinds > QUICK_KINDS ? askSlowly : ask;
      setFound({ of: now, ...(await asker<Found>("results.matchups", { encounter, seed }, asking)) });
    });
  const begin = useEffectEvent(match);
  useEffect(() => begin(), [now]);
  const fresh = found?.of === now;
  return (
    <>
      <p className="hint">
        How many attacks it takes on average to drop each foe alone, with the best attack for it.
      </p>
      <JobStatus job={job} />
      {!fresh && !job.progress && (
        <div className="row">
          <button onClick={match}>Work it out</button>
        </div>
      )}
      {found && (fresh || job.progress) && (
        <div className={`stack ${fresh ? "" : "stale"}`}>
          {found.findings.length > 0 && <Caution>{found.findings.join(" ")}</Caution>}
          {["heroes", "villains"].map((side) => (
            <Grid key={side} side={side} pairs={found.pairs.filter((each) => each.side === side)} />
          ))}
          <div className="hint">
            <Bullets items={found.notes} />
          </div>
        </div>
      )}
    </>
  );
}
