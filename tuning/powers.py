"""An encounter whose fighters have further powers and flaws, and those powers as gifts."""

from collections.abc import Callable
from random import Random
from typing import Any

import mmstats as mm
from tuning.gifts import SIDES, Gift

FIRST_WITH_POWERS = 3_000_000
"""The encounter with this number is encounter 0 with further powers, and so on."""
Fields = dict[str, Any]
_FLAWS: tuple[Fields, ...] = (
    *({"unreliable": True}, {"uses": 2}, {"fades": True}, {"tiring": True}, {"distracting": True}),
    *({"activation": "move"}, {"activation": "standard"}, {"side_effect": 6}, {"resistible": "will"}),
    *({"sense_dependent": True}, {"grab_based": True}, {"check_required": 1, "check_skill": "Athletics"}),
)


def _with_attack(each: mm.Character, **fields: Any) -> Fields:
    return {"attacks": [*each.attacks, mm.Attack(**{"name": "Gift", "rank": each.pl} | fields)]}


def _with_extra(each: mm.Character, **fields: Any) -> Fields:
    plain = [
        one.rolled and one.effect not in ("move object", "nullify") and not one.reaction
        for one in each.attacks
    ]
    return {
        "attacks": [
            one.replace(**fields) if fits else one for one, fits in zip(each.attacks, plain, strict=True)
        ]
    }


def _with_advantage(each: mm.Character, name: str, **fields: Any) -> Fields:
    return {"advantages": [*each.advantages, *[name] * (not each.advantage(name))], **fields}


def _summoning(each: mm.Character, less: int, **fields: Any) -> Fields:
    return {"summons": [*each.summons, {"creature": {"name": "Imp", "pl": max(each.pl - less, 1)}, **fields}]}


POWERS: dict[str, Callable[[mm.Character], Fields]] = {
    "an aura": lambda each: _with_attack(each, reaction=True, rank=each.pl // 2),
    "Nullify": lambda each: _with_attack(each, effect="nullify", bonus=each.pl),
    "Nullify with Concentration": lambda each: _with_attack(
        each, effect="nullify", bonus=each.pl, concentration=True, simultaneous=True
    ),
    "Homing": lambda each: _with_extra(each, homing=1),
    "Split": lambda each: _with_extra(each, split=2),
    "Concentration": lambda each: _with_extra(each, concentration=True),
    "a horde": lambda each: _summoning(each, 5, count=4, horde=True),
    "two minions to summon": lambda each: _summoning(each, 3, count=2),
    "a heroic summon": lambda each: _summoning(each, 2, heroic=True),
    "a sidekick": lambda each: _summoning(each, 4, present=True),
    "Deflect": lambda each: {"deflect": each.pl + 2},
    "Reflect": lambda each: {"deflect": each.pl + 2, "reflect": True},
    "Create": lambda each: {"create": each.pl},
    "darkness": lambda each: {"obscures": "total"},
    "Luck Control": lambda each: {"luck_control": 2},
    "Extra Limbs": lambda each: {"extra_limbs": 4},
    "Daze": lambda each: _with_advantage(each, "Daze"),
    "Leadership": lambda each: _with_advantage(each, "Leadership"),
    "Improved Disarm": lambda each: _with_advantage(each, "Improved Disarm"),
    "Favored Environment": lambda each: _with_advantage(
        each, "Favored Environment", in_favored_environment=True
    ),
}


def _flawed(each: mm.Character, flaw: Fields) -> mm.Character:
    """A stronger attack with a flaw, beside those that it has."""
    return each.replace(**_with_attack(each, name="Flawed", bonus=each.pl, rank=each.pl + 3, **flaw))


def empowered(encounter: mm.Encounter, number: int) -> mm.Encounter:
    """One fighter of each side gets a power, and some get a flawed attack or a weapon that can be taken."""
    random, fighters = Random(f"powers {number}"), list(encounter.fighters)
    for side in range(len(SIDES)):
        place = random.choice([at for at in range(len(fighters)) if encounter._side_of(at) == side][:3])
        fighters[place] = fighters[place].replace(**random.choice(list(POWERS.values()))(fighters[place]))
    for place, each in enumerate(fighters):
        if not each.minion and random.random() < 0.25:
            fighters[place] = _flawed(each, random.choice(_FLAWS) | {"disarmable": random.random() < 0.5})
    return encounter._with_fighters(fighters)


def gifts_of_powers(encounter: mm.Encounter, number: int) -> dict[str, Gift]:
    random, gifts = Random(f"gifts of powers {number}"), {}
    places = [at for at, each in enumerate(encounter.fighters) if not each.minion]
    for name in [*random.sample(list(POWERS), 4), "a flawed attack"]:
        place, flaw, fighters = random.choice(places), random.choice(_FLAWS), list(encounter.fighters)
        each = fighters[place]
        fighters[place] = each.replace(**POWERS[name](each)) if name in POWERS else _flawed(each, flaw)
        words = f"{encounter.names[place]} gains {name if name in POWERS else flaw}"
        gifts[name] = Gift(words, SIDES[encounter._side_of(place)], encounter._with_fighters(fighters))
    return gifts
