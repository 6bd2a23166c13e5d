"""Invented stat blocks in each layout, and the ways that people vary them."""

import re
from pathlib import Path

import pytest
from stat_block_printer import DEFENSES, wrapped

import mmstats as mm
from mmstats.importers.text.stat_blocks import LONGEST_TEXT, read_stat_blocks

FOLDER = Path(__file__).parent / "data" / "sheets"
EXPECTED = {
    "paragraph": (
        ("Cinder Moth", 8, 8, 8, 7, 6, 8, 5),
        [
            "Mandibles +7: close Damage 5, Improved Critical 1, Penetrating 2",
            "Ash Cloud: close area Affliction 6, resisted by Will, entranced / stunned / asleep",
            "Unarmed +5: close Damage 2",
            "Ember Spit +8: ranged Damage 6, Multiattack",
        ],
        {"minion": True, "impervious": 3, "flight": 4, "immunities": ["fire"], "presence": -1}
        | {"not_modelled": ["Burrow: Burrowing 2"]},
    ),
    "compact": (
        ("Toll Keeper", 3, 0, 2, 3, 4, 3, -1),
        ["Unarmed +3: close Damage 1", "Pistol +2: ranged Damage 3, ballistic"],
        {"armor": 2, "skills": {"Insight": 4}},
    ),
    "table": (
        ("Bell Warden", 8, -1, 4, 6, "immune", 10, 7),
        [
            "Knell: perception Damage 7, resisted by Will",
            "Peal +8: ranged Damage 8",
            "Unarmed +6: close Damage 6",
        ],
        {"stamina": "absent", "regeneration": 2, "immunities": ["fortitude"]},
    ),
    "hero-lab": (
        ("Slipknot Sal", 9, 5, 10, 10, 8, 8, 9),
        [
            "Boat Hook +11: close Damage 6, Improved Critical 2, Penetrating 2",
            "Net +10: ranged Affliction 8, resisted by Dodge, hindered / immobile, Cumulative",
            "Unarmed +9: close Damage 3",
        ],
        {"sustained_protection": 2, "not_modelled": ["Sea Legs: Swimming 3"]},
    ),
    "forum": (
        ("Marsh Light (Odile Fenn)", 9, 3, 10, 8, 6, 8, 10),
        [
            "Unarmed +4: close Damage 0",
            "Lure +9: ranged Affliction 9, resisted by Will, entranced / compelled / controlled",
            "Bog Gas: close area (30-foot cloud) Damage 8, resisted by Fortitude",
        ],
        {"sustained_protection": 6, "concealment": "partial", "advantages": ["Evasion", "Taunt"]},
    ),
}
HEADING = r"(?im)^(Powers|Advantages|Skills|Offense|Defenses?)\b"
VARIATIONS = {
    "narrow": lambda text: wrapped(text, 34),
    "capitals": str.upper,
    "en dashes": lambda text: text.replace("-", "–"),
    "spaces": lambda text: text.replace(" ", "\xa0 ").replace("\n", "\r\n\r\n"),
    "markdown": lambda text: re.sub(HEADING, r"**\1**", text),
    "html": lambda text: re.sub(HEADING, r"<b>\1</b>", text).replace("\n", "<br/>"),
    "forum post": lambda text: f"Someone wrote:\nPlayer: Someone\n{text}",
}


def text_of(layout):
    return (FOLDER / f"{layout}.txt").read_text(encoding="utf-8")


def numbers(character):
    return tuple(getattr(character, name) for name in ("name", "pl", "initiative", *DEFENSES))


def attacks(character):
    return [" ".join(str(each).split()) for each in character.attacks]


def block(
    title="Mote PL 10", powers="None", offense="Unarmed +2 (Close, Damage 3)", advantages="None", defense=""
):
    defense = defense or "Defense: Dodge 6, Parry 5, Fortitude 4, Toughness 8, Will 3"
    return (
        f"{title}\nSTR 3 STA 1 AGL 2 DEX 2 FGT 2 INT 0 AWE 0 PRE 0\nAdvantages: {advantages}\n"
        f"Powers:\n{powers}\nOffense:\nInitiative +2\n{offense}\n{defense}"
    )


def read(**parts):
    (character,) = read_stat_blocks(block(**parts))
    return character


@pytest.mark.parametrize("layout", EXPECTED)
def test_each_layout_gives_its_values_and_saves(layout, tmp_path):
    (character,) = mm.load_characters(FOLDER / f"{layout}.txt")
    totals, armed, traits = EXPECTED[layout]
    assert (numbers(character), attacks(character)) == (totals, armed)
    assert {name: character.to_dict().get(name) for name in traits} == traits
    mm.save(character, tmp_path / "read.toml")
    assert mm.load_characters(tmp_path / "read.toml") == [character]


