"""What the readers of other programs' exports share."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from mmstats.characters.character import Character
from mmstats.characters.notes import noted, short
from mmstats.errors import LIMIT, InputError
from mmstats.importers.common.distances import MOVES
from mmstats.importers.common.effects import ALIASES
from mmstats.importers.common.power_traits import obscures, traits_of
from mmstats.importers.common.powers import Power, split_powers

VEHICLES_LEFT_OUT = "Vehicles and headquarters are left out: "
MOST_ENTRIES, DEEPEST = 500, 60
_LONGEST = 1000
_FILLED = re.compile(r"\S")
_IMPERVIOUS = re.compile(r"(?i)\bimpervious (\d{1,2})\b")
_Entry = TypeVar("_Entry")


def plain(text: str, longest: int = _LONGEST) -> str:
    """One bounded line of valid Unicode, with one kind of minus."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text[:longest])
    return " ".join(re.sub(r"[\u2010-\u2013\u2212]", "-", text).split())


def integer(place: str, value: object) -> int:
    """The error does not quote the value: in a damaged file that could be a player's name."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,9}(\.0*)?", text := plain(value)):
        value = float(text)
    if isinstance(value, float) and math.isfinite(value) and value.is_integer():
        value = int(value)
    if type(value) is not int or abs(value) > LIMIT:
        raise InputError(f"{place} must be a whole number from {-LIMIT:,} to {LIMIT:,}.")
    return value


def few(place: str, entries: list[_Entry]) -> list[_Entry]:
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"{place} has {len(entries):,} entries, too many for one character.")
    return entries


def json_values(text: str) -> Iterator[Any]:
    """Each value in the text. Foundry's packs hold one to a line."""
    decoder, start = json.JSONDecoder(strict=False), 0
    while filled := _FILLED.search(text, start):
        try:
            value, start = decoder.raw_decode(text, filled.start())
        except ValueError as error:
            raise InputError(
                f"this JSON is damaged or cut short ({error}). Export the character again."
            ) from None
        yield value


def named_powers(label: str, effect: str, words: Iterable[str]) -> list[Power]:
    """The powers that an effect's name gives, such as "Ranged Damage 8", with their modifiers."""
    modifiers = "; ".join(dict.fromkeys(filter(None, words)))[: 2 * _LONGEST]
    found = [power for power in split_powers(effect) if power.text]
    if len(found) == 1 and found[0].name == "protection" and (extra := _IMPERVIOUS.search(modifiers)):
        # Its rank may be above the Protection's, since it covers Stamina too.
        rest = named_powers(label, effect, [_IMPERVIOUS.sub("", modifiers)])
        return [*rest, Power("impervious", int(extra[1]), extra[0], label[:80])]
    for power in found:
        power.label, power.text = label[:80], f"{effect if len(found) == 1 else power.text} ({modifiers})"
    return found


def is_attack(power: Power) -> bool:
    return power.name in ALIASES


def usable_when_off(power: Power) -> bool:
    """These are in no total, and can be taken up in the middle of a fight."""
    acts = power.name in ("create", "deflect", "luck control", "summon") or obscures(power)
    shares = power.array and power.name in ("flight", "healing", "regeneration", *MOVES)
    return bool(is_attack(power) or acts or shares)


def can_be_switched(power: Power) -> bool:
    """Whether a power that is off gives something that a fight would play."""
    return power.name != "enhanced" and any((traits_of(power, {})[0] or {}).values())


def without_vehicles(characters: list[Character], vehicles: Sequence[str]) -> list[Character]:
    listed = short(", ".join(vehicles))
    if vehicles and not characters:
        raise InputError(f"it holds only vehicles or headquarters, which do not fight: {listed}.")
    return noted(characters, [f"{VEHICLES_LEFT_OUT}{listed}."] * bool(vehicles))
