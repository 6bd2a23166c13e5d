"""Each word of a stat block is read, or is harmless, or is told."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from damaged_text import DAMAGE
from stat_block_printer import LAYOUTS, random_sheet
from test_stat_blocks import EXPECTED, attacks, block, read, text_of

import mmstats as mm
from mmstats.importers.text.stat_blocks import read_stat_blocks
from mmstats.tools.character_sheets import Sheets

AWKWARD = Path(__file__).parent / "data" / "awkward"
RIGHT = json.loads((AWKWARD / "expected.json").read_text())


def essence(character):
    """All that a fight goes by. Names are the user's own, and so are descriptors guessed from them."""
    given = character.to_dict() | dict.fromkeys(("name", "notes", "not_modelled"))
    return given | {
        "attacks": {str(each.replace(name="x", array=None, descriptors=None)) for each in character.attacks},
        "skills": {name: ranks for name, ranks in character.skills.items() if ":" not in name},
        "advantages": [each for each in character.advantages if "Improved Critical" not in each],
    }


def told(character):
    return {*character.notes, *character.all_not_modelled}


def notes(character):
    return " ".join(character.notes)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.thorough
def test_a_damaged_sheet_gives_the_same_character_or_the_user_is_told(damage):
    rng, outcomes = random.Random(4), Counter()
    for place in range(70):
        text = rng.choice(LAYOUTS)(random_sheet(rng)) if place % 2 else text_of(rng.choice(list(EXPECTED)))
        (clean,), damaged = read_stat_blocks(text), damage(rng, text)
        try:
            character = read_stat_blocks(damaged)[0]
        except mm.InputError:
            continue
        same = essence(character) == essence(clean)
        assert same or told(character) - told(clean), damaged
        outcomes[same] += 1
    assert outcomes[True] > 30


@pytest.mark.parametrize("layout", EXPECTED)
def test_a_clean_sheet_has_nothing_unread(layout):
    (character,) = read_stat_blocks(text_of(layout))
    assert not [note for note in character.notes if note.startswith(("Not read", "Passed", "Taken as slips"))]


@pytest.mark.parametrize("name", RIGHT)
def test_awkward_sheets(name):
    def shown(value):
        return value.lower() if isinstance(value, str) else value

    right, (character,) = RIGHT[name], mm.load_characters(AWKWARD / name)
    assert {key: getattr(character, key) for key in right["fields"]} == right["fields"]
    for wanted in right["attacks"]:
        found = [[shown(getattr(each, key)) for key in wanted] for each in character.attacks]
        assert [shown(each) for each in wanted.values()] in found
    assert len(character.attacks) == len(right["attacks"]) or not right.get("no_other_attacks")
    assert not [words for words in right.get("never_listed", ()) if words in str(character.not_modelled)]
    assert not [key for key, value in right.get("never_in", {}).items() if value in getattr(character, key)]
    assert right.get("note", "") in notes(character)


