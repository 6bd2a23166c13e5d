"""What makes an encounter a scene: endings, tasks, and fighters who arrive or flee."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from mmstats.characters import names
from mmstats.characters.orders import Roll, Sides
from mmstats.characters.values import Value, field, number, one_of, position, text
from mmstats.errors import LIMIT, InputError, at, choice, quoted
from mmstats.formulas import COUNTS, checked_formula, fault, naming_steps, program_of
from mmstats.rules.options import Rules

RESULTS = ("win", "loss", "stalemate")
USUAL_ENDINGS = ("Villains defeated", "Heroes defeated", "Stalemate")
"""The names of those that every fight has, in the order of RESULTS."""


def _require(value: Value, example: str, *keys: str) -> None:
    for key in keys:
        if getattr(value, key) is None:
            raise InputError(f"{key} is missing. It needs {', '.join(keys)}, as in {example}.")


class Ending(Value):
    """A way for a fight to end, besides a side's having nobody standing.

    Attributes:
        name: What results call it; its formula, if left out.
        when: A formula, tested as each round starts and after each turn.
        result: "win", "loss" or "stalemate", for the heroes.
    """

    name: str = field(text)
    when: str = field(checked_formula)
    result: str = field(one_of(RESULTS))

    def _derive(self) -> None:
        _require(self, '{when = "round > 8", result = "loss"}', "when", "result")
        self._set(name=self.name or self.when)
        for step in program_of(self.when):
            if step.word in COUNTS and step.name is None:
                problem = f"when: an ending is nobody's own, so say whom, as in {step.word}('villains')."
                raise fault(self.when, step.span, problem)


class Task(Value):
    """Work that takes standard actions and checks.

    Attributes:
        by: A fighter with its numbered copies, or a side: each works at it until it is done. If left out,
            the standing hero who is best at it does.
        skill: The skill, ability or defense that is rolled.
        at: Where on a field a worker must be, as [x, y] in feet; anywhere unless given.
        successes: The degrees of success that it takes, added up over all the checks.
    """

    name: str = field(text)
    by: str | None = field(text)
    skill: str = field(names.trait)
    dc: int = field(number())
    at: tuple[int, int] | None = field(position)
    successes: int = field(number(1, LIMIT), 1)

    def _derive(self) -> None:
        _require(self, '{name = "Cut the rope", skill = "Athletics", dc = 20}', "name", "skill", "dc")


class Setting(Sides, Protocol):
    """What is read of an `Encounter`, which checks itself with this module."""

    endings: tuple[Ending, ...]
    tasks: tuple[Task, ...]
    rules: Rules


class Owned(NamedTuple):
    """A formula, and where the user wrote it."""

    holder: str
    formula: str


def arrival_formula(arrives: int | str) -> str:
    return arrives if isinstance(arrives, str) else f"round >= {arrives}"


def scene_formulas(encounter: Setting, roll: Roll) -> Iterator[Owned]:
    for ending in encounter.endings:
        yield Owned(f"the ending {quoted(ending.name)}", ending.when)
    for name, fighter in zip(roll.names, roll.fighters, strict=True):
        if fighter.arrives is not None:
            yield Owned(f"{name}: arrives", arrival_formula(fighter.arrives))
        if fighter.flees is not None:
            yield Owned(f"{name}: flees", fighter.flees)


def formulas_of(encounter: Setting, roll: Roll) -> Iterator[Owned]:
    yield from scene_formulas(encounter, roll)
    for rule in encounter.rules.custom:
        yield Owned(f"the rule {quoted(rule.name)}", rule.to)


def task_number(tasks: Sequence[Task], name: Any) -> int:
    known = [task.name for task in tasks]
    return known.index(choice("task", name, known))


def workers_of(task: Task, roll: Roll) -> list[int]:
    """The places of those who may work at it, and can roll its check."""
    named = roll.group(task.by or "heroes")
    return [place for place in named if roll.fighters[place].bonus(task.skill) is not None]


def check_scene(encounter: Setting) -> None:
    """Refuse a name that means nobody, a task that nobody could do, and names that repeat."""
    roll = Roll(encounter)
    refuse_repeats("ending", [*USUAL_ENDINGS, *(each.name for each in encounter.endings)])
    refuse_repeats("task", [each.name for each in encounter.tasks])
    for task in encounter.tasks:
        with at(f"the task {quoted(task.name)}"):
            check_workers(task, roll)
    for rule in encounter.rules.custom:
        with at(f"the rule {quoted(rule.name)}: who"):
            roll.group(rule.who or "heroes")
    for formula, holder in {formula: holder for holder, formula in formulas_of(encounter, roll)}.items():
        with at(holder):
            check_names(formula, [each.name for each in encounter.tasks], roll)


def check_workers(task: Task, roll: Roll) -> None:
    if not workers_of(task, roll):
        raise InputError(
            f"{task.by or 'the heroes'} cannot roll {task.skill}: it needs training, or an ability "
            "that is absent. Give ranks in it, or name another skill or fighter."
        )


def check_names(formula: str, tasks: Sequence[str], roll: Roll) -> None:
    """Refuse a formula that names an unknown fighter or task."""
    for step in naming_steps(formula):
        try:
            choice("task", step.name, tasks) if step.word == "done" else roll.group(str(step.name))
        except InputError as error:
            raise fault(formula, step.span, error) from None


def refuse_repeats(what: str, given: Sequence[str]) -> None:
    lowered = [name.casefold() for name in given]
    for place, name in enumerate(lowered):
        if name in lowered[:place]:
            raise InputError(
                f"there is already a{'n' * (what == 'ending')} {what} {quoted(given[place])}. Rename one."
            )
