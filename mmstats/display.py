"""What a result says, as blocks of plain text that a terminal, Markdown or a notebook lays out."""

import html
import math
import re
import shutil
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Rows of text under a header. The first `labels` columns are words, and the rest are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


Block = Heading | Bullets | Table | str


def percent(chance: float, digits: int = 2, *, sampled: bool = False) -> str:
    """A chance as a percentage, which is 0 or 100 only if that is certain."""
    step = 10.0**-digits
    if math.isnan(chance):
        return ""
    if chance in (0, 1) and not sampled:
        return f"{chance:.0%}"
    if chance * 100 < step:
        return f"<{step:.{digits}f}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:.{digits}f}%"
    return f"{chance:.{digits}%}"


def decimal(value: float, digits: int = 2) -> str:
    if math.isnan(value):
        return ""
    return "never" if math.isinf(value) else f"{value:,.{digits}f}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def several_of(name: str) -> str:
    """The plural of a fighter's name. Where English could go either way, it is "of" and the name."""
    if not re.fullmatch(r"[A-Za-z\d' -]*[A-Za-z]", name) or re.search(
        r"(?i)\b(of|the)\b|(man|[fos]|fe|sh|ch)$", name
    ):
        return f"{name[:-3]}men" if re.search("(?i)(hench|[^u]s|wo|gun)man$", name) else f"of {name}"
    return re.sub(r"(?<=[^aeiou])y$", "ie", name) + "e" * name.endswith(("x", "z")) + "s"


def in_words(items: Sequence[str]) -> str:
    """A list in a sentence: "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def spoken(name: str) -> str:
    """An argument's name in a sentence: `hero_point` is "hero point", and `dc` is "DC"."""
    return re.sub(r"\b(dc|pl)\b", lambda word: word[0].upper(), name.replace("_", " "))


def sentence_case(name: str) -> str:
    """An argument's name as a label: `hero_point` is "Hero point"."""
    words = spoken(name)
    return words[:1].upper() + words[1:]


def on_one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def clipped(text: str, most: int, ending: int = 0) -> str:
    """At most so many characters. Keep some of the `ending` where that tells one name from another."""
    if len(text) <= most:
        return text
    return f"{text[: most - ending - 1].rstrip()}…{text[len(text) - ending :]}"


def as_text(blocks: Sequence[Block], columns: int | None = None) -> str:
    width = columns or min(max(shutil.get_terminal_size((100, 24)).columns, 40), 100)

    def lay_out(block: Block) -> str:
        if isinstance(block, Table):
            lines = ["  ".join(row).rstrip() for row in _padded(block, _printable)]
            return "\n".join([lines[0], "-" * max(map(_width, lines)), *lines[1:]])
        if isinstance(block, Bullets):
            indent: dict[str, Any] = {"initial_indent": "- ", "subsequent_indent": "  "}
            return "\n".join(textwrap.fill(_printable(item), width, **indent) for item in block.items)
        return textwrap.fill(_printable(block.text if isinstance(block, Heading) else block), width)

    return "\n\n".join(filter(None, map(lay_out, blocks)))


def as_markdown(blocks: Sequence[Block]) -> str:
    def escape(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|$#&~])", r"\\\1", _printable(text))

    def lay_out(block: Block) -> str:
        if isinstance(block, Table):
            header, *rows = _padded(block, escape)
            rule = ["-" * max(len(cell) - 1, 2) + "-:"[i >= block.labels] for i, cell in enumerate(header)]
            return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])
        if isinstance(block, Bullets):
            return "\n".join(f"- {escape(item)}" for item in block.items)
        return f"### {escape(block.text)}" if isinstance(block, Heading) else escape(block)

    return "\n\n".join(filter(None, map(lay_out, blocks)))


def as_html(blocks: Sequence[Block]) -> str:
    def element(tag: str, text: str, align: str = "left") -> str:
        return f'<{tag} style="text-align:{align}">{html.escape(text)}</{tag}>'

    def lay_out(block: Block) -> str:
        if isinstance(block, Table):
            header, *rows = (
                "".join(
                    element("td" if line else "th", cell, "left" if i < block.labels else "right")
                    for i, cell in enumerate(row)
                )
                for line, row in enumerate([block.header, *block.rows])
            )
            body = "".join(f"<tr>{row}</tr>" for row in rows)
            return f'<table style="margin-left:0"><thead><tr>{header}</tr></thead>{body}</table>'
        if isinstance(block, Bullets):
            return f"<ul>{''.join(element('li', item) for item in block.items)}</ul>" if block.items else ""
        return element("h4", block.text) if isinstance(block, Heading) else element("p", block)

    # The classes keep a notebook from reading a name between dollar signs as maths.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(lay_out, blocks))}</div>'


class Displayed:
    """Prints its `_blocks` in a terminal and in a notebook."""

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __str__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())


def _printable(text: str) -> str:
    """Control characters in a name would move a terminal's cursor or break a row."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum((unicodedata.east_asian_width(c) in "WF") + (not unicodedata.combining(c)) for c in text)


def _padded(table: Table, escape: Any) -> list[list[str]]:
    rows = [[escape(cell) for cell in row] for row in [table.header, *table.rows]]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        [
            cell + " " * (width - _width(cell)) if i < table.labels else " " * (width - _width(cell)) + cell
            for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        for row in rows
    ]
