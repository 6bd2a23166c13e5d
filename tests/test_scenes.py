"""The rules of scenes, against values worked by hand, and how tactics play to them."""

from itertools import takewhile

import pytest
from fighting import PARTY, dummy, error_of, event, fighter, happens, matching

import mmstats as mm
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.setup.stakes import stakes_of
from mmstats.combat.state import scenes
from mmstats.fights.decoding import events_of

TRIALS = 40_000
SURE = {"bonus": 10, "rank": 60}
"""Hits the plain fighter 55% of the time, and drops it."""
STRIKER = fighter("A", SURE, initiative=50)


def scene(heroes=STRIKER, villains=None, tactics="simple", **fields):
    return mm.Encounter(heroes=heroes, villains=villains or dummy(), tactics=tactics, **fields)


def ends(when, result="loss", name="End"):
    return {"name": name, "when": when, "result": result}


def played(met, trials=TRIALS):
    return mm.fight(met, trials=trials, seed=1)


def near(found, chance):
    return abs(float(found) - chance) < 4 * error_of(chance, TRIALS)


def told(met, number=0):
    return events_of(Layout(met), 1, number)


def on_dice(met, *dice):
    """Fighters act in the order listed, and after these dice all are 1."""
    return events_of(Layout(met), 1, 0, [*(900 - 100 * at for at in range(len(met.fighters))), *dice, 1])


@pytest.mark.parametrize("when", ["round > 2", "round >= 3", "2 < round", "round * round > 4", "round == 3"])
def test_two_tries_before_the_clock(when):
    result = played(scene(endings=[ends(when)]))
    assert near(result.win, 0.7975)
    assert result.endings.simulated["End"] == float(result.loss) == pytest.approx(1 - float(result.win))
    assert near(float(result.mean_rounds) - 1, 0.45)


def test_the_first_ending_that_holds_counts_and_comes_before_the_usual_one():
    met = scene(endings=[ends("out('B')", "stalemate", "First"), ends("out('villains')", "loss", "Second")])
    assert played(met).endings.simulated.tolist() == [1, 0, 0, 0, 0]


def test_an_ending_stops_the_round_at_once():
    met = scene([STRIKER, fighter("C")], [dummy(), dummy("D")], endings=[ends("out('B')", "win")])
    assert [each.fighter for each in matching(on_dice(met, 15, 1), event("attack"))] == ["A"]


@pytest.mark.parametrize(
    ("when", "chance"),
    # Toughness 10 against DC 25 fails on 14 faces, and by three degrees on 4.
    [("bruises('B')", 0.5 * 0.7 + 0.05 * 0.7), ("staggered('B')", 0.5 * 0.2 + 0.05 * 0.25)],
)
def test_endings_see_wounds(when, chance):
    # A critical makes the DC 30: 4 faces incapacitate, 5 stagger, and a 20 resists.
    chance += 0.05 * 0.05 * (when == "bruises('B')")
    met = scene(fighter("A"), endings=[ends(when, "win", "Hurt"), ends("round > 1")])
    assert near(played(met).endings.simulated["Hurt"], chance)


def test_a_side_with_nobody_standing_waits_only_for_what_time_would_bring():
    def chance(arrives):
        return played(scene(villains=[dummy(), dummy("C", arrives=arrives)], endings=[ends("round > 3")])).win

    # One hit in two rounds and one in the third, or else none in time.
    assert near(chance(3), 0.7975 * 0.55)
    last_moment = 0.45**2 * 0.55  # If B falls in round 3, the other would come too late to count.
    assert near(chance("round >= 3 and out('B')"), 0.7975 * 0.55 + last_moment)
    assert near(chance("out('B')"), 3 * 0.55**2 * 0.45 + 0.55**3 + last_moment)
    assert near(chance("out('A')"), 1 - 0.45**3)


def test_nobody_waits_for_a_wave_that_is_due_after_the_clock():
    met = scene(villains=[dummy(), dummy("C", arrives=3)], endings=[ends("round > 2")])
    assert near(played(met).win, 0.7975)


def test_heroes_may_come_late():
    met = scene(STRIKER.replace(arrives=4), fighter("B"), endings=[ends("round > 4")])
    assert near(played(met).win, 0.55)
    assert not [each for each in matching(told(met), event("attack")) if each.round < 4]


