"""Skill checks in a fight."""

from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.state import events
from mmstats.combat.state.dice import draw, roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.profiles import Skill
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import graded_check, opposed_degrees
from mmstats.rules.dice import ROUTINE


def _face(fight: Fight, skill: Skill) -> int:
    """With Skill Mastery, the better of a routine check and a roll."""
    return max(roll(fight), ROUTINE * skill.mastery)


def graded_skill_check(
    fight: Fight,
    event: int,
    actor: Fighter,
    other: Fighter,
    detail: int,
    skill: Skill,
    modifier: int,
    dc: int,
) -> int:
    bonus, degrees = skill.bonus + modifier + check_modifier(fight, actor), -1
    for attempt in range(skill.usable * (1 + skill.second_chance)):
        if attempt:
            tell(fight, events.SECOND_CHANCE, actor, actor, 0, 0)
        face = _face(fight, skill)
        degrees = int(graded_check(fight.rules, face, 1, bonus - dc, False))
        tell_roll(fight, event, actor, other, detail, face, bonus, dc, degrees)
        if degrees > 0:
            break
    return degrees


def skill_check(
    fight: Fight, event: int, actor: Fighter, other: Fighter, which: int, modifier: int, dc: int
) -> bool:
    return graded_skill_check(fight, event, actor, other, 0, actor.profile.skills[which], modifier, dc) > 0


def contest(
    fight: Fight, event: int, actor: Fighter, rival: Fighter, which: int, against: int, modifier: int
) -> int:
    """The actor's degrees in an opposed check. Whoever is losing may use Second Chance, once."""
    mine, theirs = actor.profile.skills[which], rival.profile.skills[against]
    if not theirs.usable:
        tell(fight, event, actor, rival, -1, 1)
        return 1
    bonus = mine.bonus + modifier + check_modifier(fight, actor)
    opposing = theirs.bonus + check_modifier(fight, rival)
    my_chances, their_chances, coin = mine.second_chance, theirs.second_chance, draw(fight, 2)
    face = _face(fight, mine)
    their_face = _face(fight, theirs)
    while True:
        tell_roll(fight, events.RIVAL_ROLL, rival, actor, against, their_face, opposing, 0, 0)
        degrees = opposed_degrees(fight.rules, face, 1, bonus - opposing, their_face, coin)
        tell_roll(fight, event, actor, rival, 0, face, bonus, their_face + opposing, degrees)
        if degrees < 0 and my_chances:
            tell(fight, events.SECOND_CHANCE, actor, actor, 0, 0)
            face, my_chances = max(face, roll(fight)), 0
        elif degrees > 0 and their_chances:
            tell(fight, events.SECOND_CHANCE, rival, rival, 0, 0)
            their_face, their_chances = max(their_face, roll(fight)), 0
        else:
            return int(degrees)
