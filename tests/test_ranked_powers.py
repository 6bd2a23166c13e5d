"""Every power that is a field of ranks, through every door. A new one fails here until it has them all."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.characters.registry import FIELD_COSTS, RANKED_POWERS
from mmstats.characters.single_traits import trait_name
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.stand_ins import stand_in

DOCS = Path(__file__).parent.parent / "docs"
PLAIN = mm.Character(name="Quill", pl=10, strength=2, stamina=4, dodge=8, parry=8, fortitude=8, will=8)
every_power = pytest.mark.parametrize("power", RANKED_POWERS)


def test_every_field_of_ranks_is_a_power_or_is_known_not_to_be():
    counted = {name for name, field in mm.Character._fields.items() if type(field.default) is int}
    assert counted - {"armor", "reach", "bruises", "fatigue"} == set(RANKED_POWERS)


@every_power
def test_it_is_priced_printed_swept_and_nullified(power):
    gifted = PLAIN.replace(**{power: 3})
    assert gifted.costs.total - PLAIN.costs.total == 3 * FIELD_COSTS[power] > 0
    assert f"{power.replace('_', ' ').title()} 3" in str(gifted)
    assert trait_name(power) == power
    assert getattr(gifted.replace(nullified=True), power) == 0


@every_power
@pytest.mark.parametrize("write", [mm.stat_block, mm.foundry_actor])
def test_it_is_written_and_read_back(power, write):
    export = write(PLAIN.replace(**{power: 3}))
    [read] = mm.read_characters(export.text)
    assert (getattr(read, power), export.lost, read.not_modelled) == (3, (), ())


@pytest.mark.parametrize(("power", "rank"), [("extra_limbs", 6), ("insubstantial", 4), ("luck_control", 4)])
def test_a_stand_in_adds_ranks_up_to_the_highest(power, rank):
    holder = PLAIN.replace(**{power: 2})
    assert getattr(stand_in(f"{RANKED_POWERS[power]} 4", holder).given(holder, []), power) == rank


def test_every_field_has_a_group_in_the_form_and_a_place_in_the_manual():
    words = tomllib.loads((files("mmstats.browser") / "form_words.toml").read_text("utf-8"))
    grouped = {name for group in words["Character"]["groups"].values() for name in group}
    assert grouped == set(mm.Character._fields)
    manual = (DOCS / "characters.md").read_text("utf-8")
    assert [name for name in RANKED_POWERS if f"`{name}`" not in manual] == []


@every_power
def test_it_reaches_the_kernel(power):
    """Or results would take it as modelled, and no fight would play it."""

    def memory(hero):
        return Layout(mm.Encounter(heroes=[hero], villains="pl10", distance=60)).image.memory

    assert memory(PLAIN.replace(**{power: 3})) != memory(PLAIN)


@pytest.mark.parametrize("power", ["speed", "leaping", "teleport", "deflect", "create", "extra_limbs"])
def test_a_roster_may_have_its_own_column_of_a_newer_powers_name(power):
    [read] = mm.read_characters(f"name,pl,{RANKED_POWERS[power]}\nSquid,8,eight arms\n")
    assert (getattr(read, power), len(read.notes)) == (0, 1)
