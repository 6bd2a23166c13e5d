"""The commands that show characters and start an encounter file."""

import os
import sys
from typing import Annotated, Any

import typer

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.traits import MAX_PL
from mmstats.cli import options, values
from mmstats.cli.delivery import Delivery, warn
from mmstats.cli.rules import typed_rules
from mmstats.cli.saving import show_stat_blocks
from mmstats.errors import InputError, whole
from mmstats.formats.files import EXPORTS, write_fighters
from mmstats.formats.output import ending_of
from mmstats.formats.spreadsheets import frame_of
from mmstats.frames import Frame
from mmstats.input_files import release
from mmstats.rules.options import Rules


class RowsDelivery(Delivery):
    """For a result whose table is its `rows`, the header first."""

    def _table(self, result: Any) -> Frame:
        return frame_of(result.rows())


def add_commands(app: typer.Typer) -> None:
    app.command(epilog='Example: mmstats sheet "brick pl10" --rule die=3d6')(sheet)
    app.command(epilog="Example: mmstats new bank.toml")(new)


def sheet(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help='Files, folders, - for standard input, FILE#NAME, or a lineup such as "brick pl10".',
        ),
    ],
    rule: options.Rule = None,
    format: options.Format = None,
    out: Annotated[
        str | None,
        options.option(
            "--out",
            help="Save them instead: .toml, .csv, .xlsx, .txt (stat blocks) or .json (Foundry).",
            metavar="FILE",
            panel="Output",
        ),
    ] = None,
    pl: Annotated[
        str | None, options.option("--pl", help="Rescale them to this PL, bystanders apart.", metavar="N")
    ] = None,
    stat_block: Annotated[
        bool, options.option("--stat-block", help="Print stat blocks in the book's layout.", panel="Output")
    ] = False,
) -> None:
    """Show characters: their traits, costs and limits, and the odds of each skill."""
    level = None if pl is None else whole("--pl", values.number(pl), 1, MAX_PL)

    def load(file: str) -> Encounter | list[Character]:
        found = values.encounter_or_characters(file)
        return found if level is None else _rescaled(found, level)

    if stat_block:
        if rule or format or out:
            raise InputError("--stat-block prints only that; leave out --format, --rule and --out.")
        show_stat_blocks([each for file in files for each in _characters(load(file))])
        return
    if out is not None:
        ending_of(out, (".toml", ".csv", ".xlsx", *EXPORTS), "--out")
        if rule or format:
            raise InputError("--out saves the characters as they were read; leave out --format and --rule.")
        read = list(map(load, files))
        if level is None and _is_saved_whole(out, files, read):
            release(out)
        _save(read, out)
        return
    from mmstats.tools.character_sheets import Sheets

    shown = list[tuple[Character, Rules]]()
    for found in map(load, files):
        own = found.rules if isinstance(found, Encounter) else Rules()
        rules = own.replace(**typed_rules(rule, own.custom))
        shown += [(character, rules) for character in _characters(found)]
    RowsDelivery(format).send(lambda: Sheets(shown))


def _rescaled(found: Encounter | list[Character], pl: int) -> Encounter | list[Character]:
    if not isinstance(found, Encounter):
        return [each.at_pl(pl) for each in found]
    fighting = [each.at_pl(pl) for each in (*found.heroes, *found.villains)]
    return found._with_fighters([*fighting, *found.bystanders])


def _characters(found: Encounter | list[Character]) -> list[Character]:
    return list(found.fighters) if isinstance(found, Encounter) else found


def _is_saved_whole(out: str, files: list[str], read: list[Encounter | list[Character]]) -> bool:
    """Whether `out` is an input that gets back all it held, as when a sheet is added to a party's file."""
    from mmstats.formats.contents import ONLY_CHARACTERS
    from mmstats.formats.tables import UNKNOWN_COLUMNS

    if out.lower().endswith((".xlsx", *EXPORTS)):  # Formulas, formatting, prose and portraits would go.
        return False
    for file, found in zip(files, read, strict=True):
        if os.path.realpath(file) == os.path.realpath(out):
            notes = [note for each in _characters(found) for note in each.notes]
            left_out = any(note.startswith((UNKNOWN_COLUMNS, ONLY_CHARACTERS)) for note in notes)
            return not left_out and (len(read) == 1 or not isinstance(found, Encounter))
    return False


def _save(read: list[Encounter | list[Character]], out: str) -> None:
    subject = read[0] if len(read) == 1 else [each for found in read for each in _characters(found)]
    warn(*write_fighters(subject, out))
    if len(read) > 1 and any(isinstance(found, Encounter) for found in read):
        warn("Several files are saved as one list of characters, without sides, rules or tactics.")
    for character in (each for found in read for each in _characters(found)):
        warn(*(f"{character.name}: {note}" for note in character.notes))
        if character.all_not_modelled:
            warn(f"{character.name}, not modelled: {'; '.join(character.all_not_modelled)}.")
    print(f"Wrote {out}", file=sys.stderr)


def new(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="A .toml file to create.")] = "encounter.toml",
) -> None:
    """Write a commented starter encounter. An existing file is never overwritten."""
    from mmstats.formats.starter import starter_text

    ending_of(file, (".toml",))
    created = False
    try:
        with open(file, "x", encoding="utf-8") as starter:
            created = True
            starter.write(starter_text())
    except FileExistsError:
        raise InputError(f"{file} already exists, and was left as it is. Give another name.") from None
    except OSError as error:
        if created:
            os.remove(file)
        raise InputError(f"cannot write {file}: {error.strerror}.") from None
    print(f"Wrote {file}. Edit it, then look it over with mmstats sheet.", file=sys.stderr)
