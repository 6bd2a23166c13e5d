"""Adding, stepping, correcting and removing characters, as a user does."""

import json

import browsing
import pytest
from playwright.sync_api import expect

import mmstats as mm
from mmstats.browser import forms
from mmstats.browser.encounters import encounter_of, example

EXAMPLES = browsing.ROOT / "examples"
CINDER = mm.lineup("brick pl7")[0].replace(name="Cinder")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def kept(page):
    """The draft that was changed last."""
    stored = page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('encounter:'))")
    return max((json.loads(text) for _, text in stored), key=lambda each: each["changed"])["draft"]


def drop(page, files):
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        files,
    )


@pytest.fixture
def dialog(page):
    return page.get_by_role("dialog").last


def test_quick_steps_all_count_and_down_and_up_loses_nothing(page):
    row, before = page.locator(".entry", has_text="The Dredger"), example("lone-boss")["villains"][0]
    for verb, pl in (("Lower", before["pl"] - 12), ("Raise", before["pl"])):
        button(page, f"{verb} PL of The Dredger").click(click_count=12)
        scaled = mm.Character(**before).at_pl(pl)
        expect(row).to_contain_text(f"Toughness {scaled.toughness}")
        assert kept(page)["villains"][0]["keys"] == scaled.to_dict()


def test_a_pasted_stat_block_is_shown_beside_its_source_and_corrected(page, dialog):
    text = mm.stat_block(CINDER).text
    button(page, "Add heroes").click()
    page.get_by_label("Stat blocks").fill(text)
    button(page, "Read the text").click()
    expect(dialog.locator(".sheet")).to_contain_text("Unarmed")
    assert dialog.locator(".source").text_content() == text
    browsing.assert_accessible(page)
    button(page, "Add to the heroes").click()

    button(page, "Edit Cinder").click()
    assert dialog.locator(".source").text_content() == text
    will = dialog.get_by_role("combobox", name="Will", exact=True)
    will.fill("lots")
    expect(will).to_have_accessible_description(
        "This must be a whole number from -1,000 to 1,000, not 'lots'. It may also be 'immune' or 'absent'."
    )
    will.fill("30")
    expect(dialog).to_contain_text("over the limit of 14")
    dialog.locator("summary").first.click()
    button(page, "Add a modifier").click()
    button(page, "Multiattack").click()
    button(page, "Add a trait").click()
    button(page, "Immunities").click()
    expect(dialog.get_by_label("Immunity 1", exact=True)).to_be_focused()
    page.keyboard.type("fire")
    browsing.assert_accessible(page)
    button(page, "Done").click()
    (read,) = mm.read_characters(text)
    attacks = [read._given["attacks"][0].replace(multiattack=True), *read._given["attacks"][1:]]
    assert mm.Character(**kept(page)["heroes"][-1]["keys"]) == read.replace(
        will=30, immunities=["fire"], attacks=attacks
    )


def test_a_bad_file_is_named_and_the_work_stays(page, dialog):
    before = kept(page)
    drop(page, {"sheet.pdf": "%PDF-1.4"})
    expect(dialog).to_contain_text("sheet.pdf: this is a PDF")
    page.keyboard.press("Escape")
    assert kept(page) == before


def test_a_dropped_encounter_opens_and_its_scene_follows_a_rename_and_a_removal(page, dialog):
    drop(page, {name: (EXAMPLES / name).read_text("utf-8") for name in ("ringleader.toml", "party.toml")})
    button(page, "Open as an encounter").click()
    table = example("ringleader")
    button(page, f"Edit {table['villains'][0]['name']}").click()
    dialog.get_by_label("Name", exact=True).fill("<b>Zed")
    page.keyboard.press("Escape")
    button(page, "More for <b>Zed").click()
    assert kept(page)["settings"]["endings"][0]["when"] == "out('<b>Zed')"
    button(page, "Remove").click()
    expect(page.locator(".notice", has_text="Removed")).to_contain_text("formulas count 0")
    draft = kept(page)
    sides = {side: [each["keys"] for each in draft[side]] for side in ("heroes", "villains")}
    assert len(encounter_of(draft["settings"] | sides).villains) == len(encounter_of(table).villains) - 1
    page.locator(".notice").get_by_role("button", name="Undo").click()
    expect(button(page, "Edit <b>Zed")).to_be_visible()


def test_on_a_phone_foes_are_added_and_every_trait_is_on_offer(page, dialog):
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    button(page, "Add villains").click()
    page.get_by_role("tab", name="Bestiary").click()
    page.get_by_label("Search").fill("rivet mite")
    page.locator(".foe-name").click()
    page.get_by_label("At power level").fill("5")
    for number in (1, 2):
        button(page, "Add Rivet Mite").click()
        expect(dialog).to_contain_text(f"{number} among the villains")
    assert kept(page)["villains"][-1]["keys"] == mm.lineup("Rivet Mite pl5")[0].to_dict() | {"count": 2}
    browsing.assert_accessible(page)
    page.get_by_role("tab", name="Just a PL").click()
    page.get_by_label("Power level").fill("3")
    expect(dialog).to_contain_text("imply PL 3")
    button(page, "Add to the villains").click()

    button(page, "Edit PL 3").click()
    expect(dialog.get_by_role("combobox", name="Parry")).to_have_attribute("placeholder", "3")
    button(page, "Add a trait").click()
    assert dialog.locator(".cell, .chips button").count() == len(forms.fields()["Character"])
    assert dialog.locator(".dialog-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")
    browsing.assert_accessible(page)
