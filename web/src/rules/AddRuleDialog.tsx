import { useAnswer } from "../engine/useAnswer";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/messages";
import type { Keys } from "../work/drafts";
import { written, type Catalogue, type Ruling } from "./tables";

interface Props {
  catalogue: Catalogue;
  /** Those that are not in view yet. */
  rulings: Ruling[];
  /** How many more rules of one's own there may be. */
  room: number;
  encounter?: Keys;
  onRuling: (ruling: Ruling) => void;
  onCustom: (rules: Keys[]) => void;
  onClose: () => void;
}

function aboutOf({ kind, options, usual, hint }: Ruling) {
  if (kind === "choice") return options.map((each) => each.label).join(" · ");
  return kind === "flag" || usual === null ? hint : `By the book: ${written(usual)?.replaceAll("/", " / ")}`;
}

export function AddRuleDialog({ catalogue, rulings, room, encounter, onRuling, onCustom, onClose }: Props) {
  const recipes = useAnswer<{ title: string; about: string; rules: Keys[] }[]>("rules.recipes", {
    encounter,
  });
  const blank = {
    title: "Write your own",
    about: "A formula that changes one number.",
    rules: [catalogue.blank],
  };
  const offer = (title: string, about: string | null, take: () => void, disabled = false) => (
    <button key={title} onClick={take} disabled={disabled}>
      {title}
      {about && <span className="hint">{about}</span>}
    </button>
  );
  return (
    <Dialog title="Add a house rule" onClose={onClose} wide>
      {rulings.length > 0 && <h3>Change a ruling</h3>}
      <div className="rule-offers">
        {rulings.map((each) => offer(each.label, aboutOf(each), () => onRuling(each)))}
      </div>
      <h3>Start from a formula</h3>
      {room <= 0 && <p>There can be at most {catalogue.most} rules with formulas.</p>}
      <div className="rule-offers">
        {[blank, ...(recipes.value ?? [])].map(({ title, about, rules }) =>
          offer(title, about, () => onCustom(rules), rules.length > room),
        )}
      </div>
      {recipes.error && <Problem>{recipes.error}</Problem>}
    </Dialog>
  );
}
