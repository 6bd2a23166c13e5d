"""Remake the PDFs in this folder: python reports/make.py"""

from pathlib import Path

import mmstats as mm

FOLDER, SEED = Path(__file__).resolve().parent, 1

if __name__ == "__main__":
    encounter = mm.load_encounter(FOLDER.parent / "examples" / "leader-and-minions.toml")
    for subject, name in ((None, "handbook.pdf"), (encounter, "encounter.pdf")):
        print("Wrote", mm.report(subject, FOLDER / name, seed=SEED))
    rescue = mm.load_encounter(FOLDER.parent / "examples" / "rescue.toml")
    print("Wrote", mm.report(rescue, FOLDER / "run-sheet.pdf", run_sheet=True, seed=SEED))
