/** What was read, and what it was read from. */
import { useEffect, useRef } from "react";
import { useAnswer } from "../engine/useAnswer";
import { Blocks, Bullets, type Block } from "../ui/Blocks";
import { Problem } from "../ui/messages";
import type { Keys } from "../work/drafts";
import type { Glance } from "./glances";

export function Remarks({ glance }: { glance: Glance }) {
  const lists = {
    "Not read": glance.unread,
    "Not modelled, so left out of the odds": glance.not_modelled,
    "Assumed, or worth checking": glance.notes,
  };
  return Object.entries(lists).map(
    ([title, items]) =>
      !!items?.length && (
        <div key={title} className="remarks">
          <strong>{title}</strong>
          <Bullets items={items} />
        </div>
      ),
  );
}

export function Sheet({ keys }: { keys: Keys }) {
  const { value, error, pending } = useAnswer<Block[]>("reading.sheet", { keys });
  if (error) return <Problem>{error}</Problem>;
  return <div className={`sheet ${pending ? "stale" : ""}`}>{value && <Blocks blocks={value} />}</div>;
}

/** It is scrolled to the character's name, since it may hold many. */
export function Source({ source, of }: { source: { name: string; text: string }; of: string }) {
  const [box, mark] = [useRef<HTMLPreElement>(null), useRef<HTMLElement>(null)];
  const { text } = source;
  const [lower, name] = [text.toLowerCase(), of.toLowerCase()];
  const opening = `\n${lower}`.indexOf(`\n${name}`);
  const at = text.includes("THE FILE ITSELF") ? -1 : opening < 0 ? lower.indexOf(name) : opening;
  useEffect(() => {
    box.current?.scrollTo({ top: (mark.current?.offsetTop ?? 0) - 40 });
  }, [box, mark, at, text]);
  return (
    <pre ref={box} className="source code" tabIndex={0} role="group" aria-label={`Source: ${source.name}`}>
      {at < 0 ? (
        text
      ) : (
        <>
          {text.slice(0, at)}
          <mark ref={mark}>{text.slice(at, at + of.length)}</mark>
          {text.slice(at + of.length)}
        </>
      )}
    </pre>
  );
}
