"""What a scene's endings make of each fighter's fall and each task, found by trying them.

The formulas are worked out for imagined states: in a few rounds, with the tasks done or not, and with more
and more of a named group hurt or dropped. Everybody is taken to have arrived.
"""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import RESULTS, task_number, workers_of
from mmstats.combat.setup.formulas import turning_rounds
from mmstats.combat.state import scenes
from mmstats.combat.state.codes import BYSTANDERS, VILLAINS
from mmstats.formulas import COUNTS, Step, naming_steps
from mmstats.rules.arithmetic import evaluate

_WORTH = dict(zip(RESULTS, (1, -1, 0), strict=True))
_BADLY_BRUISED = 30
_MOST_ROUNDS, _MOST_COUNTS, _MOST_GROUPS = 6, 12, 24


class Stakes(NamedTuple):
    stake: list[float]
    """By place, as is the next. `Role` says what they mean."""
    wanted: list[int]
    purposes: list[int]
    """By task."""
    chased: list[bool]


class _Trial:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter, self.roll, self.size = encounter, Roll(encounter), len(encounter.fighters)
        self.flights = {each.flees for each in encounter.fighters if each.flees}
        self.texts = [*(each.when for each in encounter.endings), *sorted(self.flights)]
        turning = sorted({each for text in self.texts for each in turning_rounds(text)})
        self.rounds = [1, *turning[:: len(turning) // _MOST_ROUNDS + 1], *turning[-1:]]

    def marked(self, places: Sequence[int]) -> Any:
        marks = np.zeros(self.size, bool)
        marks[list(places)] = True
        return marks

    def worth(self, side: int, rounds: Any, done: Any, out: Any, hurt: Any, gone: Sequence[int] = ()) -> Any:
        """To a side: 1 where it wins, -1 where it loses. The last axis is of tasks or of places."""
        rounds, fled = np.asarray(rounds)[..., None], self.marked(gone)

        def meaning(step: Step, fled: Any) -> Any:
            if step.word == "round":
                return rounds
            if step.word == "done":
                return done[..., [task_number(self.encounter.tasks, step.name)]]
            counts = {"out": out, "fled": fled, "standing": ~(out | fled), "staggered": hurt | out}
            each = counts.get(step.word, _BADLY_BRUISED * (hurt | out))
            return each[..., list(self.roll.group(step.name))].sum(-1, keepdims=True) if step.name else each

        for text in sorted(self.flights) * 2:  # One flight may set off another.
            owners = np.array([each.flees == text for each in self.encounter.fighters])
            fled = fled | (owners & ~out & (evaluate(text, partial(meaning, fled=fled)) != 0))
        heroes, villains = ((out | fled)[..., list(each)].all(-1, keepdims=True) for each in self.roll.sides)
        worth = np.where(heroes, -1, 1 * villains) + 0 * rounds + 0 * done.sum(-1, keepdims=True)
        for ending in reversed(self.encounter.endings):
            worth = np.where(evaluate(ending.when, partial(meaning, fled=fled)), _WORTH[ending.result], worth)
        return worth[..., 0] * (-1 if side == VILLAINS else 1)

    def groups(self) -> list[tuple[int, ...]]:
        """Those that a formula counts, each within one side."""
        named = (step.name for text in self.texts for step in naming_steps(text) if step.word in COUNTS)
        groups = [list(self.roll.group(str(name))) for name in named]
        groups += [
            [at for at, each in enumerate(self.encounter.fighters) if each.flees == text]
            for text in self.flights
        ]
        parts = {
            tuple(at for at in group if self.roll.side_of(at) == side)
            for group in groups
            for side in range(3)
        }
        return sorted(filter(None, parts), key=lambda group: (len(group), group))[:_MOST_GROUPS]

    def stake(self, group: tuple[int, ...], groups: list[tuple[int, ...]]) -> float:
        """One over the falls that tell, or less than 0 if its foes can only lose by them."""
        side = self.roll.side_of(group[0])
        foes = VILLAINS if side == BYSTANDERS else 1 - side
        team = self.marked((*self.roll.sides, self.roll.bystanders)[side])
        rivals = [
            each for each in groups if self.roll.side_of(each[0]) == side and not set(each) & set(group)
        ]
        counts = sorted({*range(min(len(group), _MOST_COUNTS)), len(group)})
        struck = np.array([self.marked(group[:count]) for count in counts])
        settings = list(product(self.rounds, (False, True)))
        rounds = np.array([[round] for round, _ in settings])
        done = np.array([[[finished] * len(self.encounter.tasks)] for _, finished in settings], bool)
        for others in ((), *rivals, [at for each in rivals for at in each]):
            before = self.marked(others) & np.ones_like(struck)
            dropped = self.worth(foes, rounds, done, before | struck, before)
            gains = np.maximum(dropped, self.worth(foes, rounds, done, before, struck)) > dropped[:, :1]
            # Dropping a whole side wins any fight, and says nothing of this one.
            helps = gains.any(axis=0) & ((side == BYSTANDERS) | ((before | struck) != team).any(axis=1))
            if helps.any():
                return float(1 / (counts[helps.argmax()] + len(others)))
            going = dropped[:, 0] == 0
            if not others and going.any() and (dropped[going, 1] < 0).all():
                return -1.0
        return 0.0

    def is_chased(self, place: int) -> bool:
        """Whether its foes are worse off if it gets away than if it falls."""
        side, nobody = self.roll.side_of(place), self.marked(())
        foes, done = (
            VILLAINS if side == BYSTANDERS else 1 - side,
            np.zeros((1, len(self.encounter.tasks)), bool),
        )
        dropped = self.worth(foes, self.rounds, done, self.marked([place]), nobody)
        return bool((self.worth(foes, self.rounds, done, nobody, nobody, [place]) < dropped).any())

    def purpose(self, task: int, marks: Any) -> int:
        side = self.roll.side_of(workers_of(self.encounter.tasks[task], self.roll)[0]) % BYSTANDERS
        foes, nobody = self.marked(self.roll.sides[1 - side]), self.marked(())
        this = np.arange(len(self.encounter.tasks)) == task
        # By: this task done or not, the others done or not, who is out, and the round.
        done = np.array([[this & False, ~this], [this, this | True]])[:, :, None, None]
        out = np.array([nobody, marks & foes, foes])[:, None]
        without, with_it = self.worth(side, self.rounds, done, out, nobody)
        gains = with_it > without
        if gains[:, -1, 0].any():
            return scenes.NEEDED
        if (gains & (with_it > 0))[:, :2, 0].any():
            return scenes.WINS
        return scenes.AVERTS if gains.any() else scenes.AS_TOLD


def stakes_of(encounter: Encounter) -> Stakes:
    trial = _Trial(encounter)
    groups, stake = trial.groups(), np.zeros(trial.size)
    for group in groups:
        found, places = trial.stake(group, groups), list(group)
        stake[places] = np.where(
            stake[places] < 0, -1, found if found < 0 else np.maximum(stake[places], found)
        )
    wanted = np.where(stake < 0, scenes.SPARED, 0)
    for side, team in enumerate((*trial.roll.sides, trial.roll.bystanders)):
        own = stake[list(team)]
        if (own > 0).any() and (side == BYSTANDERS or own.min() < own.max()):
            levels = np.where(own == own.max(), scenes.MARK, scenes.LESSER_MARK * (own > max(own.min(), 0)))
            wanted[list(team)] += levels
    purposes = [trial.purpose(task, stake > 0) for task in range(len(encounter.tasks))]
    runs = encounter.distance is not None
    chased = [bool(runs and each.flees and trial.is_chased(at)) for at, each in enumerate(encounter.fighters)]
    return Stakes(stake.clip(0).tolist(), wanted.tolist(), purposes, chased)
