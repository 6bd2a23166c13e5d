"""A fight's story says what its events say."""

import json
import re
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.cli.app import run
from mmstats.fights.events import Event
from mmstats.fights.stories import story_of

EXAMPLES = Path(__file__).parent.parent / "examples"
C = mm.Character
PAIRS = mm.Encounter(
    heroes=[C(name="Ada", pl=8), C(name="Bo", pl=8)], villains=[C(name="Cur", pl=8), C(name="Dag", pl=8)]
)


def drop(round, by, who, result="hit"):
    return [
        Event(round, "attack", by, who, attack="Club", result=result),
        Event(round, "damage", who, other=by, attack="Club", result="incapacitated", amount=1),
        Event(round, "fall", who),
    ]


def test_a_comeback_has_its_turning_point():
    events = [
        *drop(1, "Cur", "Ada", "critical hit"),
        *drop(2, "Bo", "Cur"),
        Event(4, "healing", "Bo", "Ada"),
        Event(4, "rise", "Ada"),
        *drop(9, "Ada", "Dag"),
        Event(9, "end", result="win"),
    ]
    assert story_of(PAIRS, events) == (
        "Cur is first to act. In round 1, Cur drops Ada with a critical hit from Club. A round later, Bo "
        "takes down Cur with Club. The tide turns in round 4: Bo gets Ada back up. Nothing decisive happens "
        "until round 9, when Ada fells Dag with Club. After 9 rounds, the heroes win. At the end, both "
        "heroes are still standing."
    )


def test_a_rout_has_none_and_one_blow_has_one_clause():
    told = story_of(PAIRS, [*drop(1, "Cur", "Ada"), *drop(1, "Cur", "Bo"), Event(1, "end", result="loss")])
    assert "Cur drops Ada and Bo with Club" in told and "tide" not in told and "the heroes lose" in told


@pytest.mark.parametrize(
    "name", ["lone-boss", "leader-and-minions", "rescue", "causeway", "siege", "ringleader", "rival-team"]
)
def test_stories_are_short_and_true(name):
    fight = mm.fight(mm.load_encounter(EXAMPLES / f"{name}.toml"), trials=25, seed=3)
    heroes = fight.encounter.names[: len(fight.encounter.heroes)]
    for replay in map(fight.replay, range(fight.trials)):
        told, events = replay.story, replay._events
        assert len(told.split()) < 220 and "None" not in told
        assert re.search(rf"(After {replay.rounds} rounds?,|It ends in round {replay.rounds} with)", told)
        assert ("the heroes win" in told) == (replay.outcome == "win")
        for hero in heroes:
            falls = [each for each in events if each.event == "fall" and each.fighter == hero]
            dropped = re.search(
                rf"(drops|takes down|fells) {hero}|leaves {hero} (asleep|incapacitated)", told
            )
            assert falls or not dropped
            if f"gets {hero} back up" in told:
                assert hero in told.partition(f"gets {hero} back up")[0]


def test_a_deadlock():
    idle = C(name="Idle\n", pl=3, attacks=[])
    fight = mm.fight(mm.Encounter(heroes=[idle], villains=[idle.replace(name="Still")]), trials=2, seed=1)
    assert "it is a stalemate" in fight.replay(0).story and "\n" not in fight.replay(0).story


def test_an_adventure_has_a_line_for_each_scene_reached():
    replay = mm.adventure(mm.load_adventure(EXAMPLES / "night.toml"), trials=20, seed=1).replay(0)
    scenes = [each.detail for each in replay._events if each.event == "scene"]
    assert [line.partition(":")[0] for line in replay.story.splitlines()] == scenes


def test_the_command_line_tells_a_usual_win_and_loss(capsys):
    line = ["fight", "--heroes", "pl5", "--villains", "pl5", "--trials", "99", "--seed", "1", "--story"]
    fight = mm.fight(mm.Encounter(heroes="pl5", villains="pl5"), trials=99, seed=1)
    assert run([*line, "--format", "json"]) == 0
    stories = {each["outcome"]: each["story"] for each in json.loads(capsys.readouterr().out)["stories"]}
    assert stories == {way: fight.example(way).story for way in ("win", "loss")}
    assert run([*line, "--replay", "4"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert printed.endswith(fight.replay(4).story) and "Initiative" not in printed
    assert run([*line, "--format", "csv"]) == 2
    assert "--story is told in words" in capsys.readouterr().err
