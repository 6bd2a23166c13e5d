"""Stand-ins for what is not modelled, the verdict that follows, and a result on one screen."""

import json
import math
import shlex

import pytest

import mmstats as mm
from mmstats.cli.app import run
from mmstats.fights import doubts, stand_ins

RUN = {"trials": 8000, "seed": 1}


def duel(foe="pl10", **fields):
    return mm.Encounter(heroes=[mm.Character(**{"name": "Ann", "pl": 10} | fields)], villains=foe)


def rows(result):
    return result.to_dict()["stand_ins"]


def test_a_stand_in_gives_what_the_trait_written_out_gives_on_the_same_dice():
    weak = {"name": "Fist", "rank": 6}
    result = mm.fight(duel(attacks=[weak], not_modelled=["Mirage: Illusion 10"]), **RUN)
    (row,) = rows(result)
    mirage = {"effect": "affliction", "range": "perception", "resisted_by": "will", "rank": 10}
    mirage["cumulative"] = True
    short = {"trials": row["trials"], "seed": 1}
    after, before = (mm.fight(duel(attacks=each), **short).win.simulated for each in ([weak, mirage], [weak]))
    assert row["change"] == pytest.approx(after - before)
    assert row["win"] == pytest.approx(result.win + after - before)
    assert result.verdict.endswith("(uncertain)")
    assert f"or {row['verdict']} (" in result.doubt
    assert "if Ann's Mirage: Illusion 10 works as well as a Will Affliction" in result.advice


def test_a_trait_that_cannot_change_the_verdict_is_listed_but_does_not_mark_it():
    result = mm.fight(duel(not_modelled=["Illusion 1"]), **RUN)
    assert (result.verdict, result.doubt, result.not_modelled) == ("fair", "", ("Ann: Illusion 1",))
    assert "Illusion 1 " in str(result)


@pytest.mark.parametrize(
    "trait",
    ["Moonstruck", "Immunity 40", "Immunity (slashing)", "Illusion 3, Moonstruck", "Create 2 (linked)"],
)
def test_a_trait_with_no_stand_in_marks_even_a_foregone_fight(trait):
    result = mm.fight(duel("pl1", not_modelled=[trait]), trials=200, seed=1)
    assert result.verdict == "trivial (uncertain)"
    assert trait in result.doubt and trait in result.caveats[0]
    assert math.isnan(result.stand_ins.win[0])


@pytest.mark.parametrize(
    "trait",
    [
        *(f"{name.title()} 6" for name in stand_ins._RULES),
        "Brittle: Weaken Toughness 8",
        "Might: Enhanced Strength 8, Quickness 2, Takedown (switched off in Hero Lab)",
        "Snare 5",
        "Environment 5 (Impede Movement, Cold)",
        "Concealment 2 (Radio)",
        "Protection 4 (switched off in Foundry)",
        "Improved Critical: Ice (not set in Foundry on Attack)",
        "Attack: Contagious",
        "Attack: linked to Move Object 5",
        "Attack: Limited to Machines",
    ],
)
def test_each_stand_in_changes_its_holder_and_can_be_played(trait):
    encounter = duel(not_modelled=[trait], toughness=8)
    (ann,) = encounter.heroes
    changed = stand_ins.stand_in(trait, ann).given(ann, encounter.villains)
    assert changed._with(conditional=ann.conditional, switched_on=()) != ann
    assert 0 <= mm.fight(encounter.replace(heroes=[changed]), trials=20, seed=1).win <= 1


def test_a_villains_trait_and_a_heros_flaw_count_against_the_heroes():
    foe = mm.Character(name="Bob", pl=10, not_modelled=["Summon 10"])
    found = rows(mm.fight(duel([foe], not_modelled=["Attack: Limited to Machines"]), **RUN))
    assert [row["change"] < -doubts.MARGIN for row in found] == [True, True]


def test_an_environment_is_darkness_unless_it_is_said_to_be_something_else():
    ann = mm.Character(pl=10)
    details = ("", " (Cold, Fog)", " (Cold, Impede Movement)")
    words = [stand_ins.stand_in(f"Environment 5{each}", ann).words for each in details]
    assert ["darkness" in each for each in words] == [True, True, False]


def test_a_switch_is_measured_until_it_is_set():
    shade = duel("pl11", conditional={"in darkness": {"concealment": "total"}})
    assert 'if the switch "in darkness" is on for Ann' in mm.fight(shade, **RUN).doubt
    for on in (False, True):
        result = mm.fight(shade.replace(switches={"in darkness": on}), **RUN)
        assert (rows(result), result.doubt) == ([], "")


def test_small_things_are_also_played_together():
    small = {f"charm {name}": {name: 12} for name in ("dodge", "parry", "toughness")}
    small["charm"] = {"attacks": [{"bonus": 13, "rank": 10}]}
    for trials, count in ((100_000, 5), (100, 5)):
        found = rows(mm.fight(duel("pl12", conditional=small), trials=trials, seed=1))
        assert (len(found), found[0]["kind"], found[0]["decisive"]) == (count, "together", True)
        assert [row["change"] for row in found] == sorted((row["change"] for row in found), reverse=True)


