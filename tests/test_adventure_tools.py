"""Balancing, comparing and sweeping adventures."""

import json
from pathlib import Path

import pytest
from fighting import error_of

import mmstats as mm
from mmstats.characters.adventure_variants import varied_adventure
from mmstats.cli.app import run

RUN = {"trials": 1500, "seed": 1}
DOCKS = mm.Encounter(
    name="Docks",
    heroes=[{"name": "Ann", "pl": 10}, {"name": "Bo", "pl": 10}],
    villains=[{"name": "Thug", "pl": 8, "count": 2}],
)
LAIR = DOCKS.replace(name="Lair", villains=[{"name": "Boss", "pl": 12}])
NIGHT = mm.Adventure(name="Night", scenes=[mm.Scene(encounter=DOCKS, rest=1), LAIR])


def read(night, side, trait="pl"):
    return [[getattr(each, trait) for each in getattr(met, side)] for met in night._staged]


@pytest.mark.parametrize(
    ("changes", "scene", "side", "trait", "found"),
    [
        ({"villain_pl": 14}, None, "villains", "pl", [[10, 10], [14]]),
        ({"villain_pl": 14}, "docks", "villains", "pl", [[14, 14], [12]]),
        ({"Boss.will": 3}, None, "villains", "will", [[8, 8], [3]]),
        ({"Boss.will": 3, "Thug.count": 1}, "Docks", "villains", "will", [[8], [3]]),
        ({"Ann.will": 3, "distance": 30}, "Lair", "heroes", "will", [[3, 10], [3, 10]]),
        ({"party_size": 3}, None, "heroes", "name", [["Ann 1", "Bo", "Ann 2"]] * 2),
        ({"Ann.arrives": 2}, "Lair", "heroes", "arrives", [[None, None], [2, None]]),
        ({"Ann.bruises": 2}, None, "heroes", "bruises", [[2, 0], [0, 0]]),
    ],
)
def test_a_change_is_made_where_it_belongs(changes, scene, side, trait, found):
    changed = varied_adventure(NIGHT, changes, scene)
    assert read(changed, side, trait) == found
    assert not list(changed._notes())


def test_a_changed_party_does_not_keep_the_first_scenes_switch():
    shade = mm.Character(name="Shade", pl=10, conditional={"dark": {"dodge": 15}})
    night = mm.Adventure(scenes=[DOCKS.replace(heroes=[shade], switches=["dark"]), LAIR])
    assert read(varied_adventure(night, {"Shade.will": 3}), "heroes", "dodge") == [[15], [10]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hero_pl": [9, 10], "scene": "Lair"}, "nothing that is varied belongs to the scene 'Lair'"),
        ({"rest": [1, 2], "scene": "Lair"}, "after the last"),
        ({"Nobody.will": [1, 2]}, "unknown fighter"),
        ({"Rope.dc": [1, 2]}, "no scene has"),
        ({"villains": ["pl1", "pl2"]}, "in which scene"),
        ({"rest": [1, 2], "scene": "Attic"}, "unknown scene"),
    ],
)
def test_what_cannot_be_varied_is_refused(arguments, message):
    with pytest.raises(mm.InputError, match=message):
        mm.compare(NIGHT, **arguments)


def test_an_encounter_has_no_scenes_and_an_adventure_is_no_fight():
    for call in (lambda: mm.balance(DOCKS, scene="Docks"), lambda: mm.compare(DOCKS, rest=[1, 2])):
        with pytest.raises(mm.InputError, match="is for an adventure"):
            call()
    with pytest.raises(mm.InputError, match="'Night' is an adventure"):
        mm.upgrades(NIGHT)


def test_each_version_and_cell_is_the_adventure_with_that_seed(tmp_path):
    rested = NIGHT.replace(scenes=[mm.Scene(encounter=DOCKS, rest=9), LAIR])
    alone = [mm.adventure(each, **RUN) for each in (NIGHT, rested)]
    chances = [each.completed.simulated for each in alone]
    compared = mm.compare(NIGHT, rest=[1, 9], **RUN)._frame
    assert compared["simulated"].tolist() == chances
    assert compared["difference"][1] == pytest.approx(chances[1] - chances[0])
    assert compared["difference_low"][1] > 0
    for _ in range(2):  # The second is read from the checkpoint.
        swept = mm.sweep(mm.adventure, NIGHT, rest=[1, 9], checkpoint=tmp_path / "cells.jsonl", **RUN)
        assert swept._frame["simulated"].tolist() == chances
        ends = {(row["rest"], row["outcome"]): row["simulated"] for row in swept._outcome_frame.records()}
        assert ends[9, "Ends in Lair"] == pytest.approx(alone[1]._frame["ends_here"][1])
        assert sum(ends.values()) == pytest.approx(2)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({}, "lower the villains' PL in each scene by 1 (the highest from 12 to 11)"),
        ({"scene": "Lair"}, "lower the villains' PL in Lair from 12 to 1"),
        ({"vary": "toughness", "fighter": "Boss"}, "lower Boss's Toughness in Lair from 12 to"),
        ({"vary": "party_size"}, "heroes instead of 2"),
        ({"vary": "award"}, "raise the hero points awarded after Docks from 0 to"),
    ],
)
def test_balance_finds_the_value_nearest_its_aim(arguments, advice):
    result = mm.balance(NIGHT, win=0.85, **arguments, **RUN)
    assert advice in result.advice
    misses = {value: abs(each.completed - 0.85) for value, each in result._results.items()}
    assert misses[result.value] <= min(misses.values()) + 4 * error_of(0.85, RUN["trials"])
    assert mm.adventure(result.best, **RUN).completed == result.completed


