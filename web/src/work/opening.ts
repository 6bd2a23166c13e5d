import { ask, messageOf } from "../engine/python";
import { notify } from "../ui/notices";
import { draftOf, type Keys } from "./drafts";
import { keepWork, openNew, reopen } from "./library";
import { draftInLink, isLink } from "./links";

const FIRST_EXAMPLE = "lone-boss";
export const FIRST_SEED = 1;

export const openExample = async (name: string) =>
  openNew(draftOf(await ask<Keys>("encounters.example", { name }), FIRST_SEED));

export const openEmpty = () => openNew(draftOf({ name: "New encounter" }, FIRST_SEED));

/** Whether the address held an encounter that opened. */
async function openLink() {
  const { hash } = location;
  if (!isLink(hash)) return false;
  await ask("encounters.examples"); // If the rules cannot be loaded, the link stays for a reload.
  // Otherwise a reload would go back to it after edits.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    openNew(await draftInLink(hash));
    return true;
  } catch (error) {
    notify({ text: `This link cannot be opened. ${messageOf(error)}`, problem: true });
    return false;
  }
}

/** Puts the first encounter in hand: a link's, the one from before, or an example. */
export async function openFirst() {
  keepWork();
  addEventListener("hashchange", () => void openLink());
  if (!(isLink(location.hash) && (await openLink())) && !reopen()) await openExample(FIRST_EXAMPLE);
}
