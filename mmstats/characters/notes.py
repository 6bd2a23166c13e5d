"""Notes that a reader leaves on the characters that it makes."""

from collections.abc import Sequence

from mmstats.characters.character import Character
from mmstats.characters.values import MAX_TEXT
from mmstats.display import clipped

UNREAD = "Not read: "
"""Opens a note on words that may bear on a fight and were not understood."""


def short(note: str) -> str:
    return clipped(note, MAX_TEXT)


def noted(characters: list[Character], notes: Sequence[str]) -> list[Character]:
    """What concerns a whole file is told with its first character."""
    if not characters or not notes:
        return characters
    first, *others = characters
    return [first.replace(notes=[*first.notes, *map(short, notes)]), *others]
