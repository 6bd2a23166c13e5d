"""The commands for balancing, and sweeps of fights."""

import csv
import inspect
import io
import json
import subprocess
import sys

import pytest
import typer

import mmstats as mm
from mmstats.cli.app import app
from mmstats.cli.fights import SWEEP_EXAMPLE
from mmstats.cli.rolls import MANEUVERS_EXAMPLE
from mmstats.cli.tools import CHARTS, EXAMPLES

BANK = mm.Encounter(
    name="Bank",
    heroes=[mm.Character.balanced(10, name="Ann"), mm.Character.balanced(8, name="Cy")],
    villains=[mm.Character.balanced(11, name="Dr. Bob"), mm.Character.balanced(4, name="Thug", minion=True)],
    villain_tactics="simple",
    rules=mm.Rules(damage_dc=16),
)
YARD = mm.Encounter(name="Yard", heroes="pl10", villains="pl9")
BRICK, PLAIN = mm.lineup("brick pl4")[0], mm.lineup("pl4")[0]
FOCUS, BELL = mm.Tactics("typical", target="focus"), mm.Rules(die="3d6")
RUN = {"trials": 200, "seed": 1}
LINES = [f"mmstats {name} {rest}" for name, rest in EXAMPLES.items()] + [MANEUVERS_EXAMPLE, SWEEP_EXAMPLE]


@pytest.fixture
def mmstats(mmstats):
    mm.save(BANK, "bank.toml")
    mm.save(YARD, "yard.toml")
    return lambda line, status=0: mmstats(f"{line} --trials 200 --seed 1", status)


@pytest.mark.parametrize("line", LINES)
def test_the_examples_in_help_run(mmstats, tmp_path, line):
    rows = list(csv.DictReader(io.StringIO(mmstats(f"{line[8:]} --format csv --plot chart.svg").out)))
    assert {(row["trials"], row["seed"]) for row in rows} == {("200", "1")}
    assert b"<svg" in (tmp_path / "chart.svg").read_bytes()


def swept(subject=BANK, **changes):
    return lambda: mm.sweep(mm.fight, subject, **changes, **RUN)


def asked(function, *subject, **arguments):
    return lambda: function(*subject, **arguments, **RUN)


SAME = {
    "balance bank.toml --win 60%": asked(mm.balance, BANK, win=0.6),
    "balance bank.toml --rounds 4.5 --vary toughness --fighter ann": asked(
        mm.balance, BANK, rounds=4.5, vary="toughness", fighter="Ann"
    ),
    "compare bank.toml yard.toml": asked(mm.compare, [BANK, YARD]),
    "compare bank.toml --rule die=d20,3d6 --rule margin_bonus=1": asked(
        mm.compare, BANK, die=["d20", "3d6"], margin_bonus=1
    ),
    "compare bank.toml --tactics simple,typical,target=focus": asked(
        mm.compare, BANK, tactics=["simple", FOCUS]
    ),
    "compare bank.toml --tactics simple,expert --villain-tactics typical": asked(
        mm.compare, BANK, tactics=["simple", "expert"], villain_tactics="typical"
    ),
    "compare yard.toml --tactics target=focus --surprised none,heroes": asked(
        mm.compare, YARD.replace(tactics={"target": "focus"}), surprised=[None, "heroes"]
    ),
    "upgrades bank.toml --fighter Cy": asked(mm.upgrades, BANK, fighter="Cy"),
    "tradeoffs --pl 2 --against pl4 --tactics simple --rule die=3d6": asked(
        mm.tradeoffs, pl=2, against=PLAIN, tactics="simple", rules=BELL
    ),
    "tradeoffs 'brick pl4'": asked(mm.tradeoffs, BRICK),
    "effective-pl --from 'brick pl4' --rule die=3d6": asked(mm.effective_pl, BRICK, rules=BELL),
    "maneuvers --from 'brick pl4' --target pl4": asked(mm.maneuvers, BRICK, target=PLAIN),
    "maneuvers --bonus 8 --rank 9 --defense 7 --toughness 6 --multiattack": asked(
        mm.maneuvers, bonus=8, rank=9, defense=7, resistance=6, multiattack=True
    ),
    "matchups yard.toml --rule die=3d6": asked(mm.matchups, YARD.replace(rules=BELL)),
    "sweep fight bank.toml --party-size 1..3 --villain-pl 10,12 --hero-pl 9 --villain-count 3": swept(
        party_size=[1, 2, 3], villain_count=3, hero_pl=9, villain_pl=[10, 12]
    ),
    "sweep fight bank.toml --set 'Dr. Bob.toughness=8..12:4' --set Thug.count=4 --measure mean_rounds": swept(
        **{"Dr. Bob.toughness": [8, 12], "Thug.count": 4}, measure="mean_rounds"
    ),
    "sweep fight bank.toml --set Thug.minion=no,yes --set Ann.tactics=typical,target=focus": swept(
        **{"Thug.minion": [False, True], "Ann.tactics": FOCUS}
    ),
    "sweep fight bank.toml yard.toml --set villains.cover=partial,total": swept(
        [BANK, YARD], **{"villains.cover": ["partial", "total"]}
    ),
}


