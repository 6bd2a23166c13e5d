"""Encounter and character files in TOML."""

import re
import tomllib
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.formats.starter import starter_text

FORMAT_1 = Path(__file__).parent / "data" / "format-1.toml"
EXAMPLES = Path(__file__).parent.parent / "examples"
FOE = "[[villains]]\npl = 5\n"


@pytest.fixture
def write(tmp_path):
    def written(text, name="file.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return written


def test_format_1_still_opens():
    encounter = mm.load_encounter(FORMAT_1)
    built, ally, drone, _, boss = encounter.fighters
    assert encounter.names == ["Built", "Ally", "Drone 1", "Drone 2", "Boss"]
    assert (built.dodge, built.toughness, built.concealment) == (8, 9, "total")
    assert [(each.bonus, each.rank) for each in built.attacks] == [(10, 9), (None, 8), (7, 6)]
    assert (ally.toughness, ally.will, ally.dodge) == (8, 9, 7)
    assert (drone.minion, drone.fortitude, drone.will, boss.pl) == (True, "immune", "absent", 13)
    assert (encounter.rules.die, len(encounter.rules.changes())) == ("3d6", 14)
    assert (encounter.villain_tactics.target, encounter.surprised) == ("focus", "villains")
    assert built.to_dict() == tomllib.loads(FORMAT_1.read_text())["heroes"][0] | {
        "tactics": {"preset": "typical"}
    }


def test_saving_loses_nothing(tmp_path):
    encounter, path = mm.load_encounter(FORMAT_1), tmp_path / "out.toml"
    mm.save(encounter, path)
    assert mm.load_encounter(path).to_dict() == encounter.to_dict()
    assert mm.load_characters(path) == list(encounter.fighters)
    twins = [mm.Character(name='“A” − \\ """ \xa0# \'\'\'\r\n"', pl=3)] * 2
    mm.save(twins, path)
    assert mm.load_characters(path) == twins
    mm.save(twins[0], path)
    assert mm.load_characters(path) == twins[:1]


@pytest.mark.parametrize(
    "name", ["lone-boss", "rival-team", "leader-and-minions", "rescue", "siege", "ringleader", "causeway"]
)
def test_examples_share_a_legal_party(name):
    encounter = mm.load_encounter(EXAMPLES / f"{name}.toml")
    assert list(encounter.heroes) == mm.load_characters(EXAMPLES / "party.toml")
    assert [hero.pl for hero in encounter.heroes] == [10] * 4
    assert {each.breaches + each.all_not_modelled + each.notes for each in encounter.fighters} == {()}


def test_the_starter_loads_with_its_suggestions_switched_on(write):
    assert len(mm.load_encounter(write(starter_text())).fighters) == 7
    write("pl = 3", "party.toml")
    encounter = mm.load_encounter(write(re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", starter_text())))
    assert (len(encounter.heroes), encounter.rules.die, encounter.surprised) == (3, "3d6", "villains")
    parts = (encounter.bystanders, encounter.tasks, encounter.endings, encounter.rules.custom)
    assert ([*map(len, parts)], encounter.gm_rerolls, encounter.villains[-1].arrives) == ([3, 1, 1, 1], 2, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_type_it(write, encoding):
    text = (
        'FORMAT = 1\r\nName = “Zoë”\r\nPL\xa0= 8.0\r\n"Hero Points" = +2\r\ninitiative = –1 # it’s "slow\r\n'
    )
    text += (
        'Attacks = [{ Name = "A – B", Linked = [{ Effect = "Weaken" }] }]\r\nTactics = { Target = "First" }'
    )
    attack = mm.Attack(name="A – B", linked=[mm.Attack(effect="weaken")])
    expected = mm.Character(
        name="Zoë", pl=8, hero_points=2, initiative=-1, attacks=[attack], tactics=mm.Tactics(target="first")
    )
    assert mm.load_characters(write(text.encode(encoding))) == [expected]


def test_includes_are_relative_and_keys_override(write):
    write('file = "b.csv"\nminion = true', "sheets/a.toml")
    write("name,pl\nRat,2", "sheets/b.csv")
    write("agility = 2\nbought = { dodge = 3, will = 1 }", "built.toml")
    text = "[[heroes]]\nfile = 'sheets\\a.toml'\ncount = 2\n[[heroes]]\nfile = 'built.toml'\ndodge = 9\n"
    rat, other, built = mm.load_characters(write(text))
    assert (rat.name, other.name, rat.minion, built.dodge, built.will) == ("Rat 1", "Rat 2", True, 9, 1)


def test_an_included_encounter_gives_one_side_and_reports_its_rules(write):
    write('heroes = "2 x pl9"\nvillains = "pl3"\n[rules]\ndie = "3d6"', "old.toml")
    encounter = mm.load_encounter(write('[[heroes]]\nfile = "old.toml"\n' + FOE))
    assert [hero.pl for hero in encounter.heroes] == [9, 9]
    assert "not its rules" in encounter.heroes[0].notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew_key = 1", "newer mmstats"),
        ('format = "one"', "format must be 1, not 'one'"),
        ('[[heroes]]\nname = "A"\ntoughnes = 3', r"heroes\[1\] \('A'\).*Did you mean 'toughness'"),
        ("[[heros]]\npl = 3", "Did you mean 'heroes'"),
        ("[[heroes]]\npl = 3\ncont = 2", "Did you mean 'count'"),
        ("pl = 3\nattacks = [{ rnak = 2 }]", r"attacks\[1\].*Did you mean 'rank'"),
        (FOE + "[rules]\ndye = 1", "rules.*Did you mean 'die'"),
        ("pl = 3\nPL = 4", "'pl' is given twice"),
        ("pl = 8.5", "pl must be a whole number from 0 to 100, not 8.5"),
        ("pl = 3\ncount = 0", "count must be a whole number from 1 to 500, not 0"),
        ("pl = 3\nname = Ember", "line 2.*name = Ember"),
        ("heroes = [3]", "an entry must be a table"),
        ("[[characters]]\npl = 1\n" + FOE, "cannot go with"),
        ('file = "a.toml"\nlineup = "pl3"', "cannot share"),
        ('file = "gone.toml"', "gone.toml: there is no such file"),
        ('file = "file.toml"', "file.toml includes file.toml"),
        ("[[heroes]]\npl = 1\ncount = 500\n" + FOE, "at most 500 fighters, not 501"),
        (FOE, "needs heroes and villains"),
        ("", "no characters"),
        ("\0\1\2", "not text"),
        pytest.param("pl = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("pl = " + "9" * 5000, "not valid TOML", id="long number"),
    ],
)
def test_bad_files_name_the_cause(write, text, message):
    with pytest.raises(mm.InputError, match=f"file.toml: .*{message}"):
        mm.load_encounter(write(text))


def test_limits(write):
    with pytest.raises(mm.InputError, match="at most 20 MB"):
        mm.load_characters(write(b"#" * 20_000_001))
    write('file = "b.toml"', "a.toml")
    with pytest.raises(mm.InputError, match=r"b\.toml includes a\.toml includes b\.toml"):
        mm.load_characters(write('file = "a.toml"', "b.toml"))
    write("pl = 1", "0.toml")
    for level in range(1, 25):
        top = write(f'[[characters]]\nfile = "{level - 1}.toml"\n' * 10, f"{level}.toml")
    with pytest.raises(mm.InputError, match="at most 20 deep"):
        mm.load_characters(top)
    with pytest.raises(mm.InputError, match="at most 100,000 characters"):
        mm.load_characters(top.with_name("15.toml"))


@pytest.mark.parametrize("thing", [[], "pl10", [3], None])
def test_a_refused_save_keeps_the_old_file(write, thing):
    path = write("old")
    with pytest.raises(mm.InputError, match="give an Encounter"):
        mm.save(thing, path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_broken_unicode_is_refused(tmp_path):
    with pytest.raises(mm.InputError, match="only valid Unicode"):
        mm.save(mm.Character(name="A\ud800", pl=1), tmp_path / "a.toml")
