"""How estimates see custom rules."""

from mmstats.combat.queries.custom_rules import changed, grade_by_rules, set_wounds
from mmstats.combat.queries.wounds import damage_result
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state.choices import Situation
from mmstats.combat.state.codes import DAMAGE, WEAKEN
from mmstats.combat.state.custom_rules import Ledger
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.odds import EVEN, LEADS, row
from mmstats.combat.state.profiles import FACES, Effect, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import DEGREE
from mmstats.rules.effects import INCAPACITATED, STAGGERED, THIRD_DEGREE
from mmstats.rules.resistance import bruise_penalty

LATE_ROUND = 6
_STEPS, _NEGLIGIBLE = 60, 0.02


@inlined
def for_actor(fight: Fight, seen: Situation, actor: Profile, number: int, value: int, effect: int) -> int:
    if not actor.ruled >> number & 1:
        return value
    set_wounds(fight, seen.own_wounds >> 1, seen.own_wounds & 1)
    fight.words.effect = effect
    return changed(fight, actor, seen.own_ledger, number, value)


@inlined
def for_target(fight: Fight, seen: Situation, target: Profile, number: int, value: int, effect: int) -> int:
    if not target.ruled >> number & 1:
        return value
    set_wounds(fight, seen.bruises, seen.staggered)
    fight.words.effect = effect
    return changed(fight, target, seen.ledger, number, value)


def suppose(fight: Fight, round: int) -> None:
    """What holds for every fight is reckoned for an imagined round. Round 0 is the real state."""
    words = fight.words
    words.supposed_round = round
    words.first_counted = len(words.counts) * (2 if round >= LATE_ROUND else min(round, 1))


def usual_turns(fight: Fight, profile: Profile) -> float:
    total = 0
    set_wounds(fight, 0, 0)
    for round in range(1, LATE_ROUND + 1):
        suppose(fight, round)
        total += changed(fight, profile, fight.custom.unused, custom.TURNS, 1)
    suppose(fight, 0)
    return total / LATE_ROUND


def uses_left(profile: Profile, ledger: Ledger, first: int, last: int, limited: int) -> int:
    """Of the rules for the numbers from `first` to `last`."""
    left = 0
    for number in range(first, last + 1):
        rules = profile.custom[number]
        for at in range(len(rules)):
            rule = rules[at]
            left += min(rule.uses - ledger.spent[rule.number], custom.FEW_USES) * (limited >> rule.number & 1)
    return left


def _face_check(
    fight: Fight, seen: Situation, target: Profile, effect: Effect, bonus: int, bruises: int, staggered: int
) -> None:
    """Set up the supposed check, for a target with these wounds."""
    set_wounds(fight, bruises, staggered)
    fight.words.effect = effect.number
    bonus -= bruise_penalty(fight.rules, effect.kind == DAMAGE, bruises)
    fight.supposed.bonus = changed(fight, target, seen.ledger, custom.RESISTANCE, bonus)


@seldom
def _pace(fight: Fight, seen: Situation, target: Profile, effect: Effect, bonus: int) -> float:
    """One over the hits that drop the target, if its bruises mount at their mean rate."""
    odds, blow = fight.odds, fight.supposed
    bruises, staggered, standing, hits = 1.0 * seen.bruises, 1.0 * seen.staggered, 1.0, 0.0
    for _ in range(_STEPS):
        _face_check(fight, seen, target, effect, bonus, round(bruises), staggered > 0.5)
        falls, staggers, gained = 0.0, 0.0, 0.0
        for face in range(1, FACES):
            grade_by_rules(fight, target, seen.ledger, effect, blow, face, 1)
            outcome, chance = damage_result(odds, target.minion, 0, blow.failure), odds.chances[face]
            falls += chance * (outcome == INCAPACITATED)
            staggers += chance * (outcome == STAGGERED)
            gained += chance * blow.bruises * (outcome != INCAPACITATED)
        falls += staggers * staggered
        if falls + staggers + gained == 0:
            return (1 - standing) / (hits + _STEPS)
        # A step is as many hits as make one bruise, so that few steps see far.
        stride = max(1 / max(gained + falls + staggers, 1e-3), 1.0)
        falls = min(falls * stride, 1.0)
        hits, standing = hits + standing * stride, standing * (1 - falls)
        bruises += gained * stride / max(1 - falls, _NEGLIGIBLE)
        staggered += (1 - staggered) * min(staggers * stride, 1.0)
        if standing < _NEGLIGIBLE:
            break
    return 1 / hits


@seldom
def _like_lead(fight: Fight, seen: Situation, target: Profile, effect: Effect, bonus: int) -> float:
    """The lead at which a check without the rules would fail by as much."""
    odds, blow, mean = fight.odds, fight.supposed, 0.0
    _face_check(fight, seen, target, effect, bonus, seen.bruises, seen.staggered)
    for face in range(1, FACES):
        grade_by_rules(fight, target, seen.ledger, effect, blow, face, 1)
        degrees = (blow.failure + DEGREE - 1) // DEGREE if effect.kind == WEAKEN else blow.failure
        mean += odds.chances[face] * min(degrees, THIRD_DEGREE)
    at = LEADS - 1
    while at and odds.fails[at][1] + odds.fails[at][2] + odds.fails[at][3] < mean - 1e-6:
        at -= 1
    return 1.0 * (at - EVEN)


def reckon(
    fight: Fight, seen: Situation, target: Profile, effect: Effect, bonus: int, dc: int, unchecked: int
) -> float:
    """Under rules for degrees or bruises: the pace of Damage, or the like lead of another effect.

    `bonus` is before bruises and rules.
    """
    used_up, hit_by = seen.ledger == fight.custom.used_up, fight.words.known[custom.HIT_BY] * target.reads_hit
    # Checks that the rules cannot tell apart share a key.
    what = (3 + effect.number if target.reads_effect else effect.kind) * fight.kinds + target.kind
    base = dc * (target.ruled & custom.OF_RESISTANCE != 0)
    key = keyed(keyed(seen.circumstances + used_up, what), base + (1 << 20) << 22 | bonus - dc + (1 << 20))
    key = keyed(key, hit_by << 16 | seen.bruises << 2 | seen.staggered << 1 | unchecked)
    memory = fight.custom.reckoned
    at = place_of(memory, key)
    if memory.is_new:
        memory.is_new, fight.supposed.dc, fight.supposed.unchecked = 0, dc, unchecked
        fight.custom.reckonings[at] = (
            _pace(fight, seen, target, effect, bonus)
            if effect.kind == DAMAGE
            else _like_lead(fight, seen, target, effect, bonus)
        )
    return fight.custom.reckonings[at]


@inlined
def slowed_by_rerolls(fight: Fight, seen: Situation, lead: int) -> float:
    pace, at = fight.odds.pace, row(min(lead, -DEGREE))
    return (
        pace[seen.rerolls][seen.staggered][at] / max(pace[0][seen.staggered][at], 1e-9)
        if seen.rerolls
        else 1.0
    )
