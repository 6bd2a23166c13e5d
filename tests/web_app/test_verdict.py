"""The first thing seen is an answer, and it is the command line's."""

import browsing

import mmstats as mm


def test_the_example_gives_the_command_lines_numbers_from_under_20_mb(page, server):
    expected = mm.fight(mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml"), seed=1)
    assert browsing.win(page) == expected.win.simulated
    assert page.locator(".verdict-word").text_content().strip() == expected.verdict
    assert server.sent < 20e6


def test_the_first_screen_is_accessible(page):
    browsing.verdict(page, "done")
    browsing.assert_accessible(page)
