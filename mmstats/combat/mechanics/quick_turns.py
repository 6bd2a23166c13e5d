"""A short cut for the commonest turn: the same plain Damage again, where both fighters have only wounds.

It knows no rule, and reads what happens from `quick_tables`, with no branch on the dice. A replay takes the
full turn, and a test holds the two equal.
"""

from mmstats.combat import policy
from mmstats.combat.mechanics import damage
from mmstats.combat.mechanics.attack_checks import crowd_round
from mmstats.combat.mechanics.custom_rules import may_go, pass_turn, spend_uses
from mmstats.combat.mechanics.quick_tables import (
    OF_RESISTING,
    QUICK,
    UNTRIED,
    aim_of,
    fill_pair,
    resisting_of,
)
from mmstats.combat.mechanics.teams import fall
from mmstats.combat.mechanics.turns import next_up
from mmstats.combat.mechanics.wound_tables import TAKES_FULL_STEPS, wound_at
from mmstats.combat.queries.hero_points import is_favoured
from mmstats.combat.state.dice import first_two_dice, start_whims
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.effects import INCAPACITATED, STAGGERED


@inlined
def _is_occupied(actor: Fighter) -> int:
    return actor.involved | actor.busy | actor.stalls


@inlined
def ready(fight: Fight, actor: Fighter) -> bool:
    """Give the actor the target and the table that it lacks. Returns whether its turn may now be quick."""
    if _is_occupied(actor) or (actor.has_target and not actor.target.out and actor.pair.quick != UNTRIED):
        return False
    if fight.has_field or not may_go(fight, actor):
        return False
    start_whims(fight, actor.place)
    target = policy.choose_target(fight, actor)
    if not actor.has_target or target.involved:
        return False
    if actor.pair.quick == UNTRIED:
        fill_pair(fight, actor, target, actor.pair)
    return actor.pair.quick == QUICK


@inlined
def _is_quick(fight: Fight, actor: Fighter) -> bool:
    """A new target is taken here only if it is the policy's first thought, and so needs no call."""
    if not (
        _is_occupied(actor) | actor.target.involved | (actor.has_target ^ 1) | (actor.pair.quick ^ QUICK)
    ):
        return True
    if _is_occupied(actor) or (actor.has_target and not actor.target.out):
        return False
    start_whims(fight, actor.place)
    target = policy.first_thought(fight, actor, actor.team.foes)
    pair = actor.profile.pairs[target.kind]
    if target.involved or pair.quick != QUICK or not policy.settles_for(actor.profile, pair):
        return False
    policy.aim_at(actor, target)
    return True


@inlined
def _is_quick_on_field(fight: Fight, actor: Fighter) -> bool:
    """Only where its target is certain and in range, and it will not move."""
    if _is_occupied(actor) or not policy.stands_fast(fight, actor):
        return False
    if actor.pair.quick == UNTRIED and not actor.target.involved:
        fill_pair(fight, actor, actor.target, actor.pair)
    return actor.pair.quick == QUICK and not actor.target.involved


@inlined
def _play(fight: Fight, actor: Fighter, special: bool) -> int:
    """Play from the actor's turn, into further rounds too, while the turns are quick and bring no news.

    Returns the place in the order of the first turn that is not played.
    """
    attack_die, face = first_two_dice(fight, fight.round, actor.place, fight.turns_taken * special)
    turns, new_round, settled_until = 0, 0, fight.settled_until
    by_rules, on_field = special and fight.has_rules != 0, special and fight.has_field != 0
    while not by_rules or may_go(fight, actor):
        if not (_is_quick_on_field(fight, actor) if on_field else _is_quick(fight, actor)):
            break
        target, pair, following, uses, again = actor.target, actor.pair, next_up(actor), 0, False
        table = pair.on_minion + target.staggered
        if by_rules:
            aim, again = aim_of(fight, actor, target), fight.turns_left > 1
            if aim.quick != QUICK:
                break
            following = actor if again else following
            if target.profile.ruled & OF_RESISTING:
                resisting = resisting_of(fight, actor, target, aim, attack_die)
                wound, uses = resisting.wounds[face], resisting.uses[face]
            else:
                wound = wound_at(fight, table, aim.leads[attack_die] - target.bruises, face)
        else:
            wound = wound_at(fight, table, pair.leads[attack_die] - target.bruises, face)
        # The next turn's dice are thrown now, so that the processor works on both turns at once.
        wraps = (following.turn_at <= actor.turn_at) & (not again)
        attack_die, face = first_two_dice(
            fight, fight.round + wraps, following.place, again * (fight.turns_taken + 1)
        )
        outcome, may_reroll = wound.outcome, target.hero_points | target.luck != 0
        last_round = settled_until
        if outcome + (may_reroll | target.alert) > STAGGERED:
            if (may_reroll and outcome >= STAGGERED) or (outcome == INCAPACITATED and is_favoured(target)):
                break
            moves_on = on_field and (actor.profile.gait.tactical or target.stand.at.z > 0)
            if (by_rules and outcome == TAKES_FULL_STEPS) or (moves_on and outcome == INCAPACITATED):
                break
            damage.take(target, wound)
            fight.news |= target.watched & WOUNDS
            if outcome == INCAPACITATED:
                fall(fight, target)
                target.incapacitated = 1
                actor.tally.foes_dropped += 1
            last_round *= not fight.over | fight.news
            policy.note_change(fight, target)
        else:
            damage.take(target, wound)
        if on_field:
            crowd_round(fight, actor, target, actor.profile.attacks[0])
            actor.stand.last_gap, actor.stand.chases = 0.0, 0
        if uses:
            spend_uses(fight, target, uses)
        if by_rules and fight.turns_counted:
            pass_turn(fight, True)
        actor.tally.attacks += 1
        actor.tally.harms += outcome > 0
        actor.dazed = 0
        if fight.round + wraps > last_round:
            fight.turns, fight.futile = fight.turns + turns + 1, 0
            return actor.turn_at + 1 - again if fight.news else fight.size
        fight.round, turns, new_round, actor = fight.round + wraps, turns + 1, wraps, following
    if turns:
        fight.turns, fight.futile, fight.quiet = fight.turns + turns, new_round, 0
    return actor.turn_at


@apart
def play_quickly(fight: Fight, actor: Fighter) -> int:
    return _play(fight, actor, False)


@apart
def play_specially(fight: Fight, actor: Fighter) -> int:
    """A copy of the loop for custom rules and fields, so that they cost other fights nothing."""
    return _play(fight, actor, True)
