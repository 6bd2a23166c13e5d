"""Rosters: a character to a row."""

import json
import re
from collections.abc import Sequence
from typing import Any

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import MAX_FIGHTERS
from mmstats.characters.notes import short
from mmstats.errors import InputError, at, choice, fold, quoted, whole
from mmstats.formats.columns import ATTACK_COLUMNS, COLUMNS, HEADERS, cell_of, is_dash, is_remark, value_of
from mmstats.formats.contents import SETTINGS, Contents, Group, spelled
from mmstats.formats.room import Room
from mmstats.formats.tables import EVERYDAY_WORDS, TOTALS, Row, opening_header, read_rows
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.traits import ABILITIES

_FASTEST = 20
"""Above this, a bare speed may have been meant as feet."""
_MAX_CELL = 32_767  # Excel's limit
# What a workbook cannot hold or would take for one of its own escapes, and what reading tidies.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\xa0\ud800-\udfff\ufffe\uffff]|x(?=[0-9A-Fa-f]{4}_)")
_COLUMN_OF = {field: column for column, field in ATTACK_COLUMNS.items()}
_SIDE_WORDS = {
    **dict.fromkeys(("hero", "heroes", "pcs", "players", "party"), "heroes"),
    **dict.fromkeys(("villain", "villains", "foes", "enemies"), "villains"),
    **dict.fromkeys(("bystander", "bystanders", "civilians"), "bystanders"),
}


def is_roster(text: str) -> bool:
    """For text with no ending to tell by."""
    columns = opening_header(text, HEADERS)
    return len(columns) > 1 and ("pl" in columns or columns >= {"name", "toughness"})


def read_roster(source: str | bytes, room: Room) -> Contents:
    rows = read_rows(source, HEADERS, _SIDE_WORDS, room)
    label = next((row.label for row in rows if row.label), "")
    groups = []
    for row in rows:
        with at(row.place + (f" ({quoted(row.cells['name'])})" if "name" in row.cells else "")):
            _refuse_other_labels(row)
            groups.append(_group(row))
            if label and not groups[-1].side:
                raise InputError(
                    f"it is on no side, while other rows stand under the label {quoted(label)}. "
                    "Put a row that says Heroes or Villains above it."
                )
    return Contents.of(groups, room)


def _refuse_other_labels(row: Row) -> None:
    (column, cell), *others = row.cells.items()
    is_number = column != "name" and not re.search(r"[^\W\d_]{3}", cell)
    if not others and not is_number and column != "more":
        raise InputError(
            f"it holds only {quoted(cell)}. If that is a label, make it Heroes or Villains, or delete "
            "the row. If it is a character, give it a pl."
        )


def _group(row: Row) -> Group:
    keys, notes = {}, [short(note) for note in row.notes]
    for column, cell in row.cells.items():
        if not is_dash(column, cell) and is_remark(column, cell):
            notes.append(
                short(f"{quoted(cell)} under {column} was not read, since it is {EVERYDAY_WORDS[column]}.")
            )
        elif not is_dash(column, cell):
            keys[column] = value_of(column, cell)
        elif column in (*ABILITIES, "fortitude", "will"):
            keys[column] = "absent"
            notes.append(f"The dash under {column} was read as absent.")
    for column in () if keys.get("area") else ("shape", "selective"):
        if keys.pop(column, None):
            notes.append(f"The {column} column was not read, since the row's attack is no area.")
    if not keys.get("deflect") and "more" not in keys and keys.pop("reflect", None):
        notes.append("The reflect column was not read, since the row has no deflect.")
    if keys.get("speed", 0) > _FASTEST and "speed" in row.cells and row.cells["speed"].isdigit():
        notes.append(f'Speed {keys["speed"]} was read as a rank. For feet, write "{keys["speed"]} ft".')
    typed = filter(None, (keys.pop("side", ""), row.label))
    sides = {choice("side", _SIDE_WORDS.get(fold(word), word), SIDE_NAMES) for word in typed}
    if len(sides) > 1:
        raise InputError(f"its side contradicts the label {quoted(row.label)} above it. Keep one.")
    side = next(iter(sides), None)
    copies = whole("count", keys.pop("count", 1), 1, MAX_FIGHTERS)
    more = _more(keys.pop("more", "{}"))
    attack = {
        field: Attack._fields[field].check(column, keys.pop(column))
        for column, field in ATTACK_COLUMNS.items()
        if column in keys
    }
    if attack:
        keys["attacks"] = [Attack(**attack)]
    for name in keys.keys() & more.keys():
        raise InputError(f"{name} is given in its own columns and also under more. Keep one.")
    keys |= more
    if "attacks" not in keys and ("pl" not in keys or _is_built(keys)):
        pl = Character(**keys, attacks=[]).pl
        keys["attacks"] = [Attack(name="Attack", bonus=pl, rank=pl)]
        notes.append(f"The row gives no attack, so it has one at PL {pl}.")
    if notes:
        keys["notes"] = [*Character._fields["notes"].check("notes", keys.get("notes") or ()), *notes]
    return Group(side, [Character(**keys)], copies)


