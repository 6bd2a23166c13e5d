"""Cleaned text cut into characters and their sections."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mmstats.characters.registry import ADVANTAGES
from mmstats.errors import InputError
from mmstats.importers.common.phrases import DEFENSE, masked, pattern
from mmstats.importers.common.powers import ranked_effects
from mmstats.importers.text import titles
from mmstats.importers.text.titles import BARE_LEVELS, LEVEL, LOOK_BACK
from mmstats.rules.traits import SKILLS

MOST_BLOCKS = 1_000
_MOST_HEADINGS = 40 * MOST_BLOCKS
_SECTIONS = {
    "powers": r"powers?(?: (?:&|and) devices)?(?! (?:points?|level))|devices",
    "equipment": r"(?:special )?equipment|gear",
    "advantages": rf"advantages|(?<![^\n])feats(?=:\s{{0,3}}(?:{'|'.join(ADVANTAGES)})[^\n(]{{0,4}},)",
    "skills": "skills",
    "offense": r"offen[sc]es?|offensive|attacks|combat(?= ?:? ?init)",
    "defense": r"defen[sc](?:es?|ive)|saves|saving throws|resistances",
    "other": r"power point totals?|power points?|totals?|complications|languages|options|background|notes"
    r"|description|tactics|personality",
}
_NAMES = "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items())
_COST = r"\x20?[\[(][^\n\[\]()]{0,30}(?:\d|pp|points|ranks)[\])](?=\x20?[:\n])"
_HEADING = pattern(rf"(?<![a-z])(?:{_NAMES})(?![a-z])(?:{_COST})?(?P<colon>\s?:)?")
_ADVANTAGE = f"(?:{'|'.join(ADVANTAGES)})"
_OPENS = {
    "advantages": pattern(rf" {_ADVANTAGE}"),
    "skills": pattern(rf" (?:{'|'.join(SKILLS)})"),
    "offense": pattern(r" init"),
    "defense": pattern(rf"\s{{0,4}}(?:\"[^\"\n]{{1,40}}\":? )?[-•*]? ?{DEFENSE}(?![a-z])"),
    "other": pattern(r" abilities"),
}
"""What a section starts with. It tells a heading in the middle of a line from the same word in a sentence."""
_NUMBER_NEXT = re.compile(r"\s{0,3}[-+]?\d")
_POINTS_NEXT = pattern(r" ?(?:-?\d|abilities)")
_DEFENSE_LABEL = pattern(rf"(?<![a-z]){DEFENSE}(?![a-z])")
_UNHEADED = {
    "defense": pattern(
        rf"(?<![a-z])(?<!enhanced\s)(?:{DEFENSE} ?:? ?(?:[-+\d—]|immune|none)"
        rf"[^a-z(]{{0,12}}(?:\([^()]{{0,80}}\)[^a-z]{{0,4}})?){{4}}{DEFENSE}"
    ),
    "offense": pattern(
        r"(?:(?<=\n)|(?<=[.:]\x20))init(?:iative)? ?:? ?[-+]\d"
        r"|(?<=\n)[a-z\x20]{2,30}(?:\+\d{1,2}(?: area)?|--|—) \((?:ranged|close|perception|damage|\+\d+ )"
    ),
    "skills": pattern(
        rf"(?:(?<=\n)|(?<=[.:]\x20))(?:{'|'.join(SKILLS)})(?: ?[:(][^,\n]{{1,40}}?)? \d{{1,2}} \([+-]\d"
    ),
    "advantages": pattern(rf"(?<=\n)(?:{_ADVANTAGE}(?: \d)?(?: \([^()]{{1,40}}\))?, ){{2}}{_ADVANTAGE}"),
}
"""Sections that can be told without their heading."""
_LISTS_AN_ATTACK = pattern(r"\b(?:critical|combat)(?: \d)? ?[:(]")
_ONLY_DEFENSE = pattern(rf"\W*(?:{DEFENSE}|impervious)\b")
_ENTRY_OPENS = re.compile(r"(?<![,:(&-])\n+(?P<label>[A-Z][\w &/]{2,30}:\n+)?|\. (?=[A-Z])")
_FARTHEST = 8_000
ABILITIES_START = pattern(
    r"(?<![a-z])(?<!enhanced\s)(?:str|strength)"
    r"(?: ?[:=-]? ?(?:[+-]?\d{1,2}(?:/-?\d{1,2})?\*?|--?|—)(?: ?[(\[][^\n()\[\]]{1,36}[)\]])?[,;]?)?"
    r" ?[-•*]? ?(?:sta|stamina|agl|agi|agility)(?![b-eg-z])"
)


class Heading(NamedTuple):
    section: str
    start: int
    end: int


class Block(NamedTuple):
    """One character's text, from the line with this number."""

    text: str
    line: int
    headings: list[Heading]

    def _spans(self, name: str) -> list[tuple[Heading, int]]:
        ends = [each.start for each in self.headings[1:]] + [len(self.text)]
        return [(each, end) for each, end in zip(self.headings, ends, strict=False) if each.section == name]

    def sections(self, name: str) -> list[tuple[int, str]]:
        """The line number and the text of each section of one kind."""
        return [(self.line_at(each.start), self.text[each.end : end]) for each, end in self._spans(name)]

    def joined(self, name: str) -> str:
        return "\n".join(self.text[each.end : end] for each, end in self._spans(name))

    def each(self, name: str) -> list[tuple[str, str]]:
        """The heading and the text of each section of one kind."""
        return [
            (self.text[each.start : each.end], self.text[each.end : end]) for each, end in self._spans(name)
        ]

    def top(self) -> str:
        return self.text[: self.headings[0].start]

    def line_at(self, at: int) -> int:
        return self.line + self.text.count("\n", 0, at)


