"""Speed, reach, range and areas: read from sheets, priced, printed and rolled."""

import json

import pytest
from exported import actor, attack, document, hero, power

import mmstats as mm
from mmstats.characters.scaling import at_pl

OF_ATTACK = ("shape", "area_size", "selective", "extended_range", "reach")
MOVES = ("speed", "leaping", "teleport", "reach")


def read(powers, offense=""):
    (found,) = mm.read_characters(
        f"Tin Heron PL10\nSTR 2 STA 3 AGL 4 DEX 2 FGT 5 INT 0 AWE 1 PRE 1\nPowers: {powers}\n"
        f"Offense: Initiative +4{offense}\nDefense: Dodge 8, Parry 9, Fortitude 7, Toughness 3, Will 5\n"
    )
    return found


def given(value, names):
    return {name: item for name, item in value.to_dict().items() if name in names}


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Burst Area Damage 8", {}),
        ("Burst Area 2 Damage 8", {"area_size": 1}),
        ("Burst Area 5 Damage 8", {"area_size": 4}),
        ("Damage 8 (Burst Area 8)", {}),
        ("Damage 8, Cone Area (120 feet)", {"shape": "cone", "area_size": 1}),
        ("Cloud Area 2 (30 feet) Damage 8", {"shape": "cloud", "area_size": 1}),
        ("Damage 8 (Extras: Area- 250ft. Burst +4)", {"area_size": 3}),
        ("Damage 8 (Extras: Area- 60ft. Cone, Selective)", {"shape": "cone", "selective": True}),
        ("Damage 8 (Line Area 2: 5 feet wide by 60 feet long)", {"shape": "line", "area_size": 1}),
        ("Damage 8 (Area: Cylinder)", {"shape": "cylinder"}),
        ("Damage 8 (Shapeable Area 3)", {"shape": "shapeable", "area_size": 2}),
        ("Damage 8 (120-foot diameter Burst Area)", {"area_size": 1}),
        ("Damage 8 (Burst Area: 1/2 mile)", {"area_size": 7}),
        ("Damage 8 (Burst Area: 1,800 feet radius)", {"area_size": 6}),
        ("Cone Damage 8", {"shape": "cone"}),
        ("Perception Area Damage 8", {"shape": "perception"}),
        ("Ranged Damage 8 (Burst Area, 200/400/800 ft.)", {}),
        ("Damage 8 (Burst Area, Limited to line of sight, not Selective)", {}),
        ("Ranged Damage 8 (Extended Range 2)", {"extended_range": 2}),
        ("Ranged Damage 8 (Diminished Range)", {"extended_range": -1}),
        ("Ranged Damage 8 (Diminished Range 7, Reach 2, Selective)", {"extended_range": -3}),
        ("Damage 8 (Reach)", {"reach": 5}),
        ("Damage 8 (Feats: Reach 3)", {"reach": 15}),
        ("Damage 8 (Reach (melee) 2: 10 ft.)", {"reach": 10}),
        ("Damage 8 (Reach 20 feet, Extended Range)", {"reach": 20}),
        ("Damage 8 (Limited to foes in reach)", {}),
    ],
)
def test_the_words_of_an_attack(words, fields):
    found = read(f"Gust: {words}", ", Gust +8 (Damage 8)")
    assert given(found.attacks[0], OF_ATTACK) == fields
    assert not any(note.startswith("Not read") for note in found.notes)


@pytest.mark.parametrize(
    ("words", "told"),
    [("Burst Area 7", "not taken as a size"), ("Burst Area (15 feet)", "on a field it is 30")],
)
def test_a_doubtful_size_has_a_note(words, told):
    found = read(f"Gust: Damage 10, {words}")
    assert (found.attacks[0].area_size, told in " ".join(found.notes)) == (0, True)


def test_each_slot_of_an_array_and_a_linked_group_has_its_own():
    found = read(
        "Gust: Cone Area Damage 8 Linked to Cone Area Weaken Stamina 8\nAE: Dart: Ranged Damage 8 "
        "(Extended Range)\nAE: Blink: Teleport 5"
    )
    assert [given(each, OF_ATTACK) for each in found.attacks] == [{"shape": "cone"}, {"extended_range": 1}]
    assert (len(found.attacks[0].linked), found.teleport, found.not_modelled) == (1, 5, ())


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Speed 3 (16 MPH); Leaping 2; Teleport 4 (Accurate)", {"speed": 3, "leaping": 2, "teleport": 4}),
        ("Elongation 1", {"reach": 10}),
        ("Elongation 3", {"reach": 55}),
        ("Speed 2; Sprint: Speed 5 (Advantages: Power Attack)", {"speed": 5}),
        ("Growth 8 (Permanent, +1 Speed, 15 ft. reach)", {"speed": 1, "reach": 10}),
        ("Shrinking 8 (Innate, -1 speed ranks)", {"speed": -1}),
        ("Growth 8 (Permanent)", {}),
    ],
)
def test_ways_of_moving(words, fields):
    found = read(words)
    assert (given(found, MOVES), found.not_modelled) == (fields, ())
    assert fields.keys() <= found.sources.keys()


