"""What commands and `save` write: never over an input, whole or not at all, and with text as text."""

import csv
import io
import os
import shlex
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import mmstats as mm
from mmstats.cli.app import run
from mmstats.errors import Notice

PROGRAM = [sys.executable, "-m", "mmstats"]
SIDES = "--heroes mine.csv --villains pl8"
SWEEP = "sweep check --bonus 1..3 --dc 10 --trials 100 --seed 1"
ROSTER = "name,pl,player\nŁucja,8,Ann\n=1+1,8,\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links and modes")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("party").mkdir()
    for name in ("mine.csv", "party/a.csv"):
        Path(name).write_text(ROSTER, encoding="utf-8")
    Path("fight.toml").write_text('villains = "pl8"\n[[heroes]]\nfile = "mine.csv"')
    Path("outer.toml").write_text('villains = "pl8"\n[[heroes]]\nfile = "fight.toml"')
    Path("vers.csv").write_text("name,agility,intuition\nAnn,2,1")


def on_disk():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        f"fight {SIDES} --trials 1e12 --out mine.csv",
        f"matchups {SIDES} --out party/../mine.csv",
        "fight fight.toml --out mine.csv",
        "fight --heroes party --villains pl8 --out party/a.csv",
        "fight --heroes party/*.csv --villains pl8 --out party/a.csv",
        "compare fight.toml --hero-pl 8,9 --out mine.csv",
        "sweep fight fight.toml --hero-pl 8,9 --out mine.csv",
        "upgrades fight.toml --out mine.csv",
        "balance --heroes fight.toml --villains pl8 --save fight.toml",
        "balance outer.toml --save fight.toml",
        "effective-pl mine.csv#Łucja --out mine.csv",
        "attack --character mine.csv#Łucja --target pl8 --out mine.csv",
        "sweep attack --character mine.csv --target pl8 --out mine.csv",
        "sheet mine.csv#Łucja --out mine.csv",
        "sheet fight.toml --out mine.csv",
        "sheet mine.csv --out mine.csv",
        "sheet fight.toml mine.csv --out fight.toml",
        "vers vers.csv --out vers.csv",
        f"{SWEEP} --checkpoint cells.json --out cells.json",
    ],
)
def test_no_command_writes_over_its_input(line, capsys):
    before = on_disk()
    assert run(shlex.split(line)) == 2
    assert "was left as it is" in capsys.readouterr().err
    assert on_disk() == before


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nor_under_another_name(link):
    link("mine.csv", "other.csv")
    assert run(shlex.split(f"fight {SIDES} --out other.csv")) == 2
    assert Path("other.csv").read_text("utf-8") == ROSTER


def test_an_encounter_file_may_take_its_balanced_version():
    before = mm.load_encounter("fight.toml")
    for name in ("other.toml", "./fight.toml"):
        assert run(f"balance fight.toml --win 30% --trials 200 --seed 1 --save {name}".split()) == 0
    assert before != mm.load_encounter("fight.toml") == mm.load_encounter("other.toml")


def test_a_script_may_save_over_what_it_loaded():
    mm.save(mm.load_characters("mine.csv")[:1], "mine.csv")
    assert [each.name for each in mm.load_characters("mine.csv")] == ["Łucja"]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("target", ["--out a.csv", "--out a.xlsx", "--out a.json"])
def test_a_file_keeps_its_mode(mode, target):
    path = Path(target.split()[1])
    path.touch()
    path.chmod(mode)
    assert run(f"{SWEEP} {target}".split()) == 0
    assert (path.stat().st_mode & 0o777, bool(path.read_bytes())) == (mode, True)


@posix
def test_closing_the_terminal_leaves_nothing():
    before, (near, far) = on_disk(), os.openpty()
    line = "check --bonus 5 --dc 20 --trials 1e13 --out a.csv --plot a.png"
    heeding = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.
    with subprocess.Popen([*PROGRAM, *line.split()], stdout=far, stderr=far, preexec_fn=heeding) as process:
        os.close(far)
        os.read(near, 1)  # The progress bar.
        os.close(near)
        for _ in range(2):
            process.send_signal(signal.SIGHUP)
            time.sleep(0.001)
    assert process.returncode == 129
    assert on_disk() == before


@posix
@pytest.mark.parametrize(
    "line", ["sheet mine.csv --out a.xlsx", f"{SWEEP} --out a.xlsx", f"{SWEEP} --out a.csv"]
)
def test_a_full_disk_gives_a_message_and_keeps_the_old_file(line):
    import resource

    Path(line.split()[-1]).write_text("old")
    before = on_disk()
    done = subprocess.run(
        [*PROGRAM, *line.split()],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, done.stderr) == (2, f"Error: cannot write {line.split()[-1]}: File too large.\n")
    assert on_disk() == before


