"""The public interface, compared with its listing in interface.txt.

To record an addition, run `python tests/test_interface.py` and commit the listing. That only ever adds.
An entry that is gone or changed breaks users' scripts, and fails here until it is restored. A new
command or function also needs a case in LINES or `results`.

In the listing, `2:x` is an entry whose place matters, `--x=` a flag that takes a value, `x[]` a JSON list
and `x{}` a chance or mean.
"""

import csv
import inspect
import io
import json
import shlex
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

import mmstats as mm
from mmstats.characters.tactics import CHOICES, PRESETS
from mmstats.cli import rolls
from mmstats.cli.app import _prepared, app, run
from mmstats.fights.narration import KINDS
from mmstats.fights.outcomes import MEASURES
from mmstats.results import Result
from mmstats.rolls.questions import QUESTIONS as ASKED

LISTING = Path(__file__).with_name("interface.txt")
PROGRAM = get_command(app)
DUEL = "--heroes pl10 --villains pl10"
ATTACK = "--bonus 10 --rank 10 --defense 10 --resistance 10"
NIGHT = shlex.quote(str(LISTING.parents[1] / "examples" / "night.toml"))
QUESTIONS = {
    "check": {"bonus": 5, "dc": 20},
    "opposed": {"bonus": 5, "against": 5},
    "team_check": {"bonus": 5, "dc": 20, "helpers": [4]},
    "challenge": {"bonus": 5, "dc": 15, "successes": 2},
    "initiative": {"bonus": 5, "against": 4},
    "attack": {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10},
    "attacks_to_drop": {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10},
    "bonus_needed": {"dc": 20, "chance": 0.5},
    "dc_for": {"bonus": 5, "chance": 0.5},
}
LINES = {
    "maneuvers": ATTACK,
    "fight": DUEL,
    "balance": DUEL,
    "compare": f"{DUEL} --villain-pl 10,11",
    "upgrades": DUEL,
    "design": f"{DUEL} --lock pl,tradeoffs,numbers,minions",
    "spend": f"{DUEL} --points 0",
    "tradeoffs": "--pl 1",
    "effective-pl": "pl2",
    "matchups": DUEL,
    "sweep fight": f"{DUEL} --villain-pl 10,11",
    "sweep fight --outcomes": f"{DUEL} --villain-pl 10,11",
    "fight --replay 0": DUEL,
    "fight --example win": DUEL,
    "fight --gm-rerolls 1": shlex.quote(str(LISTING.parents[1] / "examples" / "rescue.toml"))
    + " --distance none",
    "adventure": NIGHT,
    "balance --vary award": NIGHT,
    "compare --rest 1,2": NIGHT,
    "sweep adventure": f"{NIGHT} --rest 1,2",
    "suggest": "--heroes pl3 --roster pl3 --options 1 --keep-pl",
    "bestiary": "--tags robot",
    "sheet": '"brick pl10"',
    "vers": "--resolve 1 --composure 1 --intuition 1 --agility 2 --size 0 --athletics 3",
}
for name, case in QUESTIONS.items():
    first, *others = (f"--{key} {str(value).strip('[]')}" for key, value in case.items())
    LINES[rolls.dashed(name)] = " ".join([first, *others])
    for more in ("", " --outcomes"):
        LINES[f"sweep {rolls.dashed(name)}{more}"] = " ".join([f"{first},6", *others])


def commands(group=None, path=()):
    group = group or PROGRAM
    yield " ".join(path), group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def results():
    duel, run = mm.Encounter(heroes="pl10", villains="pl10"), {"trials": 50, "seed": 1}
    found = {name: getattr(mm, name)(**case, **run) for name, case in QUESTIONS.items()}
    found |= {name: getattr(mm, name)(duel, **run) for name in ("fight", "balance", "upgrades", "matchups")}
    return found | {
        "maneuvers": mm.maneuvers(**QUESTIONS["attack"], **run),
        "compare": mm.compare(duel, villain_pl=[10, 11], **run),
        "tradeoffs": mm.tradeoffs(pl=1, **run),
        "effective_pl": mm.effective_pl(mm.Character.balanced(2), **run),
        "sweep": mm.sweep(mm.check, bonus=[1, 2], dc=[10, 15], hero_point=[False, True], **run),
        "sweep of fights": mm.sweep(mm.fight, duel, villain_pl=[10, 11], **run),
        "suggest": mm.suggest("pl3", roster="pl3", options=1, rescale=False, **run),
        "design": mm.design(duel, lock=["pl", "tradeoffs", "numbers", "minions"], **run),
        "spend": mm.spend(duel, points=0, **run),
        "list_foes": mm.list_foes(),
        "replay": found["fight"].replay(0),
        "vers.figured": mm.vers.figured(agility=2, intuition=1),
    }


def numbered(names):
    """Where order matters, the place is part of the entry."""
    return [f"{place}:{name}" for place, name in enumerate(names, 1)]


def parameters(function):
    found = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    texts = [str(each.replace(annotation=each.empty)).replace(" ", "") for each in found]
    by_place = sum(each.kind <= each.POSITIONAL_OR_KEYWORD for each in found)
    needed = [each.name for each in found if each.default is each.empty and each.kind in (0, 1, 3)]
    # One entry for all that are required, so that a new one is a change and no addition.
    return [*numbered(texts[:by_place]), *texts[by_place:], f"required({','.join(needed)})"]


