"""What a fight assumes, and each trait on a sheet that it leaves out or that the tactics never use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mmstats.characters import targeting
from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import AREA_TARGETS
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.names import parse_advantage
from mmstats.characters.notes import UNREAD
from mmstats.characters.registry import ADVANTAGES, FURTHER_POWERS, MINOR_OPTIONS, Bearing, effects_that_are
from mmstats.characters.subjects import hazard_words, subject_names
from mmstats.combat.setup.profiles import TAKEDOWN_REACH
from mmstats.combat.setup.skills import SKILLS_ROLLED
from mmstats.combat.state.codes import ROUND_LIMIT, TRAITS
from mmstats.errors import InputError
from mmstats.fights.field_notes import ON_A_FIELD, SCENES_ON_A_FIELD, unused_traits
from mmstats.rules.traits import DEFENSES

_SETTING = (
    "There is no map: everyone can reach everyone, unless aloft, so a dazed or immobile fighter "
    "still attacks. Cover and concealment are fixed.",
    f"An area catches up to its number of targets ({AREA_TARGETS} unless given) and no allies. Takedown "
    f"reaches {TAKEDOWN_REACH} more minions a rank.",
)
_OUT = "A fighter is out when incapacitated or at an Affliction's third degree"
_LIMIT = f"After {ROUND_LIMIT} rounds it is a stalemate."
ASSUMPTIONS = (*_SETTING, f"{_OUT}, and a side loses when all are out. Nobody flees. {_LIMIT}")
_OF_SCENES = {
    "endings": "The scene's endings are tested in order, as each round starts and after each turn, and "
    "before a side's defeat.",
    "arrives": "Arrivals come as a round starts. A side with nobody standing plays on only if time alone "
    "would bring it one.",
    "flees": "Whoever flees is gone on its turn, if it can act and move. Nobody gives chase.",
    "tasks": "A try at a task takes a standard action, and a failure costs no more than that.",
    "bystanders": "Bystanders never attack, and are not healed. An area that is aimed at heroes catches "
    "none of them.",
}
"""By the field of an encounter or a fighter that calls for it."""
_MINOR_NAMES = "|".join([*effects_that_are(Bearing.MINOR), *MINOR_OPTIONS])
_MINOR = re.compile(rf"(?i)(\W*[^:(]*:)?\W*(enhanced |super-?)?({_MINOR_NAMES})\s*($|[\d:(,.])")
"""Powers that are about getting around or finding things out, and so hardly decide a fight without a map."""
_MAJOR_NAMES = "|".join([*effects_that_are(Bearing.MAJOR, Bearing.ATTACK), *FURTHER_POWERS])
_WARLIKE = re.compile(
    rf"(?i)\b({_MAJOR_NAMES}|damage|affliction|weaken|protection|insubstantial"
    r"|metamorph|linked|attack|reaction|control|conditional|dodge|parry|toughness|defenses?)\b"
)
"""Words which show that such a power, whatever its name, holds more."""


class Omission(NamedTuple):
    fighter: str
    trait: str
    decisive: bool


def assumptions(*encounters: Encounter) -> tuple[str, ...]:
    """For these encounters together. Where only some have a field, each line says which it is for."""
    plain = [each for each in encounters if each.distance is None]
    if len(plain) == len(encounters):
        return _assumptions(plain, _SETTING, _OF_SCENES)
    fielded = [each for each in encounters if each.distance is not None]
    on_field = _assumptions(fielded, ON_A_FIELD, _OF_SCENES | SCENES_ON_A_FIELD)
    others = _assumptions(plain, _SETTING, _OF_SCENES) if plain else ()
    return (
        *on_field,
        *(f"Without a field, {line[0].lower()}{line[1:]}" for line in others if line not in on_field),
    )


def _assumptions(
    encounters: list[Encounter], setting: tuple[str, ...], of_scenes: dict[str, str]
) -> tuple[str, ...]:
    if not any(each._is_scene for each in encounters):
        return (*setting, ASSUMPTIONS[-1])
    fighters = [each for encounter in encounters for each in encounter.fighters]
    scenes = {key for key in _OF_SCENES for each in (*encounters, *fighters) if getattr(each, key, None)}
    ending = f"{_OUT}, and a side loses when nobody on it stands. {_LIMIT}"
    return (*setting, ending, *(text for key, text in of_scenes.items() if key in scenes))


def combatants(encounter: Encounter) -> list[tuple[str, Character]]:
    """The heroes and the villains by name, in their places. What a bystander could do never counts."""
    return list(zip(encounter.names, encounter.heroes + encounter.villains, strict=False))


def refuse_unplayable(encounter: Encounter) -> None:
    for name, fighter in zip(encounter.names, encounter.fighters, strict=True):
        if fighter.awareness == "absent":
            raise InputError(f"{name} cannot be played: with Awareness absent it is an object. Leave it out.")
        if "stunned" in fighter.conditions:
            raise InputError(
                f"{name} cannot be played: a debilitated ability (below -5) leaves it unable to act. "
                "Raise the ability, or leave the fighter out."
            )


def _is_decisive(trait: str, fighter: Character, foes: tuple[Character, ...]) -> bool:
    if trait in fighter.advantages:
        return ADVANTAGES.get(parse_advantage(trait).name) is Bearing.MAJOR
    if trait.endswith("(names no attack)"):
        return False
    hidden = not fighter.accurate_sense and any(foe.concealment != "none" for foe in foes)
    minor = _MINOR.match(trait)
    # The label, as in "Magic Eyes: Senses 2", is only a name.
    warlike = not minor or _WARLIKE.search(trait, max(minor.end(1), 0))
    return bool(warlike or (hidden and "sense" in trait.lower()))


def with_unread_words(encounter: Encounter) -> list[str]:
    """The fighters whose sheets hold words of the game that were not understood. Those could be anything."""
    return [
        name for name, each in combatants(encounter) if any(note.startswith(UNREAD) for note in each.notes)
    ]


def omissions(encounter: Encounter) -> Iterator[Omission]:
    opponents = (encounter.villains, encounter.heroes)
    hazards = [
        {
            word
            for foe in foes
            for attack in foe.attacks
            for part in parts_of(attack)
            for word in hazard_words(part)
        }
        for foes in opponents
    ]
    for place, (name, fighter) in enumerate(combatants(encounter)):
        for trait in fighter.all_not_modelled:
            yield Omission(name, trait, _is_decisive(trait, fighter, opponents[encounter._side_of(place)]))
        yield from (Omission(name, *each) for each in unused_traits(encounter, fighter))
        for attack in fighter.attacks:
            if reason := targeting.unusable(fighter, attack):
                yield Omission(name, f"{attack.name} (unusable: {reason})", False)
            for part in parts_of(attack):
                if part.weakens and part.weakens not in TRAITS:
                    yield Omission(name, f"Weaken {part.weakens.title()}", False)
        for each in fighter._advantages:
            known = {
                "Second Chance": hazards[encounter._side_of(place)] | set(SKILLS_ROLLED),
                "Ultimate Effort": set(DEFENSES),
            }
            if each.name == "Beginner's Luck" or (
                each.name in known and not subject_names(each.subject, known[each.name])
            ):
                yield Omission(name, f"{each} (applies to no roll in this fight)", False)
