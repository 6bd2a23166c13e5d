"""An attack from its declaration to its last target."""

from mmstats.combat import policy
from mmstats.combat.mechanics.afflictions import break_trance
from mmstats.combat.mechanics.attack_checks import attack_check, dodge_area
from mmstats.combat.mechanics.grappling import grab
from mmstats.combat.mechanics.moving import move_toward
from mmstats.combat.mechanics.nullifying import nullify
from mmstats.combat.mechanics.quick_attacks import attack_quickly
from mmstats.combat.mechanics.reactions import react
from mmstats.combat.mechanics.resisting import land, land_single
from mmstats.combat.mechanics.using import FAILS, use
from mmstats.combat.queries.exposures import is_dodged, matchup_of
from mmstats.combat.queries.ground import gap
from mmstats.combat.queries.holds import may_grab
from mmstats.combat.queries.modifiers import can_act, can_use, guard_against
from mmstats.combat.state import events, field, statuses, triggers
from mmstats.combat.state.choices import CRUSHING, Action
from mmstats.combat.state.codes import CLOSE, NOBODY, NULLIFY, UNAIMED
from mmstats.combat.state.events import tell
from mmstats.combat.state.field import HAIR
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import has, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.areas import AVOIDED
from mmstats.rules.attacks import MAX_TRADE, MISS, hit_degrees, largest_trade, multiattack_penalty
from mmstats.rules.checks import help_bonus
from mmstats.rules.conditions import ENTRANCED, OFF_GUARD
from mmstats.rules.field import CHARGE, recoil_rank


@inlined
def declare(fight: Fight, actor: Fighter, target: Fighter) -> int:
    """Note an attack on this target. Returns how far off guard the target is, and uses up a feint."""
    guard = guard_against(fight, target, actor)
    if has(actor, statuses.OPENING) and the(actor, statuses.OPENING).foe == target:
        statuses.lift(actor, statuses.OPENING)
    if target.conditions & ENTRANCED:
        break_trance(fight, target)
    actor.tally.attacks += 1
    return guard


