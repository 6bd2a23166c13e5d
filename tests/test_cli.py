"""The command line, as a user meets it."""

import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest

import mmstats as mm
from mmstats.cli.rolls import EXAMPLES, dashed

CHECK = "check --bonus 5 --dc 20"
ENDLESS = f"{CHECK} --trials 10,000,000,000,000"
PROGRAM = [sys.executable, "-m", "mmstats"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_in_help_run_in_every_format(mmstats, name):
    single, swept = EXAMPLES[name]
    for line in f"{dashed(name)} {single}", f"sweep {dashed(name)} {swept.partition(' --plot')[0]}":
        line += " --trials 500 --seed 1"
        assert mmstats(line).out.endswith("book rules.\n")
        assert mmstats(f"{line} --format markdown").out.startswith("### ")
        data = json.loads(mmstats(f"{line} --format json").out)
        assert (data["trials"], data["seed"]) == (500, 1)
        assert len(rows(mmstats(f"{line} --format csv").out)) == len(data["table"])


def test_the_command_gives_what_python_gives(mmstats):
    printed = mmstats(f"{CHECK} --hero-point --rule die=3d6 --trials 1,000 --seed 4 --format json").out
    same = mm.check(bonus=5, dc=20, hero_point=True, rules=mm.Rules(die="3d6"), trials=1000, seed=4)
    assert json.loads(printed) == same.to_dict()


def test_the_readme_sweep(mmstats, tmp_path):
    out = mmstats("sweep check --bonus -5..20 --dc 0..40:5 --plot sweep.png").out
    assert "bonus \\ DC" in out
    assert "1,000,000 trials" in out
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_signs_lists_and_rules_in_a_sweep(mmstats):
    line = "sweep check --bonus -1,+3 --dc 10 --hero-point no,yes --rule die=d20,3d6 --trials 0 --format csv"
    table = {(r["bonus"], r["hero_point"], r["die"]): float(r["exact"]) for r in rows(mmstats(line).out)}
    assert len(table) == 8
    assert table["-1", "False", "d20"] == table["-1", "False", "3d6"] == 0.5
    assert table["3", "True", "d20"] == 1


def test_outcomes_gives_whole_distributions(mmstats):
    line = "sweep check --bonus 1,2 --dc 10 --outcomes"
    assert sum(float(row["exact"]) for row in rows(mmstats(f"{line} --format csv").out)) == pytest.approx(2)
    assert mmstats(line).out.startswith("Check: degrees by bonus (DC 10)")


def test_a_solved_sweep_claims_no_trials(mmstats):
    out = mmstats("sweep bonus-needed --dc 10,20 --chance 55%,75%").out
    assert out.startswith("Bonus needed by DC and chance")
    assert "55%" in out
    assert "trials" not in out


@pytest.mark.parametrize(
    "ending, form", [("txt", "table"), ("csv", "csv"), ("json", "json"), ("md", "markdown")]
)
def test_out_goes_by_its_ending(mmstats, tmp_path, ending, form):
    assert mmstats(f"{CHECK} --seed 1 --out odds.{ending}") == ("", f"Wrote odds.{ending}\n")
    written = (tmp_path / f"odds.{ending}").read_text(encoding="utf-8")
    assert written == mmstats(f"{CHECK} --seed 1 --format {form}").out


@pytest.mark.parametrize("ending, mark", [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_plot_goes_by_its_ending(mmstats, tmp_path, ending, mark):
    mmstats(f"{CHECK} --plot odds.{ending}")
    assert mark in (tmp_path / f"odds.{ending}").read_bytes()[:400]


@pytest.mark.parametrize(
    "line, said",
    [
        ("check --bonus 5", "dc is missing"),
        ("check --bonus 1001 --dc 5", "bonus must be a whole number from -1,000 to 1,000, not 1001"),
        ("check --bonus 1.5 --dc 5", "not 1.5"),
        (f"{CHECK} --trials -1", "trials must be"),
        (f"{CHECK} --dc 3", "--dc is given twice"),
        (f"{CHECK} --rule dei=3d6", "Did you mean 'die'?"),
        (f"{CHECK} --ultimate-effort --second-chance", "second_chance cannot be used"),
        (f"{CHECK} --format csv --out odds.json", "contradicts"),
        (f"{CHECK} --chart outcomes", "give --plot"),
        (f"{ENDLESS} --out absent/odds.csv", "its folder does not exist"),
        (f"{ENDLESS} --out odds.csv --plot absent/odds.png", "cannot write absent/odds.png"),
        (f"{ENDLESS} --out odds.xls", "--out must end in"),
        (f"{ENDLESS} --plot odds.jpg", "--plot must end in"),
        (f"{ENDLESS} --plot odds.png --chart pie", "unknown chart 'pie'"),
        (f"sweep {CHECK}", "nothing to sweep"),
        ("sweep check --bonus 5..1 --dc 5", "runs backward"),
        ("sweep check --bonus 1,,2 --dc 5", "empty value"),
        ("sweep check --bonus 1..3:0 --dc 5", "the step of bonus"),
        ("sweep check --bonus -1000..1000 --dc -1000..1000", "at most 1,000,000 cells"),
        (
            "sweep check --bonus 1..3 --dc 5 --out odds.csv --plot odds.png --chart gain",
            "the gain chart needs",
        ),
    ],
)
def test_bad_input_is_one_line_and_leaves_no_file(mmstats, tmp_path, line, said):
    out, err = mmstats(line, status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert said in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line, heavy", [("--help", "pandas"), (CHECK, "matplotlib"), (CHECK, "pandas")])
def test_small_commands_load_no_heavy_library(line, heavy):
    code = "import sys; from mmstats.cli.app import run; assert run(sys.argv[1:]) == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, *line.split()], capture_output=True, check=True)
    loaded = done.stdout.splitlines()[-1].decode().split()
    assert "typer" in loaded
    assert heavy not in loaded


@posix
def test_a_long_run_shows_progress_and_ctrl_c_leaves_files_alone(tmp_path):
    (tmp_path / "odds.csv").write_text("earlier")
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*PROGRAM, *ENDLESS.split(), "--out", "odds.csv", "--plot", "odds.png"],
        cwd=tmp_path,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"Rolling" not in shown:
                assert process.poll() is None
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(screen)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"odds.csv": "earlier"}


@posix
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *CHECK.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


ATTACK = "attack --bonus 10 --rank 10 --defense 10 --toughness 10 --trials 0"


def test_custom_rules_are_typed_in_order_with_their_keys(mmstats):
    typed = '--rule "Attack = value + (value >= 10); uses=2; name=Keen" --rule die=3d6 --rule rank=value//2'
    custom = [
        {"changes": "attack", "to": "value + (value >= 10)", "uses": 2, "name": "Keen"},
        {"changes": "rank", "to": "value//2"},
    ]
    numbers = dict.fromkeys(("bonus", "rank", "defense", "resistance"), 10)
    same = mm.attack(**numbers, rules=mm.Rules(die="3d6", custom=custom), trials=0, seed=1)
    assert json.loads(mmstats(f"{ATTACK} {typed} --seed 1 --format json").out) == same.to_dict()
    assert "Keen (attack" in rows(mmstats(f"{ATTACK} {typed} --format csv").out)[0]["custom"]


def test_a_sweep_goes_without_and_with_custom_rules(mmstats):
    line = f'sweep {ATTACK} --measure hit --rule "attack = value + 2" --rule custom=no,yes --format csv'
    assert [float(row["exact"]) for row in rows(mmstats(line).out)] == pytest.approx([0.55, 0.65])


def test_typed_rules_follow_a_files_own_which_can_be_left_out(mmstats, tmp_path):
    own = '[[rules.custom]]\nchanges = "attack"\nto = "value + 4"\n'
    (tmp_path / "duel.toml").write_text(f'heroes = "pl10"\nvillains = "pl10"\n{own}')

    def assert_bonus(bonus, typed):
        found = rows(mmstats(f"matchups duel.toml {typed} --trials 0 --format csv").out)[0]["exact"]
        same = mm.attacks_to_drop(bonus=bonus, rank=10, defense=10, resistance=10, trials=0)
        assert float(found) == pytest.approx(same.mean)

    assert_bonus(14, "")
    assert_bonus(7, "--rule attack=value//2")
    assert_bonus(10, "--rule custom=no")
    assert_bonus(5, "--rule custom=no --rule attack=value//2")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("attack", "needs a formula"),
        ("atack = 2", "attack"),
        ("attack = valeu + 2", "»valeu«"),
        ("attack = 2; whom=heroes", "who"),
        ("attack = 2; uses=1; uses=2", "given twice"),
        ("attack = 2; uses=few", "uses must be"),
        ("attack = round; name=Rising", "'Rising' cannot be applied"),
        ("custom=yes", "no custom rule"),
        ("custom=value + 2", "no or yes"),
    ],
)
def test_a_slip_in_a_custom_rule_is_named(mmstats, rule, cause):
    assert cause in mmstats(f'{ATTACK} --rule "{rule}"', 2).err


@pytest.mark.parametrize("command", ["fight", "compare --villain-pl 9,10", "sweep fight --villain-pl 9,10"])
def test_commands_that_fight_take_custom_rules(mmstats, command):
    line = f'{command} --heroes pl10 --villains pl10 --trials 20 --rule "turns = 2; name=Twice; who='
    assert "Twice" in mmstats(f'{line}villains" --format json').out
    assert "unknown fighter 'Nobody'" in mmstats(f'{line}Nobody"', 2).err
