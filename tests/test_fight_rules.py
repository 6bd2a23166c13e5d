"""Turns, attacks and effects in a fight, on scripted dice.

Unless a test says otherwise, an attack hits from 10, Damage is resisted from 15, and anything else from 10.
"""

import dataclasses

import pytest
from fighting import dummy, encounter, error_of, fighter, in_round, play, says

import mmstats as mm
from mmstats.fights.not_modelled import omissions

A = fighter("A")
AFFLICTION = {"effect": "affliction"}


def first_round(*arguments, **options):
    return in_round(play(*arguments, **options), 1)


@pytest.mark.parametrize(
    ("mine", "theirs", "faces"),
    [
        ({}, {"initiative": 2}, [10, 9]),
        ({}, {"dodge": 11}, [10, 10]),
        ({"agility": 1, "awareness": 9, "dodge": 5}, {"agility": 2, "dodge": 5}, [11, 10]),
        ({"awareness": 1}, {"awareness": 2}, [10, 10]),
        ({}, {"advantages": ["Improved Initiative 2"]}, [17, 10]),
        ({}, {"advantages": ["Seize Initiative"], "hero_points": 2, "tactics": "expert"}, [20, 1]),
    ],
)
def test_initiative(mine, theirs, faces):
    assert play(fighter("A", **mine), fighter("B", **theirs), [], faces).startswith("Initiative\nB: ")


def test_a_surprise_round():
    text = play(A, fighter("B", sustained_protection=4), [5, 15, 1, 1, 9], surprised="villains")
    says(
        in_round(text, 1), "cannot sustain 4", "15 against DC 15, a hit", "15 + 6", "B is stunned, and loses"
    )
    says(in_round(text, 2), "against DC 20", "B raises 4 ranks", "B attacks")


def test_uncanny_dodge_leaves_the_surprised_stunned_but_not_vulnerable():
    text = first_round(A, fighter("B", surprised=True, advantages=["Uncanny Dodge"]), [9])
    says(text, "19 against DC 20, a miss", "B is stunned")


ONE_ATTACK = {
    "critical": ({}, {}, [20, 9], "a critical hit", "DC 30"),
    "a 20 that falls short": ({"bonus": -1}, {}, [20, 9], "19 against DC 20, a hit.", "DC 25"),
    "Improved Critical": ({"improved_critical": 2}, {}, [18, 9], "a critical hit"),
    "Immunity to criticals": ({}, {"immunities": ["critical hits"]}, [20, 9], ", a hit", "DC 25"),
    "ranged": ({"range": "ranged"}, {"dodge": 3}, [3], "DC 13, a hit"),
    "aimed at Will": ({"aimed_at": "will"}, {"will": 3}, [3], "DC 13, a hit"),
    "cover and concealment": ({}, {"cover": "partial", "concealment": "total"}, [9], "9 + 3 ="),
    "two degrees": ({}, {}, [10, 9], "B is dazed, with 1 bruise"),
    "three degrees": ({}, {"toughness": 9}, [10, 1], "B is staggered, with 1 bruise"),
    "four degrees": ({}, {"toughness": 8}, [10, 1], "B is incapacitated", "The heroes win"),
    "Alternate Resistance": ({"resisted_by": "will"}, {"will": 3}, [10, 9], "Will: 9 + 3 = 12 against DC 25"),
    "Impervious": ({}, {"impervious": 19}, [20], "B is Impervious"),
    "past Impervious": ({}, {"impervious": 18}, [10, 9], "DC 25"),
    "Impervious Will": (AFFLICTION | {"resisted_by": "will"}, {"impervious_will": 19}, [10], "Impervious"),
    "Multiattack, one degree": ({"multiattack": True}, {}, [14, 9], "DC 25"),
    "Multiattack, two degrees": ({"multiattack": True}, {}, [15, 9], "DC 27"),
    "Multiattack and a critical": ({"multiattack": True}, {}, [20, 9], "DC 35"),
    "Evasion": ({"area": True}, {"advantages": ["Evasion"]}, [8, 9], "8 + 12", "halved"),
    "Evasion 2 in cover": ({"area": True}, {"advantages": ["Evasion 2"], "cover": "partial"}, [3], "3 + 17"),
    "halved under Impervious": ({"area": True}, {"impervious": 9}, [10], "halved", "Impervious"),
    "a Dodge that negates": ({"area": True, "dodge_negates": True}, {}, [10], "avoided"),
    "Perception": ({"range": "perception", "area": True}, {}, [9], "no attack check.\nB rolls Toughness"),
    "unperceived": ({"range": "perception"}, {"concealment": "total"}, [], "A has no attack that can reach"),
    "Immunity": ({"descriptors": ["fire"]}, {"immunities": ["fire"]}, [10], "B is immune"),
    "half Immunity": ({"rank": 11}, {"half_immunities": ["physical"]}, [10, 9], "19 against DC 20"),
    "Protection": ({"descriptors": ["fire"]}, {"protection_against": {"fire": 3}}, [10, 9], "9 + 13"),
    "Insubstantial": ({}, {"insubstantial": 2}, [10], "B is immune"),
    "an area on a gas": ({"area": True}, {"insubstantial": 2}, [1, 9], "DC 25"),
    "Affects Insubstantial": (
        {"affects_insubstantial": 1},
        {"insubstantial": 4},
        [10, 9],
        "19 against DC 20",
    ),
    "aloft": ({}, {"aloft": True}, [], "A has no attack that can reach"),
    "shooting one aloft": ({"range": "ranged"}, {"aloft": True}, [10], "a hit"),
    "a minion": ({}, {"minion": True}, [10, 14], "B is incapacitated"),
    "a critical on a minion": ({}, {"minion": True, "toughness": 40}, [20], "no check", "B is out"),
    "an Impervious minion": ({}, {"minion": True, "impervious": 20}, [20], "Impervious"),
    "an afflicted minion": (AFFLICTION, {"minion": True}, [10, 9], "third degree"),
    "a weakened minion": ({"effect": "weaken"}, {"minion": True}, [10, 9], "down 10 points"),
    "Limited Degree": (AFFLICTION | {"limited_degree": 1}, {"fortitude": 0}, [10, 1], "second degree"),
    "a construct": (AFFLICTION, {"stamina": "absent", "parry": 10}, [10], "B is immune"),
    "a staggered construct": ({}, {"stamina": "absent", "toughness": 10}, [10, 1], "B is staggered"),
    "Move Object": ({"effect": "move object"}, {}, [10, 9], "19 against DC 20, and is restrained"),
    "Damaging": ({"effect": "move object", "damaging": True}, {}, [10, 9], "DC 25", "B is dazed"),
    "linked, two defenses": ({"linked": [AFFLICTION]}, {}, [10, 14, 9], "Toughness: 14", "Fortitude: 9"),
    "linked, one roll": (AFFLICTION | {"linked": [{"effect": "weaken"}]}, {}, [10, 7], "dazed", "3 points"),
    "linked at once": (
        *({"effect": "weaken", "weakens": "toughness", "linked": [{}]}, {}, [10, 1, 15]),
        *("Toughness: 15 + 10", "down 9 points"),
    ),
}