@pytest.mark.parametrize("variation", VARIATIONS)
@pytest.mark.parametrize("layout", EXPECTED)
def test_the_way_it_was_pasted_changes_nothing(layout, variation):
    (character,) = read_stat_blocks(VARIATIONS[variation](text_of(layout)))
    assert str((numbers(character), attacks(character))).lower() == str(EXPECTED[layout][:2]).lower()


@pytest.mark.parametrize("first", EXPECTED)
def test_several_characters_in_one_text(first):
    for second in EXPECTED:
        alone = read_stat_blocks(text_of(first)) + read_stat_blocks(text_of(second))
        assert read_stat_blocks(text_of(first) + text_of(second)) == alone


def test_sections_may_come_in_any_order():
    top, *sections = re.split(r"(?m)^(?=Powers|Advantages|Skills|Offense|Defense:)", text_of("paragraph"))
    assert read_stat_blocks(top + "".join(reversed(sections))) == read_stat_blocks(text_of("paragraph"))


@pytest.mark.parametrize(
    "defense",
    [
        "Defenses: Dodge - 6, Parry - 5, Fortitude - 4, Toughness - 8, Will - 3",
        "Saves: Toughness +8, Fortitude +4, Will +3, Dodge +6, Parry +5",
        "DEFENSES [12 PP]\nDodge (AGL): 6 [4 PP]\nParry: 5\nFortitude: 4\nToughness: 1+7=8\nWill: 3",
        "Defense\n| Dodge | Parry | Fort | Toughness | Will |\n|---|---|---|---|---|\n| 6 | 5 | 4 | 8 | 3 |",
        "Dodge 6, Parry 5, Fort 4, Toughness 1 (8 with Defensive Roll), Will 3 (+9 vs. Fear)",
    ],
)
def test_defenses_as_people_type_them(defense):
    assert numbers(read(defense=defense))[3:] == (6, 5, 4, 8, 3)


@pytest.mark.parametrize(
    ("offense", "expected", "note"),
    [
        ("Gun (+8): Damage 4", ["Gun +8: ranged Damage 4"], "ranged from the name"),
        ("Rifle +8 (Ranged Damage 4)", ["Rifle +8: ranged Damage 4, ballistic"], "Descriptors guessed"),
        ("Knife +5 (Strength-based Damage 1)", ["Knife +5: close Damage 4"], "whole rank is taken as 4"),
        ("Club +5 (Damage 4, DC 20)", ["Club +5: close Damage 4"], "rank 4, which is used, but DC 20"),
        ("Area Denial +3 (Close, Damage 3)", ["Area Denial +3: close Damage 3"], ""),
        ("Kick (Attack +7, Damage 3)", ["Kick +7: close Damage 3"], ""),
        (
            "Shock Gun, +4 (DC Fort 15)",
            ["Shock Gun +4: ranged Affliction 5, resisted by Fortitude, dazed / stunned / incapacitated"],
            "taken as an Affliction",
        ),
        (
            "Wand +8 Ranged, Damage 9 or Weaken Will 7, Resisted by Will",
            ["Wand +8: ranged Damage 9", "Wand (Weaken) +8: ranged Weaken Will 7, resisted by Will"],
            "",
        ),
    ],
)
def test_attacks_as_people_type_them(offense, expected, note):
    character = read(offense=offense)
    assert attacks(character) == expected
    assert note in " ".join(character.notes) if note else not character.notes


def test_ranks_of_powers_however_written():
    character = read(
        powers="Ghost: Insubstantial 1 (Fluid)\nRegeneration (Rank 5)\n"
        "Field: Protection 7 (Impervious [4 ranks only])"
    )
    assert (character.insubstantial, character.regeneration, character.impervious) == (1, 5, 4)
    assert read(powers="Ghost: Insubstantial 3 (Energy; Permanent)").insubstantial == 3


def test_a_bare_name_above_an_effect_is_noted_unless_it_surely_heads_a_group():
    def headings(powers):
        return [note.partition(".")[0] for note in read(powers=powers).notes if "heading" in note]

    assert headings("Wall-Crawling\nSoar: Flight 1") == ["Wall-Crawling was read as a heading over Soar"]
    assert not headings("Jet Pack (Removable)\nSoar: Flight 1")


def test_powers_that_name_no_effect_are_reported():
    powers = "Mend (Regeneration 2); Knack (Gizmo 3); Soar (Flight 1)\nWall-Crawling\nNight Eyes: Darkvision"
    assert list(read(powers=powers).not_modelled) == [
        "Knack (Gizmo 3)",
        "Wall-Crawling",
        "Night Eyes: Darkvision",
    ]


