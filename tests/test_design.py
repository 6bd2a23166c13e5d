"""`design` finds versions of an encounter that differ in kind and meet the aim on other dice."""

import json
import math

import pytest

import mmstats as mm
from mmstats.characters.scaling import exposed, traded
from mmstats.tools.design_search import early_out
from mmstats.tools.knobs import KINDS, Knobs

BOSS = mm.Encounter(heroes="3 x pl8", villains="pl9")
GANG = mm.Encounter(
    heroes="2 x blaster pl6", villains="Peat Thegn pl7, 2 x brick pl4, 2 x pl3 minion", distance=30
)
TRIALS = 4000


def all_but(*kinds):
    return [each for each in KINDS if each not in kinds]


def setting(knobs, **values):
    return tuple(values.get(each.name, each.start) for each in knobs.all)


@pytest.fixture(scope="module")
def found():
    return mm.design(BOSS, win=0.6, rounds=6, trials=TRIALS, seed=1, lock=["arrivals", "numbers"])


def test_a_stated_initiative_follows_agility():
    bigger = mm.Character(pl=10, agility=5, initiative=9).at_pl(16)
    assert (bigger.agility, bigger.initiative) == (8, 12)


def test_lower_defenses_stop_at_zero_and_take_impervious_with_them():
    soft = exposed(mm.Character(pl=8, dodge=2, toughness=12, impervious=12, fortitude="immune"), 4)
    assert (soft.dodge, soft.toughness, soft.impervious, soft.fortitude) == (0, 8, 8, "immune")


def test_a_lower_toughness_comes_out_of_protection_and_then_stamina():
    built = mm.Character(pl=8, stamina=6, protection=2, agility=4)
    for lowered in (exposed(built, 3), traded(built, 0, -3)):
        assert (lowered.toughness, lowered.protection, lowered.stamina) == (5, 0, 5)
    assert traded(built, 0, -3).fortitude == built.fortitude


def test_options_differ_in_kind_and_land_on_other_dice(found):
    assert len(set(found.options)) >= 3 and found.table["kind"].is_unique
    for option in found.options:
        again = mm.fight(option, trials=TRIALS, seed=2)
        assert abs(again.win - 0.6) < 0.03 + 3 * math.sqrt(0.24 / TRIALS)
        assert abs(again.mean_rounds - 6) < 1.2
        assert option.heroes == BOSS.heroes


def test_the_least_change_comes_first_with_the_figures_of_the_seed(found):
    sizes = found.table.query("lands")["size"]
    assert sizes.is_monotonic_increasing and found.changes[0] in found.advice
    assert mm.fight(found.best, trials=TRIALS, seed=1).win == found.fight.win
    assert len(json.loads(json.dumps(found.to_dict()))["options"]) == len(sizes)


def aspects(encounter):
    """What each kind of knob changes, read from the encounter itself."""
    chief, *others = encounter.villains
    return {
        "pl": chief.pl,
        "tradeoffs": [n - chief.pl for n in (chief.dodge, chief.toughness, chief.attacks[0].rank)],
        "numbers": sum(not each.minion for each in others),
        "minions": sum(each.minion for each in others),
        "rerolls": encounter.gm_rerolls,
        "arrivals": {each.arrives for each in others} - {None},
        "second_turn": encounter.rules.custom,
        "distance": encounter.distance,
    }


@pytest.mark.parametrize("kind", KINDS)
def test_a_knob_changes_its_own_aspect_and_a_lock_stops_that(kind):
    def touched(locked):
        knobs, before = Knobs(GANG, locked), aspects(GANG)
        steps = ({k.name: value} for k in knobs.all for value in k.values[:8] if value != k.start)
        versions = filter(None, (knobs.version(setting(knobs, **each)) for each in steps))
        return {name for each in versions for name, value in aspects(each).items() if value != before[name]}

    assert touched(all_but(kind)) == {kind}
    assert touched([kind]) == set(all_but(kind))


def test_the_search_keeps_to_its_locks():
    found = mm.design(BOSS, win=0.7, lock=all_but("minions", "rerolls"), trials=600, seed=1)
    assert found.best != BOSS and found.best.villains[0] == BOSS.villains[0]
    assert set(found.table["kind"]) <= {"minions", "rerolls", "several", "as_given"}


def test_a_limit_on_falling_early_changes_the_answer():
    cannon = mm.Character(name="Cannon", pl=8, dodge=3, parry=3, toughness=3, attacks=[mm.Attack()])
    duel = mm.Encounter(heroes="pl5", villains=[cannon])
    asked = {"win": 0.5, "lock": all_but("pl", "tradeoffs"), "trials": 2000, "seed": 1}
    free, held = mm.design(duel, **asked), mm.design(duel, early_out=0.015, **asked)
    assert free.reached and held.reached
    assert early_out(free.fight) > 0.015 >= early_out(held.fight)


def test_the_words_give_the_change_from_the_old_numbers():
    knobs = Knobs(BOSS, ())
    chosen = setting(knobs, pl=11, defenses=-5)
    (boss,) = knobs.version(chosen).villains
    assert (boss.attacks[0].rank, boss.will) == (9 + 2, 9 - 3)
    assert "+2 to attack bonus and effect rank, -3 to every defense" in knobs.sentence(chosen)


def test_a_mild_mix_is_a_smaller_change_than_one_drastic_trade():
    knobs = Knobs(BOSS, ())
    mix = setting(knobs, defenses=-3, second_turn=1, minions=4, rerolls=2)
    assert knobs.size(mix) < knobs.size(setting(knobs, defenses=-8))


def test_distance_is_tried_without_a_field_if_anybody_shoots():
    knobs = Knobs(mm.Encounter(heroes="blaster pl8", villains="pl8"), ())
    assert knobs.version(setting(knobs, distance=120)).distance == 120
    assert "nobody attacks at range" in Knobs(BOSS, ()).missing["distance"]


@pytest.mark.parametrize(
    "asked", [{"win": 0.1, "lock": KINDS}, {"win": 0.5, "rounds": 1, "lock": all_but("pl", "rerolls")}]
)
def test_an_aim_out_of_reach_is_an_answer(asked):
    found = mm.design(BOSS, **asked, trials=200, seed=1)
    assert (found.reached, found.options) == (False, ()) and "Nothing that was tried" in str(found)


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"win": 75}, "0.75 means 75%"), ({"rounds": 0}, "rounds must be"), ({"lock": "luck"}, "unknown knob")],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.design(BOSS, **given)
