"""What the fighters notice as things happen: who stands out as a target, and that a target is gone."""

from mmstats.combat.policy.orders import urgency
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.state.codes import FIRST, OBVIOUS
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import DEFENSELESS

OPEN, RAISER = 1, 2
"""How far a fighter stands out: for being open to a finishing blow, or for raising the fallen."""
_SOON_BACK = 3
"""With this much Regeneration, one who is dropped is back too soon to be worth finishing off."""


@inlined
def _exposure(fighter: Fighter) -> int:
    if fighter.out or fighter.has_raised:
        return RAISER * (1 - fighter.out)
    returns = fighter.profile.regeneration >= _SOON_BACK or fighter.profile.regeneration * fighter.has_fallen
    return OPEN * (
        fighter.staggered | fighter.unshielded | fighter.conditions & DEFENSELESS != 0 and not returns
    )


def _mark(team: Team, mark: Fighter) -> None:
    """Those who go for the obvious turn from their targets, and will come back to them."""
    team.has_mark, team.mark, foes = 1, mark, team.foes
    for at in range(foes.size):
        foe = foes.roster[at]
        if foe.profile.targeting == OBVIOUS and foe.has_target and foe.target.exposed < mark.exposed:
            foe.former, foe.has_target = foe.former if foe.target.out else foe.target, 0


def _precedes(one: Fighter, other: Fighter) -> bool:
    """Equals are parted by initiative, and so not by their place in the list."""
    if one.exposed != other.exposed:
        return one.exposed > other.exposed
    return one.bruises > other.bruises if one.bruises != other.bruises else one.turn_at < other.turn_at


@seldom
def _look_again(fighter: Fighter) -> None:
    team = fighter.team
    if team.has_mark and team.mark != fighter:
        if fighter.exposed > team.mark.exposed:
            _mark(team, fighter)
        return
    best, team.has_mark = fighter, 0
    for at in range(team.standing * (not fighter.exposed)):
        if _precedes(team.roster[at], best):
            best = team.roster[at]
    if best.exposed:
        _mark(team, best)


@inlined
def note_change(fight: Fight, fighter: Fighter) -> None:
    """After a fighter's wounds or conditions have changed."""
    if fight.notices and _exposure(fighter) != fighter.exposed:
        fighter.exposed = _exposure(fighter)
        _look_again(fighter)


@inlined
def _turn_to(fight: Fight, actor: Fighter, foe: Fighter) -> None:
    """A quick turn keeps its target without asking, so one who is now to attack this foe lets go."""
    habitual = actor.profile.has_orders and not actor.profile.has_choices and actor.has_target
    if habitual and actor.team != foe.team and urgency(actor, foe) > urgency(actor, actor.target):
        actor.has_target = not pair_of(fight, actor.profile, foe.profile).affects


def note_rising(fight: Fight, fighter: Fighter) -> None:
    """A foe who rises may be the first again."""
    for place in range(fight.size):
        other = fight.fighters[place]
        other.has_target *= other.profile.targeting != FIRST
        _turn_to(fight, other, fighter)


def note_wanted(fight: Fight, fighter: Fighter) -> None:
    """The scene has made it more worth attacking, or less."""
    for place in range(fight.size):
        other = fight.fighters[place]
        other.has_target *= not (other.profile.scene and other.target == fighter)
        _turn_to(fight, other, fighter)


def note_leaving(fight: Fight, fighter: Fighter) -> None:
    """One who leaves a team has no target, and is nobody's."""
    fighter.has_target = 0
    for place in range(fight.size):
        other = fight.fighters[place]
        if other.has_target and other.target == fighter:
            other.has_target = 0