@pytest.mark.parametrize("name", ONE_ATTACK)
def test_one_attack(name):
    attack, target, dice, *phrases = ONE_ATTACK[name]
    says(first_round(fighter("A", attack), dummy(**target), dice), *phrases)


@pytest.mark.parametrize(
    ("fields", "target", "phrase"),
    [
        ({"minion": True}, {}, "a hit by 3"),
        ({"minion": True}, {"minion": True}, "a critical hit"),
        ({"flight": 1}, {"aloft": True}, "a critical hit"),
        ({"accurate_sense": True}, {"concealment": "total"}, "20 + 10"),
        ({"advantages": ["Precise Attack: Close, Cover"]}, {"cover": "total"}, "20 + 10"),
        ({"fighting": 2, "advantages": ["Close Attack 3"]}, {}, "20 + 5"),
        ({"dexterity": 2, "advantages": ["Ranged Attack 4"], "attacks": [{"range": "ranged"}]}, {}, "20 + 6"),
        ({"insubstantial": 4}, {}, "B is immune"),
    ],
)
def test_what_the_attacker_brings(fields, target, phrase):
    says(first_round(fighter("A", **fields), dummy(**target), [20, 9]), phrase)


HOUSE_RULES = {
    "critical_from": (18, {}, {}, [18, 9], "a critical hit"),
    "fumble_to": (12, {}, {}, [12], "a fumble"),
    "critical_success": ("skills", {}, {"toughness": 4}, [10, 20], "B is bruised"),
    "miss_by_five_is_two_degrees": (True, {}, {}, [10, 10], "B is dazed"),
    "raised_reroll_is_natural": (True, {}, {"toughness": 4, "hero_points": 1}, [10, 1, 10], "B resists"),
    "critical_beats_impervious": (True, {}, {"impervious": 20}, [20, 9], "19 against DC 30"),
    "critical_bonus": (3, {}, {}, [20, 9], "DC 28"),
    "damage_dc": (10, {}, {}, [10, 10], "B resists"),
    "full_impervious": (True, {}, {"impervious": 10}, [10], "Impervious"),
    "damage_track": ("2 bruises/incapacitated", {}, {}, [10, 14], "2 bruises"),
    "margin_bonus": (3, {}, {}, [15, 9], "DC 28"),
    "evasion_negates": (True, {"area": True}, {"advantages": ["Evasion"]}, [8], "avoided"),
}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule(name):
    value, attack, target, dice, phrase = HOUSE_RULES[name]
    assert phrase not in first_round(fighter("A", attack), dummy(**target), dice)
    says(first_round(fighter("A", attack), dummy(**target), dice, **{name: value}), phrase)


