"""Characters as a stat block or a Foundry actor, with what that format did not hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import lineup
from mmstats.display import in_words
from mmstats.errors import InputError, quoted
from mmstats.exporters.actors import actors
from mmstats.exporters.losses import losses
from mmstats.exporters.stat_blocks import stat_blocks
from mmstats.formulas import SIDE_NAMES
from mmstats.importers.common.other_programs import json_values
from mmstats.importers.foundry.actors import read_actors
from mmstats.importers.text.stat_blocks import read_stat_blocks
from mmstats.input_files import check_characters

Subject = Encounter | Character | Iterable[Character] | str


@dataclass(frozen=True)
class Export:
    """A sheet, which prints as its text.

    Attributes:
        text: What the file holds.
        lost: A sentence for each thing that the format did not hold, found by reading the text back.
    """

    text: str
    lost: tuple[str, ...]

    def __str__(self) -> str:
        return self.text


def stat_block(subject: Subject) -> Export:
    """A character, several, a lineup or an encounter's fighters, as stat blocks in the book's layout.

    >>> stat_block("brick pl10").lost
    ()
    """
    characters, lost = _characters(subject)
    text = stat_blocks(characters)
    return Export(text, (*lost, *_read_back(characters, lambda: read_stat_blocks(text))))


def foundry_actor(subject: Subject) -> Export:
    """The same as the JSON of Foundry VTT's `mutants-and-masterminds-3e`: one actor, or a list of several."""
    characters, lost = _characters(subject)
    text = actors(characters)
    if len(characters) > 1:
        lost.append(
            "Foundry imports one actor from a file, and this is a list. Save each by itself for that."
        )
    if creatures := list(dict.fromkeys(each.creature.name for one in characters for each in one.summons)):
        lost.append(
            f"Foundry makes no actor of {in_words(creatures)}, though mmstats reads the figures back."
        )
    return Export(text, (*lost, *_read_back(characters, lambda: read_actors(json_values(text)))))


def _characters(subject: object) -> tuple[list[Character], list[str]]:
    if isinstance(subject, Encounter):
        given = [name.replace("_", " ") for name in subject.to_dict() if name not in SIDE_NAMES]
        left = in_words(["sides", *given])
        everyone = [each for side in SIDE_NAMES for each in getattr(subject, side)]
        return everyone, [
            f"Sheets hold only the characters, not the encounter's {left}. A .toml file holds all."
        ]
    found = lineup(subject) if isinstance(subject, str) else subject
    items: list[Any] = list(found) if isinstance(found, Iterable) else [found]
    if not items or not all(isinstance(each, Character) for each in items):
        raise InputError(
            f"give a Character, a list of them, a lineup or an Encounter; not {quoted(subject)}."
        )
    check_characters(len(items))
    return items, []


def _read_back(characters: Sequence[Character], read: Callable[[], list[Character]]) -> list[str]:
    try:
        back = read()
    except InputError as error:
        return [f"mmstats cannot read this back: {error}"]
    if len(back) != len(characters):
        was, now = (in_words([each.name for each in some]) for some in (characters, back))
        return [f"This holds {was}, but reads back as {now}."]
    return list(dict.fromkeys(each for pair in zip(characters, back, strict=True) for each in losses(*pair)))
