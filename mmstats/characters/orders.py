"""The orders in an encounter's tactics, as they fall to each fighter."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from mmstats.characters.character import Character
from mmstats.characters.lineups import stem
from mmstats.characters.tactics import ORDERS, Tactics
from mmstats.errors import InputError, fold, quoted, unknown
from mmstats.formulas import SIDE_NAMES

ACTIONS = ("Aid", "Defend", "Demoralize", "Feint", "Grab", "Inspire", "Trip")
OPENINGS = (*ACTIONS, "Create", "Deflect", "Obscure", "Summon")
FORBIDDABLE = (
    *ACTIONS,
    *("Accurate Attack", "All-out Attack", "Defensive Attack", "Power Attack", "Extra effort", "Fast Grab"),
    *("Healing", "Hero points", "Interpose", "Luck", "Recover", "Seize Initiative", "Set-up", "Takedown"),
    *("Team attack", "Ultimate Effort", "Wake"),
    *("Create", "Daze", "Deflect", "Disarm", "Leadership", "Luck Control", "Obscure", "Summon"),
)
SIDE_TACTICS = ("hero_tactics", "villain_tactics")
NAMING_FIGHTERS = ("attack_first", "guard")
_NEITHER = 2
"""The side of a bystander."""


class Orders(NamedTuple):
    """One fighter's own orders, followed by its side's and then by those for both sides."""

    attack_first: tuple[tuple[int, ...], ...] = ()
    """Groups of places of foes, most urgent first."""
    guard: tuple[int, ...] = ()
    """Places of allies."""
    opening: tuple[str, ...] = ()
    """In order: names of its attacks as on its sheet, or words of OPENINGS."""
    never: frozenset[str] = frozenset()
    """Names of its attacks, or words of FORBIDDABLE."""


class Sides(Protocol):
    """What is read of an `Encounter`, which checks itself with this module."""

    tactics: Tactics
    hero_tactics: Tactics | None
    villain_tactics: Tactics | None
    heroes: tuple[Character, ...]
    villains: tuple[Character, ...]
    bystanders: tuple[Character, ...]

    @property
    def fighters(self) -> tuple[Character, ...]: ...

    @property
    def names(self) -> list[str]: ...


class Source(NamedTuple):
    """Tactics that give orders, and the places of those who follow them."""

    field: str | None
    """The encounter's field that holds them; None for the own tactics of a fighter and its copies."""
    owner: str
    tactics: Tactics
    followers: Sequence[int]


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """Folded, however its accents were typed. "PL 1 #2" is not "PL 12", and "???" is not "!!!"."""
    parts = re.split(r"(?<=\d)\W+(?=\d)", unicodedata.normalize("NFC", name))
    return "#".join(map(fold, parts)) or name


def is_called(name: str, entry: str) -> bool:
    """Whether an entry means the fighter of this name, alone or among its numbered copies."""
    return _key(entry) in (_key(name), _key(stem(name)))


def is_side(entry: str) -> bool:
    return _key(entry) in SIDE_NAMES


def _matching(entry: str, known: Iterable[str]) -> list[str]:
    return sorted((name for name in known if _key(name) == _key(entry)), key=lambda name: name != entry)


_WORDS = {
    "opening": {_key(word): word for word in OPENINGS},
    "never": {_key(word): word for word in FORBIDDABLE},
}


