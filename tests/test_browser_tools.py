"""What the page's design tools are told."""

import json

import pytest

import mmstats as mm
from mmstats.browser.encounters import encounter_of
from mmstats.browser.requests import answer
from mmstats.formats.toml_files import table_of
from mmstats.tools.knobs import KINDS

PAIR = table_of(mm.Encounter(name="Docks", heroes="brick pl6, blaster pl6", villains="brick pl9"))


def asked(request, **given):
    reply = json.loads(answer(f"tools.{request}", json.dumps(given)))
    return reply.get("value", reply)


def plays_as_shown(option, trials):
    result = mm.fight(encounter_of(option["encounter"]), trials=trials, seed=3)
    return result.win.simulated == option["figures"]["win"]


def test_design_gives_the_packages_options():
    found = asked("design", encounter=PAIR, seed=3, win=0.7, lock=["distance"], trials=600)
    expected = mm.design(encounter_of(PAIR), seed=3, win=0.7, lock=["distance"], trials=600)
    assert found["reached"] and expected.options
    assert tuple(encounter_of(each["encounter"]) for each in found["options"]) == expected.options
    assert all(plays_as_shown(each, 600) and not each["miss"] for each in found["options"])


def test_an_impossible_aim_is_an_answer():
    found = asked("design", encounter=PAIR, seed=3, win=0.99, lock=KINDS, trials=200)
    assert (found["reached"], found["options"]) == (False, [])
    assert found["answer"] == "Nothing that was tried gives a 99% chance."
    assert "Everything is locked" in found["notes"][-1]


def test_the_nearest_options_say_how_they_miss():
    locks = [kind for kind in KINDS if kind != "pl"]
    found = asked("design", encounter=PAIR, seed=3, win=0.5, rounds=60, lock=locks, trials=300)
    assert not found["reached"] and found["options"]
    assert all("too short" in each["miss"] for each in found["options"])


def test_foes_are_suggested_for_heroes_alone_as_the_package_suggests_them():
    found = asked("suggest", encounter={"heroes": PAIR["heroes"]}, seed=3, verdict="hard", tags=["robot"])
    expected = mm.suggest(encounter_of(PAIR).heroes, verdict="hard", tags=["robot"], seed=3)
    assert found["now"] is None and expected.options
    assert tuple(encounter_of(each["encounter"]) for each in found["options"]) == expected.options


def test_suggested_foes_are_fitted_to_the_setting_which_stays():
    setting = {"hero_tactics": "simple", "surprised": "heroes", "gm_rerolls": 2}
    ending = {"name": "Caught", "when": "out('Mole')", "result": "win"}
    given = PAIR | setting | {"villains": [{"name": "Mole", "pl": 9}], "endings": [ending]}
    found = asked("suggest", encounter=given, seed=3, verdict="fair", from_villains=True)
    option = found["options"][0]
    kept = encounter_of(option["encounter"])
    assert (kept.name, kept.surprised, kept.gm_rerolls) == ("Docks", "heroes", 2)
    assert kept.hero_tactics.preset == "simple"
    assert option["figures"]["word"] == "fair" and plays_as_shown(option, 5000)
    assert kept.endings == encounter_of(given).endings


def test_an_option_tells_of_an_ending_that_named_a_foe_who_is_gone():
    ending = {"name": "Caught", "when": "out('Mole')", "result": "win"}
    given = PAIR | {"villains": [{"name": "Mole", "pl": 9}], "endings": [ending]}
    found = asked("suggest", encounter=given, seed=3, verdict="fair", tags=["beast"])
    assert "Mole" in found["options"][0]["notes"][0]


def test_foes_need_heroes():
    assert "add some heroes" in asked("suggest", encounter={}, seed=3, verdict="fair")["error"]


def test_spending_changes_one_fighter_and_names_no_argument():
    pair = encounter_of(PAIR)
    scholar = pair.heroes[1].replace(intellect=20)  # That uses up its budget.
    given = pair.replace(heroes=[pair.heroes[0], scholar])
    name = asked("fighters", encounter=table_of(given))["heroes"][1]
    budget = {"fighter": name, "points": 6, "trials": 200}
    found = asked("spend", encounter=table_of(given), seed=3, **budget)
    (option,) = found["options"]
    expected = mm.spend(given, seed=3, **budget)
    assert encounter_of(option["encounter"]).heroes == (given.heroes[0], expected.best)
    assert found["now"]["win"] == pytest.approx(expected.before.simulated)
    assert len(option["changes"]) == len(expected.table)
    assert "Stay within the budget" in " ".join(found["notes"])
    assert "--" not in " ".join(found["notes"])
