import { useState } from "react";
import { EncounterPage } from "./EncounterPage";
import { RollsPage } from "./rolls/RollsPage";
import { Boundary } from "./ui/Boundary";
import { NoticeList } from "./ui/NoticeList";
import { ThemeButton } from "./ui/ThemeButton";
import { Unsaved } from "./work/Unsaved";

const PAGES = ["Encounter", "Single rolls"] as const;

export function App() {
  const [page, setPage] = useState<(typeof PAGES)[number]>("Encounter");
  return (
    <>
      <header className="top">
        <h1>
          <img src="icon.svg" alt="" width={28} height={28} />
          mmstats
        </h1>
        <nav className="row" aria-label="Pages">
          {PAGES.map((name) => (
            <button
              key={name}
              className="plain"
              aria-current={name === page && "page"}
              onClick={() => setPage(name)}
            >
              {name}
            </button>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Unsaved />
        <div hidden={page !== "Encounter"}>
          <EncounterPage />
        </div>
        {page === "Single rolls" && (
          <Boundary>
            <RollsPage />
          </Boundary>
        )}
      </main>
      <footer className="foot hint">
        An unofficial fan tool for Mutants & Masterminds, third edition. It is not affiliated with or endorsed
        by Green Ronin Publishing.
      </footer>
      <NoticeList />
    </>
  );
}
