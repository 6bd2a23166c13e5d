"""Modifiers and further powers, on scripted dice or against values worked by hand, and their tactics."""

import pytest
from fighting import dummy, error_of, event, fighter, happens, matching

import mmstats as mm
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

TRIALS = 40_000
TARGET = dummy(toughness=-60)
"""It falls to any hit."""
SURE = {"range": "perception"}
AURA = {"name": "Aura", "reaction": True, "rank": 6}
SWAY = {
    "effect": "affliction",
    "resisted_by": "will",
    "conditions": ["dazed", "compelled", "controlled"],
} | SURE
IMP = {"name": "Imp", "pl": 6}


def met(heroes, villains=TARGET, tactics="simple", **fields):
    return mm.Encounter(heroes=heroes, villains=villains, tactics=tactics, **fields)


def played(encounter, trials=TRIALS):
    return mm.fight(encounter, trials=trials, seed=1)


def told(encounter, number=0):
    return events_of(Layout(encounter), 1, number)


def on_dice(encounter, *dice):
    """Fighters act in the order listed, and after these dice all are 1."""
    layout = Layout(encounter)
    return events_of(layout, 1, 0, [*(4000 - 50 * at for at in range(layout.size)), *dice, 1])


@pytest.mark.parametrize(
    ("modifiers", "rounds", "chance"),
    [
        ({"unreliable": True}, 1, 0.275),
        ({"uses": 2}, 100, 0.7975),
        ({"homing": 1}, 2, 1 - 0.45**3),
        ({"homing": 2}, 3, 1 - 0.45**6),
        # Dodge 10 against DC 20 fails on 9 faces.
        ({"sense_dependent": True}, 1, 0.55 * 0.45),
        ({"activation": "standard"}, 2, 0.55),
        ({"activation": "move"}, 1, 0.55),
        # Strength 0 against DC 12 has a point over it on 8 faces.
        ({"check_required": 3, "check_skill": "strength"}, 1, 0.4 * 0.55),
        ({"tiring": True}, 100, 0.7975),
        ({"grab_based": True}, 1, 0.55 * 0.45),
    ],
)
def test_the_chance_of_one_hit(modifiers, rounds, chance):
    won = played(met(fighter("A", modifiers))).rounds.win[:rounds].sum()
    assert abs(won - chance) < 4 * error_of(chance, TRIALS)


def dcs(events):
    return [each.dc for each in matching(events, event("resistance", "B"))]


def test_fades_loses_a_rank_with_each_use():
    assert dcs(on_dice(met(fighter("A", SURE | {"fades": True, "rank": 3}), dummy(toughness=40)))) == [
        18,
        17,
        16,
    ]


def test_a_spent_attack_gives_way_to_the_next():
    hero = fighter("A", attacks=[{"name": "Rocket", "uses": 1}, {"name": "Fist"}])
    assert [each.attack for each in matching(on_dice(met(hero)), event("attack"))[:3]] == [
        "Rocket",
        "Fist",
        "Fist",
    ]


def test_uses_carry_through_an_adventure():
    scene = met(fighter("A", SURE | {"uses": 2}))
    assert mm.adventure(mm.Adventure(scenes=[scene] * 3), trials=20, seed=1).table.won.tolist() == [1, 1, 0]


def test_a_required_check_limits_the_rank():
    hero = fighter("A", SURE | {"check_required": 3, "check_skill": "strength"})
    assert dcs(on_dice(met(hero, dummy()), 16, 20))[0] == 15 + 4


def test_distracting_leaves_its_user_vulnerable_for_a_round():
    hero = fighter("A", attacks=[{"name": "Trance", "distracting": True, "uses": 1}, {"name": "Fist"}])
    assert [each.dc for each in matching(on_dice(met(hero, fighter("B"))), event("attack", "B"))[:2]] == [
        15,
        20,
    ]


def test_a_side_effect_follows_a_miss_or_a_resistance():
    encounter = met(fighter("A", {"side_effect": 4}), dummy())
    happens(on_dice(encounter, 2), event("side effect"), event("resistance", "A", dc=19))
    assert matching(on_dice(encounter, 15, 19), event("side effect", round=1))
    assert not matching(on_dice(encounter, 15, 5), event("side effect", round=1))


