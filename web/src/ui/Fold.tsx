import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";

interface Props {
  title: string;
  /** What it holds now, in a few words, so that it need not be opened. */
  gist?: ReactNode;
  /** Opens it, as when it holds an error. */
  insist?: boolean;
  children: ReactNode;
}

/** A section that stays shut until it is wanted. Its contents are made only then. */
export function Fold({ title, gist, insist = false, children }: Props) {
  const [opened, setOpened] = useState(false);
  return (
    <details
      className="fold"
      open={opened || insist}
      onToggle={(event) => setOpened(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        <span className="fold-title">{title}</span>
        <span className="fold-gist">{gist}</span>
      </summary>
      {(opened || insist) && <div className="stack fold-body">{children}</div>}
    </details>
  );
}
