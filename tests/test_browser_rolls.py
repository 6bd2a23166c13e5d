"""The page of single rolls gives the package's figures, and puts each slip at its field."""

import csv
import io

import pytest

import mmstats as mm
from mmstats.browser import rolls
from mmstats.browser.encounters import encounter_of, example
from mmstats.browser.roll_forms import Form

SCENE = example("leader-and-minions")
FIGHTERS = dict(zip(encounter_of(SCENE).names, encounter_of(SCENE).fighters, strict=True))
PAIR = {"character": "Keelhaul", "target": "The Tollkeeper"}
KEEN = {"name": "Keen", "changes": "attack", "to": "value + 2"}
LATE = {"name": "Late", "changes": "attack", "to": "value + round"}


def rows_of(answer):
    return {row["label"]: row for row in answer["tables"][0]["rows"]}


def test_a_check_has_its_degrees_and_the_books_figure_beside_a_house_rules():
    answer = rolls.odds("check", {"bonus": 5, "dc": 20}, {"die": "3d6"})["answer"]
    assert (answer["headline"]["text"], answer["headline"]["book"]) == ("9.26%", "30%")
    assert float(answer["headline"]["rolled"][:-1]) == pytest.approx(9.26, abs=1.2)
    rows = rows_of(answer)
    assert sum(row["share"] for row in rows.values()) == pytest.approx(1)
    assert (rows["Failure, 3 degrees"]["text"], rows["Failure, 3 degrees"]["book"]) == ("1.85%", "20%")


def test_a_rule_that_does_not_bear_on_the_roll_shows_no_second_figure():
    answer = rolls.odds("check", {}, {"custom": [LATE]})["answer"]
    assert not any(row["book"] for row in [answer["headline"], *rows_of(answer).values()])


def test_an_opposed_check_between_fighters():
    given = {"character": "Nettlewick", "trait": "Stealth", "rival": "Keelhaul", "hero_point": True}
    expected = mm.opposed(
        FIGHTERS["Nettlewick"],
        trait="Stealth",
        against=FIGHTERS["Keelhaul"],
        against_trait="Perception",
        hero_point=True,
        trials=0,
    )
    assert rolls.odds("opposed", given, None, SCENE)["answer"]["headline"]["share"] == expected.success


@pytest.mark.parametrize("encounter", [SCENE, SCENE | {"heroes": [*SCENE["heroes"], {"pl": "high"}]}])
def test_an_attack_between_fighters_even_of_an_unplayable_encounter(encounter):
    given, house = PAIR | {"bonus": 30, "using": "Another's attack"}, {"custom": [KEEN]}
    asked = {"target": FIGHTERS["The Tollkeeper"], "rules": mm.Rules(**house), "trials": 0}
    rows = rows_of(rolls.odds("attack", given, house, encounter)["answer"])
    assert [row["share"] for row in rows.values()] == [*mm.attack(FIGHTERS["Keelhaul"], **asked).table.exact]
    mean = rolls.attacks_to_drop(given, house, encounter)["answer"]["facts"][0]
    assert mean["text"] == f"{mm.attacks_to_drop(FIGHTERS['Keelhaul'], **asked).mean:.1f}"
    assert float(mean["book"]) > float(mean["text"])


def test_a_field_is_hidden_only_if_a_fighter_supplies_it():
    plain, cast = (Form("attack", given | {"effect": "affliction"}, SCENE).fields for given in ({}, PAIR))
    for name, field in plain.items():
        if field["kind"] == "fighter":
            continue
        value = {"flag": True, "whole": 2}.get(field["kind"]) or field["options"][1]["value"]
        ask = mm.attacks_to_drop if name == "cumulative" else mm.attack
        try:
            said = ask(FIGHTERS["Keelhaul"], target=FIGHTERS["Turnstile"], trials=0, **{name: value}).notes
        except mm.InputError as error:
            said = str(error)
        assert ("comes from" in said) == (name not in cast), name


