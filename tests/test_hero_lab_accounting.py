"""Nothing in a Hero Lab export is lost in silence, and a whole export earns no needless note."""

import random
import re
from xml.etree import ElementTree

import pytest
from exported import PLAYER, document, hero

import mmstats as mm
from mmstats.characters.notes import UNREAD
from mmstats.importers.common.gear import WEAPONS
from mmstats.importers.hero_lab import characters
from mmstats.importers.hero_lab.characters import read_hero_lab
from mmstats.importers.hero_lab.containers import from_xml
from mmstats.rules.traits import MODELLED_ADVANTAGES


def read(text):
    return read_hero_lab([(from_xml(text), [])])[0]


def kiln(powers="", attacks="", more=""):
    """Strength 4, and Toughness 9, of which Stamina and Defensive Roll give 5."""
    return read(document(hero(powers=powers, attacks=re.sub("</?attacks>", "", attacks), more=more)))


def gear(*names):
    return f"""<gear>{"".join(f'<item name="{name}"><cost value="1"/></item>' for name in names)}</gear>"""


def unread(character):
    return [note.removeprefix(UNREAD) for note in character.notes if note.startswith(UNREAD)]


def entry(tag, name, cost, inner="", **fields):
    written = "".join(f' {key}="{value}"' for key, value in fields.items())
    return (
        f'<{tag} name="{name}"{written}><cost text="{cost} PP" value="{cost}"/><description/>{inner}</{tag}>'
    )


def listed(tag, *entries):
    written = "".join(
        f'<{tag} name="{name}" {more}/>' for name, _, more in (e.partition("|") for e in entries)
    )
    return f"<{tag}s>{written}</{tag}s>"


def full_export():
    """An invented character with all that Hero Lab writes, every repeat and total included."""
    ranks = {"Strength": 3, "Stamina": 4, "Agility": 2, "Dexterity": 1}
    ranks |= {"Fighting": 5, "Intellect": 1, "Awareness": 2, "Presence": 1}
    abilities = [entry("attribute", k, 2 * v, text=v, base=v, modified=v) for k, v in ranks.items()]
    totals = {"Dodge": (8, 4), "Parry": (8, 3), "Fortitude": (7, 3), "Toughness": (8, 0), "Will": (6, 4)}
    defenses = [
        entry("defense", k, cost, abbr=k[:3], text=v, base=v, modified=v, impervious=3 * (not cost))
        for k, (v, cost) in totals.items()
    ]
    dart = entry(
        "power",
        "Wax Dart: Damage 8",
        20,
        listed("descriptor", "Fire")
        + listed("extra", 'Increased Range|info="ranged"', "Multiattack", 'Penetrating|ranks="4"', "Subtle"),
        ranks=8,
        range="200/400/800 ft.",
        summary="Fire, DC 23; Increased Range: ranged, Multiattack, Penetrating 4, Subtle",
    )
    degrees = ("1st degree: Impaired", "2nd degree: Stunned", "3rd degree: Asleep", "Resisted by: Will")
    smoke = entry(
        "power",
        "Smoke: Burst Area Affliction 7",
        1,
        listed("element", *degrees) + listed("extra", 'Burst Area|info="30 feet radius sphere, DC 17"'),
        ranks=7,
        summary=f"{', '.join(degrees)}, DC 17; Burst Area: 30 feet radius sphere, DC 17",
    )
    slots = f"<otherpowers>{dart}{smoke}</otherpowers>"
    flicker = listed("traitmod", 'Dodge|bonus="+2"') + listed("chainedadvantage", "Evasion")
    powers = [
        entry("power", "Wick", 21, slots, ranks=1, active="yes").replace(
            "<description/>", "<description>An array of effects.</description>", 1
        ),
        entry("power", "Mend: Healing 4", 8, ranks=4),
        entry("power", "Recast: Regeneration 2", 2, ranks=2, active="yes", info="Slow", summary="Slow"),
        entry(
            "power",
            "Tallow: Protection 3",
            6,
            listed("extra", "Impervious"),
            ranks=3,
            active="yes",
            summary="+3 Toughness; Impervious",
        ),
        entry(
            "power",
            "Unmelting: Immunity 2",
            2,
            listed("option", "Critical Hits"),
            ranks=2,
            active="yes",
            summary="Critical Hits",
        ),
        entry(
            "power",
            "Flicker: Enhanced Trait 3",
            3,
            flicker,
            ranks=3,
            active="yes",
            summary="Traits: Dodge +2 (+8), Advantages: Evasion",
        ),
    ]
    advantages = [
        entry("advantage", name, cost, categorytext="Combat")
        for name, cost in {
            "Benefit, Wealth 2 (well-off)": 2,
            "Evasion": 0,
            "Improved Critical 2: Wax Dart: Damage 8": 2,
            "Improved Initiative": 1,
            "Takedown 2": 2,
        }.items()
    ]
    attacks = listed(
        "attack",
        'Wax Dart: Damage 8|attack="+8" dc="23" crit="18-20" special="" descriptor="Fire"',
        'Smoke: Burst Area Affliction 7|attack="+1" dc="17" crit="20"',
        'Stun Gun|attack="+5" dc="15" crit="20" descriptor="Electrical"',
        'Grab|attack="+5" dc="13" crit="20" descriptor="Bludgeon"',
        'Unarmed|attack="+5" dc="18" crit="20" descriptor="Bludgeon"',
    )
    spent = {"Abilities": 38, "Powers": 42, "Advantages": 7, "Skills": 3, "Defenses": 14}
    return document(f"""<character active="yes" nature="normal" type="Hero"
name="Chandler" playername="{PLAYER}">
<powerpoints value="104"/><powerlevel text="PL 8" value="8"/><size name="Medium"/>
<resources currentpl="8">
{"".join(f'<resource name="{k}" spent="{v}"/>' for k, v in spent.items())}</resources>
<personal age="30"><description>Burst Area Damage 9 is only prose here.</description></personal>
<attributes>{"".join(abilities)}</attributes><defenses>{"".join(defenses)}</defenses><initiative total="+6"/>
<skills>{entry("skill", "Stealth", 2.5, attrbonus=2, value="+7", base=5)}
{entry("skill", "Treatment", 0, attrbonus=1, value="-", base="-", usable="no")}</skills>
<advantages>{"".join(advantages)}</advantages><powers>{"".join(powers)}</powers>{attacks}
{gear("Stun Gun", "Leather Armor", "Commlink", "Grapple Gun", "Grab", "Unarmed")}
<complications><complication name="Melts"/></complications><minions/></character>""")


