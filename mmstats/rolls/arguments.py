"""What each argument means and allows. Python, sweeps and the command line all go by this table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, cast

from mmstats.characters.character import Character
from mmstats.characters.values import text
from mmstats.errors import LIMIT, InputError, choice, flag, fraction, quoted, whole
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL, MAX_TRADE, OBSTRUCTION, RANGES
from mmstats.rules.effects import EFFECTS
from mmstats.rules.options import Rules

MAX_HELPERS = 50


class Unsaid(int):
    """A default of 0 that gives way to a character's own number, as a 0 that is typed does not."""


class _UnsaidFlag(Unsaid):
    def __repr__(self) -> str:
        return "False"


NO_BRUISES, NOT_STAGGERED = Unsaid(), cast(bool, _UnsaidFlag())


@dataclass(frozen=True)
class Argument:
    kind: Literal["whole", "degree", "flag", "choice", "fraction", "team", "text", "character", "rival"]
    help: str
    low: int = -LIMIT
    high: int = LIMIT
    options: tuple[str, ...] = ()

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, Unsaid) or (
            isinstance(value, Character) and self.kind in ("character", "rival")
        ):
            return value
        match self.kind:
            case "character":
                raise InputError(f"{name} must be a Character, not {quoted(value)}. Numbers go by keyword.")
            case "text":
                return text(name, value)
            case "flag":
                return flag(name, value)
            case "choice":
                return choice(name, value, self.options)
            case "fraction":
                return fraction(name, value)
            case "team":
                members = list(value) if is_list(value) else None
                if members is None or len(members) > MAX_HELPERS:
                    raise InputError(
                        f"{name} must list up to {MAX_HELPERS} bonuses or characters, not {quoted(value)}."
                    )
                return tuple(ARGUMENTS["against"].checked(f"each of {name}", member) for member in members)
            case "degree" if whole(name, value, self.low, self.high) == 0:
                raise InputError(
                    f"{name} cannot be 0: degrees are 1, 2, ... for success and -1, -2, ... for failure."
                )
        return whole(name, value, self.low, self.high)


def is_list(value: object) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0
    )


def checked_rules(rules: object) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise InputError(f'rules must be a Rules value, such as Rules(die="3d6"), not {quoted(rules)}.')
    return rules or Rules()


def _whole(help: str, low: int = -LIMIT, high: int = LIMIT) -> Argument:
    return Argument("whole", help, low, high)


def _flag(help: str) -> Argument:
    return Argument("flag", help)


def _choice(help: str, options: Iterable[str]) -> Argument:
    return Argument("choice", help, options=tuple(options))


ARGUMENTS = {
    "character": Argument("character", "The character who rolls or attacks."),
    "trait": Argument("text", "The skill, ability or defense that the character rolls."),
    "using": Argument("text", "The name of the character's attack; the first unless given."),
    "target": Argument("character", "The character who is attacked."),
    "nullified": _flag("The character's powers are off."),
    "target_nullified": _flag("The target's powers are off."),
    "beginners_luck": _flag("Spend a hero point for 5 ranks in the skill."),
    "against_trait": Argument("text", "What the rival rolls, if not the same trait."),
    "bonus": _whole("What is added to the die."),
    "dc": _whole("The difficulty class."),
    "chance": Argument("fraction", "The chance wanted, such as 0.75 or 75%."),
    "modifier": _whole("The circumstance modifier: ±2 if minor, ±5 if major, added up."),
    "routine": _flag("Take 10 where that is enough, and roll otherwise."),
    "extra_effort": _flag("Step the circumstance modifier up once."),
    "hero_point": _flag("Spend a hero point to reroll a failure."),
    "luck": _flag("Spend a use of Luck to reroll a failure."),
    "second_chance": _flag("Roll a failure again, free and unimproved."),
    "ultimate_effort": _flag("Spend a hero point to count the die as 20."),
    "aim": Argument("degree", "The degree to aim for; anything less is rerolled.", -20, 20),
    "resistance_check": _flag("This is a resistance check, not a skill or ability check."),
    "against": Argument("rival", "The rival's bonus, or the rival as a character."),
    "routine_opposition": _flag("The rival takes 10, which makes an ordinary DC."),
    "comparison": _flag("Compare ranks without rolling."),
    "helpers": Argument("team", "The helpers, as bonuses such as 4,2 or as characters."),
    "successes": _whole("The successes that win.", 1, 30),
    "failures": _whole("The failures that lose.", 1, 30),
    "count": _choice("What is counted.", ["degrees", "checks"]),
    "dodge": _whole("Dodge, the first tie-break."),
    "agility": _whole("Agility, the second tie-break."),
    "awareness": _whole("Awareness, the third tie-break."),
    "against_dodge": _whole("The rival's Dodge."),
    "against_agility": _whole("The rival's Agility."),
    "against_awareness": _whole("The rival's Awareness."),
    "rank": _whole("The effect's rank."),
    "defense": _whole("The target's Parry or Dodge; against an area, its Dodge."),
    "resistance": _whole("The defense that resists the effect, such as Toughness."),
    "effect": _choice("The effect; damage unless given.", EFFECTS),
    "range": _choice("The range; close unless a distance is given.", RANGES),
    "distance": _whole("Feet to the target of a ranged attack.", 0, 100 * LIMIT),
    "area": _flag("An area: no attack check, and a Dodge halves the rank."),
    "power_attack": _whole("Attack bonus traded for rank.", 0, MAX_TRADE),
    "accurate_attack": _whole("Rank traded for attack bonus.", 0, MAX_TRADE),
    "improved_critical": _whole("Ranks of Improved Critical.", 0, MAX_IMPROVED_CRITICAL),
    "multiattack": _flag("A good hit raises the resistance DC."),
    "targets": _whole("Targets that a Multiattack is spread over.", 1),
    "penetrating": _whole("Ranks of Penetrating.", 0),
    "limited_degree": _whole("Times that an Affliction has Limited Degree.", 0, 2),
    "cumulative": _flag("An Affliction's degrees add up."),
    "attacker_minion": _flag("The attacker is a minion."),
    "critical": _choice("What a critical is used for.", ["increased", "added", "alternate"]),
    "critical_effect": _choice("The added or alternate effect.", EFFECTS),
    "critical_rank": _whole("The rank of the alternate effect."),
    "critical_resistance": _whole("The defense that resists the added or alternate effect."),
    "bruises": _whole("Bruises that the target already has; its own unless given.", 0),
    "staggered": _flag("The target is already staggered."),
    "minion": _flag("The target is a minion."),
    "impervious": _whole("The target's ranks of Impervious.", 0),
    "evasion": _whole("The target's ranks of Evasion.", 0, 2),
    "cover": _choice("The target's cover.", OBSTRUCTION),
    "concealment": _choice("The target's concealment.", OBSTRUCTION),
    "vulnerable": _flag("The target is vulnerable."),
    "defenseless": _flag("The target is defenseless."),
    "prone": _flag("The target is prone."),
    "target_hero_point": _flag("The target spends a hero point on its resistance check."),
    "target_aim": Argument(
        "degree", "The target rerolls below this degree; -2 rerolls staggered or worse.", -20, 1
    ),
}