def members(subject, owner):
    """Its attributes and the signatures of its methods, without those of a library's base class."""
    kind = owner if isinstance(owner, type) else type(owner)
    foreign = {name for base in kind.__mro__ if "mmstats" not in base.__module__ for name in dir(base)}
    ours = {name for base in kind.__mro__ if "mmstats" in base.__module__ for name in vars(base)}
    names = [name for name in dir(owner) if name[0] != "_" and (name in ours or name not in foreign)]
    yield f"{subject} attributes", names
    for name in names:
        if inspect.isfunction(method := getattr(kind, name, None)) or inspect.ismethod(method):
            yield f"{subject}.{name}()", parameters(method)


def python_interface():
    for module in (mm, mm.vers):
        yield module.__name__, list(module.__all__)
        for name in module.__all__:
            value, subject = getattr(module, name), f"{module.__name__}.{name}"
            if name != "InputError" and callable(value):
                yield f"{subject}()", parameters(value)
            if isinstance(value, type):
                yield from members(subject, value)
    yield "rules, with their defaults", [f"{name}={value}" for name, value in mm.Rules().to_dict().items()]
    yield "tactics", [*PRESETS, *(f"{name}={each}" for name in CHOICES for each in CHOICES[name])]
    yield "measures of fight", list(MEASURES)
    for name in QUESTIONS:
        yield f"measures of {name}", list(ASKED[getattr(mm, name)].measures)
    for name, result in results().items():
        yield from members(subject := f"result of {name}", result)
        if name == "replay":
            yield f"{subject}.events columns", list(result.events)
            yield "kinds of event", list(KINDS)
        if isinstance(result, Result):
            yield f"{subject} charts", [chart.replace(" ", "-") for chart in result._charts()]
            for attribute in (each for each in dir(result) if each[0] != "_"):
                if isinstance(table := getattr(result, attribute), pd.DataFrame) and attribute != "standing":
                    yield f"{subject}.{attribute} columns", [*filter(None, table.index.names), *table.columns]


def keys(data, path=""):
    """The path to each key. A chance or mean is `name{}`, whose keys are Estimate's."""
    if isinstance(data, list):
        for each in data:
            yield from keys(each, f"{path}[]")
    elif isinstance(data, dict) and list(data) == list(mm.Estimate(0, 0, 0, 0).to_dict()):
        yield f"{path}{{}}"
    elif isinstance(data, dict):
        for name, value in data.items():
            inner = f"{path}.{name}".lstrip(".").replace(" ", "_")
            # The keys of rules, characters and encounters are their fields, which are listed once.
            below = (
                [] if name in ("rules", "inputs", "best", "given", "options") else list(keys(value, inner))
            )
            yield from below or [inner]


def printed(line):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = run(shlex.split(line))
    assert status == 0, errors.getvalue()
    return out.getvalue()


def command_line_interface():
    for name, command in commands():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        named = [each for each in command.params if each not in arguments]
        flags = [flag + "=" * (not each.is_flag) for each in named for flag in each.opts]
        needed = ",".join(each.name for each in command.params if each.required)
        entries = [*getattr(command, "commands", ()), *numbered("ARGUMENT" for _ in arguments), *flags]
        yield f"command {name}".strip(), [*entries, f"required({needed})"]
    yield "JSON of a chance or mean", list(mm.Estimate(0, 0, 0, 0).to_dict())
    for name, rest in LINES.items():
        line = f"{name} {rest}" + " --trials 50 --seed 1" * (name not in ("sheet", "vers", "bestiary"))
        yield f"JSON of {name}", list(dict.fromkeys(keys(json.loads(printed(f"{line} --format json")))))
        yield f"CSV of {name}", numbered(next(csv.reader(io.StringIO(printed(f"{line} --format csv")))))


@cache
def interface():
    found = dict([*python_interface(), *command_line_interface()])
    return {subject: [str(each).replace(" ", "_") for each in entries] for subject, entries in found.items()}


def recorded(listing=LISTING):
    blocks = (block.partition("\n") for block in listing.read_text(encoding="utf-8").split("\n\n") if block)
    return {subject: entries.split() for subject, _, entries in blocks}


def lacking(listing, other):
    """The entries of one listing that the other does not have."""
    return [
        f"{subject}: {entry}"
        for subject, entries in listing.items()
        for entry in entries
        if entry not in other.get(subject, ())
    ]


def test_nothing_is_removed_or_changed():
    assert lacking(recorded(), interface()) == []


def test_all_of_the_first_release_is_still_there():
    """Its listing is frozen, so that no edit of today's can hide a break."""
    first = recorded(LISTING.parent / "data" / "first-release" / "interface.txt")
    assert len(first) > 300
    assert lacking(first, interface()) == []


def test_every_addition_is_recorded():
    assert lacking(interface(), recorded()) == []


def test_every_command_with_a_result_has_a_case():
    assert {name for name, _ in commands()} - set(LINES) == {"", "sweep", "new", "report"}


@pytest.mark.parametrize("name", dict(commands()))
def test_help_shows_an_example_that_parses(name):
    assert "Example: mmstats" in printed(f"{name} --help")
    example = dict(commands())[name].epilog.removeprefix("Example: mmstats ")
    assert example.startswith(name)
    command, words = PROGRAM, _prepared(shlex.split(example))
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_context(name, words)


if __name__ == "__main__":
    if gone := lacking(recorded(), interface()):
        sys.exit("\n".join(["Nothing was recorded, since these are removed or changed:", *gone]))
    wrap = textwrap.TextWrapper(110, "    ", "    ", break_long_words=False, break_on_hyphens=False).fill
    blocks = [f"{subject}\n{wrap(' '.join(entries))}" for subject, entries in interface().items() if entries]
    LISTING.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
