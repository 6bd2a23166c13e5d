"""A character as an actor of Foundry's `mutants-and-masterminds-3e`. The system fills in what is left out."""

import html
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from mmstats.characters.attacks import NO_CONDITION, Attack
from mmstats.characters.character import Character
from mmstats.characters.names import base_skill
from mmstats.characters.registry import EFFECTS, MODIFIERS
from mmstats.exporters.entries import Entry
from mmstats.exporters.powers import advantages, as_it_comes, grouped_entries, powered, sentences
from mmstats.importers.common.circumstances import OF_DEFENSES
from mmstats.importers.common.phrases import pattern
from mmstats.importers.foundry import vocabulary
from mmstats.importers.foundry.attacks import DAMAGE_TRACK
from mmstats.importers.foundry.power_words import LINKED
from mmstats.rules.effects import THIRD_DEGREE, base_dc
from mmstats.rules.options import Rules
from mmstats.rules.traits import POINTS_PER_LEVEL

Document = dict[str, Any]
_WIDE_TRADE = 5
_TRADES = {
    "attaqueprecision": ("atk", "eff"),
    "attaqueoutrance": ("atk", "def"),
    "attaquedefensive": ("def", "atk"),
    "attaquepuissance": ("eff", "atk"),
}
"""What each maneuver raises, and what it lowers."""
_PERMANENT = ("Protection", "Impervious", "Immunity", "Regeneration", "Senses", "Extra Limbs")
_STANDARD_ACTION = ("Healing", "Deflect", "Create", "Summon", "Environment")


def _key(keys: Mapping[str, str], meaning: str) -> str:
    return next((key for key, each in keys.items() if each == meaning), meaning)


def _id(kind: str, place: int) -> str:
    """Sixteen letters and digits, which need only differ within one actor."""
    return f"{kind}{place:0{16 - len(kind)}}"


def _paragraphs(lines: Sequence[str]) -> str:
    return "".join(f"<p>{html.escape(each, quote=False)}</p>" for each in lines)


def _numbered(entries: Sequence[Any]) -> Document:
    return {str(place): each for place, each in enumerate(entries)}


def actors(characters: Sequence[Character]) -> str:
    written = [_actor(each) for each in characters]
    return json.dumps(written[0] if len(written) == 1 else written, indent=2, ensure_ascii=False) + "\n"


def _actor(given: Character) -> Document:
    character = powered(given)
    items, attacks = _items(character)
    creatures = [_actor(as_it_comes(each)) for each in character.summons]
    states = [words for (name, state), words in OF_DEFENSES.items() if getattr(character, name) == state]
    agility = vocabulary.ABSENT_RANK if character.agility == "absent" else character.rank_of("agility")
    return {
        "name": character.name + " (Minion)" * character.minion,
        "type": "personnage",
        "img": "icons/svg/mystery-man.svg",
        "system": {
            "version": 2,
            "description": _paragraphs([*states, *sentences(given)]),
            "puissance": character.pl,
            "heroisme": character.hero_points or 0,
            "blessure": character.bruises,
            "pp": {"base": POINTS_PER_LEVEL * character.pl},
            "caracteristique": {key: _ability(character, name) for key, name in vocabulary.ABILITIES.items()},
            "defense": {key: _defense(character, name) for key, name in vocabulary.DEFENSES.items()},
            "initiative": {"base": character.initiative - agility},
            "competence": _skills(character),
            "strategie": {"limite": _trades(character)},
            "attaque": _numbered(attacks),
        },
        "items": items,
        "effects": [],
        "flags": {"mmstats": {"creatures": creatures}} if creatures else {},
        "_stats": {"systemId": "mutants-and-masterminds-3e"},
    }


def _ability(character: Character, name: str) -> Document:
    enhanced = character.enhanced.get(name, 0)
    if getattr(character, name) == "absent":
        return {"base": 0, "divers": 0, "absente": True}
    return {"base": character.rank_of(name) - enhanced, "divers": enhanced, "absente": False}


def _defense(character: Character, name: str) -> Document:
    """The system charges points for `base`, and Toughness cannot be bought."""
    total = getattr(character, name)
    above = total - character.rank_of(vocabulary.BASED_ON[name]) if isinstance(total, int) else 0
    free = above if name == "toughness" else character.enhanced.get(name, 0)
    return {"base": above - free, "divers": free}


def _skills(character: Character) -> Document:
    def ranks(name: str) -> Document:
        return {"rang": character.skills.get(name, 0), "autre": character.enhanced.get(name, 0)}

    skills = {key: ranks(name) for key, name in vocabulary.SKILLS.items()}
    names = list(dict.fromkeys([*character.skills, *character.enhanced]))
    for key, kind in vocabulary.SKILL_LISTS.items():
        listed = [
            {"_id": _id("skill", place), "label": name.partition(": ")[2], "carac": 0, "total": 0}
            | ranks(name)
            | ({"car": "int", "carCanChange": True} if kind == "Expertise" else {})
            for place, name in enumerate(names)
            if base_skill(name) == kind
        ]
        skills[key] = {"list": _numbered(listed)}
    return skills


def _trades(character: Character) -> Document:
    return {
        key: {raised: {"base": _WIDE_TRADE}, lowered: {"base": -_WIDE_TRADE}}
        for key, (raised, lowered) in _TRADES.items()
        if character.advantage(vocabulary.MANEUVERS[key])
    }


