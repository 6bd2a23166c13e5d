"""The bestiary as a list to choose from."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from mmstats.characters.character import Character
from mmstats.characters.foes import ROLES, Foe, checked_roles, checked_tags, foes
from mmstats.characters.traits import MAX_PL
from mmstats.display import Block, Bullets, Heading, Table, plural
from mmstats.errors import InputError, quoted, whole
from mmstats.frames import Frame
from mmstats.results import Chart, Result
from mmstats.rules.options import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_COLUMNS = ("name", "pl", "role", "tags", "fights")
_FEW = 25
"""A longer list is printed without the line on how each fights."""


class Bestiary(Result):
    """Foes, from the lowest PL. `table` has the columns name, pl, role, tags and fights.

    `len` and square brackets work as on that table, and a loop gives each foe as a `Character`.
    """

    _foes: Sequence[Foe]

    def __len__(self) -> int:
        return len(self._foes)

    def __getitem__(self, key: Any) -> Any:
        return self.table[key]

    def __iter__(self) -> Iterator[Character]:
        return (each.character() for each in self._foes)

    @property
    def _frame(self) -> Frame:
        columns = {name: [getattr(each, name) for each in self._foes] for name in _COLUMNS}
        return Frame(columns | {"tags": [", ".join(tags) for tags in columns["tags"]]})

    def _whole(self) -> dict[str, Any]:
        rows = [{name: getattr(each, name) for name in _COLUMNS} for each in self._foes]
        return {"table": rows, "inputs": self.inputs, "notes": self.notes}

    def _flat(self, table: Frame | None = None) -> Frame:
        return self._frame

    def _method(self, rolled: bool = True) -> str:
        return 'A name works in any lineup, and at any PL: "4 x Scrapline Cur, Peat Thegn pl12".'

    def _blocks(self) -> list[Block]:
        heading = Heading(f"Bestiary: {plural(len(self), 'foe')}")
        if not self._foes:
            return [heading, Bullets(self.notes)]
        rows = [[each.name, each.role, ", ".join(each.tags), str(each.pl)] for each in self._foes]
        lines: Block = Bullets([f"{each.name}: {each.fights}" for each in self._foes])
        if len(self) > _FEW:
            lines = "Choose some by tags, roles or PL to read how each fights."
        return [heading, Table(["name", "role", "tags", "PL"], rows, 3), lines, *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {"roles": self._plot_roles} if self._foes else {"roles": _nothing_to_draw}

    def _plot_roles(self, ax: "Axes | None") -> "Axes":
        from mmstats.plots.bestiary import census

        levels = {role: [each.pl for each in self._foes if each.role == role] for role in ROLES}
        shown = {role: found for role, found in levels.items() if found}
        return census(shown, title=f"Bestiary: {plural(len(self), 'foe')} by role and PL", ax=ax)


def _nothing_to_draw(ax: "Axes | None") -> "Axes":
    raise InputError("there is nothing to draw, since no foe fits.")


def list_foes(
    *,
    tags: str | Sequence[str] | None = None,
    roles: str | Sequence[str] | None = None,
    pl: int | Sequence[int] | None = None,
) -> Bestiary:
    """The ready-made foes: all, or those with any of the `tags`, any of the `roles` and any `pl` given.

    A name works in any lineup, where a PL rescales it.

    >>> [each.name for each in list_foes(tags="robot", pl=range(1, 4))]
    ['Rivet Mite', 'Parcel Buzzer']
    """
    found, inputs = list(foes().values()), dict[str, Any]()
    if tags is not None:
        inputs["tags"] = tuple(checked_tags(tags))
        found = [each for each in found if set(each.tags) & set(inputs["tags"])]
    if roles is not None:
        inputs["roles"] = tuple(checked_roles(roles))
        found = [each for each in found if each.role in inputs["roles"]]
    if pl is not None:
        levels = pl if isinstance(pl, list | tuple | range) else [pl]
        if not levels:
            raise InputError(f"pl must hold at least one power level, not {quoted(pl)}.")
        inputs["pl"] = tuple(whole("pl", each, 0, MAX_PL) for each in levels)
        found = [each for each in found if each.pl in inputs["pl"]]
    result, notes = Bestiary(), ("No foe fits all of that. Any can be rescaled to another PL.",) * (not found)
    result._set(_foes=found, inputs=inputs, notes=notes, rules=Rules(), trials=0, seed=0)
    return result


def bestiary(
    *,
    tags: str | Sequence[str] | None = None,
    roles: str | Sequence[str] | None = None,
    pl: int | Sequence[int] | None = None,
) -> "DataFrame":
    """The table of `list_foes`: name, pl, role, tags and fights."""
    return list_foes(tags=tags, roles=roles, pl=pl).table
