"""What a fighter's sheet and tactics let it do. The kernel and the list of idle traits both go by this."""

from mmstats.characters.attack_traits import is_unarmed, parts_of
from mmstats.characters.character import Character
from mmstats.characters.tactics import Tactics
from mmstats.combat.state import options

TRADES = ("Power Attack", "Accurate Attack", "All-out Attack", "Defensive Attack")
SERVES = {
    **dict.fromkeys(TRADES, options.TRADE),
    **dict.fromkeys(("Agile Feint", "Startle"), options.FEINT),
    **dict.fromkeys(("Improved Grab", "Improved Hold"), options.HOLD),
    "Extraordinary Effort": options.EXTRA_EFFORT,
    "Fast Grab": options.FAST_GRAB,
    "Improved Defense": options.DEFEND,
    "Improved Trip": options.TRIP,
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
_BASIC = options.HEAL | options.INSPIRE | options.ESCAPE | options.CRUSH | options.FAST_GRAB
_ALL = _BASIC | options.MANEUVERS | options.FEINT | options.INTERPOSE | options.EXTRA_EFFORT
_BY_ACTIONS = {"none": 0, "basic": _BASIC, "all": _ALL}


def repertoire(fighter: Character, tactics: Tactics, hero_points: int) -> int:
    points = hero_points * (tactics.hero_points != "none")
    willing = options.ATTACK | _BY_ACTIONS[tactics.actions] | options.TRADE * (tactics.trades != "none")
    willing |= options.REROLL * (tactics.hero_points != "none")
    willing |= (options.SEIZE_INITIATIVE | options.ULTIMATE_EFFORT) * (tactics.hero_points == "best")
    able = {
        options.HEAL: fighter.healing,
        options.INSPIRE: fighter.advantage("Inspire") and points,
        options.SET_UP: fighter.advantage("Set-up"),
        options.FAST_GRAB: fighter.advantage("Fast Grab") and any(map(is_unarmed, fighter.attacks)),
        options.INTERPOSE: fighter.advantage("Interpose"),
        options.EXTRA_EFFORT: not fighter.minion and fighter.stamina != "absent",
        options.SEIZE_INITIATIVE: fighter.advantage("Seize Initiative") and points > 1,
        options.ULTIMATE_EFFORT: fighter.advantage("Ultimate Effort") and points,
    }
    known = willing & ~sum(option for option, can in able.items() if not can)
    grabs = known & (options.GRAB | options.FAST_GRAB) or not all(map(parts_of, fighter.attacks))
    return known | options.HOLD * bool(grabs)


def unused(fighter: Character, tactics: Tactics, hero_points: int) -> list[str]:
    """Modelled traits that these tactics, or a lack of hero points, never bring into play."""
    known = repertoire(fighter, tactics, hero_points)
    idle = [str(each) for each in fighter._advantages if not known & SERVES.get(each.name, options.ATTACK)]
    idle += ["Healing"] * (fighter.healing > 0 and not known & options.HEAL)
    return idle + [attack.name for attack in fighter.attacks[1:] if tactics.attack == "first"]
