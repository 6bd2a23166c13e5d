"""The one table of all that lasts on a fighter: each row has a kind, a source, an amount and an end."""

from mmstats.combat.state.codes import NOBODY, ROUND
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.whole_fight import Fight

# A fighter has at most one of each of these, and they lapse when their time is up.
STANCE = 1 << 0  # Adds the amount to Dodge and Parry.
DEFENDING = 1 << 1
OPENING = 1 << 2  # The foe is vulnerable to its next attack.
DEMORALIZED = 1 << 3  # The amount is the condition.
INSPIRED = 1 << 4
AIDED_ATTACK = 1 << 5  # Against the foe, as is the next.
AIDED_DEFENSE = 1 << 6
INTERPOSED = 1 << 7
LUCK_USED = 1 << 8
# At most one of each of these too, which a rule ends.
HELD = 1 << 9  # By the source. The amount is the degree, and the rank is that of the grab.
HOLDING = 1 << 10  # The foe, with the attack in the slot, since the round in the amount. Rank 1: all limbs.
LEADS_TEAM = 1 << 11  # An attack on the foe, with the attack in the slot.
CLOUD = 1 << 17  # It strikes again at the end, with the attack in the slot.
READIED = 1 << 18  # The attack in the slot, for a foe who comes within reach; it lapses.
# These lapse too.
DISTRACTED = 1 << 19
CONCENTRATING = 1 << 20  # On the foe, with the attack in the slot.
DEFLECTED = 1 << 21  # By the source, with the amount as its bonus.
JUST_SUMMONED = 1 << 22
# And these do not.
NULLIFIED = 1 << 23  # By the source. `Powers` says what is off.
COVERED = 1 << 24  # By the source's object.
OBSCURING = 1 << 25
CONTROLS = 1 << 26  # It has taken over some mind, so its fall must be noticed.
FAVORS_ATTACK = 1 << 27
FAVORS_DEFENSE = 1 << 28
DISARMED = 1 << 29
SINGLE_KINDS, MOST_HOMING = 14, 8
ROOM_FOR_POWERS = 11 + MOST_HOMING
"""For the kinds from DISTRACTED on, which only some encounters have."""
# Any number of these. The set-up leaves room for as many as the encounter can give.
HEALING_FAILED = 1 << 12  # The source may not try again; it lapses.
AFFLICTED = 1 << 13  # By the effect, at its rank. The amount is the degree; a third can wear off at the end.
WEAKENED = 1 << 14  # The amount is the points lost from the trait that the effect weakens.
SECONDARY_EFFECT = 1 << 15  # It strikes the foe at the end, with the amount added to its rank.
HOMING = 1 << 30  # At the foe, at the end, with the amount added to its rank. `rank` is the tries left.
HELPED = 1 << 16  # The source waits to join its team attack, with the attack in the slot.

AIDED = AIDED_ATTACK | AIDED_DEFENSE
LAPSING = (
    (STANCE | DEFENDING | OPENING | DEMORALIZED | INSPIRED | AIDED | INTERPOSED | LUCK_USED | HEALING_FAILED)
    | READIED
    | DISTRACTED
    | CONCENTRATING
    | DEFLECTED
    | JUST_SUMMONED
)
NEVER = 1 << 30


@inlined
def has(fighter: Fighter, kinds: int) -> bool:
    """For kinds that do not lapse. For the others, ask `holds`."""
    return fighter.status_kinds & kinds != 0


def index_of(fighter: Fighter, kinds: int) -> int:
    for index in range(fighter.status_count):
        if fighter.statuses[index].kind & kinds:
            return index
    return NOBODY


@inlined
def the(fighter: Fighter, kinds: int) -> Status:
    """The row of a single kind that the fighter `has`."""
    index = 0
    while not fighter.statuses[index].kind & kinds:
        index += 1
    return fighter.statuses[index]


@inlined
def holds(fight: Fight, fighter: Fighter, kinds: int) -> bool:
    return has(fighter, kinds) and fight.clock < the(fighter, kinds).end


@inlined
def amount_of(fight: Fight, fighter: Fighter, kind: int) -> int:
    if not has(fighter, kind):
        return 0
    status = the(fighter, kind)
    return status.amount * (fight.clock < status.end)


@inlined
def amount_against(fight: Fight, fighter: Fighter, kind: int, foe: Fighter) -> int:
    if not has(fighter, kind):
        return 0
    status = the(fighter, kind)
    return status.amount * (fight.clock < status.end and status.foe == foe)


def count_of(fighter: Fighter, kind: int) -> int:
    count = 0
    for index in range(fighter.status_count):
        count += fighter.statuses[index].kind == kind
    return count


def add(fighter: Fighter, kind: int, source: Fighter, amount: int, end: int) -> Status:
    status = fighter.statuses[fighter.status_count]
    status.kind, status.source, status.amount, status.end = kind, source, amount, end
    fighter.status_count += 1
    fighter.status_kinds |= kind
    fighter.involved = 1
    return status


def remove(fighter: Fighter, index: int) -> None:
    """The rows before it stay in place, so a loop that removes rows runs backwards."""
    fighter.status_count -= 1
    fighter.status_kinds = 0
    for at in range(fighter.status_count):
        if at >= index:
            fighter.statuses[at] = fighter.statuses[at + 1]
        fighter.status_kinds |= fighter.statuses[at].kind


def put(fighter: Fighter, kind: int, source: Fighter, amount: int, end: int) -> Status:
    """Add a row of a single kind, or write over the one that is there."""
    if not has(fighter, kind):
        return add(fighter, kind, source, amount, end)
    status = the(fighter, kind)
    status.source, status.amount, status.end = source, amount, end
    return status


def lift(fighter: Fighter, kinds: int) -> None:
    for index in range(fighter.status_count - 1, -1, -1):
        if fighter.statuses[index].kind & kinds:
            remove(fighter, index)


def drop_lapsed(fight: Fight, fighter: Fighter) -> None:
    for index in range(fighter.status_count - 1, -1, -1):
        status = fighter.statuses[index]
        if status.kind & LAPSING and status.end <= fight.clock:
            remove(fighter, index)


@inlined
def next_turn(fight: Fight) -> int:
    """The start of the next turn of whoever is acting."""
    return fight.clock + ROUND


@inlined
def next_round(fight: Fight) -> int:
    return (fight.round + 1) * ROUND


def end_of_next_turn(fight: Fight, fighter: Fighter) -> int:
    due = fight.round * ROUND + fighter.turn_at
    return due + ROUND * (due <= fight.clock) + 1
