"""One fighter's turn. Each step is skipped by a flag where its rule is not in play."""

from mmstats.combat import policy
from mmstats.combat.mechanics import actions
from mmstats.combat.mechanics.afflictions import is_worsening, struggle, worsen
from mmstats.combat.mechanics.approaching import come_down, make_way, run_away, use_spare_move
from mmstats.combat.mechanics.attacking import attack_as_team, attack_with, home_in
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.custom_rules import may_go
from mmstats.combat.mechanics.damage import mend
from mmstats.combat.mechanics.grappling import escape
from mmstats.combat.mechanics.hazards import let_fall, linger
from mmstats.combat.mechanics.hero_points import spend
from mmstats.combat.mechanics.moving import move_toward
from mmstats.combat.mechanics.nullifying import turn_back_on
from mmstats.combat.mechanics.power_actions import break_out
from mmstats.combat.mechanics.puppets import obey
from mmstats.combat.mechanics.scenes import flee
from mmstats.combat.mechanics.secondary_effects import repeat_effects
from mmstats.combat.mechanics.summoning import settle
from mmstats.combat.mechanics.using import activate
from mmstats.combat.queries.modifiers import can_act, is_dazed, is_involved
from mmstats.combat.queries.powers import cage_index, is_puppet, needs_activation
from mmstats.combat.queries.scenes import is_ended
from mmstats.combat.state import events, field, options, statuses
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.dice import start_dice
from mmstats.combat.state.events import tell
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.powers import OFF_REGENERATION
from mmstats.combat.state.scenes import PRESENT
from mmstats.combat.state.statuses import has, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import CONTROLLED, IMMOBILE, NO_FREE_ACTIONS
from mmstats.rules.effects import regenerated


@apart
def _begin(fight: Fight, actor: Fighter) -> None:
    victor = worsen(fight, actor)
    if actor.fatigue_due:
        spared = 1 * policy.spares_fatigue(fight, actor)
        spend(actor, spared)
        actor.fatigue, actor.fatigue_due = actor.fatigue + actor.fatigue_due - spared, 0
        tell(fight, events.TIRES, actor, actor, spared, actor.fatigue)
    update(fight, actor)
    if victor != actor:
        victor.tally.foes_dropped += actor.out
    if not (actor.out or actor.conditions & NO_FREE_ACTIONS) and (actor.unshielded or actor.prone):
        if actor.unshielded and not has(actor, statuses.NULLIFIED):
            tell(fight, events.SHIELD, actor, actor, actor.unshielded, 1)
            actor.unshielded = 0
        if actor.prone and not actor.conditions & IMMOBILE:
            actor.prone = 0
            tell(fight, events.STANDS, actor, actor, 0, 1)
        update(fight, actor)


@inlined
def _regeneration(fighter: Fighter) -> int:
    return fighter.profile.regeneration * (
        fighter.away == PRESENT and not fighter.powers.off & OFF_REGENERATION
    )


@apart
def _recuperate(fight: Fight, actor: Fighter) -> None:
    rank = _regeneration(actor)
    ailing = has(actor, statuses.AFFLICTED | statuses.WEAKENED) and (rank > 0 or not actor.out)
    if ailing:
        fight.futile *= actor.out * (1 - actor.is_weakened)
        struggle(fight, actor)
    hurt = rank > 0 and not fight.turns_taken and (actor.bruises | actor.staggered | actor.incapacitated) != 0
    mended = regenerated(rank, fight.round) if hurt else 0
    fight.futile *= not hurt
    if mended:
        tell(fight, events.REGENERATES, actor, actor, 0, 0)
        mend(fight, actor, mended, 1)
    if ailing or mended:
        update(fight, actor)


