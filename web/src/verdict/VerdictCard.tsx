import { useEffect, useRef, useState } from "react";
import { useLoading } from "../engine/python";
import { Caution, Problem } from "../ui/messages";
import { percent, plural } from "../ui/numbers";
import { headline } from "./headline";
import { useVerdict, type Figures } from "./store";
import "./verdict.css";

/** The words from worst to best, with a mark at the heroes' chance. */
function Scale({ figures: { scale, word, win } }: { figures: Figures }) {
  const steps = Object.entries(scale).reverse();
  return (
    <div className="scale" aria-hidden>
      {steps.map(([name, least], place) => {
        const along = (win.simulated - least) / ((steps[place + 1]?.[1] ?? 1) - least);
        return (
          <span key={name} className={name === word ? "here" : undefined}>
            {name}
            {name === word && <i style={{ left: `${100 * along}%` }} />}
          </span>
        );
      })}
    </div>
  );
}

function Facts({ figures }: { figures: Figures }) {
  const facts = {
    "rounds, on average": figures.mean_rounds.simulated.toFixed(1),
    "of fights see a hero fall": percent(figures.any_hero_falls.simulated),
    "hero points spent": figures.hero_points_spent.simulated.toFixed(1),
    "bystanders fall": figures.bystanders_fallen?.simulated.toFixed(1),
    "end undecided": figures.stalemate.simulated >= 0.005 && percent(figures.stalemate.simulated),
  };
  return (
    <dl className="verdict-facts">
      {Object.entries(facts).map(
        ([words, figure]) =>
          figure && (
            <div key={words}>
              <dt className="hint">{words}</dt>
              <dd>{figure}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Waiting() {
  const { share, ready } = useLoading();
  return (
    <>
      <h2>{ready ? "Rolling the dice…" : "Getting the dice out…"}</h2>
      <progress aria-label="Loading" value={ready ? 0.95 : 0.8 * share} />
      <p>
        mmstats plays your Mutants & Masterminds encounter thousands of times, and tells you who wins and what
        to change.
      </p>
      <p className="hint">It all runs on this device. Nothing that you type or open is sent anywhere.</p>
    </>
  );
}

const listed = (figures: Figures) => `Heroes win ${headline(figures).chance}`;

function Answer({ figures }: { figures: Figures }) {
  const { explanation, share, done, stale } = useVerdict();
  const { vague, word, chance } = headline(figures);
  const margin = Math.max(50 * (figures.win.high - figures.win.low), 0.1);
  return (
    <div className={`stack ${stale ? "stale" : ""}`}>
      <div className="verdict-head">
        <h2 className="verdict-word">
          {word} {explanation?.doubt && <small>uncertain</small>}
        </h2>
        <p className="verdict-chance">
          The heroes win <strong>{chance}</strong> of the time.
        </p>
      </div>
      <Scale figures={{ ...figures, word }} />
      <p>{vague ? "The verdict and advice come with a few more fights." : figures.advice}</p>
      <Facts figures={figures} />
      {explanation?.doubt && <Caution>{explanation.doubt}</Caution>}
      {explanation?.warnings.map((warning) => (
        <Caution key={warning}>{warning}</Caution>
      ))}
      <p className="hint">
        {share < 1 ? "Sharpening: " : "From "}
        {plural(figures.trials, "fight")}
        {share < 1 && " so far"}. The dice alone could move the chance by about{" "}
        {margin.toFixed(margin < 1 ? 1 : 0)} in 100.
      </p>
      <p className="unseen" role="status">
        {done && `${explanation?.verdict}. ${listed(figures)}.`}
      </p>
    </div>
  );
}

export function VerdictCard() {
  const { figures, explanation, error, done, stale } = useVerdict();
  const card = useRef<HTMLElement>(null);
  const [inView, setInView] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver(([entry]) => setInView(entry!.isIntersecting), {
      rootMargin: "-200px 0px 0px",
    });
    observer.observe(card.current!);
    return () => observer.disconnect();
  }, []);
  const state = error ? "error" : done ? "done" : stale ? "stale" : "rough";
  return (
    <section
      ref={card}
      className="verdict card stack"
      aria-label="Verdict"
      data-state={state}
      data-win={figures?.win.simulated}
    >
      {error ? (
        <>
          <h2>No verdict yet</h2>
          <Problem>{error}</Problem>
        </>
      ) : figures ? (
        <Answer figures={figures} />
      ) : (
        <Waiting />
      )}
      {!inView && (error ?? figures) && (
        <button
          className="verdict-strip"
          onClick={() => card.current?.scrollIntoView({ behavior: "smooth" })}
        >
          {error || !figures ? (
            "No verdict: see why"
          ) : (
            <>
              <b>
                {headline(figures).word}
                {explanation?.doubt && "?"}
              </b>{" "}
              {listed(figures)}
            </>
          )}
        </button>
      )}
    </section>
  );
}
