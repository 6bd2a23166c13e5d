"""What a fighter's conditions and statuses do to its checks and defenses."""

from mmstats.combat.state import statuses
from mmstats.combat.state.codes import CLOSE, DEXTERITY, FIGHTING, PARRY, RANGED, TOUGHNESS
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.powers import OFF_FLIGHT
from mmstats.combat.state.profiles import Attack, Profile
from mmstats.combat.state.statuses import amount_against, amount_of, has
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import active_defense
from mmstats.rules.checks import MAJOR, MINOR
from mmstats.rules.conditions import (
    DAZED,
    DEFENSELESS,
    EXHAUSTED,
    LOSES_TURN,
    OFF_GUARD,
    PRONE,
    STUNNED,
    UNAWARE,
    VULNERABLE,
    check_penalty,
)
from mmstats.rules.traits import LOWEST_ABILITY

SWAYING = statuses.AIDED_ATTACK | statuses.FAVORS_ATTACK | statuses.DEMORALIZED | statuses.INSPIRED


def is_debilitated(fighter: Fighter, ability: int) -> bool:
    return fighter.profile.traits[ability] - fighter.ranks_lost[ability] < LOWEST_ABILITY


def can_act(fighter: Fighter) -> bool:
    return not (fighter.out | (fighter.conditions & LOSES_TURN))


def is_dazed(fighter: Fighter) -> bool:
    return (fighter.dazed | fighter.staggered | fighter.conditions & DAZED) != 0


def is_blind(fighter: Fighter) -> bool:
    return (fighter.conditions | fighter.senses) & UNAWARE != 0


def is_barred(attack: Attack, blind: int, unskilled: int) -> bool:
    """Perception range takes a sense, and a close attack takes Fighting."""
    return bool((blind and attack.perception) or (unskilled and attack.arrives == CLOSE))


def _is_at_hand(actor: Fighter, attack: Attack) -> bool:
    """Nobody tires itself to collapse, or turns off the Flight that holds it up."""
    powers, modifiers = actor.powers, attack.modifiers
    if modifiers.tiring and actor.fatigue + actor.fatigue_due >= EXHAUSTED:
        return False
    if modifiers.off & OFF_FLIGHT and (
        actor.profile.aloft or (attack.span.farthest > 0 and actor.stand.at.z > 0)
    ):
        return False
    return not (powers.barred | powers.nullified) >> attack.slot & 1


def can_use(actor: Fighter, attack: Attack) -> bool:
    if attack.restricted and not _is_at_hand(actor, attack):
        return False
    return not is_barred(attack, is_blind(actor), is_debilitated(actor, FIGHTING))


@apart
def _modifier(fight: Fight, fighter: Fighter, conditions: int) -> int:
    conditions |= amount_of(fight, fighter, statuses.DEMORALIZED)
    return int(amount_of(fight, fighter, statuses.INSPIRED) - check_penalty(conditions))


@inlined
def check_modifier(fight: Fight, fighter: Fighter) -> int:
    """What conditions and inspiration add to any check."""
    if not (fighter.conditions or has(fighter, statuses.DEMORALIZED | statuses.INSPIRED)):
        return 0
    return _modifier(fight, fighter, fighter.conditions)


@inlined
def aim_modifier(fight: Fight, actor: Fighter, target: Fighter) -> int:
    """What conditions, inspiration and Aid add to any attack check on this foe."""
    if not (actor.conditions | actor.senses | actor.status_kinds & SWAYING):
        return 0
    aided = amount_against(fight, actor, statuses.AIDED_ATTACK, target) + MINOR * has(
        actor, statuses.FAVORS_ATTACK
    )
    return aided + _modifier(fight, actor, actor.conditions | actor.senses)


def handicap(actor: Fighter, attack: Attack) -> int:
    """What weakened abilities and lying prone take off this attack's bonus."""
    if not actor.is_weakened | actor.conditions & PRONE:
        return 0
    if attack.arrives == CLOSE:
        prone = actor.conditions & PRONE != 0
        return actor.ranks_lost[FIGHTING] + MAJOR * prone * (1 - actor.profile.prone_fighting)
    return actor.ranks_lost[DEXTERITY] * (attack.arrives == RANGED)


@inlined
def guard_against(fight: Fight, target: Fighter, actor: Fighter) -> int:
    """Whether the target is vulnerable or defenseless to this attacker, as those conditions."""
    return target.conditions & OFF_GUARD | amount_against(fight, actor, statuses.OPENING, target)


@inlined
def guarded(profile: Profile, which: int, value: int, guard: int) -> int:
    """A defense of this value, less what being off guard costs."""
    if not guard:
        return value
    if which <= PARRY:
        return int(active_defense(value, guard & VULNERABLE, guard & DEFENSELESS))
    return value - profile.defensive_roll * (which == TOUGHNESS)


@inlined
def defense(fight: Fight, fighter: Fighter, which: int, guard: int) -> int:
    value = fighter.profile.traits[which] - fighter.ranks_lost[which]
    value -= fighter.unshielded * (which == TOUGHNESS)
    if has(fighter, statuses.STANCE | statuses.FAVORS_DEFENSE) and which <= PARRY:
        value += amount_of(fight, fighter, statuses.STANCE) + MINOR * has(fighter, statuses.FAVORS_DEFENSE)
    return guarded(fighter.profile, which, value, guard)


def softening(fighter: Fighter) -> int:
    """Ranks of Toughness that are weakened or not sustained."""
    return fighter.unshielded + fighter.ranks_lost[TOUGHNESS]


@inlined
def is_involved(fighter: Fighter) -> bool:
    """Whether anything but wounds bears on the fighter."""
    lasting = fighter.status_kinds | fighter.conditions | fighter.is_weakened | fighter.out
    return (lasting | fighter.unshielded | fighter.fatigue_due) != 0


def cannot_stay_up(flyer: Fighter) -> bool:
    """Flight is sustained. One who is merely surprised was flying already."""
    return bool(
        flyer.out or flyer.powers.off & OFF_FLIGHT or (flyer.conditions & STUNNED and not flyer.surprised)
    )
