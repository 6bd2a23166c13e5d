"""The command fight, and the options that describe an encounter."""

import csv
import io
import json
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.cli.fights import EXAMPLE

BANK = mm.Encounter(
    name="Bank",
    heroes=[mm.Character.balanced(10, name="=Ann"), mm.Character.balanced(8, name="Idle", attacks=[])],
    villains=[mm.Character.balanced(10, name="Bob", not_modelled=["Summon 8"])],
    villain_tactics="simple",
    surprised="heroes",
    rules=mm.Rules(die="3d6", damage_dc=16),
)


@pytest.fixture
def mmstats(mmstats):
    mm.save(BANK, "bank.toml")
    for name in "abc":
        mm.save(mm.Character.balanced(9, name=name), f"{name}.toml")
    return lambda line, status=0: mmstats(f"fight {line}", status)


@pytest.fixture
def built(mmstats):
    def call(line):
        data = json.loads(mmstats(f"{line} --trials 10 --format json").out)
        return mm.Encounter(**data["inputs"]["encounter"])

    return call


def test_the_command_gives_what_the_function_gives(mmstats):
    data = json.loads(mmstats("bank.toml --trials 1,000 --seed 3 --workers 1 --format json").out)
    assert data == mm.fight(BANK, trials=1000, seed=3).to_dict()
    assert "heroes win" in mmstats(EXAMPLE.removeprefix("mmstats fight") + " --trials 100").out


@pytest.mark.parametrize(
    "heroes",
    [
        "--heroes a.toml b.toml c.toml",
        "--heroes=a.toml b.toml c.toml",
        "--heroes a.toml --heroes b.toml c.toml",
    ],
)
def test_a_side_takes_several_values(built, heroes):
    assert built(f"{heroes} --villains pl5 pl6").names == ["a", "b", "c", "PL 5", "PL 6"]
    assert built(f"bank.toml {heroes}").names == ["a", "b", "c", "Bob"]
    assert built(f"{heroes} --seed 1 bank.toml").rules == BANK.rules


def test_an_encounter_as_a_side_gives_that_side_and_says_what_stays_behind(built, mmstats):
    assert built("--heroes a.toml --villains bank.toml").names == ["a", "Bob"]
    assert built("--heroes bank.toml#Bob --villains bank.toml#Idle").names == ["Bob", "Idle"]
    assert "Only the characters of bank.toml" in mmstats("--heroes bank.toml --villains pl9 --trials 9").out


def test_options_come_before_the_file(built):
    changed = built("bank.toml --rule die=d20 --rule full-impervious --surprised none")
    assert (changed.rules, changed.surprised) == (mm.Rules(damage_dc=16, full_impervious=True), None)
    assert built("bank.toml --surprised villains").surprised == "villains"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--tactics expert", "expert"),
        ("--tactics typical,target=focus", "typical (target=focus)"),
        ("--tactics target=focus", "heroes typical (target=focus), villains simple (target=focus)"),
        ("--hero-tactics expert", "heroes expert, villains simple"),
        (
            "--tactics expert --villain-tactics hero-points=none",
            "heroes expert, villains expert (hero_points=none)",
        ),
    ],
)
def test_tactics(built, options, words):
    assert built(f"bank.toml {options}")._tactics_words() == words


@pytest.mark.parametrize("output", ["", "--format csv", "--format json", "--format markdown", "--out f.csv"])
def test_cautions_reach_the_user_in_every_format(mmstats, output):
    told = "".join(mmstats(f"bank.toml --trials 500 {output}"))
    assert "Idle: no attack to make" in told
    assert "Bob's Summon 8" in " ".join(told.split())


def test_csv_has_a_row_for_each_fighter_whose_name_stays_text(mmstats):
    rows = list(csv.DictReader(io.StringIO(mmstats("bank.toml --trials 500 --seed 2 --format csv").out)))
    assert [row["fighter"] for row in rows] == ["'=Ann", "Idle", "Bob"]
    assert float(rows[0]["win"]) == mm.fight(BANK, trials=500, seed=2).win
    assert rows[0]["verdict"].endswith("(uncertain)")


def test_precision_as_a_fraction_or_a_percentage(mmstats):
    one, other = (
        mmstats(f"bank.toml --precision {each} --seed 1 --format json").out for each in ("0.02", "2%")
    )
    assert json.loads(one) == json.loads(other) == mm.fight(BANK, precision=0.02, seed=1).to_dict()


