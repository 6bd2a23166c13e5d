"""Adventures: what carries over, against values worked by hand, and every door to them."""

import json
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from fighting import dummy, error_of, fighter, some_side
from pypdf import PdfReader
from scenery import some_scene

import mmstats as mm
from mmstats.cli.app import run

EXAMPLES = Path(__file__).parent.parent / "examples"
NIGHT, TRIALS = str(EXAMPLES / "night.toml"), 20_000
ONE_ROUND = {"name": "Time", "when": "round > 1", "result": "win"}


def fight_of(heroes, villains=None, tactics="simple", **fields):
    return mm.Encounter(heroes=heroes, villains=villains or dummy(), tactics=tactics, **fields)


def pause(heroes, **fields):
    """A scene that is won before anyone acts."""
    return mm.Scene(encounter=fight_of(heroes, endings=[ONE_ROUND | {"when": "1"}]), **fields)


def played(*scenes, trials=TRIALS, **settings):
    return mm.adventure(mm.Adventure(scenes=scenes), trials=trials, seed=1, **settings)


def near(found, chance):
    return abs(float(found) - chance) < 4 * error_of(chance, TRIALS)


def after(hero, *others, **fields):
    """The first hero's state after a pause."""
    party = [hero, *others]
    return played(pause(party, **fields), pause(party)).party.loc["Scene 2"].iloc[0]


def test_chances_multiply_where_nothing_carries_over():
    race = fight_of(fighter("A", {"rank": 60}), endings=[ONE_ROUND | {"result": "loss"}])
    result = played(race, race, race)
    assert near(result.win, 0.55**3)
    assert all(map(near, result.table.reached, [1, 0.55, 0.55**2]))
    assert all(map(near, result.table.ends_here, [0.45, 0.55 * 0.45, 0.55**2 * 0.45]))
    assert result.table.won.tolist()[:2] == result.table.reached.tolist()[1:]
    assert result.endings.simulated["Scene 1", "Time"] == pytest.approx(result.table.ends_here.iloc[0])


def test_a_scene_that_need_not_be_won_ends_nothing():
    race = fight_of(fighter("A", {"rank": 60}), endings=[ONE_ROUND | {"result": "loss"}])
    result = played(mm.Scene(encounter=race, must_win=False), race)
    assert result.table.reached.tolist() == [1, 1]
    assert near(result.win, 0.55**2)
    assert near(result.completed, 0.55)
    assert result.verdict == "hard"


def test_the_first_scene_is_the_fight_of_that_seed():
    met = mm.load_encounter(EXAMPLES / "lone-boss.toml")
    assert played(met, trials=3000).win.simulated == mm.fight(met, trials=3000, seed=1).win.simulated


def test_three_rounds_in_three_scenes_are_three_rounds_in_one():
    attacker, hero = fighter("B", {"rank": 14}), dummy("A", hero_points=1, advantages=["Luck"])
    beating = fight_of(hero, attacker, endings=[ONE_ROUND])
    whole = mm.fight(beating.replace(endings=[ONE_ROUND | {"when": "round > 3"}]), trials=10 * TRIALS, seed=2)
    assert near(played(beating, beating, beating).win, whole.win)


@pytest.mark.parametrize(
    ("rest", "staggered", "bruises", "fatigue"),
    [(0, 1, 3, 2), (1, 0, 3, 2), (3, 0, 1, 2), (59, 0, 0, 2), (60, 0, 0, 1), (120, 0, 0, 0)],
)
def test_rest_removes_the_worst_first(rest, staggered, bruises, fatigue):
    state = after(dummy("A", bruises=3, staggered=True, fatigue=2), rest=rest)
    assert (state.staggered, state.bruises, state.fatigue) == (staggered, bruises, fatigue)


def test_regeneration_works_in_a_rest_and_a_construct_needs_it():
    assert after(dummy("A", bruises=9, regeneration=2), rest=2).bruises == 3
    robot = mm.Character(name="A", pl=10, stamina="absent", bruises=9)
    assert after(robot, rest=5).bruises == 9
    assert after(robot.replace(regeneration=1), rest=5).bruises == 4


def test_a_healer_works_in_a_rest_until_it_fails():
    # Healing 4 succeeds on 15 faces, and the minute itself takes the other bruise.
    assert near(after(dummy("A", bruises=2), dummy("C", healing=4), rest=1).bruises, 0.25)
    assert after(dummy("A", bruises=2), dummy("C", healing=4)).bruises == 2


