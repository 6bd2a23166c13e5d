"""`balance`, `compare`, sweeps and the other tools on scenes."""

import csv
import io
import json
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.cli.app import run

FILE = Path(__file__).parent / "data" / "scene.toml"
SCENE = mm.load_encounter(FILE)
# Nobody can be hurt, and each round's check succeeds half the time: 1 - 0.5 ** clock.
LOCK = mm.Encounter(
    heroes={"name": "Ann", "pl": 10, "hero_points": 0, "attacks": []},
    villains={"name": "Guard", "pl": 10, "attacks": []},
    tasks={"name": "Lock", "by": "Ann", "skill": "Athletics", "dc": 11},
    endings=[
        {"name": "Open", "when": "done('Lock')", "result": "win"},
        {"name": "Alarm", "when": "round > 1", "result": "loss"},
    ],
    tactics="simple",
)
RUN = {"trials": 4000, "seed": 1, "workers": 1}
SHARP = {"name": "Sharp", "changes": "attack", "to": "value + 2", "who": "heroes"}


def near(chance):
    return pytest.approx(chance, abs=4 * (0.25 / RUN["trials"]) ** 0.5)


@pytest.mark.parametrize(
    ("vary", "win", "value"),
    [("Alarm.round", 0.875, 3), ("round", 0.75, 2), ("lock.DC", 0.8, 5), ("dc", 0.25, 16)],
)
def test_balance_finds_the_clock_or_dc_worked_by_hand(vary, win, value):
    result = mm.balance(LOCK, win=win, vary=vary, **RUN)
    assert (result.value, result.reached, float(result.win)) == (value, True, near(win))


def test_balance_gives_each_ending(tmp_path):
    result = mm.balance(LOCK, win=0.75, vary="round", **RUN)
    late = [near(0.5**clock) for clock in (1, 2, 3, 4)]
    assert result.endings["simulated"][:, "Alarm"].tolist() == late
    mm.save(result, path := tmp_path / "clock.csv")
    rows = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
    assert [float(row["ending: Alarm"]) for row in rows] == late
    assert "How it ends" in str(result) and len(result.to_dict()["endings"]) == 4 * 5


def test_balance_finds_that_a_shorter_clock_helps_those_who_need_only_last():
    failing = [LOCK.endings[0].replace(result="loss"), {"name": "Dawn", "when": "round > 6", "result": "win"}]
    result = mm.balance(LOCK.replace(endings=failing), win=0.25, vary="Dawn.round", **RUN)
    assert (result.value, result.best.endings[1].when) == (2, "round > 2")
    assert "change the clock of Dawn from 6 to 2" in result.advice


def test_balance_finds_which_way_an_entrance_helps():
    even = mm.Encounter(heroes=["pl10", {"name": "Help", "pl": 10}], villains="2 x pl10", tactics="simple")
    now = float(mm.fight(even, **RUN).win)
    for vary, change in [("Help.arrives", -0.15), ("heroes.bruises", -0.15), ("villains.bruises", 0.1)]:
        result = mm.balance(even, win=now + change, vary=vary, **RUN)
        assert result.reached and result.value > result.original, vary


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ("Escalation.uses", "Give it uses"),
        ("Hardy.on", "Try compare"),
        ("uses", "'Escalation.uses' or 'Hardy.uses'"),
        ("Ringer.flees", "no number"),
        ("Sexton.dc", "unknown task"),
    ],
)
def test_balance_refuses_what_is_no_number(vary, words):
    with pytest.raises(mm.InputError, match=words):
        mm.balance(SCENE, vary=vary, **RUN)


def test_a_sweep_gives_each_ending():
    result = mm.sweep(mm.fight, LOCK, measure="alarm", **{"Alarm.round": [1, 2], "Lock.dc": [6, 11]}, **RUN)
    late = [0.25, 0.5, 0.25**2, 0.5**2]
    assert result.table["simulated"].tolist() == [*map(near, late)]
    opened = result.endings.query("ending == 'Open'")["simulated"]
    assert opened.tolist() == [near(1 - chance) for chance in late]
    assert result.outcomes["outcome"].tolist() == result.endings["ending"].tolist()
    assert "How it ends" in str(result) and len(result.to_dict()["endings"]) == 4 * 5


