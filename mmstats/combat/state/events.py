"""What the kernel writes down when it is asked to tell a fight."""

from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.whole_fight import LOG, Fight

NEW_ROUND, INITIATIVE, LOST_TURN, IDLE, DEADLOCK = range(5)
TRADE, ATTACK_CHECK, ROUTINE_ATTACK, UNAIMED_ATTACK, SQUEEZE = range(5, 10)
SPREAD, TAKEDOWN, DEFENSE_ROLL, AREA_DODGE, UNHARMED = range(10, 15)
RESISTANCE, NO_CHECK, POINT, LUCK, SECOND_CHANCE = range(15, 20)
ULTIMATE_EFFORT, HURT, AFFLICTED, WEAKENED, RECHECK = range(20, 25)
WORSENS, WEARS_OFF, STUN_LIFTED, FALLS, RISES = range(25, 30)
SHIELD, REPEAT, REGENERATES, HEALING, RESTORED = range(30, 35)
RECOVER, DEFEND, AID, JOINS_TEAM, TEAM_ATTACK = range(35, 40)
INSPIRE, EXTRA_EFFORT, TIRES, INTERPOSE, RIVAL_ROLL = range(40, 45)
FEINT, SET_UP, DEMORALIZE, GRAB, HOLD_CHECK = range(45, 50)
FREED, ESCAPE, TRIP, TRIP_CHECK, STANDS = range(50, 55)
LINKED_CHECK, WAKE, REASON = range(55, 58)
ARRIVES, FLEES, TASK_CHECK, TASK_PROGRESS, GM_REROLL, RULE = range(58, 64)
MOVES, AREA, AREA_END, READIES, SPRINGS, SLAM, RECOIL, PLUMMETS = range(64, 72)
USE, RELIABILITY, REQUIRED_CHECK, ACTIVATES, DISTRACTED, ARRAY, SIDE_EFFECT, HOMES, SPLITS = range(72, 81)
FURTHER_CHECK, AURA, NULLIFY_CHECK, NULLIFIED, POWERS_BACK, SUMMONS, SUMMONED, VANISHES = range(81, 89)
DEFLECTS, DEFLECT_ROLL, REFLECTS, COVERS, BREAKS_OUT, OBSCURES, DAZE, DISARM, DISARM_CHECK = range(89, 98)
LEADS, OBEYS, LENDS_LUCK, JINX, FAVORS = range(98, 103)


@seldom
def _write(
    fight: Fight, kind: int, who: int, other: int, detail: int, face: int, bonus: int, dc: int, result: int
) -> None:
    """The log holds one page of events, starting at `told_from`."""
    if 0 <= fight.told - fight.told_from < LOG:
        event = fight.log[fight.told - fight.told_from]
        event.kind, event.who, event.other, event.detail = kind, who, other, detail
        event.face, event.bonus, event.dc, event.result = face, bonus, dc, result
    fight.told += 1


@inlined
def tell_roll(
    fight: Fight,
    kind: int,
    who: Fighter,
    other: Fighter,
    detail: int,
    face: int,
    bonus: int,
    dc: int,
    result: int,
) -> None:
    if fight.telling:
        _write(fight, kind, who.place, other.place, detail, face, bonus, dc, result)


@inlined
def tell(fight: Fight, kind: int, who: Fighter, other: Fighter, detail: int, result: int) -> None:
    tell_roll(fight, kind, who, other, detail, 0, 0, 0, result)
