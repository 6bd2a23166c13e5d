"""Custom rules in single rolls, against the brute force, the book's own options and sums by hand."""

import math
import re
import tomllib
from itertools import accumulate
from pathlib import Path
from random import Random

import brute_force
import pytest
from conftest import close, exact, some, some_attack, some_roll, some_rules
from test_attacks import EVEN, assert_attack
from test_drops import ONE_ATTACK_ONLY, assert_drops

import mmstats as mm

FORMULAS = {
    "attack": ["value + 2", "value // 2 - minion", "value - 3 * has('affliction')"],
    "defense": ["value - bruises()", "max(value, 8)", "value + 4 * staggered()"],
    "rank": ["value + hit_by", "value + 3 * (natural >= 15)", "value - 2"],
    "resistance": ["value + 2 * has('damage')", "value - hit_by", "value + 5 * minion - staggered()"],
    "degrees": ["value - 1", "value + (natural == 1)", "missed_by // 3", "min(value, 1 + bruises())"],
    "bruises": ["2 * value", "max(value, missed_by > 0)", "value + (hit_by > 1)"],
}
PAGE = (Path(__file__).parent.parent / "docs" / "house-rules.md").read_text(encoding="utf-8")
RECIPES = {
    heading: tomllib.loads(text)["rules"]["custom"]
    for heading, text in re.findall(r"^### (.+?)\n.*?```toml\n(.*?)```", PAGE, re.M | re.S)
}
HERO, BOSS = mm.Character(name="Kilnlight", pl=10), mm.Character(name="Sexton", pl=12)


def rule(changes, to, **more):
    return {"name": "Mine", "changes": changes, "to": to, **more}


def under(*custom):
    return {"custom": list(custom)}


def some_custom(random, most):
    chosen = random.choices(list(FORMULAS), k=random.randint(1, most))
    return under(
        *(rule(each, random.choice(FORMULAS[each]), **some(random, 0.4, uses=[0, 1, 2])) for each in chosen)
    )


def assert_early_falls(case, steps=4):
    result = exact(mm.attacks_to_drop, **case)
    for attacks, fallen in enumerate(accumulate(brute_force.early_falls(steps, **case)), 1):
        assert result.within(attacks) == close(fallen), case


@pytest.mark.parametrize("seed", range(6))
def test_attacks_under_any_custom_rules(seed):
    random = Random(seed)
    for _ in range(25):
        assert_attack(some_attack(random) | {"rules": some_rules(random) | some_custom(random, 4)})


@pytest.mark.parametrize("seed", range(4))
def test_repeated_attacks_under_any_custom_rules(seed):
    random = Random(seed)
    for _ in range(6):
        case = {name: x for name, x in some_attack(random).items() if not name.startswith(ONE_ATTACK_ONLY)}
        case |= {"rules": some_custom(random, 2), "resistance": case["rank"] - random.randint(2, 8)}
        if case["effect"] != "damage":
            case |= {"effect": "affliction"} | some(random, 0.6, cumulative=[True])
        assert_early_falls(case, 3)


@pytest.mark.parametrize("uses", [None, 1, 3])
def test_the_mean_of_repeated_attacks_counts_the_uses(uses):
    hardy = rule("degrees", "value - 1 if value == 3 else value", uses=uses)
    assert_drops(EVEN | {"resistance": 2, "target_hero_point": True, "rules": under(hardy)})


@pytest.mark.parametrize("function", [mm.attack, mm.attacks_to_drop])
@pytest.mark.parametrize("changes", ["attack", "defense", "rank", "resistance"])
def test_a_rule_that_adds_2_equals_2_more(function, changes):
    name = "bonus" if changes == "attack" else changes
    for options in {}, {"hero_point": True, "multiattack": True}, {"effect": "affliction", "impervious": 22}:
        ruled = exact(function, under(rule(changes, "value + 2")), **EVEN, **options)
        plain = exact(function, **EVEN | {name: 12}, **options)
        if function is mm.attack:
            assert ruled.table.equals(plain.table)
        else:
            assert (ruled.mean, ruled.within(5)) == (close(plain.mean), close(plain.within(5)))


