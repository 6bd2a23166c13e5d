"""Formulas as the kernel's records."""

from collections.abc import Callable
from functools import cache
from typing import Any

from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import task_number
from mmstats.combat.setup.images import Image
from mmstats.combat.state import formulas
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.combat.state.formulas import Formula
from mmstats.combat.state.records import Short, fill
from mmstats.formulas import COUNTS, OPERATIONS, Step, program_of

_CODES = {word: code for code, word in enumerate((*OPERATIONS, "if", "number", "round", *COUNTS, "done"))}
_CHANGES = {"<": (0,), ">=": (0,), "<=": (1,), ">": (1,), "==": (0, 1), "!=": (0, 1)}
"""For `round` compared with a number: how far past that number the answer changes."""


class Formulas:
    """Lays out each formula of an encounter once."""

    def __init__(self, image: Image, encounter: Encounter) -> None:
        self.image, self.tasks, self.roll = image, encounter.tasks, Roll(encounter)
        self.record, self._places = cache(self._record), cache(self._listed)

    def _listed(self, name: str) -> Any:
        return self.image.listing(Short, list(self.roll.group(name)))

    def fields(self, step: Step) -> dict[str, Any]:
        fields = {"code": _CODES[step.word], "number": step.number}
        if step.word == "done":
            return fields | {"number": task_number(self.tasks, step.name)}
        return fields | ({"places": self._places(step.name)} if step.name else {})

    def _record(self, text: str) -> Formula:
        return self.laid_out(text, self.fields)

    def laid_out(self, text: str, fields_of: Callable[[Step], dict[str, Any]]) -> Formula:
        program, steps = program_of(text), list[dict[str, Any]]()
        for step in program:
            if step.word in OPERATIONS and steps[-1]["code"] == formulas.NUMBER:
                steps[-1] |= {"code": _CODES[step.word], "with_number": 1}
            else:
                steps.append(fields_of(step))
        record: Formula = self.image.table(Formula, 1)[0]
        record.steps = self.image.table(formulas.Step, len(steps))
        record.personal = any(step.word in COUNTS and step.name is None for step in program)
        for laid, fields in zip(record.steps, steps, strict=True):
            fill(laid, **fields)
        return record


def turning_rounds(text: str) -> set[int]:
    """The rounds in which time alone could change a formula."""
    program, rounds = program_of(text), set[int]()
    for at, step in enumerate(program):
        if step.word != "round":
            continue
        match program[at + 1 : at + 3]:
            case Step("number", number), Step(sign) if sign in _CHANGES:
                rounds.update(number + further for further in _CHANGES[sign])
            case _:
                return set(range(2, ROUND_LIMIT + 1))
    return {each for each in rounds if 1 < each <= ROUND_LIMIT}