def test_every_house_rule_has_a_test():
    assert {field.name for field in dataclasses.fields(mm.Rules)} == {*HOUSE_RULES, "die", "bruises_apply_to"}


def test_another_die():
    """Only a natural top result hits, and any hit drops the target."""
    duel = encounter(fighter("A", {"bonus": -20, "rank": 60}), dummy(), die="3d6")
    share = mm.fight(duel, trials=400_000, seed=1).rounds.win[1]
    assert share == pytest.approx(10 / 216, abs=4 * (0.0463 / 400_000) ** 0.5)


def test_bruises_may_count_against_everything():
    heroes = [A, fighter("C", AFFLICTION | {"area": True})]
    text = first_round(heroes, dummy(), [10, 14, 2, 8, 7], bruises_apply_to="all")
    says(text, "area: 2 + 9", "Fortitude: 8 + 9", "overcome Hit: 7 + 9")


def test_bruises_stack_and_a_second_stagger_incapacitates():
    says(play(A, dummy(), [10, 4, 10, 5]), "staggered", "5 + 9", "3 degrees of failure: B is incapacitated")


def test_an_area_catches_so_many_foes_and_no_allies():
    text = first_round([fighter("A", {"area": True}), dummy("F")], [dummy(name) for name in "BCDE"], [20] * 8)
    assert [name for name in "BCDEF" if f"{name} rolls Dodge" in text] == ["B", "C", "D"]


@pytest.mark.parametrize(("rank", "dropped"), [(1, 4), (2, 7)])
def test_takedown_reaches_so_many_minions(rank, dropped):
    hero, minions = fighter("A", advantages=[f"Takedown {rank}"]), [dummy(minion=True)] * 9
    assert first_round(hero, minions, [10, 1] * 9).count("is out") == dropped
    assert first_round(hero, minions, [10, 1, 9]).count("attacks") == 2


def test_a_routine_check_against_a_minion_only_where_it_hits():
    says(first_round(A, dummy(minion=True), [1], tactics="typical"), "as a routine check: 10 + 10")
    assert "routine" not in first_round(A, dummy(minion=True, parry=11), [1], tactics="typical")


def test_a_secondary_effect_repeats_once_and_a_new_hit_puts_it_off():
    text = play(fighter("A", {"secondary_effect": True}), dummy(), [20, 20, 10, 20, 2, 20, 2])
    assert ["Secondary" in in_round(text, number) for number in (1, 2, 3, 4)] == [False, False, True, False]
    says(in_round(text, 3), "a miss", "strikes B", "DC 25")


def test_a_recheck_leaves_out_the_critical():
    says(
        first_round(fighter("A", AFFLICTION), dummy(), [20, 14, 9]),
        "DC 25",
        "19 against DC 20, and it persists",
    )


@pytest.mark.parametrize(("cumulative", "phrase"), [(False, "no worse off"), (True, "second degree")])
def test_a_second_affliction_adds_only_if_cumulative(cumulative, phrase):
    """The second comes from another attacker with the same Affliction."""
    heroes = [
        fighter(name, AFFLICTION | {"cumulative": cumulative, "bonus": 10 + at})
        for at, name in enumerate("AC")
    ]
    says(first_round(heroes, dummy(), [10, 9, 10, 9]), "first degree", phrase)


def test_different_afflictions_run_side_by_side_and_disabled_replaces_impaired():
    heroes = [fighter(name, AFFLICTION | {"conditions": [name]}) for name in ("impaired", "disabled")]
    text = first_round(heroes, fighter("B"), [10, 9, 10, 11, 2, 3, 4])
    says(text, "11 + 8", "B attacks impaired with Hit: 2 + 5", "3 + 5", "4 + 5")


def test_progressive_worsens_from_the_next_turn():
    text = play(fighter("A", AFFLICTION | {"progressive": True}), dummy(), [10, 9, 9, 2, 9, 2])
    assert "stunned" not in in_round(text, 1)
    says(in_round(text, 2), "B is stunned (second degree")
    says(in_round(text, 3), "third degree", "The heroes win")


def test_a_fall_to_a_progressive_affliction_is_credited_to_its_attacker():
    # Two of a kind share their attack's record, but each is credited for its own hits.
    pair = [fighter(name, AFFLICTION | {"progressive": True}) for name in "AH"]
    table = mm.fight(encounter(pair, dummy()), trials=2000, seed=1).table
    assert table["foes_dropped"].sum() == pytest.approx(table["falls"]["B"])
    assert table["foes_dropped"]["A"] == pytest.approx(0.5, abs=4 * error_of(0.5, 2000))


