"""What the first release wrote, and a program made for it, still work. test_interface has its listing."""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import exported
import pytest

import mmstats as mm

FROZEN = Path(__file__).parent / "data" / "first-release"
PROGRAM = SimpleNamespace(**runpy.run_path(str(FROZEN / "program.py")))
FIGHTERS = [json.loads(line) for line in (FROZEN / "fighters.jsonl").read_text().splitlines()]
pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_its_characters_open_with_the_same_keys_and_totals(ending):
    encounter = mm.load_encounter(FROZEN / f"sides.{ending}")
    found = [{"given": each.to_dict(), "figures": PROGRAM.figures(each)} for each in encounter.fighters]
    assert (len(encounter.heroes), found) == (2, FIGHTERS)


def test_its_archetypes_have_the_same_totals():
    assert [PROGRAM.figures(each) for each in PROGRAM.fighters()] == [each["figures"] for each in FIGHTERS]


def test_its_encounter_keeps_every_setting():
    written, typed = (mm.load_encounter(FROZEN / name) for name in ("encounter.toml", "../format-1.toml"))
    assert written.to_dict() == typed.to_dict()


def test_its_files_can_be_fought():
    starter = mm.load_characters(FROZEN / "new.toml")
    encounters = [mm.load_encounter(FROZEN / name) for name in ("encounter.toml", "sides.csv")]
    for encounter in [*encounters, mm.Encounter(heroes=starter, villains="pl10")]:
        assert mm.fight(encounter, trials=20, seed=1).mean_rounds.simulated >= 1


def test_its_checkpoints_of_rolls_are_resumed_with_no_cell_done_again(tmp_path):
    path = Path(shutil.copy(FROZEN / "rolls.jsonl", tmp_path))
    resumed, fresh = PROGRAM.sweep_rolls(path), PROGRAM.sweep_rolls(None, 77)
    assert path.read_bytes() == (FROZEN / "rolls.jsonl").read_bytes()
    for old, new in zip(resumed, fresh, strict=True):
        assert old.seed == 77
        assert list(old.table.exact) == pytest.approx(list(new.table.exact))


def test_its_checkpoints_of_fights_give_their_seed_and_no_cell_of_the_old_engine(tmp_path):
    path = Path(shutil.copy(FROZEN / "fights.jsonl", tmp_path))
    assert PROGRAM.sweep_fights(path).to_dict() == PROGRAM.sweep_fights(None, 77).to_dict()
    assert path.read_bytes().startswith((FROZEN / "fights.jsonl").read_bytes())


@pytest.mark.parametrize(
    "mark, encoding",
    [("", "utf-8"), ("", "cp1252")]
    + [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")],
)
def test_the_encodings_that_it_read(mark, encoding):
    for text in ("name,pl\nZoë’s,9", "[[characters]]\nname = 'Zoë’s'\npl = 9"):
        assert mm.read_characters((mark + text).encode(encoding))[0].name == "Zoë’s"


def test_windows_1252_that_is_half_valid_as_utf_8():
    with pytest.warns(UserWarning, match="could not be decoded"):
        assert mm.read_characters("name,pl\nZoë ANDRÉ’s,9".encode("cp1252"))[0].name == "Zoë ANDRÉ’s"


@pytest.mark.parametrize(
    "name, declared, encoding",
    [
        ("山田、太郎", "Shift_JIS", "shift_jis"),
        ("Šťastný", "windows-1250", "cp1250"),
        ("Œuvre", "ISO-8859-1", "cp1252"),
        ("Zoë", "UTF-8", "cp1252"),
        ("Zoë", "unheard-of", "cp1252"),
    ],
)
def test_xml_that_declares_its_encoding(name, declared, encoding):
    text = exported.document(exported.hero(name)).replace("UTF-8", declared)
    assert mm.read_characters(text.encode(encoding))[0].name == name
