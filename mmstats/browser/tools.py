"""The design tools. Each search answers with options, which hold a whole encounter to adopt."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any

from mmstats.browser.encounters import Keys, encounter_of
from mmstats.characters.encounters import Encounter
from mmstats.characters.foes import foes
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import plural
from mmstats.errors import InputError
from mmstats.fights.batches import points as signed
from mmstats.fights.outcomes import FightResult, fight
from mmstats.fights.verdicts import VERDICTS
from mmstats.formats.toml_files import table_of
from mmstats.formulas import SIDE_NAMES
from mmstats.parallel.progress import listening, rising
from mmstats.tools import designing, spending, suggesting
from mmstats.tools.aims import USUAL_WIN
from mmstats.tools.design_search import EARLY_ROUNDS, ENOUGH_OPTIONS, early_out
from mmstats.tools.knobs import AS_GIVEN, KINDS, SEVERAL

_KINDS = {
    "pl": "Power level",
    "tradeoffs": "Trade-offs",
    "numbers": "Number of villains",
    "minions": "Minions",
    "rerolls": "Game master's rerolls",
    "arrivals": "Late arrivals",
    "second_turn": "A second turn",
    "distance": "Starting distance",
    SEVERAL: "A little of each",
    AS_GIVEN: "As it is",
}
_FOR_THE_PAGE = {
    "Use within_budget (--within-budget) to stop there.": 'Tick "Stay within the budget" to stop there.',
    "A saved option has these numbers.": "Adopting it does that.",
    "A saved option has their traits.": "Adopting an option does that.",
    "The roster's characters": "The villains",
    "Give a distance for one.": "Turn the field on for that.",
    "Every knob is locked or missing": "Everything is locked or does not apply",
    "tradeoffs": "trade-offs",
}
"""In place of the words that speak of files and arguments."""


def choices() -> dict[str, Any]:
    return {
        "win": USUAL_WIN,
        "scale": VERDICTS,
        "verdict": inspect.signature(suggesting.suggest).parameters["verdict"].default,
        "most_rounds": ROUND_LIMIT,
        "early_rounds": EARLY_ROUNDS,
        "locks": {kind: _KINDS[kind] for kind in KINDS},
    }


def tags() -> dict[str, list[str]]:
    families = {each.tags[0] for each in foes().values()}
    others = {tag for each in foes().values() for tag in each.tags} - families
    return {"families": sorted(families), "others": sorted(others)}


def fighters(encounter: Keys) -> dict[str, list[str]]:
    """Their names, by side."""
    found, sides = encounter_of(encounter), dict[str, list[str]]()
    for place, name in enumerate(found.names):
        sides.setdefault(SIDE_NAMES[found._side_of(place)], []).append(name)
    return sides


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _reworded(notes: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(notes))
    for old, new in _FOR_THE_PAGE.items():
        found = [note.replace(old, new) for note in found]
    return found


def _figures(result: FightResult) -> dict[str, Any]:
    return {
        "word": result._word,
        "win": result.win.simulated,
        "rounds": result.mean_rounds.simulated,
        "early_out": early_out(result),
    }


def _now(encounter: Encounter, trials: int, seed: int) -> dict[str, Any]:
    with listening(None):
        return _figures(fight(encounter, trials=trials, seed=seed))


def _option(
    title: str, changes: Sequence[tuple[str, str]], result: FightResult, notes: Iterable[str], miss: str = ""
) -> dict[str, Any]:
    """Each of the `changes` has a remark, which may be empty."""
    return {
        "title": title,
        "changes": [{"text": text, "remark": remark} for text, remark in changes],
        "figures": _figures(result),
        "miss": miss,
        "notes": _reworded(notes),
        "encounter": table_of(result.encounter),
    }


def design(encounter: Keys, seed: int, **aim: Any) -> dict[str, Any]:
    with rising():
        found = designing.design(encounter_of(encounter), seed=seed, **aim)
    changed, given = [each for each in found._rows_found if each.kind != AS_GIVEN], found._as_given
    landing = [each for each in changed if each.lands]
    shown = landing if found.reached else changed[:ENOUGH_OPTIONS]
    if given.lands:
        answer = f"It already gives about {found._aim_words}." + " So would these." * bool(shown)
    elif landing:
        answer = f"{plural(len(landing), 'way')} to get {found._aim_words}"
        answer += ", the least change first." if len(landing) > 1 else "."
    else:
        answer = f"Nothing that was tried gives {found._aim_words}." + " These came nearest." * bool(shown)
    options = [
        _option(
            _KINDS[each.kind],
            [(_capital(change), "") for change in each.changes.split("; ")],
            each.fight,
            [*each.fight.encounter._order_notes, *each.fight.warnings],
            found._missed(each).replace("out early", "a hero is out early too often"),
        )
        for each in shown
    ]
    return {
        "reached": found.reached,
        "answer": answer,
        "now": _figures(given.fight),
        "options": options,
        "notes": _reworded(found._told),
    }


def suggest(
    encounter: Keys, seed: int, verdict: str, tags: Sequence[str] = (), from_villains: bool = False
) -> dict[str, Any]:
    """All but the villains stays as it is."""
    if not encounter.get("heroes"):
        raise InputError("add some heroes first: foes are fitted to a party.")
    given = encounter_of(encounter) if encounter.get("villains") else None
    stage = given or encounter_of(encounter | {"villains": [suggesting.TO_BE_FOUND.to_dict()]})
    roster = (given.villains if given else ()) if from_villains else None
    with rising():
        found = suggesting.suggest_for(stage, verdict=verdict, tags=tags or None, roster=roster, seed=seed)
    options = [
        _option(
            _capital(fit.kind),
            [
                (
                    f"{f'{each.copies} × ' * (each.copies > 1)}{each.foe.character.name}, PL {each.pl}",
                    each.foe.fights,
                )
                for each in fit.rung
            ],
            result,
            [*result.encounter._order_notes, *suggesting.remarks(fit, result)],
            "" if found.reached else f"not {verdict}",
        )
        for fit, result in zip(found._fits, found.fights, strict=True)
    ]
    for option in options * ("name" in stage._given):
        option["encounter"]["name"] = stage.name
    return {
        "reached": found.reached,
        "answer": found.advice.partition(" No more were found")[0],
        "now": given and _now(given, found.trials, seed),
        "options": options,
        "notes": _reworded(found.notes),
    }


def spend(encounter: Keys, seed: int, **budget: Any) -> dict[str, Any]:
    given = encounter_of(encounter)
    with rising():
        found = spending.spend(given, seed=seed, **budget)
    (result,), side = found.fights, SIDE_NAMES[found._side]
    changes = [
        (
            _capital(each["purchase"]),
            f"{plural(each['cost'], 'point')}, for "
            + (
                "no sure gain"
                if each["within_noise"]
                else f"{signed(each['gain'])} wins in 100 for the {side}"
            ),
        )
        for each in found._purchases
    ]
    answer = f"The best use found for {plural(found.inputs['points'], 'point')}."
    answer += " Its gain is so small that it may be luck." * ((found.gain.low or 0) <= 0)
    of_the_fight = result._cautions()  # The page's results tell of these.
    title = f"{plural(found.spent, 'point')} for {found.fighter}"
    return {
        "reached": bool(changes),
        "answer": answer if changes else found.advice,
        "now": _now(given, found.trials, seed),
        "options": [_option(title, changes, result, result.warnings)] if changes else [],
        "notes": _reworded(note for note in found.notes if note not in of_the_fight),
    }
