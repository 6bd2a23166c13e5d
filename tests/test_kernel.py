"""The kernel's state: compiled and as plain Python, copied, and with teams that change."""

import struct
from itertools import islice, product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from fighting import dummy, encounter, error_of, fighter, some_encounter, tallies
from scenery import some_scene, with_some_powers

import mmstats as mm
from mmstats.combat.arenas import Arena
from mmstats.combat.machines import Compiled, Interpreted
from mmstats.combat.mechanics import reactions
from mmstats.combat.mechanics.entry_points import keep_opening
from mmstats.combat.mechanics.teams import fall, join
from mmstats.combat.playing import Series
from mmstats.combat.policy.appraisal import KINDS_MET
from mmstats.combat.policy.outlook import survey
from mmstats.combat.queries.grades import failure_of, grade_of
from mmstats.combat.setup.images import part
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state import statuses, triggers
from mmstats.combat.state.codes import HEROES, LISTED, RESERVE, ROUND, VILLAINS
from mmstats.combat.state.odds import NEAR
from mmstats.combat.state.records import RULE_NUMBERS
from mmstats.combat.state.whole_fight import SAMPLE, TRIGGERS
from mmstats.errors import EngineError
from mmstats.rules.attacks import attack_grade
from mmstats.rules.resistance import failure_degrees


def state_of(arena):
    return arena.read(arena.fight.state).tobytes()


@pytest.mark.parametrize("seed", range(500, 540))
def test_plain_python_with_its_checks_plays_as_the_compiled_kernel_does(seed):
    layout = Layout(some_encounter(Random(seed)))
    plain, silent = Arena(layout, seed, Interpreted), Arena(layout, seed, Compiled)
    compiled = Arena(layout, seed, Compiled, tells=True)
    for arena in (plain, silent, compiled):
        arena.fight.telling = 0
        arena.play(0, 2)
    assert (tallies(plain), state_of(plain)) == (tallies(silent), state_of(silent))
    for arena in (plain, compiled):
        arena.fight.telling = 1
        arena.play(2, 1)
    assert tallies(plain) == tallies(compiled)
    assert state_of(plain) == state_of(compiled)
    assert plain.read(plain.fight.log).tobytes() == compiled.read(compiled.fight.log).tobytes()


@pytest.mark.parametrize("some", [some_encounter, some_scene, with_some_powers])
@pytest.mark.parametrize("seed", range(12))
def test_what_the_policy_remembers_changes_no_fight(some, seed):
    met = some(Random(seed))
    layout = Layout(met.replace(tactics="typical") if seed % 2 else met)
    roomy, forgetful = Arena(layout, seed), Arena(layout, seed)
    fight = forgetful.fight
    for memory in (fight.estimated, fight.chosen, fight.surveys, fight.met):
        memory.keys = part(memory.keys, 0, 2)
    for arena in (roomy, forgetful):
        arena.play(0, 150)
    assert tallies(roomy) == tallies(forgetful)


@pytest.mark.parametrize("rules", [{}, {"die": "3d6", "miss_by_five_is_two_degrees": True}])
def test_the_tables_of_checks_agree_with_the_rules_within_their_bounds_and_beyond(rules):
    rules = mm.Rules(**rules)
    fight = Arena(Layout(mm.Encounter(heroes="pl1", villains="pl1", rules=rules)), 1).fight
    leads = (-NEAR - 1, -NEAR, -15, -1, 0, 6, NEAR - 1, NEAR)
    for check in product(range(22), (0, 1), leads):
        assert failure_of(fight, *check) == failure_degrees(rules, *check)
        for critical in product((0, 1, 4), (0, 1), (0, 1)):
            assert grade_of(fight, *check, *critical) == attack_grade(rules, *check, *critical)


def test_a_trap_in_the_compiled_kernel_says_how_to_find_it():
    arena = Arena(Layout(encounter(fighter("A"), fighter("B"))), 1, Compiled)
    arena.fight.opening_lines = 1 << 30
    with pytest.raises(EngineError, match=r"(?s)MMSTATS_KERNEL=python.*out of bounds"):
        arena.play(0, 1)


def test_a_setting_runs_every_fight_as_plain_python(monkeypatch):
    duel = encounter(fighter("A"), fighter("B"))
    compiled = mm.fight(duel, trials=20, seed=1).to_dict()
    monkeypatch.setenv("MMSTATS_KERNEL", "python")
    assert isinstance(Arena(Layout(duel), 1).machine, Interpreted)
    assert mm.fight(duel, trials=20, seed=1).to_dict() == compiled


def test_plain_python_refuses_a_bad_index_a_bad_number_and_an_empty_reference():
    fight = Arena(Layout(encounter(fighter("A"), fighter("B"))), 1, Interpreted).fight
    for index in (-1, 2):
        with pytest.raises(IndexError):
            fight.fighters[index]
    for number in (1 << 15, 0.5):
        with pytest.raises(struct.error):
            fight.fighters[0].dazed = number
    with pytest.raises(LookupError):
        _ = fight.attack


def test_every_house_rule_that_is_a_number_reaches_the_kernel():
    rules = mm.Rules(critical_bonus=7, evasion_negates=True, die="3d6", critical_success="skills")
    seen = Arena(Layout(mm.Encounter(heroes="pl1", villains="pl1", rules=rules)), 1).fight.rules
    assert {"critical_bonus", "evasion_negates", "lowest_critical"} <= set(RULE_NUMBERS)
    assert [getattr(seen, name) for name in RULE_NUMBERS] == [getattr(rules, name) for name in RULE_NUMBERS]


def test_four_against_four_is_small():
    sides = [[fighter(f"{side}{number}", dodge=number) for number in range(4)] for side in "AB"]
    arena = Arena(Layout(encounter(*sides, "expert")), 1)
    assert len(arena.machine.memory) < 10_000_000
    assert len(state_of(arena)) < 10_000


