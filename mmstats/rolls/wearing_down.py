"""A strike repeated on one target, as a chain: what carries over from each attack to the next."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count, product
from typing import Any

import numpy as np

from mmstats.display import in_words
from mmstats.errors import LIMIT, InputError
from mmstats.formulas import words_of
from mmstats.rolls.ledgers import Ledger
from mmstats.rolls.strike import Strike
from mmstats.rules import Ints, effects
from mmstats.rules.checks import DEGREE
from mmstats.rules.dice import named_die
from mmstats.rules.resistance import bruise_penalty, failure_degrees
from mmstats.sampling.chains import WON, Chain
from mmstats.sampling.rolling import Dice, open_faces

_NO_REROLL = -(1 << 30)
_UNCAPPED = 1 << 16
MOST_STATES, _MOST_MOVES, _MOST_PATTERNS = 1200, 10**8, 64
"""Under custom rules: of a chain, of its states times its combinations of faces, and of uses left."""
_EACH_UP_TO = 300
_PROBED = np.concatenate([np.arange(_EACH_UP_TO), np.geomspace(_EACH_UP_TO, 10**6, 40).astype(int)])


class TooManyStates(InputError):
    def __init__(self, strike: Strike) -> None:
        names = in_words([repr(each.rule.name) for each in strike.custom])
        super().__init__(
            f"under {names} the target's bruises and the uses left can stand in too many ways to work out "
            "exactly. Play a fight, or make the numbers in the rules smaller."
        )


@dataclass(frozen=True)
class WearingDown:
    strike: Strike
    cumulative: bool

    @classmethod
    def of(cls, strike: Strike, cumulative: bool) -> "WearingDown":
        # Only the third degree matters here, and a degree without a condition still adds up towards it.
        effect = replace(strike.effect, empty_degrees=0)
        return cls(replace(strike, effect=effect), cumulative and effect.kind != "damage")

    @property
    def _damage(self) -> bool:
        return self.strike.effect.kind == "damage"

    @property
    def _dice(self) -> Dice:
        return self.strike.dice + (named_die(self.strike.rules.die),) * self.cumulative

    @cached_property
    def _limited(self) -> dict[int, int]:
        """The uses of each rule that has them, by its place."""
        uses = (each.rule.uses for each in self.strike.custom)
        return {place: most for place, most in enumerate(uses) if most is not None}

    @cached_property
    def _shape(self) -> tuple[int, ...]:
        """New bruises; newly staggered, or the degree of a Cumulative Affliction; each side's point spent.

        Custom rules add what they made of the rank of that Affliction, and the uses spent of each.
        """
        if not self.strike.custom:
            return (_UNCAPPED, 3, 2, 2)
        settled = settled_bruises(self.strike, self.cumulative)
        bruises = _UNCAPPED if settled is None else max(settled - self.strike.bruises, 0) + 1
        shape = (bruises, 3, 2, 2, 2 * LIMIT + 2, *(most + 1 for most in self._limited.values()))
        if math.prod(shape) >= 1 << 62:
            raise TooManyStates(self.strike)
        return shape

    def chain(self) -> Chain:
        if not self.strike.custom:
            return Chain(self._dice, self._step)
        most = min(MOST_STATES, _MOST_MOVES // math.prod(len(die.faces) for die in self._dice))
        found = count(1)

        def step(state: int, *faces: Ints) -> Ints:
            if next(found) > most:
                raise TooManyStates(self.strike)
            return self._step(state, *faces)

        return Chain(self._dice, step)

    def _step(self, state: int, *faces: Ints) -> Ints:
        bruises, level, spent, target_spent, *custom = np.unravel_index(state, self._shape)
        strike = replace(
            self.strike,
            bruises=self.strike.bruises + bruises,
            staggered=self.strike.staggered or bool(level and self._damage),
            target_aim=_NO_REROLL if target_spent else 2 - self._knockout(int(level)),
        )
        ledger = Ledger(strike.custom)
        for place, used in zip(self._limited, custom[1:], strict=True):
            ledger.left[place] -= used
        read = strike.resolve(*faces[: len(strike.dice)], point_gone=bool(spent), ledger=ledger)
        dropped, rank_kept = read["dropped"], 0
        if self._damage:
            level = level | (read["outcome"] == effects.STAGGERED)
        elif self.cumulative:
            worst = effects.worst_affliction(strike.effect.limited_degree)
            level = effects.affliction_degree(level, np.maximum(read["outcome"], 0), 1, worst)
            dropped, rank = strike.effect.drops(level), strike.effect.rank
            if ruled := ledger.changes("rank"):
                rank = np.where(read["outcome"] > 0, read["rank"], custom[0] - LIMIT - 1)
            hurt = replace(strike, bruises=strike.bruises + read["bruises"]) if custom else strike
            level = level * _fails_recheck(hurt, rank, faces[-1], ledger, level > 0)
            rank_kept = (rank + LIMIT + 1) * (level > 0) if ruled else 0
        following = [bruises + read["bruises"], level, spent | read["point_spent"]]
        following.append(target_spent | read["target_point_spent"])
        if custom:
            following += [rank_kept, *(most - ledger.left[place] for place, most in self._limited.items())]
        return np.where(dropped, WON, np.ravel_multi_index(following, self._shape, "clip"))

    def _knockout(self, level: int) -> int:
        """The least degree of failure that drops the target, which is when it spends its point."""
        strike = self.strike
        if strike.minion:
            return 1
        if not self._damage:
            return effects.THIRD_DEGREE - level
        outcomes = effects.damage_outcome(effects.damage_table(strike.rules)[0], strike.staggered or level)
        drops = np.flatnonzero(outcomes == effects.INCAPACITATED)
        return int(drops[0]) if len(drops) else -_NO_REROLL


def _fails_recheck(strike: Strike, rank: Ints, face: Ints, ledger: Ledger, happens: Ints) -> Ints:
    bonus = (
        strike.effect.resistance + strike.effect.overcoming - bruise_penalty(strike.rules, 0, strike.bruises)
    )
    bonus = ledger.changed("resistance", bonus, strike.words(strike.effect, hit_by=1), happens)
    return failure_degrees(strike.rules, face, 1, bonus - effects.recheck_dc(strike.effect.raised(rank))) > 0


@lru_cache(maxsize=256)
def settled_bruises(strike: Strike, cumulative: bool = False) -> int | None:
    """Under custom rules, the bruises beyond which more change nothing; None if there may be no such number.

    A rule can take the penalty off bruises or keep the target up, and they would then mount for ever.
    """
    rerolls = strike.roll.reroll or strike.target_roll.reroll
    if rerolls and any(each.following and "natural" in words_of(each.rule.to) for each in strike.custom):
        return None
    # Within one attack only a rule for resistance can be used twice: for the Dodge, and for the effect.
    patterns = [
        [None]
        if each.rule.uses is None
        else range(min(each.rule.uses, 1 + (each.rule.changes == "resistance")) + 1)
        for each in strike.custom
    ]
    if math.prod(map(len, patterns)) > _MOST_PATTERNS:
        return None
    plain = replace(
        strike,
        roll=strike.roll.without_point(),
        target_roll=strike.target_roll.without_point(),
        bruises=_PROBED,
    )
    differs = np.zeros(len(_PROBED), bool)
    for left, staggered in product(product(*patterns), {strike.staggered, strike.effect.kind == "damage"}):
        for reading in _carried_over(replace(plain, staggered=staggered), cumulative, left):
            rows = np.broadcast_arrays(reading, _PROBED)[0].reshape(-1, len(_PROBED))
            differs |= (rows != rows[:, -1:]).any(axis=0)
    last = int(_PROBED[differs].max(initial=-1))
    # A raised reroll is a face without its critical success, which is worth a degree.
    return last + 1 + 2 * DEGREE * rerolls if last < _EACH_UP_TO - 2 * DEGREE else None


def _carried_over(strike: Strike, cumulative: bool, left: tuple[Any, ...]) -> list[Ints]:
    """All that the next attack depends on but the bruises, for every combination of faces."""
    ledger = Ledger(strike.custom, left)
    read = strike.resolve(*open_faces(strike.dice), ledger=ledger)
    found, ledgers = [read["dropped"], read["outcome"] == effects.STAGGERED], [ledger]
    if cumulative:
        rank, face = np.unique(read["rank"])[:, None, None], named_die(strike.rules.die).faces[:, None]
        ledgers.append(Ledger(strike.custom, left))
        found += [read["outcome"], read["rank"], _fails_recheck(strike, rank, face, ledgers[1], np.True_)]
    return found + [uses for each in ledgers for uses in each.left if uses is not None]
