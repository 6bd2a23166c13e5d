"""Looking at a foe, and the estimate of an attack on it. Each is worked out once and remembered."""

from mmstats.combat.policy.estimates import estimate
from mmstats.combat.policy.staying import rerolls_of
from mmstats.combat.queries.custom_rules import aiming_wounds, circumstances
from mmstats.combat.queries.ground import is_stranded
from mmstats.combat.queries.modifiers import aim_modifier, check_modifier, guard_against, is_blind, softening
from mmstats.combat.queries.powers import gloom_for, ranks_faded
from mmstats.combat.queries.wounds import affliction_index, points_lost
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import GRABBING, View
from mmstats.combat.state.codes import DAMAGE, NOBODY, NULLIFY, TOUGHNESS, UNAIMED
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.odds import MOST_REROLLS
from mmstats.combat.state.profiles import Attack, Estimate, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import (
    DEFENSELESS,
    DISABLED,
    IMMOBILE,
    IMPAIRED,
    LOSES_TURN,
    OFF_GUARD,
    PRONE,
    UNAWARE,
    VULNERABLE,
    check_penalty,
)
from mmstats.rules.resistance import bruise_penalty

MOST_BRUISES = 31
"""More bruises, or ranks or points lost, change no estimate."""
_TELLING = LOSES_TURN | OFF_GUARD | IMPAIRED | DISABLED | UNAWARE | IMMOBILE
"""The conditions that change an estimate, beside being prone."""
_RESOLVE, _BRUISES, _SOFTENED, _REROLLS, _STAGGERED, _BLIND, _WAKEABLE, _GUARD = (
    14,
    18,
    23,
    28,
    31,
    32,
    33,
    34,
)
_AFFLICTED, _WEAKENED, _MANNER, _AIM, _STANCE, _STRANDED, _SHORT, _END = 36, 38, 43, 46, 52, 57, 58, 63
"""Where each field of a `Situation` starts in its key. The conditions come first."""
_SUFFERED = statuses.AFFLICTED | statuses.WEAKENED
_SWAYED = statuses.DEFENDING | statuses.DEFLECTED | statuses.DEMORALIZED | statuses.INSPIRED
_OF_RESISTING = (1 << _BLIND) - (1 << _RESOLVE)


@inlined
def _within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


@inlined
def _bits(start: int, end: int) -> int:
    return (1 << end - start) - 1 << start


@inlined
def _field(key: int, start: int, end: int) -> int:
    return key >> start & (1 << end - start) - 1


def note_unread(fight: Fight, actor: Profile, attack: Attack) -> None:
    """Situations that differ only in what an attack's estimate cannot read then share one."""
    damages, inflicts, against_toughness = False, attack.parts == 0, False
    for part in range(attack.parts):
        effect = attack.effects[part]
        damages, inflicts = damages or effect.kind == DAMAGE, inflicts or effect.kind != DAMAGE
        against_toughness |= effect.resisted_by == TOUGHNESS or effect.kind == NULLIFY
    unread = 0 if inflicts else _bits(0, _RESOLVE) & ~PRONE | 1 << _WAKEABLE
    if not damages:
        unread |= 1 << _STAGGERED | _bits(_BRUISES, _SOFTENED) * (bruise_penalty(fight.rules, 0, 1) == 0)
    if not against_toughness:
        unread |= _bits(_SOFTENED, _REROLLS)
    if attack.arrives == UNAIMED:
        unread |= _bits(_AIM, _STANCE)
    attack.unread = 0 if fight.has_rules else unread
    plain = attack.parts == 1 and damages and against_toughness
    attack.by_wear = plain and not attack.area | attack.modified | fight.has_rules
    attack.mows = actor.takedown | attack.multiattack | attack.modifiers.split
    attack.spare_bonus = attack.bonus - max(actor.power_attack, actor.accurate_attack)


@inlined
def _at_a_glance(foe: Fighter) -> int:
    wakeable = (foe.team.standing > 1) & (foe.profile.repertoire & options.WAKE != 0)
    return (foe.conditions | foe.senses) & _TELLING | wakeable << _WAKEABLE


