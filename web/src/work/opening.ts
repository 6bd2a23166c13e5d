import { ask } from "../engine/python";
import { draftOf, type Keys } from "./drafts";
import { open } from "./store";

/** Puts the first encounter in hand. */
export async function openFirst() {
  open(draftOf(await ask<Keys>("encounters.example", { name: "lone-boss" }), 1));
}
