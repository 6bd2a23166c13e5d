"""A character's powers, advantages and circumstances, in the words that both kinds of sheet use."""

import math
from collections import defaultdict
from collections.abc import Iterator

from mmstats.characters.attack_traits import concerns
from mmstats.characters.character import Character
from mmstats.characters.costs import summon_rank
from mmstats.characters.names import Advantage
from mmstats.characters.registry import RANKED_POWERS
from mmstats.characters.summons import Summon
from mmstats.characters.traits import FATIGUE
from mmstats.exporters.entries import Entry, attack_entry, named_apart
from mmstats.importers.common import circumstances
from mmstats.importers.common.circumstances import filled
from mmstats.importers.common.power_traits import traits_of
from mmstats.importers.common.powers import Power
from mmstats.rules.field import elongated_reach
from mmstats.rules.traits import ABILITIES, DEFENSES

_IMMUNITY_RANKS = {"critical hits": 2, "poison": 1, "disease": 1, "suffocation": 2, "mental": 20}
_IMMUNITY_RANKS |= {"fortitude": 30, "will": 30, "toughness": 80, "physical": 40, "energy": 40}
_USUAL_IMMUNITY, _MOST_ELONGATION = 10, 20


def _immunity(name: str, half: bool) -> Entry:
    """In the book's words where they read back as this descriptor."""
    subject = name.removesuffix(" damage")
    rank = _IMMUNITY_RANKS.get(subject, _USUAL_IMMUNITY if subject == name else _USUAL_IMMUNITY // 2)
    words = name.title() + " Effects" * (subject == name and name != "critical hits")
    read, _ = traits_of(Power("immunity", rank, f"Immunity {rank} ({words})"), {})
    if read != {"immunities": [name]}:
        words = f"descriptor: {name}"
    return Entry(f"Immunity {rank}", rank, details=[words], modifiers=["Limited to Half Effect"] * half)


def _elongation(character: Character) -> int:
    return next((rank for rank in range(_MOST_ELONGATION) if elongated_reach(rank) == character.reach), 0)


def _summon(summon: Summon) -> Entry:
    rank, several = summon_rank(summon), summon.count > 1
    extras = [name.title() for name in ("horde", "active", "heroic") if getattr(summon, name)]
    extras += [f"Multiple Minions {math.ceil(math.log2(summon.count))}"] * several
    return Entry(f"Summon {rank}", rank, summon.creature.name, [f"{summon.count} minions"] * several, extras)


def as_it_comes(summon: Summon) -> Character:
    """Whether what is summoned is a minion depends on Heroic alone."""
    creature: Character = summon.creature
    return creature if summon.present else creature.replace(minion=not summon.heroic, name=creature.name)


def _others(character: Character) -> Iterator[Entry]:
    for name, effect in RANKED_POWERS.items():
        if (rank := getattr(character, name)) > 0:
            extras = ["Reflect"] * (name == "deflect" and character.reflect)
            extras += ["Permanent"] * (name == "insubstantial")  # A fight never turns it off.
            yield Entry(f"{effect} {rank}", rank, modifiers=extras, array=character.arrayed.get(name))
    for name, rank in character.enhanced.items():
        if rank and name in (*ABILITIES, *DEFENSES):
            yield Entry(f"Enhanced {name.title()} {rank}", rank)
    yield from (_immunity(name, False) for name in character.immunities)
    yield from (_immunity(name, True) for name in character.half_immunities)
    if rank := _elongation(character):
        yield Entry(f"Elongation {rank}", rank)
    if character.concealment != "none":
        partial = ["Partial"] * (character.concealment == "partial")
        yield Entry("Concealment 4", 4, details=["all visual senses", *partial])
    if character.obscures != "none":
        yield Entry("Environment 1", 1, details=["Visibility" + " 2" * (character.obscures == "total")])
    if character.accurate_sense:
        yield Entry("Senses 2", 2, details=["an Accurate sense besides sight"])
    yield from (_summon(each) for each in character.summons if not each.present)
    if character.armor:
        yield Entry(f"Protection {character.armor}", character.armor, "Armor", equipment=True)


def grouped_entries(character: Character, lists_gear: bool) -> list[list[Entry]]:
    """Each group is an array, or one entry that stands alone."""
    attacks = [attack_entry(*each, character, lists_gear) for each in named_apart(character.attacks)]
    groups = defaultdict[object, list[Entry]](list)
    for place, entry in enumerate([*attacks, *_others(character)]):
        groups[entry.array or place].append(entry)
    return list(groups.values())


def own_advantages(character: Character) -> list[Advantage]:
    """Without those that its attacks and its followers stand for."""
    followed = any(each.present for each in character.summons)
    return [
        each
        for each in character._advantages
        if not (each.name in ("Minion", "Sidekick") and followed)
        and not (
            each.name == "Improved Critical"
            and any(concerns(each.subject, attack) for attack in character.attacks)
        )
    ]


def advantages(character: Character) -> list[Advantage]:
    followers = [
        Advantage(
            "Minion" if each.creature.minion else "Sidekick",
            summon_rank(each),
            f"{each.count} of " * (each.count > 1) + each.creature.name,
        )
        for each in character.summons
        if each.present
    ]
    return sorted([*own_advantages(character), *followers])


def powered(character: Character) -> Character:
    """A sheet shows the powers, even if they start nullified."""
    return character.replace(nullified=None) if character.nullified else character


def sentences(character: Character) -> list[str]:
    """What no section of a sheet holds."""
    whole = powered(character)
    values = {name: getattr(whole, name) for name in circumstances.OF_FIELDS} | {
        "nullified": character.nullified,
        "speed": min(whole.speed, 0),
        "reach": 0 if _elongation(whole) else whole.reach,
    }
    said = {name: value for name, value in values.items() if value != Character._fields[name].default}
    said |= {"fatigue": FATIGUE[whole.fatigue - 1]} if whole.fatigue else {}
    tactics = whole.tactics.to_dict() if whole.tactics else {}
    tactics = {"preset": whole.tactics.preset} if whole.tactics and not any(tactics.values()) else tactics
    return [
        *[circumstances.NO_ABILITIES] * (not whole.is_built),
        *[circumstances.NO_ATTACKS] * (not whole.attacks),
        *(filled(circumstances.WEAKNESS, each) for each in whole.weaknesses),
        *(
            circumstances.PROTECTION_AGAINST.format(text=name, number=f"{ranks:+}")
            for name, ranks in whole.protection_against.items()
        ),
        *(filled(circumstances.OF_FIELDS[name], value) for name, value in said.items()),
        *(
            filled(form, tactics[name])
            for name, form in circumstances.OF_TACTICS.items()
            if tactics.get(name)
        ),
        *(filled(circumstances.NOT_MODELLED, each) for each in whole.not_modelled),
    ]
