"""Hero points, trades, advantages and the actions besides an attack: that they are chosen, and work."""

import pytest
from fighting import (
    attack_by,
    damage,
    dummy,
    during,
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
from mmstats.combat.setup.repertoires import unused

A = fighter("A")
UNARMED = {"added_to_strength": 0, "bonus": 10}
MINDLESS = dummy(intellect="absent", parry=10, toughness=10, fortitude=10)
"""Cannot be feinted, which would use up dice."""
ACTING = mm.Tactics("simple", actions="all")
"""Every action, but no trades to blur the numbers."""
POINT, SECOND_CHANCE = event("reroll", detail="hero point"), event("reroll", trait="Second Chance")
OUT, EFFORT, FREED = event("fall", "B"), event("extra effort"), event("freed", "B", other="A")
SAPPER, SAPS = fighter("W", {"name": "Sap", "effect": "weaken", "weakens": "toughness"}), [10, 9]
"""On these dice it takes a point of Toughness, which is the opening that extra effort waits for."""
ATTACKING = ACTING.replace(opening=["Hit"] * 4)


def trade(maneuver, attack, rank):
    """What an attack bonus gives or takes beyond the rank goes to Dodge and Parry."""
    return event("trade", trait=maneuver, bonus=attack, amount=rank)


@pytest.mark.parametrize(
    ("spending", "points", "toughness", "rerolled"),
    [
        ("none", 1, 8, False),
        ("knockout", 1, 8, True),
        ("knockout", 1, 9, False),
        ("staggered", 1, 9, True),
        ("staggered", 1, 14, False),
        ("best", 1, 9, False),
        ("best", 2, 9, True),
    ],
)
def test_when_a_hero_point_is_spent(spending, points, toughness, rerolled):
    target = dummy(
        hero_points=points, toughness=toughness, tactics=mm.Tactics("simple", hero_points=spending)
    )
    assert (
        bool(matching(first_round(A, target, [10, 1, 3]), resistance(trait="Toughness", roll=13))) == rerolled
    )


def test_luck_goes_first_and_once_a_round():
    target = dummy(toughness=8, advantages=["Luck 2"], hero_points=1)
    happens(first_round([A] * 3, target, [10, 1, 9] * 3), event("reroll", trait="Luck"), POINT, OUT)


def test_second_chance_is_a_plain_reroll_against_its_hazard_only():
    target, fire = dummy(advantages=["Second Chance: fire"]), {"descriptors": ["fire"]}
    events = first_round(fighter("A", fire), target, [10, 12, 3])
    happens(events, SECOND_CHANCE, resistance(roll=3, bonus=10), damage("B", result="bruised"))
    assert not matching(first_round(A, target, [10, 12, 3]), SECOND_CHANCE)
    events = first_round(fighter("A", fire | {"effect": "affliction"}), target, [10, 9, 9, 9, 10])
    happens(events, event("overcome", result="failure"), SECOND_CHANCE, event("overcome", result="success"))


def test_a_hero_point_lifts_stunned():
    events = first_round(
        fighter("A", {"effect": "affliction"}), fighter("B", hero_points=1), [10, 4], tactics="typical"
    )
    happens(events, event("stun lifted"), attack_by("B"))


@pytest.mark.parametrize("subject", ["Toughness", "Toughness defense", "toughness resistance checks"])
def test_ultimate_effort_is_no_natural_20(subject):
    target = dummy(toughness=-4, hero_points=1, advantages=[f"Ultimate Effort: {subject}"], tactics="expert")
    happens(
        first_round(A, target, [10]),
        event("ultimate effort"),
        resistance(roll=20, bonus=-4, total=16, dc=25, detail=None),
        damage("B", result="dazed"),
    )


def test_an_expert_with_points_to_spare_rerolls_a_miss():
    hero = fighter("A", hero_points=4, tactics=mm.Tactics("simple", hero_points="best"))
    happens(first_round(hero, dummy(), [2, 2]), attack_by(result="miss"), POINT, attack_by(roll=12, bonus=10))


@pytest.mark.parametrize(
    ("advantage", "attack", "foe", "wanted"),
    [
        (
            "Power Attack",
            {"bonus": 20},
            {},
            [trade("Power Attack", -5, 5), attack_by(roll=15, bonus=15), resistance(dc=30)],
        ),
        ("Power Attack", {"bonus": 20, "rank": 3}, {}, [trade("Power Attack", -3, 3)]),
        ("Power Attack", {"bonus": 2}, {"parry": -10}, [trade("Power Attack", -2, 2)]),
        ("Power Attack", {}, {"impervious": 28}, [trade("Power Attack", -5, 5), resistance(dc=30)]),
        (
            "Accurate Attack",
            {"bonus": 6, "rank": 40},
            {},
            [trade("Accurate Attack", 5, -5), attack_by(roll=15, bonus=11), resistance(dc=50)],
        ),
        (
            "All-out Attack",
            {},
            {"attacks": [{"bonus": 30}]},
            [trade("All-out Attack", 5, 0), attack_by(roll=15, bonus=15), attack_by("B", dc=15)],
        ),
        (
            "Defensive Attack",
            {"bonus": 30},
            {},
            [trade("Defensive Attack", -5, 0), attack_by(roll=15, bonus=25), attack_by("B", dc=25)],
        ),
    ],
)
def test_trades(advantage, attack, foe, wanted):
    hero = fighter("A", attack, advantages=[advantage], tactics="typical")
    happens(first_round(hero, fighter("B", **foe), [15, 39]), *wanted)


def test_an_expert_trades_two_without_the_advantage_and_keeps_the_trade_for_the_turn():
    hero = fighter("A", {"bonus": 20}, tactics=mm.Tactics("expert", opening=["Hit"] * 2))
    events = first_round([SAPPER, hero], MINDLESS, [*SAPS, 12, 20, 13, 20])
    happens(
        events,
        trade("Power Attack", -2, 2),
        *(attack_by(roll=12, bonus=18), resistance(dc=27)),
        EFFORT,
        *(attack_by(roll=13, bonus=18), resistance(dc=27)),
    )
    assert len(matching(events, event("trade"))) == 1


def test_typical_takes_the_best_attack_and_simple_the_first():
    hero = fighter("A", attacks=[{"name": "Slap", "rank": 2}, {"name": "Blast"}])
    happens(first_round(hero, dummy(), []), attack_by(attack="Slap"))
    happens(first_round(hero, dummy(), [], tactics="typical"), attack_by(attack="Blast"))


def test_an_expert_goes_for_the_healer():
    hero = fighter("A", tactics=mm.Tactics("simple", target="focus"))
    events = first_round(hero, [fighter("B"), fighter("H", healing=8, tactics="typical")], [])
    happens(events, attack_by("A", target="H"))


def test_extra_effort_fatigues():
    events = scripted([SAPPER, fighter("A", tactics=ATTACKING)], MINDLESS, [*SAPS, 2, 2, *SAPS, 2])
    happens(during(events, 1), attack_by("A"), event("extra effort", amount=1), attack_by("A"))
    happens(during(events, 2), event("fatigue", "A", result="fatigued"))
    assert not matching(during(events, 2), EFFORT)


@pytest.mark.parametrize(("points", "fatigue", "bonus"), [(0, "exhausted", 8), (2, "fatigued", 10)])
def test_extraordinary_effort(points, fatigue, bonus):
    """Any hit is all but sure to end the fight, which makes a third attack worth the exhaustion."""
    tactics, dice = ATTACKING, [*SAPS, *[10, 60] * 3, *[1] * 4, *SAPS, 2]
    hero = fighter(
        "A", {"rank": 40}, advantages=["Extraordinary Effort"], hero_points=points, tactics=tactics
    )
    events = scripted([SAPPER, hero, *[fighter("C", {"rank": 40})] * 4], MINDLESS.replace(parry=0), dice)
    assert len(matching(during(events, 1), attack_by("A"))) == 3
    happens(during(events, 2), event("fatigue", "A", result=fatigue), attack_by("A", roll=2, bonus=bonus))


def healing(dice, attack=None, **patient):
    """The healer has no attack to prefer."""
    side = [
        dummy(**{"toughness": 0, "fortitude": 0} | patient),
        dummy("H", healing=5, toughness=40, tactics="typical"),
    ]
    return scripted(fighter("A", attack), side, [10, 1, *dice])


def test_healing_raises_the_fallen():
    events = healing([5, 2])
    happens(during(events, 1), OUT, event("healing", total=10, dc=10), event("mend", result="incapacitated"))
    happens(during(events, 2), attack_by(roll=2, bonus=15), event("stand", "B"))


def test_a_failed_healer_waits_a_minute():
    events = healing([4])
    assert rounds_with(events, event("healing"), 12) == [1, 11]


def test_healing_an_affliction_is_against_its_rank_and_a_construct_is_not_healed():
    happens(healing([15], {"effect": "affliction"}), event("healing", total=20, dc=20), event("rise", "B"))
    assert not matching(healing([15], stamina="absent", fortitude="immune"), event("healing"))


def test_inspire_helps_allies_for_a_round_and_is_not_wasted():
    leader = fighter("L", advantages=["Inspire 3"], hero_points=1)
    events = scripted([leader, leader.replace(name="M"), *[A] * 30], dummy(), [2], tactics="typical")
    hit = attack_by(target="B", attack="Hit")
    happens(during(events, 1), event("inspire", "L"), hit | attack_by("M", roll=2, bonus=13))
    happens(during(events, 2), hit | attack_by("L", roll=1, bonus=10), event("inspire", "M"))


def wrestler(*advantages):
    fields = {"strength": 10, "parry": 10, "advantages": ["Fast Grab", *advantages], "tactics": "typical"}
    return fighter("A", UNARMED, **fields)


@pytest.mark.parametrize(("advantages", "dc"), [([], 15), (["Improved Grab"], 20)])
def test_fast_grab_holds_and_the_holder_crushes(advantages, dc):
    """The holder is too tough to mind being vulnerable."""
    events = scripted(wrestler(*advantages).replace(toughness=60), fighter("B"), [10, 20, 9, 2, 20])
    happens(
        during(events, 1),
        event("grab", "A", target="B", detail="after a hit"),
        event("grab resistance", result="restrained"),
        attack_by(total=12, dc=dc),
    )
    happens(during(events, 2), attack_by("A", detail="crush"), resistance(dc=25))


@pytest.mark.parametrize(
    ("limbs", "parry", "toughness", "manner", "bonus", "dc"),
    [(3, 16, 60, "all limbs", 13, 15), (8, 16, 60, "all limbs", 15, 15), (3, 0, 10, None, 10, 20)],
)
def test_extra_limbs_make_a_grab_surer_or_leave_a_guard(limbs, parry, toughness, manner, bonus, dc):
    tactics = {"preset": "expert", "opening": ["Grab"], "never": ["Extra effort"], "trades": "none"}
    squid = fighter(
        "A", UNARMED, strength=10, parry=10, toughness=toughness, extra_limbs=limbs, tactics=tactics
    )
    events = first_round(squid, fighter("B", parry=parry), [15, 9, 2])
    happens(
        events,
        event("grab", "A", detail=manner),
        attack_by("A", bonus=bonus),
        event("grab resistance", result="restrained"),
        attack_by("B", dc=dc),
    )


def test_extra_limbs_are_listed_as_idle_on_one_who_never_grabs():
    def idle(tactics, **fields):
        squid = mm.Character(pl=10, extra_limbs=2, **fields)
        return "Extra Limbs" in unused(mm.Encounter(heroes=[squid], villains=[dummy()], tactics=tactics))[0]

    assert idle("typical", strength=5) and idle("expert") and not idle("expert", strength=5)


def test_two_degrees_bind():
    events = first_round([wrestler(), fighter("C")], dummy(), [10, 20, 4, 2])
    happens(events, event("grab resistance", result="bound"), attack_by(dc=10, result="critical hit"))


@pytest.mark.parametrize(
    ("holder", "fields", "dice", "wanted"),
    [
        ([], {}, [10], [event("escape", total=20, dc=20, degrees=1), FREED, attack_by("B")]),
        (["Improved Hold"], {}, [14], event("escape", roll=14, bonus=5, total=19, dc=20, degrees=-1)),
        ([], {"advantages": ["Skill Mastery: Athletics"]}, [2], event("escape", roll=10, bonus=10, total=20)),
        ([], {"advantages": ["Second Chance: Athletics"]}, [2, 10], FREED),
        (
            [],
            {"advantages": ["Jack-of-all-trades"], "agility": 12, "dodge": 10},
            [8],
            event("escape", roll=8, bonus=12),
        ),
    ],
)
def test_escaping(holder, fields, dice, wanted):
    held = fighter("B", skills={"Athletics": 10}, tactics="typical", **fields)
    happens(first_round(wrestler("Improved Grab", *holder), held, [10, 40, 9, *dice]), wanted)


def test_a_stunned_holder_lets_go_and_the_insubstantial_are_not_held():
    events = first_round(
        wrestler("Improved Grab"), fighter("B", {"effect": "affliction"}), [10, 20, 9, 10, 10]
    )
    happens(events, event("affliction", "A", result="stunned"), FREED)
    assert not matching(
        first_round(wrestler("Improved Grab"), dummy(insubstantial=1), [10, 20, 9]), event("grab")
    )


@pytest.mark.parametrize(
    ("skill", "advantages"),
    [("Deception", []), ("Acrobatics", ["Agile Feint"]), ("Intimidation", ["Startle"])],
)
def test_a_feint_as_a_move_action_opens_one_attack(skill, advantages):
    hero = fighter("A", skills={skill: 15}, advantages=advantages, tactics=ATTACKING)
    events = first_round([SAPPER, hero], dummy(advantages=["Uncanny Dodge"]), [*SAPS, 10, 10, 2, 2])
    happens(
        events,
        event("feint", "A", target="B", roll=10, bonus=10),
        attack_by(total=12, dc=15),
        EFFORT,
        attack_by(total=12, dc=20),
    )


def helper(**fields):
    """An expert whose own attack does next to nothing. As a minion it makes no extra effort."""
    return fighter("H", **{"attack": {"rank": -15}, "minion": True, "tactics": ACTING} | fields)


def test_set_up_hands_a_feint_to_an_ally():
    heroes = [helper(skills={"Deception": 20}, advantages=["Set-up"], attacks=[], presence=0), A]
    events = first_round(heroes, dummy(will=40), [10, 10, 2])
    happens(events, event("feint", "H"), event("set-up", target="A"), attack_by(total=12, dc=15))


@pytest.mark.parametrize(
    ("fields", "face", "bonus"),
    [
        ({"skills": {"Intimidation": 20}}, 14, 8),
        ({"skills": {"Intimidation": 20}}, 15, 5),
        ({"skills": {"Deception": 20}, "advantages": ["Taunt"]}, 14, 8),
    ],
)
def test_demoralize_impairs_and_at_four_degrees_disables(fields, face, bonus):
    events = first_round(
        [helper(attacks=[], tactics=ACTING.replace(opening=["Demoralize"]), **fields), dummy("C")],
        fighter("B"),
        [face, 10, 2],
    )
    happens(
        events,
        event("demoralize", "H", target="B"),
        attack_by("B", target="H", attack="Hit", roll=2, bonus=bonus),
    )


@pytest.mark.parametrize(
    ("advantages", "face", "given"), [([], 9, 2), ([], 10, 5), (["Teamwork"], 5, 5), ([], 1, 0)]
)
def test_aid_to_an_attack(advantages, face, given):
    events = first_round([helper(advantages=advantages), A], dummy(will=40), [face, 2])
    happens(
        events,
        event("aid", "H", target="A"),
        attack_by("A", target="B", attack="Hit", roll=2, bonus=10 + given),
    )


def test_aid_to_a_defense():
    heroes = [fighter("A", {"range": "ranged"}), helper(tactics=ACTING.replace(opening=["Aid"]))]
    events = scripted(heroes, fighter("B", will=40), [3, 3, 10, 2], initiative=[60, 30, 90])
    happens(events, event("aid", amount=5, detail="defense"), attack_by(total=12, dc=25))


@pytest.mark.parametrize(("advantages", "dc"), [([], 23), (["Improved Defense"], 25)])
def test_defend(advantages, dc):
    events = first_round(
        [helper(attacks=[], advantages=advantages), A], fighter("B", will=40), [2, 3, dc - 10]
    )
    happens(
        events,
        event("defend", "H"),
        event("defense roll", "H", roll=13),
        attack_by(total=dc, dc=dc, result="hit"),
    )


@pytest.mark.parametrize(("faces", "dc"), [([10, 10, 2], 28), ([10, 15, 10], 31), ([2, 10, 10], 27)])
def test_a_team_attack_passes_impervious(faces, dc):
    heroes = [fighter("A", {"rank": rank}, tactics=ACTING, minion=True) for rank in (10, 10, 11)]
    events = first_round(heroes, dummy(impervious=22, will=40), [*faces, 9])
    happens(events, event("join team"), event("team attack"), resistance(total=19, dc=dc))
    assert len(matching(events, resistance(trait="Toughness"))) == 1


def test_a_team_attack_needs_ranks_within_five():
    heroes = [fighter(name, {"rank": rank}, tactics=ACTING) for name, rank in (("A", 4), ("C", 10))]
    events = first_round(heroes, dummy(impervious=20, will=40), [])
    assert not any(matching(events, event(kind)) for kind in ("join team", "team attack", "team hit"))


def test_an_expert_grabs_for_its_allies():
    holder = helper(attack=UNARMED, strength=12, parry=30)
    heroes = [holder, *[fighter("A", {"rank": 20, "range": "ranged"})] * 3]
    events = first_round(heroes, dummy(toughness=26, will=40), [10, 9, 2])
    happens(
        events,
        event("grab", "H", target="B", detail=None),
        event("grab resistance", total=19, dc=22, result="restrained"),
        attack_by(total=12, dc=15),
    )


@pytest.mark.parametrize(("advantages", "bonus"), [([], 8), (["Improved Trip"], 10)])
def test_trip(advantages, bonus):
    tripper = helper(attack=UNARMED, strength=-5, skills={"Acrobatics": 15}, advantages=advantages)
    heroes, foe = [tripper, *[A] * 6], dummy(will=40, parry=0, dodge=30)
    happens(
        first_round(heroes, foe, [10, 10, 10, 1]),
        event("trip"),
        attack_by(roll=10, bonus=bonus),
        event("prone", "B"),
        attack_by(roll=1, bonus=15),
    )
    in_return = matching(first_round(heroes, foe, [10, 1, 20]), event("trip check", "B", target="H"))
    assert bool(in_return) == (not advantages)


def test_interpose_once_a_round_and_not_against_an_area():
    side = [dummy(toughness=5), dummy("G", toughness=20, advantages=["Interpose"], tactics=ACTING)]
    events = first_round([A, A], side, [10, 9, 10, 9])
    happens(
        events,
        event("interpose", "G"),
        resistance("G", trait="Toughness", roll=9, bonus=20),
        resistance("B", trait="Toughness"),
    )
    assert not matching(first_round(fighter("A", {"area": True}), side, [1, 20, 1, 20]), event("interpose"))


def test_recover_lifts_staggered_once():
    events = scripted(A, fighter("B", {"rank": 0}, tactics=ACTING), [10, 4, 12, 5])
    happens(
        events,
        event("recover", "B"),
        event("mend", result="staggered"),
        attack_by(total=22, dc=22),
        damage("B", result="staggered"),
    )
    assert len(matching(events, event("recover"))) == 1


LULL = {"effect": "affliction", "conditions": ["fatigued", "exhausted", "asleep"]}
WAKER = dummy("H", tactics="typical")


def test_a_sleeper_is_woken_without_a_check_and_is_prone_until_its_turn():
    side = [fighter("B", fortitude=0), WAKER]
    events = scripted(fighter("A", LULL), side, [10, 1, 2, 3])
    happens(
        during(events, 1),
        *(event("affliction", "B", result="asleep"), OUT),
        *(event("wake", "H", target="B", roll=None, reason="to bring an ally back"), event("rise", "B")),
    )
    happens(
        during(events, 2),
        attack_by("A", target="B", roll=2, bonus=15),
        event("stand", "B"),
        attack_by("B", roll=3, bonus=10),
    )


@pytest.mark.parametrize(
    ("attack", "dice", "woken"),
    [
        (LULL | {"linked": [{}]}, [1, 40], True),
        (LULL | {"linked": [{}]}, [1, 1], False),
        ({"effect": "affliction"}, [1], False),
    ],
)
def test_waking_does_nothing_for_one_who_is_incapacitated(attack, dice, woken):
    events = scripted(fighter("A", attack), [fighter("B", fortitude=0, toughness=0), WAKER], [10, *dice])
    happens(events, event("affliction", "B", amount=3), OUT)
    assert bool(matching(events, event("wake"))) == bool(matching(events, event("rise"))) == woken


def test_simple_tactics_let_a_sleeper_lie():
    events = scripted(fighter("A", LULL), [fighter("B", fortitude=0), dummy("H")], [10, 1])
    happens(events, OUT)
    assert not matching(events, event("wake"))


@pytest.mark.parametrize(
    ("fields", "athletics", "insight"),
    [
        ({}, 10, 5),
        ({"pl": 7}, 7, 4),
        ({"skills": {"Athletics": 2, "Insight": 1}}, 2, 1),
        ({"strength": 3, "awareness": 2, "dodge": 10, "parry": 10, "toughness": 10}, 3, 2),
    ],
)
def test_one_given_by_totals_has_athletics_of_its_pl_and_insight_of_half(fields, athletics, insight):
    held = fighter("B", tactics="typical", **fields)
    happens(
        first_round(wrestler("Improved Grab"), held, [10, 40, 9, 2]), event("escape", roll=2, bonus=athletics)
    )
    feinter = fighter("A", tactics=mm.Tactics("simple", opening=["Feint"]))
    happens(first_round(feinter, held, [10, 7]), event("feint", "A", target="B", dc=7 + insight))
