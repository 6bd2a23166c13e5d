"""Turns, attacks and effects in a fight, on scripted dice.

Unless a test says otherwise, an attack hits from 10, Damage is resisted from 15, and anything else from 10.
"""

import dataclasses
from functools import partial

import pytest
from fighting import (
    attack_by,
    damage,
    dummy,
    during,
    encounter,
    error_of,
    event,
    fighter,
    first_round,
    happens,
    matching,
    resistance,
    rounds_with,
    scripted,
)

import mmstats as mm
from mmstats.fights.not_modelled import omissions

A = fighter("A")
DEADLY = {"attack": {"rank": 40}}  # No reroll would save its target, so a point is not worth keeping.
AFFLICTION = {"effect": "affliction"}
affliction, overcome, weaken = (partial(event, kind) for kind in ("affliction", "overcome", "weaken"))


@pytest.mark.parametrize(
    ("mine", "theirs", "faces"),
    [
        ({}, {"initiative": 2}, [10, 9]),
        ({}, {"dodge": 11}, [10, 10]),
        ({"agility": 1, "awareness": 9, "dodge": 5}, {"agility": 2, "dodge": 5}, [11, 10]),
        ({"awareness": 1}, {"awareness": 2}, [10, 10]),
        ({}, {"advantages": ["Improved Initiative 2"]}, [17, 10]),
        (DEADLY, {"advantages": ["Seize Initiative"], "hero_points": 1, "tactics": "expert"}, [20, 1]),
    ],
)
def test_initiative(mine, theirs, faces):
    events = scripted(fighter("A", **mine), fighter("B", **theirs), [], faces)
    happens(events, [event("start"), event("initiative", "B")])


def test_a_surprise_round():
    events = scripted(A, fighter("B", sustained_protection=4), [5, 15, 1, 1, 9], surprised="villains")
    happens(
        during(events, 1),
        event("sustain", result="dropped", amount=4),
        attack_by(total=15, dc=15, result="hit"),
        resistance(roll=15, bonus=6),
        event("lost turn", "B", detail="stunned"),
    )
    happens(
        during(events, 2), attack_by(dc=20), event("sustain", "B", result="raised", amount=4), attack_by("B")
    )


def test_uncanny_dodge_leaves_the_surprised_stunned_but_not_vulnerable():
    events = first_round(A, fighter("B", surprised=True, advantages=["Uncanny Dodge"]), [9])
    happens(events, attack_by(total=19, dc=20, result="miss"), event("lost turn", "B", detail="stunned"))


