"""Rosters and TOML as people lay them out, and every way to name characters."""

import io
import json
import random
import shlex
import sys
from pathlib import Path

import openpyxl
import pytest
from exported import STAT_BLOCK, actor, document, portfolio

import mmstats as mm
from mmstats.cli.app import run
from mmstats.errors import Notice

ROSTER = "name,pl\nŁucja,8\nUnit 71,3\nUnit 7,4\nUnit 7,5\n"
TOML = '[[heroes]]\nname = "Ann"\npl = 8\n[[villains]]\nname = "Bo"\npl = 7\n[rules]\ndie = "3d6"'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text(ROSTER, encoding="utf-8")
    Path("fight.toml").write_text(TOML)


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def names(characters):
    return [each.name for each in characters]


def workbook(rows, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    return book


def loaded(book):
    book.save("a.xlsx")
    return mm.load_characters("a.xlsx")


def test_a_merged_cell_stands_for_all_that_it_covers():
    rows = [
        ["Act 2"],
        ["Name", None, "PL", "Defenses", None, "Minion"],
        [None, None, None, "Dodge", "Parry"],
        ["A", None, 4, 3, None, "yes"],
        ["B", None, None, 1, 2],
        ["C", None, 5],
        [],
        ["D", None, 6],
    ]
    headers = ["A1:F1", "A2:B3", "C2:C3", "D2:E2", "F2:F3"]
    book = workbook(rows, *headers, "A4:B4", "C4:C5", "D4:E4", "F4:F7")
    clean = "name,pl,dodge,parry,minion\nA,4,3,3,yes\nB,4,1,2,yes\nC,5,,,yes\nD,6"
    assert loaded(book) == mm.read_characters(clean)


def test_what_is_hidden_or_ambiguous_in_a_workbook_earns_a_note():
    book = workbook([["name", "pl", "will"], ["A", 4], ["B", 4], ["C", 4, 2], [None, 5]], "A4:A5")
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    assert [each.notes for each in loaded(book)] == [
        (),
        ("Row 3 is hidden, and was read. Delete it to leave it out.",),
        ("The column 'will' is hidden, and was read.",),
        ("Row 5 shares a merged name, and was read as a character of its own.",),
    ]
    book.create_sheet("Spare").sheet_state = "hidden"
    assert loaded(book)[0].notes == ("The hidden sheet 'Spare' was not read.",)


@pytest.mark.parametrize(
    "text",
    [
        "name,pl\nHeroes\nAnn,8\nVILLAINS:,\nBo,7",
        "PCs\npl,name\n8,Ann\n\nFoes\npl,name\n7,Bo",
        "team,name,pl\n-- Heroes --\n,Ann,8\nVillains\n,Bo,7",
        "no.,name,pl\n1,Heroes\n,Ann,8\n2,Villains\n,Bo,7",
        "name,pl,side\nAnn,8,hero\nVillains\nBo,7,villain",
    ],
)
def test_labels_give_the_sides(text):
    Path("a.csv").write_text(text)
    rows = [line.split(",") for line in text.splitlines()]
    labels = [f"A{number}:C{number}" for number, row in enumerate(rows, 1) if len(row) == 1]
    workbook(rows, *labels).save("a.xlsx")
    expected = mm.load_encounter("fight.toml").replace(rules=None)
    assert mm.load_encounter("a.csv") == mm.load_encounter("a.xlsx") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,pl\nAct 2\nAnn,8", "row 2.*only 'Act 2'. If that is a label"),
        ("pl,name\nMinions\n8,Ann", "row 2.*only 'Minions'. If that is a label"),
        ("name,pl\nAnn,8\nVillains\nBo,7", "row 2.*on no side"),
        ("name,pl,side\nVillains\nAnn,8,hero", "row 3.*contradicts the label"),
    ],
)
def test_other_labels_are_named_as_the_cause(text, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.read_characters(text)


def test_melee_is_close_range():
    for text in ("pl,range\n8,Melee", 'name = "A"\npl = 8\nattacks = [{ range = "melee" }]'):
        assert mm.read_characters(text)[0].attacks[0].range == "close"
    assert mm.attack(bonus=1, rank=1, defense=1, resistance=1, range="Melee").inputs["range"] == "close"


def test_headings_in_any_case_are_one_list_in_order():
    text = '[[{}]]\nname = "A"\npl = 1\nnotes = """\n[[Villains]]"""\n[[{}]]\nname = "B"\npl = 2\n'
    text += '[[{}]]\nrank = 1\n[[{}]]\nrank = 2\n[{}.Armor]\nflight = 1\n[[{}]]\nname = "C"\npl = 3\n'
    typed = [
        "villains",
        " Villains ",
        "villains.attacks",
        "VILLAINS.Attacks",
        "Villains.Conditional",
        "villains",
    ]
    _, second, _ = found = mm.read_characters(text.format(*typed))
    assert found == mm.read_characters(text.format(*map(str.lower, typed)))
    assert (names(found), len(second.attacks), list(second.conditional)) == (["A", "B", "C"], 2, ["Armor"])
    assert found[0].notes == ("[[Villains]]",)


@pytest.mark.parametrize(("name", "pl"), [("Unit 7 #1", 4), ("unit 7 #2", 5), ("Unit 71", 3), ("łucja", 8)])
def test_one_character_is_picked_by_any_name(name, pl, pipe):
    Path("act #2.csv").write_text(ROSTER, encoding="utf-8")
    Path("one.toml").write_text(f'file = "roster.csv#{name}"', encoding="utf-8")
    pipe(ROSTER.encode())
    for path in (f"roster.csv#{name}", f"act #2.csv#{name}", f"-#{name}", "one.toml"):
        assert run(["sheet", path, "--out", "out.toml"]) == 0
        assert [each.pl for each in mm.load_characters("out.toml")] == [pl]
        assert mm.load_characters(path) == mm.load_characters("out.toml")


@pytest.mark.parametrize(
    "text", [ROSTER, "Act 2\n\n" + ROSTER.replace(",", "\t"), TOML, STAT_BLOCK, document()], ids=range(5)
)
def test_text_and_standard_input_give_what_a_file_does(text, pipe):
    name = "a.toml" if text == TOML else "a.csv" if "Unit 71" in text else "a.txt"
    Path(name).write_text(text, encoding="utf-8")
    pipe(text.encode())
    assert mm.read_characters(text) == mm.load_characters("-") == mm.load_characters(name)
    assert names(mm.read_characters(f"```text\n{text}\n```\n")) == names(mm.load_characters(name))


@pytest.mark.parametrize("comment", ["// From Foundry\r\n\n  // {1}\n", "/* From\nFoundry */ "])
def test_comments_may_stand_above_json(comment):
    text = json.dumps(actor())
    assert mm.read_characters(comment + text) == mm.read_characters(text)
    Path("a.json").write_text(comment + "{ name")
    with pytest.raises(mm.InputError, match=f"JSON is damaged.*line {comment.count(chr(10)) + 1} "):
        mm.load_characters("a.json")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"pl,name\n1,A\n2,B\x81", ["A", "B\ufffd"]),
        ("pl,name\n1,Łucja\n2,B".encode() + b"\xff", ["Łucja", "B\ufffd"]),
        ("pl,name\n1,Zoé Noël\n2,".encode("cp1252") + "é".encode(), ["Zoé Noël", "Ã©"]),
        ("pl,name\n1,Łucja\n2,Bo".encode("utf-16")[:-1], ["Łucja", "B\ufffd"]),
    ],
)
def test_bytes_that_cannot_be_decoded_earn_a_note(data, expected, capsys):
    Path("a.txt").write_bytes(data)
    with pytest.warns(Notice, match="a.txt could not be decoded, first in line 3"):
        assert names(mm.load_characters("a.txt")) == expected
    assert run(["sheet", "a.txt"]) == 0
    assert capsys.readouterr().err.count("Note: Some letters of a.txt") == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sound_text_earns_none(encoding):
    assert names(mm.read_characters("pl,name\n1,Zoë’s".encode(encoding))) == ["Zoë’s"]


