"""Who holds whom, and the numbers of a grab or a trip."""

from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.state.codes import BALANCE, WORSE_BALANCE
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.profiles import Attack, Profile
from mmstats.combat.state.statuses import HELD, HOLDING, has, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MINOR


@inlined
def degree_held(fighter: Fighter) -> int:
    return the(fighter, HELD).amount if has(fighter, HELD) else 0


@inlined
def is_holding(actor: Fighter, target: Fighter) -> bool:
    return has(actor, HOLDING) and the(actor, HOLDING).foe == target


def may_grab(actor: Fighter, target: Fighter, attack: Attack) -> bool:
    """A fighter holds one foe at a time, and is held by one."""
    free = not (has(actor, HOLDING) or has(target, HELD)) or is_holding(actor, target)
    if not free or target.out or has(actor, HELD):
        return False
    return matchup_of(actor.profile, attack, target.profile).grabbable != 0


@inlined
def may_crush(fight: Fight, actor: Fighter, target: Fighter) -> bool:
    """From the round after a grab, the holder may deal Damage with no attack check."""
    return is_holding(actor, target) and the(actor, HOLDING).amount < fight.round


@inlined
def is_open_while_holding(holder: Profile, all_limbs: int) -> bool:
    """A holder is vulnerable, unless Improved Grab or Extra Limbs leave it a limb free."""
    return all_limbs != 0 or not holder.improved_grab


def trip_aim(actor: Profile) -> int:
    return -MINOR * (1 - actor.improved_trip)


def trip_modifier(actor: Profile, attack: Attack) -> int:
    """Move Object trips with its rank in place of a skill."""
    return (attack.rank - actor.skills[BALANCE].bonus) * (1 - attack.unarmed)


def footing(actor: Profile) -> int:
    """What the target of this fighter's trip rolls."""
    return WORSE_BALANCE if actor.improved_trip else BALANCE
