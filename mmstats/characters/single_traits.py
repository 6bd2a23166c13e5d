"""Naming, reading and setting one trait of a character, as sweeps and tools do."""

from collections.abc import Iterable
from typing import Any

from mmstats.characters import names
from mmstats.characters.attacks import Attack
from mmstats.characters.registry import RANKED_POWERS
from mmstats.characters.scaling import (
    Sheet,
    at_pl,
    numeric_defenses,
    plainly,
    shifted,
    with_ranks,
    with_totals,
)
from mmstats.characters.summons import MOST_SUMMONED, Summon
from mmstats.characters.tactics import Tactics
from mmstats.characters.traits import TOTALS
from mmstats.errors import InputError, choice, fold, whole
from mmstats.rules.traits import ABILITIES, DEFENSES, MODELLED_ADVANTAGES, SKILLS

_DESCRIPTORS = ("weaknesses", "immunities")
WORDS = ("cover", "concealment", "obscures", *_DESCRIPTORS)
SETTINGS = (
    *("minion", "aloft", "surprised", "nullified", "accurate_sense", "reflect", "in_favored_environment"),
    *(*WORDS, "tactics", "staggered", "flees"),
)
OF_CREATURES = ("summons", "summon_pl")
"""The number and the PL of what it summons or brings."""
ENTRANCE = ("arrives", "bruises", "fatigue")
"""The numbers that say how a fighter comes into a scene."""
NUMBERS = (
    *("pl", "bonus", "rank", "initiative", *DEFENSES, *ABILITIES),
    *("hero_points", "armor", *RANKED_POWERS, "reach", *ENTRANCE, "targets", *OF_CREATURES),
    *(*SKILLS, *MODELLED_ADVANTAGES),
)
_SAME_AS = names.ABBREVIATIONS | {"attack": "bonus", "damage": "rank", "powerlevel": "pl"}


def trait_name(typed: object, *more: str) -> str:
    meant = _SAME_AS.get(fold(typed), typed) if isinstance(typed, str) else typed
    return choice("trait", meant, [*more, *NUMBERS, *SETTINGS])


def _areas(character: Sheet) -> list[Attack]:
    further = (attack for then in character.conditional.values() for attack in then.get("attacks", ()))
    return [each for each in (*character.attacks, *further) if each.area]


def has_area(character: Sheet) -> bool:
    return bool(_areas(character))


def most_targets(character: Sheet, assumed: bool = True) -> int | None:
    """Of any of its areas. Unless the usual number is `assumed`, of those that were given one."""
    return max(
        (each.targets for each in _areas(character) if assumed or "targets" in each._given), default=None
    )


def with_targets(character: Sheet, targets: Any) -> Sheet:
    """With this limit on each of its areas, or with none given."""

    def capped(attacks: Iterable[Attack]) -> list[Attack]:
        return [each.replace(targets=targets) if each.area else each for each in attacks]

    if not has_area(character):
        return character
    conditional = {
        when: {**then, "attacks": capped(then["attacks"])} if "attacks" in then else then
        for when, then in character.conditional.items()
    }
    own = character._given.get("attacks")
    return character.replace(attacks=own and capped(own), conditional=conditional or None)


def _with_creatures(character: Sheet, trait: str, value: Any) -> Sheet:
    """With each kind of creature at this PL or in this number, in its conditional traits too."""

    def changed(summons: Iterable[Summon]) -> list[Summon]:
        if trait == "summon_pl":
            return [each.replace(creature=at_pl(each.creature, value)) for each in summons]
        count = whole(trait, value, 0, MOST_SUMMONED)
        return [each.replace(count=count) for each in summons if count]

    if trait_value(character, trait) is None:
        return character
    conditional = {
        when: {**then, "summons": changed(then["summons"])} if "summons" in then else then
        for when, then in character.conditional.items()
    }
    own = changed(character._given.get("summons", ()))
    return character.replace(summons=own or None, conditional=conditional or None)


