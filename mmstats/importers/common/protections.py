"""What the powers that are no attacks give a character."""

import re
from typing import Any

from mmstats.characters import names
from mmstats.characters.registry import EFFECTS, Bearing
from mmstats.characters.traits import capped
from mmstats.errors import InputError
from mmstats.importers.common.effects import affirmed, descriptors, is_area
from mmstats.importers.common.phrases import items, masked, pattern
from mmstats.importers.common.powers import Power
from mmstats.importers.common.vocabulary import words_in
from mmstats.rules.traits import ABILITIES, DEFENSES

HALF = pattern(r"(?:limited ?(?:to|[:(-])? ?)?half(?: ?-? ?effect)?")
_LIMIT = pattern(
    r"\b(?:limited|source|only|unreliable|fades|custom|concentration|check required"
    r"|passive|blending|uncontrolled|quirk)\b"
    r"[^,;)\]]{0,40}"
)
PROVISO = pattern(
    r"(?<=[(\[,;]) ?(?:not|except|unless|vs|versus|against|when|while|in)\b(?! imp)[^,;)\]]{1,40}"
)
_GUARDS = ("impervious", "protection", "force field", "regeneration", "concealment", "invisibility")
"""Powers that a proviso limits. Beside an attack or an Immunity the same words say what it meets."""
_HARMLESS_LIMIT = pattern(r"limited ?(?:to|[:(-])? ?(?:others|gliding|platform|wings)|only others")
PERMANENT = pattern(r"\b(?:permanent|innate)\b")
NOT_FOR_ONESELF = pattern(r"\battack\b(?! \d)|affects only (?:others|objects)|others only")
_ACCURATE_SENSE = pattern(
    r"\baccurate\b|counters (?:all )?(?:concealment|invisib)|tremorsense|radar|sonar|blindsight"
)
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
_HAMPERS = pattern(r"\b(?:visibility|darkness|fog|mist|smoke)\b(?: ?\(?(2|-5)\b)?")
_CLIMATE = pattern(r"\b(?:impede movement|cold|heat|radiation)\b")
_OTHER_SENSES = pattern(r"auditory|hearing|olfactory|smell|radio|mental|electronic")
_SIGHT = pattern(r"visual|sight|vision|invisib|all senses")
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


def limit_of(power: Power) -> str:
    """A limit that cannot be evaluated, if the power has one."""
    text = HALF.sub("", power.text)
    limits = [*_LIMIT.finditer(text), *(PROVISO.finditer(text) if power.name in _GUARDS else ())]
    found = (each[0].replace(" (", ": ").replace(" [", ": ").strip() for each in limits)
    return next((limit for limit in found if not _HARMLESS_LIMIT.match(limit)), "")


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


def _immunities(power: Power) -> tuple[list[str], list[str]]:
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
        elif _WEATHER.search(entry) or HALF.match(entry) or _LIMIT.match(entry):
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


def _impervious(power: Power, totals: dict[str, Any]) -> dict[str, Any]:
    subject = power.subject.lower()
    name = next((name for name in ("fortitude", "will") if name[:4] in subject), "")
    return {f"impervious_{name}" if name else "impervious": power.rank or totals.get(name or "toughness", 0)}


def _protection(power: Power) -> dict[str, Any]:
    sustained = power.name == "force field" or "sustained" in power.text.lower()
    kind = "armor" if power.equipment else "sustained_protection" if sustained else "protection"
    rank = power.rank or 0
    return {kind: rank} | ({"impervious": rank} if "impervious" in affirmed(power.text).lower() else {})


def _enhanced(power: Power) -> dict[str, Any]:
    """The totals on a sheet hold these already. They are kept so that powers can be nullified."""
    listed = re.findall(r"(?i)([a-z]{4,12}) \+(\d{1,2}) \(", power.text) or [(power.subject, power.rank or 0)]
    ranks: dict[str, int] = {}
    for word, rank in listed:
        try:
            trait = names.trait("trait", word)
        except InputError:
            continue
        ranks |= {trait: int(rank)} if trait in (*ABILITIES, *DEFENSES) else {}
    return {"enhanced": ranks}


