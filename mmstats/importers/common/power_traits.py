"""What the powers that are no attacks give a character."""

import re
from typing import Any

from mmstats.characters import names
from mmstats.characters.registry import EFFECTS, Bearing
from mmstats.characters.traits import capped
from mmstats.errors import InputError
from mmstats.importers.common.effects import affirmed, is_area
from mmstats.importers.common.immunities import immunities_of
from mmstats.importers.common.limits import FOR_OTHERS, HALF, NOT_FOR_ONESELF, PERMANENT
from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.powers import Power
from mmstats.rules.traits import ABILITIES, DEFENSES

_ACCURATE_SENSE = pattern(
    r"\baccurate\b|counters (?:all )?(?:concealment|invisib)|tremorsense|radar|sonar|blindsight"
)
_HAMPERS = pattern(r"\b(?:visibility|darkness|fog|mist|smoke)\b(?: ?\(?(2|-5)\b)?")
_CLIMATE = pattern(r"\b(?:impede movement|cold|heat|radiation)\b")
_OTHER_SENSES = pattern(r"auditory|hearing|olfactory|smell|radio|mental|electronic")
_SIGHT = pattern(r"visual|sight|vision|invisib|all senses")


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
    if name == "healing":  # It is for others anyway.
        text = FOR_OTHERS.sub("", text)
    if (FOR_OTHERS if name == "enhanced" else NOT_FOR_ONESELF).search(text):
        return None, []
    if name in ("protection", "force field"):
        return _protection(power), []
    if name == "impervious":
        return _impervious(power, totals), []
    if name == "immunity":
        found, unread = immunities_of(power)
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
