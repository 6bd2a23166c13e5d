"""A fight's result: its tables, its words and its charts."""

import io
import json
import math
import pickle
from pathlib import Path

import matplotlib
import numpy as np
import pytest

import mmstats as mm
from mmstats import plots
from mmstats.combat.state.codes import END_STATES
from mmstats.fights.verdicts import verdict_word
from mmstats.parallel.progress import listening

matplotlib.use("agg")
EXAMPLES = Path(__file__).parent.parent / "examples"
FLAME = mm.Attack(name="Flame", bonus=10, rank=10, descriptors=["fire"])
GUN = mm.Attack(name="Gun", bonus=10, rank=10, range="ranged")
FIERY = {"immunities": ["fire"], "attacks": [FLAME]}


def fighter(name, pl=10, **traits):
    return mm.Character.balanced(pl, name=name, **traits)


def play(heroes, villains, trials=2000, **settings):
    return mm.fight(mm.Encounter(heroes=heroes, villains=villains, **settings), trials=trials, seed=1)


@pytest.fixture(scope="module")
def bridge():
    return mm.fight(mm.load_encounter(EXAMPLES / "leader-and-minions.toml"), trials=3000, seed=1)


def test_the_tables_agree_with_each_other(bridge):
    table, rounds, casualties = bridge.table, bridge.rounds, bridge.casualties["simulated"]
    heroes, out = table[table.side == "heroes"], table.incapacitated + table.afflicted
    assert rounds.sum().tolist() == pytest.approx([bridge.win, bridge.loss, bridge.stalemate])
    assert rounds.sum(axis=1) @ rounds.index == pytest.approx(bridge.mean_rounds)
    assert table[list(END_STATES)].sum(axis=1).tolist() == pytest.approx([1] * 14)
    assert bridge.standing.iloc[-1].tolist() == pytest.approx((1 - out).tolist())
    assert (table.falls >= out - 1e-12).all()
    assert (heroes.falls > out[heroes.index]).any()  # The healer brings some back.
    assert heroes.falls.sum() == pytest.approx(bridge.heroes_fallen)
    assert casualties @ casualties.index == pytest.approx(bridge.heroes_fallen)
    assert 1 - casualties[0] == pytest.approx(bridge.any_hero_falls)
    assert heroes.hero_points_spent.sum() == pytest.approx(bridge.hero_points_spent)


def test_a_result_survives_json_and_pickling(bridge):
    data = json.loads(json.dumps(bridge.to_dict(), allow_nan=False))
    assert data["win"]["simulated"] == bridge.win
    again = mm.fight(mm.Encounter(**data["inputs"]["encounter"]), trials=data["trials"], seed=data["seed"])
    assert again.to_dict() == data
    copy = pickle.loads(pickle.dumps(bridge))
    assert (copy.to_dict(), str(copy), copy.replay(5)) == (data, str(bridge), bridge.replay(5))


def test_replays_are_the_fights_that_were_counted():
    result = play("2 x pl10", "pl12", trials=30)
    replays = [result.replay(number) for number in range(30)]
    assert sum(each.outcome == "win" for each in replays) == round(30 * result.win)
    assert np.mean([each.rounds for each in replays]) == pytest.approx(result.mean_rounds)
    assert "\x1b" not in play([fighter("Red\x1b[31m")], "pl10", trials=1).replay()


def test_precision_stops_soon_after_it_is_reached_on_any_workers():
    encounter = mm.Encounter(heroes="2 x pl10", villains="2 x pl10")
    one, three = (mm.fight(encounter, precision=0.01, seed=4, workers=count) for count in (1, 3))
    assert 0.008 < (one.win.high - one.win.low) / 2 <= 0.01
    assert one.to_dict() == three.to_dict() == mm.fight(encounter, trials=one.trials, seed=4).to_dict()