def test_a_hopeless_fight_still_runs_to_its_clock():
    met = scene(dummy("A"), endings=[ends("round > 30", "win")])
    assert float(played(met, 100).mean_rounds) == 30


def test_whoever_has_fled_is_not_standing_and_has_not_fallen():
    met = scene(villains=dummy(flees="round >= 2"), endings=[ends("fled('B')", name="Gets away")])
    result = played(met)
    assert near(result.endings.simulated["Gets away"], 0.45**2)
    assert near(result.table.falls["B"], 0.7975)
    assert float(played(met.replace(endings=[])).win) == 1


def test_each_copy_flees_by_its_own_wounds():
    met = scene(fighter("A"), [dummy(flees="bruises() > 0")] * 2)
    assert [each.fighter for each in matching(on_dice(met, 15, 12), event("flee"))] == ["B 1"]


@pytest.mark.parametrize("condition", ["immobile", "stunned"])
def test_fleeing_takes_moving(condition):
    snare = {"effect": "affliction", "conditions": [condition], "range": "perception"}
    met = scene(fighter("A", snare), dummy(flees="1"), endings=[ends("round > 1")])
    assert not matching(on_dice(met, 9), event("flee"))
    assert matching(on_dice(met, 10), event("flee"))


def task(**fields):
    return {"name": "Lift", "skill": "Athletics", "dc": 15} | fields


LIFTER = fighter("A", skills={"Athletics": 5})


@pytest.mark.parametrize(
    ("successes", "rounds", "chance"),
    # +5 against DC 15 gives one degree on 5 faces, two on 5, and four on a natural 20.
    [(1, 1, 0.55), (2, 1, 0.3), (4, 1, 0.05), (2, 2, 0.3 + 0.25 * 0.55 + 0.45 * 0.3)],
)
def test_degrees_add_up_at_a_task(successes, rounds, chance):
    endings = [ends("done('lift')", "win", "Lifted"), ends(f"round > {rounds}")]
    assert near(played(scene(LIFTER, tasks=[task(by="A", successes=successes)], endings=endings)).win, chance)


def test_a_worker_fights_once_its_tasks_are_done():
    met = scene(LIFTER, tasks=[task(by="A"), task(name="Push", by="A")])
    steps = [event("task", detail=name) for name in ("Lift", "Lift", "Push")]
    events = on_dice(met, 2, 10, 10)
    happens(events, *steps, event("attack", round=4))
    assert matching(events, event("attack"))[0].round == 4


def test_a_task_with_no_name_falls_to_the_best_who_stands():
    met = scene([LIFTER, fighter("C")], fighter("B", SURE), tasks=[task()])
    happens(on_dice(met, 2, 2, 15, 1), event("task", "A"), event("attack", "C"), event("task", "C", round=2))


def test_a_fighter_starts_with_its_wounds():
    hurt = dummy(bruises=3, staggered=True, fatigue="exhausted")
    happens(on_dice(scene(fighter("A"), hurt), 15, 9), event("resistance", bonus=5), event("fall", "B"))
    assert matching(on_dice(scene(fighter("A"), dummy(fatigue=1)), 15, 9), event("resistance", bonus=10))


def test_the_game_master_rerolls_knockouts_and_pays():
    met = scene(fighter("A", {"rank": 15}), gm_rerolls=1)
    events = on_dice(met, 15, 1, 20, 15, 1)
    happens(events, event("reroll", "B", trait="game master", other="A"), event("fall", "B", round=2))
    assert len(matching(events, event("reroll"))) == 1
    paid = on_dice(met.replace(villains=fighter("B", {"rank": 15})), 15, 1, 20, 15, 1)
    happens(paid, event("reroll", "B"), event("reroll", "A", detail="hero point"))
    assert not matching(on_dice(met.replace(villains=dummy(minion=True)), 15, 1), event("reroll"))


CROWD = [mm.Character(name="Verger", pl=0, minion=True)] * 3


def targets(met, attacker, fights=30):
    """Of its first attack in each fight, if nobody has fallen by then."""
    openings = (takewhile(lambda each: each.event != "fall", told(met, number)) for number in range(fights))
    attacks = (matching(events, event("attack", attacker)) for events in openings)
    return {each[0].target for each in attacks if each}


