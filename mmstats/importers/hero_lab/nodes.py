"""Hero Lab's elements, which remember what was read of them so that the rest can be reported."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from mmstats.importers.common.other_programs import few, plain

NONE = ("", "-", "--", "—", "none", "absent")
_HARMLESS_ELEMENTS = frozenset(
    (
        *("program", "localization", "personal", "languages", "complications", "journals", "images"),
        *("validation", "settings", "description", "usernotes", "advantagecategory", "cost", "powerpoints"),
        *("weight", "size"),  # What a size changes is in the totals.
    )
)
_HARMLESS_FIELDS = {
    "character": ("active", "characterindex", "relationship"),
    "resources": ("startingpp", "totalpp", "startingpl", "wealth"),
    "attribute": ("base",),
    "defense": ("abbr", "base"),
    "skill": ("trainedonly", "usable"),
    "advantage": ("categorytext",),
    "power": ("displaylevel",),
    "option": ("selection", "ranks", "info"),  # The summary repeats these.
    "item": ("quantity",),
}
_HARMLESS_ANYWHERE = ("playername", "useradded")


class Node:
    """An element. `node["dc"]` is a field, or "" if there is none."""

    def __init__(self, element: Element) -> None:
        self.element, self._read, self._opened = element, set[str](), dict[Element, Node]()

    def __getitem__(self, field: str) -> str:
        self._read.add(field)
        return plain(self.element.get(field, ""))

    def all(self, path: str) -> list["Node"]:
        tag, _, rest = path.partition("/")
        found = [self._opened.setdefault(each, Node(each)) for each in few(path, self.element.findall(tag))]
        return few(path, [below for each in found for below in each.all(rest)]) if rest else found

    def first(self, tag: str) -> "Node":
        found = self.element.find(tag)
        return Node(Element(tag)) if found is None else self._opened.setdefault(found, Node(found))

    def hand_over(self, tag: str) -> list[Element]:
        """Children that nodes of their own will account for."""
        found = self.element.findall(tag)
        self._opened |= dict.fromkeys(found, Node(Element(tag)))
        return found

    @property
    def cost(self) -> float | None:
        value = self.first("cost")["value"]
        return float(value) if re.fullmatch(r"-?\d{1,5}(\.\d{1,3})?", value) else None

    def quoted(self, *fields: str) -> str:
        """These fields as the export has them."""
        given = (f'{field}="{self[field][:120]}"' for field in fields if self[field])
        return " ".join([self.element.tag[:40], *given])

    def unread(self) -> list[str]:
        """All that is filled in, was never asked for, and is not known to be harmless; once for each kind."""
        places: dict[str, list[str]] = {}
        for what, place in self._left(""):
            places.setdefault(what, []).append(place)
        return [
            what + f" ({', '.join(named[:3])}{', …' * (len(named) > 3)})" * bool(named)
            for what, each in places.items()
            for named in [list(dict.fromkeys(filter(None, each)))]
        ]

    def _left(self, owner: str) -> Iterator[tuple[str, str]]:
        tag, place = self.element.tag[:40], _name(self.element) or owner
        harmless = (*_HARMLESS_FIELDS.get(tag, ()), *_HARMLESS_ANYWHERE)
        for field, value in self.element.items():
            if value.strip() and field not in self._read and field not in harmless:
                # A field of the character itself could hold its player's name.
                shown = "" if tag == "character" else f"{place}: {plain(value, 40)}".lstrip(": ")
                yield f"the field {plain(field, 40)} of <{tag}>", shown
        for child in self.element:
            if child.tag in _HARMLESS_ELEMENTS:
                continue
            if child in self._opened:
                yield from self._opened[child]._left("" if tag == "character" else place)
            elif any(_is_filled(each) for each in child.iter()):
                named = next(filter(None, map(_name, child.iter())), "")
                yield f"<{plain(child.tag, 40)}> in <{tag}>", named


def _name(element: Element) -> str:
    return plain(element.get("name", ""), 60)


def _is_filled(element: Element) -> bool:
    return any(text.strip() for text in (element.text or "", *element.attrib.values()))


def figures(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"-?\d{1,9}", text)]


def label_and_effect(name: str) -> tuple[str, str]:
    label, _, effect = name.rpartition(":")
    return label.strip()[:80], effect.strip()


def reach(node: Node) -> str:
    """Three distances are a ranged attack's; a single one is reach."""
    return "Ranged" if node["range"].count("/") == 2 else ""
