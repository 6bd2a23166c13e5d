import { ArrowUp, ChevronRight, Trash2 } from "lucide-react";
import { useId, useRef, useState, type ReactNode } from "react";
import { ask } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { CheckField, Field, TextField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { labelOf, plural } from "../ui/numbers";
import { tableOf, type Draft, type Json } from "../work/drafts";
import { edit, useDraft } from "../work/store";
import { hasProblem, nameOf, type Known, type Starters } from "./answers";
import { Adder, chosenAmong, NumberAt, SelectAt } from "./controls";
import { FormulaField } from "./FormulaField";
import { entryPaths, having, itemPaths, listOf, read, set, shown, write } from "./keys";

interface Scene extends Known {
  starters?: Starters;
  waits: boolean;
  /** The path of the item that is open. One with a problem is open too. */
  opened?: string;
  open: (path?: string) => void;
}

function gistOf(draft: Draft) {
  const [endings, tasks] = [itemPaths(draft, "endings").length, itemPaths(draft, "tasks").length];
  const [late, fleeing] = [having(draft, "arrives").length, having(draft, "flees").length];
  const parts = [
    endings && plural(endings, "ending"),
    tasks && plural(tasks, "task"),
    late && plural(late, "arrival"),
    fleeing && `${fleeing} may flee`,
  ];
  return parts.filter(Boolean).join(" · ") || "A fight to the last";
}

export const SceneFold = (known: Known) => (
  <Fold
    title="Scene"
    gist={gistOf(useDraft())}
    insist={hasProblem(known.review, /^(endings|tasks)\.\d+\.(?!at$)|^\w+\.\d+\.(arrives|flees)$/)}
  >
    <Parts {...known} />
  </Fold>
);

function Parts(known: Known) {
  const { value: starters, pending } = useAnswer<Starters>("scene_starters.starters", {
    encounter: tableOf(useDraft()),
  });
  const [opened, open] = useState<string>();
  const scene = { ...known, starters, waits: pending, opened, open };
  return (
    <>
      <Endings {...scene} />
      <Tasks {...scene} />
      <Moves {...scene} what="arrives" />
      <Moves {...scene} what="flees" />
    </>
  );
}

function Item(props: { scene: Scene; path: string; title: string; gist: string; children: ReactNode }) {
  const { scene, path, title } = props;
  const faulty = Object.keys(scene.review.problems).some((each) => `${each}.`.startsWith(`${path}.`));
  const isOpen = faulty || scene.opened === path;
  return (
    <div className="scene-item" role="group" aria-label={title}>
      <div className="scene-item-head">
        <button
          className="plain"
          data-item={path}
          aria-expanded={isOpen}
          onClick={() => scene.open(isOpen ? undefined : path)}
        >
          <ChevronRight />
          <span>
            <b>{title}</b>
            {!isOpen && <span className="hint">{props.gist}</span>}
          </span>
        </button>
        <button
          className="icon"
          aria-label={`Remove ${title}`}
          onClick={({ currentTarget }) => {
            currentTarget.closest(".part")?.querySelector<HTMLElement>(".adder")?.focus();
            scene.open(undefined);
            set(`remove ${title}`, path, undefined);
          }}
        >
          <Trash2 />
        </button>
      </div>
      {isOpen && (
        // An item that its problem opened stays open while it is mended.
        <div
          className="stack scene-item-body"
          onInput={() => scene.open(path)}
          onClick={() => scene.open(path)}
        >
          {props.children}
        </div>
      )}
    </div>
  );
}

function append(scene: Scene, draft: Draft, list: "endings" | "tasks", item: Json) {
  const items = listOf(read(draft, list));
  set(`add to the ${list}`, list, [...items, item]);
  scene.open(`${list}.${items.length}`);
}

function Endings(scene: Scene) {
  const [draft, { words, review, starters }] = [useDraft(), scene];
  const paths = itemPaths(draft, "endings");
  const raise = (place: number) => {
    const items = [...listOf(read(draft, "endings"))];
    items.splice(place - 1, 0, ...items.splice(place, 1));
    set("reorder the endings", "endings", items);
    scene.open(paths[place - 1]);
    document.querySelector<HTMLElement>(`[data-item="${paths[place - 1]}"]`)?.focus();
  };
  return (
    <div className="part">
      <Adder
        title="Endings"
        label="Add an ending"
        prompt="The scene ends when…"
        waits={scene.waits}
        offers={(paths.length < words.most.endings ? (starters?.endings ?? []) : []).map(
          ({ label, keys }) => ({
            label,
            run: () => append(scene, draft, "endings", keys),
          }),
        )}
      />
      {paths.map((path, place) => {
        const text = (key: string) => shown(read(draft, `${path}.${key}`));
        const { options, value } = chosenAmong(words.results, text("result"));
        const result = options.find((each) => each.value === value)?.label ?? "It ends";
        const gist = `${result} when ${review.said[`${path}.when`] ?? text("when")}.`;
        return (
          <Item key={path} {...{ scene, path, gist }} title={text("name") || text("when") || "An ending"}>
            <div className="fields">
              <TextField
                label="Name"
                value={text("name")}
                error={review.problems[`${path}.name`]}
                onChange={(name) => set("rename an ending", `${path}.name`, name)}
              />
              <SelectAt review={review} path={`${path}.result`} label="Result" options={words.results} />
            </div>
            <FormulaField {...scene} path={`${path}.when`} label="Ends when" />
            {place > 0 && (
              <button
                onClick={(event) => {
                  event.stopPropagation();
                  raise(place);
                }}
              >
                <ArrowUp /> Test it earlier
              </button>
            )}
          </Item>
        );
      })}
      {paths.length !== 1 && (
        <p className="hint">
          {paths.length
            ? "The first that holds is the one that counts."
            : "A clock, a leader's fall, a rescue."}
        </p>
      )}
    </div>
  );
}

const formulaPaths = (draft: Draft) => [
  ...itemPaths(draft, "endings").map((path) => `${path}.when`),
  ...itemPaths(draft, "rules.custom").map((path) => `${path}.to`),
  ...entryPaths(draft).flatMap((path) => [`${path}.arrives`, `${path}.flees`]),
];

/** The name is changed on leaving its field, together with the formulas that ask about the task. */
function TaskName({ review, path }: Known & { path: string }) {
  const draft = useDraft();
  const [typed, setTyped] = useState<string>();
  const latest = useRef<string>(undefined);
  const old = shown(read(draft, `${path}.name`));
  const rename = async () => {
    const name = typed?.trim();
    if (name && name !== old) {
      const formulas = formulaPaths(draft).map((each) => shown(read(draft, each)));
      const shared = itemPaths(draft, "tasks").some(
        (each) => each !== path && read(draft, `${each}.name`) === old,
      );
      const renamed = shared
        ? formulas
        : await ask<string[]>("settings.with_task_renamed", { formulas, old, new: name }).catch(
            () => formulas,
          );
      edit("rename a task", (copy) => {
        if (shown(read(copy, `${path}.name`)) !== old) return;
        write(copy, `${path}.name`, name);
        for (const each of formulaPaths(copy)) {
          const place = formulas.indexOf(shown(read(copy, each)));
          if (renamed[place] !== formulas[place]) write(copy, each, renamed[place]);
        }
      });
    }
    if (latest.current === typed) setTyped(undefined);
  };
  return (
    <Field label="Name" error={review.problems[`${path}.name`]}>
      {(linked) => (
        <input
          {...linked}
          autoComplete="off"
          value={typed ?? old}
          onChange={({ target }) => setTyped((latest.current = target.value))}
          onBlur={() => void rename()}
          onKeyDown={(event) => event.key === "Enter" && void rename()}
        />
      )}
    </Field>
  );
}

function Tasks(scene: Scene) {
  const [draft, { words, review, starters }, traits] = [useDraft(), scene, useId()];
  const paths = itemPaths(draft, "tasks");
  const room = starters && paths.length < words.most.tasks;
  const workers = (starters?.workers ?? []).map((name) => ({
    value: name,
    label: review.groups.some((each) => each.name === name) ? name : `All the ${name}`,
  }));
  return (
    <div className="part">
      <Adder
        direct
        title="Tasks"
        label="Add a task"
        offers={room ? [{ label: "A task", run: () => append(scene, draft, "tasks", starters.task) }] : []}
      />
      {paths.map((path) => {
        const text = (key: string) => shown(read(draft, `${path}.${key}`));
        const gist = `${labelOf(text("skill"))} DC ${text("dc")}, by ${text("by") || "the best hero at it"}.`;
        return (
          <Item key={path} {...{ scene, path, gist }} title={text("name") || "A task"}>
            <TaskName {...scene} path={path} />
            <SelectAt
              review={review}
              path={`${path}.by`}
              label="Done by"
              placeholder="The best hero at it"
              options={workers}
            />
            <Field label="Skill, ability or defense" error={review.problems[`${path}.skill`]}>
              {(linked) => (
                <input
                  {...linked}
                  list={traits}
                  autoComplete="off"
                  value={text("skill")}
                  onChange={({ target }) =>
                    set("change a task's check", `${path}.skill`, target.value || undefined)
                  }
                />
              )}
            </Field>
            <div className="fields pairs">
              <NumberAt review={review} path={`${path}.dc`} label="DC" />
              <NumberAt
                review={review}
                path={`${path}.successes`}
                label="Successes"
                hint="Degrees, added up"
                placeholder={String(words.usual.successes)}
              />
            </div>
            {read(draft, "distance") !== undefined && (
              <CheckField
                label="It has a place on the field's map"
                value={!!text("at")}
                onChange={(on) => set("place a task", `${path}.at`, on ? [0, 0] : undefined)}
              />
            )}
          </Item>
        );
      })}
      {!paths.length && <p className="hint">Work that takes actions and checks, such as defusing a bomb.</p>}
      <datalist id={traits}>
        {words.traits.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

const MOVES = {
  arrives: {
    title: "Arrivals",
    label: "Add an arrival",
    prompt: "Who comes in a later wave?",
    field: "Arrives in round, or when",
    none: "Everyone is there from the start.",
  },
  flees: {
    title: "Retreats",
    label: "Add a retreat",
    prompt: "Who flees when it goes badly?",
    field: "Flees when",
    none: "Nobody flees.",
  },
};

function Moves({ what, ...scene }: Scene & { what: keyof typeof MOVES }) {
  const [draft, { review, starters }, { field, none, ...heading }] = [useDraft(), scene, MOVES[what]];
  const moving = having(draft, what);
  const offers = Object.entries<Json>(starters?.[what] ?? {})
    .filter(([entry]) => !moving.includes(entry))
    .map(([entry, value]) => ({
      label: nameOf(review, entry),
      run() {
        set(heading.label.toLowerCase(), `${entry}.${what}`, value);
        scene.open(`${entry}.${what}`);
      },
    }));
  return (
    <div className="part">
      <Adder {...heading} offers={offers} />
      {moving.map((entry) => {
        const path = `${entry}.${what}`;
        const gist = `${labelOf(what)} when ${review.said[path] ?? shown(read(draft, path))}.`;
        return (
          <Item key={path} {...{ scene, path, gist }} title={`${nameOf(review, entry)} ${what}`}>
            <FormulaField
              {...scene}
              path={path}
              label={field}
              own={what === "flees"}
              round={what === "arrives"}
            />
          </Item>
        );
      })}
      {!moving.length && <p className="hint">{none}</p>}
    </div>
  );
}
