"""The choices that take no standard action."""

from mmstats.combat.policy.best_attack import worth_of
from mmstats.combat.policy.hero_points import spare_rerolls
from mmstats.combat.policy.values import feint_gain, hold_value, wear, weight_of
from mmstats.combat.queries.holds import degree_held
from mmstats.combat.queries.legal_actions import may_interpose
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import ALL_ACTIONS
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import has
from mmstats.rules.checks import MAJOR
from mmstats.rules.conditions import EXHAUSTED
from mmstats.rules.effects import BOUND

_GUARDIANS = 4
"""How many are considered, so that a turn takes no longer in a large fight."""


def tries_to_escape(fight: Fight, actor: Fighter) -> bool:
    """With only one action, a fighter tries only when bound."""
    desperate = degree_held(actor) == BOUND and not has(actor, statuses.LEADS_TEAM)
    return bool(actor.profile.repertoire & options.ESCAPE and (fight.turn.moves or desperate))


@inlined
def feints_first(fight: Fight, actor: Fighter, target: Fighter) -> bool:
    """As a move action, before the attack in mind."""
    if not (actor.profile.repertoire & options.FEINT and fight.turn.moves and fight.choice.worth > 0):
        return False
    return feint_gain(fight, actor, target, -MAJOR) > 0


def hands_on_opening(actor: Fighter, ally: Fighter) -> bool:
    """With Set-up, the strongest allies take the opening, if they outweigh the one who feints."""
    return weight_of(ally) * min(actor.profile.set_up, actor.team.standing - 1) > weight_of(actor)


def extra_actions(fight: Fight, actor: Fighter, target: Fighter, worth: float) -> int:
    """How many to take by extra effort. Being fatigued costs nothing where nobody has to move."""
    if worth <= 0:
        return 0
    finishing = actor.team.foes.standing == 1 and worth >= fight.weights.finishing
    return (EXHAUSTED if finishing and not spare_rerolls(fight, target) else EXHAUSTED - 1) - actor.fatigue


def fast_grabs(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> bool:
    """A second grab could free the target, so one who holds leaves well alone."""
    if has(target, statuses.HELD):
        return False
    return actor.profile.actions != ALL_ACTIONS or hold_value(fight, actor, target, attack) > 0


def _risk(fight: Fight, actor: Fighter, slot: int, target: Fighter) -> float:
    return (
        worth_of(fight, actor.profile, slot, target.profile)
        * weight_of(target)
        / (1.01 - wear(fight, target))
    )


def interposer(fight: Fight, actor: Fighter, target: Fighter, slot: int) -> Fighter:
    """Who takes this hit: an ally with Interpose who can better afford it, or else the target."""
    danger, ally = _risk(fight, actor, slot, target), target
    for _ in range(_GUARDIANS):
        ally = fight.fighters[fight.guardians[ally.place]]
        if (
            may_interpose(fight, ally, actor, actor.profile.attacks[slot], target)
            and _risk(fight, actor, slot, ally) * fight.weights.margin < danger
        ):
            return ally
    return target
