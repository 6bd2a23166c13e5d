import { Fold } from "../ui/Fold";
import { useVerdict } from "../verdict/store";
import { Casualties, Length } from "./Columns";
import { Experts } from "./Experts";
import { Caveats, NotModelled } from "./LeftOut";
import { Matchups } from "./Matchups";
import { Risks } from "./Risks";
import { Scene } from "./Scene";
import "./results.css";

export function Results() {
  const { figures, played, stale, error } = useVerdict();
  if (error) return <p className="hint">The results come back when there is a verdict.</p>;
  if (!figures || !played) return <p className="hint">The results come with the verdict.</p>;
  return (
    <div className={`results ${stale ? "stale" : ""}`}>
      <NotModelled lines={figures.not_modelled} />
      <Scene figures={figures} />
      <div className="results-pair">
        <Length figures={figures} />
        <Casualties figures={figures} />
      </div>
      <Risks fighters={figures.fighters} />
      <div className="results-folds">
        <Fold title="Who can hurt whom">
          <Matchups encounter={played.encounter} seed={played.seed} kinds={figures.fighters.length} />
        </Fold>
        <Fold title="How much tactics matter">
          <Experts played={played} />
        </Fold>
        <Caveats />
      </div>
    </div>
  );
}
