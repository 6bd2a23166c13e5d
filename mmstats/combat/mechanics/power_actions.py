"""The standard actions of further powers and advantages."""

from mmstats.combat.mechanics.afflictions import lift_condition
from mmstats.combat.mechanics.attack_checks import attack_check
from mmstats.combat.mechanics.attacking import declare
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.hero_points import spend
from mmstats.combat.mechanics.skills import contest
from mmstats.combat.mechanics.summoning import summon
from mmstats.combat.mechanics.using import distract
from mmstats.combat.queries.legal_powers import deflect_bonus, disarm_aim
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.powers import cage_index, index_with
from mmstats.combat.state import events, options, statuses
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import BREAKING, DAZING, NOBODY
from mmstats.combat.state.dice import draw, roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.statuses import NEVER, next_turn, put
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import MISS
from mmstats.rules.checks import MINOR, opposed_degrees
from mmstats.rules.conditions import DAZED, STUNNED
from mmstats.rules.resistance import failure_degrees, resistance_dc

_BREAKS = 2
"""The degrees by which an object must fail."""


def _disarm(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> None:
    attack = actor.profile.attacks[slot]
    tell(fight, events.DISARM, actor, target, 0, 0)
    if (
        attack_check(fight, actor, target, attack, disarm_aim(actor), declare(fight, actor, target), 0)
        <= MISS
    ):
        return
    bonus, opposing = (
        attack.rank + check_modifier(fight, actor),
        target.profile.brawn + check_modifier(fight, target),
    )
    coin, face, their_face = draw(fight, 2), roll(fight), roll(fight)
    degrees = opposed_degrees(fight.rules, face, 1, bonus - opposing, their_face, coin)
    tell_roll(fight, events.RIVAL_ROLL, target, actor, 0, their_face, opposing, 0, 0)
    tell_roll(fight, events.DISARM_CHECK, actor, target, 0, face, bonus, their_face + opposing, degrees)
    if degrees > 0:
        target.powers.barred |= target.profile.gifts.weapons
        put(target, statuses.DISARMED, actor, 0, NEVER)


def _lead(fight: Fight, leader: Fighter, ally: Fighter) -> None:
    spend(leader, 1)
    condition = STUNNED if ally.conditions & STUNNED else DAZED
    tell(fight, events.LEADS, leader, ally, condition == STUNNED, 0)
    while index_with(ally, condition) != NOBODY:
        lift_condition(ally, index_with(ally, condition), condition)
    update(fight, ally)


@seldom
def apply_power(fight: Fight, actor: Fighter, action: Action) -> None:
    kind, target, ally = action.kind, action.target, action.ally
    if kind == options.SUMMON:
        tell(fight, events.SUMMONS, actor, actor, 0, 0)
        if summon(fight, actor, target):
            distract(fight, actor)
    elif kind == options.DEFLECT:
        put(ally, statuses.DEFLECTED, actor, deflect_bonus(fight, actor, ally), next_turn(fight))
        tell(fight, events.DEFLECTS, actor, ally, 0, 0)
    elif kind == options.COVER:
        put(ally, statuses.COVERED, actor, MINOR, NEVER)
        tell(fight, events.COVERS, actor, ally, 0, 0)
    elif kind == options.OBSCURE:
        put(actor, statuses.OBSCURING, actor, 0, NEVER)
        fight.gloom = max(fight.gloom, actor.profile.gifts.obscures)
        tell(fight, events.OBSCURES, actor, actor, 0, actor.profile.gifts.obscures)
    elif kind == options.DAZE:
        target.dazed |= (
            contest(fight, events.DAZE, actor, target, DAZING, actor.profile.gifts.daze_against, 0) > 0
        )
    elif kind == options.DISARM:
        _disarm(fight, actor, target, action.slot)
    else:
        _lead(fight, actor, ally)


@seldom
def break_out(fight: Fight, actor: Fighter) -> None:
    """Its turn goes on hitting the cage. Each crack counts as a bruise does."""
    index = cage_index(actor)
    cage = actor.statuses[index]
    face, bonus, dc = (
        roll(fight),
        cage.rank - cage.dodged,
        resistance_dc(fight.rules, 1, actor.profile.traits[BREAKING], 0, 0),
    )
    failure, fight.futile = failure_degrees(fight.rules, face, 1, bonus - dc), 0
    tell_roll(fight, events.BREAKS_OUT, actor, actor, failure >= _BREAKS, face, bonus, dc, failure)
    cage.dodged += failure > 0
    if failure >= _BREAKS:
        statuses.remove(actor, index)
        update(fight, actor)
