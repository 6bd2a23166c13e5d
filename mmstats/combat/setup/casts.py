"""Everyone who could be in a fight: the encounter's fighters, and after them all that they bring."""

from typing import NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import MAX_FIGHTERS, distinct_names
from mmstats.combat.state.codes import BYSTANDERS
from mmstats.combat.state.powers import COMPANION, SUMMONED_ACTIVE, SUMMONED_DAZED
from mmstats.errors import InputError


class Member(NamedTuple):
    character: Character
    side: int
    master: int
    """The place of whoever brings it, or its own."""
    summoned: int = 0
    horde: int = 0
    """The same number for all who come at once; 0 for one who comes alone."""


def cast_of(encounter: Encounter) -> list[Member]:
    cast = [Member(each, encounter._side_of(place), place) for place, each in enumerate(encounter.fighters)]
    for master, side, place, *_ in cast[:]:
        for number, summon in enumerate(master.summons * (side != BYSTANDERS), 1):
            minion = summon.creature.minion if summon.present else not summon.heroic
            how = (
                COMPANION
                if summon.present
                else SUMMONED_ACTIVE
                if summon.active or summon.heroic
                else SUMMONED_DAZED
            )
            creature = (
                summon.creature
                if minion == summon.creature.minion
                else summon.creature.replace(minion=minion)
            )
            cast += [Member(creature, side, place, how, number * summon.horde)] * summon.count
            if len(cast) > MAX_FIGHTERS:
                raise InputError(
                    f"with all that they can summon, there are over {MAX_FIGHTERS} fighters. Lower a count."
                )
    return cast


def names_of(encounter: Encounter, cast: list[Member]) -> list[str]:
    names = encounter.names
    return names + distinct_names(
        [f"{names[each.master]}'s {each.character.name}" for each in cast[len(names) :]]
    )


def cast_by_name(encounter: Encounter) -> dict[str, Member]:
    cast = cast_of(encounter)
    return dict(zip(names_of(encounter, cast), cast, strict=True))
