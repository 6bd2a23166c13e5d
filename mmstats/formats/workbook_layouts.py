"""What is merged, hidden or never worked out in a workbook's sheets.

openpyxl tells of these only when it loads every cell at once, and makes one for each place in a merged area.
"""

import posixpath
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.worksheet.cell_range import CellRange

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_COLUMNS = 16_384


@dataclass
class Layout:
    merged: list[CellRange] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    """Counted from 0."""
    unworked: list[str] = field(default_factory=list)
    """The places of formulas that have no saved result."""


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """The member of the archive that holds each sheet, by the sheet's title."""
    book = dict(_related(archive, "", "Type"))[f"{_RELATIONS}/officeDocument"]
    parts = dict(_related(archive, book, "Id"))
    sheets = fromstring(archive.read(book)).iter(f"{_MAIN}sheet")
    return {sheet.attrib["name"]: parts.get(sheet.get(f"{{{_RELATIONS}}}id", ""), "") for sheet in sheets}


def _related(archive: ZipFile, part: str, by: str) -> list[tuple[str, str]]:
    folder, name = posixpath.split(part)
    return [
        (each.attrib[by], posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/"))
        for each in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    ]


def read_layout(archive: ZipFile, part: str) -> Layout:
    layout, row = Layout(), 0
    with archive.open(part) as source:
        for _, node in iterparse(source):
            tag, is_hidden = node.tag.removeprefix(_MAIN), node.get("hidden") in ("1", "true")
            if tag == "row":
                row = int(float(node.get("r", row + 1)))
                layout.hidden_rows.update([row] * is_hidden)
                node.clear()
            elif tag == "col" and is_hidden:
                first = int(node.attrib["min"])
                layout.hidden_columns.append(range(first - 1, min(int(node.get("max", first)), _COLUMNS)))
            elif tag == "mergeCell":
                layout.merged.append(CellRange(node.attrib["ref"]))
            elif tag == "c" and _is_unworked(node):
                layout.unworked.append(f"cell {node.get('r')}" if node.get("r") else f"row {row + 1}")
    return layout


def _is_unworked(cell: Element) -> bool:
    """A formula whose result is empty text has a type; one that was never worked out has none."""
    return cell.find(f"{_MAIN}f") is not None and cell.get("t", "n") == "n" and not cell.findtext(f"{_MAIN}v")
