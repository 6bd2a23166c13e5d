"""Undoing what copying from a PDF, or scanning a page, does to words. The number of lines stays the same."""

import re
import unicodedata
from typing import NamedTuple

from mmstats.importers.common.vocabulary import GAME_WORDS, HEADINGS, KNOWN, is_known, slip_for, words_in

_LIGATURE = re.compile("([\ufb00-\ufb06\uff01-\uff5e])")
_SPACED = re.compile(r"(?<![\w'])[A-Za-z](?: [A-Za-z](?![\w'])){2,}(?: {1,3}\S(?![\w']))*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,20})(- ?\n{1,2}|- ?| )(?=([^\W\d_]{1,20}))")
_JOINED = "\x01"
"""Stands for a line break that was taken out of a word, until it is put back at the line's end."""
_SCANNED_NUMBER = re.compile(r"(?<![\w'])(?:\d[OolI]|[lI][\dOo]|(?:(?<=\+)|(?<= -))[OlI]{1,2})(?![\w'])")
_MIXED_WORD = re.compile(r"(?<!\w)(?=[a-zA-Z015]{0,18}(?:[015]|rn|[a-z]I))[a-zA-Z015]{4,18}(?!\w)")
_LOOKALIKES = [str.maketrans("015", "ols"), str.maketrans("015", "ois"), str.maketrans("015I", "olsl")]
_LABEL = re.compile(r"(?m)(?:^|(?<=\. ))[A-Za-z]{5,14}(?= ?:|$)")
_FURNITURE = re.compile(
    r"(?im)^(?:\d{1,3} )?(?:chapter (?:\d{1,2}|[a-z]{3,6}:)[^\n+(]{0,60}|page \d{1,3}(?: of \d{1,3})?"
    r"|mutants (?:&|and) masterminds[^\n+(]{0,60}|(?:deluxe )?hero's handbook(?: \d{1,3})?)$"
)


class Slip(NamedTuple):
    """A word that was taken for another, which the user should check."""

    line: int
    written: str
    taken: str


def unspaced(text: str) -> str:
    """Without ligatures or spaced letters. Only wider gaps part such words, so this comes first."""

    def closed(run: re.Match[str]) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<! ) (?! )", "", run[0]))

    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[1]), text)
    return _SPACED.sub(closed, re.sub("\u00ad(?=[\r\n])", "-", text.replace(_JOINED, "")))


def _rejoined(text: str) -> str:
    """A word in two parts is one if the game knows it whole, or the sheet has it whole elsewhere."""
    elsewhere = set(words_in(text))

    def joined(found: re.Match[str]) -> str:
        first, gap, second = found[1].lower(), found[2], found[3].lower()
        whole, wraps = first + second, gap.count("\n")
        if gap == " ":
            one = whole in GAME_WORDS and len(whole) > 3 and not (is_known(first) and is_known(second))
        else:
            one = whole in KNOWN or (gap != "-" and whole in elsewhere)
        return found[1] + _JOINED * wraps if one else found[0]

    lines = _BROKEN.sub(joined, text).split("\n")
    return "\n".join(line.replace(_JOINED, "") + "\n" * line.count(_JOINED) for line in lines)


def _scanned_word(word: str) -> str:
    if is_known(word.lower().rstrip("015")):
        return word
    readings = (each.translate(table) for each in (word, word.replace("rn", "m")) for table in _LOOKALIKES)
    return _cased(next((each for each in readings if each.lower() in GAME_WORDS), ""), word) or word


def _heading(word: str) -> str:
    meant = slip_for(word.lower())
    return _cased(meant, word) if meant in HEADINGS and word[0].isupper() else word


def _cased(word: str, like: str) -> str:
    return word.upper() if like.isupper() else word.lower() if like[0].islower() else word.capitalize()


def repaired(text: str) -> tuple[str, list[Slip]]:
    """Without page headers or broken words, and with each slip mended that can mean only one thing."""
    lines, slips = _rejoined(_FURNITURE.sub("", text)).split("\n"), []
    mends = (
        (_SCANNED_NUMBER, lambda word: word.translate(str.maketrans("OolI", "0011"))),
        (_MIXED_WORD, _scanned_word),
        (_LABEL, _heading),
    )
    for at, line in enumerate(lines):
        for suspect, mend in mends:
            mended = {word: taken for word in suspect.findall(line) if (taken := mend(word)) != word}
            slips += [Slip(at + 1, *pair) for pair in mended.items()]
            if mended:
                line = suspect.sub(lambda found, mend=mend: mend(found[0]), line)  # type: ignore[misc]
        lines[at] = line
    return "\n".join(lines), slips
