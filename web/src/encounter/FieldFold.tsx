import { useState } from "react";
import { CheckField, NumberField, SelectField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/messages";
import type { Draft } from "../work/drafts";
import { edit, useDraft } from "../work/store";
import { hasProblem, nameOf, type Known } from "./answers";
import { NumberAt } from "./controls";
import { FieldMap } from "./FieldMap";
import { entryPaths, having, itemPaths, listOf, numberOf, read, set, shown, write } from "./keys";
import { movedTo, type Pair } from "./layout";

const SIZES = ["spread", "room", "ceiling"];
const placeable = (draft: Draft) => [...entryPaths(draft), ...itemPaths(draft, "tasks")];

function placeOf(draft: Draft, path: string): Pair | undefined {
  const [x, y] = listOf(read(draft, `${path}.at`)).map(numberOf);
  return x === undefined || y === undefined ? undefined : [x, y];
}

export function FieldFold(known: Known) {
  const [draft, { words, review }] = [useDraft(), known];
  const [distance, placed] = [read(draft, "distance"), having(draft, "at").length];
  const [last, setLast] = useState(words.usual.distance);
  const on = distance !== undefined;
  const kept = [...SIZES, ...placeable(draft).map((path) => `${path}.at`)].filter(
    (path) => read(draft, path) !== undefined,
  );
  const turn = (wanted: boolean) => {
    setLast(numberOf(distance) ?? last);
    set(wanted ? "use a field" : "do without a field", "distance", wanted ? last : undefined);
  };
  return (
    <Fold
      title="The field"
      gist={
        on ? `${shown(distance)} feet apart${placed ? ` · ${placed} placed` : ""}` : "Everyone is in reach"
      }
      insist={hasProblem(review, /^(distance|spread|room|ceiling|\w+\.\d+\.at)$/)}
    >
      <div>
        <CheckField label="Play on a field" value={on} onChange={turn} />
        {!on && (
          <p className="hint">
            On a field, speed and range count, and an area catches whoever is in it. It is flat and open, with
            no terrain.
          </p>
        )}
      </div>
      {on && <Positions {...known} />}
      {Object.entries(review.problems)
        .filter(([path]) => path.endsWith(".at") || (!on && SIZES.includes(path)))
        .map(([path, problem]) => (
          <Problem key={path}>
            {path.endsWith(".at") && `${pieceName(draft, known, path.slice(0, -".at".length))}: `}
            {problem}
          </Problem>
        ))}
      {on && <Sizes {...known} />}
      {!on && kept.length > 0 && (
        <button
          onClick={() =>
            edit("forget the field", (copy) => kept.forEach((path) => write(copy, path, undefined)))
          }
        >
          Forget its places and sizes
        </button>
      )}
    </Fold>
  );
}

const pieceName = (draft: Draft, { review }: Known, path: string) =>
  path.startsWith("tasks") ? `Task: ${shown(read(draft, `${path}.name`))}` : nameOf(review, path);

function Sizes({ words, review }: Known) {
  const common = { review, step: 5 };
  return (
    <div className="fields pairs">
      <NumberAt {...common} needed path="distance" label="Distance" hint="Feet between the sides" />
      <NumberAt
        {...common}
        path="spread"
        label="Spread"
        hint="Feet between neighbours"
        placeholder={String(words.usual.spread)}
      />
      <NumberAt
        review={review}
        path="room"
        label="Room"
        hint="Feet from middle to edge"
        placeholder={review.field ? String(Math.ceil(review.field.room)) : undefined}
      />
      <NumberAt
        {...common}
        path="ceiling"
        label="Ceiling"
        hint="Feet that one can rise"
        placeholder={String(words.usual.ceiling)}
      />
    </div>
  );
}

function Positions(known: Known) {
  const [draft, { words, review }] = [useDraft(), known];
  const [picked, choose] = useState<string>();
  const [wholeRoom, setWholeRoom] = useState(false);
  if (!review.field) return null;
  // A move shows at once, before Python has laid the lines out again.
  const pieces = review.field.pieces.map((each) => movedTo(each, placeOf(draft, each.path) ?? each.middle));
  const chosen = placeable(draft).find((path) => path === picked);
  const piece = pieces.find((each) => each.path === chosen);
  const move = (path: string, to?: Pair) => set(`move ${pieceName(draft, known, path)}`, `${path}.at`, to);
  const spread = numberOf(read(draft, "spread")) ?? words.usual.spread;
  const lineUp = () =>
    edit("put everyone back in line", (copy) =>
      having(copy, "at").forEach((path) => write(copy, `${path}.at`, undefined)),
    );
  return (
    <>
      <FieldMap
        key={[
          wholeRoom,
          shown(read(draft, "distance")),
          spread,
          review.field.room * Number(wholeRoom),
        ].join()}
        {...{ pieces, spread, wholeRoom, chosen }}
        room={review.field.room}
        onChoose={choose}
        onMove={({ path }, to) => move(path, to)}
      />
      <div className="row apart">
        <CheckField label="Whole room" value={wholeRoom} onChange={setWholeRoom} />
        <button aria-disabled={!having(draft, "at").length} onClick={lineUp}>
          Back to the lines
        </button>
      </div>
      <div className="fields pairs">
        <div className="whole">
          <SelectField
            label="Exact place of"
            placeholder="Pick one"
            hint={piece?.height ? `Starts ${piece.height} feet up.` : undefined}
            options={placeable(draft).map((path) => ({ value: path, label: pieceName(draft, known, path) }))}
            value={chosen}
            onChange={choose}
          />
        </div>
        {chosen &&
          ["Feet across", "Feet along"].map((label, axis) => (
            <NumberField
              key={chosen + label}
              label={label}
              value={piece?.middle[axis]}
              placeholder="Anywhere"
              onChange={(feet) => {
                const [x = 0, y = 0] = piece?.middle.map(Math.round) ?? [];
                if (feet !== undefined) move(chosen, axis ? [x, feet] : [feet, y]);
              }}
            />
          ))}
        {chosen && read(draft, `${chosen}.at`) !== undefined && (
          <button className="whole" onClick={() => move(chosen)}>
            {chosen.startsWith("tasks") ? "Let it be done anywhere" : "Put back in line"}
          </button>
        )}
      </div>
    </>
  );
}
