"""Characters at another PL or with one trait changed, and encounters made of them."""

import pytest
from odd_characters import ODD

import mmstats as mm
from mmstats.characters import limits, scaling, single_traits
from mmstats.characters.archetypes import ARCHETYPES, archetype
from mmstats.characters.variants import Dial, varied

SHEETS = [*(archetype(name, 10) for name in ARCHETYPES), *ODD.values()]
GANG = mm.Encounter(
    heroes=[ODD["Built"], ODD["Dr. No_1 $2$ 47"]],
    villains=[archetype("brick", 12), *[mm.Character(name="Thug", pl=4, minion=True)] * 2],
)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda each: each.name)
def test_another_pl_keeps_the_limits_and_the_shape(sheet):
    assert not list(limits.rank_breaches(sheet))
    for pl in (1, 3, 7, 11, 20, 40):
        moved = scaling.at_pl(sheet, pl)
        assert (moved.pl, list(limits.rank_breaches(moved))) == (pl, [])
        assert [each.name for each in moved.attacks] == [each.name for each in sheet.attacks]
        if pl >= 7 and not sheet.nullified and sheet.agility != "absent":
            step = pl - sheet.pl
            expected = [(pair.first + step, pair.second + step) for pair in limits.pairs(sheet)]
            assert [(pair.first, pair.second) for pair in limits.pairs(moved)] == expected


@pytest.mark.parametrize("name", ARCHETYPES)
def test_an_archetype_is_legal_from_either_end(name):
    for start, end in ((1, 20), (20, 1), (20, 9)):
        moved = scaling.at_pl(archetype(name, start), end)
        assert (moved.implied_pl, list(limits.rank_breaches(moved))) == (end, [])


def test_parts_of_toughness_never_outgrow_it():
    tank = mm.Character(pl=10, dodge=6, parry=6, toughness=14, sustained_protection=14, impervious=14)
    moved = scaling.at_pl(tank, 20)
    assert (moved.toughness, moved.sustained_protection, moved.impervious) == (24, 24, 24)


@pytest.mark.parametrize("sheet", ODD.values(), ids=ODD)
def test_a_trait_is_played_at_the_value_that_was_set(sheet):
    for trait in ("parry", "initiative", "Acrobatics", "Evasion", *["rank"] * bool(sheet.attacks)):
        for value in (0, 2):
            assert single_traits.trait_value(single_traits.with_trait(sheet, trait, value), trait) == value
    assert single_traits.with_trait(sheet, "toughness", 9).toughness == 9


def test_one_trait_moves_what_it_feeds_and_nothing_else():
    built = ODD["Built"]
    weaker = single_traits.with_trait(built, "strength", 1)
    assert [(each.bonus, each.rank, each.penetrating) for each in weaker.attacks] == [(12, 5, 0), (12, 5, 5)]
    assert [(each.bonus, each.rank) for each in single_traits.with_trait(built, "rank", 0).attacks] == [
        (12, 0)
    ] * 2
    assert single_traits.with_trait(built, "rank", 9).attacks[1].penetrating == 8
    keener = single_traits.with_trait(built, "Improved Critical", 4)
    assert [each.improved_critical for each in keener.attacks] == [1, 3]


def test_a_trade_off_is_paid_for_in_conditional_traits_too():
    giant = scaling.traded(ODD["Conditional"], -2, -3)
    assert (giant.dodge, giant.toughness, giant.attacks[1].bonus, giant.attacks[1].rank) == (9, 11, 8, 12)


def test_a_nullified_power_cannot_be_varied():
    with pytest.raises(mm.InputError, match="nullified"):
        single_traits.with_trait(ODD["Nullified"], "impervious", 3)


def test_copies_get_names_that_pick_them_again():
    more = varied(GANG, {"Brick.count": 2, "Thug.count": 3, "Dr. No_1 $2$ 47.count": 2})
    assert more.names[1:5] == ["Dr. No_1 $2$ 47 #1", "Dr. No_1 $2$ 47 #2", "Brick 1", "Brick 2"]
    assert [Dial(name, "count").reading(more) for name in ("Brick", "Thug", "Dr. No_1 $2$ 47")] == [2, 3, 2]


def test_a_side_moves_by_one_step():
    assert [each.pl for each in varied(GANG, {"villain_pl": 14}).villains] == [14, 6, 6]
    assert [each.toughness for each in Dial("villains", "toughness").moved(GANG, 17).villains] == [17, 5, 5]


@pytest.mark.parametrize("changes", [{"hero_pl": 4}, {"hero_pl": 15, "party_size": 16, "heroes.parry": 3}])
def test_a_varied_encounter_saves_and_loads_equal(changes, tmp_path):
    changed = varied(GANG.replace(heroes=list(ODD.values())), changes | {"villain_pl": 9, "die": "3d6"})
    mm.save(changed, tmp_path / "varied.toml")
    assert mm.load_encounter(tmp_path / "varied.toml") == changed


@pytest.mark.parametrize(
    ("name", "known"), [("Nobody.pl", "Brick"), ("Brick.zzzz", "toughness"), ("zzzz", "party_size")]
)
def test_an_unknown_name_lists_the_known_ones(name, known):
    with pytest.raises(mm.InputError, match=known):
        varied(GANG, {name: 3})
