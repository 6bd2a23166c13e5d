"""From an attack's arguments to the strike that the rules resolve."""

from typing import Any

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attacks import Attack
from mmstats.errors import InputError
from mmstats.formulas import program_of
from mmstats.rolls.binding import Party, bound_rules
from mmstats.rolls.character_numbers import Meeting, cast_attack
from mmstats.rolls.checks import plan_roll
from mmstats.rolls.ledgers import Bound, tag_of
from mmstats.rolls.openings import Pairing
from mmstats.rolls.questions import Question, first_where
from mmstats.rolls.strike import Effect, Strike
from mmstats.rules import Ints, attacks
from mmstats.rules.attacks import MAX_TRADE, OBSTRUCTION
from mmstats.rules.effects import EFFECTS
from mmstats.rules.field import range_bands, range_penalty
from mmstats.rules.rolls import Roll

_CRITICAL_OPTIONS = ("critical_effect", "critical_rank", "critical_resistance")
_ATTACK_CHECK_OPTIONS = (
    *("bonus", "modifier", "routine", "extra_effort", "hero_point", "luck", "ultimate_effort"),
    *("power_attack", "accurate_attack", "improved_critical", "multiattack", "targets", "critical"),
    *_CRITICAL_OPTIONS,
)


def plan_strike(question: Question, pairing: Pairing | None = None) -> Strike:
    """The strike that a question describes; with a `pairing`, between two fighters of an encounter."""
    asked, rules = question.asked, question.rules
    meeting = cast_attack(question)
    question.need("rank", "resistance")
    if broken := first_where(asked.penetrating > np.maximum(asked.rank, 0), asked.penetrating, asked.rank):
        raise InputError(f"penetrating must be at most the rank ({broken[1]}), not {broken[0]}.")
    if asked.effect != "affliction":
        question.cannot_use("it belongs to an Affliction", "limited_degree", "cumulative")
    rolled = not asked.area and asked.range != "perception"
    custom = _custom(question, meeting, rolled, pairing) if rules.custom else ()
    _note_target(question, custom)

    check = _attack_check(question, meeting) if rolled else _no_attack_check(question, meeting)
    rank = asked.rank + rolled * (asked.power_attack - asked.accurate_attack)
    resistance = _lowered(asked.resistance, asked) if meeting.resisted_actively else asked.resistance
    return Strike(
        rules=rules,
        effect=Effect(
            asked.effect,
            rank - meeting.ranks_lost,
            resistance - meeting.target_penalty,
            asked.impervious,
            asked.penetrating,
            asked.limited_degree,
            meeting.immune,
            meeting.halved,
            meeting.empty_degrees,
            meeting.tags,
            meeting.weak,
            0 if meeting.breaking is None else meeting.breaking - resistance,
        ),
        unreliable=meeting.unreliable,
        target_roll=Roll(rules, reroll=asked.target_hero_point),
        reachable=_reachable(question, meeting) & (not meeting.out_of_reach),
        dodge_negates=meeting.dodge_negates,
        minion=asked.minion,
        bruises=asked.bruises,
        staggered=asked.staggered,
        custom=custom,
        **check,
    )


def parties(question: Question) -> tuple[Party, Party]:
    asked = question.asked
    return (
        Party("the attacker", asked.character, asked.attacker_minion),
        Party("the target", asked.target, asked.minion, attacked=True),
    )


def _custom(question: Question, meeting: Meeting, rolled: bool, pairing: Pairing | None) -> tuple[Bound, ...]:
    attacker, target = parties(question)
    if pairing:
        attacker, target = attacker._replace(place=pairing.attacker), target._replace(place=pairing.target)
    owners = {"rank": attacker} | dict.fromkeys(("resistance", "degrees", "bruises"), target)
    owners |= {"attack": attacker, "defense": target} if rolled else {}
    custom = bound_rules(question, owners, opening=pairing.opening if pairing else None)
    for step in (step for each in custom for step in program_of(each.rule.to) if step.word == "has"):
        if question.asked.character is None and tag_of(step) not in (*meeting.tags, *EFFECTS):
            question.notes.append(
                f"has({step.name!r}) is false here: only a character's attack can have descriptors."
            )
    question.notes += [
        f"The rule {rule.name!r} changes nothing here: these figures count attacks, not turns."
        for rule in question.rules.custom
        if rule.changes == "turns"
    ]
    return custom


