"""An encounter with other tactics, and the same orders."""

from collections.abc import Collection, Mapping
from typing import Any

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.orders import SIDE_TACTICS
from mmstats.characters.tactics import ORDERS, Tactics
from mmstats.formulas import SIDE_NAMES

TACTICS_FIELDS = ("tactics", *SIDE_TACTICS)


def choices_of(encounter: Encounter) -> tuple[tuple[str, ...], ...]:
    """How the fighter in each place chooses, orders aside."""
    return tuple(encounter._tactics_of(place)._choices for place in range(len(encounter.fighters)))


def with_preset(encounter: Encounter, preset: str, sides: Collection[str] = SIDES) -> Encounter:
    """Fighters with tactics of their own change too. If all play so already, it is the very same object."""
    wanted = Tactics(preset)
    places = [at for at in range(len(encounter.fighters)) if SIDE_NAMES[encounter._side_of(at)] in sides]
    if all(encounter._tactics_of(place)._choices == wanted._choices for place in places):
        return encounter
    fighters = list(encounter.fighters)
    for place in places:
        if own := fighters[place].tactics:
            fighters[place] = fighters[place].replace(tactics=wanted._replacing(own))
    fields = {SIDE_TACTICS[SIDES.index(side)]: wanted for side in sides}
    return with_tactics(encounter._with_fighters(fighters), fields)


def with_tactics(encounter: Encounter, given: Mapping[str, Any]) -> Encounter:
    """With new values for some of TACTICS_FIELDS. An order stays unless the new tactics give it too."""
    new, changes = Encounter._checked(given), dict[str, Tactics | None]()
    if "tactics" in given:  # A side's own tactics would hide the change, so only its orders stay.
        both = new.get("tactics", Tactics())
        for name in SIDE_TACTICS:
            kept = both._without_orders()._replacing(without_orders_of(getattr(encounter, name), both))
            changes[name] = kept if kept._orders else None
    for name in given:
        old = changes.get(name, getattr(encounter, name))
        changes[name] = new[name]._replacing(old) if name in new else None
    return encounter._version(**changes)


def without_orders_of(side: Tactics | None, both: Tactics) -> Tactics | None:
    """A side's tactics, less the orders that new tactics for both sides give in their place."""
    return side and side.replace(**{order: None for order in ORDERS if order in both._given})
