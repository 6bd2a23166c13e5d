"""The manual is true: its examples run, its links lead somewhere, and its findings can be repeated."""

import ast
import glob
import io
import json
import pkgutil
import re
import runpy
import shlex
import shutil
from dataclasses import fields
from importlib import import_module
from pathlib import Path

import exported
import matplotlib.pyplot as plt
import pandas as pd
import pytest
import typer

import mmstats as mm
from mmstats.cli.app import app, run

ROOT = Path(__file__).parent.parent
SHEETS = ROOT / "tests" / "data" / "sheets"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

NOT_RUN = (
    "python3 -m venv ",  # Installing. `.ci/stranger` and `.ci/run` do the same.
    "web/build ",  # tests/web_app builds it.
    "python -m mmstats.combat.compiler",  # `.ci/run` builds the kernel.
    "python tests/recorded_fights.py",  # It would rewrite what test_recorded_fights compares.
    "python -m tuning.",  # test_tactics runs a part of the audit, and test_fit a little of the fit.
    "python reports/findings.py",  # Its tables are repeated below, with fewer fights.
    "jupyter nbconvert ",  # test_notebooks runs the notebooks.
    "MMSTATS_BROWSER=",  # JupyterLab in a browser
    "dask ",  # A cluster on fixed ports. test_pools has one of its own.
    "--scheduler ",
)
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each block with its language, after the commands that open a table's rows."""
    in_tables = re.findall(r"^\| `(mmstats [^`]+)` \|", text_of(page), re.M)
    return [("sh", line) for line in in_tables] + FENCED.findall(text_of(page))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A clone's examples, and stand-ins for the reader's own sheets."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(SHEETS, "party")
    shutil.copy(SHEETS / "forum.txt", "ember.txt")
    shutil.copy(SHEETS / "table.txt", "villain.txt")
    pasted = "\n\n".join(text_of(SHEETS / name) for name in ("hero-lab.txt", "forum.txt"))
    Path("party.txt").write_text(pasted, encoding="utf-8")
    Path("boss.json").write_text(json.dumps(exported.actor()))
    Path("gang.por").write_bytes(exported.portfolio())
    Path("notebooks").mkdir()
    yield
    plt.close("all")


@pytest.fixture
def few_trials(monkeypatch):
    """For what states only exact figures, any number of trials will do."""
    found = pkgutil.walk_packages(mm.__path__, "mmstats.")
    # All are imported first, or one could keep a patched function for good.
    for module in [import_module(each.name) for each in found if each.name != "mmstats.__main__"]:
        for name in {"checked_trials", "tool_trials"} & vars(module).keys():
            real = getattr(module, name)
            monkeypatch.setattr(module, name, lambda *given, real=real: min(real(*given), 200))


def run_line(line, monkeypatch):
    """As a shell would, with comments, `*` and `<`."""
    program, *words = shlex.split(line.partition(" #")[0])
    assert program == "mmstats", f"Neither run nor listed in NOT_RUN: {line}"
    if "<" in words:
        *words, _, source = words
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(source).read_bytes())))
    words = [each for word in words for each in (sorted(glob.glob(word)) if "*" in word else [word])]
    assert run(words) == 0, line


def run_python(code, names):
    """A comment that is only a number gives the value of its line."""
    lines = code.splitlines()
    for statement in ast.parse(code).body:
        source = ast.unparse(statement)
        if stated := re.search(r"# (-?[\d.]+)$", lines[statement.end_lineno - 1]):
            assert eval(source, names) == pytest.approx(float(stated[1])), source
        else:
            exec(source, names)


@pytest.mark.parametrize(
    "page",
    [PAGES[0], *(pytest.param(page, marks=pytest.mark.thorough) for page in PAGES[1:])],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, scratch, few_trials, monkeypatch):
    if page.name == "notebooks.md":
        monkeypatch.chdir("notebooks")
    names = {"__name__": "__main__"}
    for language, code in examples(page):
        if language == "python":
            run_python(code, names)
        elif language == "toml":
            Path("examples/shown.toml").write_text(code, encoding="utf-8")
            (mm.load_adventure if "[[scenes]]" in code else mm.load_encounter)("examples/shown.toml")
        else:
            assert language == "sh"
            for line in code.splitlines():
                if not any(mark in line for mark in NOT_RUN):
                    run_line(line, monkeypatch)


def test_the_command_lines_of_the_first_releases_manual_run(scratch, few_trials, monkeypatch):
    frozen = ROOT / "tests" / "data" / "first-release"
    shutil.rmtree("examples")
    shutil.copytree(frozen / "examples", "examples")
    lines = text_of(frozen / "commands.txt").splitlines()
    assert len(lines) == 48
    for line in lines:
        run_line(line, monkeypatch)