def _attack_check(question: Question, meeting: Meeting) -> dict[str, Any]:
    asked = question.asked
    question.need("bonus", "defense")
    if not asked.defenseless and not (asked.minion and not asked.attacker_minion):
        question.cannot_use(
            "an attack is routine only against a defenseless target, or a non-minion's against a minion",
            "routine",
        )
        asked.routine = False
    if not attacks.may_score_critical(asked.attacker_minion, asked.minion, 0):
        question.changes_nothing(
            "a minion scores no critical on a non-minion", "improved_critical", "critical"
        )
    if not asked.multiattack:
        question.cannot_use("only a multiattack is spread over several targets", "targets")
    _check_trade("power_attack", asked.power_attack, asked.bonus, asked.rank, asked)
    _check_trade("accurate_attack", asked.accurate_attack, asked.rank, asked.bonus, asked)

    roll, modifier = plan_roll(question)
    modifier = modifier - OBSTRUCTION[asked.cover] - OBSTRUCTION[asked.concealment]
    modifier = modifier - asked.multiattack * attacks.multiattack_penalty(asked.targets)
    modifier = modifier + asked.prone * attacks.prone_modifier(asked.range == "close")
    if asked.distance is not None and asked.range == "ranged":
        short, medium, _ = range_bands(asked.rank, meeting.extended_range)
        modifier = modifier - range_penalty(asked.distance > short, asked.distance > medium)
    return {
        "bonus": asked.bonus
        - asked.power_attack
        + asked.accurate_attack
        + modifier
        - meeting.attacker_penalty,
        "defense": asked.defense if meeting.aimed_at_will else _lowered(asked.defense, asked),
        "roll": roll,
        "improved_critical": asked.improved_critical,
        "multiattack": asked.multiattack * (asked.targets == 1),
        "may_critical": bool(
            attacks.may_score_critical(asked.attacker_minion, asked.minion, meeting.ignores_criticals)
        ),
        "defenseless": asked.defenseless,
        **_critical_use(question, meeting),
    }


def _lowered(defense: Ints, asked: Any) -> Ints:
    return attacks.active_defense(defense, asked.vulnerable, asked.defenseless)


def _check_trade(name: str, amount: Ints, lowered: Ints, raised: Ints, asked: Any) -> None:
    largest = attacks.largest_trade(lowered, raised, MAX_TRADE)
    if broken := first_where(amount > largest, amount, largest, asked.bonus, asked.rank):
        amount, largest, bonus, rank = broken
        raise InputError(
            f"{name} can be at most {largest} with bonus {bonus} and rank {rank}, not {amount}: "
            "a trade takes neither below 0, and at most doubles the other."
        )


def _critical_use(question: Question, meeting: Meeting) -> dict[str, Any]:
    asked = question.asked
    use = getattr(asked, "critical", "increased")
    if use == "increased":
        question.cannot_use('it goes with critical="added" or "alternate"', *_CRITICAL_OPTIONS)
        return {}
    question.need("critical_effect", "critical_resistance")
    if use == "added":
        question.cannot_use("an added effect has rank 0", "critical_rank")
    else:
        question.need("critical_rank")
    if np.any(asked.impervious):
        question.notes.append(f"Impervious is applied to the main effect, not to the {use} one.")
    rank = asked.critical_rank if use == "alternate" else 0
    tags = frozenset(targeting.tags(Attack(effect=asked.critical_effect)) if question.rules.custom else ())
    resistance = asked.critical_resistance - meeting.target_penalty
    return {"critical": use, "critical_effect": Effect(asked.critical_effect, rank, resistance, tags=tags)}


def _no_attack_check(question: Question, meeting: Meeting) -> dict[str, Any]:
    asked = question.asked
    what = "a perception range attack" if asked.range == "perception" else "an area attack"
    question.cannot_use(f"{what} makes no attack check", *_ATTACK_CHECK_OPTIONS)
    idle = ["prone", *["attacker_minion"] * (not question.rules.custom)]
    question.changes_nothing(f"{what} makes no attack check", *idle)
    plain = {"bonus": None, "roll": Roll(question.rules)}
    if asked.range == "perception":
        dodging = ("defense", "vulnerable", "defenseless", "cover", "evasion")
        question.changes_nothing(f"{what} cannot be dodged", *dodging)
        return plain | {"defense": None}
    question.need("defense")
    question.changes_nothing("an area need not be aimed", "concealment")
    dodge = _lowered(asked.defense, asked) - meeting.target_penalty
    return plain | {"defense": dodge + OBSTRUCTION[asked.cover], "evasion": asked.evasion}


def _reachable(question: Question, meeting: Meeting) -> Ints:
    asked = question.asked
    if asked.range != "ranged":
        question.cannot_use(f"it belongs to a ranged attack, not a {asked.range} one", "distance")
    if asked.range == "perception" and asked.concealment == "total":
        question.notes.append("A perception range attack cannot pick out a totally concealed target.")
        return False
    if asked.range != "ranged" or asked.distance is None:
        return True
    reachable = asked.distance <= range_bands(asked.rank, meeting.extended_range)[-1]
    if not np.all(reachable):
        feet = range_bands(1, meeting.extended_range)[-1]
        question.notes.append(f"Beyond {feet} feet a rank the attack is impossible, which counts as a miss.")
    return reachable


def _note_target(question: Question, custom: tuple[Bound, ...]) -> None:
    asked, read = question.asked, {word for each in custom for word, _ in each.following}
    damages = "damage" in (asked.effect, getattr(asked, "critical_effect", None))
    if not damages and "staggered" not in read:
        question.changes_nothing("it matters only against Damage", "staggered")
    if not damages and question.rules.bruises_apply_to == "damage" and "bruises" not in read:
        question.changes_nothing("bruises count only against Damage", "bruises")
    if not asked.area and asked.range != "perception":
        question.changes_nothing("it helps only against an area", "evasion")
