"""An Affliction with "none" for a degree, from single rolls to fights and files."""

import io
from collections import Counter
from functools import partial
from random import Random

import brute_force
import pypdf
import pytest
from conftest import assert_table, exact, some, some_rules
from fighting import (
    attack_by,
    dummy,
    during,
    encounter,
    error_of,
    event,
    fighter,
    first_round,
    happens,
    matching,
    scripted,
    some_defenses,
    tallies,
)

import mmstats as mm
from mmstats.combat.arenas import Arena
from mmstats.combat.machines import Compiled, Interpreted
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

SLEEP, GAP = ["none", "none", "asleep"], ["dazed", "none", "asleep"]
LATE, MIDDLE = ["none", "stunned", "asleep"], ["none", "stunned"]
IMPOSED = [(SLEEP, [0, 0, 3]), (GAP, [1, 1, 3]), (LATE, [0, 2, 3]), (MIDDLE, [0, 2, 2])]
"""The degree suffered on failing by one, two and three degrees."""
DEGREES = ["resisted", "first degree", "second degree", "third degree"]
affliction = partial(event, "affliction", "B")


def caster(conditions, name="A", **extras):
    return fighter(name, {"effect": "affliction", "conditions": conditions} | extras)


@pytest.mark.parametrize(("conditions", "imposed"), IMPOSED)
@pytest.mark.parametrize("seed", range(8))
def test_one_attack_against_the_brute_force(conditions, imposed, seed):
    random = Random(seed)
    rules = some_rules(random) if seed % 2 else {}
    case = {"defense": 8, "resistance": random.randint(0, 10)}
    case |= some(random, 0.4, minion=[True], target_hero_point=[True], hero_point=[True])
    suffered = dict(zip(DEGREES[1:], (DEGREES[degree] for degree in imposed), strict=True))
    wanted = brute_force.attack(
        rules,
        "affliction",
        worth_a_point=lambda _, outcome: suffered.get(outcome, "resisted") != "resisted",
        bonus=10,
        rank=10,
        limited_degree=3 - len(conditions),
        **case,
    )
    result = exact(mm.attack, rules, character=caster(conditions), **case)
    assert_table(result.table, ((suffered.get(key[1], key[1]), p) for key, p in wanted.items()), case)
    assert result.target_point_spent == pytest.approx(float(brute_force.chance(wanted, lambda key: key[5])))


def test_only_the_third_degree_tells_with_dice_and_in_a_sweep():
    # Against +5, DC 20 is failed by three degrees on 1 to 4, and a critical's DC 25 on 1 to 9.
    wanted = 0.5 * 0.2 + 0.05 * 0.45
    result = mm.attack(caster(SLEEP), defense=10, resistance=5, trials=20_000, seed=1)
    assert result.affected == result.dropped == pytest.approx(wanted)
    assert result.affected.simulated == pytest.approx(wanted, abs=4 * error_of(wanted, 20_000))
    swept = mm.sweep(mm.attack, caster(SLEEP), defense=10, resistance=[5, 30], measure="affected", trials=0)
    assert swept.table.exact.tolist() == pytest.approx([wanted, 0])


@pytest.mark.parametrize("conditions", [SLEEP, GAP, LATE])
@pytest.mark.parametrize("cumulative", [False, True])
def test_it_takes_as_many_attacks_as_with_every_degree(conditions, cumulative):
    case = {"defense": 10, "resistance": 6, "target_hero_point": True}
    wanted, _ = brute_force.attacks_to_drop(0, cumulative, effect="affliction", bonus=10, rank=10, **case)
    found = exact(mm.attacks_to_drop, character=caster(conditions, cumulative=cumulative), **case)
    assert found.mean == pytest.approx(float(wanted))


def test_without_a_third_degree_it_never_drops():
    assert exact(mm.attacks_to_drop, character=caster(MIDDLE), target=dummy()).mean == float("inf")


@pytest.mark.parametrize(("conditions", "imposed"), IMPOSED)
def test_each_failure_in_a_fight(conditions, imposed):
    for face, degree in zip((14, 9, 4), imposed, strict=True):
        events = first_round(caster(conditions), dummy(fortitude=5), [10, face])
        if degree:
            happens(events, affliction(result=conditions[degree - 1], amount=degree))
        else:
            happens(events, event("no effect", "B", result="no condition"))
            assert not matching(events, affliction()) + matching(events, event("overcome"))
        assert bool(matching(events, event("fall", "B"))) == (degree == 3)


@pytest.mark.parametrize("conditions", [SLEEP, MIDDLE])
def test_a_minion_takes_the_worst_condition(conditions):
    events = first_round(caster(conditions), dummy(minion=True, parry=11), [11, 9])
    happens(events, affliction(result=conditions[-1], amount=len(conditions)))