@pytest.mark.parametrize(
    "words",
    [
        "Teleport 6 (Medium: shadows)",
        "Teleport 6 (Attack)",
        "Speed 4 (Limited to ice)",
    ],
)
def test_what_does_not_always_move_its_owner_stays_unmodelled(words):
    found = read(words)
    assert (given(found, MOVES), found.not_modelled) == ({}, (words.partition(" (")[0],))


def test_hero_lab():
    powers = """
    <power name="Fan: Cone Area Damage 8" summary="DC 23; Cone Area 2: 120 feet cone, DC 18, Selective">
      <alternatepowers><power name="Dash: Speed 5" active="no"/></alternatepowers></power>
    <power name="Pin: Damage 6" range="300/600/1200 ft."><extras><extra name="Extended Range" ranks="2"/>
      </extras></power>
    <power name="Lash: Damage 5" summary="DC 20; Reach (melee) 2: 10 ft."/>
    <power name="Stretch: Elongation 2" active="no"/>"""
    attacks = '<attack name="Mortar" attack="+6" dc="25" crit="20" special="Line 2"/>'
    gear = '<gear><item name="Boots"><power name="Leaping 3"/></item></gear>'
    (found,) = mm.read_characters(document(hero(powers=powers, attacks=attacks, more=gear)))
    assert {each.name: given(each, OF_ATTACK) for each in found.attacks} == {
        "Mortar": {"shape": "line", "area_size": 1},
        "Fan": {"shape": "cone", "area_size": 1, "selective": True},
        "Pin": {"extended_range": 2},
        "Lash": {"reach": 10},
    }
    assert given(found, MOVES) == {"speed": 5, "leaping": 3}
    assert found.not_modelled == ("Stretch: Elongation 2 (switched off in Hero Lab)",)


def test_foundry():
    sheet = actor()
    sheet["items"] = [
        power("a", "Wave", "Damage", 8, "Area- 60ft. Line 2", "Selective"),
        power("b", "Skim", "Speed", 6, "Homemade Extra"),
    ]
    sheet["system"]["attaque"] = {"0": attack("Wave", "area", isDmg=True, links={"pwr": "a"})}
    (found,) = mm.read_characters(json.dumps(sheet))
    assert given(found.attacks[0], OF_ATTACK) == {"shape": "line", "area_size": 1, "selective": True}
    assert found.speed == 6


@pytest.mark.parametrize(
    ("own", "fields", "points"),
    [
        ({"speed": 3, "leaping": 2, "teleport": 4}, {}, 13),
        ({"speed": -2}, {}, 0),
        ({"reach": 25}, {}, 2),
        ({}, {"reach": 10}, 2),
        ({}, {"area": True, "area_size": 2, "selective": True}, 40),
        ({}, {"area": True, "selective": True, "linked": {"effect": "weaken"}}, 50),
        ({}, {"range": "ranged", "extended_range": -2}, 8),
    ],
)
def test_costs(own, fields, points):
    plain = mm.Character(pl=10, attacks=[{}])
    assert plain.replace(**own, attacks=[fields]).costs.powers - plain.costs.powers == points


def test_printing_scaling_and_nullifying():
    spray = {"name": "Spray", "area": True, "shape": "cone", "area_size": 1, "selective": True}
    fighter = mm.Character(pl=10, speed=3, reach=10, at=[5, -5], attacks=[spray])
    shown = " ".join(str(fighter).split())
    assert "close area (120-foot cone, Selective) Damage 10" in shown
    assert "On a field: Speed 3, reach +10 feet, starts at [5, -5]." in shown
    moved = at_pl(fighter, 14)
    assert given(moved, MOVES) == given(fighter, MOVES)
    assert given(moved.attacks[0], (*OF_ATTACK, "targets")) == given(fighter.attacks[0], OF_ATTACK)
    off = fighter.replace(nullified=True)
    assert (off.speed, off.reach, off.at, off.replace(speed=-1).speed) == (0, 0, (5, -5), -1)


@pytest.mark.parametrize(
    ("extended", "distance", "hit"),
    [(0, 150, 0.45), (1, 150, 0.55), (1, 800, 0.3), (1, 801, 0), (-1, 41, 0.45), (-3, 40, 0.3), (-3, 41, 0)],
)
def test_a_single_attack_uses_its_range(extended, distance, hit):
    dart = {"bonus": 10, "rank": 4, "range": "ranged", "extended_range": extended}
    archer = mm.Character(pl=10, attacks=[dart | {"linked": {"name": "Venom", "effect": "affliction"}}])
    for using in (None, "Venom"):
        result = mm.attack(archer, using=using, defense=10, resistance=10, distance=distance, trials=0)
        assert result.hit.exact == pytest.approx(hit)
