import { Copy, Download, FilePlus, FileUp, Trash2 } from "lucide-react";
import { useRef } from "react";
import { openFiles } from "../characters/adding";
import { messageOf } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { Dialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { textOf, type Draft, type Entry } from "./drafts";
import { allKept, discard, exportWork, keyInHand, nameOf, openKept, openNew, type Kept } from "./library";
import { openEmpty, openExample } from "./opening";
import { useShelf } from "./shelf";
import { useDraft } from "./store";

const names = (side: Entry[]) =>
  side.map((each) => textOf(each.keys.name) || "unnamed").join(", ") || "nobody";
const copyOf = (draft: Draft) => ({
  ...draft,
  settings: { ...draft.settings, name: `${nameOf(draft)} (copy)` },
});

function KeptRow({ kept, onClose }: { kept: Kept; onClose: () => void }) {
  const { draft, changed, problem } = kept;
  const [name, inHand] = [draft ? nameOf(draft) : "Unreadable", kept.key === keyInHand()];
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li>
      <button
        className="choice"
        disabled={!draft}
        aria-current={inHand}
        onClick={() => {
          if (!inHand) openKept(kept);
          onClose();
        }}
      >
        <b>
          {name}
          {inHand && " (open)"}
        </b>
        <span className="hint">{draft ? `Against ${names(draft.villains)}. ${when}` : problem}</span>
      </button>
      {!inHand && (
        <button className="icon" aria-label={`Delete ${name}`} onClick={() => discard(kept)}>
          <Trash2 />
        </button>
      )}
    </li>
  );
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const draft = useDraft();
  const picker = useRef<HTMLInputElement>(null);
  const examples = useAnswer<{ name: string; title: string; about: string }[]>("encounters.examples");
  useShelf(); // For the list to follow it.
  const then = (act: () => unknown) => () => {
    Promise.resolve(act()).catch((error) => notify({ text: messageOf(error), problem: true }));
    onClose();
  };
  return (
    <Dialog title="Open an encounter" onClose={onClose}>
      <div className="row">
        <button onClick={then(openEmpty)}>
          <FilePlus /> New
        </button>
        <button onClick={then(() => openNew(copyOf(draft)))}>
          <Copy /> Copy this one
        </button>
        <button onClick={() => picker.current?.click()}>
          <FileUp /> From a file
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          aria-label="Files to open"
          onChange={({ target }) => then(() => openFiles([...target.files!]))()}
        />
      </div>
      <h3>Yours</h3>
      <ul className="choices">
        {allKept().map((kept) => (
          <KeptRow key={kept.key} kept={kept} onClose={onClose} />
        ))}
      </ul>
      <div className="row apart">
        <p className="hint">They are kept in this browser only.</p>
        <button onClick={exportWork}>
          <Download /> Save all to a file
        </button>
      </div>
      <h3>Examples</h3>
      <ul className="choices">
        {examples.value?.map(({ name, title, about }) => (
          <li key={name}>
            <button className="choice" onClick={then(() => openExample(name))}>
              <b>{title}</b>
              <span className="hint">{about}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
