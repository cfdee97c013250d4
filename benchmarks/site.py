"""Weighs and times the game with no server, in Chromium. Run `make site` once, then: python -m benchmarks.site"""

import json
import random
import shutil
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.my_page import fill
from harness.browsers import CHROMIUM_FLAGS, new_page, play_the_bots, play_until, press, until
from harness.puzzles import daily_answers, give_answer, today
from harness.site import STORED, StaticHost, build_site
from thirtyone.standalone.program import COOKIE
from thirtyone.standalone.saved_data import pack
from thirtyone.storage.database import FILE_NAME

OPENINGS = 5
STORED_GAMES = 50, 5000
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
    play_the_bots(page)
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


def seconds_to_the_daily_puzzle(page, url, answer, wait):
    """Return the time from a tap on the start screen to the cards, and from a move made at once to its verdict."""
    page.goto("about:blank")
    page.goto(url)
    link = page.get_by_role("link", name="Daily puzzle")
    link.wait_for()
    if wait:
        page.locator("#starting progress").wait_for(state="detached")
    start = time.perf_counter()
    link.press("Enter")
    until(page, "document.querySelector('.puzzle .hand .card')")
    shown = time.perf_counter()
    give_answer(page, answer)
    until(page, "document.querySelector('.prompt.wrong')")
    return shown - start, time.perf_counter() - shown


def daily_puzzle(browser, site):
    times = defaultdict(list)
    with StaticHost(site) as host:
        for _ in range(OPENINGS):
            page = new_page(browser, timezone_id="UTC")
            # A day has only three tries, so each opening makes another wrong move.
            for when, answer in zip(("first visit", "installed", "running"), daily_answers(today())[1:], strict=False):
                times[when].append(seconds_to_the_daily_puzzle(page, host.url, answer, wait=when == "running"))
                if when == "first visit":
                    page.get_by_text(STORED).wait_for()
            page.context.close()
    for when, found in times.items():
        cards, verdict = map(median, zip(*found, strict=True))
        print(f"Daily puzzle, {when}: {cards:.2f} s from the tap to the cards, {verdict:.2f} s more to a verdict")


def build_stamped(folder, **options):
    """Build a site with no pauses, whose worker notes when it sends each message."""
    [worker] = build_site(folder, NO_PAUSES, **options).glob("*/workers/python.js")
    stamped = worker.read_text().replace("postMessage(message)", "postMessage({ ...message, sent: performance.now() })")
    worker.write_text(stamped)
    return folder


def move_times(page):
    """Play a game, and return the milliseconds of each bot's move, sorted."""
    play_the_bots(page)
    play_until([page], ["winner"], random.Random(1), 600)
    views = page.evaluate("views")
    # A bot's first move of a round waits for the person to read the showdown, and is left out.
    return sorted(
        after[0] - now[0]
        for before, now, after in zip(views, views[1:], views[2:], strict=False)
        if now[1] and before[2] == now[2]
    )


def moving(browser, site, preset):
    with StaticHost(site) as host:
        page = new_page(browser)
        chosen = json.dumps(json.dumps({"game": preset, "level": "expert", "bots": 3}))
        page.add_init_script(f"localStorage['thirtyone.preferences'] = {chosen}; {NOTE_VIEWS}")
        page.goto(host.url)
        times = move_times(page)
        page.context.close()
    print(f"{preset}: {len(times)} moves of expert, median {median(times):.0f} ms, ", end="")
    print(f"99 in 100 within {times[len(times) * 99 // 100]:.0f} ms, worst {times[-1]:.0f} ms")


def moving_among(browser, site, games):
    """Time `steady`, whose move is little more than its write, in a browser that has loaded so many games."""
    with TemporaryDirectory() as folder, StaticHost(site) as host:
        fill(Path(folder), COOKIE, games, one_in=1)
        image, file = Path(folder, FILE_NAME).read_bytes(), Path(folder, "saved.zip")
        file.write_bytes(pack(image, {"game": "draw", "level": "steady", "bots": 3}))
        page = new_page(browser)
        page.set_default_timeout(300_000)
        page.add_init_script(NOTE_VIEWS)
        page.goto(f"{host.url}?me")
        with page.expect_file_chooser() as chooser:
            press(page, "Load saved data")
        chooser.value.set_files(file)
        with page.expect_event("load"):
            press(page, "Load", exact=True)
        page.get_by_role("link", name="Start screen").press("Enter")
        times = move_times(page)
        page.context.close()
        print(f"{games} games, {len(image) / 1e6:.1f} MB and {file.stat().st_size / 1e6:.1f} MB saved: ", end="")
    print(f"{len(times)} moves of steady, median {median(times):.1f} ms, mean {mean(times):.1f} ms, ", end="")
    print(f"worst {times[-1]:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        starting(chromium, real := build_site(Path(folder, "real")))
        daily_puzzle(chromium, real)
        fast = build_stamped(Path(folder, "fast"))
        for name in ("draw", "widow"):
            moving(chromium, fast, name)
        for stored in STORED_GAMES:
            moving_among(chromium, fast, stored)
