"""An encounter made into a scene, or given a custom rule, as a table might."""

from collections.abc import Callable
from random import Random
from typing import Any

import mmstats as mm

FIRST_SCENE = 1_000_000
"""The encounter with this number is a scene made of encounter 0, and so on."""
Fields = dict[str, Any]


def _usual_length(encounter: mm.Encounter) -> int:
    played = mm.fight(encounter.replace(tactics="simple"), trials=300, seed=0, workers=1)
    return min(max(round(played.mean_rounds), 2), 12)


def _clock(encounter: mm.Encounter, random: Random) -> Fields:
    return {
        "endings": [{"when": f"round > {_usual_length(encounter) + random.randint(0, 2)}", "result": "loss"}]
    }


def _holding_out(encounter: mm.Encounter, random: Random) -> Fields:
    stronger = {"name": "Fury", "changes": "rank", "to": "value + 4", "who": "villains"}
    lasting = {"when": f"round > {max(_usual_length(encounter) - random.randint(1, 3), 2)}", "result": "win"}
    return {"endings": [lasting], "rules": encounter.rules.replace(custom=[stronger])}


def _leader(encounter: mm.Encounter, random: Random) -> Fields:
    name = encounter.villains[0].name
    if random.random() < 0.5:
        return {"endings": [{"when": f"out({name!r})", "result": "win"}], "gm_rerolls": random.randint(0, 2)}
    first, *others = encounter.villains
    return {"villains": [first, *(each.replace(flees=f"out({name!r})") for each in others)]}


def _wave(encounter: mm.Encounter, random: Random) -> Fields:
    late = encounter.villains[0].replace(name="Latecomer", arrives=random.randint(3, 6))
    return {"villains": [*encounter.villains, late]}


def _task(encounter: mm.Encounter, random: Random) -> Fields:
    best = max(each.bonus("Athletics") or 0 for each in encounter.heroes)
    task = {
        "name": "Work",
        "skill": "Athletics",
        "dc": best + random.randint(8, 14),
        "successes": random.randint(2, 6),
    }
    late = f"round > {_usual_length(encounter)} and not done('Work')"
    ending = random.choice([{"when": "done('Work')", "result": "win"}, {"when": late, "result": "loss"}])
    return {"tasks": [task], "endings": [ending]}


def _hostages(encounter: mm.Encounter, random: Random) -> Fields:
    count = _usual_length(encounter) * len(encounter.villains) // 2 + 1
    crowd = [mm.Character(name="Onlooker", pl=random.randint(2, 6))] * count
    return {"bystanders": crowd, "endings": [{"when": "not standing('bystanders')", "result": "loss"}]}


def _rule(encounter: mm.Encounter, random: Random) -> Fields:
    rules: list[Fields] = [
        {"changes": "turns", "to": "2", "who": encounter.villains[0].name},
        {"changes": "attack", "to": "value + min(round - 1, 6)", "who": "heroes"},
        {"changes": "degrees", "to": "value - 1 if value >= 3 else value", "who": "villains", "uses": 3},
        {"changes": "bruises", "to": "max(value, missed_by > 0)"},
    ]
    return {"rules": encounter.rules.replace(custom=[random.choice(rules)])}


_KINDS: tuple[Callable[[mm.Encounter, Random], Fields], ...] = (
    *(_clock, _holding_out, _leader, _wave, _task, _task, _hostages, _rule),
)


def staged(encounter: mm.Encounter, number: int) -> mm.Encounter:
    kind = _KINDS[number % len(_KINDS)]
    name = f"{encounter.name}, {kind.__name__.strip('_').replace('_', ' ')}"
    return encounter.replace(name=name, **kind(encounter, Random(f"scene {number}")))
