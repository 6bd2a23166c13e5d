"""The choices that take no standard action."""

from mmstats.combat.policy import orders
from mmstats.combat.policy.estimates import nominal
from mmstats.combat.policy.hero_points import exhaustion_cost, may_spare_fatigue
from mmstats.combat.policy.maneuvers import contest_chance, holding, next_to_set_up, opening_gain
from mmstats.combat.policy.outlook import survey
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.prices import assess, point_value, price, price_once, price_own
from mmstats.combat.policy.scenes import caution, rounds_left
from mmstats.combat.policy.staying import damage_kept, lasts, lasts_with
from mmstats.combat.policy.views import observe, recall
from mmstats.combat.queries.ground import gap, is_stranded, usual_pace
from mmstats.combat.queries.holds import degree_held
from mmstats.combat.queries.legal_actions import may_interpose, may_sway
from mmstats.combat.queries.modifiers import can_act, guard_against, softening
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import CHECKED, Action
from mmstats.combat.state.codes import FEINTING, NOBODY, PARRY, SEEING_THROUGH, UNAIMED
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import has
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MAJOR
from mmstats.rules.conditions import EXHAUSTED
from mmstats.rules.effects import BOUND

_FAIR_CHANCE = 0.35
"""A feint as a move action costs nothing where nobody has to move, but nobody tries one at long odds."""


def tries_to_escape(fight: Fight, actor: Fighter) -> bool:
    """With only one action, a fighter tries only when bound."""
    desperate = degree_held(actor) == BOUND and not has(actor, statuses.LEADS_TEAM)
    return bool(actor.profile.repertoire & options.ESCAPE and (fight.turn.moves or desperate))


@inlined
def feints_first(fight: Fight, actor: Fighter, action: Action) -> bool:
    """As a move action, before this attack."""
    if not (actor.profile.repertoire & options.QUICK_FEINT and fight.turn.moves and action.score > 0):
        return False
    foe, attack = action.target, actor.profile.attacks[action.slot]
    if fight.has_field and (
        attack.area
        or action.slot >= actor.profile.listed_attacks
        or gap(actor, foe) > attack.span.short + HAIR
    ):  # It needs the move.
        return False
    gains = (
        attack.arrives != UNAIMED
        and attack.aimed_at <= PARRY
        and action.manner == CHECKED
        and action.hit < 0.9
    )
    if not (gains or actor.profile.repertoire & options.SET_UP) or guard_against(fight, foe, actor):
        return False
    return (
        may_sway(actor, foe)
        and contest_chance(fight, actor, foe, FEINTING, SEEING_THROUGH, -MAJOR) >= _FAIR_CHANCE
    )


def takes_opening(fight: Fight, actor: Fighter, foe: Fighter, handed: int) -> Fighter:
    """Who gets the opening of a feint, when so many allies have it already. The actor, to hand on no more."""
    ally = next_to_set_up(fight, actor, foe)
    if handed or not fight.turn.attacking:
        return ally
    shared = opening_gain(fight, actor, ally, foe) * min(actor.profile.set_up, actor.team.standing - 1)
    return ally if shared > opening_gain(fight, actor, actor, foe) else actor


def _can_keep_away(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    brawls = pair_of(fight, foe.profile, actor.profile).far_slot == NOBODY
    return is_stranded(foe) or (brawls and usual_pace(actor) >= usual_pace(foe))


def _is_the_moment(fight: Fight, actor: Fighter, foe: Fighter) -> bool:
    """The first effort costs nothing where nobody has to move, but comes only once."""
    weights = actor.profile.weights
    if (
        fight.has_field
        and actor.profile.gait.shoots
        and not actor.staggered
        and _can_keep_away(fight, actor, foe)
    ):
        return False  # Fatigue would slow it, and it is keeping away from that foe.
    if actor.staggered or actor.worth.ends < weights.cornered:
        return True
    if foe.out or (foe.profile.minion and foe.team.minions_standing < foe.team.standing):
        return False
    late = actor.team.clock < 0 and actor.profile.scene != 0 and rounds_left(fight) <= 2
    if late or fight.round > 2 or softening(foe) > 0 or guard_against(fight, foe, actor):
        return True
    if not foe.bruises | foe.staggered:
        return False
    left = lasts_with(fight, weights, foe, foe.bruises, foe.staggered, 0)
    return left < weights.worn * lasts_with(fight, weights, foe, 0, 0, 0)


def extra_actions(fight: Fight, actor: Fighter, foe: Fighter, most: int) -> int:
    """How many to take by extra effort, after an action against this foe."""
    worth, room = fight.attack.score, min(EXHAUSTED - actor.fatigue - actor.fatigue_due, most)
    if worth <= 0 or room <= 0 or not actor.team.foes.standing:
        return 0
    price_once(fight, actor)
    free = EXHAUSTED - 1 - actor.fatigue - actor.fatigue_due
    if actor.team.clock < 0 and actor.profile.scene and rounds_left(fight) == 1:
        return room
    if free and not _is_the_moment(fight, actor, foe):
        return 0
    if room == free:
        return free
    foes, rounds = actor.team.foes, 0.0
    for at in range(foes.standing):
        rounds += lasts(fight, actor, foes.roster[at])
    cost = exhaustion_cost(actor, rounds) * max(caution(fight, actor), 1.0)
    if worth <= cost and may_spare_fatigue(actor):
        cost = min(cost, point_value(fight, actor))
    return room if worth > cost else free


def fast_grabs(fight: Fight, actor: Fighter, foe: Fighter, attack: Attack) -> bool:
    """A second grab could free the target, so one who holds leaves well alone."""
    if has(foe, statuses.HELD):
        return False
    price_own(fight, actor)
    price(fight, actor, foe)
    return holding(fight, actor, foe, attack, 0, 0.0) > 0


def _loss(fight: Fight, actor: Fighter, attack: Attack, target: Fighter) -> float:
    """What the team loses if this fighter takes the hit."""
    observe(fight, actor, target, True, fight.glance)
    found, weights = recall(fight, actor, fight.glance, attack, 0, 0, CHECKED), target.profile.weights
    harm = nominal(found) - found.damage * (1 - damage_kept(fight, weights, target))
    return min(harm / max(found.hit, 0.01), 1.0) * target.worth.prize


@apart
def _best_shield(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> Fighter:
    best, least, at = target, -1.0, target.turn_at
    for _ in range(fight.size - 1):  # By initiative, so that the list's order cannot matter.
        at = at + 1 if at + 1 < fight.size else 0
        ally = fight.order[at]
        if not (
            ally.profile.repertoire & options.INTERPOSE and may_interpose(fight, ally, actor, attack, target)
        ):
            continue
        if orders.guards(ally, target):
            return ally
        if not ally.profile.repertoire & options.MANEUVERS or target.bystands:
            continue
        if least < 0:
            survey(fight)
            assess(fight, ally, target.team)
            least = ally.profile.weights.interpose * _loss(fight, actor, attack, target)
        loss = _loss(fight, actor, attack, ally)
        if loss < least:
            best, least = ally, loss
    return best


@inlined
def interposer(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> Fighter:
    """Who takes this hit: the target, or an ally with Interpose who guards it or can better afford it."""
    own = target.profile.repertoire & options.INTERPOSE != 0
    others = actor.team.foes.guardians if target.bystands else target.team.guardians - own
    return _best_shield(fight, actor, target, attack) if others else target


def favors_defense(actor: Fighter) -> bool:
    """With Favored Environment, for the round to come."""
    return bool(actor.staggered or actor.stalls or not actor.profile.listed_attacks or not can_act(actor))
