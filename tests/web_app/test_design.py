"""The design tools and the exports, which give what the command line gives."""

import re
import shlex
import subprocess
import sys

import browsing
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import mmstats as mm

EXAMPLE = mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml")


def button(scope, name):
    return scope.get_by_role("button", name=name)


@pytest.fixture
def export(page):
    """Opens the dialog on one of its tabs."""

    def opened(tab):
        button(page, "Export").click()
        page.get_by_role("dialog").get_by_role("tab", name=tab).click()
        return page.get_by_role("dialog")

    yield opened
    page.keyboard.press("Escape")


def saved(dialog, offer, kind, folder):
    with dialog.page.expect_download() as download:
        button(dialog.get_by_role("group", name=offer, exact=True), kind).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def in_hand(export, folder):
    dialog = export("Data")
    encounter = mm.load_encounter(saved(dialog, "Encounter file", "TOML", folder))
    button(dialog, "Close").click()
    return encounter


def test_the_file_and_its_command_give_the_pages_results(page, export, tmp_path):
    win, dialog = browsing.win(page), export("Data")
    toml, results = (
        saved(dialog, "Encounter file", "TOML", tmp_path),
        saved(dialog, "Results", "CSV", tmp_path),
    )
    assert mm.fight(mm.load_encounter(toml), seed=1).win.simulated == win
    command = shlex.split(dialog.locator("code").inner_text())
    subprocess.run([sys.executable, "-m", *command, "--out", "theirs.csv"], check=True, cwd=tmp_path)
    assert results.read_bytes() == (tmp_path / "theirs.csv").read_bytes()
    assert mm.load_encounter(saved(dialog, "Roster", "Excel", tmp_path)).fighters == EXAMPLE.fighters


def test_a_side_is_saved_as_stat_blocks(page, export, tmp_path):
    dialog = export("Characters")
    assert (
        saved(dialog, "Stat blocks", "Text", tmp_path).read_text("utf-8")
        == mm.stat_block(EXAMPLE.heroes).text
    )
    browsing.assert_accessible(page)


def test_the_run_sheet_is_the_command_lines(export, tmp_path):
    dialog = export("To print")
    dialog.get_by_label("Paper").select_option("letter")
    ours = saved(dialog, "Run sheet", "PDF", tmp_path)
    theirs = mm.report(EXAMPLE, tmp_path / "theirs.pdf", run_sheet=True, paper="letter", seed=1)
    read = [
        [(each.mediabox, each.extract_text()) for each in PdfReader(path).pages] for path in (ours, theirs)
    ]
    assert read[0] == read[1]


def test_searches_are_cancelled_adopted_undone_and_put_out_of_date(page, export, tmp_path):
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    page.get_by_role("tab", name="Design tools").click()
    tools = page.locator(".design")
    button(tools, "Find changes").click()
    tools.get_by_text("Designing").wait_for()
    button(tools, "Cancel").click()
    expect(button(tools, "Find changes")).to_be_focused()

    button(tools, "Suggest foes").click()
    tools.get_by_label("How hard").select_option("hard")
    button(tools, "Find foes").click()
    expected, options = mm.suggest(EXAMPLE.heroes, verdict="hard", seed=1), tools.locator(".option")
    chances = [f"{each.win.simulated:.0%}" for each in expected.fights]
    expect(options.locator(".option-figures > :first-child .option-figure")).to_have_text(chances)
    for place in (0, 1):
        button(options.nth(place), "Adopt").click()
    browsing.verdict(page, "done")
    browsing.assert_accessible(page)
    assert in_hand(export, tmp_path) == expected.options[1].replace(name=EXAMPLE.name)
    button(tools, re.compile("^Undo")).click()
    assert in_hand(export, tmp_path) == EXAMPLE

    # An impossible aim is an answer, and any other edit puts it out of date.
    button(options.first, "Adopt").click()
    button(tools, "Tune this encounter").click()
    tools.get_by_text("Leave alone").click()
    locks = tools.get_by_role("group", name="What to leave alone").get_by_role("button")
    locks.first.wait_for()
    for lock in locks.all():
        lock.click()
    button(tools, "Find changes").click()
    expect(tools.locator(".found .caution:visible")).to_have_text(
        "Nothing that was tried gives a 75% chance."
    )
    button(tools, "Suggest foes").click()
    button(tools, re.compile("^Undo")).click()
    button(tools, "Tune this encounter").click()
    expect(tools.get_by_text("Out of date")).to_be_visible()
