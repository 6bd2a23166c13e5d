"""Who acts when."""

from mmstats.combat import policy
from mmstats.combat.mechanics.custom_rules import ruled
from mmstats.combat.mechanics.hero_points import spend
from mmstats.combat.queries.custom_rules import take_stock
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events
from mmstats.combat.state.dice import opening_roll
from mmstats.combat.state.events import tell_roll
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.rosters import link_turns
from mmstats.combat.state.tallies import PLACES
from mmstats.combat.state.whole_fight import Fight

_ROLL_OFF, _TOTALS, _FEW = 1 << 20, 1 << 16, 16


@inlined
def _rank(fight: Fight) -> None:
    """Each goes after as many as beat it. For a few that is quicker than a sort, as it has no branch."""
    keys = fight.initiatives
    for place in range(fight.size):
        turn, key = 0, keys[place]
        for at in range(0, fight.size, 4):  # The table ends in three zeros.
            turn += (keys[at] > key) + (keys[at + 1] > key) + (keys[at + 2] > key) + (keys[at + 3] > key)
        fight.order[turn], fight.fighters[place].turn_at = fight.fighters[place], turn


@apart
def _sort(fight: Fight) -> None:
    """Highest first, by Shell's method."""
    keys, gap = fight.initiatives, 1
    while 9 * gap < fight.size:
        gap = 3 * gap + 1
    while gap > 0:
        for start in range(gap, fight.size):
            value, at = keys[start], start
            while at >= gap and keys[at - gap] < value:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = value
        gap //= 3
    for turn in range(fight.size):
        fight.order[turn] = fight.fighters[keys[turn] & (PLACES - 1)]
        fight.order[turn].turn_at = turn


@inlined
def roll_initiative(fight: Fight) -> None:
    """Each key packs Seize Initiative, the total, the tie-breaks and the fighter's place."""
    if fight.rules_vary:
        take_stock(fight)
    for place in range(fight.size):
        fighter = fight.fighters[place]
        seized = 1 * policy.seizes_initiative(fight, fighter)
        spend(fighter, seized)
        face, roll_off = opening_roll(fight, place, _ROLL_OFF)
        fight.initiative_dice[place] = face
        bonus = ruled(fight, fighter, custom.INITIATIVE, fighter.profile.initiative, 0)
        total = seized * _TOTALS + _TOTALS // 2 + face + bonus
        rank = total * PLACES + fighter.profile.tie_break
        fight.initiatives[place] = (rank * _ROLL_OFF + roll_off) * PLACES + place
    if fight.size > _FEW or fight.telling:
        _sort(fight)
    else:
        _rank(fight)
    for turn in range(fight.size * fight.telling):
        fighter, total = fight.order[turn], fight.initiatives[turn] // (PLACES * _ROLL_OFF * PLACES)
        face = fight.initiative_dice[fighter.place]
        bonus = total % _TOTALS - _TOTALS // 2 - face
        tell_roll(fight, events.INITIATIVE, fighter, fighter, 0, face, bonus, 0, total // _TOTALS)
    link_turns(fight)
    for side in range(2):  # Seize Initiative was weighed before anyone knew who acts when.
        fight.teams[side].assessed = 0