def test_a_shared_roll_is_told_against_each_dc():
    linked = {"linked": [{"effect": "affliction", "rank": 8, "resisted_by": "will"}], "resisted_by": "will"}
    text = first_round(fighter("A", linked), dummy(), [10, 9])
    says(text, "B rolls Will: 9 + 10 = 19 against DC 25", "linked Affliction: 9 + 10 = 19 against DC 18")


def test_a_recheck_that_would_be_a_knockout_is_rerolled():
    text = first_round(fighter("A", AFFLICTION | {"progressive": True}), dummy(hero_points=1), [10, 4, 9, 1])
    says(text, "persists", "spends a hero point", "11 + 10 = 21 against DC 20, and it ends")


def test_instant_recovery_and_one_sense_put_nobody_out():
    brief = first_round(fighter("A", AFFLICTION | {"instant_recovery": True}), dummy(fortitude=0), [10, 1])
    says(brief, "third degree", "loses the turn", "Hit ends for B")
    dazzle = first_round(
        fighter("A", AFFLICTION | {"one_sense": True}), fighter("B", fortitude=0), [10, 1, 2]
    )
    says(dazzle, "B is unaware", "B attacks A with Hit: 2 + 5")


@pytest.mark.parametrize(
    ("condition", "target", "phrases"),
    [
        ("defenseless", {}, ["12 against DC 10, a critical hit"]),
        ("vulnerable", {"advantages": ["Defensive Roll 3"], "parry": 4}, ["DC 12", "Toughness: 3 + 7"]),
        ("prone", {}, ["2 + 15", "B attacks A with Hit: 3 + 5"]),
        ("prone", {"advantages": ["Prone Fighting"]}, ["2 + 10", "B attacks A with Hit: 3 + 10"]),
        ("stunned", {"sustained_protection": 6, "parry": 2}, ["cannot sustain 6", "Toughness: 3 + 4"]),
        ("entranced", {}, ["breaks B's trance", "B attacks"]),
        ("compelled", {}, ["B is compelled, and loses the turn"]),
        ("dazed", {}, ["B attacks"]),
    ],
)
def test_conditions(condition, target, phrases):
    heroes = [fighter("A", AFFLICTION | {"conditions": [condition]}), fighter("C")]
    says(first_round(heroes, fighter("B", **target), [10, 9, 2, 3]), *phrases)


def weakening(trait, rank=10):
    return fighter("A", {"effect": "weaken", "weakens": trait, "rank": rank})


def test_weaken_adds_up_to_its_rank_and_returns_a_point_a_turn():
    text = play([weakening("toughness"), fighter("C")], dummy(), [10, 4, 10, 21, 2, 10, 21, 10, 1])
    says(text, "down 6 points", "21 + 4", "Round 2", "21 + 5", "Round 3", "down 10 points")


def test_an_ability_loses_a_rank_for_two_points():
    says(first_round([weakening("stamina"), fighter("C")], dummy(), [10, 5, 10, 19]), "5 points", "19 + 8")


@pytest.mark.parametrize(("impervious", "face", "stopped"), [(10, 8, True), (10, 5, False), (14, 8, True)])
def test_weakened_toughness_takes_impervious_with_it_last(impervious, face, stopped):
    heroes = [weakening("toughness"), fighter("C", {"rank": impervious // 2 - 1})]
    text = first_round(heroes, dummy(impervious=impervious), [10, face, 10])
    assert ("Impervious" in text) == stopped


def test_debilitated_stamina_is_out_and_debilitated_fighting_makes_no_close_attack():
    frail = fighter("B", stamina=-4, fighting=-4, parry=10, fortitude=10)
    says(first_round(weakening("stamina"), frail, [10, 6]), "down 4 points", "B is out")
    assert "B is out" not in first_round(weakening("stamina"), frail, [10, 7])
    says(first_round(weakening("fighting"), frail, [10, 6]), "B has no attack")


def test_regeneration_is_evenly_spaced_and_takes_bruises_first():
    text = play(A, dummy(regeneration=5), [10, 4])
    assert ["regenerates" in in_round(text, number) for number in (1, 2, 3, 4)] == [False, True, False, True]
    says(text, "loses 1 bruise", "is no longer staggered")


def test_one_who_regenerates_rises_while_an_ally_stands():
    text = first_round(A, [dummy(regeneration=10, toughness=0), dummy("C")], [10, 1])
    says(text, "B is out", "B is back in the fight")


@pytest.mark.parametrize(
    ("trait", "decisive"),
    [
        ("Senses 2 (darkvision)", False),
        ("Long Legs: Leaping 4", False),
        ("Speed Force: Time Stop", True),
        ("Super-Speed: Nullify 10", True),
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
