"""These tests need Node and Chromium. Without them they are skipped, unless MMSTATS_BROWSER is set."""

import os
import shutil

import browsing
import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def dist():
    if not (browsing.chromium() and shutil.which("npm")):
        leave = pytest.fail if os.environ.get("MMSTATS_BROWSER") else pytest.skip
        leave("The web app was not tested: that needs Node and Chromium.")
    return browsing.built()


@pytest.fixture(scope="module")
def server(dist):
    with browsing.serving(dist) as running:
        yield running


@pytest.fixture(scope="module")
def browser(dist):
    with sync_playwright() as playwright:
        yield browsing.launch(playwright)


@pytest.fixture(scope="module")
def page(browser, server):
    """One visit for a module's tests, since loading takes seconds."""
    with browsing.visit(browser, server.address) as opened:
        browsing.verdict(opened)
        yield opened
