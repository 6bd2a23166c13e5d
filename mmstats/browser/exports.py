"""Files to take away. Each has its `name`, its `data` in base 64, and `notes` on what it does not hold."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mmstats.browser.encounters import Keys, _no_file, encounter_of
from mmstats.browser.fights import result_from
from mmstats.browser.requests import encoded
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.display import in_words, spoken
from mmstats.errors import choice
from mmstats.exporters.exports import foundry_actor, stat_block
from mmstats.formats.contents import SETTINGS
from mmstats.formats.files import written
from mmstats.formats.room import FOR_A_FIGHT
from mmstats.formats.spreadsheets import csv_pieces, utf8
from mmstats.formats.toml_files import contents_of
from mmstats.parallel.progress import rising
from mmstats.pdf.papers import PAPERS
from mmstats.sampling.runs import checked_seed

_LONGEST_NAME = 48
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def _safe(name: str) -> str:
    """For a file on any system, and for a shell without quotes. Letters of any script stay."""
    letters = unicodedata.normalize("NFKC", re.sub("['’]", "", name)).lower()
    words = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters).split()
    safe = "-".join(words)[:_LONGEST_NAME].strip("-") or "unnamed"
    return f"{safe}-file" if _WINDOWS_DEVICE.fullmatch(safe) else safe


def file_of(name: str, ending: str, data: bytes, notes: Iterable[str] = ()) -> dict[str, Any]:
    return {"name": _safe(name) + ending, "data": encoded(data), "notes": list(dict.fromkeys(notes))}


def papers() -> list[str]:
    return list(PAPERS)


def pdf(encounter: Keys, seed: int, paper: str, run_sheet: bool, played: Any = None) -> dict[str, Any]:
    """A report need not play the encounter's run again, if the page has `played` all of it."""
    from mmstats.pdf.reports import pages

    found = encounter_of(encounter)
    with rising():
        if played and not run_sheet:
            data, notes = pages(result_from(**played), paper)
        else:
            data, notes = pages(found, paper, run_sheet, seed=seed)
    return file_of(found.name, "-run-sheet.pdf" if run_sheet else "-report.pdf", data, notes)


def results(**played: Any) -> dict[str, Any]:
    result = result_from(**played)
    data = utf8("".join(csv_pieces(result._flat())))
    return file_of(result.encounter.name, "-results.csv", data)


def roster(encounter: Keys, ending: str) -> dict[str, Any]:
    found, ending = encounter_of(encounter), "." + choice("ending", ending, ("csv", "xlsx"))
    usual = {name: Encounter._fields[name].default for name in SETTINGS}
    left = [spoken(name) for name in usual if name != "name" and getattr(found, name) != usual[name]]
    notes = (
        [f"A roster holds only the fighters and their sides, so it lacks: {in_words(left)}."] if left else []
    )
    return file_of(found.name, f"-roster{ending}", written(found._with(**usual), ending), notes)


def command(encounter: Keys, seed: int) -> str:
    """What repeats the page's run, from the file that `toml` gives."""
    return f"mmstats fight {_safe(encounter_of(encounter).name)}.toml --seed {checked_seed(seed)}"


def toml(encounter: Keys) -> dict[str, Any]:
    found = encounter_of(encounter)
    return file_of(found.name, ".toml", written(found, ".toml"))


def _characters(entries: list[Keys]) -> list[Character]:
    """One of each, whatever its count. The encounter need not be one that can be played."""
    single = [{key: each[key] for key in each if key.lower() != "count"} for each in entries]
    return list(contents_of({"characters": single}, Path(), _no_file, FOR_A_FIGHT).characters)


def stat_blocks(entries: list[Keys], name: str) -> dict[str, Any]:
    export = stat_block(_characters(entries))
    return file_of(name, ".txt", utf8(export.text), export.lost) | {"text": export.text}


def actors(entries: list[Keys], name: str) -> dict[str, Any]:
    """Foundry imports one actor from a file, so several come in an archive."""
    characters = _characters(entries)
    exports = list(map(foundry_actor, characters))
    lost = [note for each in exports for note in each.lost]
    if len(exports) == 1:
        return file_of(characters[0].name, ".json", utf8(exports[0].text), lost)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for inner, export in zip(
            distinct_names([_safe(each.name) for each in characters]), exports, strict=True
        ):
            archive.writestr(f"{inner}.json", utf8(export.text))
    return file_of(name, "-actors.zip", packed.getvalue(), lost)
