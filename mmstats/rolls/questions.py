"""What every question about dice has in common, so that one sweep serves them all."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np

from mmstats.errors import InputError
from mmstats.rolls.arguments import ARGUMENTS, checked_rules
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance, Estimate, Figures
from mmstats.sampling.experiments import Distribution
from mmstats.sampling.runs import ROLL_TRIALS, Run, checked_seed, checked_trials

Function = TypeVar("Function", bound=Callable[..., Any])
SETTINGS = ("rules", "trials", "seed")
QUESTIONS: dict[Callable[..., Any], type["Question"]] = {}


class Measure(NamedTuple):
    """A figure that a question yields; with `shown_with`, printed only if such an argument is given."""

    label: str
    kind: type[Estimate] = Chance
    shown_with: tuple[str, ...] = ()


class Question:
    """One call's arguments and the way to answer them.

    In a sweep one instance stands for many `cells`, and its whole-number arguments are arrays.
    """

    function: ClassVar[Callable[..., Any]]
    measures: ClassVar[Mapping[str, Measure]]
    """The first is the headline."""
    outcome_name: ClassVar[str] = "outcome"

    def __init__(self, arguments: Mapping[str, Any], rules: Rules, run: Run, cells: int = 1) -> None:
        self.arguments, self.rules, self.run, self.cells = arguments, rules, run, cells
        self.asked = SimpleNamespace(**arguments)
        self.notes: list[str] = []
        self.unused: dict[str, str] = {}
        self.prepare()

    @classmethod
    def answers(cls, function: Function) -> Function:
        """Marks the public function that asks this question."""
        cls.function = function
        QUESTIONS[function] = cls
        return function

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return _defaults(cls.function)

    @classmethod
    def checked(cls, name: str, value: Any) -> Any:
        if value is inspect.Parameter.empty:
            raise missing(name)
        return (
            value if value is None and cls.defaults()[name] is None else ARGUMENTS[name].checked(name, value)
        )

    @classmethod
    def ask(cls, call: Mapping[str, Any]) -> Self:
        """The question that a public function was called with, from its `locals()`."""
        arguments = {name: cls.checked(name, call[name]) for name in cls.defaults()}
        run = Run(checked_trials(call["trials"], ROLL_TRIALS), checked_seed(call["seed"]))
        question = cls(arguments, checked_rules(call["rules"]), run)
        refuse_unused(question.unused)
        return question

    def prepare(self) -> None:
        """Work out what will be rolled, and refuse what cannot be. Rolls nothing."""
        raise NotImplementedError

    @property
    def cells_at_once(self) -> int:
        """How many cells one instance should stand for."""
        return 1

    def release(self) -> None:
        """Drop the tables that were worked out. Any that refer back here would wait for the collector."""

    def title(self) -> str:
        raise NotImplementedError

    def figures(self, measure: str) -> Figures:
        """A measure, with one entry for each cell."""
        raise NotImplementedError

    def outcomes(self) -> Distribution:
        raise NotImplementedError

    def outcome_label(self, value: int) -> int | str:
        return value

    @cached_property
    def given(self) -> list[str]:
        """The arguments that differ from their defaults."""
        defaults = self.defaults()
        return [name for name, value in self.arguments.items() if _differs(value, defaults[name])]

    def need(self, *names: str) -> None:
        for name in names:
            if getattr(self.asked, name) is None:
                raise missing(name)

    def cannot_use(self, reason: str, *names: str) -> None:
        """Record arguments that would be ignored here. They are refused unless another cell uses them."""
        self.unused |= {name: reason for name in names if name in self.given and name not in self.unused}

    def changes_nothing(self, reason: str, *names: str) -> None:
        """Tell the user of true facts, such as a target's bruises, that the rules make irrelevant here."""
        self.notes += [f"{name} changes nothing here: {reason}." for name in names if name in self.given]


def missing(name: str) -> InputError:
    meaning = ARGUMENTS[name].help
    return InputError(f"{name} is missing: give {meaning[0].lower()}{meaning[1:]}")


def refuse_unused(unused: Mapping[str, str]) -> None:
    for name, reason in unused.items():
        raise InputError(f"{name} cannot be used here: {reason}. Leave it out.")


def first_where(broken: Any, *values: Any) -> list[int] | None:
    """The values in the first cell where something is broken, for an error message."""
    if not np.count_nonzero(broken):
        return None
    broken, *columns = (np.ravel(column) for column in np.broadcast_arrays(broken, *values))
    return [int(column[np.argmax(broken)]) for column in columns]


def _differs(value: Any, default: Any) -> bool:
    return bool((value != default).any() if isinstance(value, np.ndarray) else value != default)


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters
    return {name: parameter.default for name, parameter in parameters.items() if name not in SETTINGS}
