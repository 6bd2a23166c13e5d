"""Finding the whole number at which a figure that rises or falls with it meets a target."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

from mmstats.sampling.estimates import Estimate

_FIRST_LOOK, _CLOSER = 2500, 4
_STEPS = (*range(1, 9), 10, 12, 15, 20, 30, 45, 70, 100)
_NEIGHBOURS = 2
CLOSE_ENOUGH = {"win": 0.01, "mean_rounds": 0.2}
"""A target that is never passed still counts as reached from this near."""


def bracket(
    figure: Callable[[int], float], target: float, start: int, values: range, rising: bool
) -> list[int]:
    """The two neighbours between which the figure passes the target, or the one end that comes nearest.

    It strides out from `start`, so that the far and slow values are tried only if they are needed.
    """
    below = figure(start) < target
    step, end = (1, values[-1]) if below == rising else (-1, values[0])
    near, stride = start, 1
    while near != end:
        far = near + step * min(stride, abs(end - near))
        if (figure(far) < target) != below:
            while abs(far - near) > 1:
                middle = (near + far) // 2
                near, far = (middle, far) if (figure(middle) < target) == below else (near, middle)
            return sorted([near, far])
        near, stride = far, 2 * stride
    return [end]


def crossing(figure: Callable[[int], float], target: float, start: int, values: range) -> list[int]:
    """As `bracket`, for a figure that may rise and then fall: the crossing that is nearest to `start`."""
    tried = [start]
    for step in _STEPS:
        tried = sorted({*tried, *(min(max(start + each, values[0]), values[-1]) for each in (step, -step))})
        pairs = [(a, b) for a, b in pairwise(tried) if (figure(a) < target) != (figure(b) < target)]
        if pairs:
            a, b = min(pairs, key=lambda pair: min(abs(figure(each) - target) for each in pair))
            return bracket(figure, target, a, range(a, b + 1), figure(b) > figure(a))
    return [min(tried, key=lambda value: abs(figure(value) - target))]


def nearest(
    play: Callable[[int, int], Estimate],
    target: float,
    start: int,
    values: range,
    *,
    rising: bool | None,
    trials: int,
    slack: float,
) -> tuple[int, bool]:
    """The value whose `play(trials, value)` is nearest the target, and whether the figure passes it.

    A few trials find the place. More are played, up to `trials`, only while noise could change the
    choice. `rising` is None if the figure may go either way.
    """
    play, count = cache(play), min(_FIRST_LOOK, trials)
    figure = partial(play, count)
    found = (
        crossing(figure, target, start, values)
        if rising is None
        else bracket(figure, target, start, values, rising)
    )
    while len(found) == 2:
        value = min(found, key=lambda each: (abs(figure(each) - target), abs(each - start)))
        rivals = (each for each in (value - 1, value + 1) if each in values)
        if count == trials or all(_is_nearer(figure(value), figure(each), target) for each in rivals):
            return value, True
        upward, count = figure(found[1]) > figure(found[0]), min(_CLOSER * count, trials)
        figure = partial(play, count)
        found = bracket(figure, target, value, values, upward)
        if len(found) == 1 and rising is None:
            return value, False
    return _least_change(lambda value: abs(figure(value) - target), start, found[0], slack), False


def with_neighbours(values: range, at: int, start: int) -> list[int]:
    """Those to show: the one that was found, some on each side, and the one that was given."""
    return sorted({start, *values[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]})


def _is_nearer(one: Estimate, other: Estimate, target: float) -> bool:
    """By three standard errors at least."""
    widths = sum((each.high or 0) - (each.low or 0) for each in (one, other) if each.exact is None)
    return abs(other - target) - abs(one - target) >= 0.8 * widths


def _least_change(miss: Callable[[int], float], start: int, end: int, slack: float) -> int:
    """Past some point more change does nothing, so take the least that does about as well as `end`."""
    enough = miss(end) + slack
    if miss(start) < enough:
        return start
    between = range(min(start, end), max(start, end) + 1)
    return min(bracket(miss, enough, start, between, end < start), key=miss)
