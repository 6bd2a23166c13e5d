"""What the subject of an advantage, as in "Second Chance: fire", applies to."""

import re
from collections.abc import Iterable

from mmstats.characters import targeting
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.errors import fold


def _meanings(subject: str) -> set[str]:
    folded = fold(subject)
    # The whole subject is tried too, since an attack's name may have such an ending.
    return {folded, re.sub(r"(?:(?:check|save|roll|resistance|defen[sc]e|effect|skill)s?)+$", "", folded)}


def subject_names(subject: str, words: Iterable[str]) -> bool:
    """Whether a subject, such as "Will checks", names one of these."""
    return not _meanings(subject).isdisjoint(map(fold, words))


def named_by(character: Character, advantage: str) -> set[str]:
    """The folded words to which the character's ranks of this advantage apply."""
    return {
        word for each in character._advantages if each.name == advantage for word in _meanings(each.subject)
    }


def hazard_words(effect: Attack) -> set[str]:
    """Every word by which Second Chance may name an effect."""
    return targeting.tags(effect) | {effect.name}
