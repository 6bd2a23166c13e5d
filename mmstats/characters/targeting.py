"""What one character's attack meets in another: reach, obstruction, Immunity and the rest."""

from typing import NamedTuple

from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.errors import fold
from mmstats.rules.attacks import OBSTRUCTION, concealment_penalty, is_too_high, is_unperceived
from mmstats.rules.insubstantial import GASEOUS, HAS_NO_BODY, PASSES_THROUGH, TOUCHES, contact, passes_through
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY

Mark = str | tuple[str, str]
"""A word that describes an effect, or a fact about it that no descriptor can be mistaken for."""
_BARRIERS = {TOUCHES: "", PASSES_THROUGH: "it is insubstantial", HAS_NO_BODY: "the attacker is incorporeal"}
_KIND_BY_CONDITION = {
    **dict.fromkeys(("fatigued", "exhausted"), "fatigue"),
    **dict.fromkeys(("compelled", "controlled"), "mind control"),
    "asleep": "sleep",
    "paralyzed": "paralysis",
    "transformed": "transformation",
}
_OBSTRUCTIONS = {penalty: word for word, penalty in OBSTRUCTION.items()}


class Resisting(NamedTuple):
    """How a target resists one effect. `immune` gives the reason, if no check is needed.

    `rank` is less than the effect's own where an incorporeal attacker can use only part of it.
    """

    rank: int
    resistance: int
    impervious: int
    halved: bool
    immune: str
    weak: bool = False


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
    return character.strength != "absent" and character.insubstantial < GASEOUS


def breaking(character: Character) -> int:
    """What overcomes a snare: its best Damage rank, Strength included, or its Sleight of Hand."""
    ranks = [
        part.rank for each in character.attacks for part in parts_of(each) if part._resisted_as == "damage"
    ]
    ranks += [character.rank_of("strength")] * has_strength(character)
    return max([*ranks, *filter(None, [character.bonus("Sleight of Hand")])], default=0)


def guards_in_a_fight(target: Character) -> list[str]:
    """What changes how a character is attacked, but only by its own choices."""
    guards = {
        "Deflect": target.deflect,
        "the cover of Create": target.create,
        "the concealment that it can bring down": target.obscures != "none",
        "Favored Environment": target.in_favored_environment and target.advantage("Favored Environment"),
        "that its Protection shares an array": any("protection" in name for name in target.arrayed),
    }
    return [name for name, has in guards.items() if has]


def flies(character: Character) -> bool:
    return bool(character.flight or character.aloft)


def out_of_reach(attacker: Character, attack: Attack, target: Character) -> str:
    """Why an attack cannot be aimed at a target; empty if it can."""
    if is_too_high(attack.range == "close", target.aloft, flies(attacker)):
        return f"{target.name} is aloft"
    if is_unperceived(attack.range == "perception", OBSTRUCTION[concealment(attacker, attack, target)]):
        return f"{target.name} cannot be perceived"
    return ""


def concealment(attacker: Character, attack: Attack, target: Character) -> str:
    senses = (
        is_precise(attacker, attack, "concealment"),
        "unaware" in attacker.conditions,
        attacker.accurate_sense,
    )
    return _OBSTRUCTIONS[concealment_penalty(OBSTRUCTION[target.concealment], *senses)]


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
    return {kind, effect.resisted_by, *described, *(f"{word} {kind}" for word in described), *_kinds(effect)}


def _kinds(effect: Attack) -> set[str]:
    """What an effect is by its nature, whatever its descriptors. An Affliction goes by its worst degree."""
    worst = "".join(effect.conditions[-1:])
    found = {kind for condition, kind in _KIND_BY_CONDITION.items() if condition in worst}
    facts = {
        "sensory": effect.one_sense,
        "entrapment": effect.overcome_by == "damage",
        "emotion": "fear" in effect.descriptors,
    }
    return found | {kind for kind, holds in facts.items() if holds}


def marks(effect: Attack) -> set[Mark]:
    """All by which `immunities` may know an effect."""
    return {*tags(effect), ("resisted by", effect.resisted_by), ("weakens", effect.weakens or "")}


def immunities(target: Character) -> dict[Mark, str]:
    """The marks of the effects that need no check from this target, each with the reason."""
    found: dict[Mark, str] = {}
    for name in ("fortitude", "toughness", "will"):
        if isinstance(defense := getattr(target, name), str):
            found["resisted by", name] = f"its {name.title()} is {defense}"
    found |= {word: f"it is immune to {word}" for word in sorted(target.immunities)}
    if target.advantage("Fearless"):
        found.setdefault("fear", "it is Fearless")
    if target.intellect == "absent":
        found.setdefault("mental", "its Intellect is absent")
    for name in (*ABILITIES, *DEFENSES):
        if getattr(target, name) == "absent":
            found["weakens", name] = f"its {name.title()} is absent"
    return found


def plain_resistance(target: Character, defense: str) -> int:
    value = getattr(target, defense)
    return value if isinstance(value, int) else 0


def impervious(target: Character, defense: str) -> int:
    return getattr(target, "impervious" if defense == "toughness" else f"impervious_{defense}", 0)


def reaches_the_mind(effect: Attack) -> bool:
    return effect.resisted_by == "will" or effect.one_sense or "sensory" in effect.descriptors


def resisting(attacker: Character, effect: Attack, target: Character) -> Resisting:
    named, rank = marks(effect), effect.rank
    immune = next((reason for mark, reason in immunities(target).items() if mark in named), "")
    if not immune:
        forms = attacker.insubstantial, target.insubstantial
        passes = passes_through(*forms, reaches_the_mind(effect), "physical damage" in named, effect.area)
        barrier, rank = contact(*forms, passes, rank, effect.affects_insubstantial, effect.affects_corporeal)
        immune = _BARRIERS[barrier]
    resistance = plain_resistance(target, effect.resisted_by)
    if effect.resisted_by == "toughness":
        resistance += sum(ranks for word, ranks in target.protection_against.items() if word in named)
    halved = not named.isdisjoint(target.half_immunities)
    weak = not named.isdisjoint(target.weaknesses)
    return Resisting(rank, resistance, impervious(target, effect.resisted_by), halved, immune, weak)
