import { useState } from "react";
import { ask } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { SelectField } from "../ui/fields";
import { Problem } from "../ui/messages";
import { SIDES, textOf, type Draft, type Entry } from "../work/drafts";
import { useDraft } from "../work/store";
import { CopyButton } from "./CopyButton";
import { Lacks, Offer, SaveButton, Saved, useSaving, type Made } from "./saving";

interface Subject {
  value: string;
  label: string;
  name: string;
  entries: Entry[];
}

/** Each side, and then each of its fighters. */
const subjectsOf = (draft: Draft): Subject[] =>
  SIDES.flatMap((side) => {
    const entries = draft[side];
    const name = `${textOf(draft.settings.name)} ${side}`;
    const each = entries.map((entry, place) => {
      const name = textOf(entry.keys.name) || `Number ${place + 1} of the ${side}`;
      return { value: entry.id, label: name, name, entries: [entry] };
    });
    return entries.length > 1 ? [{ value: side, label: `All the ${side}`, name, entries }, ...each] : each;
  });

function Formats({ subject: { name, entries } }: { subject: Subject }) {
  const given = { name, entries: entries.map((each) => each.keys) };
  const { value: blocks, error } = useAnswer<Made & { text: string }>("exports.stat_blocks", given);
  const [text, actors] = [useSaving(), useSaving()];
  if (error) return <Problem>{error}</Problem>;
  return (
    <>
      <Offer title="Stat blocks" about="Plain text, laid out as in the book.">
        <CopyButton text={blocks?.text} />
        <SaveButton
          waits={!blocks}
          onClick={() => text.save(() => Promise.resolve({ ...blocks!, notes: [] }))}
        >
          Text
        </SaveButton>
      </Offer>
      <pre className="export-text" tabIndex={0} role="group" aria-label="Text of the stat blocks">
        {blocks?.text ?? "Writing…"}
      </pre>
      <Lacks title="A stat block does not hold everything:" notes={blocks?.notes ?? []} />
      <Saved saving={text} />
      <Offer
        title="Foundry VTT"
        about={`${entries.length > 1 ? "A zip with a file for each actor" : "An actor's file"}. In Foundry, right-click an actor and choose Import Data.`}
      >
        <SaveButton onClick={() => actors.save((asking) => ask("exports.actors", given, asking))}>
          {entries.length > 1 ? "Actors" : "Actor"}
        </SaveButton>
      </Offer>
      <Saved saving={actors} lacks="An actor does not hold everything:" />
    </>
  );
}

export function Sheets() {
  const subjects = subjectsOf(useDraft());
  const [chosen, setChosen] = useState<string>();
  const subject = subjects.find((each) => each.value === chosen) ?? subjects[0];
  if (!subject) return <p>There is nobody in this encounter yet.</p>;
  return (
    <>
      <SelectField label="Who" options={subjects} value={subject.value} onChange={setChosen} />
      <Formats key={subject.value} subject={subject} />
    </>
  );
}
