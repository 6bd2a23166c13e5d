import { ArrowUp, Pencil, Plus, X } from "lucide-react";
import { turnTo } from "../pages";
import { CheckField, NumberField, SelectField } from "../ui/fields";
import { keyInHand, nameOf, openKept, type Kept } from "../work/library";
import { change, undoably, type Scene } from "./plans";

interface Props {
  /** The adventure's key. */
  of: string;
  scenes: Scene[];
  encounters: Kept[];
}

function SceneCard({ of, scenes, encounters, place }: Props & { place: number }) {
  const [scene, label] = [scenes[place]!, `scene ${place + 1}`];
  const kept = encounters.find((each) => each.key === scene.key && each.draft);
  const set = (changes: Partial<Scene>) =>
    change(of, (plan) => Object.assign(plan.scenes[place] ?? {}, changes));
  const earlier = () => change(of, ({ scenes }) => scenes.splice(place - 1, 0, ...scenes.splice(place, 1)));
  const drop = () =>
    undoably(of, `Removed ${label}.`, () => change(of, ({ scenes }) => scenes.splice(place, 1)));
  const edit = () => {
    if (kept!.key !== keyInHand()) openKept(kept!);
    turnTo("Encounter");
  };
  return (
    <li className="stack" aria-label={label}>
      <SelectField
        label={`Scene ${place + 1}`}
        options={encounters.flatMap(({ key, draft }) =>
          draft ? [{ value: key, label: nameOf(draft) }] : [],
        )}
        placeholder={kept ? undefined : "Pick an encounter"}
        error={kept ? undefined : "Its encounter was deleted, or cannot be read."}
        hint={place ? undefined : "Its heroes play every scene."}
        value={kept?.key}
        onChange={(key) => key && set({ key })}
      />
      {place < scenes.length - 1 && (
        <div className="adventure-after">
          <NumberField
            label="Minutes of rest after"
            placeholder="0"
            min={0}
            value={scene.rest}
            onChange={(rest) => set({ rest })}
          />
          <NumberField
            label="Hero points gained"
            placeholder="0"
            min={0}
            value={scene.award}
            onChange={(award) => set({ award })}
          />
        </div>
      )}
      <div className="row apart">
        <CheckField
          label="Must be won"
          value={scene.must_win ?? true}
          onChange={(must_win) => set({ must_win })}
        />
        <div className="row">
          {kept && (
            <button className="icon" aria-label={`Edit ${label}`} title="Edit the encounter" onClick={edit}>
              <Pencil />
            </button>
          )}
          <button
            className="icon"
            aria-label={`Move ${label} earlier`}
            title="Move earlier"
            aria-disabled={!place}
            onClick={() => place && earlier()}
          >
            <ArrowUp />
          </button>
          <button className="icon" aria-label={`Remove ${label}`} title="Remove" onClick={drop}>
            <X />
          </button>
        </div>
      </div>
    </li>
  );
}

export function Scenes(props: Props) {
  const { of, scenes, encounters } = props;
  const readable = encounters.filter((each) => each.draft);
  const next = readable.find(({ key }) => !scenes.some((each) => each.key === key)) ?? readable[0];
  return (
    <>
      <ol className="adventure-scenes">
        {scenes.map((_, place) => (
          <SceneCard key={place} {...props} place={place} />
        ))}
      </ol>
      <div className="row">
        <button disabled={!next} onClick={() => change(of, (plan) => plan.scenes.push({ key: next!.key }))}>
          <Plus /> Add a scene
        </button>
        <p className="hint">
          A scene is one of your encounters. Make more on the Encounter page, under Open.
        </p>
      </div>
    </>
  );
}
