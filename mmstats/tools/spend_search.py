"""The search behind `spend`: which purchases do most together.

Whole baskets are played on the same dice, so each fight tells of several purchases at once. A regression
shares out the credit, and the next baskets are drawn from what it believes (Thompson sampling).
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.character import Character
from mmstats.parallel.progress import tracked
from mmstats.sampling.estimates import log_odds
from mmstats.tools.purchases import NEW_ATTACKS, Purchase

_PASSES, _BASKETS, _FINALISTS, _BOLD_KEPT, _MOST_NEW_ATTACKS, _MOST_TIMES = 9, 12, 8, 8, 2, 10
_FADING = 0.85
"""What a further rank is taken to be worth, as a share of the one before."""
_DOUBT = {"rank": 0.08, "advantage": 0.08, "new power": 0.08, "extra": 0.2, **dict.fromkeys(NEW_ATTACKS, 0.5)}
"""How far a purchase of each kind may be expected to move the log odds."""
_MISFIT = 0.04
"""How far a basket may be from the sum of its purchases, in log odds."""
Play = Callable[[Sequence[Character], int], list[float]]


class Step(NamedTuple):
    purchase: Purchase
    times: int
    cost: int
    after: Character


Basket = tuple[Step, ...]


class Search:
    """`play` gives the chance of each of some characters, over so many fights of each encounter."""

    def __init__(
        self, start: Character, offered: Sequence[Purchase], points: int, play: Play, trials: int, seed: int
    ) -> None:
        self.start, self.points, self.play, self.trials = start, points, play, trials
        self.random, self.seen = np.random.default_rng(seed), list[tuple[Basket, float, int]]()
        self._made = dict[tuple[str, Character], tuple[Character, int] | None]()
        self.alone = {each.name: basket for each in offered if (basket := self.bought([(each, 1)]))}
        self.offered = [each for each in offered if each.name in self.alone]
        self.best: Basket = ()

    def _once(self, purchase: Purchase, now: Character, left: int) -> tuple[Character, int] | None:
        if (key := (purchase.name, now)) not in self._made:
            after = purchase.made(now)
            self._made[key] = None if after is None else (after, after.costs.total - now.costs.total)
        made = self._made[key]
        return made if made and (not purchase.may_be_free) <= made[1] <= left else None

    def bought(self, wanted: Sequence[tuple[Purchase, int]]) -> Basket:
        """As much of each in turn as the limits and the points allow."""
        steps, now, left = list[Step](), self.start, self.points
        for purchase, times in wanted:
            done, before = 0, left
            while done < times and (made := self._once(purchase, now, left)):
                now, left, done = made[0], left - made[1], done + 1
            steps += [Step(purchase, done, before - left, now)] * bool(done)
        return tuple(steps)

    def character(self, basket: Basket) -> Character:
        return basket[-1].after if basket else self.start

    def _played(self, baskets: Sequence[Basket], share: int) -> list[float]:
        trials, characters = max(self.trials // share, 1), list(dict.fromkeys(map(self.character, baskets)))
        chances = dict(zip(characters, self.play(characters, trials), strict=True))
        found = {self.character(each): each for each in baskets}
        self.seen += [(found[each], chance, trials) for each, chance in chances.items()]
        return [chances[self.character(each)] for each in baskets]

    def run(self) -> Basket:
        if self.offered:
            for _ in tracked(self._passes(), _PASSES + 4, "Shopping"):
                pass
        return self.best

    def _passes(self) -> Iterator[None]:
        # Attacks and extras can change everything, and stand in for each other, so each is tried alone first.
        bold = [each for each in self.offered if each.kind in (*NEW_ATTACKS, "extra")]
        base, *chances = self._played([(), *(self.alone[each.name] for each in bold)], 16)
        gains = {each.name: chance - base for each, chance in zip(bold, chances, strict=True)}
        kept = sorted(gains, key=lambda name: -gains[name])[: _BOLD_KEPT // 2]
        kept += sorted(gains, key=lambda name: -gains[name] / self._price(name))[:_BOLD_KEPT]
        self.offered = [each for each in self.offered if each.name not in gains or each.name in kept]
        yield
        for _ in range(_PASSES):
            self._played([self._filled(worth) for worth in self._beliefs(_BASKETS, 1)], 12)
            yield
        tried = sorted(self.seen, key=lambda row: -row[1])[:3]
        finalists = [*map(self._filled, [*self._beliefs(1, 0), *self._beliefs(_FINALISTS - 4, 0.5)])]
        finalists += [row[0] for row in tried]
        chances = self._played(finalists, 3)
        self.best = finalists[chances.index(max(chances))]
        yield
        # Whatever the winner does as well without is handed back, and the points are offered again.
        wanted = [(step.purchase, step.times) for step in self.best]
        lighter = [self.bought(wanted[:at] + wanted[at + 1 :]) for at in range(len(wanted))]
        whole, *without = self._played([self.best, *lighter], 3)
        yield
        needed = [each for each, chance in zip(wanted, without, strict=True) if chance < whole]
        idle = {each.name for each, _ in wanted} - {each.name for each, _ in needed}
        refilled = self._filled(self._beliefs(1, 0)[0], needed, idle)
        last = [(), self.bought(needed), refilled, self.best]
        chances = self._played(last, 2)
        self.best = last[chances.index(max(chances))]
        yield

    def _price(self, name: str) -> float:
        return max(self.alone[name][0].cost, 0.5)

    def _amounts(self, basket: Basket) -> dict[tuple[str, bool], float]:
        """How much of each purchase it has. A second new attack adds less, so it counts apart."""
        amounts, attacks = {}, 0
        for step in basket:
            is_attack = step.purchase.kind in NEW_ATTACKS
            amounts[step.purchase.name, is_attack and attacks > 0] = (1 - _FADING**step.times) / (1 - _FADING)
            attacks += is_attack
        return amounts

    def _beliefs(self, count: int, daring: float) -> list[dict[tuple[str, bool], float]]:
        """Draws of what each purchase is worth. With no `daring`, the best estimate."""
        kinds = {name: basket[0].purchase.kind for name, basket in self.alone.items()}
        doubts = {(name, False): _DOUBT[kind] for name, kind in kinds.items()}
        doubts |= {(name, True): _DOUBT["extra"] for name, kind in kinds.items() if kind in NEW_ATTACKS}
        # Runs of one length share their luck, so each length has a level of its own.
        lengths = sorted({row[2] for row in self.seen})
        rows = [(self._amounts(basket), trials) for basket, _, trials in self.seen]
        has: Any = np.array(
            [
                [*(row.get(key, 0) for key in doubts), 1, *(n == trials for n in lengths)]
                for row, trials in rows
            ]
        )
        odds, noise = np.array([log_odds(chance, trials) for _, chance, trials in self.seen]).T
        weighted = has.T / (noise / 2 + _MISFIT**2)  # Shared dice take away about half the variance.
        prior = np.array([*doubts.values(), 10, *(1 / math.sqrt(n) for n in lengths)])
        spread = np.linalg.inv(np.einsum("ij,jk->ik", weighted, has) + np.diag(prior**-2.0))
        mean, root = (spread * (weighted * odds).sum(axis=1)).sum(axis=1), np.linalg.cholesky(spread)
        draws = [
            mean + daring * (root * self.random.standard_normal(len(mean))).sum(axis=1) for _ in range(count)
        ]
        return [dict(zip(doubts, draw.round(6).tolist(), strict=False)) for draw in draws]

    def _filled(
        self,
        worth: dict[tuple[str, bool], float],
        first: Sequence[tuple[Purchase, int]] = (),
        barred: set[str] | None = None,
    ) -> Basket:
        """The most for each point first. A dear purchase may not fit later, so it is also put first."""
        offered = [each for each in self.offered if each.name not in (barred or ())]
        dear = [each for each in offered if 3 * self._price(each.name) > self.points]
        lead = max(dear, key=lambda each: worth[each.name, False], default=None)
        baskets = [self._greedy(worth, offered, first)]
        if lead and not first and worth[lead.name, False] > 0:
            baskets.append(self._greedy(worth, offered, [(lead, 1)]))
        return max(baskets, key=lambda each: sum(worth[key] * n for key, n in self._amounts(each).items()))

    def _greedy(
        self,
        worth: dict[tuple[str, bool], float],
        offered: Sequence[Purchase],
        first: Sequence[tuple[Purchase, int]],
    ) -> Basket:
        basket, named = self.bought(first), {each.name: each for each in self.offered}
        times = Counter({step.purchase.name: step.times for step in basket})
        now, left = self.character(basket), self.points - sum(step.cost for step in basket)
        open_to = [each for each in offered if each.step or each.name not in times]
        while True:
            attacks = sum(self.alone[name][0].purchase.kind in NEW_ATTACKS for name in times)
            rates = {
                each.name: worth[each.name, attacks > 0 and each.kind in NEW_ATTACKS]
                * _FADING ** times[each.name]
                / self._price(each.name)
                for each in open_to
                if self.alone[each.name][0].cost <= left
                and (attacks < _MOST_NEW_ATTACKS or each.kind not in NEW_ATTACKS)
            }
            if max(rates.values(), default=0) <= 0:
                return self.bought([(self.alone[name][0].purchase, n) for name, n in times.items()])
            chosen = named[max(rates, key=rates.__getitem__)]
            if made := self._once(chosen, now, left):
                now, left = made[0], left - made[1]
                times[chosen.name] += 1
            if not (made and chosen.step and times[chosen.name] < _MOST_TIMES):
                open_to.remove(chosen)