def test_workbooks_and_portfolios_need_no_name(pipe):
    mm.save(characters := mm.load_characters("roster.csv"), "a.xlsx")
    pipe(Path("a.xlsx").read_bytes())
    assert mm.load_characters("-") == characters
    assert names(mm.read_characters(portfolio())) == names(mm.read_characters(document()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("roster.csv", "load_characters"),
        (Path("a"), "load_characters"),
        ('file = "-"', "no such"),
    ],
)
def test_bad_text(text, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.read_characters(text)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("fight - --trials 20", TOML),
        ("matchups --heroes -#Łucja --villains -", ROSTER),
        ("compare - fight.toml --trials 20", TOML),
        ("attack --character - --target pl8 --trials 0", "name,pl\nAnn,8"),
        ("sweep attack --character - --target pl8 --trials 0", ROSTER),
        ("effective-pl - --trials 20", "name,pl\nAnn,8"),
        ("vers -", "name,agility,intuition\nAnn,2,1"),
    ],
)
def test_commands_take_standard_input(line, text, pipe, capsys):
    pipe(text.encode())
    assert run(shlex.split(line)) == 0
    assert ("Łucja" if text == ROSTER else "Ann" if "compare" not in line else "%") in capsys.readouterr().out


def test_an_encounter_takes_files_as_the_command_line_does():
    Path("pl9").mkdir()
    mixed = ["roster.csv#Łucja", Path("fight.toml"), "pl9", mm.Character(name="Cy", pl=1)]
    encounter = mm.Encounter(heroes=mixed, villains="*.toml")
    assert (names(encounter.heroes), names(encounter.villains)) == (["Łucja", "Ann", "PL 9", "Cy"], ["Bo"])
    assert encounter.villains[0].notes == ("Only the characters of fight.toml were used, not its rules.",)
    assert list(encounter.replace(heroes="roster.csv").heroes) == mm.load_characters("roster.csv")
    for text, cause in {"partty.toml": "partty.toml: there is no such file", "brick": "power level"}.items():
        with pytest.raises(mm.InputError, match=cause):
            mm.Encounter(heroes=text, villains="pl1")