def test_each_of_many_different_fighters_is_weighed_against_a_sample_of_its_foes():
    most = KINDS_MET + 2 * SAMPLE
    side = [fighter(f"F{number}", dodge=number) for number in range(3 * most)]
    arena = Arena(Layout(encounter(side, side)), 1)
    with np.errstate(over="ignore"):  # Keys are mixed modulo 2**64.
        survey(arena.fight)
    appraised = sum(arena.read(each.profile.pairs)["appraised"].sum() for each in arena.fight.fighters)
    assert appraised <= most * arena.fight.size
    assert sum(each.outlook.share for each in arena.fight.fighters) == pytest.approx(2)


def regrouped(met, *moves):
    """The tallies of 2,000 compiled fights that start with these places on these teams."""
    arena = Arena(Layout(met), 1)
    for place, team in moves:
        join(arena.fight, arena.fight.fighters[place], arena.fight.teams[team])
    keep_opening(arena.fight)
    return (arena.play(0, 2000) == 0).mean(), arena.read(arena.fight.tallies)


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
def test_a_fighter_who_changes_teams_fights_its_old_friends(tactics):
    giant = fighter("Giant", pl=20)
    met = encounter([dummy("Hero", pl=30)], [fighter("Guard", {"rank": 0}), giant], tactics)
    assert regrouped(met)[0] == 0
    won, each = regrouped(met, (2, HEROES))
    assert won == 1
    assert each["foes_dropped"].tolist() == [0, 0, 2000]


def test_one_in_reserve_neither_fights_nor_falls_until_it_joins():
    met = encounter([fighter("A"), fighter("Help", pl=20, regeneration=10)], fighter("B"))
    won, each = regrouped(met, (1, RESERVE))
    assert abs(won - 0.5) < 4 * error_of(0.5, 2000)
    assert (each["attacks"][1], each["first_falls"][1].sum(), each["ends"][1][0]) == (0, 0, 2000)
    assert regrouped(met, (1, RESERVE), (1, HEROES))[0] > 0.99


@pytest.mark.parametrize("seed", range(10))
def test_the_teams_lists_stay_whole_through_any_moves(seed):
    random = Random(seed)
    fight = Arena(Layout(some_encounter(random)), 1, Interpreted).fight
    for _ in range(60):
        moved = fight.fighters[random.randrange(fight.size)]
        if random.random() < 0.2 and not moved.out:
            fall(fight, moved)
        join(fight, moved, fight.teams[random.choice([HEROES, VILLAINS, RESERVE])])
        for team in (fight.teams[HEROES], fight.teams[VILLAINS]):
            members = [each for each in fight.fighters if each.team == team]
            roster = list(islice(team.roster, team.size))
            assert [each.standing_at for each in roster] == list(range(len(members)))
            assert [each.out for each in roster] == [0] * team.standing + [1] * (team.size - team.standing)
            listed = islice(team.orders[LISTED], team.size)
            assert sorted(each.place for each in listed) == [each.place for each in members]
            assert team.minions_standing == sum(each.profile.minion for each in members if not each.out)


def test_a_status_holds_until_its_end_and_is_then_dropped():
    fight = Arena(Layout(encounter(fighter("A"), fighter("B"))), 1, Interpreted).fight
    one, other = fight.fighters
    statuses.put(one, statuses.INSPIRED, other, 3, ROUND)
    statuses.put(one, statuses.STANCE, one, -2, 2 * ROUND)
    statuses.put(one, statuses.INSPIRED, other, 4, ROUND)
    for fight.clock, inspired in ((ROUND - 1, 4), (ROUND, 0)):
        assert statuses.amount_of(fight, one, statuses.INSPIRED) == inspired
    statuses.drop_lapsed(fight, one)
    assert (one.status_count, one.status_kinds) == (1, statuses.STANCE)
    assert statuses.amount_of(fight, one, statuses.STANCE) == -2


def test_reactions_that_set_each_other_off_come_to_an_end(monkeypatch):
    fight, answered = Arena(Layout(encounter(fighter("A"), fighter("B"))), 1, Interpreted).fight, []

    def trip_again(fight, failed):
        answered.append(failed.source.place)
        triggers.trigger(fight, triggers.FAILED_TRIP, failed.target, failed.source, 0, 0, 0, 0)

    monkeypatch.setattr(reactions, "_trip_in_return", trip_again)
    triggers.trigger(fight, triggers.FAILED_TRIP, *fight.fighters, 0, 0, 0, 0)
    reactions.react(fight)
    assert answered == [0, 1] * (TRIGGERS // 2)
    assert fight.trigger_count == 0


def test_batches_grow_when_fights_get_quicker_and_are_short_at_the_end(monkeypatch):
    now, play = [0.0], Arena.play

    def timed(arena, first, count):
        now[0] += count * (1e-3 if first < 100 else 1e-5)
        return play(arena, first, count)

    monkeypatch.setattr(Arena, "play", timed)
    monkeypatch.setattr("mmstats.combat.playing.time", SimpleNamespace(perf_counter=lambda: now[0]))
    sizes = list(map(len, Series(Layout(encounter(fighter("A"), fighter("B"))), 1, 1).outcomes(50_000)))
    assert sum(sizes) == 50_000
    assert (sizes[1], max(sizes), sizes[-2]) == pytest.approx((50, 5000, 1000), abs=5)


def test_the_largest_fights_start_one_at_a_time_so_that_ctrl_c_is_heard():
    series = Series(Layout(encounter([fighter("A")] * 250, [fighter("B")] * 250)), 1)
    assert len(next(series.outcomes(1000))) == 1