def test_no_side_effect_follows_a_hold():
    encounter = met(fighter("A", {"effect": "move object", "side_effect": 4}), dummy())
    assert matching(on_dice(encounter, 15, 19), event("side effect", round=1))
    assert not matching(on_dice(encounter, 15, 5), event("side effect", round=1))


def test_resistible_keeps_the_better_check():
    encounter = met(fighter("A", SURE | {"resistible": "will"}), dummy(will=14))
    happens(on_dice(encounter, 5, 11), event("resistance", total=25), event("damage", result="resisted"))
    happens(
        on_dice(encounter, 9, 2), event("further check", result="no better"), event("resistance", total=19)
    )


def test_split_divides_the_ranks_under_one_die():
    encounter = met(
        fighter("A", {"split": 2, "rank": 12, "bonus": 4}),
        [dummy(pl=1, minion=True)] * 4,
        "typical",
        hero_tactics={"minions": "roll"},
    )
    events = on_dice(encounter, 12, 3, 4, 5, 6, 7)
    assert [each.roll for each in matching(events, event("attack", round=1))] == [12] * 3
    assert {each.dc for each in matching(events, event("resistance", round=1))} == {15 + 4}


def test_concentration_needs_no_second_attack_check():
    events = on_dice(met(fighter("A", {"concentration": True}), dummy()), 15, 20, 20)
    assert [each.detail for each in matching(events, event("attack"))[:2]] == [None, "concentration"]


def test_a_weakness_adds_half_before_impervious():
    flame = fighter("A", SURE | {"rank": 5, "descriptors": ["fire"]})
    assert dcs(on_dice(met(flame, dummy(weaknesses=["fire"], impervious=12))))[0] == 15 + 7
    assert not dcs(on_dice(met(flame, dummy(weaknesses=["cold"], impervious=12))))


def test_a_snare_is_overcome_by_damage():
    snare = {"effect": "affliction", "conditions": ["immobile"], "overcome_by": "damage"} | SURE
    happens(
        on_dice(met(fighter("A", snare), fighter("B", {"rank": 14}))),
        event("overcome", "B", bonus=14, trait="Damage"),
    )


def test_an_aura_strikes_back_at_close_hits_only_and_sets_off_no_other():
    both = [fighter(name, attacks=[{"name": "Hit"}, AURA]) for name in "AB"]
    events = on_dice(met(*both), 15, 20, 20)
    happens(events, event("resistance", "B"), event("aura", "B", target="A"), event("resistance", "A", dc=21))
    assert len(matching(events, event("aura"))) == 1
    assert not matching(on_dice(met(fighter("A", {"range": "ranged"}), both[1]), 15), event("aura"))


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_tactics_shoot_at_an_aura(tactics):
    hero = fighter("A", attacks=[{"name": "Fist", "rank": 11}, {"name": "Bolt", "range": "ranged"}])
    firsts = [
        matching(
            told(met(hero, fighter("B", attacks=[{"name": "Hit"}, *aura]), tactics)), event("attack", "A")
        )[0].attack
        for aura in ([], [AURA | {"rank": 10}])
    ]
    assert firsts == ["Fist", "Bolt"]


def test_an_array_leaves_its_armor_off_until_the_next_turn():
    hero = fighter("A", {"array": "Force"}, protection=6, arrayed={"protection": "Force"})
    happens(on_dice(met(hero, fighter("B", SURE)), 2, 20), event("array"), event("resistance", "A", bonus=4))
    flyer = fighter(
        "A", {"array": "Force", "range": "ranged"}, aloft=True, flight=2, arrayed={"flight": "Force"}
    )
    assert not matching(on_dice(met(flyer)), event("attack"))


QUELL = {"effect": "nullify"} | SURE


def test_nullify_takes_protection_until_the_targets_turn():
    encounter = met([fighter("A", QUELL), fighter("C", SURE | {"rank": 0})], fighter("B", protection=8))
    events = on_dice(encounter, 15, 5, 20, 2, 2, 19)
    happens(
        events, event("nullify", total=25, dc=15), event("resistance", bonus=2), event("powers back", round=1)
    )
    happens(events, event("nullify", round=2, result="failure"), event("resistance", round=2, bonus=10))
    # It lost by two degrees, so the next try is extra effort.
    assert matching(events, event("fatigue", "A"))[0].round == 4


