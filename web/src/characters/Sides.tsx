import { useRef } from "react";
import { useAnswer } from "../engine/useAnswer";
import { labelOf } from "../ui/numbers";
import { SIDES, type Entry, type Side } from "../work/drafts";
import { useDraft } from "../work/store";
import type { Limits } from "./glances";
import { Row } from "./Row";
import "./sides.css";

function SideCard({ side, entries, limits }: { side: Side; entries: Entry[]; limits?: Limits }) {
  const heading = useRef<HTMLHeadingElement>(null);
  return (
    <section className={`card side side-${side}`} aria-label={labelOf(side)}>
      <h2 ref={heading} tabIndex={-1}>
        {labelOf(side)}
      </h2>
      <ul>
        {entries.map((entry) => (
          <Row
            key={entry.id}
            {...{ entry, side, limits }}
            onEdit={() => undefined}
            onLeave={() => heading.current?.focus()}
          />
        ))}
      </ul>
    </section>
  );
}

export function Sides() {
  const draft = useDraft();
  const limits = useAnswer<Limits>("characters.limits").value;
  return SIDES.filter((side) => side !== "bystanders" || draft[side].length).map((side) => (
    <SideCard key={side} side={side} entries={draft[side]} limits={limits} />
  ));
}
