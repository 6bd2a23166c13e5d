import { Bullets } from "../ui/Blocks";
import { Fold } from "../ui/Fold";
import { plural } from "../ui/numbers";
import { useVerdict } from "../verdict/store";

export function NotModelled({ lines }: { lines: string[] }) {
  if (!lines.length) return null;
  return (
    <section className="not-modelled">
      <h2>Not modelled</h2>
      <p className="hint">These are on the sheets, but play no part in any figure here.</p>
      <Bullets items={lines} />
    </section>
  );
}

export function Caveats() {
  const caveats = useVerdict((verdict) => verdict.explanation?.caveats);
  return (
    <Fold title="What this leaves out" gist={caveats && plural(caveats.length, "note")}>
      {caveats ? <Bullets items={caveats} /> : <p className="hint">Weighing what could matter…</p>}
    </Fold>
  );
}
