"""The arguments of a sweep that take several values."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from mmstats.characters.adventures import Adventure
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.errors import InputError, quoted
from mmstats.results import label
from mmstats.rolls.arguments import ARGUMENTS, is_list
from mmstats.rules.custom import CustomRule, custom_rules
from mmstats.rules.options import Rules

MAX_CELLS = 1_000_000


class Axis(NamedTuple):
    """A swept argument, its values, and the label of each in a table."""

    name: str
    values: Sequence[Any]
    labels: Sequence[Any]

    @classmethod
    def of(cls, name: str, values: Sequence[Any], label: Callable[[Any], Any] = label) -> "Axis":
        if name == "damage_track":
            values = [Rules(damage_track=track).to_dict()[name] for track in values]
        if name == "custom":
            values = [*map(custom_rules, values)]
            label = dict(zip(values, custom_labels(values), strict=True)).get
        unset = "none" if name in ("surprised", "distance") else "default"
        labels = [unset if value is None else label(value) for value in values]
        # Different characters, sides or encounters may share a name.
        named = [tuple(value) if isinstance(value, list) else value for value in values]
        if (
            len(set(labels)) < len(labels)
            and all(map(_goes_by_name, named))
            and len(set(named)) == len(named)
        ):
            labels = list(distinct_names([str(text) for text in labels]))
        seen = set()
        for text in labels:
            if text in seen:
                raise InputError(f"{name} lists {quoted(text)} twice; give each value once.")
            seen.add(text)
        return cls(name, values, labels)

    @property
    def is_scale(self) -> bool:
        return all(isinstance(value, int | float) and not isinstance(value, bool) for value in self.labels)


def custom_labels(values: Sequence[Any]) -> list[str]:
    """Each set of custom rules by their names, or in full where names do not tell the sets apart."""
    sets = [*map(custom_rules, values)]
    named = [" + ".join(dict.fromkeys(rule.name for rule in rules)) or "none" for rules in sets]
    if len(set(named)) == len(set(sets)):
        return named
    return [" + ".join(map(str, rules)) or "none" for rules in sets]


def layout(axes: Sequence[Axis]) -> tuple[list[Axis], list[Axis]]:
    """The axes of a grid's rows, and of its columns."""
    ranked = sorted(axes, key=lambda axis: not axis.is_scale)
    return [*ranked[2:], ranked[0]], ranked[1:2]


def _goes_by_name(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(isinstance(each, Character) for each in value)
    return value is None or isinstance(value, Character | Encounter | Adventure | str | int)


def split(arguments: Mapping[str, Any]) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """The arguments that are swept, with their values, and those that are fixed."""
    swept, fixed = {}, {}
    for name, value in arguments.items():
        if is_list(value):
            value = list(islice(value, MAX_CELLS + 1))
        if isinstance(value, list) and not _is_one_value(name, value):
            if not value:
                raise InputError(
                    f"{name} has no values to sweep: {quoted(arguments[name])} is empty or runs backward."
                )
            swept[name] = value
        else:
            fixed[name] = value
    if math.prod(map(len, swept.values())) > MAX_CELLS:
        sizes = " × ".join(f"{len(values):,} ({name})" for name, values in swept.items())
        raise InputError(f"a sweep may have at most {MAX_CELLS:,} cells, not {sizes}.")
    return swept, fixed


def _is_one_value(name: str, values: Sequence[Any]) -> bool:
    """Some arguments are lists themselves, and are swept by a list of lists."""
    if name == "damage_track":
        return bool(values) and all(
            is_list(step) and isinstance(next(iter(step), None), int) for step in values
        )
    if name == "custom":
        return all(isinstance(each, CustomRule | Mapping) for each in values)
    return name in ARGUMENTS and ARGUMENTS[name].kind == "team" and not any(map(is_list, values))