HIT, CRITICAL = attack_by(result="hit"), attack_by(result="critical hit")
IMPERVIOUS, IMMUNE = (event("no effect", "B", result=result) for result in ("impervious", "immune"))
HALVED, AVOIDED = (event("area dodge", result=result) for result in ("halved", "avoided"))
RESISTED, INCAPACITATED = (damage("B", result=result) for result in ("resisted", "incapacitated"))
IDLE, OUT, WIN = event("idle", "A"), event("fall", "B"), event("end", result="win")
RIPOSTE = attack_by("B", target="A", attack="Hit")
MULTIATTACK, AREA, FIRE = {"multiattack": True}, {"area": True}, {"descriptors": ["fire"]}
ONE_ATTACK = {
    "critical": ({}, {}, [20, 9], CRITICAL, resistance(dc=30)),
    "a 20 that falls short": (
        *({"bonus": -1}, {}, [20, 9]),
        *(attack_by(total=19, dc=20, result="hit", degrees=1), resistance(dc=25)),
    ),
    "Improved Critical": ({"improved_critical": 2}, {}, [18, 9], CRITICAL),
    "Immunity to criticals": ({}, {"immunities": ["critical hits"]}, [20, 9], HIT, resistance(dc=25)),
    "ranged": ({"range": "ranged"}, {"dodge": 3}, [3], attack_by(dc=13, result="hit")),
    "aimed at Will": ({"aimed_at": "will"}, {"will": 3}, [3], attack_by(dc=13, result="hit")),
    "cover and concealment": (
        {},
        {"cover": "partial", "concealment": "total"},
        [9],
        attack_by(roll=9, bonus=3),
    ),
    "two degrees": ({}, {}, [10, 9], damage("B", result="dazed", amount=1)),
    "three degrees": ({}, {"toughness": 9}, [10, 1], damage("B", result="staggered", amount=1)),
    "four degrees": ({}, {"toughness": 8}, [10, 1], INCAPACITATED, WIN),
    "Alternate Resistance": (
        *({"resisted_by": "will"}, {"will": 3}, [10, 9]),
        resistance(trait="Will", roll=9, bonus=3, total=12, dc=25),
    ),
    "Impervious": ({}, {"impervious": 19}, [20], IMPERVIOUS),
    "past Impervious": ({}, {"impervious": 18}, [10, 9], resistance(dc=25)),
    "Impervious Will": (AFFLICTION | {"resisted_by": "will"}, {"impervious_will": 19}, [10], IMPERVIOUS),
    "Multiattack, one degree": (MULTIATTACK, {}, [14, 9], resistance(dc=25)),
    "Multiattack, two degrees": (MULTIATTACK, {}, [15, 9], resistance(dc=27)),
    "Multiattack and a critical": (MULTIATTACK, {}, [20, 9], resistance(dc=35)),
    "Evasion": (AREA, {"advantages": ["Evasion"]}, [8, 9], HALVED | {"roll": 8, "bonus": 12}),
    "Evasion 2 in cover": (
        *(AREA, {"advantages": ["Evasion 2"], "cover": "partial"}, [3]),
        event("area dodge", roll=3, bonus=17),
    ),
    "halved under Impervious": (AREA, {"impervious": 9}, [10], HALVED, IMPERVIOUS),
    "a Dodge that negates": (AREA | {"dodge_negates": True}, {}, [10], AVOIDED),
    "Perception": (
        *(AREA | {"range": "perception"}, {}, [9]),
        [attack_by(detail="no check"), resistance("B", trait="Toughness")],
    ),
    "unperceived": ({"range": "perception"}, {"concealment": "total"}, [], IDLE),
    "Immunity": (FIRE, {"immunities": ["fire"]}, [10], IMMUNE),
    "half Immunity": ({"rank": 11}, {"half_immunities": ["physical"]}, [10, 9], resistance(total=19, dc=20)),
    "Protection": (FIRE, {"protection_against": {"fire": 3}}, [10, 9], resistance(roll=9, bonus=13)),
    "Insubstantial": ({}, {"insubstantial": 2}, [10], IMMUNE),
    "an area on a gas": (AREA, {"insubstantial": 2}, [1, 9], resistance(dc=25)),
    "Affects Insubstantial": (
        *({"affects_insubstantial": 1}, {"insubstantial": 4}, [10, 9]),
        resistance(total=19, dc=20),
    ),
    "aloft": ({}, {"aloft": True}, [], IDLE),
    "shooting one aloft": ({"range": "ranged"}, {"aloft": True}, [10], HIT),
    "a minion": ({}, {"minion": True}, [10, 14], INCAPACITATED),
    "a critical on a minion": ({}, {"minion": True, "toughness": 40}, [20], event("no resistance"), OUT),
    "an Impervious minion": ({}, {"minion": True, "impervious": 20}, [20], IMPERVIOUS),
    "an afflicted minion": (AFFLICTION, {"minion": True}, [10, 9], affliction(amount=3)),
    "a weakened minion": ({"effect": "weaken"}, {"minion": True}, [10, 9], weaken(amount=10)),
    "Limited Degree": (AFFLICTION | {"limited_degree": 1}, {"fortitude": 0}, [10, 1], affliction(amount=2)),
    "a construct": (AFFLICTION, {"stamina": "absent", "parry": 10}, [10], IMMUNE),
    "a staggered construct": (
        {},
        {"stamina": "absent", "toughness": 10},
        [10, 1],
        damage("B", result="staggered"),
    ),
    "Move Object": (
        *({"effect": "move object"}, {}, [10, 9]),
        event("grab resistance", total=19, dc=20, result="restrained"),
    ),
    "Damaging": (
        *({"effect": "move object", "damaging": True}, {}, [10, 9]),
        *(resistance(dc=25), damage("B", result="dazed")),
    ),
    "linked, two defenses": (
        *({"linked": [AFFLICTION]}, {}, [10, 14, 9]),
        *(resistance(trait="Toughness", roll=14), resistance(trait="Fortitude", roll=9)),
    ),
    "linked, one roll": (
        *(AFFLICTION | {"linked": [{"effect": "weaken"}]}, {}, [10, 7]),
        *(affliction(result="dazed"), weaken(amount=3)),
    ),
    "linked at once": (
        *({"effect": "weaken", "weakens": "toughness", "linked": [{}]}, {}, [10, 1, 15]),
        *(resistance(trait="Toughness", roll=15, bonus=10), weaken(amount=9)),
    ),
}


