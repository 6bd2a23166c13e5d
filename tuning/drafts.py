"""A character in the making, kept within its power level, and the two ways to write it down."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import mmstats as mm

_FED_BY = {"dodge": "agility", "parry": "fighting", "fortitude": "stamina", "will": "awareness"}


def _lean(pl: int, random: Random) -> int:
    """How far one trait of a pair is above the PL, and so the other below it."""
    return round(pl * random.choice((-0.4, -0.3, -0.2, -0.2, 0, 0, 0, 0.2, 0.2, 0.3, 0.4)))


@dataclass
class Draft:
    """`attacks` and `powers` hold the fields of `Attack` and `Character`. Every number is a total."""

    pl: int
    defenses: dict[str, int]
    attacks: list[dict[str, Any]] = field(default_factory=list)
    powers: dict[str, Any] = field(default_factory=dict)
    advantages: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    toughness_from: str = "protection"

    @classmethod
    def plain(cls, pl: int, random: Random) -> "Draft":
        """Defenses at their limits, and one Damage attack."""
        tough, hardy = _lean(pl, random), _lean(pl, random)
        active = [pl - tough, max(pl - tough - random.choice((0, 0, 0, 1, 2)), 0)]
        random.shuffle(active)
        draft = cls(pl, dict(zip(_FED_BY, (*active, pl + hardy, pl - hardy), strict=True)))
        draft.defenses["toughness"] = pl + tough
        if random.random() < 0.5:
            draft.arm("Strike", random, added_to_strength=0)
        else:
            descriptor = random.choice(("fire", "cold", "electricity", "magic", "ballistic"))
            draft.arm("Bolt", random, range="ranged", descriptors=[descriptor])
        return draft

    def arm(self, name: str, random: Random, *, leading: bool = False, **fields: Any) -> None:
        """Add an attack at the limit. A `leading` one is listed first, so `simple` tactics use it."""
        if fields.get("area") or fields.get("range") == "perception":
            numbers = {"rank": self.pl}
        else:
            lean = _lean(self.pl, random)
            numbers = {"rank": self.pl + lean, "bonus": self.pl - lean}
        self.attacks.insert(0 if leading else len(self.attacks), {"name": name} | numbers | fields)

    def train(self, skill: str, random: Random) -> None:
        self.skills[skill] = max(self.pl + random.randint(-4, 3), 1)

    def by_totals(self, **identity: Any) -> mm.Character:
        attacks = [mm.Attack(**attack) for attack in self.attacks]
        return self._character(attacks, self.defenses["toughness"] * 2 // 3, self.defenses | identity, {})

    def by_abilities(self, random: Random, **identity: Any) -> mm.Character:
        abilities = {
            name: int(self.pl * random.uniform(0, 0.4))
            for name in ("strength", "dexterity", "intellect", "presence")
        }
        for defense, ability in _FED_BY.items():
            abilities[ability] = int(self.defenses[defense] * random.uniform(0.2, 0.6))
        abilities["stamina"] = min(abilities["stamina"], self.defenses["toughness"])
        attacks, trained = [], {}
        for attack in map(dict, self.attacks):
            if "added_to_strength" in attack:
                abilities["strength"] = attack.pop("rank")
            else:
                attack["array"] = "Powers"
            if "bonus" in attack:
                close = attack.get("range", "close") == "close"
                kind, ability = ("Close", "fighting") if close else ("Ranged", "dexterity")
                trained[f"{kind} Combat: {attack['name']}"] = (ability, attack.pop("bonus"), kind)
            attacks.append(mm.Attack(**attack))
        skills = {}
        for ability, bonus, kind in trained.values():
            abilities[ability] = min(abilities[ability], bonus - (f"{kind} Attack" in self.advantages))
        for skill, (ability, bonus, kind) in trained.items():
            skills[skill] = bonus - abilities[ability] - (f"{kind} Attack" in self.advantages)
        bought = {name: self.defenses[name] - abilities[ability] for name, ability in _FED_BY.items()}
        padding = self.defenses["toughness"] - abilities["stamina"]
        return self._character(attacks, padding, abilities | {"bought": bought} | identity, skills)

    def _character(
        self, attacks: Sequence[mm.Attack], padding: int, fields: dict[str, Any], skills: dict[str, int]
    ) -> mm.Character:
        """`padding` is the part of Toughness that is not Stamina."""
        advantages = list(dict.fromkeys(self.advantages))
        if self.toughness_from != "Defensive Roll":
            fields = fields | {self.toughness_from: padding}
        elif padding:
            advantages.append(f"Defensive Roll {padding}")
        return mm.Character(
            pl=self.pl,
            attacks=attacks,
            advantages=advantages,
            skills={name: ranks for name, ranks in (self.skills | skills).items() if ranks},
            **self.powers | fields,
        )