def trait_value(character: Sheet, trait: str) -> Any:
    """`bonus` and `rank` are those of the first attack that has one; a skill or advantage gives its ranks."""
    if trait in ("bonus", "rank"):
        values = [value for attack in character.attacks if (value := getattr(attack, trait)) is not None]
        if not values:
            raise InputError(f"{character.name} has no attack with a {trait}.")
        return values[0]
    if trait == "targets":
        return most_targets(character)
    if trait in OF_CREATURES:
        numbers = (each.count if trait == "summons" else each.creature.pl for each in character.summons)
        return max(numbers, default=None)
    if names.base_skill(trait) in SKILLS:
        return character.skills.get(trait, 0)
    if trait in MODELLED_ADVANTAGES:
        return character.advantage(trait)
    if trait in ABILITIES and character.is_built:
        return getattr(character, trait) or 0
    return getattr(character, trait)


def with_trait(character: Sheet, trait: str, value: Any) -> Sheet:
    """With one trait set, and all that it feeds moved with it, even totals that were stated."""
    if trait == "pl":
        return at_pl(character, value)
    if trait == "targets":
        return with_targets(character, value)
    if trait in OF_CREATURES:
        return _with_creatures(character, trait, value)
    if trait in _DESCRIPTORS and isinstance(value, str):
        value = None if fold(value) == "none" else value.split("+")
    if trait == "tactics" and value is not None:
        value = Tactics._from(trait, value)._replacing(character.tactics)
    if trait in (*SETTINGS, *ENTRANCE, "hero_points"):
        return character.replace(**{trait: value})
    if trait in ABILITIES and not character.is_built:
        raise InputError(
            f"{character.name} is given by totals and has no {trait} to change. Vary a total instead."
        )
    now = trait_value(character, trait)
    value = int(value) if isinstance(value, bool) and trait in MODELLED_ADVANTAGES else value
    if trait in ("bonus", "rank"):
        step = (whole(trait, value) if trait == "bonus" else whole(trait, value, min(now, 0))) - now
        changed = shifted(character, **{trait: step})
    elif isinstance(now, int) and trait in numeric_defenses(character) and not isinstance(value, str):
        # By a step, since the total that is played is not the one on the sheet if powers are off.
        changed = shifted(character, **{trait: whole(trait, value) - now})
    else:
        changed = plainly(character, lambda plain: _with_part(plain, trait, value))
    if (character.nullified or character.switched_on) and trait_value(changed, trait) != value:
        cause = "its powers are nullified" if character.nullified else "a conditional trait overrides it"
        raise InputError(f"{character.name}'s {trait} cannot be made {value}: {cause}.")
    return changed


def _with_part(character: Sheet, trait: str, value: Any) -> Sheet:
    if trait in TOTALS:
        return with_totals(character.replace(pl=character.pl), {trait: value})
    changes: dict[str, Any] = {trait: value}
    if names.base_skill(trait) in SKILLS:
        changes = {"skills": {**character.skills, trait: value}}
    elif trait in MODELLED_ADVANTAGES:
        changes = {
            "advantages": with_ranks(character, trait, whole(trait, value, 0, MODELLED_ADVANTAGES[trait]))
        }
    elif trait == "deflect" and not value:
        changes["reflect"] = None
    elif trait == "strength" and any(each.penetrating for each in character.attacks):
        # Penetrating may not pass the rank, which a weaker blow lowers.
        lost = character._given.get(trait, 0)
        lost = lost - value if isinstance(lost, int) and isinstance(value, int) else 0
        changes["attacks"] = [
            each.replace(penetrating=min(each.penetrating, max(each.rank - lost, 0)))
            if each.added_to_strength is not None
            else each
            for each in character.attacks
        ]
    changed = character.replace(pl=character.pl, **changes)
    if isinstance(value, str):
        return changed
    totals = {
        name: total + changed._built(name) - character._built(name)
        for name, total in (numeric_defenses(character) | {"initiative": character.initiative}).items()
    }
    attacks = []
    for before, after in zip(character.attacks, changed.attacks, strict=True):
        parts = zip(changed._attack_parts(before), character._attack_parts(before), strict=True)
        bonus, rank = (new - old for new, old in parts)
        wanted = (None if before.bonus is None else before.bonus + bonus, before.rank + rank)
        stated = {"rank": wanted[1], "bonus": wanted[0], "accurate": None}
        attacks.append(after if wanted == (after.bonus, after.rank) else after.replace(**stated))
    return with_totals(
        changed if attacks == list(changed.attacks) else changed.replace(attacks=attacks), totals
    )
