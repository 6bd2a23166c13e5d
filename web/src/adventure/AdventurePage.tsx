import { FilePlus, Trash2 } from "lucide-react";
import { ask } from "../engine/python";
import { useJob } from "../engine/useJob";
import { SelectField, TextField } from "../ui/fields";
import { JobStatus, Problem } from "../ui/messages";
import { tableOf } from "../work/drafts";
import { allKept, keyInHand, type Kept } from "../work/library";
import { remove, useShelf } from "../work/shelf";
import "./adventure.css";
import { Outcome } from "./Outcome";
import {
  allPlans,
  begin,
  change,
  choose,
  openAdventure,
  undoably,
  useChosen,
  type Plan,
  type Written,
} from "./plans";
import { Scenes } from "./Scenes";

const titleOf = (plan?: Plan) => (plan ? (plan.name ?? "Adventure") : "Unreadable");
const beginHere = () => begin({ scenes: keyInHand() ? [{ key: keyInHand() }] : [] });

/** Nothing while a scene's encounter is missing. */
function writtenOut({ scenes, ...own }: Plan, encounters: Kept[]): Written | undefined {
  const written = scenes.flatMap(({ key, ...rest }) => {
    const draft = encounters.find((each) => each.key === key)?.draft;
    return draft ? [{ ...rest, encounter: tableOf(draft) }] : [];
  });
  return written.length && written.length === scenes.length ? { ...own, scenes: written } : undefined;
}

function Welcome() {
  const job = useJob();
  return (
    <section className="card stack adventure-welcome" aria-label="Adventures">
      <h2>Will they last the night?</h2>
      <p>
        Put your encounters in a row. The first one’s heroes play them all, and carry their wounds and hero
        points from each to the next.
      </p>
      <div className="row">
        <button className="primary" onClick={beginHere}>
          Start from the open encounter
        </button>
        <button
          onClick={() =>
            job.run((asking) => ask<Written>("adventures.example", {}, asking).then(openAdventure))
          }
        >
          See an example
        </button>
      </div>
      <JobStatus job={job} />
    </section>
  );
}

export function AdventurePage() {
  useShelf(); // For the lists to follow it.
  const [plans, chosen, encounters] = [allPlans(), useChosen(), allKept()];
  const shown = plans.find((each) => each.key === chosen) ?? plans[0];
  if (!shown) return <Welcome />;
  const { key, plan, problem } = shown;
  const written = plan && writtenOut(plan, encounters);
  return (
    <div className="adventure-page">
      <section className="card stack" aria-label="Adventure">
        {plans.length > 1 && (
          <SelectField
            label="Your adventures"
            options={plans.map((each) => ({ value: each.key, label: titleOf(each.plan) }))}
            value={key}
            onChange={(next) => choose(next!)}
          />
        )}
        {plan ? (
          <>
            <TextField
              label="Name of the adventure"
              placeholder={titleOf(plan)}
              value={plan.name}
              onChange={(name) => change(key, (each) => (each.name = name?.trimStart() || undefined))}
            />
            <Scenes of={key} scenes={plan.scenes} encounters={encounters} />
          </>
        ) : (
          <Problem>{problem}</Problem>
        )}
        <div className="row">
          <button className="plain" onClick={beginHere}>
            <FilePlus /> New adventure
          </button>
          <button
            className="plain"
            onClick={() =>
              undoably(key, `Deleted “${titleOf(plan)}”. Its encounters stay.`, () => remove(key))
            }
          >
            <Trash2 /> Delete
          </button>
        </div>
      </section>
      {written ? (
        <Outcome key={key} adventure={written} />
      ) : (
        <p className="card hint">The verdict comes when every scene has an encounter.</p>
      )}
    </div>
  );
}
