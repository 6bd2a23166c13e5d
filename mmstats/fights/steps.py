"""A fight as steps to look at one by one: each turn's lines, what it draws, and whom it changes."""

from collections.abc import Iterator, Sequence
from typing import Any

from mmstats.characters.encounters import Encounter
from mmstats.fights.ailments import Ailments
from mmstats.fights.events import Event
from mmstats.fights.maps import outline
from mmstats.fights.narration import line_of
from mmstats.fights.turns import Turn, turns_of
from mmstats.fights.whereabouts import Whereabouts

_STRIKES = {"attack", "secondary effect", "aura", "feint", "demoralize", "daze", "nullify", "trip check"}
_HELPS = {"healing", "aid", "wake", "leadership", "deflect", "cover", "interpose"}
_MISSES = ("miss", "fumble", "failure")


class Stepper(Whereabouts):
    """`steps` goes through one fight, once. Fighters are told by their places in `names`."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.names = list(self.fighters)
        self.places = {name: place for place, name in enumerate(self.names)}
        self.ailments = {name: Ailments.of(each) for name, each in self.fighters.items()}

    def state(self, name: str) -> dict[str, Any]:
        own = self.ailments[name]
        told = {"away": self.states[name], "bruises": own.bruises, "conditions": own.conditions}
        return told | {"at": self.spots.get(name)}

    def steps(self, events: Sequence[Event]) -> Iterator[dict[str, Any]]:
        turns, last = turns_of(events), {name: self.state(name) for name in self.names}
        # An idle bystander's turn leaves no line, so it is taken to come at the end of the round.
        silent = set(self.names) - {each.fighter for each in events if each.event == "initiative"}
        for turn, after in zip(turns, [*turns[1:], None], strict=True):
            touched = {name for each in turn.events for name in (each.fighter, each.target) if name}
            drawn = self._play(turn)
            following = after.events[0].event if after else "end"
            ended = {turn.actor} - {None}
            ended |= silent if following == "round" and turn.events[0].round else set()
            for name in map(str, ended):
                self.ailments[name].end_turn()
                touched.add(name)
            now = {name: state for name in sorted(touched) if (state := self.state(name)) != last[name]}
            last |= now
            yield drawn | {
                "round": turn.events[0].round,
                "actor": self.places.get(turn.actor or ""),
                "lines": [line_of(each)._asdict() for each in turn.events],
                "changes": [state | {"fighter": self.places[name]} for name, state in now.items()],
            }

    def _play(self, turn: Turn) -> dict[str, Any]:
        paths, areas, arrows = dict[str, list[Any]](), [], dict[tuple[str, str], str]()
        for each in turn.events:
            name = str(each.fighter)
            if each.event == "move":
                paths.setdefault(name, [self.spots[name][:2]]).append((each.x, each.y))
            elif each.event == "area" and each.amount:
                points = [(round(x, 1), round(y, 1)) for x, y in outline(each)]
                areas.append({"fighter": self.places[name], "points": points})
            elif each.target and each.target != name and each.event in _STRIKES | _HELPS:
                kind = "help" if each.event in _HELPS else "miss" if each.result in _MISSES else "hit"
                if arrows.get((name, each.target)) != "hit":  # One hit among several tries is what matters.
                    arrows[name, each.target] = kind
            self.follow(each)
            if sufferer := each.target if each.event == "leadership" else each.fighter:
                self.ailments[sufferer].follow(each)
        return {
            "paths": [{"fighter": self.places[name], "points": points} for name, points in paths.items()],
            "areas": areas,
            "arrows": [
                {"from": self.places[one], "to": self.places[other], "kind": kind}
                for (one, other), kind in arrows.items()
            ],
        }