def test_an_exact_duel_needs_no_trials():
    result = play("pl10", "pl10", trials=0, tactics="simple")
    assert result.rounds["win"].sum() == pytest.approx(result.win.exact)
    assert json.dumps(result.to_dict(), allow_nan=False)
    assert "71.18%" in str(result)
    for ask in (
        lambda: result.table,
        result.replay,
        lambda: result.example("win"),
        lambda: result.plot("risk"),
    ):
        with pytest.raises(mm.InputError, match="trials=0"):
            ask()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"trials": 10, "precision": 0.1}, "not both"),
        ({"precision": 0.5}, "precision must"),
        ({"precision": math.nan}, "precision must"),
        ({"trials": 0}, "only a duel"),
        ({"trials": -1}, "trials must"),
        ({"workers": 0}, "workers must"),
        ({"encounter": "bank.toml"}, "load_encounter"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.fight(**{"encounter": mm.Encounter(heroes="2 x pl10", villains="pl10")} | arguments)


def test_verdicts_change_at_their_thresholds():
    words = ["trivial", "easy", "fair", "hard", "dire", "overwhelming"]
    for at, least in enumerate([0.98, 0.9, 0.65, 0.4, 0.1]):
        assert [verdict_word(least, 0), verdict_word(least - 1e-9, 0)] == words[at : at + 2]
    assert [verdict_word(0.5, 0.5), verdict_word(0.5, 0.49)] == ["stalemate", "hard"]


@pytest.mark.parametrize(
    ("traits", "reason"),
    [
        ({"toughness": 20, "impervious": 20}, "Attack: Impervious 20 stops rank 10"),
        (FIERY, "Flame: it is immune to fire"),
        ({"attacks": []}, "Ann has no attack"),
        ({"toughness": 18, "impervious": 4, "regeneration": 20}, "it has Regeneration 20"),
        (FIERY | {"attacks": [FLAME, GUN]}, "Flame: it is immune to fire; these tactics use only the first"),
    ],
)
def test_a_stalemate_gives_its_reason(traits, reason):
    result = play([fighter("Ann", **traits)], [fighter("Bob", **traits)], trials=200, tactics="simple")
    assert result.verdict == "stalemate"
    assert f"The heroes never drop Bob ({reason}" in result.advice


def test_a_stalemate_names_the_foe_who_stays_up():
    wall = fighter("Wall", toughness=20, impervious=20, attacks=[])
    assert "never drop Wall (Attack: Impervious" in play("2 x pl10", [fighter("Mook", 2), wall]).advice


def test_frequent_stalemates_name_the_standoff_and_give_no_advice_on_defeat():
    result = play([fighter("Cy", 11), fighter("Ann", **FIERY)], [fighter("Di"), fighter("Bob", **FIERY)])
    assert result.loss < result.stalemate < 0.5
    assert result.warnings[-1].endswith("Ann and Bob cannot hurt each other.")
    assert "defeat" not in result.advice


@pytest.mark.parametrize(
    ("heroes", "villains", "warning"),
    [
        ([fighter("Ann", attacks=[])], "pl10", "Ann: no attack to make."),
        ([fighter("Ann", **FIERY)], [fighter("Bob", immunities=["fire"])], "Ann: cannot hurt anyone."),
        ([fighter("Ann", immunities=["fire"])], [fighter("Bob", **FIERY)], "Bob: cannot hurt anyone."),
        ([fighter("Ann", 4)], "pl14", "Ann: can hardly hurt anyone"),
        ([fighter("Ann", 4)], "pl14", "Ann: out within two rounds"),
        ("6 x pl10", [fighter("Bob")], "Bob: the boss falls in round one"),
        ([fighter("Ann", dodge=16, parry=16)], [fighter("Bob", dodge=16, parry=16)], "The fight drags"),
    ],
)
def test_warnings(heroes, villains, warning):
    assert any(each.startswith(warning) for each in play(heroes, villains).warnings)


def test_a_crowd_shares_one_warning():
    early = [each for each in play("50 x pl6", "50 x pl14", trials=500).warnings if "two rounds" in each]
    assert len(early) == 1
    assert "48 more" in early[0]


def test_too_few_fights_are_a_warning_unless_the_answer_is_exact():
    assert "Too few fights" in play("2 x pl10", "2 x pl10", trials=20).warnings[-1]
    assert "Too few fights" not in str(play("pl10", "pl10", trials=20))


def test_only_a_trait_that_could_decide_qualifies_the_verdict():
    minor, major = (play("pl10", [fighter("Bob", not_modelled=[each])]) for each in ("Senses 2", "Summon 8"))
    assert (minor.verdict, minor.not_modelled) == ("fair", ("Bob: Senses 2",))
    assert major.verdict == "fair (uncertain)"
    assert "Summon 8" in major.advice


@pytest.mark.parametrize("trials", [0, 500])
def test_a_flyer_gets_both_chances(trials):
    result = play([fighter("Ann", flight=3, attacks=[GUN])], "pl10", trials=trials)
    assert result.win_grounded == result.win < 0.7
    assert result.win_aloft == pytest.approx(1)
    assert result.notes[0].startswith("With Ann aloft")


def test_the_examples_are_contests_of_different_kinds():
    names = ("leader-and-minions", "rival-team", "lone-boss")
    results = [
        mm.fight(mm.load_encounter(EXAMPLES / f"{name}.toml"), trials=20_000, seed=1) for name in names
    ]
    assert [each.verdict for each in results] == ["easy", "fair", "hard"]
    assert not any(each.warnings or each.doubt for each in results)
    assert [trait for each in results for trait in each.not_modelled] == [
        "Overtime: Speed 8 (only on a field)"
    ]
    party = mm.load_characters(EXAMPLES / "party.toml")
    assert not any(play(party, party, tactics=each).stalemate for each in ("simple", "typical", "expert"))


def drawn(result, chart, ax=None):
    ax = result.plot(chart, ax=ax)
    plots.save(ax.figure, io.BytesIO(), "svg")
    return ax


def test_the_charts_draw_the_tables(bridge):
    wins, losses = drawn(bridge, "length").containers[:2]
    assert wins.datavalues.tolist() == bridge.rounds["win"].tolist()[: len(wins)]
    assert losses.datavalues.tolist() == pytest.approx(bridge.rounds["loss"].tolist()[: len(wins)])
    first = drawn(bridge, "standing").lines[0].get_ydata()
    assert list(first[1:]) == bridge.standing["Keelhaul"].tolist()[: len(first) - 1]
    risk = drawn(bridge, "risk")
    assert risk.containers[0][0].get_width() == bridge.table.incapacitated["Keelhaul"]
    assert [each.get_text() for each in risk.get_yticklabels()][-2:] == ["Turnstile", "Collector ×8"]


@pytest.mark.parametrize("chart", ["length", "standing", "risk"])
def test_charts_take_a_crowd_with_odd_names_that_never_finishes(chart):
    from matplotlib import pyplot as plt

    crowd = [fighter(f"_$\\frac${'very ' * 20}\n{number}x", attacks=[]) for number in range(100)]
    figure, ax = plt.subplots()
    assert drawn(play(crowd[:50], crowd[50:], trials=20), chart, ax) is ax
    words = [each.get_text() for each in [*ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels()]]
    assert {"length": "over 100", "standing": "45 others", "risk": "43 others"}[chart] in words
    assert figure.axes == [ax]


def test_progress_toward_a_precision_does_not_start_again():
    shares = []
    with listening(lambda _, share: shares.append(share)):
        mm.fight(mm.Encounter(heroes="2 x pl10", villains="2 x pl10"), precision=0.003, seed=1)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1]


def test_the_advice_names_three_decisive_traits_and_counts_the_rest():
    villain = mm.Character.balanced(10, not_modelled=[f"Moonstruck {rank}" for rank in range(1, 9)])
    result = mm.fight(mm.Encounter(heroes="pl10", villains=[villain]), trials=100, seed=1)
    assert result.advice.endswith("Moonstruck 1; Moonstruck 2; Moonstruck 3; and 5 more.")
    assert "Moonstruck 8" in result.not_modelled[0]


def test_the_advice_on_a_stalemate_counts_half_immunity():
    wall = fighter("Wall", attacks=[], impervious=10, half_immunities=["physical"])
    advice = mm.fight(mm.Encounter(heroes="pl10", villains=[wall]), trials=10, seed=1).advice
    assert "Impervious 10 stops rank 5, halved by Immunity" in advice
