"""An encounter: two sides, their tactics and the rules."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import mmstats
from mmstats.characters.carried_orders import carried
from mmstats.characters.carried_scenes import carried_scene
from mmstats.characters.character import Character
from mmstats.characters.entries import copied, read_entry
from mmstats.characters.field import ROOM, SPREAD, WIDEST_SPREAD, field_of, room_needed
from mmstats.characters.field_summary import field_blocks
from mmstats.characters.lineups import (
    MAX_FIGHTERS,
    check_size,
    distinct_names,
    lineup,
    names_a_file,
    names_a_foe,
    stem,
)
from mmstats.characters.orders import check_orders, has_orders, in_force
from mmstats.characters.scene_summary import scene_blocks
from mmstats.characters.scenes import Ending, Task, check_scene
from mmstats.characters.switches import among, checked_switches, spelled, switch_words, switched
from mmstats.characters.tactics import Tactics
from mmstats.characters.values import FARTHEST, FrozenDict, Value, field, list_of, number, one_of, text
from mmstats.display import Block, Displayed, Heading, Table
from mmstats.errors import InputError, at, quoted
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.options import Rules
from mmstats.rules.scenes import MOST_ENDINGS, MOST_TASKS
from mmstats.rules.traits import DEFENSES

SIDES = ("heroes", "villains")
_UNSWITCHED = "The switch {} changes nothing where nobody has it."
_WIDENED = "Where a room of {} feet does not hold everyone's place, it is widened until it does."


def checked_side(name: str, value: Any) -> tuple[Character, ...]:
    several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    items = enumerate(value if several else [value], 1)
    members = [each for place, item in items for each in _members(name, place, item)]
    return tuple(list_of(Character._from, MAX_FIGHTERS)(name, members))


def _members(side: str, place: int, item: Any) -> Sequence[Any]:
    # Files belong to a layer above this one, so they are reached as a user's script would reach them.
    def load(file: Any) -> list[Character]:
        return mmstats.load_characters(file, side=side)

    if isinstance(item, Mapping):
        with at(f"{side}[{place}]"):
            originals, copies = read_entry(item, load)
            check_size(len(originals) * copies)
            return copied(originals, copies)
    # A file that happens to have a foe's name is still that file.
    if isinstance(item, str) and not (os.path.exists(item) and names_a_foe(item)):
        try:
            return lineup(item)
        except InputError:
            if not names_a_file(item):
                raise
    return load(item) if isinstance(item, str | os.PathLike) else [item]


def _rules(name: str, value: Any) -> Rules:
    if not isinstance(value, Rules | Mapping):
        raise InputError(f'{name} must be a Rules value, such as Rules(die="3d6"), not {quoted(value)}.')
    return value if isinstance(value, Rules) else Rules(**{str(key): item for key, item in value.items()})


class Encounter(Value, Displayed):
    """Heroes against villains. A side is a character, a lineup's text, a file's name, or a list of those.

    A table of a character's keys will do too, with `count`, `file` or `lineup` as in an encounter file.

    Attributes:
        tactics: A preset's name or a `Tactics`, for both sides.
        hero_tactics, villain_tactics: The same for one side. A character's own `tactics` come first.
            Orders add up: a fighter follows its own, its side's and those for both sides.
        surprised: "heroes" or "villains", if a whole side is caught off guard.
        bystanders: Those on neither side, given as a side is. They never attack.
        tasks, endings: Each a `Task` or an `Ending`, or a table of its keys. Endings are tested in order.
        gm_rerolls: How often the game master may reroll a villain's knockout, paying a hero point each time.
        distance: The feet between the two sides' lines. It turns the field on.
        spread: The feet between neighbours in a line.
        room, ceiling: How far from the middle, and how high, one can go. The room is 250 feet unless given,
            or as far as anyone starts.
        switches: Conditions in the fighters' `conditional`, settled for all who have them, as in
            {"in darkness": True}; or a list of those that are on. They come before a fighter's `switched_on`.
    """

    name: str = field(text, "Encounter")
    tactics: Tactics = field(Tactics._from, Tactics())
    hero_tactics: Tactics | None = field(Tactics._from)
    villain_tactics: Tactics | None = field(Tactics._from)
    surprised: str | None = field(one_of(SIDES))
    rules: Rules = field(_rules, Rules())
    heroes: tuple[Character, ...] = field(checked_side, ())
    villains: tuple[Character, ...] = field(checked_side, ())
    bystanders: tuple[Character, ...] = field(checked_side, ())
    gm_rerolls: int = field(number(0, 100), 0)
    tasks: tuple[Task, ...] = field(list_of(Task._from, MOST_TASKS), ())
    endings: tuple[Ending, ...] = field(list_of(Ending._from, MOST_ENDINGS), ())
    distance: int | None = field(number(0, FARTHEST))
    spread: int = field(number(0, WIDEST_SPREAD), SPREAD)
    room: int | None = field(number(1, 10 * FARTHEST))
    ceiling: int = field(number(0, FARTHEST), ROOM)
    switches: Mapping[str, bool] = field(checked_switches, FrozenDict())
    _order_notes: tuple[str, ...] = ()
    """What became of the orders and the scene of the encounter that this is a version of."""

    def _derive(self) -> None:
        for side in SIDES:
            if not getattr(self, side):
                raise InputError(f"{side} is empty: an encounter needs at least one fighter on each side.")
        check_size(len(self.fighters))
        if self.switches:
            self._set(switches=spelled(self.switches, self.fighters))
            for side in SIDE_NAMES:
                self._set(**{side: tuple(switched(each, self.switches) for each in getattr(self, side))})
        check_orders(self)
        if self._is_scene or self.rules.custom:
            check_scene(self)
        if self.distance is not None:
            field_of(self)

    @property
    def _is_scene(self) -> bool:
        """Whether it is more than a fight to the last between those who are there at the start."""
        moving = any(each.arrives is not None or each.flees is not None for each in self.fighters)
        return bool(self.endings or self.tasks or self.bystanders or moving)

    @property
    def fighters(self) -> tuple[Character, ...]:
        """The heroes, the villains, and then any bystanders."""
        return self.heroes + self.villains + self.bystanders

    @property
    def names(self) -> list[str]:
        """The fighters' names as results show them, numbered where they repeat."""
        given = [fighter.name for fighter in self.fighters]
        # Two lineups may each have numbered their copies from 1.
        clashing = {stem(name) for name, count in Counter(given).items() if count > 1}
        return distinct_names([stem(name) if stem(name) in clashing else name for name in given])

    def _with_fighters(self, fighters: Sequence[Character]) -> "Encounter":
        """This encounter with others in the same places."""
        sides = {
            side: [each for place, each in enumerate(fighters) if self._side_of(place) == number]
            for number, side in enumerate(SIDE_NAMES)
            if getattr(self, side)
        }
        return self._with_sides(range(len(fighters)), **sides)

    def _with_sides(self, origins: Sequence[int] | None = None, **sides: Any) -> "Encounter":
        """A version with other fighters, each from a place in `origins`. Orders and the scene follow."""
        fields, notes = self._checked(sides), list[str]()
        draft = self._with(**fields)
        for needed, carry in (
            (has_orders(draft), carried),
            (draft._is_scene or draft.rules.custom, carried_scene),
        ):
            if needed and draft.heroes and draft.villains:
                changes, told = carry(self, draft, origins)
                fields |= self._checked(changes)
                draft, notes = self._with(**fields), notes + told
        if (kept := among(self.switches, draft.fighters)) != self.switches:
            fields["switches"] = kept or None
            notes += [_UNSWITCHED.format(quoted(name)) for name in self.switches if name not in kept]
        return self._version(**sides | fields)._noting(notes)

    def _noting(self, notes: Iterable[str]) -> "Encounter":
        """For a version that was just made."""
        self._set(_order_notes=tuple(dict.fromkeys([*self._order_notes, *notes])))
        return self

    def _version(self, **changes: Any) -> "Encounter":
        """`replace`, keeping the notes on orders. A room that no longer holds everyone is widened."""
        room = self._checked({"room": changes.get("room", self.room)}).get("room")
        version, notes = self.replace(**changes | {"room": None}), self._order_notes
        if room is not None:
            needed = 0 if version.distance is None else room_needed(version)
            version = version.replace(room=max(room, needed))
            notes += (_WIDENED.format(room),) * (needed > room)
        return version._noting(notes)

    def _side_of(self, place: int) -> int:
        """Its place in SIDE_NAMES."""
        return (place >= len(self.heroes)) + (place >= len(self.heroes) + len(self.villains))

    def _tactics_of(self, place: int) -> Tactics:
        shared = (self.hero_tactics, self.villain_tactics, None)[self._side_of(place)]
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
        given = [(name, each.tactics) for name, each in zip(self.names, self.fighters, strict=True)]
        copies, alike = Counter(map(stem, self.names)), Counter((stem(name), own) for name, own in given)
        own = dict.fromkeys(
            f"{stem(name)} ×{count} {tactics}"
            if 1 < (count := alike[stem(name), tactics]) == copies[stem(name)]
            else f"{name} {tactics}"
            for name, tactics in given
            if tactics
        )
        return "; ".join([shared, *own])

    def _blocks(self) -> list[Block]:
        rows = [
            [
                name,
                SIDE_NAMES[self._side_of(place)] + " (minion)" * fighter.minion,
                ", ".join(attack.name for attack in fighter.attacks if self._side_of(place) < len(SIDES)),
                *(str(getattr(fighter, trait)) for trait in ("pl", *DEFENSES)),
            ]
            for place, (name, fighter) in enumerate(zip(self.names, self.fighters, strict=True))
        ]
        surprise = f" The {self.surprised} are surprised." if self.surprised else ""
        return [
            Heading(self.name),
            Table(["fighter", "side", "attacks", "PL", *DEFENSES], rows, 3),
            f"Tactics: {self._tactics_words()}. Rules: {self.rules}.{surprise}",
            *[f"Switches: {switch_words(self.switches)}."] * bool(self.switches),
            *field_blocks(self),
            *scene_blocks(self, self.gm_rerolls),
        ]