@inlined
def touch(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> None:
    if target.profile.gifts.end_aura and attack.arrives == CLOSE and actor != target:
        triggers.trigger(fight, triggers.TOUCHED, actor, target, 0, 0, 0, 0)


@apart
def _guardian(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> Fighter:
    """Whoever takes the hit, which may be an ally who steps in."""
    guardian = policy.interposer(fight, actor, target, attack)
    if guardian != target:
        statuses.put(guardian, statuses.INTERPOSED, guardian, 0, statuses.next_round(fight))
        if fight.has_field:
            reach = guardian.profile.gait.reach
            move_toward(fight, guardian, target.stand.at, reach, 1.0, field.SHIELDS, target)
        tell(fight, events.INTERPOSE, guardian, target, 0, 0)
    return guardian


@apart
def deliver(
    fight: Fight, actor: Fighter, target: Fighter, slot: int, grade: int, added: int, guard: int, crush: int
) -> None:
    """All that follows a hit."""
    attack, dodged = actor.profile.attacks[slot], 0
    if is_dodged(attack) or (attack.modifiers.sense_dependent and not crush):
        dodged = dodge_area(fight, actor, target, attack, added, guard)
        if dodged == AVOIDED:
            return
    elif fight.has_guardians and attack.arrives != UNAIMED and attack.parts and not crush:
        guardian = _guardian(fight, actor, target, attack)
        if guardian != target:
            target, guard = guardian, guardian.conditions & OFF_GUARD
            if not matchup_of(actor.profile, attack, target.profile).may_critical:
                grade = hit_degrees(grade)
    grabs = not attack.parts or (attack.modifiers.grab_based and not crush)
    if attack.effects[0].kind == NULLIFY:
        nullify(fight, actor, target, attack, added)
    elif attack.parts == 1 and not grabs:
        land_single(fight, actor, target, attack, grade, added, dodged, guard)
    elif not (grabs and attack.parts):
        land(fight, actor, target, attack, grade, added, dodged, guard, 0)
    if attack.modifiers.concentration:
        kept = statuses.put(actor, statuses.CONCENTRATING, actor, 0, statuses.end_of_next_turn(fight, actor))
        kept.foe, kept.slot = target, slot
    if fight.has_powers:
        touch(fight, actor, target, attack)
    if grabs and may_grab(actor, target, attack):
        tell(fight, events.GRAB, actor, target, 0, 1)
        grab(fight, actor, target, slot, guard | target.conditions & OFF_GUARD, 0)
    if attack.reacts:
        triggers.trigger(
            fight, triggers.CRUSHED if crush else triggers.HIT, actor, target, slot, added, dodged, guard
        )
    if fight.trigger_count:
        react(fight)


@inlined
def _trade(fight: Fight, actor: Fighter, attack: Attack, choice: Action) -> tuple[int, int]:
    """A trade holds for all that follows in the turn, so a second attack keeps as much as it has room for."""
    turn = fight.turn
    if not turn.traded:
        turn.traded, turn.shift, turn.stance = 1, choice.shift, choice.stance
        if choice.stance:
            statuses.put(actor, statuses.STANCE, actor, choice.stance, statuses.next_turn(fight))
        if choice.shift or choice.stance:
            tell(fight, events.TRADE, actor, actor, choice.shift, choice.stance)
        return choice.shift, choice.stance
    if not (turn.shift or turn.stance):
        return 0, 0
    room, spare = largest_trade(attack.bonus, attack.rank, MAX_TRADE), max(attack.bonus, 0)
    shift = min(max(turn.shift, -room), room)
    return shift, min(max(turn.stance, -spare - shift), spare - shift)


@seldom
def _follow_miss(fight: Fight, actor: Fighter, target: Fighter, slot: int, added: int, tries: int) -> None:
    """A deflected attack may go back at its maker, and one with Homing may try again."""
    attack, deflector = actor.profile.attacks[slot], fight.fighters[max(fight.turn.deflector - 1, 0)]
    if fight.turn.deflector and deflector.profile.gifts.reflect and attack.arrives != UNAIMED:
        tell(fight, events.REFLECTS, deflector, actor, attack.number, 0)
        fight.turn.reflecting, guard, fight.futile = 1, actor.conditions & OFF_GUARD, 0
        attacking, fight.turn.attacking = fight.turn.attacking, 0
        grade = attack_check(
            fight, actor, actor, attack, deflector.profile.gifts.deflect - attack.bonus, guard, 0
        )
        fight.turn.reflecting, fight.turn.attacking = 0, attacking
        if grade > MISS and attack.parts and attack.effects[0].kind != NULLIFY:
            stood = 1 - actor.out  # One who is controlled is out already.
            land(fight, actor, actor, attack, grade, added, 0, guard, 0)
            deflector.tally.foes_dropped += actor.out * stood
    elif tries and statuses.count_of(actor, statuses.HOMING) < statuses.MOST_HOMING:
        status = statuses.add(actor, statuses.HOMING, actor, added, statuses.next_round(fight))
        status.foe, status.slot, status.rank = target, slot, tries


@apart
def _try(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    slot: int,
    modifier: int,
    added: int,
    guard: int,
    routine: int,
    tries: int,
) -> None:
    grade = attack_check(fight, actor, target, actor.profile.attacks[slot], modifier, guard, routine)
    if grade > MISS:
        deliver(fight, actor, target, slot, grade, added, guard, 0)
    elif fight.has_powers:
        _follow_miss(fight, actor, target, slot, added, tries)


def _try_once(
    fight: Fight, actor: Fighter, target: Fighter, slot: int, modifier: int, added: int, tries: int
) -> None:
    _try(fight, actor, target, slot, modifier, added, declare(fight, actor, target), 0, tries)


@seldom
def home_in(fight: Fight, actor: Fighter) -> None:
    """Each attack that missed in an earlier round tries again."""
    for index in range(actor.status_count - 1, -1, -1):
        status = actor.statuses[min(index, actor.status_count - 1)]
        if index < actor.status_count and status.kind == statuses.HOMING and status.end <= fight.clock:
            target, slot, added, tries = status.foe, status.slot, status.amount, status.rank - 1
            statuses.remove(actor, index)
            if not (target.out or actor.out or fight.over):
                tell(fight, events.HOMES, actor, target, actor.profile.attacks[slot].number, 0)
                _try_once(fight, actor, target, slot, 0, added, tries)
                fight.futile = 0


def _side_effect(fight: Fight, actor: Fighter, attack: Attack) -> None:
    if attack.modifiers.side_effect and not actor.incapacitated:
        tell(fight, events.SIDE_EFFECT, actor, actor, attack.number, attack.modifiers.side_effect)
        land(
            fight,
            actor,
            actor,
            fight.impact,
            1,
            attack.modifiers.side_effect,
            0,
            actor.conditions & OFF_GUARD,
            0,
        )


def _holds_with(actor: Fighter, slot: int) -> bool:
    return bool(has(actor, statuses.HOLDING)) and the(actor, statuses.HOLDING).slot == slot


def strike(fight: Fight, actor: Fighter, target: Fighter, slot: int, modifier: int) -> None:
    """One attack with no trades, that the actor did not plan in its own turn."""
    attack, harms = actor.profile.attacks[slot], actor.tally.harms
    short = use(fight, actor, attack) if attack.modified else 0
    if short != FAILS:
        _try_once(fight, actor, target, slot, modifier, -short, attack.modifiers.homing)
    if actor.tally.harms == harms and actor.team != target.team and not _holds_with(actor, slot):
        _side_effect(fight, actor, attack)


def strike_area(fight: Fight, actor: Fighter, slot: int, count: int) -> None:
    """The same for an area, on so many of `fight.caught`. It is used once for them all."""
    attack = actor.profile.attacks[slot]
    short = use(fight, actor, attack) if attack.modified else 0
    for index in range(count * (short != FAILS)):
        if not fight.caught[index].out:
            _try_once(fight, actor, fight.caught[index], slot, 0, -short, 0)


def _targets_on_field(fight: Fight, actor: Fighter, target: Fighter, choice: Action, takedown: int) -> int:
    """List them in `fight.caught`. Takedown goes as far as there are minions in reach."""
    attack, fight.caught[0] = actor.profile.attacks[choice.slot], target
    if attack.area:
        return policy.catch(fight, actor, attack, fight.placements[choice.slot])
    if not (takedown or choice.spread > 1):
        return 1
    most = policy.MOST_FURTHER if takedown else choice.spread
    return policy.further_minions(fight, actor, target, attack, most, not takedown)


def _recoil(fight: Fight, actor: Fighter, slam: int) -> None:
    tell(fight, events.RECOIL, actor, actor, recoil_rank(slam), 0)
    land(fight, actor, actor, fight.impact, 1, recoil_rank(slam), 0, actor.conditions & OFF_GUARD, 0)


@apart
def _attack_in_full(fight: Fight, actor: Fighter, target: Fighter, choice: Action) -> None:
    slot, crush, routine = choice.slot, choice.manner == CRUSHING, choice.routine
    attack, shift, stance = actor.profile.attacks[slot], 0, 0
    harms, short = actor.tally.harms, use(fight, actor, attack) if attack.modified and not crush else 0
    if short == FAILS:
        _side_effect(fight, actor, attack)
        return
    if attack.arrives != UNAIMED and not crush:
        shift, stance = _trade(fight, actor, attack, choice)
    mows = target.profile.minion and not attack.area and choice.spread == 1 and not crush
    takedown = actor.profile.takedown * mows
    most = attack.targets if attack.area else choice.spread + takedown
    if fight.has_field:
        count = _targets_on_field(fight, actor, target, choice, takedown)
    else:
        count = policy.choose_further_targets(fight, actor, target, attack, most) if most > 1 else 1
    steps, charge = 1.0 * actor.profile.gait.steps_on, CHARGE * fight.turn.charging
    if choice.slam:
        tell(fight, events.SLAM, actor, target, attack.rank + shift + choice.slam, 0)
    spread = count if choice.spread > 1 else 1
    fight.turn.spreading = spread > 1
    if spread > 1 and choice.splits:
        short = attack.rank - (attack.rank - short) // spread
        tell(fight, events.SPLITS, actor, actor, spread, attack.rank - short)
        spread, fight.turn.shared_face = 1, NOBODY
    elif spread > 1:
        tell(fight, events.SPREAD, actor, actor, spread, 0)
    for index in range(count):
        foe = fight.caught[index] if index or fight.has_field else target
        if foe.out:  # It fell taking an earlier hit for another.
            continue
        if index and fight.has_field and not attack.area:
            if takedown and attack.arrives == CLOSE:
                steps -= move_toward(
                    fight, actor, foe.stand.at, attack.span.short, steps, field.APPROACHES, foe
                )
            if gap(actor, foe) > attack.span.long + HAIR:
                continue
        if index and takedown:
            tell(fight, events.TAKEDOWN, actor, foe, 0, 0)
        guard, slam, fight.words.attack_die = declare(fight, actor, foe), choice.slam * (not index), 0
        modifier, added = -shift - stance - multiattack_penalty(spread) - charge, shift - short
        if crush:
            tell(fight, events.SQUEEZE, actor, foe, attack.number, 0)
            deliver(fight, actor, foe, slot, 1, added, guard, 1)
        elif slam or not attack_quickly(fight, actor, foe, attack, modifier, added, guard, routine):
            grade = attack_check(fight, actor, foe, attack, modifier, guard, routine)
            if grade > MISS:
                deliver(fight, actor, foe, slot, grade, added + slam, guard, 0)
                if slam:
                    _recoil(fight, actor, attack.rank + shift + slam)
            elif fight.has_powers:
                _follow_miss(fight, actor, foe, slot, added, attack.modifiers.homing)
        if (takedown and not foe.out) or (actor.out and not attack.area):
            break
    fight.turn.spreading = fight.turn.shared_face = 0
    if attack.modified and not crush and actor.tally.harms == harms and not _holds_with(actor, slot):
        _side_effect(fight, actor, attack)


@inlined
def attack_with(fight: Fight, actor: Fighter, target: Fighter, choice: Action) -> None:
    attack = actor.profile.attacks[choice.slot]
    further = attack.area | (attack.mows and target.profile.minion)
    if further | attack.modified | fight.has_field | target.out | (choice.manner == CRUSHING):
        _attack_in_full(fight, actor, target, choice)
        return
    shift, stance = _trade(fight, actor, attack, choice) if attack.arrives != UNAIMED else (0, 0)
    guard = declare(fight, actor, target)
    if not attack_quickly(fight, actor, target, attack, -shift - stance, shift, guard, choice.routine):
        fight.words.attack_die = 0
        _try(fight, actor, target, choice.slot, -shift - stance, shift, guard, choice.routine, 0)


@apart
def attack_as_team(fight: Fight, leader: Fighter) -> None:
    """The highest rank that hits is resisted once, raised by the degrees of the other hits."""
    target = the(leader, statuses.LEADS_TEAM).foe
    if target.out:
        statuses.lift(leader, statuses.LEADS_TEAM | statuses.HELPED)
        return
    tell(fight, events.TEAM_ATTACK, leader, target, 0, 0)
    best, best_slot, best_rank, best_grade, best_guard, degrees = leader, NOBODY, 0, 0, 0, 0
    best_die = 0
    while has(leader, statuses.LEADS_TEAM | statuses.HELPED):
        index = statuses.index_of(leader, statuses.LEADS_TEAM | statuses.HELPED)
        member, slot = leader.statuses[index].source, leader.statuses[index].slot
        statuses.remove(leader, index)
        attack = member.profile.attacks[slot]
        if not (can_act(member) and can_use(member, attack)):
            continue
        if fight.has_field and gap(member, target) > attack.span.long + HAIR:
            continue
        guard = declare(fight, member, target)
        grade = attack_check(
            fight, member, target, attack, member.profile.teamwork * (member != leader), guard, 0
        )
        degrees += hit_degrees(grade)
        if grade > MISS and (best_slot == NOBODY or attack.rank > best_rank):
            best, best_slot, best_rank, best_grade, best_guard = member, slot, attack.rank, grade, guard
            best_die = fight.words.attack_die
    if best_slot != NOBODY:
        added, fight.words.attack_die = help_bonus(degrees - hit_degrees(best_grade)), best_die
        tell(fight, events.TEAM_ATTACK, best, target, 1, added)
        deliver(fight, best, target, best_slot, best_grade, added, best_guard, 0)
