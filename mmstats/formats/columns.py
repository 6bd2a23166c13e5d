"""A roster's columns: their headers, and how a cell becomes a value."""

import re
from typing import Any

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.kinds import kind_of
from mmstats.characters.names import ABBREVIATIONS
from mmstats.errors import InputError, fold, quoted
from mmstats.formats.tables import EVERYDAY_WORDS, whole_in
from mmstats.rules.field import REACH, feet_of

ATTACK_COLUMNS = {"attack_name": "name", "attack": "bonus", "damage": "rank"} | {
    name: name
    for name in (
        *("range", "effect", "area", "targets", "resisted_by", "conditions"),
        *("improved_critical", "multiattack", "penetrating", "descriptors"),
        *("shape", "area_size", "selective", "extended_range"),
    )
}
ATTACK_COLUMNS["attack_reach"] = "reach"
"""The columns of a row's one attack, and the field of Attack that each gives."""
_ONLY_UNDER_MORE = ("attacks", "conditional", "summons", "arrayed")
CHARACTER_COLUMNS = tuple(name for name in Character._fields if name not in _ONLY_UNDER_MORE)
_CHECKS = {name: Character._fields[name].check for name in CHARACTER_COLUMNS} | {
    column: Attack._fields[name].check for column, name in ATTACK_COLUMNS.items()
}
COLUMNS = ("name", "side", "count", *CHARACTER_COLUMNS[1:], *ATTACK_COLUMNS, "more")
_OTHER_HEADERS = {
    "name": ("character", "character name"),
    "pl": ("power level", "level"),
    "count": ("quantity", "qty", "copies"),
    "minion": ("minions", "is minion"),
    "toughness": ("tough", "tgh"),
    "fighting": ("fight",),
    "agility": ("agi",),
    "will": ("willpower",),
    "armor": ("armour",),
    "hero_points": ("hero point",),
    "immunities": ("immunity",),
    "notes": ("note",),
    "bruises": ("bruise", "bruised"),
    "fatigue": ("fatigued",),
    "arrives": ("arrive", "arrival"),
    "flees": ("flee",),
    "attack": ("attack bonus", "atk", "to hit", "bonus"),
    "damage": ("damage rank", "dmg", "effect rank", "rank"),
    "improved_critical": ("improved crit",),
    "descriptors": ("descriptor",),
}
HEADERS = (
    {name: name for name in ("name", "pl", "dodge", "parry", "fortitude", "toughness", "will", *COLUMNS)}
    | ABBREVIATIONS
    | {header: name for name, headers in _OTHER_HEADERS.items() for header in headers}
)
_TEXTS = ("name", "attack_name", "side", "more")
_PROSE = ("notes", "not_modelled")
_IN_FEET = ("speed", "reach", "attack_reach")
_FEET = r"(?:ft\b\.?|feet\b|['’])"
_LENGTH = re.compile(rf"(?i)\+?(\d{{1,9}}) ?{_FEET}")
_YES_NO = dict.fromkeys(("yes", "y", "true", "x", "✓", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)


def is_dash(column: str, cell: str) -> bool:
    return column not in _TEXTS and not cell.strip("-−–—")


def value_of(column: str, cell: str) -> Any:
    """A cell in the form that Character or Attack takes. They judge whether it is allowed."""
    if column in _TEXTS:
        return cell
    if column in _PROSE:
        return [line.strip() for line in cell.splitlines() if line.strip()]
    kind = kind_of(_CHECKS[column]).name if column in _CHECKS else "number"
    if kind == "list":
        return _items(cell.replace("/", ";") if column == "conditions" else cell)
    if kind == "table":
        return _ranks(column, cell)
    if kind == "flag":
        answer = True if fold(cell) == column else _YES_NO.get(str(whole_in(cell)).lower())
        if answer is None:
            raise InputError(f"{column} must be yes or no, not {quoted(cell)}.")
        return answer
    if column == "at":
        return _position(cell)
    if column in _IN_FEET and (length := _LENGTH.fullmatch(cell)):
        return _from_feet(column, int(length[1]), cell)
    if column == "fatigue":
        return _YES_NO.get(cell.lower(), whole_in(cell))
    if column == "flees" and cell.lower() in ("no", "never"):
        return None
    return whole_in(cell[2:] if column == "pl" and re.fullmatch(r"(?i)pl\s*\d+", cell) else cell)


def cell_of(column: str, value: Any) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column == "at":
        return str(value)  # In brackets, or a spreadsheet would take it for a number.
    if isinstance(value, list):
        return ("\n" if column in _PROSE else "; ").join(value)
    if isinstance(value, dict):
        return "; ".join(f"{name} {ranks}" for name, ranks in value.items())
    return value if isinstance(value, int) else str(value)


def _position(cell: str) -> list[int | str]:
    bare = re.sub(rf"(?i)\A[(\[]|[)\]]\Z|\b[xy] ?[=:]|{_FEET}", " ", cell).strip()
    pair = [whole_in(part) for part in re.split(r"\s*[,;/|]\s*|(?<=\d)\s+", bare)]
    if len(pair) != 2 or any(isinstance(each, str) for each in pair):
        raise InputError(f'at must be x and y in feet, such as "[-30, 15]", not {quoted(cell)}.')
    return pair


def _from_feet(column: str, feet: int, cell: str) -> int:
    """A speed is the rank that covers them in a move. A reach in feet is the whole, unless it has a plus."""
    if column == "speed":
        return min(range(-4, 31), key=lambda rank: abs(feet_of(rank) - feet))
    return feet if cell.startswith("+") else max(feet - REACH, 0)


def is_remark(column: str, cell: str) -> bool:
    """A roster may have a column of this name for its writer's own words, such as "fast" or "the docks"."""
    if column not in EVERYDAY_WORDS:
        return False
    try:
        _CHECKS[column](column, value_of(column, cell))
    except InputError:
        return True
    return False


def _items(cell: str) -> list[str]:
    """Split at commas, semicolons and line ends that are not within brackets."""
    return [item.strip() for item in re.findall(r"(?:\([^()]*\)|[^,;\n])+", cell) if item.strip()]


def _ranks(column: str, cell: str) -> dict[str, int | str]:
    table = {}
    for item in _items(cell):
        name, _, ranks = " ".join(item.split()).rpartition(" ")
        if not name or name in table or isinstance(whole_in(ranks), str):
            raise InputError(
                f'{column} must list each name once with its ranks, as in "Stealth 8; Insight 4", '
                f"not {quoted(item)}."
            )
        table[name] = whole_in(ranks)
    return table
