"""`--save`: the encounter or character that a command found, in the format that the file's ending names."""

import os
import sys

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.cli.delivery import print_pieces, warn
from mmstats.errors import InputError
from mmstats.formats.files import EXPORTS, write_fighters
from mmstats.formats.output import check_writable, ending_of


def check_save(save: str | None, *others: str | None) -> None:
    """Refuse before the search what could not be saved after it. `others` are --out and --plot."""
    if save is None:
        return
    ending_of(save, (".toml", *EXPORTS), "--save")
    if os.path.realpath(save) in map(os.path.realpath, filter(None, others)):
        raise InputError(f"--save leads to the same file as --out or --plot. Give {save} another name.")
    check_writable(save)


def show_stat_blocks(characters: list[Character], after_text: bool = False) -> None:
    export = mmstats.stat_block(characters)
    print_pieces(["\n" * after_text, export.text])
    warn(*export.lost)


def save_found(subject: Encounter | Adventure | Character | list[Character], save: str) -> None:
    warn(*write_fighters(subject, save))
    print(f"Wrote {save}", file=sys.stderr)
