"""A replay's events and its text, and the choice of a usual fight."""

import json
import pickle
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median_low

import pandas as pd
import pytest
from fighting import dummy, encounter, fighter, scripted, some_encounter

import mmstats as mm
from mmstats.fights import examples
from mmstats.fights.narration import KINDS, line_of

PARTY = mm.Encounter(heroes="4 x pl10", villains="4 x pl10")


def lines(*arguments):
    return [line_of(each).text for each in scripted(*arguments)]


def test_the_wording_of_a_whole_fight():
    assert lines(fighter("A"), dummy(hero_points=1, toughness=0), [20, 1, 2], [12, 3]) == [
        "Initiative",
        "A: 12 + 0 = 12.",
        "B: 3 + 0 = 3.",
        "Round 1",
        "A attacks B with Hit: 20 + 10 = 30 against DC 20, a critical hit by 3 degrees.",
        "B rolls Toughness: 1 + 0 = 1 against DC 30.",
        "B spends a hero point to reroll, and keeps the better result.",
        "B rolls Toughness: 12 + 0 = 12 against DC 30.",
        "4 degrees of failure: B is incapacitated.",
        "B is out of the fight.",
        "The heroes win.",
    ]


def test_the_wording_of_an_affliction_a_trade_and_a_stalemate():
    told = lines(fighter("A", {"effect": "affliction"}), dummy(), [10, 4, 10])
    assert told[6:9] == [
        "B is stunned (second degree of Hit).",
        "B is stunned, and loses the turn.",
        "B rolls Fortitude to overcome Hit: 10 + 10 = 20 against DC 20, and it ends.",
    ]
    hero = fighter("A", {"bonus": 20}, advantages=["Power Attack"], tactics="typical")
    assert "A uses Power Attack (attack -5, rank +5)." in lines(hero, dummy(), [])
    assert lines(dummy("A"), dummy(), [])[-2:] == [
        "Nobody left can put a foe out.",
        "It is a stalemate after 100 rounds.",
    ]


def test_events_are_a_typed_table_with_a_row_for_each_line():
    replay = mm.fight(PARTY, trials=9, seed=1).replay(3)
    events = replay.events
    assert events["text"].tolist() == [line.strip() for line in replay.splitlines()]
    numbers = ["round", "roll", "bonus", "total", "dc", "degrees", "amount"]
    assert events.dtypes.astype(str).to_dict() == dict.fromkeys(events, "string") | dict.fromkeys(
        numbers, "Int64"
    ) | dict.fromkeys(["x", "y", "height", "to_x", "to_y"], "Float64")
    assert (events["roll"] + events["bonus"]).equals(events["total"])
    assert events.iloc[0].dropna().to_dict() == {"round": 0, "event": "start", "text": "Initiative"}
    assert events.iloc[-1][["round", "result"]].tolist() == [replay.rounds, replay.outcome]
    events.loc[0, "round"] = 7
    assert replay.events.loc[0, "round"] == 0


def test_a_replay_survives_json_and_pickling():
    replay = mm.fight(PARTY, trials=9, seed=1).replay(3)
    copy, data = pickle.loads(pickle.dumps(replay)), json.loads(json.dumps(replay.to_dict()))
    assert isinstance(copy, str)
    assert (copy, copy.number, copy.to_dict()) == (replay, 3, data)
    assert pd.DataFrame(data["events"]).astype(copy.events.dtypes).equals(copy.events)


@pytest.mark.parametrize("seed", range(500, 530))
def test_events_add_up_to_the_tallies_and_name_the_source_of_harm(seed):
    met = some_encounter(Random(seed))
    result = mm.fight(met, trials=3, seed=seed)
    events = [each for number in range(3) for each in result.replay(number)._events]
    spent = Counter(each.fighter for each in events if each.detail == "hero point")
    assert [spent[name] for name in met.names] == result._counts.fighters["points_spent"].tolist()
    made = {(each.fighter, each.attack) for each in events if each.event == "attack"}
    puppets = {each.fighter for each in events if each.event == "obey"}
    sides, checks = result.table["side"], []
    for each in events:
        if each.event in ("resistance", "area dodge", "damage", "weaken"):
            assert (each.other, each.attack) in made
            assert sides[each.other] != sides[each.fighter] or each.other in puppets
        if each.event in ("attack", "secondary effect", "team hit"):
            checks = []
        if each.event in ("resistance", "linked resistance", "no resistance"):
            checks.append(-1 if each.event == "no resistance" else each.degrees)
        if each.event == "damage":
            assert each.degrees in checks


def test_the_manual_lists_every_kind_of_event():
    page = (Path(__file__).parent.parent / "docs" / "replays.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", page.partition("| `event` | Is |")[2]))
    assert [kind for kind in KINDS if f"`{kind}`" not in first_cells] == []


def shape(replay):
    fallen = {each.fighter for each in replay._events if each.event == "fall"}
    return replay.rounds, len(fallen & set(PARTY.names[:4]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ending", ["win", "loss"])
def test_an_example_is_a_usual_fight_with_that_ending(ending, seed):
    result = mm.fight(PARTY, trials=150, seed=seed)
    example = result.example(ending)
    alike = [shape(each) for each in map(result.replay, range(150)) if each.outcome == ending]
    assert example.outcome == ending
    assert example == result.replay(example.number)
    assert shape(example) == tuple(map(median_low, zip(*alike, strict=True)))


def test_an_example_is_the_same_on_any_workers():
    one, three = (mm.fight(PARTY, trials=20_000, seed=2, workers=count) for count in (1, 3))
    assert one.example("loss").number == three.example("Loss").number


def test_a_rare_ending_is_found_however_late_it_came(monkeypatch):
    monkeypatch.setattr(examples, "_SEARCHED", 10)
    result = mm.fight(mm.Encounter(heroes="4 x pl10", villains="2 x pl10"), trials=20_000, seed=1)
    assert 0 < result.loss < 0.005
    example = result.example("loss")
    assert (example.outcome, example.number > 10) == ("loss", True)


def test_an_ending_that_was_not_played_or_is_unknown():
    result = mm.fight(encounter(dummy("A"), dummy()), trials=50, seed=1)
    assert result.example("stalemate").rounds == 100
    with pytest.raises(mm.InputError, match=r"no win was played in 50 fights\. Ask for a stalemate"):
        result.example("win")
    for word in ("draw", 0, None):
        with pytest.raises(mm.InputError, match=r"unknown ending.*win, loss, stalemate"):
            result.example(word)


def test_a_fight_prints_and_gives_its_data_without_pandas():
    script = """
import sys
sys.modules["pandas"] = sys.modules["matplotlib"] = None
from mmstats.cli.app import run
for more in ("--trials 0", "--trials 50", "--trials 50 --replay 0", "--trials 50 --example win"):
    for form in ("table", "markdown", "json", "csv"):
        assert run(f"fight --heroes pl10 --villains pl10 --seed 1 {more} --format {form}".split()) == 0
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "a usual win" in done.stdout
