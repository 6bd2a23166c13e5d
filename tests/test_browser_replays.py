"""The page's replays are the command line's fights, in turns, with the states that the kernel had."""

import json
from itertools import groupby
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.browser import encounters, replays, results
from mmstats.browser.requests import answer, encoded
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state import statuses
from mmstats.fights.decoding import events_of
from mmstats.fights.turns import turns_of
from mmstats.formats.toml_files import table_of
from mmstats.rules.conditions import condition_bits

EXAMPLES = ["causeway", "leader-and-minions", "lone-boss", "rescue", "ringleader", "rival-team", "siege"]


def loaded(name, **changes):
    return mm.load_encounter(Path(__file__).parent.parent / "examples" / f"{name}.toml").replace(**changes)


def played(name, trials):
    table = encounters.example(name)
    arena = Arena(Layout(encounters.encounter_of(table)), 1)
    for first in range(0, trials, 100):
        arena.play(first, 100)
    tallies = [[encoded(each.tobytes()) for each in arena.tallies]]
    return {"encounter": table, "seed": 1, "trials": trials, "tallies": tallies}


def usual(ending, run):
    while (found := replays.usual(ending, **run))["number"] is None:
        assert 0 <= found["share"] <= 1
    return found["number"]


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_turns_come_in_the_order_of_initiative(name, tactics):
    layout = Layout(loaded(name, tactics=tactics))
    for number in range(15):
        events = events_of(layout, 1, number)
        order = [each.fighter for each in events if each.event == "initiative"]
        turns = turns_of(events)
        assert [each for turn in turns for each in turn.events] == events
        for _, of_round in groupby(turns, lambda turn: turn.events[0].round):
            places = [order.index(turn.actor) for turn in of_round if turn.actor]
            assert places == sorted(set(places)), number


@pytest.mark.parametrize("tactics", ["typical", "expert"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_last_states_are_the_kernels(name, tactics):
    encounter = loaded(name, tactics=tactics)
    layout, table = Layout(encounter), table_of(encounter)
    for number in range(10):
        told = replays.replay(table, 1, number)
        states = [each["start"] for each in told["fighters"]]
        for change in (each for step in told["steps"] for each in step["changes"]):
            states[change["fighter"]] = change
        arena = Arena(layout, 1, tells=True)
        arena.play(number, 1)
        for state, own in zip(states, arena.fight.fighters, strict=True):
            assert (state["bruises"], bool(state["away"])) == (own.bruises, bool(own.out))
            if own.out:
                continue
            held = [own.statuses[at] for at in range(own.status_count)]
            imposed = [each.conditions for each in held if each.kind == statuses.AFFLICTED]
            named = [each for each in state["conditions"] if "weakened" not in each]
            assert ("staggered" in named) == bool(own.staggered)
            assert all(condition_bits(named) & bits == bits for bits in imposed)
            assert not named or own.conditions | own.staggered | own.dazed | own.fatigue


def test_a_replay_has_the_command_lines_words():
    expected = mm.fight(loaded("rescue"), trials=10, seed=1).replay(7)
    given = {"encounter": encounters.example("rescue"), "seed": 1, "number": 7}
    told = json.loads(answer("replays.replay", json.dumps(given)))["value"]
    lines = ["  " * line["depth"] + line["text"] for step in told["steps"] for line in step["lines"]]
    assert (lines, told["story"]) == (expected.splitlines(), expected.story)
    assert len(told["field"]["views"]) == expected.rounds + 1
    assert "0 to 99,999" in json.loads(answer("replays.replay", json.dumps(given | {"number": -1})))["error"]


def test_a_usual_fight_is_chosen_as_on_the_command_line_even_after_a_search_was_left(monkeypatch):
    monkeypatch.setattr(replays, "_SLICE_SECONDS", 0)
    monkeypatch.setattr("mmstats.fights.examples._MOST_FIGHTS", replays._LIMITS[0])
    run, expected = played("rescue", 500), mm.fight(loaded("rescue"), trials=500, seed=1)
    assert replays.usual("loss", **run)["number"] is None
    assert usual("All ashore", run) == expected.example("All ashore").number
    with pytest.raises(mm.InputError, match="no fight has ended with"):
        usual("stalemate", run)


def test_matchups_and_experts_are_the_packages():
    run, encounter = played("lone-boss", 500), loaded("lone-boss")
    pairs = results.matchups(run["encounter"], 1)["pairs"]
    assert [each["attacks"] for each in pairs] == mm.matchups(encounter, trials=0).table["exact"].tolist()
    wins = results.expert_wins(**run)
    expected = mm.fight(encounter, trials=500, seed=1).win_range
    assert sorted([wins["heroes"], wins["villains"]]) == [*map(float, expected)]
