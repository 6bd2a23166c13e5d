"""The best possible play in a duel of plain Damage against a `simple` foe, by dynamic programming.

A fighter's state is its hero points, whether it is staggered, and its bruises. A table of values has a
row for each state of the hero and a column for each of the villain, and holds the hero's chance to win.
Being dazed changes nothing for a fighter who only attacks.
"""

from typing import Any, NamedTuple

import numpy as np

import mmstats as mm
from mmstats.rules.attacks import CRITICAL, FREE_TRADE, MAX_TRADE, MISS, attack_grade, largest_trade
from mmstats.rules.checks import improved_is_natural
from mmstats.rules.dice import improved
from mmstats.rules.resistance import failure_degrees

_BOOK = mm.Rules()
_FACES = np.arange(1, 21)
_ROLLS = ((_FACES, 1), (improved(_FACES), improved_is_natural(_BOOK, _FACES)))
"""The results of a roll and of a reroll, and which of them are natural."""
_RESISTED, _BRUISED, _STAGGERED, _OUT = _OUTCOMES = range(4)
_BY_FAILURE = np.array([_RESISTED, _BRUISED, _BRUISED, _STAGGERED, _OUT])
_ROUNDS = 100
_SETTLED = 1e-9
_TRADES = ("Accurate Attack", "Power Attack", "All-out Attack", "Defensive Attack")
_PLAIN_FIELDS = {"name", "pl", "initiative", "dodge", "parry", "toughness", "hero_points", "advantages"}


class _Duellist(NamedTuple):
    bonus: int
    rank: int
    keen: int
    defense: int
    toughness: int
    points: int
    bruises: int
    """How many counts of bruises differ: at the last, even a natural 20 is a knockout."""

    @classmethod
    def of(cls, own: mm.Character, foe: mm.Character, usual_points: int) -> "_Duellist":
        attack, suffered = own.attacks[0], foe.attacks[0]
        toughness = int(own.toughness)
        return cls(
            attack.bonus or 0,
            attack.rank,
            attack.improved_critical,
            getattr(own, suffered.target_defense),
            toughness,
            usual_points if own.hero_points is None else own.hero_points,
            max(toughness - suffered.rank + MAX_TRADE + 27, 1),
        )

    @property
    def states(self) -> int:
        return (self.points + 1) * 2 * self.bruises

    @property
    def fresh(self) -> int:
        return self.points * 2 * self.bruises


def _refuse_unsolvable(duel: mm.Encounter) -> None:
    plain = len(duel.fighters) == 2 and duel.rules == _BOOK and not duel.surprised
    for each in duel.fighters:
        attacks = [attack.to_dict().keys() for attack in each.attacks]
        plain &= each.to_dict().keys() <= _PLAIN_FIELDS | {"attacks"} and set(each.advantages) <= set(_TRADES)
        plain &= len(attacks) == 1 and attacks[0] <= {"name", "bonus", "rank", "improved_critical"}
    if not plain:
        raise ValueError("only two fighters given by totals, each with one plain Damage attack, are solved")


def _trades(hero: mm.Character, attack: _Duellist) -> list[tuple[int, int]]:
    """Each legal pair of additions: to the rank, and to Dodge and Parry. The attack check pays for both."""
    accurate, power, all_out, defensive = (
        MAX_TRADE if hero.advantage(name) else FREE_TRADE for name in _TRADES
    )
    bonus, rank, active = attack.bonus, attack.rank, min(int(hero.dodge), int(hero.parry))
    return [
        (shift, stance)
        for shift in range(-largest_trade(rank, bonus, accurate), largest_trade(bonus, rank, power) + 1)
        for stance in range(
            -largest_trade(active, bonus, all_out), largest_trade(bonus, active, defensive) + 1
        )
        if abs(shift + stance) <= max(bonus, 0)
    ]


def _attack_chances(lead: int, keen: int) -> Any:
    """Of a miss, a hit and a critical; on a roll and on a reroll."""
    grades = np.array([attack_grade(_BOOK, face, natural, lead, keen, 0, 1) for face, natural in _ROLLS])
    return np.stack([grades <= MISS, (grades > MISS) & (grades < CRITICAL), grades >= CRITICAL], 1).mean(2)


