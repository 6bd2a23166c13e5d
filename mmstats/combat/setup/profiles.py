"""A kind of fighter as the kernel's records."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from mmstats.characters import targeting
from mmstats.characters.attack_traits import is_unarmed
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.orders import Orders
from mmstats.characters.subjects import named_by
from mmstats.characters.tactics import CHOICES, Tactics
from mmstats.characters.targeting import Mark
from mmstats.combat.setup.field import throw_of
from mmstats.combat.setup.powers import created_attacks, is_modified
from mmstats.combat.setup.repertoires import TRADES, repertoire, words_in
from mmstats.combat.setup.skills import skills_of
from mmstats.combat.state import options
from mmstats.combat.state.codes import (
    ADAPTIVE,
    BYSTANDERS,
    CLOSE,
    DAMAGE,
    FIRST,
    FOCUSED,
    HEROES,
    NOBODY,
    WEIGHS,
    WHERE_BEST,
)
from mmstats.combat.state.powers import SUMMONED_DAZED
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.records import fill
from mmstats.errors import LIMIT, fold
from mmstats.rules.attacks import FREE_TRADE, MAX_TRADE, OBSTRUCTION
from mmstats.rules.checks import TEAMWORK
from mmstats.rules.conditions import DAZED, condition_bits
from mmstats.rules.traits import ABILITIES, DEFENSES

TAKEDOWN_REACH = 3
"""How many more minions each rank of Takedown reaches."""
_COUNTED = (
    *("Defensive Roll", "Evasion", "Luck", "Inspire", "Set-up", "Uncanny Dodge", "Prone Fighting"),
    *("Improved Grab", "Improved Hold", "Improved Trip", "Improved Defense", "Extraordinary Effort"),
)
"""The advantages whose rank a profile holds, each in the field of its name."""
_COPIED = ("minion", "initiative", "regeneration", "healing", "accurate_sense", "insubstantial", "aloft")


class Kind(NamedTuple):
    """All that decides a profile. The character has no name."""

    side: int
    character: Character
    tactics: Tactics
    hero_points: int
    orders: Orders
    on_field: bool = False
    custom: tuple[int, ...] = ()
    """The numbers of the custom rules that apply to it."""
    summoned: int = 0


@cache
def _field_name(advantage: str) -> str:
    return advantage.lower().replace(" ", "_").replace("-", "_")


def attacks_of(kind: Kind) -> tuple[list[Attack], list[Attack]]:
    """The usable ones on the sheet, and then any auras, bare hands for grabs, and a throw."""
    character, never = kind.character, kind.orders.never
    listed = [
        each
        for each in character.attacks
        if not (each.name in never or each.uses == 0 or targeting.unusable(character, each))
    ]
    auras, listed = [each for each in listed if each.reaction], [each for each in listed if not each.reaction]
    if "Create" not in never and not (listed and kind.tactics.attack == "first") and kind.side != BYSTANDERS:
        listed += created_attacks(character)
    if kind.tactics.attack != "first" and len(listed) > 1:
        listed.sort(key=lambda each: repr(each._key()))  # So that the sheet's order cannot part equals.
    unarmed = filter(is_unarmed, character.attacks if never else listed)
    grips = any(not is_modified(character, each) for each in unarmed)
    bare = [character._unarmed()] if character.is_built and not grips else []
    bare = [attack for attack in bare if not targeting.unusable(character, attack)]
    throws = kind.on_field and listed and kind.tactics.movement == "tactical"
    return listed, auras + bare + (throw_of(character) if throws else [])


def wards_of(character: Character) -> Mapping[Mark, Mapping[str, int]]:
    """The fields of a `Ward`, by its mark."""
    wards = defaultdict[Mark, dict[str, int]](dict)
    for mark in targeting.immunities(character):
        wards[mark]["immune"] = 1
    for word in character.half_immunities:
        wards[word]["halved"] = 1
    for word in character.weaknesses:
        wards[word]["weak"] = 1
    for word, ranks in character.protection_against.items():
        wards[word]["protection"] = ranks
    for word in named_by(character, "Second Chance"):
        wards["hazard", word]["second_chance"] = 1
    return wards


def fill_profile(profile: Profile, kind: Kind, surprised: bool) -> None:
    """Its attacks are filled already."""
    side, character, tactics, hero_points, orders, *_ = kind
    never = words_in(character, orders.never)
    known, attacks = repertoire(character, tactics, hero_points, orders), list(profile.attacks)
    listed, others = attacks_of(kind)
    plain = [not (each.reaction or is_modified(character, each)) for each in listed + others]
    grips = [slot for slot, attack in enumerate(attacks) if attack.grabs and plain[slot]]
    close = [slot for slot, attack in enumerate(attacks) if attack.arrives == CLOSE]
    free, ultimate = FREE_TRADE * (tactics.trades == "any"), named_by(character, "Ultimate Effort")
    fill(
        profile,
        **{_field_name(name): character.advantage(name) * (name not in never) for name in _COUNTED},
        **{
            _field_name(name): (MAX_TRADE if known & options.TRADE and character.advantage(name) else free)
            * (name not in never)
            for name in TRADES
        },
        **{name: getattr(character, name) for name in _COPIED},
        side=side,
        turns=1.0,
        repertoire=known,
        hero_points=hero_points * ("Hero points" not in never),
        starts_surprised=character.surprised or surprised,
        targeting=CHOICES["target"].index(tactics.target),
        attacking=CHOICES["attack"].index(tactics.attack),
        against_minions=CHOICES["minions"].index(tactics.minions),
        spending=CHOICES["hero_points"].index(tactics.hero_points),
        scene=CHOICES["scene"].index(tactics.scene),
        keeps_points="Hero points" in never,
        widest_area=max((attack.targets for attack in attacks), default=1),
        grab_slot=max(grips, key=lambda slot: attacks[slot].rank, default=NOBODY),
        aid_slot=max(close, key=lambda slot: attacks[slot].bonus, default=NOBODY),
        # An ability that was never given cannot be known to be debilitated.
        traits=[targeting.plain_resistance(character, name) for name in DEFENSES]
        + [character.rank_of(name) if character.is_built else 2 * LIMIT for name in ABILITIES]
        + [targeting.breaking(character)],
        impervious=[targeting.impervious(character, name) for name in DEFENSES],
        brawn=character.rank_of("strength") if targeting.has_strength(character) else -LIMIT,
        innate_conditions=condition_bits(character.conditions) | DAZED * (kind.summoned == SUMMONED_DAZED),
        is_hero=side == HEROES and not kind.summoned,
        construct=character.stamina == "absent",
        mindless="absent" in (character.intellect, character.presence),
        flies=targeting.flies(character),
        cover=OBSTRUCTION[character.cover],
        concealment=OBSTRUCTION[character.concealment],
        ignores_criticals=targeting.ignores_criticals(character),
        ignores_grabs=not {"grab", "grabs", "entrapment"}.isdisjoint(character.immunities),
        sustained=character.sustained_protection,
        takedown=TAKEDOWN_REACH * character.advantage("Takedown") * ("Takedown" not in never),
        teamwork=TEAMWORK * character.advantage("Teamwork"),
        ultimate_effort=[fold(name) in ultimate for name in DEFENSES],
    )
    profile.extra_limbs = character.extra_limbs
    profile.improved_grab |= character.extra_limbs > 0
    profile.gifts.summoned = kind.summoned
    for skill, values in zip(profile.skills, skills_of(character), strict=True):
        skill.bonus, skill.usable, skill.mastery, skill.second_chance = values
    for attack in attacks:
        attack.reacts = attack.secondary or bool(attack.unarmed and known & options.FAST_GRAB)


def note_choices(profile: Profile, orders: Orders) -> None:
    """How much the policy must work out for this kind. All else is filled already."""
    attacks = list(profile.attacks)[: profile.listed_attacks]
    expert = profile.targeting == FOCUSED or profile.attacking == ADAPTIVE or profile.spending == WHERE_BEST
    expert |= profile.scene == WEIGHS
    maneuvers = profile.repertoire & (options.MANEUVERS | options.EXTRA_EFFORT) or any(
        each > 0 for each in profile.opening
    )
    profile.calculates = bool(expert or maneuvers)
    unlike = any(each.area or each.parts != 1 or each.effects[0].kind != DAMAGE for each in attacks)
    profile.has_choices = bool(
        profile.calculates
        or orders.guard
        or len(profile.opening)
        or profile.side == BYSTANDERS
        or profile.all_out_attack + profile.defensive_attack
        or profile.repertoire & (options.HEAL | options.INSPIRE | options.FAST_GRAB | options.POWERS)
        or (profile.attacking != FIRST and unlike and (len(attacks) > 1 or not attacks[0].parts))
    )
