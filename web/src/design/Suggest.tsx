import { useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { SelectField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import { labelOf } from "../ui/numbers";
import { useDraft } from "../work/store";
import { Picks } from "./Picks";
import { useSearch, type Choices } from "./search";
import { Tool } from "./Tool";

const SOURCES = [
  { value: "bestiary", label: "The bestiary" },
  { value: "villains", label: "The present villains" },
];

function Tags(picks: { value: string[]; onChange: (tags: string[]) => void }) {
  const { value, error } = useAnswer<Record<"families" | "others", string[]>>("tools.tags");
  if (!value) return error ? <Problem>{error}</Problem> : <progress aria-label="Reading the bestiary" />;
  const labelled = (tags: string[]) => Object.fromEntries(tags.map((tag) => [tag, labelOf(tag)]));
  return (
    <>
      <p className="hint">A foe needs only one of those that you pick.</p>
      <Picks label="Families" options={labelled(value.families)} {...picks} />
      <p className="hint">Or by what they are and do:</p>
      <Picks label="Other kinds" options={labelled(value.others)} {...picks} />
    </>
  );
}

export function Suggest({ choices }: { choices: Choices }) {
  const [search, hasVillains] = [useSearch("tools.suggest"), useDraft().villains.length > 0];
  const [verdict, setVerdict] = useState<string | undefined>(choices.verdict);
  const [source, setSource] = useState<string | undefined>("bestiary");
  const [tags, setTags] = useState<string[]>([]);
  const own = hasVillains && source === "villains";
  const verdicts = Object.entries(choices.scale).map(([value, least], place, all) => ({
    value,
    label: `${labelOf(value)}: ${Math.round(100 * least)} to ${Math.round(100 * (all[place - 1]?.[1] ?? 1))}% wins`,
  }));
  return (
    <Tool
      search={search}
      asked={{ verdict, tags: own ? [] : tags, from_villains: own }}
      about={`Get line-ups of foes that are fitted to these heroes${hasVillains ? ", to take the place of the present villains" : ""}.`}
      action="Find foes"
    >
      <div className="fields">
        <SelectField label="How hard" options={verdicts} value={verdict} onChange={setVerdict} />
        {hasVillains && (
          <SelectField label="Foes from" options={SOURCES} value={source} onChange={setSource} />
        )}
      </div>
      {!own && (
        <Fold title="Kinds of foe" gist={tags.map(labelOf).join(", ") || "Any"}>
          <Tags value={tags} onChange={setTags} />
        </Fold>
      )}
    </Tool>
  );
}
