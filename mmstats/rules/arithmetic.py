"""What a formula's program works out to, on numbers and arrays alike."""

from collections.abc import Callable

import numpy as np

from mmstats.formulas import LARGEST, OPERATIONS, Step, program_of
from mmstats.rules import Ints
from mmstats.rules.checks import pick

ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, BELOW, AT_MOST, ABOVE, AT_LEAST = range(9)
EQUAL, UNEQUAL, AND, OR, LEAST, GREATEST = range(9, len(OPERATIONS))


def _held(number: Ints) -> Ints:
    return np.minimum(np.maximum(number, -LARGEST), LARGEST)


def operate(operation: int, left: Ints, right: Ints) -> Ints:
    """One of OPERATIONS, by its place there. Dividing by zero gives 0, and nothing can overflow."""
    if operation == ADD:
        return _held(left + right)
    if operation == SUBTRACT:
        return _held(left - right)
    if operation == MULTIPLY:
        return _held(left * right)
    if operation == DIVIDE:
        return left // (right + (right == 0)) * (right != 0)
    if operation == REMAINDER:
        return left % (right + (right == 0))
    if operation == BELOW:
        return 1 * (left < right)
    if operation == AT_MOST:
        return 1 * (left <= right)
    if operation == ABOVE:
        return 1 * (left > right)
    if operation == AT_LEAST:
        return 1 * (left >= right)
    if operation == EQUAL:
        return 1 * (left == right)
    if operation == UNEQUAL:
        return 1 * (left != right)
    if operation == AND:
        return 1 * (left != 0) * (right != 0)
    if operation == OR:
        return 1 - 1 * (left == 0) * (right == 0)
    return np.minimum(left, right) if operation == LEAST else np.maximum(left, right)


def evaluate(formula: str, meaning: Callable[[Step], Ints]) -> Ints:
    """Outside the kernel. `meaning` gives the number or the array that each word stands for."""
    stack: list[Ints] = []
    for step in program_of(formula):
        if step.word == "if":
            stack[-3:] = [pick(*stack[-3:])]
        elif step.word in OPERATIONS:
            stack[-2:] = [operate(OPERATIONS.index(step.word), *stack[-2:])]
        else:
            stack.append(np.asarray(step.number if step.word == "number" else meaning(step), np.int64))
    return stack[0]
