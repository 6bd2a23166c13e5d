"""A short cut for the commonest turn: the same plain Damage again, where both fighters have only wounds.

It knows no rule. The steps of the full turn are run once for each face of each die, and what they gave is
read back from tables, with no branch on the dice. A replay takes the full turn, and a test holds the two
equal.
"""

from mmstats.combat import policy
from mmstats.combat.mechanics import damage
from mmstats.combat.mechanics.attack_checks import attack_check
from mmstats.combat.mechanics.resisting import threaten
from mmstats.combat.mechanics.teams import fall
from mmstats.combat.mechanics.turns import has_turn
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.hero_points import is_favoured
from mmstats.combat.state.codes import DAMAGE, NOBODY, UNAIMED
from mmstats.combat.state.dice import first_two_dice, start_dice
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.odds import EVEN, LEADS, row
from mmstats.combat.state.profiles import FACES, Pair
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import MISS
from mmstats.rules.effects import INCAPACITATED, STAGGERED
from mmstats.rules.resistance import failure_degrees

_UNTRIED, _QUICK, _FULL = range(3)
_SURE = 1 << 30
"""A lead that no bruises overcome."""
_LOWER = FACES - 1
"""The wounds' rows start this much lower than usual, so that in the first, any die is at the track's end."""


@seldom
def fill_wounds(fight: Fight) -> None:
    for state in range(4):
        for at in range(LEADS):
            for face in range(FACES):
                failure = failure_degrees(fight.rules, face, 1, at - EVEN - _LOWER)
                wound = fight.wounds[state][face][at]
                damage.assess(fight.odds, state >> 1, state & 1, failure, wound)


@seldom
def _fill_leads(fight: Fight, actor: Fighter, target: Fighter, pair: Pair) -> None:
    """For each face of the attack die, the lead of the target's resistance check before its bruises."""
    pair.quick, fight.turn.ordered = _FULL, NOBODY
    if not policy.always_repeats(fight, actor.profile, target.profile):
        return
    choice = policy.plan_attack(fight, actor, target)
    attack, blow = actor.profile.attacks[choice.slot], fight.blows[0]
    if attack.arrives == UNAIMED or attack.parts != 1 or attack.effects[0].kind != DAMAGE or attack.reacts:
        return
    if (
        actor.profile.regeneration
        or matchup_of(actor.profile, attack, target.profile).exposures[0].second_chance
    ):
        return
    pair.quick, pair.on_minion = _QUICK, 2 * target.profile.minion
    for face in range(FACES):
        fight.scripted, fight.script[0], pair.leads[face] = 1, face, _SURE
        grade = attack_check(fight, actor, target, attack, -choice.shift, 0, choice.routine)
        if grade > MISS:
            threaten(fight, actor, target, attack, grade, choice.shift, 0, 0, 0)
            if blow.threatens:
                pair.leads[face] = -_SURE if blow.settled else blow.bonus + target.bruises - blow.dc
    fight.scripted = 0


@inlined
def _is_occupied(actor: Fighter) -> int:
    return actor.involved | actor.busy | actor.stalls


@inlined
def ready(fight: Fight, actor: Fighter) -> bool:
    """Give the actor the target and the table that it lacks. Returns whether its turn may now be quick."""
    if _is_occupied(actor) or (actor.has_target and not actor.target.out and actor.pair.quick != _UNTRIED):
        return False
    start_dice(fight, actor.place)
    target = policy.choose_target(fight, actor)
    if not actor.has_target or target.involved:
        return False
    if actor.pair.quick == _UNTRIED:
        _fill_leads(fight, actor, target, actor.pair)
    return actor.pair.quick == _QUICK


@inlined
def _is_quick(fight: Fight, actor: Fighter) -> bool:
    """A new target is taken here only if it is the policy's first thought, and so needs no call."""
    if not (
        _is_occupied(actor) | actor.target.involved | (actor.has_target ^ 1) | (actor.pair.quick ^ _QUICK)
    ):
        return True
    if _is_occupied(actor) or (actor.has_target and not actor.target.out):
        return False
    start_dice(fight, actor.place)
    target = policy.first_thought(fight, actor, actor.team.foes)
    pair = actor.profile.pairs[target.kind]
    if target.involved or pair.quick != _QUICK or not policy.settles_for(actor.profile, pair):
        return False
    policy.aim_at(actor, target)
    return True


@inlined
def _next_up(actor: Fighter) -> Fighter:
    """Those with no turn are unlinked as they are met, since passing them would be hard to predict."""
    while not has_turn(actor.next_up):
        actor.next_up = actor.next_up.next_up
    return actor.next_up


@apart
def play_quickly(fight: Fight, actor: Fighter) -> int:
    """Play from the actor's turn, into further rounds too, while the turns are quick and bring no news.

    Returns the place in the order of the first turn that is not played.
    """
    aim, face = first_two_dice(fight, fight.round, actor.place)
    turns, new_round, settled_until = 0, 0, fight.settled_until
    while _is_quick(fight, actor):
        target, pair, following = actor.target, actor.pair, _next_up(actor)
        lead = row(pair.leads[aim] - target.bruises + _LOWER)
        wound = fight.wounds[pair.on_minion + target.staggered][face][lead]
        # The next turn's dice are thrown now, so that the processor works on both turns at once.
        wraps = following.turn_at <= actor.turn_at
        aim, face = first_two_dice(fight, fight.round + wraps, following.place)
        outcome, may_reroll = wound.outcome, target.hero_points | target.luck != 0
        last_round = settled_until
        if outcome + (may_reroll | target.alert) > STAGGERED:
            if (may_reroll and outcome >= STAGGERED) or (outcome == INCAPACITATED and is_favoured(target)):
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
        actor.tally.attacks += 1
        actor.tally.harms += outcome > 0
        actor.dazed = 0
        if fight.round + wraps > last_round:
            fight.turns, fight.futile = fight.turns + turns + 1, 0
            return actor.turn_at + 1 if fight.news else fight.size
        fight.round, turns, new_round, actor = fight.round + wraps, turns + 1, wraps, following
    if turns:
        fight.turns, fight.futile, fight.quiet = fight.turns + turns, new_round, 0
    return actor.turn_at
