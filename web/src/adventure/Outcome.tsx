import { useEffect, useEffectEvent, useState } from "react";
import { ask, askSlowly } from "../engine/python";
import { useJob } from "../engine/useJob";
import { usePaper } from "../exports/Printing";
import { Offer, SaveButton, Saved, useSaving } from "../exports/saving";
import { Bars } from "../results/Bars";
import { NotModelled } from "../results/LeftOut";
import { Blocks, Bullets, type Block } from "../ui/Blocks";
import { Fold } from "../ui/Fold";
import { Caution, JobStatus } from "../ui/messages";
import { percent, plural } from "../ui/numbers";
import type { Estimate } from "../verdict/store";
import { FIRST_SEED } from "../work/opening";
import type { Written } from "./plans";

/** From `adventures.play`. */
interface Played {
  word: string;
  completed: Estimate;
  advice: string;
  doubt: string;
  trials: number;
  warnings: string[];
  not_modelled: string[];
  notes: string[];
  assumptions: string[];
  scenes: { scene: string; won: number; ends_here: number; won_if_fresh: number }[];
  tables: Block[];
  stories: string[][];
}

function Answer({ played, rough }: { played: Played; rough: boolean }) {
  const ways = played.completed.simulated >= 0.5 ? ["get through", "fail"] : ["fail", "get through"];
  const notes = [...played.notes, ...played.assumptions];
  return (
    <>
      <div className="stack">
        <div className="verdict-head">
          <h2 className="verdict-word">
            {played.word} {played.doubt && <small>uncertain</small>}
          </h2>
          <p className="verdict-chance" role="status">
            The heroes get through {rough && "about "}
            <strong>{percent(played.completed.simulated)}</strong> of the time.
          </p>
        </div>
        <p>{played.advice}</p>
        {[played.doubt, ...played.warnings].filter(Boolean).map((warning) => (
          <Caution key={warning}>{warning}</Caution>
        ))}
        <p className="hint">From {plural(played.trials, "adventure")}.</p>
      </div>
      <NotModelled lines={played.not_modelled} />
      <div className="results-pair">
        <section>
          <h2>Which scenes are won</h2>
          <Bars
            bars={played.scenes.map((each) => ({
              name: each.scene,
              note: `${percent(each.won_if_fresh)} if fresh`,
              chance: each.won,
              look: "win",
            }))}
          />
        </section>
        <section>
          <h2>Where it ends in defeat</h2>
          <Bars
            bars={played.scenes
              .filter((each) => each.ends_here)
              .map((each) => ({ name: each.scene, chance: each.ends_here, look: "loss" }))}
          />
          {played.scenes.every((each) => !each.ends_here) && <p className="hint">Nowhere.</p>}
        </section>
      </div>
      <div className="results-folds">
        <Fold title="Each scene, and the party at its door">
          <Blocks blocks={played.tables} />
        </Fold>
        {played.stories.map((lines, place) => (
          <Fold key={place} title={`How they usually ${ways[place]}`}>
            <Bullets items={lines} />
          </Fold>
        ))}
        <Fold title="What this leaves out" gist={plural(notes.length, "note")}>
          <Bullets items={notes} />
        </Fold>
      </div>
    </>
  );
}

function Files({ adventure }: { adventure: Written }) {
  const [saving, [paper, paperField]] = [useSaving(), usePaper()];
  return (
    <>
      <Offer title="Adventure file" about="Every scene in one file, for this page or the command line.">
        <SaveButton onClick={() => saving.save((asking) => ask("adventures.toml", { adventure }, asking))}>
          TOML
        </SaveButton>
      </Offer>
      <Offer
        title="Full report"
        about="Where it goes wrong, the party at each door, and each scene’s endings."
      >
        <SaveButton
          waits={!paper || !!saving.job.progress}
          onClick={() =>
            saving.save((asking) =>
              askSlowly("adventures.pdf", { adventure, seed: FIRST_SEED, paper }, asking),
            )
          }
        >
          PDF
        </SaveButton>
      </Offer>
      <Saved saving={saving} />
      {paperField}
    </>
  );
}

/** Plays the adventure again whenever it changes. */
export function Outcome({ adventure }: { adventure: Written }) {
  const [job, [last, setLast]] = [useJob(), useState<{ asked: string; rough: boolean; played: Played }>()];
  const asked = JSON.stringify([adventure.scenes, adventure.switches]);
  const play = () =>
    job.run(async (asking) => {
      for (const rough of [true, false]) {
        const given = { adventure, seed: FIRST_SEED, rough };
        setLast({ asked, rough, played: await askSlowly<Played>("adventures.play", given, asking) });
      }
    });
  const follow = useEffectEvent(play);
  useEffect(() => follow(), [asked]);
  const current = last?.asked === asked;
  return (
    <section
      className="card stack"
      aria-label="Outcome"
      data-completed={current && !last.rough ? last.played.completed.simulated : undefined}
    >
      <JobStatus job={job} />
      {(!current || last.rough) && !job.progress && !job.error && (
        <div className="row">
          <button onClick={play}>Play it</button>
        </div>
      )}
      {last && !job.error && (
        <div className={`results ${current ? "" : "stale"}`}>
          <Answer played={last.played} rough={last.rough} />
        </div>
      )}
      <div className="results-folds">
        <Fold title="Export">
          <Files adventure={adventure} />
        </Fold>
      </div>
    </section>
  );
}
