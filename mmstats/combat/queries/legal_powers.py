"""The standard actions that further powers and advantages allow."""

from mmstats.combat.queries.ground import gap, is_within_a_move
from mmstats.combat.queries.legal_actions import list_action, may_sway
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.queries.powers import index_with, next_to_summon
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.statuses import has, holds
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MINOR
from mmstats.rules.conditions import DAZED, STUNNED
from mmstats.rules.field import range_penalty

WARDS = 5
"""How many allies are listed for each purpose: the actor, and the next to act."""


def deflect_bonus(fight: Fight, actor: Fighter, ally: Fighter) -> int:
    gifts, feet = actor.profile.gifts, gap(actor, ally) - HAIR if fight.has_field else 0.0
    return int(
        gifts.deflect
        - range_penalty(1 * (feet > gifts.deflect_bands[0]), 1 * (feet > gifts.deflect_bands[1]))
    )


def disarm_aim(actor: Fighter) -> int:
    return -MINOR * (1 - actor.profile.gifts.improved_disarm)


def _list_for_allies(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    listed = 0
    for turns in range(fight.size):
        ally = fight.order[(actor.turn_at + turns) % fight.size]
        if (
            ally.team != actor.team
            or ally.out
            or ally.profile.minion > actor.profile.minion
            or listed == WARDS
        ):
            continue
        listed += 1
        in_range = not fight.has_field or gap(actor, ally) <= actor.profile.gifts.deflect_bands[2] + HAIR
        if (
            kinds & options.DEFLECT
            and in_range
            and not holds(fight, ally, statuses.DEFLECTED | statuses.DEFENDING)
        ):
            list_action(fight, options.DEFLECT, target, ally, NOBODY)
        if kinds & options.COVER and not (has(ally, statuses.COVERED) or ally.profile.cover):
            list_action(fight, options.COVER, target, ally, NOBODY)
        if (
            kinds & options.LEAD
            and actor.hero_points
            and turns
            and index_with(ally, STUNNED | DAZED) != NOBODY
        ):
            list_action(fight, options.LEAD, target, ally, NOBODY)


@seldom
def list_powers(fight: Fight, actor: Fighter, target: Fighter, kinds: int) -> None:
    profile = actor.profile
    if kinds & options.SUMMON and next_to_summon(fight, actor) != NOBODY:
        list_action(fight, options.SUMMON, target, fight.fighters[next_to_summon(fight, actor)], NOBODY)
    if kinds & options.OBSCURE and fight.gloom < profile.gifts.obscures:
        list_action(fight, options.OBSCURE, target, actor, NOBODY)
    if kinds & options.DAZE and may_sway(actor, target) and not (target.dazed | target.staggered):
        list_action(fight, options.DAZE, target, actor, NOBODY)
    if kinds & options.DISARM and profile.grab_slot != NOBODY and not (fight.turn.shift or fight.turn.stance):
        hands = profile.attacks[profile.grab_slot]
        armed = (
            target.profile.gifts.weapons & ~target.powers.barred != 0
            and hands.unarmed
            and can_use(actor, hands)
        )
        if armed and (
            is_within_a_move(fight, actor, target, hands) if fight.has_field else not target.profile.aloft
        ):
            list_action(fight, options.DISARM, target, actor, profile.grab_slot)
    if kinds & (options.DEFLECT | options.COVER | options.LEAD):
        _list_for_allies(fight, actor, target, kinds)
