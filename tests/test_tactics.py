"""Tactics that make sense: cases that once went wrong, what replays must not show, and part of the audit."""

from statistics import mean

import pytest

import mmstats as mm
from mmstats import Attack, Character
from mmstats.tools.upgrading import candidates
from tuning.audit import audit, report
from tuning.parties import encounter_number
from tuning.powers import FIRST_WITH_POWERS, gifts_of_powers
from tuning.targets import verdict

FIGHTS = 10_000
SLACK = 0.03
"""Over four standard errors of a difference between two runs."""
both_presets = pytest.mark.parametrize("tactics", ["typical", "expert"])


def plain(count, pl=10, name="Hero", **fields):
    return [Character(name=f"{name} {number}", pl=pl, **fields) for number in range(1, count + 1)]


def play(heroes, villains, trials=FIGHTS, **tactics):
    return mm.fight(mm.Encounter(heroes=heroes, villains=villains, **tactics), trials=trials, seed=1)


def replays(heroes, villains, count=40, **tactics):
    result = play(heroes, villains, count, **tactics)
    return [result.replay(number).to_dict()["events"] for number in range(count)]


def of_kind(kind, events):
    return [event for event in events if event["event"] == kind]


def aimed_at_the_exposed(fights, attackers, exposes, mends):
    """For each attack made while a standing foe is exposed, whether it is on such a foe."""
    aimed = []
    for events in fights:
        exposed = set()
        for event in events:
            if event["event"] == "attack" and event["fighter"].startswith(attackers) and exposed:
                aimed.append(event["target"] in exposed)
            elif event["event"] == "fall" or mends(event):
                exposed.discard(event["fighter"])
            elif exposes(event) and not event["fighter"].startswith(attackers):
                exposed.add(event["fighter"])
    assert len(aimed) > 40
    return aimed


@both_presets
def test_a_boss_who_can_hinder_everyone_still_fights(tactics):
    fog = Attack(name="Fog", effect="affliction", area=True, rank=15, limited_degree=1)
    before = play(plain(4), "pl15", tactics=tactics)
    after = play(plain(4), [Character(pl=15, attacks=[Attack(), fog])], tactics=tactics)
    assert after.loss > before.loss - SLACK


@both_presets
def test_inspire_does_not_cost_its_side(tactics):
    leader = Character(name="Leader", pl=10, advantages=["Inspire"])
    before = play(plain(4), "4 x pl11", tactics=tactics)
    assert play([leader, *plain(3)], "4 x pl11", tactics=tactics).win > before.win - SLACK


def test_a_feeble_minion_does_not_cost_an_expert_boss():
    before = play(plain(4), "pl15", villain_tactics="expert")
    assert play(plain(4), "pl15, pl1 minion", villain_tactics="expert").loss > before.loss - SLACK


def test_a_boss_is_not_drawn_into_chasing_a_regenerator():
    eel = Character(name="Eel", pl=10, regeneration=10, dodge=13, parry=13, toughness=7)
    simple, typical, expert = (
        play([*plain(3), eel], [Character(pl=16, hero_points=1)], villain_tactics=tactics).loss
        for tactics in ("simple", "typical", "expert")
    )
    assert expert > max(simple, typical) - SLACK
    assert typical > 0.5  # The list happens to give `simple` the best order, which `typical` may not match.


def test_an_expert_healer_does_as_well_as_a_typical_one():
    seer = Character(name="Seer", pl=10, healing=10, attacks=[Attack(range="perception", resisted_by="will")])
    typical, expert = (
        play([seer, *plain(1)], [Character(pl=16, hero_points=1)], hero_tactics=tactics).win
        for tactics in ("typical", "expert")
    )
    assert expert > typical - SLACK


@both_presets
def test_identical_heroes_fall_equally_often(tactics):
    falls = play(plain(4), "pl15", tactics="expert", villain_tactics=tactics).table["falls"].iloc[:4]
    assert falls.min() > 0.05
    assert falls.max() - falls.min() < SLACK


