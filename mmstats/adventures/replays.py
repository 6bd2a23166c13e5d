"""One adventure, told scene by scene."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mmstats.adventures.playing import Evening
from mmstats.combat.state.codes import NOBODY
from mmstats.fights.decoding import events_of
from mmstats.fights.events import Event
from mmstats.fights.replays import Replay
from mmstats.frames import Frame
from mmstats.rules.conditions import FATIGUE


class AdventureReplay(Replay):
    """Its `events` have a further column, `scene`. It is a "win" if no scene that had to be won was not."""

    @property
    def _frame(self) -> Frame:
        table, titles = super()._frame, [each.detail for each in self._events if each.event == "scene"]
        scenes = np.array(titles, object)[np.cumsum([each.event == "scene" for each in self._events]) - 1]
        return Frame({"scene": scenes} | {name: table[name] for name in table.names})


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

    replay = AdventureReplay._of(number, list(events()))
    replay.outcome = "win" if evening.completed(evening.wins(passages))[0] else "loss"
    replay.rounds = sum(each.round for each in replay._events if each.event == "end")
    return replay
