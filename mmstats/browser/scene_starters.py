"""Ready-made parts of a scene, with the encounter's own names, so that nobody must write a formula."""

from itertools import count
from typing import Any

from mmstats.browser.encounters import Keys
from mmstats.browser.sketches import Sketch, keys_of, listed
from mmstats.characters.lineups import stem
from mmstats.formulas import SIDE_NAMES

_CLOCK, _WAVE = 6, 3


def starters(encounter: Keys) -> dict[str, Any]:
    """New endings, a new task, what each entry first arrives and flees by, and phrases by their subject."""
    sketch = Sketch(encounter)
    roll = sketch.roll
    strongest = max(roll.sides[1], key=lambda place: roll.fighters[place].pl, default=None)
    leader = None if strongest is None else roll.names[strongest]
    sides = [side for side in SIDE_NAMES if getattr(sketch.encounter, side)]
    names = [*dict.fromkeys(each.name for each in sketch.groups if roll.places(each.name))]

    def flight(place: int) -> str:
        """A minion is out before it is staggered."""
        if not roll.fighters[place].minion:
            return "staggered"
        if strongest is not None and place in roll.sides[1] and not roll.fighters[strongest].minion:
            return f"out({leader!r})"
        return _half_out(sketch, stem(roll.names[place]))

    phrases = {"The clock": [(f"round {n} has come", f"round >= {n}") for n in (2, 3, 4, 5, 6, 8, 10)]}
    if sketch.task_names:
        phrases["Tasks"] = [(f"“{name}” is done", f"done({name!r})") for name in sketch.task_names]
    subjects = [*phrases.items(), *((name, _about(sketch, name)) for name in names)]
    subjects += [(f"The {side}", _about(sketch, side)) for side in sides]
    return {
        "endings": _endings(sketch, leader),
        "task": {"name": _unused("New task", sketch.task_names), "skill": "Athletics", "dc": 20},
        "arrives": {each.path: _WAVE for each in sketch.groups},
        "flees": {each.path: flight(each.places.start) for each in sketch.groups},
        "own": [
            ("is staggered", "staggered"),
            ("is hurt", "bruises >= 1"),
            ("has 3 bruises", "bruises >= 3"),
        ],
        "phrases": subjects,
        "workers": [*names, *sides],
    }


def _half_out(sketch: Sketch, name: str) -> str:
    return f"out({name!r}) >= {(len(sketch.roll.group(name)) + 1) // 2}"


def _about(sketch: Sketch, name: str) -> list[tuple[str, str]]:
    states = {"is out": "out", "is staggered": "staggered", "has fled": "fled"}
    single = [(words, f"{word}({name!r})") for words, word in states.items()]
    if (size := len(sketch.roll.group(name))) == 1:
        return [*single, ("has 3 bruises", f"bruises({name!r}) >= 3")]
    return [
        *((f"one {words}", formula) for words, formula in single),
        ("half are out", _half_out(sketch, name)),
        ("all are out", f"out({name!r}) >= {size}"),
    ]


def _unused(name: str, taken: list[str]) -> str:
    lowered = {each.casefold() for each in taken}
    return next(each for n in count(1) if (each := name + f" {n}" * (n > 1)).casefold() not in lowered)


def _endings(sketch: Sketch, leader: str | None) -> list[dict[str, Any]]:
    clock = f"round > {_CLOCK}"
    made = [
        ("A clock runs out", "Time runs out", clock, "loss"),
        ("The heroes hold out", "They hold out", clock, "win"),
    ]
    if leader:
        made.append(("The leader falls", "The leader falls", f"out({leader!r})", "win"))
        made.append(("The leader gets away", "The leader gets away", f"fled({leader!r})", "loss"))
    if sketch.encounter.heroes:
        made.append(("A hero falls", "A hero falls", "out('heroes')", "loss"))
    if sketch.task_names:
        done = " and ".join(f"done({name!r})" for name in sketch.task_names)
        made.append(("Every task is done", "The work is done", done, "win"))
    if sketch.encounter.bystanders:
        made.append(("Half the bystanders fall", "Too many hurt", _half_out(sketch, "bystanders"), "loss"))
    made.append(("Something else", "New ending", "", "win"))
    taken = [str(keys_of(each, ["name"]).get("name")) for each in listed(sketch.table.get("endings"))]
    return [
        {"label": label, "keys": {"name": _unused(name, taken), "when": when, "result": result}}
        for label, name, when, result in made
    ]
