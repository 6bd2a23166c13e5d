import { ask } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { useVerdict } from "../verdict/store";
import { tableOf } from "../work/drafts";
import { useDraft } from "../work/store";
import { CopyButton } from "./CopyButton";
import { Offer, SaveButton, Saved, useSaving } from "./saving";

export function DataFiles() {
  const [draft, saving, { played, done, error }] = [useDraft(), useSaving(), useVerdict()];
  const encounter = tableOf(draft);
  const command = useAnswer<string>("exports.command", { encounter, seed: draft.seed }).value;
  const save = (request: string, given: object) => () => saving.save((asking) => ask(request, given, asking));
  const state = done
    ? ""
    : error
      ? " It needs a verdict first."
      : " It is ready once the verdict has sharpened.";
  return (
    <>
      <Offer title="Results" about={`A row of figures for each fighter, for a spreadsheet.${state}`}>
        <SaveButton waits={!done} onClick={save("exports.results", played ?? {})}>
          CSV
        </SaveButton>
      </Offer>
      <Offer title="Roster" about="A row of traits for each fighter, to edit and open here again.">
        <SaveButton onClick={save("exports.roster", { encounter, ending: "csv" })}>CSV</SaveButton>
        <SaveButton onClick={save("exports.roster", { encounter, ending: "xlsx" })}>Excel</SaveButton>
      </Offer>
      <Offer title="Encounter file" about="All of this encounter, for this page or the mmstats command line.">
        <SaveButton onClick={save("exports.toml", { encounter })}>TOML</SaveButton>
      </Offer>
      {command && (
        <div className="export-command">
          <p className="hint">With that file, this command plays the very same fights:</p>
          <div className="row">
            <code className="code">{command}</code>
            <CopyButton text={command} />
          </div>
        </div>
      )}
      <Saved saving={saving} />
    </>
  );
}
