"""One attack against the brute force."""

from random import Random

import brute_force
import pytest
from conftest import HOUSE_RULES, assert_table, close, exact, some_attack, some_rules

import mmstats as mm

EVEN = {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10}
HARMLESS = {"miss", "resisted", "alternate effect", "no critical"}
EVENTS = {
    "hit": lambda key: key[0] in ("hit", "critical"),
    "critical": lambda key: key[0] == "critical",
    "fumble": lambda key: key[0] == "fumble",
    "affected": lambda key: not HARMLESS.issuperset(key[1:3]) or key[3] > 0,
    "dropped": lambda key: key[1] in brute_force.DOWN or key[2] in brute_force.DOWN,
    "point_spent": lambda key: key[4],
    "target_point_spent": lambda key: key[5],
}


def assert_attack(case):
    result, expected = exact(mm.attack, **case), brute_force.attack(**case)
    assert_table(result.table, ((key[1], p) for key, p in expected.items()), case)
    if "critical" in case:
        assert_table(result.critical_table, ((key[2], p) for key, p in expected.items()), case)
    for name, event in EVENTS.items():
        assert getattr(result, name) == close(brute_force.chance(expected, event)), (name, case)


@pytest.mark.parametrize("seed", range(8))
def test_attacks_with_any_options_and_rules(seed):
    random = Random(seed)
    for _ in range(50):
        assert_attack(some_attack(random) | {"rules": some_rules(random)})


@pytest.mark.parametrize(("name", "values"), HOUSE_RULES.items())
def test_each_rule_alone_is_right_and_changes_something(name, values):
    cases = [
        EVEN | {"hero_point": True, "resistance": 4},
        EVEN | {"impervious": 12, "bonus": 20},
        EVEN | {"impervious": 22},
        {"area": True, "rank": 10, "defense": 5, "resistance": 3, "evasion": 1, "bruises": 2},
    ]
    for value in set(values) - {"d20"}:
        for case in cases:
            assert_attack(case | {"rules": {name: value}})
        assert any(
            not exact(mm.attack, **case).table.equals(exact(mm.attack, {name: value}, **case).table)
            for case in cases
        )


@pytest.mark.parametrize("sooner", [False, True])
def test_a_natural_20_on_the_dodge_against_an_area(sooner):
    for rank in range(13, 18):
        rules = {"miss_by_five_is_two_degrees": sooner}
        assert_attack({"area": True, "rank": rank, "defense": 0, "resistance": 10, "rules": rules})


@pytest.mark.parametrize("effect", ["damage", "affliction", "weaken"])
@pytest.mark.parametrize("target_aim", [1, -1, -2, -3])
def test_the_target_rerolls_below_the_degree_that_it_aims_for(effect, target_aim):
    case = EVEN | {"resistance": 2, "effect": effect, "target_hero_point": True, "target_aim": target_aim}
    for sooner in (False, True):
        assert_attack(case | {"rules": {"miss_by_five_is_two_degrees": sooner}})


@pytest.mark.parametrize("impervious", range(17, 23))
def test_the_edge_of_impervious(impervious):
    for options in ({}, {"power_attack": 1}, {"multiattack": True}, {"minion": True}, {"penetrating": 3}):
        assert_attack(EVEN | {"impervious": impervious} | options)


@pytest.mark.parametrize("name", EVEN)
@pytest.mark.parametrize("number", [-1000, 0, 1000])
def test_extreme_numbers(name, number):
    for effect in ("damage", "affliction", "weaken"):
        assert_attack(EVEN | {name: number, "effect": effect})


@pytest.mark.parametrize(
    "fact", [{"evasion": 1}, {"effect": "affliction", "bruises": 2}, {"effect": "weaken", "staggered": True}]
)
def test_an_irrelevant_fact_about_the_target_gives_a_note(fact):
    *_, name = fact
    result = exact(mm.attack, **EVEN, **fact)
    assert any(note.startswith(f"{name} changes nothing") for note in result.notes)
    assert result.table.equals(exact(mm.attack, **EVEN, effect=fact.get("effect")).table)
