"""The memory in which one thread plays the fights of one encounter, and tallies them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mmstats.combat.machines import Machine, usual_machine
from mmstats.combat.setup.images import START
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.lean import is_lean
from mmstats.combat.state.records import dtype_of
from mmstats.combat.state.whole_fight import Fight


class Arena:
    def __init__(
        self,
        layout: Layout,
        seed: int,
        machine: Callable[[int, bool], Machine] | None = None,
        tells: bool = False,
    ) -> None:
        """Only one that `tells` writes down the events of its fights, which the lean kernel cannot."""
        image = layout.image
        self.machine = (machine or usual_machine())(image.size, is_lean(layout.fight) and not tells)
        self.machine.memory[START : len(image.memory)] = memoryview(image.memory)[START:]
        self.fight = Fight(self.machine.memory, layout.fight.address)
        self.fight.seed = np.uint64(seed)
        self.machine.call("prepare", self.fight)
        self.fight.telling = tells

    def play(self, first: int, count: int) -> Any:
        """How each of these fights ended."""
        self.machine.call("play", self.fight, first, count)
        return self.read(self.fight.outcomes, count)

    def play_on(self, first: int, parties: Any, reached: Any) -> tuple[Any, Any]:
        """The same for a scene of some adventures, NOBODY where it is not reached; and the parties after."""
        carried = self.fight.interlude.carried
        self._view(carried, parties.size)[:] = parties.ravel()
        self._view(self.fight.outcomes, len(parties))[:] = np.where(reached, 0, NOBODY)
        return self.play(first, len(parties)), self.read(carried, parties.size).reshape(parties.shape)

    def _view(self, table: Any, count: int) -> Any:
        return np.frombuffer(self.machine.memory, table.item.dtype, min(count, len(table)), table.address)

    def read(self, table: Any, count: int | None = None) -> Any:
        """A copy of a table's first items, as an array."""
        return self._view(table, len(table) if count is None else count).copy()

    @property
    def tally(self) -> Any:
        tally = self.fight.tally
        return np.frombuffer(self.machine.memory, dtype_of(type(tally)), 1, tally.address).copy()

    @property
    def tallies(self) -> tuple[Any, Any]:
        """That of the fights, and those of the fighters."""
        return self.tally, self.read(self.fight.tallies)

    @property
    def places_of_tallies(self) -> list[tuple[int, int]]:
        """Their addresses and lengths, for whoever plays in a copy of this memory."""
        parts: tuple[Any, Any] = (self.fight.tally, self.fight.tallies)
        return [(part.address, each.nbytes) for part, each in zip(parts, self.tallies, strict=True)]

    @property
    def can_harm(self) -> Any:
        """For each fighter, whether any of its attacks could harm some foe."""
        return np.array([fighter.profile.can_harm for fighter in self.fight.fighters], bool)

    def harms(self) -> Any:
        """For each fighter and each of its foes, whether the one could harm the other."""
        self.machine.call("appraise_every_pair", self.fight)
        profiles = [each.profile for each in self.fight.fighters if not each.profile.gifts.summoned]
        kinds, sides = np.array([(each.kind, each.side) for each in profiles]).T
        return np.array([self.read(each.pairs)["affects"][kinds] > 0 for each in profiles]) & (
            sides[:, None] != sides
        )
