"""In which fights a formula comes to hold."""

from typing import Any

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.events import RULE
from mmstats.combat.state.whole_fight import LOG
from mmstats.fights.events import Entry

_KIND, _DETAIL = map(Entry._fields.index, ("kind", "detail"))


def sightings(encounter: Encounter, formula: str, trials: int, seed: int) -> Any:
    """For each fight, whether the formula holds as some turn starts.

    A custom rule waits for it, and shows in the log. An ending would do, but fighters play to endings.
    """
    custom = encounter.rules.custom
    watcher = {"changes": "turns", "to": f"(0 if value else 1) if {formula} else value", "uses": 1}
    arena = Arena(
        Layout(encounter.replace(rules=encounter.rules.replace(custom=[*custom, watcher]))), seed, tells=True
    )
    fight = arena.fight

    def is_seen(number: int) -> bool:
        start = 0
        while not start or fight.told > start:
            fight.told, fight.told_from = 0, start
            arena.play(number, 1)
            log = arena.read(fight.log, fight.told - start)
            kind, detail = (log[log.dtype.names[at]] for at in (_KIND, _DETAIL))
            if ((kind == RULE) & (detail == len(custom))).any():
                return True
            start += LOG
        return False

    return np.array([is_seen(number) for number in range(trials)])