def test_rules_apply_in_order_and_within_bounds():
    add, halve = rule("attack", "value + 4"), rule("attack", "value // 2")
    assert exact(mm.attack, under(add, halve), **EVEN).hit == close(0.40)
    assert exact(mm.attack, under(halve, add), **EVEN).hit == close(0.50)
    bounded = under(rule("attack", "value + 5000"), rule("attack", "value - 990"))
    assert exact(mm.attack, bounded, **EVEN).hit == close(0.55)


def test_a_use_is_spent_only_on_a_change():
    sure = {"range": "perception", "rank": 40, "resistance": 0}
    assert exact(mm.attacks_to_drop, under(rule("degrees", "0", uses=3)), **sure).mean == close(4)
    # Half of these attacks fell a minion, so three failures take six of them.
    even = {"range": "perception", "rank": 6, "resistance": 10, "minion": True}
    assert exact(mm.attacks_to_drop, under(rule("degrees", "0", uses=2)), **even).mean == close(6)


@pytest.mark.parametrize("seed", range(4))
def test_the_dice_follow_the_rules(seed):
    random, trials = Random(seed), 20_000
    rules = mm.Rules(**some_custom(random, 4))
    one = mm.attack(**EVEN, hero_point=True, target_hero_point=True, rules=rules, trials=trials, seed=seed)
    for p, found in zip(one.table.exact, one.table.simulated, strict=True):
        assert abs(found - p) <= 4.5 * math.sqrt(p * (1 - p) / trials) + 1e-12
    rules = mm.Rules(custom=rule("degrees", "value - 1", uses=seed + 1))
    mean = mm.attacks_to_drop(**EVEN, rules=rules, trials=trials, seed=seed).mean
    assert abs(mean.simulated - mean.exact) <= mean.high - mean.low


def test_a_resistance_check_follows_rules_and_a_skill_check_does_not():
    random, tough = Random(1), under(rule("resistance", "value + 3"), rule("attack", "value + round"))
    for _ in range(20):
        case = some_roll(random) | {"dc": random.randint(5, 30)}
        assert exact(mm.check, tough, bonus=4, **case).table.equals(exact(mm.check, bonus=4, **case).table)
        case = {name: x for name, x in case.items() if name != "routine"} | {"resistance_check": True}
        assert exact(mm.check, tough, bonus=4, **case).table.equals(exact(mm.check, bonus=7, **case).table)
    hardy, asked = under(rule("degrees", "value - 1")), {"resistance_check": True}
    assert exact(mm.check, hardy, bonus=5, dc=20, **asked).success == close(0.55)
    asked = {"character": HERO, "trait": "will"}
    assert exact(mm.bonus_needed, hardy, dc=20, chance=0.55, **asked).bonus == 5
    assert exact(mm.dc_for, tough, chance=0.55, **asked).dc == 23
    with pytest.raises(mm.InputError, match="'Mine', no bonus"):
        exact(mm.bonus_needed, under(rule("resistance", "0")), dc=20, chance=0.9, **asked)


def test_initiative():
    quick = under(rule("initiative", "value + pl", who="Sexton"))
    plain = exact(mm.initiative, character=HERO, against=BOSS.replace(initiative=BOSS.initiative + 12))
    assert exact(mm.initiative, quick, character=HERO, against=BOSS).first == close(plain.first)


def test_who_is_the_attacker_for_attacks_and_the_target_for_defense():
    def hit(changes, who):
        return exact(mm.attack, under(rule(changes, "value + 2", who=who)), character=HERO, target=BOSS).hit

    assert [hit("attack", "Kilnlight"), hit("attack", "Sexton")] == [close(0.55), close(0.45)]
    assert [hit("defense", "Kilnlight"), hit("defense", "Sexton")] == [close(0.45), close(0.35)]
    absent = exact(mm.attack, under(rule("attack", "0", who="Sextn")), character=HERO, target=BOSS)
    assert any("Sextn, who takes no part" in note for note in absent.notes)


