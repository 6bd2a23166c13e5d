"""Known values for whole fights, mistakes that other simulators have made, and how the tactics rank."""

import pytest
from fighting import PARTY, dummy, encounter, error_of, fighter, in_round, play, says

import mmstats as mm
from mmstats.sampling.estimates import Chance, chances

TRIALS = 200_000


def plain(pl=10, **attack):
    return fighter("A", attack, pl=pl)


def assert_near(estimate, value, digits):
    """The exact figure rounds to the value, and the simulated one is within four standard errors."""
    assert estimate.exact == pytest.approx(value, abs=0.51 * 10**-digits)
    assert abs(estimate.simulated - estimate.exact) < (estimate.high - estimate.low) * 4 / 3.92


@pytest.mark.parametrize(
    ("hero", "win"),
    [
        (plain(), 0.5),
        (plain(11), 0.72095),
        (plain(12), 0.87616),
        (plain(13), 0.95591),
        (plain(bonus=6, rank=14), 0.59619),
        (plain(bonus=15, rank=5), 0.20280),
        (plain(range="perception"), 0.74250),
        (plain(multiattack=True), 0.61023),
        (plain(improved_critical=3), 0.61467),
        (fighter("A", hero_points=1), 0.71177),
    ],
)
def test_duels(hero, win):
    assert_near(mm.fight(encounter(hero, plain()), trials=TRIALS, seed=1).win, win, 5)


def test_the_mirror_and_going_first():
    assert_near(mm.fight(encounter(plain(), plain()), trials=TRIALS, seed=2).mean_turns, 13.8133, 4)
    assert_near(
        mm.fight(encounter(fighter("A", initiative=20), plain()), trials=TRIALS, seed=2).win, 0.52815, 5
    )


def test_the_published_figures_that_score_criticals_on_19():
    keen, heavy = plain(improved_critical=1), plain(improved_critical=1, bonus=6, rank=14)
    assert_near(mm.fight(encounter(keen, keen), trials=TRIALS, seed=3).mean_turns, 12.452, 3)
    assert_near(mm.fight(encounter(heavy, keen), trials=TRIALS, seed=3).win, 0.59292, 5)


@pytest.mark.parametrize(("pl", "win"), [(13, 0.935), (14, 0.735), (15, 0.409)])
def test_four_against_one(pl, win):
    found = mm.fight(encounter([plain()] * 4, plain(pl)), trials=TRIALS, seed=4).win.simulated
    assert abs(found - win) < 0.003 + 4 * error_of(win, TRIALS)


@pytest.mark.parametrize(("shift", "attacks"), list(enumerate([10.134, 9.570, 9.004, 8.719, 8.694, 8.949])))
def test_attacks_to_drop_at_a_fixed_shift(shift, attacks):
    result = mm.fight(encounter(plain(bonus=10 - shift, rank=10 + shift), dummy()), trials=50_000, seed=5)
    assert_near(result.mean_rounds, attacks, 3)


def test_adapting_the_shift_lies_between_the_best_fixed_shift_and_the_best_possible():
    tactics = mm.Tactics("simple", attack="adaptive", trades="advantages")
    hero = fighter("A", advantages=["Power Attack", "Accurate Attack"], tactics=tactics)
    rounds = mm.fight(encounter(hero, dummy()), trials=TRIALS, seed=6).mean_rounds
    assert 8.509 - (rounds.high - rounds.low) < rounds.simulated < rounds.high < 8.694


@pytest.mark.parametrize(
    ("attack", "target", "dice", "phrases"),
    [
        ({}, {}, [10, 15], ["25 against DC 25", "B resists"]),
        ({}, {}, [10, 10], ["20 against DC 25", "1 degree of failure: B is bruised"]),
        ({}, {"toughness": 4}, [10, 20], ["24 against DC 25", "B resists"]),
        ({"rank": 20}, {"toughness": 0}, [10, 20], ["20 against DC 35", "B is dazed"]),
        ({}, {}, [19, 15], ["a hit by 2 degrees", "DC 25"]),
        ({"bonus": 0, "improved_critical": 4}, {"parry": 15}, [16], ["16 against DC 25, a miss"]),
        ({"area": True}, {}, [9, 15], ["19 against DC 20, caught", "DC 25"]),
        ({"area": True}, {}, [10, 15], ["20 against DC 20, the rank is halved", "25 against DC 20"]),
        ({"rank": 4, "penetrating": 2}, {"impervious": 9}, [10, 15], ["25 against DC 17"]),
    ],
)
def test_boundaries_of_one_attack(attack, target, dice, phrases):
    says(in_round(play(fighter("A", attack), dummy(**target), dice), 1), *phrases)


