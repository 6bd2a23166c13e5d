"""What the map of a field shows: the opening, and each round of a replay."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.field import field_of
from mmstats.display import plural
from mmstats.errors import InputError, whole
from mmstats.fights.events import Event
from mmstats.fights.field_notes import require_field
from mmstats.fights.map_tags import Tags
from mmstats.fights.whereabouts import STATES, UNCALLED, Whereabouts
from mmstats.panels import MOST_PANELS, UP, Mark, Panel, Point, Token
from mmstats.rules.field import LINE_WIDTH

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LAST_ROUNDS = 3
_AFAR, _WIDEST_AREA = 15, 120
"""An attack over more feet gets a line. A view is not widened for a larger area."""


def outline(area: Event) -> list[Point]:
    """An area as seen from above. A cone or line that slopes looks shorter, and has a round end."""
    angles, size = np.linspace(0, 2 * np.pi, 72, endpoint=False), area.amount or 0
    ring, origin = np.column_stack([np.cos(angles), np.sin(angles)]), np.array([area.x, area.y])
    if area.to_x is None:
        return [*map(tuple, origin + size * ring)]
    step = np.array([area.to_x, area.to_y]) - origin
    flat = float(np.hypot(*step))
    x, y = step / flat if flat else (1, 0)
    slope = math.sqrt(max(1 - ((flat + 0.15) / size) ** 2, 0))  # Positions are told in tenths of a foot.
    end = (ring * (slope, 1)) @ [[x, y], [-y, x]]
    near, far = (0, size / 2) if area.detail == "cone" else (LINE_WIDTH / 2,) * 2
    points = np.vstack([origin + near * end, origin + step + far * end])
    return [*dict.fromkeys(map(tuple, points[(ring @ points.T).argmax(axis=1)]))]


class Board(Whereabouts):
    """Follows a fight's events, and gives a panel for each round."""

    def __init__(self, encounter: Encounter) -> None:
        require_field(encounter)
        super().__init__(encounter)
        self.encounter, self.field, self.tags = encounter, field_of(encounter), Tags(encounter)

    def _panel(self, heading: str, names: Iterable[str]) -> Panel:
        tasks = [(task.at, self.tags.of_tasks[task.name]) for task in self.encounter.tasks if task.at]
        panel = Panel(heading, tokens=[Token("task", (x, y), tag) for (x, y), tag in tasks])
        for name in names:
            (x, y, height), state = self.spots[name], self.states[name]
            label = state or f"{UP}{height:,.0f}" * (round(height) > 0)
            panel.tokens.append(Token(self.sides[name], (x, y), self.tags.of[name], label, bool(state)))
        panel.in_view = [each.at for each in panel.tokens]
        return panel

    def opening(self, heading: str = "") -> Panel:
        return self._panel(heading, [name for name, state in self.states.items() if state != UNCALLED])

    def rounds(self, events: Sequence[Event]) -> dict[int, Panel]:
        """Round 0 is the opening. The last is the last in which anyone does anything."""
        for each in events:
            if each.event == "enter" and "incapacitated" in (each.result or ""):
                self.states[str(each.fighter)] = "out"
        panels = {0: self.opening("The opening")}
        by_round = defaultdict[int, list[Event]](list)
        for each in events:
            if each.fighter and each.event != "round":
                by_round[each.round].append(each)
        for number in range(1, max(by_round, default=0) + 1):
            panels[number] = self._round(number, by_round[number])
        return panels

    def _round(self, number: int, events: Sequence[Event]) -> Panel:
        before, paths = dict(self.states), defaultdict[str, list[Point]](list)
        areas, shots, fleeing = list[Event](), list[tuple[Point, Point]](), set[str]()
        changed = set[str]()
        for each in events:
            name = str(each.fighter)
            start = self.spots[name][:2]
            self.follow(each)
            if each.event == "move":
                paths[name] = [*(paths[name] or [start]), self.spots[name][:2]]
                fleeing.update([name] * (each.detail == "flee"))
            elif each.event in STATES:
                changed.add(name)
            elif each.event == "area":
                areas.append(each)
            elif each.event == "attack" and not (
                areas and areas[-1].fighter == name and areas[-1].attack == each.attack
            ):
                shots.append((start, self.spots[str(each.target)][:2]))
        shown = [name for name in self.fighters if name in changed or not before[name]]
        panel = self._panel(f"Round {number}", shown)
        panel.paths = [Mark(self.sides[name], path) for name, path in paths.items()]
        panel.areas = [Mark(self.sides[str(each.fighter)], outline(each)) for each in areas if each.amount]
        panel.shots = [each for each in dict.fromkeys(shots) if math.dist(*each) > _AFAR]
        panel.fallen = [
            self.spots[name][:2] for name in before if name not in shown and before[name] == "out"
        ]
        # Minions who run would shrink the fight to a speck.
        followed = [name for name in shown if not (name in fleeing and self.fighters[name].minion)] or shown
        panel.in_view = [each.at for each in panel.tokens if each.kind == "task"]
        panel.in_view += [at for name in followed for at in paths.get(name, [self.spots[name][:2]])]
        panel.in_view += [
            at for each in areas if 0 < (each.amount or 0) <= _WIDEST_AREA for at in outline(each)
        ]
        panel.in_view = panel.in_view or [(0, 0)]
        ends = {
            state: [name for name in shown if self.states[name] == state] for state in ("out", "fled", "gone")
        }
        ends["fleeing"] = [name for name in shown if name in fleeing and not self.states[name]]
        panel.remark = " · ".join(f"{word}: {self._listed(names)}" for word, names in ends.items() if names)
        return panel

    def _listed(self, names: Sequence[str]) -> str:
        tags = [*filter(None, map(self.tags.of.get, names))][:6]
        rest = len(names) - len(tags)
        return " ".join([*tags, *[f"and {rest} more" if tags else plural(rest, "fighter")] * bool(rest)])

    def draw(self, panels: Sequence[Panel], title: str, subtitle: str, ax: "Axes | None") -> "Axes":
        from mmstats.plots.maps import field_map

        return field_map(panels, self.tags.key, self.field.room, title=title, subtitle=subtitle, ax=ax)


