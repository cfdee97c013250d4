import json
import os
import shutil
from pathlib import Path

import pytest

from harness.browsers import AXE, CHROMIUM_FLAGS, Home, new_page
from harness.checks import unavailable
from harness.pseudo import compile_pseudo, speaking_from
from harness.site import StaticHost, build_site


def find_chromium(playwright):
    if chosen := os.environ.get("THIRTYONE_CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"THIRTYONE_CHROMIUM is {chosen}, which is not a program")
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return next(
        (path for path in (*on_path, playwright.chromium.executable_path) if path and Path(path).exists()), None
    )


# Not for the session: Playwright keeps an event loop running, under which no other test could start its own.
@pytest.fixture(scope="module")
def playwright():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("no Playwright: run `make test-slow`, or `pip install -e '.[test]'`")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    """Return the options with which Chromium is launched."""
    path = find_chromium(playwright)
    if path is None:
        unavailable("no Chromium: run `.venv/bin/playwright install chromium`, or set THIRTYONE_CHROMIUM")
    # Real browsers have the back/forward cache on. Playwright would turn it off, and the headless shell has it off.
    return {
        "executable_path": path,
        "args": [*CHROMIUM_FLAGS, "--enable-bfcache"],
        "ignore_default_args": ["--disable-back-forward-cache"],
    }


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    """Prefer the headless shell, which opens a device in a third of the time because it builds no window."""
    shell = "THIRTYONE_CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(**chromium | {"executable_path": shell or chromium["executable_path"]})


@pytest.fixture
def axe():
    if not AXE.exists():
        unavailable("no axe: install Node.js and run `make node_modules`")


@pytest.fixture
def speed():
    """How many times faster than usual the bots move."""
    return 200


@pytest.fixture(scope="session")
def made_up_language(tmp_path_factory):
    """Return the step that makes a server speak the made-up language too."""
    return speaking_from(compile_pseudo(tmp_path_factory.mktemp("words")))


@pytest.fixture
def faults():
    """Return the steps that the server takes before it starts."""
    return []


@pytest.fixture
def seed():
    """Fix the cards of new tables, or else a dealt 31 would now and then end a round that a test means to play."""
    return 5


@pytest.fixture
def home(browser, tmp_path, speed, faults, seed):
    with Home(browser, tmp_path / "data", speed, faults, seed=seed) as home:
        yield home
    assert not home.errors
    assert "Traceback" not in home.server.log.read_text()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Return the folder of the built site, with fast bots."""
    return build_site(tmp_path_factory.mktemp("site"), speed=200)


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def visit(browser):
    """Return a function that opens the site in a browser of its own, with these preferences."""
    pages = []

    def open_device(url, before="", locale="en-GB", timezone=None, **preferences):
        pages.append(page := new_page(browser, locale=locale, timezone_id=timezone))
        page.set_default_timeout(60_000)
        stored = json.dumps(json.dumps(preferences))
        page.context.add_init_script(
            f"try {{ localStorage['thirtyone.preferences'] ??= {stored} }} catch {{}}; {before}"
        )
        page.goto(url)
        return page

    yield open_device
    for page in pages:
        page.context.close()
        assert page.errors == []
