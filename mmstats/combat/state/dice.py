"""The kernel's dice: SplitMix64 (Steele, Lea and Flood, 2014), started afresh for every turn.

A turn's dice depend only on the seed, the fight's number, the round and the fighter. So workers
cannot change a result, and two versions of an encounter meet much the same luck.
"""

import numpy as np

from mmstats.combat.state.codes import ROUND
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_TURN, _WHIMS, _AGAIN = 1 << 24, 1 << 23, 1 << 19
"""A turn has this many lots, and takes its whims from the second half. A further turn starts further on."""


@inlined
def _mixed(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * _FIRST
    word = (word ^ (word >> np.uint64(27))) * _SECOND
    return word ^ (word >> np.uint64(31))


@inlined
def _word(fight: Fight, number: int) -> np.uint64:
    """A word makes two lots. This has the one of that number in its lower half."""
    return _mixed(fight.key + np.uint64(number >> 1) * _STEP) >> np.uint64(32 * (number & 1))


@inlined
def _scaled(word: np.uint64, count: int) -> int:
    """From 32 bits, so no chance is off by 1 in 4 billion."""
    return int(np.int64(((word & np.uint64(0xFFFFFFFF)) * np.uint64(count)) >> np.uint64(32)))


@inlined
def _lot(fight: Fight, number: int, count: int) -> int:
    return _scaled(_word(fight, number), count)


def start_fight(fight: Fight, number: int) -> None:
    fight.key = _mixed(_mixed(fight.seed + _STEP) + np.uint64(number) * _STEP)


@inlined
def _first_lot(round: int, place: int, taken: int) -> int:
    return (round * ROUND + place) * _TURN + taken * _AGAIN


@inlined
def start_whims(fight: Fight, place: int) -> None:
    fight.whims = _first_lot(fight.round, place, fight.turns_taken) + _WHIMS


@inlined
def start_dice(fight: Fight, place: int) -> None:
    fight.dice = _first_lot(fight.round, place, fight.turns_taken)
    start_whims(fight, place)


@inlined
def whim(fight: Fight, count: int) -> int:
    """One of `count` targets, at random. The dice stay as they are, so a quick turn can choose first."""
    fight.whims += 1
    return _lot(fight, fight.whims - 1, count)


@inlined
def draw(fight: Fight, count: int) -> int:
    """One of `count` lots, for anything else that is left to chance."""
    drawn = _lot(fight, fight.dice, count)
    skip_die(fight)
    return drawn


@inlined
def first_two_dice(fight: Fight, round: int, place: int, taken: int) -> tuple[int, int]:
    """What the first two rolls of this fighter's turn would show."""
    first, faces, throws = _first_lot(round, place, taken), fight.odds.faces[0], fight.odds.throws[0]
    return faces[_lot(fight, first, throws)], faces[_lot(fight, first + 1, throws)]


@inlined
def next_two_dice(fight: Fight) -> tuple[int, int]:
    """What the next two rolls would show."""
    word, faces, throws = _word(fight, fight.dice), fight.odds.faces[0], fight.odds.throws[0]
    if fight.dice & 1:
        word |= _word(fight, fight.dice + 1) << np.uint64(32)
    return faces[_scaled(word, throws)], faces[_scaled(word >> np.uint64(32), throws)]


@inlined
def _unless_scripted(fight: Fight, face: int) -> int:
    if fight.scripted:
        fight.script_at += 1
        return fight.script[min(fight.script_at, fight.scripted) - 1]
    return face


@inlined
def opening_roll(fight: Fight, place: int, count: int) -> tuple[int, int]:
    """A fighter's die for initiative, and one of `count` lots for a tie."""
    first = _first_lot(fight.round, place, fight.turns_taken)
    face = fight.odds.faces[0][_lot(fight, first, fight.odds.throws[0])]
    return _unless_scripted(fight, face), _lot(fight, first + 1, count)


@inlined
def skip_die(fight: Fight) -> None:
    """A routine check passes over its die, so that the next roll is the same either way."""
    fight.dice += 1


@inlined
def roll(fight: Fight) -> int:
    face = fight.odds.faces[0][draw(fight, fight.odds.throws[0])]
    return fight.rehearsed_face if fight.words.rehearsing else _unless_scripted(fight, face)


def roll_again(fight: Fight) -> int:
    """The face behind an improved roll, before it is raised."""
    return _unless_scripted(fight, fight.odds.faces[1][draw(fight, fight.odds.throws[1])])
