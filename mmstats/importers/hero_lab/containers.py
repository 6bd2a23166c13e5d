"""Hero Lab's three containers: XML, a portfolio of XML files, and the XML as Roll20's JSON."""

import io
import re
import zipfile
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from mmstats.errors import InputError, at
from mmstats.importers.common.other_programs import DEEPEST, plain
from mmstats.input_files import MAX_BYTES, check_bytes, decoded

_MOST_ELEMENTS = 500_000
_AGAIN = "Save it again with a current Hero Lab, or export the character as XML."


class _Builder(TreeBuilder):
    """Stops at once on a tree that is too deep or too large."""

    depth = elements = 0

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        self.depth, self.elements = self.depth + 1, self.elements + 1
        if self.depth > DEEPEST:
            raise InputError("its elements are nested too deeply.")
        if self.elements > _MOST_ELEMENTS:
            raise InputError(f"it has over {_MOST_ELEMENTS:,} elements. Export fewer characters at a time.")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def from_xml(text: str) -> Element:
    # The text is decoded already, so its declaration no longer counts, right or wrong.
    text = re.sub(r"\A\s*<\?xml[^>]{0,200}>|[\x01-\x08\x0b\x0c\x0e-\x1f]", "", text)
    parser = DefusedXMLParser(target=_Builder())
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise InputError(
            "this XML declares entities, which Hero Lab never does and which are unsafe."
        ) from None
    except ParseError as error:
        raise InputError(f"this XML is damaged or cut short ({error}). Export the character again.") from None
    if root.get("signature") == "Hero Lab Portfolio":
        raise InputError(f"this is an old XML portfolio of Hero Lab, which holds no totals. {_AGAIN}")
    return root


def from_json(document: Any) -> Element:
    """A key with `_` before it is an attribute, and a single child is not in a list."""
    builder = _Builder()

    def add(tag: str, value: Any) -> None:
        table = value if isinstance(value, dict) else {"__text": value}
        builder.start(tag, {key[1:]: str(each) for key, each in table.items() if _is_attribute(key, each)})
        if isinstance(text := table.get("__text"), str):
            builder.data(text)
        for key, children in table.items():
            if not key.startswith("_"):
                for child in children if isinstance(children, list) else [children]:
                    add(key, child)
        builder.end(tag)

    add("document", document)
    return builder.close()


def _is_attribute(key: str, value: Any) -> bool:
    return key.startswith("_") and isinstance(value, str | int | float)


class Portfolio:
    """A zip file, read in memory. All that is unpacked counts against one limit."""

    def __init__(self, data: bytes) -> None:
        try:
            self.archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise InputError(f"this portfolio or zip file is damaged or cut short. {_AGAIN}") from None
        self.members = {_folded(each.filename): each for each in self.archive.infolist()}
        self.unpacked = 0

    def documents(self) -> list[tuple[Element, list[Element]]]:
        """Each character's XML, with that of its minions."""
        check_bytes(sum(each.file_size for each in self.archive.infolist()), "an unpacked portfolio")
        index = self._xml("index.xml")
        game = index.find("game")
        if game is not None and not re.search(
            r"(?i)mutants|m&m|\A\Z", name := plain(game.get("name", ""), 80)
        ):
            raise InputError(f"this portfolio is for {name}, not Mutants & Masterminds.")
        return [
            (
                self._statblock(each),
                [self._statblock(minion) for minion in each.findall("minions//character")],
            )
            for each in index.findall("characters/character")
        ]

    def _statblock(self, character: Element) -> Element:
        entry = character.find("statblocks/statblock[@format='xml']")
        if entry is None:
            raise InputError(
                f"it holds no XML stat block of {plain(character.get('name', ''), 80)}. {_AGAIN}"
            )
        return self._xml(f"{entry.get('folder', '')}/{entry.get('filename', '')}")

    def _xml(self, name: str) -> Element:
        with at(plain(name, 120)):
            member = self.members.get(_folded(name))
            if member is None:
                raise InputError(f"the portfolio lacks this part. {_AGAIN}")
            # Other methods are unpacked whole, however little is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"it is not packed as Hero Lab packs it. {_AGAIN}")
            try:
                with self.archive.open(member) as file:
                    data = file.read(MAX_BYTES - self.unpacked + 1)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
                raise InputError(
                    f"this part of the portfolio is damaged or has a password. {_AGAIN}"
                ) from None
            self.unpacked += len(data)
            check_bytes(self.unpacked, "an unpacked portfolio")
            return from_xml(decoded(data))


def _folded(name: str) -> str:
    return name.replace("\\", "/").strip("/").lower()