def is_unusual(immunity: str) -> bool:
    """Whether it is a descriptor that no sheet's attack is given by its name."""
    word = immunity.removesuffix(" damage")
    return not (word in _IMMUNE_TO or word in _LIFE_SUPPORT or descriptors(word.replace("light", "laser")))


def obscures(power: Power) -> str:
    """The concealment that an Environment or an area Concealment attack brings down; "" if none."""
    text = power.text.lower()
    if power.name == "environment" and (found := _HAMPERS.search(text)):
        return "total" if found[1] or found[0] == "darkness" else "partial"
    visual = _SIGHT.search(text) or not _OTHER_SENSES.search(text)
    if power.name == "concealment" and visual and is_area(text) and "affects others" not in text:
        return "partial" if "partial" in text else "total"
    return ""


def _with_kinds(power: Power, words: re.Pattern[str]) -> str:
    """As in "Environment 5 (Cold, Heat)"; "" if its text has none of these words."""
    kinds = dict.fromkeys(each.title() for each in words.findall(power.text))
    return f"{power} ({', '.join(kinds)})" if kinds else ""


def described(power: Power) -> str:
    """A power that is left out, with the words that say how little it could do."""
    words = {"environment": _CLIMATE, "concealment": _OTHER_SENSES}.get(power.name)
    if not words or _SIGHT.search(power.text) or _HAMPERS.search(power.text):
        return str(power)
    return _with_kinds(power, words) or str(power)


def _ranks(power: Power) -> dict[str, Any]:
    field = EFFECTS[power.name].fields[0]
    return {field: capped(field, power.rank or 1)}


def _further(power: Power) -> tuple[dict[str, Any] | None, list[str]]:
    name, text, rank = power.name, power.text.lower(), power.rank or 1
    if level := obscures(power):
        rest = _with_kinds(power, _CLIMATE) if name == "environment" else ""
        return {"obscures": level}, [rest] * bool(rest)
    if name == "deflect":
        # Sending an attack back is the most of Redirect that a fight plays.
        left = [f"{power.title}: {each}" for each in ("Redirect", "Reaction") if each.lower() in text]
        return {name: rank} | ({"reflect": True} if re.search("reflect|redirect", text) else {}), left
    return (_ranks(power), []) if name in ("create", "luck control") else (None, [])


def traits_of(power: Power, totals: dict[str, Any]) -> tuple[dict[str, Any] | None, list[str]]:
    """The fields of `Character` that a power gives, or None if it gives none; and its parts left out."""
    name, text, rank = power.name, power.text.lower(), power.rank or 1
    if (further := _further(power))[0]:
        return further
    if NOT_FOR_ONESELF.search(text) and name != "enhanced":
        return None, []
    if name in ("protection", "force field"):
        return _protection(power), []
    if name == "impervious":
        return _impervious(power, totals), []
    if name == "immunity":
        found, unread = _immunities(power)
        return {"half_immunities" if HALF.search(text) else "immunities": found}, [
            f"Immunity ({each})" for each in unread
        ]
    if name in ("regeneration", "healing", "flight") and re.search(
        "energizing|self only|limited to self", text
    ):
        return None, []
    if name in EFFECTS and EFFECTS[name].bearing is Bearing.MODELLED and EFFECTS[name].fields:
        return _ranks(power), []
    visual = _SIGHT.search(text + power.label.lower()) or rank >= 10
    if name == "invisibility" or (name == "concealment" and visual):
        return {"concealment": "partial" if "partial" in text else "total"}, []
    if name == "senses" and _ACCURATE_SENSE.search(text):
        return {"accurate_sense": True}, []
    if name == "enhanced":
        return _enhanced(power), []
    # A size that never changes is in the totals already.
    return ({}, []) if name in ("growth", "shrinking") and PERMANENT.search(text) else (None, [])
