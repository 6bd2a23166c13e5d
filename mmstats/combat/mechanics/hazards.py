"""What a field does by itself: flyers fall, and clouds linger."""

from mmstats.combat import policy
from mmstats.combat.mechanics.attacking import deliver
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.moving import tell_spot
from mmstats.combat.mechanics.resisting import land
from mmstats.combat.queries.ground import set_spot
from mmstats.combat.queries.modifiers import cannot_stay_up
from mmstats.combat.state import events, statuses
from mmstats.combat.state.events import tell
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import OFF_GUARD
from mmstats.rules.field import LOWEST_FALL, REACH, fall_damage


@seldom
def let_fall(fight: Fight) -> None:
    """One who is out already, or within reach of the ground, takes no harm from it."""
    for turn in range(fight.size):
        flyer = fight.order[turn]
        at, rank = flyer.stand.at, LOWEST_FALL
        if at.z <= 0 or flyer.away or not cannot_stay_up(flyer):
            continue
        for step in range(len(fight.fall_heights)):
            rank += at.z > fight.fall_heights[step] + HAIR
        height, at.z = at.z, 0.0
        tell_spot(fight, events.PLUMMETS, flyer, flyer, 0, at, round(height))
        if height > REACH + HAIR and not flyer.out:
            land(fight, flyer, flyer, fight.impact, 1, fall_damage(rank), 0, flyer.conditions & OFF_GUARD, 0)
            flyer.prone = 1 - flyer.out
            update(fight, flyer)
    fight.falling = 0


@seldom
def linger(fight: Fight, actor: Fighter) -> None:
    """A cloud strikes again as its maker's place comes round."""
    cloud = statuses.the(actor, statuses.CLOUD)
    if fight.clock < cloud.end:
        return
    slot, middle = cloud.slot, actor.stand.cloud
    statuses.lift(actor, statuses.CLOUD)
    attack, placement = actor.profile.attacks[slot], fight.tried
    set_spot(placement.origin, middle.x, middle.y, middle.z)
    tell_spot(fight, events.AREA, actor, actor, attack.number, middle, 1)
    for index in range(policy.catch(fight, actor, attack, placement)):
        target = fight.caught[index]
        if not fight.over:
            tell(fight, events.UNAIMED_ATTACK, actor, target, attack.number, 0)
            fight.words.attack_die = fight.futile = 0
            deliver(fight, actor, target, slot, 1, 0, target.conditions & OFF_GUARD, 0)
