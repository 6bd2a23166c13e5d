"""The chance and the length that `balance` and `design` are asked for."""

from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.errors import fraction, within

USUAL_WIN = 0.75


def checked_win(win: object) -> float:
    return fraction("win", USUAL_WIN if win is None else win)


def checked_rounds(rounds: object) -> float:
    return within("rounds", rounds, 1, ROUND_LIMIT)


def chance_words(win: float) -> str:
    number = f"{100 * win:.10g}"
    vowel = number.startswith("8") or number.partition(".")[0] in ("11", "18")
    return f"{'an' if vowel else 'a'} {number}% chance"


def length_words(rounds: float) -> str:
    return f"{rounds:g} round{'s' * (rounds != 1)}"
