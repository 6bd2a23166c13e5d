import { useState } from "react";
import { useAnswer } from "../../engine/useAnswer";
import { Dialog } from "../../ui/Dialog";
import { Caution, Problem } from "../../ui/messages";
import { plural } from "../../ui/numbers";
import { textOf, type Entry, type Json, type Keys } from "../../work/drafts";
import { edit } from "../../work/store";
import { entryIn, patched, rename } from "../changes";
import { nameOf, type Glance } from "../glances";
import { LiveVerdict } from "../LiveVerdict";
import { Remarks, Source } from "../Sheet";
import { Form, type Definition, type Kind, type Problems } from "./model";
import { ValueForm } from "./ValueForm";
import "./form.css";

/** From `forms.review`. With problems, it has nothing else. */
interface Review {
  problems: Problems;
  totals?: Keys;
  glance?: Glance;
  cost?: string;
  implied_pl?: number;
  breaches?: string[];
  lopsided?: string[];
}

const CHARACTER = { name: "value", of: "Character", without: [] as string[] } as Kind;

function Standing({ review }: { review: Review }) {
  return (
    <>
      <h3>Cost and limits</h3>
      <p>{review.cost}</p>
      <p>
        Its numbers imply PL {review.implied_pl}
        {review.breaches?.length ? "." : ", and break no limit."}
      </p>
      {review.breaches?.map((breach) => (
        <Caution key={breach}>{breach}.</Caution>
      ))}
      {!!review.lopsided?.length && <p className="hint">Worth a look: {review.lopsided.join("; ")}.</p>}
      <Remarks glance={review.glance!} />
    </>
  );
}

export function EditDialog({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const { id, source } = entry;
  const keys = patched(entry.keys, { count: undefined });
  const fields = useAnswer<Record<string, Definition[]>>("forms.fields");
  const review = useAnswer<Review>("forms.review", { keys });
  // While something is wrong, the last totals stay, so that the form does not jump.
  const [sound, setSound] = useState<Review>();
  if (review.value?.totals && review.value !== sound) setSound(review.value);
  const [name, problems] = [nameOf(keys, sound?.glance), review.value?.problems ?? []];
  const onChange = (changed: Json | undefined) => {
    const differing = Object.keys({ ...keys, ...(changed as Keys) }).filter(
      (key) => keys[key] !== (changed as Keys)[key],
    );
    edit(`change ${name}'s ${differing.join(", ").replaceAll("_", " ")}`, (draft) => {
      const now = entryIn(draft, id)!;
      now.keys = patched(now.keys, Object.fromEntries(differing.map((key) => [key, (changed as Keys)[key]])));
    });
  };
  const footer = (
    <>
      <LiveVerdict waiting={problems.length ? `${plural(problems.length, "value")} to correct` : undefined} />
      <button className="primary" onClick={onClose}>
        Done
      </button>
    </>
  );
  const failure = fields.error ?? review.error;
  return (
    <Dialog title={name} wide onClose={onClose} footer={footer}>
      {failure && <Problem>{failure}</Problem>}
      {fields.value && review.value ? (
        <div className="beside editing">
          <div className="stack">
            <p className="hint">
              An empty field shows in italics what follows from the PL and the other traits.
            </p>
            <Form value={{ fields: fields.value, problems }}>
              <ValueForm
                kind={CHARACTER}
                label={name}
                items={[]}
                place={[]}
                value={keys}
                total={sound?.totals}
                onChange={onChange}
                onRename={(to) => void rename(id, textOf(to) || undefined)}
              />
            </Form>
          </div>
          <div className="stack beside-aside" tabIndex={0} role="group" aria-label="Cost, limits and source">
            {source && (
              <>
                <h3>Read from: {source.name}</h3>
                <Source source={source} of={name} />
              </>
            )}
            {sound && <Standing review={sound} />}
          </div>
        </div>
      ) : (
        !failure && <progress aria-label="Opening the form" />
      )}
    </Dialog>
  );
}
