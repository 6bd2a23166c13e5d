"""The fitting of weights plays what it says it plays."""

from mmstats.combat.setup.weights import shipped_weights
from mmstats.combat.state.records import fields_of
from mmstats.combat.state.weights import Weights
from tuning import fit


def test_each_preset_has_every_weight_and_no_other():
    assert [set(each) for each in shipped_weights().values()] == [set(fields_of(Weights))] * 2


def test_candidates_meet_the_same_dice_and_foolish_weights_lose():
    shipped = shipped_weights()["expert"]
    foolish = {**shipped, "defend": 50.0, "demoralize": 50.0, "second_try": 50.0}
    trials = [fit.Trial("expert", number, 0, 150, (shipped, shipped, foolish)) for number in fit.TRAINING[:6]]
    first, again, worse = zip(*map(fit.chances, trials), strict=True)
    assert first == again
    assert sum(worse) < sum(first) - 0.5


def test_the_audit_the_training_and_the_held_out_encounters_are_apart():
    assert len({*range(1000), *fit.TRAINING, *fit.HELD_OUT}) == 1000 + len(fit.TRAINING) + len(fit.HELD_OUT)