@pytest.mark.parametrize(
    "heading",
    ["", "Tricks:", "Tricks of the Trade", "=== POWERS ===", "Powers -", "Super Powers & Gear:", "Pwers:"],
)
def test_powers_are_read_under_any_heading(heading):
    text = block(powers="Mend (Regeneration 4)", advantages="Taunt").replace("Powers:\n", f"{heading} \n")
    (character,) = read_stat_blocks(text)
    assert (character.regeneration, character.not_modelled) == (4, ())
    assert character.advantage("Taunt")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"powers": "Soar (Flight 2), Mend (Regneration 3)"}, '"Regneration 3" under Powers (Regeneration?)'),
        ({"powers": "Soar (Flight 2), Knack (Gizmo 3)"}, "Gizmo 3"),
        ({"powers": "Soar (Flight 2), Mend (Regeneration)"}, "it has no rank"),
        ({"powers": "Knit: she heals one bruise at the end of each round"}, "she heals one bruise"),
        ({"powers": "Choose one of these:\n• Flight 2\n• Regeneration 3"}, "a choice"),
        ({"powers": "Knack: Enhanced Advantages 1 (Power Attack)"}, '"Power Attack" under Powers'),
        ({"offense": "Gun +4 (Ranged, Multiatack Damage 3)"}, "(Multiattack?)"),
        ({"offense": "Gun +4 (Ranged, Damage 3, Rending 2)"}, "Rending 2"),
        ({"defense": "Defense: Dodge 6, Parry 5, Fort 4, Tou 8, Will 3, Impervious 6"}, "Impervious 6"),
        ({"defense": "Defense: Dodge 6, Parry 5, Fort 4, Tou 8, Will 1 3"}, "(1 is used)"),
        ({"title": "She has Regeneration 5 at night.\nMote PL 10"}, "Regeneration 5"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_words_of_the_game_that_are_not_understood_make_a_verdict_uncertain(parts, words):
    character = read(**parts)
    assert [note for note in character.notes if note.startswith("Not read: ") and words in note]
    result = mm.fight(mm.Encounter(heroes=[character], villains=[mm.Character(pl=4)]), trials=200, seed=1)
    assert result.verdict.endswith("(uncertain)")
    assert "Part of the sheet of Mote was not read" in result.advice


def test_prose_gear_and_headings_are_no_traits():
    powers = (
        "SIGNATURE MOVES\nSoar: Flight 2\nEveryone in the fen has seen her overhead.\nMend: Regeneration 1"
    )
    text = block(powers=powers, offense="Fist +2 (Close, Damage 3, barbed)", advantages="Taunt\nTHE FEN 12")
    (character,) = read_stat_blocks(f"{text}\nEquipment: Radio (Communication 2), Torch (Feature 1), rope")
    assert (character.all_not_modelled, character.advantages) == ((), ("Taunt",))
    (note,) = character.notes
    assert note.startswith("Passed over") and all(each in note for each in ("barbed", "Everyone", "THE FEN"))
    result = mm.fight(mm.Encounter(heroes=[character], villains=[mm.Character(pl=4)]), trials=200, seed=1)
    assert "uncertain" not in result.verdict


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"defense": "Defense: Dodge +6 (DC 18), Parry 5, Fort 4, Tou 8, Will 3"}, "6, but its DC is 18"),
        ({"defense": "Defense: Dodge 2+3=6, Parry 5, Fort 4, Tou 8, Will 3"}, "parts add up to 5"),
        ({"advantages": "Improved Initiative"}, "initiative is +2, but Agility and advantages give +6"),
        (
            {"powers": "Hide: Protection 1"},
            "Toughness is 8, but Stamina, Protection and Defensive Roll give 2",
        ),
        ({"powers": "Mend: Regeneration 1 • 10 points."}, "Regeneration 1 would cost 1 point, not 10"),
        (
            {"powers": "Zap: Blast 8", "offense": "Zap +2 (Ranged, Damage 3)"},
            "3 as an attack, but 8 as a power",
        ),
        ({"powers": "None\nTotals: Abilities 22"}, "its abilities cost 22 points, but those read cost 20"),
        ({"powers": "None\nTotals: Abilities 20 + Powers 17"}, "its powers cost 17 points"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_figure_that_is_given_twice_must_agree(parts, words):
    assert words in notes(read(**parts))


def test_figures_that_agree_earn_no_note():
    powers = "Hide: Impervious Protection 7 • 14 points.\nZap: Ranged Damage 3, Accurate 2 • 8 points."
    totals = "Totals: Abilities 20 + Powers 22 + Advantages 0 + Defenses 13 = 55"
    assert not read(powers=f"{powers}\n{totals}", offense="Zap +6 (Ranged, Damage 3)").notes


@pytest.mark.parametrize(
    ("degrees", "conditions"),
    [
        ("3rd degree: Asleep", ("none", "none", "asleep")),
        ("Asleep; Limited to Third Degree Only", ("none", "none", "asleep")),
        ("1st degree: Dazed, 3rd degree: Paralyzed", ("dazed", "none", "paralyzed")),
        ("2nd degree: Stunned and Prone", ("none", "stunned and prone")),
    ],
)
def test_an_afflictions_empty_degrees_stay_empty(degrees, conditions):
    character = read(
        powers=f"Hex: Affliction 6 (Resisted by: Will, {degrees})", offense="Hex, +4 (DC Will 16)"
    )
    assert character.attacks[0].conditions == conditions


def test_a_dash_is_a_minus_only_for_a_creature_that_weak():
    assert read(offense="Peck +2 (Close, Damage-2)").attacks[0].rank == 2
    (wren,) = read_stat_blocks(block(offense="Peck +2 (Close, Damage-2)").replace("STR 3", "STR -2"))
    assert wren.attacks[0].rank == -2


def test_a_standard_weapon_with_only_a_dc_is_the_books():
    assert attacks(read(offense="Assault Rifle, +4 (DC 20)")) == [
        "Assault Rifle +4: ranged Damage 5, Multiattack, ballistic"
    ]


def test_a_weapons_own_critical_adds_to_the_advantage():
    text = block(offense="Sabre +2 (Close, Damage 5)", advantages="Improved Critical (Sabre)")
    (character,) = read_stat_blocks(f"{text}\nEquipment: Sabre (Strength-based Damage 2, Improved Critical)")
    assert character.attacks[0].improved_critical == 2


def test_each_value_is_shown_beside_its_words_until_it_is_changed():
    (moth,) = read_stat_blocks(text_of("paragraph"))
    assert moth.sources["toughness"] == "Toughness 8/6*"
    assert moth.sources["impervious"] == "Chitin: Impervious Protection 3"
    assert moth.sources["attack Mandibles"].startswith("Mandibles +7 (Close, Damage 5, Crit. 19-20)")
    sheets = Sheets([(moth, mm.Rules())])
    assert "Flight 4 <- Wings: Flight 4 (30 MPH)" in str(sheets)
    assert sheets.to_dict()["characters"][0]["sources"] == moth.sources
    assert moth.sources.keys() - moth.replace(flight=9).sources.keys() == {"flight"}
