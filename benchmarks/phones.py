"""How soon a guest is seated at a phone's table, and how soon play goes on after a loss: python -m benchmarks.phones

It needs what tests/web/test_phones.py needs. Each guest's downloads are slowed to those of a fair mobile network.
"""

import random
import statistics
import time
from contextlib import contextmanager
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGSTOP
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from harness import secrecy
from harness.browsers import act, expect, press, situation
from harness.phones import World, build_for_phones, clock_out_by, connect, frames_to, record_from, sit
from harness.site import STORED
from thirtyone.language import language_for

REPEATS = 3
MOBILE = {"offline": False, "latency": 100, "downloadThroughput": 10e6 / 8, "uploadThroughput": 2e6 / 8}
# The cards are fixed, and begin with a dealt 31, which would end a game of one life.
SHORT = {"game": "house", "house": {"preset": "draw", "options": {"lives": 2}}}


@contextmanager
def timed(times):
    started = time.monotonic()
    yield
    times.append(time.monotonic() - started)


def report(what, times):
    print(f"{what}: median {statistics.median(times):.1f} s, worst {max(times):.1f} s", flush=True)


def seat_guests(world, link, what, home, **options):
    browser, times, guests = world.browser(home), [], []
    for _ in range(REPEATS):
        guests.append(guest := world.phone(f"Guest {len(world.pages)}", browser, **options))
        guest.context.new_cdp_session(guest).send("Network.emulateNetworkConditions", MOBILE)
        sent = world.site.sent
        with timed(times):
            sit(guest, link)
    report(f"seated {what}, after {(world.site.sent - sent) / 1000:.0f} KB", times)
    return guests


def recover(guests, what, leave, come_back, away):
    times = []
    for _ in range(REPEATS):
        leave()
        # Otherwise a guest who has yet to notice the loss would count as back.
        for guest in guests:
            guest.locator("#offline").get_by_text("Waiting for Ann").wait_for()
        guests[0].wait_for_timeout(1000 * away)
        with timed(times):
            come_back()
            for guest in guests:
                expect(guest.locator("#offline")).to_be_empty()
    report(f"all back after {what}", times)


def measure(world):
    host = world.phone("Ann", **SHORT)
    link = world.open_table(host)
    host.get_by_text(STORED).wait_for()
    guests = seat_guests(world, link, "on one network", world.first_home)
    guests += seat_guests(world, link, "from another home, five minutes slow", world.home(), before=clock_out_by(-5))
    strict, times = world.home(strict=True), []
    blocked = world.phone("Blocked", home=strict)
    with timed(times):
        connect(blocked, link)
        blocked.get_by_text("hotspot").wait_for()
    report("told that a strict NAT has no path", times)
    blocked.context.browser.close()
    world.coturn.kill()
    world.start_coturn(turn=True)
    guests += seat_guests(world, link, "through a strict NAT with TURN", strict)
    # The last is the tenth, who only watches.
    press(host, "Start the game")
    for guest in guests:
        guest.locator(".table").wait_for()

    def kill():
        with host.expect_event("crash"):
            world.signal(device, SIGKILL, b"--type=renderer")

    def reopen():
        nonlocal host
        host = host.context.new_page()
        host.goto(link)

    device = host.device
    recover(guests, "a killed tab is opened again", kill, reopen, 1)
    recover(
        guests, "a stopped browser", lambda: world.signal(device, SIGSTOP), lambda: world.signal(device, SIGCONT), 20
    )
    recover(guests, "a new network", lambda: world.unplug(device), lambda: world.plug(device, world.home()), 20)
    pages, rng = [host, *guests], random.Random(1)
    while situation(guests[0]) != "winner":
        for page in pages:
            act(page, rng)
    truths = secrecy.truths(record_from(guests[0]))
    for seat, guest in zip([*range(1, 9), None], guests, strict=True):
        secrecy.check(frames_to(guest), seat, truths, language_for("en", "french"))
    print(f"nine players and a watcher: {sum(len(frames_to(each)) for each in guests)} frames, and no card leaked")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = build_for_phones(Path(folder, "site"))
        with World(playwright, {"executable_path": "chromium"}, site, Path(folder)) as world:
            measure(world)
