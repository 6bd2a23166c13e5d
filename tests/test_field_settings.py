"""The ways to ask for a field: files, options and tools; and what results say of it."""

import json
import shlex
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.characters.field import field_of
from mmstats.characters.variants import varied
from mmstats.cli.app import run
from mmstats.fights.batches import FightTask
from mmstats.parallel.checkpoints import Checkpoint

FILE = Path(__file__).parent / "data" / "field.toml"
YARD = mm.load_encounter(FILE)
PLAIN = mm.Encounter(heroes="pl10", villains="pl10", tactics="simple")
BLAST = mm.Encounter(heroes="4 x pl10", villains={"name": "Boss", "pl": 13, "attacks": [{"area": True}]})
FEW = {"trials": 200, "seed": 1, "workers": 1}
SIDES = "--heroes pl10 --villains pl10 --trials 100 --seed 1"


def told(result, words):
    return [note for note in result.notes if words in note]


def with_hero(**fields):
    return PLAIN.replace(heroes={"name": "Ann", "pl": 10} | fields)


@pytest.fixture
def mmstats(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def call(line, status=0):
        assert run(shlex.split(line)) == status
        return " ".join("".join(capsys.readouterr()).split())

    return call


def test_traits_are_listed_only_without_a_field():
    runner = with_hero(speed=3, advantages=["Move-by Action"], attacks=[{"reach": 5}])
    result = mm.fight(runner, **FEW)
    assert result.not_modelled == ("Ann: Speed 3, Move-by Action, Reach (only on a field)",)
    assert "uncertain" not in result.verdict
    assert mm.fight(with_hero(teleport=3), **FEW).stand_ins.trait.tolist() == ["Teleport 3"]
    fielded = mm.fight(with_hero(teleport=3, advantages=["Throwing Mastery"]).replace(distance=60), **FEW)
    assert (fielded.not_modelled, told(fielded, "field"), "uncertain" in fielded.verdict) == ((), [], False)


def test_on_a_field_there_is_no_exact_duel_and_no_flyer_to_place():
    assert mm.fight(PLAIN.replace(distance=0), **FEW).win.exact is None
    with pytest.raises(mm.InputError, match="with no field"):
        mm.fight(PLAIN.replace(distance=0), trials=0)
    flyer = with_hero(flight=3, attacks=[{"range": "ranged"}])
    assert told(mm.fight(flyer, **FEW), "aloft")
    result = mm.fight(flyer.replace(distance=60), **FEW)
    assert (result.win_aloft, result.win_grounded, told(result, "aloft")) == (None, None, [])
    assert "flat plane" in result.assumptions[0]
    assert "no map" not in str(result.assumptions)


@pytest.mark.parametrize(
    ("encounter", "reason"),
    [
        (BLAST, "areas"),
        (with_hero(flight=1), "flyers"),
        (with_hero(leaping=1), "speed"),
        (with_hero(attacks=[{"effect": "affliction", "conditions": ["hindered", "immobile"]}]), "snares"),
        (PLAIN.replace(villains="9 x pl4 minion"), "more than 8 close attackers"),
        (PLAIN.replace(villains="8 x pl4 minion"), None),
    ],
)
def test_one_note_suggests_a_field(encounter, reason):
    for result in (
        mm.fight(encounter, **FEW),
        mm.compare(encounter, hero_pl=[9, 10], **FEW),
        mm.sweep(mm.fight, encounter, hero_pl=[9, 10], **FEW),
        mm.adventure(mm.Adventure(scenes=[encounter, encounter]), **FEW),
    ):
        assert [f"with {reason}." in note for note in told(result, "--distance")] == [True] * bool(reason)
    assert not told(mm.compare(encounter, distance=[None, 30], **FEW), "--distance")


@pytest.mark.parametrize(
    ("encounter", "word"),
    [
        (PLAIN.replace(spread=15), "spread"),
        (PLAIN.replace(room=50, ceiling=10), "room and ceiling"),
        (with_hero(at=[0, 0]), "fighter's at"),
        (PLAIN.replace(tasks={"name": "Lock", "skill": "Athletics", "dc": 10, "at": [0, 0]}), "task's at"),
        (PLAIN.replace(hero_tactics={"movement": "straight"}), "movement"),
    ],
)
def test_what_needs_a_distance_is_not_ignored_in_silence(encounter, word):
    assert told(mm.fight(encounter, **FEW), word)
    assert told(mm.sweep(mm.fight, encounter, hero_pl=[9, 10], **FEW), word)
    assert not told(mm.fight(encounter.replace(distance=30), **FEW), word)


def test_tools_that_have_no_field_say_so():
    assert told(mm.matchups(YARD, trials=0), "Distance is ignored")
    for tool in (mm.effective_pl, mm.tradeoffs):
        result = tool(YARD.heroes[0], **FEW)
        assert (len(told(result, "without a field")), told(result, "--distance")) == (1, [])


def test_a_field_prints_and_saves(tmp_path):
    shown = " ".join(str(YARD).split())
    assert "120 feet apart, with 10 between neighbours. One can go 100 feet from the middle, and 40" in shown
    assert "Docker 1 starts at [50, -10]." in shown
    mm.save(YARD, tmp_path / "a.toml")
    assert mm.load_encounter(tmp_path / "a.toml") == YARD
    with pytest.raises(mm.InputError, match="roster cannot hold an encounter's tactics, distance"):
        mm.save(PLAIN.replace(distance=0), tmp_path / "a.csv")


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_characters_load_back_with_their_targets_given_or_not(tmp_path, ending):
    free, capped = (mm.Character(pl=8, attacks=[{"area": True, "targets": each}]) for each in (None, 3))
    alone = [YARD.heroes[0].replace(attacks=[each]) for each in YARD.heroes[0].attacks]
    characters = [free, capped, *alone, *YARD.fighters, mm.Character(pl=1, speed=25), free.replace(speed=-1)]
    mm.save(characters, tmp_path / f"a.{ending}")
    assert mm.load_characters(tmp_path / f"a.{ending}") == characters
    assert free != capped


def test_a_checkpoint_tells_fields_apart(tmp_path):
    fielded = BLAST.replace(distance=30)
    versions = [BLAST, fielded, *(varied(fielded, each) for each in ({"targets": 3}, {"spread": 5}))]
    checkpoint = Checkpoint(tmp_path / "a.jsonl", 1, False)
    assert len({checkpoint.key(FightTask.of(each, 10, 1)) for each in versions}) == len(versions)


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *(("at", cell, (-30, 15)) for cell in ("-30, 15", "[-30,15]", "(−30; +15)", "-30 15", "x=-30, y=15")),
        ("at", "-30 ft / 15 ft", (-30, 15)),
        ("speed", "4", 4),
        ("speed", "120 ft.", 2),
        ("speed", "fast", 0),
        ("reach", "10", 10),
        ("reach", "10 feet", 5),
        ("reach", "+10'", 10),
    ],
)
def test_cells_of_a_roster(column, cell, value):
    (found,) = mm.read_characters(f'name,pl,{column}\nAnn,10,"{cell}"')
    assert (getattr(found, column), bool(found.notes)) == (value, cell == "fast")