def test_the_first_command_draws_its_chart(scratch, monkeypatch):
    _, first = examples(ROOT / "README.md")[0]
    run_line(first.rpartition(".venv/bin/")[2], monkeypatch)
    assert Path("sweep.png").read_bytes().startswith(b"\x89PNG")


def prose(page):
    return FENCED.sub("", text_of(page))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_the_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_guide_to_the_code_names_what_is_there():
    guide = " ".join(prose(ROOT / "docs" / "architecture.md").split())
    folders = (ROOT, ROOT / "mmstats", ROOT / "mmstats" / "combat")
    places = re.findall(r"(?:`(\w+)`,? in )?`(\w+/[\w/.-]*)`", guide)
    assert len(places) > 50
    for name, path in places:
        found = [folder / path for folder in folders if (folder / path).exists()]
        assert found, path
        if name and found[0].is_file():
            assert re.search(rf"\b{name}\b", text_of(found[0])), (name, path)


def test_nothing_is_left_out():
    def missing(names, form, page):
        return [name for name in names if not re.search(form.format(name), text_of(ROOT / page), re.M)]

    assert not missing((page.name for page in PAGES[1:]), r"^\| .*\(docs/{}\)", "README.md")
    assert not missing(typer.main.get_command(app).commands, r"`(mmstats )?{}[ `]", "docs/command-line.md")
    assert not missing(mm.__all__, r"(mm\.|`){}\b", "docs/python.md")
    assert not missing((field.name for field in fields(mm.Rules)), r"^\| `{}`", "docs/rules.md")


def finding(heading, capsys, monkeypatch):
    """What a section's command gives, and the rows of the section's table."""
    section = text_of(ROOT / "docs" / "findings.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    run_line(f"{FENCED.search(section)[2]} --format csv", monkeypatch)
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return pd.read_csv(io.StringIO(capsys.readouterr().out)), rows[1:]


def assert_printed(cells, chances):
    for cell, chance in zip(cells, chances, strict=True):
        if cell == ">99.9%":
            assert chance > 0.999
        else:
            assert float(cell.rstrip("%")) == pytest.approx(100 * chance, abs=0.0501)


@pytest.mark.thorough
def test_the_villain_pl_for_a_party(scratch, capsys, monkeypatch):
    table, rows = finding("The villain PL for a party", capsys, monkeypatch)
    for (size, cells), row in zip(table.groupby("party_size"), rows, strict=True):
        win = cells.set_index("villain_pl").simulated
        pl = (win - 0.75).abs().idxmin()
        assert row[:2] == [str(size), str(pl)]
        assert_printed(row[2:], win[[pl, pl - 1, pl + 1]])


@pytest.mark.thorough
def test_what_a_hero_point_is_worth(scratch, capsys, monkeypatch):
    table, rows = finding("What a hero point is worth", capsys, monkeypatch)
    for (pl, cells), row in zip(table.groupby("villain_pl"), rows, strict=True):
        assert row[0] == str(pl)
        assert_printed(row[1:], cells.simulated)


def test_which_trade_offs_pay(scratch, few_trials, capsys, monkeypatch):
    table, rows = finding("Which trade-offs pay", capsys, monkeypatch)
    exact = table.set_index(["rank_shift", "toughness_shift"]).exact
    assert rows
    for label, *cells in rows:
        assert_printed(cells, exact[int(label.split("/")[1]) - 10][[-5, 0, 5]])


@pytest.mark.parametrize(
    "name, heading, units_a_level",
    [
        ("second_turn", "A boss's second turn", 1),
        ("weakness", "A weakness", 1),
        ("distance", "Distance", 1),
        ("snare", "A snare", 1),
        ("purchases", "What is too cheap, and too dear", 7.5),
    ],
)
@pytest.mark.thorough
def test_worth_in_power_levels(name, heading, units_a_level):
    trials = 400
    # Even odds have a log with an error of 2 / √trials. A level moves it by over 1, and a worth has two.
    tolerance = 3 * 2 * (2 / trials) ** 0.5 * units_a_level
    section = text_of(ROOT / "docs" / "findings.md").split(f"### {heading}\n")[1].split("\n#")[0]
    printed = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]
    header, *rows = runpy.run_path(str(ROOT / "reports" / "findings.py"))["TABLES"][name](trials)
    assert printed[0] == header
    for stated, row in zip(printed[1:], rows, strict=True):
        for title, cell, found in zip(header, stated, row, strict=True):
            if title in ("Heroes", "Costs") or cell[0].isalpha():
                assert cell == found
            else:
                assert float(cell) == pytest.approx(float(found), abs=tolerance), (row[0], title)