class Roll:
    """Who and what the entries of orders name in one encounter."""

    def __init__(self, encounter: Sides) -> None:
        self.fighters, self.names = encounter.fighters, encounter.names
        heroes, combatants = len(encounter.heroes), len(encounter.heroes + encounter.villains)
        self.sides = (range(heroes), range(heroes, combatants))
        self.bystanders = range(combatants, len(self.fighters))
        self._places = defaultdict[str, list[int]](list)
        for place, name in enumerate(self.names):
            for key in {_key(name), _key(stem(name))}:
                self._places[key].append(place)

    def side_of(self, place: int) -> int:
        return _NEITHER if place in self.bystanders else int(place in self.sides[1])

    def sides_named(self, order: str, followers: Iterable[int]) -> set[int]:
        """Where the foes of `attack_first` stand, or the allies of `guard`. Bystanders may be either."""
        return {_NEITHER, *(self.side_of(place) ^ (order == "attack_first") for place in followers)}

    def places(self, entry: str) -> list[int]:
        """The fighter of that name and its numbered copies, on either side."""
        return self._places.get(_key(entry), list(self.bystanders) * (_key(entry) == "bystanders"))

    def group(self, name: str) -> Sequence[int]:
        """Whom a formula means: a side, or a fighter and its numbered copies."""
        if _key(name) in SIDE_NAMES and (
            side := (*self.sides, self.bystanders)[SIDE_NAMES.index(_key(name))]
        ):
            return side
        if not (places := self.places(name)):
            sides = SIDE_NAMES[: 2 + bool(self.bystanders)]
            raise unknown("fighter", name, [*map(stem, self.names), *sides])
        return places

    def deeds(self, place: int, order: str, entry: str) -> list[str]:
        """The attacks of this fighter that an entry of `opening` or `never` names, or else the action."""
        fighter = self.fighters[place]
        if attacks := _matching(entry, (attack.name for attack in fighter.attacks)):
            return attacks[:1] if order == "opening" else attacks
        word = _WORDS[order].get(_key(entry))
        return [word] if word and (order != "opening" or self._can_open(place, word)) else []

    def _can_open(self, place: int, word: str) -> bool:
        fighter = self.fighters[place]
        able = {
            "Aid": word == "Aid" and len(self.sides[self.side_of(place)]) > 1,
            "Inspire": fighter.advantage("Inspire"),
            "Create": fighter.create,
            "Deflect": fighter.deflect,
            "Obscure": fighter.obscures != "none",
            "Summon": any(not each.present for each in fighter.summons),
        }
        return bool(able.get(word, True))

    def fault(self, order: str, entry: str, followers: Sequence[int]) -> str | None:
        """Why none of these fighters could obey an entry, if none could."""
        if order in NAMING_FIGHTERS:
            return self._fault_of_name(order, entry, followers)
        if any(self.deeds(place, order, entry) for place in followers):
            return None
        if word := _WORDS[order].get(_key(entry)):
            lack = {"Inspire": "the Inspire advantage", "Aid": "an ally"}.get(word, "that power")
            return f"{word} needs {lack}, which nobody with this order has."
        attacks = [attack.name for place in followers for attack in self.fighters[place].attacks]
        return str(unknown("attack or action", entry, [*attacks, *_WORDS[order].values()]))

    def _fault_of_name(self, order: str, entry: str, followers: Sequence[int]) -> str | None:
        wanted = self.sides_named(order, followers)
        if not (named := self.places(entry)):
            known = (name for place, name in enumerate(self.names) if self.side_of(place) in wanted)
            return str(unknown("fighter", entry, map(stem, known)))
        fitting = [place for place in named if self.side_of(place) in wanted]
        if order == "attack_first":
            return None if fitting else f"{quoted(entry)} is an ally. Name a foe."
        if not fitting:
            return f"{quoted(entry)} is a foe. Name an ally."
        if any(
            ward != place and self.side_of(ward) in (self.side_of(place), _NEITHER)
            for ward in fitting
            for place in followers
        ):
            return None
        return f"{quoted(entry)} would only guard itself. Name an ally."


def added_up(levels: Iterable[Tactics], order: str) -> tuple[str, ...]:
    """The entries of several tactics in turn. An order that one only repeats from another counts once."""
    distinct = dict.fromkeys(getattr(tactics, order) for tactics in levels)
    return tuple(entry for entries in distinct for entry in entries)


def in_force(side: Tactics | None, both: Tactics) -> Tactics:
    """A side's tactics, with the orders for both sides."""
    if side is None or not both._orders:
        return side or both
    return side.replace(**{order: added_up((side, both), order) for order in ORDERS})


def has_orders(encounter: Sides) -> bool:
    shared = (encounter.tactics, encounter.hero_tactics, encounter.villain_tactics)
    own = (each.tactics for each in encounter.heroes + encounter.villains)
    return any(tactics is not None and tactics._orders for tactics in (*shared, *own))


