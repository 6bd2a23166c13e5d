"""A power or a flaw is used where it pays, and not where it would cost its side the fight."""

import pytest
from fighting import encounter, fighter

import mmstats as mm

FIGHTS = 30
PARTY = [fighter(f"Hero {number}") for number in range(3)]


def how_often(kind, met, name, **fields):
    """In a fight, on average."""
    result = mm.fight(met, trials=FIGHTS, seed=1)
    events = (each for number in range(FIGHTS) for each in result.replay(number).to_dict()["events"])
    wanted = {"event": kind, "fighter": name, **fields}
    return sum(wanted.items() <= each.items() for each in events) / FIGHTS


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_a_boss_lends_its_last_point_to_an_equal_but_not_to_a_weakling(tactics):
    def lent(pl):
        boss = fighter("Boss", pl=12, luck_control=1, hero_points=1)
        return how_often("lend luck", encounter(PARTY, [boss, fighter("Ally", pl=pl)], tactics), "Boss")

    assert lent(12) > 0.1
    assert lent(7) == 0


@pytest.mark.parametrize(
    "foe",
    [
        {"advantages": ["Precise Attack 4"]},
        {"attacks": [{"name": "Hit"}, {"name": "Stare", "range": "perception", "rank": 6}]},
    ],
    ids=["Precise Attack", "perception range"],
)
def test_nobody_brings_darkness_on_foes_who_can_do_without_sight(foe):
    def darkened(**fields):
        heroes = [each.replace(**fields) for each in PARTY[:2]]
        return how_often(
            "obscure", encounter(heroes, fighter("Shade", pl=12, obscures="total"), "typical"), "Shade"
        )

    assert darkened() > 0.5
    assert darkened(**foe) == 0


def test_an_expert_summons_for_a_long_duel():
    imps = [{"creature": {"name": "Imp", "pl": 7}, "count": 2}]
    tough = {"dodge": 6, "parry": 6, "toughness": 14}
    met = encounter(fighter("Hero", hero_points=2), fighter("Caller", summons=imps, **tough), "expert")
    assert how_often("summon", met.replace(hero_tactics="simple"), "Caller") > 0.9


def test_an_expert_calls_no_horde_into_an_area_that_its_foe_uses_anyway():
    horde = [{"creature": {"name": "Imp", "pl": 5}, "count": 4, "horde": True}]
    boss = fighter("Boss", {"rank": 13, "range": "ranged", "area": True, "targets": 6}, pl=13)
    met = encounter([fighter("Caller", summons=horde), fighter("Friend")], boss, "expert")
    assert how_often("summon", met, "Caller") == 0


def test_nobody_is_feared_for_an_attack_that_would_hurt_it_too_much_to_use():
    rash = {"name": "Rash", "bonus": 10, "rank": 14, "side_effect": 14}
    twins = [fighter("Plain"), fighter("Rash", attacks=[{"name": "Hit"}, rash])]
    met = encounter(twins, fighter("Boss", pl=12), "expert")
    assert how_often("attack", met, "Rash", attack="Rash") < 0.1
    assert how_often("attack", met, "Boss", target="Plain", round=1) > 0.15


def test_an_expert_keeps_its_one_cheap_effort_from_a_tiring_attack_that_is_little_better():
    attacks = [{"name": "Hit"}, {"name": "Heave", "bonus": 10, "rank": 11, "tiring": True}]
    met = encounter(fighter("Hero", attacks=attacks), fighter("Foe"), "expert")
    assert how_often("attack", met, "Hero", attack="Heave") == 0


def test_an_attack_that_concentration_would_keep_up_beats_one_that_is_a_rank_stronger():
    attacks = [
        {"name": "Grip", "bonus": 8, "rank": 10, "concentration": True},
        {"name": "Hit", "bonus": 8, "rank": 11},
    ]
    met = encounter(fighter("Hero", attacks=attacks), fighter("Foe"), "typical")
    assert how_often("attack", met, "Hero", attack="Hit") == 0


def test_an_expert_who_needs_only_to_last_seldom_exhausts_itself():
    boss, clock = fighter("Boss", pl=15), [{"when": "round > 4", "result": "loss"}]
    met = encounter([*PARTY, fighter("Fourth"), fighter("Fifth")], boss, "expert").replace(endings=clock)
    assert how_often("extra effort", met.replace(hero_tactics="simple"), "Boss") < 1.2


def test_a_shooter_who_can_keep_away_from_a_brawler_stays_fresh_for_that():
    shooter = fighter("Shooter", {"range": "perception", "resisted_by": "will"}, pl=11)
    met = encounter(fighter("Brawler", hero_points=3, reach=10), shooter, "expert").replace(distance=30)
    result = mm.fight(met.replace(hero_tactics="simple"), trials=FIGHTS, seed=1)
    for number in range(FIGHTS):
        events = [each for each in result.replay(number).to_dict()["events"] if each["fighter"] == "Shooter"]
        efforts = [at for at, each in enumerate(events) if each["event"] == "extra effort"]
        assert not efforts or any(each.get("result") == "staggered" for each in events[: efforts[0]])


@pytest.mark.parametrize("modifier", [{}, {"homing": 1}, {"concentration": True}, {"unreliable": True}])
def test_a_modifier_on_its_punch_leaves_a_character_its_hands_to_grab_with(modifier):
    punch = {"name": "Punch", "added_to_strength": 0, **modifier}
    wrestler = mm.Character(name="Wrestler", pl=10, strength=10, fighting=10, stamina=10, attacks=[punch])
    met = encounter(wrestler, fighter("Foe"), mm.Tactics(preset="typical", opening=["Grab"]))
    met = met.replace(villain_tactics="simple", surprised="villains")
    assert how_often("grab", met, "Wrestler") >= 1
