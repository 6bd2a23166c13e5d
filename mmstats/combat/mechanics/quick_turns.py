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
from mmstats.combat.queries.matchups import matchup_of
from mmstats.combat.state.codes import DAMAGE, UNAIMED
from mmstats.combat.state.dice import first_two_dice, start_dice
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.odds import EVEN, LEADS, row
from mmstats.combat.state.profiles import FACES, Pair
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
    for state in range(3):
        for at in range(LEADS):
            for face in range(FACES):
                failure = failure_degrees(fight.rules, face, 1, at - EVEN - _LOWER)
                wound = fight.wounds[(state * LEADS + at) * FACES + face]
                damage.assess(fight.odds, state == 2, state == 1, failure, wound)


@seldom
def _fill_leads(fight: Fight, actor: Fighter, target: Fighter, pair: Pair) -> None:
    """For each face of the attack die, the lead of the target's resistance check before its bruises."""
    pair.quick, choice = _FULL, policy.plan_attack(fight, actor, target)
    if not policy.always_repeats(fight, actor.profile, target.profile, choice) or choice.stance:
        return
    attack, blow = actor.profile.attacks[choice.slot], fight.blows[0]
    if attack.arrives == UNAIMED or attack.parts != 1 or attack.effects[0].kind != DAMAGE or attack.reacts:
        return
    if (
        actor.profile.regeneration
        or matchup_of(actor.profile, attack, target.profile).exposures[0].second_chance
    ):
        return
    pair.quick = _QUICK
    for face in range(FACES):
        fight.scripted, fight.script[0], pair.leads[face] = 1, face, _SURE
        grade = attack_check(fight, actor, target, attack, -choice.shift, 0, choice.routine)
        if grade > MISS:
            threaten(fight, actor, target, attack, grade, choice.shift, 0, 0, 0)
            if blow.threatens:
                pair.leads[face] = -_SURE if blow.settled else blow.bonus + target.bruises - blow.dc
    fight.scripted = 0


@inlined
def quick_turn(fight: Fight, actor: Fighter) -> bool:
    """Gives up, having changed nothing but the actor's target, if more of the rules are needed."""
    if not actor.has_target or actor.target.out:
        start_dice(fight, actor.place)
        policy.choose_target(fight, actor)
        if not actor.has_target:
            return False
    target, pair = actor.target, actor.pair
    if target.involved:
        return False
    if pair.quick != _QUICK:
        if pair.quick == _UNTRIED:
            _fill_leads(fight, actor, target, pair)
        return False
    aim, face = first_two_dice(fight, actor.place)
    state = 2 * target.profile.minion + target.staggered
    wound = fight.wounds[(state * LEADS + row(pair.leads[aim] - target.bruises + _LOWER)) * FACES + face]
    outcome = wound.outcome
    if outcome >= STAGGERED and policy.rerolls_resistance(fight, target, outcome == INCAPACITATED):
        return False
    damage.take(target, wound)
    actor.tally.attacks += 1
    actor.tally.harms += outcome > 0
    actor.dazed = fight.futile = 0
    fight.turns += 1
    if outcome == INCAPACITATED:
        fall(fight, target)
        actor.tally.foes_dropped += 1
    return True
