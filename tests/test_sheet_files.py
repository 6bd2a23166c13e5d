"""Every way in which a sheet reaches the library and the command line."""

import io
import json
import sys
from pathlib import Path

import pytest
from exported import STAT_BLOCK, actor, document, portfolio, zipped

import mmstats as mm
from mmstats.cli.app import run

NAMES = ["Tin Héron", "Kiln Témoin", "Marée"]


@pytest.fixture(autouse=True)
def party(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("party").mkdir()
    for name, text in {"a.txt": STAT_BLOCK, "B.xml": document(), "c.json": json.dumps(actor())}.items():
        Path("party", name).write_text(text, encoding="utf-8")


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def names(path):
    return [each.name for each in mm.load_characters(path)]


def test_a_folder_is_read_in_order_and_says_what_it_passes():
    Path("party/.DS_Store").write_bytes(b"\0")
    Path("party/retired").mkdir()
    assert names("party") == NAMES
    assert mm.load_characters("party")[0].notes[-1].endswith("not read: .DS_Store, retired.")


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("shopping.txt", "eggs", "shopping.txt: line 1"),
        ("fight.toml", 'heroes = "pl10"\nvillains = "pl10"', "fight.toml is an encounter"),
        ("all.toml", 'file = "."', "may not include each other"),
    ],
)
def test_a_bad_file_in_a_folder_is_an_error(name, text, reason):
    Path("party", name).write_text(text)
    with pytest.raises(mm.InputError, match=reason):
        names("party")


@pytest.mark.parametrize("name", ["heron", "heron.TXT", "heron.sheet", "heron.json", "Dr. Heron"])
def test_text_under_any_name(name):
    Path(name).write_bytes(STAT_BLOCK.replace("\n", "\r\n").encode("utf-16"))
    assert mm.load_characters(name) == mm.load_characters("party/a.txt")


def test_terminal_colors_are_dropped():
    Path("heron.txt").write_text(STAT_BLOCK.replace("STR", "\x1b[1;31mSTR\x1b[0m"), encoding="utf-8")
    assert mm.load_characters("heron.txt") == mm.load_characters("party/a.txt")


def test_standard_input(pipe):
    toml = b'name = "Piped"\npl = 8'
    sheets = [STAT_BLOCK.encode("cp1252"), portfolio(), json.dumps(actor()).encode(), toml]
    for data, name in zip(sheets, [*NAMES, "Piped"], strict=True):
        pipe(data)
        assert names("-") == names("-") == [name]
    pipe(b"")
    with pytest.raises(mm.InputError, match="standard input: it is empty"):
        names("-")
    pipe(b" " * 20_000_001)
    with pytest.raises(mm.InputError, match="at most 20 MB"):
        names("-")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"%PDF-1.7\n", "a PDF. Copy"),
        (b"\x89PNG\r\n\x1a\n\0", "an image. Type"),
        (b"\xff\xd8\xff\xe0\0", "an image. Type"),
        (b"{\\rtf1 Dodge 8}", "document. Copy"),
        (b"\xd0\xcf\x11\xe0\0", "old Word"),
        (zipped({"word/document.xml": ""}), "document. Copy"),
        (zipped({"a.txt": STAT_BLOCK}), "Unpack it"),
    ],
    ids=range(7),
)
def test_documents_and_images_are_refused_with_advice(data, reason):
    Path("hero.txt").write_bytes(data)
    with pytest.raises(mm.InputError, match=reason):
        names("hero.txt")


def test_an_encounter_includes_sheets_and_folders():
    Path("fight.toml").write_text('[[heroes]]\nfile = "party"\n[[villains]]\nfile = "party/a.txt"\nwill = 9')
    encounter = mm.load_encounter("fight.toml")
    assert [each.name for each in encounter.heroes] == NAMES
    assert (encounter.villains[0].parry, encounter.villains[0].will) == (9, 9)


def test_sheet_saves_what_was_read_and_shows_the_notes(capsys, pipe):
    pipe(STAT_BLOCK.encode())
    assert run(["sheet", "-", "party/B.xml", "party/*.json", "--out", "all.toml"]) == 0
    assert mm.load_characters("all.toml") == mm.load_characters("party")
    told = " ".join(capsys.readouterr().err.split())
    assert "Tin Héron: Screech, assumed" in told
    assert "Marée, not modelled: Tide Tables; Fins: Swimming 5" in told


def test_a_fight_tells_the_notes_again(capsys, pipe):
    pipe(json.dumps(actor("Boss")).encode())
    sides = ["--heroes", "party/a.txt", "party/B.xml", "--villains", "-"]
    assert run(["fight", *sides, "--trials", "200", "--full"]) == 0
    told = " ".join("".join(capsys.readouterr()).split())
    for words in ("Screech, assumed", "Teleport 4", "Potter's Luck", "Tide Tables"):
        assert words in told