@inlined
def glance_key(actor: Fighter, foe: Fighter) -> int:
    """One who does not adapt sees no more than what would make an attack pointless."""
    return _at_a_glance(foe) | is_blind(actor) << _BLIND


def _as_bruises(foe: Fighter, key: int, resolve: int) -> int:
    """The key with all that wears down a Toughness check counted as bruises, where that is the same."""
    wear = _field(key, _BRUISES, _SOFTENED) + _field(key, _SOFTENED, _REROLLS) - resolve
    if not 0 <= wear <= MOST_BRUISES or (foe.profile.impervious[TOUGHNESS] and softening(foe)):
        return key
    return key & ~_bits(_RESOLVE, _REROLLS) | wear << _BRUISES


@inlined
def _keys_of(foe: Fighter, guard: int, modifier: int) -> tuple[int, int]:
    """The foe's own part of each key of a view, for one who adapts."""
    resolve = _within(modifier, -8, 7)
    key = _at_a_glance(foe) | foe.conditions & PRONE | (resolve & 15) << _RESOLVE
    key |= min(foe.bruises, MOST_BRUISES) << _BRUISES | foe.staggered << _STAGGERED
    key |= _within(softening(foe), 0, MOST_BRUISES) << _SOFTENED
    key |= min(rerolls_of(foe), MOST_REROLLS) << _REROLLS
    key |= (guard & OFF_GUARD != 0) + (guard & DEFENSELESS != 0) << _GUARD
    return key, _as_bruises(foe, key, resolve) if resolve | softening(foe) else key


@inlined
def note_keys(foe: Fighter) -> None:
    """As it is seen by all, while no status sways its checks or leaves it open."""
    modifier = -int(check_penalty(foe.conditions)) if foe.conditions else 0
    foe.worth.keys[0], foe.worth.keys[1] = _keys_of(foe, foe.conditions & OFF_GUARD, modifier)


@inlined
def _own_key(actor: Fighter, aim: int) -> int:
    return is_blind(actor) << _BLIND | _within(aim, -16, 15) + 32 << _AIM | 8 << _STANCE


@inlined
def sees_all_alike(fight: Fight, actor: Fighter) -> bool:
    """Whether nothing sets one foe apart for it, which `observe_priced` needs."""
    differs = statuses.has(actor, statuses.OPENING | statuses.AIDED_ATTACK) | fight.has_rules
    return not (differs or (fight.has_field and actor.profile.gait.snares))


@inlined
def observe_priced(fight: Fight, actor: Fighter, foe: Fighter, aim: int, view: View) -> None:
    """As `observe` for one who adapts, given its modifier, from what was noted as the foe was priced."""
    if statuses.has(foe, _SWAYED):
        observe(fight, actor, foe, True, view)
        return
    own = _own_key(actor, aim - statuses.amount_of(fight, foe, statuses.STANCE))
    view.foe, view.adaptive, view.stranded, view.particular = foe, 1, 0, foe.status_kinds & _SUFFERED
    view.keys[0], view.keys[1] = foe.worth.keys[0] | own, foe.worth.keys[1] | own


@apart
def observe(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool, view: View) -> None:
    if adaptive:
        aim = aim_modifier(fight, actor, foe) - gloom_for(fight, actor)
        if statuses.has(foe, statuses.DEFENDING | statuses.DEFLECTED):
            aim -= 5 * statuses.holds(fight, foe, statuses.DEFENDING)
            aim -= 5 * statuses.holds(fight, foe, statuses.DEFLECTED)
        own = _own_key(actor, aim - statuses.amount_of(fight, foe, statuses.STANCE))
        key, by_wear = _keys_of(foe, guard_against(fight, foe, actor), check_modifier(fight, foe))
    else:
        own, key, by_wear = _own_key(actor, 0), _at_a_glance(foe), _at_a_glance(foe)
    view.foe, view.adaptive, view.keys[0], view.keys[1] = foe, adaptive, key | own, by_wear | own
    view.stranded = fight.has_field and actor.profile.gait.snares and is_stranded(foe)
    view.particular = foe.status_kinds & _SUFFERED | view.stranded
    if fight.has_rules:
        seen = view.seen
        seen.ledger, seen.own_ledger = foe.role.ledger, actor.role.ledger
        seen.own_wounds, seen.circumstances = aiming_wounds(actor), circumstances(fight, foe, 1)
        view.ruled_key = circumstances(fight, actor, seen.circumstances + (seen.own_wounds << 32))