def _items(character: Character) -> tuple[list[Document], list[Document]]:
    """The items, and the attack list."""
    items, attacks = list[Document](), dict[int, Document]()

    def add(name: str, kind: str, system: Document) -> str:
        key = _id("item", len(items))
        items.append({"_id": key, "name": name, "type": kind, "system": system, "effects": []})
        return key

    for group in grouped_entries(character, lists_gear=False):
        head = ""
        for entry in group:
            name, key = entry.label or entry.effect.rpartition(" ")[0], ""
            if entry.equipment:
                add(name, "equipement", {"description": _paragraphs([entry.words])})
            elif len(group) > 1 or (name, entry.words) != ("Unarmed", "Strength-based Damage 0"):
                key = add(name, "pouvoir", _power(entry, head))
                head = head or key
            if entry.attack:
                place = [each is entry.attack for each in character.attacks].index(True)
                attacks[place] = {"_id": _id("attack", place)} | _attack(entry, entry.attack, key)
    for each in advantages(character):
        add(each.name + f" ({each.subject})" * bool(each.subject), "talent", {"rang": each.rank})
    return items, [attacks[place] for place in sorted(attacks)]


def _modifier(words: str) -> tuple[bool, Document]:
    """Whether it is a flaw, and the modifier with its price where we know one."""
    known = next((each for each in MODIFIERS if pattern(rf"\b{each.words}").search(words)), None)
    ranks = int(found[0]) if (found := re.search(r"(?<= )\d+$", words)) else 1
    price = ranks * ((known.flat or known.per_rank or 0) if known else -words.startswith("Limited"))
    flaw = price < 0 or words == "Easily Removable"
    cost = {"fixe": bool(known and known.flat), "rang": not (known and known.flat), "value": abs(price)}
    return flaw, {
        "name": words,
        "data": {"type": "defaut" if flaw else "extra", "description": "", "cout": cost},
    }


def _power(entry: Entry, head: str) -> Document:
    attack, modifiers = entry.attack, [_modifier(each) for each in entry.modifiers]
    permanent = entry.effect.startswith(_PERMANENT)
    effect = next(EFFECTS[name] for name in EFFECTS if name in entry.effect.lower())
    action = "simple" if attack or entry.effect.startswith(_STANDARD_ACTION) else "libre"
    further = list(vocabulary.RANGES.values()).index(attack.range) if attack else 0
    return {
        "type": "attaque" if attack else "generaux",
        "activate": True,
        "special": "alternatif" if head else "standard",
        "link": head,
        "action": "reaction" if attack and attack.reaction else "aucune" if permanent else action,
        "portee": _key(vocabulary.RANGES, attack.range) if attack else "personnelle",
        "duree": "instantane" if attack else "permanent" if permanent else "prolonge",
        "effetsprincipaux": entry.effect,
        "effets": _paragraphs([*entry.details, *(LINKED + each.words for each in entry.linked)]),
        "extras": _numbered([each for flaw, each in modifiers if not flaw]),
        "defauts": _numbered([each for flaw, each in modifiers if flaw]),
        "cout": {"rang": entry.rank, "parrang": 1 + further if attack else effect.cost or 1},
    }


def _save(part: Attack | None, effect: str, usual: str) -> Document:
    defense = _key(vocabulary.DEFENSES, part.resisted_by if part else usual)
    return {"type": defense, "defense": base_dc(effect, Rules()), "effet": part.rank if part else 0}


def _degrees(affliction: Attack | None) -> list[Document]:
    """The system has a fourth degree, for failures beyond the third."""
    degrees = affliction.conditions if affliction else (NO_CONDITION,) * THIRD_DEGREE
    return [
        {
            "value": 0,
            "status": [
                _key(vocabulary.CONDITIONS, each) for each in degree.split(" and ") if each != NO_CONDITION
            ],
        }
        for degree in (*degrees, *degrees[THIRD_DEGREE - 1 :])
    ]


def _attack(entry: Entry, attack: Attack, power: str) -> Document:
    """The system rolls one Damage and one Affliction. For any other effect it only shows the `text`."""
    parts = (attack, *attack.linked) if attack.effect in ("damage", "affliction") else ()
    damage, affliction = (
        next((p for p in parts if p.effect == kind), None) for kind in ("damage", "affliction")
    )
    dc = base_dc(attack._resisted_as, Rules())
    # A link makes the system take the rank from the power.
    follows = not (attack.linked or entry.rank != attack.rank)
    return {
        "label": entry.label,
        "type": _key(vocabulary.ATTACK_TYPES, attack.range),
        "attaque": attack.bonus or 0,
        "effet": attack.rank,
        "critique": 20 - attack.improved_critical,
        "text": ""
        if parts
        else f"{attack.effect.title()}: {attack.resisted_by.title()} DC {dc + attack.rank}",
        "isDmg": bool(damage),
        "isAffliction": bool(affliction),
        "links": {"skill": "", "pwr": power * follows, "aby": "", "ability": ""},
        "save": {
            "dmg": _save(damage, "damage", "toughness"),
            "affliction": _save(affliction, "affliction", "will"),
            "other": {
                "type": _key(vocabulary.DEFENSES, attack.resisted_by),
                "defense": dc,
            },
            "passive": {"type": _key(vocabulary.DEFENSES, attack.target_defense)},
        },
        "settings": {"noatk": not attack.rolled, "nocrit": False},
        "area": {"has": attack.area, "esquive": 0},
        "repeat": {
            "affliction": _degrees(affliction),
            "dmg": [{"value": 1, "status": each} for each in DAMAGE_TRACK],
        },
        "mod": {"atk": 0, "eff": 0},
    }
