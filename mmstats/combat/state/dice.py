"""The kernel's dice: SplitMix64 (Steele, Lea and Flood, 2014), started afresh for every turn.

A turn's dice depend only on the seed, the fight's number, the round and the fighter. So workers
cannot change a result, and two versions of an encounter meet much the same luck.
"""

import numpy as np

from mmstats.combat.state.codes import ROUND
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.hints import inlined

_STEP = np.uint64(0x9E3779B97F4A7C15)
_TURN = np.uint64(0x9E3779B97F4A7C15 * 2**24 % 2**64)
_WHIMS = np.uint64(0x9E3779B97F4A7C15 * 2**23 % 2**64)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def _mixed(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * _FIRST
    word = (word ^ (word >> np.uint64(27))) * _SECOND
    return word ^ (word >> np.uint64(31))


def _below(word: np.uint64, count: int) -> int:
    """The top 48 bits scaled to `count`, which leaves a bias under one part in ten billion."""
    return int(np.int64(((_mixed(word) >> np.uint64(16)) * np.uint64(count)) >> np.uint64(48)))


def start_fight(fight: Fight, number: int) -> None:
    fight.key = _mixed(_mixed(fight.seed + _STEP) + np.uint64(number) * _STEP)


def _turn_start(fight: Fight, place: int) -> np.uint64:
    return fight.key + np.uint64(fight.round * ROUND + place) * _TURN


def start_dice(fight: Fight, place: int) -> None:
    fight.dice = _turn_start(fight, place)
    fight.whims = fight.dice + _WHIMS


def whim(fight: Fight, count: int) -> int:
    """One of `count` targets, at random. The dice stay as they are, so a quick turn can choose first."""
    fight.whims += _STEP
    return _below(fight.whims, count)


def draw(fight: Fight, count: int) -> int:
    """One of `count` lots, for anything else that is left to chance."""
    fight.dice += _STEP
    return _below(fight.dice, count)


def _face(fight: Fight, die: int, word: np.uint64) -> int:
    return fight.odds.faces[die][_below(word, fight.odds.throws[die])]


@inlined
def first_two_dice(fight: Fight, place: int) -> tuple[int, int]:
    """What the first two rolls of this fighter's turn would show."""
    start = _turn_start(fight, place)
    return _face(fight, 0, start + _STEP), _face(fight, 0, start + _STEP + _STEP)


def _throw(fight: Fight, die: int) -> int:
    if fight.scripted:
        fight.script_at += 1
        return fight.script[min(fight.script_at, fight.scripted) - 1]
    fight.dice += _STEP
    return _face(fight, die, fight.dice)


def skip_die(fight: Fight) -> None:
    """A routine check passes over its die, so that the next roll is the same either way."""
    fight.dice += _STEP


def roll(fight: Fight) -> int:
    return _throw(fight, 0)


def roll_again(fight: Fight) -> int:
    """The face behind an improved roll, before it is raised."""
    return _throw(fight, 1)