@pytest.mark.parametrize(
    ("columns", "cells", "words"),
    [
        ("at", "30", "no place in feet"),
        ("at", "the docks", "no place in feet"),
        ("area,shape", "yes,blob", "none of burst"),
        ("shape", "cone", "no area"),
        ("speed", "99999", "no rank"),
        ("reach", "long", "no length"),
        ("teleport", "yes", "no rank"),
        ("selective", "picky", "neither yes nor no"),
        ("shade,leading", "blue,yes", "Unknown columns"),
    ],
)
def test_a_rosters_own_columns_of_these_names_stop_nothing(columns, cells, words):
    (found,) = mm.read_characters(f"name,pl,{columns}\nAnn,10,{cells}")
    (plain,) = mm.read_characters(f"name,pl,area\nAnn,10,{'yes' * ('area' in columns)}")
    assert words in " ".join(found.notes)
    assert found.replace(notes=None) == plain


def test_a_place_is_for_one_scene(tmp_path):
    scenes = [with_hero(at=at).replace(distance=30) for at in ([5, 5], None, [-9, 0])]
    assert [each.heroes[0].at for each in mm.Adventure(scenes=scenes)._staged] == [(5, 5), None, (-9, 0)]
    (tmp_path / "a.toml").write_text(
        f'[[scenes]]\nfile = "{FILE.as_posix()}"\n[[scenes]]\nvillains = "pl8"\ndistance = 20\nroom = 10\n'
    )
    assert [each.heroes[0].at for each in mm.load_adventure(tmp_path / "a.toml")._staged] == [(-40, 20), None]


