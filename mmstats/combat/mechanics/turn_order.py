"""Who acts when."""

from mmstats.combat import policy
from mmstats.combat.mechanics.custom_rules import ruled
from mmstats.combat.mechanics.hero_points import spend
from mmstats.combat.queries.custom_rules import take_stock
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import events
from mmstats.combat.state.dice import draw, roll, start_dice
from mmstats.combat.state.events import tell_roll
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.rosters import link_turns
from mmstats.combat.state.tallies import PLACES
from mmstats.combat.state.whole_fight import Fight

_ROLL_OFF, _TOTALS = 1 << 20, 1 << 16


@inlined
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


@inlined
def roll_initiative(fight: Fight) -> None:
    """Each key packs Seize Initiative, the total, the tie-breaks and the fighter's place."""
    if fight.rules_vary:
        take_stock(fight)
    for place in range(fight.size):
        fighter = fight.fighters[place]
        start_dice(fight, place)
        seized = 1 * policy.seizes_initiative(fight, fighter)
        spend(fighter, seized)
        face = fight.initiative_dice[place] = roll(fight)
        bonus = ruled(fight, fighter, custom.INITIATIVE, fighter.profile.initiative, 0)
        total = seized * _TOTALS + _TOTALS // 2 + face + bonus
        rank = total * PLACES + fighter.profile.tie_break
        fight.initiatives[place] = (rank * _ROLL_OFF + draw(fight, _ROLL_OFF)) * PLACES + place
    _sort(fight)
    for turn in range(fight.size):
        key = fight.initiatives[turn]
        fighter = fight.order[turn] = fight.fighters[key & (PLACES - 1)]
        fighter.turn_at = turn
        if fight.telling:
            total, face = key // (PLACES * _ROLL_OFF * PLACES), fight.initiative_dice[fighter.place]
            bonus = total % _TOTALS - _TOTALS // 2 - face
            tell_roll(fight, events.INITIATIVE, fighter, fighter, 0, face, bonus, 0, total // _TOTALS)
    link_turns(fight)
