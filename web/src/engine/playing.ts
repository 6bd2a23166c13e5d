/** A run of fights, shared among a worker for each core. */
import { wrap, type Remote } from "comlink";
import type { Keys } from "../work/drafts";
import { decoded } from "./bytes";
import type { Player, Setup } from "./kernel.worker";
import { ask } from "./python";

/** All that Python needs to make a result. */
export interface Played {
  encounter: Keys;
  seed: number;
  trials: number;
  tallies: string[][];
}

const [FIRST_MS, BATCH_MS, MOST_WORKERS] = [250, 40, 12];
/** Later figures come less and less often, since each takes time from the fights and changes less. */
const LAST_MS = 1000;
/** The first figure waits a moment for so many fights, since one from fewer would jump about. */
const FEWEST = 500;
const players = Array.from({ length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) }, () =>
  wrap<Player>(new Worker(new URL("./kernel.worker.ts", import.meta.url), { type: "module" })),
);
const kernels = new Map<boolean, WebAssembly.Module>();

async function kernel(lean: boolean) {
  const module =
    kernels.get(lean) ?? (await WebAssembly.compile(decoded(await ask("fights.kernel", { lean }))));
  kernels.set(lean, module);
  return module;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Yields what has been played so far, with its share of the run. The last is the command line's run. */
export async function* play(
  encounter: Keys,
  seed: number,
  signal: AbortSignal,
): AsyncGenerator<[Played, number]> {
  const setup = await ask<Setup>("fights.start", { encounter, seed }, { signal });
  const module = await kernel(setup.lean);
  signal.throwIfAborted();
  const tallies = new Map<number, string[]>();
  let [next, trials] = [0, 0];
  async function feed(player: Remote<Player>, place: number) {
    for (let batch = 1; next < setup.trials && !signal.aborted;) {
      const [first, count, began] = [next, Math.min(batch, setup.trials - next), performance.now()];
      next += count;
      tallies.set(place, await player.play(first, count));
      trials += count;
      batch = Math.min(
        Math.ceil((count * BATCH_MS) / (performance.now() - began + 1)),
        8 * count,
        setup.batch,
      );
    }
  }
  const all = Promise.all(
    players.map(async (player, place) => {
      await player.start(module, setup);
      // A second batch is always waiting, so a worker does not idle while the page draws.
      await Promise.all([feed(player, place), feed(player, place)]);
    }),
  );
  const due = performance.now() + FIRST_MS;
  do await Promise.race([all, pause(BATCH_MS)]);
  while (!signal.aborted && (!trials || (trials < FEWEST && performance.now() < due)));
  for (let wait = FIRST_MS; ; wait = Math.min(1.5 * wait, LAST_MS)) {
    signal.throwIfAborted();
    const share = trials / setup.trials;
    yield [{ encounter, seed, trials, tallies: [...tallies.values()] }, share];
    if (share === 1) return;
    await Promise.race([all, pause(wait)]);
  }
}