@pytest.mark.parametrize("name", ONE_ATTACK)
def test_one_attack(name):
    attack, target, dice, *wanted = ONE_ATTACK[name]
    happens(first_round(fighter("A", attack), dummy(**target), dice), *wanted)


@pytest.mark.parametrize(
    ("fields", "target", "wanted"),
    [
        ({"minion": True}, {}, attack_by(result="hit", degrees=3)),
        ({"minion": True}, {"minion": True}, CRITICAL),
        ({"flight": 1}, {"aloft": True}, CRITICAL),
        ({"accurate_sense": True}, {"concealment": "total"}, attack_by(roll=20, bonus=10)),
        ({"advantages": ["Precise Attack: Close, Cover"]}, {"cover": "total"}, attack_by(roll=20, bonus=10)),
        ({"fighting": 2, "advantages": ["Close Attack 3"]}, {}, attack_by(roll=20, bonus=5)),
        (
            {"dexterity": 2, "advantages": ["Ranged Attack 4"], "attacks": [{"range": "ranged"}]},
            *({}, attack_by(roll=20, bonus=6)),
        ),
        ({"insubstantial": 4}, {}, IMMUNE),
    ],
)
def test_what_the_attacker_brings(fields, target, wanted):
    happens(first_round(fighter("A", **fields), dummy(**target), [20, 9]), wanted)


HOUSE_RULES = {
    "critical_from": (18, {}, {}, [18, 9], CRITICAL),
    "fumble_to": (12, {}, {}, [12], attack_by(result="fumble")),
    "critical_success": ("skills", {}, {"toughness": 4}, [10, 20], damage("B", result="bruised")),
    "miss_by_five_is_two_degrees": (True, {}, {}, [10, 10], damage("B", result="dazed")),
    "raised_reroll_is_natural": (True, {}, {"toughness": 4, "hero_points": 1}, [10, 1, 10], RESISTED),
    "critical_beats_impervious": (True, {}, {"impervious": 20}, [20, 9], resistance(total=19, dc=30)),
    "critical_bonus": (3, {}, {}, [20, 9], resistance(dc=28)),
    "damage_dc": (10, {}, {}, [10, 10], RESISTED),
    "full_impervious": (True, {}, {"impervious": 10}, [10], IMPERVIOUS),
    "damage_track": ("2 bruises/incapacitated", {}, {}, [10, 14], damage(amount=2)),
    "margin_bonus": (3, {}, {}, [15, 9], resistance(dc=28)),
    "evasion_negates": (True, AREA, {"advantages": ["Evasion"]}, [8], AVOIDED),
}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule(name):
    value, attack, target, dice, wanted = HOUSE_RULES[name]
    assert not matching(first_round(fighter("A", attack), dummy(**target), dice), wanted)
    happens(first_round(fighter("A", attack), dummy(**target), dice, **{name: value}), wanted)


