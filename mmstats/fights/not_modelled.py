"""What a fight assumes, and each trait on a sheet that it leaves out or that the tactics never use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mmstats.characters import targeting
from mmstats.characters.attacks import AREA_TARGETS
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.tactics import Tactics
from mmstats.combat.profiles import TAKEDOWN_REACH, TRADES, hazard_words, is_unarmed, parts_of, subject_names
from mmstats.combat.records import ROUND_LIMIT, TRAITS
from mmstats.errors import InputError
from mmstats.rules.traits import DEFENSES

ASSUMPTIONS = (
    "There is no map: everyone can reach everyone, unless aloft, so a dazed or immobile fighter "
    "still attacks. Cover and concealment are fixed.",
    f"An area catches up to its number of targets ({AREA_TARGETS} unless given) and no allies. Takedown "
    f"reaches {TAKEDOWN_REACH} more minions a rank.",
    "A fighter is out when incapacitated or at an Affliction's third degree, and a side loses when all are "
    f"out. Nobody flees. After {ROUND_LIMIT} rounds it is a stalemate.",
)
_MINOR = re.compile(
    r"(?i)(\W*[^:(]*:)?\W*(enhanced |super-?)?(senses?|comprehend|communication|features?|leaping"
    r"|speed|swimming|movement|quickness|morph|elongation|burrowing|life support|headquarters)"
    r"\s*($|[\d:(,.])"
)
"""Powers that are about getting around or finding things out, and so hardly decide a fight without a map."""
_WARLIKE = re.compile(
    r"(?i)\b(damage|affliction|weaken|nullify|summon|create|deflect|illusion|transform|variable|teleport|growth"
    r"|shrinking|protection|immortality|insubstantial|metamorph|linked|attack|reaction|control|conditional"
    r"|dodge|parry|toughness|defenses?)\b"
)
"""Words which show that such a power, whatever its name, holds more."""
_MAJOR_ADVANTAGES = ("Minion", "Sidekick")
_SKILLS_ROLLED = {"Acrobatics", "Athletics", "Deception", "Insight", "Intimidation"}
_NEED_ALL_ACTIONS = (
    *("Agile Feint", "Extraordinary Effort", "Improved Defense", "Improved Trip", "Interpose", "Set-up"),
    *("Startle", "Taunt", "Teamwork"),
)


class Omission(NamedTuple):
    fighter: str
    trait: str
    decisive: bool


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
        return trait.startswith(_MAJOR_ADVANTAGES)
    if trait.endswith("(names no attack)"):
        return False
    hidden = not fighter.accurate_sense and any(foe.concealment != "none" for foe in foes)
    return bool(not _MINOR.match(trait) or _WARLIKE.search(trait) or (hidden and "sense" in trait.lower()))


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
    for place, (name, fighter) in enumerate(zip(encounter.names, encounter.fighters, strict=True)):
        for trait in fighter.all_not_modelled:
            yield Omission(name, trait, _is_decisive(trait, fighter, opponents[encounter._side_of(place)]))
        for attack in fighter.attacks:
            if reason := targeting.unusable(fighter, attack):
                yield Omission(name, f"{attack.name} (unusable: {reason})", False)
            for part in parts_of(attack):
                if part.weakens and part.weakens not in TRAITS:
                    yield Omission(name, f"Weaken {part.weakens.title()}", False)
        for each in fighter._advantages:
            known = {
                "Second Chance": hazards[encounter._side_of(place)] | _SKILLS_ROLLED,
                "Ultimate Effort": set(DEFENSES),
            }
            if each.name == "Beginner's Luck" or (
                each.name in known and not subject_names(each.subject, known[each.name])
            ):
                yield Omission(name, f"{each} (applies to no roll in this fight)", False)


def unused(fighter: Character, tactics: Tactics, hero_points: int) -> list[str]:
    """Modelled traits that these tactics, or a lack of hero points, never bring into play."""
    points, basic = hero_points * (tactics.hero_points != "none"), tactics.actions != "none"
    unarmed = any(map(is_unarmed, fighter.attacks))
    movers = any(not parts_of(attack) for attack in fighter.attacks)
    grabs = tactics.actions == "all" or movers or (basic and unarmed and fighter.advantage("Fast Grab") > 0)
    used = {
        **dict.fromkeys(TRADES, tactics.trades != "none"),
        **dict.fromkeys(_NEED_ALL_ACTIONS, tactics.actions == "all"),
        **dict.fromkeys(("Improved Grab", "Improved Hold"), grabs),
        "Fast Grab": basic and unarmed,
        "Inspire": basic and points > 0,
        "Luck": tactics.hero_points != "none",
        "Seize Initiative": tactics.hero_points == "best" and points > 1,
        "Ultimate Effort": tactics.hero_points == "best" and points > 0,
    }
    idle = [str(each) for each in fighter._advantages if not used.get(each.name, True)]
    idle += ["Healing"] * (fighter.healing > 0 and not basic)
    return idle + [attack.name for attack in fighter.attacks[1:] if tactics.attack == "first"]
