"""How an attack meets a kind of target: reach, obstruction, Immunity and Impervious."""

from mmstats.combat.state.codes import CLOSE, NOBODY, TOUGHNESS, WEAKEN
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.profiles import Attack, Effect, Exposure, Matchup, Profile
from mmstats.rules import attacks, insubstantial
from mmstats.rules.conditions import DEFENSELESS, UNAWARE
from mmstats.rules.options import Rules
from mmstats.rules.resistance import STOPPED, raised_rank, rank_resisted, reduced_rank


def _expose(attacker: Profile, effect: Effect, target: Profile, exposure: Exposure) -> None:
    for mark in range(len(effect.marks)):
        for index in range(len(target.wards)):
            ward = target.wards[index]
            if ward.mark == effect.marks[mark]:
                exposure.immune |= ward.immune
                exposure.halved |= ward.halved
                exposure.weak |= ward.weak
                exposure.second_chance |= ward.second_chance
                exposure.protection += ward.protection * (effect.resisted_by == TOUGHNESS)
    if not exposure.immune:
        mine, theirs = attacker.insubstantial, target.insubstantial
        passes = insubstantial.passes_through(
            mine, theirs, effect.reaches_the_mind, effect.physical_damage, effect.area
        )
        barrier, rank = insubstantial.contact(
            mine, theirs, passes, effect.rank, effect.affects_insubstantial, effect.affects_corporeal
        )
        exposure.immune, exposure.ranks_lost = barrier != insubstantial.TOUCHES, effect.rank - rank
    exposure.immune |= effect.kind == WEAKEN and effect.weakens == NOBODY


@seldom
def _work_out(attacker: Profile, attack: Attack, target: Profile, matchup: Matchup) -> None:
    matchup.known, matchup.cover = 1, target.cover * (1 - attack.ignores_cover)
    matchup.concealment = attacks.concealment_penalty(
        target.concealment, attack.precise, attacker.innate_conditions & UNAWARE, attacker.accurate_sense
    )
    matchup.possible = not (
        attacks.is_too_high(attack.close, target.aloft, attacker.flies)
        or attacks.is_unperceived(attack.perception, matchup.concealment)
    )
    matchup.may_critical = attacks.may_score_critical(
        attacker.minion, target.minion, target.ignores_criticals
    )
    solid = insubstantial.can_be_held(attacker.insubstantial, target.insubstantial, attack.affects_corporeal)
    matchup.grabbable = matchup.possible * solid * (1 - target.ignores_grabs)
    for part in range(attack.parts):
        _expose(attacker, attack.effects[part], target, matchup.exposures[part])


@inlined
def matchup_of(attacker: Profile, attack: Attack, target: Profile) -> Matchup:
    matchup = attack.matchups[target.kind]
    if not matchup.known:
        _work_out(attacker, attack, target, matchup)
    return matchup


@inlined
def obstruction(attack: Attack, matchup: Matchup, target: Profile, blind: int, prone: int) -> int:
    """What cover, concealment and the target's lying prone add to an attack check."""
    if not (blind or prone):
        return -matchup.cover - matchup.concealment
    close = attack.arrives == CLOSE
    lying = prone * attacks.prone_modifier(close) * (1 - close * target.prone_fighting)
    return int(
        lying - matchup.cover - attacks.concealment_penalty(matchup.concealment, attack.precise, blind, 0)
    )


@inlined
def is_dodged(attack: Attack) -> bool:
    return attack.area != 0 and not attack.perception


def may_take_routine(actor: Profile, target: Profile, guard: int) -> bool:
    return bool(target.minion and (not actor.minion or guard & DEFENSELESS))


@inlined
def rank_felt(
    rules: Rules,
    target: Profile,
    effect: Effect,
    exposure: Exposure,
    softened: int,
    added: int,
    dodged: int,
    critical: int,
) -> int:
    """The rank that is left to resist, or STOPPED."""
    rank, impervious = effect.rank - exposure.ranks_lost + added, target.impervious[effect.resisted_by]
    if not (exposure.immune | exposure.halved | exposure.weak | dodged | impervious):
        return rank
    if exposure.immune:
        return STOPPED
    if softened and effect.resisted_by == TOUGHNESS:
        # Toughness that is weakened or switched off cannot be Impervious. The plain ranks go first.
        whole = max(target.traits[TOUGHNESS] + exposure.protection, impervious)
        impervious = min(impervious, whole - softened)
    rank = reduced_rank(raised_rank(rank, exposure.weak), dodged, exposure.halved)
    return int(rank_resisted(rules, rank, impervious, effect.penetrating, critical))