@pytest.mark.parametrize(
    ("question", "given", "field", "said"),
    [
        ("check", {"dc": None}, "dc", "DC is needed."),
        ("check", {"aim": 0}, "aim", "Degree aimed for cannot be 0"),
        ("opposed", {"against": 1.5}, "against", "Rival's bonus must be a whole number"),
        ("attack", {"power_attack": 4, "bonus": 2}, "power_attack", "Power attack can be at most 2"),
        ("table", {"dc_step": 0}, "dc_step", "DC step must be a whole number from 1"),
        ("table", {"bonus_to": -1}, "bonus_to", "Highest bonus must be a whole number from 0"),
        ("table", {"bonus_to": 900}, "bonus_to", "Highest bonus makes 901 lines"),
    ],
)
def test_a_slip_names_its_field(question, given, field, said):
    problem = rolls.odds(question, given)["problem"]
    assert problem["field"] == field
    assert problem["text"].startswith(said)


def test_a_criticals_own_effect_is_asked_for_once_it_is_chosen():
    assert "critical_effect" not in Form("attack", {}, None).fields
    assert rolls.odds("attack", {"critical": "added"})["problem"]["field"] == "critical_effect"
    given = {"critical": "added", "critical_effect": "affliction", "critical_resistance": 0}
    rows = rolls.odds("attack", given)["answer"]["tables"][1]["rows"]
    assert (rows[0]["label"], rows[0]["text"]) == ("No critical", "95%")


def test_a_field_that_another_makes_idle_is_named():
    answer = rolls.odds("attack", {"area": True})["answer"]
    assert answer["notes"] == ["Attack bonus is not used: an area attack makes no attack check."]
    assert "leave out: Luck" in str(rolls.attacks_to_drop({"luck": True})["answer"]["notes"])


def test_a_rule_that_needs_a_fight_is_refused_or_left_out_by_name():
    house = {"custom": [LATE, KEEN]}
    problem = rolls.odds("attack", {}, house)["problem"]
    assert problem["refused"]
    assert "'Late' cannot be applied here: it needs the round" in problem["text"]
    answer = rolls.odds("attack", {}, house, lenient=True)["answer"]
    assert (answer["left_out"], answer["headline"]["text"]) == ("'Late'", "65%")
    assert rolls.odds("attack", {}, {"die": "d7"})["problem"]["rules"]


def test_a_target_that_never_falls_gets_no_count():
    answer = rolls.attacks_to_drop({"impervious": 30})["answer"]
    assert not answer["facts"]
    assert "never drop" in str(answer["notes"])


def test_the_table_and_its_file_hold_each_checks_chance():
    given, house = {"bonus_from": -2, "bonus_step": 4, "hero_point": True, "aim": 2}, {"die": "2d10"}
    answer = rolls.odds("table", given, house)["answer"]
    header, *lines = csv.reader(io.StringIO(rolls.table_csv(given, house).removeprefix("\ufeff")))
    assert (header[:2], lines[0][-1]) == (["Bonus", "DC 5"], "die=2d10")
    for row, line in zip(answer["rows"], lines, strict=True):
        for column, cell, written in zip(answer["dcs"], row["cells"], line[1:-2], strict=True):
            asked = {"bonus": int(line[0]), "dc": column["dc"], "hero_point": True, "aim": 2, "trials": 0}
            expected = mm.check(**asked, rules=mm.Rules(**house)).aim_reached
            assert cell["share"] == float(written) == pytest.approx(expected)


def test_the_boundary_is_ten_above_the_bonus_by_the_book():
    answer = rolls.odds("table", {"dc_step": 1})["answer"]
    for row in answer["rows"]:
        even = [each["dc"] for each, cell in zip(answer["dcs"], row["cells"], strict=True) if cell["even"]]
        assert max(even) == int(row["bonus"]) + 10
