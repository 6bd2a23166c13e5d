"""Stat blocks and Foundry actors that we write, read back by our own readers."""

import json
import random
import re
from pathlib import Path

import pytest
from fighting import some_fighter

import mmstats as mm
from mmstats.characters.archetypes import ARCHETYPES
from mmstats.characters.foes import foes
from mmstats.characters.values import ranks
from mmstats.exporters.losses import losses

EXAMPLES = Path(__file__).parent.parent / "examples"
both = pytest.mark.parametrize("write", [mm.stat_block, mm.foundry_actor])
CIRCUMSTANCES = {
    "hero_points": 0,
    "skills": {"Ranged Combat: Create": 3},
    "aloft": True,
    "speed": -1,
    "reach": 7,
    "cover": "partial",
    "in_favored_environment": True,
    "surprised": True,
    "bruises": 2,
    "staggered": True,
    "fatigue": 2,
    "nullified": True,
    "arrives": 3,
    "flees": "round > 2",
    "at": (-30, 15),
    "protection_against": {"fire": 4},
    "weaknesses": ["silver", "bad music"],
    "not_modelled": ["Illusion 8"],
    "will": "immune",
    "half_immunities": ["laser", "physical damage"],
    "attacks": [],
    "tactics": mm.Tactics("expert", target="first", attack_first=["Ember, the Bold", "Gale"]),
}


def of_the_fighter(export):
    return [each for each in export.lost if not each.startswith(("Foundry ", "Sheets hold"))]


@both
def test_every_foe_reads_back_whole(write):
    assert {
        name: lost for name, foe in foes().items() if (lost := of_the_fighter(write(foe.character())))
    } == {}


@both
def test_the_bestiary_reads_back_from_one_file(write):
    assert of_the_fighter(write([foe.character() for foe in foes().values()])) == []


@both
@pytest.mark.parametrize("pl", [3, 10, 16])
def test_archetypes_and_plain_fighters_read_back_whole(write, pl):
    lineup = ", ".join([f"pl{pl}", f"2 x pl{pl} minion", *(f"{name} pl{pl}" for name in ARCHETYPES)])
    assert of_the_fighter(write(lineup)) == []


@both
@pytest.mark.parametrize(
    "name", ["party", "rival-team", "lone-boss", "leader-and-minions", "rescue", "siege"]
)
def test_the_examples_read_back_whole(write, name):
    assert of_the_fighter(write(mm.load_characters(EXAMPLES / f"{name}.toml"))) == []


@both
def test_random_fighters_lose_only_repeated_names_and_impossible_ranks(write):
    allowed = re.compile(r"reads back as (Second|Third) |: affects corporeal is|: sustained protection is")
    for seed in range(80):
        lost = write(some_fighter(random.Random(seed))).lost
        assert [each for each in lost if not allowed.search(each)] == [], seed


@both
@pytest.mark.thorough
def test_what_is_read_back_fights_the_same_fights(write):
    """This does not go through the comparison that finds the losses."""
    party, everyone = (
        mm.load_characters(EXAMPLES / "party.toml"),
        [each.character() for each in foes().values()],
    )
    for start in range(0, len(everyone), 4):
        villains = everyone[start : start + 4]
        back = mm.read_characters(write(villains).text)
        one, other = (
            mm.fight(mm.Encounter(heroes=party, villains=each), trials=60, seed=1, workers=1)
            for each in (villains, back)
        )
        assert (float(one.win), float(one.mean_rounds)) == (float(other.win), float(other.mean_rounds)), start


@both
@pytest.mark.parametrize("name", CIRCUMSTANCES)
def test_what_the_book_has_no_place_for_is_kept(write, name):
    character = mm.Character(name="Quill", pl=8, **{name: CIRCUMSTANCES[name]})
    export = write(character)
    assert export.lost == ()
    assert getattr(mm.read_characters(export.text)[0], name) == getattr(character, name)


@both
def test_a_field_that_no_writer_knows_is_reported(write):
    class Later(mm.Character):
        phasing: int = ranks()

    written = Later(name="Quill", pl=8, phasing=3)
    [read] = mm.read_characters(write(mm.Character(name="Quill", pl=8)).text)
    assert losses(written, read) == ["Quill: phasing is 3, but reads back as none."]
    assert write(written).lost == ("Quill: phasing is 3, but reads back as none.",)


