"""Designing encounters, spending points, and rescaling."""

import json

import pytest

import mmstats as mm
from mmstats.cli.app import run
from mmstats.tools.knobs import KINDS

BOSS = mm.Encounter(heroes="3 x pl8", villains="pl9")


def test_a_stated_initiative_follows_agility():
    bigger = mm.Character(pl=10, agility=5, initiative=9).at_pl(16)
    assert (bigger.agility, bigger.initiative) == (8, 12)


def test_options_differ_in_kind_and_land_on_other_dice():
    found = mm.design(BOSS, win=0.6, trials=5000, seed=1, lock=["arrivals", "numbers"])
    assert len(found.options) >= 3 and found.table["kind"].is_unique
    for option in found.options:
        assert abs(mm.fight(option, trials=5000, seed=2).win - 0.6) < 0.03 + 4 * 0.007


def test_an_aim_out_of_reach_is_an_answer():
    found = mm.design(BOSS, win=0.1, lock=KINDS, trials=200, seed=1)
    assert not found.reached and found.best == BOSS and "Nothing that was tried" in str(found)


def test_purchases_are_legal_and_add_up():
    duel = mm.Encounter(heroes="brick pl8", villains="pl9")
    found = mm.spend(duel, points=3, trials=1000, seed=1)
    assert 0 < found.spent == found.best.costs.total - duel.heroes[0].costs.total <= 3
    assert all("budget" in each for each in found.best.breaches)
    assert found.table["gain"].sum() == pytest.approx(found.win - found.before)
    assert json.dumps(found.to_dict())


@pytest.mark.parametrize(
    "line", ["design --lock pl,tradeoffs,minions,numbers --rounds 4", "spend --points 0"]
)
@pytest.mark.parametrize("ending", ["csv", "json", "pdf"])
def test_commands_write_their_files(line, ending, tmp_path):
    out, saved = tmp_path / f"out.{ending}", tmp_path / "best.toml"
    words = f"{line} --heroes pl8 --villains pl8 --trials 50 --seed 1".split()
    assert run([*words, "--out", str(out), "--save", str(saved)]) == 0
    assert out.stat().st_size and mm.load_characters(saved)


@pytest.mark.parametrize(
    ("tool", "given", "cause"),
    [
        (mm.design, {"win": 75}, "0.75 means 75%"),
        (mm.design, {"rounds": 0}, "rounds must be"),
        (mm.design, {"lock": "luck"}, "unknown knob"),
        (mm.spend, {"points": 3}, "fighter is missing"),
        (mm.spend, {"points": 1.5, "fighter": "PL 9"}, "points must be a whole number"),
    ],
)
def test_bad_input_names_its_cause(tool, given, cause):
    with pytest.raises(mm.InputError, match=cause):
        tool(BOSS, **given)
