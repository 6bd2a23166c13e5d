"""What a sheet says of distance: an area's shape and size, range and reach, and ways of moving."""

import re
from collections.abc import Iterable
from typing import Any

from mmstats.characters.registry import EFFECTS, MODIFIERS
from mmstats.characters.values import FARTHEST
from mmstats.importers.common import effects
from mmstats.importers.common.limits import NOT_FOR_ONESELF, PERMANENT, PROVISO, limit_of
from mmstats.importers.common.phrases import one_line, pattern
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.field import MOST_DIMINISHED, REACH, SHAPES, elongated_reach, feet_of

MOST_SIZES = 3
"""A bare figure after an area is its size up to here. Above that it may be the ranks that have the area."""
MOVES = ("speed", "leaping", "teleport", "elongation", "super-speed")
_LARGEST, _MOST_EXTENDED, _SLOWEST, _MILE = 30, 20, -5, 5280
_SHAPE = f"(?:{'|'.join(shape for shape in SHAPES if shape != 'perception')})"
_FEET = r"(?:(?:ft|feet|foot)\b\.?|['’])"
_LENGTH = rf"(?<![\d/.,])(1/[24]|\d{{1,3}}(?:,?\d{{3}})?)[\s-]?(c?{_FEET}|cubic feet|miles?\b)"
_SIZE = rf"{_LENGTH}(?:[\s-](?:radius|diameter|long))?"
_WIDTH = rf"(?:\d{{1,2}} ?{_FEET} (?:wide )?(?:by|x) )?"
_BARE = rf"\b(?![/,]\d|[\s-]?(?:{_FEET}|miles?\b))"
"""After a number that is no length."""
_AREA = pattern(
    rf"(?:{_SIZE} ?)?\b(?:{_SHAPE}(?:[\s-]area)?|area)\b(?: \+?(?P<figure>\d{{1,2}}){_BARE})?"
    rf"(?:[\s(\[:-]{{1,3}}{_WIDTH}{_SIZE})?"
    rf"(?:[\s(\[:,-]{{1,3}}{_SHAPE}\b(?! of )(?: \+?(?P<last>\d{{1,2}}){_BARE})?"
    rf"(?:[\s(\[:,-]{{1,3}}{_SIZE})?)?(?P<effect> (?={effects.EFFECT}))?"
)
"""As "Burst Area 2 (60 feet)", "30-foot Cone", "Area- 120ft. Burst 3" or "Area (Line)"."""
_WORDS = {each.field: each.words for each in MODIFIERS if each.field}
_SELECTIVE = pattern(rf"\b{_WORDS['selective']}\b")
_RANGE = pattern(r"\b(extended|diminished) range\b(?: ?(\d{1,2})\b)?")
_REACH = pattern(
    rf"(?P<plus>\+)?\b(?P<before>\d{{1,4}})[\s-]?{_FEET} reach\b"
    rf"|(?:(?<=[(\[,;:])|\A|(?=\sreach \+?\d)) ?reach\b"
    rf"(?: \(melee\))?(?: \+?(?P<ranks>\d{{1,3}}){_BARE})?"
    rf"(?:[\s(:-]{{1,3}}(?P<added>\+)?(?P<after>\d{{1,4}})[\s-]?{_FEET})?"
)
_NOT_SO = pattern(
    r"\b(?:limited(?! degree)|quirk)\b(?: ?\([^()]{0,80}\)|[^,;()\[\]]{0,80})"
    r"|\b(?:no|not|non|without)[\s-](?:selective|reach|extended range)\b"
)
"""Words of distance in a limit or a denial describe nothing that the attack has."""
_SIZE_SPEED = pattern(r"(?<!\w)([+-]\d{1,2}) (?:ground )?speed\b|\bspeed (?:ranks? )?([+-]\d{1,2})\b")
_GRANTED = pattern(r"advantages:[^;)]{0,300}")
_MEDIUM = pattern(r"\b(?:medium|portal only|extended only)\b[^,;)\]]{0,40}")


def _feet(words: str) -> float | None:
    if not (found := pattern(_LENGTH).search(words, _past_width(words))):
        return None
    number = 1 / int(found[1][2]) if "/" in found[1] else int(found[1].replace(",", ""))
    return number * (_MILE if found[2].lower().startswith("mile") else 1) / (1 + ("diameter" in words))


def _past_width(words: str) -> int:
    return found.end() if (found := re.search(r" (?:by|x) ", words)) else 0


