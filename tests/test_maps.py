"""The map of a field, and what results say of those who keep out of reach."""

import io
import math
import pickle
from random import Random

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.path import Path
from scenery import on_some_field

import mmstats as mm
from mmstats import plots
from mmstats.cli.app import run
from mmstats.fights.map_tags import MOST_TAGGED, Tags
from mmstats.fights.maps import Board, outline
from mmstats.panels import apart

BRAWL = mm.Encounter(heroes="2 x pl10", villains="pl11, 3 x pl3 minion", distance=90)
BRUTE = mm.Character(name="Brute", pl=10, toughness=35)
HAWK = mm.Character(name="Hawk", pl=10, aloft=True, attacks=[{"range": "ranged"}])


@pytest.fixture(autouse=True)
def closed():
    yield
    pyplot.close("all")


def played(encounter, trials=5):
    return mm.fight(encounter, trials=trials, seed=1)


def headings(ax):
    return [each.get_title("left") for each in ax.figure.axes]


@pytest.mark.parametrize("seed", range(25))
def test_tokens_stand_where_the_events_leave_them(seed):
    met = on_some_field(Random(seed))
    events, board = played(met).replay(0)._events, Board(met)
    names = {tag: name for name, tag in board.tags.of.items()}
    for number, panel in list(board.rounds(events).items())[1:]:
        so_far = [each for each in events if each.round <= number and each.event != "area"]
        for token in (each for each in panel.tokens if each.tag and each.kind != "task"):
            own = [each for each in so_far if each.fighter == names[token.tag]]
            assert not own or token.at == (own[-1].x, own[-1].y)
            last = [each.event for each in own if each.event in ("fall", "rise", "flee")][-1:]
            assert (token.label == "out", token.label == "fled") == (last == ["fall"], last == ["flee"])


def test_a_summoned_creature_is_shown_from_where_it_appears_and_a_sidekick_from_the_start():
    summons = [
        {"creature": {"name": name, "pl": 10}, how: True}
        for name, how in [("Imp", "heroic"), ("Kid", "present")]
    ]
    met = mm.Encounter(
        heroes=mm.Character(name="A", pl=10, summons=summons), villains="pl12", distance=300, tactics="simple"
    )
    events, board = played(met).replay(0)._events, Board(met)
    panels, tags = board.rounds(events), board.tags.of
    assert {each.tag for each in panels[0].tokens} == {*tags.values()} - {tags["A's Imp"]}
    came = next(each for each in events if each.event == "summoned")
    assert {each.tag: each.at for each in panels[came.round].tokens}[tags["A's Imp"]] == (came.x, came.y)


@pytest.mark.parametrize("shape", ["burst", "cloud", "cylinder", "cone", "line"])
@pytest.mark.parametrize("aloft", [False, True])
def test_an_outline_holds_whoever_is_caught(shape, aloft):
    caster = mm.Character(name="Caster", pl=12, attacks=[{"area": True, "shape": shape, "area_size": 1}])
    crowd = [HAWK.replace(aloft=aloft, pl=4)] * 8
    result, caught = played(mm.Encounter(heroes=caster, villains=crowd, distance=40, spread=9)), 0
    for number in range(5):
        for each in result.replay(number)._events:
            if each.event == "area":
                edge = Path(outline(each))
            elif each.event == "area dodge":
                caught += 1
                assert any(edge.contains_point((each.x, each.y), radius=slack) for slack in (0.7, -0.7))
    assert caught > 5


@pytest.mark.parametrize(
    ("shape", "size", "reaches", "square_feet"),
    [("cone", 60, 60, 1800), ("line", 30, 30, 180), ("cone", 60, 0, math.pi * 30**2)],
)
def test_the_size_of_an_outline(shape, size, reaches, square_feet):
    area = (
        played(BRAWL).replay(0)._events[0]._replace(detail=shape, amount=size, x=5, y=0, to_x=5, to_y=reaches)
    )
    x, y = np.transpose(outline(area))
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(square_feet, rel=0.01)


def test_tokens_on_one_spot_do_not_overlap():
    box = np.array([[-7.0, -7], [7, 14]])
    places = apart(np.full((MOST_TAGGED, 2), 20.0), [box] * MOST_TAGGED, (170, 150))
    gaps = abs(places[:, None] - places)
    assert (gaps < (14, 21)).all(axis=2).sum() == MOST_TAGGED
    assert (places + box[0] >= 0).all() and places[0].tolist() == [20, 20]


