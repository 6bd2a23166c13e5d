"""A house rule of one's own: a formula that changes one number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from mmstats.errors import LIMIT, InputError, at, choice, quoted, unknown, whole
from mmstats.formulas import SCENE_WORDS, checked_formula

MOST_RULES = 16
_ALWAYS = (*SCENE_WORDS, "value", "pl", "minion")
_AFTER_RESISTING = (*_ALWAYS, "has", "hit_by", "natural", "missed_by")
WORDS_KNOWN = {
    "initiative": _ALWAYS,
    "turns": _ALWAYS,
    "attack": (*_ALWAYS, "has"),
    "defense": (*_ALWAYS, "has"),
    "rank": (*_ALWAYS, "has", "hit_by", "natural"),
    "resistance": (*_ALWAYS, "has", "hit_by"),
    "degrees": _AFTER_RESISTING,
    "bruises": _AFTER_RESISTING,
}
"""What a rule can change, in the order in which a fight comes to it, and the words known by then."""
BOUNDS = dict.fromkeys(WORDS_KNOWN, (-LIMIT, LIMIT)) | {
    "turns": (0, 10),
    "degrees": (0, LIMIT),
    "bruises": (0, LIMIT),
}
"""A rule's result is held within these."""


@dataclass(frozen=True, init=False, repr=False)
class CustomRule:
    """A house rule of one's own. `Rules(custom=[...])` takes these, or tables of their keys.

    Attributes:
        name: What replays call it. If left out, it is named after what it changes.
        changes: A fighter's "initiative", "turns" in a round, "attack" bonus, "defense" against an attack
            check, the "rank" of its effect, its "resistance" bonus, its "degrees" of failure, or the
            "bruises" that a check gives it.
        to: A formula for the new number, in which `value` is the number so far.
        who: A fighter with its numbered copies, "heroes", "villains" or "bystanders"; everyone unless given.
        uses: How often it may change the number, for each fighter in each fight.
    """

    name: str
    changes: str
    to: str
    who: str | None
    uses: int | None

    def __init__(self, **given: Any) -> None:
        keys = [each.name for each in fields(self)]
        for key in given:
            if key not in keys:
                raise unknown("key of a custom rule", key, keys)
        for key in ("changes", "to"):
            if given.get(key) is None:
                raise InputError(f"{key} is missing. A custom rule needs changes and to, as in {_EXAMPLE}.")
        changes, uses = choice("changes", given["changes"], WORDS_KNOWN), given.get("uses")
        self.__dict__.update(
            name=_name("name", given.get("name")) or f"{changes.capitalize()} rule",
            changes=changes,
            to=checked_formula(f"to, for {changes}", given["to"], WORDS_KNOWN[changes]),
            who=_name("who", given.get("who")),
            uses=None if uses is None else whole("uses", uses, 0),
        )

    def replace(self, **changes: Any) -> "CustomRule":
        return CustomRule(**self.to_dict() | changes)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}

    def __repr__(self) -> str:
        return f"CustomRule({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    def __str__(self) -> str:
        whom = f" for {self.who}" * (self.who is not None)
        uses = f"; uses: {self.uses}" * (self.uses is not None)
        return f"{self.name} ({self.changes} = {self.to}{whom}{uses})"


_EXAMPLE = '{changes = "attack", to = "value + 2"}'


def _name(key: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or not 0 < len(value.strip()) <= 500:
        raise InputError(f"{key} must be text of 1 to 500 characters, not {quoted(value)}.")
    return value.strip()


def custom_rules(value: object) -> tuple[CustomRule, ...]:
    """One rule may be given bare."""
    items = [value] if isinstance(value, Mapping | CustomRule) else () if value is None else value
    if isinstance(items, str) or not isinstance(items, Sequence):
        raise InputError(f"custom must list rules such as {_EXAMPLE}, not {quoted(value)}.")
    if len(items) > MOST_RULES:
        raise InputError(f"custom may list at most {MOST_RULES} rules, not {len(items):,}.")
    rules = []
    for place, item in enumerate(items, 1):
        with at(f"custom[{place}]"):
            if not isinstance(item, Mapping | CustomRule):
                raise InputError(f"a rule is a table such as {_EXAMPLE}, not {quoted(item)}.")
            keys = item.to_dict() if isinstance(item, CustomRule) else item
            rules.append(CustomRule(**{str(key): each for key, each in keys.items()}))
    return tuple(rules)
