"""Versions of a scene: what can be varied, and what becomes of the names in it."""

import random
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.characters.presets import with_preset
from mmstats.characters.variants import dial_named, varied
from mmstats.tools.duelling import duel

SCENE = mm.load_encounter(Path(__file__).parent / "data" / "scene.toml")


def told(encounter, words):
    return any(words in note for note in encounter._order_notes)


def test_each_number_of_a_scene_can_be_varied():
    changes = {"Ringer.arrives": 5, "cut the rope.DC": 25, "Cut the rope.successes": 2, "gm_rerolls": 1}
    changes |= {"The bell tolls.round": 12, "Hardy.uses": 1, "heroes.bruises": 4, "Sexton.fatigue": 2}
    version = varied(SCENE, changes | {"Verger.count": 5, "Escalation.on": False})
    assert {name: dial_named(name).reading(version) for name in changes} == changes
    assert version.endings[0].when == "round > 12 and not done('Cut the rope')"
    assert ([each.name for each in version.rules.custom], len(version.bystanders)) == (["Hardy"], 5)
    assert not version._order_notes
    assert varied(SCENE, {"The bell tolls.on": False, "The bell tolls.round": 3}).endings == ()


@pytest.mark.parametrize(
    ("when", "moved"),
    [
        ("8 <= round", "3 <= round"),
        ("out('Ringer') > 8 or round == 8", "out('Ringer') > 8 or round == 3"),
        (
            "not round or (round)>10 and out('Sexton') or round > 10",
            "not round or (round)>3 and out('Sexton') or round > 3",
        ),
        ("2 < round < 8", None),
        ("round + 1 > 8", None),
    ],
)
def test_a_clock_is_the_one_number_that_round_is_compared_with(when, moved):
    scene = SCENE.replace(endings={"name": "End", "when": when, "result": "win"})
    if moved:
        assert varied(scene, {"End.round": 3}).endings[0].when == moved
    else:
        with pytest.raises(mm.InputError, match="compares round with one number"):
            varied(scene, {"End.round": 3})


def test_a_slip_in_what_is_varied_gets_the_nearest_name():
    for name, meant in {
        "Cut the rop.dc": "Cut the rope",
        "Hardy.use": "uses",
        "gm_reroll": "gm_rerolls",
    }.items():
        with pytest.raises(mm.InputError, match=f"Did you mean '{meant}'"):
            varied(SCENE, {name: 2})


def test_another_pl_keeps_a_fighters_part():
    version = varied(SCENE, {"hero_pl": 12, "villain_pl": 14})
    for key in ("bruises", "staggered", "fatigue", "arrives", "flees"):
        assert [getattr(each, key) for each in version.fighters] == [
            getattr(each, key) for each in SCENE.fighters
        ]
    assert (version.bystanders, version.rules) == (SCENE.bystanders, SCENE.rules)


def test_names_follow_a_fighter_that_is_named_by_its_pl():
    scene = mm.Encounter(
        heroes="pl10",
        villains=["pl12", {"pl": 4, "count": 2, "flees": "out('PL 12')", "arrives": "bruises('pl 4') > 1"}],
        tasks={"name": "Work", "by": "PL 12", "skill": "Stealth", "dc": 9},
        endings={"when": "out('PL 12')", "result": "win"},
        rules={"custom": {"changes": "turns", "to": "1 + staggered('PL 12')", "who": "PL 12"}},
    )
    # The minions take the name that the boss had.
    version = varied(scene, {"villain_pl": 20})
    assert (version.villains[1].flees, version.villains[2].arrives) == (
        "out('PL 20')",
        "bruises('PL 12') > 1",
    )
    assert (version.tasks[0].by, version.endings[0].when) == ("PL 20", "out('PL 20')")
    assert (version.rules.custom[0].who, version.rules.custom[0].to) == ("PL 20", "1 + staggered('PL 20')")
    assert told(version, "follow a fighter")


def test_a_name_that_comes_apart_counts_all_whom_it_meant():
    scene = mm.Encounter(
        heroes="pl10", villains="pl10", endings={"when": "2 * out('PL 10')", "result": "win"}
    )
    assert varied(scene, {"villain_pl": 11}).endings[0].when == "2 * (out('PL 10') + out('PL 11'))"


def test_a_count_of_zero_counts_as_zero():
    version = varied(SCENE, {"Sexton.count": 0, "Verger.count": 0})
    assert version.villains[0].flees == "(0) or out('Ringer') >= 4"
    assert ([each.name for each in version.rules.custom], version.bystanders) == (["Escalation"], ())
    assert told(version, "no Sexton, formulas count 0") and told(version, "'Hardy' is left out")


def test_a_scene_holds_for_another_party():
    scene = SCENE.replace(endings={"name": "Lost", "when": "not standing('Nettlewick')", "result": "loss"})
    version = varied(scene, {"heroes": "3 x pl10"})
    assert (version.endings[0].when, version.tasks[0].by) == ("not (1)", None)
    assert told(version, "standing and unhurt") and told(version, "the hero who is best at it does it")


def test_a_task_that_nobody_can_do_is_never_done():
    skilled = mm.Character(name="Ann", pl=10, skills={"Technology": 5})
    scene = SCENE.replace(heroes=skilled, tasks=SCENE.tasks[0].replace(by=None, skill="Technology"))
    version = varied(scene, {"heroes": "pl10"})
    assert (version.tasks, version.endings[0].when) == ((), "round > 8 and not (0)")
    assert told(version, "nobody is there to do it")


def test_a_villains_task_passes_to_the_best_of_other_villains():
    scene = SCENE.replace(tasks=SCENE.tasks[0].replace(by="Sexton"))
    others = [mm.Character(name=name, pl=5, skills={"Athletics": len(name)}) for name in ("Al", "Barbara")]
    assert varied(scene, {"villains": others}).tasks[0].by == "Barbara"
    assert varied(scene, {"Sexton.count": 0}).tasks == ()


def test_no_mix_of_changes_breaks_a_scene(tmp_path):
    draw = random.Random(2)
    scene = SCENE.replace(
        hero_tactics={"attack_first": "Sexton", "guard": "Verger"},
        endings=[
            *SCENE.endings,
            {"when": "out('bystanders') + fled('Ringer 6') + out('Keelhaul')", "result": "loss"},
        ],
    )
    choices = {"party_size": [1, 5], "villain_count": [1, 3, 12], "villain_pl": [3, 15], "gm_rerolls": [0, 4]}
    choices |= {
        "heroes": ["2 x pl9"],
        "bystanders": [None, "pl1"],
        "Ringer.count": [1, 9],
        "Hardy.uses": [None],
    }
    for _ in range(60):
        changes = {name: draw.choice(values) for name, values in choices.items() if draw.random() < 0.4}
        version = with_preset(varied(scene, changes), "expert")
        mm.save(version, tmp_path / "version.toml")
        assert mm.load_encounter(tmp_path / "version.toml") == version, changes


def test_a_duel_leaves_out_the_scene_and_says_so():
    rules = SCENE.rules.replace(
        custom=[*SCENE.rules.custom, {"changes": "rank", "to": "value + done('Lamp')"}]
    )
    staged = duel(SCENE.villains[1], SCENE.heroes[0], None, rules)
    assert not staged._is_scene
    assert [each.to for each in staged.rules.custom] == ["value + min(round - 1, 6)", "value + (0)"]
    for words in (
        "Ringer 1 arrives and flees is left out",
        "Nettlewick starts with 1 bruise",
        "'Hardy' is left",
    ):
        assert told(staged, words)
