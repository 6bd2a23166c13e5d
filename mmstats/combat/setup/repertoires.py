"""What a fighter's sheet and tactics let it do. The kernel and the list of idle traits both go by this."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from mmstats.characters.attack_traits import is_unarmed, parts_of
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Orders, orders_of
from mmstats.characters.tactics import Tactics
from mmstats.combat.setup.powers import has_extra_effort
from mmstats.combat.setup.scenes import with_wards
from mmstats.combat.setup.stakes import stakes_of
from mmstats.combat.state import options

TRADES = ("Power Attack", "Accurate Attack", "All-out Attack", "Defensive Attack")
SERVES = {
    **dict.fromkeys(TRADES, options.TRADE),
    **dict.fromkeys(("Agile Feint", "Startle"), options.QUICK_FEINT | options.FEINT),
    **dict.fromkeys(("Improved Grab", "Improved Hold"), options.HOLD),
    "Extraordinary Effort": options.EXTRA_EFFORT,
    "Fast Grab": options.FAST_GRAB,
    "Improved Defense": options.DEFEND,
    "Improved Trip": options.TRIP,
    "Daze": options.DAZE,
    "Improved Disarm": options.DISARM,
    "Leadership": options.LEAD,
    "Inspire": options.INSPIRE,
    "Interpose": options.INTERPOSE,
    "Luck": options.REROLL,
    "Seize Initiative": options.SEIZE_INITIATIVE,
    "Set-up": options.SET_UP,
    "Taunt": options.DEMORALIZE,
    "Teamwork": options.AID | options.TEAM_ATTACK,
    "Ultimate Effort": options.ULTIMATE_EFFORT,
}
"""The advantages that matter only to a fighter who does a certain thing."""
_BASIC = options.SUPPORT | options.ESCAPE | options.CRUSH | options.FAST_GRAB | options.POWERS
_ALL = (
    _BASIC
    | options.MANEUVERS
    | options.QUICK_FEINT
    | options.SET_UP
    | options.INTERPOSE
    | options.EXTRA_EFFORT
)
_BY_ACTIONS = {"none": 0, "basic": _BASIC, "all": _ALL}
NAMED = {
    "Aid": options.AID,
    "Create": options.COVER,
    "Daze": options.DAZE,
    "Deflect": options.DEFLECT,
    "Disarm": options.DISARM,
    "Leadership": options.LEAD,
    "Obscure": options.OBSCURE,
    "Summon": options.SUMMON,
    "Defend": options.DEFEND | options.STALL | options.TAKE_COVER,
    "Demoralize": options.DEMORALIZE,
    "Extra effort": options.EXTRA_EFFORT,
    "Feint": options.FEINT | options.QUICK_FEINT,
    "Grab": options.GRAB | options.FAST_GRAB,
    "Healing": options.HEAL,
    "Recover": options.RECOVER,
    "Team attack": options.TEAM_ATTACK,
    "Trip": options.TRIP,
    "Wake": options.WAKE,
} | {
    name: SERVES[name]
    for name in ("Fast Grab", "Inspire", "Interpose", "Seize Initiative", "Set-up", "Ultimate Effort")
}
"""The options that orders can name. The other words that they can forbid are numbers in a profile."""


def words_in(fighter: Character, names: Iterable[str]) -> set[str]:
    """Those that name no attack of this fighter's."""
    return set(names) - {attack.name for attack in fighter.attacks}