@both_presets
def test_a_useless_attack_does_not_spoil_a_weaken_in_either_order(tactics):
    drain = Attack(name="Drain", effect="weaken", weakens="stamina", rank=12)
    sap = Attack(name="Sap", effect="weaken", weakens="strength")
    statue = Character(name="Statue", pl=5, stamina=0, bought={"fortitude": 8}, attacks=[])
    for attacks in ([drain], [drain, sap], [sap, drain]):
        assert play([Character(pl=10, attacks=attacks)], [statue], 2000, tactics=tactics).win > 0.95


@both_presets
def test_nobody_repeats_an_attack_on_a_foe_who_proved_immune(tactics):
    heroes = [Character(name="Salamander", pl=10, immunities=["fire"]), *plain(1, 6)]
    torches = plain(2, name="Torch", attacks=[Attack(name="Flame", range="ranged", descriptors=["fire"])])
    fights = replays(heroes, [*torches, Character(name="Club", pl=10)], tactics=tactics)
    shots = [
        [event["fighter"] for event in of_kind("attack", events) if event["target"] == "Salamander"]
        for events in fights
    ]
    wasted = [
        [event["other"] for event in of_kind("no effect", events) if event["result"] == "immune"]
        for events in fights
    ]
    assert any("Club" in each for each in shots)
    assert max(each.count(torch.name) for each in wasted for torch in torches) <= 1


def test_a_typical_table_turns_on_a_staggered_foe():
    aimed = aimed_at_the_exposed(
        replays(plain(4), plain(4, name="Villain"), tactics="typical"),
        "Hero",
        exposes=lambda event: event["event"] == "damage" and event["result"] == "staggered",
        mends=lambda event: event["event"] == "mend",
    )
    assert mean(aimed) > 0.8


@both_presets
def test_a_foe_whose_force_field_is_down_is_pressed(tactics):
    stun = Attack(name="Stun", effect="affliction", range="ranged", conditions=["dazed", "stunned"])
    stunner = Character(name="Stunner", pl=13, attacks=[stun])
    villains = plain(4, name="Villain", sustained_protection=8)
    aimed = aimed_at_the_exposed(
        replays([stunner, *plain(3)], villains, 80, tactics=tactics),
        "Hero",
        exposes=lambda event: event["event"] == "sustain" and event["result"] == "dropped",
        mends=lambda event: event["event"] == "sustain" and event["result"] == "raised",
    )
    assert mean(aimed) > 0.75


@both_presets
def test_a_sleeping_ally_is_woken(tactics):
    lull = Attack(effect="affliction", resisted_by="will", conditions=["fatigued", "exhausted", "asleep"])
    sandman = Character(name="Sandman", pl=14, attacks=[lull])
    fights = replays(plain(4, hero_points=0), [sandman], 80, hero_tactics=tactics)
    slept = [each for each in fights if any(one["result"] == "asleep" for one in of_kind("affliction", each))]
    assert len(slept) >= 10
    assert mean(bool(of_kind("wake", events)) for events in slept) > 0.5


def test_experts_do_not_all_spend_extra_effort_in_round_one():
    fights = replays(plain(4), plain(4, 11, "Villain"), tactics="expert")
    efforts = [of_kind("extra effort", events) for events in fights]
    assert any(efforts)
    assert mean(sum(event["round"] == 1 for event in each) for each in efforts) < 6


def test_an_expert_feints_only_with_a_fair_chance():
    def feints(deception, insight):
        hero = Character(pl=10, skills={"Deception": deception})
        fights = replays([hero], [Character(pl=10, skills={"Insight": insight})], 20, hero_tactics="expert")
        return sum(len(of_kind("feint", events)) for events in fights)

    assert feints(deception=16, insight=4) > 0
    assert feints(deception=1, insight=10) == 0


