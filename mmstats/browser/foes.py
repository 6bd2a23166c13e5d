"""Fighters who need no sheet: those of the bestiary, and archetypes."""

from typing import Any

from mmstats.browser.characters import glance, written_out
from mmstats.browser.encounters import Keys
from mmstats.characters.archetypes import ARCHETYPES
from mmstats.characters.foes import ROLES, foes
from mmstats.characters.lineups import MAX_FIGHTERS
from mmstats.errors import whole


def bestiary() -> dict[str, Any]:
    listed = foes().values()
    return {
        "foes": [{key: getattr(each, key) for key in each._fields if key != "traits"} for each in listed],
        "roles": ROLES,
        "tags": sorted({tag for each in listed for tag in each.tags}),
    }


def _counted(keys: Keys, count: int) -> Keys:
    return keys | ({"count": count} if whole("the number", count, 1, MAX_FIGHTERS) > 1 else {})


def foe(name: str, pl: int | None = None, count: int = 1) -> dict[str, Keys]:
    """An entry. It is rescaled from the bestiary's own PL, whatever PL it is added at."""
    found = foes()[name]
    return {"keys": _counted(found.character(pl).to_dict(), count), "unscaled": found.character().to_dict()}


def archetypes() -> list[str]:
    return list(ARCHETYPES)


def of_pl(pl: int, archetype: str = "", minion: bool = False, count: int = 1) -> dict[str, Any]:
    (keys,) = written_out(f"{archetype} pl{whole('the PL', pl)}{' minion' * minion}")
    return {"keys": _counted(keys, count), "glance": glance(keys)}
