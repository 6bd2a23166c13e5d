"""Choosing whom to attack."""

from mmstats.combat.policy.best_attack import pair_of
from mmstats.combat.queries.matchups import matchup_of
from mmstats.combat.state.codes import FIRST, FOCUS, LISTED, MINIONS, NOBODY, RANDOM
from mmstats.combat.state.dice import draw, whim
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.orders import next_standing
from mmstats.combat.state.profiles import Attack

_FOCUS_LOOKS = 3


@inlined
def first_thought(fight: Fight, actor: Fighter) -> Fighter:
    """The new target, if the actor can harm it. The actor itself, where there is always more to weigh."""
    foes, targeting = actor.team.foes, actor.profile.targeting
    if targeting == RANDOM:
        return foes.roster[whim(fight, foes.standing)]
    return foes.orders[LISTED][next_standing(foes, LISTED, NOBODY)] if targeting == FIRST else actor


def _random_target(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    """Any foe that the actor can harm, or failing that, any that it can aim at."""
    chosen = first_thought(fight, actor)
    if pair_of(fight, actor.profile, chosen.profile).worth > 0:
        return chosen
    chosen, harmable = actor, 0
    for at in range(foes.standing):
        pair = pair_of(fight, actor.profile, foes.roster[at].profile)
        harmable += pair.worth > 0
        if (pair.worth > 0 and whim(fight, harmable) == 0) or (
            chosen == actor and pair.first_attack != NOBODY
        ):
            chosen = foes.roster[at]
    return chosen


def _focus_target(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    """The side's focus, unless the actor can do far more to one of the next in line."""
    chosen, best, looks, at = actor, -1.0, 0, next_standing(foes, FOCUS, NOBODY)
    while at != NOBODY and looks < _FOCUS_LOOKS:
        foe = foes.orders[FOCUS][at]
        pair = pair_of(fight, actor.profile, foe.profile)
        gain = pair.worth * foe.profile.outlook.prize
        if pair.first_attack != NOBODY and gain > 2 * best:
            chosen, best = foe, gain
        looks += best > 0
        at = next_standing(foes, FOCUS, at)
    return chosen


def _first_target(fight: Fight, actor: Fighter, foes: Team) -> Fighter:
    at = next_standing(foes, LISTED, NOBODY)
    while at != NOBODY:
        foe = foes.orders[LISTED][at]
        if pair_of(fight, actor.profile, foe.profile).first_attack != NOBODY:
            return foe
        at = next_standing(foes, LISTED, at)
    return actor


def _new_target(fight: Fight, actor: Fighter) -> Fighter:
    """Each way of choosing gives the actor itself if it can aim at nobody."""
    foes, targeting = actor.team.foes, actor.profile.targeting
    if targeting == FIRST:
        chosen = _first_target(fight, actor, foes)
    else:
        chosen = (
            _random_target(fight, actor, foes) if targeting == RANDOM else _focus_target(fight, actor, foes)
        )
    if chosen == actor:
        actor.has_target = 0
        return foes.roster[0]
    actor.target, actor.pair = chosen, actor.profile.pairs[chosen.kind]
    actor.has_target = actor.pair.worth > 0
    return chosen


@inlined
def choose_target(fight: Fight, actor: Fighter) -> Fighter:
    """A target is kept until it drops or changes teams, unless the actor cannot harm it."""
    if actor.has_target and not actor.target.out:
        return actor.target
    return _new_target(fight, actor)


def note_rising(fight: Fight) -> None:
    """A foe who rises may be the first again."""
    for place in range(fight.size):
        fight.fighters[place].has_target *= fight.fighters[place].profile.targeting != FIRST


def note_leaving(fight: Fight, fighter: Fighter) -> None:
    """One who leaves a team has no target, and is nobody's."""
    fighter.has_target = 0
    for place in range(fight.size):
        other = fight.fighters[place]
        if other.has_target and other.target == fighter:
            other.has_target = 0


def choose_further_targets(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, most: int) -> int:
    """List the target and up to `most` - 1 more in `fight.caught`. Returns how many there are.

    An area takes any foes, and any other attack only minions.
    """
    foes, count, order = target.team, 1, LISTED if attack.area else MINIONS
    fight.caught[0] = target
    in_order = order == MINIONS or actor.profile.targeting == FIRST
    at = NOBODY if in_order else draw(fight, foes.standing)
    for _ in range(foes.standing):
        if count == most:
            break
        at = next_standing(foes, order, at) if in_order else (at + 1 if at + 1 < foes.standing else 0)
        if at == NOBODY:
            break
        foe = foes.orders[order][at] if in_order else foes.roster[at]
        if foe != target and matchup_of(actor.profile, attack, foe.profile).possible:
            fight.caught[count] = foe
            count += 1
    return count
