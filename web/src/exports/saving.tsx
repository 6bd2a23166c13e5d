/** Having Python make a file, and handing it over. */
import { Check, Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { decoded } from "../engine/bytes";
import type { Asking } from "../engine/python";
import { useJob, type Job } from "../engine/useJob";
import { Bullets } from "../ui/Blocks";
import { download } from "../ui/download";
import { Caution, JobStatus } from "../ui/messages";

/** From mmstats/browser/exports.py. */
export interface Made {
  name: string;
  data: string;
  notes: string[];
}

interface Saving {
  job: Job;
  saved?: Made;
  save: (make: (asking: Asking) => Promise<Made>) => void;
}

export function useSaving(): Saving {
  const [job, [saved, setSaved]] = [useJob(), useState<Made>()];
  const save: Saving["save"] = (make) => {
    setSaved(undefined);
    job.run(async (asking) => {
      const made = await make(asking);
      const type = made.name.endsWith(".pdf") ? "application/pdf" : undefined;
      download(made.name, new Uint8Array(decoded(made.data)), type);
      setSaved(made);
    });
  };
  return { job, saved, save };
}

export const Lacks = ({ title, notes }: { title: string; notes: string[] }) =>
  notes.length > 0 && (
    <div className="export-lacks">
      <Caution>{title}</Caution>
      <Bullets items={notes} />
    </div>
  );

/** Progress, and then the file's name with anything that it lacks. */
export const Saved = ({ saving: { job, saved }, lacks }: { saving: Saving; lacks?: string }) => (
  <div className="export-saved stack">
    <JobStatus job={job} />
    <div className="stack" role="status">
      {saved && (
        <p className="export-done">
          <Check /> <span>Saved {saved.name}</span>
        </p>
      )}
      {saved && lacks && <Lacks title={lacks} notes={saved.notes} />}
      {!lacks && saved?.notes.map((note) => <Caution key={note}>{note}</Caution>)}
    </div>
  </div>
);

/** One thing that can be saved. */
export const Offer = (props: { title: string; about: string; children: ReactNode }) => (
  <div className="export-offer" role="group" aria-label={props.title}>
    <div>
      <h3>{props.title}</h3>
      <p className="hint">{props.about}</p>
    </div>
    <div className="row">{props.children}</div>
  </div>
);

/** Not `disabled`, which would drop the keyboard's focus. */
export const SaveButton = (props: { children: string; waits?: boolean; onClick: () => void }) => (
  <button aria-disabled={props.waits} onClick={() => props.waits || props.onClick()}>
    <Download />
    {props.children}
  </button>
);
