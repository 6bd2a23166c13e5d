"""The ready-made foes in `bestiary/`. The files are read when a foe is first asked for."""

import difflib
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.scaling import at_pl
from mmstats.errors import InputError, choice, quoted

ROLES = (
    *("minion", "brute", "guardian", "skirmisher", "sniper", "artillery"),
    *("controller", "trickster", "support", "summoner", "mastermind"),
)


class Foe(NamedTuple):
    """An entry of the bestiary. Its first tag is its family, and `traits` are the keys of a `Character`."""

    name: str
    pl: int
    role: str
    tags: tuple[str, ...]
    fights: str
    traits: Mapping[str, Any]

    def character(self, pl: int | None = None) -> Character:
        return _character(self.name, self.pl if pl is None else pl)


@cache
def foes() -> Mapping[str, Foe]:
    """By name, from the lowest PL."""
    import tomllib
    from importlib.resources import files

    found = []
    for file in (files(__package__) / "bestiary").iterdir():
        for entry in tomllib.loads(file.read_text("utf-8"))["foes"] if file.name.endswith(".toml") else ():
            role, tags, fights = (entry.pop(key) for key in ("role", "tags", "fights"))
            found.append(Foe(entry["name"], entry["pl"], role, tuple(tags), fights, entry))
    return {each.name: each for each in sorted(found, key=lambda each: (each.pl, each.name))}


@lru_cache(maxsize=1024)
def _character(name: str, pl: int) -> Character:
    return at_pl(Character(**foes()[name].traits), pl)


def _spelling(name: str) -> str:
    # Dots and slashes stay, so that no path is taken for a name.
    return re.sub(r"^the |[ -]", "", name.lower())


@cache
def _spellings() -> Mapping[str, Foe]:
    forms: dict[str, Foe] = {}
    for each in foes().values():
        one = _spelling(each.name)
        forms |= dict.fromkeys((one, f"{one}s", f"{one}es", re.sub("y$", "ies", one)), each)
    return forms


def foe_named(name: str) -> Foe | None:
    """In any case, in the plural, and with or without "the"."""
    return _spellings().get(_spelling(name))


def foe_hint(name: str) -> str:
    """A sentence for an error, if the name is nearly a foe's."""
    near = difflib.get_close_matches(_spelling(name[:80]), _spellings(), n=1, cutoff=0.75)
    return f" The bestiary has {_spellings()[near[0]].name!r}." if near else ""


def _chosen(what: str, given: object, known: list[str]) -> list[str]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not names:
        raise InputError(
            f"{what}s must be a word or a list of words, such as {known[0]!r}; not {quoted(given)}."
        )
    return [choice(what, name, known) for name in names]


def checked_tags(tags: object) -> list[str]:
    return _chosen("tag", tags, sorted({tag for each in foes().values() for tag in each.tags}))


def checked_roles(roles: object) -> list[str]:
    return _chosen("role", roles, list(ROLES))
