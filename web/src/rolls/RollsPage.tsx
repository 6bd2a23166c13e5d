import { useAnswer } from "../engine/useAnswer";
import { useLoading } from "../engine/python";
import { RulesEditor, rulesGist } from "../rules";
import { keysOf, rulesOf, withKey } from "../rules/tables";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import { Tabs } from "../ui/Tabs";
import { tableOf, type Json, type Keys } from "../work/drafts";
import { useKept } from "../work/kept";
import { edit, useWork } from "../work/store";
import { AttacksToDrop } from "./AttacksToDrop";
import { NoAnswer } from "./figures";
import type { Odds } from "./odds";
import { OddsGrid } from "./OddsGrid";
import { RollAnswer } from "./RollAnswer";
import { RollFields } from "./RollFields";
import "./rolls.css";

const TABS = ["Check", "Opposed", "Attack", "Table"] as const;

/** The encounter's house rules, or the page's own while no encounter is in hand. */
function useHouseRules() {
  const draft = useWork((work) => work.draft);
  const [own, setOwn] = useKept<Keys>("rolls.rules", {});
  const setRules = (rules: Keys | undefined) =>
    draft
      ? edit(
          "change the house rules",
          (each) => void (each.settings = withKey(each.settings, "rules", rules)),
        )
      : setOwn(rules ?? {});
  return { rules: rulesOf(draft ? draft.settings.rules : own), setRules, encounter: draft && tableOf(draft) };
}

export function RollsPage() {
  const [keptTab, setTab] = useKept<string>("rolls.tab", TABS[0]);
  const [typed, setTyped] = useKept<Keys>("rolls.typed", {});
  const [lenient, setLenient] = useKept("rolls.lenient", false);
  const { rules, setRules, encounter } = useHouseRules();
  const loading = useLoading();
  const tab = TABS.find((each) => each === keptTab) ?? TABS[0];
  const question = tab.toLowerCase();
  const given = keysOf(keysOf(typed)[question]);
  const asked = { given, rules, lenient };
  const { value, error, pending } = useAnswer<Odds>("rolls.odds", { ...asked, question, encounter });
  const odds = value?.question === question ? value : undefined;
  const [answer, problem] = error ? [] : [odds?.answer, odds?.problem];
  const setGiven = (to: Keys) => setTyped((all) => ({ ...keysOf(all), [question]: to }));
  const form = { given, problem, onChange: (name: string, to: Json) => setGiven({ ...given, [name]: to }) };
  const roll = answer && "headline" in answer ? answer : undefined;

  return (
    <Tabs label="Kind of roll" names={TABS} chosen={tab} onChoose={setTab}>
      <div className="rolls-page" data-question={question}>
        <section className="card roll-form" aria-label="The roll">
          {odds?.groups.map((fields, place) => (
            <RollFields key={question + place} fields={fields} {...form} />
          ))}
          <div>
            {odds?.folds.map(({ title, gist, fields }) => (
              <Fold
                key={question + title}
                title={title}
                gist={gist}
                insist={fields.some((each) => each.name === problem?.field)}
              >
                <RollFields fields={fields} {...form} />
              </Fold>
            ))}
            <Fold title="House rules" gist={rulesGist(rules)} insist={problem?.rules}>
              {encounter && <p className="hint">These are the encounter’s own: a change holds there too.</p>}
              <RulesEditor rules={rules} onChange={setRules} encounter={encounter} />
            </Fold>
          </div>
          {Object.keys(given).length > 0 && (
            <div className="row">
              <button className="in-text" onClick={() => setGiven({})}>
                Start this roll afresh
              </button>
            </div>
          )}
          {roll && (
            <p className="roll-reminder" aria-hidden>
              <strong>{roll.headline.text}</strong> {roll.headline.label}
            </p>
          )}
        </section>
        <div className="stack roll-answers">
          <section className="card stack roll-answer" aria-label="The odds" aria-busy={pending}>
            {error ? (
              <Problem>{error}</Problem>
            ) : (
              !odds && (
                <label>
                  {loading.ready ? "Working it out…" : "Loading the rules…"}
                  {!loading.ready && <progress value={loading.share} />}
                </label>
              )
            )}
            {problem && (
              <>
                <h2>No odds yet</h2>
                <NoAnswer problem={problem} setLenient={setLenient} />
              </>
            )}
            {roll && <RollAnswer answer={roll} setLenient={setLenient} />}
            {answer && "dcs" in answer && <OddsGrid answer={answer} asked={asked} setLenient={setLenient} />}
          </section>
          {roll?.drops && (
            <AttacksToDrop
              asked={pending ? null : { ...asked, encounter }}
              attack={roll}
              setLenient={setLenient}
            />
          )}
        </div>
      </div>
    </Tabs>
  );
}
