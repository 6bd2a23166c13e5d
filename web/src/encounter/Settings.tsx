import { useAnswer } from "../engine/useAnswer";
import { RulesEditor, rulesGist } from "../rules";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import { tableOf } from "../work/drafts";
import { useDraft } from "../work/store";
import type { Review, Vocabulary } from "./answers";
import { DiceFold } from "./DiceFold";
import { FieldFold } from "./FieldFold";
import { read, set } from "./keys";
import { SceneFold } from "./SceneFold";
import "./settings.css";
import { TacticsFold } from "./TacticsFold";

export function Settings() {
  const draft = useDraft();
  const [encounter, rules] = [tableOf(draft), read(draft, "rules")];
  const { value: words, error } = useAnswer<Vocabulary>("setting_words.vocabulary");
  const { value: review, error: failure } = useAnswer<Review>("settings.review", { encounter });
  const problem = error ?? failure;
  if (!words || !review) {
    return (
      <div className="settings-wait">{problem ? <Problem>{problem}</Problem> : "Reading the settings…"}</div>
    );
  }
  const known = { words, review };
  return (
    <>
      {problem && <Problem>{problem}</Problem>}
      <TacticsFold {...known} />
      <FieldFold {...known} />
      <SceneFold {...known} />
      <Fold title="House rules" gist={rulesGist(rules)} insist={!!review.problems.rules}>
        <RulesEditor
          rules={rules}
          encounter={encounter}
          onChange={(changed) => set("change the house rules", "rules", changed)}
        />
      </Fold>
      <DiceFold />
    </>
  );
}