@inlined
def _apply(fight: Fight, actor: Fighter, action: Action) -> None:
    attacks = fight.turn.attacking = action.kind == options.ATTACK and action.slot != NOBODY
    if attacks and policy.feints_first(fight, actor, action):
        actions.feint(fight, actor, action.target, 1)
        fight.turn.moves, action = 0, policy.plan_attack(fight, actor, action.target)
    if fight.telling:
        tell(fight, events.REASON, actor, actor, policy.reason_for(fight, actor, action), 0)
    if fight.has_field and not make_way(fight, actor, action):
        pass
    elif attacks and action.slot != NOBODY:
        attack_with(fight, actor, action.target, action)
    elif action.kind == options.ATTACK:
        tell(fight, events.IDLE, actor, actor, 0, 0)
    else:
        actions.apply(fight, actor, action)
    fight.turn.attacking = fight.turn.charging = 0
    if fight.has_field:
        come_down(fight, actor)


@apart
def _exert(fight: Fight, actor: Fighter, target: Fighter) -> int:
    further = policy.extra_actions(fight, actor, target, 1 + actor.profile.extraordinary_effort)
    fight.turn.may_exert = 0
    if further > 0:
        actor.fatigue_due += further
        tell(fight, events.EXTRA_EFFORT, actor, actor, further, 0)
    return further


@apart
def _take_action(fight: Fight, actor: Fighter) -> int:
    """One standard action. Returns how many more it gains by it."""
    turn, action = fight.turn, policy.choose_action(fight, actor)
    kind, target = action.kind, action.target
    if fight.has_powers and kind == options.ATTACK and action.slot != NOBODY:
        attack = actor.profile.attacks[action.slot]
        if needs_activation(actor, attack):
            return 1 * activate(fight, actor, attack)
    if not policy.is_futile(fight, actor, action):
        fight.futile = 0
    _apply(fight, actor, action)
    turn.whole, turn.moves = 0, turn.moves * (kind != options.TEAM_ATTACK or not fight.has_field)
    if fight.unsettled:
        settle(fight)
    if not turn.may_exert or kind & (options.RECOVER | options.TEAM_ATTACK) or fight.over or is_ended(fight):
        return 0
    return _exert(fight, actor, target) if can_act(actor) else 0


@inlined
def _act(fight: Fight, actor: Fighter) -> None:
    turn, standard = fight.turn, 1
    turn.may_exert = actor.profile.repertoire & options.EXTRA_EFFORT
    turn.moves, turn.whole = 1 - (is_dazed(actor) | fight.surprise), 1 - fight.surprise
    turn.rest_of_move = 0.0
    if not (fight.turns_taken and statuses.holds(fight, actor, statuses.STANCE)):  # It lasts for the round.
        turn.traded = turn.shift = turn.stance = 0
    if has(actor, statuses.HELD) and policy.tries_to_escape(fight, actor):
        escape(fight, actor)
        standard, turn.moves, turn.whole, fight.futile = turn.moves, 0, 0, 0
    if has(actor, statuses.LEADS_TEAM) and not the(actor, statuses.LEADS_TEAM).foe.out:
        standard, lead = 0, the(actor, statuses.LEADS_TEAM)
        attack = actor.profile.attacks[lead.slot]
        if fight.has_field:
            move_toward(
                fight, actor, lead.foe.stand.at, attack.span.short, turn.moves, field.APPROACHES, lead.foe
            )
            return
    while standard > 0 and can_act(actor) and not fight.over:
        standard += _take_action(fight, actor) - 1
    if fight.has_field:
        use_spare_move(fight, actor)


@inlined
def has_turn(fighter: Fighter) -> bool:
    """The place of a fighter who is out still comes round, for what it left behind and for Regeneration.

    A bystander has a turn only if there is something for it to do.
    """
    if not fighter.out | fighter.bystands:
        return True
    if not fighter.out:
        return fighter.involved | fighter.busy | fighter.profile.regeneration != 0
    return (
        _regeneration(fighter)
        | fighter.conditions & CONTROLLED
        | has(fighter, statuses.SECONDARY_EFFECT | statuses.LEADS_TEAM | statuses.CLOUD)
    ) != 0


@inlined
def next_up(actor: Fighter) -> Fighter:
    """Those with no turn are unlinked as they are met, since passing them would be hard to predict."""
    while not has_turn(actor.next_up):
        actor.next_up = actor.next_up.next_up
    return actor.next_up