def _is_built(keys: dict[str, Any]) -> bool:
    return bool(keys.keys() & {*ABILITIES, "bought"})


def _more(cell: str) -> dict[str, Any]:
    try:
        table = json.loads(cell)
    except ValueError:
        table = None
    if not isinstance(table, dict):
        raise InputError(f'more must be a JSON object such as {{"flight": 3}}, not {quoted(cell)}.')
    with at("more"):
        return spelled(table, Character._fields)


def roster_rows(thing: Encounter | Sequence[Character]) -> list[list[int | str]]:
    """The header and a row for each character, with only the columns in use."""
    if isinstance(thing, Encounter):
        if lost := [name for name in SETTINGS if getattr(thing, name) != Encounter._fields[name].default]:
            raise InputError(
                f"a roster cannot hold an encounter's {', '.join(lost)}. "
                "Save it as .toml, or save its fighters alone."
            )
        rows = [_cells(each) | {"side": side} for side in SIDE_NAMES for each in getattr(thing, side)]
    else:
        rows = [_cells(each) for each in thing]
    used = {"name", "pl"}.union(*rows)
    header = [column for column in COLUMNS if column in used]
    return [list(header), *([row.get(column, "") for column in header] for row in rows)]


def _cells(character: Character) -> dict[str, int | str]:
    """Plain cells for whatever they give back unchanged, and the rest as JSON under `more`."""
    more = character.to_dict()
    cells: dict[str, int | str] = {}
    if "attacks" not in more:
        if "pl" not in more or _is_built(more):
            more["attacks"] = None  # Or reading would add an attack at the PL.
    elif len(more["attacks"]) == 1 and more["attacks"][0]:
        attack = {_COLUMN_OF.get(field, ""): value for field, value in more["attacks"][0].items()}
        if all(_fits(column, value) for column, value in attack.items()):
            cells = {column: cell_of(column, value) for column, value in attack.items()}
            del more["attacks"]
    if list(more.get("tactics", ())) == ["preset"]:
        more["tactics"] = more["tactics"]["preset"]
    for name in [name for name, value in more.items() if _fits(name, value)]:
        cells[name] = cell_of(name, more.pop(name))
    if more:
        written = _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(more, ensure_ascii=False))
        if len(written) > _MAX_CELL:
            raise InputError(f"{character.name} has more than a spreadsheet's cell holds. Save it as .toml.")
        cells["more"] = written
    return cells


def _fits(column: str, value: Any) -> bool:
    if column not in COLUMNS or (column == "name" and fold(value) in TOTALS):
        return False
    cell = str(cell_of(column, value))
    if not 0 < len(cell) <= _MAX_CELL or _UNSAFE.search(cell) or is_dash(column, cell):
        return False
    if column == "speed" and value > _FASTEST:
        return False
    try:
        return bool(value_of(column, cell) == value)
    except InputError:
        return False
