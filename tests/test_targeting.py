import pytest

import mmstats as mm
from mmstats.characters import targeting


def fighter(attack=None, **fields):
    return mm.Character(pl=10, attacks=[{"rank": 10} | (attack or {})], **fields)


def meets(attack, target, **attacker):
    one = fighter(attack, **attacker)
    return targeting.resisting(one, one.attacks[0], fighter(**target))


FIRE = {"descriptors": ["Fire"]}
MIND = {"effect": "affliction", "resisted_by": "will"}


@pytest.mark.parametrize(
    ("attack", "target", "immune"),
    [
        (FIRE, {"immunities": ["fire effects"]}, True),
        (FIRE, {"immunities": ["Energy Damage"]}, True),
        (FIRE, {"immunities": ["physical"]}, False),
        (FIRE | {"effect": "affliction"}, {"immunities": ["fire damage"]}, False),
        (MIND, {"intellect": "absent"}, True),
        ({"descriptors": ["mental"]}, {"intellect": "absent"}, True),
        ({"effect": "affliction"}, {"stamina": "absent"}, True),
        ({}, {"stamina": "absent"}, False),
        ({"effect": "weaken", "weakens": "STR"}, {"strength": "absent"}, True),
        ({}, {"insubstantial": 1}, False),
        ({}, {"insubstantial": 2}, True),
        ({"area": True}, {"insubstantial": 2}, False),
        ({"area": True}, {"insubstantial": 3}, True),
        (FIRE, {"insubstantial": 3}, False),
        (FIRE, {"insubstantial": 4}, True),
        (MIND, {"insubstantial": 4}, False),
    ],
)
def test_who_is_immune(attack, target, immune):
    assert bool(meets(attack, target).immune) == immune


def test_limited_protection_and_half_immunity():
    target = {"protection_against": {"fire": 4}, "half_immunities": ["energy"], "impervious": 6}
    assert meets(FIRE, target) == (10, 14, 6, True, "", False)
    assert meets({}, target) == (10, 10, 6, False, "", False)
    assert meets(MIND, target).impervious == 0


def test_reaching_into_and_out_of_the_incorporeal():
    assert [meets({"affects_insubstantial": n}, {"insubstantial": 4}).rank for n in (1, 2)] == [5, 10]
    assert meets({}, {}, insubstantial=4).immune and meets(MIND, {}, insubstantial=4).immune
    assert meets({"affects_insubstantial": 2}, {"insubstantial": 2}, insubstantial=4).immune
    assert meets({"affects_corporeal": 6}, {}, insubstantial=4).rank == 6
    assert not meets({}, {"insubstantial": 4}, insubstantial=4).immune


@pytest.mark.parametrize(
    ("attack", "fields", "reason"),
    [
        ({}, {"fighting": "absent"}, "Fighting"),
        ({}, {"fighting": -6}, "Fighting"),
        ({}, {"dexterity": "absent"}, "Dexterity"),
        (FIRE, {"agility": -6}, "stunned"),
        ({"added_to_strength": 0}, {"insubstantial": 2}, "Strength"),
        ({"added_to_strength": 0, "affects_corporeal": 2}, {"strength": "absent"}, "Strength"),
    ],
)
def test_attacks_that_cannot_be_made(attack, fields, reason):
    one = fighter(attack, **fields)
    assert reason in targeting.unusable(one, one.attacks[0])
    assert not targeting.unusable(fighter(attack), one.attacks[0])


def test_concealment_cover_and_reach():
    target = fighter(concealment="total", cover="partial", aloft=True)

    def seen(reach, **fields):
        one = fighter({"range": reach}, **fields)
        pair = one, one.attacks[0], target
        return targeting.concealment(*pair), targeting.cover(*pair), bool(targeting.out_of_reach(*pair))

    assert seen("close") == seen("perception") == ("total", "partial", True)
    assert seen("close", flight=1, accurate_sense=True) == ("none", "partial", False)
    assert seen("ranged", advantages=["Precise Attack (Ranged, Cover)"]) == ("total", "none", False)
    assert seen("ranged", accurate_sense=True, awareness=-6)[0] == "total"
