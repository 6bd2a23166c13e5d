"""The names of skills, advantages and other traits, as people write them."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from mmstats.characters.kinds import takes
from mmstats.characters.registry import ADVANTAGES
from mmstats.characters.values import text
from mmstats.errors import LIMIT, InputError, choice, fold, quoted, unknown, whole
from mmstats.rules.traits import ABILITIES, DEFENSES, ENERGY, MODELLED_ADVANTAGES, SKILLS

ABBREVIATIONS = dict(
    zip(("str", "sta", "agl", "dex", "fgt", "int", "awe", "pre"), ABILITIES, strict=True)
) | {
    "fort": "fortitude",
    "tou": "toughness",
    "init": "initiative",
}
_ADVANTAGES = {fold(name): name for name in ADVANTAGES}
_SKILLS = {fold(name): name for name in SKILLS}
_TRAITS = (*ABILITIES, *DEFENSES, "initiative", *SKILLS)


class Advantage(NamedTuple):
    name: str
    rank: int
    subject: str

    def __str__(self) -> str:
        return self.name + f" {self.rank}" * (self.rank != 1) + (self.subject and f": {self.subject}")


def _name_and_subject(written: str) -> tuple[str, str]:
    """ "Expertise: Law" and "Expertise (Law)" are both ("Expertise", "Law")."""
    mark = re.search(r"[:(]", written)
    if mark is None:
        return written.strip(), ""
    subject = written[mark.end() :].strip()
    return written[: mark.start()].strip(), subject.removesuffix(")").strip() if mark[0] == "(" else subject


@lru_cache(maxsize=4096)
def parse_advantage(written: str) -> Advantage:
    """An advantage such as "Evasion 2", "Improved Critical 2: Sword" or "Improved Critical (Sword) 2"."""
    written = re.sub(r"^([^:(]*[^:(\d\s])\s*(\(.*\))\s*(\d+)$", r"\1 \3 \2", written)
    head, subject = _name_and_subject(written)
    name = head.rstrip("0123456789")
    rank = int(head[len(name) :] or 1)
    return Advantage(_ADVANTAGES.get(fold(name), name.strip()), rank, subject)


@lru_cache(maxsize=4096)
def misspelt_advantage(name: str) -> str | None:
    """The modelled advantage that an unknown name is most likely a slip for."""
    if fold(name) in _ADVANTAGES:
        return None
    near = difflib.get_close_matches(fold(name), _ADVANTAGES, n=1, cutoff=0.85)
    return _ADVANTAGES[near[0]] if near and _ADVANTAGES[near[0]] in MODELLED_ADVANTAGES else None


@takes("text", words=ADVANTAGES)
def advantage(name: str, value: Any) -> str:
    """An advantage in its usual spelling. One that we do not know is kept, and reported as not modelled."""
    parsed = parse_advantage(text(name, value))
    if meant := misspelt_advantage(parsed.name):
        raise InputError(f"{name}: unknown advantage {quoted(value)}. Did you mean {meant!r}?")
    if not parsed.name:
        raise InputError(f"{name} must start with the advantage's name, not {quoted(value)}.")
    whole(f"{name}: the rank of {parsed.name}", parsed.rank, 1, MODELLED_ADVANTAGES.get(parsed.name, LIMIT))
    if parsed.name == "Skill Mastery" and parsed.subject:
        try:
            parsed = parsed._replace(subject=skill(name, parsed.subject))
        except InputError as error:
            raise InputError(f"{name}: each Skill Mastery names one skill; {error}") from None
    return str(parsed)


def refuse_excess_ranks(advantages: Iterable[Advantage]) -> None:
    """An advantage that is listed twice adds up, but no further than its highest rank."""
    ranks = Counter[tuple[str, str]]()
    for name, rank, subject in advantages:
        ranks[name, fold(subject)] += rank
        if ranks[name, fold(subject)] > (highest := MODELLED_ADVANTAGES.get(name, LIMIT)):
            raise InputError(f"advantages lists {name} more than once, past its highest rank of {highest}.")


def overlaid(usual: tuple[str, ...], further: tuple[str, ...]) -> tuple[str, ...]:
    """Both lists of advantages. One that is in both has its further rank."""
    changed = {(each.name, each.subject) for each in map(parse_advantage, further)}
    kept = (each for each in map(parse_advantage, usual) if (each.name, each.subject) not in changed)
    return (*map(str, kept), *further)


@takes("text", words=SKILLS)
def skill(name: str, value: Any) -> str:
    """A skill in its usual spelling, with its subject if it has one: "Expertise: Law"."""
    head, subject = _name_and_subject(text(name, value))
    return (_SKILLS.get(fold(head)) or choice("skill", head, SKILLS)) + (subject and f": {subject}")


def base_skill(name: str) -> str:
    return name.partition(":")[0]


@takes("text", words=_TRAITS)
def trait(name: str, value: Any) -> str:
    """An ability, defense, initiative or skill."""
    head = fold(_name_and_subject(text(name, value))[0])
    if (known := ABBREVIATIONS.get(head, head)) in (*ABILITIES, *DEFENSES, "initiative"):
        return known
    if head not in _SKILLS:
        raise unknown("trait", value, _TRAITS)
    return skill(name, value)


@takes("choice", words=DEFENSES)
def defense(name: str, value: Any) -> str:
    return choice(name, ABBREVIATIONS.get(fold(value), value) if isinstance(value, str) else value, DEFENSES)


@takes("text", words=sorted(ENERGY))
def descriptor(name: str, value: Any) -> str:
    """A descriptor in lower case. "Fire Damage" stays as it is, but "fire effects" is "fire"."""
    if "," in text(name, value):
        raise InputError(f"{name} must be one descriptor, not {quoted(value)}. List each by itself.")
    return " ".join(value.lower().split()).removesuffix(" effects")


def asked_tag(name: str) -> str:
    """What a custom rule's `has` asks for, spelled as descriptors are."""
    return descriptor("has", name.replace(",", ";"))
