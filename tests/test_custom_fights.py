"""Custom rules in fights: against the exact engine, values worked by hand, and the manual's recipes."""

import re
from pathlib import Path
from random import Random

import pytest
from fighting import dummy, error_of, event, fighter, happens, matching, some_attack, some_defenses
from scenery import FORMULAS

import mmstats as mm
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

MANUAL = (Path(__file__).parent.parent / "docs" / "house-rules.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?s)### ([^\n]*)\n.*?```toml\n(.*?)```", MANUAL.partition("## Recipes")[2]))
TRIALS = 20_000


def rule(changes, to, **keys):
    return {"changes": changes, "to": to} | keys


def under(heroes, villains, *rules, tactics="simple", **fields):
    rules = mm.Rules(custom=rules)
    return mm.Encounter(heroes=heroes, villains=villains, tactics=tactics, rules=rules, **fields)


def played(met, trials=TRIALS):
    return mm.fight(met, trials=trials, seed=1)


def told(met, number=0):
    return events_of(Layout(met), 1, number)


def on_dice(met, *dice):
    """Fighters act in the order listed, and after these dice all are 1."""
    return events_of(Layout(met), 1, 0, [*(900 - 100 * at for at in range(len(met.fighters))), *dice, 1])


@pytest.mark.parametrize("seed", range(60))
def test_a_fight_drops_its_target_when_the_exact_engine_says(seed):
    random = Random(seed)
    attack = some_attack(random, ["damage", "damage", "damage", "affliction"], plain=True)
    if attack["effect"] == "affliction":
        attack |= {"conditions": ["dazed", "stunned", "incapacitated"], "cumulative": False}
        attack |= {"progressive": False, "instant_recovery": False, "one_sense": False}
    defenses = some_defenses(random) | {"hero_points": 0, "sustained_protection": 0, "insubstantial": 0}
    attacker, target = fighter("A", attack, initiative=99), dummy(**defenses | {"aloft": False})
    rules = []
    for number in random.choices(["attack", "defense", "rank", "resistance", "degrees", "bruises"], k=3):
        to = random.choice(
            [each for each in FORMULAS[number] if not re.search("round|heroes|villains", each)]
        )
        rules.append(rule(number, to, **({"uses": 2} if random.random() < 0.3 else {})))
    rounds = 4 if attack["effect"] == "damage" else 1
    met = under(attacker, target, *rules, endings=[{"when": f"round > {rounds}", "result": "loss"}])
    exact = mm.attacks_to_drop(attacker, target=target, rules=met.rules, trials=0).within(rounds).exact
    assert abs(played(met).win.simulated - exact) < 4.5 * error_of(exact, TRIALS)


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
@pytest.mark.parametrize(
    ("number", "same"),
    [
        ("attack", fighter("A", {"bonus": 12})),
        ("rank", fighter("A", {"rank": 12})),
        ("initiative", fighter("A", initiative=2)),
        ("defense", fighter("A", dodge=12, parry=12, initiative=40)),
    ],
)
def test_a_rule_that_adds_2_is_a_sheet_with_2_more(number, same, tactics):
    before = fighter("A", initiative=40 * (number == "defense"))  # Dodge parts ties.
    foes, ally = mm.lineup("pl11, brick pl9, 3 x pl5 minion"), mm.lineup("brick pl10")[0]
    ruled = played(under([before, ally], foes, rule(number, "value + 2", who="A"), tactics=tactics), 3000)
    plain = played(under([same, ally], foes, tactics=tactics), 3000)
    # These tactics grab, which goes by the sheet.
    if (tactics, number) in [("expert", "rank"), ("expert", "defense"), ("typical", "defense")]:
        assert ruled.win.low < plain.win.high and plain.win.low < ruled.win.high
    else:
        assert ruled.table.equals(plain.table)


def test_two_turns_are_two_tries():
    met = under(fighter("A", {"rank": 60}), dummy(), rule("turns", "2", who="A"))
    assert played(met).rounds.win[1] == pytest.approx(0.7975, abs=4 * error_of(0.7975, TRIALS))


def test_no_turns_is_no_action_and_a_use_is_spent_once_a_round():
    met = under(fighter("A"), dummy(), rule("turns", "0", who="A", uses=2))
    assert matching(on_dice(met), event("attack"))[0].round == 3
    assert played(met).rounds.win[:2].sum() == 0 < played(met).rounds.win[3]


def test_further_turns_regenerate_no_more():
    met = under(fighter("A"), dummy(regeneration=10, bruises=5), rule("turns", "3", who="B"))
    assert len(matching(on_dice(met), event("regeneration", round=1))) == 1


def test_a_rule_reads_what_happened_earlier_in_the_turn():
    blast = fighter("A", {"area": True, "range": "perception"})
    met = under(blast, [dummy(minion=True)] * 2, rule("resistance", "value + 5 * out('villains')"))
    assert [each.bonus for each in matching(on_dice(met), event("resistance"))] == [10, 15]


def test_the_replay_tells_each_change_and_the_uses_left():
    met = under(fighter("A"), dummy(), rule("attack", "value + 30", name="Keen", uses=1))
    lines = played(met, 1).replay(0).splitlines()
    assert [line.strip() for line in lines if "Keen" in line] == [
        'The rule "Keen" changes A\'s attack bonus from +10 to +40, with 0 uses left.'
    ]


