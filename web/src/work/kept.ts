import { useCallback, useEffect, useState, type Dispatch, type SetStateAction } from "react";
import { parsed, VERSION } from "./records";
import { read, write } from "./shelf";

export const KEPT = `kept-${VERSION}:`;

function stored<Value>(name: string, initial: Value): Value {
  try {
    return parsed(read(KEPT + name) ?? "", name) as Value;
  } catch {
    return initial;
  }
}

/** `useState` for a setting of the page that lasts across reloads. */
export function useKept<Value>(name: string, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const [state, setState] = useState(() => ({ value: stored(name, initial), touched: false }));
  useEffect(() => {
    if (state.touched) write(KEPT + name, JSON.stringify(state.value));
  }, [name, state]);
  const set = useCallback(
    (next: SetStateAction<Value>) =>
      setState(({ value }) => ({ value: next instanceof Function ? next(value) : next, touched: true })),
    [],
  );
  return [state.value, set];
}
