"""A formula as the kernel runs it: steps on a stack, with no jumps and so no loops."""

from mmstats.combat.state.records import Record, Short, Table
from mmstats.formulas import OPERATIONS

# The codes before these are the operations.
CHOOSE, NUMBER, ROUND_NOW, STANDING, OUT, STAGGERED, FLED, BRUISES, DONE = range(
    len(OPERATIONS), len(OPERATIONS) + 9
)
KNOWN, COUNTED, HAS = range(DONE + 1, DONE + 4)
"""Only custom rules have these, which read `Words`."""


class Step(Record):
    code: Short
    with_number: Short  # An operation whose second term is the number, which spares a step.
    number: int
    places: Table[Short]  # Whom a count is of. If nobody, the fighter whose formula it is.
    # For HAS, it holds the answer by effect.


class Formula(Record):
    steps: Table[Step]
    personal: int  # It asks about the fighter whose formula it is.
