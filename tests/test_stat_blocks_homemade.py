"""Stat blocks as players type them, in no book's layout."""

import pytest
from test_stat_blocks import attacks, block, read

import mmstats as mm
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import DEFENSES

PLAIN = "Defense: Dodge 6, Parry 6, Fortitude 4, Toughness 8, Will 3"
TABLE = "| Dodge | 2 | 6 | 4 |\n| Parry | 2 | 6 | 4 |\n| Fortitude | 1 | 4 | 3 |\n| Toughness | 1 | 8 | 7 |\n"
SUMS = "Dodge: +6 = (+2 AGL) + (4 ranks)\nParry: 6 = 2 + 4\nFortitude: 4\nToughness: 8\nWill: 3"


@pytest.mark.parametrize(
    ("part", "typed", "printed"),
    [
        *(
            ("advantages", typed, "Diehard, Evasion 2")
            for typed in (
                *("Diehard, Evasion x2", "Diehard, Evasion (2)", "Diehard, Evasion II", "Diehard, 2 Evasion"),
                *("Diehard, Evasion (rank 2)", "Diehard and Evasion 2", "Diehard · Evasion 2"),
            )
        ),
        (
            "advantages",
            "Imp. Crit 2 (Unarmed), Imp Init",
            "Improved Critical 2 (Unarmed), Improved Initiative",
        ),
        ("advantages", "None\nSkills: Stealth (6) +8", "None\nSkills: Stealth 6 (+8)"),
        ("advantages", "None\nSkills: Stealth +6 (+8)", "None\nSkills: Stealth 6 (+8)"),
        ("advantages", "Equipment\n2. Skills: Stealth 6 (+8)", "Equipment 2\nSkills: Stealth 6 (+8)"),
        ("powers", "Regen 5, Flight x2", "Regeneration 5, Flight 2"),
        ("powers", "1. Knit — Regeneration 5\n2. Soar — Flight 2", "Knit: Regeneration 5\nSoar: Flight 2"),
        ("powers", "### Knit\nRegeneration 5\n### Soar\nFlight 2", "Knit: Regeneration 5\nSoar: Flight 2"),
        ("powers", "Protection 7 (not Impervious)", "Protection 7"),
        ("powers", "Immunity 6 (Aging and Fire Damage)", "Immunity 6 (Aging, Fire Damage)"),
        ("powers", "Immunity 12 (Life Support; Critical Hits)", "Immunity 12 (Life Support, Critical Hits)"),
        ("offense", "Zap 1d20+8 (Dmg 5, Multi, crit 18+)", "Zap +8 (Damage 5, Multiattack, Crit. 18-20)"),
        ("offense", "Zap +10 vs. Dodge, Damage 5", "Zap +10 (Ranged, Damage 5)"),
        ("offense", "Zap +8 vs Parry (Damage 5, no Multiattack)", "Zap +8 (Damage 5)"),
        ("defense", PLAIN.replace("Dodge 6, Parry", "Dodge/Parry"), PLAIN),
        ("defense", PLAIN.replace("8", "8 (Imp 4)"), PLAIN.replace("8", "8 (Impervious 4)")),
        ("defense", f"Defenses:\n{SUMS}", PLAIN),
        (
            "defense",
            f"## Defenses\n| | Base | Total | Ranks |\n|-|-|-|-|\n{TABLE}| Will | 0 | 3 | 3 |",
            PLAIN,
        ),
        ("defense", f"{PLAIN}\nComplications: Loud noise causes Weaken Will 5.", PLAIN),
    ],
)
def test_it_reads_as_the_printed_form_does(part, typed, printed):
    found, expected = read(**{part: typed}), read(**{part: printed})
    assert (found.to_dict(), found.notes) == (expected.to_dict(), expected.notes)


