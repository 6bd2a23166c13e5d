"""The web app in a real Chromium: building it, serving it from a subfolder, and waiting on it."""

import base64
import contextlib
import functools
import http.server
import json
import math
import os
import shutil
import subprocess
import sys
import threading
import zlib
from pathlib import Path
from urllib.parse import unquote

from filelock import FileLock
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
WEB = ROOT / "web"
FOLDER = "/some/sub folder/"
SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
}
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def chromium():
    names = [os.environ.get("MMSTATS_BROWSER") or "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def _older(made, *patterns):
    sources = (each for pattern in patterns for each in ROOT.glob(pattern) if each.suffix != ".pyc")
    return not made.exists() or made.stat().st_mtime < max(each.stat().st_mtime for each in sources)


def built():
    """web/dist, with whatever is out of date made again."""
    engine, page = WEB / "public" / "engine" / "manifest.json", WEB / "dist" / "index.html"
    with FileLock(WEB / ".building"):
        if _older(engine, "mmstats/**/*.*", "examples/*", "web/engine/*.*", "web/package*.json"):
            subprocess.run(["bash", WEB / "build"], check=True, env=os.environ | {"PYTHON": sys.executable})
        if _older(page, "web/src/**/*.*", "web/[a-z]*.*", "web/public/**/*.*"):
            subprocess.run([shutil.which("npx"), "vite", "build"], check=True, cwd=WEB)
    return page.parent


class _Files(http.server.SimpleHTTPRequestHandler):
    """The plainest of hosts: no compression and no special header."""

    def translate_path(self, path):
        inside = unquote(path).startswith(FOLDER)
        return super().translate_path("/" + path.split("/", FOLDER.count("/"))[-1]) if inside else ""

    def copyfile(self, source, output):
        self.server.sent += os.fstat(source.fileno()).st_size
        with contextlib.suppress(ConnectionError):
            super().copyfile(source, output)

    def log_message(self, *told):
        pass


@contextlib.contextmanager
def serving(folder):
    """A server with the app's `address`, and the bytes that it has `sent`."""
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(_Files, directory=folder)
    ) as server:
        server.sent, server.address = 0, f"http://127.0.0.1:{server.server_port}{FOLDER}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def launch(playwright, *flags):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=chromium(), args=[*quiet, *flags])


@contextlib.contextmanager
def visit(browser, address, size="desktop", **options):
    """A first visit. It fails on leaving if the page threw an error, or asked anything of another host."""
    host, faults = "/".join(address.split("/")[:3]), []
    own = (f"{host}/", f"blob:{host}/", "data:")
    with browser.new_context(**{"service_workers": "block"} | SIZES[size] | options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        context.add_init_script(path=ROOT / "tests" / "web_app" / "pacing.js")
        page = context.new_page()
        page.goto(address)
        yield page
    assert not faults


def follow_link(page, table):
    """Opens an encounter, with seed 1, as a shared link does."""
    packed = zlib.compress(json.dumps({"encounter": table, "seed": 1}).encode())
    page.evaluate(
        "(to) => { location.hash = to }", f"e1={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    )
    expect(page.get_by_label("Name of the encounter")).to_have_value(table["name"])


@contextlib.contextmanager
def paced(page, fights, delay=0):
    """Meanwhile a run goes only so far, in a page from `visit`."""
    pace = "(given) => window.playUpTo?.(...given)"
    before = page.evaluate(pace, [fights, delay])
    try:
        yield
    finally:
        page.evaluate(pace, before)


def verdict(page, state="rough|done"):
    """The verdict's card, once it is in one of these states: "stale", "rough", "done" or "error"."""
    card = page.locator(", ".join(f".verdict[data-state={each}]" for each in state.split("|")))
    with paced(page, math.inf) if state == "done" else contextlib.nullcontext():
        card.wait_for(state="attached")
    return card


def win(page):
    """The heroes' chance, from the whole run."""
    return float(verdict(page, "done").get_attribute("data-win"))


def early_win(page, fights):
    """How many fights were played when the run was held past so many, and the heroes' chance in those."""
    card = verdict(page, "rough")
    with paced(page, fights):
        trials = page.wait_for_function("() => heldAt()").json_value()
        expect(card).to_contain_text(f"Sharpening: {trials:,} fights")
        return trials, float(card.get_attribute("data-win"))


def assert_accessible(page):
    """It passes axe's checks in both themes, and needs no scrolling sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((WEB / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
        assert not [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in found]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
