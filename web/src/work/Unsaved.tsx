import { Problem } from "../ui/messages";
import { exportWork } from "./library";
import { useShelf } from "./shelf";

/** Shown for as long as the browser refuses to keep some of the work. */
export function Unsaved() {
  if (!useShelf((shelf) => shelf.unsaved)) return null;
  return (
    <div className="unsaved card row apart">
      <Problem>
        The browser’s storage is full or blocked, so your latest work will be lost when this tab closes. Save
        it to a file, or delete old encounters under Open.
      </Problem>
      <button onClick={exportWork}>Save all to a file</button>
    </div>
  );
}
