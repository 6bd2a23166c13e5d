"""The house rules that the page offers, and the field that each error goes to."""

import tomllib

import pytest
from test_custom_fights import RECIPES as MANUAL

import mmstats as mm
from mmstats.browser import rules
from mmstats.browser.encounters import encounter_of, example
from mmstats.browser.recipes import RECIPES
from mmstats.rules.custom import MOST_RULES, WORDS_KNOWN
from mmstats.rules.options import DEFAULTS

SCENE = example("leader-and-minions") | {"tasks": [{"name": "Bob's door", "skill": "Athletics", "dc": 15}]}
SOUND = {"changes": "attack", "to": "value + 1"}


def test_the_recipes_are_the_manuals():
    written = {title: tomllib.loads(text)["rules"]["custom"] for title, text in MANUAL.items()}
    assert {title: recipe.rules for title, recipe in RECIPES.items()} == written


def test_each_recipe_fits_the_encounter_in_hand():
    fitted = {each["title"]: {"custom": each["rules"]} for each in rules.recipes(SCENE)}
    for house in fitted.values():
        assert encounter_of(SCENE | {"rules": house}).rules == mm.Rules(**house)
        assert not any(rules.checked(house, SCENE)["custom"])
    assert fitted["A boss acts twice"]["custom"][0]["who"] == "The Tollkeeper"
    assert "who" not in rules.recipes()[0]["rules"][0]


def test_every_ruling_and_every_word_is_offered():
    offered = rules.catalogue()
    assert {each["name"] for each in offered["rulings"]} == DEFAULTS.keys() - {"custom"}
    assert mm.Rules(**{each["name"]: each["usual"] for each in offered["rulings"]}) == mm.Rules()
    for each in offered["changes"]:
        assert {word.partition("(")[0] for word, _ in each["words"]} == set(WORDS_KNOWN[each["value"]])
        for word, _ in each["words"]:
            mm.CustomRule(changes=each["value"], to=word)


@pytest.mark.parametrize(
    ("house", "name", "said"),
    [
        ({"critical_from": 20, "die": "3d6"}, "critical_from", "This must be a whole number from 3 to 18"),
        ({"critical_from": 15, "fumble_to": 17}, "fumble_to", "must be below the lowest roll"),
        ({"damage_track": "bruise/dazed"}, "damage_track", "This must end in staggered"),
        ({"damage_track": "bruise/sleepy"}, "damage_track", "Unknown condition 'sleepy'"),
        ({"die": "d12", "damage_dc": 10}, "die", "Unknown die 'd12'"),
        ({"dice": "3d6"}, "dice", "no such house rule"),
    ],
)
def test_a_rulings_error_goes_to_its_field(house, name, said):
    problems = rules.checked(house)["rulings"]
    assert problems.keys() == {name}
    assert said in problems[name]
    assert "_" not in problems[name]


@pytest.mark.parametrize(
    ("slip", "key", "said"),
    [
        ({"to": "valu + 1"}, "to", "Unknown word 'valu'. Did you mean 'value'? See the mark in: »valu« + 1"),
        ({"to": "natural"}, "to", "“natural” is not known here."),
        ({"to": " "}, "to", "Write a formula"),
        ({"to": "out('Nobody')"}, "to", "Unknown fighter 'Nobody'"),
        ({"who": "Nobody"}, "who", "Unknown fighter 'Nobody'"),
        ({"uses": -1}, "uses", "This must be a whole number"),
        ({"changes": "luck"}, "changes", "Unknown number 'luck'"),
        ({"when": 1}, "rule", "Unknown key"),
    ],
)
def test_a_custom_rules_error_goes_to_its_field(slip, key, said):
    sound, problems = rules.checked({"custom": [SOUND, SOUND | slip]}, SCENE)["custom"]
    assert (sound, problems.keys()) == ({}, {key})
    assert problems[key].startswith(said)


def test_formulas_are_checked_while_the_encounter_cannot_be_played():
    found = rules.checked({"die": "3d6", "custom": SOUND | {"to": "1 / 2"}}, SCENE | {"villains": []})
    assert "//" in found["custom"][0]["to"]
    assert found["usual"] == {"critical_from": 16, "fumble_to": 5}


def test_a_rule_too_many_is_marked():
    *fitting, last = rules.checked({"custom": [SOUND] * (MOST_RULES + 1)})["custom"]
    assert not any(fitting)
    assert "at most" in last["rule"]
