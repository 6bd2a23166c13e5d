"""An encounter's tactics, field and scene, as their screens need them."""

from contextlib import suppress
from statistics import fmean
from typing import Any

from mmstats.browser.encounters import Keys
from mmstats.browser.sketches import HOLDERS, Sketch, keys_of, listed
from mmstats.characters.encounters import Encounter
from mmstats.characters.field import field_of
from mmstats.characters.lineups import stem
from mmstats.characters.orders import FORBIDDABLE, OPENINGS, check_orders
from mmstats.characters.scenes import (
    USUAL_ENDINGS,
    Ending,
    Task,
    arrival_formula,
    check_names,
    check_workers,
    refuse_repeats,
)
from mmstats.characters.switches import spelled as spelled_switches
from mmstats.characters.switches import switch_names
from mmstats.errors import InputError, fold
from mmstats.formats.contents import spelled
from mmstats.formulas import RULE_WORDS, SCENE_WORDS, SIDE_NAMES, checked_formula, naming_steps, renamed
from mmstats.pdf.formula_words import formula_words

_NEEDED = {"name": "give it a name.", "skill": "pick what is rolled.", "dc": "give a DC."}
_NEEDED |= {"when": "say when, or pick something ready-made.", "result": "pick a result."}


def review(encounter: Keys) -> dict[str, Any]:
    """Every problem in the settings and each formula in words, by path; and who and what is there."""
    sketch = Sketch(encounter)
    _check_orders(sketch)
    _check_tasks(sketch)
    _check_rules(sketch)
    said, switches, field = _said(sketch), _switches(sketch), _field(sketch)
    return {
        "problems": sketch.problems,
        "said": said,
        "groups": [
            {"path": each.path, "name": each.name, "count": len(each.places)} for each in sketch.groups
        ],
        "switches": switches,
        "field": field,
    }


def orders(encounter: Keys, holder: str) -> dict[str, list[str]]:
    """For each order, the entries that those who follow these tactics could obey."""
    sketch = Sketch(encounter)
    roll, followers = sketch.roll, sketch.followers(holder)
    names = [each.name for each in sketch.groups] + [name for name in roll.names if name != stem(name)]
    attacks = [attack.name for place in followers for attack in roll.fighters[place].attacks]
    offered = {
        "attack_first": names,
        "guard": names,
        "opening": [*attacks, *OPENINGS],
        "never": [*attacks, *sorted(FORBIDDABLE)],
    }
    return {
        order: [each for each in dict.fromkeys(entries) if not roll.fault(order, each, followers)]
        for order, entries in offered.items()
    }


def with_task_renamed(formulas: list[str], old: str, new: str) -> list[str]:
    """A formula that cannot be read stays as it is."""

    def followed(formula: str) -> str:
        with suppress(InputError):
            text = checked_formula("formula", formula, (*SCENE_WORDS, *RULE_WORDS))
            names = {str(step.name): new for step in naming_steps(text) if fold(str(step.name)) == fold(old)}
            if (changed := renamed(text, names, ("done",))) != text:
                return changed
        return formula

    return [*map(followed, formulas)]


def _require(sketch: Sketch, path: str, keys: Keys, *needed: str) -> None:
    for key in needed:
        with sketch.at(f"{path}.{key}"):
            if key not in keys:
                raise InputError(_NEEDED[key])


def _refuse_repeat(sketch: Sketch, path: str, what: str, name: str, earlier: list[str]) -> None:
    with sketch.at(f"{path}.name"):
        for each in earlier:
            refuse_repeats(what, [each, name])
    earlier.append(name)


def _check_orders(sketch: Sketch) -> None:
    held = {name: getattr(sketch.encounter, name) for name in HOLDERS}
    fighting = (each for each in sketch.groups if each.places.start not in sketch.roll.bystanders)
    held |= {f"{each.path}.tactics": each.keys.get("tactics") for each in fighting}
    before = len(sketch.problems)
    for holder, tactics in held.items():
        for order, entries in tactics._orders.items() if tactics else ():
            for entry in entries:
                if fault := sketch.roll.fault(order, entry, sketch.followers(holder)):
                    with sketch.at(f"{holder}.{order}"):
                        raise InputError(fault)
    if len(sketch.problems) == before:
        with sketch.at("orders"):
            check_orders(sketch.encounter)


