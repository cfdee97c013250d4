"""Weighs and times the game with no server, in Chromium. Run `make site` once, then: python -m benchmarks.site"""

import json
import random
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from harness.browsers import CHROMIUM_FLAGS, new_page, play_until, press
from harness.site import StaticHost, build_site

OPENINGS = 5
# With pauses a million times shorter, the time between two views is a bot's move and its write to the disk.
NO_PAUSES = 1_000_000
NOTE_VIEWS = """
window.views = [];
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            const frame = data.kind === "part" && JSON.parse(new TextDecoder().decode(data.data));
            if (frame.type === "view") views.push([data.sent, frame.turn, frame.results_from + frame.results.length]);
        });
    }
};
"""


def seconds_to_a_deal(page, url):
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(url)
    press(page, "Play the bots")
    page.locator(".hand .card").first.wait_for(state="attached")
    return time.perf_counter() - start


def starting(browser, site):
    with StaticHost(site) as host:
        page = new_page(browser)
        print(f"First visit: {seconds_to_a_deal(page, host.url):.1f} s and {host.sent / 1e6:.2f} MB to a deal")
        page.get_by_text("works with no network").wait_for()
        host.stop()
        times = [seconds_to_a_deal(page, host.url) for _ in range(OPENINGS)]
        print(f"Installed, with no network: {median(times):.1f} s to a deal, and at worst {max(times):.1f} s")
        page.context.close()


def moving(browser, site, preset):
    with StaticHost(site) as host:
        page = new_page(browser)
        chosen = json.dumps(json.dumps({"game": preset, "level": "expert", "bots": 3}))
        page.add_init_script(f"localStorage['thirtyone.preferences'] = {chosen}; {NOTE_VIEWS}")
        page.goto(host.url)
        press(page, "Play the bots")
        play_until([page], ["winner"], random.Random(1), 600)
        views = page.evaluate("views")
        page.context.close()
    # A bot's first move of a round waits for the person to read the showdown, and is left out.
    times = sorted(
        after[0] - now[0]
        for before, now, after in zip(views, views[1:], views[2:], strict=False)
        if now[1] and before[2] == now[2]
    )
    print(f"{preset}: {len(times)} moves of expert, median {median(times):.0f} ms, ", end="")
    print(f"99 in 100 within {times[len(times) * 99 // 100]:.0f} ms, worst {times[-1]:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        starting(chromium, build_site(Path(folder, "real")))
        [worker] = build_site(Path(folder, "fast"), NO_PAUSES).glob("*/workers/python.js")
        stamped = worker.read_text().replace(
            "postMessage(message)", "postMessage({ ...message, sent: performance.now() })"
        )
        worker.write_text(stamped)
        for name in ("draw", "widow"):
            moving(chromium, Path(folder, "fast"), name)
