"""Ready-made characters that are legal at every power level from 1 to 20."""

from collections.abc import Callable
from typing import Any

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.rules.traits import DEFENSES

HIGHEST_PL = 20


def _split(pl: int, tenths: int) -> tuple[int, int]:
    """Two traits at their limit together, the first ahead by some tenths of the PL."""
    shift = (abs(tenths) * pl + 4) // 10 * (1 if tenths > 0 else -1)
    return pl + shift, pl - shift


def _built(
    pl: int,
    *,
    tough: int,
    hardy: int,
    abilities: dict[str, int],
    toughness_from: str = "protection",
    skills: tuple[str, ...] = (),
    advantages: tuple[str, ...] = (),
    attacks: list[tuple[int, dict[str, Any]]],
    **powers: Any,
) -> dict[str, Any]:
    """A character's fields from its shape.

    `tough` leans Toughness over Dodge and Parry, `hardy` Fortitude over Will, and each attack's number
    its rank over its bonus. These and the abilities are in tenths of the PL. An advantage comes every
    second level, in the order given.
    """
    toughness, active = _split(pl, tough)
    totals = dict(zip(("fortitude", "will"), _split(pl, hardy), strict=True)) | {
        "dodge": active,
        "parry": active,
    }
    ranks = {name: tenths * pl // 10 for name, tenths in abilities.items()}
    for defense, total in (totals | {"toughness": toughness}).items():
        if DEFENSES[defense] in ranks:
            ranks[DEFENSES[defense]] = min(ranks[DEFENSES[defense]], total)
    known = list(advantages[: pl // 2])
    padding = toughness - ranks.get("stamina", 0)
    if toughness_from != "Defensive Roll":
        powers[toughness_from] = padding
    elif padding:
        known.append(f"Defensive Roll {padding}")
    trained, armed = dict.fromkeys(skills, pl * 2 // 3), []
    for lean, fields in attacks:
        rank, bonus = _split(pl, lean)
        attack = Attack(**fields)
        if attack.added_to_strength == 0:
            ranks["strength"] = rank
        elif attack.added_to_strength is not None:
            attack = attack.replace(added_to_strength=rank - ranks.get("strength", 0))
        else:
            attack = attack.replace(rank=rank)
        if attack.rolled:
            kind, ability = ("Close", "fighting") if attack.range == "close" else ("Ranged", "dexterity")
            trained[f"{kind} Combat: {attack.name}"] = bonus - ranks.get(ability, 0)
        armed.append(attack)
    return {
        **ranks,
        **{name: value for name, value in powers.items() if value},
        "bought": {name: total - ranks.get(DEFENSES[name], 0) for name, total in totals.items()},
        "skills": {name: count for name, count in trained.items() if count},
        "advantages": known,
        "attacks": armed,
    }


def _slot(name: str, **fields: Any) -> dict[str, Any]:
    return {"name": name, "range": "ranged", "array": "Powers"} | fields


_UNARMED = {"added_to_strength": 0}

ARCHETYPES: dict[str, Callable[[int], dict[str, Any]]] = {
    "brick": lambda pl: _built(
        pl,
        tough=3,
        hardy=3,
        abilities={"stamina": 11, "fighting": 5, "awareness": 1},
        skills=("Intimidation",),
        advantages=("Power Attack", "Fast Grab", "Interpose", "Improved Hold"),
        attacks=[(3, _UNARMED)],
        impervious=pl,
    ),
    "speedster": lambda pl: _built(
        pl,
        tough=-4,
        hardy=0,
        abilities={"strength": 1, "stamina": 3, "agility": 7, "fighting": 6, "awareness": 2},
        toughness_from="Defensive Roll",
        skills=("Acrobatics",),
        advantages=(f"Improved Initiative {pl // 4 + 1}", "Evasion", "Takedown", "Agile Feint"),
        attacks=[(-2, {"name": "Flurry", "multiattack": True})],
        speed=pl - pl // 5,
    ),
    "blaster": lambda pl: _built(
        pl,
        tough=2,
        hardy=-1,
        abilities={"stamina": 2, "agility": 3, "dexterity": 3, "fighting": 2, "awareness": 2},
        toughness_from="sustained_protection",
        skills=("Perception",),
        advantages=("Accurate Attack", "Power Attack", "Precise Attack: Ranged, Cover"),
        attacks=[
            (2, _slot("Bolt", descriptors=["energy"])),
            (0, _slot("Burst", area=True, descriptors=["energy"])),
        ],
        flight=pl // 2,
    ),
    "martial artist": lambda pl: _built(
        pl,
        tough=-3,
        hardy=0,
        abilities={"strength": 3, "stamina": 4, "agility": 6, "fighting": 12, "awareness": 4},
        toughness_from="Defensive Roll",
        skills=("Acrobatics", "Insight"),
        advantages=(
            "Power Attack",
            "Takedown",
            "Improved Trip",
            "Improved Critical 2",
            "Evasion",
            "Agile Feint",
        ),
        attacks=[(-3, {"name": "Strike", "added_to_strength": 1, "power": True})],
    ),
    "psychic": lambda pl: _built(
        pl,
        tough=1,
        hardy=-4,
        abilities={"stamina": 1, "agility": 1, "intellect": 3, "awareness": 6},
        toughness_from="sustained_protection",
        skills=("Insight",),
        advantages=("Uncanny Dodge",),
        attacks=[
            (0, _slot("Mind Spike", range="perception", resisted_by="will")),
            (0, _slot("Daydream", range="perception", resisted_by="will", effect="affliction")),
        ],
    ),
    "controller": lambda pl: _built(
        pl,
        tough=0,
        hardy=-2,
        abilities={"stamina": 2, "agility": 2, "dexterity": 4, "awareness": 3, "presence": 2},
        toughness_from="sustained_protection",
        skills=("Deception",),
        advantages=("Power Attack", "Teamwork", "Set-up"),
        attacks=[
            (
                0,
                _slot(
                    "Seize",
                    effect="affliction",
                    cumulative=True,
                    conditions=["vulnerable", "stunned", "paralyzed"],
                ),
            ),
            (0, _slot("Grip", effect="move object", damaging=True)),
        ],
    ),
    "healer": lambda pl: _built(
        pl,
        tough=0,
        hardy=-2,
        abilities={"stamina": 3, "agility": 2, "dexterity": 2, "intellect": 2, "awareness": 5},
        skills=("Treatment", "Insight"),
        advantages=("Teamwork", "Defensive Attack", "Improved Defense"),
        attacks=[(-1, _slot("Sunbeam", descriptors=["light"]))],
        healing=pl,
    ),
    "paragon": lambda pl: _built(
        pl,
        tough=2,
        hardy=2,
        abilities={"stamina": 10, "agility": 2, "fighting": 6, "awareness": 2, "presence": 2},
        skills=("Persuasion",),
        advantages=("Power Attack", "Interpose", "Inspire"),
        attacks=[(2, _UNARMED)],
        flight=pl * 2 // 3,
        impervious=pl * 2 // 3,
    ),
    "marksman": lambda pl: _built(
        pl,
        tough=-2,
        hardy=0,
        abilities={"strength": 1, "stamina": 3, "agility": 5, "dexterity": 8, "fighting": 4, "awareness": 3},
        toughness_from="Defensive Roll",
        skills=("Perception", "Stealth"),
        advantages=("Power Attack", "Improved Critical 3", "Precise Attack 2: Ranged", "Evasion"),
        attacks=[(-3, _slot("Longshot", multiattack=True))],
    ),
    "beast": lambda pl: _built(
        pl,
        tough=0,
        hardy=3,
        abilities={"strength": 6, "stamina": 8, "agility": 4, "fighting": 8, "awareness": 3},
        skills=("Intimidation", "Perception"),
        advantages=("All-out Attack", "Power Attack", "Takedown", "Startle"),
        attacks=[(0, {"name": "Claws", "added_to_strength": 1, "power": True, "penetrating": pl // 2})],
        regeneration=pl // 2,
    ),
    "mystic": lambda pl: _built(
        pl,
        tough=2,
        hardy=-3,
        abilities={"stamina": 1, "agility": 1, "dexterity": 2, "intellect": 3, "awareness": 5},
        toughness_from="sustained_protection",
        skills=("Expertise: Magic",),
        advantages=("Accurate Attack", "Luck"),
        attacks=[
            (2, _slot("Hex Bolt", descriptors=["magic"])),
            (
                1,
                _slot(
                    "Slumber",
                    effect="affliction",
                    resisted_by="will",
                    conditions=["fatigued", "exhausted", "asleep"],
                ),
            ),
            (0, _slot("Wither", effect="weaken", weakens="stamina")),
        ],
    ),
    "mastermind": lambda pl: _built(
        pl,
        tough=1,
        hardy=-3,
        abilities={"stamina": 2, "agility": 2, "dexterity": 3, "intellect": 8, "awareness": 4, "presence": 4},
        skills=("Deception", "Technology"),
        advantages=("Inspire 2", "Taunt", "Set-up", "Defensive Attack"),
        attacks=[(0, _slot("Ray Pistol", descriptors=["energy"]))],
    ),
}


def archetype(name: str, pl: int, **fields: Any) -> Character:
    return Character(name=name.title(), pl=pl, **ARCHETYPES[name](pl) | fields)
