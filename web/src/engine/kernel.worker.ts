/** Plays fights on the package's kernel, in memory that Python set up. */
import { expose } from "comlink";
import { decoded, encoded } from "./bytes";

/** From `fights.start`. */
export interface Setup {
  lean: boolean;
  size: number;
  start: number;
  image: string;
  fight: number;
  tallies: [address: number, length: number][];
  trials: number;
  batch: number;
}

interface Kernel {
  memory: WebAssembly.Memory;
  prepare(fight: number): void;
  play(fight: number, first: bigint, count: bigint): void;
}

const PAGE = 1 << 16;
let kernel: Kernel, setup: Setup;

const player = {
  start(module: WebAssembly.Module, given: Setup) {
    [kernel, setup] = [new WebAssembly.Instance(module).exports as unknown as Kernel, given];
    kernel.memory.grow(Math.ceil(setup.size / PAGE));
    new Uint8Array(kernel.memory.buffer).set(decoded(setup.image), setup.start);
    kernel.prepare(setup.fight);
  },

  /** The tallies of all that it has played since `start`. */
  play(first: number, count: number): string[] {
    kernel.play(setup.fight, BigInt(first), BigInt(count));
    return setup.tallies.map((place) => encoded(new Uint8Array(kernel.memory.buffer, ...place)));
  },
};

export type Player = typeof player;
expose(player);
