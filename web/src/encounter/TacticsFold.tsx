import { X } from "lucide-react";
import { useId, useState } from "react";
import { useAnswer } from "../engine/useAnswer";
import { SelectField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import { labelOf, plural } from "../ui/numbers";
import { tableOf, type Draft, type Json } from "../work/drafts";
import { edit, useDraft } from "../work/store";
import { hasProblem, nameOf, type Known } from "./answers";
import { Adder, chosenAmong, NumberAt, SelectAt } from "./controls";
import { get, isTable, listOf, numberOf, read, set, shown, withKey } from "./keys";
import {
  BOTH,
  choicesIn,
  inForce,
  ordersIn,
  ownHolders,
  presetOf,
  setTactic,
  SIDE_HOLDERS,
  tacticsAt,
} from "./tactics";

type Held = Known & { holder: string };

function gistOf(draft: Draft, { words }: Known) {
  const [heroes, villains] = SIDE_HOLDERS.map((side) => presetOf(draft, side, words));
  const holders = [BOTH, ...SIDE_HOLDERS, ...ownHolders(draft)];
  const orders = holders.reduce((sum, each) => sum + ordersIn(draft, each, words), 0);
  const adjusted =
    holders.some((each) => choicesIn(draft, each, words)) ||
    ownHolders(draft).some(
      (each) => presetOf(draft, each, words) !== (each.startsWith("heroes") ? heroes : villains),
    );
  const [surprised, rerolls] = [shown(read(draft, "surprised")), numberOf(read(draft, "gm_rerolls"))];
  const parts = [
    heroes === villains ? heroes : `${heroes} heroes, ${villains} villains`,
    adjusted && "adjusted",
    orders && plural(orders, "order"),
    surprised && `${surprised} surprised`,
    rerolls && plural(rerolls, "reroll"),
    Object.keys(switchesOf(draft)).length && "switches set",
  ];
  return labelOf(parts.filter(Boolean).join(" · "));
}

export function TacticsFold(known: Known) {
  const faulty = hasProblem(known.review, /tactics\.|^(orders|surprised|gm_rerolls|switches)/);
  return (
    <Fold title="Tactics" gist={gistOf(useDraft(), known)} insist={faulty}>
      <Tactics {...known} />
      <div className="fields">
        <SelectAt
          review={known.review}
          path="surprised"
          label="Caught by surprise"
          placeholder="Nobody"
          options={known.words.surprised}
        />
        <NumberAt
          review={known.review}
          path="gm_rerolls"
          label="Game master's rerolls"
          hint="Of a villain's knockout. Each pays a hero point."
          placeholder={String(known.words.usual.gm_rerolls)}
        />
      </div>
      <Switches {...known} />
    </Fold>
  );
}

function Tactics({ words, review }: Known) {
  const draft = useDraft();
  const holders = [
    { value: BOTH, label: "Both sides" },
    { value: "hero_tactics", label: "The heroes" },
    { value: "villain_tactics", label: "The villains" },
    ...review.groups
      .filter(({ path }) => !path.startsWith("bystanders") || tacticsAt(draft, `${path}.tactics`))
      .map(({ path }) => ({ value: `${path}.tactics`, label: nameOf(review, path) })),
  ];
  const problemOf = (holder: string) =>
    Object.entries(review.problems).find(([path]) => path.startsWith(`${holder}.`))?.[1];
  const [chosen, choose] = useState(() => holders.find((each) => problemOf(each.value))?.value);
  const holder = holders.find((each) => each.value === chosen)?.value ?? BOTH;
  const others = holders.filter(
    ({ value }) => value !== holder && (problemOf(value) || (value !== BOTH && tacticsAt(draft, value))),
  );
  const held = { words, review, holder };
  const faulty = (parts: { key: string }[]) => parts.some(({ key }) => review.problems[`${holder}.${key}`]);
  const [orders, choices] = [ordersIn(draft, holder, words), choicesIn(draft, holder, words)];
  return (
    <>
      <SelectField label="Tactics of" options={holders} value={holder} onChange={choose} />
      <Presets {...held} />
      {holder !== BOTH && tacticsAt(draft, holder) && (
        <button onClick={() => set("share the tactics", holder, undefined)}>
          Go back to the shared tactics
        </button>
      )}
      {others.map(({ value, label }) => (
        <div key={value}>
          <button className="plain aside" onClick={() => choose(value)}>
            {label}: {presetOf(draft, value, words)}
            {choicesIn(draft, value, words) > 0 && ", adjusted"}
            {ordersIn(draft, value, words) > 0 && `, with ${plural(ordersIn(draft, value, words), "order")}`}
          </button>
          {problemOf(value) && <Problem>{problemOf(value)}</Problem>}
        </div>
      ))}
      <div className="inner-folds">
        <Fold
          title="Orders"
          gist={orders ? plural(orders, "order") : "None"}
          insist={faulty(words.orders) || !!review.problems.orders}
        >
          <Orders {...held} />
        </Fold>
        <Fold
          title="Finer choices"
          gist={choices ? `${choices} set` : "As usual"}
          insist={faulty(words.choices)}
        >
          <Choices {...held} />
        </Fold>
      </div>
    </>
  );
}

const change = ({ holder, words }: Held, key: string, value: Json | undefined) =>
  edit(`change the tactics (${labelOf(key).toLowerCase()})`, (draft) =>
    setTactic(draft, holder, key, value, words),
  );

function Presets(held: Held) {
  const [draft, id, { words, holder, review }] = [useDraft(), useId(), held];
  const played = (holder === BOTH ? SIDE_HOLDERS : [holder]).map((each) => presetOf(draft, each, words));
  return (
    <div className="presets" role="radiogroup" aria-label="How well they fight">
      {words.presets.map(({ name, about }) => (
        <label key={name}>
          <input
            type="radio"
            name={id}
            checked={played.every((each) => each === name)}
            onChange={() => change(held, "preset", name)}
          />
          <b>{labelOf(name)}</b>
          <span className="hint">{about}</span>
        </label>
      ))}
      {review.problems[`${holder}.preset`] && <Problem>{review.problems[`${holder}.preset`]}</Problem>}
    </div>
  );
}

function Choices(held: Held) {
  const [draft, { words, holder, review }] = [useDraft(), held];
  const preset = words.presets.find((each) => each.name === presetOf(draft, holder, words));
  return words.choices.map(({ key, label, options }) => {
    const usual = options.find((each) => each.value === preset?.choices[key]);
    return (
      <SelectField
        key={key}
        label={label}
        placeholder={usual ? `${usual.label} (usual)` : "As usual"}
        {...chosenAmong(options, shown(get(inForce(draft, holder), key)))}
        error={review.problems[`${holder}.${key}`]}
        onChange={(value) => change(held, key, value)}
      />
    );
  });
}

function Orders(held: Held) {
  const [draft, { words, holder, review }] = [useDraft(), held];
  const offered = useAnswer<Record<string, string[]>>("settings.orders", {
    encounter: tableOf(draft),
    holder,
  });
  return (
    <>
      {review.problems.orders && <Problem>{review.problems.orders}</Problem>}
      {words.orders.map(({ key, label, about, repeats }) => {
        const entries = listOf(get(tacticsAt(draft, holder), key));
        const give = (given: Json[]) => change(held, key, given.length ? given : undefined);
        const problem = review.problems[`${holder}.${key}`];
        return (
          <div key={key} className="part">
            <Adder
              title={label}
              label={`Add to “${label}”`}
              offers={(offered.value?.[key] ?? [])
                .filter((name) => repeats || !entries.includes(name))
                .map((name) => ({ label: name, run: () => give([...entries, name]) }))}
            />
            {entries.length ? (
              <div className="chips">
                {entries.map((entry, place) => (
                  <button
                    key={place}
                    aria-label={`Remove ${shown(entry)} from “${label}”`}
                    onClick={({ currentTarget }) => {
                      currentTarget.closest(".part")?.querySelector<HTMLElement>(".adder")?.focus();
                      give(entries.filter((_, at) => at !== place));
                    }}
                  >
                    {shown(entry)} <X />
                  </button>
                ))}
              </div>
            ) : (
              <p className="hint">{about}</p>
            )}
            {problem && <Problem>{problem}</Problem>}
          </div>
        );
      })}
    </>
  );
}

/** They may be given as a list of those that are on. */
function switchesOf(draft: Draft) {
  const given = read(draft, "switches");
  return isTable(given) ? given : Object.fromEntries(listOf(given).map((name) => [shown(name), true]));
}

function Switches({ review }: Known) {
  const given = switchesOf(useDraft());
  if (!review.switches.length && !review.problems.switches) return null;
  const settle = (name: string, value?: string) => {
    const changed = withKey(given, name, value && value === "On");
    set(`switch “${name}”`, "switches", Object.keys(changed).length ? changed : undefined);
  };
  return (
    <>
      <div>
        <h3>Switches</h3>
        <p className="hint">Some traits hold only sometimes. Say whether they do in this fight.</p>
      </div>
      {review.problems.switches && (
        <>
          <Problem>{review.problems.switches}</Problem>
          <button onClick={() => set("clear the switches", "switches", undefined)}>Clear the switches</button>
        </>
      )}
      {review.switches.map(({ name, holders }) => (
        <SelectField
          key={name}
          label={name.charAt(0).toUpperCase() + name.slice(1)}
          hint={holders.join(", ")}
          error={review.problems[`switches.${name}`]}
          placeholder="As each sheet has it"
          options={["On", "Off"]}
          value={get(given, name) === undefined ? undefined : get(given, name) ? "On" : "Off"}
          onChange={(value) => settle(name, value)}
        />
      ))}
    </>
  );
}
