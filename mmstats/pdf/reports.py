"""Choosing the report for a subject, and writing it."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mmstats.adventures.outcomes import AdventureResult, adventure
from mmstats.characters.adventures import Adventure
from mmstats.characters.archetypes import HIGHEST_PL
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.display import in_words
from mmstats.errors import InputError, choice, flag, fraction, quoted, whole
from mmstats.fights.batches import tool_trials
from mmstats.fights.outcomes import FIGHT_TRIALS, FightResult, fight
from mmstats.formats.output import ending_of, whole_file
from mmstats.parallel.progress import finished, portion, rising
from mmstats.parallel.workers import checked_workers
from mmstats.pdf.blocks import Document
from mmstats.pdf.papers import PAPERS
from mmstats.results import Result
from mmstats.rolls.arguments import checked_rules
from mmstats.rules.options import Rules
from mmstats.sampling.runs import checked_seed
from mmstats.tools.aims import USUAL_WIN
from mmstats.tools.tradeoff_maps import USUAL_PL

MOST_CHARACTERS = 30
_SETTINGS = ("pl", "win", "rules", "trials", "seed", "workers")
_SIDE_TRIALS = 20_000
_PLAYING, _WORKING = 0.25, 0.95
"""The shares of an encounter report that are done once it is played, and once all but typesetting is."""


def _refuse(given: dict[str, Any], reason: str, *names: str) -> None:
    for name in names:
        if given[name] is not None:
            raise InputError(f"{name} cannot be used here: {reason}. Leave it out.")


def _document(subject: Any, given: dict[str, Any]) -> Document:
    workers, rules = checked_workers(given["workers"]), checked_rules(given["rules"])
    if subject is not None:
        _refuse(given, "it is the power level of the handbook", "pl")
    if not isinstance(subject, Encounter | FightResult):
        _refuse(given, "it is the chance that an encounter is balanced to", "win")
    if isinstance(subject, Result):
        _refuse(given, "a result has its own", "rules", "trials", "seed")
    if isinstance(subject, Encounter | FightResult):
        from mmstats.pdf.encounters import EncounterReport

        win = fraction("win", USUAL_WIN if given["win"] is None else given["win"])
        if isinstance(subject, Encounter):
            encounter = subject if given["rules"] is None else subject.replace(rules=rules)
            trials = tool_trials(given["trials"], FIGHT_TRIALS)
            with portion(0, _PLAYING):
                subject = fight(encounter, trials=trials, seed=given["seed"], workers=workers)
        if not subject.trials:
            raise InputError("an encounter report needs fights to be played, so trials cannot be 0.")
        with rising(), portion(_PLAYING, _WORKING):
            return EncounterReport(subject, win, workers or subject._workers).document()
    if isinstance(subject, Adventure | AdventureResult):
        from mmstats.pdf.adventures import adventure_report

        if isinstance(subject, AdventureResult):
            _refuse(given, "a result's report plays no fights", "workers")
            return adventure_report(subject)
        _refuse(given, "each scene of an adventure has its own", "rules")
        return adventure_report(
            adventure(subject, trials=given["trials"], seed=given["seed"], workers=workers)
        )
    if isinstance(subject, Result):
        from mmstats.pdf.results import result_report

        _refuse(given, "a result's report plays no fights", "workers")
        return result_report(subject)
    run = {
        "trials": tool_trials(given["trials"], _SIDE_TRIALS),
        "seed": checked_seed(given["seed"]),
        "workers": workers,
    }
    if subject is None:
        from mmstats.pdf.handbook import handbook

        return handbook(
            whole("pl", USUAL_PL if given["pl"] is None else given["pl"], 1, HIGHEST_PL), rules, run
        )
    from mmstats.pdf.characters import character_report

    return character_report(_characters(subject), rules, run)


def _characters(subject: object) -> Sequence[Character]:
    found: Sequence[Any] = subject if isinstance(subject, list | tuple) else [subject]
    if not found or not all(isinstance(each, Character) for each in found):
        raise InputError(
            "a report is of an Encounter, an Adventure, characters or a result, or of nothing for the "
            f"handbook; not {quoted(subject)}."
        )
    if len(found) > MOST_CHARACTERS:
        raise InputError(f"a report holds at most {MOST_CHARACTERS} characters, not {len(found):,}.")
    return found


def _run_sheet(subject: object, paper: str, given: dict[str, Any]) -> tuple[bytes, list[str], list[str]]:
    from mmstats.pdf.run_sheets import typeset_run_sheet
    from mmstats.tools.run_sheets import run_sheet

    if not isinstance(subject, Encounter):
        hint = " Give its encounter." * isinstance(subject, FightResult)
        hint += " Give one scene: FILE#SCENE, or one of its encounters." * isinstance(subject, Adventure)
        raise InputError(f"a run sheet is for one encounter, of heroes against villains.{hint}")
    _refuse(given, "it is the power level of the handbook", "pl")
    _refuse(given, "a run sheet balances nothing", "win")
    encounter = subject if given["rules"] is None else subject.replace(rules=checked_rules(given["rules"]))
    dice = {name: given[name] for name in ("trials", "seed", "workers")}
    return typeset_run_sheet(run_sheet(encounter, **dice), paper)


def pages(
    subject: object, paper: str = "a4", run_sheet: bool = False, **given: Any
) -> tuple[bytes, list[str]]:
    """The PDF, and what its maker should be told about it. `given` holds the arguments of `report`."""
    from mmstats.pdf.typesetting import typeset

    paper = choice("paper", paper, PAPERS)
    given, notes = dict.fromkeys(_SETTINGS) | given, list[str]()
    if flag("run_sheet", run_sheet):
        pdf, missing, notes = _run_sheet(subject, paper, given)
    else:
        pdf, missing = typeset(_document(subject, given), paper)
        finished("Typesetting")
    named = [f"{letter!r} (U+{ord(letter):04X})" for letter in missing[:8]] + ["more"] * (len(missing) > 8)
    return pdf, notes + [f"The report's fonts lack {in_words(named)}; a mark stands in for each."] * bool(
        missing
    )


def report(
    subject: Encounter
    | Adventure
    | Character
    | Sequence[Character]
    | Result
    | str
    | os.PathLike[str]
    | None = None,
    path: str | os.PathLike[str] | None = None,
    *,
    pl: int | None = None,
    win: float | None = None,
    rules: Rules | None = None,
    paper: str = "a4",
    run_sheet: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Path:
    """Write a PDF report of an encounter, an adventure, characters or a result; or the handbook.

    `pl` is the handbook's power level, and `win` the chance that an encounter is balanced to. `paper`
    is "a4" or "letter". A character that the fonts lack is marked in the text and gives a warning.
    With `run_sheet`, an encounter gets one or two pages to run it from, in place of its report.
    """
    given = {"pl": pl, "win": win, "rules": rules, "trials": trials, "seed": seed, "workers": workers}
    if path is None and isinstance(subject, str | os.PathLike):
        subject, path = None, subject
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a .pdf file, not {quoted(path)}.")
    ending_of(path, (".pdf",))
    with whole_file(path) as file:
        pdf, notes = pages(subject, paper, run_sheet, **given)
        file.write(pdf)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Path(path)
