"""What must hold in any encounter, checked on seeded random ones."""

from random import Random

import numpy as np
import pytest
from conftest import some_rules
from fighting import (
    assert_same_alone_as_in_a_run,
    encounter,
    error_of,
    event,
    fighter,
    matching,
    some_attack,
    some_defenses,
    some_encounter,
    some_side,
    some_tactics,
)

import mmstats as mm
from mmstats.combat.arenas import Arena
from mmstats.combat.playing import Series
from mmstats.combat.setup.layouts import Layout
from mmstats.exact.duels import solve
from mmstats.fights.decoding import events_of
from mmstats.fights.events import ENDINGS, HERO_POINT
from mmstats.fights.narration import KINDS

ACTIONS = {"attack", "healing", "recover", "defend", "aid", "join team", "inspire", "extra effort"}
ACTIONS |= {"interpose", "feint", "demoralize", "grab", "escape", "trip", "wake"}


@pytest.mark.parametrize("seed", range(80))
def test_a_fight_is_the_same_alone_and_told_as_in_a_run(seed):
    """Telling plays full turns only, and a fresh arena holds nothing from earlier fights."""
    layout, count = Layout(some_encounter(Random(seed))), 150
    outcomes = assert_same_alone_as_in_a_run(layout, seed, count)
    assert events_of(layout, seed, count - 1)[-1].result == ENDINGS[outcomes[-1]]


@pytest.mark.parametrize("seed", range(100, 160))
def test_nobody_acts_or_is_attacked_when_out_or_spends_points_it_lacks(seed):
    met = some_encounter(Random(seed))
    layout, names = Layout(met), met.names
    heroes, villains = set(names[: len(met.heroes)]), set(names[len(met.heroes) :])
    assert set(KINDS) >= ACTIONS
    for number in range(4):
        events = events_of(layout, seed, number)
        out, points = set(), {name: met._hero_points_of(place) for place, name in enumerate(names)}
        puppet = None
        for each in events:
            puppet = each.fighter if each.event == "obey" else None if each.event == "round" else puppet
            if each.event in ACTIONS:
                assert not (each.fighter in out - {puppet} or heroes <= out or villains <= out)
            if each.event == "attack":
                assert each.target not in out
                assert ((each.fighter in heroes) == (each.target in heroes)) == (each.fighter == puppet)
            if each.event in ("fall", "rise"):
                assert (each.fighter in out) == (each.event == "rise")
                out ^= {each.fighter}
            if each.detail == HERO_POINT:
                points[each.fighter] -= 1
        assert min(points.values()) >= 0
        assert [villains <= out, heroes <= out] == [events[-1].result == each for each in ("win", "loss")]


@pytest.mark.parametrize("seed", range(200, 225))
def test_a_mirror_is_even(seed):
    random = Random(seed)
    side = some_side(random)
    wins, losses, _ = Series(Layout(encounter(side, side, some_tactics(random))), seed).counts(1500).endings
    assert abs(wins - losses) <= 4 * np.sqrt(wins + losses)


@pytest.mark.parametrize("seed", range(300, 315))
def test_workers_change_nothing(seed, monkeypatch):
    layout = Layout(some_encounter(Random(seed)))
    alone, shared = Series(layout, seed, 1), Series(layout, seed, 3)
    one = alone.counts(1000)
    monkeypatch.setattr("mmstats.combat.playing.BATCH", 37)
    three = shared.counts(1000)
    assert one.tally.tobytes() == three.tally.tobytes()
    assert one.fighters.tobytes() == three.fighters.tobytes()


def some_duel(random):
    pair = [
        fighter(
            name,
            some_attack(random, ["damage"], plain=True),
            advantages=[each for each in ("Luck 2", "Evasion", "Defensive Roll 2") if random.random() < 0.25],
            **some_defenses(random),
        )
        for name in "AB"
    ]
    return encounter(*pair, random.choice(["simple", "typical"]), **some_rules(random))


@pytest.mark.parametrize("seed", range(400, 450))
def test_an_exact_duel_is_what_the_kernel_plays(seed):
    duel, trials = some_duel(Random(seed)), 10_000
    exact, played = solve(duel).rounds, Series(Layout(duel), seed).counts(trials).tally["rounds"]
    # The chance of each ending by each round.
    for chance, count in zip(exact.cumsum(axis=1).ravel(), played.cumsum(axis=1).ravel(), strict=True):
        assert abs(count / trials - chance) < 4.5 * error_of(chance, trials)


def test_a_fight_is_called_off_only_when_nobody_could_be_harmed():
    """Only a critical with Multiattack's full bonus gets through here, and in time it tells."""
    tough = fighter("B", attacks=[], toughness=33, parry=10)
    result = mm.fight(encounter(fighter("A", {"multiattack": True}), tough), trials=2000, seed=1)
    assert result.table.bruises["B"] > 0.1


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
@pytest.mark.parametrize(
    "guard", [{"impervious": 60}, {"toughness": 60}, {"immunities": ["damage"]}, {"aloft": True}], ids=str
)
def test_a_hopeless_fight_is_called_off_at_once(guard, tactics):
    other = {"attacks": []} if "aloft" in guard else {}
    heroes = [fighter("A", **guard | {"aloft": False})] * 2
    events = events_of(Layout(encounter(heroes, [fighter("B", **guard | other)] * 2, tactics)), 1, 0)
    assert events[-1].result == "stalemate"
    assert len(matching(events, event("round"))) <= 2


def test_a_hold_that_can_never_tell_does_not_prolong_a_fight():
    brick = fighter("A", {"added_to_strength": 0}, strength=10, impervious=30, advantages=["Fast Grab"])
    assert Arena(Layout(encounter(brick, brick, "typical")), 1).fight.hopeless
    weakening = fighter("C", {"effect": "weaken", "weakens": "toughness"}, impervious=30)
    assert not Arena(Layout(encounter([brick, weakening], brick, "typical")), 1).fight.hopeless