def _area(text: str) -> dict[str, Any]:
    """The `shape`, and the size in `feet`, as `sizes` or as a bare `figure`, as far as they are given."""
    found: dict[str, Any] = {}
    for each in _AREA.finditer(text):
        words = each[0].lower()
        feet, figure = _feet(words), each["figure"] or each["last"]
        alone = re.fullmatch(_SHAPE, words) and not re.match(r"[,;)\]]|\Z", text[each.end() :])
        if alone:
            continue  # As in "line of sight".
        said = {"shape": next(iter(re.findall(_SHAPE, words)), None), "feet": feet}
        said["sizes" if each["effect"] else "figure"] = figure and int(figure)
        found = {name: value for name, value in said.items() if value} | found
    return found


def _reach(text: str, usual: int = 0) -> int:
    """The feet that are added. A length with no plus sign includes the `usual` ones."""
    if not (found := _REACH.search(text)):
        return 0
    if feet := not found["ranks"] and (found["before"] or found["after"]):
        return max(int(feet) - usual * (not (found["plus"] or found["added"])), 0)
    return REACH * int(found["ranks"] or 1)


def stated(text: str) -> dict[str, Any]:
    """What some words of an attack say, whether or not it suits that attack."""
    text = _NOT_SO.sub(",", one_line(text))
    ranks = {found[1].lower(): int(found[2] or 1) for found in _RANGE.finditer(text)}
    said = {
        "selective": bool(_SELECTIVE.search(text)),
        "extended_range": ranks.get("extended", 0) - ranks.get("diminished", 0),
        "reach": _reach(text),
    }
    return _area(text) | {name: value for name, value in said.items() if value}


def _area_size(attack: dict[str, Any], said: dict[str, Any], shape: str, notes: list[str]) -> int:
    first, figure = SHAPES[shape], said.get("figure", 1)
    if feet := said.get("feet"):
        size = min(range(_LARGEST + 1), key=lambda size: abs(feet_of(first + size) - feet))
        if abs((taken := feet_of(first + size)) - feet) > taken / 5:
            notes.append(f"{attack['name']} has an area of {feet:g} feet; on a field it is {taken}.")
        return size
    if "sizes" not in said and figure > MOST_SIZES:
        doubt = f"{attack['name']}: the {figure} after its area is not taken as a size on a field."
        notes += [doubt] * (figure != attack["rank"])
        return 0
    return min(int(said.get("sizes", figure)) - 1, _LARGEST)


def of_attack(attack: dict[str, Any], texts: Iterable[str], draft: Draft) -> dict[str, Any]:
    """The fields of distance for an attack with these other fields. The later of its texts come first."""
    said = {name: value for text in texts for name, value in stated(text).items()}
    at_range = attack.get("range", "ranged" if attack["effect"] == "move object" else "close")
    fields: dict[str, Any] = {}
    if attack.get("area"):
        shape = "perception" if attack.get("dodge_negates") else said.get("shape", "burst")
        fields["shape"] = shape != "burst" and shape
        fields["area_size"] = shape != "perception" and _area_size(attack, said, shape, draft.notes)
        fields["selective"] = said.get("selective")
        if at_range == "close" and "reach" in said:
            draft.notes.append(f"{attack['name']} is an area, so on a field its Reach is left out.")
    elif at_range == "close":
        fields["reach"] = said.get("reach")
    if at_range == "ranged":
        fields["extended_range"] = max(min(said.get("extended_range", 0), _MOST_EXTENDED), -MOST_DIMINISHED)
    return {name: value for name, value in fields.items() if value}


def _of_size(power: Power) -> dict[str, int]:
    """A size that never changes, and only what the sheet spells out."""
    found = _SIZE_SPEED.search(power.text)
    fields = {"speed": max(int(found[1] or found[2]), _SLOWEST) if found else 0}
    fields["reach"] = _reach(power.text, REACH)
    return {name: value for name, value in fields.items() if value and PERMANENT.search(power.text)}


def moves(power: Power) -> bool:
    """Whether it is a way of moving or reaching. Speed among the equipment is taken for a vehicle's."""
    return power.name in MOVES and bool(power.rank) and not (power.equipment and power.name == "speed")


def of_power(power: Power, notes: list[str]) -> dict[str, int]:
    """The fields of `Character` that a power gives on a field."""
    if power.name in ("growth", "shrinking"):
        return _of_size(power)
    own = Power(power.name, power.rank, _GRANTED.sub("", power.text))
    if not moves(power) or NOT_FOR_ONESELF.search(own.text):
        return {}
    marks = (each.search(own.text) for each in (_MEDIUM, effects.CATCH, PROVISO))
    if catch := limit_of(own) or next((mark[0].strip() for mark in marks if mark), ""):
        notes.append(f"{power} is left out even on a field, because of its modifier ({catch}).")
        return {}
    rank = power.rank or 0
    if power.name == "elongation":
        return {"reach": min(elongated_reach(rank), FARTHEST)}
    return {(EFFECTS[power.name].fields or ("speed",))[0]: rank}
