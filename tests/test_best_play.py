"""The solver of small duels, against the product's own exact answers and its kernel."""

import pytest

import mmstats as mm
from tuning.duellists import duel_number
from tuning.duels import best_play


def duel(villain=None, **hero):
    villain = villain or mm.Character(pl=10)
    return mm.Encounter(heroes=[mm.Character(pl=10, **hero)], villains=[villain], tactics="simple")


@pytest.mark.parametrize("number", range(8))
def test_with_no_choices_it_is_the_exact_simple_duel(number):
    simple = duel_number(number).replace(hero_tactics="simple")
    exact = mm.fight(simple, trials=0).win
    assert best_play(simple, trades=False, free_rerolls=False) == pytest.approx(exact, abs=1e-7)


def test_each_further_choice_adds_to_the_chance():
    plain = duel(hero_points=2)
    chances = [
        best_play(plain, trades=False, free_rerolls=False),
        best_play(plain, trades=False),
        best_play(plain),
        best_play(duel(hero_points=2, advantages=["Power Attack", "Defensive Attack"])),
    ]
    assert chances == sorted(set(chances))


def test_it_is_no_worse_than_any_trade_held_all_fight():
    def held(shift, stance):
        # The hero always acts first, so that its stance is up before the first attack on it.
        attack = mm.Attack(bonus=10 - shift - stance, rank=10 + shift)
        return mm.fight(duel(dodge=10 + stance, parry=10 + stance, attacks=[attack], initiative=30), trials=0)

    best_held = max(held(shift, stance).win for shift in (-2, 0, 2) for stance in (-2, 0, 2))
    assert best_held < best_play(duel(initiative=30), free_rerolls=False) < best_held + 0.05


@pytest.mark.parametrize("number", [0, 5, 10])
def test_the_expert_does_not_beat_it(number):
    played = mm.fight(duel_number(number), trials=50_000, seed=1).win
    assert played < best_play(duel_number(number)) + 0.007


def test_a_trait_that_it_would_ignore_is_refused():
    with pytest.raises(ValueError, match="plain Damage"):
        best_play(duel(regeneration=5))
