"""How far each open question moves the heroes' chance, from short runs on the same dice."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.errors import InputError
from mmstats.fights.open_questions import Change, Question, on_a_field, questions, together
from mmstats.fights.verdicts import verdict_word
from mmstats.sampling.estimates import Z95

MARGIN = 0.1
"""A verdict is uncertain if a stand-in moves the chance this far, and to another word."""
_SHARE, _FEWEST, _MOST, _FEWEST_VERSIONS = 8, 300, 2000, 4
"""The runs share one fight in so many of the result's, since a stand-in's fights can be much slower."""
_SHARE_OF_QUICK = 40
"""The same for fights of plain Damage, which are themselves several times faster than any other."""
_MOST_SWITCHES = 24
_FIELD_COST = 3
"""A fight on a field counts as so many."""
Play = Callable[[Sequence[Encounter], int], Any]
"""From the encounters and a number of fights: a row that says which were won, and one for stalemates."""


class Doubt(NamedTuple):
    """What came of a question. The figures are NaN where it has no stand-in."""

    question: Question
    trials: int = 0
    change: float = math.nan
    margin_of_error: float = math.nan
    win: float = math.nan
    verdict: str = ""
    decisive: bool = True

    @property
    def weight(self) -> float:
        """What changes the verdict comes first, then what could not be measured, then the rest."""
        return abs(self.change) + 2 * self.decisive if self.trials else 1.5


def _by(key: Callable[[Question], Any], asked: Sequence[Question]) -> Iterator[list[Question]]:
    groups = defaultdict[Any, list[Question]](list)
    for each in asked:
        groups[key(each)].append(each)
    yield from groups.values()


def _leaning(question: Question) -> tuple[Any, ...]:
    """Only those that pull the same way are joined, so that they cannot cancel out."""
    flaw = question.side is not None and question.favors == 2 * question.side - 1
    return question.kind == "movement", question.side, flaw


def _of_side(parts: Sequence[Question]) -> Question:
    if len(parts) == 1:
        return parts[0]
    moving, side, flaw = _leaning(parts[0])
    what = "movement" if moving else f"{len(parts)} {'flaws' if flaw else 'open traits'}"
    return together(parts, "both sides" if side is None else f"the {SIDES[side]}", what)


def _of_fighter(parts: Sequence[Question]) -> Question:
    traits = "; ".join(each.trait for each in parts)
    return parts[0] if len(parts) == 1 else together(parts, parts[0].fighter, traits)


def _cost(question: Question) -> int:
    return _FIELD_COST if question.kind == "movement" else 1


def _within(asked: Sequence[Question], most: int) -> list[Question]:
    """Each by itself, as far as `most` runs allow; and by side, since small things add up.

    A switch keeps its own run, since it may harm its owner and would then hide what the others do.
    """
    switches = [each for each in asked if each.kind == "switch"][:_MOST_SWITCHES]
    rest = [each for each in asked if each not in switches]
    sides = [*map(_of_side, _by(_leaning, rest))]
    fighters = [*map(_of_fighter, _by(lambda each: (each.fighter, _leaning(each)), rest))]
    moving = [each for each in sides if each.kind == "movement"]
    coarser = ([*(each for each in level if each.kind != "movement"), *moving] for level in (rest, fighters))
    for level in (rest, *coarser, sides):
        finer = [*level, *switches]
        split = {_leaning(group[0]) for group in _by(_leaning, finer) if len(group) > 1}
        runs = [*finer, *(_of_side(group) for group in _by(_leaning, asked) if _leaning(group[0]) in split)]
        if sum(map(_cost, runs)) <= most:
            break
    return runs


def _is_quick(encounter: Encounter) -> bool:
    attacks = (attack for each in encounter.fighters for attack in each.attacks)
    plain = all(each.effect == "damage" and not (each.linked or each.area) for each in attacks)
    return plain and encounter.distance is None


class _Trial:
    """The runs for one result."""

    def __init__(self, encounters: Sequence[Encounter], win: float, stalemate: float, play: Play) -> None:
        self.encounters, self.win, self.stalemate, self.play = encounters, win, stalemate, play
        self.baselines: dict[tuple[bool, int], Any] = {}

    def _played(self, change: Change, trials: int) -> Any:
        return self.play([*map(change, self.encounters)], trials).astype(int)

    def measured(self, question: Question, trials: int) -> Doubt:
        if question.change is None:
            return Doubt(question)
        moving = question.kind == "movement"
        try:
            changed = self._played(question.change, trials)
            if (moving, trials) not in self.baselines:
                self.baselines[moving, trials] = self._played(
                    on_a_field if moving else lambda each: each, trials
                )
        except InputError:  # This fighter cannot have the stand-in, so the trait stays unmeasured.
            return Doubt(question._replace(words="", change=None))
        # Movement is measured by taking it away.
        wins, stalls = (changed - self.baselines[moving, trials]) * (-1 if moving else 1)
        error = Z95 * math.sqrt((wins.var() + 1 / trials) / trials)
        # Nobody has to use a power that does them harm.
        counts = wins.mean() * question.favors >= 0
        win = min(max(self.win + counts * float(wins.mean()), 0.0), 1.0)
        stalemate = min(max(self.stalemate + counts * float(stalls.mean()), 0.0), 1 - win)
        word, moved = verdict_word(win, stalemate), max(abs(win - self.win), abs(stalemate - self.stalemate))
        decisive = moved >= MARGIN and word != verdict_word(self.win, self.stalemate)
        return Doubt(question, trials, win - self.win, error, win, word, decisive)


def doubts(
    encounters: Sequence[Encounter], win: float, stalemate: float, trials: int, play: Play
) -> list[Doubt]:
    """The weightiest first. All get a short run, and those that may reach the margin share what is left."""
    asked, budget = (
        questions(encounters),
        trials // (_SHARE_OF_QUICK if all(map(_is_quick, encounters)) else _SHARE),
    )
    trial = _Trial(encounters, win, stalemate, play)
    playable = _within([each for each in asked if each.change], max(budget // _FEWEST, _FEWEST_VERSIONS))
    found = [trial.measured(each, _FEWEST) for each in (*playable, *(q for q in asked if not q.change))]
    near = [at for at, each in enumerate(found) if abs(each.change) + each.margin_of_error >= MARGIN]
    near.sort(key=lambda at: abs(abs(found[at].change) - MARGIN))
    left = budget - _FEWEST * sum(map(_cost, playable))
    while near:
        costs = [_cost(found[at].question) for at in near]
        if (longer := min(left // (sum(costs) + sum(set(costs))), _MOST)) >= 2 * _FEWEST:
            for at in near:
                found[at] = trial.measured(found[at].question, longer)
            break
        near.pop()
    return sorted(found, key=lambda each: -each.weight)


def fights_of(seed: int, workers: int | None) -> Play:
    def play(encounters: Sequence[Encounter], trials: int) -> Any:
        from mmstats.combat.playing import Series
        from mmstats.combat.setup.layouts import Layout
        from mmstats.combat.state.codes import LOSS, WIN

        layout = Layout(encounters[0])
        ended = layout.results[np.concatenate(list(Series(layout, seed, workers).outcomes(trials)))]
        return np.array([ended == WIN, (ended != WIN) & (ended != LOSS)])

    return play
