"""Encounters as the page holds them: the tables of an encounter file, with every fighter written out."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import mmstats
from mmstats.characters.encounters import Encounter
from mmstats.errors import InputError
from mmstats.formats.contents import Contents
from mmstats.formats.files import load_encounter
from mmstats.formats.room import FOR_A_FIGHT, Room
from mmstats.formats.toml_files import contents_of, table_in, table_of

Keys = dict[str, Any]
EXAMPLES = Path(mmstats.__file__).parent.parent / "examples"
"""Beside the package, in the repository and in the page's archive."""


def _no_file(path: Path, room: Room) -> Contents:
    raise InputError(f"the page cannot open {path.name} by its name. Add that file's characters to a side.")


@lru_cache(8)
def _read(written: str) -> Encounter:
    return contents_of(json.loads(written), Path(), _no_file, FOR_A_FIGHT, has_sides=True).encounter()


def encounter_of(table: Keys) -> Encounter:
    return _read(json.dumps(table))


def example(name: str) -> Keys:
    return table_of(load_encounter(EXAMPLES / f"{name}.toml"))


def examples() -> list[dict[str, str]]:
    """Each with the first sentence of its file's opening comment."""
    found = []
    for path in sorted(EXAMPLES.glob("*.toml")):
        written = path.read_text(encoding="utf-8")
        if "villains" in (table := table_in(written)):
            about = written.removeprefix("# ").partition(".")[0]
            found.append({"name": path.stem, "title": table["name"], "about": f"{about}."})
    return found


def written_out(encounter: Keys) -> Keys:
    """A table from elsewhere, checked, and in the package's own spelling."""
    return table_of(encounter_of(encounter))
