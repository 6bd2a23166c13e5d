"""Maneuvers, upgrades, trade-offs, effective PL and matchups."""

import json
import math
from collections import Counter
from functools import cache
from itertools import product

import pytest
from odd_characters import ODD

import mmstats as mm

PLAIN = mm.Character.balanced(10)
FEW = {"trials": 300, "seed": 1}


def test_power_attack_has_its_reference_values():
    result = mm.maneuvers(bonus=10, rank=10, defense=10, resistance=10, trials=4000, seed=1)
    fixed = [10.134, 9.570, 9.004, 8.719, 8.694, 8.949]
    assert list(result.fixed["exact"].loc[0:5]) == pytest.approx(fixed, abs=5e-4)
    assert result.mean == pytest.approx(8.509, abs=5e-4)
    table = result.table
    assert list(table["shift"][False]) == [4, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0, -1, -1]
    assert list(table["shift"][True]) == [3, 2, 2, 2, 1, 0, 0, -1, -1, -2, -2, -3, -3]
    assert ((table["simulated"] - table["exact"]).abs() < table["high"] - table["low"]).all()


@pytest.mark.parametrize("target", [{"impervious": 21}, {"half_immunities": "damage"}, {"cover": "partial"}])
def test_a_fixed_trade_is_the_one_that_attacks_to_drop_makes(target):
    given = {"target": PLAIN.replace(**target), "trials": 0}
    fixed = mm.maneuvers(PLAIN, **given).fixed["exact"]
    assert list(fixed.index) == [-2, -1, 0, 1, 2]
    assert fixed[2] == pytest.approx(mm.attacks_to_drop(PLAIN, power_attack=2, **given).mean)
    assert fixed[-1] == pytest.approx(mm.attacks_to_drop(PLAIN, accurate_attack=1, **given).mean)


@cache
def blow(bonus, rank, defense, toughness, state):
    """The chance of each next (bruises, staggered), from the dice alone. None is dropped."""
    bruises, staggered = state
    found = Counter()
    for aim, resist in product(range(1, 21), repeat=2):
        reaches = aim + bonus >= 10 + defense
        short = 15 + rank + 5 * (aim == 20 and reaches) - (resist + toughness - bruises)
        degrees = max(math.ceil(short / 5) - (resist == 20), 0) * (aim == 20 or (aim > 1 and reaches))
        if degrees >= 4 or (degrees == 3 and staggered):
            found[None] += 1 / 400
        else:
            found[bruises + (degrees > 0), staggered or degrees == 3] += 1 / 400
    return found


def test_the_duel_columns_equal_a_small_calculation():
    def chance(mine, theirs, shift, stance):
        """Of winning, if this trade is made until something changes."""
        won, repeats = 0, 0
        for hit, p in blow(3 - shift - stance, 9 + shift, 2, 0, theirs).items():
            if hit is None:
                won += p
                continue
            for hurt, q in blow(4, 10, 3 + stance, 1, mine).items():
                if (hurt, hit) == (mine, theirs):
                    repeats += p * q
                elif hurt:
                    won += p * q * best(hurt, hit)
        return won / (1 - repeats)

    @cache
    def best(mine, theirs):
        trades = (pair for pair in product(range(-2, 3), repeat=2) if abs(sum(pair)) <= 3)
        return max(chance(mine, theirs, *pair) for pair in trades)

    hero = mm.Character(pl=6, dodge=3, parry=3, toughness=1, attacks={"bonus": 3, "rank": 9})
    foe = mm.Character(pl=7, dodge=2, parry=2, toughness=0, attacks={"bonus": 4, "rank": 10})
    table = mm.maneuvers(hero, target=foe, trials=0).table
    assert table["duel_stance"].any()
    for (staggered, bruises), row in table.iterrows():
        states = (0, False), (bruises, staggered)
        assert row["duel_win"] == pytest.approx(best(*states))
        assert row["duel_win"] == pytest.approx(chance(*states, row["duel_shift"], row["duel_stance"]))


def test_maneuvers_take_the_first_attack_that_can_trade():
    assert mm.maneuvers(ODD["Twice"], target=PLAIN, trials=0).fixed["exact"][0] == pytest.approx(
        10.134, abs=5e-4
    )
    with pytest.raises(mm.InputError, match="no Damage attack with an attack check"):
        mm.maneuvers(ODD["Areas"], target=PLAIN)


@pytest.mark.parametrize("pl", [1, 6, 10, 17])
def test_a_plain_fighter_fights_at_its_pl(pl):
    result = mm.effective_pl(mm.Character.balanced(pl), trials=4000, seed=1)
    assert result.reached
    assert result.pl.exact == pytest.approx(pl, abs=1e-6)
    assert abs(result.pl.simulated - pl) < result.pl.high - result.pl.low


