"""What kind of attack something is, in the terms that fights go by."""

from mmstats.characters.attacks import NO_CONDITION, OF_USE, Attack
from mmstats.errors import fold
from mmstats.rules.effects import THIRD_DEGREE

_AIMED = ("bonus", "range", "aimed_at", "improved_critical", "dodge_negates", "extended_range")


def parts_of(attack: Attack) -> tuple[Attack, ...]:
    return () if attack.effect == "move object" and not attack.damaging else (attack, *attack.linked)


def delivered(attack: Attack, effect: Attack) -> Attack:
    """One of its effects alone, which is aimed and used as the attack is."""
    return effect._with(
        linked=(), **{name: getattr(attack, name) for name in (*_AIMED, *OF_USE, "check_skill")}
    )


def only_in_a_fight(attack: Attack) -> str:
    """Why it is no attack check followed by a resistance check; empty if it is."""
    reasons = {
        "is Nullify": attack.effect == "nullify",
        "is an aura": attack.reaction,
        "is Grab-Based": attack.grab_based,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def beyond_one_roll(attack: Attack) -> list[str]:
    """Its modifiers that only a fight plays."""
    played = {"unreliable", *["sense_dependent"] * (attack.area and attack.range != "perception")}
    return [words for name, words in attack._use_words().items() if name not in played]


def is_unarmed(attack: Attack) -> bool:
    named = attack.added_to_strength is None and fold(attack.name).startswith("unarmed")
    bare = attack.added_to_strength == 0 or named
    return bare and attack.effect == "damage" and attack.range == "close" and attack.rolled


def empty_degrees(effect: Attack) -> int:
    """A bit for each degree without a condition, below the worst that has one."""
    return sum(1 << degree for degree, words in enumerate(effect.conditions, 1) if words == NO_CONDITION)


def can_drop(effect: Attack) -> bool:
    if effect.effect == "affliction":
        return len(effect.conditions) == THIRD_DEGREE and not (effect.one_sense or effect.instant_recovery)
    return effect.effect not in ("weaken", "nullify") or effect.weakens == "stamina"


def concerns(subject: str, attack: Attack) -> bool:
    """Whether a skill or advantage with this subject applies to an attack. With none, it applies to all."""
    wanted = fold(subject).removesuffix("s")
    known = (attack.name, attack.array or attack.name, *attack.descriptors)
    return not wanted or any(fold(name).removesuffix("s") == wanted for name in known)
