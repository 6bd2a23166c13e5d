import { ArrowLeftRight, CircleAlert, Copy, Ellipsis, Pencil, Trash2, TriangleAlert } from "lucide-react";
import { useRef, useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { Stepper } from "../ui/fields";
import { SIDES, type Entry, type Side } from "../work/drafts";
import { duplicate, move, remove, setCount, setPl } from "./changes";
import { nameOf, signsOf, type Glance, type Limits } from "./glances";

/** Shows a step at once, so that the next click goes on from it while the package is still at work. */
function useStep(value: number | undefined, apply: (to: number) => Promise<unknown>) {
  const [wanted, setWanted] = useState<number>();
  const clicks = useRef(0);
  const step = (to: number) => {
    const click = ++clicks.current;
    setWanted(to);
    void apply(to).then(() => click === clicks.current && setWanted(undefined));
  };
  return [wanted ?? value, step] as const;
}

interface Props {
  entry: Entry;
  side: Side;
  limits?: Limits;
  onEdit: () => void;
  /** Before the row goes, with the keyboard's focus in it. */
  onLeave: () => void;
}

export function Row({ entry: { id, keys }, side, limits, onEdit, onLeave }: Props) {
  const { value: glance, pending } = useAnswer<Glance>("characters.glance", { keys });
  const name = nameOf(keys, glance);
  const given = (key: "pl" | "count") => (typeof keys[key] === "number" ? keys[key] : undefined);
  const [pl, stepPl] = useStep(given("pl") ?? glance?.pl, (to) => setPl(id, to));
  const [count, stepCount] = useStep(pending ? (given("count") ?? 1) : glance?.count, (to) =>
    setCount(id, name, () => to),
  );
  const [more, setMore] = useState(false);
  const signs = glance && signsOf(glance);
  const leave = (go: () => unknown) => () => {
    onLeave();
    go();
  };
  return (
    <li className="entry">
      <button className="entry-name" aria-label={`Edit ${name}`} onClick={onEdit}>
        <strong>{name}</strong>
        <Pencil />
      </button>
      {limits && !glance?.problem && pl !== undefined && (
        <div className="entry-steppers">
          <Stepper
            label={`PL of ${name}`}
            prefix="PL "
            value={pl}
            min={0}
            max={limits.pl}
            onChange={stepPl}
          />
          <Stepper
            label={`number of ${name}`}
            prefix="×"
            value={count ?? 1}
            min={1}
            max={limits.count}
            onChange={stepCount}
          />
        </div>
      )}
      <button
        className="icon entry-more"
        aria-label={`More for ${name}`}
        aria-expanded={more}
        onClick={() => setMore(!more)}
      >
        <Ellipsis />
      </button>
      <div className="entry-about hint">
        {glance?.problem ? (
          <p className="sign problem">
            <CircleAlert />
            <span>Cannot fight yet: {glance.problem}</span>
          </p>
        ) : (
          <p>
            {[...(glance?.minion ? ["Minion"] : []), glance?.gist ?? "…", ...(glance?.part ?? [])].join(
              " · ",
            )}
          </p>
        )}
        {signs && (
          <p className="sign">
            <TriangleAlert />
            {signs}
          </p>
        )}
      </div>
      {more && (
        <div className="entry-actions row" role="group" aria-label={`Actions for ${name}`}>
          <button onClick={() => void duplicate(id, name)}>
            <Copy /> Duplicate
          </button>
          <button onClick={leave(() => remove(id, name))}>
            <Trash2 /> Remove
          </button>
          {SIDES.filter((each) => each !== side).map((to) => (
            <button key={to} onClick={leave(() => move(id, name, to))}>
              <ArrowLeftRight /> Move to {to}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}
