"""These tests need Node and Chromium. Without them they are skipped, unless MMSTATS_BROWSER is set."""

import os
import shutil

import browsing
import pytest
from playwright.sync_api import sync_playwright

import mmstats as mm
from mmstats.browser.encounters import example


@pytest.fixture(scope="session")
def dist():
    if not (browsing.chromium() and shutil.which("npm")):
        leave = pytest.fail if os.environ.get("MMSTATS_BROWSER") else pytest.skip
        leave("The web app was not tested: that needs Node and Chromium.")
    return browsing.built()


@pytest.fixture(scope="package")
def first_result():
    """The command line's, for the example that a first visit opens."""
    return mm.fight(mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml"), seed=1)


@pytest.fixture(scope="package")
def server(dist):
    with browsing.serving(dist) as running:
        yield running


@pytest.fixture(scope="package")
def browser(dist):
    with sync_playwright() as playwright:
        yield browsing.launch(playwright, "--disable-gpu")


@pytest.fixture(scope="package")
def visited(browser, server):
    """One visit for all the tests, since loading takes seconds."""
    with browsing.visit(browser, server.address) as opened:
        browsing.verdict(opened)
        yield opened


@pytest.fixture(scope="package")
def users():
    """The modules that have had the page."""
    return []


@pytest.fixture(scope="module")
def page(visited, users, request):
    """The page as a first visit leaves it, for a module's tests."""
    if users:
        start_afresh(visited)
    users.append(request.module)
    return visited


def start_afresh(page):
    page.set_viewport_size(browsing.SIZES["desktop"]["viewport"])
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    page.evaluate("""() => {
        for (const each of document.querySelectorAll("dialog[open]")) each.close();
        for (const each of document.querySelectorAll(".notice [aria-label=Dismiss]")) each.click();
    }""")
    page.locator("nav").get_by_role("button", name="Encounter").click()
    page.get_by_role("tab", name="Results").click()
    page.evaluate("localStorage.clear()")
    browsing.follow_link(page, example("lone-boss"))
    page.wait_for_function("() => localStorage.length")
    browsing.verdict(page)
