"""The traits that random characters draw from. To add one, add a row to `TRAITS`.

Each trait has dice of its own, so a new row changes only the characters who draw it.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tuning.drafts import Draft

Change = Callable[[Draft, Random], None]


class Trait(NamedTuple):
    """`frequency` is the share of characters who have it."""

    frequency: float
    apply: Change


_AFFLICTIONS = (
    ("fortitude", ["dazed", "stunned", "incapacitated"]),
    ("will", ["dazed", "stunned", "incapacitated"]),
    ("will", ["fatigued", "exhausted", "asleep"]),
    ("fortitude", ["dazed", "stunned", "asleep"]),
    ("will", ["dazed", "compelled", "controlled"]),
    ("will", ["entranced", "stunned", "paralyzed"]),
    ("fortitude", ["impaired", "disabled", "transformed"]),
    ("fortitude", ["vulnerable", "defenseless", "paralyzed"]),
)
_HINDRANCES = (
    ("dodge", ["hindered and vulnerable", "defenseless and immobile"]),
    ("will", ["impaired", "disabled"]),
    ("fortitude", ["dazed", "stunned"]),
    ("fortitude", ["dazed and vulnerable", "prone and stunned"]),
    ("will", ["vulnerable"]),
)
_WEAKENED = ("toughness", "toughness", "stamina", "strength", "agility", "fighting", "will", "awareness")
_IMMUNITIES = ("fire", "cold", "electricity", "magic", "critical hits", "mental", "fortitude", "affliction")


def _delivery(random: Random) -> dict[str, Any]:
    ways: list[dict[str, Any]] = [{"range": "ranged"}, {}, {"range": "perception"}, {"area": True}]
    return random.choices(ways, (5, 2, 1.5, 1.5))[0]


def _affliction(name: str, kinds: Sequence[tuple[str, list[str]]], leads: float, **fields: Any) -> Change:
    def apply(draft: Draft, random: Random) -> None:
        resisted_by, conditions = random.choice(kinds)
        given = _delivery(random) | fields | {"resisted_by": resisted_by, "conditions": conditions}
        draft.arm(name, random, leading=random.random() < leads, effect="affliction", **given)

    return apply


def _weaken(draft: Draft, random: Random) -> None:
    weakens = random.choice(_WEAKENED)
    resisted_by = "will" if weakens in ("will", "awareness") else "fortitude"
    draft.arm("Drain", random, effect="weaken", weakens=weakens, resisted_by=resisted_by, **_delivery(random))


def _attack(name: str, leads: float = 0.0, **fields: Any) -> Change:
    return lambda draft, random: draft.arm(name, random, leading=random.random() < leads, **fields)


def _burst(draft: Draft, random: Random) -> None:
    targets, descriptor = random.choice((2, 3, 3, 4, 5)), random.choice(("fire", "cold", "sonic"))
    draft.arm("Burst", random, area=True, range="ranged", targets=targets, descriptors=[descriptor])


def _modifier(**fields: Any) -> Change:
    """For the character's plain Damage attack, which is the only one while these are drawn."""
    return lambda draft, random: draft.attacks[0].update(fields)


def _penetrating(draft: Draft, random: Random) -> None:
    draft.attacks[0]["penetrating"] = draft.attacks[0]["rank"] // random.choice((1, 2))


def _power(name: str, *values: Any) -> Change:
    return lambda draft, random: draft.powers.update({name: random.choice(values)})


def _ranks(name: str, least: float, most: float) -> Change:
    """A power whose rank is between these shares of the PL."""
    return lambda draft, random: draft.powers.update(
        {name: max(round(draft.pl * random.uniform(least, most)), 1)}
    )


def _impervious(name: str, defense: str) -> Change:
    return lambda draft, random: draft.powers.update(
        {name: round(draft.defenses[defense] * random.uniform(0.6, 1))}
    )


