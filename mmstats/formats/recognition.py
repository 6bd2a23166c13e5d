"""Which kind of sheet a file is, told from what it holds: endings of pasted text mean little."""

import re
from itertools import chain
from pathlib import Path

from mmstats.characters.character import Character
from mmstats.errors import InputError

_PASTE = "Copy the stat block's text into a .txt file, and give that."
_WORD = f"this is a word processor's document. {_PASTE}"
_REFUSED = {
    rb"\s*%PDF-": f"this is a PDF. {_PASTE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(?:hei|avif|mif)": (
        "this is an image. Type the stat block into a .txt file, or start from `mmstats new`."
    ),
    rb"\{\\rtf": _WORD,
    rb"\xd0\xcf\x11\xe0": f"this is an old Word or Excel file. {_PASTE} Save a roster as .xlsx or .csv.",
}
_XML = re.compile(r"\s*(?:<\?xml|<!DOCTYPE document|<document\b)")
# A terminal's colors, and the code fence of a chat message.
_PASTED_WITH = re.compile(r"(?m)\x1b\[[\d;]{0,20}m|^```[a-z]{0,10}(?=\r?$)")
_HTML = re.compile(r"<html\b", re.IGNORECASE)
# BBCode opens with a square bracket too.
_JSON = re.compile(r'[\s\[]*+\{\s*["}]')
_COMMENTS = re.compile(r"\A(?:\s*+(?://[^\r\n]*+|/\*.*?\*/))++", re.DOTALL)
_TOML = re.compile(
    r"(?im)^[ \t]{0,20}(?:\[\[ ?(?:heroes|villains|bystanders|characters) ?\]\]"
    r"|(?:format|name|file|lineup|heroes) ?= ?[\d\"'])"
)


def refuse_documents(data: bytes) -> None:
    for opening, reason in _REFUSED.items():
        if re.match(opening, data[:1024], re.DOTALL):
            raise InputError(reason)


def is_toml(data: bytes) -> bool:
    start = data[:20_000].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    return bool(_TOML.search(start)) and not start.startswith(("PK", "<", "{"))


def unfenced(data: bytes) -> bytes:
    """Without the code fence that a chat message puts around the whole."""
    first, _, rest = data.strip().partition(b"\n")
    is_fenced = (
        re.fullmatch(rb"```[a-z]{0,10}\r?", first) and rest.endswith(b"\n```") and rest.count(b"```") == 1
    )
    return b"\n" + rest[:-3] if is_fenced else data  # The empty line keeps the others' numbers.


def is_workbook(data: bytes) -> bool:
    """A zip file lists its members' names unpacked."""
    return data.startswith(b"PK\3\4") and b"xl/workbook.xml" in data


def read_portfolio(data: bytes) -> list[Character]:
    from mmstats.importers.hero_lab.characters import read_hero_lab
    from mmstats.importers.hero_lab.containers import Portfolio

    portfolio = Portfolio(data)
    if portfolio.members.keys() & {"word/document.xml", "content.xml"}:
        raise InputError(f"{_WORD} Save a roster as .xlsx or .csv.")
    if "index.xml" not in portfolio.members:
        raise InputError("this zip file is no Hero Lab portfolio. Unpack it and give the folder.")
    return read_hero_lab(portfolio.documents())


def read_sheet(text: str, path: Path) -> list[Character]:
    from mmstats.importers.common.other_programs import json_values
    from mmstats.importers.foundry.actors import read_actors
    from mmstats.importers.hero_lab import containers
    from mmstats.importers.hero_lab.characters import read_hero_lab
    from mmstats.importers.text.stat_blocks import read_stat_blocks

    text, ending = _PASTED_WITH.sub("", text), path.suffix.lower()
    if not text.strip():
        raise InputError("it is empty.")
    opening = text.lstrip()[0]
    if (_XML.match(text) or (ending in (".xml", ".por") and opening == "<")) and not _HTML.search(
        text, 0, 1000
    ):
        return read_hero_lab([(containers.from_xml(text), [])])
    # The line breaks stay, so that an error gives the right line.
    bare = _COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
    if not _JSON.match(bare) and not (ending == ".json" and bare.lstrip().startswith(("[", "{"))):
        return read_stat_blocks(text)
    values = json_values(bare)
    first = next(values)
    if not (isinstance(first, dict) and "document" in first):
        return read_actors(chain([first], values))
    if any(True for _ in values):
        raise InputError("more follows Hero Lab's document. Keep one to a file.")
    return read_hero_lab([(containers.from_json(first["document"]), [])])