def test_awards_add_up_and_minions_get_none():
    assert after(dummy("A", hero_points=2), award=3).hero_points == 5
    assert after(dummy("A", minion=True), award=3).hero_points == 0


def test_an_award_can_be_spent_by_one_who_began_with_none():
    hero = dummy("A", advantages=["Inspire"])
    brawl = fight_of([hero, fighter("C")], fighter("B", {"rank": 16}), "typical")
    assert "A spends a hero point" in "".join(
        played(pause([hero, fighter("C")], award=1), brawl, trials=20).replay(number) for number in range(20)
    )


def test_the_fallen_stay_down_without_rest():
    doom = fight_of(dummy("A"), fighter("B", {"rank": 60, "range": "perception"}))
    result = played(mm.Scene(encounter=doom, must_win=False), fight_of(dummy("A")), trials=50)
    assert result.party.out.tolist() == [0, 1]
    assert result.endings.simulated["Scene 2", "Heroes defeated"] == 1
    assert "A starts Scene 2 out of the fight" in result.warnings[0]
    assert "A is incapacitated, with" in result.replay(0).partition("Scene 2")[2]
    rested = played(mm.Scene(encounter=doom, must_win=False, rest=1), pause(dummy("A")), trials=50)
    assert rested.party.out.tolist() == [0, 0]


def test_the_game_masters_payments_and_forbidden_points_carry_over():
    hero = fighter("A", {"rank": 60, "range": "perception"}, hero_points=1, tactics={"never": "Hero points"})
    result = played(fight_of(hero, gm_rerolls=0), pause(hero), trials=50)
    assert result.party.hero_points.tolist() == [1, 1]
    paying = played(fight_of(fighter("A", {"rank": 15}), gm_rerolls=1), pause(hero), trials=500)
    assert paying.party.hero_points.iloc[1] > 0.9


def test_later_scenes_stage_the_party_and_say_whom_they_lose():
    late = fight_of(
        [fighter("A", arrives=3), fighter("Guest")],
        tasks=[{"name": "Lift", "by": "Guest", "skill": "strength", "dc": 5}],
    )
    result = played(pause(fighter("A", flees="round > 1")), late, trials=5)
    assert "A arrives." in result.replay(0)
    assert "A flees." not in result.replay(0)
    assert "Guest" not in result.replay(0)
    assert any("in place of its own Guest" in note for note in result.notes)


def test_experts_keep_points_for_the_scene_that_needs_them():
    party = [fighter(name, hero_points=2) for name in "ACD"]
    warm_up, boss = (fight_of(party, foes, hero_tactics="expert") for foes in ("3 x pl8", "pl15"))
    result = played(mm.Scene(encounter=warm_up, rest=30), boss, trials=3000)
    lavish = mm.fight(warm_up, trials=3000, seed=1).hero_points_spent
    assert 6 - result.table.hero_points.iloc[1] < lavish / 2
    assert result.table.fatigue.iloc[1] == 0
    assert any("The experts" in note for note in result.notes)
    short = played(mm.Scene(encounter=warm_up, rest=30), boss, trials=2)
    assert short._spending == result._spending
    assert str(short.replay(1)) == str(result.replay(1))


def test_advice_tells_wear_from_a_hard_scene():
    even = fight_of("2 x pl10", "2 x pl10")
    worn = played(mm.Scene(encounter=fight_of("2 x pl10", "3 x pl8"), must_win=False), even)
    assert "goes wrong most in Scene 2" in worn.advice
    assert "More rest" in worn.advice
    rested = played(mm.Scene(encounter=fight_of("2 x pl10", "pl2"), rest=99), even)
    assert "the scene itself" in rested.advice


@pytest.mark.parametrize("seed", range(25))
def test_workers_and_replays_agree_on_random_adventures(seed, monkeypatch):
    monkeypatch.setattr("mmstats.adventures.thrift._TRIALS", 100)  # Whatever the experts keep will do.
    random = Random(seed)
    first = some_scene(random)
    later = [first, first._with_sides(None, villains=some_side(random)), some_scene(random)]
    scenes = [
        mm.Scene(
            encounter=each, rest=random.choice([0, 1, 70]), award=random.randint(0, 1), must_win=seed % 3 > 0
        )
        for each in (first, random.choice(later), random.choice(later))
    ]
    result = played(*scenes, trials=12, workers=1)
    replays = [result.replay(number) for number in range(12)]
    assert sum(each.outcome == "win" for each in replays) == round(12 * result.completed)
    ends = [row["scene"] for each in replays for row in each._frame.records() if row["event"] == "end"]
    assert list(map(ends.count, result.table.index)) == (12 * result.table.reached).round().tolist()
    if seed < 3:
        assert played(*scenes, trials=2500, workers=1).party.equals(
            played(*scenes, trials=2500, workers=3).party
        )