def _is_heading(text: str, found: re.Match[str], section: str) -> bool:
    before, after = text[max(found.start() - 12, 0) : found.start()], text[found.end() : found.end() + 2]
    opens = section in _OPENS and bool(_OPENS[section].match(text, found.end()))
    last = before.rstrip().lower()
    if section == "defense":
        labels = _DEFENSE_LABEL.findall(text, found.end(), found.end() + 400) if opens else []
        return len({label[:3].lower() for label in labels}) >= 3 and not last.endswith("improved")
    if last.endswith((",", "(", "+", "/", "enhanced", "improved")) or re.search(r"\w[-—]\Z", before):
        return False
    if found[0].lower().rstrip(": ") == "power" and before.rpartition("\n")[2].strip():
        return False  # It ends a name, as in "Motivation: Power".
    if re.search(r'(?:^|\s)["“]\w[^"“”\n]*\Z', text[max(found.start() - 30, 0) : found.start()]):
        return False  # It is a word in a power's name.
    starts_line = not before or before.endswith("\n")
    alone = starts_line and after[:1] in ("", "\n")
    if section == "other":
        total = "total" in found[0].lower() and bool(_POINTS_NEXT.match(text, found.end()))
        ends_list = found[0] == "Complications" and last.endswith(")")
        return bool((found["colon"] and (starts_line or total)) or alone or opens or ends_list)
    if _NUMBER_NEXT.match(text, found.end()) and not (section == "equipment" and found["colon"]):
        return False
    if found[0].lower().startswith("attacks"):
        return alone or bool(found["colon"] and (starts_line or last.endswith(".")))
    nearby = text[max(found.start() - 60, 0) : found.end() + 60]
    stands_out = found[0].isupper() and not nearby.isupper()
    follows_list = found[0] in ("Powers", "Equipment") and last.endswith(")") and after != " ("
    return bool(
        found["colon"] or opens or alone or (starts_line and after == " (") or stands_out or follows_list
    )


def _headings(text: str) -> list[Heading]:
    found = []
    for each in _HEADING.finditer(text):
        section = next(name for name in _SECTIONS if each[name])
        if _is_heading(text, each, section):
            found.append(Heading(section, *each.span()))
    return found


def _between(headings: list[Heading], start: int, end: int) -> list[Heading]:
    first, last = (bisect_left(headings, at, key=lambda each: each.start) for at in (start, end))
    return headings[first:last]


def _unheaded(text: str, headings: list[Heading]) -> Iterator[Heading]:
    """From one row of abilities to the next, each kind of section that has no heading there."""
    rows = [each.start() for each in ABILITIES_START.finditer(text)]
    if max(len(rows), len(headings)) > _MOST_HEADINGS:
        raise InputError(f"this is too much for one file, which may hold {MOST_BLOCKS:,} stat blocks.")
    for start, end in pairwise([0, *rows[1:], len(text)]):
        headed = {each.section for each in _between(headings, start, end)}
        for name, opening in _UNHEADED.items():
            if name not in headed:
                found = [each.start() for each in opening.finditer(text, start, end)]
                yield from (Heading(name, at, at) for at in (found if name == "defense" else found[:1]))


