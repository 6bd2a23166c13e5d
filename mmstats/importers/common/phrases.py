"""Small tools for reading game text. Patterns are bounded, so that reading takes linear time."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mmstats.errors import fold
from mmstats.rules.traits import DEFENSES

SIGNED = r"[+-]?\d{1,4}"
DEFENSE = r"(?:dodge|parry|fort(?:itude)?|tou(?:gh(?:ness)?)?|will)"
_FILLER = frozenset(("the", "of", "a", "an", "and", "attack", "power", "s"))


def pattern(text: str) -> re.Pattern[str]:
    """Without regard to case; a space stands for any gap, since a line may wrap there."""
    return re.compile(text.replace(" ?", r"\s{0,3}").replace(" ", r"\s{1,3}"), re.IGNORECASE | re.ASCII)


def one_line(text: str) -> str:
    """A word that was broken at its hyphen is joined again."""
    return " ".join(re.sub(r"(?<=\w)-\s?\n\s?(?=\w)", "-", text).split())


def defense_named(word: str) -> str:
    return next(name for name in DEFENSES if name.startswith(word[:3].lower()))


def masked(text: str) -> str:
    """The text with all that is inside round or square brackets blanked, the outer brackets aside."""
    pieces, depth, start = [], 0, 0
    for mark in re.finditer(r"[(\[\])]", text):
        opening = mark[0] in "(["
        if opening and not depth:
            pieces.append(text[start : mark.start()] + "(")
            start = mark.end()
        elif not opening and depth == 1:
            pieces.append("\0" * (mark.start() - start) + ")")
            start = mark.end()
        depth = max(depth + (1 if opening else -1), 0)
    return "".join(pieces) + ("\0" * (len(text) - start) if depth else text[start:])


def items(text: str, separators: str = ",;") -> Iterator[str]:
    """The parts of a list, split outside brackets."""
    start = 0
    for mark in re.finditer(f"[{separators}]", masked(text) + separators[0]):
        if item := one_line(text[start : mark.start()]).strip(" .*•"):
            yield item
        start = mark.end()


@lru_cache(maxsize=2048)
def words_of(name: str) -> frozenset[str]:
    """A name's words, without case or plurals."""
    words = (fold(word).removesuffix("s") for word in re.split(r"[\s/-]+", name))
    return frozenset(filter(None, words)) - _FILLER


def likeness(one: str, other: str) -> float:
    """1 for the same name, at least a half if one holds all the other's words, and 0 if they share none."""
    first, second = words_of(one), words_of(other)
    shared = len(first & second)
    if not shared:
        return 0.0
    return (shared / len(first | second) + (shared == min(len(first), len(second)))) / 2


def tidy_name(name: str, longest: int = 80) -> str:
    """A name that was set in capitals gets ordinary ones."""
    name = one_line(name).strip(" \"'“”\u2018’*•,;:.-—")[:longest].strip()
    if name.isupper() and sum(map(str.isalpha, name)) > 3:
        name = re.sub(
            r"[^\W\d_][\w']*",
            lambda word: word[0] if re.fullmatch("[IVX]{2,4}", word[0]) else word[0].capitalize(),
            name,
        )
    return name