def test_compare_gives_each_ending_even_where_a_version_lacks_it():
    result = mm.compare(LOCK, **{"Alarm.on": [True, False]}, **RUN)
    chance = result.endings["simulated"]
    assert (chance["Alarm on", "Alarm"], chance["Alarm off", "Alarm"], chance["Alarm off", "Open"]) == (
        near(0.5),
        0,
        1,
    )


def test_custom_rules_are_varied_by_a_list_of_lists():
    duel = mm.Encounter(heroes="pl10", villains="pl10", tactics="simple")
    result = mm.compare(duel, custom=[None, SHARP, [SHARP, SHARP | {"name": "Sharper"}]], **RUN)
    assert list(result.fights) == ["no custom rule", "Sharp", "Sharp + Sharper"]
    bonuses = mm.sweep(mm.fight, duel, **{"heroes.bonus": [10, 12, 14]}, **RUN)
    assert result.table["simulated"].tolist() == bonuses.table["simulated"].tolist()
    fixed = mm.sweep(mm.fight, duel, custom=[SHARP], **{"Sharp.uses": [0, None]}, **RUN)
    assert fixed.table["simulated"].tolist() == bonuses.table["simulated"].tolist()[:2]
    alike = mm.sweep(mm.fight, duel, custom=[[SHARP], [SHARP | {"to": "value + 4"}]], **RUN)
    assert "value + 4" in alike.table["custom"][1]


def test_upgrades_try_the_skill_of_a_task():
    scene = LOCK.replace(tasks=LOCK.tasks[0].replace(skill="Stealth"), bystanders="pl0")
    gains = mm.upgrades(scene, **RUN).table["gain"]
    assert (gains.index[0], gains.iloc[0]) == ("Stealth +1", pytest.approx(0.05, abs=0.014))
    assert "The heroes win" in str(mm.upgrades(scene, fighter="PL 0", trials=10, seed=1))


def test_duels_take_a_fighter_out_of_its_scene():
    for tool in (mm.effective_pl, mm.tradeoffs):
        notes = " ".join(
            tool(
                SCENE.villains[1], rules=SCENE.rules.replace(custom=SCENE.rules.custom[1]), trials=20, seed=1
            ).notes
        )
        assert "arrives and flees is left out" in notes and "'Hardy' is left out" in notes


def answer(capsys, *words):
    assert run([words[0], *words[1:], "--trials", "200", "--seed", "1"]) == 0, capsys.readouterr().err
    return capsys.readouterr().out


def test_the_command_line_sets_bystanders_and_rerolls(capsys):
    def encounter(*words):
        return json.loads(answer(capsys, "fight", str(FILE), *words, "--format", "json"))["inputs"][
            "encounter"
        ]

    changed = encounter("--bystanders", "pl1", "pl2", "--gm-rerolls", "5")
    assert ([each["pl"] for each in changed["bystanders"]], changed["gm_rerolls"]) == ([1, 2], 5)
    assert not encounter("--bystanders", "none").get("bystanders")
    assert "hero who is best at it" in " ".join(
        answer(capsys, "fight", str(FILE), "--heroes", "pl10").split()
    )


def test_the_command_line_varies_a_scene(capsys):
    arrivals = "Ringer.arrives=none,2..3,min(1, staggered('Sexton'))"
    text = answer(capsys, "compare", str(FILE), "--set", arrivals, "--gm-rerolls", "0,2", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == 8 and "min(1, staggered('Sexton'))" in rows[-1]["name"]
    assert 0 <= float(rows[0]["ending: The bell tolls"]) <= 1 - float(rows[0]["simulated"]) + 1e-9


@pytest.mark.parametrize("name", ["rescue", "siege", "ringleader"])
def test_every_ending_of_an_example_is_a_real_prospect(name):
    scene = mm.load_encounter(Path(__file__).parents[1] / "examples" / f"{name}.toml")
    result = mm.fight(scene, **RUN)
    assert all(0.08 < result.endings["simulated"][each.name] < 0.8 for each in scene.endings)
    assert result.verdict in ("fair", "hard") and not result.not_modelled
