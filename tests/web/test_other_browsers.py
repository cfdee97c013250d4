"""Short games and a score sheet in Firefox and in WebKit. Everything else is tested in Chromium."""

import json

import pytest

from harness.other_browsers import firefox, webkit
from harness.servers import Server


@pytest.fixture
def server(tmp_path):
    (tmp_path / "data").mkdir()
    with Server(tmp_path / "data") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driven:
        yield driven


def tap_until(browser, target, selector, text=""):
    browser.wait_for(target)
    browser.wait_for(selector, text, meanwhile=lambda: browser.click(target))


def start_a_short_game(browser, url, level="steady"):
    chosen = {"game": "house", "house": {"preset": "draw", "options": {"lives": 1}}, "bots": 1, "level": level}
    browser.run(f"localStorage.setItem('thirtyone.preferences', {json.dumps(json.dumps(chosen))})")
    browser.goto(url)
    tap_until(browser, ".starts .primary", ".table")


def play_it_out(browser):
    browser.wait_for(".winner-page h1", "the game!", meanwhile=browser.move)
    browser.goto(browser.run("location.href"))
    browser.wait_for(".tally .own", "Player")


def test_a_short_game_through_an_outage(browser, server):
    browser.goto(server.url)
    start_a_short_game(browser, server.url)
    server.kill()
    browser.wait_for("#offline p")
    server.start()
    browser.wait_for("#offline:empty")
    play_it_out(browser)


def test_a_short_game_with_no_server_and_no_network(browser, host):
    browser.goto(host.url)
    browser.wait_for("#toast", "works with no network")
    host.stop()
    start_a_short_game(browser, host.url, "expert")
    play_it_out(browser)


def test_keeping_a_score(browser, server):
    browser.goto(f"{server.url}/s")
    for line, name in enumerate(("Ann", "Ben")):
        browser.type(f"[name=player-{line}]", name)
    browser.wait_for(".house-rules")
    tap_until(browser, ".bottom-bar .primary", ".round-entry")
    tap_until(browser, ".standing li:last-child .tile:not(.pays)", ".proposed", "Ben was lowest")
    tap_until(browser, ".entry .primary[aria-disabled=false]", "h1", "Round 2")
    browser.goto(browser.run("location.href"))
    browser.wait_for(".round-summary", "Ben was lowest: one token.")
