"""Attacks to drop against the brute force."""

import math
import statistics
from itertools import accumulate
from random import Random

import brute_force
import pytest
from conftest import close, exact, some, some_attack, some_rules

import mmstats as mm
from mmstats.sampling.chains import LONG_WALK

EVEN = {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10}
ONE_ATTACK_ONLY = ("extra_effort", "luck", "ultimate_effort", "critical")


def assert_drops(case):
    result, (mean, falls) = exact(mm.attacks_to_drop, **case), brute_force.attacks_to_drop(5, **case)
    assert result.mean == pytest.approx(float(mean), rel=1e-8), case
    for attacks, fallen in enumerate(accumulate(falls), 1):
        assert result.within(attacks) == close(fallen), case
        if falls[attacks - 1] > 1e-9 and fallen < 1 - 1e-9:
            assert result.quantile(float(fallen)) == attacks, case
            assert result.quantile(float(fallen) + 1e-10) > attacks, case


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"resistance": -4, "hero_point": True, "target_hero_point": True},
        {"resistance": 3, "staggered": True, "bruises": 2, "target_hero_point": True},
        {"minion": True, "target_hero_point": True},
        {"effect": "affliction", "resistance": 5, "target_hero_point": True},
        {"effect": "affliction", "cumulative": True, "hero_point": True},
        {"effect": "affliction", "cumulative": True, "target_hero_point": True},
        {"effect": "affliction", "cumulative": True, "bruises": 2, "rules": {"bruises_apply_to": "all"}},
    ],
    ids=str,
)
def test_what_carries_over_between_attacks(options):
    assert_drops(EVEN | options)


def test_any_options_and_rules():
    random, compared = Random(7), 0
    while compared < 20:
        case = {name: x for name, x in some_attack(random).items() if not name.startswith(ONE_ATTACK_ONLY)}
        case |= {"rules": some_rules(random), "resistance": case["rank"] - random.randint(4, 10)}
        if case["effect"] == "affliction":
            case |= some(random, 0.6, cumulative=[True])
        # The brute force solves only targets that must fall in the end.
        if case["effect"] != "weaken" and math.isfinite(exact(mm.attacks_to_drop, **case).mean):
            assert_drops(case)
            compared += 1


@pytest.mark.parametrize(
    "options",
    [
        {"resistance": 1000},
        {"rank": -1000},
        {"impervious": 20},
        {"distance": 1001},
        {"effect": "affliction", "resistance": 15},
        {"effect": "affliction", "limited_degree": 1, "cumulative": True},
    ],
    ids=str,
)
def test_a_target_that_never_falls(options):
    result = mm.attacks_to_drop(**EVEN | options, trials=100, seed=1)
    assert result.mean == result.median == math.inf
    assert result.within(1000).exact == result.within(1000).simulated == 0
    assert "never" in str(result)
    assert result.to_dict()["mean"]["exact"] is None


def test_a_target_that_falls_at_once():
    result = mm.attacks_to_drop(range="perception", rank=1000, resistance=-1000, trials=100, seed=1)
    assert (result.mean.exact, result.mean.simulated, result.median, result.within(0)) == (1, 1, 1, 0)


def test_a_long_wait_is_exact_and_reported():
    case = EVEN | {"defense": 1000, "resistance": 21, "rules": {"die": "3d6"}}
    result = mm.attacks_to_drop(**case | {"rules": mm.Rules(die="3d6")}, trials=50, seed=1)
    assert result.mean == close(brute_force.attacks_to_drop(0, **case)[0])
    assert result.mean.simulated is None
    assert "cut off" in result.notes[0]


@pytest.mark.parametrize(
    "case",
    [
        {"bonus": 0, "rank": 0, "defense": 30, "resistance": 13},
        EVEN | {"resistance": 20, "hero_point": True},
        EVEN | {"effect": "affliction", "cumulative": True, "resistance": 16},
        EVEN | {"effect": "affliction", "resistance": 8},
    ],
    ids=str,
)
@pytest.mark.parametrize("trials", [3000, 10**12])
def test_a_long_slog_is_simulated_at_any_number_of_trials(case, trials):
    result = mm.attacks_to_drop(**case, trials=trials, seed=1)
    assert result.mean > LONG_WALK
    for attacks in (1, 10, 30, 100, 500, 1000):
        fallen = result.within(attacks)
        error = math.sqrt(max(fallen.exact * (1 - fallen.exact), 1 / trials) / trials)
        assert fallen.simulated == pytest.approx(fallen.exact, abs=5 * error)
    again, other = (mm.attacks_to_drop(**case, trials=trials, seed=seed).table for seed in (1, 2))
    assert result.table.equals(again)
    assert not result.table.equals(other)


def test_crowds_vary_between_seeds_as_rolled_trials_do():
    found = [mm.attacks_to_drop(**EVEN | {"resistance": 20}, trials=400, seed=seed) for seed in range(60)]
    assert found[0].mean > LONG_WALK
    scores = [(each.mean.simulated - each.mean) / (each.mean.high - each.mean.low) * 3.92 for each in found]
    assert abs(statistics.mean(scores)) < 4 / math.sqrt(60)
    assert statistics.stdev(scores) == pytest.approx(1, abs=4 / math.sqrt(120))


def test_a_long_challenge_ends_both_ways():
    result = mm.challenge(bonus=5, dc=16, successes=20, failures=20, count="checks", trials=10**10, seed=1)
    assert result.mean > LONG_WALK
    assert result.success.simulated == pytest.approx(0.5, abs=5 * 0.5e-5)
    assert result.table.simulated.sum() == pytest.approx(1, abs=1e-12)
