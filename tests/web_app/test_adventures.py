"""An adventure in the page is the command line's, and follows its encounters into another browser."""

import browsing
import pytest
from playwright.sync_api import expect

import mmstats as mm

NIGHT = mm.Adventure(
    name="Two gates",
    scenes=[
        {"encounter": mm.Encounter(name="Outer gate", heroes="2 x pl10", villains="pl10"), "award": 1},
        {"encounter": mm.Encounter(name="Inner gate", heroes="2 x pl10", villains="pl12")},
    ],
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_file(page, path):
    button(page, "Open").click()
    page.get_by_label("Files to open").set_input_files(path)


def saved(page, name, path):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(path)
    return path


def assert_plays(page, adventure):
    chance = mm.adventure(adventure, trials=10_000, seed=1).completed.simulated
    expect(page.get_by_label("Outcome")).to_have_attribute("data-completed", str(chance))


@pytest.fixture(scope="module")
def night(page, tmp_path_factory):
    mm.save(NIGHT, path := tmp_path_factory.mktemp("night") / "night.toml")
    open_file(page, path)
    button(page, "Open the adventure").click()
    return page


def test_a_file_is_played_edited_and_saved(night, tmp_path):
    assert_plays(night, NIGHT)
    night.get_by_label("Minutes of rest after").fill("10")
    rested = NIGHT.replace(scenes=[NIGHT.scenes[0].replace(rest=10), NIGHT.scenes[1]])
    assert_plays(night, rested)
    night.get_by_label("Outcome").get_by_text("Export").click()
    assert mm.load_adventure(saved(night, "TOML", tmp_path / "night.toml")) == rested
    night.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    browsing.assert_accessible(night)


def test_saved_work_brings_an_adventure_back_with_its_scenes(night, tmp_path):
    button(night, "Encounter").click()
    button(night, "Open").click()
    work = saved(night, "Save all to a file", tmp_path / "work.json")
    night.evaluate("localStorage.clear()")
    night.get_by_label("Files to open").set_input_files(work)
    expect(night.locator(".notice", has_text="and 1 adventure")).to_be_visible()
    button(night, "Adventure").click()
    expect(night.locator(".adventure-scenes option:checked")).to_have_text(["Outer gate", "Inner gate"])
