import type { Figures } from "../verdict/store";
import { Bars } from "./Bars";

const RESULTS = { win: "a win", loss: "a loss", stalemate: "undecided" };
const ORDER = Object.keys(RESULTS);
const when = (round: number | null) => (round === null ? [] : [`about round ${Math.round(round)}`]);

export function Scene({ figures: { endings, tasks } }: { figures: Figures }) {
  if (!endings.length) return null;
  // The last is the stalemate that any fight could come to, which most scenes rule out.
  const ordered = endings
    .filter((each, place) => place < endings.length - 1 || each.simulated >= 0.005)
    .sort((a, b) => ORDER.indexOf(a.result) - ORDER.indexOf(b.result));
  return (
    <div className="results-pair">
      <section>
        <h2>Which ending comes</h2>
        <Bars
          bars={ordered.map((each) => ({
            name: each.ending,
            note: [RESULTS[each.result], ...when(each.mean_round)].join(", "),
            chance: each.simulated,
            look: each.result,
          }))}
        />
      </section>
      {tasks.length > 0 && (
        <section>
          <h2>Which tasks get done</h2>
          <Bars
            bars={tasks.map((each) => ({
              name: each.task,
              note: when(each.mean_round)[0],
              chance: each.simulated,
              look: "win",
            }))}
          />
        </section>
      )}
    </div>
  );
}
