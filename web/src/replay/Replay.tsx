import { Dices } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useJob } from "../engine/useJob";
import { Field, SelectField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { JobStatus } from "../ui/messages";
import { percent, plural } from "../ui/numbers";
import { useVerdict } from "../verdict/store";
import { Player } from "./Player";
import { endingsOf, find, keyOf, titleOf, useReading, type Choice } from "./store";
import type { Told } from "./told";
import "./replay.css";

const BY_NUMBER = "";
const RESULTS = { win: "The heroes win", loss: "The heroes lose", stalemate: "Undecided" };

function ByNumber({ told, choose }: { told: Told; choose: (number: number) => void }) {
  const [typed, setTyped] = useState(`${told.number}`);
  const go = () => typed !== "" && Number(typed) !== told.number && choose(Number(typed));
  return (
    <Field label="Fight number">
      {(linked) => (
        <input
          {...linked}
          type="number"
          min={0}
          max={told.fights - 1}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={go}
          onKeyDown={(event) => event.key === "Enter" && go()}
        />
      )}
    </Field>
  );
}

const Log = ({ told }: { told: Told }) => (
  <div className="replay-log" tabIndex={0} role="group" aria-label="The whole log">
    {told.steps.map((step, place) => (
      <div key={place}>
        {step.lines.map(({ depth, text }, line) => (
          <p key={line} className={`depth-${depth}`}>
            {text}
          </p>
        ))}
      </div>
    ))}
  </div>
);

export function Replay() {
  const { figures, played, stale, error } = useVerdict();
  const [choice, shown] = [useReading((reading) => reading.choice), useReading((reading) => reading.shown)];
  const job = useJob();
  const now = played && !stale ? keyOf(played) : undefined;
  const choose = (wanted?: Choice) => job.run((asking) => find(wanted, played!, figures!, asking));
  const follow = useEffectEvent(() => {
    if (now && now !== shown?.of) choose(shown?.choice ?? choice);
    else job.cancel();
  });
  useEffect(() => follow(), [now]);
  if (error) return <p className="hint">The replay comes back when there is a verdict.</p>;
  if (!figures) return <p className="hint">The replay comes with the verdict.</p>;
  const current = !!shown && shown.of === now;
  const picked = job.progress || !shown ? choice : shown.choice;
  const options = endingsOf(figures).map(({ ending, chance }) => ({
    value: ending,
    label: `${titleOf(ending)} (${percent(chance)})`,
  }));
  if (typeof picked === "number") options.push({ value: BY_NUMBER, label: "Any fight" });
  return (
    <div className="replay stack">
      <div className="replay-choice">
        <SelectField
          label="Which fight"
          value={typeof picked === "string" ? picked : BY_NUMBER}
          options={options}
          onChange={(ending) => ending && choose(ending)}
        />
        {shown && (
          <>
            <ByNumber key={shown.told.number} told={shown.told} choose={choose} />
            <button onClick={() => choose(Math.floor(Math.random() * shown.told.fights))}>
              <Dices /> At random
            </button>
          </>
        )}
      </div>
      <JobStatus job={job} />
      {now && !current && !job.progress && (
        <div className="row">
          <button onClick={() => choose(picked)}>Find a fight</button>
        </div>
      )}
      {shown && (current || !now || job.progress) && (
        <div className={`stack ${current && !job.progress ? "" : "stale"}`} data-fight={shown.told.number}>
          <div className="replay-story">
            <h2>
              {RESULTS[shown.told.outcome]} {shown.told.outcome === "stalemate" ? "after" : "in"}{" "}
              {plural(shown.told.rounds, "round")}
            </h2>
            <p>{shown.told.story}</p>
          </div>
          <Player key={`${shown.told.number} ${shown.of}`} told={shown.told} />
          <Fold title="The whole log" gist="roll by roll">
            <Log told={shown.told} />
          </Fold>
        </div>
      )}
    </div>
  );
}
