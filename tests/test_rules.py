"""The `Rules` value, and rule functions on scalars and arrays alike."""

import pickle
from dataclasses import fields
from functools import partial
from itertools import product

import brute_force
import numpy as np
import pytest
from conftest import DICE, HOUSE_RULES

import mmstats as mm
from mmstats.rules import areas, attacks, checks, effects, resistance
from mmstats.rules.dice import named_die

MARGINS, SMALL, FLAG = range(-12, 12), range(-2, 6), (False, True)
ODD = mm.Rules(miss_by_five_is_two_degrees=True, critical_beats_impervious=True, evasion_negates=True)


def test_every_rule_has_cases():
    assert [*HOUSE_RULES, "custom"] == [field.name for field in fields(mm.Rules)]


@pytest.mark.parametrize("die", DICE)
def test_dice_and_their_rare_results(die):
    rules, rolled = mm.Rules(die=die), named_die(die)
    assert (rules.lowest_critical, rules.highest_fumble) == brute_force.RARE[die]
    weights = {face: p * len(rolled.throws) for face, p in brute_force.faces(die).items()}
    assert dict(zip(rolled.faces.tolist(), rolled.weights.tolist(), strict=True)) == weights


@pytest.mark.parametrize(("name", "values"), HOUSE_RULES.items())
def test_rules_survive_plain_data_and_pickling(name, values):
    for value in values:
        rules = mm.Rules().replace(**{name: value})
        assert getattr(rules, name) == value
        assert len({rules, mm.Rules(**rules.to_dict()), pickle.loads(pickle.dumps(rules))}) == 1


def test_rules_are_immutable():
    with pytest.raises(AttributeError):
        mm.Rules().die = "3d6"


def test_a_new_die_brings_its_own_criticals():
    assert mm.Rules(margin_bonus=1).replace(die="3d6").lowest_critical == 16


def test_text_forms():
    track = mm.Rules(damage_track="none / 2 bruises + dazed / Staggered").damage_track
    assert track == ((0, "none"), (2, "dazed"), (0, "staggered"))
    assert mm.Rules(fumble_to="none").highest_fumble == 0


@pytest.mark.parametrize(
    ("function", "domains"),
    [
        (checks.check_degrees, [MARGINS, FLAG, FLAG]),
        (partial(checks.opposed_degrees, ODD), [(1, 10, 20), FLAG, MARGINS, (1, 10, 20), (0, 1)]),
        (checks.team_modifier, [SMALL]),
        (checks.with_extra_effort, [MARGINS]),
        (partial(attacks.attack_grade, ODD), [(1, 10, 19, 20), FLAG, (-11, 0, 9), (0, 1), FLAG, FLAG]),
        (attacks.active_defense, [SMALL, FLAG, FLAG]),
        (resistance.reduced_rank, [SMALL, FLAG, FLAG]),
        (partial(resistance.rank_resisted, ODD), [SMALL, range(9), (0, 2), FLAG]),
        (partial(areas.dodge_result, ODD), [FLAG, range(3), FLAG]),
        (partial(resistance.weaken_points, ODD), [(1, 10, 20), FLAG, MARGINS]),
        (effects.affliction_degree, [range(3), range(5), FLAG, (1, 3)]),
        (effects.minion_outcome, [FLAG, FLAG, [4]]),
    ],
    ids=lambda value: getattr(getattr(value, "func", value), "__name__", ""),
)
def test_scalars_and_arrays_agree(function, domains):
    rows = list(product(*domains))
    together = function(*map(np.array, zip(*rows, strict=True)))
    assert together.tolist() == [function(*row) for row in rows]