def test_examples_by_outcome_and_by_scene():
    result = mm.adventure(mm.load_adventure(NIGHT), trials=300, seed=1)
    assert [result.example(word).outcome for word in ("win", "loss")] == ["win", "loss"]
    ferry = result.example("the ferry at the weir").events.query("event == 'end'")
    assert ferry.result.iloc[1] != "win"
    with pytest.raises(mm.InputError, match="no loss was played"):
        played(pause(dummy("A")), trials=5).example("loss")


def test_an_adventure_survives_saving(tmp_path):
    night = mm.load_adventure(NIGHT)
    ruled = night.scenes[0].encounter.replace(rules={"custom": {"changes": "turns", "to": "2"}})
    night = night.replace(scenes=[*night.scenes, {"encounter": ruled, "must_win": False}])
    mm.save(night, tmp_path / "night.toml")
    assert mm.load_adventure(tmp_path / "night.toml") == night == mm.Adventure(**night.to_dict())
    with pytest.raises(mm.InputError, match="a roster cannot hold an adventure"):
        mm.save(night, tmp_path / "night.csv")


def test_a_file_as_people_type_it(tmp_path):
    (tmp_path / "foes.toml").write_text('villains = "pl9"\nname = "Lair"')
    typed = '[[Scenes]]\nHeroes = “pl10”\nvillains = "pl8"\nRest = 2\n\n'
    typed += '[[scenes]]\nfile = "foes.toml"\n"Must Win" = false'
    (tmp_path / "night.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-16"))
    first, second = mm.load_adventure(tmp_path / "night.toml").scenes
    assert (first.rest, second.must_win, second.encounter.name) == (2, False, "Lair")
    assert second.encounter.heroes == first.encounter.heroes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('heroes = "pl10"\nvillains = "pl10"', "it has no scenes"),
        ("scenes = []", "scenes is empty"),
        ('[[scenes]]\nvillains = "pl10"', r"scenes\[1\]: heroes is empty"),
        ('[[scenes]]\nheroes = "pl1"\nvillains = "pl1"\nrset = 1', "rest"),
        ('[[scenes]]\nheroes = "pl1"\nvillains = "pl1"\nrest = -1', "rest must be"),
        ('[[scenes]]\nfile = "night.toml"', "it is an adventure"),
        ('[[scenes]]\nfile = "gone.toml"', "gone.toml"),
        ("scenes = [3]", "a scene must be a table"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, text, cause):
    (tmp_path / "night.toml").write_text(text)
    with pytest.raises(mm.InputError, match=cause):
        mm.load_adventure(tmp_path / "night.toml")


def test_the_command(tmp_path, capsys):
    words = ["adventure", NIGHT, "--trials", "200", "--seed", "1"]
    assert run([*words, "--format", "json", "--replay", "3", "--heroes", "4 x pl12"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert [row["hero"] for row in data["party"][:2]] == ["PL 12 #1", "PL 12 #2"]
    assert data["replay"]["events"][0]["scene"] == "Trouble at the docks"
    assert (
        run([*words, "--out", str(tmp_path / "a.csv"), "--plot", str(tmp_path / "a.svg"), "--chart", "party"])
        == 0
    )
    assert pd.read_csv(tmp_path / "a.csv").reached[0] == 1
    assert run([*words, "--rule", "attack = value - 20; who=heroes"]) == 0
    assert "overwhelming" in capsys.readouterr().out
    assert run(["fight", NIGHT]) == 2
    assert "mmstats adventure" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["adventure", "report"])
def test_the_report(command, tmp_path):
    assert run([command, NIGHT, "--trials", "200", "--seed", "1", "--out", str(tmp_path / "a.pdf")]) == 0
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert all(words in text for words in ("The party at each door", "The ferry at the weir", "A usual loss"))
