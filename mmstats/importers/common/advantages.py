"""A sheet's advantages, in the spelling and within the ranks that `Character` takes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from mmstats.characters import names
from mmstats.characters.names import Advantage
from mmstats.characters.registry import ADVANTAGES, Bearing
from mmstats.errors import LIMIT, InputError, fold
from mmstats.importers.common.phrases import items
from mmstats.rules.traits import MODELLED_ADVANTAGES

_SAME_AS = {"language": "Languages", "benefits": "Benefit", "minions": "Minion", "takedownattack": "Takedown"}
_ONE_SUBJECT_EACH = ("Skill Mastery", "Second Chance", "Ultimate Effort", "Improved Critical")


def _each(written: str) -> Iterator[Advantage]:
    written = re.sub(
        r"(?i)^ultimate (?!effort)(.*)", r"Ultimate Effort: \1", written.replace("[", "(").replace("]", ")")
    )
    written = re.sub(
        r"(?i)[,;]? ?(?:crit(?:ical)?\.? )?1[6-9] ?- ?20| ?\(1[6-9] ?- ?20\)|\d{5,}", "", written
    )
    parsed = names.parse_advantage(written[:200])
    name = _SAME_AS.get(fold(parsed.name)) or names.misspelt_advantage(parsed.name) or parsed.name
    subjects = list(items(parsed.subject, ",&/")) if name in _ONE_SUBJECT_EACH else []
    if len(subjects) > 1:
        # "Improved Critical 2 (Bow, Sword)" is a rank for each.
        yield from (Advantage(name, max(parsed.rank // len(subjects), 1), subject) for subject in subjects)
    elif name and fold(name) != "none":
        yield Advantage(name, max(parsed.rank, 1), parsed.subject)


def read_advantages(entries: Iterable[str]) -> list[Advantage]:
    ranks, after_benefit = Counter[tuple[str, str]](), False
    spelt: dict[str, str] = {}
    for entry in entries:
        for name, rank, subject in _each(entry):
            # Hero Lab writes "Benefit, Wealth 2", which a comma cuts in two.
            if name in ADVANTAGES or not after_benefit:
                subject = _subject(name, subject)
                ranks[name, spelt.setdefault(fold(subject), subject)] += rank
            after_benefit = name == "Benefit"
    return [
        Advantage(name, min(rank, MODELLED_ADVANTAGES.get(name, LIMIT)), subject)
        for (name, subject), rank in ranks.items()
    ]


def _subject(name: str, subject: str) -> str:
    if ADVANTAGES.get(name) is Bearing.HARMLESS:
        return ""
    try:
        return names.skill(name, subject) if name == "Skill Mastery" else subject
    except InputError:
        return f"Expertise: {subject or 'unstated'}"  # No skill that a fight rolls.