def test_nullify_keeps_an_attack_off_while_it_concentrates():
    quell = QUELL | {"concentration": True, "nullifies": "fire"}
    assert not matching(
        on_dice(met(fighter("A", quell), fighter("B", {"descriptors": ["fire"]})), 15, 5),
        event("attack", "B"),
    )
    assert matching(on_dice(met(fighter("A", quell), fighter("B")), 15, 5), event("nullified", result=None))


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
@pytest.mark.parametrize(("die", "is_out"), [(4, False), (-5, True)])
def test_the_controlled_attack_their_own_side(tactics, die, is_out):
    swayer = fighter("A", SWAY | {"uses": 1}, tactics="simple")
    events = on_dice(met(swayer, [fighter("B"), dummy("C")], tactics), die)
    happens(events, event("obey", "B", other="A"), event("attack", "B", target="C", round=1))
    assert bool(matching(events, event("fall", "B"))) == is_out


def test_control_ends_when_the_controller_is_out():
    swayer = fighter("A", SWAY, toughness=-60)
    events = on_dice(met([swayer, dummy("D")], [fighter("B"), fighter("C", SURE)]), -5)
    happens(
        events,
        event("fall", "B"),
        event("fall", "A"),
        event("rise", "B"),
        event("attack", "B", target="D", round=2),
    )
    assert not matching(events, event("stand", "B"))
    assert on_dice(met(swayer, fighter("B")), -5)[-1].result == "win"


def test_a_summoned_creature_acts_from_the_next_round_and_goes_with_its_summoner():
    master = fighter("A", summons=[{"creature": IMP, "count": 2}])
    events = on_dice(met(master, dummy()))
    assert [(each.round, each.fighter) for each in matching(events, event("summoned"))] == [
        (1, "A's Imp 1"),
        (2, "A's Imp 2"),
    ]
    assert matching(events, event("attack", "A's Imp 1"))[0].round == 2
    doomed = on_dice(met(master.replace(toughness=-60), fighter("B", SURE)))
    happens(doomed, event("fall", "A"), event("vanish"), event("end", result="loss", round=1))


def test_a_horde_comes_at_once_and_leaves_the_summoner_open():
    master = fighter("A", summons=[{"creature": IMP, "count": 4, "horde": True}])
    events = on_dice(met(master, fighter("B")))
    assert len(matching(events, event("summoned", round=1))) == 4
    assert matching(events, event("attack", "B"))[0].dc == 15


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
def test_summoning_pays_and_is_credited_to_the_summoner(tactics):
    master = fighter("A", summons=[{"creature": {"name": "Golem", "pl": 10}, "heroic": True}])
    result = played(met(master, fighter("B"), tactics), 2000)
    assert result.win.low > 0.6
    assert result.table.foes_dropped["A"] == result.win.simulated
    assert result.heroes_fallen.simulated == result.table.falls["A"]


def test_a_sidekick_is_there_from_the_start_and_may_have_its_heros_point():
    hero = dummy("A", hero_points=1, summons=[{"creature": fighter("Kid"), "present": True}])
    events = on_dice(met(hero, fighter("B", SURE | {"rank": 20}, tactics={"target": "focus"})), 1, 20)
    happens(events, event("lend luck", "A", target="A's Kid"), event("attack", "A's Kid", round=1))


def test_summoning_has_a_limit():
    with pytest.raises(mm.InputError, match="over 500 fighters"):
        played(met([fighter("A", summons=[{"creature": IMP, "count": 64}])] * 8), 1)
    with pytest.raises(mm.InputError, match="summons nobody"):
        fighter("A", summons=[{"creature": fighter("C", summons=[{"creature": IMP}])}])


def test_deflect_replaces_the_defense_and_reflect_sends_it_back():
    mirror = dummy("A", deflect=14, reflect=True)
    events = on_dice(met(mirror, fighter("B", {"range": "ranged"}), "typical"), 3, 15, 12, 9)
    happens(
        events,
        event("attack", "B", dc=27, result="miss"),
        event("reflect"),
        event("attack", target="B", bonus=14),
        event("damage", "B"),
    )
    assert not matching(on_dice(met(mirror, fighter("B", SURE), "typical")), event("deflect roll"))


