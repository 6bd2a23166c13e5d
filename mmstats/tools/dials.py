"""The dial of a scene: what to do if it goes badly or too well, with the measured effect of each move."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.errors import InputError
from mmstats.fights.batches import Played, gain, other_seed, play_all
from mmstats.fights.sightings import sightings
from mmstats.parallel.pools import Pool
from mmstats.tools.dial_moves import Move, Sign, early_moves, moves, signs

_MOST_MOVES, _SCREENING = 3, 5
"""Signs and moves are chosen on a fifth as many fights, with other dice."""
_RAREST = 0.05
"""The least share of fights in which a sign must show."""
_LEAST_STEP = 0.03
"""What a move must add to a gentler one, to be worth a line."""


class Turn(NamedTuple):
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
    """One way to turn the dial.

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
    turns: tuple[Turn, ...]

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


class Dial:
    """Measures moves against one run of the encounter, on the same dice."""

    def __init__(self, encounter: Encounter, trials: int, seed: int, pool: Pool) -> None:
        self.encounter, self.pool = encounter, pool
        self.final, self.screening = (trials, seed), (max(trials // _SCREENING, 1), other_seed(seed))
        self.base, self.glance = (
            play_all(pool, [encounter], *dice, "Fighting")[0] for dice in (self.final, self.screening)
        )

    def _sign(self, way: str, direction: int) -> Sign | None:
        """The one that tells most about who wins, or the commonest if none tells anything."""
        wins, worth = _wins(self.glance), dict[Sign, tuple[float, float]]()
        for sign in signs(self.encounter, way, float(self.base.result.mean_rounds)):
            shows = sightings(self.encounter, sign.formula, *self.screening)
            if (chance := shows.mean()) >= _RAREST:
                worth[sign] = max(direction * chance * (wins.mean() - wins[shows].mean()), 0), chance
        return max(worth, key=worth.__getitem__, default=None)

    def _turns(self, tried: Sequence[tuple[Move, Encounter]], shows: Any = None) -> list[Turn]:
        turns, played = [], play_all(self.pool, [each for _, each in tried], *self.final, "Measuring")
        for (move, _), after in zip(tried, played, strict=True):
            added, low, high = gain(after, self.base)
            # All the gain is made in the fights in which the sign shows.
            then = None if shows is None else _wins(self.base)[shows].mean() + added / shows.mean()
            then = None if then is None else float(min(max(then, 0), 1))
            turns.append(Turn(move.words, float(_wins(after).mean()), added, low, high, then))
        return turns

    def way(self, way: str) -> Way | None:
        """None if the fight hardly ever goes that way."""
        direction = 1 if way == "badly" else -1
        sign = self._sign(way, direction)
        if sign is None or not (shows := sightings(self.encounter, sign.formula, *self.final)).any():
            return None
        tried = _versions(moves(self.encounter, way, sign))
        played = play_all(self.pool, [each for _, each in tried], *self.screening, "Trying moves")
        sizes = [direction * gain(after, self.glance)[0] / shows.mean() for after in played]
        helpful = [(size, *each) for size, each in zip(sizes, tried, strict=True) if size >= _LEAST_STEP]
        turns = self._turns(_spread(helpful), shows)
        clear = [each for each in turns if min(direction * each.low, direction * each.high) > 0]
        clear.sort(key=lambda each: abs(each.gain))
        return Way(*sign, float(shows.mean()), float(_wins(self.base)[shows].mean()), tuple(clear))

    def from_the_start(self, favorite: str | None) -> tuple[Turn, ...]:
        turns = self._turns(_versions(early_moves(self.encounter, favorite)))
        return tuple(each for each in turns if each.low > 0 or each.high < 0)
