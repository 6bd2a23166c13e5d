import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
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

/** A job's progress with a way to cancel it, or its error. */
export function JobStatus({ job }: { job: Job }) {
  if (!job.progress) return job.error && <Problem>{job.error}</Problem>;
  return (
    <div className="job row">
      <label>
        {job.progress.label}…
        <progress value={job.progress.share} />
      </label>
      <button onClick={job.cancel}>Cancel</button>
    </div>
  );
}
