"""One fight of the run, to step through; and the search for a usual one."""

import json
import time
from collections.abc import Generator
from typing import Any

from mmstats.browser.encounters import Keys, encounter_of
from mmstats.browser.fights import result_from
from mmstats.combat.playing import Series
from mmstats.combat.setup.layouts import Layout, layout_of
from mmstats.errors import InputError, quoted, whole
from mmstats.fights.decoding import events_of
from mmstats.fights.examples import commonest, endings_named, search
from mmstats.fights.map_tags import Tags
from mmstats.fights.maps import Board
from mmstats.fights.outcomes import FIGHT_TRIALS, checked_encounter
from mmstats.fights.replays import Replay
from mmstats.fights.steps import Stepper
from mmstats.panels import aspect_of, views
from mmstats.parallel.progress import listening
from mmstats.sampling.runs import checked_seed

_SLICE_SECONDS, _LIMITS = 0.1, (20, 2000)
"""A usual fight is chosen from fewer than on the command line, since the reader is waiting."""
_searches: dict[str, Generator[float, None, int]] = {}
"""The one that is under way, by what it looks for."""


def _search(ending: str, played: dict[str, Any]) -> Generator[float, None, int]:
    result = result_from(**played)
    name, wanted = endings_named("ending", ending, result.encounter)
    usual = commonest(result._ending_rounds, wanted)
    lengths = result._ending_rounds[usual]
    if not lengths.any():
        raise InputError(f"no fight has ended with {quoted(name)}. Choose another ending.")
    # The fights that workers have played so far need not be the first of the run.
    return search(Series(Layout(result.encounter), played["seed"], 1), FIGHT_TRIALS, usual, lengths, _LIMITS)


def usual(ending: str, **played: Any) -> dict[str, Any]:
    """Searches for a moment, so that the verdict is never kept waiting. Ask until there is a `number`."""
    key = json.dumps([ending, played])
    steps = _searches.pop(key, None) or _search(ending, played)
    _searches.clear()
    due = time.perf_counter() + _SLICE_SECONDS
    with listening(None):  # A search outlives the request that began it.
        try:
            share = next(steps)
            while time.perf_counter() < due:
                share = next(steps)
        except StopIteration as end:
            return {"share": 1, "number": end.value}
    _searches[key] = steps
    return {"share": share, "number": None}


def replay(encounter: Keys, seed: int, number: int) -> dict[str, Any]:
    checked = checked_encounter(encounter_of(encounter))
    number = whole("the fight's number", number, 0, FIGHT_TRIALS - 1)
    events = events_of(layout_of(checked), checked_seed(seed), number)
    told, tags, stepper = Replay._of(number, events, checked), Tags(checked), Stepper(checked)
    fighters = [
        {"name": name, "side": stepper.sides[name], "tag": tags.of[name], "start": stepper.state(name)}
        for name in stepper.names
    ]
    field = None
    if checked.distance is not None:
        tasks = [each for each in checked.tasks if each.at]
        panels = [*Board(checked).rounds(events).values()]
        field = {
            "views": [each.tolist() for each in views(panels, aspect_of(panels))],
            "tasks": [{"name": each.name, "tag": tags.of_tasks[each.name], "at": each.at} for each in tasks],
        }
    return {name: getattr(told, name) for name in ("number", "outcome", "ending", "rounds", "story")} | {
        "fights": FIGHT_TRIALS,
        "fighters": fighters,
        "field": field,
        "steps": list(stepper.steps(events)),
    }
