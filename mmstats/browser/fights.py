"""Fights that the page's workers play, each on a copy of the kernel's memory, and what their tallies mean."""

from functools import lru_cache
from typing import Any

import numpy as np

from mmstats.browser.encounters import Keys, encounter_of
from mmstats.browser.requests import decoded, encoded
from mmstats.characters.encounters import Encounter
from mmstats.combat.kernel_file import kernel_bytes
from mmstats.combat.playing import Series
from mmstats.combat.setup.images import START
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.lean import is_lean
from mmstats.combat.state.whole_fight import BATCH
from mmstats.exact.duels import solve
from mmstats.fights import verdicts
from mmstats.fights.field_notes import HOW_TO_ASK
from mmstats.fights.outcomes import FIGHT_TRIALS, FightResult, checked_encounter
from mmstats.fights.tables import grouped
from mmstats.sampling.runs import checked_seed

_solved = lru_cache(1)(solve)


@lru_cache(1)
def _series(encounter: Encounter, seed: int) -> Series:
    return Series(Layout(checked_encounter(encounter)), checked_seed(seed))


def kernel(lean: bool) -> str:
    return encoded(kernel_bytes(lean))


def start(encounter: Keys, seed: int) -> dict[str, Any]:
    """What a worker needs: the memory before `prepare`, and the places of the tallies in it."""
    series = _series(encounter_of(encounter), seed)
    layout, (arena,) = series.layout, series.arenas[:1]
    layout.fight.seed = arena.fight.seed
    return {
        "lean": is_lean(layout.fight),
        "size": layout.image.size,
        "start": START,
        "image": encoded(layout.image.memory[START:]),
        "fight": layout.fight.address,
        "tallies": arena.places_of_tallies,
        "trials": FIGHT_TRIALS,
        "batch": BATCH,
    }


def result_from(encounter: Keys, seed: int, trials: int, tallies: list[list[str]]) -> FightResult:
    """`tallies` has those of each worker."""
    checked = encounter_of(encounter)
    series = _series(checked, seed)
    tally, fighters = (each.dtype for each in series.arenas[0].tallies)
    read = [(np.frombuffer(decoded(a), tally), np.frombuffer(decoded(b), fighters)) for a, b in tallies]
    return FightResult(checked, seed, series.added_up(trials, read), _solved(checked))


def figures(**played: Any) -> dict[str, Any]:
    """What can be told at once, with no further fights."""
    result = result_from(**played)
    scene = result.encounter._is_scene
    return {name: getattr(result, name) for name in result._measures} | {
        "trials": result.trials,
        "word": result._word,
        "scale": verdicts.VERDICTS,
        "advice": verdicts.counsel(result),
        "not_modelled": result.not_modelled,
        "rounds": result._rounds,
        "fighters": grouped(result._frame),
        "casualties": result._casualties,
        "endings": result._endings if scene else [],
        "tasks": result._tasks if scene else [],
    }


def warnings(**played: Any) -> tuple[str, ...]:
    """The one part of the explanation that needs no further fights."""
    return result_from(**played).warnings


def explanation(**played: Any) -> dict[str, Any]:
    """What needs further fights, with stand-ins and with flyers placed the other way."""
    result = result_from(**played)
    caveats = [each.replace(HOW_TO_ASK, "Try it on a field, in the settings.") for each in result.caveats]
    names = ("verdict", "doubt", "warnings", "not_modelled")
    return {name: getattr(result, name) for name in names} | {"caveats": caveats}
