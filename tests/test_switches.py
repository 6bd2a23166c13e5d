"""Conditions that the table settles for a whole encounter."""

import json
import shlex

import pytest

import mmstats as mm
from mmstats.cli.app import run

DARK = "in darkness"
SHADE = mm.Character(name="Shade", pl=10, conditional={DARK: {"concealment": "total"}})
MOTH = mm.Character(name="Moth", pl=10, conditional={"In Darkness": {"protection": 2}, "angry": {"will": 14}})
CELLAR = mm.Encounter(heroes=[SHADE], villains="pl10")
FEW = {"trials": 400, "seed": 1}


def test_a_switch_reaches_everyone_who_has_it_and_comes_before_their_own():
    both = mm.Encounter(heroes=[SHADE], villains=[MOTH], switches=["IN DARKNESS"])
    assert (both.heroes[0].concealment, both.villains[0].toughness, both.villains[0].will) == (
        "total",
        12,
        10,
    )
    assert both.replace(switches=None).heroes == (SHADE,)
    lit = CELLAR.replace(heroes=[SHADE.replace(switched_on=[DARK])], switches={DARK: False})
    assert lit.heroes[0].concealment == "none"


def test_a_switch_reaches_what_is_summoned():
    caller = mm.Character(pl=8, summons=[{"creature": SHADE}])
    dark = CELLAR.replace(heroes=[caller], switches=DARK)
    assert dark.heroes[0].summons[0].creature.concealment == "total"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"switches": ["in darknes"]}, "Did you mean 'in darkness'"),
        ({"switches": [DARK], "heroes": "pl10"}, "nobody here has conditional traits"),
        ({"switches": {DARK: True, "In darkness": False}}, "set twice"),
        ({"switches": {DARK: 3}}, "switches.in darkness"),
    ],
)
def test_bad_switches_are_refused(fields, words):
    with pytest.raises(mm.InputError, match=words):
        CELLAR.replace(**fields)


def test_a_switch_is_compared_and_swept_both_ways():
    wins = [mm.fight(CELLAR.replace(switches={DARK: on}), **FEW).win.simulated for on in (False, True)]
    both = {f"{DARK}.on": [False, True]}
    compared = mm.compare(CELLAR, **both, **FEW).table
    assert compared.simulated.to_dict() == {f"{DARK} off": wins[0], f"{DARK} on": wins[1]}
    assert mm.sweep(mm.fight, CELLAR, **both, **FEW).table.simulated.tolist() == wins
    assert wins[1] > wins[0] + 0.1


def test_a_version_without_its_holder_drops_the_switch_and_says_so():
    pair = CELLAR.replace(heroes=["pl10", SHADE], switches=[DARK])
    assert "nobody has it" in str(mm.sweep(mm.fight, pair, party_size=[1, 2], **FEW))


def test_a_scene_keeps_its_switches_to_itself(tmp_path):
    def hidden(night):
        return [each.heroes[0].concealment == "total" for each in night._staged]

    assert hidden(mm.Adventure(scenes=[CELLAR.replace(switches=[DARK]), CELLAR])) == [True, False]
    night = mm.Adventure(scenes=[CELLAR, CELLAR.replace(switches={DARK: False}), CELLAR], switches=[DARK])
    mm.save(night, tmp_path / "night.toml")
    assert hidden(night) == hidden(mm.load_adventure(tmp_path / "night.toml")) == [True, False, True]
    assert not list(night._notes())
    with pytest.raises(mm.InputError, match="unknown switch 'rain'"):
        night.replace(switches=["rain"])


def test_files_and_commands_take_switches(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    dark = CELLAR.replace(switches=[DARK])
    for name, thing in {"lit": CELLAR, "dark": dark, "night": mm.Adventure(scenes=[CELLAR])}.items():
        mm.save(thing, f"{name}.toml")
    assert mm.load_encounter("dark.toml") == dark

    def answer(line):
        assert run(shlex.split(f"{line} --trials 400 --seed 1 --format json")) == 0
        return json.loads(capsys.readouterr().out)

    off, on = (mm.fight(each, **FEW).win.simulated for each in (CELLAR, dark))
    assert answer(f"fight lit.toml --switch '{DARK}'")["win"]["simulated"] == on
    assert answer(f"fight dark.toml --switch '{DARK}=off'")["win"]["simulated"] == off
    assert answer(f"adventure night.toml --switch '{DARK}'")["win"]["simulated"] > off + 0.1
    for command in ("compare", "sweep fight"):
        rows = answer(f"{command} lit.toml --switch '{DARK}=off,on'")["table"]
        assert [row["simulated"] for row in rows] == [off, on]
    for command in ("fight", "balance", "upgrades", "matchups", "compare", "sweep fight"):
        assert run(shlex.split(f"{command} lit.toml --switch rain")) == 2
        assert "unknown switch 'rain'" in capsys.readouterr().err
    for command in ("adventure night.toml", "report lit.toml --out a.pdf", "report night.toml --out a.pdf"):
        assert run(shlex.split(f"{command} --switch rain")) == 2
        assert "unknown switch 'rain'" in capsys.readouterr().err