def test_effective_pl_goes_by_the_numbers_and_not_the_sheet():
    numbers = dict.fromkeys(("dodge", "parry", "toughness"), 13) | {"attacks": {"bonus": 13, "rank": 13}}
    result = mm.effective_pl(mm.Character(pl=8, **numbers), **FEW)
    assert (result.sheet_pl, float(result)) == (8, pytest.approx(13))
    assert not any(mm.effective_pl(ODD[name], **FEW).reached for name in ("Immune", "Pacifist"))


def test_trade_offs_have_their_reference_values():
    result = mm.tradeoffs(tactics="simple", trials=0)
    grid = result.grid()
    assert [grid[0][4], grid[0][0], grid[0][-5]] == pytest.approx([0.59619, 0.5, 0.20280], abs=1e-5)
    duel = mm.Encounter(heroes=[result.best.replace(hero_points=0)], villains=[PLAIN], tactics="simple")
    assert mm.fight(duel, trials=0).win == grid.max(axis=None)
    assert result.best.implied_pl == 10


@pytest.mark.parametrize("side", [0, 1])
def test_an_upgrade_gains_what_the_exact_odds_say(side):
    def duel(fighter):
        heroes, villains = [[fighter], [PLAIN.replace(hero_points=0)]][:: -1 if side else 1]
        return mm.Encounter(heroes=heroes, villains=villains, tactics="simple")

    mine = mm.Character(name="Mine", pl=10, will=9, hero_points=0)
    result = mm.upgrades(duel(mine), fighter="Mine", trials=4000, seed=1)
    table, after = result.table, mm.fight(duel(mine.replace(toughness=11)), trials=0)
    row = table.loc["Toughness +1"]
    assert abs(row["gain"] - ((after.win, after.loss)[side] - 0.5)) < row["high"] - row["low"]
    assert table.loc["Toughness +1", ["breaks_limit", "within_noise"]].tolist() == [True, False]
    assert table.loc["Will +1", ["breaks_limit", "within_noise"]].tolist() == [False, True]
    assert table["gain_per_point"]["Attack: attack +1"] == 2 * table["gain"]["Attack: attack +1"]
    assert "Power Attack" not in table.index
    assert "Power Attack" in result.notes[0]


def test_matchups_pick_the_attack_and_say_who_cannot():
    attacks = [{"name": "Punch"}, {"name": "Hex", "resisted_by": "will", "rank": 9}]
    heroes = [mm.Character(name="Witch", pl=10, attacks=attacks), ODD["Drainer"]]
    villains = [PLAIN, PLAIN, PLAIN.replace(name="Wall", impervious=20), ODD["Immune"], ODD["Statue"]]
    result = mm.matchups(mm.Encounter(heroes=heroes, villains=villains), trials=0)
    means = result.grid()
    assert list(result.grid("attack").loc["Witch"])[:3] == ["Punch", "Hex", ""]
    assert means["PL 10 ×2"]["Witch"] == pytest.approx(10.1337, abs=1e-4)
    assert math.isinf(means["Immune"]["Witch"])
    assert math.isnan(means["Statue"]["Drainer"])
    assert any(line.startswith("Witch cannot drop Immune") for line in result.findings)


@pytest.mark.parametrize("name", ["Built", "Nullified", "Conditional", "Robot", "Pacifist", "Twice"])
def test_odd_characters_get_upgrades_and_matchups(name):
    encounter = mm.Encounter(heroes=[ODD[name]], villains="pl9")
    upgrades = mm.upgrades(encounter, **FEW)
    assert upgrades.table.index.is_unique
    for result in (upgrades, mm.matchups(encounter, trials=0)):
        assert name in str(result)
        json.dumps(result.to_dict(), allow_nan=False)


def test_upgrades_say_once_who_has_no_abilities_for_a_grab():
    boxer = PLAIN.replace(attacks=[mm.Attack(name="Unarmed", bonus=10, rank=10)])
    duel = mm.Encounter(heroes=[boxer], villains="pl9")
    assert not any("no abilities" in note for note in mm.fight(duel, **FEW).notes)
    result = mm.upgrades(duel, **FEW)
    assert "Fast Grab" in result.table.index
    assert sum("no abilities" in note for note in result.notes) == 1
    assert any(note.startswith("Abilities are not tried") for note in result.notes)


def test_a_sweep_calls_nobody_surprised_none():
    duel = mm.Encounter(heroes=[PLAIN], villains=[PLAIN], surprised="villains")
    table = mm.sweep(mm.fight, duel, surprised=[None, "heroes"], **FEW).table
    assert list(table["surprised"]) == ["none", "heroes"]


@pytest.mark.parametrize("pl", [0, 100])
def test_a_plain_fighter_at_either_end_of_the_scale_fights_at_its_pl(pl):
    result = mm.effective_pl(mm.Character.balanced(pl), trials=50, seed=1)
    assert result.reached
    assert result.pl.exact == pytest.approx(pl)
