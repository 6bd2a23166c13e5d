"""Random characters read back the same from each layout, and mangled text is read or refused."""

import contextlib
import random
import re

import pytest
from stat_block_printer import LAYOUTS, Weapon, random_sheet, wrapped

import mmstats as mm
from mmstats.importers.text.stat_blocks import read_stat_blocks


def as_sheet(character, sheet):
    found = {name: getattr(character, name) or 0 for name in sheet}
    found["attacks"] = [
        Weapon(*(getattr(each, name) for name in Weapon._fields)) for each in character.attacks
    ]
    found["attacks"] = [each._replace(conditions=tuple(each.conditions or ())) for each in found["attacks"]]
    return found


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_printed_character_reads_back(layout):
    rng = random.Random(1)
    for _ in range(80):
        sheet = random_sheet(rng)
        text = wrapped(layout(sheet), rng.randint(36, 120))
        (character,) = read_stat_blocks(text)
        assert as_sheet(character, sheet) == sheet, text
        assert (character.not_modelled, character.leaping) == ((), 2), text


def test_characters_in_mixed_layouts_are_told_apart():
    rng = random.Random(2)
    for first in LAYOUTS:
        for second in LAYOUTS:
            sheets = [random_sheet(rng) for _ in range(3)]
            text = "\n".join(
                layout(sheet) for layout, sheet in zip((first, second, first), sheets, strict=True)
            )
            assert [as_sheet(each, sheets[0]) for each in read_stat_blocks(text)] == sheets, text


def mangled(rng, text):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 8)):
        at, other = rng.randrange(len(pieces) + 1), rng.randrange(len(pieces) + 1)
        noise = rng.choice(
            ["(", ")", "\n", "—", "-", "0", "9999", "İ", "\u017f", "\u0663", " Linked ", " or ", "\0"]
        )
        pieces[at : at + rng.choice([0, 1, 1, 12])] = rng.choice([[], [noise], pieces[other : other + 9]])
    return "".join(pieces)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.thorough
def test_mangled_text_gives_characters_that_save_or_a_refusal(layout, tmp_path):
    rng, read = random.Random(3), []
    for _ in range(150):
        with contextlib.suppress(mm.InputError):
            read.append(read_stat_blocks(mangled(rng, layout(random_sheet(rng))))[0])
    assert 50 < len(read) < 150
    for character in read[:20]:
        mm.save(character, tmp_path / "read.toml")
        assert mm.load_characters(tmp_path / "read.toml") == [character]
