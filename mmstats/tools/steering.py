"""Steering a scene that goes badly or too well: the moves that a run sheet prints as its dial."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.errors import InputError
from mmstats.fights.batches import Played, gain, other_seed, play_all
from mmstats.fights.sightings import sightings
from mmstats.parallel.pools import Pool
from mmstats.rules.custom import MOST_RULES
from mmstats.tools.steering_moves import Move, Sign, early_moves, moves, signs

_MOST_MOVES, _SCREENING = 3, 5
"""Signs and moves are chosen on a fifth as many fights, with other dice."""
_RAREST = 0.05
"""The least share of fights in which a sign must show."""
_MOST_SIGNS, _ENOUGH = 3, 0.15
"""Further signs are tried only until some move shifts the chance by so much."""
_TOO_MUCH = 0.45
"""A move that shifts it further decides the fight, and is offered only if there is no other."""
_LEAST_STEP = 0.03
"""What a move must add to a gentler one, to be worth a line."""


class MeasuredMove(NamedTuple):
    """A move, measured.

    Attributes:
        win: The heroes' chance over all fights, if the move is made whenever its sign shows.
        gain, low, high: What it adds to that chance, with the 95% interval.
        win_then: Their chance in the fights in which the sign shows. None for a move made at the start.
    """

    move: str
    win: float
    gain: float
    low: float
    high: float
    win_then: float | None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


class Way(NamedTuple):
    """What to do if the scene goes one way.

    Attributes:
        sign, formula: What the game master watches for.
        chance: The share of fights in which it shows.
        win_then: The heroes' chance in those fights, if nothing is done.
        turns: From the gentlest. Empty if nothing that was tried makes a clear difference.
    """

    sign: str
    formula: str
    chance: float
    win_then: float
    turns: tuple[MeasuredMove, ...]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def _versions(candidates: Iterable[Move]) -> list[tuple[Move, Encounter]]:
    found = []
    for move in candidates:
        try:
            found.append((move, move.version()))
        except InputError:  # The scene has no room for one more rule or fighter, or for a longer formula.
            continue
    return found


def _wins(played: Played) -> Any:
    return np.unpackbits(played.wins[0], count=played.result.trials).astype(bool)


def _spread(helpful: Sequence[tuple[float, Move, Encounter]]) -> list[tuple[Move, Encounter]]:
    """The strongest, and those of other kinds that come nearest to even steps up to it."""
    helpful = [each for each in helpful if each[0] <= _TOO_MUCH] or sorted(helpful, key=lambda each: each[0])[
        :1
    ]
    chosen: list[tuple[float, Move, Encounter]] = []
    for step in range(_MOST_MOVES, 0, -1):
        wanted = max((size for size, *_ in helpful), default=0) * step / _MOST_MOVES
        left = [
            each
            for each in helpful
            if all(
                each[1].kind != move.kind and abs(each[0] - size) >= _LEAST_STEP for size, move, _ in chosen
            )
        ]
        chosen += sorted(left, key=lambda each: abs(each[0] - wanted))[:1]
    return [(move, version) for _, move, version in chosen]


class Steering:
    """Measures moves against one run of the encounter, on the same dice."""

    def __init__(self, encounter: Encounter, trials: int, seed: int, pool: Pool) -> None:
        self.encounter, self.pool = encounter, pool
        self.final, self.screening = (trials, seed), (max(trials // _SCREENING, 1), other_seed(seed))
        self.base, self.glance = (
            play_all(pool, [encounter], *dice, "Fighting")[0] for dice in (self.final, self.screening)
        )

    def _signs(self, way: str, direction: int) -> list[tuple[Sign, float]]:
        """With their chances: first those that tell most about who wins, and among equals the commonest."""
        wins, found = _wins(self.glance), []
        for sign in signs(self.encounter, way, float(self.base.result.mean_rounds)):
            shows = sightings(self.encounter, sign.formula, *self.screening)
            if (chance := float(shows.mean())) >= _RAREST:
                found.append((max(direction * chance * (wins.mean() - wins[shows].mean()), 0), chance, sign))
        return [(sign, chance) for _, chance, sign in sorted(found, reverse=True)]

    def _choice(self, way: str, direction: int) -> tuple[Sign, list[tuple[Move, Encounter]]] | None:
        """The most telling sign may come too late for anything to be done, and then the next is tried."""
        choices = []
        for sign, chance in self._signs(way, direction)[:_MOST_SIGNS]:
            tried = _versions(moves(self.encounter, way, sign))
            played = play_all(self.pool, [each for _, each in tried], *self.screening, "Trying moves")
            sizes = [direction * gain(after, self.glance)[0] / chance for after in played]
            helpful = [(size, *each) for size, each in zip(sizes, tried, strict=True) if size >= _LEAST_STEP]
            choices.append((max(sizes, default=0), sign, _spread(helpful)))
            if choices[-1][0] >= _ENOUGH:
                break
        return max(choices, key=lambda each: each[0])[1:] if choices else None

    def _win_then(self, after: Played, sign: Sign, shows: Any) -> float:
        version, wins = after.result.encounter, _wins(after)
        # Fighters play to a flight or a clock that they foresee, and the sign then shows in other fights.
        if (wins != _wins(self.base))[~shows].any() and len(version.rules.custom) < MOST_RULES:
            own = sightings(version, sign.formula, *self.final)
            shows = own if own.any() else shows
        return float(wins[shows].mean())

    def _measured(self, tried: Sequence[tuple[Move, Encounter]]) -> list[tuple[MeasuredMove, Played]]:
        """Those that make a clear difference."""
        played = play_all(self.pool, [each for _, each in tried], *self.final, "Measuring")
        turns = [
            (MeasuredMove(move.words, float(_wins(after).mean()), *gain(after, self.base), None), after)
            for (move, _), after in zip(tried, played, strict=True)
        ]
        return [(turn, after) for turn, after in turns if turn.low > 0 or turn.high < 0]

    def way(self, way: str) -> Way | None:
        """None if the fight hardly ever goes that way."""
        direction = 1 if way == "badly" else -1
        if not (choice := self._choice(way, direction)):
            return None
        sign, chosen = choice
        if not (shows := sightings(self.encounter, sign.formula, *self.final)).any():
            return None
        usual = float(_wins(self.base)[shows].mean())
        shifts = [
            (direction * ((then := self._win_then(after, sign, shows)) - usual), turn._replace(win_then=then))
            for turn, after in self._measured(chosen)
        ]
        turns = tuple(turn for shift, turn in sorted(shifts) if shift > 0)
        return Way(sign.words, sign.formula, float(shows.mean()), usual, turns)

    def from_the_start(self, favorite: str | None) -> tuple[MeasuredMove, ...]:
        return tuple(turn for turn, _ in self._measured(_versions(early_moves(self.encounter, favorite))))
