"""The scores of the actions that help the team's attacks, or blunt the foes'."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.attack_scores import aside_value, holding_cost
from mmstats.combat.policy.conditions import opened, turn_lost
from mmstats.combat.policy.custom_rules import for_actor
from mmstats.combat.policy.danger import danger, exposure
from mmstats.combat.policy.pairs import pair_of, use_of_aid
from mmstats.combat.policy.prices import allies_before, price, price_once
from mmstats.combat.policy.staying import damage_kept
from mmstats.combat.policy.views import observe, recall
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import is_within_a_move, nearest
from mmstats.combat.queries.holds import footing, trip_aim, trip_modifier
from mmstats.combat.queries.legal_actions import may_team_up
from mmstats.combat.queries.modifiers import check_modifier, guard_against, is_dazed
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import ALL_LIMBS, CHECKED, GRABBING, HELPED, Action, View
from mmstats.combat.state.codes import (
    BALANCE,
    CLOSE,
    DAUNTING,
    FEINTING,
    KEEPING_NERVE,
    NOBODY,
    SEEING_THROUGH,
)
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import count_of, has, holds, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import DEGREE, MAJOR, MINOR
from mmstats.rules.conditions import IMPAIRED, OFF_GUARD, VULNERABLE, check_penalty
from mmstats.rules.effects import all_limbs_bonus

_UNEVEN = 0.45
WARD = 4.0
"""How much more the safety of an ally counts, for one who is ordered to guard it."""


def contest_chance(
    fight: Fight, actor: Fighter, target: Fighter, which: int, against: int, modifier: int
) -> float:
    mine, theirs = actor.profile.skills[which], target.profile.skills[against]
    lead = mine.bonus + modifier + check_modifier(fight, actor) - theirs.bonus - check_modifier(fight, target)
    return mine.usable * (fight.odds.opposed[row(lead)] if theirs.usable else 1.0)


def attack_value(fight: Fight, actor: Fighter, ally: Fighter, foe: Fighter) -> float:
    """What an ally's attack on a foe is worth, as the actor sees it."""
    pair, outlook = pair_of(fight, ally.profile, foe.profile), foe.outlook
    share = (pair.damage + pair.drops) * outlook.fresh
    return share * foe.worth.prize / foe.worth.lasts * (1 - turn_lost(actor.profile.weights, ally.conditions))


def hit_chance(fight: Fight, actor: Fighter, attack: Attack, foe: Fighter, modifier: int) -> float:
    observe(fight, actor, foe, True, fight.glance)
    return _hit_in(fight, actor, fight.glance, attack, modifier)


def _hit_in(fight: Fight, actor: Fighter, view: View, attack: Attack, modifier: int) -> float:
    return recall(fight, actor, view, attack, modifier, 0, GRABBING).hit


def _help_expected(fight: Fight, lead: int) -> float:
    hits = fight.odds.hits
    return MINOR * hits[row(lead)] + (MAJOR - MINOR) * hits[row(lead - 2 * DEGREE)] * (lead >= -DEGREE)


