/** An encounter and its seed in the part of an address after "#", which no server is sent. */
import * as z from "zod/mini";
import { decoded, encoded } from "../engine/bytes";
import { ask, InputError } from "../engine/python";
import { draftOf, tableOf, type Draft, type Keys } from "./drafts";
import { checked, keys, parsed, refuseNewer, seed, VERSION } from "./records";

const [MOST_LETTERS, MOST_BYTES] = [60_000, 1_000_000];
const shared = z.object({ encounter: keys, seed });
const TOO_LARGE = "is too large for a link. Share it as a file, under Export.";

export const isLink = (hash: string) => /^#e\d*=/.test(hash);

export async function linkTo(draft: Draft): Promise<string> {
  const encounter = await ask<Keys>("encounters.written_out", { encounter: tableOf(draft) });
  const text = new Blob([JSON.stringify({ encounter, seed: draft.seed })]);
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const letters = encoded(new Uint8Array(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  if (letters.length > MOST_LETTERS || text.size > MOST_BYTES)
    throw new InputError(`This encounter ${TOO_LARGE}`);
  return new URL(`#e${VERSION}=${letters}`, location.href).href;
}

/** Stops as soon as there is too much, since a few letters can unpack to gigabytes. */
async function unpacked(letters: string) {
  let size = 0;
  const bounded = new TransformStream<Uint8Array>({
    transform(bytes, out) {
      if ((size += bytes.length) > MOST_BYTES) throw new InputError(`Its encounter ${TOO_LARGE}`);
      out.enqueue(bytes);
    },
  });
  try {
    const packed = new Blob([decoded(letters.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    return await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
    ).text();
  } catch {
    throw new InputError(
      size > MOST_BYTES
        ? `Its encounter ${TOO_LARGE}`
        : "It is damaged or cut short. Ask for the whole link again.",
    );
  }
}

export async function draftInLink(hash: string): Promise<Draft> {
  if (hash.length > MOST_LETTERS + 20) throw new InputError(`Its encounter ${TOO_LARGE}`);
  // Chat programs take the full stop or bracket after a link for a part of it.
  const [version, letters = ""] = hash
    .slice(2)
    .replace(/[.,;!?)>\]]{1,5}$/, "")
    .split("=");
  refuseNewer(Number(version), "It");
  const link = checked(shared, parsed(await unpacked(letters), "It"), "It");
  return draftOf(await ask<Keys>("encounters.written_out", { encounter: link.encounter }), link.seed);
}
