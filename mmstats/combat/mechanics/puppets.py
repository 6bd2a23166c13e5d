"""The turn of one who is compelled or controlled: it attacks its own side."""

from mmstats.combat import policy
from mmstats.combat.mechanics.approaching import close_in, come_down
from mmstats.combat.mechanics.attacking import strike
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
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import COMPELLED, CONTROLLED
from mmstats.rules.field import CHARGE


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
    attack, aim, fight.futile = puppet.profile.attacks[slot], 0, 0
    if fight.has_field:
        aim = modifier_for(fight, puppet, victim, attack)
        if aim == UNREACHED:
            move_toward(
                fight, puppet, victim.stand.at, attack.span.near, turn.moves + 1.0, field.RUNS, victim
            )
            return True
        close_in(fight, puppet, victim, attack, attack.arrives == CLOSE and aim < 0)
    strike(fight, puppet, victim, slot, -CHARGE * (attack.arrives == CLOSE and aim < 0))
    for turns in range(1, fight.size * attack.area):
        other = fight.order[(victim.turn_at + turns) % fight.size]
        if aim + 1 < attack.targets and other.team == puppet.team and other != puppet and not other.out:
            aim += 1
            strike(fight, puppet, other, slot, 0)
    if fight.has_field:
        come_down(fight, puppet)
    return True
