"""What kind of attack something is, in the terms that fights go by."""

from mmstats.characters.attacks import NO_CONDITION, Attack
from mmstats.errors import fold
from mmstats.rules.effects import THIRD_DEGREE


def parts_of(attack: Attack) -> tuple[Attack, ...]:
    return () if attack.effect == "move object" and not attack.damaging else (attack, *attack.linked)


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
