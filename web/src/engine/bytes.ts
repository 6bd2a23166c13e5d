import { strFromU8, strToU8 } from "fflate";

/** Bytes cross to Python and back as base 64. */
export const encoded = (bytes: Uint8Array) => btoa(strFromU8(bytes, true));
export const decoded = (text: string) => strToU8(atob(text), true);
