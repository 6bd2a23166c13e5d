"""Known values for whole fights, mistakes that other simulators have made, and how the tactics rank."""

import pytest
from fighting import (
    PARTY,
    attack_by,
    damage,
    dummy,
    encounter,
    error_of,
    event,
    fighter,
    first_round,
    happens,
    matching,
    resistance,
    scripted,
)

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


RESISTED = damage("B", result="resisted")


@pytest.mark.parametrize(
    ("attack", "target", "dice", "wanted"),
    [
        ({}, {}, [10, 15], [resistance(total=25, dc=25), RESISTED]),
        ({}, {}, [10, 10], [resistance(total=20, dc=25), damage("B", degrees=-1, result="bruised")]),
        ({}, {"toughness": 4}, [10, 20], [resistance(total=24, dc=25), RESISTED]),
        (
            {"rank": 20},
            {"toughness": 0},
            [10, 20],
            [resistance(total=20, dc=35), damage("B", result="dazed")],
        ),
        ({}, {}, [19, 15], [attack_by(result="hit", degrees=2), resistance(dc=25)]),
        (
            {"bonus": 0, "improved_critical": 4},
            {"parry": 15},
            [16],
            [attack_by(total=16, dc=25, result="miss")],
        ),
        (
            {"area": True},
            {},
            [9, 15],
            [event("area dodge", total=19, dc=20, result="full rank"), resistance(dc=25)],
        ),
        (
            {"area": True},
            {},
            [10, 15],
            [event("area dodge", total=20, dc=20, result="halved"), resistance(total=25, dc=20)],
        ),
        ({"rank": 4, "penetrating": 2}, {"impervious": 9}, [10, 15], [resistance(total=25, dc=17)]),
    ],
)
def test_boundaries_of_one_attack(attack, target, dice, wanted):
    happens(first_round(fighter("A", attack), dummy(**target), dice), *wanted)


@pytest.mark.parametrize(("total", "degree"), [(16, 0), (11, 1), (10, 2), (5, 3)])
def test_the_degrees_of_an_affliction(total, degree):
    events = first_round(fighter("A", {"effect": "affliction", "rank": 6}), dummy(fortitude=0), [10, total])
    result = event("affliction", "B", amount=degree) if degree else event("no effect", "B", result="resisted")
    happens(events, [resistance(total=total, dc=16), result])


def afflicting(condition):
    return fighter("A", {"effect": "affliction", "conditions": [condition]})


def test_vulnerable_rounds_up():
    events = first_round([afflicting("vulnerable"), fighter("C")], dummy(parry=9), [10, 9, 5])
    happens(events, attack_by("C", total=15, dc=15, result="hit"))


@pytest.mark.parametrize(("bonus", "face", "result"), [(40, 1, "fumble"), (0, 20, "hit")])
def test_impaired_lowers_the_total_and_not_the_face(bonus, face, result):
    events = first_round(afflicting("impaired"), fighter("B", {"bonus": bonus}), [10, 9, face])
    happens(events, attack_by("B", roll=face, bonus=bonus - 2, dc=20, result=result))


def test_multiattack_on_three_targets():
    minions = [dummy(name, minion=True, parry=0, toughness=0) for name in "BCD"]
    events = first_round(fighter("A", {"multiattack": True}), minions, [1] * 3, tactics="typical")
    assert len(matching(events, attack_by(roll=10, bonus=7, dc=10))) == 3
    assert len(matching(events, resistance(dc=25))) == 3


def test_the_stunned_still_roll_to_recover():
    happens(
        first_round(fighter("A", {"effect": "affliction"}), dummy(), [10, 4, 10]),
        event("lost turn", "B", detail="stunned"),
        event("overcome", "B", total=20, dc=20, result="success"),
    )


def test_bruises_do_not_count_against_an_affliction():
    happens(
        first_round([fighter("A"), fighter("C", {"effect": "affliction"})], dummy(), [10, 14, 10, 10]),
        damage("B", amount=1),
        resistance(trait="Fortitude", roll=10, bonus=10),
        event("no effect", "B", result="resisted"),
    )


def test_six_copies_are_each_the_original():
    table = mm.fight(encounter(plain(13), [plain(8)] * 6, "typical"), trials=40_000, seed=7).table[1:]
    mean = table.falls.mean()
    assert (abs(table.falls - mean) < 4 * error_of(mean, 40_000)).all()


def test_a_team_fight_ends_with_the_last_fighter_down():
    events = scripted(fighter("A"), [dummy("B", toughness=0), dummy("C", toughness=0)], [10, 1, 10, 1])
    happens(events, event("fall", "B", round=1), [event("fall", "C", round=2), event("end", result="win")])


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
