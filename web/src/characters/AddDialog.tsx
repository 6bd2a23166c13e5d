import { FileUp } from "lucide-react";
import { useRef, useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { Dialog } from "../ui/Dialog";
import { CheckField, Field, NumberField, SelectField, TextField } from "../ui/fields";
import { Problem } from "../ui/messages";
import { labelOf } from "../ui/numbers";
import { Tabs } from "../ui/Tabs";
import type { Keys, Side } from "../work/drafts";
import { useDraft } from "../work/store";
import { add, announce, openFiles, stopAdding } from "./adding";
import { Bestiary } from "./Bestiary";
import { patched } from "./changes";
import { nameOf, type Glance, type Limits } from "./glances";
import { LiveVerdict } from "./LiveVerdict";
import { Sheet } from "./Sheet";

const WAYS = ["Paste or file", "Bestiary", "Just a PL"] as const;

function Sheets({ text, setText }: { text: string; setText: (text: string) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Field
        label="Stat blocks"
        hint="One or many, from a book, a forum or Hero Lab. You will see what was read."
      >
        {(linked) => (
          <textarea {...linked} rows={9} value={text} onChange={(event) => setText(event.target.value)} />
        )}
      </Field>
      <div className="row">
        <button
          className="primary"
          disabled={!text.trim()}
          onClick={() => openFiles([new File([text], "Pasted text")])}
        >
          Read the text
        </button>
      </div>
      <div className="picker stack">
        <button onClick={() => picker.current?.click()}>
          <FileUp /> Choose files
        </button>
        <p className="hint">
          Or drop them anywhere: text, HTML, Hero Lab (.por, .xml), Foundry (.json), TOML, CSV or Excel.
        </p>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            openFiles([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </div>
    </>
  );
}

function JustPl({ side, limits }: { side: Side; limits?: Limits }) {
  const { heroes, villains } = useDraft();
  const usual = useAnswer<Glance>("characters.glance", { keys: [...heroes, ...villains][0]?.keys ?? {} });
  const [chosen, setChosen] = useState<{ pl?: number; archetype?: string; minion?: boolean; count?: number }>(
    {},
  );
  const [name, setName] = useState<string>();
  const choose = (changes: typeof chosen) => setChosen({ ...chosen, ...changes });
  const pl = chosen.pl ?? usual.value?.pl;
  const archetypes = useAnswer<string[]>("foes.archetypes").value ?? [];
  const { value, error, pending } = useAnswer<{ keys: Keys; glance: Glance }>(
    "foes.of_pl",
    pl === undefined ? null : { ...chosen, pl },
  );
  const ready = pl !== undefined && !error ? value : undefined;
  return (
    <>
      <div className="fields">
        <NumberField
          label="Power level"
          value={chosen.pl}
          placeholder={usual.value?.pl?.toString()}
          min={0}
          max={limits?.pl}
          onChange={(pl) => choose({ pl })}
        />
        <SelectField
          label="Archetype"
          value={chosen.archetype}
          placeholder="Balanced"
          options={archetypes.map((each) => ({ value: each, label: labelOf(each) }))}
          onChange={(archetype) => choose({ archetype })}
        />
        <NumberField
          label="How many"
          value={chosen.count}
          placeholder="1"
          min={1}
          max={limits?.count}
          onChange={(count) => choose({ count })}
        />
        <TextField label="Name" value={name} placeholder={ready?.glance.name} onChange={setName} />
      </div>
      <div className="row apart">
        <CheckField label="Minion" value={!!chosen.minion} onChange={(minion) => choose({ minion })} />
        <button
          className="primary"
          disabled={!ready || pending}
          onClick={() => {
            const keys = patched(ready!.keys, name?.trim() ? { name: name.trim() } : {});
            add(nameOf(keys, ready!.glance), [[side, { keys }]]);
            announce(nameOf(keys, ready!.glance), side);
            stopAdding();
          }}
        >
          Add to the {side}
        </button>
      </div>
      {error && <Problem>{error}</Problem>}
      {ready && <Sheet keys={ready.keys} />}
    </>
  );
}

export function AddDialog({ side, limits }: { side: Side; limits?: Limits }) {
  const [way, setWay] = useState<(typeof WAYS)[number]>(side === "bystanders" ? "Just a PL" : WAYS[0]);
  const [text, setText] = useState("");
  const footer = (
    <>
      <LiveVerdict />
      <button onClick={stopAdding}>{way === "Bestiary" ? "Done" : "Cancel"}</button>
    </>
  );
  return (
    <Dialog title={`Add ${side}`} onClose={stopAdding} footer={footer}>
      <div className="adding">
        <Tabs label="Ways to add" names={WAYS} chosen={way} onChoose={setWay}>
          {way === "Paste or file" && <Sheets text={text} setText={setText} />}
          {way === "Bestiary" && <Bestiary side={side} limits={limits} />}
          {way === "Just a PL" && <JustPl side={side} limits={limits} />}
        </Tabs>
      </div>
    </Dialog>
  );
}
