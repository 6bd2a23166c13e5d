/** What some files hold, beside their text, before any of it is added. */
import { useState } from "react";
import { openAdventure } from "../adventure/plans";
import { Dialog } from "../ui/Dialog";
import { Caution, Problem } from "../ui/messages";
import { plural } from "../ui/numbers";
import { draftOf, SIDES, textOf, type Side } from "../work/drafts";
import { openNew } from "../work/library";
import { useDraft } from "../work/store";
import { add, announce, stopAdding, stopReading, type Found, type ReadFile } from "./adding";
import { entriesOf } from "./changes";
import { nameOf, signsOf } from "./glances";
import { Remarks, Sheet, Source } from "./Sheet";

const sourceOf = (file: ReadFile, found: Found) => ({ name: file.name, text: file.sources![found.source]! });

function openEncounter(file: ReadFile, seed: number) {
  const draft = draftOf({ name: file.name.replace(/\.\w+$/, ""), ...file.encounter }, seed);
  for (const entry of entriesOf(draft)) {
    const found = file.entries.find((each) => each.keys.name === entry.keys.name);
    if (found) entry.source = sourceOf(file, found);
  }
  openNew(draft);
  stopAdding();
}

export function Reading() {
  return (
    <Dialog title="Reading…" onClose={stopReading} footer={<button onClick={stopReading}>Cancel</button>}>
      <progress aria-label="Reading" />
    </Dialog>
  );
}

export function ReadDialog({ files, side }: { files: ReadFile[]; side?: Side }) {
  const { seed } = useDraft();
  const all = files.flatMap((file) =>
    file.entries.map((found) => ({ ...found, file, name: nameOf(found.keys, found.glance) })),
  );
  // Of an encounter, a side's own button takes that side.
  const [ticked, setTicked] = useState(
    all.map((each) => !side || !each.file.encounter || each.side === side),
  );
  const [place, setPlace] = useState(Math.max(ticked.indexOf(true), 0));
  const [shown, chosen] = [all[place], all.filter((_, at) => ticked[at])];
  const encounters = files.filter((file) => file.encounter);
  const adventures = files.filter((file) => file.adventure);
  const addTo = (to: Side) => {
    const names = chosen.length === 1 ? chosen[0]!.name : plural(chosen.length, "character");
    add(
      names,
      chosen.map((each) => [to, { keys: each.keys, source: sourceOf(each.file, each) }]),
    );
    announce(names, to);
    stopAdding();
  };
  const footer = (
    <>
      <button className="plain" onClick={stopReading}>
        {side ? "Back" : shown ? "Cancel" : "Close"}
      </button>
      {shown &&
        (side ? [side] : SIDES.slice(0, 2)).map((to) => (
          <button
            key={to}
            className={side || !encounters.length ? "primary" : undefined}
            disabled={!chosen.length}
            onClick={() => addTo(to)}
          >
            Add {all.length > 1 && `${chosen.length} `}to the {to}
          </button>
        ))}
    </>
  );
  return (
    <Dialog
      title={shown || adventures.length ? "What was read" : "Nothing was read"}
      wide={!!shown}
      onClose={stopReading}
      footer={footer}
    >
      {files.map((file, at) => file.problem && <Problem key={at}>{file.problem}</Problem>)}
      {[...new Set(files.flatMap((file) => file.notices))].map((notice) => (
        <Caution key={notice}>{notice}</Caution>
      ))}
      {encounters.map((file) => (
        <div key={file.name} className="offer row apart">
          <p>
            <strong>{textOf(file.encounter!.name) || file.name}</strong> is a whole encounter. Opening it
            keeps the present one under Open.
          </p>
          <button className={side ? undefined : "primary"} onClick={() => openEncounter(file, seed)}>
            Open as an encounter
          </button>
        </div>
      ))}
      {adventures.map((file) => (
        <div key={file.name} className="offer row apart">
          <p>
            <strong>{file.adventure!.name ?? file.name}</strong> is an adventure. Each of its scenes is kept
            as an encounter.
          </p>
          <button
            className="primary"
            onClick={() => {
              openAdventure(file.adventure!);
              stopAdding();
            }}
          >
            Open the adventure
          </button>
        </div>
      ))}
      {files.some((file) => file.has_settings) && (
        <p className="hint">Adding characters leaves their file's rules, shared tactics and scene behind.</p>
      )}
      {all.length > 1 && (
        <ul className="read-list row" aria-label="Characters found">
          {all.map(({ name, glance, side: own }, at) => (
            <li key={at}>
              <label className="check">
                <input
                  type="checkbox"
                  aria-label={`Include ${name}`}
                  checked={ticked[at]}
                  onChange={({ target }) =>
                    setTicked(ticked.map((on, each) => (each === at ? target.checked : on)))
                  }
                />
              </label>
              <button aria-pressed={at === place} onClick={() => setPlace(at)}>
                <span>
                  {name}
                  {glance.count! > 1 && ` ×${glance.count}`}{" "}
                  <span className="hint">{[own, signsOf(glance)].filter(Boolean).join(", ")}</span>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {shown && (
        <div className="beside">
          <div className="stack">
            <h3>
              {shown.name}, PL {shown.glance.pl}
              {shown.glance.minion && " minion"}
            </h3>
            <Sheet keys={shown.keys} />
            <Remarks glance={shown.glance} />
            <p className="hint">Once it is added, press its name to correct any value.</p>
          </div>
          <div className="stack beside-aside">
            <h3>{shown.file.name}</h3>
            <Source source={sourceOf(shown.file, shown)} of={shown.name} />
          </div>
        </div>
      )}
    </Dialog>
  );
}