def _outcome_chances(target: _Duellist, rank: int) -> Any:
    """By roll or reroll, outcome and bruises."""
    lead = target.toughness - np.arange(target.bruises)[:, None] - _BOOK.damage_dc - rank
    failures = np.array([failure_degrees(_BOOK, face, natural, lead) for face, natural in _ROLLS])
    outcomes = _BY_FAILURE[np.minimum(failures, len(_BY_FAILURE) - 1)]
    return np.stack([outcomes == outcome for outcome in _OUTCOMES], 1).mean(3)[..., None]


def _before_resisting(values: Any, target: _Duellist, chances: Any, chooses: bool) -> Any:
    """The values of the target's states as a hit lands, from those after it. Being out is worth 0.

    The target rerolls wherever that is worth more if it `chooses`, and otherwise a knockout.
    """
    unhurt = values.reshape(target.points + 1, 2, target.bruises, -1)
    bruised = np.concatenate([unhurt[:, :, 1:], unhurt[:, :, -1:]], 2)
    out = np.zeros_like(unhurt)
    after = (unhurt, bruised, np.stack([bruised[:, 1], out[:, 1]], 1), out)
    total = np.zeros_like(unhurt)
    for outcome in _OUTCOMES:
        kept = after[outcome].copy()
        if outcome != _RESISTED:
            rerolled = sum(chances[1, other] * after[min(outcome, other)][:-1] for other in _OUTCOMES)
            knockout = outcome + np.arange(2)[:, None, None] >= _OUT
            kept[1:] = np.where(rerolled > kept[1:] if chooses else knockout, rerolled, kept[1:])
        total += chances[0, outcome] * kept
    return total.reshape(values.shape)


def best_play(duel: mm.Encounter, *, trades: bool = True, free_rerolls: bool = True) -> float:
    """The hero's chance to win when it plays perfectly and the villain has `simple` tactics.

    Without `trades` it makes none. Without `free_rerolls` it rerolls knockouts and nothing else.
    """
    _refuse_unsolvable(duel)
    (own,), (other,) = duel.heroes, duel.villains
    hero, villain = _Duellist.of(own, other, 1), _Duellist.of(other, own, 0)
    plays = {
        (shift, stance): _attack_chances(hero.bonus - shift - stance - villain.defense, hero.keen)
        for shift, stance in (_trades(own, hero) if trades else [(0, 0)])
    }
    critical = _BOOK.critical_bonus
    # The villain has no choices, so a hit on it is a matrix.
    wounds = {
        shift: _before_resisting(
            np.eye(villain.states), villain, _outcome_chances(villain, hero.rank + shift), False
        ).T
        for shift in {shift + added for shift, _ in plays for added in (0, critical)}
    }
    suffered = [_outcome_chances(hero, villain.rank + added) for added in (0, critical)]
    threats = {
        stance: _attack_chances(villain.bonus - hero.defense - stance, villain.keen)[0] for _, stance in plays
    }

    def villains_turn(values: Any) -> dict[int, Any]:
        hit, crushed = (_before_resisting(values, hero, chances, free_rerolls) for chances in suffered)
        return {
            stance: chance[0] * values + chance[1] * hit + chance[2] * crushed
            for stance, chance in threats.items()
        }

    def heros_turn(following: dict[int, Any]) -> Any:
        best, point = np.zeros((hero.states, villain.states)), 2 * hero.bruises
        for (shift, stance), (rolled, rerolled) in plays.items():
            missed = following[stance].copy()
            # These are chances not to win, so that dropping the villain is the matrix's missing 0.
            hit, crushed = (1 - (1 - missed) @ wounds[shift + added] for added in (0, critical))
            if free_rerolls:
                again = rerolled[0] * missed + rerolled[1] * hit + rerolled[2] * crushed
                missed[point:] = np.maximum(missed[point:], again[:-point])
            np.maximum(best, rolled[0] * missed + rolled[1] * hit + rolled[2] * crushed, out=best)
        return best

    values = np.zeros((hero.states, villain.states))
    for _ in range(_ROUNDS):
        values, before = heros_turn(villains_turn(values)), values
        if np.abs(values - before).max() < _SETTLED:
            break
    first, start = float(mm.initiative(own, against=other, trials=0).first), (hero.fresh, villain.fresh)
    return float(first * values[start] + (1 - first) * villains_turn(values)[0][start])
