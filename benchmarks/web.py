"""Times the built web app in Chromium, from a plain server on this machine.

Run `python benchmarks/web.py`. It needs Node and Chromium. The status is 1 if a target is missed.
"""

import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import mmstats as mm

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import browsing

VISITS, EDITS, FIGHTS = 3, 6, 100_000
WATCH = """
window.states = [];
window.longest = 0;
new MutationObserver(() => {
    const state = document.querySelector(".verdict")?.dataset.state;
    const whole = document.querySelector(".verdict")?.textContent.includes("From 100,000 fights");
    // What comes between a click and the verdict's going stale is still the old figure.
    if (states.length || state === "stale") states.push({ at: performance.now(), state, whole });
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((each) => each.duration));
}).observe({ type: "longtask" });
addEventListener("click", () => { states = []; window.clicked = performance.now() }, true);
"""
FIRST_FIGURE = "states.find((each) => ['rough', 'done'].includes(each.state)).at"
LAST_FIGURE = "states.find((each) => each.whole && each.state !== 'stale').at"
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def visit(browser, server, cores):
    """A first visit, then edits that raise and lower the villain's PL. Times are in seconds."""
    server.sent = 0
    with browser.new_context(**browsing.SIZES["desktop"]) as context:
        context.add_init_script(WATCH)
        context.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})"
        )
        page = context.new_page()
        page.goto(server.address)
        page.wait_for_function("() => states.some((each) => ['rough', 'done'].includes(each.state))")
        found = {"megabytes": server.sent / 1e6}
        found |= {"painted": page.evaluate(PAINTED) / 1e3, "first": page.evaluate(FIRST_FIGURE) / 1e3}
        browsing.verdict(page, "done")
        figures, runs = [], []
        for edit in range(EDITS):
            page.get_by_role("group", name="PL of").last.get_by_role("button").nth(1 - edit % 2).click()
            page.wait_for_function("() => states.some((each) => each.state === 'stale')")
            browsing.verdict(page, "done")
            figures.append(page.evaluate(f"{FIRST_FIGURE} - clicked") / 1e3)
            runs.append(page.evaluate(f"{LAST_FIGURE} - clicked") / 1e3)
        longest = page.evaluate("longest") / 1e3
        return found | {"edit": statistics.median(figures), "run": min(runs[1::2]), "longest": longest}


def one_desktop_core():
    example, times = mm.load_encounter(browsing.ROOT / "examples" / "lone-boss.toml"), []
    for _ in range(3):
        start = time.perf_counter()
        mm.fight(example, trials=FIGHTS, seed=1, workers=1)
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    with sync_playwright() as playwright, browsing.serving(browsing.built()) as server:
        browser = browsing.launch(playwright)
        visits = [visit(browser, server, 2) for _ in range(VISITS)]
        alone = visit(browser, server, 1)
    usual = {name: statistics.median(each[name] for each in visits) for name in alone}
    desktop = one_desktop_core()
    rows = [
        ("Seconds until the page shows", usual["painted"], 1),
        ("Seconds until the first figure", usual["first"], 8),
        ("Megabytes sent by then", usual["megabytes"], 20),
        ("Seconds from an edit to a figure", usual["edit"], 0.5),
        ("Seconds of the page's longest pause", usual["longest"], 0.25),
        ("Time of a whole run on one worker, against one desktop core", alone["run"] / desktop, 2),
        ("The same on two workers", usual["run"] / desktop, 2),
    ]
    for name, figure, most in rows:
        print(f"{name}: {figure:.2f} (at most {most})")
    sys.exit(0 if all(figure <= most for _, figure, most in rows) else 1)