@pytest.mark.parametrize("line", SAME)
def test_the_command_gives_what_python_gives(mmstats, line):
    result, name = SAME[line](), line.split()[0]
    assert json.loads(mmstats(f"{line} --format json").out) == result.to_dict()
    assert name not in CHARTS or set(result._charts()) == set(CHARTS[name])


@pytest.mark.parametrize("name", [*EXAMPLES, "maneuvers"])
def test_every_argument_has_its_option(name):
    renamed = {"executor": "scheduler", "rules": "rule", "encounter": "file", "encounters": "files"}
    arguments = inspect.signature(getattr(mm, name.replace("-", "_"))).parameters.keys() - {"changes"}
    options = {each.name for each in typer.main.get_command(app).commands[name].params}
    assert {renamed.get(each, each) for each in arguments} <= options


def test_balance_saves_its_answer(mmstats):
    assert "Wrote fair.toml" in mmstats("balance bank.toml --win 0.2 --save fair.toml").err
    assert mm.load_encounter("fair.toml") == mm.balance(BANK, win=0.2, **RUN).best != BANK


def test_a_sweep_of_fights_gives_its_outcomes(mmstats):
    printed = mmstats("sweep fight bank.toml --villain-pl 10,11 --outcomes --format csv").out
    assert [row["outcome"] for row in csv.DictReader(io.StringIO(printed))] == [
        "win",
        "loss",
        "stalemate",
    ] * 2


@pytest.mark.parametrize(
    "line, message",
    [
        ("balance bank.toml --win 75 --save fair.toml", "win must be above 0 and at most 1"),
        ("balance bank.toml --win 50% --rounds 3", "not both"),
        ("balance bank.toml --fighter Zed", "Known: Ann"),
        ("balance bank.toml --vary toughnes", "Did you mean 'toughness'"),
        ("balance bank.toml --save fair.pdf", "--save must end in .toml"),
        ("balance bank.toml --save missing/fair.toml", "its folder does not exist"),
        ("balance bank.toml --plot a.png --chart pie", "unknown chart"),
        ("compare bank.toml --tactics expert", "nothing to compare"),
        ("compare bank.toml --tactics typical,expret", "needs one of simple, typical, expert"),
        ("compare bank.toml --tactics simple,expert --hero-tactics target=focus", "--hero-tactics: where"),
        (
            "compare bank.toml --tactics simple,expert --hero-tactics simple --villain-tactics simple",
            "nothing",
        ),
        ("upgrades bank.toml", "fighter is missing"),
        ("tradeoffs pl10 --pl 8", "pl comes from the character"),
        ("tradeoffs pl10 --from pl8", "given twice"),
        ("effective-pl", "the character is missing"),
        ("effective-pl bank.toml", "Choose one as FILE#NAME"),
        ("maneuvers --bonus 10", "is missing"),
        ("sweep fight bank.toml --villain-pl 10", "nothing to sweep"),
        ("sweep fight bank.toml --villain-pl 12..10", "runs backward"),
        ("sweep fight bank.toml --party-size 0..2", "heroes is empty"),
        ("sweep fight bank.toml --set toughness=1..3", "--set takes NAME.TRAIT=VALUES"),
        ("sweep fight bank.toml --set Ann.will=1,2 --set Ann.will=3", "set twice"),
        ("sweep fight bank.toml --set Zed.will=1,2", "unknown fighter 'Zed'"),
        ("sweep fight bank.toml --set Ann.wil=1,x", "will"),
        ("sweep fight bank.toml --villain-pl 9,10 --measure fun", "unknown measure"),
        ("sweep fight bank.toml --villain-pl 9,10 --checkpoint yard.toml", "not a checkpoint"),
    ],
)
def test_bad_input(mmstats, tmp_path, line, message):
    assert message in mmstats(line, 2).err
    assert {each.name for each in tmp_path.iterdir()} == {"bank.toml", "yard.toml"}


def test_help_has_an_example_and_loads_no_heavy_library():
    commands = [*([name] for name in EXAMPLES), ["maneuvers"], ["sweep", "fight"]]
    code = f"import sys; from mmstats.cli.app import run; [run([*each, '--help']) for each in {commands}]"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], capture_output=True, check=True
    )
    assert done.stdout.count(b"Example: mmstats") == len(commands)
    loaded = done.stdout.splitlines()[-1].decode().split()
    assert not {"pandas", "wasmtime", "matplotlib", "dask", "distributed"}.intersection(loaded)
