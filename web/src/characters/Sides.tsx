import { Plus } from "lucide-react";
import { useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useAnswer } from "../engine/useAnswer";
import { labelOf } from "../ui/numbers";
import { SIDES, type Entry, type Side } from "../work/drafts";
import { useDraft } from "../work/store";
import { AddDialog } from "./AddDialog";
import { useAdding } from "./adding";
import { entryIn, spellOut } from "./changes";
import { DropZone } from "./DropZone";
import "./adding.css";
import { EditDialog } from "./form/EditDialog";
import type { Limits } from "./glances";
import { ReadDialog, Reading } from "./ReadDialog";
import { Row } from "./Row";
import "./sides.css";

interface Props {
  side: Side;
  entries: Entry[];
  limits?: Limits;
  onEdit: (id: string) => void;
}

function SideCard({ side, entries, limits, onEdit }: Props) {
  const adder = useRef<HTMLButtonElement>(null);
  return (
    <section className={`card side side-${side}`} aria-label={labelOf(side)}>
      <div className="row apart">
        <h2>{labelOf(side)}</h2>
        <button ref={adder} aria-label={`Add ${side}`} onClick={() => useAdding.setState({ side })}>
          <Plus /> Add
        </button>
      </div>
      {entries.length ? (
        <ul>
          {entries.map((entry) => (
            <Row
              key={entry.id}
              {...{ entry, side, limits }}
              onEdit={() => onEdit(entry.id)}
              onLeave={() => adder.current?.focus({ preventScroll: true })}
            />
          ))}
        </ul>
      ) : (
        <p className="hint">
          Nobody yet. Paste a stat block, drop a file, pick from the bestiary or give a PL.
        </p>
      )}
    </section>
  );
}

export function Sides() {
  const [draft, { side, reading, read }] = [useDraft(), useAdding()];
  const limits = useAnswer<Limits>("characters.limits").value;
  const [editing, setEditing] = useState<string>();
  const edited = editing && entryIn(draft, editing);
  if (editing && !edited) setEditing(undefined);
  const onEdit = (id: string) => void spellOut(id).then(() => setEditing(id));
  return (
    <>
      {SIDES.filter((each) => each !== "bystanders" || draft[each].length).map((each) => (
        <SideCard key={each} side={each} entries={draft[each]} {...{ limits, onEdit }} />
      ))}
      {!draft.bystanders.length && (
        <button className="plain add-bystanders" onClick={() => useAdding.setState({ side: "bystanders" })}>
          <Plus /> Add bystanders
        </button>
      )}
      {/* Outside this page, which is hidden while another is shown. */}
      {createPortal(
        <>
          <DropZone />
          {edited && <EditDialog key={edited.id} entry={edited} onClose={() => setEditing(undefined)} />}
          {side && <AddDialog side={side} limits={limits} />}
          {reading && <Reading />}
          {read && <ReadDialog files={read} side={side} />}
        </>,
        document.body,
      )}
    </>
  );
}
