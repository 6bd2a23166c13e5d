"""One adventure, told scene by scene."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.adventures.playing import Evening
from mmstats.characters.encounters import Encounter
from mmstats.combat.state.codes import NOBODY
from mmstats.display import on_one_line
from mmstats.errors import InputError, choice, quoted
from mmstats.fights.decoding import events_of
from mmstats.fights.events import Event
from mmstats.fights.narration import line_of
from mmstats.fights.replays import Replay
from mmstats.frames import Frame
from mmstats.rules.conditions import FATIGUE

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class AdventureReplay(Replay):
    """Its `events` have a further column, `scene`. It is a "win" if no scene that had to be won was not."""

    _scene_names: Sequence[str]

    @property
    def _frame(self) -> Frame:
        table, titles = super()._frame, [each.detail for each in self._events if each.event == "scene"]
        scenes = np.array(titles, object)[np.cumsum([each.event == "scene" for each in self._events]) - 1]
        return Frame({"scene": scenes} | {name: table[name] for name in table.names})

    @property
    def _played(self) -> list[tuple[str, Encounter, Sequence[Event]]]:
        """The name, the encounter and the events of each scene that was reached."""
        starts = [at for at, each in enumerate(self._events) if each.event == "scene"]
        scenes = zip(self._scene_names, self._encounters, pairwise([*starts, None]), strict=False)
        return [(name, each, self._events[slice(*span)]) for name, each, span in scenes]

    @property
    def _mapped(self) -> dict[str, Sequence[Event]]:
        """The events of each scene that was played on a field."""
        return {name: events for name, each, events in self._played if each.distance is not None}

    @property
    def story(self) -> str:
        """A line for each scene that was reached: its name, and its story in a few sentences."""
        from mmstats.fights.stories import story_of

        return "\n".join(
            f"{on_one_line(name)}: {story_of(each, events)}" for name, each, events in self._played
        )

    def plot(
        self, rounds: int | Iterable[int] | None = None, *, scene: str | None = None, ax: "Axes | None" = None
    ) -> "Axes":
        """The map of one `scene`, by its name; or of the last that was played on a field."""
        from mmstats.fights.maps import fight_map

        mapped, encounters = self._mapped, dict(zip(self._scene_names, self._encounters, strict=True))
        name = mapped_scene(encounters, scene)
        if scene is None:
            name = next(reversed(mapped), name)
        if name not in mapped:
            raise InputError(f"adventure {self.number} ends before the scene {quoted(name)}. Replay another.")
        events, title = mapped[name], f"{name}: adventure {self.number}"
        return fight_map(encounters[name], events, rounds, title, line_of(events[-1]).text, ax)


def mapped_scene(encounters: Mapping[str, Encounter], scene: str | None) -> str:
    """The scene so named, which must have a field; or else the first that has."""
    fielded = [name for name, each in encounters.items() if each.distance is not None]
    name = next(iter(fielded), None) if scene is None else choice("scene", scene, encounters)
    if name is None or name not in fielded:
        which = "no scene has a field" if name is None else f"the scene {quoted(name)} has no field"
        raise InputError(
            f"{which}, so there is no map. Give one with --distance 60, or distance = 60 in a scene."
        )
    return name


def _entrance(name: str, carried: Any) -> Event:
    conditions = [each for each in ("incapacitated", "staggered") if carried[each]]
    conditions += [FATIGUE[carried["fatigue"]]] * bool(carried["fatigue"])
    bruises, points = int(carried["bruises"]), int(carried["hero_points"])
    return Event(0, "enter", name, result=" and ".join(conditions) or None, amount=bruises, total=points)


def replay_of(evening: Evening, number: int) -> AdventureReplay:
    adventure, passages = evening.adventure, evening.passages(range(number, number + 1))

    def events() -> Iterator[Event]:
        for place, (parties, endings) in enumerate(passages):
            if endings[0] == NOBODY:
                return
            layout, rest = evening.layouts[place], adventure.scenes[place - 1].rest if place else None
            yield Event(0, "scene", detail=adventure.names[place], amount=rest, total=place + 1)
            yield from map(_entrance, layout.encounter.names, parties[0])
            yield from events_of(layout, evening.seeds[place], number, party=parties)

    replay = AdventureReplay._of(number, list(events()), *adventure._staged)
    replay._scene_names = adventure.names
    replay.outcome = "win" if evening.completed(evening.wins(passages))[0] else "loss"
    replay.rounds = sum(each.round for each in replay._events if each.event == "end")
    return replay