def _check_tasks(sketch: Sketch) -> None:
    names: list[str] = []
    for number, keys in enumerate(sketch.tasks):
        path = f"tasks.{number}"
        _require(sketch, path, keys, "name", "skill", "dc")
        if "name" in keys:
            _refuse_repeat(sketch, path, "task", keys["name"], names)
        with sketch.at(f"{path}.by"):
            sketch.roll.group(keys.get("by", "heroes"))
            if "skill" in keys:
                with sketch.at(f"{path}.skill"):
                    check_workers(Task(**{"name": "Task", "dc": 0} | keys), sketch.roll)


def _check_rules(sketch: Sketch) -> None:
    with sketch.at("rules"):
        given = spelled({"rules": sketch.table.get("rules", {})}, ["rules"])
        for rule in Encounter._checked(given)["rules"].custom:
            sketch.roll.group(rule.who or "heroes")
            check_names(rule.to, sketch.task_names, sketch.roll)


def _said(sketch: Sketch) -> dict[str, str]:
    """Checks the endings, arrivals and flights. A formula with no plain wording is left out."""
    formulas, names, said = {}, [*USUAL_ENDINGS], {}
    for number, each in enumerate(listed(sketch.table.get("endings"))):
        path = f"endings.{number}"
        keys = sketch.checked(Ending, f"{path}.", keys_of(each, Ending._fields))
        _require(sketch, path, keys, "when", "result")
        if name := keys.get("name", keys.get("when")):
            _refuse_repeat(sketch, path, "ending", name, names)
        if "when" in keys:
            with sketch.at(f"{path}.when"):
                formulas[f"{path}.when"] = Ending(**{"result": "win"} | keys).when
    for group in sketch.groups:
        if "arrives" in group.keys:
            formulas[f"{group.path}.arrives"] = arrival_formula(group.keys["arrives"])
        if "flees" in group.keys:
            formulas[f"{group.path}.flees"] = group.keys["flees"]
    for path, formula in formulas.items():
        with sketch.at(path):
            check_names(formula, sketch.task_names, sketch.roll)
            if (
                words := formula_words(formula, lambda name: len(sketch.roll.group(name.strip())))
            ) != formula:
                said[path] = words
    return said


def _switches(sketch: Sketch) -> list[dict[str, Any]]:
    """Those that the fighters have, and then any that are set though nobody has them."""
    fighters, found = sketch.roll.fighters, dict[str, list[str]]()
    for group in sketch.groups:
        for name in switch_names(fighters[group.places.start : group.places.stop]):
            found.setdefault(fold(name), [name]).append(group.name)
    for name, on in sketch.encounter.switches.items():
        found.setdefault(fold(name), [name])
        with sketch.at(f"switches.{found[fold(name)][0]}"):
            spelled_switches({name: on}, fighters)
    return [{"name": name, "holders": holders} for name, *holders in found.values()]


def _field(sketch: Sketch) -> dict[str, Any] | None:
    """Where everyone starts, even if the room is too small for them."""
    if sketch.encounter.distance is None or not sketch.groups:
        return None
    placed = {f"tasks.{number}": keys for number, keys in enumerate(sketch.tasks) if "at" in keys}
    tasks = [
        Task(name=keys.get("name", "Task"), skill="will", dc=0, at=keys["at"]) for keys in placed.values()
    ]
    ground = sketch.encounter._with(tasks=tuple(tasks))
    with sketch.at("room"):
        field_of(ground)
    field, pieces = field_of(ground._with(room=None)), []
    for group in sketch.groups:
        starts = [field.starts[place] for place in group.places]
        middle = [fmean(each[axis] for each in starts) for axis in (0, 1)]
        pieces.append(
            {
                "path": group.path,
                "name": group.name,
                "kind": SIDE_NAMES[sketch.roll.side_of(group.places.start)],
                "middle": group.keys.get("at", middle),
                "spots": [each[:2] for each in starts],
                "height": starts[0][2],
                "late": group.keys.get("arrives", 1) != 1,
            }
        )
    pieces += [
        {"path": path, "name": task.name, "kind": "tasks", "middle": task.at, "spots": [task.at]}
        for path, task in zip(placed, tasks, strict=True)
    ]
    return {"pieces": pieces, "room": ground.room or field.room}
