"""The files that the page hands over."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.browser import exports
from mmstats.browser.encounters import encounter_of, example
from mmstats.browser.requests import decoded

ROOT = Path(__file__).parent.parent


def saved(file, folder):
    (folder / file["name"]).write_bytes(decoded(file["data"]))
    return folder / file["name"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("../../Mole's lair: $(act 2)", "moles-lair-act-2.toml"),
        ("--seed", "seed.toml"),
        ("NUL", "nul-file.toml"),
        ("???", "unnamed.toml"),
        ("Café \u202e東京", "café-東京.toml"),
        ("long " * 12, "long-" * 9 + "lon.toml"),
    ],
)
def test_a_files_name_is_safe_and_the_command_has_it(name, expected):
    table = example("lone-boss") | {"name": name}
    assert exports.toml(table)["name"] == expected
    assert exports.command(table, 7) == f"mmstats fight {expected} --seed 7"


@pytest.mark.parametrize("name", ["siege", "rescue", "causeway"])
def test_the_encounter_file_loads_back_equal(name, tmp_path):
    assert mm.load_encounter(saved(exports.toml(example(name)), tmp_path)) == encounter_of(example(name))


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_roster_holds_the_sides_and_says_what_it_lacks(ending, tmp_path):
    table = example("leader-and-minions") | {"gm_rerolls": 2}
    file = exports.roster(table, ending)
    back, given = mm.load_encounter(saved(file, tmp_path)), encounter_of(table)
    assert (back.heroes, back.villains) == (given.heroes, given.villains)
    assert "rerolls" in file["notes"][0]


def test_copies_share_a_stat_block_which_says_what_it_lacks():
    file = exports.stat_blocks([{"name": "Thug", "pl": 3, "count": 4, "notes": "Ask."}], "Thug")
    expected = mm.stat_block(mm.Character(name="Thug", pl=3, notes="Ask."))
    assert (file["name"], file["text"], file["notes"]) == ("thug.txt", expected.text, list(expected.lost))
    assert file["notes"]


def test_each_actor_has_a_file_of_its_own():
    entries = [{"name": "Ash!", "pl": 3}, {"name": "Ash?", "pl": 4}]
    assert json.loads(decoded(exports.actors(entries[:1], "Ash!")["data"]))["name"] == "Ash!"
    with zipfile.ZipFile(io.BytesIO(decoded(exports.actors(entries, "heroes")["data"]))) as archive:
        assert [json.loads(archive.read(name))["name"] for name in archive.namelist()] == ["Ash!", "Ash?"]


def test_a_pdf_needs_nothing_that_the_page_lacks_and_tells_of_missing_letters():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "rich", "typer", "mmstats.plots", "mmstats.cli"]))
from mmstats.browser.exports import pdf
duel = {"name": "\\u6771", "distance": 30, "heroes": [{"pl": 5}], "villains": [{"pl": 3}]}
for run_sheet in (True, False):
    assert "U+6771" in pdf(duel, 1, "letter", run_sheet)["notes"][-1]
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)
