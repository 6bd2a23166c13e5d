"""The character form: its fields, made from the values' own, and what is wrong or derived as it is filled."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from mmstats.browser.characters import cost_words, glance, in_plain_words
from mmstats.browser.encounters import Keys
from mmstats.characters.attacks import ONLY_FOR, Attack
from mmstats.characters.character import Character
from mmstats.characters.kinds import kind_of
from mmstats.characters.limits import lopsided
from mmstats.characters.summons import Summon
from mmstats.characters.tactics import Tactics
from mmstats.characters.values import Check, Value
from mmstats.errors import InputError

VALUES: dict[str, type[Value]] = {each.__name__: each for each in (Character, Attack, Summon, Tactics)}
VALUES["Changes"] = Character
"""Those of a conditional trait. They make no character by themselves."""
Place = tuple[str | int, ...]
Problem = tuple[Place, str]
_IT = "this"


def _described(check: Check) -> dict[str, Any]:
    kind = kind_of(check)
    inner = {part: _described(each) for part in ("key", "item") if (each := getattr(kind, part))}
    return kind._asdict() | {"words": list(kind.words), "without": list(kind.without)} | inner


def fields() -> dict[str, list[dict[str, Any]]]:
    """Those of each value, in the form's order."""
    wording = tomllib.loads((files(__package__) / "form_words.toml").read_text("utf-8"))
    effects = {key: effect for effect, keys in ONLY_FOR.items() for key in keys}
    forms = {}
    for name, value in VALUES.items():
        words = wording[value.__name__]
        groups = {key: group for group, keys in words["groups"].items() for key in keys}
        forms[name] = [
            {
                "key": key,
                "kind": _described(value._fields[key].check),
                "default": value._fields[key].default,
                "group": groups.get(key, "Other"),
                "usual": key in words["usual"] and name != "Changes",
                "label": words["labels"].get(key),
                "hint": words.get("hints", {}).get(key),
                "items": words.get("items", {}).get(key, ["entry", "value"]),
                "needs": {"effect": effects[key]} if value is Attack and key in effects else {},
            }
            for key in dict.fromkeys([*groups, *value._fields])
        ]
    return forms


def _worded(error: InputError) -> str:
    text = in_plain_words(error).removeprefix(f"{_IT}: ")
    # The field offers what is known.
    text = re.sub(r" Known: .*|(?<=^unknown) this", "", text)
    return text[:1].upper() + text[1:]


def _problems(check: Check, value: Any, place: Place) -> Iterator[Problem]:
    """Each at the innermost place that is at fault."""
    try:
        check(_IT, value)
        return
    except InputError as caught:
        error, kind = caught, kind_of(check)
    parts: list[tuple[Check, Any, str | int]] = []
    if kind.name == "list" and isinstance(value, list):
        parts = [(kind.item, item, number) for number, item in enumerate(value)]
    elif kind.name == "table" and isinstance(value, Mapping):
        parts = [
            part for key, item in value.items() for part in ((kind.key, key, key), (kind.item, item, key))
        ]
    elif kind.name == "value" and isinstance(value, Mapping):
        known = VALUES[kind.of]._fields
        parts = [
            (known[key].check, item, key) for key, item in value.items() if key in known and item is not None
        ]
    inner = [problem for part, item, step in parts for problem in _problems(part, item, (*place, step))]
    if inner:
        yield from inner
    elif kind.name == "value" and isinstance(value, Mapping):
        yield (*place, *_blamed(str(error), value)), _worded(error)
    else:
        yield place, _worded(error)


def _blamed(message: str, keys: Mapping[str, Any]) -> Place:
    """Keys that contradict each other: the first of them that the message names."""
    attacks = keys.get("attacks")
    for number, attack in enumerate(attacks if isinstance(attacks, list) else ()):
        if isinstance(attack, Mapping) and message.startswith(f"{_IT}: {attack.get('name')}: "):
            return ("attacks", number, *_blamed(message, attack))
    named = (word for word in re.findall(r"[a-z_]+", message) if word in keys and word != "name")
    return next(((word,) for word in named), ())


def _totals(value: Any) -> Any:
    """What each field comes to. A value also has what it was `given`, and an attack its `words`."""
    if isinstance(value, tuple):
        return [_totals(each) for each in value]
    if not isinstance(value, Value):
        return value
    totals = {key: _totals(getattr(value, key)) for key in value._fields if key != "conditional"}
    words = {"words": value._blocks()[0]} if isinstance(value, Attack) else {}
    return totals | words | {"given": value.to_dict()}


def review(keys: Keys) -> dict[str, Any]:
    """Its `problems`, each with its place among the keys; or else what it comes to."""
    own = {key: item for key, item in keys.items() if key != "count"}
    if problems := list(_problems(Character._from, own, ())):
        return {"problems": [{"place": place, "text": text} for place, text in problems]}
    character = Character(**own)
    return {
        "problems": [],
        "totals": _totals(character),
        "glance": glance(own),
        "cost": cost_words(character),
        "implied_pl": character.implied_pl,
        "breaches": character.breaches,
        "lopsided": lopsided(character),
    }
