"""`suggest` builds varied encounters that earn the verdict, and that every hero can take part in."""

import json
import math
import shlex

import matplotlib.pyplot as plt
import pytest

import mmstats as mm
from mmstats.characters.foes import foes
from mmstats.characters.lineups import stem
from mmstats.cli.app import run
from mmstats.fights.verdicts import DRAGS

PAIR = "2 x pl8"
QUICK = {"trials": 300, "seed": 1}


@pytest.fixture(scope="module")
def robots():
    return mm.suggest(PAIR, verdict="hard", tags=["robot"], options=3, trials=1500, seed=1)


def test_options_differ_in_kind_and_earn_the_verdict_on_other_dice(robots):
    assert robots.reached and robots.table["kind"].nunique() == 3
    for option, row in zip(robots.options, robots.table.itertuples(), strict=True):
        again = mm.fight(option, trials=1500, seed=99)
        assert again.verdict == row.verdict == "hard"
        assert again.win == pytest.approx(row.simulated, abs=4 * math.sqrt(0.5 / 1500))
        assert all("robot" in foes()[stem(each.name)].tags for each in option.villains)
        listed = mm.Encounter(heroes=PAIR, villains=row.villains).villains
        assert [(each.name, each.attacks) for each in listed] == [
            (x.name, x.attacks) for x in option.villains
        ]
        assert (listed == option.villains) == (row.defenses == 0)


def test_the_figures_are_those_of_the_seed_that_is_reported(robots):
    assert mm.fight(robots.best, trials=1500, seed=1).win == robots.fights[0].win


def test_it_prints_plots_and_saves(robots, tmp_path):
    assert len(json.loads(json.dumps(robots.to_dict()))["options"]) == 3
    assert foes()[stem(robots.best.villains[0].name)].fights.split()[0] in str(robots)
    assert len(robots.plot().get_yticklabels()) == 3
    plt.close("all")
    robots.save(tmp_path / "two.toml", option=2)
    assert mm.load_encounter(tmp_path / "two.toml") == robots.options[1]
    with pytest.raises(mm.InputError, match="option must be a whole number from 1 to 3"):
        robots.save(tmp_path / "four.toml", option=4)


def test_a_foe_who_would_drag_the_fight_out_has_lower_defenses():
    wall = mm.Character(name="Wall", pl=8, attacks=[mm.Attack(bonus=5, rank=5)])
    found = mm.suggest(PAIR, verdict="hard", roster=wall, options=1, **QUICK)
    (row,), foe = found.to_dict()["table"], found.best.villains[0]
    assert row["defenses"] < 0 and foe.will == foe.toughness == foe.pl + row["defenses"]
    assert row["mean_rounds"] <= DRAGS and "For a shorter fight" in str(found)


def test_a_horde_grows_in_numbers_before_it_grows_in_pl():
    def horde(verdict):
        return mm.suggest("4 x pl8", verdict=verdict, roster="pl6 minion", options=1, **QUICK).best.villains

    easy, dire = horde("easy"), horde("dire")
    assert len(dire) > len(easy) and {each.pl for each in dire} == {each.pl for each in easy}


def test_a_foe_that_keeps_its_own_tactics_is_named():
    roster = mm.Character(name="Sly", pl=8, tactics="typical")
    found = mm.suggest(PAIR, roster=roster, tactics="simple", options=1, **QUICK)
    assert "A foe's own tactics come before simple: Sly plays typical." in found.notes


def test_a_foe_that_is_rescaled_past_its_budget_is_named():
    found = mm.suggest("2 x pl2", roster="Zoetrope Kid", options=1, verdict="fair", **QUICK)
    assert found.best.villains[0].breaches[0] in " ".join(str(found).split())


@pytest.mark.parametrize("guard", [{"immunities": ["fire"]}, {"aloft": True}, {"impervious": 20}])
def test_a_foe_that_one_hero_cannot_touch_is_passed_over(guard):
    torch = mm.Character(name="Torch", pl=8, attacks=[mm.Attack(rank=6, descriptors=["fire"])])
    gun = mm.Character(name="Gun", pl=8, attacks=[mm.Attack(range="ranged", resisted_by="will")])
    roster = [mm.Character(name="Proof", pl=9, **guard), mm.Character(name="Plain", pl=9)]
    found = mm.suggest([torch, gun], roster=roster, rescale=False, options=2, **QUICK)
    assert {stem(each.name) for option in found.options for each in option.villains} == {"Plain"}
    assert "Proof" in found.notes[0]


def test_a_hero_who_can_drop_nobody_rules_out_no_foe():
    medic = mm.Character(name="Medic", pl=8, healing=4, attacks=[])
    found = mm.suggest([medic, "pl8"], roster="pl8", options=1, **QUICK)
    assert found.options and "No attack of Medic" in str(found)


def test_without_rescaling_only_numbers_change():
    found = mm.suggest(PAIR, roster="brick pl7, 3 x pl5 minion", rescale=False, options=2, **QUICK)
    assert found.reached
    assert {each.pl for option in found.options for each in option.villains} <= {5, 7}


def test_an_impossible_wish_is_an_answer():
    weak = mm.suggest(PAIR, verdict="dire", roster="pl1", rescale=False, options=1, **QUICK)
    assert not weak.reached and "came nearest" in weak.advice and weak.fights[0].win > 0.4
    none = mm.suggest(PAIR, roster=mm.Character(pl=8, insubstantial=4), **QUICK)
    assert (none.reached, none.options, none.to_dict()["table"]) == (False, (), [])
    assert "touch" in str(none)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"verdict": "fare"}, "Did you mean 'fair'"),
        ({"tags": []}, "tags must be a word"),
        ({"tags": "robot", "roster": "pl8"}, "tags or roster, not both"),
        ({"roster": []}, "roster is empty"),
        ({"options": 0}, "options must be"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(mm.InputError, match=words):
        mm.suggest(PAIR, **given)


def test_the_command_saves_an_option_with_its_setting(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    line = (
        'suggest --heroes "2 x pl8" --roster "Peat Thegn" --options 2 --trials 200 --seed 1 --distance 30 '
        "--tactics simple --rule die=3d6 --format json --option 2"
    )
    assert run(shlex.split(line)) == 2
    assert "give --save" in capsys.readouterr().err
    assert run([*shlex.split(line), "--save", "night.toml"]) == 0
    saved = mm.load_encounter("night.toml")
    assert saved.name == json.loads(capsys.readouterr().out)["options"][1]["name"]
    assert (saved.distance, saved.tactics.preset, saved.rules.die) == (30, "simple", "3d6")
