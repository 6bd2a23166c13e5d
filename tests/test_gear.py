import pytest

from mmstats.importers.common import effects, gear


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("TASER", "taser"),
        ("Pistol, Heavy", "heavy pistol"),
        ("Grenade (Tear Gas)", "tear gas"),
        ("Fragmentation Grenades (x3)", "dynamite"),
        ("2 Javelins", "javelin"),
    ],
)
def test_a_name_is_found_however_it_is_written(written, name):
    assert gear.standard_weapon(written) == gear.standard_weapon(name) != ""


@pytest.mark.parametrize("name", ["", "7", "Pistol", "Sword of Night", "Chain Lightning", "Chain-mail"])
def test_other_names_are_unknown(name):
    assert gear.standard_weapon(name) == ""


@pytest.mark.parametrize("names", [names for names in gear.WEAPONS if "smoke" not in names])
def test_each_weapon_states_one_effect_and_its_range(names):
    (words,) = {gear.standard_weapon(name) for name in names.split("|")}
    (found,) = effects.mentions(words)
    assert found.rank > 0
    assert effects.stated(words, found.effect)["range"] == words.split()[0].lower()
    assert effects.is_area(words) == ("Area" in words)