def test_a_whole_export_is_read_with_no_note():
    chandler = read(full_export())
    assert (chandler.notes, chandler.not_modelled) == ((), ())
    assert (chandler.healing, chandler.protection, chandler.armor, chandler.impervious) == (4, 3, 1, 3)
    assert (dict(chandler.enhanced), chandler.immunities) == ({"dodge": 2}, ("critical hits",))
    assert [(each.name, each.effect, each.rank) for each in chandler.attacks] == [
        ("Wax Dart", "damage", 8),
        ("Smoke", "affliction", 7),
        ("Stun Gun", "affliction", 5),
        ("Unarmed", "damage", 3),
    ]


def test_each_value_has_its_source(monkeypatch):
    drafts, assembled = [], characters.assembled
    monkeypatch.setattr(characters, "assembled", lambda draft: drafts.append(draft) or assembled(draft))
    given = read(full_export()).to_dict()
    assert given.keys() - drafts[0].sources.keys() == {"attacks"}
    assert drafts[0].sources["dodge"] == 'defense name="Dodge" text="8" modified="8"'
    assert "Mend: Healing 4" in drafts[0].sources["healing"]
    assert drafts[0].lines[2].source.startswith('attack name="Stun Gun" attack="+5" dc="15"')


FREE_WORDS = {("character", "name"), ("descriptor", "name"), ("attack", "descriptor"), ("item", "name")}
"""Any other words here make another character, not a damaged one."""
SAID_ONCE = {("attack", "attack"), ("attack", "crit"), ("defense", "impervious")}


def damage(root, chance):
    """Makes one fault, and says which."""

    def garbled(text):
        at = chance.randrange(len(text))
        return text[:at] + chance.choice("qzj") + text[at + 1 :]

    parent, element = chance.choice([(parent, each) for parent in root.iter() for each in parent])
    what, kind = f"{element.tag} {element.attrib}", chance.randrange(7)
    key = chance.choice([key for key, value in element.items() if value] or [""])
    free = (element.tag, key) in FREE_WORDS
    if kind == 0:
        element.tag = garbled(element.tag)
    elif kind == 1 and element.tag != "attacks":
        parent.remove(element)
    elif kind == 2 and key:
        element.set(garbled(key), element.attrib.pop(key))
    elif kind == 3 and key and not free:
        del element.attrib[key]
    elif kind == 4 and key and not free:
        element.set(key, garbled(element.get(key)))
    elif kind == 5 and key and (element.tag, key) not in SAID_ONCE:
        element.set(
            key, re.sub(r"\d+", lambda n: str(int(n[0]) + chance.choice((-1, 1))), element.get(key), count=1)
        )
    elif kind == 6 and element.tag != "character":
        parent.remove(element)
        ElementTree.SubElement(parent, "group").append(element)
    return f"fault {kind} in {key} of {what}"