def test_bystanders_are_left_alone_unless_it_pays_or_is_ordered():
    met = scene(fighter("A"), fighter("B"), "typical", bystanders=CROWD)
    assert targets(met, "B") == {"A"}
    assert not matching(told(met), event("attack", "Verger 1"))
    assert played(met).win.simulated == played(met.replace(bystanders=[])).win.simulated
    vergers = set(met.names[2:])
    assert targets(met.replace(villain_tactics={"attack_first": "Verger"}), "B") == vergers
    hostages = met.replace(endings=[ends("out('bystanders') >= 2")])
    assert targets(hostages, "B") == vergers
    assert targets(hostages.replace(tactics="expert"), "B") <= vergers
    assert targets(hostages.replace(tactics="simple"), "B") == {"A"}


def test_a_hero_interposes_for_a_bystander_who_must_not_fall():
    guardian = fighter("A", advantages=["Interpose"])
    met = scene(guardian, fighter("B"), "typical", bystanders=CROWD, endings=[ends("out('Verger')")])
    happens(told(met), event("interpose", "A"))


GANG = [fighter("Thug")] * 3 + [fighter("Boss", toughness=13)]


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize(
    "fields",
    [
        {"endings": [ends("out('Boss')", "win")]},
        {"endings": [ends("not standing('Boss')", "win")]},
        {"endings": [ends("bruises('Boss') > 4", "win")]},
        {"villains": [fighter("Thug", flees="out('Boss')")] * 3 + GANG[3:]},
    ],
    ids=["out", "standing", "bruises", "rout"],
)
def test_heroes_go_for_the_leader_and_gain_by_it(fields, tactics):
    met = scene("4 x pl10", GANG, tactics).replace(**fields)
    assert targets(met, met.names[0]) == {"Boss"}
    heedless = met.replace(hero_tactics=mm.Tactics(tactics, scene="ignore"))
    assert played(met, 2000).win.low > played(heedless, 2000).win.high


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_a_foe_who_must_not_fall_is_spared(tactics):
    met = scene(fighter("A"), GANG[2:], tactics, endings=[ends("out('Boss')")])
    assert float(played(met, 500).table.falls["Boss"]) == 0


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_those_who_need_only_last_defend_and_gain_by_it(tactics):
    met = scene(fighter("A"), fighter("B", pl=14), tactics, endings=[ends("round > 3", "win")])
    happens(told(met), event("defend", "A", round=1, reason="playing for time"))
    heedless = met.replace(hero_tactics=mm.Tactics(tactics, scene="ignore"))
    assert played(met, 4000).win.low > played(heedless, 4000).win.high
    blasted = met.replace(villains=fighter("B", {"range": "perception"}))
    assert not matching(told(blasted), event("defend", "A"))


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_villains_go_for_whoever_is_at_the_task(tactics):
    work = {"tasks": [task(by="A", successes=9)], "endings": [ends("done('Lift')", "win")]}
    assert targets(scene([fighter("C"), LIFTER], fighter("B", pl=16), tactics, **work), "B") == {"A"}


def test_an_expert_weighs_the_task_against_attacking():
    def works(foe, **fields):
        work = {"tasks": [task(by="A", **fields)], "endings": [ends("done('Lift')", "win")]}
        return bool(matching(told(scene(LIFTER, foe, "expert", **work)), event("task", round=1)))

    assert works(dummy(), successes=2)
    assert not works(dummy(pl=2, minion=True), successes=6)
    assert not works(dummy(), dc=40)


@pytest.mark.parametrize(
    ("endings", "purpose"),
    [
        ([], scenes.AS_TOLD),
        ([ends("done('Lift')", "win")], scenes.WINS),
        ([ends("done('Lift') and out('Boss')", "win")], scenes.WINS),
        ([ends("round > 8 and not done('Lift')")], scenes.AVERTS),
        ([ends("not standing('villains') and not done('Lift')")], scenes.NEEDED),
    ],
)
def test_what_a_task_is_for(endings, purpose):
    assert stakes_of(scene(PARTY, GANG, tasks=[task()], endings=endings)).purposes == [purpose]
