"""The tables that many pairs of fighters share, against each pair worked out alone."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from conftest import some_rules
from fighting import fighter, some_attack, some_defenses

import mmstats as mm
from mmstats.characters import targeting
from mmstats.exact.hits import hits_of, wounds_of
from mmstats.exact.wounds import as_bruised, strike_between, wound_moves, wound_steps
from mmstats.sampling.rolling import BLOCK


def some_fighters(random, count, effects=("damage",)):
    """Each has one attack, and can make it."""
    fighters = []
    while len(fighters) < count:
        attack = some_attack(random, effects, plain=True)
        each = mm.Character(name=f"F{len(fighters)}", **some_defenses(random), attacks=[attack])
        fighters += [each] * (not targeting.unusable(each, each.attacks[0]))
    return fighters


@pytest.mark.parametrize("seed", range(12))
def test_shared_hits_add_up_to_the_strike_itself(seed):
    random = Random(seed)
    rules = mm.Rules(**some_rules(random))
    for _ in range(8):
        strike = strike_between(*some_fighters(random, 2), rules, reroll=random.random() < 0.3)
        aims = random.choice([(1,), (-2, -1)])
        tougher = as_bruised(strike)[0]
        hits = hits_of(tougher)
        wounds, whole = wounds_of(hits, aims), replace(tougher, target_aim=aims)
        assert np.array_equal(wounds.steps, wound_steps(whole, hits[0].counts))
        assert np.allclose(wounds.kept + wounds.spent, wound_moves(whole, hits[0].counts), atol=1e-13)


@pytest.mark.parametrize("seed", range(8))
def test_matchups_agree_with_each_pair_asked_alone_and_with_their_dice(seed):
    random = Random(seed)
    fighters, rules = (
        some_fighters(random, 6, ("damage", "damage", "affliction")),
        mm.Rules(**some_rules(random)),
    )
    named = {each.name: each for each in fighters}
    result = mm.matchups(mm.Encounter(heroes=fighters[:3], villains=fighters[3:], rules=rules), seed=seed)
    rows = [row for row in result.to_dict()["table"] if row["simulated"]]
    assert rows
    for row in rows:
        pair = {
            "character": named[row["attacker"]],
            "target": named[row["target"]],
            "rules": rules,
            "trials": 0,
        }
        assert row["exact"] == pytest.approx(mm.attacks_to_drop(**pair).mean, rel=1e-9)
        assert row["affected"] == pytest.approx(mm.attack(**pair).affected)
        assert abs(row["simulated"] - row["exact"]) <= 1.2 * (row["high"] - row["low"]) + 1e-3


@pytest.mark.parametrize("trials", [50, BLOCK + 5])
def test_the_interval_is_as_wide_as_its_trials_make_it(trials):
    duel = mm.Encounter(heroes=[fighter("A")], villains=[fighter("B", minion=True)])
    rows = [mm.matchups(duel, trials=trials, seed=seed).to_dict()["table"][0] for seed in range(30)]
    mean = rows[0]["exact"]
    error = math.sqrt(mean * (mean - 1) / trials)  # A minion's attacks to drop are geometric.
    assert np.std([row["simulated"] for row in rows]) == pytest.approx(error, rel=0.4)
    assert np.mean([row["high"] - row["low"] for row in rows]) == pytest.approx(2 * 1.96 * error, rel=0.15)


def test_a_pair_rolls_the_same_whoever_else_is_there():
    a, b, others = fighter("A"), fighter("B", toughness=8), some_fighters(Random(1), 3)
    alone, among = (
        mm.matchups(mm.Encounter(heroes=heroes, villains=[b]), seed=1).grid("simulated")["B"]["A"]
        for heroes in ([a], [*others, a])
    )
    assert alone == among


def test_a_cumulative_affliction_that_almost_never_drops_has_a_huge_mean():
    asked = {
        "bonus": 0,
        "rank": 1,
        "defense": 20,
        "resistance": 9,
        "effect": "affliction",
        "cumulative": True,
    }
    assert (
        1e12
        < mm.attacks_to_drop(**asked, rules=mm.Rules(die="mid3d20", critical_bonus=0), trials=0).mean
        < math.inf
    )


@pytest.mark.parametrize(
    ("tactics", "most"),
    [("simple", 0), ("typical", 5), (mm.Tactics(never=["Power Attack"]), 0)],
)
def test_matchups_trade_as_far_as_the_tactics_do(tactics, most):
    hero = mm.Character.balanced(8, name="Ox", advantages=["Power Attack"], tactics=tactics)
    wall = mm.Character(pl=8, parry=0, dodge=0, toughness=16)
    duel = mm.Encounter(heroes=[hero], villains=[wall])
    means = [
        float(mm.attacks_to_drop(character=hero, target=wall, power_attack=each, trials=0).mean)
        for each in range(most + 1)
    ]
    row = mm.matchups(duel, trades=True, trials=0).to_dict()["table"][0]
    assert row["exact"] == pytest.approx(min(means))
    assert row["trade"] == (f"Power {means.index(min(means))}" if most else "")
    assert "trade" not in mm.matchups(duel, trials=0).table


def test_matchups_go_all_out_as_the_fight_does():
    hero = mm.Character.balanced(8, name="Ox", advantages=["All-out Attack"])
    sprite = mm.Character(pl=8, parry=14, dodge=14, toughness=2, attacks=[])
    duel = mm.Encounter(heroes=[hero], villains=[sprite])
    assert "All-out Attack (attack +5" in mm.fight(duel, trials=1, seed=1).replay(0)
    row = mm.matchups(duel, trades=True, trials=0, seed=1).to_dict()["table"][0]
    assert row["trade"] == "All-out 5"
    drop = mm.attacks_to_drop(character=hero, target=sprite, modifier=5, trials=0)
    assert row["exact"] == pytest.approx(drop.mean)
