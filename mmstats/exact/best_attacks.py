"""Which of an attacker's effects drops a target soonest, and in how many attacks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attack_traits import beyond_one_roll, can_drop, delivered, only_in_a_fight, parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.display import in_words
from mmstats.exact.hits import Hit, hits_of, wounds_of
from mmstats.exact.wounds import (
    as_bruised,
    in_leads,
    state_of,
    strike_between,
)
from mmstats.rolls.openings import Pairing
from mmstats.rolls.strike import Strike
from mmstats.rolls.wearing_down import TooManyStates, WearingDown
from mmstats.rules.attacks import largest_trade
from mmstats.rules.options import Rules
from mmstats.sampling.absorption import mean_steps
from mmstats.sampling.chains import WON, walked_mean
from mmstats.sampling.estimates import COLUMNS, Estimate
from mmstats.sampling.rolling import Dice, Tape, open_faces, weigh
from mmstats.sampling.runs import Run

_SIMULATED_UP_TO = 100
"""A longer slog is left to the exact figure."""
_TRADED = ("power_attack", "accurate_attack", "modifier")


@dataclass(frozen=True, eq=False)
class _Table:
    """A chain as `walk` takes it. From each state: the exact mean attacks, and the chance that one harms."""

    dice: Dice
    steps: Any
    means: Any
    affected: Any
    simulated: dict[int, dict[str, float | None]] = field(default_factory=dict)


class Trades(NamedTuple):
    """The most of Power Attack and of Accurate Attack; and All-out Attack, or below 0 Defensive Attack."""

    power: int = 0
    accurate: int = 0
    stance: int = 0

    def open_to(self, attack: Attack, effect: Attack) -> list[dict[str, int]]:
        """Each as arguments of `attack`, the smallest first."""
        if attack.bonus is None:
            return [{}]
        rank, stance = min(attack.rank, effect.rank), max(min(self.stance, attack.bonus), -attack.bonus)
        shifts = range(
            -int(largest_trade(rank, attack.bonus, self.accurate)),
            int(largest_trade(attack.bonus, rank, self.power)) + 1,
        )
        return [
            {
                name: amount
                for name, amount in zip(_TRADED, (max(shift, 0), max(-shift, 0), stance), strict=True)
                if amount
            }
            for shift in sorted(shifts, key=abs)
            if not shift or abs(shift - stance) <= attack.bonus
        ]


NO_TRADES = Trades()


def _trade_words(trade: dict[str, int]) -> str:
    power, accurate, stance = (trade.get(name, 0) for name in _TRADED)
    made = {"Power": power, "Accurate": accurate, "All-out": stance, "Defensive": -stance}
    return ", ".join(f"{name} {amount}" for name, amount in made.items() if amount > 0)


class _Option(NamedTuple):
    name: str
    mean: float
    affected: float
    table: _Table
    start: int
    trade: str


class BestAttacks:
    """Answers for many pairs, of which those with the same leads are solved and rolled once."""

    def __init__(self, rules: Rules, run: Run) -> None:
        self.rules, self.run, self.notes = rules, run, list[str]()
        self._tapes: dict[Dice, Tape] = {}
        self._chains: dict[tuple[Strike, bool], _Table] = {}
        self._damage_table = lru_cache(maxsize=1024)(_damage_table)

    def between(
        self,
        attacker: Character,
        target: Character,
        pairing: Pairing | None = None,
        trades: Trades | None = None,
    ) -> dict[str, Any]:
        """With `trades`, the answer also has the `trade` that goes with the attack."""
        try:
            return self._between(attacker, target, self.rules, pairing, trades)
        except TooManyStates:
            self.notes.append(
                f"For {attacker.name} against {target.name} the rules of one's own are left out: there "
                "are too many states to work them out exactly."
            )
            return self._between(attacker, target, self.rules.replace(custom=()), None, trades)

    def _between(
        self,
        attacker: Character,
        target: Character,
        rules: Rules,
        pairing: Pairing | None,
        trades: Trades | None,
    ) -> dict[str, Any]:
        options, reasons, weakening = list[_Option](), list[str](), list[tuple[Strike, str]]()
        for attack, effect, alone in _effects(attacker):
            if reason := _obstacle(attacker, attack, effect, target):
                reasons.append(reason)
                continue
            strike, stopped = strike_between(alone, target, rules, pairing=pairing), False
            if effect.effect == "weaken":
                weakening.append((strike, attack.name))
            else:
                stopped = bool(strike.effect.impervious)
                for trade in (trades or NO_TRADES).open_to(attack, effect):
                    traded = (
                        strike_between(alone, target, rules, False, pairing, **trade) if trade else strike
                    )
                    table, start = self._table(traded, effect.cumulative)
                    mean, affected = float(table.means[start]), float(table.affected[start])
                    options.append(_Option(attack.name, mean, affected, table, start, _trade_words(trade)))
                    stopped = stopped and not affected
            reasons.append(
                f"it has Impervious {strike.effect.impervious}" if stopped else "it resists too well"
            )
        least = min((option.mean for option in options), default=math.inf)
        quickest = (option for option in options if option.mean <= least * (1 + 1e-12))
        best = max(quickest, key=lambda option: round(option.affected, 12), default=None)

        def named(attack: str, trade: str = "") -> dict[str, Any]:
            return {"attack": attack} | ({} if trades is None else {"trade": trade})

        if best and least < math.inf:
            return (
                named(best.name, best.trade) | self._figures(best) | {"affected": best.affected, "reason": ""}
            )
        drains = [(float(_table_of_fresh_tries(strike).affected[0]), name) for strike, name in weakening]
        affected, name = max(drains, default=(0.0, ""))
        if affected:
            return named(name) | dict.fromkeys(COLUMNS) | {"affected": affected, "reason": ""}
        reason = "; ".join(dict.fromkeys(reasons)) or "no attack does harm"
        figures = dict.fromkeys(COLUMNS) | {"exact": least}
        return named("") | figures | {"affected": best.affected if best else 0.0, "reason": reason}

    def _table(self, strike: Strike, cumulative: bool) -> tuple[_Table, int]:
        """The chain of this strike, and the state in which the target starts."""
        if strike.effect.kind == "damage" and not strike.custom:
            tougher, bruises = as_bruised(strike)
            wounds = self._damage_table(hits_of(tougher))
            return wounds, state_of(strike, len(wounds.means) // 2, bruises)
        key = (in_leads(strike), cumulative)
        if (table := self._chains.get(key)) is None:
            table = _table_of_fresh_tries(strike)
            if cumulative or strike.custom:
                chain = WearingDown.of(strike, cumulative).chain()
                table = _Table(tuple(chain.dice), chain.steps, [chain.mean], table.affected)
            self._chains[key] = table
        return table, 0

    def _figures(self, option: _Option) -> dict[str, float | None]:
        _, mean, _, table, start, _ = option
        if not self.run.trials or mean >= _SIMULATED_UP_TO:
            return dict.fromkeys(COLUMNS) | {"exact": mean}
        if start not in table.simulated:
            tape = self._tapes.setdefault(table.dice, Tape(table.dice, self.run))
            table.simulated[start] = Estimate(*walked_mean(table.steps, start, mean, tape)).to_dict()
        return table.simulated[start]


def left_to_fights(characters: Iterable[Character]) -> list[str]:
    """A note for each character who has something that these figures cannot hold."""
    notes = []
    for character in characters:
        left = [each.name for each in character.attacks if only_in_a_fight(each)]
        left += [
            f"{words} on {each.name}"
            for each in character.attacks
            if not only_in_a_fight(each)
            for words in beyond_one_roll(each)
        ]
        left += targeting.guards_in_a_fight(character) + [each.creature.name for each in character.summons]
        if left:
            notes.append(
                f"For {character.name} these figures leave out {in_words(left)}, which a fight plays."
            )
    return list(dict.fromkeys(notes))


def best_attack(attacker: Character, target: Character, rules: Rules) -> dict[str, Any]:
    """The exact answer for one pair."""
    return BestAttacks(rules, Run(0, 0)).between(attacker, target)


def _damage_table(hits: tuple[Hit, ...]) -> _Table:
    steps, moves, _, affected = wounds_of(hits)
    return _Table(hits[0].strike.dice, steps, mean_steps(moves), affected)


def _table_of_fresh_tries(strike: Strike) -> _Table:
    """For an effect that leaves nothing behind to help the next attack."""
    read, weights = strike.resolve(*open_faces(strike.dice)), weigh(strike.dice)
    drops, harms = (read[name].reshape(1, -1) for name in ("dropped", "affected"))
    stays, ends, affected = (event @ weights / weights.sum() for event in (~drops, drops, harms))
    return _Table(
        strike.dice, np.where(drops, WON, 0).astype(np.int8), mean_steps(stays[None], ends), affected
    )


@lru_cache(maxsize=64)
def _effects(attacker: Character) -> list[tuple[Attack, Attack, Character]]:
    return [
        (attack, effect, _delivered(attacker, attack, effect))
        for attack in attacker.attacks
        for effect in parts_of(attack)
    ]


def _delivered(attacker: Character, attack: Attack, effect: Attack) -> Character:
    """The attacker with one effect alone, delivered as its attack is."""
    alone = delivered(attack, effect)._with(name=attack.name, multiattack=attack.multiattack)
    return attacker._with(attacks=(alone,))


def _obstacle(attacker: Character, attack: Attack, effect: Attack, target: Character) -> str:
    if reason := only_in_a_fight(attack):
        return f"{attack.name} {reason}, which only a fight plays"
    met = targeting.resisting(attacker, effect, target)
    blocked = (
        targeting.unusable(attacker, attack) or targeting.out_of_reach(attacker, attack, target) or met.immune
    )
    # Stamina that was never given cannot be known to be debilitated.
    drops = can_drop(effect) and (effect.effect != "weaken" or target.is_built)
    return blocked or ("" if drops else "the attack only hinders")