def test_every_house_rule_has_a_test():
    assert {field.name for field in dataclasses.fields(mm.Rules)} == {
        *HOUSE_RULES,
        "die",
        "bruises_apply_to",
        "custom",
    }


def test_another_die():
    """Only a natural top result hits, and any hit drops the target."""
    duel = encounter(fighter("A", {"bonus": -20, "rank": 60}), dummy(), die="3d6")
    share = mm.fight(duel, trials=400_000, seed=1).rounds.win[1]
    assert share == pytest.approx(10 / 216, abs=4 * (0.0463 / 400_000) ** 0.5)


def test_bruises_may_count_against_everything():
    heroes = [A, fighter("C", AFFLICTION | {"area": True})]
    events = first_round(heroes, dummy(), [10, 14, 2, 8, 7], bruises_apply_to="all")
    happens(
        events,
        event("area dodge", roll=2, bonus=9),
        resistance(trait="Fortitude", roll=8, bonus=9),
        overcome(attack="Hit", roll=7, bonus=9),
    )


def test_bruises_stack_and_a_second_stagger_incapacitates():
    events = scripted(A, dummy(), [10, 4, 10, 5])
    happens(events, damage(result="staggered"), resistance(roll=5, bonus=9), INCAPACITATED | {"degrees": -3})


def test_an_area_catches_so_many_foes_and_no_allies():
    events = first_round(
        [fighter("A", {"area": True}), dummy("F")], [dummy(name) for name in "BCDE"], [20] * 8
    )
    assert [each.fighter for each in matching(events, event("area dodge"))] == ["B", "C", "D"]


@pytest.mark.parametrize(("rank", "dropped"), [(1, 4), (2, 7)])
def test_takedown_reaches_so_many_minions(rank, dropped):
    hero, minions = fighter("A", advantages=[f"Takedown {rank}"]), [dummy(minion=True)] * 9
    assert len(matching(first_round(hero, minions, [10, 1] * 9), event("fall"))) == dropped
    assert len(matching(first_round(hero, minions, [10, 1, 9]), attack_by())) == 2


def test_a_routine_check_against_a_minion_only_where_it_hits():
    routine = attack_by(detail="routine")
    happens(first_round(A, dummy(minion=True), [1], tactics="typical"), routine | {"roll": 10, "bonus": 10})
    assert not matching(first_round(A, dummy(minion=True, parry=11), [1], tactics="typical"), routine)


def test_a_secondary_effect_repeats_once_and_a_new_hit_puts_it_off():
    events = scripted(fighter("A", {"secondary_effect": True}), dummy(), [20, 20, 10, 20, 2, 20, 2])
    assert rounds_with(events, event("secondary effect"), 4) == [3]
    happens(
        during(events, 3), attack_by(result="miss"), event("secondary effect", target="B"), resistance(dc=25)
    )


def test_a_recheck_leaves_out_the_critical():
    events = first_round(fighter("A", AFFLICTION), dummy(), [20, 14, 9])
    happens(events, resistance(dc=25), overcome(total=19, dc=20, result="failure"))


@pytest.mark.parametrize(
    ("cumulative", "wanted"), [(False, event("no effect", result="no worse")), (True, affliction(amount=2))]
)
def test_a_second_affliction_adds_only_if_cumulative(cumulative, wanted):
    """The second comes from another attacker with the same Affliction."""
    heroes = [
        fighter(name, AFFLICTION | {"cumulative": cumulative, "bonus": 10 + at})
        for at, name in enumerate("AC")
    ]
    happens(first_round(heroes, dummy(), [10, 9, 10, 9]), affliction(amount=1), wanted)


