import { Coins, SlidersHorizontal, Swords } from "lucide-react";
import { useEffect, useState } from "react";
import { warmSlowEngine } from "../engine/python";
import { useAnswer } from "../engine/useAnswer";
import { Problem } from "../ui/messages";
import { useWork } from "../work/store";
import "./design.css";
import type { Choices } from "./search";
import { Spend } from "./Spend";
import { Suggest } from "./Suggest";
import { Tune } from "./Tune";

const TOOLS = { "Tune this encounter": SlidersHorizontal, "Suggest foes": Swords, "Spend points": Coins };
type Name = keyof typeof TOOLS;

/** All three stay while hidden, so that each keeps its search and its options. */
function Tools({ shown }: { shown: boolean }) {
  const { value: choices, error } = useAnswer<Choices>("tools.choices");
  const [chosen, setChosen] = useState<Name>(() =>
    useWork.getState().draft?.villains.length ? "Tune this encounter" : "Suggest foes",
  );
  useEffect(warmSlowEngine, []);
  if (!choices) return error ? <Problem>{error}</Problem> : <progress aria-label="Loading the tools" />;
  return (
    <div className="design stack">
      <div className="design-tools" role="group" aria-label="Tool">
        {Object.entries(TOOLS).map(([name, Icon]) => (
          <button key={name} aria-pressed={name === chosen} onClick={() => setChosen(name as Name)}>
            <Icon />
            {name}
          </button>
        ))}
      </div>
      <div hidden={chosen !== "Tune this encounter"}>
        <Tune choices={choices} />
      </div>
      <div hidden={chosen !== "Suggest foes"}>
        <Suggest choices={choices} />
      </div>
      <div hidden={chosen !== "Spend points"}>
        <Spend shown={shown && chosen === "Spend points"} />
      </div>
    </div>
  );
}

/** Nothing is loaded until it is first shown. */
export function DesignTools({ shown }: { shown: boolean }) {
  const [wanted, setWanted] = useState(shown);
  if (shown && !wanted) setWanted(true);
  return wanted && <Tools shown={shown} />;
}
