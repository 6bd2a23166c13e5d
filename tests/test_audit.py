"""The audit's own judgement: it must find a real loss, and never take noise for one."""

import pytest

import mmstats as mm
from mmstats.rules.traits import MODELLED_ADVANTAGES
from tuning.audit import main, report
from tuning.comparisons import Case, Reading, compare
from tuning.gifts import ADVANTAGES, gifts_for
from tuning.parties import encounter_number
from tuning.powers import POWERS
from tuning.targets import RELEASED_EXPERT, RELEASED_SIMPLE, verdict


def heroes_chance(heroes, villains="2 x pl11"):
    return Reading(mm.Encounter(heroes=heroes, villains=villains, tactics="simple"), "heroes")


def test_a_real_loss_is_found_and_a_gain_only_where_either_way_counts():
    strong, weak = heroes_chance("2 x pl10"), heroes_chance("pl10, pl9")
    assert compare(0, "", strong, weak, 500).failed
    assert not compare(0, "", weak, strong, 500).failed
    assert compare(0, "", weak, strong, 500, either_way=True).failed


def test_noise_is_not_a_loss():
    # With the sides swapped the chance is the same, and the dice are not.
    pair = [mm.Character(pl=10, hero_points=0)] * 2
    heroes = heroes_chance(pair, pair)
    villains = Reading(heroes.encounter.replace(name="Again"), "villains")
    assert not any(compare(number, "", heroes, villains, 100, either_way=True).failed for number in range(30))


def test_every_modelled_advantage_can_be_a_gift():
    assert {advantage.partition(":")[0] for advantage in ADVANTAGES} | set(POWERS) >= {
        *MODELLED_ADVANTAGES
    } - {"Fearless", "Favored Foe"}  # These are an Immunity and skills, and bring no choice.


def test_a_gift_changes_its_own_side_only():
    for number in range(20):
        encounter = encounter_number(number)
        for gift in gifts_for(encounter, number).values():
            sides = ("heroes", "villains")
            changed = [side for side in sides if getattr(gift.encounter, side) != getattr(encounter, side)]
            assert changed == [gift.side]


@pytest.mark.parametrize(("losses", "met"), [([0.05], True), ([0.05, 0.03], False), ([0.11], False)])
def test_one_gift_in_a_hundred_may_cost_a_little(losses, met):
    cases = [Case(7, "a gift", 0.5, 0.5 - loss, True) for loss in losses]
    cases += [Case(0, "", 0.5, 0.5, False)] * (100 - len(cases))
    assert verdict("gifts, expert", cases).met is met
    assert f"7  50.0% to {0.5 - losses[0]:6.1%}  a gift" in report({"gifts, expert": cases}, 5)


@pytest.mark.parametrize(
    ("count", "drift", "gain", "met"),
    [(200, 0, 0.01, True), (200, 0, 0, False), (200, 0.02, 0.01, False), (9, 0, 0, None)],
)
def test_the_expert_must_beat_the_release_on_the_same_encounters(count, drift, gain, met):
    before, after = RELEASED_SIMPLE + drift, RELEASED_EXPERT + gain
    cases = [Case(number, "heroes", before, after, False) for number in range(count)]
    assert verdict("expert against simple", cases).met is met


def test_a_missed_target_sets_the_exit_status_and_is_saved(monkeypatch, tmp_path, capsys):
    arguments = ["--encounters", "1", "--checks", "stalls", "--workers", "1", "--save", str(tmp_path)]
    assert main(arguments) == 0
    untouchable = [mm.Character(pl=10, toughness="immune")]
    stuck = mm.Encounter(heroes=untouchable, villains=untouchable)
    monkeypatch.setattr("tuning.checks.encounter_number", lambda number: stuck)
    assert main(arguments) == 1
    assert "MISSED" in capsys.readouterr().out
    assert mm.load_encounter(tmp_path / "stalls-expert-1-number-0-before.toml").heroes == stuck.heroes
