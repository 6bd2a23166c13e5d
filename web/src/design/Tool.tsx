import type { ReactNode } from "react";
import { JobStatus } from "../ui/messages";
import type { Keys } from "../work/drafts";
import { Options } from "./Options";
import type { Search } from "./search";

interface Props {
  search: Search;
  asked: Keys;
  about: string;
  /** On its button. */
  action: string;
  children: ReactNode;
}

/** A tool's questions, its progress, and then what it found. */
export function Tool({ search: { job, found, start }, asked, about, action, children }: Props) {
  const busy = !!job.progress;
  return (
    <div className="stack">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) start(asked);
        }}
      >
        <p>{about}</p>
        {children}
        <div className="row">
          <button className="primary" aria-disabled={busy}>
            {action}
          </button>
        </div>
      </form>
      <JobStatus job={job} />
      <p className="unseen" role="status">
        {!busy && !job.error && found?.answer}
      </p>
      {found && !busy && !job.error && <Options found={found} />}
    </div>
  );
}
