"""How a die turns out. All else waits on that, so usual checks are looked up in tables of the rules."""

from mmstats.combat.state.hints import inlined
from mmstats.combat.state.odds import FACES, NEAR
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.attacks import attack_grade
from mmstats.rules.resistance import failure_degrees


@inlined
def _is_listed(face: int, natural: int, lead: int) -> bool:
    return natural != 0 and 0 <= face < FACES and -NEAR <= lead < NEAR


@inlined
def failure_of(fight: Fight, face: int, natural: int, lead: int) -> int:
    """`failure_degrees`."""
    if _is_listed(face, natural, lead):
        return fight.odds.failures[lead + NEAR][face]
    return int(failure_degrees(fight.rules, face, natural, lead))


@inlined
def grade_of(
    fight: Fight, face: int, natural: int, lead: int, keen: int, sure: int, may_critical: int
) -> int:
    """`attack_grade`."""
    if _is_listed(face, natural, lead) and not sure:
        return fight.odds.grades[may_critical * (1 + keen)][lead + NEAR][face]
    return int(attack_grade(fight.rules, face, natural, lead, keen, sure, may_critical))