def test_lines_form_anew_and_the_room_grows_to_hold_them():
    more = varied(YARD, {"Skipjack.count": 2, "Docker.count": 2, "Foreman.count": 2})
    places = [(-40, 15), (-40, 25), (50, -5), (50, 5), (60, -5), (60, 5)]
    assert ([start[:2] for start in field_of(more).starts], more.room) == (places, 100)
    result = mm.compare(YARD, distance=[120, 400], **FEW)
    assert [each.encounter.room for each in result.fights.values()] == [100, 200]
    assert len(told(result, "widened")) == 1
    assert varied(YARD, {"distance": 400, "Foreman.count": 0}).room == 100
    crowded = mm.balance(PLAIN.replace(distance=20, room=10, villains="pl2 minion"), vary="count", **FEW)
    assert crowded.best.room > 10


@pytest.mark.parametrize(("vary", "step"), [("distance", 10), ("spread", 5), ("room", 10), ("ceiling", 5)])
def test_balance_goes_in_steps(vary, step):
    result = mm.balance(YARD.replace(distance=125), vary=vary, **FEW)
    assert getattr(result.best, vary) == result.value
    assert result.table.index.to_series().diff().min() == step
    assert not any((value - result.original) % step for value in result.table.index)
    with pytest.raises(mm.InputError, match="Give a distance"):
        mm.balance(PLAIN, vary=vary, **FEW)


def test_targets_can_be_varied():
    run = FEW | {"trials": 2000}
    wins = mm.sweep(mm.fight, BLAST, targets=[1, 3, 4], **run).table["simulated"].tolist()
    assert wins[0] > wins[1] == mm.fight(BLAST, **run).win.simulated > wins[2]
    assert mm.sweep(mm.fight, BLAST, **{"Boss.targets": [1, 3, 4]}, **run).table["simulated"].tolist() == wins
    for fighter in (None, "Boss"):
        assert mm.balance(BLAST, vary="targets", fighter=fighter, win=wins[2], **run).value == 4
    for name in ("targets", "heroes.targets"):
        with pytest.raises(mm.InputError, match="area attack"):
            varied(PLAIN, {name: 2})


def test_options_of_the_field(mmstats):
    mmstats(f"balance {SIDES} --distance 1,000 --spread 5 --room 600 --ceiling 0 --save a.toml")
    saved = mm.load_encounter("a.toml")
    assert (saved.distance, saved.spread, saved.room, saved.ceiling) == (1000, 5, 600, 0)
    assert "flat plane" in mmstats("fight a.toml --trials 100")
    assert "no distance and so no field" in mmstats("fight a.toml --trials 100 --distance none")
    assert "outside a room of 50 feet" in mmstats("fight a.toml --room 50", 2)
    assert "distance must be" in mmstats("fight a.toml --distance far", 2)
    assert "write 1000" in mmstats(f"compare {SIDES} --distance 1,000", 2)
    assert "for the report of an encounter" in mmstats("report pl10 --distance 30 --out a.pdf", 2)
    swept = json.loads(mmstats(f"sweep fight {SIDES} --distance none,30..60:30 --spread 5 --format json"))
    assert [row["distance"] for row in swept["table"]] == ["none", 30, 60]
    Path("b.toml").write_text('[[scenes]]\nheroes = "pl10"\nvillains = "pl8"\n[[scenes]]\nvillains = "pl9"')
    shown = mmstats("adventure b.toml --distance 30 --trials 100")
    assert "flat plane" in shown
    assert "no map" not in shown