def _aid_given(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    """The share that it adds to an attack, or takes from one."""
    profile = actor.profile
    attack = profile.attacks[profile.aid_slot]
    bonus, whole = attack.bonus + profile.teamwork, fight.words.whole_attacks + attack.number
    if profile.ruled:
        observe(fight, actor, foe, True, fight.glance)
    given = _help_expected(fight, for_actor(fight, fight.glance.seen, profile, custom.ATTACK, bonus, whole))
    return given * profile.weights.aid * profile.weights.aim_point


@inlined
def most_from_aid(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    """No Aid against this foe scores more."""
    if actor.profile.aid_slot == NOBODY:
        return 0.0
    most, victim = foe.outlook.aidable * foe.worth.prize / foe.worth.lasts, foe.target
    if foe.has_target and victim != actor:
        back = pair_of(fight, foe.profile, victim.profile)
        threat = (back.damage + back.drops) * victim.outlook.fresh * (back.arrives == CLOSE)
        most = max(most, actor.profile.weights.loyalty * threat)
    return most * _aid_given(fight, actor, foe) * (WARD if actor.profile.has_orders else 1.0)


def aiding(fight: Fight, actor: Fighter, action: Action) -> float:
    ally, foe = action.ally, action.target
    given = _aid_given(fight, actor, foe) * (WARD if orders.guards(actor, ally) else 1.0)
    if action.kind == options.AID_ATTACK:
        if ally.has_target and ally.target != foe and not ally.target.out and not ally.profile.calculates:
            return 0.0
        return (
            given
            * attack_value(fight, actor, ally, foe)
            * use_of_aid(pair_of(fight, ally.profile, foe.profile))
        )
    back = pair_of(fight, foe.profile, ally.profile)
    if not (back.parried and back.arrives == CLOSE and foe.has_target and foe.target == ally):
        return 0.0
    price(fight, actor, ally)
    return given * actor.profile.weights.loyalty * attack_value(fight, actor, foe, ally)


def _harm_worth(fight: Fight, attacker: Fighter, view: View, attack: Attack, manner: int) -> float:
    found = recall(fight, attacker, view, attack, 0, 0, manner)
    return found.damage * view.damage + found.drops * view.drops


def _both_reach(
    fight: Fight, actor: Fighter, mine: Attack, ally: Fighter, theirs: Attack, foe: Fighter
) -> bool:
    short = theirs.span.short
    return (
        is_within_a_move(fight, actor, foe, mine)
        and nearest(ally, foe.stand.at, short, 1 - is_dazed(ally)) <= short
    )


def teaming(fight: Fight, actor: Fighter, action: Action) -> float:
    """With the best attack, beside the ally's."""
    ally, foe, weights = action.ally, action.target, actor.profile.weights
    pair = pair_of(fight, ally.profile, foe.profile)
    action.slot, action.ally_slot = (
        fight.attack.slot,
        pair.best_attack if pair.best_attack != NOBODY else pair.first_attack,
    )
    if has(ally, statuses.LEADS_TEAM):
        action.ally_slot = the(ally, statuses.LEADS_TEAM).slot
    if action.slot == NOBODY or action.ally_slot == NOBODY:
        return 0.0
    mine, theirs = actor.profile.attacks[action.slot], ally.profile.attacks[action.ally_slot]
    matchup = matchup_of(actor.profile, mine, foe.profile)
    if not may_team_up(ally, theirs, mine) or not matchup.possible or matchup.exposures[0].immune:
        return 0.0
    if fight.has_field and not _both_reach(fight, actor, mine, ally, theirs, foe):
        return 0.0
    # The higher rank is the one that is resisted, and a bonus may carry it past Impervious.
    strong, weak = (actor, ally) if mine.rank > theirs.rank else (ally, actor)
    higher, lower = (mine, theirs) if mine.rank > theirs.rank else (theirs, mine)
    own = pair_of(fight, actor.profile, foe.profile)
    harms = own.damage + own.drops, pair.damage + pair.drops
    # A bonus adds less than a second attack, unless one of them does little or Impervious is in the way.
    if (
        min(harms) > _UNEVEN * max(harms)
        and higher.rank > foe.profile.impervious[higher.effects[0].resisted_by]
    ):
        return 0.0
    view = fight.glance
    observe(fight, weak, foe, True, view)
    view.drops, view.damage = foe.worth.prize, foe.worth.prize * damage_kept(fight, weights, foe)
    helps = _hit_in(fight, weak, view, lower, actor.profile.teamwork * (weak == actor))
    by_weak = _harm_worth(fight, weak, view, lower, CHECKED)
    observe(fight, strong, foe, True, view)
    by_strong = _harm_worth(fight, strong, view, higher, CHECKED)
    together = helps * _harm_worth(fight, strong, view, higher, HELPED) + (1 - helps) * by_strong
    together += (1 - _hit_in(fight, strong, view, higher, 0)) * by_weak
    apart = by_weak if weak == ally else by_strong
    return weights.team * (together - apart) / (1 + count_of(ally, statuses.HELPED))


def demoralizing(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    if holds(fight, foe, statuses.DEMORALIZED) or check_penalty(foe.conditions):
        return 0.0
    weights, outlook = actor.profile.weights, foe.outlook
    gain = (
        weights.hindering
        * turn_lost(weights, IMPAIRED)
        * outlook.share
        * (1 - turn_lost(weights, foe.conditions))
    )
    gain *= foe.profile.can_harm
    harmed = outlook.damage + outlook.drops > 0
    gain += weights.softening * MINOR * weights.dc_point * min(foe.worth.draws, foe.worth.lasts) * harmed
    return weights.demoralize * gain * contest_chance(fight, actor, foe, DAUNTING, KEEPING_NERVE, 0)


def holding(
    fight: Fight, actor: Fighter, foe: Fighter, attack: Attack, all_limbs: int, least: float
) -> float:
    """What a grab does for the team, less what holding on costs. Up to `least` it need not be exact."""
    observe(fight, actor, foe, True, fight.glance)
    aim = all_limbs * all_limbs_bonus(actor.profile.extra_limbs)
    found = recall(fight, actor, fight.glance, attack, aim, 0, GRABBING)
    value, usual = aside_value(fight, actor, foe, found), fight.attack
    if usual.slot != NOBODY and usual.hit > 0 and found.hinders > 0:
        blow = actor.profile.attacks[usual.slot]
        if blow.unarmed and blow.rank <= attack.rank:  # While the hold lasts, it crushes and cannot miss.
            value += found.hit / 2 * found.lasting * usual.alone * min(1 / usual.hit - 1, 1.0)
    value *= actor.profile.weights.hold
    return value - holding_cost(fight, actor, foe, found, all_limbs) if value > least else value


@inlined
def most_from_grabbing(fight: Fight, actor: Fighter, usual: Action) -> float:
    """As if it cost nothing, and all its allies acted before the foe. It is for a foe who is on guard."""
    foe, weights = usual.target, actor.profile.weights
    pair, worth = pair_of(fight, actor.profile, foe.profile), foe.worth
    rounds = min(worth.draws * (1 - actor.outlook.share + pair.hold_lasting), worth.lasts)
    value = pair.hold_hinders * foe.outlook.share + pair.hold_opens * rounds
    value += pair.hold_lasting * usual.alone * (1 - usual.hit)
    stance = statuses.amount_of(fight, foe, statuses.STANCE)
    return weights.hold * value * fight.odds.hits[row(pair.hold_aim - stance)]


def grabbing(fight: Fight, actor: Fighter, action: Action, least: float) -> float:
    """With Extra Limbs it notes the better manner: a limb kept free, or a surer hit with them all."""
    attack, foe = actor.profile.attacks[action.slot], action.target
    score = holding(fight, actor, foe, attack, 0, least)
    if actor.profile.extra_limbs and attack.unarmed:
        surer = holding(fight, actor, foe, attack, 1, least)
        if surer > score:
            action.manner, score = ALL_LIMBS, surer
    return score


def tripping(fight: Fight, actor: Fighter, action: Action) -> float:
    """The target stands up on its turn, so only those who act before it gain."""
    foe, profile = action.target, actor.profile
    attack, outlook = profile.attacks[action.slot], foe.outlook
    if foe.profile.prone_fighting or outlook.close <= 0:
        return 0.0
    chance = hit_chance(fight, actor, attack, foe, trip_aim(profile))
    chance *= contest_chance(fight, actor, foe, BALANCE, footing(profile), trip_modifier(profile, attack))
    gain = (
        MAJOR * profile.weights.aim_point * outlook.close * foe.worth.draws * allies_before(fight, actor, foe)
    )
    return profile.weights.trip * chance * gain


def opening_gain(fight: Fight, actor: Fighter, ally: Fighter, foe: Fighter) -> float:
    """What it would add to an ally's next attack if the foe were vulnerable to it."""
    if guard_against(fight, foe, ally) or not pair_of(fight, ally.profile, foe.profile).parried:
        return 0.0
    return opened(actor.profile.weights, foe.profile, VULNERABLE) * attack_value(fight, actor, ally, foe)


def next_to_set_up(fight: Fight, actor: Fighter, foe: Fighter) -> Fighter:
    """Whoever gains most from a feint. It may be the actor."""
    best, most, at = actor, 0.0, actor.turn_at
    for _ in range(min(fight.size, 32) if actor.profile.repertoire & options.SET_UP else 0):
        at = at + 1 if at + 1 < fight.size else 0
        ally = fight.order[at]
        if ally.team == actor.team and not ally.out:
            gain = opening_gain(fight, actor, ally, foe)
            if gain > most:
                best, most = ally, gain
    return best


def feinting(fight: Fight, actor: Fighter, foe: Fighter) -> float:
    """As a standard action, which pays only with Set-up."""
    if not actor.profile.repertoire & options.SET_UP:
        return 0.0
    ally = next_to_set_up(fight, actor, foe)
    gain = opening_gain(fight, actor, ally, foe) * min(actor.profile.set_up, actor.team.standing - 1)
    return (
        actor.profile.weights.set_up * gain * contest_chance(fight, actor, foe, FEINTING, SEEING_THROUGH, 0)
    )


def spared(fight: Fight, actor: Fighter, points: int) -> float:
    """What so many more points of Dodge and Parry spare the team in a round."""
    risk, lead, keen = exposure(fight, actor)
    return risk * (1 - danger(fight, lead - points, keen) / danger(fight, lead, keen))


def spared_by_defending(fight: Fight, actor: Fighter) -> float:
    return spared(fight, actor, MAJOR + MINOR * actor.profile.improved_defense)


@inlined
def most_from_defending(fight: Fight, actor: Fighter) -> float:
    """As if no attack check could then hit."""
    price_once(fight, actor)
    return actor.profile.weights.defend * (1 - actor.outlook.share) * exposure(fight, actor)[0]


def defending(fight: Fight, actor: Fighter) -> float:
    """One who only defends wins nothing, so this counts only for the sake of allies who can do harm."""
    allies = 1 - actor.outlook.share
    if actor.conditions & OFF_GUARD or allies < 0.1:
        return 0.0
    return actor.profile.weights.defend * allies * spared_by_defending(fight, actor)
