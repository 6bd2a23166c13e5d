"""Work is kept across reloads, tabs, full storage and updates, and is shared by link."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import browsing
import pytest
from playwright.sync_api import expect

import mmstats as mm

MARKUP = "<img src=x onerror=\"throw 1\"> & 'ü'"
DUEL = {"name": MARKUP, "heroes": [{"name": MARKUP, "pl": 10}], "villains": [{"pl": 11}]}
STORED = Path(__file__).with_name("work-1.json")
"""As the first version of the app exported it."""


def name_of(page):
    return page.get_by_label("Name of the encounter")


def link(data, version=1):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return f"#e{version}={base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"


def follow(page, fragment):
    page.evaluate("(fragment) => { location.hash = fragment }", fragment)


def dismiss(page, words):
    notice = page.locator(".notice", has_text=words)
    notice.get_by_label("Dismiss").click()
    expect(notice).to_have_count(0)


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all to a file").click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_link_opens_with_the_command_lines_numbers_and_its_text_as_text(page):
    follow(page, link({"encounter": DUEL, "seed": 77}) + ").")
    expect(name_of(page)).to_have_value(MARKUP)
    assert browsing.win(page) == mm.fight(mm.Encounter(**DUEL), seed=77).win.simulated
    assert "#" not in page.url and not page.locator("img[src=x]").count()

    page.get_by_role("button", name="Share").click()
    letters = page.get_by_label("Link", exact=True).input_value().partition("#e1=")[2]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(letters + "=="))) == {
        "encounter": DUEL,
        "seed": 77,
    }
    browsing.assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Share")).to_be_focused()


BAD_LINKS = {
    "damaged or cut short": link({"encounter": DUEL, "seed": 1})[:-9],
    "too large for a link": link(b" " * 30_000_000),
    "too large": "#e1=" + "A" * 500_000,
    "newer mmstats": link({}, version=2),
    "damaged, at “seed”": link({"encounter": DUEL, "seed": "x"}),
    "pl must be a whole number": link({"encounter": DUEL | {"villains": [{"pl": -3}]}, "seed": 1}),
    "cannot open party.toml": link({"encounter": DUEL | {"heroes": [{"file": "party.toml"}]}, "seed": 1}),
}


@pytest.mark.parametrize("cause", BAD_LINKS)
def test_a_bad_link_names_its_cause_and_leaves_the_work(page, cause):
    before = name_of(page).input_value()
    follow(page, BAD_LINKS[cause])
    dismiss(page, cause)
    assert name_of(page).input_value() == before


def test_two_tabs_follow_each_other_and_a_missed_edit_keeps_both(page):
    name_of(page).fill("Shared")
    with page.context.new_page() as other:
        other.goto(page.url)
        expect(name_of(other)).to_have_value("Shared")
        name_of(other).fill("From the other tab")
        expect(name_of(page)).to_have_value("From the other tab")
    page.get_by_label("Undo: the change from another tab").click()
    expect(name_of(page)).to_have_value("Shared")

    # A tab hears nothing of its own writes, so this is an edit that it slept through.
    page.evaluate("""() => {
        const key = "mmstats:" + sessionStorage["mmstats:in-hand"];
        localStorage[key] = localStorage[key].replace("Shared", "Missed");
    }""")
    name_of(page).fill("Mine")
    dismiss(page, "Both versions are kept")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator(".choice b", has_text="Missed")).to_have_count(1)
    expect(page.locator(".choice b", has_text="Mine (open)")).to_have_count(1)
    page.keyboard.press("Escape")


def test_full_storage_is_told_and_the_work_can_still_be_saved(page):
    page.evaluate("""() => {
        for (let size = 1 << 22; size; size >>= 1)
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
    }""")
    name_of(page).fill("A name that is too long for what is left")
    expect(page.locator(".unsaved")).to_contain_text("storage is full")
    assert "too long for what is left" in exported(page)
    page.evaluate("localStorage.removeItem('filler')")
    name_of(page).fill("Short")
    expect(page.locator(".unsaved")).to_have_count(0)


def test_stored_work_opens_whole_and_what_cannot_be_read_is_kept(page):
    newer = json.dumps({"version": 99, "draft": "of a later kind"})
    page.evaluate("(text) => { localStorage['mmstats:encounter:later'] = text }", newer)
    for _ in range(2):
        page.get_by_role("button", name="Open", exact=True).click()
        page.get_by_label("Files to open").set_input_files(STORED)
    dismiss(page, "here already")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator(".choice", has_text="newer mmstats")).to_be_disabled()
    assert {newer, *json.loads(STORED.read_text())["records"].values()} <= {
        *json.loads(exported(page))["records"].values()
    }
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    browsing.assert_accessible(page)
    page.locator(".choice", has_text="Two at the toll gate").click()
    stored = mm.Encounter(heroes="pl10", villains=[{"name": "Guard", "pl": 7, "count": 2}])
    assert browsing.win(page) == mm.fight(stored, seed=5).win.simulated


def test_it_works_offline_and_an_update_keeps_the_work(browser, dist, tmp_path):
    site = shutil.copytree(dist, tmp_path / "site", ignore=shutil.ignore_patterns("pdf-*"))
    with (
        browsing.serving(site) as server,
        browsing.visit(browser, server.address, service_workers="allow") as page,
    ):
        name_of(page).fill("Tonight")
        page.evaluate("""navigator.serviceWorker.controller || new Promise((ready) => {
            navigator.serviceWorker.oncontrollerchange = () => ready(true) })""")
        assert server.sent < 40e6

        index, worker = site / "index.html", site / "sw.js"
        index.write_text(index.read_text().replace("<title>", "<title>Next "))
        worker.write_text(
            worker.read_text().replace('url:"index.html",revision:"', 'url:"index.html",revision:"2')
        )
        page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => true)")
        update = page.get_by_role("button", name="Update")
        update.wait_for()
        shutil.rmtree(site)
        page.context.set_offline(True)
        with page.expect_event("load"):
            update.click()
        assert page.title().startswith("Next")
        expect(name_of(page)).to_have_value("Tonight")
        expect(browsing.verdict(page, "rough|done|error")).to_contain_text("The heroes win")
