import { CircleAlert, TriangleAlert } from "lucide-react";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { Job } from "../engine/useJob";

export const Problem = ({ children }: { children: ReactNode }) => (
  <p className="problem" role="alert">
    <CircleAlert />
    <span>{children}</span>
  </p>
);

export const Caution = ({ children }: { children: ReactNode }) => (
  <p className="caution">
    <TriangleAlert />
    <span>{children}</span>
  </p>
);

/** When it goes, the keyboard returns to whatever started the job. */
function CancelButton({ onClick }: { onClick: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const [own, starter] = [button.current, document.activeElement as HTMLElement | null];
    return () => {
      if (document.activeElement === own) starter?.focus();
    };
  }, []);
  return (
    <button ref={button} onClick={onClick}>
      Cancel
    </button>
  );
}

/** A job's progress with a way to cancel it, or its error. */
export function JobStatus({ job }: { job: Job }) {
  if (!job.progress) return job.error && <Problem>{job.error}</Problem>;
  return (
    <div className="job row">
      <label>
        {job.progress.label}…
        <progress value={job.progress.share} />
      </label>
      <CancelButton onClick={job.cancel} />
    </div>
  );
}