def test_different_afflictions_run_side_by_side_and_disabled_replaces_impaired():
    heroes = [fighter(name, AFFLICTION | {"conditions": [name]}) for name in ("impaired", "disabled")]
    events = first_round(heroes, fighter("B"), [10, 9, 10, 11, 2, 3, 4])
    happens(
        events,
        resistance(roll=11, bonus=8),
        attack_by("B", target="impaired", attack="Hit", roll=2, bonus=5),
        overcome(roll=3, bonus=5),
        overcome(roll=4, bonus=5),
    )


def test_progressive_worsens_from_the_next_turn():
    events = scripted(fighter("A", AFFLICTION | {"progressive": True}), dummy(), [10, 9, 9, 2, 9, 2])
    assert not any("stunned" in (each.result, each.detail) for each in during(events, 1))
    happens(during(events, 2), affliction("B", result="stunned", amount=2))
    happens(during(events, 3), affliction(amount=3), WIN)


def test_a_fall_to_a_progressive_affliction_is_credited_to_its_attacker():
    # Two of a kind share their attack's record, but each is credited for its own hits.
    pair = [fighter(name, AFFLICTION | {"progressive": True}) for name in "AH"]
    table = mm.fight(encounter(pair, dummy()), trials=2000, seed=1).table
    assert table["foes_dropped"].sum() == pytest.approx(table["falls"]["B"])
    assert table["foes_dropped"]["A"] == pytest.approx(0.5, abs=4 * error_of(0.5, 2000))


def test_a_shared_roll_is_told_against_each_dc():
    linked = {"linked": [{"effect": "affliction", "rank": 8, "resisted_by": "will"}], "resisted_by": "will"}
    events = first_round(fighter("A", linked), dummy(), [10, 9])
    shared = {"trait": "Will", "roll": 9, "bonus": 10, "total": 19}
    happens(
        events,
        resistance("B", **shared, dc=25, degrees=-2),
        event("linked resistance", **shared, dc=18, result="success", detail="Affliction"),
    )


def test_a_recheck_that_would_be_a_knockout_is_rerolled():
    events = first_round(
        fighter("A", AFFLICTION | {"progressive": True}), dummy(hero_points=1), [10, 4, 9, 1]
    )
    happens(
        events,
        overcome(result="failure"),
        event("reroll", detail="hero point"),
        overcome(roll=11, bonus=10, total=21, dc=20, result="success"),
    )


def test_instant_recovery_and_one_sense_put_nobody_out():
    brief = first_round(fighter("A", AFFLICTION | {"instant_recovery": True}), dummy(fortitude=0), [10, 1])
    happens(
        brief,
        affliction(amount=3),
        event("lost turn"),
        event("affliction ends", "B", attack="Hit", detail=None),
    )
    dazzle = first_round(
        fighter("A", AFFLICTION | {"one_sense": True}), fighter("B", fortitude=0), [10, 1, 2]
    )
    happens(dazzle, affliction("B", result="unaware"), RIPOSTE | {"roll": 2, "bonus": 5})


@pytest.mark.parametrize(
    ("condition", "target", "wanted"),
    [
        ("defenseless", {}, [attack_by(total=12, dc=10, result="critical hit")]),
        (
            "vulnerable",
            {"advantages": ["Defensive Roll 3"], "parry": 4},
            [attack_by(dc=12), resistance(trait="Toughness", roll=3, bonus=7)],
        ),
        ("prone", {}, [attack_by(roll=2, bonus=15), RIPOSTE | {"roll": 3, "bonus": 5}]),
        (
            "prone",
            {"advantages": ["Prone Fighting"]},
            [attack_by(roll=2, bonus=10), RIPOSTE | {"roll": 3, "bonus": 10}],
        ),
        (
            "stunned",
            {"sustained_protection": 6, "parry": 2},
            [event("sustain", result="dropped", amount=6), resistance(trait="Toughness", roll=3, bonus=4)],
        ),
        ("entranced", {}, [event("affliction ends", "B", detail="attacked"), attack_by("B")]),
        ("compelled", {}, [event("lost turn", "B", detail="compelled")]),
        ("dazed", {}, [attack_by("B")]),
    ],
)
def test_conditions(condition, target, wanted):
    heroes = [fighter("A", AFFLICTION | {"conditions": [condition]}), fighter("C")]
    happens(first_round(heroes, fighter("B", **target), [10, 9, 2, 3]), *wanted)


