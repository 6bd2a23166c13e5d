import { useEffect, useRef, useState } from "react";
import { isCancelled, messageOf, type Asking } from "./python";

export interface Job {
  /** While it runs. */
  progress?: { label: string; share?: number };
  error?: string;
  /** Starts some work, in place of any that still runs. */
  run: (work: (asking: Asking) => Promise<unknown>) => void;
  cancel: () => void;
}

/** Work that the user starts and can cancel. It ends with its component. */
export function useJob(): Job {
  const [state, setState] = useState<Pick<Job, "progress" | "error">>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state,
    run(work) {
      running.current?.abort();
      const { signal } = (running.current = new AbortController());
      let ended = false;
      const end = (error?: string) => {
        ended = true;
        if (!signal.aborted) setState({ error });
      };
      setState({ progress: { label: "Starting" } });
      work({
        signal,
        progress: (label, share) => void (ended || setState({ progress: { label, share } })),
      }).then(
        () => end(),
        (error) => end(isCancelled(error) ? undefined : messageOf(error)),
      );
    },
    cancel() {
      running.current?.abort();
      setState({});
    },
  };
}