TWO_ATTACKS = [{"name": "Flame", "descriptors": ["fire"], "rank": 11}, {"name": "Fist"}]


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize(
    "ward",
    [
        rule("attack", "value - 5 * has('fire')"),
        rule("defense", "value + 5 * has('fire')"),
        rule("rank", "value - 5 * has('fire')"),
        rule("resistance", "value + 5 * has('fire')"),
        rule("degrees", "value - has('fire')"),
        rule("bruises", "value * (1 if has('fire') else 4)"),
    ],
    ids=lambda each: each["changes"],
)
def test_tactics_see_a_rule(ward, tactics):
    met = under(fighter("A", attacks=TWO_ATTACKS), dummy(toughness=14), tactics=tactics)
    assert matching(told(met), event("attack"))[0].attack == "Flame"
    assert matching(told(met.replace(rules=mm.Rules(custom=ward))), event("attack"))[0].attack == "Fist"


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_tactics_see_a_rule_change_with_the_round(tactics):
    ward = rule("resistance", "value + 30 * has('fire') * (round < 3) + 10")
    events = on_dice(under(fighter("A", attacks=TWO_ATTACKS), dummy(), ward, tactics=tactics))
    assert [each.attack for each in matching(events, event("attack"))[:3]] == ["Fist", "Fist", "Flame"]


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize(
    "shield",
    [
        rule("degrees", "0", uses=6),
        rule("resistance", "value + 99", uses=6),
        rule("degrees", "value * (round > 4)"),
        rule("degrees", "value * out('Guard')", who="B"),
    ],
)
def test_a_shield_that_will_fall_is_no_stalemate(shield, tactics):
    met = under("2 x pl10", [dummy(), dummy("Guard")], shield, tactics=tactics)
    assert played(met, 300).win.simulated == 1
    if shield.get("who"):
        assert {matching(told(met, number), event("attack"))[0].target for number in range(20)} == {"Guard"}


def test_an_expert_drops_first_the_foe_who_acts_twice():
    met = under(
        "3 x pl10", [fighter("Slow"), fighter("Fast")], rule("turns", "2", who="Fast"), hero_tactics="expert"
    )
    firsts = (matching(told(met, number), event("attack", met.names[0]))[0] for number in range(20))
    assert sum(each.target == "Fast" for each in firsts) >= 17


@pytest.fixture
def recipe(tmp_path):
    def load(title):
        (text,) = (text for heading, text in RECIPES.items() if title in heading)
        (tmp_path / "recipe.toml").write_text(text)
        return mm.load_encounter(tmp_path / "recipe.toml")

    return load


def fights_of(met, count=30):
    return (told(met, number) for number in range(count))


def test_a_boss_acts_twice(recipe):
    for events in fights_of(recipe("acts twice"), 5):
        assert len(matching(events, event("attack", "Sexton", round=1))) in (2, 2 * (events[-1].round > 1))
        assert not [each for each in matching(events, event("rule")) if each.fighter != "Sexton"]


def test_the_escalation_die(recipe):
    met = recipe("escalation")
    attacks = [each for events in fights_of(met) for each in matching(events, event("attack"))]
    assert {(each.round, each.bonus) for each in attacks if each.fighter != "PL 15" and each.round < 9} == {
        (number, 10 + min(number - 1, 6)) for number in range(1, 9)
    }
    assert {each.bonus for each in attacks if each.fighter == "PL 15"} == {15}


def test_a_boss_lowers_three_checks(recipe):
    met = recipe("lowers three").replace(heroes=fighter("A", {"rank": 13, "range": "perception"}))
    # Toughness 13 against DC 28, and a bruise each time: a 4 fails by three degrees each time.
    events = on_dice(met.replace(villains=dummy("Sexton", pl=13)), 4, 4, 4, 4)
    assert [each.result for each in matching(events, event("damage"))[:4]] == [*["dazed"] * 3, "staggered"]


def test_any_failed_check_bruises(recipe):
    daze = fighter("A", {"effect": "affliction", "range": "perception", "conditions": ["dazed"]})
    met = recipe("Any failed").replace(heroes=daze, villains=dummy())
    happens(
        on_dice(met, 10, 9), event("no effect", round=1), event("damage", round=2, result="bruised", amount=1)
    )


def test_minions_take_two_hits(recipe):
    met = recipe("two hits")
    for events in fights_of(met, 10):
        for name in {each.fighter for each in matching(events, event("fall"))} - set(met.names[:4]):
            harms = [
                each.result for each in matching(events, event("damage", name)) if each.result != "resisted"
            ]
            assert harms == ["bruised", "incapacitated"]


def test_hit_points(recipe):
    met = recipe("Hit points").replace(heroes=fighter("A", {"range": "perception"}), villains=dummy())
    # Toughness 10 against DC 25 loses 15 less the die.
    events = matching(on_dice(met, 1, 5, 15, 2, 13, 14), event("damage"))
    assert [each.amount for each in events] == [14, 24, 24, 37, 39, 40]
    assert [each.result for each in events] == [
        *["bruised"] * 2,
        "resisted",
        *["bruised"] * 2,
        "incapacitated",
    ]


def test_darkness_until_a_task_is_done(recipe):
    seen = set()
    for events in fights_of(recipe("Darkness"), 10):
        lit = False
        for each in events:
            lit |= each.event == "progress"
            seen |= {(lit, each.bonus)} if each.event == "attack" else set()
    assert seen == {(False, 8), (True, 10)}


def test_a_bonus_against_fire_for_one_fighter(recipe):
    firsts = (
        matching(events, event("resistance", other="Cinder"))[:1] for events in fights_of(recipe("fire"))
    )
    assert {(each.fighter, each.bonus) for first in firsts for each in first} == {
        ("Kilnlight", 12),
        ("Nettlewick", 10),
    }
