import json
import random
import struct
import zipfile
from xml.etree import ElementTree

import pytest
from exported import PLAYER, document, hero, index_entry, portfolio

import mmstats as mm


@pytest.fixture
def load(tmp_path):
    def load(data, name="sheet.xml"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return mm.load_characters(tmp_path / name)

    return load


def test_traits_are_the_stored_totals(load):
    (kiln,) = load(document())
    assert (kiln.name, kiln.pl, kiln.initiative, kiln.strength, kiln.awareness) == (
        "Kiln Témoin",
        9,
        6,
        4,
        -1,
    )
    assert (kiln.dodge, kiln.parry, kiln.fortitude, kiln.toughness, kiln.will) == (7, 8, 6, 9, 5)
    assert (kiln.impervious, kiln.regeneration, dict(kiln.skills)) == (4, 5, {"Stealth": 5})
    assert set(kiln.advantages) == {"Defensive Roll 2", "Evasion 2"}
    assert PLAYER not in str(kiln.to_dict())


def test_attacks_take_the_rest_from_their_powers(load):
    cinder, smother, tongs = load(document())[0].attacks
    assert (cinder.bonus, cinder.rank, cinder.range, cinder.resisted_by) == (8, 9, "ranged", "fortitude")
    assert (cinder.improved_critical, cinder.multiattack, cinder.penetrating) == (2, True, 4)
    assert cinder.descriptors == ("fire",)
    assert (smother.area, smother.bonus, smother.rank, smother.resisted_by) == (True, None, 8, "will")
    assert smother.conditions == ("impaired", "stunned", "asleep")
    assert cinder.array == smother.array != tongs.array
    assert (tongs.rank, tongs.added_to_strength, tongs.range) == (7, 3, "close")


def test_powers_that_are_off_or_unknown_are_reported(load):
    (kiln,) = load(document())
    assert not kiln.immunities
    assert set(kiln.all_not_modelled) == {
        "Glaze (conditional, switched off)",
        "Potter's Luck (Something homemade)",
    }


def test_linked_effects_make_one_attack(load):
    powers = """<power name="Sear" active="yes"><description>Linked effects.</description><otherpowers>
    <power name="Burn: Damage 6"/><power name="Wilt: Weaken 5"
    summary="Affects: Strength, Resisted by: Will"/>
    </otherpowers></power>"""
    attacks = '<attack name="Burn: Damage 6" attack="+7" dc="21"/>'
    attacks += '<attack name="Wilt: Weaken 5" attack="+7" dc="15"/>'
    (burn,) = load(document(hero(powers=powers, attacks=attacks)))[0].attacks
    assert [(each.weakens, each.rank, each.resisted_by) for each in burn.linked] == [("strength", 5, "will")]


def test_gear(load):
    gear = """<gear><item name="Dart Tube"><componentpowers><power name="Affliction 4" range="10/20/40 ft."
    summary="1st degree: Fatigued, 2nd degree: Exhausted, 3rd degree: Asleep, Resisted by: Fortitude"/>
    </componentpowers></item><item name="Rope"><cost value="1"/></item></gear>"""
    attacks = '<attack name="Dart Tube" attack="+3" dc="14"/><attack name="Mallet" attack="+5" dc="21"/>'
    (kiln,) = load(document(hero(powers="", attacks=attacks, more=gear)))
    dart, mallet = kiln.attacks
    assert (dart.effect, dart.rank, dart.range, dart.power, mallet.rank) == (
        "affliction",
        4,
        "ranged",
        False,
        6,
    )
    assert "Mallet names no effect, so Damage is assumed." in kiln.notes
    assert "Rope" not in str([kiln.not_modelled, kiln.notes])


FOLLOWERS = hero("Shard", "minion") + hero("Slip", "sidekick") + '<character name="Cart" nature="vehicle"/>'


def test_followers_load_and_vehicles_are_reported(load):
    found = load(document(hero("Kiln", more=f"<minions>{FOLLOWERS}</minions>"), hero("Other")))
    assert [(each.name, each.minion, len(each.attacks)) for each in found] == [
        ("Kiln", False, 3),
        ("Shard", True, 3),
        ("Slip", False, 3),
        ("Other", False, 3),
    ]
    assert "Vehicles and headquarters are left out: Cart." in found[0].notes


@pytest.mark.parametrize("nested", [True, False])
def test_a_portfolio_gives_each_minion_once(load, nested):
    shard = hero("Shard", "minion")
    files = {
        "1.xml": document(hero("Kiln", more=f"<minions>{shard * nested}</minions>")),
        "2.xml": document(shard),
    }
    entries = index_entry("1.xml", f"<minions>{index_entry('2.xml')}</minions>")
    assert [each.name for each in load(portfolio(files, entries), "party.por")] == ["Kiln", "Shard"]


def as_json(element):
    table = {f"_{key}": value for key, value in element.items()}
    for tag in {child.tag for child in element}:
        children = [as_json(child) for child in element.findall(tag)]
        table[tag] = children if len(children) > 1 else children[0]
    return table or ""


def test_every_container_and_encoding_reads_the_same(load):
    text, expected = document(), load(document())
    for name, data in {
        "a.POR": portfolio(),
        "b.json": json.dumps({"document": as_json(ElementTree.fromstring(text))}),
        "wrapped.xml": text.replace(" name=", "\nname="),
        "c.XML": text.encode("utf-16"),
        "d.xml": text.replace("\n", "\r\n").encode("cp1252"),
        "e.txt": ("\n " + text.replace("UTF-8", "UTF-16")).encode("utf-8-sig"),
    }.items():
        assert load(data, name) == expected, name


def understated(data):
    """The directory claims 100 bytes for the last member."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", 100) + data[at + 4 :]


def padded(size):
    return document() + " " * size


REFUSED = {
    "entities": lambda: '<?xml version="1.0"?><!DOCTYPE document [<!ENTITY a "b">]><document>&a;</document>',
    "nested too deeply": lambda: "<document>" + "<a>" * 1_000_000,
    "cut short": lambda: document()[:900],
    "old XML portfolio": lambda: '<document signature="Hero Lab Portfolio"/>',
    "not an export of Hero Lab": lambda: '<?xml version="1.0"?><svg/>',
    "is for Starfinder": lambda: portfolio(game="Starfinder"),
    "is for Pathfinder": lambda: document(
        "<program><programinfo>Pathfinder</programinfo></program><character/>"
    ),
    "second edition": lambda: document().replace("Parry", "Reflex"),
    "Dodge must be a whole number": lambda: document().replace('modified="7"', f'modified="{PLAYER}"'),
    "over 100 modifiers": lambda: document().replace("<extras>", "<extras>" + '<extra name="Subtle"/>' * 100),
    "only vehicles": lambda: document('<character name="Cart" nature="vehicle"/>'),
    "at most 20 MB": lambda: portfolio({"1.xml": padded(21_000_000)}),
    "unpacked portfolio": lambda: portfolio({"1.xml": padded(11_000_000)}, index_entry("1.xml") * 2),
    "damaged or has a password": lambda: understated(portfolio({"1.xml": padded(21_000_000)})),
    "not packed as": lambda: portfolio(method=zipfile.ZIP_BZIP2),
    "lacks this part": lambda: portfolio(entries=index_entry("9.xml")),
    "zip file is damaged": lambda: portfolio()[:300],
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals(load, reason):
    with pytest.raises(mm.InputError, match=reason) as caught:
        load(REFUSED[reason](), "sheet.por")
    assert PLAYER not in str(caught.value)


def mutated(chance):
    if chance.random() < 0.3:
        data = bytearray(portfolio())
        for _ in range(2):
            data[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(data)
    root = ElementTree.fromstring(document(hero(more=f"<minions>{FOLLOWERS}</minions>")))
    elements = list(root.iter())
    for element in chance.sample(elements, 6):
        odd = [
            "",
            "-",
            "-999",
            "1e9",
            "9" * 5000,
            ":",
            "((",
            "Immune",
            "Damage",
            "a: Weaken 0",
            "x" * 900,
            "²",
        ]
        if element.keys() and chance.random() < 0.8:
            element.set(chance.choice(element.keys()), chance.choice(odd))
        else:
            element.tag = chance.choice(elements).tag
    return ElementTree.tostring(root)


def test_a_mangled_file_gives_characters_or_an_input_error(load):
    chance, refused, trials = random.Random(1), 0, 200
    for _ in range(trials):
        try:
            said = str([each.to_dict() for each in load(mutated(chance))])
        except mm.InputError as error:
            said, refused = str(error), refused + 1
        assert PLAYER not in said
    assert 0 < refused < trials