def weakening(trait, rank=10):
    return fighter("A", {"effect": "weaken", "weakens": trait, "rank": rank})


def test_weaken_adds_up_to_its_rank_and_returns_a_point_a_turn():
    events = scripted([weakening("toughness"), fighter("C")], dummy(), [10, 4, 10, 21, 2, 10, 21, 10, 1])
    happens(during(events, 1), weaken(amount=6), resistance(roll=21, bonus=4))
    happens(during(events, 2), resistance(roll=21, bonus=5))
    happens(during(events, 3), weaken(amount=10))


def test_an_ability_loses_a_rank_for_two_points():
    events = first_round([weakening("stamina"), fighter("C")], dummy(), [10, 5, 10, 19])
    happens(events, weaken(amount=5), resistance(roll=19, bonus=8))


@pytest.mark.parametrize(("impervious", "face", "stopped"), [(10, 8, True), (10, 5, False), (14, 8, True)])
def test_weakened_toughness_takes_impervious_with_it_last(impervious, face, stopped):
    heroes = [weakening("toughness"), fighter("C", {"rank": impervious // 2 - 1})]
    events = first_round(heroes, dummy(impervious=impervious), [10, face, 10])
    assert bool(matching(events, IMPERVIOUS)) == stopped


def test_debilitated_stamina_is_out_and_debilitated_fighting_makes_no_close_attack():
    frail = fighter("B", stamina=-4, fighting=-4, parry=10, fortitude=10)
    happens(first_round(weakening("stamina"), frail, [10, 6]), weaken(amount=4), OUT)
    assert not matching(first_round(weakening("stamina"), frail, [10, 7]), OUT)
    happens(first_round(weakening("fighting"), frail, [10, 6]), event("idle", "B"))


def test_regeneration_is_evenly_spaced_and_takes_bruises_first():
    events = scripted(A, dummy(regeneration=5), [10, 4])
    assert rounds_with(events, event("regeneration"), 4) == [2, 4]
    happens(events, event("mend", amount=1), event("mend", result="staggered"))


def test_one_who_regenerates_rises_while_an_ally_stands():
    events = first_round(A, [dummy(regeneration=10, toughness=0), dummy("C")], [10, 1])
    happens(events, OUT, event("rise", "B"))


@pytest.mark.parametrize(
    ("trait", "decisive"),
    [
        ("Senses 2 (darkvision)", False),
        ("Long Legs: Leaping 4", False),
        ("Speed Force: Time Stop", True),
        ("Super-Speed: Nullify 10", True),
        ("Super-Speed: Deflect 10", True),
        ("Flight: Create 6", True),
        ("Movement 2, Linked Teleport 8", True),
        ("Vehicle: Tank", True),
        ("Summon 8", True),
    ],
)
def test_which_unmodelled_traits_could_decide(trait, decisive):
    assert [each.decisive for each in omissions(encounter(fighter("A", not_modelled=[trait]), A))] == [
        decisive
    ]


def test_unmodelled_senses_could_decide_against_a_concealed_foe():
    met = encounter(fighter("A", not_modelled=["Senses 2"]), dummy(concealment="total"))
    assert next(omissions(met)).decisive


def test_advantages_that_no_fight_uses_are_listed():
    hero = fighter("A", advantages=["Beginner's Luck", "Second Chance: falling", "Ultimate Effort: Aim"])
    assert [each.decisive for each in omissions(encounter(hero, A))] == [False] * 3
