"""What a result tells of a scene: figures, advice, warnings, replays, charts and the report."""

import csv
import io
import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pypdf import PdfReader
from scenery import some_scene, with_some_rules

import mmstats as mm
from mmstats.characters.scenes import RESULTS
from mmstats.cli.app import run
from mmstats.combat.state.codes import END_STATES
from mmstats.fights.scene_advice import deadline, levers

EXAMPLES = Path(__file__).parents[1] / "examples"
RUN = {"trials": 2000, "seed": 1}
WALL = {"name": "Wall", "pl": 10, "impervious": 30}
LEVER = {"name": "Lever", "skill": "strength", "dc": 15, "successes": 3}


@cache
def example(name):
    return mm.fight(mm.load_encounter(EXAMPLES / f"{name}.toml"), **RUN)


def played(heroes="pl10", villains="pl10", **scene):
    return mm.fight(mm.Encounter(heroes=heroes, villains=villains, **scene), **RUN)


def ending(name, when, result):
    return {"name": name, "when": when, "result": result}


def words(text):
    return " ".join(str(text).split())


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("seed", range(25))
def test_the_figures_are_those_of_the_replays(seed):
    met, trials = some_scene(Random(seed)), 8
    result = mm.fight(met, trials=trials, seed=seed)
    last, bystanders = len(result.standing), set(met.names[len(met.heroes + met.villains) :])
    standing = {name: np.zeros(last) for name in met.names}
    counts, fallen, done = Counter(), 0, {task.name: [] for task in met.tasks}
    for replay in map(result.replay, range(trials)):
        counts["ending", replay.ending] += 1
        for name, fighter in zip(met.names, met.fighters, strict=True):
            standing[name] += fighter.arrives is None
            counts["arrive", name] += fighter.arrives is None
        for event in replay._events:
            counts[event.event, event.fighter] += 1
            counts["rerolls"] += event.trait == "game master"
            if change := {"arrive": 1, "rise": 1, "fall": -1, "flee": -1}.get(event.event):
                standing[event.fighter][event.round - 1 :] += change
            if event.event == "progress" and event.result == "done":
                done[event.detail].append(event.round)
        fallen += len(bystanders & {each.fighter for each in replay._events if each.event == "fall"})
    table = result.table
    for name in met.names:
        assert list(result.standing[name] * trials) == list(standing[name])
        assert list(table.loc[name, ["arrives", "flees"]] * trials) == [
            counts[event, name] for event in ("arrive", "flee")
        ]
    assert (table[[*END_STATES, "bruises"]] >= 0).all(axis=None)
    assert list(table[list(END_STATES)].sum(axis=1)) == list(table.arrives)
    assert all(share * trials == counts["ending", name] for name, share in result.endings.simulated.items())
    assert result.bystanders_fallen * trials == fallen
    assert result.gm_rerolls_used * trials == counts["rerolls"]
    for name, rounds in done.items():
        assert result.tasks.simulated[name] * trials == len(rounds)
        assert not rounds or result.tasks.mean_round[name] == pytest.approx(np.mean(rounds))


@pytest.mark.parametrize("seed", range(30))
def test_any_scene_prints_and_gives_its_data(seed):
    result = mm.fight((some_scene, with_some_rules)[seed % 2](Random(100 + seed)), trials=40, seed=seed)
    assert all(each.name in str(result) for each in result.encounter.endings)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["warnings"] == list(result.warnings)
    assert len(result._flat()) == len(result.table)
    if seed < 8:
        assert all(result.plot(chart).has_data() for chart in result._charts())


def test_a_task_is_done_as_often_as_by_hand():
    """One check at +0 against DC 10 succeeds 55% of the time, and there are two rounds for it."""
    result = played(
        [WALL | {"name": "Hero", "strength": 0, "hero_points": 0}],
        [{"pl": 1, "attacks": []}],
        tasks=[LEVER | {"dc": 10, "successes": 1}],
        endings=[ending("Pulled", "done('Lever')", "win"), ending("Late", "round > 2", "loss")],
        tactics="simple",
    )
    row = result.tasks.loc["Lever"]
    assert row.low < 0.7975 < row.high
    assert row.mean_round == pytest.approx((0.55 + 2 * 0.2475) / 0.7975, abs=0.04)


def test_one_who_never_arrives_has_no_state():
    late = {"name": "Late", "pl": 5, "bruises": 2, "arrives": "out('heroes') >= 5"}
    result = played(villains=["pl10", late])
    assert not result.table.loc["Late", [*END_STATES, "bruises", "arrives"]].any()
    assert not result.standing["Late"].any()
    assert "add up to its chance of arriving" in words(result.in_full())
    assert "Never arrives" in [each.get_text() for each in result.plot("risk").figure.legends[0].get_texts()]