def _toughness_from(source: str) -> Change:
    return lambda draft, random: setattr(draft, "toughness_from", source)


def _limited_protection(draft: Draft, random: Random) -> None:
    ranks = draft.defenses["toughness"] // 4
    draft.defenses["toughness"] -= ranks
    draft.powers["protection_against"] = {random.choice(("physical", "energy")): ranks}


def _aloft(draft: Draft, random: Random) -> None:
    draft.powers.update(flight=draft.pl // 2 + 1, aloft=True)


def _insubstantial(draft: Draft, random: Random) -> None:
    draft.powers["insubstantial"] = rank = random.choice((1, 2, 3, 4))
    if rank == 4:
        for attack in draft.attacks:
            attack["affects_corporeal"] = attack["rank"]


def _skill(name: str) -> Change:
    return lambda draft, random: draft.train(name, random)


def _advantage(*forms: str, skill: str | None = None) -> Change:
    """One of the ways to write an advantage, with the skill that a player would buy for it."""

    def apply(draft: Draft, random: Random) -> None:
        draft.advantages.append(random.choice(forms))
        if skill:
            draft.train(skill, random)

    return apply


TRAITS = {
    "multiattack": Trait(0.12, _modifier(multiattack=True)),
    "penetrating": Trait(0.08, _penetrating),
    "secondary effect": Trait(0.04, _modifier(secondary_effect=True)),
    "affects insubstantial": Trait(0.06, _modifier(affects_insubstantial=2)),
    "linked affliction": Trait(0.05, _modifier(linked=[{"effect": "affliction"}])),
    "linked weaken": Trait(0.03, _modifier(linked=[{"effect": "weaken", "weakens": "toughness"}])),
    "thrown": Trait(0.12, _attack("Throw", range="ranged", power=False)),
    "area damage": Trait(0.2, _burst),
    "perception damage": Trait(0.06, _attack("Mind Lance", 0.6, range="perception", resisted_by="will")),
    "fortitude damage": Trait(0.03, _attack("Venom", 0.3, resisted_by="fortitude")),
    "aimed at will": Trait(0.02, _attack("Dread", range="ranged", aimed_at="will")),
    "affliction": Trait(0.17, _affliction("Jolt", _AFFLICTIONS, 0.25)),
    "cumulative": Trait(0.09, _affliction("Smother", _AFFLICTIONS, 0.4, cumulative=True)),
    "progressive": Trait(0.03, _affliction("Blight", _AFFLICTIONS, 0.3, progressive=True)),
    "instant recovery": Trait(0.02, _affliction("Shock", _AFFLICTIONS, 0, instant_recovery=True)),
    "limited degree": Trait(0.12, _affliction("Tangle", _HINDRANCES, 0)),
    "dazzle": Trait(0.05, _attack("Glare", effect="affliction", range="ranged", one_sense=True)),
    "perception area": Trait(0.02, _attack("Wail", effect="affliction", area=True, dodge_negates=True)),
    "weaken": Trait(0.09, _weaken),
    "move object": Trait(0.04, _attack("Lift", effect="move object", range="ranged")),
    "damaging move object": Trait(
        0.04, _attack("Hurl", 0.5, effect="move object", range="ranged", damaging=True)
    ),
    "armor": Trait(0.1, _toughness_from("armor")),
    "defensive roll": Trait(0.2, _toughness_from("Defensive Roll")),
    "sustained protection": Trait(0.2, _toughness_from("sustained_protection")),
    "limited protection": Trait(0.03, _limited_protection),
    "impervious": Trait(0.18, _impervious("impervious", "toughness")),
    "impervious fortitude": Trait(0.02, _impervious("impervious_fortitude", "fortitude")),
    "impervious will": Trait(0.03, _impervious("impervious_will", "will")),
    "immunity": Trait(0.16, _power("immunities", *([name] for name in _IMMUNITIES))),
    "half immunity": Trait(0.04, _power("half_immunities", ["energy"], ["fire"], ["ballistic"], ["mental"])),
    "healing": Trait(0.09, _ranks("healing", 0.5, 1)),
    "regeneration": Trait(0.1, _ranks("regeneration", 0.1, 1)),
    "flight": Trait(0.25, _ranks("flight", 0.3, 0.8)),
    "aloft": Trait(0.04, _aloft),
    "insubstantial": Trait(0.03, _insubstantial),
    "concealment": Trait(0.04, _power("concealment", "partial", "partial", "total")),
    "cover": Trait(0.03, _power("cover", "partial")),
    "accurate sense": Trait(0.08, _power("accurate_sense", True)),
    **{name: Trait(0.25, _skill(name)) for name in ("Acrobatics", "Athletics", "Deception", "Intimidation")},
    "Insight": Trait(0.35, _skill("Insight")),
    "Accurate Attack": Trait(0.15, _advantage("Accurate Attack")),
    "Agile Feint": Trait(0.06, _advantage("Agile Feint", skill="Acrobatics")),
    "All-out Attack": Trait(0.15, _advantage("All-out Attack")),
    "Beginner's Luck": Trait(0.02, _advantage("Beginner's Luck")),
    "Close Attack": Trait(0.08, _advantage("Close Attack")),
    "Defensive Attack": Trait(0.12, _advantage("Defensive Attack")),
    "Evasion": Trait(0.15, _advantage("Evasion", "Evasion 2")),
    "Extraordinary Effort": Trait(0.05, _advantage("Extraordinary Effort")),
    "Fast Grab": Trait(0.08, _advantage("Fast Grab")),
    "Improved Critical": Trait(0.18, _advantage(*(f"Improved Critical {rank}" for rank in (1, 1, 2, 4)))),
    "Improved Defense": Trait(0.06, _advantage("Improved Defense")),
    "Improved Grab": Trait(0.06, _advantage("Improved Grab")),
    "Improved Hold": Trait(0.05, _advantage("Improved Hold")),
    "Improved Initiative": Trait(0.25, _advantage("Improved Initiative", "Improved Initiative 2")),
    "Improved Trip": Trait(0.05, _advantage("Improved Trip", skill="Athletics")),
    "Inspire": Trait(0.07, _advantage("Inspire", "Inspire 2", "Inspire 3", "Inspire 5")),
    "Interpose": Trait(0.08, _advantage("Interpose")),
    "Jack-of-all-trades": Trait(0.03, _advantage("Jack-of-all-trades")),
    "Luck": Trait(0.08, _advantage("Luck", "Luck 2", "Luck 3")),
    "Power Attack": Trait(0.35, _advantage("Power Attack")),
    "Precise Attack": Trait(0.06, _advantage("Precise Attack: Ranged, Cover", "Precise Attack 4")),
    "Prone Fighting": Trait(0.03, _advantage("Prone Fighting")),
    "Ranged Attack": Trait(0.08, _advantage("Ranged Attack")),
    "Second Chance": Trait(0.03, _advantage("Second Chance: affliction", "Second Chance: fire")),
    "Seize Initiative": Trait(0.04, _advantage("Seize Initiative")),
    "Set-up": Trait(0.06, _advantage("Set-up", "Set-up 2", skill="Deception")),
    "Skill Mastery": Trait(0.03, _advantage("Skill Mastery: Deception", skill="Deception")),
    "Startle": Trait(0.05, _advantage("Startle", skill="Intimidation")),
    "Takedown": Trait(0.15, _advantage("Takedown", "Takedown 2")),
    "Taunt": Trait(0.06, _advantage("Taunt", skill="Deception")),
    "Teamwork": Trait(0.1, _advantage("Teamwork")),
    "Ultimate Effort": Trait(0.04, _advantage("Ultimate Effort: Toughness", "Ultimate Effort: Will")),
    "Uncanny Dodge": Trait(0.1, _advantage("Uncanny Dodge")),
}
