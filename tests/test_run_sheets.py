"""The run sheet: its measurements held to replays and to plain fights, and its pages read back."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from test_reports import Pdf

import mmstats as mm
from mmstats.cli.app import run
from mmstats.fights.batches import play_all
from mmstats.fights.first_turns import openings
from mmstats.fights.sightings import sightings
from mmstats.parallel.pools import Pool
from mmstats.pdf.formula_words import formula_words
from mmstats.tools.run_sheets import run_sheet
from mmstats.tools.steering_moves import WAYS, moves, signs

EXAMPLES = Path(__file__).parent.parent / "examples"
DICE = {"trials": 100, "seed": 1}
BOSS = {
    "name": "Sexton",
    "pl": 12,
    "attacks": [
        {"name": "Spade", "bonus": 11, "rank": 13},
        {"name": "Knell", "effect": "affliction", "rank": 9, "area": True, "resisted_by": "will"},
    ],
}
RINGERS = {"name": "Ringer", "pl": 6, "minion": True, "count": 4}
BELL = mm.Encounter(name="The bell", heroes="3 x pl10", villains=[BOSS, RINGERS])


def wins(encounter, trials):
    (played,) = play_all(Pool(1), [encounter], trials, 1, "")
    return np.unpackbits(played.wins[0], count=trials).astype(bool)


@pytest.fixture
def sheet(tmp_path):
    return lambda subject, **given: Pdf(
        mm.report(subject, tmp_path / "s.pdf", run_sheet=True, **DICE | given)
    )


@pytest.fixture(scope="module")
def measured():
    return run_sheet(BELL, trials=1000, seed=1)


def test_a_sign_is_seen_in_the_fights_whose_replays_have_it():
    played = mm.fight(BELL, trials=40, seed=1)
    lengths = [played.replay(number).to_dict()["events"][-1]["round"] for number in range(40)]
    seen = sightings(BELL, "round >= 9", 40, 1)
    assert seen.tolist() == [length >= 9 for length in lengths]
    assert 0 < seen.sum() < 40


def test_a_sign_is_seen_beyond_the_first_page_of_a_long_log():
    endless = mm.Encounter(heroes="8 x pl10", villains="8 x pl10")
    slow = endless.replace(rules={"custom": [{"changes": "degrees", "to": "0 if round < 60 else value"}]})
    assert sightings(slow, "round >= 59", 2, 1).all()


@pytest.mark.parametrize("way", WAYS)
def test_a_move_changes_only_fights_in_which_its_sign_shows(way):
    sign = signs(BELL, way, 8)[0]
    shows, usual = sightings(BELL, sign.formula, 300, 1), wins(BELL, 300)
    assert 0 < shows.sum() < 300
    for move in moves(BELL, way, sign):
        changed = wins(move.version(), 300)
        assert (changed == usual)[~shows].all(), move.words
        assert (changed != usual).any(), move.words


def test_the_dial_turns_each_way_from_the_gentlest(measured):
    for way, direction in zip(WAYS, (1, -1), strict=True):
        found = measured.dial[way]
        shifts = [direction * (each.win_then - found.win_then) for each in found.turns]
        assert direction * (measured.fight.win - found.win_then) > 0
        assert len(shifts) in (2, 3)
        assert shifts == sorted(shifts)
        for turn in found.turns:
            assert min(direction * turn.low, direction * turn.high) > 0
            assert turn.win - measured.fight.win == pytest.approx(turn.gain)
            assert (turn.win_then - found.win_then) * found.chance == pytest.approx(turn.gain)


def test_its_figures_are_those_of_plain_fights(measured):
    assert measured.fight.win == mm.fight(BELL, trials=1000, seed=1).win
    lucky = BELL.replace(heroes=[{"pl": 10, "count": 3, "hero_points": 2}])
    (turn,) = (each for each in measured.from_the_start if "each hero" in each.move)
    assert turn.win == pytest.approx(float(mm.fight(lucky, trials=1000, seed=1).win))
    data = json.loads(json.dumps(measured.to_dict()))
    assert data["from_the_start"][0] == turn._asdict()
    assert data["dial"]["badly"]["turns"][0] == measured.dial["badly"].turns[0]._asdict()
    assert [(each["name"], each["count"]) for each in data["foes"]] == [("Sexton", 1), ("Ringer", 4)]


def test_a_clock_is_put_off_by_whole_rounds():
    race = BELL.replace(endings=[{"name": "Too late", "when": "round > 2", "result": "loss"}])
    sign = signs(race, "badly", 2)[-1]
    for rounds, move in enumerate(moves(race, "badly", sign)[:2], 3):
        assert "Too late" in move.words
        assert mm.fight(move.version(), **DICE).endings.loc["Too late", "mean_round"] == rounds


def test_openings_follow_orders_and_distance():
    boss = BOSS | {"tactics": {"opening": ["Spade"], "attack_first": "Ada"}}
    ordered = mm.Encounter(heroes=[{"name": name, "pl": 10} for name in ("Bo", "Ada")], villains=[boss])
    assert openings(ordered, [[2]], 20, 1)[0][:3] == ("uses Spade", 1, "Ada")
    far = BELL.replace(distance=400, villains=[RINGERS, BOSS | {"arrives": 99}])
    assert openings(far, [[3, 4, 5, 6]], 20, 1)[0].deed == "closes in"


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("round > 7", "round 8 has come"),
        ("staggered and bruises >= 3", "it is staggered and it has 3 or more bruises"),
        ("not done('Rope') or out('Boss')", "“Rope” is not done or Boss is out"),
        ("standing('heroes') == 0", "none of the heroes is standing"),
        ("fled('Boss') and (out('Mob') > 1 or round >= 2)", None),
        ("round < 3", "round < 3"),
        ("out('Boss') + out('Mob') >= 2", "out('Boss') + out('Mob') >= 2"),
        ("not (out('Boss') and round > 1)", "not (out('Boss') and round > 1)"),
    ],
)
def test_formulas_are_said_plainly_or_left_as_they_are(formula, words):
    words = words or "Boss is gone and (at least 2 of Mob ×4 are out or round 2 has come)"
    assert formula_words(formula, lambda name: 1 if name == "Boss" else 4) == words


def test_the_page_has_the_dcs_under_house_rules_and_the_dial(sheet, measured):
    pdf = sheet(BELL, trials=1000, paper="letter")
    assert (len(pdf.pages), pdf.size) == (1, (612, 792))
    assert "Spade +11 vs Parry Toughness DC 28" in pdf
    assert "Knell area: Dodge DC 19 Will DC 19" in pdf
    for way in measured.dial.values():
        assert f"while {way.sign}" in pdf
        assert all(f"{each.move} {each.win_then:.0%}" in pdf for each in way.turns)
    ruled = sheet(BELL, rules=mm.Rules(damage_dc=17))
    assert "Toughness DC 30" in ruled
    assert "The DC of Damage 0: 17" in ruled


def test_a_scene_has_its_tasks_endings_places_and_orders(sheet):
    pdf = sheet(mm.load_encounter(EXAMPLES / "rescue.toml"))
    for words in (
        "Athletics DC 25, by Keelhaul",
        "Heroes lose when round 8 has come",
        "Undertow (85, 0)",
        "attack first Passenger",
        "Passenger ×6 Dodge +0",
    ):
        assert words in pdf


def test_six_foes_and_twelve_minions_fit_on_two_pages(sheet):
    names = ["Smog Baroness", "Sergeant Sandbag", "Overpass Annie", "Peat Thegn", "Updraft Dragoon"]
    villains = [", ".join([*names, "12 x Rivet Mite"]), BOSS | {"summons": [{"creature": "pl4", "count": 3}]}]
    pdf = sheet(mm.Encounter(heroes="6 x pl10", villains=villains, distance=60), paper="letter", trials=20)
    assert len(pdf.pages) == 2
    assert all(f"{name} PL" in pdf for name in [*names, "Rivet Mite ×12"])
    assert "A choking cloud that fists pass through" in pdf
    assert "summoned by Sexton" in pdf


def test_what_does_not_fit_runs_on_with_a_warning(sheet):
    crowd = [{"name": f"Foe {letter}{other}", "pl": 3} for letter in "ABCDEFGH" for other in "abcde"]
    with pytest.warns(UserWarning, match=r"takes \d pages"):
        pdf = sheet(mm.Encounter(heroes="2 x pl10", villains=crowd), trials=5)
    assert all(f"{each['name']} PL 3" in pdf for each in crowd)


def test_names_stay_text_and_what_is_not_modelled_is_said(sheet):
    name = "#panic('no') $\\frac{$ *\"x\"*"
    foe = {"name": name, "pl": 11, "attacks": [{"name": "{0}"}], "not_modelled": ["Variable 5"]}
    pdf = sheet(mm.Encounter(name=name, heroes=[{"pl": 10, "not_modelled": ["Mimic 2"]}], villains=[foe]))
    for words in (f"{name} PL 11", "Uses {0}", "Not modelled: Variable 5", "Mimic 2"):
        assert words in pdf


def test_a_dial_that_cannot_turn_says_so(sheet):
    assert "It hardly ever does" in sheet(mm.Encounter(heroes="4 x pl15", villains="pl1 minion"))
    full = mm.Rules(custom=[{"changes": "attack", "to": "value"}] * 16)
    assert "the scene has all 16 already" in sheet(BELL, rules=full)


def test_a_seed_repeats_it_on_any_workers(tmp_path):
    one, two = (mm.report(BELL, tmp_path / f"{n}.pdf", run_sheet=True, workers=n, **DICE) for n in (1, 2))
    assert one.read_bytes() == two.read_bytes()


@pytest.mark.parametrize(
    ("subject", "given", "message"),
    [
        (None, {}, "for one encounter"),
        (mm.Character(pl=3), {}, "for one encounter"),
        (BELL, {"win": 0.5}, "balances nothing"),
        (BELL, {"pl": 3}, "pl cannot be used"),
        (BELL, {"trials": 0}, "trials"),
    ],
)
def test_what_does_not_apply_is_refused(sheet, tmp_path, subject, given, message):
    with pytest.raises(mm.InputError, match=message):
        sheet(subject, **given)
    assert not list(tmp_path.iterdir())


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    line = "report --heroes '2 x pl10' --villains pl12 --run-sheet --trials 50 --out s.pdf"
    statuses = run(shlex.split(line)), run(["report", "--run-sheet", "--out", "none.pdf"])
    assert statuses == (0, 2)
    assert "Initiative order" in Pdf("s.pdf")
    assert "for one encounter" in capsys.readouterr().err


def test_a_heros_creature_has_a_place_in_the_order(sheet):
    dog = {"creature": {"name": "Dog", "pl": 6, "initiative": 7}, "present": True}
    pdf = sheet(BELL.replace(heroes=[{"name": "Ann", "pl": 10, "summons": [dog]}]))
    assert pdf.after("Bruises, conditions").startswith("+7Ann'sDog+6")
