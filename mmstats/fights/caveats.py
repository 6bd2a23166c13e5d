"""What a verdict should be read with, in words and in order of weight."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mmstats.display import Block, Bullets, Displayed, Heading, as_text, clipped, percent
from mmstats.fights.doubts import Doubt
from mmstats.fights.verdicts import by_trait
from mmstats.frames import Frame
from mmstats.results import Result

if TYPE_CHECKING:
    from pandas import DataFrame

_LONGEST_TRAIT, _MOST_NAMED = 60, 3
OF_SETTING, OF_SHEET, SLIGHT = 0.1, 0.03, 0.01
"""The weights of notes that have no figure, beside changes in the chance: what the user gave that is not
followed; what a sheet or the tactics leave out; and traits that are unlikely to matter."""


def _condition(doubt: Doubt) -> str:
    question = doubt.question
    trait = clipped(question.trait, _LONGEST_TRAIT)
    if question.kind == "switch":
        return f'the switch "{trait}" is on for {question.fighter}'
    owner = question.fighter + ("'" if question.fighter.startswith(("the ", "both ")) else "'s")
    return f"{owner} {trait} {question.words}"


def _chance(doubt: Doubt) -> str:
    return percent(doubt.win, 0, sampled=True)


def _unmeasured(doubts: Sequence[Doubt], most: int | None = None) -> Iterator[str]:
    asked = [each.question for each in doubts if not each.trials]
    traits = [(each.fighter, each.trait) for each in asked if each.kind != "unread"]
    if most is not None:
        traits = [(name, clipped(trait, _LONGEST_TRAIT)) for name, trait in traits]
    if traits:
        more = len(traits) - len(traits[:most])
        named = "; ".join(by_trait(traits[:most])) + f"; and {more} more" * bool(more)
        yield f"Not modelled, and could decide it: {named}."
    for each in (each for each in asked if each.kind == "unread"):
        yield f"Part of the sheet of {each.fighter} was not read, and could decide it; see the notes."


class InFull(Displayed):
    """A result with nothing left out, to print or to show in a notebook."""

    def __init__(self, blocks: list[Block]) -> None:
        self._whole = blocks

    def _blocks(self) -> list[Block]:
        return self._whole

    def __repr__(self) -> str:
        return as_text(self._whole)


class Judged(Result):
    """A result with a verdict, which knows how sure that is.

    Attributes:
        doubt: What could change the verdict and how far, in sentences; empty unless it is uncertain.
        stand_ins: A row for each trait or switch that could matter, the weightiest first. Their short runs
            are played when this, the verdict or the advice is first read.
        caveats: Those rows, the notes, what else is not modelled and the assumptions, the weightiest first.
    """

    _prints_in_full = False
    """Set by `--full`."""
    _winning = "win"

    @property
    def _word(self) -> str:
        raise NotImplementedError

    def _measure_doubts(self) -> list[Doubt]:
        raise NotImplementedError

    def _weighed_notes(self) -> Iterable[tuple[float, str]]:
        raise NotImplementedError

    def _full_blocks(self) -> list[Block]:
        raise NotImplementedError

    def _screen_blocks(self) -> list[Block]:
        raise NotImplementedError

    @cached_property
    def _doubts(self) -> list[Doubt]:
        return self._measure_doubts()

    @property
    def verdict(self) -> str:
        return self._word + " (uncertain)" * any(each.decisive for each in self._doubts)

    @property
    def _furthest(self) -> list[Doubt]:
        """Of those that change the verdict, one each way. One trait says more than several together."""
        ways: dict[bool, Doubt] = {}
        for each in (each for each in self._doubts if each.trials and each.decisive):
            first = ways.setdefault(each.change > 0, each)
            if first.question.kind == "together" != each.question.kind and first.verdict == each.verdict:
                ways[each.change > 0] = each
        return list(ways.values())

    @property
    def _measured_doubt(self) -> str:
        others = [f", or {each.verdict} ({_chance(each)}) if {_condition(each)}" for each in self._furthest]
        opening = "a stalemate" if self._word == "stalemate" else self._word
        return f"It is {opening}{''.join(others)}." * bool(others)

    @property
    def doubt(self) -> str:
        return " ".join(filter(None, [self._measured_doubt, *_unmeasured(self._doubts, _MOST_NAMED)]))

    @property
    def stand_ins(self) -> "DataFrame":
        return self._stand_ins.to_pandas()

    @property
    def _stand_ins(self) -> Frame:
        asked, found = [each.question for each in self._doubts], self._doubts
        columns: dict[str, Any] = {
            name: [getattr(each, name) for each in asked] for name in ("fighter", "trait", "kind")
        }
        columns["stand_in"] = [each.words for each in asked]
        names = ("win", "change", "margin_of_error", "verdict", "decisive", "trials")
        return Frame(columns | {name: [getattr(each, name) for each in found] for name in names})

    def _doubt_lines(self, but: Sequence[Doubt] = ()) -> list[tuple[float, str]]:
        lines = [
            (
                each.weight,
                f"The heroes {self._winning} {_chance(each)} ({round(100 * each.change):+} points) "
                f"if {_condition(each)}.",
            )
            for each in self._doubts
            if each.trials and each not in but
        ]
        weight = max((each.weight for each in self._doubts if not each.trials), default=0)
        return lines + [(weight, line) for line in _unmeasured(self._doubts)]

    def _ranked(self, but: Sequence[Doubt] = ()) -> tuple[str, ...]:
        lines = sorted([*self._doubt_lines(but), *self._weighed_notes()], key=lambda each: -each[0])
        return tuple(dict.fromkeys(line for _, line in lines))

    @property
    def caveats(self) -> tuple[str, ...]:
        return self._ranked()

    def _doubt_data(self) -> dict[str, Any]:
        return {"doubt": self.doubt, "stand_ins": self._stand_ins, "caveats": self.caveats}

    def _doubt_blocks(self) -> list[Block]:
        lines = [line for _, line in sorted(self._doubt_lines(), key=lambda each: -each[0])]
        return [Heading("What could move the chance"), Bullets(lines)] if lines else []

    def in_full(self) -> InFull:
        """Everything that printing the result leaves out to fit one screen, with what it shows."""
        return InFull(self._full_blocks())

    def _blocks(self) -> list[Block]:
        return self._full_blocks() if self._prints_in_full else self._screen_blocks()
