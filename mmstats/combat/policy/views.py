"""Looking at a foe, and the estimate of an attack on it. Each is worked out once and remembered."""

import numpy as np

from mmstats.combat.policy.estimates import estimate
from mmstats.combat.policy.outlook import rerolls_of
from mmstats.combat.queries.custom_rules import aiming_wounds, circumstances
from mmstats.combat.queries.ground import is_stranded
from mmstats.combat.queries.modifiers import aim_modifier, check_modifier, guard_against, is_blind, softening
from mmstats.combat.queries.powers import gloom_for, ranks_faded
from mmstats.combat.queries.wounds import affliction_index, points_lost
from mmstats.combat.state import options, statuses
from mmstats.combat.state.choices import View
from mmstats.combat.state.codes import NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import MOST_REROLLS
from mmstats.combat.state.profiles import Attack, Estimate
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
)

MOST_BRUISES = 31
"""More bruises, or ranks or points lost, change no estimate."""
_TELLING = LOSES_TURN | OFF_GUARD | IMPAIRED | DISABLED | UNAWARE | IMMOBILE
"""The conditions that change an estimate, beside being prone."""
_SCATTER = np.uint64(0x2545F4914F6CDD1D)


@inlined
def _within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def observe(fight: Fight, actor: Fighter, foe: Fighter, adaptive: bool, view: View) -> None:
    """One who does not adapt sees no more than what would make an attack pointless."""
    seen, view.foe = view.seen, foe
    seen.blind, seen.conditions = is_blind(actor), (foe.conditions | foe.senses) & _TELLING
    seen.wakeable = foe.team.standing > 1 and foe.profile.repertoire & options.WAKE != 0
    seen.aim = seen.guard = seen.bruises = seen.staggered = seen.softened = seen.resolve = seen.rerolls = 0
    if adaptive:
        guard = guard_against(fight, foe, actor)
        seen.aim = aim_modifier(fight, actor, foe) - 5 * statuses.holds(fight, foe, statuses.DEFENDING)
        seen.aim -= gloom_for(fight, actor) + 5 * statuses.holds(fight, foe, statuses.DEFLECTED)
        seen.aim = _within(seen.aim - statuses.amount_of(fight, foe, statuses.STANCE), -16, 15)
        seen.resolve = _within(check_modifier(fight, foe), -8, 7)
        seen.guard, seen.staggered = DEFENSELESS if guard & DEFENSELESS else guard, foe.staggered
        seen.bruises, seen.softened = min(foe.bruises, MOST_BRUISES), _within(softening(foe), 0, MOST_BRUISES)
        seen.conditions |= foe.conditions & PRONE
        seen.rerolls = min(rerolls_of(foe), MOST_REROLLS)
    # With what `recall` adds, this is the whole situation, so that an estimate depends on nothing else.
    key = (
        seen.conditions
        | seen.resolve + 8 << 14
        | seen.bruises << 18
        | seen.softened << 23
        | seen.rerolls << 28
    )
    key |= seen.staggered << 31 | seen.blind << 32 | seen.wakeable << 33
    view.key = key | (seen.guard & OFF_GUARD != 0) + (seen.guard == DEFENSELESS) << 34
    view.stranded = fight.has_field and actor.profile.gait.snares and is_stranded(foe)
    if fight.has_rules:
        seen.ledger, seen.own_ledger, seen.own_wounds = (
            foe.role.ledger,
            actor.role.ledger,
            aiming_wounds(actor),
        )
        seen.circumstances = circumstances(fight, foe, 1)
        view.ruled_key = circumstances(fight, actor, seen.circumstances + (seen.own_wounds << 32))


def recall(
    fight: Fight, actor: Fighter, view: View, attack: Attack, aim: int, stance: int, manner: int
) -> Estimate:
    """The estimate of an attack with this further modifier and stance. It holds until the next recall."""
    seen, foe, afflicted, weakened = view.seen, view.foe, 0, 0
    if statuses.has(foe, statuses.AFFLICTED | statuses.WEAKENED):
        if attack.affliction != NOBODY:
            index = affliction_index(foe, attack.effects[attack.affliction])
            afflicted = 0 if index == NOBODY else foe.statuses[index].amount
        if attack.weakening != NOBODY:
            weakened = min(points_lost(foe, attack.effects[attack.weakening].weakens), MOST_BRUISES)
    situation = (
        view.key
        | afflicted << 36
        | weakened << 38
        | manner << 43
        | seen.aim + aim + 32 << 45
        | stance + 8 << 51
    )
    stranded = view.stranded * (1 - attack.close)
    short = min(view.short + ranks_faded(actor, attack), MOST_BRUISES) if attack.modified else 0
    situation = (situation | stranded << 56 | short << 57) ^ view.ruled_key
    matchup = 1 + attack.number * fight.kinds + foe.kind
    scattered = (np.uint64(matchup) * _SCATTER + np.uint64(situation)) * _SCATTER
    scattered = (scattered ^ scattered >> np.uint64(32)) * _SCATTER >> np.uint64(44)
    known = fight.memo[int(np.int64(scattered)) & len(fight.memo) - 1]
    if known.situation != situation or known.matchup != matchup:
        known.situation, known.matchup = situation, matchup
        seen.afflicted, seen.weakened, seen.manner, seen.aim = afflicted, weakened, manner, seen.aim + aim
        seen.stance, seen.stranded, seen.short = stance, stranded, short
        estimate(fight, seen, actor.profile, foe.profile, attack, known.estimate)
        seen.aim -= aim
    return known.estimate