@pytest.mark.parametrize(("conditions", "held"), [(SLEEP, "none"), (GAP, "dazed")])
@pytest.mark.parametrize(
    ("extra", "dice"), [("cumulative", [10, 9, 9, 10, 9, 9, 10, 9]), ("progressive", [10, 9, 9, 2, 9, 2])]
)
def test_empty_degrees_build_up(conditions, held, extra, dice):
    events = scripted(caster(conditions, **{extra: True}), dummy(), dice)
    happens(during(events, 1), affliction(result=held, amount=1), event("overcome", "B"))
    happens(during(events, 2), affliction(result=held, amount=2), event("overcome", "B"))
    happens(during(events, 3), affliction(result="asleep", amount=3), event("end", result="win"))


def test_a_held_empty_degree_costs_no_turn_and_can_be_shaken_off():
    events = scripted(caster(SLEEP, cumulative=True), fighter("B"), [10, 4, 2, 10, 10, 9])
    happens(events, affliction(amount=2), attack_by("B", bonus=10), event("overcome", result="success"))
    happens(during(events, 2), affliction(result="none", amount=1))


def test_fights_last_as_long_as_the_exact_engine_says():
    hero, target = caster(SLEEP), dummy(fortitude=5)
    wanted = exact(mm.attacks_to_drop, character=hero, target=target).mean
    found = mm.fight(encounter(hero, target), trials=4000, seed=1).mean_rounds
    assert found.simulated == pytest.approx(wanted, abs=found.high - found.low)
    assert mm.matchups(encounter(hero, target), trials=0).table.exact.iloc[0] == pytest.approx(wanted)


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
def test_a_third_degree_out_of_reach_is_known_to_be_harmless(tactics):
    met = encounter(caster(SLEEP), dummy(fortitude=17), tactics)
    assert not Arena(Layout(met), 1).harms().any()
    assert "cannot hurt anyone" in str(mm.fight(met, trials=20, seed=1))
    assert Arena(Layout(encounter(caster(SLEEP, cumulative=True), dummy(fortitude=17))), 1).harms().any()


@pytest.mark.parametrize("tactics", ["typical", "expert"])
def test_tactics_give_an_empty_degree_no_worth(tactics):
    def used(conditions, fortitude=14):
        attacks = [{"name": "Spell", "effect": "affliction", "rank": 14, "conditions": conditions}]
        hero = fighter("A", attacks=[*attacks, {"name": "Jab", "rank": 3}])
        target = fighter("B", fortitude=fortitude, toughness=8)
        layout = Layout(encounter(hero, target, tactics))
        made = [matching(events_of(layout, 1, number), attack_by("A")) for number in range(20)]
        return Counter(each.attack for fight in made for each in fight)

    assert used(SLEEP, fortitude=0)["Spell"]
    if tactics == "expert":
        assert used(["stunned", "stunned", "asleep"])["Spell"]
    assert set(used(SLEEP)) == {"Jab"}


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_play_alike_compiled_and_plain_and_can_be_told(seed):
    random = Random(seed)

    def someone(name):
        extras = some(random, 0.4, cumulative=[True], progressive=[True])
        extras |= some(random, 0.15, instant_recovery=[True], one_sense=[True], secondary_effect=[True])
        return caster(random.choice(IMPOSED)[0], name, **extras).replace(**some_defenses(random))

    met = encounter([*map(someone, "AB")], [*map(someone, "CD")], random.choice(["typical", "expert"]))
    plain, compiled = (Arena(Layout(met), seed, machine) for machine in (Interpreted, Compiled))
    for arena in (plain, compiled):
        arena.play(0, 1)
    assert tallies(plain) == tallies(compiled)
    assert "is none" not in str(mm.fight(met, trials=1, seed=seed).replay(0))


@pytest.mark.parametrize(("conditions", "points"), [(SLEEP, 10), (GAP, 20), (LATE, 20), (MIDDLE, 10)])
def test_each_missing_degree_is_priced_as_limited_degree(conditions, points):
    priced = caster(conditions, range="perception", rank=10).costs.powers
    assert priced - dummy().costs.powers == points


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
@pytest.mark.parametrize("conditions", [SLEEP, GAP, MIDDLE])
def test_files_keep_empty_degrees(tmp_path, ending, conditions):
    mm.save(caster(conditions), path := tmp_path / f"caster.{ending}")
    assert mm.load_characters(path)[0].attacks[0].conditions == tuple(conditions)


def test_a_roster_as_typed(tmp_path):
    (path := tmp_path / "typed.csv").write_text(
        "name,pl,effect,conditions\nA,10,affliction,None/none/asleep\n"
    )
    assert mm.load_characters(path)[0].attacks[0].conditions == tuple(SLEEP)


def test_summaries_and_reports_show_empty_degrees(tmp_path):
    assert "none / none / asleep" in " ".join(str(caster(SLEEP)).split())
    mm.report(caster(SLEEP), path := tmp_path / "caster.pdf", trials=20, seed=1)
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(path.read_bytes())).pages)
    assert "none / none / asleep" in " ".join(text.split())
