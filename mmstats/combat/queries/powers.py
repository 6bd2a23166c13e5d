"""What further powers allow as things stand."""

from mmstats.combat.queries.modifiers import can_act
from mmstats.combat.state import statuses
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.powers import COMPANION, OFF_SUMMONS
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.scenes import CALLABLE
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import COMPELLED, CONTROLLED, EXHAUSTED, NO_FREE_ACTIONS, STUNNED, TRANSFORMED


@inlined
def gloom_for(fight: Fight, actor: Fighter) -> int:
    """The penalty on its attack checks from darkness that another has brought down."""
    return fight.gloom * (not (actor.profile.accurate_sense or actor.profile.gifts.obscures))


@inlined
def ranks_faded(actor: Fighter, attack: Attack) -> int:
    return actor.powers.spent[attack.modifiers.store] if attack.modifiers.fades else 0


@inlined
def is_retry(actor: Fighter, attack: Attack, target: Fighter) -> bool:
    """Whether this Nullify takes extra effort, after failing on the target by two degrees."""
    return actor.powers.foiled_by == target.place + 1 and not attack.modifiers.effortless


@inlined
def can_retry(actor: Fighter) -> bool:
    """Nobody tires itself for its controller, or to collapse."""
    willing = not actor.conditions & (COMPELLED | CONTROLLED)
    return actor.profile.gifts.exerts != 0 and willing and actor.fatigue + actor.fatigue_due < EXHAUSTED


@inlined
def needs_activation(actor: Fighter, attack: Attack) -> bool:
    return attack.modifiers.activation != 0 and not actor.powers.activated >> attack.slot & 1


def is_concentrating(fight: Fight, actor: Fighter, target: Fighter) -> bool:
    keeps = statuses.holds(fight, actor, statuses.CONCENTRATING) and can_act(actor)
    return keeps and statuses.the(actor, statuses.CONCENTRATING).foe == target


def can_sustain(fighter: Fighter) -> bool:
    return not (fighter.out or (fighter.conditions & NO_FREE_ACTIONS and not fighter.surprised))


def keeps_summons(master: Fighter) -> bool:
    return can_sustain(master) and not master.powers.off & OFF_SUMMONS


def next_to_summon(fight: Fight, master: Fighter) -> int:
    """The place of the first creature that it could still bring, or NOBODY."""
    for place in range(master.role.first_summon, master.role.end_summon * keeps_summons(master)):
        creature = fight.fighters[place]
        if creature.away == CALLABLE and creature.profile.gifts.summoned != COMPANION:
            return place
    return NOBODY


def index_with(fighter: Fighter, conditions: int) -> int:
    """Of the status of an Affliction that imposes one of these conditions, or NOBODY."""
    for index in range(fighter.status_count):
        status = fighter.statuses[index]
        if status.kind == statuses.AFFLICTED and status.conditions & conditions:
            return index
    return NOBODY


def cage_index(fighter: Fighter) -> int:
    for index in range(fighter.status_count):
        if fighter.statuses[index].kind == statuses.AFFLICTED and fighter.statuses[index].effect.traps:
            return index
    return NOBODY


def is_puppet(fighter: Fighter) -> bool:
    """Whether it is compelled or controlled, by one who can give orders, and is able to obey."""
    if fighter.incapacitated or fighter.away or fighter.conditions & (STUNNED | TRANSFORMED):
        return False
    index = index_with(fighter, COMPELLED | CONTROLLED)
    return index != NOBODY and can_act(fighter.statuses[index].source)
