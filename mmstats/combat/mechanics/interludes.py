"""Between the scenes of an adventure: coming in as one left, and resting afterwards."""

from mmstats.combat.mechanics.actions import healing_check
from mmstats.combat.mechanics.conditions import update
from mmstats.combat.mechanics.damage import mend
from mmstats.combat.mechanics.using import bar_if_spent
from mmstats.combat.queries.modifiers import is_involved
from mmstats.combat.state.codes import HEROES
from mmstats.combat.state.dice import start_dice
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart
from mmstats.combat.state.powers import STORES
from mmstats.combat.state.tallies import PLACES
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import BASE_DC
from mmstats.rules.conditions import COLLAPSED, EXHAUSTED, IMPAIRED, check_penalty
from mmstats.rules.effects import MINUTE

_HOUR = 60
_MOST_POINTS = 10_000


@apart
def come_in(fight: Fight, index: int) -> None:
    heroes = fight.sides[HEROES].size
    for place in range(heroes):
        hero, carried = fight.fighters[place], fight.interlude.carried[index * heroes + place]
        hero.bruises, hero.staggered, hero.fatigue = carried.bruises, carried.staggered, carried.fatigue
        hero.incapacitated, hero.luck = carried.incapacitated, min(carried.luck, hero.profile.luck)
        hero.points_kept = carried.hero_points * hero.profile.keeps_points
        hero.hero_points = carried.hero_points - hero.points_kept
        carried.luck -= hero.luck
        for store in range(STORES * hero.profile.intricate):
            hero.powers.spent[store] = carried.spent[store]
        for slot in range(len(hero.profile.attacks) * hero.profile.intricate):
            bar_if_spent(hero, hero.profile.attacks[slot])
        if hero.staggered | hero.incapacitated | hero.fatigue:
            update(fight, hero)
            hero.involved = is_involved(hero)
    fight.round = fight.over  # With nobody standing it is lost in its first round.


def _is_hurt(hero: Fighter) -> bool:
    return hero.bruises | hero.staggered | hero.incapacitated != 0


def _tend(fight: Fight, healer: Fighter) -> None:
    """A minute of Healing, first for those who are out. A failure ends it for that patient."""
    rounds, bonus = MINUTE, healer.profile.healing - check_penalty(IMPAIRED * (healer.fatigue >= EXHAUSTED))
    for urgent in range(1, -1, -1):
        for place in range(fight.sides[HEROES].size):
            patient = fight.fighters[place]
            due = patient.was_out == urgent and not patient.profile.construct
            while due and rounds and _is_hurt(patient):
                degrees = healing_check(fight, healer, patient, bonus, BASE_DC)
                rounds, due = rounds - 1, degrees > 0
                mend(fight, patient, max(degrees, 0), 0)


def _rest_a_minute(fight: Fight) -> bool:
    """Returns whether anyone could still get better."""
    heroes, more = fight.sides[HEROES].size, False
    for place in range(heroes):
        fight.fighters[place].was_out = fight.fighters[place].incapacitated
    for place in range(heroes):
        hero = fight.fighters[place]
        if hero.profile.healing and not hero.was_out and hero.fatigue < COLLAPSED:
            _tend(fight, hero)
    for place in range(heroes):
        hero = fight.fighters[place]
        mend(fight, hero, 1 - hero.profile.construct, 0)
        mend(fight, hero, hero.profile.regeneration, 1)
        more |= _is_hurt(hero) and (hero.profile.regeneration > 0 or not hero.profile.construct)
    return more


@apart
def go_out(fight: Fight, index: int) -> None:
    """After the fight is counted. Being dazed, Afflictions and Weaken pass on the way."""
    heroes, interlude, telling = fight.sides[HEROES].size, fight.interlude, fight.telling
    fight.telling = 0
    start_dice(fight, PLACES)
    for place in range(heroes):
        hero = fight.fighters[place]
        hero.dazed, hero.fatigue = 0, hero.fatigue + hero.fatigue_due
    for _ in range(interlude.rest):
        if not _rest_a_minute(fight):
            break
    for place in range(heroes):
        hero, carried = fight.fighters[place], interlude.carried[index * heroes + place]
        carried.bruises, carried.staggered = hero.bruises, hero.staggered
        carried.incapacitated, carried.fatigue = (
            hero.incapacitated,
            max(hero.fatigue - interlude.rest // _HOUR, 0),
        )
        for store in range(STORES * hero.profile.intricate):
            carried.spent[store] = hero.powers.spent[store]
        points = hero.hero_points + hero.points_kept + interlude.award * (1 - hero.profile.minion)
        carried.hero_points, carried.luck = min(points, _MOST_POINTS), carried.luck + hero.luck
    fight.telling = telling
