"""The simulator against the exact engine, and the results that hold both."""

import json
import math
import pickle
from types import SimpleNamespace

import numpy as np
import pytest

import mmstats as mm
from mmstats.parallel import workers
from mmstats.rules.dice import COIN, Die, improving_die, named_die
from mmstats.sampling.rolling import BLOCK, WORD, Pool, _count_ones, tally, weigh
from mmstats.sampling.runs import Run

D20, CURVED = named_die("d20"), named_die("3d6")
EVEN = {"bonus": 10, "rank": 10, "defense": 10, "resistance": 10}
TALLY_PATHS = {
    "a die of one face": (Die(np.array([7])),),
    "a coin, which is never rolled again": (COIN,),
    "a d20": (D20,),
    "a pair": (D20, D20),
    "an uneven pair": (COIN, D20),
    "three dice": (D20, COIN, D20),
    "a curved die": (CURVED,),
    "a die of many throws": (named_die("mid3d20"),),
    "a pair of curved dice": (CURVED, improving_die("3d6")),
    "a pool": (Pool((Die(np.array([-1, 1, 1, 3])), CURVED)), COIN),
    "an empty pool": (Pool(()), D20),
}
CALLS = [
    (mm.check, {"bonus": 3, "dc": 18}),
    (mm.check, {"bonus": 3, "dc": 18, "hero_point": True, "second_chance": True}),
    (mm.opposed, {"bonus": 3, "against": 3, "hero_point": True}),
    (mm.opposed, {"bonus": 3, "against": 3, "comparison": True}),
    (mm.team_check, {"bonus": 3, "dc": 18, "helpers": [4, -2]}),
    (mm.challenge, {"bonus": 3, "dc": 15, "successes": 5, "hero_point": True, "second_chance": True}),
    (mm.initiative, {"bonus": 3, "against": 1}),
    (mm.attack, EVEN | {"hero_point": True, "target_hero_point": True}),
    (mm.attack, EVEN | {"critical": "added", "critical_effect": "weaken", "critical_resistance": 1}),
    (mm.attacks_to_drop, EVEN | {"resistance": 5, "hero_point": True}),
    (mm.bonus_needed, {"dc": 20}),
    (mm.dc_for, {"bonus": 5}),
]
every_call = pytest.mark.parametrize(("function", "case"), CALLS, ids=[call[0].__name__ for call in CALLS])
every_path = pytest.mark.parametrize("dice", TALLY_PATHS.values(), ids=TALLY_PATHS)


@every_path
def test_every_trial_is_counted_once(dice):
    edges = [throws * WORD + over for throws in (1, 2, 20, 400) for over in (-1, 0, 1)]
    for trials in [0, 1, 2, 7, *edges, BLOCK, BLOCK + 1]:
        counts = tally(dice, Run(trials, 1))
        assert counts.sum() == trials
        assert counts.min() >= 0


@every_path
def test_faces_are_unbiased(dice):
    trials = 2_000_003
    counts, expected = tally(dice, Run(trials, 2)), trials * weigh(dice) / weigh(dice).sum()
    assert not counts[expected == 0].any()
    freedom = np.count_nonzero(expected) - 1
    chi_squared = ((counts - expected)[expected > 0] ** 2 / expected[expected > 0]).sum()
    assert abs(chi_squared - freedom) <= 5 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("trials", [1000, 20 * WORD, 50_001])
def test_tallies_vary_and_covary_as_independent_dice_do(trials):
    seeds = 1000
    counts = np.array([tally((D20,), Run(trials, seed)) for seed in range(seeds)])
    errors = (counts - trials / 20) / math.sqrt(trials / 20)
    assert abs(errors.mean(axis=0)).max() < 4 / math.sqrt(seeds)
    assert abs((errors**2).sum() - 19 * seeds) < 4 * math.sqrt(2 * 19 * seeds)
    # Faces that part only at their last bit must be no more alike than any others.
    covariances = errors.T @ errors / seeds - (np.eye(20) - 1 / 20)
    assert abs(covariances / np.sqrt(1 + np.eye(20))).max() < 4.5 / math.sqrt(seeds)


@pytest.mark.parametrize(("word", "share"), [(0, 0), (2**64 - 1, 1)])
def test_each_trial_is_given_one_drawn_bit(word, share):
    groups = np.array([0, 1, 63, 64, 0, 65, 128, 100_001, 0])
    stuck = SimpleNamespace(bit_generator=SimpleNamespace(random_raw=lambda n: np.full(n, word, np.uint64)))
    assert _count_ones(groups, stuck).tolist() == (share * groups).tolist()


@every_call
@pytest.mark.parametrize("die", ["d20", "3d6"])
def test_the_simulation_agrees_with_the_exact_answer(function, case, die):
    trials = 50_000
    result = function(**case, rules=mm.Rules(die=die), trials=trials, seed=3)
    table = result.table
    error = np.sqrt(table.exact * (1 - table.exact) / trials)
    assert (abs(table.simulated - table.exact) <= 4.5 * error + 2 / trials).all()
    assert table.simulated.sum() == pytest.approx(1)
    assert ((table.low <= table.simulated) & (table.simulated <= table.high)).all()
    if mean := getattr(result, "mean", None):
        assert abs(mean.simulated - mean.exact) < mean.high - mean.low


@pytest.mark.parametrize(
    ("call", "trials"), [(CALLS[0], 2**25 + 5), (CALLS[4], 3 * BLOCK + 5), (CALLS[5], 2 * BLOCK + 5)]
)
def test_threads_do_not_change_an_answer(call, trials, monkeypatch):
    (function, case), answers = call, []
    for cores in (1, 3):
        monkeypatch.setattr(workers, "cores", lambda cores=cores: cores)
        answers.append(function(**case, trials=trials, seed=4).to_dict())
    assert answers[0] == answers[1]


def test_slices_and_seeds_have_dice_of_their_own():
    words = {Run(0, seed).stream(part).bit_generator.random_raw() for seed in range(5) for part in range(5)}
    assert len(words) == 25


@every_call
def test_the_recorded_seed_repeats_the_answer(function, case):
    result = function(**case, trials=200)
    assert function(**case, trials=200, seed=result.seed).to_dict() == result.to_dict()


@every_call
@pytest.mark.parametrize("trials", [0, 1])
def test_results_print_pickle_and_turn_into_json(function, case, trials):
    result = function(**case, trials=trials, seed=5)
    data = result.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert result.table.simulated.sum() == trials
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_dict(), str(copy)) == (data, str(result))
    with pytest.raises(AttributeError):
        result.seed = 6


def test_a_chance_is_a_float_that_keeps_its_figures():
    chance = pickle.loads(pickle.dumps(mm.check(bonus=0, dc=10, trials=1000, seed=1).success))
    assert float(chance) == chance.exact == 0.55
    assert chance.low < chance.simulated < chance.high
    assert mm.check(bonus=0, dc=10, trials=0).success.simulated is None