def opening_map(encounter: Encounter, ax: "Axes | None") -> "Axes":
    board = Board(encounter)
    subtitle = (
        f"In feet, seen from above. One can go {board.field.room:,.0f} from the middle, "
        f"and {board.field.ceiling:,} up."
    )
    return board.draw([board.opening()], f"{encounter.name}: the opening positions", subtitle, ax)


def _chosen(rounds: object, played: Sequence[int]) -> list[int]:
    """`played` starts with the opening."""
    if rounds is None:
        usual = [*played[1:]] or [0]
        return usual[: MOST_PANELS - _LAST_ROUNDS] + usual[MOST_PANELS - _LAST_ROUNDS :][-_LAST_ROUNDS:]
    several = isinstance(rounds, Iterable) and not isinstance(rounds, str)
    given = list(islice(rounds, MOST_PANELS + 1)) if several else [rounds]  # type: ignore[call-overload]
    if not 0 < len(given) <= MOST_PANELS:
        raise InputError(f"a map holds 1 to {MOST_PANELS} rounds. Choose some from 0 to {played[-1]}.")
    return sorted({whole("a round of this map", each, 0, played[-1]) for each in given})


def fight_map(
    encounter: Encounter, events: Sequence[Event], rounds: object, title: str, ending: str, ax: "Axes | None"
) -> "Axes":
    board = Board(encounter)
    panels = board.rounds(events)
    chosen = _chosen(rounds, list(panels))
    subtitle = f"{ending} A panel shows a round's moves and where they end, in feet."
    if rounds is None and len(chosen) < len(panels) - 1:
        first, last = chosen[-_LAST_ROUNDS - 1] + 1, chosen[-_LAST_ROUNDS] - 1
        left_out = f"Round {first} is" if first == last else f"Rounds {first} to {last} are"
        subtitle += f" {left_out} left out."
    return board.draw([panels[each] for each in chosen], title, subtitle, ax)
