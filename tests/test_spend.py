"""`spend` buys what helps, within the points and the limits, and reports it on fresh dice."""

import json

import pytest

import mmstats as mm
from mmstats.characters import limits

(BRICK,) = mm.lineup("brick pl8")
WEAK_WILLED = mm.Character(name="Ox", pl=9, dodge=4, parry=4, toughness=14, will=1, impervious=14)
DUEL = mm.Encounter(heroes=[BRICK], villains=[WEAK_WILLED])
QUICK = {"trials": 400, "seed": 1}


@pytest.fixture(scope="module")
def found():
    return mm.spend(DUEL, points=3, trials=1000, seed=1)


def test_purchases_are_legal_and_add_up(found):
    assert 0 < found.spent == found.table["cost"].sum() == found.best.costs.total - BRICK.costs.total <= 3
    assert found.best.breaches == ()
    assert found.table["gain"].sum() == pytest.approx(found.win - found.before)
    assert json.loads(json.dumps(found.to_dict()))["spent"] == found.spent


def test_an_alternate_effect_of_strength_is_found_for_a_weak_will(found):
    (row,) = found.table.query("kind == 'alternate effect'").head(1).itertuples()
    assert "of Strength" in row.Index and "Will" in row.Index and row.low > 0.1
    assert found.best.attacks[-1].bonus == BRICK.attacks[0].bonus


def test_an_alternate_effect_of_a_power_is_found_for_a_weak_will():
    duel = mm.Encounter(heroes="blaster pl8", villains=[WEAK_WILLED])
    best = mm.spend(duel, points=2, **QUICK).best
    assert any(each.resisted_by == "will" and each.array == best.attacks[0].array for each in best.attacks)


@pytest.mark.parametrize(("rank", "cost"), [(6, 1), (10, 1), (12, 3)])
def test_strength_pays_for_an_effect_in_its_array(rank, cost):
    blow = mm.Attack(added_to_strength=0, array="Strength")
    strong = mm.Character(pl=10, strength=10, attacks=[blow])
    hold = mm.Attack(effect="affliction", rank=rank, array="Strength")
    assert strong.costs.total == 20
    assert strong.replace(attacks=[blow, hold]).costs.total == 20 + cost


def test_the_gain_holds_on_other_dice(found):
    again = mm.fight(DUEL.replace(heroes=[found.best]), trials=1000, seed=2)
    assert again.win == pytest.approx(found.win, abs=4 * (0.5 / 1000) ** 0.5)


def test_the_budget_of_the_pl_is_kept_on_request():
    spare = 15 * BRICK.pl - BRICK.costs.total
    learned = BRICK.replace(intellect=(spare - 1) // 2)
    duel, left = DUEL.replace(heroes=[learned]), 15 * BRICK.pl - learned.costs.total
    kept = mm.spend(duel, points=6, within_budget=True, **QUICK)
    assert 0 < kept.spent <= left and kept.best.breaches == () and "The budget of PL 8" in kept.notes[0]
    earned = mm.spend(duel, points=6, **QUICK)
    assert earned.spent > left and "earned in play" in str(earned)


def test_the_next_pl_lifts_the_limits_for_several_encounters():
    both = [DUEL, mm.Encounter(name="Mob", heroes=[BRICK], villains="3 x pl6")]
    found = mm.spend(both, points=2, next_pl=True, trials=200, seed=1)
    assert found.best.pl == 9 and not list(limits.rank_breaches(found.best))
    assert found.encounters["after"].mean() == pytest.approx(found.win)


def test_nothing_to_spend_is_an_answer():
    over = DUEL.replace(heroes=[BRICK.replace(intellect=40)])
    for found in (mm.spend(DUEL, points=0, **QUICK), mm.spend(over, points=9, within_budget=True, **QUICK)):
        assert (found.spent, found.gain) == (0, 0) and "Nothing that bears on the fight" in found.advice


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"points": 3}, "fighter is missing"),
        ({"points": 1.5, "fighter": "PL 9"}, "points must be a whole number"),
        ({"points": 1, "fighter": "PL 9", "within_budget": 150}, "within_budget must be"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.spend(mm.Encounter(heroes="3 x pl8", villains="pl9"), **given)
