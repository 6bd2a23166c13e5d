"""Modifiers and further powers as the kernel's records."""

from collections.abc import Sequence

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.combat.setup.skills import daze_skill, skill_fields
from mmstats.combat.state import powers
from mmstats.combat.state.codes import NOBODY, TRAITS, WITHSTANDING
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.records import fill
from mmstats.errors import InputError
from mmstats.rules.attacks import OBSTRUCTION
from mmstats.rules.dice import named_die
from mmstats.rules.effects import RELIABLE, ranks_that_work
from mmstats.rules.field import range_bands
from mmstats.rules.traits import POWER_ADVANTAGES

CAGE, DROP = "a created cage", "a dropped object"
_COPIED = (
    *("fades", "unreliable", "tiring", "distracting", "homing", "split", "grab_based", "sense_dependent"),
    *("concentration", "effortless", "check_required", "side_effect"),
)
_ARMOR = ("protection", "sustained_protection")
_OFF = {"flight": powers.OFF_FLIGHT, "regeneration": powers.OFF_REGENERATION}


def created_attacks(character: Character) -> list[Attack]:
    """Trapping a foe, and dropping an object on it."""
    if not character.create:
        return []
    built = character.rank_of("dexterity") + character.advantage("Ranged Attack")
    aim = built + character.skill_ranks("Ranged Combat: Create") if character.is_built else character.pl
    made = {"rank": character.create, "range": "ranged", "array": character.arrayed.get("create")}
    drop = Attack(name=DROP, area=True, dodge_negates=True, targets=1, **made)
    return [
        drop._with(area_size=-2),
        Attack(
            name=CAGE, effect="affliction", bonus=aim, resisted_by="dodge", conditions=["immobile"], **made
        ),
    ]


def _sharing(character: Character, array: str | None) -> tuple[int, int]:
    """The ranks of Toughness, and the other powers, that are off while this array is otherwise in use."""
    names = [
        name for name, shared in character.arrayed.items() if shared == array and getattr(character, name)
    ]
    return sum(getattr(character, name) for name in names if name in _ARMOR), sum(
        _OFF.get(name, 0) for name in names
    )


def has_extra_effort(character: Character) -> bool:
    return not character.minion and character.stamina != "absent"


def is_modified(character: Character, attack: Attack) -> bool:
    flaws = [getattr(attack, name) for name in (*_COPIED, "resistible", "activation", "uses")]
    return any(flaws) or attack.effect == "nullify" or any(_sharing(character, attack.array))


def is_intricate(character: Character) -> bool:
    """Whether it has any of the powers of this module."""
    gifts = [
        character.summons,
        character.deflect,
        character.create,
        character.luck_control,
        character.obscures != "none",
    ]
    gifts += [character.advantage(name) for name in POWER_ADVANTAGES]
    attacks = (each.reaction or each.disarmable or is_modified(character, each) for each in character.attacks)
    return any(gifts) or any(attacks)


def controls_minds(character: Character) -> bool:
    conditions = (
        degree for each in character.attacks for part in parts_of(each) for degree in part.conditions
    )
    return any("compelled" in degree or "controlled" in degree for degree in conditions)


def _fill_modifiers(record: powers.Modifiers, character: Character, attack: Attack, die: str) -> None:
    limits = [attack.uses] * (attack.uses is not None) + [max(attack.rank, 1)] * attack.fades
    counted = [each for each in character.attacks if each.uses is not None or each.fades]
    if len(counted) > powers.STORES:
        raise InputError(
            f"{character.name} has over {powers.STORES} attacks with uses or Fades. Leave some out."
        )
    faces, weights = named_die(die).faces, named_die(die).weights / named_die(die).weights.sum()
    works, loss = float(weights @ (faces >= RELIABLE)) if attack.unreliable else 1.0, 0
    if attack.check_skill:
        check = record.check
        check.bonus, check.usable, check.mastery, check.second_chance = skill_fields(
            character, attack.check_skill
        )
        ranks = ranks_that_work(attack.rank, faces + check.bonus, attack.check_required)
        passes = float(weights @ (ranks > 0))
        works, loss = works * passes, round(attack.rank - weights @ ranks / passes) if passes else 0
    record.armor, record.off = _sharing(character, attack.array)
    fill(
        record,
        **{name: getattr(attack, name) for name in _COPIED},
        store=next((at for at, each in enumerate(counted) if each is attack), 0),
        uses=min(filter(None, limits), default=0),
        resistible=TRAITS.index(attack.resistible) if attack.resistible else NOBODY,
        activation=(None, "move", "standard").index(attack.activation),
        works=works,
        usual_loss=loss,
    )


