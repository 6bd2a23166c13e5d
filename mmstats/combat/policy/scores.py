"""Choosing a standard action: list those that are legal, score each, and take the best."""

from mmstats.combat.policy.attacks import MOST_BRUISES, plan_attack
from mmstats.combat.policy.best_attack import pair_of
from mmstats.combat.policy.estimates import seen_lead
from mmstats.combat.policy.targets import choose_target
from mmstats.combat.policy.values import (
    aimed_at,
    contest_chance,
    danger,
    feint_gain,
    hold_value,
    relief,
    wear,
    weight_of,
)
from mmstats.combat.queries.holds import footing, trip_aim, trip_modifier
from mmstats.combat.queries.legal_actions import is_patient, list_actions, may_team_up
from mmstats.combat.queries.matchups import matchup_of
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.wounds import healing_dc
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import (
    ALL_ACTIONS,
    BALANCE,
    CLOSE,
    DAUNTING,
    KEEPING_NERVE,
    NOBODY,
    RANGED,
    UNAIMED,
)
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import amount_of, count_of, has, holds, the
from mmstats.rules.checks import DEGREE, MAJOR, MINOR
from mmstats.rules.conditions import IMPAIRED, OFF_GUARD

_URGENT, _EAGER = 10.0, 5.0
"""Scores that beat any attack, for those who do not weigh raising an ally or Inspire."""


