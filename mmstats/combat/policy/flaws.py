"""What an attack's flaws cost its user."""

from mmstats.combat.state.codes import TOUGHNESS
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Attack, Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.resistance import resistance_dc

_LEAST_LEFT = 0.2
"""However dear an attack is, this share of it is left: doing nothing wins no fight."""
_DISTRACTING = 0.65


def pace_on(fight: Fight, target: Profile, bruises: int, staggered: int, rank: int) -> float:
    """The share of dropping a fighter that a hit of Damage does."""
    lead = row(target.traits[TOUGHNESS] - bruises - resistance_dc(fight.rules, 1, rank, 0, 0))
    return fight.odds.fails[lead][1] if target.minion else fight.odds.pace[0][staggered][lead]


def backlash(fight: Fight, user: Profile, bruises: int, staggered: int, attack: Attack, hit: float) -> float:
    """The harm of its side effect, which follows a miss and about half of the hits."""
    rank = attack.modifiers.side_effect
    return (1.5 - hit) * pace_on(fight, user, bruises, staggered, rank) if rank else 0.0


def share_after_flaws(attack: Attack) -> float:
    return _DISTRACTING if attack.modifiers.distracting or attack.modifiers.grab_based else 1.0


def less_its_cost(value: float, cost: float) -> float:
    return max(value - cost, _LEAST_LEFT * value)
