"""The policy's weights, from their file."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

WEIGHTS = files("mmstats.combat") / "policy" / "weights.toml"
Weighting = Mapping[str, Mapping[str, float]]
"""The weights of "typical" and of "expert". `simple` has no choices of its own, and goes by the first."""


@cache
def shipped_weights() -> Weighting:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
