import { useState } from "react";
import { askSlowly } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { useJob } from "../engine/useJob";
import { JobStatus, Problem } from "../ui/messages";
import { ChanceTable, Facts, LeftOut, NoAnswer, Notes, type SetLenient } from "./figures";
import type { Drop, Roll, Told } from "./odds";

const REQUEST = "rolls.attacks_to_drop";

interface Props {
  /** Null until the attack itself is answered, so that this never holds it up. */
  asked: object | null;
  attack: Roll;
  setLenient: SetLenient;
}

function Figures({ answer, problem, attack, setLenient }: Props & Told<Drop>) {
  if (!answer) return problem && <NoAnswer problem={problem} setLenient={setLenient} />;
  return (
    <>
      {answer.left_out !== attack.left_out && <LeftOut answer={answer} setLenient={setLenient} />}
      <Facts facts={answer.facts} />
      {answer.tables.map((table) => (
        <ChanceTable key={table.title} {...table} />
      ))}
      <Notes notes={answer.notes.filter((note) => !attack.notes.includes(note))} />
    </>
  );
}

function AtOnce(props: Props) {
  const { value, error, pending } = useAnswer<Told<Drop>>(REQUEST, props.asked);
  return (
    <div className="stack" aria-busy={pending || !props.asked}>
      {error ? <Problem>{error}</Problem> : <Figures {...props} {...value} />}
    </div>
  );
}

function OnRequest(props: Props) {
  const [told, setTold] = useState<Told<Drop>>();
  const job = useJob();
  const start = () => job.run((asking) => askSlowly<Told<Drop>>(REQUEST, props.asked!, asking).then(setTold));
  if (told) return <Figures {...props} {...told} />;
  return (
    <>
      <JobStatus job={job} />
      {!job.progress && (
        <div className="row">
          <button disabled={!props.asked} onClick={start}>
            Work it out
          </button>
          <span className="hint">With these hero points and rules, that can take many seconds.</span>
        </div>
      )}
    </>
  );
}

export const AttacksToDrop = (props: Props) => (
  <section className="card stack" aria-label="Attacks to drop">
    <h2>Attacks to drop the target</h2>
    {props.attack.drops === "slowly" ? (
      <OnRequest key={JSON.stringify(props.asked)} {...props} />
    ) : (
      <AtOnce {...props} />
    )}
  </section>
);
