"""The rules of the field, against values worked by hand, and how tactics move on it."""

import pytest
from fighting import dummy, error_of, event, fighter, happens, matching

import mmstats as mm
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

TRIALS = 40_000
TARGET = dummy(toughness=-60)
"""It stands still, and falls to any hit."""
SHOT = {"range": "ranged", "rank": 4}


def field(heroes, villains=TARGET, distance=60, tactics="simple", **fields):
    return mm.Encounter(heroes=heroes, villains=villains, distance=distance, tactics=tactics, **fields)


def played(met, trials=TRIALS):
    return mm.fight(met, trials=trials, seed=1)


def first_chance(met):
    """The first round in which the heroes can win, and their chance in it."""
    wins = played(met).rounds.win
    return next(
        (number, pytest.approx(share, abs=4 * error_of(share, TRIALS)))
        for number, share in wins.items()
        if share
    )


def told(met, number=0):
    return events_of(Layout(met), 1, number)


def on_dice(met, *dice):
    """Fighters act in the order listed, and after these dice all are 1."""
    return events_of(Layout(met), 1, 0, [*(4000 - 50 * at for at in range(len(met.fighters))), *dice, 1])


@pytest.mark.parametrize(
    ("hero", "distance", "number", "chance"),
    [
        (fighter("A"), 300, 5, 0.45),
        (fighter("A"), 35, 1, 0.55),
        (fighter("A"), 36, 1, 0.45),
        (fighter("A"), 65, 1, 0.45),
        (fighter("A"), 66, 2, 0.55),
        (fighter("A", speed=3), 255, 1, 0.55),
        (fighter("A", flight=2), 245, 1, 0.45),
        (fighter("A", leaping=3), 65, 1, 0.55),
        (fighter("A", teleport=2), 125, 1, 0.55),
        (fighter("A", reach=10), 45, 1, 0.55),
        (fighter("A", {"reach": 5}, reach=10), 50, 1, 0.55),
        (fighter("A", fatigue=1), 20, 1, 0.55),
        (fighter("A", fatigue=1), 21, 1, 0.45),
        (fighter("A", staggered=True), 20, 1, 0.45),
        (fighter("A", staggered=True), 21, 2, 0.45),
        (fighter("A", SHOT), 130, 1, 0.55),
        (fighter("A", SHOT), 150, 1, 0.45),
        (fighter("A", SHOT), 300, 1, 0.30),
        (fighter("A", SHOT), 430, 1, 0.30),
        (fighter("A", SHOT), 431, 2, 0.30),
        (fighter("A", SHOT | {"extended_range": 1}), 430, 1, 0.45),
        (fighter("A", SHOT | {"extended_range": -1}), 70, 1, 0.55),
        (fighter("A", SHOT | {"extended_range": -1}), 131, 1, 0.30),
        (fighter("A", {"range": "perception"}), 5000, 1, 1.0),
    ],
)
def test_the_first_chance_to_hit(hero, distance, number, chance):
    assert first_chance(field(hero, distance=distance)) == (number, chance)


def test_a_flyer_is_reached_by_flight_a_leap_or_a_throw():
    flyer = TARGET.replace(aloft=True)
    assert played(field(fighter("A"), flyer, 0), 100).stalemate.simulated == 1
    assert first_chance(field(fighter("A", flight=1), flyer, 0)) == (1, 0.55)
    assert first_chance(field(fighter("A", leaping=2), flyer, 0)) == (1, 0.55)
    assert first_chance(field(fighter("A", leaping=2), flyer, 40)) == (1, 0.45)
    assert played(field(fighter("A", leaping=1), flyer, 0), 100).stalemate.simulated == 1
    assert first_chance(field(fighter("A"), flyer, 0, ceiling=5)) == (1, 0.55)
    brawler = mm.Character(name="A", pl=10, strength=8, dexterity=3, advantages=["Throwing Mastery 2"])
    events = on_dice(field(brawler, dummy(aloft=True), 0, "typical"), 19)
    happens(events, event("attack", attack="a thrown object", bonus=3), event("resistance", dc=25))


def test_only_eight_crowd_round_one_target():
    mob = [fighter("Thug", {"rank": -30})] * 20
    assert len(matching(on_dice(field(mob, dummy(), 10, spread=1)), event("attack", round=1))) == 8
    assert (
        len(matching(on_dice(field(mob, [dummy(), dummy("C")], 10, spread=1)), event("attack", round=1)))
        == 16
    )


