"""The fields of a Foundry actor, with their types checked, and an account of which have been read."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from mmstats.display import in_words
from mmstats.errors import InputError
from mmstats.importers.common.other_programs import few, integer, plain

_Path = tuple[str, ...]
_BLANK = (None, "", 0, "0")
_MOST_UNREAD, _LONGEST_HTML = 30, 50_000


class _Ledger:
    """What has become of each field of one actor."""

    def __init__(self) -> None:
        self.settled, self.opened = set[_Path](), set[_Path]()
        self.defaulted = set[_Path]()
        """Objects that lack a field whose default is not blank. There a blank stranger may be that field."""
        self.titles, self.refused = dict[_Path, str](), dict[_Path, str]()


class Field:
    """A place in the JSON. Null and missing are the same, and errors name the place but never the value.

    Taking a field's value settles it, and so does `skip`. `unread` lists all the others.
    """

    def __init__(self, value: Any, path: _Path = (), ledger: _Ledger | None = None) -> None:
        self.value, self.path, self._ledger = value, path, ledger or _Ledger()

    @property
    def place(self) -> str:
        """A key that is neither a word nor a number may be the id of a user, and is not shown."""
        return ".".join(
            key if re.fullmatch(r"[a-z_][A-Za-z_]{0,29}\d?|\d{1,9}", key) else "*" for key in self.path
        )

    def _child(self, key: object, value: Any) -> "Field":
        self._ledger.opened.add(self.path)
        return Field(value, (*self.path, str(key)), self._ledger)

    def __getitem__(self, path: str) -> "Field":
        key, _, rest = path.partition(".")
        if not isinstance(self.value, dict | None):
            raise InputError(f"{self.place or 'an actor'} must be an object.")
        child = self._child(key, (self.value or {}).get(key))
        return child[rest] if rest else child

    def _children(self) -> list["Field"]:
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value or ())
        return [self._child(key, value) for key, value in pairs]

    def entries(self) -> list["Field"]:
        """Lists are often stored as objects keyed "0", "1" and so on."""
        if not isinstance(self.value, dict | list | None):
            raise InputError(f"{self.place} must be a list.")
        few(self.place, list(self.value or ()))
        found = self._children()
        if all(each.path[-1].isdecimal() for each in found):
            found.sort(key=lambda each: each.path[-1].zfill(9))
        return [each for each in found if each.value is not None]

    def _take(self, default: object = None) -> Any:
        self._ledger.settled.add(self.path)
        if default and self.value is None:
            self._ledger.defaulted.add(self.path[:-1])
        return self.value

    def number(self, default: int = 0) -> int:
        return default if self._take(default) in (None, "") else integer(self.place, self.value)

    def _whole_text(self) -> str:
        """An empty link may be the number 0."""
        if self._take() is None or type(self.value) in (int, float):
            return str(self.value or "")
        if not isinstance(self.value, str):
            raise InputError(f"{self.place} must be text.")
        return self.value

    def text(self) -> str:
        return plain(self._whole_text())

    def name(self) -> str:
        """Importers leave these words where a value was missing."""
        return plain(re.sub(r"\b(?:undefined|null|NaN)\b", "", self.text()), 80)

    def paragraphs(self) -> list[str]:
        """Those above the first heading."""
        above = re.split(r"<h\d", self._whole_text()[:_LONGEST_HTML], maxsplit=1)[0]
        return list(filter(None, map(_without_tags, above.split("</p>"))))

    def headings(self) -> list[str]:
        found = re.findall(r"<h\d[^<>]{0,200}>(.{0,200}?)</h\d", self._whole_text()[:_LONGEST_HTML])
        return list(map(_without_tags, found))

    def flag(self, default: bool = False) -> bool:
        if not isinstance(self._take(default), bool | None):
            raise InputError(f"{self.place} must be true or false.")
        return default if self.value is None else self.value

    def choice(self, meanings: Mapping[str, str]) -> str:
        """What a key of the system means. One that we do not know means nothing, and is reported."""
        if (key := self.text()) and key not in meanings:
            self.refuse(f'is "{key[:40]}"')
        return meanings.get(key, "")

    def refuse(self, reason: str) -> None:
        """Report this field as unread, with words that follow its place."""
        self._ledger.refused[self.path] = reason

    def skip(self, paths: str = "") -> None:
        """These fields, or without any this one, have no bearing on a fight."""
        for path in [(*self.path, *each.split(".")) for each in paths.split()] or [self.path]:
            self._ledger.settled.add(path)
            self._ledger.opened.update(path[:end] for end in range(len(self.path), len(path)))

    def call(self, title: str) -> None:
        """The name by which the user knows all that is under this field."""
        self._ledger.titles[self.path] = title

    def _strangers(self) -> Iterator[tuple[_Path, str]]:
        ledger = self._ledger
        if self.path in ledger.settled or self.path in ledger.refused:
            return
        if self.path in ledger.opened and isinstance(self.value, dict | list):
            for child in self._children():
                yield from child._strangers()
        elif not _is_blank(self.value) or (self.path[:-1] in ledger.defaulted and self.value in (0, "0")):
            # Text is not quoted: in a field that we do not know, it could be a player's name.
            shown = isinstance(self.value, int | float) and abs(self.value) < 10**6
            yield self.path, f"is {str(self.value).lower()}" if shown else "is filled in"

    def unread(self) -> list[str]:
        """A field that recurs, as when a module adds one to every attack, is listed once."""
        ledger, kinds = self._ledger, dict[tuple[str, str], list[tuple[str, str]]]()
        for path, reason in [*ledger.refused.items(), *self._strangers()]:
            place = Field(None, path).place
            titles = (ledger.titles.get(path[:end]) for end in range(len(path), 0, -1))
            kind = re.sub(r"\.\d+", "", place), reason * (path in ledger.refused)
            kinds.setdefault(kind, []).append((next(filter(None, titles), ""), f"{place} {reason}"))
        lines = []
        for (title, words), *rest in kinds.values():
            others = in_words(list(dict.fromkeys(each or "others" for each, _ in rest))) if rest else ""
            lines.append(f"{title}: " * bool(title) + words + f"; the like in {others}" * bool(rest))
        left = len(lines) - _MOST_UNREAD
        return lines[:_MOST_UNREAD] + [f"{left} more fields"] * (left > 0)


def _without_tags(text: str) -> str:
    return plain(html.unescape(re.sub(r"<[^<>]*>|\bundefined\b", " ", plain(text))))


def _is_blank(value: Any) -> bool:
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each
        elif each not in _BLANK:
            return False
    return True


def quoted(*fields: Field) -> str:
    """Fields that have been read, with their values, to show where a figure came from."""
    filled = [each for each in fields if each.value not in _BLANK]
    return ", ".join(f"{each.path[-1]} {plain(str(each.value), 40)}" for each in filled)