@pytest.mark.parametrize(
    ("part", "typed", "told"),
    [
        ("powers", "Zap: Damage 8, Regeneration (5)", '"Regeneration"'),
        ("powers", "Zap: Damage 8; Impervious Toughness", '"Impervious Toughness"'),
        ("powers", "Zap: Damage 8, Multiattack 4", '"Multiattack 4"'),
        ("powers", "Zap: Damage 8, Area (Burst, 4 ranks only)", '"4 ranks only"'),
        ("offense", "Zap +8 (Damage 8+2)", '"Damage 8+2"'),
        ("offense", "Zap +8 (Damage 8, Fort)", '"Fort"'),
        ("offense", "Zap +8 vs Will (Damage 8)", '"vs Will"'),
        ("offense", "Zap +8, Damage 8\nImmune to spells.", "Immune to spells"),
        ("defense", PLAIN.replace("4", "4 (immune)"), '"immune" beside Fortitude'),
    ],
)
def test_known_words_that_nothing_takes_are_told(part, typed, told):
    assert [note for note in read(**{part: typed}).notes if note.startswith("Not read") and told in note]


def test_a_rank_against_a_defense_is_still_resisted_by_it():
    (attack,) = read(offense="Net +8 (Affliction 10 vs. Dodge; Hindered, Immobile)").attacks
    assert attack.resisted_by == "dodge"


def test_an_area_that_is_no_attack_leaves_its_neighbour_alone():
    found = read(offense="Darts +8 (Ranged, Damage 4); Smoke (Cloud Area Concealment Attack 4)")
    assert attacks(found) == ["Darts +8: ranged Damage 4"]
    assert found.not_modelled == ("Smoke (Cloud Area Concealment Attack 4)",)


@pytest.mark.parametrize(
    ("power", "trait"),
    [
        ("Impervious Toughness 8 (vs. bullets)", "impervious"),
        ("Regeneration 5, except against silver", "regeneration"),
        ("Concealment 4 (Visual; in shadows)", "concealment"),
    ],
)
def test_a_proviso_makes_a_power_conditional(power, trait):
    found = read(powers=power).to_dict()
    assert trait not in found
    assert [list(traits) for traits in found["conditional"].values()] == [[trait]]


def test_an_immunity_to_what_foes_do_is_not_taken_for_a_need():
    assert read(powers="Immunity 6 (Sleep, Fatigue Effects)").immunities == ("fatigue",)


@pytest.mark.parametrize(
    "skiff",
    [
        ", Skiff (Huge; Flight 9, Toughness 11, Impervious Toughness 8, Guns: Ranged Damage 9)",
        "\nSkiff: Large, Flight 9, Defense 8,\nToughness 11, Impervious Toughness 8",
        "\nVehicles:\nSkiff\nHuge, Toughness 11, Flight 9\nHull: Impervious Toughness 8\nGuns: Damage 9",
    ],
)
def test_a_vehicle_lends_its_owner_nothing(skiff):
    gear = "None\nEquipment: Large Coat (Protection 2, Impervious Toughness 2)"
    found = read(powers=gear + skiff)
    assert found.replace(notes=None) == read(powers=gear).replace(notes=None)
    assert (found.armor, found.impervious) == (2, 2)
    assert [note for note in found.notes if note.startswith("Vehicles") and "Flight 9" in note]


@pytest.mark.parametrize(
    ("typed", "natural", "noted"),
    [("3 (11 w/ Ogre Form)", 3, True), ("11 (14)", 3, True), ("11 (22)", 3, False), ("11 (3)", 3, False)],
)
def test_an_ability_with_two_figures(typed, natural, noted):
    (found,) = mm.read_characters(block(powers="Enhanced Strength 8").replace("STR 3", f"STR {typed}"))
    assert found.strength == natural
    assert any(note.startswith("Strength is given as") for note in found.notes) == noted


def test_hero_points_feats_and_a_second_list_of_powers():
    text = block(title="Mote PL 10\nHero Points: 3", powers="Flight 2", advantages="Diehard, Evasion")
    (found,) = mm.read_characters(text.replace("Advantages", "Feats") + "\nPowers: Regeneration 2")
    assert (found.hero_points, found.advantages) == (3, ("Diehard", "Evasion"))
    assert "Powers come again at line 11, and are taken as this character's too." in found.notes


def test_no_disagreement_is_cut_off():
    clauses = [f"figure {place} is one thing here, and another thing there" for place in range(30)]
    notes = assembled(Draft(totals=dict.fromkeys(DEFENSES, 2), disagreements=clauses)).notes
    assert all(any(clause in note for note in notes) for clause in clauses)