@pytest.mark.parametrize(
    "line",
    [
        "fight --heroes big.csv --villains pl1",
        "fight --heroes big.xlsx --villains pl1",
        "fight --heroes big.toml --villains pl1",
        "fight big.csv",
        "fight including.toml",
        "report big.csv --out a.pdf",
        "effective-pl big.csv",
        "team-check --bonus 1 --dc 1 --helpers big.csv",
    ],
)
def test_a_crowd_is_refused_before_it_is_read(line, capsys):
    """Reading on would meet the fault at the end."""
    Path("big.csv").write_text("name,pl\n" + "A,1\n" * 2000 + '"')
    Path("big.toml").write_text("[[heroes]]\npl = 1\n" * 502 + "wrong = 1")
    Path("including.toml").write_text('villains = "pl1"\n[[heroes]]\nfile = "big.csv"')
    if "xlsx" in line:
        workbook([["name", "pl"], *[["A", 1]] * 2000, ["=A1"]]).save("big.xlsx")
    assert run(line.split()) == 2
    assert "this holds more" in capsys.readouterr().err


def test_a_full_side_fits_with_a_label_and_a_header_for_each():
    Path("a.csv").write_text("Heroes\nname,pl\nA,1\n" * 500)
    assert len(mm.load_characters("a.csv", side="heroes")) == 500


@pytest.mark.parametrize("name", ["roster.csv", "party.toml"])
def test_sheet_adds_to_a_file_that_it_read_whole(name):
    mm.save(before := mm.load_characters("roster.csv"), name)
    assert run(["sheet", name, "pl9", "--out", name]) == 0
    assert mm.load_characters(name) == before + mm.lineup("pl9")


def test_any_merging_and_hiding_gives_characters_or_a_message():
    dice = random.Random(1)
    for _ in range(40):
        book = workbook([["name", "pl", "will"], ["Heroes"], *([name, 4, 2] for name in "ABC")])
        row, column = dice.randint(1, 6), dice.randint(1, 4)
        book.active.merge_cells(None, row, column, row + dice.randint(0, 2), column + dice.randint(0, 2))
        book.active.row_dimensions[dice.randint(1, 6)].hidden = True
        try:
            assert all(type(each.name) is str and each.pl in (2, 4) for each in loaded(book))
        except mm.InputError as error:
            assert "row" in str(error) or "no characters" in str(error)


def test_an_accent_matches_however_it_is_stored():
    Path("a.csv").write_text("name,pl\nZoe,1\nZoe\u0308,2", encoding="utf-8")
    assert [mm.load_characters(f"a.csv#{name}")[0].pl for name in ("zoe", "Zo\xeb")] == [1, 2]
