"""What an Immunity names, and what in it means nothing to us."""

import re

from mmstats.importers.common.effects import descriptors
from mmstats.importers.common.limits import HALF, LIMIT
from mmstats.importers.common.phrases import items, masked, pattern
from mmstats.importers.common.powers import Power
from mmstats.importers.common.vocabulary import words_in
from mmstats.rules.traits import DEFENSES

_LIFE_SUPPORT = ["poison", "disease", "suffocation"]
_WEATHER = pattern(
    r"aging|enviro|starv|thirst|sleep|vacuum|pressure|drown|need|breath"
    r"|hunger|\bown\b|falling|friction|fatigue|\Anone|\A\W*\Z"
)
_INFLICTED = pattern(r"\b(?:sleep|fatigue|breath) (?:effect|attack|weapon)")
"""Not the need to rest or breathe, but what a foe does."""
_IMMUNE_TO = {
    "fortitude": "fort",
    "will": r"will\b",
    "toughness": "toughness",
    "mental": "mental|psychic|psionic",
    "critical hits": "crit",
    "entrapment": "entrapment|grab|snare",
    "physical": "physical",
    "suffocation": "suffocation",
    "affliction": r"\Aafflictions?\Z",
    "weaken": r"\Aweaken",
    "sensory": "sensory|dazzle",
    "sleep": "sleep",
    "fatigue": "fatigue",
    "mind control": r"mind control",
    "paralysis": "paraly",
    "transformation": "transform|alteration",
}
_OF_ITS_OWN = pattern(r"\A(?:all )?(?!interaction|all\b)([a-z]{3,20}) (?:(damage)|effects?|attacks|powers)\Z")
"""An entry such as "Water Effects" names a descriptor, whether or not we know it."""
_EXACTLY = pattern(r"descriptor: ([a-z][a-z\x20-]{1,40})")
"""Taken as it stands, where "Laser Effects" would be light."""
_IMMUNITY_OPENS = pattern(r"immunity[^(\[]{0,8}?(?:[(\[]|\bto\b|:)")
_FURTHER_IMMUNITY = pattern(
    r";(?= ?(?:critical hits|life support|poisons?|diseases?|[a-z]{3,12} (?:damage|effects)) ?(?:[,;]|\Z))"
)
_ENVIRONMENTS = ("cold", "heat", "radiation")
"""Named bare in a cheap Immunity, these are the weather and not attacks."""
_DESCRIPTOR_COST, _BROAD_COST = 5, 20
_PLAIN = words_in(
    "a against all and any attack attacks based check checks common damage descriptor descriptors effect "
    "control mind effects from hit hits light or other powers rare resisted by save saves the to "
    "uncommon very"
)


def _immunity_list(text: str) -> str:
    """The words in the bracket after Immunity, or after "to" or a colon, up to its modifiers."""
    if not (opening := _IMMUNITY_OPENS.search(text)):
        return ""
    rest = text[opening.end() :]
    if opening[0][-1] in "([":
        rest = rest[: masked(f"({rest})").find(")") - 1]
        # A semicolon opens the modifiers, unless a further immunity follows it.
        rest = _FURTHER_IMMUNITY.sub(",", rest)
    return re.split(r"(?i);|advantages:|\((?:extras?|flaws?|feats?):", rest)[0]


def _is_plain(word: str) -> bool:
    """Any other word narrows an Immunity: "Energy Drain" is not all energy."""
    named = any(pattern(words).search(word) for words in _IMMUNE_TO.values()) or descriptors(word)
    return bool(named) or word in _PLAIN


def _parted(entry: str) -> list[str]:
    """ "Aging and Fire Damage" is two entries, but "Fire and Cold Damage" shares its last word."""
    parts = re.split(r"(?i) and |/", entry)
    apart = any(_WEATHER.match(each) or each.lower() == "life support" for each in parts)
    return parts if apart and "(" not in entry and not re.match(r"(?i)enviro|need|no\b", entry) else [entry]


def immunities_of(power: Power) -> tuple[list[str], list[str]]:
    """What the power makes a character immune to, and the entries that mean nothing to us."""
    listed = _immunity_list(power.text)
    entries = [part for each in items(listed, ",&") for part in _parted(each)] if listed else [power.label]
    found, unread = list[str](), []
    for entry in entries:
        dear = (power.rank or _DESCRIPTOR_COST) >= _DESCRIPTOR_COST * len(entries)
        known = [name for name, words in _IMMUNE_TO.items() if pattern(words).search(entry)]
        known = known or descriptors(entry.replace("Light", "laser"))
        narrow = listed and any(not _is_plain(word) for word in words_in(entry))
        if exact := _EXACTLY.fullmatch(entry):
            found.append(exact[1].lower())
        elif "life support" in entry.lower():
            found += _LIFE_SUPPORT
        elif _INFLICTED.search(entry):
            found += known * (not narrow)
            unread += [entry] * bool(narrow or not known)
        elif _WEATHER.search(entry) or HALF.match(entry) or LIMIT.match(entry):
            continue
        elif HALF.search(entry):
            unread += [entry] * bool(known)
        elif not known and listed and (own := _OF_ITS_OWN.match(entry)):
            found.append(f"{own[1]}{' damage' * bool(own[2])}".lower())
        elif narrow or (power.rank and power.rank < _BROAD_COST and {"energy", "physical"} & {*known}):
            unread.append(entry)
        elif "damage" in entry.lower() and known:
            found += [
                name if name in DEFENSES or name == "critical hits" else f"{name} damage" for name in known
            ]
        elif known:
            found += [
                name for name in known if name not in _ENVIRONMENTS or dear or "effect" in entry.lower()
            ]
        else:
            unread.append(entry)
    return found, unread or ["what, is not stated"] * (not listed and not found)


def is_unusual(immunity: str) -> bool:
    """Whether it is a descriptor that no sheet's attack is given by its name."""
    word = immunity.removesuffix(" damage")
    return not (word in _IMMUNE_TO or word in _LIFE_SUPPORT or descriptors(word.replace("light", "laser")))
