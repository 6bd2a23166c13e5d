import { Dices } from "lucide-react";
import { useState } from "react";
import { Field } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { edit, useDraft } from "../work/store";

const isSeed = (typed: string) => /^\d+$/.test(typed.trim()) && Number.isSafeInteger(Number(typed));
const REFUSAL = `Give a whole number from 0 to ${Number.MAX_SAFE_INTEGER.toLocaleString("en")}.`;

export function DiceFold() {
  const { seed } = useDraft();
  const [typed, setTyped] = useState<string>();
  const give = (label: string, seed: number) => edit(label, (draft) => ({ ...draft, seed }));
  return (
    <Fold title="Dice" gist={`Seed ${seed}`}>
      <p className="hint">
        The seed decides every roll, so the same encounter and seed always give the same fights, for anyone.
        New dice give other fights to replay, and much the same odds.
      </p>
      <Field label="Seed" error={typed === undefined || isSeed(typed) ? undefined : REFUSAL}>
        {(linked) => (
          <div className="seed">
            <input
              {...linked}
              inputMode="numeric"
              autoComplete="off"
              value={typed ?? seed}
              onBlur={() => setTyped(undefined)}
              onChange={({ target }) => {
                setTyped(target.value);
                if (isSeed(target.value)) give("change the seed", Number(target.value));
              }}
            />
            <button onClick={() => give("roll new dice", Math.floor(Math.random() * 1e9))}>
              <Dices /> Roll new dice
            </button>
          </div>
        )}
      </Field>
    </Fold>
  );
}
