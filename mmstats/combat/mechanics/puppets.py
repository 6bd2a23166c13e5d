"""The turn of one who is compelled or controlled: it attacks its own side."""

from mmstats.combat import policy
from mmstats.combat.mechanics.approaching import close_in, come_down, line_up
from mmstats.combat.mechanics.attacking import strike, strike_area
from mmstats.combat.mechanics.moving import move_toward
from mmstats.combat.queries.ground import modifier_for
from mmstats.combat.queries.modifiers import is_dazed
from mmstats.combat.queries.powers import index_with
from mmstats.combat.state import events, field
from mmstats.combat.state.codes import CLOSE, NOBODY
from mmstats.combat.state.events import tell
from mmstats.combat.state.field import UNREACHED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import COMPELLED, CONTROLLED
from mmstats.rules.field import CHARGE


def _attack(fight: Fight, puppet: Fighter, victim: Fighter, attack: Attack) -> bool:
    """Returns whether the victim was near enough."""
    aim = modifier_for(fight, puppet, victim, attack) if fight.has_field else 0
    if aim == UNREACHED:
        return False
    charging = attack.arrives == CLOSE and aim < 0
    if fight.has_field:
        close_in(fight, puppet, victim, attack, charging)
    strike(fight, puppet, victim, attack.slot, -CHARGE * charging)
    return True


def _use_area(fight: Fight, puppet: Fighter, victim: Fighter, attack: Attack) -> bool:
    """Returns whether the victim was near enough."""
    count = 0
    if fight.has_field:
        if not policy.place_around(fight, puppet, attack, victim):
            return False
        line_up(fight, puppet, victim, attack.slot)
        count = policy.catch(fight, puppet, attack, fight.placements[attack.slot])
    for turns in range(fight.size * (not fight.has_field)):
        other = fight.order[(victim.turn_at + turns) % fight.size]
        if count < attack.targets and other.team == puppet.team and other != puppet and not other.out:
            fight.caught[count], count = other, count + 1
    strike_area(fight, puppet, attack.slot, count)
    return True


@seldom
def obey(fight: Fight, puppet: Fighter) -> bool:
    """Returns whether there was anything for it to do. The compelled have only one action."""
    turn = fight.turn
    turn.moves = 1 - (is_dazed(puppet) or not puppet.conditions & CONTROLLED or fight.surprise != 0)
    victim, slot = policy.puppet_attack(fight, puppet)
    if slot == NOBODY:
        return False
    controller = puppet.statuses[index_with(puppet, COMPELLED | CONTROLLED)].source
    tell(fight, events.OBEYS, puppet, controller, 0, 0)
    attack, fight.futile = puppet.profile.attacks[slot], 0
    acted = (
        _use_area(fight, puppet, victim, attack) if attack.area else _attack(fight, puppet, victim, attack)
    )
    if not acted:
        move_toward(fight, puppet, victim.stand.at, attack.span.near, turn.moves + 1.0, field.RUNS, victim)
    elif fight.has_field:
        come_down(fight, puppet)
    return True
