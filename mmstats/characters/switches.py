"""Conditions that only the table can settle, set by name for everyone who has them."""

from collections.abc import Iterable, Mapping

from mmstats.characters.character import Character
from mmstats.characters.values import FrozenDict, list_of, table_of, text
from mmstats.errors import InputError, at, choice, flag, fold, quoted


def checked_switches(name: str, value: object) -> FrozenDict:
    """A table of names, each true or false; or the names of those that are on."""
    table = value if isinstance(value, Mapping) else dict.fromkeys(list_of(text)(name, value), True)
    checked: FrozenDict = table_of(text, flag)(name, table)
    return checked


def switch_names(fighters: Iterable[Character]) -> list[str]:
    """Each once, however the sheets spell it. What the fighters summon counts too."""
    found: dict[str, str] = {}
    for fighter in fighters:
        for each in (fighter, *(summon.creature for summon in fighter.summons)):
            for name in each.conditional:
                found.setdefault(fold(name), name)
    return list(found.values())


def spelled(switches: Mapping[str, bool], fighters: Iterable[Character]) -> FrozenDict:
    """With the names that the sheets give them. One that nobody has is an error."""
    known, found = switch_names(fighters), {}
    for typed, on in switches.items():
        if not known:
            raise InputError(f"unknown switch {quoted(typed)}: nobody here has conditional traits.")
        if (name := choice("switch", typed, known)) in found:
            raise InputError(f"the switch {quoted(name)} is set twice. Give it once.")
        found[name] = on
    return FrozenDict(found)


def among(switches: Mapping[str, bool], fighters: Iterable[Character]) -> dict[str, bool]:
    """Those that some of these fighters have."""
    known = set(map(fold, switch_names(fighters)))
    return {name: on for name, on in switches.items() if fold(name) in known}


def overlaid(under: Mapping[str, bool], over: Mapping[str, bool]) -> dict[str, bool]:
    replaced = set(map(fold, over))
    return {name: on for name, on in under.items() if fold(name) not in replaced} | dict(over)


def switched(fighter: Character, switches: Mapping[str, bool]) -> Character:
    wanted = {fold(name): on for name, on in switches.items()}
    on = [name for name in fighter.conditional if wanted.get(fold(name), name in fighter.switched_on)]
    if set(on) != set(fighter.switched_on):
        with at(f"{fighter.name}, with its switches set"):
            fighter = fighter.replace(switched_on=on or None)
    own = fighter._given.get("summons", ())
    summons = tuple(each.replace(creature=switched(each.creature, switches)) for each in own)
    return fighter if summons == own else fighter.replace(summons=summons)


def switch_words(switches: Mapping[str, bool]) -> str:
    return "; ".join(f"{name} {'on' if on else 'off'}" for name, on in switches.items())