@pytest.mark.parametrize(
    ("awards", "axis", "advice"),
    [
        ((1, 1), "Hero points awarded after each scene", "each scene from 1 to {}:"),
        ((0, 1), "Highest value of the hero points awarded after any scene", "(the highest from 1 to {}):"),
    ],
)
def test_balance_says_when_its_number_is_the_highest_of_several(awards, axis, advice):
    night = NIGHT.replace(scenes=[*(mm.Scene(encounter=DOCKS, award=each) for each in awards), LAIR])
    result = mm.balance(night, vary="award", win=0.95, trials=300, seed=1)
    assert [each.award for each in result.best.scenes[:2]] == [each + result.value - 1 for each in awards]
    assert advice.format(result.value) in result.advice
    assert result.plot().get_xlabel() == axis


def test_a_change_that_leaves_a_walkover_a_walkover_is_not_called_idle():
    easy = DOCKS.replace(villains="pl1")
    night = NIGHT.replace(scenes=[easy, easy])
    run = {"vary": "gm_rerolls", "trials": 200, "seed": 1}
    awarded = mm.balance(night, **run | {"vary": "award"})
    assert {*awarded.table.simulated} == {1}
    assert "no difference" not in str(awarded)
    minions = easy.replace(villains=[{"pl": 1, "minion": True}])
    assert "no difference" in str(mm.balance(NIGHT.replace(scenes=[minions, minions]), **run))


def test_a_comparison_names_the_rules_that_all_its_adventures_share():
    run = {"trials": 20, "seed": 1}
    assert str(mm.compare(NIGHT, award=[0, 1], die="3d6", **run)).endswith("house rules: die=3d6.")
    assert str(mm.compare(NIGHT, die=["d20", "3d6"], **run)).endswith("seed 1.")


def test_the_command_line_takes_an_adventure(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mm.save(NIGHT, "night.toml")

    def answer(*words):
        assert run([*words, "--trials", "500", "--seed", "1", "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    found = answer("balance", "night.toml", "--scene", "Lair", "--save", "fair.toml")
    assert read(mm.load_adventure(Path("fair.toml")), "villains") == [[8, 8], [found["value"]]]
    compared = answer("compare", "night.toml", "fair.toml")["table"]
    assert compared[1]["simulated"] == found["completed"]["simulated"]
    ruled = ("--rule", "attack = value + 9; who=heroes", "--rule", "custom=no,yes")
    without, helped = answer("sweep", "adventure", "night.toml", *ruled)["table"]
    assert compared[0]["simulated"] == without["simulated"] < helped["low"]


def test_one_scene_is_an_encounter_for_the_fresh_party(mmstats):
    mm.save(NIGHT.replace(scenes=[DOCKS, LAIR.replace(heroes="pl1", distance=30)]), "night.toml")
    lair = LAIR.replace(distance=30)
    assert mm.load_encounter("night.toml#lair") == mm.load_adventure("night.toml").encounters["Lair"] == lair
    assert mm.load_characters("night.toml#Docks", side="villains")[0].pl == 8
    found = json.loads(mmstats("fight night.toml#Lair --trials 300 --seed 1 --format json").out)
    assert found["win"]["simulated"] == mm.fight(lair, trials=300, seed=1).win.simulated
    assert "Boss" in mmstats("sheet night.toml#Lair").out
    assert "Known: Docks, Lair" in mmstats("upgrades night.toml#Attic", 2).err
    assert "FILE#SCENE" in mmstats("matchups night.toml", 2).err
    assert "left as it is" in mmstats("balance night.toml#Lair --save night.toml", 2).err


def test_sliders_move_an_adventure():
    box = mm.explore(NIGHT, scene="Docks", trials=200, seed=1)
    assert box.result.adventure._staged == NIGHT._staged
    box.controls["villain_pl"].value, box.controls["rest"].value = 11, 4
    assert read(box.result.adventure, "villains") == [[11, 11], [12]]
    assert box.result.adventure.scenes[0].rest == 4
    assert str(box.result.completed) in box.text.value


def test_the_scene_after_one_that_may_be_lost_is_reached_for_certain():
    night = NIGHT.replace(scenes=[mm.Scene(encounter=DOCKS, must_win=False), LAIR])
    assert ["Lair", "100%"] in [line.split()[:2] for line in str(mm.adventure(night, **RUN)).splitlines()]
