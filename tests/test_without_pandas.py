"""All but DataFrames, charts and some reports works without pandas and matplotlib, as in a browser."""

import contextlib
import hashlib
import inspect
import io
import json
import shlex
import subprocess
import sys
from pathlib import Path
from unittest import mock

import exported
import pytest

import mmstats as mm
from mmstats.cli.app import run

TESTS = Path(__file__).parent
DICE = {"trials": 50, "seed": 1}
STRIKE = {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10}
HERO = mm.Character(name="Hero", pl=3)
DUEL = mm.Encounter(heroes=[HERO], villains="pl3")
NIGHT = str(TESTS.parent / "examples" / "night.toml")
QUESTIONS = [
    (mm.adventure, {"adventure": mm.load_adventure(NIGHT)}),
    (mm.check, {"bonus": 5, "dc": 20}),
    (mm.team_check, {"bonus": 5, "helpers": [1, 2], "dc": 20}),
    (mm.opposed, {"bonus": 2, "against": 3}),
    (mm.initiative, {"character": HERO, "against": HERO}),
    (mm.challenge, {"bonus": 5, "dc": 15, "successes": 3, "failures": 2}),
    (mm.attack, STRIKE | {"critical": "added", "critical_effect": "affliction", "critical_resistance": 5}),
    (mm.attacks_to_drop, STRIKE),
    (mm.bonus_needed, {"dc": 25}),
    (mm.dc_for, {"bonus": 5}),
    (mm.maneuvers, STRIKE),
    (mm.balance, {"encounter": DUEL}),
    (mm.compare, {"encounters": DUEL, "die": ["d20", "3d6"]}),
    (mm.upgrades, {"encounter": DUEL}),
    (mm.fight, {"encounter": DUEL}),
    (mm.matchups, {"encounter": DUEL}),
    (mm.tradeoffs, {"character": HERO}),
    (mm.effective_pl, {"character": HERO}),
    (mm.suggest, {"heroes": HERO, "roster": "pl3", "options": 1, "rescale": False}),
]
SIDES = "--heroes pl3 --villains pl3"
ROLLED = [
    "check --bonus 5 --dc 20",
    "team-check --bonus 5 --helpers 1,2 --dc 20",
    "opposed --bonus 2 --against 3",
    "initiative --bonus 2 --against 3",
    "challenge --bonus 5 --dc 15 --successes 3 --failures 2",
    "attack --from pl3 --target pl3",
    "attacks-to-drop --from pl3 --target pl3",
    "bonus-needed --dc 25",
    "dc-for --bonus 5",
    "maneuvers --from pl3 --target pl3",
    "sweep check --bonus 0..2 --dc 20",
    "sweep check --bonus 0..2 --dc 10,20 --hero-point no,yes",
    "sweep check --bonus 0..2 --dc 20 --outcomes",
    f"sweep fight {SIDES} --villain-pl 3..4",
    f"sweep fight {SIDES} --villain-pl 3..4 --outcomes",
    f"balance {SIDES}",
    f"compare {SIDES} --rule die=d20,3d6",
    f"upgrades {SIDES}",
    f"fight {SIDES}",
    f"fight {SIDES} --distance 90 --replay 0",
    f"adventure {shlex.quote(NIGHT)}",
    f"matchups {SIDES}",
    "tradeoffs --pl 2",
    "effective-pl pl3",
]
COMMANDS = [
    *(f"{line} --trials 50 --seed 1" for line in ROLLED),
    f"fight {SIDES} --tactics simple --trials 0 --seed 1",
    "sheet 'brick pl10'",
    "bestiary --tags robot",
    "suggest --heroes pl3 --roster pl3 --options 1 --keep-pl --trials 50 --seed 1",
    "vers --agility 2 --size 0 --athletics 3",
    "vers vers.csv",
]


def shown(value):
    return [str(value), repr(value), value._repr_html_(), json.dumps(value.to_dict())]


