"""Measures the site in headless Chromium on the loopback address, in about a minute.

It needs Chromium on PATH, and the `browser` extra that `python3 tools/run.py test` installs.
"""

import argparse
import os
import shutil
import statistics
import tempfile
import threading
from typing import Any

import web
from playwright.sync_api import sync_playwright

KEYS = 40
# The page's clock starts when it is asked for. The game takes keys once the progress bar has gone.
_WATCH = """
window.playable = new Promise((resolve) => addEventListener("DOMContentLoaded", () => {
  const observer = new MutationObserver(() => resolve(performance.now()));
  observer.observe(document.querySelector("#loading"), { attributeFilter: ["hidden"] });
}));
window.delays = [];
addEventListener("keydown", (event) => {
  const text = () => document.querySelector("#screen-text").textContent;
  const before = text();
  requestAnimationFrame(() => setTimeout(() => {
    if (text() !== before) delays.push(performance.now() - event.timeStamp);
  }));
}, true);
"""
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
_DOWNLOADED = """(until) => performance.getEntries()
  .filter((entry) => entry.startTime < until && entry.name.startsWith("http"))
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def visit(context: Any, address: str) -> tuple[Any, float]:
    """The page, and the milliseconds until it took keys."""
    page = context.new_page()
    page.goto(address)
    return page, page.evaluate("playable")


def key_delays(page: Any) -> list[float]:
    """From a steering key to the end of the first frame that shows it."""
    for key in "c", "Space", "4", "1", "n":
        page.keyboard.press(key)
    page.wait_for_timeout(300)
    page.evaluate("delays.length = 0")
    for count in range(KEYS):
        page.keyboard.press("ArrowLeft" if count % 2 else "ArrowRight")
        page.wait_for_timeout(93)
    return list(page.evaluate("delays"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="how many new profiles to visit with")
    runs = parser.parse_args().runs
    if not (chromium := shutil.which("chromium")):
        parser.error("chromium is not on PATH")
    web.build(web.SITE)
    figures: dict[str, list[float]] = {}

    def note(measure: str, *values: float) -> None:
        figures.setdefault(measure, []).extend(values)

    load = os.getloadavg()[0]
    with web.server_for(web.SITE) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        for _ in range(runs):
            with tempfile.TemporaryDirectory() as profile:
                context = playwright.chromium.launch_persistent_context(
                    profile, executable_path=chromium
                )
                context.add_init_script(_WATCH)
                page, cold = visit(context, address)
                note("Download before the first key, kB", page.evaluate(_DOWNLOADED, cold) / 1000)
                note("Title and progress bar, ms", page.evaluate(_FIRST_PAINT))
                note("First key, cold, ms", cold)
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                page.close()
                page, cached = visit(context, address)
                note("First key, cached, ms", cached)
                note("Key to pixel, ms", *key_delays(page))
                context.close()
        server.shutdown()
    print(
        f"At a load of {load:.1f} before the start.\n\n| Measure | Median | Range |\n|---|---|---|"
    )
    for measure, values in figures.items():
        median, spread = statistics.median(values), f"{min(values):,.0f} to {max(values):,.0f}"
        print(f"| {measure} | {median:,.0f} | {spread} |")


if __name__ == "__main__":
    main()