def test_tags_differ_and_a_crowd_has_none():
    heroes = [mm.Character(name=name, pl=5) for name in ("Ann", "Anna", "The Ant", "A", "??", "Ann B")]
    tags = Tags(mm.Encounter(heroes=heroes, villains="3 x pl5, 40 x pl2 minion", distance=30))
    given = [tag for tag in tags.of.values() if tag]
    assert len(given) == len(set(given)) == 9


def test_rounds_can_be_chosen_and_a_long_fight_loses_its_middle():
    walls = BRUTE.replace(toughness=23), BRUTE.replace(name="Wall", toughness=23, regeneration=20)
    replay = played(mm.Encounter(heroes=walls[0], villains=walls[1], distance=30)).replay(0)
    last = replay.rounds
    assert last > 13
    assert headings(replay.plot()) == [f"Round {each}" for each in (*range(1, 10), last - 2, last - 1, last)]
    assert headings(pickle.loads(pickle.dumps(replay)).plot([2, 0])) == ["The opening", "Round 2"]
    ax = pyplot.subplots()[1]
    assert replay.plot(3, ax=ax) is ax
    for rounds, words in [(101, "from 0 to"), ([], "1 to 12"), (range(10**12), "1 to 12"), ("all", "whole")]:
        with pytest.raises(mm.InputError, match=words):
            replay.plot(rounds)


def test_names_stay_text():
    odd = BRAWL.replace(name=r"$\bad$", heroes=[mm.Character(name=r"_$\frac$", pl=10)])
    result = played(odd)
    for ax in (result.replay(0).plot(1), result.plot("field")):
        assert any(r"_\$\frac\$" in each.get_text() for each in ax.figure.legends[0].get_texts())
        plots.save(ax.figure, io.BytesIO(), "svg")


def test_there_is_no_map_without_a_field():
    result = played(BRAWL.replace(distance=None))
    for draw in (result.replay(0).plot, lambda: result.plot("field")):
        with pytest.raises(mm.InputError, match=r"no field.*--distance"):
            draw()


def test_an_adventure_has_a_map_for_each_scene_on_a_field():
    easy, deadly = (BRAWL.replace(villains=each) for each in ("pl1", "4 x pl20"))
    scenes = {"Yard": easy, "Hall": easy.replace(distance=None), "Roof": deadly, "Sky": easy}
    night = mm.Adventure(
        scenes=[mm.Scene(encounter=each.replace(name=name)) for name, each in scenes.items()]
    )
    replay = mm.adventure(night, trials=5, seed=1).replay(0)
    titles = [replay.plot(1, scene=scene).figure.texts[0].get_text() for scene in (None, "yard")]
    assert titles == ["Roof: adventure 0", "Yard: adventure 0"]
    for scene, words in [("Hall", "no field"), ("Sky", "ends before"), ("Cellar", "unknown scene")]:
        with pytest.raises(mm.InputError, match=words):
            replay.plot(scene=scene)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--distance 60 --replay 0 --chart map --map-rounds 0..1", "Wrote"),
        ("--distance 60 --example win --chart map", "Wrote"),
        ("--distance 60 --chart field", "Wrote"),
        ("--distance 60 --chart map", "--replay K"),
        ("--distance 60 --replay 0 --map-rounds 1", "--chart map"),
        ("--replay 0 --chart map", "no field"),
    ],
)
def test_the_command_line(options, words, tmp_path, capsys):
    file = tmp_path / "map.png"
    status = run([*f"fight --heroes pl12 --villains pl8 --trials 20 {options} --plot".split(), str(file)])
    assert words in " ".join(capsys.readouterr().err.split())
    assert (status == 0) == file.exists() == (words == "Wrote")


def test_a_stalemate_names_the_flyer_whom_nobody_reaches():
    met = mm.Encounter(heroes=BRUTE, villains=HAWK, distance=60, tactics="simple")
    result = played(met, 50)
    assert "never drop Hawk (it flies too high for Brute)" in result.advice
    assert "Brute: seldom gets to attack, since Hawk keeps out of reach." in result.warnings
    for reached in (met.replace(ceiling=5), met.replace(heroes=BRUTE.replace(leaping=6))):
        result = played(reached.replace(villains=HAWK.replace(toughness=40)), 50)
        assert "never drop Hawk (their attacks are too weak" in result.advice
        assert "seldom" not in " ".join(result.warnings)
