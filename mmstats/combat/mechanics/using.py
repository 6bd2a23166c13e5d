"""What using an attack costs, and whether it works: the flaws that come before the attack check."""

from mmstats.combat.mechanics.conditions import update
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.powers import ranks_faded
from mmstats.combat.state import events, statuses
from mmstats.combat.state.changes import stir
from mmstats.combat.state.dice import roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart
from mmstats.combat.state.powers import BY_MOVE
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.dice import ROUTINE
from mmstats.rules.effects import RELIABLE, ranks_that_work, required_dc

FAILS = -1


def distract(fight: Fight, actor: Fighter) -> None:
    statuses.put(actor, statuses.DISTRACTED, actor, 0, statuses.next_turn(fight))
    tell(fight, events.DISTRACTED, actor, actor, 0, 0)
    update(fight, actor)


def switch_array(fight: Fight, actor: Fighter, armor: int, off: int) -> None:
    """What shares the array is off until the actor's next turn."""
    if armor > actor.unshielded or off & ~actor.powers.off:
        stir(actor, True)
        actor.unshielded, actor.powers.off = max(actor.unshielded, armor), actor.powers.off | off
        tell(fight, events.ARRAY, actor, actor, armor, off)
        update(fight, actor)


def activate(fight: Fight, actor: Fighter, attack: Attack) -> bool:
    """Returns whether the standard action is left."""
    by_move = attack.modifiers.activation == BY_MOVE and fight.turn.moves > 0
    actor.powers.activated |= 1 << attack.slot
    fight.turn.moves, fight.turn.whole, fight.futile = fight.turn.moves * (not by_move), 0, 0
    tell(fight, events.ACTIVATES, actor, actor, attack.number, by_move)
    return by_move


def bar_if_spent(actor: Fighter, attack: Attack) -> None:
    modifiers = attack.modifiers
    if modifiers.uses and actor.powers.spent[modifiers.store] >= modifiers.uses:
        actor.powers.barred |= 1 << attack.slot


@apart
def use(fight: Fight, actor: Fighter, attack: Attack) -> int:
    """The ranks that it is short this time, or FAILS."""
    modifiers, short = attack.modifiers, ranks_faded(actor, attack)
    if modifiers.uses:
        actor.powers.spent[modifiers.store] += 1
        bar_if_spent(actor, attack)
        left, fight.futile = modifiers.uses - actor.powers.spent[modifiers.store], 0
        tell_roll(fight, events.USE, actor, actor, attack.number, 0, -short, 0, left)
    actor.fatigue_due += modifiers.tiring
    switch_array(fight, actor, modifiers.armor, modifiers.off)
    if modifiers.distracting:
        distract(fight, actor)
    if modifiers.unreliable:
        face = roll(fight)
        tell_roll(fight, events.RELIABILITY, actor, actor, attack.number, face, 0, RELIABLE, face >= RELIABLE)
        if face < RELIABLE:
            return FAILS
    if not modifiers.check_required:
        return short
    face = max(roll(fight), ROUTINE * modifiers.check.mastery)
    bonus, dc = modifiers.check.bonus + check_modifier(fight, actor), required_dc(modifiers.check_required)
    working = ranks_that_work(attack.rank - short, face + bonus, modifiers.check_required)
    tell_roll(fight, events.REQUIRED_CHECK, actor, actor, attack.number, face, bonus, dc, working)
    return int(attack.rank - working) if working else FAILS