def _strength(attack: Attack) -> float:
    """Roughly its harm, for comparing one fighter's attacks."""
    return float(np.exp((attack.rank + (attack.rank if attack.bonus is None else attack.bonus) * 0.7) / 7))


def _share_lost(attacks: Sequence[Attack], gone: Sequence[Attack]) -> float:
    strongest, left = (
        max(map(_strength, each), default=0.0)
        for each in (attacks, [one for one in attacks if one not in gone])
    )
    return 1 - left / strongest if strongest else 0.0


def _bits(attacks: Sequence[Attack], some: Sequence[Attack]) -> int:
    return sum(1 << slot for slot, each in enumerate(attacks) if each in some)


def fill_gifts(
    profile: Profile, character: Character, attacks: Sequence[Attack], never: set[str], die: str
) -> None:
    """`attacks` are all of the profile's, and are filled already."""
    for record, attack in zip(profile.attacks, attacks, strict=True):
        record.modified = is_modified(character, attack)
        record.effects[0].traps = attack.name == CAGE and attack not in character.attacks
        _fill_modifiers(record.modifiers, character, attack, die)
    auras = [slot for slot, each in enumerate(attacks) if each.reaction]
    weapons = [each for each in attacks if each.disarmable]
    fill(
        profile.gifts,
        first_aura=min(auras, default=0),
        end_aura=max(auras, default=-1) + 1,
        grab_based=next((slot for slot, each in enumerate(attacks) if each.grab_based), NOBODY),
        deflect=character.deflect,
        deflect_bands=[*map(float, range_bands(character.deflect))],
        reflect=character.reflect,
        exerts=has_extra_effort(character) and "Extra effort" not in never,
        luck_control=bool(character.luck_control and "Luck Control" not in never),
        obscures=OBSTRUCTION[character.obscures],
        favored=bool(character.in_favored_environment and character.advantage("Favored Environment")),
        improved_disarm=character.advantage("Improved Disarm"),
        daze_against=WITHSTANDING + (daze_skill(character) == "Intimidation"),
        weapons=_bits(attacks, weapons),
        disarm_loss=_share_lost(attacks[: profile.listed_attacks], weapons),
        healing_armor=_sharing(character, character.arrayed["healing"])[0]
        if "healing" in character.arrayed
        else 0,
    )
    profile.intricate = bool(is_intricate(character) or profile.gifts.summoned)


def fill_victim(victim: powers.Victim, nullify: Attack, target: Character, attacks: Sequence[Attack]) -> None:
    """Powers that are no attack have no descriptors of their own, and are taken to share the attacks'."""
    wanted = nullify.nullifies
    matching = [each for each in attacks if each.power and (wanted is None or wanted in targeting.tags(each))]
    personal = wanted is None or bool(matching)
    armor = (target.protection + target.sustained_protection) * personal
    best = sorted(matching, key=_strength)[-1:]
    summoning = personal and max((each.creature.pl for each in target.summons if not each.present), default=0)
    # Each is what would be turned off, and its rank.
    effects = [
        ({"armor": armor}, armor),
        ({"off": powers.OFF_SUMMONS}, summoning),
        ({"off": powers.OFF_FLIGHT}, target.flight * personal),
        ({"off": powers.OFF_REGENERATION}, target.regeneration * personal),
    ]
    gone = matching if nullify.simultaneous else best
    attacking = ({"slots": _bits(attacks, gone)}, max((max(each.rank, 1) for each in gone), default=0))
    effects = [
        each
        for each in ([attacking, *effects] if nullify.concentration else [*effects, attacking])
        if each[1]
    ]
    for fields, rank in effects[: None if nullify.simultaneous else 1]:
        victim.exposed, victim.opposing = (
            1,
            max(victim.opposing, rank, targeting.plain_resistance(target, "will")),
        )
        fill(victim, **{name: getattr(victim, name) | value for name, value in fields.items()})
    victim.lost = _share_lost([each for each in attacks if not each.reaction], gone) * bool(victim.slots)
