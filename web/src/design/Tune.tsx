import { useId, useState } from "react";
import { NumberField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Picks } from "./Picks";
import { useSearch, type Choices } from "./search";
import { Tool } from "./Tool";

export function Tune({ choices }: { choices: Choices }) {
  const [search, id] = [useSearch("tools.design"), useId()];
  const [win, setWin] = useState(Math.round(100 * choices.win));
  const [rounds, setRounds] = useState<number>();
  const [early, setEarly] = useState<number>();
  const [lock, setLock] = useState<string[]>([]);
  const word = Object.entries(choices.scale).find(([, least]) => win / 100 >= least)?.[0];
  const asked = { win: win / 100, rounds, early_out: early === undefined ? undefined : early / 100, lock };
  return (
    <Tool
      {...{ search, asked }}
      about="Say how you want the fight to go, and get a few ways to change the villains so that it does."
      action="Find changes"
    >
      <div className="field wanted">
        <div className="row apart">
          <label htmlFor={id}>The heroes' chance to win</label>
          <span className="option-figure" aria-hidden>
            {win}% · {word}
          </span>
        </div>
        <input
          id={id}
          type="range"
          min={1}
          max={99}
          value={win}
          aria-valuetext={`${win}%, ${word}`}
          onChange={(event) => setWin(Number(event.target.value))}
        />
      </div>
      <div className="fields">
        <NumberField
          label="Length in rounds"
          hint="On average."
          placeholder="Any"
          min={1}
          max={choices.most_rounds}
          step={0.5}
          value={rounds}
          onChange={setRounds}
        />
        <NumberField
          label="Out early, at most (%)"
          hint={`How often any one hero may fall by round ${choices.early_rounds}.`}
          placeholder="No limit"
          min={0}
          max={100}
          step={0.5}
          value={early}
          onChange={setEarly}
        />
      </div>
      <Fold
        title="Leave alone"
        gist={lock.map((name) => choices.locks[name]).join(", ") || "Anything may change"}
      >
        <Picks label="What to leave alone" options={choices.locks} value={lock} onChange={setLock} />
      </Fold>
    </Tool>
  );
}
