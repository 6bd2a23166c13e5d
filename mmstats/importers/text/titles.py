"""The lines above a stat block that give its name and PL."""

import re
from typing import NamedTuple

from mmstats.importers.common.phrases import DEFENSE, one_line, pattern, tidy_name

LEVEL = pattern(r"(?:(?<![a-z])PL|power level) ?[:-]? ?(\d{1,2})(?!\d)")
BARE_LEVELS = pattern(r"(?:\s{0,4}PL ?\d{1,2}){1,2}(?=\n|\Z)")
LOOK_BACK = 1500
_STATISTICS = pattern(
    rf"= ?\d{{1,4}}|(?<![a-z]){DEFENSE} ?:? ?(?:[-+]?\d{{1,3}}|--|—|immune|none)"
    r"|\*without defensive roll|\btotal:? \d{1,4}|\(\+\d+\)|\bDC ?\d"
)
_NAME_LABEL = pattern(r"(?:^|\n)(?:(?:character|hero|code) ?)?name ?:\x20?([^\n]+)")
_CREDITS = pattern(
    r"\b(?:created by|first appearance|role|group affiliations?|real name|identity|quote"
    r"|concept|occupation) ?:"
)
_NO_NAME = re.compile(
    r"(?i)[\w' ]{2,30}:(?: |$)|\S+\.(?:jpe?g|png|gif|webp)$|abilities\b|chapter \d|[\W\d]*(?:pp|points)?\W*$"
)
_MINION = pattern(
    r"\(minions?\)|(?<![a-z])MR ?\d|minion rank|role: (?:\w{1,20} )?minion|\bminions?\b(?= ?[-•(]? ?PL)"
    r"|\d\)? ?[-•,]? ?\(?minions?\b"
)
_DOUBLED = re.compile(r"(?m)^([A-Z][A-Z' -]{3,40}?)\s{0,2}\1$")
_NOT_DISPLAYED = pattern(rf"\b(?:{DEFENSE}|power points?|without|skills|powers|advantages|offense)\b")


class Title(NamedTuple):
    start: int
    name: str
    minion: bool


def after_statistics(head: str) -> int:
    """Where the last line that holds the numbers of an earlier character ends."""
    last = max((each.end() for each in _STATISTICS.finditer(head)), default=0)
    line_end = head.find("\n", last)
    return line_end if last and line_end >= 0 else last


def _lines(head: str) -> list[tuple[int, str]]:
    """Each line with its start. One that stops inside a bracket or at a hyphen takes in the next."""
    lines: list[tuple[int, str]] = []
    for line in re.finditer(r"[^\n]+", head):
        start, above = lines[-1] if lines else (0, "")
        if above.endswith("-") or (above.count("(") > above.count(")") and len(above) < 80):
            lines[-1] = (start, one_line(f"{above}\n{line[0]}"))
        else:
            lines.append((line.start(), line[0].strip()))
    return lines


def _name(line: str) -> str:
    name = re.split(r"(?i)(?<![a-z])(?:MR ?\d|PL ?:? ?\d|power level)|PL\d", line)[0]
    name = re.sub(r"(?i)\(minions?\)", "", name).strip().rstrip(" ([/")
    # Its title may be glued to the end of the paragraph above.
    name = re.sub(r"^.*\b[a-z]+ [a-z]+[.!?][\"”]? ?(?=[A-Z])", "", name)
    # A PDF's display type is often copied twice.
    if doubled := re.fullmatch(r"(.{4,60}?) ?\1", name if name.isupper() else ""):
        name = doubled[1]
    # The forum layout follows a name in capitals with the civilian one.
    return tidy_name(re.sub(r"^[^a-z(]{4,}(?= \()", lambda shouted: tidy_name(shouted[0]), name))


def _named(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    return [
        (at, line) for at, line in lines if len(_name(line)) < 80 and not _NO_NAME.match(line) and _name(line)
    ]


def read_title(head: str) -> Title:
    """The name is labelled as such, or stands just before the credits or the PL, or else just after.

    A labelled name in quotes is taken as it stands.
    """
    levels = list(LEVEL.finditer(head))
    level = levels[-1] if levels else None
    cut = level.start() if level else len(head)
    credit = _CREDITS.search(head, 0, cut)
    above = _named(_lines(head[: credit.start()])) if credit else []
    if not above:
        above = _named(_lines(head[:cut]))
        beside = head[:cut].rpartition("\n")[2]
        if level and _name(beside) and (not above or above[-1][0] < cut - len(beside) - 80):
            above = [(cut - len(beside), beside)] if len(_name(beside)) < 80 else above
    below = [(at + cut, line) for at, line in _named(_lines(head[cut:])) if at]
    if labelled := _NAME_LABEL.search(head):
        start, line = labelled.start(), labelled[1]
    elif above:
        start, line = above[-1]
        on_own_line = "\n" in head[start:cut].rstrip(" ")
        # A name in capitals may have a subtitle under it, and a doubled one starts a line earlier.
        if len(above) > 1 and above[-2][1].partition("(")[0].isupper() and on_own_line and not line.isupper():
            start, line = above[-2]
        elif len(above) > 1 and _name(above[-2][1]) == _name(line):
            start = above[-2][0]
    else:
        start, line = cut, below[0][1] if below else ""
    start = min(start, head.rfind("\n", 0, cut) + 1) if level else start
    exact = re.fullmatch(r'"(.{1,500})"', line) if labelled else None
    return Title(start, exact[1] if exact else _name(line), bool(_MINION.search(head, start)))


def doubled_name(text: str) -> str:
    """Display type is copied twice, and may land anywhere on the page."""
    found = (each[1] for each in _DOUBLED.finditer(text) if not _NOT_DISPLAYED.search(each[1]))
    return _name(next(found, ""))


def late_name(tail: str) -> str:
    """A table copied from a PDF may have its name, in capitals, after the defenses."""
    for line in tail.split("\n"):
        shouted = line.isupper() and re.fullmatch(r"[^\d:*=]{3,60}(?:PL ?\d{1,2}){0,2}", line)
        if shouted and not _NOT_DISPLAYED.search(line) and _name(line):
            return _name(line)
    return ""