def suffered_from(foe: Fighter, attack: Attack) -> int:
    """The fields of the key for how far the foe is afflicted or weakened by such an attack."""
    key = 0
    if attack.affliction != NOBODY:
        index = affliction_index(foe, attack.effects[attack.affliction])
        key |= 0 if index == NOBODY else foe.statuses[index].amount << _AFFLICTED
    if attack.weakening != NOBODY:
        key |= min(points_lost(foe, attack.effects[attack.weakening].weakens), MOST_BRUISES) << _WEAKENED
    return key


def _particulars(actor: Fighter, view: View, attack: Attack) -> int:
    """All the fields that differ from one attack to the next."""
    short = min(view.short + ranks_faded(actor, attack), MOST_BRUISES) if attack.modified else 0
    return suffered_from(view.foe, attack) | view.stranded * (1 - attack.close) << _STRANDED | short << _SHORT


@seldom
def _work_out(fight: Fight, actor: Fighter, view: View, attack: Attack, key: int, found: Estimate) -> None:
    """The situation is unpacked from its key, so that an estimate can depend on nothing else."""
    seen, guard = view.seen, _field(key, _GUARD, _AFFLICTED)
    seen.conditions, seen.resolve = _field(key, 0, _RESOLVE), (_field(key, _RESOLVE, _BRUISES) ^ 8) - 8
    seen.bruises, seen.softened = _field(key, _BRUISES, _SOFTENED), _field(key, _SOFTENED, _REROLLS)
    seen.rerolls, seen.staggered = _field(key, _REROLLS, _STAGGERED), _field(key, _STAGGERED, _BLIND)
    seen.blind, seen.wakeable = _field(key, _BLIND, _WAKEABLE), _field(key, _WAKEABLE, _GUARD)
    seen.guard = DEFENSELESS if guard > 1 else VULNERABLE * guard
    seen.afflicted, seen.weakened = _field(key, _AFFLICTED, _WEAKENED), _field(key, _WEAKENED, _MANNER)
    seen.manner, seen.aim = _field(key, _MANNER, _AIM), _field(key, _AIM, _STANCE) - 32
    seen.stance, seen.stranded = _field(key, _STANCE, _STRANDED) - 8, _field(key, _STRANDED, _SHORT)
    seen.short = _field(key, _SHORT, _END)
    estimate(fight, seen, actor.profile, view.foe.profile, attack, found)


@inlined
def recall(
    fight: Fight, actor: Fighter, view: View, attack: Attack, aim: int, stance: int, manner: int
) -> Estimate:
    """The estimate of an attack with this further modifier and stance. It holds until the next recall."""
    if not aim and abs(stance) <= attack.spare_bonus:  # It then only changes the check.
        aim, stance = -stance, 0
    unread = _OF_RESISTING * (not fight.has_rules) if manner == GRABBING else attack.unread
    key = view.keys[attack.by_wear] + (manner << _MANNER) + (aim << _AIM) + (stance << _STANCE) & ~unread
    if view.particular | attack.modified:
        key |= _particulars(actor, view, attack)
    situation = key ^ view.ruled_key if fight.has_rules else key
    whole = keyed(attack.number << 10 | view.foe.kind, situation)
    found = fight.memo[place_of(fight.estimated, whole)]
    if fight.estimated.is_new:
        fight.estimated.is_new = 0
        _work_out(fight, actor, view, attack, key, found)
    return found
