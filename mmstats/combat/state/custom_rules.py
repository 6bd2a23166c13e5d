"""Custom rules as the kernel applies them, and what it remembers of their results."""

from typing import Annotated

from mmstats.combat.state.formulas import Formula, Step
from mmstats.combat.state.records import Record, Reference, Table, Wide
from mmstats.rules.custom import MOST_RULES, WORDS_KNOWN

INITIATIVE, TURNS, ATTACK, DEFENSE, RANK, RESISTANCE, DEGREES, BRUISES = range(len(WORDS_KNOWN))
"""What a rule changes."""
OF_TURNS, OF_ATTACK, OF_DEFENSE, OF_RANK, OF_RESISTANCE = (1 << each for each in range(TURNS, DEGREES))
OF_HARM = 1 << DEGREES | 1 << BRUISES
"""The same as bits of `Profile.ruled`."""
KNOWN = ("value", "bruises", "staggered", "hit_by", "natural", "missed_by")
VALUE, OWN_BRUISES, OWN_STAGGERED, HIT_BY, NATURAL, MISSED_BY = range(len(KNOWN))
FEW_USES = 3
"""Tactics do not tell more uses from this many."""


class Rule(Record):
    number: int
    to: Reference[Formula]
    uses: int
    least: int
    most: int


class Ledger(Record):
    """One fighter's uses of rules."""

    spent: Annotated[list[int], MOST_RULES]
    key: Wide  # Tells apart all that differ within the last few uses.


class Memory(Record):
    """The keys of a table of things that are worked out once."""

    keys: Table[Wide]
    count: int
    is_new: int  # The last place that was found has yet to be filled.


class Words(Record):
    """What the words of a rule stand for, just now."""

    known: Annotated[list[int], len(KNOWN)]
    effect: int  # For `has`: an effect's number, or `whole_attacks` more than an attack's.
    whole_attacks: int
    attack_die: int
    supposed_round: int  # 0 for the real one.
    counts: Table[Step]  # The words that name fighters or a task.
    counted: Table[int]  # What each comes to now; then as supposed early in a fight; and then late.
    first_counted: int  # Where those in use start.
    phase: Wide  # A key for what they come to now.
    fired: int  # A bit for each rule that has changed a number,
    before: Annotated[list[int], MOST_RULES]  # from this
    after: Annotated[list[int], MOST_RULES]  # to this.
    rehearsing: int  # Nothing is really happening,
    rehearsed: int  # but these rules would have changed a number.


class CustomRules(Record):
    limited: int  # A bit for each rule that has uses,
    aiming: int  # and for each that comes before the resistance check.
    uses: Annotated[list[int], MOST_RULES]
    unused: Reference[Ledger]
    used_up: Reference[Ledger]
    reckoned: Memory
    reckonings: Table[float]