def test_each_healer_waits_its_own_minute():
    # Only the patient can win the fight, and only the patient can be hurt.
    healers = plain(2, name="Healer", healing=1, toughness="immune", attacks=[], hero_points=0)
    patient = Character(name="Patient", pl=10, toughness=2, hero_points=0)
    waits, overlapping = [], []
    for events in replays([*healers, patient], [Character(pl=14, toughness=20)], tactics="typical"):
        failed = {}
        for event in of_kind("healing", events):
            healer, now = event["fighter"], event["round"]
            if (own := failed.pop(healer, None)) is not None:
                waits.append(now - own)
                overlapping += [now - other for other in failed.values() if own < other < own + 10]
            if event["result"] == "failure":
                failed[healer] = now
    assert min(waits) == 10
    assert any(since < 10 for since in overlapping), "a failure by one healer made the other wait longer"


def test_a_boss_who_is_hard_to_hit_does_not_give_that_up_for_a_hold():
    strike = Attack(name="Unarmed", bonus=15, rank=15)
    boss = Character(name="Boss", pl=15, attacks=[strike], advantages=["Defensive Attack"])
    grabber = boss.replace(advantages=["Defensive Attack", "Fast Grab"])
    before, after = (play(plain(4), [each], tactics="expert").loss.simulated for each in (boss, grabber))
    assert after > before - SLACK


def test_one_with_fast_grab_strikes_and_grabs_rather_than_only_grabbing():
    def grabs(**advantages):
        mob = plain(6, 7, attacks=[Attack(name="Unarmed", bonus=6, rank=8)], minion=True, **advantages)
        result = play(mob, plain(1, name="Boss", dodge=8, parry=8, toughness=12), 10, tactics="expert")
        return "\n".join(str(result.replay(number)) for number in range(10))

    assert "tries to grab" in grabs()
    fast = grabs(advantages=["Fast Grab"])
    assert "restrained" in fast
    assert "tries to grab" not in fast


def test_concentration_does_not_cost_an_expert_its_secondary_effect():
    met = encounter_number(FIRST_WITH_POWERS + 9).replace(tactics="expert")
    (gift,) = (
        each for each in gifts_of_powers(met, FIRST_WITH_POWERS + 9).values() if "Concentration" in each.words
    )
    before, after = (mm.fight(each, trials=FIGHTS, seed=1).win.simulated for each in (met, gift.encounter))
    assert after > before - SLACK


def test_weighing_seize_initiative_does_not_leave_the_first_listed_twin_as_the_target():
    twins = plain(2, advantages=["Seize Initiative"], hero_points=1)
    first_targets = [
        next(each["target"] for each in of_kind("attack", events) if each["fighter"] == "Boss")
        for events in replays(twins, [Character(name="Boss", pl=14, initiative=30)], 60, tactics="expert")
    ]
    assert 15 <= first_targets.count("Hero 1") <= 45


def test_a_brawler_throws_at_a_shooter_whom_it_could_never_catch_but_runs_at_a_slower_one():
    def first_attacks(speed):
        shooter = Character(
            name="Shooter", pl=10, speed=speed, attacks=[Attack(name="Blast", range="ranged")]
        )
        fights = replays([shooter], [Character(name="Brawler", pl=10, initiative=30)], 5, distance=120)
        return [each for events in fights for each in of_kind("attack", events) if each["round"] == 1]

    assert [each["attack"] for each in first_attacks(2) if each["fighter"] == "Brawler"] == [
        "a thrown object"
    ] * 5
    assert {each["fighter"] for each in first_attacks(0)} == {"Shooter"}


def test_a_rank_of_athletics_adds_to_what_is_assumed():
    (upgrade,) = (
        each for each in candidates(Character(name="Hero", pl=10), True) if each.name == "Athletics +1"
    )
    assert upgrade.character.skills == {"Athletics": 11}


@pytest.mark.thorough
def test_a_small_part_of_the_audit():
    checks = ["gifts", "presets", "order", "copies", "stalls", "duels"]
    cases = audit(range(6), range(3), checks, 1000)
    assert len(cases) == 11
    assert all(verdict(name, each).met for name, each in cases.items()), report(cases, 5)
