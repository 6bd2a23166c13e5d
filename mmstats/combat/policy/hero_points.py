"""When to spend hero points and Luck. Those who spend them best weigh each use against keeping the point."""

from mmstats.combat.policy.conditions import turn_lost
from mmstats.combat.policy.outlook import draw_sample, survey
from mmstats.combat.policy.prices import point_value, price_once, price_own
from mmstats.combat.policy.staying import lasts_with, rerolls_of
from mmstats.combat.queries.hero_points import rerolls_left
from mmstats.combat.queries.modifiers import can_act
from mmstats.combat.state import options
from mmstats.combat.state.codes import ON_STAGGERED, WHERE_BEST
from mmstats.combat.state.fighters import Fighter, Status
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.odds import row
from mmstats.combat.state.powers import COMPANION
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MINOR
from mmstats.rules.conditions import EXHAUSTED, IMPAIRED, STUNNED
from mmstats.rules.effects import recheck_dc

_NEAR_EQUAL = 0.7


def spare_rerolls(fight: Fight, fighter: Fighter) -> int:
    return rerolls_left(fight, fighter) if fighter.profile.repertoire & options.REROLL else 0


def _kept(fight: Fight, fighter: Fighter) -> float:
    price_own(fight, fighter)
    return point_value(fight, fighter)


@seldom
def _going_first_pays(fight: Fight, fighter: Fighter) -> bool:
    """It gains a turn on each foe who would otherwise have acted before it."""
    kept, overtaken = _kept(fight, fighter), 0.0
    for index in range(draw_sample(fight, fighter.team.foes)):
        foe = fight.sample[index]
        sooner = fight.odds.opposed[row(foe.profile.initiative - fighter.profile.initiative)]
        overtaken += fight.stands_for[index] * foe.outlook.share * sooner
    return fighter.profile.weights.seize * fighter.outlook.share * overtaken > kept


@inlined
def seizes_initiative(fight: Fight, fighter: Fighter) -> bool:
    able = fighter.profile.repertoire & options.SEIZE_INITIATIVE != 0 and fighter.hero_points > 0
    return able and not fighter.out and _going_first_pays(fight, fighter)


def exhaustion_cost(fighter: Fighter, rounds: float) -> float:
    """Of being impaired for so many rounds, or until it falls. The fighter is priced already."""
    weights, worth = fighter.profile.weights, fighter.worth
    attacking = turn_lost(weights, IMPAIRED) * fighter.outlook.share * min(worth.ends, rounds)
    resisting = MINOR * weights.dc_point * worth.prize * min(rounds / worth.ends, 1.0)
    return weights.exhaustion * (attacking + resisting)


def may_spare_fatigue(fighter: Fighter) -> bool:
    return fighter.profile.spending == WHERE_BEST and fighter.hero_points > 0


def spares_fatigue(fight: Fight, fighter: Fighter) -> bool:
    if fighter.fatigue + fighter.fatigue_due < EXHAUSTED:
        return False
    if not may_spare_fatigue(fighter):
        return fighter.hero_points > 1 and fighter.profile.repertoire & options.REROLL != 0
    return _kept(fight, fighter) < exhaustion_cost(fighter, 10.0)


def _second_try_pays(fight: Fight, actor: Fighter, lead: int) -> bool:
    attack = fight.attack
    if not spare_rerolls(fight, actor) or attack.hit == 0:
        return False
    # A reroll shows 11 or more, which is the better half of the rolls.
    gain = min(2 * fight.odds.hits[row(lead)], 1.0) * attack.alone / attack.hit
    price_once(fight, actor)
    kept = point_value(fight, actor)
    # Where its trades make the team's round count for more, so does each round that the point buys.
    return actor.profile.weights.second_try * gain > kept * max(1 - actor.outlook.share + attack.score, 1.0)


@inlined
def may_reroll_miss(fight: Fight, actor: Fighter) -> bool:
    """Only an attack of its own choosing is priced, so not one that it makes in a team."""
    eager = actor.profile.spending == WHERE_BEST and actor.hero_points + actor.luck > 0
    return eager and fight.turn.attacking != 0


@inlined
def rerolls_miss(fight: Fight, actor: Fighter, lead: int) -> bool:
    return bool(may_reroll_miss(fight, actor) and _second_try_pays(fight, actor, lead))


def rerolls_resistance(fight: Fight, target: Fighter, knockout: bool) -> bool:
    """For a check that would put the target out, or else stagger it."""
    spending = target.profile.spending
    if not spare_rerolls(fight, target):
        return False
    if knockout or spending != WHERE_BEST:
        return knockout or spending == ON_STAGGERED
    survey(fight)
    weights, left, bruises = target.profile.weights, rerolls_of(target), target.bruises
    # The reroll is taken to leave a bruise half of the time.
    spent = lasts_with(fight, weights, target, bruises, 0, left - 1) + lasts_with(
        fight, weights, target, bruises + 1, 0, left - 1
    )
    return spent > 2 * lasts_with(fight, weights, target, bruises + 1, 1, left)


def _can_spare(fight: Fight, lender: Fighter, ally: Fighter) -> bool:
    """The last reroll is only for a near equal. Those before it are ever less likely to be missed."""
    survey(fight)
    own, theirs, left = lender.outlook, ally.outlook, rerolls_left(fight, lender)
    return theirs.share * theirs.fresh * left * left >= _NEAR_EQUAL * own.share * own.fresh


def benefactor(fight: Fight, fighter: Fighter, least: int) -> Fighter:
    """Who has so many rerolls and would spend one for it: a sidekick's hero, or an ally with Luck Control.

    If nobody would, it is the fighter itself.
    """
    master = fight.fighters[fighter.role.master]
    if (
        fighter.profile.gifts.summoned == COMPANION
        and master.hero_points >= least
        and not fighter.profile.minion
    ):
        return master
    for turn in range(fight.size * (not fighter.profile.minion)):
        ally = fight.order[turn]
        able = ally.profile.gifts.luck_control and ally.team == fighter.team and ally != fighter
        if able and can_act(ally) and rerolls_left(fight, ally) >= least and _can_spare(fight, ally, fighter):
            return ally
    return fighter


def uses_ultimate_effort(target: Fighter, likely_knockout: bool, saves: bool) -> bool:
    """It is better than a reroll only where even a reroll would often be a knockout."""
    return likely_knockout and saves and target.hero_points > 0


def lifts_stun(fight: Fight, target: Fighter, affliction: Status) -> bool:
    profile, effect = target.profile, affliction.effect
    if profile.spending < ON_STAGGERED or target.incapacitated or not target.hero_points:
        return False
    if profile.spending != WHERE_BEST:
        return True
    kept, weights, worth = _kept(fight, target), profile.weights, target.worth
    stays = fight.odds.fails[row(profile.traits[effect.overcome_by] - recheck_dc(affliction.rank))][1]
    turns = min(1 / (1.001 - stays * (1 - effect.instant_recovery)), weights.longest)
    unshielded = profile.sustained * weights.dc_point * min(worth.draws * (turns - 0.5), worth.lasts)
    # Ending an Affliction that builds up also takes its third degree further off.
    nearer = effect.drops * (
        weights.cumulative * effect.cumulative + weights.progressive * effect.progressive
    )
    reprieve = nearer * (affliction.conditions == STUNNED) * stays * worth.prize / (1 + target.hero_points)
    return weights.stun * (turns * target.outlook.share + unshielded + reprieve) > kept
