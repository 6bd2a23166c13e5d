import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { openFiles } from "./adding";

/** Files may be dropped anywhere on the page. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    on("dragover", () => setOver(true));
    on("dragleave", (event) => event.relatedTarget || setOver(false));
    on("drop", (event) => {
      setOver(false);
      openFiles([...event.dataTransfer!.files]);
    });
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className="drop-zone">
        <FileUp /> Drop characters or an encounter
      </div>
    )
  );
}