def crowd(count, **fields):
    return [dummy(**fields)] * count


def caught(met):
    return {each.target for each in matching(on_dice(met), event("attack", "A", round=1))}


@pytest.mark.parametrize(
    ("area", "spread", "count"),
    [
        ({}, 15, 5),
        ({}, 16, 4),
        ({"area_size": 1}, 15, 9),
        ({"shape": "cylinder"}, 20, 4),
        ({"shape": "cloud"}, 15, 3),
        ({"shape": "line"}, 10, 3),
        ({"shape": "shapeable"}, 2, 7),
        ({"shape": "perception"}, 40, 12),
        ({"targets": 2}, 15, 2),
        ({"targets": 3}, 15, 3),
    ],
)
def test_how_many_of_a_line_an_area_catches(area, spread, count):
    assert (
        len(caught(field(fighter("A", {"area": True, "range": "ranged"} | area), crowd(12), spread=spread)))
        == count
    )


def test_a_close_area_starts_from_its_user():
    burst, cone = (fighter("A", {"area": True, "shape": shape}) for shape in ("burst", "cone"))
    assert caught(field(burst, crowd(1), 60)) == {"B"}
    assert not caught(field(burst, crowd(1), 61))
    assert caught(field(cone, crowd(1), 90)) == {"B"}
    assert len(caught(field(cone, crowd(5), 60))) == 5


def test_an_area_catches_friends_and_bystanders_unless_selective():
    ring = [dummy(f"Foe {number}", at=at) for number, at in enumerate([(25, 0), (-25, 0), (0, 25), (0, -25)])]

    def met(tactics="simple", **area):
        caster = fighter("A", {"area": True, "range": "ranged"} | area, at=(-100, 0))
        bystander = dummy("Verger", at=(3, 3))
        return field([caster, dummy("Ally", at=(0, 0))], ring, tactics=tactics, bystanders=bystander)

    assert caught(met()) >= {"Ally", "Verger"}
    assert caught(met(selective=True)) == {each.name for each in ring}
    assert caught(met("typical")) < {each.name for each in ring}


def test_a_cloud_strikes_again():
    smoker = fighter("A", {"area": True, "range": "ranged", "shape": "cloud", "rank": 0})
    happens(
        on_dice(field(smoker, dummy())),
        event("area", round=1),
        event("area", round=2, result="again"),
        event("area dodge"),
    )


@pytest.mark.parametrize(("ceiling", "dc"), [(30, 19), (15, 17), (6, 15)])
def test_a_stunned_flyer_falls(ceiling, dc):
    stun = fighter("A", {"effect": "affliction", "range": "perception", "conditions": ["stunned"]})
    events = on_dice(field(stun, dummy(aloft=True), ceiling=ceiling), 9)
    happens(
        events,
        event("plummet", amount=ceiling, height=0),
        event("resistance", "B", dc=dc, attack="the impact"),
    )
    assert not matching(on_dice(field(dummy("A"), dummy(aloft=True), surprised="villains")), event("plummet"))


def test_the_snared_cannot_close_in():
    snare = fighter("A", {"effect": "affliction", "range": "perception", "conditions": ["immobile"]})
    assert not matching(on_dice(field(snare, fighter("B"))), event("move", "B"))
    both = snare.replace(attacks=[*snare.attacks, {"name": "Dart", "range": "ranged", "rank": 6}])
    assert (
        matching(
            told(field(both.replace(initiative=50), fighter("B", pl=14, fortitude=4), 100, "expert")),
            event("attack"),
        )[0].attack
        == "Hit"
    )


def test_one_who_flees_must_get_away_and_can_be_caught():
    runner = TARGET.replace(flees="1", initiative=50)
    met = field(dummy("A"), runner, room=200, endings=[{"when": "fled('B')", "result": "loss"}])
    assert played(met, 10).mean_rounds.simulated == 3  # From 30 feet out, at 60 a round.
    assert played(met.replace(heroes=fighter("A", speed=2)), 2000).win > 0.7


