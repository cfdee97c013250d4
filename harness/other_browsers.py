"""Drives Firefox and WebKit, as Debian packages them, through the few things that a short game needs."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from harness.checks import unavailable

PATIENCE = 60  # seconds
PLAIN_MOVES = (
    "dialog[open] .primary",
    "[data-key=onward]",
    ".hand .picked",
    ".my-turn .knock",
    ".my-turn [data-key=draw]",
)


class Driven:
    """A browser with one page. Marionette and Selenium agree on all but the name of `goto`."""

    def __init__(self, driver, goto, errors):
        self.driver, self.goto, self._errors = driver, goto, errors

    def run(self, expression):
        """Return the value of an expression, or None while the page is being replaced."""
        with suppress(self._errors):
            return self.driver.execute_script(f"return {expression}")

    def text(self, selector):
        return self.run(f"document.querySelector({selector!r})?.textContent ?? null")

    def has(self, selector):
        return self.text(selector) is not None

    def wait_for(self, selector, text="", meanwhile=lambda: None):
        deadline = time.monotonic() + PATIENCE
        while (found := self.text(selector)) is None or text not in found:
            assert time.monotonic() < deadline, f"no {selector} with {text!r} in: {self.text('body')}"
            meanwhile()
            time.sleep(0.05)

    def click(self, selector):
        """Click something if it is there. The page drops a tap that comes too soon, so callers try again."""
        with suppress(self._errors):
            self.driver.find_element("css selector", selector).click()

    def move(self):
        """Make the plainest move of a game of draw, if there is one to make."""
        if target := next(filter(self.has, PLAIN_MOVES), None):
            self.click(target)

    def type(self, selector, text):
        self.wait_for(selector)
        self.driver.find_element("css selector", selector).send_keys(text)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or unavailable(f"no {names[0]} on the PATH")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def firefox(folder, **own_prefs):
    program = _program("firefox-esr", "firefox")
    from marionette_driver.errors import MarionetteException
    from marionette_driver.marionette import Marionette

    # Everything but loopback goes to a proxy that is not there, so that Firefox cannot reach its own services.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = {"http": "127.0.0.1", "ssl": "127.0.0.1", "type": 1, "failover_direct": False}
        proxy |= dict.fromkeys(("http_port", "ssl_port"), closed.getsockname()[1])
        off = ("network.captive-portal-service.enabled", "network.connectivity-service.enabled", "dom.push.enabled")
        prefs = {f"network.proxy.{name}": value for name, value in proxy.items()}
        prefs |= dict.fromkeys(off, False) | {"network.trr.mode": 5, "ui.prefersReducedMotion": 1} | own_prefs
        log = str(folder / "firefox.log")
        driver = Marionette(port=_free_port(), bin=program, headless=True, prefs=prefs, gecko_log=log)
        try:
            driver.start_session()
            yield Driven(driver, driver.navigate, MarionetteException)
        finally:
            driver.cleanup()


@contextmanager
def _display():
    read, write = os.pipe()
    command = [_program("Xvfb"), "-displayfd", str(write), "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server, os.fdopen(read) as number:
        os.close(write)
        try:
            yield f":{number.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    program = _program("WebKitWebDriver")
    from selenium.common import WebDriverException
    from selenium.webdriver import WebKitGTK
    from selenium.webdriver.webkitgtk.options import Options
    from selenium.webdriver.webkitgtk.service import Service

    options = Options()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with ExitStack() as stack:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": stack.enter_context(_display())}
        driver = WebKitGTK(options=options, service=Service(program, env=environment))
        stack.callback(driver.quit)
        yield Driven(driver, driver.get, WebDriverException)
