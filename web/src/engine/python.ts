/** Asking the Python package. Its side of each request is in mmstats/browser/. */
import { proxy, wrap, type Remote } from "comlink";
import { create } from "zustand";
import type { Progress, Python } from "./python.worker";

export interface Asking {
  signal?: AbortSignal;
  progress?: Progress;
  /** Hears what happened to a file, such as letters that could not be decoded. */
  notice?: (text: string) => void;
}

/** The package's own words about bad input. Any other error is a fault of ours. */
export class InputError extends Error {}

export const isCancelled = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  if (error instanceof InputError) return text.charAt(0).toUpperCase() + text.slice(1);
  return `Something went wrong: ${text.trim().split("\n").at(-1)}`;
}

export const useLoading = create(() => ({ share: 0, ready: false }));

class Engine {
  private started?: Promise<Remote<Python>>;
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();

  start(progress: Progress = () => undefined) {
    return (this.started ??= new Promise<Remote<Python>>((resolve, reject) => {
      this.worker = new Worker(new URL("./python.worker.ts", import.meta.url), { type: "module" });
      this.worker.onerror = () => reject(new Error("a script is missing"));
      const python = wrap<Python>(this.worker);
      python
        .load(new URL("engine/", document.baseURI).href, proxy(progress))
        .then(() => resolve(python), reject);
    }).catch((error: Error) => {
      this.stop();
      throw new InputError(
        `The rules could not be loaded (${error.message}). Check the connection, and reload.`,
      );
    }));
  }

  private stop() {
    this.worker?.terminate();
    this.started = undefined;
  }

  /** Requests take turns, and one that is cancelled while it waits is never sent. */
  ask = <Value>(request: string, given: object = {}, asking: Asking = {}): Promise<Value> => {
    const answered = this.queue.then(() => this.send(request, given, asking));
    this.queue = answered.catch(() => undefined);
    return answered as Promise<Value>;
  };

  private async send(request: string, given: object, { signal, progress, notice }: Asking) {
    const python = await this.start(progress);
    signal?.throwIfAborted();
    const live = URL.createObjectURL(new Blob(["live"]));
    const revoke = () => URL.revokeObjectURL(live);
    signal?.addEventListener("abort", revoke);
    const tell: Progress = (label, share) => void (signal?.aborted || progress?.(label, share));
    try {
      const reply = await python
        .ask(request, JSON.stringify(given), live, proxy(tell))
        .catch((error: Error) => {
          if (!error.message.includes("Traceback")) this.stop(); // Python itself has died, as when out of memory.
          throw error;
        });
      signal?.throwIfAborted();
      if ("error" in reply) throw new InputError(reply.error);
      if (!("value" in reply)) throw new Error(`no answer to ${request}: ${JSON.stringify(reply)}`);
      reply.notices.forEach((text) => notice?.(text));
      return reply.value;
    } finally {
      signal?.removeEventListener("abort", revoke);
      revoke();
    }
  }
}

const [quick, slow] = [new Engine(), new Engine()];

export async function loadEngine() {
  await quick.start((_, share) => useLoading.setState({ share }));
  useLoading.setState({ ready: true });
}

export const ask = quick.ask;
/** For searches and reports. They have a Python of their own, so that the verdict still follows each edit. */
export const askSlowly = slow.ask;
export const warmSlowEngine = () => void slow.start().catch(() => undefined);
