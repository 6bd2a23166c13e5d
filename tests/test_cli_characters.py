"""The commands sheet, new and vers."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest

import mmstats as mm
from mmstats.cli.app import app

SPY = mm.Character(
    name="=Spy",
    pl=2,
    agility=3,
    presence="absent",
    skills={"Stealth": 7, "Perception": 10, "Expertise: Law": 14},
    advantages=["Skill Mastery: Stealth", "Chokehold"],
)


@pytest.fixture
def mmstats(mmstats):
    mm.save(SPY, "spy.toml")
    return mmstats


def skills(output):
    return {each["name"]: each for each in json.loads(output.out)["characters"][0]["skills"]}


def test_a_sheet_shows_costs_limits_and_what_cannot_be_used(mmstats):
    shown = mmstats("sheet spy.toml").out
    for words in ("Cost:", "Expertise: Law is +14", "Not modelled: Chokehold", "untrained: Acrobatics"):
        assert words in shown
    assert "since Presence is absent: Deception" in shown


def test_skill_chances(mmstats):
    found = skills(mmstats("sheet spy.toml --format json"))
    assert (found["Perception"]["chances"]["20"], found["Athletics"]["chances"]["10"]) == (0.55, 0.55)
    assert (found["Stealth"]["chances"]["20"], found["Stealth"]["chances"]["25"]) == (1, 0.3)
    assert set(found["Acrobatics"]["chances"].values()) == {0}


def test_an_encounters_rules_hold_unless_changed(mmstats):
    mm.save(mm.Encounter(heroes=[SPY], villains="pl3", rules=mm.Rules(die="3d6")), "fight.toml")
    assert skills(mmstats("sheet fight.toml --format json"))["Athletics"]["chances"]["10"] == 0.625
    changed = mmstats("sheet fight.toml --format json --rule die=d20")
    assert skills(changed)["Athletics"]["chances"]["10"] == 0.55


def test_csv_keeps_a_name_as_text_and_warns(mmstats):
    output = mmstats("sheet spy.toml 'brick pl3' --format csv")
    assert {row["character"] for row in csv.DictReader(io.StringIO(output.out))} == {"'=Spy", "Brick"}
    assert "Chokehold" in output.err


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_out_saves_what_was_read(mmstats, ending):
    mmstats(f"sheet spy.toml 'brick pl3' --out saved.{ending}")
    assert mm.load_characters(f"saved.{ending}") == [SPY, *mm.lineup("brick pl3")]


def test_new_never_overwrites_and_its_encounter_survives_saving(mmstats):
    mmstats("new")
    mmstats("sheet encounter.toml --out copy.toml")
    assert mm.load_encounter("copy.toml") == mm.load_encounter("encounter.toml")
    assert "already exists" in mmstats("new spy.toml", 2).err
    assert mm.load_characters("spy.toml") == [SPY]


def test_vers_for_one_character(mmstats):
    found = json.loads(
        mmstats("vers --agility 2 --size -1 --athletics 3 --new-mode flying --format json").out
    )
    assert (found["movement"], found["running"], found["flying"]) == (9, 0, 9)


def test_vers_for_a_table(mmstats):
    Path("t.csv").write_text("Name;Resolve;Composure;Player\nA;+2;3.0;x\n", encoding="utf-16")
    book = openpyxl.Workbook()
    for row in (["Name", "Resolve", "Composure", "Player"], ["A", 2, 3, "x"]):
        book.active.append(row)
    book.save("t.xlsx")
    for file in ("t.csv", "t.xlsx"):
        output = mmstats(f"vers {file} --format csv")
        assert output.out.splitlines()[1].startswith("A,5,,") and "Player" in output.err
    Path("t.csv").write_text("resolve,composure\n1,2\n1,high\n")
    assert "t.csv: row 3: composure" in mmstats("vers t.csv", 2).err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sheet missing.toml", "missing.toml"),
        ("sheet spy.toml --out x.md", ".toml, .csv, .xlsx"),
        ("sheet spy.toml --out x.csv --rule die=3d6", "leave out"),
        ("new x.csv", "must end in .toml"),
        ("new nowhere/x.toml", "cannot write"),
        ("vers", "no attribute"),
        ("vers t.csv --size 1", "as a column"),
    ],
)
def test_bad_input(mmstats, line, message):
    assert message in mmstats(line, 2).err


@pytest.mark.parametrize("name", ["sheet", "new", "vers"])
def test_the_example_in_the_help_runs(mmstats, name):
    (command,) = (each for each in app.registered_commands if each.callback.__name__ == name)
    assert "Example: mmstats" in mmstats(f"{name} --help").out
    mmstats(command.epilog.removeprefix("Example: mmstats "))


def test_sheet_prints_a_rescaled_stat_block(mmstats):
    [brick] = mm.lineup("brick pl10")
    assert mmstats("sheet 'brick pl10' --pl 13 --stat-block").out == mm.stat_block(brick.at_pl(13)).text
    assert "PL 13" in mmstats("sheet 'brick pl10' --pl 13").out
    assert "leave out --format" in mmstats("sheet spy.toml --stat-block --format csv", 2).err
    assert "--pl" in mmstats("sheet spy.toml --pl 0", 2).err


@pytest.mark.parametrize("out", ["scene.txt", "scene.json"])
def test_sheet_saves_sheets_and_says_what_they_lack(mmstats, out):
    mm.save(mm.Encounter(heroes="brick pl10", villains="psychic pl9"), "scene.toml")
    assert "not the encounter's sides" in mmstats(f"sheet scene.toml --pl 7 --out {out}").err
    assert [each.pl for each in mm.load_characters(out)] == [7, 7]
    assert "left as it is" in mmstats(f"sheet {out} --out {out}", 2).err


def test_balance_prints_and_saves_stat_blocks(mmstats):
    line = "balance --heroes 'brick pl10' --villains '2 x blaster pl3' --trials 200 --seed 1 --stat-block"
    printed = mmstats(f"{line} --save fair.txt").out
    _, first, second = mm.load_characters("fair.txt")
    assert first.pl == second.pl > 3
    assert printed.count("Offense:") == 1 and f"Blaster 1 • PL {first.pl}" in printed
    assert "--save FILE.txt" in mmstats(f"{line} --format json", 2).err
