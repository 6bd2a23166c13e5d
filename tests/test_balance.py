"""Balancing, comparing and sweeping fights."""

import math

import numpy as np
import pytest

import mmstats as mm
from mmstats.characters.variants import varied
from mmstats.fights.batches import FightTask, _play, gain
from mmstats.sampling.estimates import Chance, chances
from mmstats.tools import searches

DUEL = mm.Encounter(
    heroes=[mm.Character(name="Hero", pl=10, hero_points=0)], villains="pl10", tactics="simple"
)
PARTY = mm.Encounter(heroes="3 x pl10", villains="brick pl12, 2 x pl5 minion")
FEW = {"trials": 1000, "seed": 1}


def exact(changes):
    return mm.fight(varied(DUEL, changes), trials=0)


@pytest.mark.parametrize("target", [0.2, 0.38, 0.4, 0.75, 0.97])
@pytest.mark.parametrize(("vary", "fighter"), [("pl", "villains"), ("toughness", "Hero")])
def test_best_is_the_nearest_by_the_exact_odds(target, vary, fighter):
    wins = {value: exact({f"{fighter}.{vary}": value}).win for value in range(26) if value or vary != "pl"}
    result = mm.balance(DUEL, win=target, vary=vary, fighter=fighter, **FEW)
    assert result.value == min(wins, key=lambda value: abs(wins[value] - target))
    assert result.reached
    assert result.best == varied(DUEL, {f"{fighter}.{vary}": result.value})


def test_small_steps_are_not_left_to_a_first_look():
    def play(trials, value):
        return Chance(*chances(random.binomial(trials, 0.9 - 0.01 * value), trials))

    random = np.random.default_rng(1)
    options = {"rising": False, "trials": 160_000, "slack": 0.0025}
    assert {searches.nearest(play, 0.5, 3, range(80), **options) for _ in range(30)} == {(40, True)}


def test_the_chance_reported_is_the_single_fights_and_the_answer_saves(tmp_path):
    result = mm.balance(PARTY, win=0.5, vary="count", **FEW)
    assert result.win == mm.fight(result.best, **FEW).win
    assert sum(each.minion for each in result.best.villains) == result.value > 2
    assert list(result.table.index[-5:]) == list(range(result.value - 2, result.value + 3))
    result.save(tmp_path / "best.toml")
    assert mm.load_encounter(tmp_path / "best.toml") == result.best


def test_a_length_can_be_the_target():
    lengths = {value: exact({"villains.toughness": value}).mean_rounds for value in range(20)}
    result = mm.balance(DUEL, rounds=5, vary="toughness", **FEW)
    assert result.value == min(lengths, key=lambda value: abs(lengths[value] - 5))


@pytest.mark.parametrize(("target", "sign"), [(0.9, -1), (0.1, 1)])
def test_a_target_out_of_reach_is_told_and_gets_no_needless_change(target, sign):
    result = mm.balance(DUEL, win=target, vary="initiative", **FEW)
    assert not result.reached
    assert "out of reach" in result.advice
    assert 10 < sign * result.value < 20


def test_a_trait_that_no_fight_uses_is_told():
    result = mm.balance(PARTY, win=0.2, vary="Stealth", **FEW)
    swept = mm.sweep(
        mm.fight, PARTY, **{"Brick.will": [0, 20], "Brick.dodge": [0, 1], "Brick.parry": [0, 9]}, **FEW
    )
    compared = mm.compare(PARTY, **{"Brick.Taunt": [0, 1]}, **FEW)
    assert result.best == PARTY
    told = [[note for note in each.notes if "no difference" in note] for each in (result, swept, compared)]
    assert [len(notes) for notes in told] == [1, 2, 1]
    assert "Brick's Will" in told[1][0]


def test_tactics_that_a_fighters_own_hide_are_told():
    stubborn = varied(PARTY, {"Brick.tactics": "simple"})
    both = ["simple", "expert"]
    for result in (
        mm.compare(stubborn, tactics=both, **FEW),
        mm.sweep(mm.fight, stubborn, tactics=both, **FEW),
    ):
        assert any("does not reach Brick" in note for note in result.notes)
    assert not any("does not reach" in note for note in mm.compare(stubborn, hero_tactics=both, **FEW).notes)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"win": 75}, "win"),
        ({"win": 0.5, "rounds": 4}, "not both"),
        ({"fighter": "Nobody"}, "Brick"),
        ({"vary": "zzzz"}, "toughness"),
        ({"vary": "minion"}, "no number"),
    ],
)
def test_bad_aims_are_refused(arguments, words):
    with pytest.raises(mm.InputError, match=words):
        mm.balance(PARTY, **arguments)


def test_a_sweep_cell_is_the_single_fight():
    result = mm.sweep(
        mm.fight, heroes="pl10", villains="pl10", party_size=[1, 2, 3], villain_pl=[11, 13], **FEW
    )
    for size, pl, simulated in result.table[["party_size", "villain_pl", "simulated"]].itertuples(
        index=False
    ):
        assert (
            simulated
            == mm.fight(mm.Encounter(heroes=f"{size} x pl10", villains=f"pl{pl}"), **FEW).win.simulated
        )
    assert "1,000 fights" in str(result)
    assert "Exact" not in str(result)
    assert "Exact" in str(mm.sweep(mm.fight, DUEL, hero_pl=[9, 10], villain_pl=[9, 10], **FEW))


def test_sides_that_share_a_name_can_be_swept():
    sides = [[mm.Character(name="Boss", pl=pl)] for pl in (9, 11)]
    assert list(mm.sweep(mm.fight, DUEL, villains=sides, trials=0).table["villains"]) == ["Boss 1", "Boss 2"]


def test_a_comparison_measures_from_the_first():
    table = mm.compare(PARTY, die=["d20", "3d6"], **FEW).table
    assert table["simulated"]["3d6"] == mm.fight(varied(PARTY, {"die": "3d6"}), **FEW).win
    assert table["difference"]["3d6"] == pytest.approx(table["simulated"]["3d6"] - table["simulated"]["d20"])


def test_the_paired_interval_covers_the_exact_difference():
    change, runs = {"Hero.toughness": 11}, 250
    truth, better = exact(change).win - exact({}).win, varied(DUEL, change)
    found = [
        gain(*(_play(FightTask.of(each, 400, seed), 1) for each in (better, DUEL))) for seed in range(runs)
    ]
    covered = np.mean([low <= truth <= high for _, low, high in found])
    assert covered == pytest.approx(0.95, abs=3 * math.sqrt(0.95 * 0.05 / runs))
    # Runs on separate dice would be this far apart.
    assert np.mean([high - low for _, low, high in found]) < 0.8 * 2 * 1.96 * math.sqrt(0.5 / 400)


@pytest.mark.parametrize(
    ("aim", "words"),
    [({"rounds": 1}, "1 round"), ({"win": 0.8}, "an 80% chance"), ({"win": 0.1}, "a 10% chance")],
)
def test_an_aim_is_said_in_good_english(aim, words):
    result = mm.balance(mm.Encounter(heroes="pl10", villains="pl10"), **aim, trials=50, seed=1)
    assert f" {words} " in result.advice.replace(",", "")