def results():
    found = [shown(function(**arguments, **DICE)) for function, arguments in QUESTIONS]
    found.append(shown(mm.sweep(mm.check, bonus=[1, 2], dc=[10, 20], **DICE)))
    found.append(shown(mm.sweep(mm.fight, DUEL, villain_pl=[3, 4], **DICE)))
    found.append(shown(mm.list_foes()))
    found.append([mm.stat_block(HERO).text, mm.foundry_actor(HERO).text])
    found.append(shown(mm.design(DUEL, lock=["pl", "tradeoffs", "numbers", "minions"], **DICE)))
    with mm.progress(lambda label, share: None):
        found.append(shown(mm.spend(DUEL, points=1, **DICE)))
    played = mm.fight(DUEL, **DICE)
    found.append([str(played.replay(0)), str(played.example("win"))])
    return [*found, *map(shown, [*mm.lineup("brick pl10"), DUEL, mm.vers.figured(resolve=1, composure=2)])]


def files():
    sheets = {
        "block.txt": exported.STAT_BLOCK.encode(),
        "block.html": f"<html><body><pre>{exported.STAT_BLOCK}</pre></body></html>".encode(),
        "hero.por": exported.portfolio(),
        "actor.json": json.dumps(exported.actor()).encode(),
    }
    for name, data in sheets.items():
        Path(name).write_bytes(data)
    found = [shown(each) for name in sheets for each in mm.load_characters(name)]
    found.append(shown(mm.load_adventure(NIGHT)))
    found += map(shown, mm.read_characters("name,pl\nEmber,10"))
    mm.save(mm.fight(DUEL, trials=10), "result.xlsx")
    for name in ("duel.toml", "duel.csv", "duel.xlsx"):
        mm.save(DUEL, name)
        found.append(shown(mm.load_encounter(name)))
    return found


def run_sheets():
    scene = mm.load_encounter(TESTS.parent / "examples" / "rescue.toml")
    return hashlib.sha256(mm.report(scene, "sheet.pdf", run_sheet=True, **DICE).read_bytes()).hexdigest()


def commands():
    Path("vers.csv").write_text("name,resolve,composure\nAda,1,2\n")
    found = []
    for line in COMMANDS:
        for form in ("table", "markdown", "json", "csv"):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                assert run([*shlex.split(line), "--format", form]) == 0, line
            found.append(printed.getvalue())
    return found


def reports():
    """As in a browser, no thread or process can start."""
    subjects = [
        DUEL,
        mm.load_encounter(TESTS.parent / "examples" / "rescue.toml"),
        mm.load_adventure(NIGHT),
        HERO,
    ]
    refused = {"side_effect": AssertionError("a browser cannot start this")}
    dice = DICE | {"workers": 1}
    with mock.patch("threading.Thread.start", **refused), mock.patch("subprocess.Popen.__init__", **refused):
        made = [mm.report(each, "a.pdf", **dice).read_bytes() for each in subjects]
        found = [mm.balance(DUEL, **dice), mm.compare(DUEL, die=["d20", "3d6"], **dice)]
        found.append(mm.matchups(DUEL, trades=True, **DICE))
        made += [mm.report(each, "a.pdf").read_bytes() for each in found]
    return [hashlib.sha256(each).hexdigest() for each in made]


@pytest.mark.parametrize("answers", [results, files, run_sheets, reports, commands])
@pytest.mark.thorough
def test_answers_are_the_same_without_pandas_and_matplotlib(answers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    expected = answers()
    code = f"""
import json, sys
sys.modules.update(pandas=None, matplotlib=None)
sys.path[:0] = {[str(TESTS), str(TESTS.parent)]!r}
from {Path(__file__).stem} import {answers.__name__} as answers
print(json.dumps(answers()))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == expected


def test_every_public_function_is_tried():
    functions = {name for name in mm.__all__ if inspect.isfunction(getattr(mm, name))}
    tried = {function.__name__ for function, _ in QUESTIONS}
    tried |= {"sweep", "lineup", "load_characters", "read_characters", "load_encounter", "save"}
    tried |= {"load_adventure", "list_foes", "design", "spend", "progress", "report"}
    tried |= {"stat_block", "foundry_actor"}
    assert functions - tried == {"explore", "bestiary"}