@pytest.mark.parametrize(
    ("function", "case", "given", "cause"),
    [
        (mm.attack, EVEN, rule("attack", "value + round"), "the round"),
        (mm.attack, EVEN, rule("defense", "value + done('Lamps')"), "done.'Lamps'"),
        (mm.attack, EVEN, rule("rank", "value + out('heroes')"), "out.'heroes'"),
        (mm.attack, EVEN, rule("attack", "0", who="heroes"), "among the heroes"),
        (mm.attack, EVEN, rule("attack", "0", who="Sexton"), "only numbers"),
        (mm.attacks_to_drop, EVEN, rule("resistance", "pl"), "the PL of the target"),
        (mm.attacks_to_drop, EVEN, rule("attack", "value - bruises()"), "the wounds of the attacker"),
        (mm.attacks_to_drop, EVEN, rule("degrees", "1 + 3 * (bruises() > 5000)"), "too many ways"),
        (mm.attacks_to_drop, EVEN | {"effect": "affliction", "cumulative": True}, rule("turns", 2), "turns"),
        (mm.initiative, {"bonus": 1, "against": 2}, rule("turns", 2), "turns"),
        (mm.maneuvers, EVEN, rule("degrees", "value - 1", uses=90), "too many ways"),
        (mm.check, {"bonus": 1, "dc": 9, "resistance_check": True}, rule("degrees", "has('fire')"), "effect"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_by_name(function, case, given, cause):
    with pytest.raises(mm.InputError, match=f"'Mine'.*{cause}"):
        exact(function, under(given), **case)


def test_a_sweep_equals_its_single_questions():
    sets = [[], [rule("attack", "value + 2")], [rule("degrees", "value - 1", uses=2), rule("rank", "pl")]]
    for function, measure in (mm.attack, "dropped"), (mm.attacks_to_drop, "mean"):
        fixed = {"character": HERO, "defense": 9}
        swept = mm.sweep(function, **fixed, resistance=[4, 8], custom=sets, measure=measure, trials=0)
        singles = [exact(function, under(*each), **fixed, resistance=x) for x in (4, 8) for each in sets]
        assert list(swept.table.exact) == [close(getattr(each, measure)) for each in singles]


def test_maneuvers_under_a_rule_that_adds_2():
    ruled = exact(mm.maneuvers, under(rule("defense", "value + 2")), **EVEN)
    plain = exact(mm.maneuvers, **EVEN | {"defense": 12})
    assert list(ruled.table["shift"]) == list(plain.table["shift"])
    assert ruled.mean == close(plain.mean)


def test_maneuvers_count_the_uses_left():
    rules = under(rule("degrees", "value - 1", uses=2), rule("attack", "value + 5", uses=1))
    found, plain = (
        mm.maneuvers(**EVEN, rules=mm.Rules(**rules), trials=2000, seed=1),
        exact(mm.maneuvers, **EVEN),
    )
    for shift, trade in (0, {}), (3, {"power_attack": 3}), (-2, {"accurate_attack": 2}):
        assert found.fixed.exact[shift] == close(exact(mm.attacks_to_drop, rules, **EVEN, **trade).mean)
    assert list(found.table.exact[0, 0]) == [*map(close, plain.table.exact)]
    assert plain.mean < found.mean.exact == found.table.exact[2, 1, False, 0] < found.fixed.exact.min()
    assert abs(found.mean.simulated - found.mean.exact) < 2.5 * (found.mean.high - found.mean.simulated)
    assert "With none left" in str(found)
    assert found.plot().has_data()


def test_matchups_read_the_encounter_as_round_1_starts():
    custom = [rule("attack", "value + round + standing('villains')", who="heroes"), rule("turns", 2)]
    found = mm.matchups(mm.Encounter(heroes=[HERO], villains=[BOSS], rules=mm.Rules(custom=custom)), trials=0)
    assert list(found.table.exact) == [
        close(exact(mm.attacks_to_drop, character=HERO, target=BOSS, modifier=2).mean),
        close(exact(mm.attacks_to_drop, character=BOSS, target=HERO).mean),
    ]
    assert all(any(words in note for note in found.notes) for words in ("start of round 1", "not turns"))


def test_explore_follows_the_rules():
    box = mm.explore(mm.attack, rules=mm.Rules(custom=rule("attack", "value + 2")))
    box.controls["bonus"].value = 11
    assert box.result.hit == close(0.7)


def test_a_character_comes_with_its_wounds_and_fatigue():
    hurt, tired = BOSS.replace(bruises=3, staggered=True), HERO.replace(fatigue=2)
    numbers = {"bonus": 8, "rank": 10, "defense": 12, "resistance": 12, "bruises": 3, "staggered": True}
    assert exact(mm.attack, character=tired, target=hurt).table.equals(exact(mm.attack, **numbers).table)
    mean = close(exact(mm.attacks_to_drop, **numbers).mean)
    assert exact(mm.attacks_to_drop, character=tired, target=hurt).mean == mean
    assert mm.matchups(mm.Encounter(heroes=[tired], villains=[hurt]), trials=0).table.exact.iloc[0] == mean
    healed = exact(mm.attack, character=HERO, target=hurt, bruises=0, staggered=False)
    assert healed.table.equals(exact(mm.attack, character=HERO, target=BOSS).table)
    for who, trait, chance in (hurt, "toughness", 0.5), (hurt, "will", 0.65), (tired, "will", 0.45):
        assert exact(mm.check, character=who, trait=trait, dc=20).success == close(chance)


@pytest.mark.parametrize("name", ["A boss acts twice", "An escalation die", "Darkness, until a task is done"])
def test_recipes_that_need_a_fight(name):
    function = mm.initiative if "twice" in name else mm.attack
    with pytest.raises(mm.InputError, match=f"'{RECIPES[name][0]['name']}'.*only a fight"):
        exact(
            function,
            under(*RECIPES[name]),
            character=BOSS,
            **{"against" if "twice" in name else "target": HERO},
        )


def test_the_recipe_of_a_hardy_boss():
    (hardy,) = RECIPES["A boss lowers three failed checks by a degree"]
    mean, _ = brute_force.attacks_to_drop(1, **EVEN | {"defense": 12, "resistance": 12}, rules=under(hardy))
    assert exact(mm.attacks_to_drop, under(hardy), character=HERO, target=BOSS).mean == close(mean)


def test_the_recipe_of_a_bruise_for_any_failure():
    wear = under(*RECIPES["Any failed resistance check gives a bruise"]) | {"bruises_apply_to": "all"}
    case = {"range": "perception", "effect": "affliction", "rank": 10, "resistance": 10}
    # It takes a bruise before a 1 misses by the three degrees that drop the target: 10 + 1 - 2 against 20.
    falls = exact(mm.attacks_to_drop, wear, **case)
    assert [falls.within(2), falls.within(3)] == [0, close(0.45 * 0.5 * 0.05)]


def test_the_recipe_of_minions_who_take_two_hits():
    rules = under(*RECIPES["Minions take two hits"])
    falls = exact(mm.attacks_to_drop, rules, range="perception", rank=6, resistance=10, minion=True)
    assert (falls.within(1), falls.mean) == (0, close(1 / 0.5 + 1 / 0.55))
    assert exact(mm.attack, rules, **EVEN).table.equals(exact(mm.attack, **EVEN).table)


def test_the_recipe_of_hit_points():
    needed = dict.fromkeys(range(40, 60), 0.0)
    for lost in reversed(range(40)):  # A die of 1 to 14 costs 14 to 1 points.
        needed[lost] = (20 + sum(needed[lost + points] for points in range(1, 15))) / 14
    rules = under(*RECIPES["Hit points in place of the damage track"])
    assert exact(mm.attacks_to_drop, rules, range="perception", rank=10, resistance=10).mean == close(
        needed[0]
    )


def test_the_recipe_against_fire():
    rules = under(*RECIPES["+2 against fire for one fighter"])
    cinder = BOSS.replace(attacks=[{"name": "Flame", "descriptors": ["Fire"]}])
    for attacker, target, more in (cinder, HERO, 2), (cinder, HERO.replace(name="Other"), 0), (BOSS, HERO, 0):
        plain = exact(mm.attack, bonus=12, rank=12, defense=10, resistance=10 + more)
        assert exact(mm.attack, rules, character=attacker, target=target).table.equals(plain.table)
