"""A sweep's cell is the single call, whatever is swept."""

import inspect
import json
import pickle
from itertools import product

import numpy as np
import pytest
from conftest import HOUSE_RULES

import mmstats as mm
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.rolls.questions import QUESTIONS

COLUMNS = ["simulated", "low", "high", "exact"]
RUN = {"trials": 50, "seed": 1}
STRIKE = {"bonus": 8, "rank": 8, "defense": 9, "resistance": 3}
BASES = {
    mm.check: {"bonus": 3, "dc": 15},
    mm.opposed: {"bonus": 3, "against": 3},
    mm.team_check: {"bonus": 3, "dc": 15, "helpers": [2]},
    mm.challenge: {"bonus": 3, "dc": 15, "successes": 2},
    mm.initiative: {"bonus": 3, "against": 3},
    mm.attack: STRIKE,
    mm.attacks_to_drop: STRIKE | {"resistance": -6},
    mm.bonus_needed: {"dc": 15},
    mm.dc_for: {"bonus": 3},
}
VALUES = {
    "chance": [0.3, 0.9],
    "aim": [-1, 2],
    "target_aim": [-2, 1],
    "helpers": [[1], [4, -3]],
    "distance": [200, 201, 801],
    "impervious": [14, 15],
    "critical": ["added"],
}
SECOND = {"critical": "alternate", "critical_effect": "damage", "critical_rank": 6, "critical_resistance": 2}
NEEDS = {
    "targets": {"multiattack": True},
    "limited_degree": {"effect": "affliction"},
    "cumulative": {"effect": "affliction"},
    "target_aim": {"target_hero_point": True},
    "penetrating": {"impervious": 20},
    "evasion": {"area": True, "bonus": None},
    **dict.fromkeys(SECOND, SECOND),
    "critical": SECOND | {"critical_rank": None},
}


def values_of(name):
    argument = ARGUMENTS[name]
    return VALUES.get(name) or (
        [False, True] if argument.kind == "flag" else list(argument.options) or [1, 2]
    )


def single_call(function, arguments):
    rules = mm.Rules(**{name: arguments.pop(name) for name in HOUSE_RULES if name in arguments})
    if arguments.get("area") or arguments.get("range") == "perception":
        arguments["bonus"] = None
    return function(**arguments, rules=rules, **RUN)


def assert_cells(function, fixed, swept, measure=None):
    fixed = {name: value for name, value in fixed.items() if name not in swept}
    result = mm.sweep(function, measure=measure, **swept, **fixed, **RUN)
    cells = product(*swept.values())
    singles = [single_call(function, fixed | dict(zip(swept, cell, strict=True))) for cell in cells]
    for row, single in zip(result.table[COLUMNS].to_numpy(), singles, strict=True):
        figure = getattr(single, result.measure)
        expected = (
            list(figure.to_dict().values()) if isinstance(figure, mm.Estimate) else [None] * 3 + [figure]
        )
        np.testing.assert_allclose(row, np.array(expected, float), atol=1e-12, err_msg=str(swept))
    outcomes, tables = result.outcomes, [single.table for single in singles]
    assert outcomes[tables[0].index.name].tolist() == [label for table in tables for label in table.index]
    np.testing.assert_allclose(outcomes[COLUMNS], np.concatenate(tables), atol=1e-12, err_msg=str(swept))


CAST = {"character", "trait", "using", "target", "nullified", "target_nullified"}
CAST |= {"beginners_luck", "against_trait"}
every_function = pytest.mark.parametrize("function", BASES, ids=lambda function: function.__name__)


@every_function
def test_every_argument(function):
    for name in sorted(inspect.signature(function).parameters.keys() - {"rules", "trials", "seed", *CAST}):
        fixed = BASES[function] | NEEDS.get(name, {})
        if name == "routine" and "rank" in fixed:
            fixed["minion"] = True
        values = [x for x in values_of(name) if x != "weaken" or function is not mm.attacks_to_drop]
        assert_cells(function, fixed, {name: values})


def test_arguments_that_go_with_characters():
    team = mm.lineup("blaster pl10, mystic pl8")
    lucky = team[0].replace(advantages=["Beginner's Luck"])
    swept = {"trait": ["Stealth", "Perception"], "nullified": [False, True]}
    assert_cells(mm.check, {"dc": 15}, swept | {"character": team})
    assert_cells(
        mm.check, {"dc": 15, "character": lucky, "trait": "Stealth"}, {"beginners_luck": [False, True]}
    )
    assert_cells(mm.opposed, {"character": lucky, "against": team[1]}, swept | {"against_trait": ["will"]})
    swept = {"using": ["Bolt", "Burst"], "target": team, "target_nullified": [False, True]}
    assert_cells(mm.attack, {"character": team[0]}, swept, "affected")


@every_function
def test_every_measure_over_a_number_and_a_die(function):
    for measure in QUESTIONS[function].measures:
        swept = {next(iter(BASES[function])): [12, 1], "die": ["d20", "2d10"]}
        assert_cells(function, BASES[function], swept, measure)


@pytest.mark.parametrize(("name", "values"), HOUSE_RULES.items())
def test_every_rule(name, values):
    assert_cells(mm.attack, STRIKE, {name: values, "impervious": [0, 12]}, "dropped")


def test_cells_keep_their_order_across_batches():
    fixed = STRIKE | {"hero_point": True, "target_hero_point": True}
    assert_cells(
        mm.attack, fixed, {"rank": [9, 2], "minion": [True, False], "defense": [20, 1, 7]}, "dropped"
    )


def test_the_grid_and_the_table():
    result = mm.sweep(mm.check, bonus=range(-5, 21), dc=np.arange(0, 41, 5), trials=0)
    assert list(result.table) == ["bonus", "dc", *COLUMNS]
    assert result.grid().shape == (26, 9)
    assert [result.grid().loc[dc - 10, dc] for dc in range(5, 31, 5)] == [0.55] * 6


def test_an_option_that_only_some_cells_can_use_gives_a_note():
    result = mm.sweep(mm.attack, **STRIKE, area=[False, True], trials=0)
    assert result.notes[0].startswith("bonus is left out")


@every_function
def test_sweeps_pickle_and_turn_into_json(function):
    result = mm.sweep(function, **BASES[function] | {next(iter(BASES[function])): [1, 2]}, **RUN)
    copy = pickle.loads(pickle.dumps(result))
    assert json.loads(json.dumps(copy.to_dict(), allow_nan=False)) == result.to_dict()
    assert copy.outcomes.equals(result.outcomes)
