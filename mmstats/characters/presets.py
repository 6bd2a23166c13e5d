"""An encounter in which a whole side plays by one preset."""

from collections.abc import Collection

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.tactics import CHOICES, Tactics

_FIELDS = dict(zip(SIDES, ("hero_tactics", "villain_tactics"), strict=True))


def with_preset(encounter: Encounter, preset: str, sides: Collection[str] = SIDES) -> Encounter:
    """Fighters with tactics of their own change too. If all play so already, it is the very same object."""
    wanted = Tactics(preset)
    places = [at for at in range(len(encounter.fighters)) if SIDES[encounter._side_of(at)] in sides]
    had = {encounter._tactics_of(place) for place in places}
    if all(getattr(each, name) == getattr(wanted, name) for each in had for name in CHOICES):
        return encounter
    fighters = list(encounter.fighters)
    for place in places:
        if fighters[place].tactics:
            fighters[place] = fighters[place].replace(tactics=None)
    return encounter._with_fighters(fighters).replace(**{_FIELDS[side]: wanted for side in sides})
