"""An encounter: two sides, their tactics and the rules."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import mmstats
from mmstats.characters.carried_orders import carried
from mmstats.characters.character import Character
from mmstats.characters.lineups import MAX_FIGHTERS, check_size, distinct_names, lineup, names_a_file, stem
from mmstats.characters.orders import check_orders, has_orders, in_force
from mmstats.characters.tactics import Tactics
from mmstats.characters.values import Value, field, list_of, one_of, text
from mmstats.display import Block, Displayed, Heading, Table
from mmstats.errors import InputError, quoted
from mmstats.rules.options import Rules
from mmstats.rules.traits import DEFENSES

SIDES = ("heroes", "villains")


def _side(name: str, value: Any) -> tuple[Character, ...]:
    several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    members = [each for item in (value if several else [value]) for each in _members(name, item)]
    return tuple(list_of(Character._from, MAX_FIGHTERS)(name, members))


def _members(side: str, item: Any) -> Sequence[Any]:
    if isinstance(item, str):
        try:
            return lineup(item)
        except InputError:
            if not names_a_file(item):
                raise
    # Files belong to a layer above this one, so they are reached as a user's script would reach them.
    return mmstats.load_characters(item, side=side) if isinstance(item, str | os.PathLike) else [item]


def _rules(name: str, value: Any) -> Rules:
    if not isinstance(value, Rules | Mapping):
        raise InputError(f'{name} must be a Rules value, such as Rules(die="3d6"), not {quoted(value)}.')
    return value if isinstance(value, Rules) else Rules(**{str(key): item for key, item in value.items()})


class Encounter(Value, Displayed):
    """Heroes against villains. A side is a character, a lineup's text, a file's name, or a list of those.

    Attributes:
        tactics: A preset's name or a `Tactics`, for both sides.
        hero_tactics, villain_tactics: The same for one side. A character's own `tactics` come first.
            Orders add up: a fighter follows its own, its side's and those for both sides.
        surprised: "heroes" or "villains", if a whole side is caught off guard.
    """

    name: str = field(text, "Encounter")
    tactics: Tactics = field(Tactics._from, Tactics())
    hero_tactics: Tactics | None = field(Tactics._from)
    villain_tactics: Tactics | None = field(Tactics._from)
    surprised: str | None = field(one_of(SIDES))
    rules: Rules = field(_rules, Rules())
    heroes: tuple[Character, ...] = field(_side, ())
    villains: tuple[Character, ...] = field(_side, ())
    _order_notes: tuple[str, ...] = ()
    """What became of the orders of the encounter that this is a version of."""

    def _derive(self) -> None:
        for side in SIDES:
            if not getattr(self, side):
                raise InputError(f"{side} is empty: an encounter needs at least one fighter on each side.")
        check_size(len(self.fighters))
        check_orders(self)

    @property
    def fighters(self) -> tuple[Character, ...]:
        """The heroes and then the villains."""
        return self.heroes + self.villains

    @property
    def names(self) -> list[str]:
        """The fighters' names as results show them, numbered where they repeat."""
        given = [fighter.name for fighter in self.fighters]
        # Two lineups may each have numbered their copies from 1.
        clashing = {stem(name) for name, count in Counter(given).items() if count > 1}
        return distinct_names([stem(name) if stem(name) in clashing else name for name in given])

    def _with_fighters(self, fighters: Sequence[Character]) -> "Encounter":
        """This encounter with others in the same places."""
        heroes = len(self.heroes)
        return self._with_sides(range(len(fighters)), heroes=fighters[:heroes], villains=fighters[heroes:])

    def _with_sides(self, origins: Sequence[int] | None = None, **sides: Any) -> "Encounter":
        """A version with other fighters, each from a place in `origins`. Orders are made to fit them."""
        draft = self._with(**self._checked(sides))
        if not (draft.heroes and draft.villains and has_orders(draft)):
            return self._version(**sides)
        fields, notes = carried(self, draft, origins)
        version = self._version(**fields)
        version._set(_order_notes=tuple(dict.fromkeys([*self._order_notes, *notes])))
        return version

    def _version(self, **changes: Any) -> "Encounter":
        """`replace`, keeping the notes on orders."""
        version = self.replace(**changes)
        version._set(_order_notes=self._order_notes)
        return version

    def _side_of(self, place: int) -> int:
        return int(place >= len(self.heroes))

    def _tactics_of(self, place: int) -> Tactics:
        shared = (self.hero_tactics, self.villain_tactics)[self._side_of(place)]
        return self.fighters[place].tactics or shared or self.tactics

    def _hero_points_of(self, place: int) -> int:
        fighter = self.fighters[place]
        usual = int(place < len(self.heroes) and not fighter.minion)
        return usual if fighter.hero_points is None else fighter.hero_points

    def _tactics_words(self) -> str:
        heroes, villains = (
            in_force(side, self.tactics) for side in (self.hero_tactics, self.villain_tactics)
        )
        shared = str(heroes) if heroes == villains else f"heroes {heroes}, villains {villains}"
        own = (
            f"{name} {each.tactics}"
            for name, each in zip(self.names, self.fighters, strict=True)
            if each.tactics
        )
        return "; ".join([shared, *own])

    def _blocks(self) -> list[Block]:
        rows = [
            [
                name,
                SIDES[self._side_of(place)] + " (minion)" * fighter.minion,
                ", ".join(attack.name for attack in fighter.attacks),
                *(str(getattr(fighter, trait)) for trait in ("pl", *DEFENSES)),
            ]
            for place, (name, fighter) in enumerate(zip(self.names, self.fighters, strict=True))
        ]
        surprise = f" The {self.surprised} are surprised." if self.surprised else ""
        return [
            Heading(self.name),
            Table(["fighter", "side", "attacks", "PL", *DEFENSES], rows, 3),
            f"Tactics: {self._tactics_words()}. Rules: {self.rules}.{surprise}",
        ]
