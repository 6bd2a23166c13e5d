"""What the tactics must achieve, and whether a run's cases do."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tuning.comparisons import LARGE, Case

RELEASED_ENCOUNTERS = range(200)
RELEASED_EXPERT = 0.8978
"""The mean chance of release 0.1's experts against `simple` opponents there, as heroes and as villains."""
RELEASED_SIMPLE = 0.5267
"""The same for `simple` heroes alone. It shows whether these are still the same encounters."""
_NOISE_OF_MEAN = 0.002
_SHARE_ALLOWED = {"gifts": 1 / 100, "stalls": 1 / 50}
"""Of cases that may fail. In the other checks none may."""


class Verdict(NamedTuple):
    """`met` is None where the run cannot tell."""

    measured: str
    target: str
    met: bool | None


def _strength(cases: Sequence[Case]) -> Verdict:
    expert = fmean(case.after for case in cases)
    simple = fmean(case.before for case in cases if case.words == "heroes")
    measured = f"mean {expert:.2%} (simple heroes {simple:.2%})"
    if {case.number for case in cases} != set(RELEASED_ENCOUNTERS):
        return Verdict(measured, f"judged on encounters 0 to {RELEASED_ENCOUNTERS[-1]} only", None)
    if abs(simple - RELEASED_SIMPLE) > 2 * _NOISE_OF_MEAN:
        return Verdict(measured, "the encounters have changed: measure the release again", False)
    return Verdict(measured, f"over {RELEASED_EXPERT:.2%}", expert > RELEASED_EXPERT + _NOISE_OF_MEAN)


def verdict(name: str, cases: Sequence[Case]) -> Verdict:
    if name == "expert against simple":
        return _strength(cases)
    kind, gaps = name.partition(",")[0], [case.gap for case in cases if case.failed]
    allowed, worst = int(_SHARE_ALLOWED.get(kind, 0) * len(cases)), max(gaps, default=0)
    measured, met = f"{len(gaps)} of {len(cases)}", len(gaps) <= allowed
    if kind == "duels":
        short = [case.before - case.after for case in cases]
        measured += f", mean gap {100 * fmean(short):.1f}, worst {100 * max(short):.1f}"
    elif gaps:
        measured += f", worst {100 * worst:.1f}"
    if kind == "gifts":
        large = sum(gap > LARGE for gap in gaps)
        return Verdict(f"{measured}, {large} over 10", f"at most {allowed}, none over 10", met and not large)
    return Verdict(measured, f"at most {allowed}" if allowed else "none", met)