def silent_faults(text, seed, trials):
    """The faults that change the character with no new word to the user, and how many earned one."""

    def parts(character):
        fields = character.to_dict()
        unknown = [
            each for each in character.advantages if re.split(r" \d|:", each)[0] not in MODELLED_ADVANTAGES
        ]
        said = {*fields.pop("notes", ()), *fields.pop("not_modelled", ()), *unknown}
        fields["advantages"] = set(character.advantages) - set(unknown)
        return fields, said

    (whole, usual), chance, silent, told = parts(read(text)), random.Random(seed), [], 0
    for _ in range(trials):
        fault = damage(root := from_xml(text), chance)
        try:
            fields, said = parts(read_hero_lab([(root, [])])[0])
        except mm.InputError as error:
            fields, said = None, {str(error)}
        assert PLAYER not in str(said)
        told += bool(said - usual)
        silent += [fault] * (fields != whole and not said - usual)
    return silent, told


def test_damage_leaves_the_character_the_same_or_is_told():
    silent, told = silent_faults(full_export(), seed=1, trials=250)
    assert not silent
    assert 50 < told < 200


def test_instant_powers_have_no_switch():
    powers = '<power name="Mend: Healing" ranks="8"/><power name="Hop: Teleport 2"/>'
    powers += '<power name="Knit: Regeneration 4"/>'
    powers += f'<power name="Jab: Damage 3">{listed("chainedadvantage", "Improved Trip")}</power>'
    found = kiln(powers)
    assert (found.healing, found.regeneration, found.advantage("Improved Trip")) == (8, 0, 1)
    assert (found.teleport, found.conditional) == (2, {"Knit": {"regeneration": 4}})


def test_a_harmless_power_in_the_attack_list_is_no_attack():
    found = kiln('<power name="Mend: Healing 8"/>', listed("attack", 'Mend: Healing 8|attack="+5" dc="18"'))
    assert (found.healing, [each.name for each in found.attacks]) == (8, ["Unarmed"])


def test_an_affliction_keeps_its_degrees():
    def conditions(summary):
        return kiln(f'<power name="Lull: Affliction 8" summary="{summary}"/>').attacks[0].conditions

    assert conditions("3rd degree: Asleep, DC 18; Limited Degree (third only)") == ("none", "none", "asleep")
    assert conditions("1st degree: Dazed, Hindered, 2nd degree: Stunned, Prone; Extra Condition") == (
        "dazed and hindered",
        "stunned and prone",
    )


@pytest.mark.parametrize("name", [names.partition("|")[0].title() for names in WEAPONS])
def test_a_standard_weapon_is_the_same_in_the_attack_list_and_in_the_gear(name):
    listed_only, carried = kiln(attacks=listed("attack", f'{name}|attack="+5"')), kiln(more=gear(name))
    if name == "Smoke Grenade":
        assert all(each.obscures == "total" for each in (listed_only, carried))
        return
    (one,), (other,) = listed_only.attacks, carried.attacks
    for field in (
        "name",
        "effect",
        "rank",
        "range",
        "area",
        "conditions",
        "multiattack",
        "improved_critical",
    ):
        assert getattr(one, field) == getattr(other, field), field
    assert not one.power and not other.power
    assert listed_only.not_modelled == carried.not_modelled


def test_a_weapon_takes_its_effect_from_the_book_and_its_rank_from_the_dc():
    attacks = ('Pepper Spray|attack="+8" dc="14"', 'Heavy Pistol (Laser Sight)|attack="+3" dc="20"')
    found = kiln(attacks=listed("attack", *attacks, 'Gummer|attack="+3" dc="13"'))
    spray, pistol = found.attacks
    assert (spray.effect, spray.rank, spray.range, pistol.rank, pistol.range) == (
        *("affliction", 4, "close"),
        *(5, "ranged"),
    )
    (differing,) = (note for note in found.notes if note.startswith("The sheet disagrees"))
    assert "Heavy Pistol (Laser Sight) has DC 20, which is used, where rank 4 would give 19" in differing
    assert unread(found) == ["Gummer, an attack with no effect and a DC of 13, too low for Damage"]


@pytest.mark.parametrize(
    ("special", "area", "left_out"),
    [
        ("Burst Area", True, ()),
        ("Cone", True, ()),
        ("Burst Area 10", True, ()),
        ("Burst Area 7", False, ("Tube: Burst Area 7 around its target",)),
        ("Homing 2, Reach 1", False, ()),
        ("Contagious", False, ("Tube: Contagious",)),
    ],
)
def test_what_is_special_about_a_weapon(special, area, left_out):
    found = kiln(attacks=listed("attack", f'Tube|attack="+6" dc="25" special="{special}"'))
    assert (found.attacks[0].area, found.attacks[0].rank, found.not_modelled) == (area, 10, left_out)