def sources(encounter: Sides, roll: Roll) -> Iterator[Source]:
    """Every set of tactics with orders, the most particular first."""
    own = defaultdict[tuple[int, str, Tactics], list[int]](list)
    for place, fighter in enumerate(encounter.heroes + encounter.villains):
        if fighter.tactics and fighter.tactics._orders:
            own[roll.side_of(place), stem(roll.names[place]), fighter.tactics].append(place)
    for (_, name, tactics), places in own.items():
        yield Source(None, name if len(places) > 1 else roll.names[places[0]], tactics, places)
    for field, owner, followers in zip(
        (*SIDE_TACTICS, "tactics"),
        ("the heroes", "the villains", "both sides"),
        (*roll.sides, range(roll.bystanders.start)),
        strict=True,
    ):
        if (shared := getattr(encounter, field)) and shared._orders:
            yield Source(field, owner, shared, followers)


def orders_of(encounter: Sides) -> list[Orders]:
    """The orders of the fighter in each place."""
    if not has_orders(encounter):
        return [Orders()] * len(encounter.fighters)
    roll = Roll(encounter)
    given: list[list[Tactics]] = [[] for _ in roll.fighters]
    for source in sources(encounter, roll):
        for place in source.followers:
            given[place].append(source.tactics)
    groups: dict[tuple[int, tuple[str, ...]], tuple[tuple[int, ...], ...]] = {}

    def entries(place: int, order: str) -> tuple[str, ...]:
        return added_up(given[place], order)

    def named(side: int, names: tuple[str, ...]) -> tuple[tuple[int, ...], ...]:
        """Worked out once for all who share the names. A fighter is in the first group that names it."""
        if (side, names) not in groups:
            left, found = {*roll.sides[side], *roll.bystanders}, []
            for name in names:
                found.append(tuple(place for place in roll.places(name) if place in left))
                left.difference_update(found[-1])
            groups[side, names] = tuple(filter(None, found))
        return groups[side, names]

    def deeds(place: int, order: str) -> tuple[str, ...]:
        return tuple(deed for entry in entries(place, order) for deed in roll.deeds(place, order, entry))

    def orders(place: int) -> Orders:
        side = roll.side_of(place)
        wards = named(side, entries(place, "guard"))
        return Orders(
            named(1 - side, entries(place, "attack_first")),
            tuple(ward for group in wards for ward in group if ward != place),
            deeds(place, "opening"),
            frozenset(deeds(place, "never")),
        )

    return [*map(orders, range(roll.bystanders.start)), *[Orders()] * len(roll.bystanders)]


def check_orders(encounter: Sides) -> None:
    """Refuse an entry that nobody could obey, and orders that contradict each other."""
    if not has_orders(encounter):
        return
    roll = Roll(encounter)
    for source in sources(encounter, roll):
        for order, entries in source.tactics._orders.items():
            for entry in entries:
                if fault := roll.fault(order, entry, source.followers):
                    holder = source.field or f"the tactics of {source.owner}"
                    raise InputError(f"{holder}: {order}: {fault}")
    _refuse_idle_lifting(encounter, roll)
    for name, fighter, orders in zip(roll.names, roll.fighters, orders_of(encounter), strict=True):
        for deed in orders.opening:
            if deed in orders.never:
                raise InputError(f"{name} has {quoted(deed)} both in opening and in never. Keep one.")
        attacks = {attack.name for attack in fighter.attacks}
        if "Inspire" in set(orders.opening) - attacks and "Hero points" in orders.never - attacks:
            raise InputError(f"{name} cannot open with Inspire and never spend hero points. Keep one.")


def _refuse_idle_lifting(encounter: Sides, roll: Roll) -> None:
    """Orders add up, so an empty one cannot excuse anybody from those given to more fighters."""
    for field, places in zip(SIDE_TACTICS, roll.sides, strict=True):
        side, both = getattr(encounter, field), encounter.tactics
        shared = in_force(side, both)
        own = ((f"the tactics of {roll.names[at]}", roll.fighters[at].tactics, shared) for at in places)
        for holder, tactics, wider in ((field, side, both), *own):
            for order in tactics._lifted if tactics else ():
                if order in wider._orders:
                    raise InputError(
                        f"{holder}: an empty {order} cannot lift an order that others share. "
                        "Give that order only to those who should follow it."
                    )
