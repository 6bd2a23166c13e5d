"""Known values, and mistakes that other tools have shipped."""

import pytest
from conftest import close, exact

import mmstats as mm
from mmstats.rules import attacks, checks, effects, resistance
from mmstats.sampling.estimates import chances

EVEN = {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10}
AREA = {"area": True, "rank": 10, "defense": 10, "resistance": 10}


def percents(result):
    return pytest.approx((100 * result.table.exact).tolist())


def same_outcomes(one, other):
    return exact(mm.attack, **one).table.exact.tolist() == pytest.approx(
        exact(mm.attack, **other).table.exact.tolist()
    )


@pytest.mark.parametrize(("bonus", "dc"), [(0, 10), (15, 25)])
def test_a_dc_ten_above_the_bonus(bonus, dc):
    result = exact(mm.check, bonus=bonus, dc=dc)
    assert result.success == 0.55
    assert result.table.exact.to_dict() == {-2: 0.2, -1: 0.25, 1: 0.25, 2: 0.25, 3: 0, 4: 0.05}
    assert exact(mm.check, bonus=bonus, dc=dc, routine=True).success == 1
    assert exact(mm.check, bonus=bonus, dc=dc, hero_point=True).success == 1


def test_a_routine_check_has_one_degree():
    assert exact(mm.check, bonus=10, dc=10, routine=True).table.exact.to_dict() == {3: 1}


@pytest.mark.parametrize(
    ("bonus", "dc", "plain", "improved"), [(5, 20, 0.3, 0.72), (-2, 19, 0.05, 0.0975), (0, 26, 0, 0)]
)
def test_hard_checks(bonus, dc, plain, improved):
    assert exact(mm.check, bonus=bonus, dc=dc).success == plain
    assert exact(mm.check, bonus=bonus, dc=dc, hero_point=True).success == improved


@pytest.mark.parametrize(("lead", "wins"), [(0, 0.5), (1, 0.5725), (4, 0.7), (5, 0.7375)])
def test_opposed(lead, wins):
    assert exact(mm.opposed, bonus=5 + lead, against=5).success == wins


def test_four_successes_before_three_failures():
    result = exact(mm.challenge, bonus=9, dc=15, successes=4, failures=3, count="checks")
    assert round(result.success, 4) == 0.8306


def test_16_or_more_on_3d6():
    assert exact(mm.check, {"die": "3d6"}, bonus=0, dc=16).success == 10 / 216


@pytest.mark.parametrize(
    ("case", "row"),
    [
        (EVEN, [45, 15.25, 13.75, 13.75, 11.25, 1]),
        (EVEN | {"multiattack": True}, [45, 12.75, 12.5, 13.75, 12.5, 3.5]),
        (EVEN | {"minion": True}, [45, 15, 0, 0, 0, 40]),
        (EVEN | {"bonus": 0, "defense": 15}, [95, 1.5, 1.25, 1.25, 1, 0]),
        (AREA, [0, 43.75, 25, 22.25, 9, 0]),
    ],
)
def test_one_attack(case, row):
    result = exact(mm.attack, **case)
    assert list(result.table.index) == ["miss", "resisted", "bruised", "dazed", "staggered", "incapacitated"]
    assert row == percents(result)


def test_attacks_to_drop():
    result = exact(mm.attacks_to_drop, **EVEN)
    assert (round(result.mean, 4), round(result.within(4), 4)) == (10.1337, 0.136)


@pytest.mark.parametrize(("shift", "mean"), list(enumerate([10.134, 9.570, 9.004, 8.719, 8.694, 8.949])))
def test_attacks_to_drop_with_power_attack(shift, mean):
    assert round(exact(mm.attacks_to_drop, **EVEN, power_attack=shift).mean, 3) == mean


def test_meeting_the_dc_succeeds_and_missing_by_five_is_one_degree():
    assert (checks.degrees(25 - 25, False), checks.degrees(20 - 25, False)) == (1, -1)
    assert exact(mm.check, bonus=15, dc=25, routine=True).table.exact.to_dict() == {1: 1}
    assert exact(mm.check, bonus=0, dc=25, ultimate_effort=True).table.exact.to_dict() == {-1: 1}


@pytest.mark.parametrize(("total", "degree"), [(16, 0), (11, 1), (10, 2), (5, 3)])
def test_affliction_6(total, degree):
    failure = resistance.failure_degrees(mm.Rules(), total, 0, -effects.base_dc("affliction", mm.Rules()) - 6)
    assert effects.affliction_degree(0, failure, False, effects.worst_affliction(0)) == degree


def test_a_natural_20_resists_one_degree_better():
    assert exact(mm.attack, range="perception", rank=10, resistance=4).table.exact["resisted"] == 0.05
    table = exact(mm.attack, range="perception", rank=20, resistance=0).table.exact
    assert table[table > 0].to_dict() == {"dazed": 0.05, "incapacitated": 0.95}


def test_a_natural_19_is_an_ordinary_hit():
    assert exact(mm.attack, **EVEN).critical == 0.05


def test_a_threat_that_does_not_reach_the_defense_misses():
    result = exact(mm.attack, **EVEN | {"bonus": 0, "defense": 15}, improved_critical=4)
    assert (result.hit, result.critical) == (0.05, 0)


def test_vulnerable_rounds_up():
    assert attacks.active_defense(9, True, False) == 5
    assert same_outcomes(EVEN | {"defense": 9, "vulnerable": True}, EVEN | {"defense": 5})


def test_an_area_is_dodged_at_dc_20_and_resisted_at_25_or_20():
    resisted = exact(mm.attack, {"critical_success": "none"}, **AREA | {"defense": 3}).table.exact["resisted"]
    assert resisted == close(4 / 20 * 11 / 20 + 16 / 20 * 6 / 20)


def test_penetrating_is_resisted_at_its_own_rank():
    assert same_outcomes(EVEN | {"rank": 4, "penetrating": 2, "impervious": 9}, EVEN | {"rank": 2})


def test_multiattack_on_three_targets():
    assert same_outcomes(EVEN | {"multiattack": True, "targets": 3}, EVEN | {"bonus": 7})


def test_a_penalty_leaves_natural_results_alone():
    result = exact(mm.attack, **EVEN, modifier=-2)
    assert (result.hit, result.critical, result.fumble) == (0.45, 0.05, 0.05)


def test_an_afflicted_target_rolls_to_recover():
    # No hit is worse than two degrees, so two hits add up only after a failed recovery.
    case = {"range": "perception", "rank": 10, "resistance": 10, "effect": "affliction", "cumulative": True}
    first, second, stays = 5 / 20, 4 / 20, 9 / 20
    expected = stays * (first * second + second * (first + second))
    assert exact(mm.attacks_to_drop, **case).within(2) == close(expected)


def test_bruises_do_not_count_against_afflictions():
    assert same_outcomes(EVEN | {"effect": "affliction", "bruises": 5}, EVEN | {"effect": "affliction"})


def test_half_of_a_million_trials():
    figures = chances(500_000, 1_000_000)
    assert round(100 * (figures.high - 0.5), 3) == round(100 * (0.5 - figures.low), 3) == 0.098


def test_a_sample_never_claims_certainty():
    assert str(mm.Chance(*chances(100_000, 100_000))) == ">99.99%"
    assert str(mm.Chance(*chances(0, 100_000))) == "<0.01%"
