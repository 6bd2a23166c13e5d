"""An adventure: scenes in a row, played by one party."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import mmstats
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.characters.switches import among, checked_switches, overlaid, spelled, switched
from mmstats.characters.values import FrozenDict, Value, field, list_of, number, text
from mmstats.display import Block, Bullets, Displayed, Heading, Table, in_words
from mmstats.errors import InputError, at, flag, fold, quoted

MOST_SCENES, LONGEST_REST = 20, 100_000
STAGING = ("arrives", "flees", "surprised", "tactics", "at")
"""What a hero does in one scene, and so takes from that scene's hero of the same name."""
_STATE = ("bruises", "staggered", "fatigue")


def _encounter(name: str, value: Any) -> Encounter:
    return (
        mmstats.load_encounter(value)
        if isinstance(value, str | os.PathLike)
        else Encounter._from(name, value)
    )


class Scene(Value):
    """An encounter's place in an adventure.

    Attributes:
        encounter: An `Encounter`, a table of its keys, or the name of its file.
        rest: The minutes after it.
        award: The hero points that each hero then gains.
        must_win: Whether anything but a win ends the adventure.
    """

    encounter: Encounter = field(_encounter)
    rest: int = field(number(0, LONGEST_REST), 0)
    award: int = field(number(0, 100), 0)
    must_win: bool = field(flag, True)

    def _derive(self) -> None:
        if self.encounter is None:
            raise InputError("encounter is missing. A scene needs one, as in Scene(encounter=docks, rest=2).")


def _scene(name: str, value: Any) -> Scene:
    bare = isinstance(value, Encounter | str | os.PathLike)
    return Scene._from(name, {"encounter": value} if bare else value)


class Adventure(Value, Displayed):
    """Scenes in a row. The first scene's heroes play them all, and carry their wounds from one to the next.

    Attributes:
        scenes: Each a `Scene`, a table of its keys, or an encounter that is followed by no rest.
        switches: As in `Encounter`, for every scene that does not set them itself.
    """

    name: str = field(text, "Adventure")
    scenes: tuple[Scene, ...] = field(list_of(_scene, MOST_SCENES), ())
    switches: Mapping[str, bool] = field(checked_switches, FrozenDict())

    def _derive(self) -> None:
        if not self.scenes:
            raise InputError("scenes is empty: an adventure needs at least one.")
        staged = [*map(self._with_party, range(len(self.scenes)))]
        self._set(switches=spelled(self.switches, (each for scene in staged for each in scene.fighters)))
        self._set(_staged=tuple(map(self._with_switches, staged)))

    def _with_switches(self, encounter: Encounter) -> Encounter:
        shared = among(self.switches, encounter.fighters)
        return encounter._version(switches=overlaid(shared, encounter.switches)) if shared else encounter

    _staged: tuple[Encounter, ...] = ()
    """The encounters, each with the party as its heroes."""

    @cached_property
    def names(self) -> list[str]:
        """The scenes' names as results show them."""
        given = (scene.encounter for scene in self.scenes)
        return distinct_names(
            [each.name if "name" in each._given else f"Scene {place}" for place, each in enumerate(given, 1)]
        )

    @property
    def encounters(self) -> Mapping[str, Encounter]:
        """By its name, each scene as the party would meet it without the scenes before."""
        return dict(zip(self.names, self._staged, strict=True))

    def _own_heroes(self, place: int) -> dict[str, Character]:
        """As they were given, since a scene's switches hold for that scene alone."""
        encounter = self.scenes[place].encounter
        return dict(zip(encounter.names, encounter._given["heroes"], strict=False))

    def _with_party(self, place: int) -> Encounter:
        encounter, party = self.scenes[place].encounter, []
        if not place:
            return encounter
        own = {fold(name): hero for name, hero in self._own_heroes(place).items()}
        for name, hero in self._own_heroes(0).items():
            given = own[fold(name)]._given if fold(name) in own else {}
            staging = {key: given.get(key) for key in STAGING}
            if hero.tactics and not staging["tactics"]:  # Its orders were for another fight.
                staging["tactics"] = hero.tactics._without_orders().replace(never=hero.tactics.never or None)
            party.append(hero.replace(**staging, **dict.fromkeys(_STATE)))
        with at(f"the scene {quoted(self.names[place])}"):
            return (
                encounter
                if tuple(party) == encounter._given["heroes"]
                else encounter._with_sides(None, heroes=party)
            )

    def _notes(self) -> Iterator[str]:
        """What the scenes say that the adventure does not follow."""
        for place, name in enumerate(self.names[1:], 1):
            party, switches = set(self._staged[place].heroes), self._staged[place].switches
            own = self._own_heroes(place).items()
            if others := [named for named, hero in own if switched(hero, switches) not in party]:
                listed = in_words(others if len(others) < 6 else [*others[:3], f"{len(others) - 3} more"])
                yield f"{name}: the party plays it as it left the scene before, in place of its own {listed}."
        if self.scenes[-1].rest or self.scenes[-1].award:
            yield "The rest and the award after the last scene change nothing."

    def _blocks(self) -> list[Block]:
        rows = [
            [
                name,
                "yes" if each.must_win else "no",
                *map(str, (len(each.encounter.villains), each.rest, each.award)),
            ]
            for name, each in zip(self.names, self.scenes, strict=True)
        ]
        return [
            Heading(self.name),
            f"The party: {in_words(list(self._own_heroes(0)))}.",
            Table(["scene", "must win", "villains", "minutes of rest", "hero points awarded"], rows, 2),
            Bullets(list(self._notes())),
        ]
