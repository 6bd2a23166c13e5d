import { FolderOpen, Link, Redo2, Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { textOf } from "./drafts";
import { OpenDialog } from "./OpenDialog";
import { ShareDialog } from "./ShareDialog";
import { edit, redo, undo, useDraft, useWork } from "./store";
import "./work.css";

/** A text field keeps these keys for its own text. */
function undoByKey(event: KeyboardEvent) {
  const typing = event.target instanceof Element && event.target.matches("input, textarea");
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
  event.preventDefault();
  (event.shiftKey || event.key === "y" ? redo : undo)();
}

export function WorkBar() {
  const [{ settings }, { past, future }] = [useDraft(), useWork()];
  const [dialog, setDialog] = useState<"open" | "share">();
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  const [last, next, close] = [past.at(-1), future.at(-1), () => setDialog(undefined)];
  const [undoing, redoing] = [last ? `Undo: ${last.label}` : "Undo", next ? `Redo: ${next.label}` : "Redo"];
  return (
    <>
      <input
        className="encounter-name"
        aria-label="Name of the encounter"
        placeholder="Name this encounter"
        value={textOf(settings.name)}
        onChange={({ target }) =>
          edit(
            "rename the encounter",
            (draft) => void (draft.settings.name = target.value.trimStart() || undefined),
          )
        }
      />
      <button className="icon" aria-label={undoing} title={undoing} aria-disabled={!last} onClick={undo}>
        <Undo2 />
      </button>
      <button className="icon" aria-label={redoing} title={redoing} aria-disabled={!next} onClick={redo}>
        <Redo2 />
      </button>
      <button onClick={() => setDialog("open")}>
        <FolderOpen /> Open
      </button>
      <button onClick={() => setDialog("share")}>
        <Link /> Share
      </button>
      {dialog === "open" && <OpenDialog onClose={close} />}
      {dialog === "share" && <ShareDialog onClose={close} />}
    </>
  );
}
