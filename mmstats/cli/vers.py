"""The command for VERS figured attributes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from mmstats.cli import options, values
from mmstats.cli.characters import RowsDelivery
from mmstats.display import Block, Table
from mmstats.errors import InputError, at
from mmstats.input_files import decoded, named, read_bytes
from mmstats.vers import _ARGUMENTS, _ATTRIBUTES, Figured, figured


def add_commands(app: typer.Typer) -> None:
    app.command(epilog="Example: mmstats vers --agility 2 --size 0 --athletics 3 --new-mode flying")(vers)


def _rank(name: str, feeds: str) -> Any:
    return options.option(f"--{name}", help=f"Adds to {feeds}.", metavar="N")


def _mode(name: str, help: str) -> Any:
    return options.option(f"--{name}", help=help, metavar="MODE")


def vers(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="A CSV or xlsx table, or -, with columns named as these options."
        ),
    ] = None,
    resolve: Annotated[str | None, _rank("resolve", "Discipline")] = None,
    composure: Annotated[str | None, _rank("composure", "Discipline")] = None,
    intuition: Annotated[str | None, _rank("intuition", "Dodge")] = None,
    agility: Annotated[str | None, _rank("agility", "Dodge and Movement")] = None,
    size: Annotated[str | None, _rank("size", "Movement")] = None,
    athletics: Annotated[str | None, _rank("athletics", "Movement")] = None,
    mode: Annotated[
        str | None, _mode("mode", "The main mode: running (default), flying or swimming.")
    ] = None,
    new_mode: Annotated[str | None, _mode("new-mode", "The main mode after a change of form.")] = None,
    format: options.Format = None,
    out: options.Out = None,
) -> None:
    """Discipline, Dodge and Movement in VERS, a different game, for one character or a table."""
    typed = {name: text for name, text in locals().items() if name in _ARGUMENTS and text is not None}
    if file is not None and typed:
        option = next(iter(typed)).replace("_", "-")
        raise InputError(f"--{option} is for one character. With a table, give it as a column.")
    given: dict[str, Any] = {name: values.number(text) for name, text in typed.items()}
    result = _One(figured(**given)) if file is None else _read(file)
    RowsDelivery(format, out).send(lambda: result)


@dataclass(frozen=True)
class _One:
    figures: Figured
    notes: tuple[str, ...] = ()

    def rows(self) -> list[list[Any]]:
        return [list(self.to_dict()), list(self.to_dict().values())]

    def to_dict(self) -> dict[str, Any]:
        return self.figures.to_dict()

    def _blocks(self) -> list[Block]:
        return self.figures._blocks()


@dataclass(frozen=True)
class _Several:
    characters: list[dict[str, Any]]
    notes: tuple[str, ...]

    def rows(self) -> list[list[Any]]:
        return [list(self.characters[0]), *(list(each.values()) for each in self.characters)]

    def to_dict(self) -> dict[str, Any]:
        return {"characters": self.characters, "notes": self.notes}

    def _blocks(self) -> list[Block]:
        header, *rows = self.rows()
        cells = [
            [name, *("" if each is None else f"{each:g}" for each in figures)] for name, *figures in rows
        ]
        return [Table(header, cells), "Movement is in metres per simple action.", *self.notes]


def _read(file: str) -> _Several:
    from mmstats.formats.recognition import is_workbook, refuse_documents
    from mmstats.formats.tables import read_rows, whole_in

    characters, notes = [], dict[str, None]()
    with at(named(file)):
        refuse_documents(data := read_bytes(Path(file)))
        source = data if is_workbook(data) else decoded(data, named(file))
        for row in read_rows(source, {name: name for name in ("name", *_ARGUMENTS)}):
            name = row.cells.pop("name", row.place)
            given: dict[str, Any] = {
                column: whole_in(cell) if column in _ATTRIBUTES else cell
                for column, cell in row.cells.items()
            }
            with at(row.place):
                characters.append({"name": name, **figured(**given).to_dict()})
            notes |= dict.fromkeys(row.notes)
        if not characters:
            raise InputError("it holds no characters.")
    return _Several(characters, tuple(notes))
