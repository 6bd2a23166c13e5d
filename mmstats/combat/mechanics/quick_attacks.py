"""A short cut from the declaring of an attack to its wound, for one effect in usual circumstances.

It knows no rule. What each die of the first check leads to is rehearsed once by the full steps, and
remembered under all that those steps read. A replay takes the full steps, and a test holds the two equal.
"""

from mmstats.combat import policy
from mmstats.combat.mechanics import damage
from mmstats.combat.mechanics.attack_checks import across_field, attack_check, dodge_area
from mmstats.combat.mechanics.resisting import conclude, has_hope, resist_single, threaten
from mmstats.combat.mechanics.wound_tables import OF_OTHER_EFFECTS, wound_at
from mmstats.combat.queries.exposures import is_dodged, matchup_of
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import DAMAGE, NULLIFY, UNAIMED
from mmstats.combat.state.dice import next_two_dice
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.odds import FACES
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.scenes import WOUNDS
from mmstats.combat.state.whole_fight import Fight, Onset
from mmstats.rules.areas import AVOIDED
from mmstats.rules.attacks import MISS
from mmstats.rules.effects import STAGGERED
from mmstats.rules.resistance import bruise_penalty

_FAR = 1 << 14
"""A greater lead or rank takes the full steps, as does a target with half as many bruises."""
_STOPPED, _MISSED, _IN_FULL, _UNTRIED = 2 * _FAR - 2, 2 * _FAR - 1, -_FAR, -_FAR - 1
"""In place of a lead."""
_IN_THE_KEY = (
    (statuses.STANCE | statuses.OPENING | statuses.AFFLICTED | statuses.HELD | statuses.HOLDING)
    | (statuses.INTERPOSED | statuses.LUCK_USED | statuses.HEALING_FAILED)
    | (statuses.SECONDARY_EFFECT | statuses.CLOUD | statuses.LEADS_TEAM | statuses.HELPED)
)
"""These statuses bear on an attack only through what its key holds."""


@inlined
def _is_unusual(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> int:
    lasting = (actor.status_kinds | target.status_kinds) & ~_IN_THE_KEY
    in_play = fight.telling | fight.has_rules | fight.gloom | fight.has_powers * fight.has_guardians
    worn = actor.is_weakened | target.is_weakened | target.bruises // (_FAR // 2)
    return lasting | in_play | worn | attack.modified


@inlined
def _key(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, made: int, guard: int) -> int:
    """Conditions have 14 bits. `made` and a stance may be negative."""
    seen = ((actor.conditions | actor.senses) << 14 | target.conditions) << 14 | guard
    seen = (seen << 12) + target.unshielded << 6 | 32
    met = (attack.number << 10 | target.kind) << 32 | 1 << 31
    return keyed(met + made, seen + statuses.amount_of(fight, target, statuses.STANCE))


@seldom
def _start(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, onset: Onset) -> None:
    effect, aimed, dodged = attack.effects[0], attack.arrives != UNAIMED, is_dodged(attack)
    fight.met.is_new, onset.checks = 0, aimed or dodged
    onset.table = 2 * target.profile.minion if effect.kind == DAMAGE else OF_OTHER_EFFECTS
    onset.bruising = bruise_penalty(fight.rules, effect.kind == DAMAGE, 1)
    rare = attack.parts != 1 or effect.kind == NULLIFY or target.profile.intricate
    rare = rare or (dodged and (aimed or bruise_penalty(fight.rules, 0, 1) != 0))
    rare = rare or target.profile.repertoire & options.ULTIMATE_EFFORT
    rare = rare or matchup_of(actor.profile, attack, target.profile).exposures[0].second_chance
    for face in range(FACES):
        onset.leads[face] = _IN_FULL if rare else _UNTRIED


@seldom
def _rehearse(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    attack: Attack,
    modifier: int,
    added: int,
    guard: int,
    routine: int,
    onset: Onset,
    die: int,
) -> None:
    dice, attacking, blow = fight.dice, fight.turn.attacking, fight.blows[0]
    fight.rehearsed_face, fight.words.rehearsing, fight.turn.attacking = die, 1, 0
    grade, lead = attack_check(fight, actor, target, attack, modifier, guard, routine), _MISSED
    dodged = dodge_area(fight, actor, target, attack, added, guard) if is_dodged(attack) else 0
    if dodged == AVOIDED:
        lead = _STOPPED
    elif grade > MISS:
        threaten(fight, actor, target, attack, grade, added, dodged, guard, 0, 1)
        lead = blow.bonus + onset.bruising * target.bruises - blow.dc if blow.threatens else _STOPPED
        if blow.unchecked or attack.reacts or (blow.threatens and max(abs(lead), blow.rank) >= _FAR):
            lead = _IN_FULL
    onset.leads[die], onset.ranks[die] = lead, blow.rank if _IN_FULL < lead < _STOPPED else 0
    fight.dice, fight.words.rehearsing, fight.turn.attacking = dice, 0, attacking


@apart
def attack_quickly(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    attack: Attack,
    modifier: int,
    added: int,
    guard: int,
    routine: int,
) -> bool:
    """Returns whether the attack was played. If it was not, the full steps can still be taken."""
    if _is_unusual(fight, actor, target, attack):
        return False
    if fight.has_field and attack.arrives != UNAIMED:
        modifier -= across_field(fight, actor, target, attack)
    made = (((modifier << 14) + added) * 2 + routine) * 2 + fight.turn.spreading
    onset = fight.onsets[place_of(fight.met, _key(fight, actor, target, attack, made, guard))]
    if fight.met.is_new:
        _start(fight, actor, target, attack, onset)
    first, second = next_two_dice(fight)
    die, face = first * onset.checks, second if onset.checks else first
    if onset.leads[die] == _UNTRIED:
        _rehearse(fight, actor, target, attack, modifier, added, guard, routine, onset, die)
    if onset.leads[die] == _IN_FULL:
        return False
    guarded = fight.has_guardians and attack.arrives != UNAIMED and onset.leads[die] != _MISSED
    if guarded and policy.interposer(fight, actor, target, attack) != target:
        return False
    lead = onset.leads[die] - onset.bruising * target.bruises
    wound = wound_at(fight, onset.table + target.staggered, lead, face)
    if wound.outcome < STAGGERED:
        if policy.may_reroll_miss(fight, actor) and onset.leads[die] == _MISSED:
            return False
        fight.dice += onset.checks + (onset.leads[die] < _STOPPED)
        damage.take(target, wound)
        fight.news |= target.watched & WOUNDS * (wound.outcome > 0)
        actor.tally.harms += (wound.outcome > 0) & (actor.team != target.team)
    elif onset.table == OF_OTHER_EFFECTS or has_hope(fight, target):
        blow = fight.blows[0]
        blow.threatens, blow.rank, blow.bonus = 1, onset.ranks[die], lead
        blow.settled = blow.unchecked = blow.bruises = blow.dc = 0
        fight.dice += onset.checks
        resist_single(fight, actor, target, attack)
    else:
        fight.dice += onset.checks + 1
        was_staggered = target.staggered
        damage.suffer(fight, target, wound)
        conclude(fight, actor, target, 1, 0, was_staggered)
    return True