@seldom
def _begin_with_powers(fight: Fight, actor: Fighter) -> None:
    distracted = has(actor, statuses.DISTRACTED)
    statuses.drop_lapsed(fight, actor)
    if distracted:
        update(fight, actor)
    turn_back_on(fight, actor)
    if actor.profile.gifts.favored and not actor.out:
        kind = statuses.FAVORS_DEFENSE if policy.favors_defense(actor) else statuses.FAVORS_ATTACK
        if not has(actor, kind):
            statuses.lift(actor, statuses.FAVORS_ATTACK | statuses.FAVORS_DEFENSE)
            statuses.add(actor, kind, actor, 0, statuses.NEVER)
            tell(fight, events.FAVORS, actor, actor, kind == statuses.FAVORS_DEFENSE, 0)
    if has(actor, statuses.HOMING) and not actor.out:
        home_in(fight, actor)


@seldom
def _is_not_its_own(fight: Fight, actor: Fighter) -> bool:
    """Whether this turn goes on a controller's choice, or on a cage, or is not yet its own."""
    if fight.unsettled:
        settle(fight)
    if fight.over or statuses.holds(fight, actor, statuses.JUST_SUMMONED):
        fight.futile = 0
        return True
    caged = has(actor, statuses.AFFLICTED) and cage_index(actor) != NOBODY
    if caged and can_act(actor):
        break_out(fight, actor)
    elif caged or not (is_puppet(actor) and obey(fight, actor)):
        return False
    fight.turns += 1
    return True


@inlined
def _take_steps(fight: Fight, actor: Fighter) -> None:
    goes = may_go(fight, actor)
    start_dice(fight, actor.place)
    if fight.has_powers:
        _begin_with_powers(fight, actor)
    elif has(actor, statuses.LAPSING):
        statuses.drop_lapsed(fight, actor)
    if has(actor, statuses.CLOUD):
        linger(fight, actor)
    worsens = has(actor, statuses.AFFLICTED) and is_worsening(actor)
    if not actor.out and worsens | actor.fatigue_due | actor.prone | actor.unshielded:
        _begin(fight, actor)
    if fight.falling:
        let_fall(fight)
    if fight.has_powers and goes:
        goes = not _is_not_its_own(fight, actor)
    if goes and not actor.out | fight.over:
        fight.turns += 1 - actor.bystands
        if not can_act(actor):
            fight.futile = 0
            tell(fight, events.LOST_TURN, actor, actor, actor.conditions, 0)
        elif actor.fleeing and not actor.conditions & IMMOBILE:
            run_away(fight, actor) if fight.has_field else flee(fight, actor)
        elif not actor.bystands or actor.task != NOBODY:
            _act(fight, actor)


@apart
def _just_attack(fight: Fight, actor: Fighter) -> bool:
    """Those steps, where nothing comes before the attack. Returns whether that was so."""
    start_dice(fight, actor.place)
    if not policy.will_attack(fight, actor):
        return False
    fight.turns, fight.futile, fight.turn.traded = fight.turns + 1, 0, 0
    attack_with(fight, actor, actor.target, fight.attack)
    return True


@inlined
def take_turn(fight: Fight, actor: Fighter) -> None:
    occupied = actor.involved | actor.busy | actor.stalls | fight.lull | fight.unsettled | fight.telling
    if occupied or not (actor.profile.single_minded and _just_attack(fight, actor)):
        _take_steps(fight, actor)
    if has(actor, statuses.LEADS_TEAM) and not fight.over:
        attack_as_team(fight, actor)
    if has(actor, statuses.SECONDARY_EFFECT):
        repeat_effects(fight, actor)
        fight.futile = 0
    if fight.unsettled:
        settle(fight)
    if fight.falling:
        let_fall(fight)
    if not fight.over:
        actor.dazed = 0
        if has(actor, statuses.AFFLICTED | statuses.WEAKENED) | actor.profile.regeneration:
            _recuperate(fight, actor)
    actor.involved = is_involved(actor)
