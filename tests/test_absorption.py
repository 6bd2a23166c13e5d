"""The mean steps until a chain ends, on chains whose answers are known."""

from itertools import product

import numpy as np
import pytest

from mmstats.sampling.absorption import fewest_steps, mean_steps


def test_a_long_ladder_takes_two_steps_a_rung():
    moves = (np.eye(320) + np.eye(320, k=1)) / 2
    assert mean_steps(moves) == pytest.approx(2 * np.arange(320, 0, -1))


def test_a_walk_that_goes_back_lasts_as_long_as_the_gamblers_ruin():
    moves, stakes = (np.eye(99, k=-1) + np.eye(99, k=1)) / 2, np.arange(1, 100)
    assert mean_steps(moves) == pytest.approx(stakes * (100 - stakes))


def test_only_states_that_may_be_trapped_are_endless():
    moves = np.array([[0, 0.01, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0.75]])
    assert mean_steps(moves).tolist() == [np.inf, np.inf, np.inf, 4]
    assert mean_steps(np.ones((1, 1))).tolist() == [np.inf]


@pytest.mark.parametrize("seed", range(10))
def test_no_policy_takes_fewer_steps_than_the_chosen_one(seed):
    generator, states = np.random.default_rng(seed), np.arange(4)
    options = np.triu(generator.dirichlet(np.ones(5), (3, 4))[..., :4])
    trapped = generator.random((3, 4, 1)) < 0.5
    options = np.where(trapped, np.eye(4), options)
    every = [mean_steps(options[list(policy), states]) for policy in product(range(3), repeat=4)]
    means, chosen = fewest_steps(options)
    assert means == pytest.approx(np.min(every, axis=0))
    assert means == pytest.approx(mean_steps(options[chosen, states]))


def test_a_chance_of_ending_below_rounding_still_counts():
    moves, ending = np.array([[1 - 1e-9, 1e-9], [1 - 1e-9, 0]]), np.array([0, 1e-9])
    assert mean_steps(moves, ending)[0] == pytest.approx(1e18, rel=1e-5)
