"""The first thing seen is an answer, and it is the command line's."""

import browsing
from playwright.sync_api import expect

import mmstats as mm


def test_the_example_gives_the_command_lines_numbers_from_under_20_mb(page, server, first_result):
    assert browsing.win(page) == first_result.win.simulated
    assert page.locator(".verdict-word").text_content().strip() == first_result.verdict
    assert server.sent < 20e6


def test_the_first_screen_is_accessible(page):
    browsing.verdict(page, "done")
    browsing.assert_accessible(page)


def test_the_warnings_and_the_doubt_of_a_long_run_follow_its_figures(page):
    seers = {"name": "Seer", "pl": 10, "count": 2, "not_modelled": ["Mind Control 14"]}
    table = {"name": "Slow", "heroes": [seers], "villains": [{"pl": 10, "count": 2}]}
    cautions = page.locator(".verdict[data-state=rough] .caution")
    doubt, too_few = cautions.filter(has_text="Mind Control"), cautions.filter(has_text="Too few fights")
    with browsing.paced(page, 0):
        browsing.follow_link(page, table)
        for trials in (4, 7):
            warning = mm.fight(mm.Encounter(**table), trials=trials, seed=1).warnings[-1]
            with browsing.paced(page, trials, delay=100):
                expect(too_few).to_have_text(warning)
        early = doubt.inner_text()
    expect(too_few).to_have_count(0)
    expect(doubt).not_to_have_text(early)
    expect(doubt).to_be_visible()


def test_a_download_that_breaks_off_is_told(browser, server):
    with browser.new_context(service_workers="block") as context:
        context.route("**/*.wasm.deflate", lambda route: route.fulfill(body=b"cut short"))
        page = context.new_page()
        page.goto(server.address)
        expect(page.get_by_text("The rules could not be loaded").first).to_be_visible()
