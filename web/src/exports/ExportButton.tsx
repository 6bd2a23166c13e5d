import { Download } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../ui/Dialog";
import { Tabs } from "../ui/Tabs";
import { DataFiles } from "./DataFiles";
import "./exports.css";
import { Printing } from "./Printing";
import { Sheets } from "./Sheets";

const KINDS = ["To print", "Characters", "Data"] as const;

function ExportDialog({ onClose }: { onClose: () => void }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>("To print");
  return (
    <Dialog title="Export" onClose={onClose}>
      <Tabs label="What to export" names={KINDS} chosen={kind} onChoose={setKind}>
        {/* It stays, so that a PDF goes on being made. */}
        <div className="export stack" hidden={kind !== "To print"}>
          <Printing />
        </div>
        {kind !== "To print" && (
          <div className="export stack">{kind === "Data" ? <DataFiles /> : <Sheets />}</div>
        )}
      </Tabs>
    </Dialog>
  );
}

export function ExportButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Download />
        Export
      </button>
      {open && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
