import { useEffect, useState } from "react";
import { ask, isCancelled, messageOf } from "./python";

export interface Answered<Value> {
  /** The latest that came, which stays while a newer one is pending or has failed. */
  value?: Value;
  error?: string;
  pending: boolean;
}

/** The package's answer, asked again when `given` changes. Nothing is asked while that is null. */
export function useAnswer<Value>(request: string, given: object | null = {}): Answered<Value> {
  const key = given && JSON.stringify([request, given]);
  const [last, setLast] = useState<{ key?: string; value?: Value; error?: string }>({});
  useEffect(() => {
    if (!key) return;
    const cancel = new AbortController();
    ask<Value>(...(JSON.parse(key) as [string, object]), { signal: cancel.signal }).then(
      (value) => setLast({ key, value }),
      (error) => isCancelled(error) || setLast(({ value }) => ({ key, value, error: messageOf(error) })),
    );
    return () => cancel.abort();
  }, [key]);
  return { value: last.value, error: key ? last.error : undefined, pending: !!key && key !== last.key };
}