def test_a_cage_costs_turns_until_it_breaks():
    maker = dummy("A", create=10, tactics={"target": "first", "attack": "adaptive"}, initiative=50)
    events = next(
        each
        for number in range(20)
        if matching(
            each := told(
                met([maker, fighter("C"), fighter("D")], fighter("B", {"rank": 6}, pl=16, dodge=2)), number
            ),
            event("break out"),
        )
    )
    first = matching(events, event("break out"))[0]
    assert (first.bonus, first.dc) == (10, 21)
    assert not matching(events, event("attack", "B", round=first.round))


def test_a_dropped_object_is_avoided_by_a_dodge():
    events = on_dice(met(dummy("A", create=10), dummy()), 10, 9)
    assert [each.result for each in matching(events, event("area dodge"))[:2]] == ["avoided", "full rank"]


def test_created_cover_hampers_shots():
    maker = dummy("A", create=1, tactics={"never": "Defend"})
    events = on_dice(
        met([maker, fighter("C")], fighter("B", {"range": "ranged"}, immunities=["affliction"]), "typical")
    )
    happens(events, event("cover"), event("attack", "B", bonus=8))


def test_darkness_hampers_those_who_go_by_sight_and_is_used_when_it_pays():
    shade = fighter("A", obscures="total")
    happens(
        on_dice(met(shade, [fighter("B")] * 2, "typical")),
        event("obscure"),
        event("attack", "B 1", bonus=5),
        event("attack", "A", bonus=10),
    )
    assert not matching(on_dice(met(shade, fighter("B", accurate_sense=True), "typical")), event("obscure"))


def test_luck_control_pays_for_an_ally_and_spoils_a_critical():
    lucky = dummy("C", luck_control=1, hero_points=2)
    happens(
        on_dice(met([dummy("A"), lucky], fighter("B", SURE | {"rank": 20})), 1, 20),
        event("lend luck", "C"),
        event("resistance", roll=20),
    )
    happens(
        on_dice(met([dummy("A"), lucky], fighter("B")), 20, 3),
        event("force reroll", "C"),
        event("attack", roll=3, result="miss"),
    )


def test_favored_environment_counts_only_there():
    hero = fighter("A", advantages=["Favored Environment"])
    assert matching(on_dice(met(hero)), event("attack"))[0].bonus == 10
    assert matching(on_dice(met(hero.replace(in_favored_environment=True))), event("attack"))[0].bonus == 12
    hurt = hero.replace(in_favored_environment=True, staggered=True)
    assert [
        (each.bonus, each.dc) for each in matching(on_dice(met(hurt, fighter("B"))), event("attack"))[:2]
    ] == [(10, 20), (10, 22)]


def test_leadership_lifts_a_stun():
    stun = fighter(
        "B",
        {"effect": "affliction", "conditions": ["stunned"], "rank": 25, "uses": 1} | SURE,
        tactics="simple",
    )
    leader = dummy("C", hero_points=1, advantages=["Leadership"])
    happens(
        on_dice(met([fighter("A"), leader], stun, "typical")),
        event("leadership", "C", target="A"),
        event("attack", "A", round=3),
    )


def test_a_weapon_that_is_taken_is_gone():
    hero = mm.Character(name="A", pl=10, strength=2, fighting=18, advantages=["Improved Disarm"])
    gunner = fighter(
        "B",
        {"range": "ranged", "disarmable": True},
        toughness=14,
        strength=0,
        dodge=10,
        parry=10,
        tactics="simple",
    )
    events = on_dice(met(hero, gunner, "typical"), 15, 15, 2)
    happens(events, event("disarm"), event("attack", bonus=18), event("disarm check", result="success"))
    assert not matching(events, event("attack", "B"))


def test_daze_costs_a_distant_foe_its_move():
    hero = dummy("A", advantages=["Daze: Deception"], skills={"Deception": 20})
    events = on_dice(met(hero, fighter("B"), "typical", distance=200), 15, 2)
    happens(events, event("daze", result="success"), event("move", "B", amount=30, round=1))