def test_replay_follows_the_result(mmstats):
    line, replay = "bank.toml --trials 9 --seed 5 --replay 8", mm.fight(BANK, trials=9, seed=5).replay(8)
    assert mmstats(line).out.endswith(f"Fight 8 of seed 5\n\n{replay}\n")
    assert json.loads(mmstats(f"{line} --format json").out)["replay"]["lines"] == replay.splitlines()
    assert "\n- Round 2" in mmstats(f"{line} --format markdown").out


def test_an_example_follows_the_result(mmstats):
    line, replay = (
        "bank.toml --trials 99 --seed 5 --example loss",
        mm.fight(BANK, trials=99, seed=5).example("loss"),
    )
    assert mmstats(line).out.endswith(f"Fight {replay.number} of seed 5: a usual loss\n\n{replay}\n")
    assert json.loads(mmstats(f"{line} --format json").out)["replay"] == replay.to_dict()


def test_csv_of_a_replay_has_a_row_for_each_event_whose_words_stay_text(mmstats):
    printed = mmstats("bank.toml --trials 9 --seed 5 --replay 8 --format csv").out
    rows, events = (
        list(csv.DictReader(io.StringIO(printed))),
        mm.fight(BANK, trials=9, seed=5).replay(8).events,
    )
    settings = ["replay", "encounter", "die", "damage_dc", "trials", "seed"]
    assert list(rows[0]) == [*events.columns[:-5], *settings, "x", "y", "height", "to_x", "to_y"]
    assert [row["total"] for row in rows] == events["total"].astype("string").fillna("").tolist()
    assert {(row["replay"], row["seed"]) for row in rows} == {("8", "5")}
    assert {row["fighter"] for row in rows} == {"", "'=Ann", "Idle", "Bob"}
    assert any(row["text"].startswith("'=Ann") for row in rows)
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_a_chart_is_written(mmstats):
    mmstats("bank.toml --trials 100 --plot risk.png --chart risk")
    assert Path("risk.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "both --heroes and --villains"),
        ("--heroes a.toml bank.toml", "Every word after --heroes"),
        ("--heroes --villains pl9", "--heroes needs"),
        ("--heroes 4 x pl10 --villains pl9", "quotes"),
        ("--heroes gone.toml --villains pl9", "gone.toml"),
        ("a.toml --villains pl9", "a.toml is no encounter"),
        ("bank.toml --tactics exprt", "Did you mean 'expert'"),
        ("bank.toml --hero-tactics typical,aim=focus", "--hero-tactics: unknown choice 'aim'"),
        ("bank.toml --tactics simple,expert", "given twice"),
        ("bank.toml --tactics simple --hero-tactics expert --villain-tactics expert", "changes nothing"),
        ("bank.toml --surprised all", "--surprised"),
        ("bank.toml --trials 10 --precision 1%", "not both"),
        ("bank.toml --precision fine", "precision must"),
        ("bank.toml --trials 10 --replay 10", "from 0 to 9"),
        ("bank.toml --trials 0 --replay 0", "plays no fight"),
        ("bank.toml --trials 0 --example win", "plays no fight for --example"),
        ("bank.toml --example wins", "Did you mean 'win'"),
        ("bank.toml --example win --replay 0", "not both"),
        ("--heroes pl1 --villains pl20 --trials 9 --seed 1 --example win", "no win was played"),
        ("bank.toml --example win --out x.pdf", "--out must end in"),
        ("bank.toml --plot f.png --chart pie", "length, standing, risk"),
    ],
)
def test_bad_input(mmstats, line, cause):
    output = mmstats(line, 2)
    assert cause in output.err
    assert not output.out


@pytest.mark.parametrize(
    ("side", "names"), [("a.toml - c.toml", "abc"), ("- a.toml", "ba"), ("a.toml -", "ab")]
)
def test_standard_input_stands_beside_other_files(mmstats, monkeypatch, side, names):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("b.toml").read_bytes())))
    table = json.loads(mmstats(f"--heroes {side} --villains pl10 --trials 10 --format json").out)["table"]
    assert [row["fighter"] for row in table if row["side"] == "heroes"] == list(names)
