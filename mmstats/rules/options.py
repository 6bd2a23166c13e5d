"""The rulings and house rules that a table can choose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from mmstats.errors import InputError, choice, flag, quoted, unknown, whole
from mmstats.rules.custom import CustomRule, custom_rules
from mmstats.rules.dice import DICE, named_die, rare_results

DAMAGE_CONDITIONS = ("none", "dazed", "staggered", "incapacitated")


class DamageStep(NamedTuple):
    """What one degree of failure against Damage does."""

    bruises: int
    condition: str

    def __str__(self) -> str:
        bruises = {0: "", 1: "bruise"}.get(self.bruises, f"{self.bruises} bruises")
        return "+".join(filter(None, [bruises, self.condition.replace("none", "")])) or "none"


BOOK_TRACK = (
    DamageStep(1, "none"),
    DamageStep(1, "dazed"),
    DamageStep(1, "staggered"),
    DamageStep(0, "incapacitated"),
)


def _rule(default: Any, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The rulings and house rules in force. `Rules()` is the book; every argument is a keyword.

    Attributes:
        die: "d20", "2d10", "3d6" or "mid3d20" (the middle of three d20).
        critical_from: The lowest result that acts as a natural 20. None takes the top 5% of the die.
        fumble_to: The highest result that acts as a natural 1. None takes the bottom 5% of the die;
            0 or "none" means no fumbles.
        critical_success: Which checks gain a degree on a natural 20: "all", "skills" (all but
            resistance checks) or "none".
        miss_by_five_is_two_degrees: Every band of failure starts one point sooner.
        raised_reroll_is_natural: A reroll raised by 10 counts as natural.
        critical_beats_impervious: A critical's bonus counts towards the rank that Impervious tests.
        critical_bonus: What a critical adds to the resistance DC.
        damage_dc: The DC to resist Damage of rank 0.
        full_impervious: Impervious stops ranks up to its whole value, not half.
        damage_track: What each degree of failure against Damage does; the last step covers all
            worse degrees. (bruises, condition) pairs, or text such as
            "bruise / bruise / bruise+staggered / incapacitated".
        bruises_apply_to: "damage", or "all" for every resistance check.
        margin_bonus: What each degree on the attack check beyond the first adds to the resistance DC.
        evasion_negates: With Evasion, a successful Dodge avoids an area wholly.
        custom: House rules of one's own, each a `CustomRule` or a table of its keys. They apply in order.
    """

    die: str = _rule("d20", "What is rolled")
    critical_from: int | None = _rule(None, "Lowest roll that acts as a 20")
    fumble_to: int | None = _rule(None, "Highest roll that acts as a 1")
    critical_success: str = _rule("all", "Checks where a 20 adds a degree")
    miss_by_five_is_two_degrees: bool = _rule(False, "Failure bands start a point sooner")
    raised_reroll_is_natural: bool = _rule(False, "A raised reroll can be a critical")
    critical_beats_impervious: bool = _rule(False, "Criticals count against Impervious")
    critical_bonus: int = _rule(5, "What a critical adds to the DC")
    damage_dc: int = _rule(15, "The DC of Damage 0")
    full_impervious: bool = _rule(False, "Impervious stops its whole rank")
    damage_track: tuple[DamageStep, ...] = _rule(BOOK_TRACK, "Each degree of failure")
    bruises_apply_to: str = _rule("damage", "Checks that bruises lower")
    margin_bonus: int = _rule(0, "DC added per extra degree of a hit")
    evasion_negates: bool = _rule(False, "Evasion avoids an area wholly")
    custom: tuple[CustomRule, ...] = _rule((), "Rules of one's own")

    def __init__(self, **chosen: Any) -> None:
        for name in chosen.keys() - DEFAULTS.keys():
            raise unknown("rule", name, DEFAULTS)
        for name, default in DEFAULTS.items():
            object.__setattr__(self, name, self._checked(name, chosen[name]) if name in chosen else default)
        if self.highest_fumble >= self.lowest_critical:
            raise InputError(
                f"fumble_to ({self.highest_fumble}) must be below critical_from ({self.lowest_critical})."
            )

    def _checked(self, name: str, value: Any) -> Any:
        if name in _CHOICES:
            return choice(name, value, _CHOICES[name])
        if name == "damage_track":
            return _damage_track(value)
        if name == "custom":
            return custom_rules(value)
        if name in ("critical_from", "fumble_to"):
            faces = named_die(self.die).faces
            if name == "fumble_to" and str(value).lower() in ("0", "none") and value is not None:
                return 0
            return None if value is None else whole(f"{name} on {self.die}", value, faces[0], faces[-1])
        return flag(name, value) if isinstance(DEFAULTS[name], bool) else whole(name, value)

    @property
    def lowest_critical(self) -> int:
        return self.critical_from or int(named_die(self.die).faces[-rare_results(self.die)])

    @property
    def highest_fumble(self) -> int:
        if self.fumble_to is None:
            return int(named_die(self.die).faces[rare_results(self.die) - 1])
        return self.fumble_to

    # The kernel gets every field and property that is a number or a truth value, and no text.
    @property
    def _skills_succeed_critically(self) -> bool:
        return self.critical_success != "none"

    @property
    def _resistance_succeeds_critically(self) -> bool:
        return self.critical_success == "all"

    @property
    def _bruises_apply_to_all(self) -> bool:
        return self.bruises_apply_to == "all"

    def replace(self, **changes: Any) -> "Rules":
        """A copy with some rules changed."""
        return Rules(**self.changes() | changes)

    def to_dict(self) -> dict[str, Any]:
        """Every rule as plain data, which `Rules(**...)` takes back."""
        track = "/".join(map(str, self.damage_track))
        custom = {"custom": [each.to_dict() for each in self.custom]} if self.custom else {}
        usual = {name: getattr(self, name) for name in DEFAULTS if name != "custom"}
        return usual | {"damage_track": track} | custom

    def changes(self) -> dict[str, Any]:
        """The rules that differ from the book, as plain data."""
        return {
            name: value for name, value in self.to_dict().items() if getattr(self, name) != DEFAULTS[name]
        }

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.changes().items())})"

    def __str__(self) -> str:
        usual = (f"{name}={value}" for name, value in self.changes().items() if name != "custom")
        return ", ".join([*usual, *map(str, self.custom)]) or "book"


DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Rules)}
MEANINGS: dict[str, str] = {each.name: each.metadata["meaning"] for each in fields(Rules)}
"""Each rule in a few words, for reports."""
_CHOICES = {"die": DICE, "critical_success": ("all", "skills", "none"), "bruises_apply_to": ("damage", "all")}


def _damage_track(value: object) -> tuple[DamageStep, ...]:
    steps = value.split("/") if isinstance(value, str) else value
    if not isinstance(steps, Sequence) or not 1 <= len(steps) <= 20:
        raise InputError(f"damage_track must list 1 to 20 steps, such as {_EXAMPLE}, not {quoted(value)}.")
    track = tuple(map(_damage_step, steps))
    if track[-1].condition not in ("staggered", "incapacitated"):
        raise InputError(
            f"damage_track must end in staggered or incapacitated, or nobody could fall; not {quoted(value)}."
        )
    return track


def _damage_step(step: object) -> DamageStep:
    if isinstance(step, str):
        parts = re.fullmatch(r"(?:(\d{0,3})(bruise[sd]?)\+?)?([a-z]*)", "".join(step.lower().split()))
        if parts and parts[0]:
            step = (int(parts[1] or 1) if parts[2] else 0, parts[3])
    if isinstance(step, str) or not isinstance(step, Sequence) or len(step) != 2:
        raise InputError(
            f"a damage_track step is bruises and a condition, as in {_EXAMPLE}; not {quoted(step)}."
        )
    condition = choice("damage_track condition", step[1] or "none", DAMAGE_CONDITIONS)
    return DamageStep(whole("damage_track bruises", step[0], 0, 20), condition)


_EXAMPLE = repr("/".join(map(str, BOOK_TRACK)))