@pytest.mark.parametrize(
    ("total", "result"), [(16, "B resists"), (11, "first degree"), (10, "second degree"), (5, "third degree")]
)
def test_the_degrees_of_an_affliction(total, result):
    text = play(fighter("A", {"effect": "affliction", "rank": 6}), dummy(fortitude=0), [10, total])
    says(in_round(text, 1), f"{total} against DC 16", result)


def afflicting(condition):
    return fighter("A", {"effect": "affliction", "conditions": [condition]})


def test_vulnerable_rounds_up():
    text = play([afflicting("vulnerable"), fighter("C")], dummy(parry=9), [10, 9, 5])
    says(in_round(text, 1), "15 against DC 15, a hit")


@pytest.mark.parametrize(
    ("bonus", "face", "result"),
    [(40, 1, "1 + 38 = 39 against DC 20, a fumble"), (0, 20, "20 - 2 = 18 against DC 20, a hit")],
)
def test_impaired_lowers_the_total_and_not_the_face(bonus, face, result):
    says(in_round(play(afflicting("impaired"), fighter("B", {"bonus": bonus}), [10, 9, face]), 1), result)


def test_multiattack_on_three_targets():
    minions = [dummy(name, minion=True, parry=0, toughness=0) for name in "BCD"]
    text = in_round(play(fighter("A", {"multiattack": True}), minions, [1] * 3, tactics="typical"), 1)
    assert text.count("10 + 7 = 17 against DC 10") == text.count("against DC 25") == 3


def test_the_stunned_still_roll_to_recover():
    text = play(fighter("A", {"effect": "affliction"}), dummy(), [10, 4, 10])
    says(in_round(text, 1), "B is stunned, and loses the turn", "20 against DC 20, and it ends")


def test_bruises_do_not_count_against_an_affliction():
    text = play([fighter("A"), fighter("C", {"effect": "affliction"})], dummy(), [10, 14, 10, 10])
    says(text, "1 bruise", "Fortitude: 10 + 10 = 20", "B resists")


def test_six_copies_are_each_the_original():
    table = mm.fight(encounter(plain(13), [plain(8)] * 6, "typical"), trials=40_000, seed=7).table[1:]
    mean = table.falls.mean()
    assert (abs(table.falls - mean) < 4 * error_of(mean, 40_000)).all()


def test_a_team_fight_ends_with_the_last_fighter_down():
    text = play(fighter("A"), [dummy("B", toughness=0), dummy("C", toughness=0)], [10, 1, 10, 1])
    says(text, "B is out", "Round 2", "C is out of the fight.\nThe heroes win")


def test_intervals_and_bounds():
    even = Chance(*chances(500_000, 1_000_000))
    assert (even.high - even.low) / 2 == pytest.approx(0.00098, abs=5e-6)
    assert str(mm.fight(encounter([plain(20)] * 2, plain(1)), seed=8).win).startswith(">99.99%")


def lead(side, better, worse, points):
    """Wins less losses of the better tactics in a mirror, in standard errors."""
    side = mm.load_characters(PARTY) if side == "party" else mm.lineup(side)
    side = [each.replace(hero_points=0 if each.minion else points) for each in side]
    met = mm.Encounter(heroes=side, villains=side, hero_tactics=better, villain_tactics=worse)
    result = mm.fight(met, trials=3000, seed=9)
    return (result.win.simulated - result.loss.simulated) * 3000**0.5


TEAMS = [
    "party",
    "brick pl10, blaster pl10, martial artist pl10, healer pl10",
    "mystic pl10, beast pl10, marksman pl10",
    "mastermind pl12, 6 x pl5 minion",
    "brick pl10",
    "controller pl10",
]


@pytest.mark.parametrize("points", [0, 1, 3])
@pytest.mark.parametrize("side", TEAMS)
def test_typical_beats_simple_where_there_are_choices(side, points):
    assert lead(side, "typical", "simple", points) > 2


@pytest.mark.parametrize("points", [0, 1, 3])
@pytest.mark.parametrize("side", [*TEAMS, "4 x pl10", "psychic pl10, controller pl10, paragon pl10"])
def test_expert_beats_typical(side, points):
    assert lead(side, "expert", "typical", points) > 2
