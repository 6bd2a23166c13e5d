"""The results and the replay show the command line's figures and fights, at both sizes."""

import re

import browsing
from playwright.sync_api import expect

import mmstats as mm
from mmstats.formats.toml_files import table_of

MARKUP = '<img src=x onerror="throw 1">' + "W" * 30


def example(name):
    return mm.load_encounter(browsing.ROOT / "examples" / f"{name}.toml")


def show(page, encounter, tab):
    browsing.follow_link(page, table_of(encounter))
    browsing.verdict(page)
    page.get_by_role("tab", name=tab).click()


def test_the_results_have_each_fighters_risk_and_who_can_hurt_whom(page, first_result):
    encounter = example("lone-boss")
    browsing.win(page)
    for name, falls in first_result.table["falls"].items():
        expect(page.locator(".risks tr", has_text=name).locator("b")).to_have_text(f"{falls:.0%}")
    page.get_by_text("Who can hurt whom").click()
    first = mm.matchups(encounter, trials=0).table.iloc[0]
    expect(page.locator(".matchups td").first).to_contain_text(first["attack"])
    page.get_by_text("What this leaves out").click()
    expect(page.locator(".results")).to_contain_text("Try it on a field")
    browsing.assert_accessible(page)


def test_a_fight_is_stepped_through_on_its_map_by_keyboard(page):
    encounter = example("rescue")
    show(page, encounter, "Replay")
    page.get_by_label("Which fight").select_option("Too many hurt")
    expect(page.locator(".replay-story")).to_contain_text('with "Too many hurt"')
    page.get_by_label("Fight number").fill("7")
    page.keyboard.press("Enter")
    expected = mm.fight(encounter, trials=10, seed=1).replay(7)
    expect(page.locator(".replay-story p")).to_have_text(expected.story)

    turn, lines = page.locator(".player-turn"), [each.strip() for each in expected.splitlines()]
    page.get_by_role("button", name="Next round").click()
    page.keyboard.press("ArrowRight")
    expect(turn.locator("p").first).to_have_text(lines[lines.index("Round 1") + 1])
    page.keyboard.press("Shift+ArrowRight")
    expect(turn.locator("h3")).to_have_text("Round 2")
    page.keyboard.press("End")
    expect(turn.locator("p")).to_have_text(lines[-1])
    out = {each.fighter for each in expected._events if each.event == "fall"}
    expect(page.locator(".stage [data-away=out]")).to_have_count(len(out))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(turn.locator("h3")).to_have_text(re.compile("^Round 1"))
    page.get_by_role("button", name="Pause").click()
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    page.get_by_text("The whole log").click()
    expect(page.locator(".replay-log p")).to_have_text(lines)
    browsing.assert_accessible(page)


def test_a_stalemate_of_long_names_fits_a_phone_and_names_what_is_not_modelled(page):
    wall = {"pl": 10, "attacks": [{"bonus": 10, "rank": 1}], "impervious": 10}
    hero = wall | {"name": MARKUP, "not_modelled": ["Time Travel"]}
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    show(page, mm.Encounter(name="Walls", heroes=[hero], villains=[wall], tactics="simple"), "Results")
    expect(page.locator(".results")).to_contain_text("Neither side won any fight.")
    expect(page.locator(".not-modelled")).to_contain_text("Time Travel")
    browsing.assert_accessible(page)
    page.get_by_role("tab", name="Replay").click()
    expect(page.locator(".roster")).to_contain_text(MARKUP)
    expect(page.locator(".replay-story h2")).to_have_text("Undecided after 100 rounds")
    assert not page.locator("img[src=x]").count()
    browsing.assert_accessible(page)