def test_a_checkpoint_cut_anywhere_in_its_first_line_starts_again(capsys):
    def swept():
        return mm.sweep(mm.check, bonus=[1, 2], dc=10, trials=50, seed=123, checkpoint="cells").to_dict()

    expected, whole = swept(), Path("cells").read_bytes()
    for length in range(1, whole.index(b"\n")):
        Path("cells").write_bytes(whole[:length])
        with pytest.warns(Notice, match="starts again"):
            assert swept() == expected
        assert Path("cells").read_bytes() == whole
    Path("cells").write_bytes(whole[:20])
    assert run(f"{SWEEP} --checkpoint cells".split()) == 0
    assert "starts again" in " ".join(capsys.readouterr().err.split())
    Path("cells").write_text('{\n"name": "Ember"}')
    assert run(f"{SWEEP} --checkpoint cells".split()) == 2


@pytest.mark.parametrize("form", ["csv", "table", "markdown"])
def test_redirected_output_is_utf8(form, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    assert run(f"matchups {SIDES} --format {form}".split()) == 0
    assert "Łucja" in file.getvalue().decode()


@pytest.mark.parametrize(
    "line",
    [
        "check --bonus 5 --dc 20",
        f"{SWEEP} --outcomes",
        f"fight {SIDES} --trials 50",
        f"fight {SIDES} --trials 50 --replay 0",
        f"sweep fight {SIDES} --trials 50 --set =1+1.will=1,2",
        f"compare {SIDES} --trials 50 --set =1+1.will=1,2",
        f"matchups {SIDES}",
        "vers vers.csv",
    ],
)
def test_a_workbook_holds_what_the_csv_does_and_neither_has_a_formula(line):
    seed = [] if "--seed" in line or "vers" in line else ["--seed", "1"]
    for name in ("a.csv", "a.xlsx"):
        assert run([*line.split(), *seed, "--out", name]) == 0
    rows = list(csv.reader(io.StringIO(Path("a.csv").read_text("utf-8"))))
    for row, cells in zip(rows, openpyxl.load_workbook("a.xlsx")["Result"].iter_rows(), strict=True):
        for text, cell in zip(row, cells, strict=True):
            assert cell.data_type != "f"
            assert not text.startswith("=")
            if cell.data_type == "n" and cell.value is not None:
                assert float(text) == pytest.approx(cell.value, rel=1e-14)
            else:
                assert text.removeprefix("'") == ("" if cell.value is None else str(cell.value))


def test_markup_and_links_stay_text_in_a_workbook():
    names = ["<r><t>A</t></r>", "http://a.example", "{=1+1}", "#N/A", "007", "-x", "a & b"]
    mm.save([mm.Character(name=name, pl=1) for name in names], "a.xlsx")
    assert [each.name for each in mm.load_characters("a.xlsx")] == names
    cells = openpyxl.load_workbook("a.xlsx").active["A"][1:]
    assert [(cell.data_type, cell.hyperlink, cell.quotePrefix) for cell in cells] == [
        ("s", None, name == "-x") for name in names
    ]


def test_a_sweep_too_large_for_a_workbook_is_refused_before_the_work(capsys):
    line = "sweep check --bonus 1..1000 --dc 1..1000 --trials 1e13 --out a.xlsx"
    assert run(line.split()) == 2
    assert "at most 2,000,000 cells" in capsys.readouterr().err


def test_any_result_is_saved_from_python():
    encounter = mm.Encounter(heroes=mm.load_characters("mine.csv"), villains="pl8")
    fight = mm.fight(encounter, trials=50, seed=2**62 + 1)
    inverse = mm.bonus_needed(dc=20, chance=0.5, trials=0)
    for result in (inverse, mm.vers.figured(agility=2, intuition=1), fight.replay(0), fight):
        mm.save(result, "a.csv")
        mm.save(result, "a.xlsx")
        book = openpyxl.load_workbook("a.xlsx")
        header, first, *_ = book["Result"].values
        assert list(header) == Path("a.csv").read_text("utf-8").splitlines()[0].split(",")
    assert (first[0], first[-1]) == ("Łucja", str(2**62 + 1))
    assert any("player" in note for (note,) in book["Notes"].values)
    with pytest.raises(mm.InputError, match=r"\.xlsx"):
        mm.save(fight, "a.toml")


def test_numpy_fractions_mean_what_they_print():
    encounter = mm.Encounter(heroes="pl8", villains="pl8")
    typed, usual = (mm.fight(encounter, precision=each, seed=1) for each in (np.float32(0.01), 0.01))
    assert typed.to_dict() == usual.to_dict()
    assert mm.bonus_needed(dc=25, chance=np.float32(0.55), trials=0).bonus == 15
    with pytest.raises(mm.InputError, match="precision must be"):
        mm.fight(encounter, precision=10**400)
