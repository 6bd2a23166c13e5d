"""A character: its traits, with their cost, their limits and how they print."""

from collections.abc import Mapping
from typing import Any, Self

from mmstats.characters import limits, scaling
from mmstats.characters.costs import Costs, costs
from mmstats.characters.summary import character_blocks
from mmstats.characters.traits import Traits
from mmstats.characters.values import FrozenDict
from mmstats.display import Block, Displayed


class Character(Traits, Displayed):
    """A character, given by its totals, built from abilities, or both.

    A total that is left out comes from the abilities if any is given (the others are then 0), and
    otherwise from the PL. Reading a field gives its total; `to_dict` gives what was given.

    Attributes:
        pl: The power level; if left out, the one that the numbers imply.
        strength, stamina, ...: Natural ranks, or "absent". -6 is debilitated.
        initiative, dodge, ...: Totals. A defense may be "absent", and one that resists may be "immune".
        bought: Ranks bought in Dodge, Parry, Fortitude and Will.
        enhanced: Ranks that powers add to abilities, defenses, initiative or skills.
        skills: Ranks by skill. A combat skill names its attack: "Close Combat: Sword".
        advantages: Such as "Evasion 2" or "Skill Mastery: Stealth".
        attacks: If left out, one at the PL, or Unarmed for a character with abilities.
        protection, sustained_protection, armor: Parts of Toughness: a permanent power, one that drops
            when stunned, and equipment.
        protection_against: Further Toughness against a descriptor only.
        immunities, half_immunities: Descriptors, effects such as "affliction", or "critical hits".
        aloft: Stays in the air, out of reach of close attacks from those who cannot fly. On a field it
            only starts 30 feet up.
        speed, leaping, teleport: Ranks, which count on a field. Ordinary ground speed is 0.
        reach: On a field, the feet beyond 5 that its close attacks reach.
        at: Where it starts on a field, as [x, y] in feet, instead of its place in line. Numbered copies
            with the same place stand in a line that is centred on it.
        weaknesses: Descriptors, as in `immunities`. Such an effect has half as much rank again.
        deflect, create, luck_control, extra_limbs: Their ranks. With `reflect`, what it deflects goes back.
        obscures: The concealment that it can bring down on the fight, by Environment or a Concealment attack.
        in_favored_environment: The advantage Favored Environment applies.
        arrayed: For a power such as "protection", the array that it shares with attacks. While one of
            those is in use, the power is off.
        summons: Each a `Summon`, or a table of its keys.
        accurate_sense: Has a sense that defeats concealment.
        hero_points: If left out, 1 for a hero who is no minion and 0 for anyone else.
        bruises, staggered, fatigue: How it comes into a fight. Fatigue is 1 if fatigued and 2 if exhausted.
        arrives: The round in which it joins the fight, or a formula that is tested as each round starts.
        flees: A formula. If that holds as its turn starts, it leaves the fight.
        nullified: Powers are off.
        conditional: Traits that hold only sometimes, as {"in darkness": {"concealment": "total"}}.
            They are off unless named in `switched_on`. Lists and tables add to the usual ones.
        not_modelled: Traits that no figure takes into account. Results list them.
        notes: What a reader should check, such as a value that was assumed. Results repeat them.
    """

    @classmethod
    def balanced(cls, pl: int, **fields: Any) -> "Character":
        """The plain fighter of a power level: every defense, its attack and its Damage at the PL."""
        return cls(pl=pl, **fields)

    @property
    def sources(self) -> Mapping[str, str]:
        """For a character read from a sheet, the words that each field and each "attack NAME" came from."""
        return FrozenDict(self.__dict__.get("_sources", {}))

    def _sourced(self, sources: Mapping[str, str]) -> Self:
        self._set(_sources={name: words for name, words in sources.items() if words})
        return self

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked again, and all that was left out derived anew."""
        changed = super().replace(**changes)
        if not (sources := self.__dict__.get("_sources")):
            return changed
        fields = {name: "attacks" if name.startswith("attack ") else name for name in sources}
        same = (name for name, of in fields.items() if getattr(self, of, None) == getattr(changed, of, None))
        return changed._sourced({name: sources[name] for name in same})

    def at_pl(self, pl: int) -> Self:
        """The same shape at another power level, as `balance` and `design` rescale it.

        What the PL limits moves by one step. Abilities and skills grow in proportion, and initiative
        follows Agility.
        """
        return scaling.at_pl(self, pl)

    def _derive(self) -> None:
        super()._derive()
        if self.pl is None:
            self._set(pl=self.implied_pl)
        self._set(name=self.name or f"PL {self.pl}{' minion' * self.minion}")

    @property
    def implied_pl(self) -> int:
        """The power level that the attacks and defenses imply, as for an NPC."""
        return limits.implied_pl(self)

    @property
    def breaches(self) -> tuple[str, ...]:
        """Each power level limit that is broken. These are warnings, since NPCs have no limits."""
        return limits.breaches(self)

    @property
    def costs(self) -> Costs:
        """Points by section, their `total`, and what is `left_out` of it."""
        return costs(self)

    def _blocks(self) -> list[Block]:
        return character_blocks(self)
