import { useEffect, useEffectEvent, useState } from "react";
import type { Played } from "../engine/playing";
import { askSlowly } from "../engine/python";
import { useJob } from "../engine/useJob";
import { JobStatus } from "../ui/messages";
import { useVerdict } from "../verdict/store";
import { Bars } from "./Bars";

type Wins = Record<"villains" | "given" | "heroes", number>;

/** Opening it is asking for it. After an edit it waits to be asked again, since it takes a while. */
export function Experts({ played }: { played: Played }) {
  const whole = useVerdict(({ share, stale }) => share === 1 && !stale);
  const job = useJob();
  const [found, setFound] = useState<{ of: string; wins: Wins }>();
  const now = JSON.stringify([played.encounter, played.seed]);
  const [opened] = useState(now);
  const measure = () =>
    job.run(async (asking) =>
      setFound({ of: now, wins: await askSlowly<Wins>("results.expert_wins", played, asking) }),
    );
  const begin = useEffectEvent(() => now === opened && !found && measure());
  useEffect(() => void (whole && begin()), [whole]);
  const wins = found?.of === now ? found.wins : undefined;
  return (
    <>
      <p className="hint">
        The heroes’ chance when one side plays as well as it can, and the other as you have set it.
      </p>
      {wins && (
        <Bars
          bars={[
            { name: "If the villains are experts", chance: wins.villains, look: "stalemate" },
            { name: "As it is set", chance: wins.given, look: "win" },
            { name: "If the heroes are experts", chance: wins.heroes, look: "stalemate" },
          ]}
        />
      )}
      <JobStatus job={job} />
      {!wins && !job.progress && (
        <div className="row">
          {whole ? (
            <button onClick={measure}>Measure it for this encounter</button>
          ) : (
            <p>Waiting for the verdict to sharpen…</p>
          )}
        </div>
      )}
    </>
  );
}
