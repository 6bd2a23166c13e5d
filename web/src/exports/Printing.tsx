import { useEffect, useState } from "react";
import { engineFiles } from "../engine/files";
import { askSlowly, warmSlowEngine } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { SelectField } from "../ui/fields";
import { labelOf } from "../ui/numbers";
import { useVerdict } from "../verdict/store";
import { tableOf } from "../work/drafts";
import { useDraft } from "../work/store";
import { Offer, SaveButton, Saved, useSaving } from "./saving";

const MEGABYTES = Math.round((engineFiles.later.typst?.bytes ?? 0) / 1e6);
const USES_LETTER = /-(US|CA|MX|PH)\b/i.test(navigator.language);

/** The paper that is chosen, and the field that chooses it. */
export function usePaper() {
  const papers = useAnswer<string[]>("exports.papers").value ?? [];
  const [chosen, setChosen] = useState(USES_LETTER ? "letter" : undefined);
  const paper = chosen ?? papers[0];
  const field = (
    <>
      <SelectField
        label="Paper"
        options={papers.map((value) => ({ value, label: labelOf(value) }))}
        value={paper}
        onChange={setChosen}
      />
      <p className="hint">The first PDF needs a download of about {MEGABYTES} MB, for the typesetter.</p>
    </>
  );
  return [paper, field] as const;
}

export function Printing() {
  const [draft, saving, [paper, paperField]] = [useDraft(), useSaving(), usePaper()];
  useEffect(warmSlowEngine, []);
  const button = (runSheet: boolean) => (
    <SaveButton
      waits={!paper || !!saving.job.progress}
      onClick={() => {
        const { played, done } = useVerdict.getState();
        const given = { encounter: tableOf(draft), seed: draft.seed, paper, run_sheet: runSheet };
        saving.save((asking) => askSlowly("exports.pdf", { ...given, played: done ? played : null }, asking));
      }}
    >
      PDF
    </SaveButton>
  );
  return (
    <>
      <Offer
        title="Run sheet"
        about="A page or two for the table: the foes, what each does first, and what to do if it goes badly or too well."
      >
        {button(true)}
      </Offer>
      <Offer
        title="Full report"
        about="The verdict, charts, matchups and what to change. It plays many more fights, so it can take a minute."
      >
        {button(false)}
      </Offer>
      <Saved saving={saving} />
      {paperField}
    </>
  );
}
