"""A large sweep is written in pieces, or refused before the work."""

import gc
import json
import shlex
import tracemalloc

import pytest
from fighting import PARTY

import mmstats as mm
from mmstats import frames
from mmstats.cli.app import run
from mmstats.results import json_pieces, plain
from mmstats.sampling.experiments import Experiment
from mmstats.sweeps import sizes, sweeping

ATTACK = "--bonus 1..100 --rank 1..100 --toughness 10"
RIVALS = shlex.quote(str(PARTY.with_name("rival-team.toml")))
SIDES = "--set heroes.will=1..50 --set villains.will=1..50"
ODD = [mm.Character.balanced(pl).replace(name=name) for pl, name in ((8, 'Łucja "{0}"'), (9, "a, b\\"))]


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (run(shlex.split(line)), capsys.readouterr().err)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (mm.check, {"bonus": range(4), "dc": [10, 20], "hero_point": [False, True], "die": ["d20", "3d6"]}),
        (mm.attack, {"character": ODD, "defense": range(3), "resistance": 5, "trials": 0}),
        (mm.attacks_to_drop, {"bonus": 0, "rank": 0, "defense": 0, "resistance": [-20, 40], "trials": 9}),
        (mm.fight, {"heroes": ODD[:1], "villains": ODD[1:], "surprised": [None, "heroes"], "trials": 9}),
    ],
)
def test_json_in_pieces_is_the_json_of_the_whole(monkeypatch, function, arguments):
    monkeypatch.setattr(frames, "ROWS_AT_ONCE", 5)
    sweep = mm.sweep(function, **arguments, seed=1)
    whole = sweep.to_dict() | {"outcomes": plain(sweep._outcome_frame)}
    pieces = json_pieces(sweep._whole() | {"outcomes": sweep._outcome_frame})
    assert "".join(pieces) == json.dumps(whole, indent=2) + "\n"


def test_json_is_never_held_whole(command, tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "ROWS_AT_ONCE", 100)
    sweep = mm.sweep(mm.check, bonus=range(100), dc=range(100), trials=0)
    tracemalloc.start()
    try:
        size = sum(map(len, json_pieces(sweep._whole())))
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()
    monkeypatch.setattr(type(sweep), "to_dict", None)
    assert command("sweep check --bonus 1..30 --dc 1..30 --outcomes --out s.json")[0] == 0
    assert len(json.loads((tmp_path / "s.json").read_text())["table"]) == 900


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("check --bonus 1..1000 --dc 1..1000 --outcomes --out s.json", "100,000 cells here, not 1,000,000"),
        ("check --bonus 1..1000 --dc 1..100 --rule die=d20,3d6 --outcomes --out s.csv", "not 200,000"),
        (f"attacks-to-drop {ATTACK} --defense 10 --outcomes --out s.csv", "2,000 cells here, not 10,000"),
        ("check --bonus 1..1000 --dc 1,2 --modifier 1..400 --out s.md", "not 400,000 rows of 4"),
        (f"fight {RIVALS} {SIDES} --set heroes.dodge=1..30 --outcomes", "not 225,000 rows of 7"),
        (f"attacks-to-drop {ATTACK} --defense 1..11 --checkpoint c.jsonl", "100,000 batches"),
        (f"fight {RIVALS} {SIDES} --set heroes.dodge=1..20", "may have at most 18,750 cells, not 50,000"),
    ],
)
def test_what_is_too_large_is_refused_before_the_work(command, tmp_path, monkeypatch, line, said):
    monkeypatch.setattr(sweeping, "_measured", None)
    status, message = command(f"sweep {line}")
    assert status == 2
    assert said in " ".join(message.split())
    assert not list(tmp_path.glob("s.*"))


@pytest.mark.parametrize(
    ("limit", "ending", "each"), [("MOST_OUTCOME_ROWS", "json", 1), ("MOST_PRINTED_ENTRIES", "txt", 5)]
)
def test_the_limits_on_rows_are_exact_and_spare_python(command, monkeypatch, limit, ending, each):
    rows = len(mm.sweep(mm.check, bonus=range(1, 4), dc=20, trials=0).outcomes)
    for most, status in ((rows * each, 0), (rows * each - 1, 2)):
        monkeypatch.setattr(sizes, limit, most)
        assert command(f"sweep check --bonus 1..3 --dc 20 --outcomes --out s.{ending}")[0] == status
    assert len(mm.sweep(mm.check, bonus=range(1, 4), dc=20, trials=0).outcomes) == rows


def test_the_limits_on_batches_and_fighters_spare_python(command, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_BATCHES", 1)
    monkeypatch.setattr(sizes, "MOST_CHANGED_FIGHTERS", 1)
    assert "1 batches" in command("sweep challenge --bonus 1,2 --dc 9 --successes 2 --checkpoint c")[1]
    assert "1 cells" in command("sweep fight --heroes pl8 --villains pl8 --set heroes.will=1,2")[1]
    rolls = mm.sweep(mm.challenge, bonus=[1, 2], dc=9, successes=2, trials=9, checkpoint="c")
    fights = mm.sweep(mm.fight, heroes="pl8", villains="pl8", trials=9, **{"heroes.will": [1, 2]})
    assert len(rolls.table) == len(fights.table) == 2


def test_a_batch_is_freed_without_the_collector():
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Experiment for each in gc.get_objects())
        assert len(mm.sweep(mm.attack, bonus=[1, 2], rank=5, defense=5, resistance=5, trials=0).outcomes)
        assert sum(type(each) is Experiment for each in gc.get_objects()) == before
    finally:
        gc.enable()