def test_a_harmful_switch_does_not_hide_a_helpful_one_however_few_the_fights():
    forms = {"mighty": {"toughness": 16}, **{f"frail {rank}": {"toughness": rank} for rank in range(5, 10)}}
    found = rows(mm.fight(duel(conditional=forms), trials=100, seed=1))
    assert [row["change"] > doubts.MARGIN for row in found if row["trait"] == "mighty"] == [True]


def test_movement_is_measured_on_a_field():
    archer = {"attacks": [{"range": "ranged"}], "teleport": 6}
    (row,) = rows(mm.fight(duel("pl11", **archer), **RUN))
    short = {"trials": row["trials"], "seed": 1}
    fast, slow = (duel("pl11", **archer | {"teleport": rank}).replace(distance=60) for rank in (6, 0))
    assert row["change"] == pytest.approx(mm.fight(fast, **short).win - mm.fight(slow, **short).win)
    assert row["change"] > 0
    assert rows(mm.fight(fast, **short)) == []


def test_runs_wait_until_read_keep_to_their_budget_and_repeat(monkeypatch):
    played, measure = [], doubts._Trial._played

    def counted(self, change, trials):
        played.append(trials)
        return measure(self, change, trials)

    monkeypatch.setattr(doubts._Trial, "_played", counted)
    encounter = duel(
        attacks=[{}, {"effect": "weaken"}], not_modelled=[f"Illusion {rank}" for rank in range(1, 13)]
    )
    result = mm.fight(encounter, trials=40_000, seed=1, workers=1)
    mm.sweep(mm.fight, encounter, villain_pl=[9, 10], trials=100, seed=1)
    assert not played
    found = rows(result)
    assert len(found) == 13 and sum(played) <= 40_000 / 7
    assert found == rows(mm.fight(encounter, trials=40_000, seed=1, workers=2))


def test_an_adventure_is_played_whole_with_the_stand_in():
    shade = duel(conditional={"in darkness": {"concealment": "total"}})
    night = mm.Adventure(scenes=[shade, shade])
    result = mm.adventure(night, **RUN)
    (row,) = rows(result)
    dark, lit = (
        mm.adventure(each, trials=row["trials"], seed=1).completed
        for each in (night.replace(switches="in darkness"), night)
    )
    assert row["change"] == pytest.approx(dark - lit)
    assert result.verdict.endswith("(uncertain)") and "in darkness" in str(result)


def crowded():
    def team(names):
        return [
            mm.Character(
                name=f"{name} the Unconscionably Long-Winded",
                pl=10,
                not_modelled=[f"Illusion {rank}", "Senses 4", f"{name}'s Way"],
                notes=[f"{name} has a note. " * 20],
            )
            for rank, name in enumerate(names, 5)
        ]

    return mm.Encounter(
        heroes=team(["Ash", "Birch", "Cedar", "Dock"]),
        villains=[
            *team(["Elm", "Fir", "Gorse", "Hazel"]),
            {"name": "Imp", "pl": 2, "count": 9, "flees": "round > 3"},
        ],
        tasks=[{"name": "The lock", "skill": "athletics", "dc": 15, "successes": 3}],
        endings=[{"name": "Dawn", "when": "round > 8", "result": "loss"}],
    )


def test_a_result_fits_one_screen_and_the_rest_is_kept(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    result = mm.fight(crowded(), trials=600, seed=1)
    lines, whole = str(result).splitlines(), " ".join(str(result.in_full()).split())
    assert len(lines) <= 40 and max(map(len, lines)) <= 100
    shown = " ".join(" ".join(lines).split())
    assert all(each in shown for each in (*result.warnings, "Dawn", "The lock", "--full", "could decide it"))
    assert all(each in whole for each in (*result.notes, *result.not_modelled, *result.assumptions, "Imp 9"))
    assert set(result.to_dict()["caveats"]) >= {*result.notes, *result.assumptions}


def test_copies_share_a_row_of_their_means():
    result = mm.fight(mm.Encounter(heroes="pl10", villains=[{"name": "Imp", "pl": 7, "count": 3}]), **RUN)
    (line,) = (each for each in str(result).splitlines() if each.startswith("Imp ×3"))
    assert line.split()[3] == f"{result.table.falls[1:].mean():.1%}"


def test_the_flag_prints_the_rest(tmp_path, capsys):
    mm.save(mm.Adventure(scenes=[duel()]), tmp_path / "night.toml")
    for command in ("fight --heroes pl10 --villains pl10", f"adventure '{tmp_path / 'night.toml'}'"):
        for flag in ("", "--full"):
            assert run(shlex.split(f"{command} --trials 100 {flag}")) == 0
            assert ("Assumptions" in capsys.readouterr().out) == bool(flag)
        assert run(shlex.split(f"{command} --trials 100 --format json")) == 0
        assert json.loads(capsys.readouterr().out)["stand_ins"] == []
        assert run(shlex.split(f"{command} --full --format json")) == 2
        assert "--full is for printed text" in capsys.readouterr().err
