"""The random encounters on which tactics are judged."""

from statistics import mean

import pytest

import mmstats as mm
from mmstats.rules.traits import MODELLED_ADVANTAGES, POWER_ADVANTAGES
from tuning.fighters import fighter
from tuning.parties import encounter_number

UNDRAWN = {
    "minion",  # These three are the encounter's to give.
    "hero_points",
    "surprised",
    "tactics",  # The audit sets them.
    "initiative",  # These only change totals, or words.
    "enhanced",
    "nullified",
    "conditional",
    "switched_on",
    "not_modelled",
    "notes",
    "accurate",
    "improved_critical",  # Drawn as the advantage.
    "limited_degree",  # These two follow from the conditions and the defense.
    "overcome_by",
    *("bruises", "staggered", "fatigue", "arrives", "flees"),  # These belong to a scene.
    *("at", "speed", "leaping", "teleport", "reach"),  # These and the rest count only on a field.
    *("shape", "area_size", "selective", "extended_range"),
    # The rest are further powers, which only the audit with --powers gives.
    *("summons", "deflect", "reflect", "create", "luck_control", "obscures", "in_favored_environment"),
    *("extra_limbs", "weaknesses", "arrayed", "array", "reaction", "nullifies", "simultaneous", "disarmable"),
    *("homing", "split", "concentration", "unreliable", "uses", "fades", "tiring", "distracting"),
    *("activation", "side_effect", "resistible", "sense_dependent", "grab_based"),
    *("check_required", "check_skill", "effortless"),
}


@pytest.fixture(scope="module")
def fighters():
    return [fighter(str(seed), 10, "Anyone") for seed in range(400)]


@pytest.fixture(scope="module")
def encounters():
    return [encounter_number(number) for number in range(30)]


def test_every_modelled_advantage_is_drawn(fighters):
    undrawn = {name for name in MODELLED_ADVANTAGES if not any(each.advantage(name) for each in fighters)}
    assert undrawn == {*POWER_ADVANTAGES}  # Those come with --powers.


def test_every_field_of_a_character_and_of_an_attack_is_drawn(fighters):
    sheets = [each.to_dict() for each in fighters]
    drawn = {name for sheet in sheets for name in sheet}
    drawn |= {name for sheet in sheets for attack in sheet["attacks"] for name in attack}
    assert {*mm.Character._fields, *mm.Attack._fields} - drawn - UNDRAWN == set()


def test_heroes_keep_to_their_power_level(encounters):
    assert [hero.breaches for each in encounters for hero in each.heroes if hero.breaches] == []


def test_most_encounters_are_close_on_fresh_dice(encounters):
    wins = [mm.fight(each.replace(tactics="simple"), trials=500, seed=99).win for each in encounters]
    assert mean(0.25 <= win <= 0.75 for win in wins) >= 0.75


def test_a_number_always_gives_the_same_encounter(encounters):
    assert encounter_number.__wrapped__(3) == encounters[3] != encounters[4]
