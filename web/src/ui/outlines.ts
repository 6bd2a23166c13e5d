/** On every map, each kind has a shape as well as a colour. They are drawn around the origin, about 1 in radius. */
export const OUTLINES: Record<string, string> = {
  heroes: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0Z",
  villains: "M-.92-.92H.92V.92H-.92Z",
  bystanders: "M0-1.08L.94-.54V.54L0 1.08L-.94.54V-.54Z",
  tasks: "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
};