@both
def test_switches_and_notes_are_reported(write):
    conditional = {"at night": {"flight": 3}, "in water": {"regeneration": 5}}
    character = mm.Character(
        name="Quill", pl=8, conditional=conditional, switched_on="at night", notes="Ask."
    )
    export = write(character)
    assert export.lost == (
        'Quill: the switch "at night" is written as always on.',
        'Quill: the switch "in water" is off, and what it changes is left out.',
        "Quill: 1 note on it is left out.",
    )
    [read] = mm.read_characters(export.text)
    assert (read.flight, read.regeneration) == (3, 0)


@both
def test_followers_come_with_their_owner_and_not_beside_it(write):
    hound = {"name": "Hound", "pl": 4, "minion": True, "dodge": 6}
    owner = mm.Character(name="Quill", pl=8, summons=[{"creature": hound, "count": 3, "present": True}])
    [read] = mm.read_characters(write(owner).text)
    assert [(each.count, each.present, each.creature.dodge) for each in read.summons] == [(3, True, 6)]


def test_a_block_is_in_the_books_layout():
    lash = {"name": "Tide Lash", "bonus": 7, "rank": 9, "range": "ranged", "improved_critical": 1}
    character = mm.Character(
        name="Quill", pl=8, stamina=2, protection=6, attacks=[lash], advantages="Evasion"
    )
    assert str(mm.stat_block(character)).splitlines() == [
        "Quill • PL 8",
        "STR 0  STA 2  AGL 0  DEX 0  FGT 0  INT 0  AWE 0  PRE 0",
        "Powers:",
        "  Tide Lash: Ranged Damage 9 (Improved Critical 1)",
        "  Protection 6",
        "Advantages: Evasion",
        "Offense: Initiative +0",
        "  Tide Lash +7 (Ranged, Damage 9, DC 24, Crit. 19-20)",
        "Defense: Dodge 0, Parry 0, Fortitude 2, Toughness 8, Will 0",
    ]


def test_an_actor_shows_in_foundry_the_initiative_and_the_dc_that_it_has_here():
    drain = mm.Attack(name="Drain", effect="weaken", weakens="strength", resisted_by="will", bonus=5, rank=8)
    export = mm.foundry_actor(
        mm.Character(name="Idol", pl=8, agility="absent", initiative=2, attacks=[drain])
    )
    system = json.loads(export.text)["system"]
    assert system["initiative"] == {"base": 7}  # The system counts an absent Agility as -5.
    assert system["attaque"]["0"]["text"] == "Weaken: Will DC 18"
    assert mm.read_characters(export.text)[0].initiative == 2


def test_an_actor_has_ids_and_links_that_foundry_takes_and_no_markup():
    character = foes()["Brother Tallow"].character().replace(not_modelled="<b>Wax</b>")
    actor = json.loads(mm.foundry_actor(character).text)
    ids = [each["_id"] for each in actor["items"]]
    assert all(re.fullmatch("[A-Za-z0-9]{16}", each) for each in ids) and len(set(ids)) == len(ids)
    assert {each["system"].get("link", "") for each in actor["items"]} == {"", ids[0]}
    assert actor["system"]["attaque"]["0"]["links"]["pwr"] == ids[0]
    assert "&lt;b&gt;Wax" in actor["system"]["description"]


@pytest.mark.parametrize("ending", [".txt", ".json"])
def test_saving_warns_of_what_is_lost(tmp_path, ending):
    encounter = mm.Encounter(heroes="brick pl10", villains="psychic pl9", distance=60)
    with pytest.warns(UserWarning, match="not the encounter's sides and distance"):
        mm.save(encounter, path := tmp_path / f"scene{ending}")
    assert [each.pl for each in mm.load_characters(path)] == [10, 9]


@both
@pytest.mark.parametrize("subject", [[], 3, [mm.Rules()]])
def test_other_things_are_refused(write, subject):
    with pytest.raises(mm.InputError, match="give a Character"):
        write(subject)