def test_heroes_chase_only_those_who_matter():
    met = field(
        fighter("A", SHOT | {"rank": 10}), [dummy(flees="1", initiative=50), dummy("C")], tactics="typical"
    )

    def chased(met):
        return sum(matching(told(met, number), event("attack"))[0].target == "B" for number in range(40))

    assert chased(met) < 10
    assert chased(met.replace(endings=[{"when": "fled('B')", "result": "loss"}])) == 40


def test_a_task_has_a_place():
    task = {"name": "Lift", "skill": "strength", "dc": -20, "by": "A", "at": [-30, 95]}
    assert matching(told(field(fighter("A"), tasks=[task])), event("task"))[0].round == 2


def test_healing_and_interpose_need_reach():
    def met(spread):
        medic = dummy("C", healing=10, advantages=["Interpose"], tactics={"guard": "A"})
        return field(
            [dummy("A", toughness=-60), medic],
            fighter("B", SHOT | {"bonus": 40}, initiative=99, tactics="simple"),
            60,
            "typical",
            spread=spread,
        )

    assert matching(told(met(35)), event("interpose", round=1))
    events = told(met(66))
    assert not matching(events, event("interpose", round=1))
    happens(events, event("move", "C", detail="run", round=1), event("healing", "C", round=2))


@pytest.mark.parametrize(
    ("advantage", "spread", "count"), [("Takedown", 15, 1), ("Takedown", 0, 6), ("Takedown 2", 15, 3)]
)
def test_takedown_needs_reach(advantage, spread, count):
    sweeper = fighter("A", {"bonus": 50}, advantages=[advantage], at=(-5, -2 * spread - spread // 2))
    events = on_dice(field(sweeper, crowd(6, minion=True, toughness=-60), 0, spread=spread), *[10] * 20)
    assert len(matching(events, event("fall", round=1))) == count


def test_the_very_fast_slam():
    events = on_dice(field(fighter("A", {"rank": 4}, speed=12, toughness=14), dummy(), 100, "typical"), 15)
    happens(
        events,
        event("slam", amount=12),
        event("attack", bonus=8),
        event("resistance", dc=27),
        event("recoil", amount=6),
    )
    assert not matching(on_dice(field(fighter("A"), dummy(), 60, "typical"), 15), event("slam"))


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_a_swooping_flyer_meets_a_readied_blow(tactics):
    swooper = fighter("A", flight=3, advantages=["Move-by Action"])
    events = on_dice(field(swooper, fighter("B"), 60, tactics))
    happens(
        events,
        event("attack", "A"),
        event("move", "A"),
        event("ready", "B"),
        event("readied", "B"),
        event("attack", "B"),
    )


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize("mobility", [{"flight": 1}, {"speed": 2}])
def test_a_shooter_keeps_out_of_reach_and_gains_by_it(tactics, mobility):
    met = field(fighter("A", {"range": "ranged"}, **mobility), fighter("B"), 60, tactics)
    assert not matching(on_dice(met), event("attack", "B", attack="Hit"))
    straight = met.replace(hero_tactics=mm.Tactics(tactics, movement="straight"))
    assert played(met, 1500).win.low > played(straight, 1500).win.high


def test_fighters_spread_out_against_an_area_and_then_keep_still():
    archers = [fighter("A", {"range": "ranged", "rank": 8})] * 2
    bomber = fighter("B", {"area": True, "range": "ranged", "shape": "cloud"}, toughness=14)
    events = on_dice(field(archers, bomber, 100, "typical"), *[20] * 60)
    assert matching(events, event("move", detail="spread out", round=1))
    assert len(matching(events, event("attack", "B", round=1))) == 1
    duel = field(archers[0], archers[0].replace(name="B"), 100, "expert")
    assert not matching(on_dice(duel), event("move"))


def test_those_who_cannot_reach_or_throw_take_cover():
    ghost = mm.Character(name="B", pl=10, strength="absent", attacks=[{"name": "Chill", "rank": 10}])
    events = on_dice(field(fighter("A", {"range": "ranged"}, aloft=True), ghost, 60, "typical"))
    assert matching(events, event("defend", "B", round=1))
    assert not matching(events, event("move", "B"))


def test_a_place_outside_the_room_and_an_unknown_shape_are_errors():
    with pytest.raises(mm.InputError, match=r"A is at \[90, 0\], which is outside a room of 50 feet"):
        field(fighter("A", at=[90, 0]), room=50)
    with pytest.raises(mm.InputError, match="cone"):
        mm.Attack(area=True, shape="cnoe")
