"""The policy's weights, from their file."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from mmstats.combat.state.choices import Weights
from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.records import fill


@cache
def shipped_weights() -> Mapping[str, Any]:
    return tomllib.loads((files("mmstats.combat") / "policy" / "weights.toml").read_text(encoding="utf-8"))


def fill_weights(record: Weights, weights: Mapping[str, Any]) -> None:
    weaken = [weights["weaken"].get(trait, weights["weaken"]["others"]) for trait in TRAITS]
    fill(record, **{**weights, "weaken": weaken})
