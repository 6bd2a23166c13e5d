"""Scenes and custom rules in files, in plain tables, and in print."""

import random
import tomllib
from pathlib import Path

import pytest

import mmstats as mm

FILE = Path(__file__).parent / "data" / "scene.toml"
SCENE = mm.load_encounter(FILE)


def test_every_key_of_a_scene_loads():
    nettlewick, keelhaul = SCENE.heroes
    assert (nettlewick.bruises, keelhaul.staggered, keelhaul.fatigue, SCENE.gm_rerolls) == (1, True, 1, 2)
    assert [(each.arrives, each.flees[:13]) for each in SCENE.villains[1:]] == [(3, "out('Sexton')")] * 6
    assert SCENE.names[-3:] == ["Verger 1", "Verger 2", "Verger 3"]
    assert (SCENE.tasks[0].successes, SCENE.endings[0].result, SCENE.rules.custom[1].uses) == (3, "loss", 3)


def test_the_files_tables_make_the_same_encounter_in_python():
    table = tomllib.loads(FILE.read_text())
    del table["format"]
    assert mm.Encounter(**table) == SCENE


def test_a_table_in_python_takes_a_file_or_a_lineup():
    encounter = mm.Encounter(
        heroes={"file": FILE, "bruises": 2},
        villains=[{"lineup": "brick pl8", "count": 2, "arrives": 2}, "pl3"],
        bystanders=str(FILE),
    )
    assert [each.bruises for each in encounter.heroes] == [2, 2]
    assert encounter.names[2:6] == ["Brick 1", "Brick 2", "PL 3", "Verger 1"]
    assert "not its rules, gm_rerolls, tasks, endings" in encounter.heroes[0].notes[0]
    for entry, words in [
        ({"pl": 3, "cuont": 2}, r"villains\[1\].*Did you mean 'count'"),
        ({"pl": 3, "count": 0}, "count must be"),
        ({"file": 3}, "name of a file"),
        ({"lineup": "400 x pl1", "count": 400}, "at most 500"),
    ]:
        with pytest.raises(mm.InputError, match=words):
            mm.Encounter(heroes="pl3", villains=[entry])


def test_a_saved_scene_is_the_file_that_one_would_type(tmp_path):
    mm.save(SCENE, path := tmp_path / "out.toml")
    assert mm.load_encounter(path) == SCENE
    typed = tomllib.loads(FILE.read_text().replace('"fatigued"', "1"))
    assert tomllib.loads(path.read_text()) == typed
    assert all(f"[[{name}]]" in path.read_text() for name in ("tasks", "endings", "rules.custom"))


def test_only_true_copies_are_saved_with_a_count(tmp_path):
    draw, path = random.Random(1), tmp_path / "out.toml"
    names = [None, "Thug", "Thug 1", "Thug 2", "Thug 3", "Unit 7 #1", "Unit 7 #2", "Unit 1", "Unit 2", "PL 1"]
    for _ in range(150):
        start = draw.randrange(len(names))
        chosen = names[start : start + draw.randint(1, 4)] + draw.choices(names, k=draw.randint(0, 2))
        characters = [mm.Character(name=name, pl=draw.choice([1, 1, 1, 2])) for name in chosen]
        mm.save(characters, path)
        assert [each.to_dict() for each in mm.load_characters(path)] == [
            each.to_dict() for each in characters
        ]


def test_keys_and_headings_of_a_scene_may_be_in_any_case(tmp_path):
    text = FILE.read_text().replace("[[rules.custom]]", "[[Rules.Custom]]", 1).replace("[[tasks", "[[Tasks")
    for key in ("dc", "when", "uses", "gm_rerolls"):
        text = text.replace(f"\n{key} =", f"\n{key.upper()} =")
    (path := tmp_path / "typed.toml").write_text(
        text.replace("[[bystanders", "[[Bystanders").replace(" - ", " – "), "utf-8"
    )
    assert mm.load_encounter(path) == SCENE


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_roster_holds_the_fighters_of_a_scene_and_refuses_the_rest(tmp_path, ending):
    path = tmp_path / f"roster{ending}"
    with pytest.raises(
        mm.InputError, match="cannot hold an encounter's name, rules, gm_rerolls, tasks, endings"
    ):
        mm.save(SCENE, path)
    odd = [mm.Character(pl=1, arrives="-1 + bruises('Sexton')", flees=text) for text in ("1", "-round < -3")]
    sides = mm.Encounter(heroes=SCENE.heroes, villains=[*SCENE.villains, *odd], bystanders=SCENE.bystanders)
    mm.save(sides, path)
    assert mm.load_encounter(path) == sides


def test_a_roster_as_people_type_it():
    rows = "Name,PL,Bruised,Staggered,Fatigue,Arrival,Flees\nHeroes\nAnn,9,2,x,Exhausted,-,no\nFoes\n"
    rows += "Bob,9,,no,yes,3,staggered\nCivilians\nCy,0"
    ann, bob, _ = mm.read_characters(rows)
    assert (ann.bruises, ann.staggered, ann.fatigue, ann.arrives, ann.flees) == (2, True, 2, None, None)
    assert (bob.staggered, bob.fatigue, bob.arrives, bob.flees) == (False, 1, 3, "staggered")


def test_bystanders_of_a_file_never_join_a_side(tmp_path):
    (path := tmp_path / "town.toml").write_text('heroes = "pl10"\nbystanders = "2 x pl0"')
    (hero,) = mm.load_characters(path, side="heroes")
    assert "not its bystanders" in hero.notes[0]
    assert [each.pl for each in mm.load_characters(path, side="bystanders")] == [0, 0]
    assert [each.pl for each in mm.load_characters(path, side="villains")] == [10]
    with pytest.raises(mm.InputError, match="no bystanders"):
        mm.load_characters(FILE.with_name("format-1.toml"), side="bystanders")


def test_a_printed_scene_tells_all_of_itself():
    text = " ".join(str(SCENE).split())
    for words in [
        "Nettlewick: starts with 1 bruise.",
        "Keelhaul: starts staggered and fatigued.",
        "Ringer ×6: each arrives in round 3; flees when out('Sexton') or out('Ringer') >= 4.",
        "Cut the rope: Athletics against DC 20, for 3 degrees of success, by Nettlewick.",
        "The bell tolls: the heroes lose when round > 8",
        "2 rerolls",
        "Hardy (degrees",
    ]:
        assert words in text
    assert "In a fight: starts staggered and fatigued." in str(SCENE.heroes[1])
    assert "In a fight" not in str(SCENE.villains[0])


def test_the_tactics_of_copies_are_told_once_if_all_share_them():
    thugs = {"name": "Thug", "pl": 3, "count": 2, "tactics": "expert"}
    assert "; Thug ×2 expert" in str(mm.Encounter(heroes="pl3", villains=thugs))
    mixed = mm.Encounter(heroes="pl3", villains=[thugs, {"name": "Thug 3", "pl": 3}])
    assert "; Thug 1 expert; Thug 2 expert" in str(mixed)
