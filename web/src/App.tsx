import { AdventurePage } from "./adventure/AdventurePage";
import { EncounterPage } from "./EncounterPage";
import { PAGES, turnTo, usePage } from "./pages";
import { RollsPage } from "./rolls/RollsPage";
import { Boundary } from "./ui/Boundary";
import { NoticeList } from "./ui/NoticeList";
import { ThemeButton } from "./ui/ThemeButton";
import { Unsaved } from "./work/Unsaved";

export function App() {
  const page = usePage();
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
              onClick={() => turnTo(name)}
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
        <Boundary key={page}>
          {page === "Adventure" && <AdventurePage />}
          {page === "Single rolls" && <RollsPage />}
        </Boundary>
      </main>
      <footer className="foot hint">
        An unofficial fan tool for Mutants & Masterminds, third edition. It is not affiliated with or endorsed
        by Green Ronin Publishing.
      </footer>
      <NoticeList />
    </>
  );
}