def repertoire(fighter: Character, tactics: Tactics, hero_points: int, orders: Orders) -> int:
    """What it does by choice. Orders may open with more."""
    never = words_in(fighter, orders.never)
    points = hero_points * (tactics.hero_points != "none" and "Hero points" not in never)
    willing = (
        options.ATTACK
        | options.SUMMON
        | _BY_ACTIONS[tactics.actions]
        | options.TRADE * (tactics.trades != "none")
    )
    willing |= options.REROLL * (tactics.hero_points != "none") | options.INTERPOSE * bool(orders.guard)
    willing |= (options.SEIZE_INITIATIVE | options.ULTIMATE_EFFORT) * (tactics.hero_points == "best")
    patient = tactics.scene == "weigh" or (tactics.scene == "follow" and not fighter.minion)
    willing |= options.STALL * (patient and tactics.actions != "none")
    willing |= options.TAKE_COVER * (tactics.movement == "tactical")
    willing &= ~reduce(or_, (NAMED.get(word, 0) for word in never), 0)
    able = {
        options.HEAL: fighter.healing,
        options.SUMMON: any(not each.present for each in fighter.summons),
        options.DEFLECT: fighter.deflect,
        options.COVER: fighter.create,
        options.OBSCURE: fighter.obscures != "none",
        options.DAZE: fighter.advantage("Daze"),
        options.DISARM: fighter.advantage("Improved Disarm"),
        options.LEAD: fighter.advantage("Leadership") and points,
        options.INSPIRE: fighter.advantage("Inspire") and points,
        options.SET_UP: fighter.advantage("Set-up"),
        options.FAST_GRAB: fighter.advantage("Fast Grab") and any(map(is_unarmed, fighter.attacks)),
        options.INTERPOSE: fighter.advantage("Interpose"),
        options.EXTRA_EFFORT: has_extra_effort(fighter),
        options.SEIZE_INITIATIVE: fighter.advantage("Seize Initiative") and points,
        options.ULTIMATE_EFFORT: fighter.advantage("Ultimate Effort") and points,
    }
    known = willing & ~sum(option for option, can in able.items() if not can)
    grips = fighter.is_built or any(
        is_unarmed(each) or each.effect == "move object" for each in fighter.attacks
    )
    grabs = (grips and known & (options.GRAB | options.FAST_GRAB)) or not all(map(parts_of, fighter.attacks))
    return known | options.HOLD * bool(grabs)


def unused(encounter: Encounter) -> list[list[str]]:
    """For each fighter, the modelled traits that its tactics, or a lack of hero points, leave unused."""
    orders = list(orders_of(encounter))
    if encounter._is_scene and any(each.advantage("Interpose") for each in encounter.fighters):
        stakes = stakes_of(encounter)
        orders = [with_wards(encounter, stakes, place, own) for place, own in enumerate(orders)]
    return [
        unused_by(fighter, encounter._tactics_of(place), encounter._hero_points_of(place), orders[place])
        for place, fighter in enumerate(encounter.heroes + encounter.villains)
    ] + [[] for _ in encounter.bystanders]


def unused_by(fighter: Character, tactics: Tactics, hero_points: int, orders: Orders) -> list[str]:
    opened = reduce(or_, (NAMED[word] for word in words_in(fighter, orders.opening)), 0)
    known = repertoire(fighter, tactics, hero_points, orders) | opened & ~(
        options.INSPIRE * (not hero_points)
    )
    idle = [
        str(each)
        for each in fighter._advantages
        if not known & SERVES.get(each.name, options.ATTACK) or each.name in orders.never
    ]
    idle += ["Healing"] * (fighter.healing > 0 and not known & options.HEAL)
    powers = {
        "Deflect": fighter.deflect,
        "Obscure": fighter.obscures != "none",
        "Summon": any(not each.present for each in fighter.summons),
    }
    idle += [name for name, has in powers.items() if has and not known & NAMED[name]]
    idle += ["Create"] * bool(fighter.create and not known & options.COVER)
    idle += ["Extra Limbs"] * bool(fighter.extra_limbs and not known & options.HOLD)
    allowed = [each.name for each in fighter.attacks if not (each.name in orders.never or each.reaction)]
    chosen = {*allowed[: 1 if tactics.attack == "first" else None], *orders.opening}
    return idle + [
        attack.name
        for attack in fighter.attacks
        if attack.name not in chosen and not (attack.reaction and attack.name not in orders.never)
    ]