def _healing(fight: Fight, actor: Fighter, patient: Fighter) -> float:
    """A fallen ally comes before anything else. An expert, or a healer with no attack, also tends wounds."""
    healing, expert = actor.profile.healing, actor.profile.actions == ALL_ACTIONS
    if not (patient.out or expert or fight.choice.worth == 0):
        return 0.0
    chance = 1 - fight.odds.fails[row(healing + check_modifier(fight, actor) - healing_dc(patient))][1]
    if patient.out:
        left = max(1 - wear(fight, patient), fight.weights.risen)
        return chance * (weight_of(patient) * left if expert else _URGENT + weight_of(patient))
    return chance * (
        relief(fight, patient, max(healing // DEGREE + 1, 1)) * (danger(fight, patient) if expert else 1.0)
    )


def _inspiring(fight: Fight, actor: Fighter) -> float:
    weights, team, rank = fight.weights, actor.team, actor.profile.inspire
    if amount_of(fight, actor, statuses.INSPIRED) >= rank:  # It would not stack.
        return 0.0
    if actor.profile.actions != ALL_ACTIONS:
        return _EAGER
    value = (
        rank * (weights.aim_point + weights.dc_point) * ((team.standing - 1) / team.size) * fight.turn_worth
    )
    return value - weights.reroll * weight_of(actor) / actor.hero_points


def _help_expected(fight: Fight, lead: int) -> float:
    hits = fight.odds.hits
    return MINOR * hits[row(lead)] + (MAJOR - MINOR) * hits[row(lead - 2 * DEGREE)] * (lead >= -DEGREE)


def _aiding(fight: Fight, actor: Fighter, action: Action) -> float:
    ally, target, profile = action.ally, action.target, actor.profile
    pair = pair_of(fight, ally.profile, target.profile)
    if pair.worth <= 0:
        return 0.0
    given = (
        _help_expected(fight, profile.attacks[action.slot].bonus + profile.teamwork) * fight.weights.aim_point
    )
    if action.kind == options.AID_ATTACK:
        return (
            given * pair.worth * weight_of(target) * (ally.profile.attacks[pair.best_attack].arrives == CLOSE)
        )
    back = pair_of(fight, target.profile, ally.profile)
    if back.worth <= 0 or target.profile.attacks[back.best_attack].arrives != CLOSE:
        return 0.0
    return given * min(back.worth, ally.pressure[CLOSE]) * weight_of(ally)


def _seen_lead(fight: Fight, actor: Fighter, attack: Attack, target: Fighter) -> int:
    return seen_lead(
        fight.situation, target.profile, attack, matchup_of(actor.profile, attack, target.profile)
    )


def _hit_chance(fight: Fight, actor: Fighter, attack: Attack, target: Fighter, modifier: int) -> float:
    if attack.arrives == UNAIMED:
        return 1.0
    return fight.odds.hits[row(_seen_lead(fight, actor, attack, target) + modifier)]


def _teaming(fight: Fight, actor: Fighter, action: Action) -> float:
    """With the attack in mind, beside the ally's best."""
    ally, target = action.ally, action.target
    pair = pair_of(fight, ally.profile, target.profile)
    action.slot = fight.choice.slot
    action.ally_slot = (
        the(ally, statuses.LEADS_TEAM).slot if has(ally, statuses.LEADS_TEAM) else pair.best_attack
    )
    if action.slot == NOBODY or action.ally_slot == NOBODY:
        return 0.0
    mine, theirs = actor.profile.attacks[action.slot], ally.profile.attacks[action.ally_slot]
    if not (may_team_up(ally, theirs, mine) and matchup_of(actor.profile, mine, target.profile).possible):
        return 0.0
    given, matchup = float(MINOR), matchup_of(ally.profile, theirs, target.profile)
    if mine.arrives != UNAIMED:
        given = _help_expected(fight, _seen_lead(fight, actor, mine, target) + actor.profile.teamwork)
    # A bonus that carries the rank past Impervious is worth far more than its points.
    gain = (
        matchup.boosted_worth
        * min(given / MINOR, 1.0)
        * (1 + fight.weights.dc_point * max(given - MINOR, 0.0))
    )
    gain = gain + matchup.worth * max(1 - given / MINOR, 0.0) - pair.worth
    gain += (1 - _hit_chance(fight, ally, theirs, target, 0)) * fight.choice.worth
    return gain * weight_of(target) / (1 + count_of(ally, statuses.HELPED))


def _demoralizing(fight: Fight, actor: Fighter, target: Fighter) -> float:
    if holds(fight, target, statuses.DEMORALIZED) or target.conditions & IMPAIRED:
        return 0.0
    weights, worth = fight.weights, fight.choice.worth
    faced = max(aimed_at(target) + target.pressure[UNAIMED] - worth, 0.0) + worth
    matters = faced + pair_of(fight, target.profile, actor.profile).worth > 0
    gain = (
        MINOR
        * (weights.dc_point * faced + weights.aim_point * fight.turn_worth * matters)
        * weight_of(target)
    )
    return contest_chance(fight, actor, target, DAUNTING, KEEPING_NERVE, 0) * gain


def _tripping(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> float:
    if target.profile.prone_fighting:
        return 0.0
    profile = actor.profile
    chance = _hit_chance(fight, actor, attack, target, trip_aim(profile))
    chance *= contest_chance(fight, actor, target, BALANCE, footing(profile), trip_modifier(profile, attack))
    # The target stands up on its turn, so about half of the allies get the benefit.
    helped = target.pressure[CLOSE] - target.pressure[RANGED] - fight.choice.worth
    return chance * (MAJOR * fight.weights.aim_point * helped / 2) * weight_of(target)


def _score(fight: Fight, actor: Fighter, action: Action) -> float:
    kind, target, profile, aim_point = action.kind, action.target, actor.profile, fight.weights.aim_point
    if kind == options.RECOVER:
        guard = MINOR * aim_point * aimed_at(actor) * weight_of(actor)
        return relief(fight, actor, 1) * danger(fight, actor) + guard
    if kind == options.SET_UP:
        allies = actor.team.standing - 1
        gain = feint_gain(fight, actor, target, 0) * min(profile.set_up, allies) * aimed_at(target) / allies
        return gain * weight_of(target)
    if kind == options.DEFEND:
        return (MAJOR + MINOR * profile.improved_defense) * aim_point * aimed_at(actor) * weight_of(actor)
    if kind & options.AID:
        return _aiding(fight, actor, action)
    if kind == options.TEAM_ATTACK:
        return _teaming(fight, actor, action)
    if kind == options.DEMORALIZE:
        return _demoralizing(fight, actor, target)
    if kind == options.GRAB:
        attack = profile.attacks[action.slot]
        return _hit_chance(fight, actor, attack, target, 0) * hold_value(fight, actor, target, attack)
    if kind == options.TRIP:
        return _tripping(fight, actor, target, profile.attacks[action.slot])
    return _healing(fight, actor, action.ally) if kind == options.HEAL else _inspiring(fight, actor)


@inlined
def _worth_listing(fight: Fight, actor: Fighter, target: Fighter) -> int:
    """The kinds of action that could pay at all."""
    kinds, team = actor.profile.repertoire, actor.team
    if not kinds & options.MANEUVERS:
        tends = team.standing < team.size or fight.choice.worth == 0
        return kinds if tends else kinds & ~options.HEAL
    if team.standing == 1 or target.profile.minion:
        kinds &= ~options.MANEUVERS | options.RECOVER | options.SET_UP
    if actor.conditions & OFF_GUARD or weight_of(actor) >= 0.5:
        kinds &= ~options.DEFEND
    return kinds if actor.staggered else kinds & ~options.RECOVER


def _best_listed(fight: Fight, actor: Fighter) -> Action:
    best = fight.actions[0]
    if actor.profile.repertoire & options.MANEUVERS and not (fight.turn.shift or fight.turn.stance):
        best.score *= fight.weights.margin
    for index in range(1, fight.action_count):
        action = fight.actions[index]
        action.score = _score(fight, actor, action)
        if action.score > best.score:
            best = action
    return best


@inlined
def choose_action(fight: Fight, actor: Fighter) -> Action:
    """An attack is made as `fight.choice` says, and has NOBODY as its slot if none can be aimed."""
    target = choose_target(fight, actor)
    choice = plan_attack(fight, actor, target)
    list_actions(fight, actor, target, _worth_listing(fight, actor, target))
    attack = fight.actions[0]
    attack.slot, attack.score = choice.slot, choice.worth * weight_of(target)
    return _best_listed(fight, actor) if fight.action_count > 1 else attack


def is_futile(fight: Fight, actor: Fighter, action: Action) -> bool:
    """Whether an action that scored nothing cannot matter all the same, nor can the actor's next."""
    profile, team, target = actor.profile, actor.team, action.target
    if profile.repertoire & options.HEAL:
        for at in range(team.standing, team.size):
            if is_patient(actor, team.roster[at]):
                return False
    if action.slot == NOBODY:
        return True
    attack = profile.attacks[action.slot]
    grabs = not attack.parts or (attack.unarmed and profile.repertoire & options.FAST_GRAB)
    return not (
        target.bruises > MOST_BRUISES or (grabs and matchup_of(profile, attack, target.profile).grabbable)
    )
