"""Single rolls and the editor of house rules, as a user meets them."""

import browsing
import pytest
from playwright.sync_api import expect

import mmstats as mm

BOSS = mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml")


@pytest.fixture
def rolls(page):
    page.get_by_role("button", name="Single rolls").click()
    return page.get_by_role("tabpanel")


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def add_rule(rolls, title):
    rolls.get_by_role("button", name="Add a house rule").click()
    rolls.get_by_role("dialog").get_by_role("button", name=title).click()


def test_a_check_follows_its_fields_and_the_house_rules(page, rolls):
    headline = rolls.locator(".roll-headline")
    expect(headline).to_have_text("55% to succeed")
    rolls.get_by_label("DC", exact=True).fill("")
    expect(rolls.get_by_label("DC", exact=True)).to_have_accessible_description("DC is needed.")
    page.keyboard.type("25")
    expect(headline).to_have_text("30% to succeed")
    rolls.get_by_text("House rules", exact=True).click()
    add_rule(rolls, "The dice that are rolled")
    expect(rolls.get_by_label("The dice that are rolled", exact=True)).to_be_focused()
    expect(headline).to_have_text("21% to succeed by the book: 30%")
    browsing.assert_accessible(page)
    rolls.get_by_role("button", name="Remove: The dice").click()
    expect(headline).to_have_text("30% to succeed")


def test_an_attack_under_a_rule_with_a_slip_and_one_that_needs_a_fight(page, rolls):
    tab(page, "Attack")
    rolls.get_by_label("Attacker", exact=True).select_option(BOSS.names[0])
    rolls.get_by_label("Target", exact=True).select_option(BOSS.names[-1])
    mean = mm.attacks_to_drop(BOSS.fighters[0], target=BOSS.fighters[-1], trials=0).mean
    expect(rolls.get_by_label("Attacks to drop").locator("dd").first).to_have_text(f"{mean:.1f}")
    add_rule(rolls, "Write your own")
    formula = rolls.get_by_label("Formula for the new number")
    formula.fill("value + rond")
    expect(formula).to_have_accessible_description(
        "Unknown word 'rond'. Did you mean 'round'? See the mark in: value + »rond«"
    )
    formula.fill("value + round")
    expect(rolls.get_by_label("The odds")).to_contain_text("it needs the round, which only a fight knows")
    rolls.get_by_role("button", name="Answer without such rules").click()
    expect(rolls.get_by_label("The odds")).to_contain_text("These odds leave out 'Attack rule'")
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    browsing.assert_accessible(page)


def test_the_table_is_downloaded_and_what_was_typed_survives_a_reload(page, rolls):
    tab(page, "Table")
    rolls.get_by_label("Lowest bonus").fill("10")
    first = rolls.locator(".odds-grid tbody tr").first
    expect(first.get_by_role("rowheader")).to_have_text("+10")
    expect(first.locator("[data-beside]")).to_have_text("55")
    with page.expect_download() as saved:
        rolls.get_by_role("button", name="Download CSV").click()
    assert saved.value.path().read_text("utf-8-sig").splitlines()[1].startswith("10,1.0,1.0,0.8,0.55,")
    browsing.assert_accessible(page)
    page.reload()
    page.get_by_role("button", name="Single rolls").click()
    expect(first.get_by_role("rowheader")).to_have_text("+10")
