"""The first thing seen is an answer, and it is the command line's."""

import browsing
from playwright.sync_api import expect

import mmstats as mm


def test_the_example_gives_the_command_lines_numbers_from_under_20_mb(page, server):
    expected = mm.fight(mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml"), seed=1)
    assert browsing.win(page) == expected.win.simulated
    assert page.locator(".verdict-word").text_content().strip() == expected.verdict
    assert server.sent < 20e6


def test_the_first_screen_is_accessible(page):
    browsing.verdict(page, "done")
    browsing.assert_accessible(page)


def test_a_download_that_breaks_off_is_told(browser, server):
    with browser.new_context(service_workers="block") as context:
        context.route("**/*.wasm.deflate", lambda route: route.fulfill(body=b"cut short"))
        page = context.new_page()
        page.goto(server.address)
        expect(page.get_by_text("The rules could not be loaded").first).to_be_visible()
