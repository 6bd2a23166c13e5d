import { useState } from "react";
import { Sides } from "./characters/Sides";
import { DesignTools } from "./design/DesignTools";
import { Settings } from "./encounter/Settings";
import { ExportButton } from "./exports/ExportButton";
import { Replay } from "./replay/Replay";
import { Results } from "./results/Results";
import { Boundary } from "./ui/Boundary";
import { Tabs } from "./ui/Tabs";
import { VerdictCard } from "./verdict/VerdictCard";
import { useWork } from "./work/store";
import { WorkBar } from "./work/WorkBar";

const VIEWS = ["Results", "Replay", "Design tools"] as const;

export function EncounterPage() {
  const inHand = useWork((work) => work.draft);
  const [view, setView] = useState<(typeof VIEWS)[number]>("Results");
  return (
    <div className="encounter-page">
      {inHand && (
        <div className="bar row">
          <WorkBar />
          <ExportButton />
        </div>
      )}
      <VerdictCard />
      {inHand && (
        <>
          <div className="editor stack">
            <Boundary retryOn={inHand}>
              <Sides />
            </Boundary>
            <section className="settings card" aria-label="Settings">
              <Boundary retryOn={inHand}>
                <Settings />
              </Boundary>
            </section>
          </div>
          <section className="details card" aria-label="Details">
            <Boundary retryOn={inHand}>
              <Tabs label="Details" names={VIEWS} chosen={view} onChoose={setView}>
                {view === "Results" && <Results />}
                {view === "Replay" && <Replay />}
                {/* It stays, so that a search goes on while the results are read. */}
                <div hidden={view !== "Design tools"}>
                  <DesignTools shown={view === "Design tools"} />
                </div>
              </Tabs>
            </Boundary>
          </section>
        </>
      )}
    </div>
  );
}
