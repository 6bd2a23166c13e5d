"""The fighter for whom `upgrades` and `spend` buy, and what its encounter gives it use for."""

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Roll, orders_of
from mmstats.characters.variants import places_of
from mmstats.combat.setup import repertoires
from mmstats.errors import InputError, quoted


class Buyer:
    """One fighter in one encounter."""

    def __init__(self, encounter: Encounter, fighter: object) -> None:
        self.encounter, self.place = encounter, _place_of(encounter, fighter)
        self.side = int(encounter._side_of(self.place) == 1)  # A bystander is measured for the heroes.
        self.given, self.name = encounter.fighters[self.place], encounter.names[self.place]
        self._orders = orders_of(encounter)[self.place]

    def replaced_by(self, character: Character) -> Encounter:
        fighters = list(self.encounter.fighters)
        fighters[self.place] = character
        return self.encounter._with_fighters(fighters)

    def idle(self, character: Character) -> set[str]:
        """The traits that its tactics would not use, if it had these."""
        tactics, points = self.encounter._tactics_of(self.place), self.encounter._hero_points_of(self.place)
        return set(repertoires.unused_by(character, tactics, points, self._orders))

    @property
    def skilled(self) -> bool:
        """Whether anyone takes the actions that are rolled with skills, or resisted by them."""
        places = range(len(self.encounter.fighters))
        return any(self.encounter._tactics_of(place).actions == "all" for place in places)

    @property
    def tasks(self) -> list[str]:
        """What it may roll for them."""
        roll = Roll(self.encounter)
        return [task.skill for task in self.encounter.tasks if self.place in roll.group(task.by or "heroes")]


def _place_of(encounter: Encounter, fighter: object) -> int:
    if fighter is None and len(encounter.heroes) > 1:
        raise InputError(f"fighter is missing: name one of {', '.join(encounter.names)}.")
    places = [0] if fighter is None else places_of(encounter, fighter)
    if len(places) > 1:
        names = ", ".join(encounter.names[place] for place in places[:12])
        raise InputError(
            f"fighter {quoted(getattr(fighter, 'name', fighter))} stands for several. Name one of {names}."
        )
    return places[0]