def _next_start(text: str, start: int, floor: int, headings: list[Heading]) -> int | None:
    """Where another character starts, between one's defenses at `floor` and the last of these headings."""
    ceiling = headings[-1].start
    abilities = ABILITIES_START.search(text, floor, ceiling)
    if abilities and ABILITIES_START.search(text, start, floor):
        end = abilities.start()
    elif levels := list(LEVEL.finditer(text, floor, ceiling)):
        end = next(each.start for each in headings if each.start >= levels[-1].end())
        if own := ABILITIES_START.search(text, levels[-1].end(), end):
            end = own.start()
        elif abilities:
            end = abilities.start()
    elif abilities:
        end = abilities.start()
    else:
        return None
    window = max(floor, end - LOOK_BACK)
    window += titles.after_statistics(text[window:end])
    if not LEVEL.search(text, start, window):
        while late := BARE_LEVELS.match(text, window, end):
            window = late.end()  # A table's PL may come last.
    return window + titles.read_title(text[window:end]).start


def _below_the_title(text: str, headings: list[Heading]) -> list[Heading]:
    """A heading above the title is over prose. If traits follow it, its section ends at the title."""
    row = ABILITIES_START.search(text)
    above = [each for each in headings if row and each.start < row.start()]
    if not row or not above or not LEVEL.search(text, max(above[-1].end, row.start() - 400), row.start()):
        return headings
    title = above[-1].end + titles.read_title(text[above[-1].end : row.start()]).start
    ends = [*(each.start for each in above[1:]), title]
    kept = [
        each
        for each, end in zip(above, ends, strict=True)
        if each.section not in ("powers", "equipment", "other") or ranked_effects(text[each.end : end])
    ]
    return [*kept, *[Heading("title", title, title)] * bool(kept), *headings[len(above) :]]


def _with_lost_powers(text: str, headings: list[Heading]) -> list[Heading]:
    """Powers under no heading, or under one that we do not know, start at the first line that gives one."""
    row, found = ABILITIES_START.search(text), []
    opened = [Heading("abilities", row.start(), row.end())] if row else []
    for each, after in pairwise([*sorted(opened + headings, key=lambda each: each.start), None]):
        if each and each.section in ("abilities", "skills", "advantages", "defense"):
            section = text[each.end : after.start if after else len(text)][:_FARTHEST]
            if (start := _first_power(section)) is not None:
                found.append(Heading("powers", each.end + start, each.end + start))
    return sorted(headings + found, key=lambda each: each.start)


def _first_power(section: str) -> int | None:
    hidden = masked(section)
    for opens in _ENTRY_OPENS.finditer(hidden):
        start = opens.end()
        line = section[start : start + 120].partition("\n")[0]
        effects = ranked_effects(line)
        opening = line.partition(effects[0][2])[0] if effects else ","
        entry = hidden[max(start - 200, 0) : start].rpartition(",")[2] + opening
        if "," not in opening and not _LISTS_AN_ATTACK.search(entry) and not _ONLY_DEFENSE.match(line):
            return opens.start("label") if opens["label"] else start
    return None


def blocks(text: str) -> Iterator[Block]:
    """A new character starts where the defenses come again after further abilities or another PL."""
    headings = _headings(text)
    headings = sorted([*headings, *_unheaded(text, headings)], key=lambda each: each.start)
    defenses, starts = [each for each in headings if each.section == "defense"], [0]
    if len(defenses) > MOST_BLOCKS:
        raise InputError(f"a file may hold {MOST_BLOCKS:,} stat blocks, not {len(defenses):,}. Split it.")
    previous = 0
    for first, second in pairwise(defenses):
        between = _between(headings, first.start + 1, second.start + 1)
        start = _next_start(text, max(starts[-1], previous), first.end, between)
        starts += [] if start is None else [start]
        previous = first.end
    line = 1
    for start, end in pairwise([*starts, len(text)]):
        own = [Heading(name, at - start, to - start) for name, at, to in _between(headings, start, end)]
        own = _with_lost_powers(text[start:end], _below_the_title(text[start:end], own))
        yield Block(text[start:end], line, own)
        line += text.count("\n", start, end)