def test_armor_counts_as_far_as_the_total_holds_it():
    assert kiln(more=gear("Chain-mail")).armor == 3
    unworn = kiln(more=gear("Full-plate"))
    assert unworn.armor == 0 and any("not worn" in note for note in unworn.notes)
    vested = kiln('<power name="Hide: Protection 4" active="yes"/>', more=gear("Bulletproof Vest"))
    assert (vested.toughness, dict(vested.protection_against)) == (9, {"ballistic": 4})


def test_headings_containers_and_peaceful_gear_are_no_traits():
    powers = '<power name="--- Old Tricks ---" ranks="1"/><power name="Belt" summary="Removable"/>'
    radio = '<item name="Radio"><componentpowers><power name="Communication 2"/></componentpowers></item>'
    bag = f'<gear><item name="Bag"><items>{radio}<item name="Glue Bomb"/></items></item></gear>'
    found = kiln(powers, more=bag + gear("Rope", "Rifle Scope"))
    assert (found.not_modelled, unread(found)) == ((), ["Glue Bomb, in the gear with no effect"])


def test_each_modifier_is_applied_or_reported():
    extras = listed("extra", "Multiattack", "Wobbly", 'Quirk|info="hums"', "Ricochet")
    flaws = listed("flaw", "Limited: Not in an area of close walls")
    powers = f'<power name="Jab: Blast 3">{extras}{flaws}{listed("descriptor", "Mental", "Fire")}</power>'
    powers += f'<power name="Mend: Healing 3">{listed("extra", "Persistent", "Soggy")}</power>'
    found = kiln(powers, listed("attack", 'Jab: Blast 3|attack="+4" dc="18"'))
    (jab,) = found.attacks
    assert (jab.multiattack, jab.area, jab.range, jab.descriptors) == (
        True,
        False,
        "ranged",
        ("fire", "mental"),
    )
    assert unread(found) == ["Jab: Wobbly", "Mend: Soggy"]
    assert set(found.not_modelled) == {
        "Jab: Quirk: hums",
        "Jab: Limited: Not in an area of close walls",
        "Mend: Persistent",
    }


def test_a_summary_alone_earns_no_needless_note():
    powers = '<power name="Lift: Move Object 8" summary="6 tons; Precise"/>'
    powers += '<power name="Arc: Damage 6" summary="electric, DC 21"/>'
    powers += '<power name="Heave: Enhanced Strength 2" summary="Alternate; +2 STR" active="yes"/>'
    found = kiln(powers, listed("attack", 'Goo|attack="+2" dc="Will 13"'))
    goo, _, arc = found.attacks
    assert (goo.effect, goo.rank, goo.resisted_by, arc.descriptors) == (
        "affliction",
        3,
        "will",
        ("electricity",),
    )
    assert not unread(found) and "Damage is assumed" not in str(found.notes)


def test_a_limited_attack_that_is_missing_from_the_list_is_told():
    found = kiln('<power name="Sputter: Damage 6" summary="DC 21; Limited: at night"/>')
    assert list(found.conditional) == ["Sputter (Limited: at night)"]
    assert any(note.startswith("Sputter: Damage 6 has a limit") for note in found.notes)


def test_a_group_passes_its_flaws_down_and_is_linked_by_its_description():
    parts = '<power name="Burn: Damage 6"/><power name="Wilt: Weaken 5"/>'
    powers = f"""<power name="Sear"><description>Has multiple effects that are all activated at once.
    </description>{listed("flaw", "Unreliable")}<otherpowers>{parts}</otherpowers></power>"""
    found = kiln(powers, listed("attack", 'Burn: Damage 6|attack="+7" dc="21"'))
    assert [[part.effect for part in each.linked] for each in found.attacks] == [["weaken"]]
    assert (found.attacks[0].unreliable, found.not_modelled) == (True, ())


def test_modifiers_of_strength_go_to_unarmed():
    powers = '<power name="Flurry: Strength Effect" ranks="4" summary="Multiattack"/>'
    found = kiln(powers, listed("attack", 'Unarmed|attack="+5" dc="19"'))
    assert (found.attacks[0].multiattack, found.not_modelled) == (True, ())


def test_unknown_elements_and_fields_are_told_once():
    attacks = listed("attack", *(f'{name}|attack="+5" dc="19" ammo="3"' for name in ("Sling", "Staff")))
    found = kiln(attacks=attacks, more='<states><state name="Dazed"/></states><spare><empty/></spare>')
    assert unread(found) == [
        "the field ammo of <attack> (Sling: 3, Staff: 3)",
        "<states> in <character> (Dazed)",
    ]
