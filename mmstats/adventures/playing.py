"""Many adventures on threads. Each thread plays some parties through one scene after another."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import add
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.codes import NOBODY, WIN
from mmstats.combat.state.parties import PARTIES, Carried
from mmstats.combat.state.records import dtype_of
from mmstats.parallel.progress import tracked
from mmstats.parallel.workers import cores, in_threads

STATES = ("out", "staggered", "bruises", "fatigue", "hero_points", "luck")
"""What is added up of each hero as it enters a scene."""
_FIGHTERS_A_BATCH = 20_000


class Passage(NamedTuple):
    """Some adventures at one scene: the parties as they enter, and the endings; NOBODY if not reached."""

    parties: Any
    endings: Any


class Totals(NamedTuple):
    won: int
    completed: int
    endings: Any
    """By scene, and by ending as the kernel numbers them."""
    states: Any
    """By scene, state and hero."""
    through: tuple[Any, ...]
    """If it is asked for: by batch, whether each adventure was got through."""


class Evening:
    """The scenes of an adventure, laid out for the kernel."""

    def __init__(self, adventure: Adventure, encounters: Sequence[Encounter], seed: int) -> None:
        self.adventure, first = adventure, encounters[0]
        self.layouts = [
            Layout(_with_points(each) if place else each, scene)
            for place, (each, scene) in enumerate(zip(encounters, adventure.scenes, strict=True))
        ]
        # The first scene has the dice that a fight with this seed has.
        later = np.random.SeedSequence(seed, spawn_key=[2]).generate_state(len(encounters) - 1, np.uint64)
        self.seeds = [seed, *map(int, later)]
        self.party = np.zeros(len(first.heroes), dtype_of(Carried))
        for name in ("bruises", "staggered", "fatigue"):
            self.party[name] = [getattr(hero, name) for hero in first.heroes]
        self.party["luck"] = [hero.advantage("Luck") for hero in first.heroes]
        self.party["hero_points"] = list(map(first._hero_points_of, range(len(first.heroes))))
        self.idle = SimpleQueue[list[Arena]]()

    def passages(self, numbers: range) -> list[Passage]:
        try:
            arenas = self.idle.get_nowait()
        except Empty:
            arenas = list(map(Arena, self.layouts, self.seeds))
        parties, going, found = np.tile(self.party, (len(numbers), 1)), np.ones(len(numbers), bool), []
        for arena, layout, scene in zip(arenas, self.layouts, self.adventure.scenes, strict=True):
            endings, after = arena.play_on(numbers.start, parties, going)
            found.append(Passage(parties, endings))
            parties, going = after, going & ((layout.results[endings] == WIN) | (not scene.must_win))
        self.idle.put(arenas)
        return found

    def batches(self, trials: int) -> Iterator[range]:
        size = min(max(_FIGHTERS_A_BATCH // sum(each.size for each in self.layouts), 1), PARTIES)
        return (range(start, min(start + size, trials)) for start in range(0, trials, size))

    def wins(self, passages: Sequence[Passage]) -> Any:
        """By scene and adventure."""
        pairs = zip(self.layouts, passages, strict=True)
        return np.array(
            [(each.endings != NOBODY) & (layout.results[each.endings] == WIN) for layout, each in pairs]
        )

    def completed(self, wins: Any) -> Any:
        return wins[[scene.must_win for scene in self.adventure.scenes]].all(axis=0)

    def _totals(self, listing: bool, numbers: range) -> Totals:
        passages, most = self.passages(numbers), max(len(each.results) for each in self.layouts)
        wins, endings, states = self.wins(passages), [], []
        for parties, ended in passages:
            there = parties[ended != NOBODY]
            endings.append(np.bincount(ended[ended != NOBODY], minlength=most))
            fields = ("incapacitated", *STATES[1:])
            states.append([there[name].sum(axis=0, dtype=np.int64) for name in fields])
        through = self.completed(wins)
        return Totals(
            wins.all(axis=0).sum(), through.sum(), np.array(endings), np.array(states), (through,) * listing
        )

    def totals(self, trials: int, workers: int | None, label: str, listing: bool = False) -> Totals:
        count = -(-trials // len(next(self.batches(trials))))
        batches = iter(
            tracked(
                in_threads(partial(self._totals, listing), self.batches(trials), workers or cores()),
                count,
                label,
            )
        )
        total = next(batches)
        for each in batches:
            total = Totals(*map(add, total, each))
        return total


def _with_points(encounter: Encounter) -> Encounter:
    """Any hero may have been given points by now, and must know what it can do with them."""
    heroes = [each if each.hero_points != 0 else each._with(hero_points=1) for each in encounter.heroes]
    return encounter._with(heroes=tuple(heroes))
