"""`--rule`: a ruling as NAME=VALUE, or a custom rule as CHANGES=FORMULA."""

import re
from collections.abc import Sequence
from typing import Any

from mmstats.cli.values import number, one, several
from mmstats.errors import InputError, at, choice, quoted
from mmstats.rules.custom import WORDS_KNOWN, CustomRule
from mmstats.rules.options import DEFAULTS

_EXAMPLE = '--rule "attack = value + 2; who=heroes"'
_KEYS = ("who", "uses", "name")
_NEXT_KEY = re.compile(r";\s*([A-Za-z]+)\s*=(?!=)")


def typed_rules(
    settings: Sequence[str] | None, own: Sequence[CustomRule] = (), sweeping: bool = False
) -> dict[str, Any]:
    """The fields of `Rules` that `--rule` sets. A yes-or-no rule may be named alone.

    Custom rules come after a file's `own`. `custom=no` switches those off, and in a sweep `custom=no,yes`
    goes without and with them all.
    """
    chosen, added = dict[str, Any](), list[CustomRule]()
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        name = choice("rule", name, [*DEFAULTS, *WORDS_KNOWN])
        if name in WORDS_KNOWN:
            with at(f"--rule {name}"):
                added.append(_custom_rule(name, text))
            continue
        default = DEFAULTS[name]
        if name == "custom" and not re.fullmatch(r"[\w\s,]+", text):
            raise InputError(f"the rule custom takes no or yes. Write a rule of your own as {_EXAMPLE}.")
        switch = isinstance(default, bool) or name == "custom"
        kind = "flag" if switch else "choice" if isinstance(default, str | tuple) else "whole"
        if name in chosen:
            raise InputError(f"the rule {name} is given twice. Give it once; in a sweep, list values as a,b.")
        if not equals and kind != "flag":
            raise InputError(f"the rule {name} needs a value, as in --rule die=3d6.")
        chosen[name] = (several if sweeping else one)(name, kind, text if equals else "yes")
    if "custom" not in chosen and not added:
        return chosen
    every, switches = (*own, *added), chosen.get("custom", True)
    if switches is not False and not every:
        raise InputError(f"there is no custom rule to switch on. Add one, as in {_EXAMPLE}.")
    if isinstance(switches, list):
        return chosen | {"custom": [every if on else () for on in switches]}
    return chosen | {"custom": every if switches else tuple(added)}


def _custom_rule(changes: str, text: str) -> CustomRule:
    formula, *parts = _NEXT_KEY.split(text)
    if not formula.strip():
        raise InputError(f"it needs a formula, as in {_EXAMPLE}.")
    given = dict[str, Any]()
    for typed, value in zip(parts[::2], parts[1::2], strict=True):
        if (key := choice("key after a formula", typed, _KEYS)) in given:
            raise InputError(f"{key} is given twice in {quoted(text)}. Give it once.")
        given[key] = number(value) if key == "uses" else value
    return CustomRule(changes=changes, to=formula, **given)
