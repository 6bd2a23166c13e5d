"""Tactics, the field and a scene are set through the screens, and are what the command line would play."""

import browsing
from playwright.sync_api import expect

import mmstats as mm
from mmstats.browser.encounters import example

RESCUE = example("rescue")


def open_encounter(page, table):
    browsing.follow_link(page, table)
    return page.get_by_role("region", name="Settings")


def unfold(within, title):
    summary = within.locator("summary", has_text=title).first
    if not summary.evaluate("(summary) => summary.parentElement.open"):
        summary.click()


def add(settings, what, offer):
    settings.get_by_role("button", name=what).click()
    settings.get_by_role("group", name=what).get_by_role("button", name=offer, exact=True).click()


def fill(settings, values):
    for label, value in values.items():
        settings.get_by_label(label, exact=True).fill(str(value))


def test_the_rescue_is_built_from_its_fighters_alone(page):
    villains = [
        {key: each[key] for key in each if key not in ("at", "tactics")} for each in RESCUE["villains"]
    ]
    bare = {key: RESCUE[key] for key in ("name", "heroes", "bystanders")} | {"villains": villains}
    settings = open_encounter(page, bare)
    unfold(settings, "Tactics")
    settings.get_by_label("Tactics of").select_option(label="Wrecker ×7")
    unfold(settings, "Orders")
    add(settings, "Add to “Attack first”", "Passenger")
    unfold(settings, "Scene")
    for task in RESCUE["tasks"]:
        settings.get_by_role("button", name="Add a task").click()
        new = settings.get_by_role("group", name="New task")
        new.get_by_label("Done by").select_option(task["by"])
        fill(
            new,
            {"Skill, ability or defense": task["skill"], "DC": task["dc"], "Successes": task["successes"]},
        )
        if task is RESCUE["tasks"][1]:
            add(settings, "Add an ending", "Every task is done")
            new.get_by_role("button").first.click()
        fill(new, {"Name": task["name"]})
        page.keyboard.press("Enter")
        expect(new).to_have_count(0)
    add(settings, "Add an ending", "Half the bystanders fall")
    add(settings, "Add an ending", "A clock runs out")
    fill(settings, {"Ends when": "round > 7"})
    expect(settings).to_contain_text("When round 8 has come.")
    unfold(settings, "The field")
    settings.get_by_label("Play on a field").check()
    fill(settings, {"Distance": 60, "Spread": 10, "Room": 150})
    for list_name in ("villains", "tasks"):
        for place, each in enumerate(RESCUE[list_name]):
            settings.get_by_label("Exact place of").select_option(f"{list_name}.{place}")
            fill(settings, {"Feet across": each["at"][0]})
            expect(settings.get_by_label("Feet along")).not_to_have_value("")
            fill(settings, {"Feet along": each["at"][1]})
    unfold(settings, "Dice")
    fill(settings, {"Seed": 2**53 - 1})
    trials, win = browsing.early_win(page, 10_000)
    rescue = mm.load_encounter(browsing.ROOT / "examples" / "rescue.toml")
    assert win == mm.fight(rescue, trials=trials, seed=2**53 - 1).win.simulated


def test_problems_open_their_folds_and_each_is_at_its_own_field(page):
    page.set_viewport_size(browsing.SIZES["phone"]["viewport"])
    settings = open_encounter(
        page,
        {"name": "Slips", "hero_tactics": "expert", "heroes": [{"name": "Dart", "pl": 10}]}
        | {"villains": [{"name": "Boss", "pl": 10, "flees": "staggered"}], "distance": 60}
        | {"endings": [{"name": "Won", "when": "out('Boss')", "result": "win"}]},
    )
    unfold(settings, "Scene")
    settings.get_by_role("button", name="Won The heroes win").click()
    fill(settings, {"Ends when": "out('Bos')"})
    expect(settings.locator("mark")).to_have_text("'Bos'")
    settings.get_by_role("button", name="Boss flees Flees").click()
    fill(settings, {"Flees when": "done('Bomb')"})
    ends, flees = (settings.get_by_label(label, exact=True) for label in ("Ends when", "Flees when"))
    expect(ends.locator("..")).to_contain_text("Did you mean 'Boss'?")
    expect(flees.locator("..")).to_contain_text("Unknown task 'Bomb'")
    browsing.assert_accessible(page)
    fill(settings, {"Flees when": "staggered", "Ends when": "out('Boss')"})
    expect(settings.get_by_role("alert")).to_have_count(0)
    settings.locator("summary", has_text="Scene").click()
    expect(ends).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(settings.locator("mark").first).to_be_visible()


def test_a_line_is_moved_by_mouse_keys_and_touch_and_put_back(page):
    settings = open_encounter(
        page,
        {"name": "Crowd", "distance": 60, "heroes": [{"name": "Dart", "pl": 10}]}
        | {"villains": [{"name": "Thug", "pl": 3, "minion": True, "count": 19}]},
    )
    unfold(settings, "The field")
    thugs = settings.get_by_role("button", name="Thug, at")

    def middle():
        thugs.evaluate("(handle) => handle.scrollIntoView({ block: 'center' })")
        box = thugs.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    thugs.press("ArrowUp")
    expect(thugs).to_have_accessible_name("Thug, at 30 across and 5 along")
    x, y = middle()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y, steps=3)
    page.mouse.up()
    across = settings.get_by_label("Feet across")
    expect(across).not_to_have_value("30")
    assert int(across.input_value()) > 30
    x, y = middle()
    touches = page.context.new_cdp_session(page)
    for kind, lefts in (("touchStart", [0]), ("touchMove", [30]), ("touchMove", [80]), ("touchEnd", [])):
        points = [{"x": x - left, "y": y} for left in lefts]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("(field) => field.value < 30", arg=across.element_handle())
    browsing.assert_accessible(page)
    settings.get_by_role("button", name="Back to the lines").click()
    expect(thugs).to_have_accessible_name("Thug, at 30 across and 0 along")
