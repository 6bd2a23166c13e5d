"""What one character's attack meets in another: reach, obstruction, Immunity and the rest."""

from typing import NamedTuple

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.errors import fold
from mmstats.rules.effects import halved_rank
from mmstats.rules.traits import LOWEST_ABILITY


class Resisting(NamedTuple):
    """How a target resists one effect. `immune` gives the reason, if no check is needed.

    `rank` is less than the effect's own where an incorporeal attacker can use only part of it.
    """

    rank: int
    resistance: int
    impervious: int
    halved: bool
    immune: str


def unusable(attacker: Character, attack: Attack) -> str:
    """Why a character cannot make an attack at all; empty if it can."""
    if "stunned" in attacker.conditions:
        return "a debilitated ability leaves it stunned"
    if attacker.awareness == "absent":
        return "with no Awareness it is an object"
    unskilled = attacker.fighting == "absent" or attacker.rank_of("fighting") < LOWEST_ABILITY
    if attack.range == "close" and attack.rolled and unskilled:
        return "without Fighting it makes no close attacks"
    if attacker.dexterity == "absent" and attack.rolled and attack.family == "physical":
        return "with no Dexterity it makes no physical attacks"
    forceful = has_strength(attacker) or (attack.affects_corporeal and attacker.strength != "absent")
    if attack.added_to_strength is not None and not forceful:
        return "it has no Strength to use"
    return ""


def has_strength(character: Character) -> bool:
    return character.strength != "absent" and character.insubstantial < 2


def out_of_reach(attacker: Character, attack: Attack, target: Character) -> str:
    """Why an attack cannot be aimed at a target; empty if it can."""
    if attack.range == "close" and target.aloft and not (attacker.flight or attacker.aloft):
        return f"{target.name} is aloft"
    if attack.range == "perception" and concealment(attacker, attack, target) == "total":
        return f"{target.name} cannot be perceived"
    return ""


def concealment(attacker: Character, attack: Attack, target: Character) -> str:
    if is_precise(attacker, attack, "concealment"):
        return "none"
    if "unaware" in attacker.conditions:
        return "total"
    return "none" if attacker.accurate_sense else target.concealment


def cover(attacker: Character, attack: Attack, target: Character) -> str:
    return "none" if is_precise(attacker, attack, "cover") else target.cover


def is_precise(attacker: Character, attack: Attack, obstruction: str) -> bool:
    """Ranks of Precise Attack go to what they name; any that are left go to cover before concealment."""
    every = [(reach, what) for what in ("cover", "concealment") for reach in ("ranged", "close")]
    for each in attacker._advantages:
        if each.name == "Precise Attack" and attack.rolled:
            subject = fold(each.subject)
            named = [word for word in ("ranged", "close", "cover", "concealment") if word in subject]
            ranked = sorted(every, key=lambda pair: -sum(word in named for word in pair))
            if (attack.range, obstruction) in ranked[: each.rank]:
                return True
    return False


def ignores_criticals(target: Character) -> bool:
    return bool({"critical hits", "critical hit", "criticals"}.intersection(target.immunities))


def tags(effect: Attack) -> set[str]:
    """Every word by which Immunity or Protection may name an effect."""
    kind = effect._resisted_as
    bodily = effect.resisted_by != "fortitude" or effect.family == "energy"
    described = {*effect.descriptors, *[effect.family] * bodily}
    return {kind, effect.resisted_by, *described, *(f"{word} {kind}" for word in described)}


def resisting(attacker: Character, effect: Attack, target: Character) -> Resisting:
    named, defense = tags(effect), getattr(target, effect.resisted_by)
    rank, immune = effect.rank, ""
    halved = not named.isdisjoint(target.half_immunities)
    if isinstance(defense, str) and effect.resisted_by not in ("dodge", "parry"):
        immune = f"its {effect.resisted_by.title()} is {defense}"
    elif covered := sorted(named.intersection(target.immunities)):
        immune = f"it is immune to {covered[0]}"
    elif "mental" in named and target.intellect == "absent":
        immune = "its Intellect is absent"
    elif effect.weakens and getattr(target, effect.weakens, None) == "absent":
        immune = f"its {effect.weakens.title()} is absent"
    elif _passes_through(effect, target) and attacker.insubstantial != target.insubstantial:
        immune = "" if effect.affects_insubstantial else "it is insubstantial"
        rank = int(halved_rank(rank)) if effect.affects_insubstantial == 1 else rank
    if not immune and attacker.insubstantial == 4 and target.insubstantial < 4:
        immune = "" if effect.affects_corporeal else "the attacker is incorporeal"
        rank = min(rank, effect.affects_corporeal)
    resistance = defense if isinstance(defense, int) else 0
    if effect.resisted_by == "toughness":
        resistance += sum(ranks for word, ranks in target.protection_against.items() if word in named)
    field = "impervious" if effect.resisted_by == "toughness" else f"impervious_{effect.resisted_by}"
    return Resisting(rank, resistance, getattr(target, field, 0), halved, immune)


def _reaches_the_mind(effect: Attack) -> bool:
    return effect.resisted_by == "will" or effect.one_sense or "sensory" in effect.descriptors


def _passes_through(effect: Attack, target: Character) -> bool:
    if target.insubstantial == 4:
        return not _reaches_the_mind(effect)
    physical = "physical damage" in tags(effect)
    return physical and (target.insubstantial == 3 or (target.insubstantial == 2 and not effect.area))
