"""The ready-made foes: legal, wholly modelled, as strong as their PL, and at home in any lineup."""

import json
import subprocess
import sys
from collections import Counter

import matplotlib.pyplot as plt
import pytest

import mmstats as mm
from mmstats.characters import limits
from mmstats.characters.archetypes import ARCHETYPES
from mmstats.characters.foes import ROLES, foes
from mmstats.cli.app import run
from mmstats.combat.setup.repertoires import unused
from mmstats.fights.not_modelled import omissions

FOES = list(foes().values())
NUMBERS = ("name", "bonus", "rank")
every_foe = pytest.mark.parametrize("foe", FOES, ids=lambda foe: foe.name)


def test_there_are_enough_of_every_role_and_level():
    assert len(FOES) >= 100
    assert {each.pl for each in FOES} == set(range(1, 19))
    assert {each.role for each in FOES} == set(ROLES)
    assert (FOES[0].role, FOES[-1].role) == ("minion", "mastermind")
    assert len({each.fights for each in FOES}) == len(FOES)


@every_foe
def test_a_foe_is_legal_and_wholly_played(foe):
    character = foe.character()
    assert (character.breaches, character.implied_pl) == ((), foe.pl)
    assert character.minion == (foe.role == "minion")
    assert foe.tags and foe.fights.endswith(".")
    fielded = mm.Encounter(heroes="pl10", villains=[character], distance=30)
    assert not list(omissions(fielded))
    assert unused(fielded)[1] == []


def plain(pl, minion):
    attacks = [mm.Attack(name="Blow"), mm.Attack(name="Beam", range="ranged", descriptors=["energy"])]
    return mm.Character(pl=pl, minion=minion, hero_points=0, attacks=attacks)


@every_foe
def test_a_foe_is_about_as_strong_as_its_pl(foe):
    """Each side has a plain partner, so that helping an ally counts."""
    character = foe.character()
    partner = plain(foe.pl, character.minion)

    def lead_over(pl):
        sides = {"heroes": [plain(pl, character.minion), partner], "villains": [character, partner]}
        fight = mm.fight(mm.Encounter(**sides), trials=400, seed=3, workers=1)
        return fight.loss - fight.win

    assert lead_over(max(foe.pl - 2, 0)) > 0 > lead_over(foe.pl + 2)


def test_no_two_are_one_block_at_different_levels():
    def shape(foe):
        character = foe.character()
        cosmetic = ("name", "pl", "strength", "stamina", "agility", "dexterity", "fighting", "intellect")
        cosmetic += ("awareness", "presence", "dodge", "parry", "fortitude", "toughness", "will", "attacks")
        attacks = [
            (
                sorted((key, str(value)) for key, value in each.to_dict().items() if key not in NUMBERS),
                each.rolled and each.rank - each.bonus,
            )
            for each in character.attacks
        ]
        powers = sorted(set(foe.traits) - set(cosmetic))
        return str((attacks, powers, character.advantages, character.toughness - character.dodge))

    counts = Counter(map(shape, FOES))
    assert [each.name for each in FOES if counts[shape(each)] > 1] == []


def test_between_them_they_use_most_of_what_is_modelled():
    attacks = [attack for foe in FOES for attack in foe.traits["attacks"]]
    assert len({key for each in attacks for key in each}) > 0.85 * len(mm.Attack._fields)
    assert len({key for foe in FOES for key in foe.traits}) > 0.7 * len(mm.Character._fields)


@every_foe
def test_a_name_works_in_a_lineup_at_any_pl(foe):
    assert mm.lineup(foe.name) == [foe.character()]
    assert foe.name.lower() not in ARCHETYPES
    for pl in (1, 20):
        (rescaled,) = mm.lineup(f"{foe.name.upper()} pl{pl}")
        assert (rescaled.name, rescaled.pl) == (foe.name, pl)
        assert not list(limits.rank_breaches(rescaled))


def test_a_lineup_mixes_foes_with_counts_plurals_and_archetypes():
    side = mm.lineup("2 scrapline curs, final audit pl12 and brick pl9; Peat Thegn minion x2")
    assert [(each.name, each.pl, each.minion) for each in side] == [
        *[(f"Scrapline Cur {number}", 3, True) for number in (1, 2)],
        *[("The Final Audit", 12, False), ("Brick", 9, False)],
        *[(f"Peat Thegn {number}", 9, True) for number in (1, 2)],
    ]


@pytest.mark.parametrize("text", ["Peat Thane", "Peat Thane pl9"])
def test_a_slip_in_a_name_gets_a_hint(text):
    with pytest.raises(mm.InputError, match="The bestiary has 'Peat Thegn'"):
        mm.lineup(text)


def test_a_file_with_a_foes_name_is_still_that_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Peat Thegn").mkdir()
    mm.save(mm.Character(name="Mine", pl=4), "Peat Thegn/mine.toml")
    assert mm.Encounter(heroes="pl4", villains="Peat Thegn").villains[0].name == "Mine"
    assert run(["sheet", "Peat Thegn"]) == 0
    assert "Mine" in capsys.readouterr().out


def test_other_lineups_do_not_read_the_bestiary():
    code = (
        "from mmstats.cli.app import run; from mmstats.characters.foes import foes;"
        "assert run(['attack', '--from', 'brick pl10', '--target', 'pl9', '--trials', '0']) == 0;"
        "assert not foes.cache_info().currsize"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_list_is_filtered_and_drawn():
    assert list(mm.bestiary().columns) == ["name", "pl", "role", "tags", "fights"]
    found = mm.list_foes(tags=["Robot", "undead"], roles="brute", pl=range(8, 10))
    assert list(found["name"]) == [each.name for each in found] == ["Forklift Goliard", "Peat Thegn"]
    assert found.to_dict()["table"][0]["tags"] == ["robot", "tech"]
    assert "dreads fire" in str(found)
    assert [each.get_text() for each in found.plot().get_yticklabels()] == ["brute"]
    plt.close("all")
    assert "No foe fits" in str(mm.list_foes(pl=40))
    with pytest.raises(mm.InputError, match="Did you mean 'robot'"):
        mm.bestiary(tags="robots")


def test_the_commands_take_names_and_list_them(capsys):
    assert run(["bestiary", "--tags", "robot", "--pl", "1..3", "--format", "json"]) == 0
    assert [row["name"] for row in json.loads(capsys.readouterr().out)["table"]] == [
        "Rivet Mite",
        "Parcel Buzzer",
    ]
    assert run(["fight", "--heroes", "pl3", "--villains", "2 x Rivet Mite", "--trials", "10", "--full"]) == 0
    assert "Rivet Mite 2" in capsys.readouterr().out