def test_the_scene_is_printed_and_a_plain_fight_has_none_of_it():
    text = words(example("rescue").in_full()) + words(example("ringleader").in_full())
    marks = ["bystanders who fall", "game master's rerolls", "side flees", "task done", "ending result"]
    plain = played()
    assert all(mark in text and mark not in words(plain.in_full()) for mark in marks)
    assert not {"endings", "tasks", "bystanders_fallen", "gm_rerolls_used"} & set(plain.to_dict())
    assert "flees" not in plain._flat().names
    assert (plain.bystanders_fallen, plain.gm_rerolls_used, len(plain.tasks)) == (0, 0, 0)
    assert "Nobody flees" in words(plain)
    assert "Nobody flees" not in text
    assert "Bystanders never attack, and are not healed" in text


def test_json_and_csv_hold_the_endings_and_tasks(capsys):
    result, line = example("rescue"), ["fight", str(EXAMPLES / "rescue.toml"), "--trials=2000", "--seed=1"]
    assert run([*line, "--format=json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert {row["ending"]: row["simulated"] for row in data["endings"]} == result.endings.simulated.to_dict()
    assert [row["task"] for row in data["tasks"]] == list(result.tasks.index)
    assert run([*line, "--format=csv"]) == 0
    row = next(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert list(row)[: len(usual := played()._flat().names)] == list(usual)
    assert float(row["ending: Over the weir"]) == result.endings.simulated["Over the weir"]
    assert float(row["task: Close the sluice"]) == result.tasks.simulated["Close the sluice"]
    assert float(row["bystanders_fallen"]) == result.bystanders_fallen


@pytest.mark.parametrize(
    ("when", "last"),
    [
        ("round > 8", 8),
        ("8 <= round and out('villains')", 7),
        ("round == 3", 2),
        ("round < 3", None),
        ("not round > 3", None),
        ("round % 2 == 0", None),
    ],
)
def test_a_deadline_is_read_off_the_formula(when, last):
    assert deadline(mm.Ending(when=when, result="loss")) == last


def race(rounds, dc):
    return played(
        [{"name": "Hero", "pl": 10, "strength": 5}],
        "pl6",
        tasks=[LEVER | {"dc": dc}],
        endings=[ending("Pulled", "done('Lever')", "win"), ending("Late", f"round > {rounds}", "loss")],
        tactics="simple",
    )


def siege(pl):
    waves = ["pl8", {"name": "Wave", "pl": pl, "count": 2, "arrives": 3}]
    return played("2 x pl10", waves, endings=[ending("Dawn", "round > 7", "win")])


@pytest.mark.parametrize(
    ("play", "easier", "advice"),
    [
        (lambda: race(2, 19), True, 'put more rounds before "Late", or lower the DC of "Lever".'),
        (lambda: race(7, 8), False, 'raise the DC of "Lever", or leave fewer rounds before "Late".'),
        (lambda: siege(16), True, "bring each Wave in later, or take a villain or a power level away."),
        (lambda: siege(11), False, 'put more rounds before "Dawn", or bring each Wave in sooner.'),
    ],
)
def test_the_advice_fits_the_scene_and_following_it_helps(play, easier, advice):
    result = play()
    assert result.advice.endswith(advice)
    for lever in (each for each in levers(result, easier) if each.vary):
        found = mm.balance(result.encounter, win=0.75, vary=lever.vary, **RUN)
        more = any(word in lever.words for word in ("more", "raise", "later"))
        assert found.value > found.original if more else found.value < found.original


def test_the_advice_names_what_decides_the_losses():
    advice = example("rescue").advice
    assert re.search(r'"Over the weir" decides [56]\d% of the losses', advice)
    assert "give each Passenger better defenses" in advice
    assert "make The Auctioneer slower to flee" in [
        each.words for each in levers(example("ringleader"), True)
    ]


def test_a_named_stalemate_is_no_deadlock():
    result = played(endings=[ending("Truce", "round > 2", "stalemate")])
    assert (result.verdict, result.warnings) == ("stalemate", ())
    assert (
        '"Truce" decides all the stalemates. For more wins, put more rounds before "Truce"' in result.advice
    )
    assert "100" not in result.advice
    assert not any("over" in tick.get_text() for tick in result.plot("length").get_xticklabels())


def test_a_deadlock_among_bystanders_blames_the_foe():
    result = played([WALL | {"name": "Hero"}], [WALL], bystanders="2 x pl0")
    assert "The heroes never drop Wall" in result.advice
    assert "PL 0" not in result.advice + " ".join(result.warnings + result.notes)


def test_what_never_happens_is_warned_of():
    result = played(
        villains=[
            {"name": "Coward", "pl": 10, "flees": "bruises() < 0"},
            {"name": "Late", "pl": 5, "count": 2, "arrives": 9, "flees": "staggered"},
        ],
        heroes=["pl10", {"name": "Clerk", "pl": 5, "strength": 0}],
        tasks=[LEVER | {"dc": 60, "by": "Clerk"}],
        endings=[ending("Dusk", "round > 3", "loss"), ending("Night", "round > 5", "loss")],
    )
    assert [line.partition(" in 2,000")[0] for line in result.warnings if "2,000" in line] == [
        'The ending "Night" never happened',
        "Late 1 and Late 2 never arrived",
        "Coward never fled",
        'The task "Lever" was never done',
    ]
    assert 'No formula asks whether the task "Lever" is done' in result.notes[0]


def test_a_task_that_is_rolled_at_nothing():
    task = LEVER | {"skill": "Athletics", "dc": 30}
    result = played(tasks=[task])
    assert "The best bonus for it is +0, against DC 30." in result.warnings[0]
    assert "rolled at +0" in result.notes[1]
    assert "rolled at +0" not in " ".join(played("brick pl10", tasks=[task]).notes)


def test_rerolls_that_nobody_can_use():
    assert "Nobody can use the game master's" in played(villains="2 x pl8 minion", gm_rerolls=1).warnings[0]
    assert not played(gm_rerolls=1).warnings


def test_an_arrival_that_ends_the_scene_did_happen():
    police = {"name": "Police", "pl": 5, "arrives": 3}
    assert not played(["pl10", police], endings=[ending("Saved", "standing('Police')", "win")]).warnings


@pytest.mark.parametrize("name", ["rescue", "siege", "ringleader"])
def test_the_examples_draw_no_warning(name):
    assert not example(name).warnings


@pytest.mark.parametrize(
    ("warning", "sides", "scene"),
    [
        (
            "drags",
            {"heroes": [{"pl": 10, "toughness": 17}], "villains": [{"pl": 10, "toughness": 17}]},
            {"endings": [ending("Dawn", "round > 20", "win")]},
        ),
        (
            "boss falls",
            {"heroes": "4 x pl12", "villains": [{"name": "Boss", "pl": 8}]},
            {"endings": [ending("Gone", "round > 1", "loss")]},
        ),
        ("cannot hurt", {"villains": [WALL]}, {"endings": [ending("Dawn", "round > 5", "win")]}),
        (
            "no attack",
            {"heroes": ["pl10", {"name": "Clerk", "pl": 10, "attacks": []}]},
            {"tasks": [LEVER | {"by": "Clerk"}]},
        ),
    ],
)
def test_what_the_scene_means_is_no_trouble(warning, sides, scene):
    assert warning in " ".join(played(**sides).warnings)
    assert warning not in " ".join(played(**sides, **scene).warnings)


def test_a_clock_that_is_stopped_excuses_no_drag():
    sides = {side: [{"pl": 10, "toughness": 19}] for side in ("heroes", "villains")}
    bomb = ending("Boom", "round > 1 and not done('Lever')", "loss")
    result = played(**sides, endings=[bomb], tasks=[{"name": "Lever", "skill": "will", "dc": 24}])
    assert result.endings["simulated"]["Boom"] > 0.15
    assert "drags" in " ".join(result.warnings)


def test_a_late_wave_is_no_drag_and_can_hurt():
    result = played("2 x pl10", ["pl5", {"name": "Wave", "pl": 10, "arrives": 14}])
    assert result.mean_rounds > 14
    assert not result.warnings


def test_a_guard_of_bystanders_uses_interpose():
    assert "Interpose" not in " ".join(example("rescue").notes)
    assert "Keelhaul: Interpose" in " ".join(example("ringleader").notes)


def test_an_example_of_a_named_ending(capsys):
    result = example("rescue")
    for name in ("All ashore", "Over the weir", "Villains defeated"):
        replay = result.example(name.lower())
        assert (replay.ending, replay) == (name, result.replay(replay.number))
    assert result.example("Over the weir").endswith("Over the weir: the heroes lose.")
    assert 'The task "Close the sluice" is done.' in result.example("All ashore")
    with pytest.raises(mm.InputError, match=r"Heroes defeated.* never happened in 2,000 fights.*All ashore"):
        result.example("Heroes defeated")
    line = ["fight", str(EXAMPLES / "rescue.toml"), "--trials=500", "--example"]
    assert run([*line, "over the weir"]) == 0
    assert 'a usual loss by "Over the weir"' in capsys.readouterr().out
    assert run([*line, "Over the wier"]) == 2
    assert "Over the weir" in capsys.readouterr().err


def test_a_capital_tells_the_usual_stalemate_from_any():
    walls = {"heroes": [WALL | {"name": "Hero"}], "villains": [WALL, {"name": "Imp", "pl": 9}]}
    result = played(**walls, endings=[ending("Truce", "round == 9 and out('Imp')", "stalemate")])
    assert (result.example("stalemate").ending, result.example("Stalemate").ending) == ("Truce", "Stalemate")


def test_only_a_bystander_with_something_to_do_shows_its_initiative():
    crowd = [{"name": "Idler", "pl": 0}, {"name": "Runner", "pl": 0, "flees": "round >= 1"}]
    events = played(bystanders=crowd).replay(0).events
    assert set(events.fighter[events.event == "initiative"]) == {"PL 10 #1", "PL 10 #2", "Runner"}


def test_the_chart_of_endings_is_to_one_scale():
    result = example("rescue")
    ax = result.plot()
    heights = Counter()
    for bar in ax.patches:
        heights[round(bar.get_y())] += bar.get_height()
    shares = result.endings.simulated[["Over the weir", "Too many hurt", "Villains defeated", "All ashore"]]
    assert [heights[row] / heights.total() for row in range(4)] == pytest.approx(list(shares))
    assert set(shares.index) <= {text.get_text() for text in ax.texts}


def test_the_chart_holds_every_ending_with_its_name_as_typed():
    endings = [
        ending(f"_$x^{at}$ \\oops", f"round > 4 and bruises('villains') == {at}", RESULTS[at % 3])
        for at in range(16)
    ]
    ax = played("2 x pl10", "2 x pl10", endings=endings).plot()
    ax.figure.savefig(io.BytesIO(), format="png")
    names = [text for text in ax.texts if "oops" in text.get_text()]
    assert len(names) == 16
    boxes = [text.get_window_extent() for text in names]
    assert not any(one.overlaps(other) for at, one in enumerate(boxes) for other in boxes[:at])


def test_the_standing_chart_starts_a_latecomer_at_nothing():
    lines = [line.get_ydata() for line in example("siege").plot("standing").lines]
    assert sorted(line[0] for line in lines if len(line) > 5) == [0, 0, 1, 1, 1, 1, 1]


def text_of(subject, path, **settings):
    mm.report(subject, path, **settings)
    return words(" ".join(page.extract_text() for page in PdfReader(path).pages))


def test_the_report_tells_of_the_scene_and_its_rules(tmp_path):
    rescue = example("rescue").encounter
    rule = {"name": "#Spray $x$", "changes": "attack", "to": "value - 1", "who": "Wrecker", "uses": 2}
    met = rescue.replace(rules=mm.Rules(custom=[rule]), gm_rerolls=1)
    text = text_of(met, tmp_path / "scene.pdf", trials=400, seed=1, win=0.9)
    for part in (
        "Over the weir: the heroes lose when round > 7.",
        "The chance of each ending in each round",
        "Close the sluice",
        "#Spray $x$: for Wrecker, changes attack to value - 1, at most 2 times each in a fight.",
        "By the clock of Over the weir",
        'A usual win by "All ashore"',
        "A usual loss by",
        "Bystanders never attack",
    ):
        assert part in text
    assert "Nobody flees" not in text


@pytest.mark.parametrize("tool", [mm.compare, lambda *given, **more: mm.sweep(mm.fight, *given, **more)])
def test_the_reports_of_tools_assume_what_the_scene_does(tool, tmp_path):
    result = tool(example("ringleader").encounter, gm_rerolls=[0, 1], trials=100, seed=1)
    assert "Whoever flees runs" in text_of(result, tmp_path / "tool.pdf")


def test_sliders_show_a_scene():
    widget = mm.explore(example("rescue").encounter, trials=200)
    assert widget.result.bystanders_fallen > 0
    assert bytes(widget.chart.value).startswith(b"\x89PNG")


def test_a_usual_win_or_loss_has_the_likeliest_such_ending():
    result = example("rescue")
    for outcome in ("win", "loss"):
        chances = result.endings.simulated[result.endings.result == outcome]
        assert result.example(outcome).ending == chances.idxmax()