def test_a_linked_group_is_one_attack_and_leaves_its_neighbour_alone():
    character = read(
        powers="Zap: Blast 6 (DC 21)\nFist (Linked)\nHit: Damage 8 (Linked; DC 23)\n"
        "Sap: Weaken 7 (Linked; Affects: Strength, Resisted by: Will, DC 17)",
        offense="Hit: Damage 8, +4 (DC 23)\nSap: Weaken 7, +4 (DC Will 17)\nZap: Blast 6, +5 (DC 21)",
    )
    assert attacks(character) == [
        "Hit +4: close Damage 8; linked to Weaken Strength 7, resisted by Will",
        "Zap +5: ranged Damage 6",
    ]


@pytest.mark.parametrize(
    ("powers", "shared"),
    [
        ("- Regeneration 4\n- Zap: Blast 6", False),
        (
            "Mend: Regeneration 4 • 4 points\nStorm: Array (12 points)\n• Zap: Blast 6\n• Clap: Damage 9",
            False,
        ),
        ("Mend: Regeneration 4 • 4 points\n• Zap: Blast 6 • 1 point", True),
        ("Mend (Regeneration 4), AE: Zap (Blast 6)", True),
    ],
)
def test_only_an_array_switches_a_defense_off(powers, shared):
    character = read(powers=powers)
    assert (character.regeneration, "regeneration" in character.arrayed) == (4, shared)


def test_damage_in_the_powers_is_an_attack_unless_it_is_an_immunity():
    powers = 'Immunity to Fire Damage 5\n"Claws" Strength-Damage +2 (Feats: Improved Critical) [3]'
    character = read(powers=powers, offense="")
    assert attacks(character) == ["Claws +2: close Damage 5, Improved Critical 1"]
    assert list(character.immunities) == ["fire damage"]


def test_an_immunitys_list_goes_on_after_an_inner_bracket():
    character = read(powers="Hardy: Immunity 7 (Disease, Environmental Conditions (All), Poison; Sustained)")
    assert list(character.immunities) == ["disease", "poison"]


def test_a_row_without_a_bonus_does_not_swallow_the_next():
    offense = "Kick +3 (Damage 3)\nGas: Burst Area, DC 16 Will\nDart +7 (Ranged Damage 2)"
    assert attacks(read(offense=offense)) == [
        "Kick +3: close Damage 3",
        "Gas: close area Affliction 6, resisted by Will, dazed / stunned / incapacitated",
        "Dart +7: ranged Damage 2",
    ]


def test_advantages_with_several_subjects():
    character = read(
        advantages="Ultimate Effort (Will), Ultimate Effort 2, Ultimate Deception, Ultimate Effort (will)"
    )
    assert character.advantage("Ultimate Effort") == 3


@pytest.mark.parametrize(
    "title",
    [
        "Mote (played by Some One) PL 10",
        "Player: Some One\nName: Mote\nPower Level: 10",
        "Name: Mote Player: Some One PL 10",
        "Some One wrote:\nMote\nPL 10",
    ],
)
def test_the_players_name_is_not_kept(title):
    character = read(title=title)
    assert (character.name, character.pl) == ("Mote", 10)
    assert "Some" not in str(character.to_dict())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "Old PL10\nFeats: Parry\nSaves: Toughness +9, Fortitude +8, Reflex +5, Will +6",
            "line 2: .*second edition",
        ),
        (
            block(defense="DEFENSE\nDODGE\nPARRY\nWILL\n8\n8\n9\nFORTITUDE\nTOUGHNESS\n6\n7"),
            "line 9: .*came apart",
        ),
        (block(defense="Defense: Dodge 6 Dodge 7 Parry 5 Parry 4 Fort 3 Fort 2"), "line 9: .*two columns"),
        (block(defense="Defense: Dodge 81 Parry 81 Fort 3 Toughness 2 Will 4"), "line 1 .*footnote"),
        (
            block(defense="Defense: Dodge 8 Parry 8 Fort 3 Toughness 2+4 Will 4"),
            "line 9: Toughness is not one",
        ),
        (block(defense="Defense: Dodge 8 Parry 8 Fort 3"), "line 9: .*Toughness, Will"),
        (block(offense="Ray +8\nKick +4\nRanged, Damage 9\nClose, Damage 3"), "line 6: .*came apart"),
        (block(defense=" ") + block(), "two characters"),
        (block(powers="Flight 1, " * 600), "too many"),
        ("Dear diary", "line 1: no stat block"),
        ("x" * (LONGEST_TEXT + 1), "Split it"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_be_read_is_refused_with_the_reason(text, reason):
    with pytest.raises(mm.InputError, match=reason):
        read_stat_blocks(text)
