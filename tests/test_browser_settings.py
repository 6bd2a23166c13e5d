"""What the web app's settings ask: every problem at its place, and offers that can all be played."""

import json

import pytest

from mmstats.browser import scene_starters, setting_words, settings
from mmstats.browser.encounters import encounter_of, example
from mmstats.browser.requests import answer
from mmstats.characters.field import field_of
from mmstats.characters.scenes import Task
from mmstats.errors import InputError

EXAMPLES = ["causeway", "leader-and-minions", "lone-boss", "rescue", "ringleader", "rival-team", "siege"]
SIDES = {
    "heroes": [{"name": "O'Dart", "pl": 10}, {"name": "Wall", "pl": 10}],
    "villains": [{"name": "Boss", "pl": 12}, {"name": "Thug", "pl": 5, "minion": True, "count": 3}],
}
TASK = {"name": "Bomb", "skill": "Athletics", "dc": 20}
ENDING = {"name": "Late", "when": "round > 3", "result": "loss"}


def boss(**keys):
    return {"villains": [SIDES["villains"][0] | keys, SIDES["villains"][1]]}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_has_no_problem_and_its_map_is_the_fights_opening(name):
    table = {"distance": 45} | example(name)
    review = settings.review(table)
    assert review["problems"] == {}
    pieces = [each for each in review["field"]["pieces"] if each["kind"] != "tasks"]
    field = field_of(encounter_of(table))
    assert [spot for each in pieces for spot in each["spots"]] == [each[:2] for each in field.starts]
    assert review["field"]["room"] == field.room


@pytest.mark.parametrize(
    ("change", "path", "words"),
    [
        ({"endings": [ENDING | {"when": "out('Bos')"}]}, "endings.0.when", "Did you mean 'Boss'"),
        ({"endings": [ENDING | {"when": "done('Bomb')"}]}, "endings.0.when", "done(»'Bomb'«)"),
        ({"endings": [ENDING | {"when": "staggered"}]}, "endings.0.when", "An ending is nobody's own"),
        ({"endings": [ENDING | {"when": ""}]}, "endings.0.when", "Say when"),
        ({"endings": [ENDING, ENDING]}, "endings.1.name", "already an ending"),
        ({"endings": {"When": "round > 3"}}, "endings.0.result", "Pick a result"),
        ({"tasks": [TASK | {"by": "Nobody"}]}, "tasks.0.by", "Unknown fighter"),
        ({"tasks": [TASK | {"dc": 2.5}]}, "tasks.0.dc", "The DC must be"),
        ({"tasks": [TASK | {"skill": "Juggling"}]}, "tasks.0.skill", "Unknown trait"),
        ({"tasks": [TASK, TASK]}, "tasks.1.name", "already a task"),
        (boss(arrives=0), "villains.0.arrives", "from 1 to"),
        (boss(flees="round = 2"), "villains.0.flees", "Write =="),
        (boss(tactics={"guard": "Wall"}), "villains.0.tactics.guard", "is a foe"),
        (boss(at=[400, 0]) | {"distance": 30, "room": 100}, "room", "at least 400"),
        ({"Hero Tactics": "clever"}, "hero_tactics.preset", "Unknown preset"),
        ({"tactics": {"opening": "Grab", "never": "Grab"}}, "orders", "Keep one"),
        ({"switches": ["at night"]}, "switches.at night", "Unknown switch"),
        ({"rules": {"custom": {"changes": "attack", "to": "out('X')"}}}, "rules", "Unknown fighter"),
        ({"spread": -1}, "spread", "whole number"),
    ],
)
def test_what_an_encounter_refuses_is_told_at_its_place(change, path, words):
    with pytest.raises(InputError):
        encounter_of(SIDES | change)
    problems = settings.review(SIDES | change)["problems"]
    assert list(problems) == [path]
    assert words in problems[path]


def test_several_problems_each_find_their_place_and_a_broken_fighter_keeps_its_name():
    endings = [ENDING | {"when": "round >"}, ENDING | {"name": "Won", "when": "out('Boss') and done('Bomb')"}]
    review = settings.review(
        SIDES
        | boss(dodge="high", flees="fled('Thugs')")
        | {"endings": endings, "tasks": [TASK | {"dc": None}]}
    )
    assert set(review["problems"]) == {"endings.0.when", "tasks.0.dc", "villains.0.flees"}
    assert review["said"] == {"endings.1.when": "Boss is out and “Bomb” is done"}


@pytest.mark.parametrize("value", [None, 3, "x", [], [3], [[]], {}, {"x": []}, [{"name": 3, "at": 1}]])
@pytest.mark.parametrize("key", ["heroes", "villains", "tactics", "tasks", "endings", "switches", "rules"])
def test_any_draft_gets_an_answer(key, value):
    given = {"encounter": SIDES | {"distance": 30, key: value}}
    for request, more in (
        ("settings.review", {}),
        ("scene_starters.starters", {}),
        ("settings.orders", {"holder": "tactics"}),
    ):
        assert "value" in json.loads(answer(request, json.dumps(given | more)))


def test_every_starter_and_phrase_can_be_played():
    table = SIDES | {"tasks": [TASK], "bystanders": [{"name": "Clerk", "pl": 0, "count": 2}]}
    made = scene_starters.starters(table)
    endings = [each["keys"] for each in made["endings"] if each["keys"]["when"]]
    assert len(encounter_of(table | {"endings": endings, "tasks": [TASK, made["task"]]}).endings) == 7
    assert made["flees"]["villains.1"] == "out('Boss')"
    phrases = [*made["own"], *(each for _, some in made["phrases"] for each in some)]
    for formula in [*made["flees"].values(), *(formula for _, formula in phrases)]:
        assert encounter_of(table | boss(flees=formula)).villains[0].flees == formula
    again = scene_starters.starters(table | {"endings": endings})
    assert again["endings"][0]["keys"]["name"] == "Time runs out 2"


def test_only_orders_that_can_be_obeyed_are_offered():
    offered = settings.orders(SIDES, "heroes.0.tactics")
    assert offered["attack_first"] == ["Boss", "Thug", "Thug 1", "Thug 2", "Thug 3"]
    assert offered["guard"] == ["Wall"]
    assert "Inspire" not in offered["opening"]
    for order, entries in settings.orders(SIDES, "villain_tactics").items():
        assert getattr(encounter_of(SIDES | {"villain_tactics": {order: entries}}).villain_tactics, order)


def test_switches_are_listed_with_those_who_have_them():
    table = SIDES | boss(conditional={"in darkness": {"concealment": "total"}})
    assert settings.review(table)["switches"] == [{"name": "in darkness", "holders": ["Boss"]}]


def test_formulas_follow_a_renamed_task_but_not_a_fighter_of_its_name():
    formulas = ["done('bomb') or out('Bomb')", "round >", "", "3"]
    assert settings.with_task_renamed(formulas, "Bomb", "Jo's") == [
        "done(\"Jo's\") or out('Bomb')",
        *formulas[1:],
    ]


def test_every_choice_has_words_and_every_trait_can_be_rolled():
    words = setting_words.vocabulary()
    assert all(option["label"] for choice in words["choices"] for option in choice["options"])
    assert all(Task(**TASK | {"skill": name}).skill.lower() == name.lower() for name in words["traits"])
