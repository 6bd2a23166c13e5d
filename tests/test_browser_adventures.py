"""What the page's adventures are told."""

import json
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.browser.adventures import TRIALS, keys_of
from mmstats.browser.requests import answer, decoded, encoded

EXAMPLES = Path(__file__).parent.parent / "examples"
DOCKS = mm.Encounter(name="Docks", heroes="2 x pl8", villains="2 x pl7")
SHORT = mm.Adventure(
    name="Short",
    scenes=[
        mm.Scene(encounter=DOCKS, rest=2, award=1, must_win=False),
        mm.Scene(encounter=DOCKS.replace(name="Lair", villains="pl10")),
    ],
)


def asked(request, **given):
    reply = json.loads(answer(request, json.dumps(given)))
    return reply.get("value", reply)


def dropped(*names):
    files = [{"name": name, "data": encoded((EXAMPLES / name).read_bytes())} for name in names]
    return asked("reading.read", files=files)


def test_it_plays_as_the_package_does():
    told = asked("adventures.play", adventure=keys_of(SHORT), seed=4)
    expected = mm.adventure(SHORT, trials=TRIALS, seed=4)
    assert told["completed"]["simulated"] == expected.completed.simulated
    assert [each["won"] for each in told["scenes"]] == expected.table["won"].tolist()
    assert len(told["stories"]) == 2


def test_its_file_loads_as_the_same_adventure(tmp_path):
    file = asked("adventures.toml", adventure=keys_of(SHORT))
    (path := tmp_path / file["name"]).write_bytes(decoded(file["data"]))
    assert mm.load_adventure(path) == SHORT


def test_only_the_first_scene_needs_heroes_and_an_error_names_its_scene():
    table = keys_of(SHORT)
    del table["scenes"][1]["encounter"]["heroes"]
    assert asked("adventures.toml", adventure=table) == asked("adventures.toml", adventure=keys_of(SHORT))
    table["scenes"][1]["encounter"]["villains"] = [{"pl": -1}]
    assert "scene 2" in asked("adventures.toml", adventure=table)["error"]


def test_a_dropped_adventure_takes_its_scenes_from_the_files_dropped_with_it():
    (found,) = dropped("night.toml", "party.toml", "rescue.toml", "lone-boss.toml")
    assert found["adventure"] == asked("adventures.example")


@pytest.mark.parametrize("missing", ["party.toml", "rescue.toml"])
def test_a_scenes_file_that_was_not_dropped_is_named(missing):
    found = dropped(*sorted({"night.toml", "party.toml", "rescue.toml", "lone-boss.toml"} - {missing}))
    assert missing in next(each for each in found if each["name"] == "night.toml")["problem"]
