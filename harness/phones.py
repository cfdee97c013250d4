"""Browsers that play together over the site, each on a device in `harness.networks`."""

import json
import shutil

from harness.browsers import CHROMIUM_FLAGS, new_page, press
from harness.networks import ICE, RELAYS, SERVICES, Internet
from harness.site import StaticHost, build_site, downloaded

PORT = 8000
ORIGIN = f"http://{SERVICES}:{PORT}"
# Gathers every byte that reaches the page over WebRTC, and keeps the channels, so that a test can send its own.
WIRETAP = """window.wire = []; window.channels = [];
    const listen = Object.getOwnPropertyDescriptor(RTCDataChannel.prototype, "onmessage").set;
    Object.defineProperty(RTCDataChannel.prototype, "onmessage", { set(listener) {
        channels.push(this);
        this.addEventListener("message", ({ data }) => wire.push((this.latest = data)));
        listen.call(this, listener);
    } })"""


def build_for_phones(folder, speed=200, **options):
    return build_site(folder, speed, relays=RELAYS, ice=ICE, **options)


class World(Internet):
    """The site on a host that compresses, one relay of its three, and STUN. `home` is where phones are by default."""

    def __init__(self, playwright, chromium, site, folder):
        super().__init__(folder)
        self._playwright, self._chromium, self.pages = playwright, chromium, []
        self._site = site

    def __enter__(self):
        try:
            with self.inside(self.core):
                self.site = self.enter_context(StaticHost(self._site, (SERVICES, PORT), compress=True))
            self.relay, self.coturn, self.first_home = self.start_relay(), self.start_coturn(turn=False), self.home()
        except BaseException:
            self.close()
            raise
        return self

    def publish(self, site):
        with self.inside(self.core):
            self.site.serve(site)

    def browser(self, home=None):
        device = self.device(home or self.first_home)
        flags = [*CHROMIUM_FLAGS, f"--unsafely-treat-insecure-origin-as-secure={ORIGIN}"]
        # The headless shell ignores that flag.
        program = self.launcher(device, shutil.which(self._chromium["executable_path"]))
        browser = self._playwright.chromium.launch(executable_path=program, args=flags)
        self.callback(browser.close)
        browser.device = device
        return browser

    def phone(self, name, browser=None, home=None, before="", options=None, **preferences):
        """Return a page with storage of its own. Those that share a `browser` share an address."""
        browser = browser or self.browser(home)
        self.pages.append(page := new_page(browser, **{"locale": "en-GB"} | (options or {})))
        page.set_default_timeout(60_000)
        page.device, page.name = browser.device, name
        stored = json.dumps(json.dumps({"name": name, **preferences}))
        page.context.add_init_script(
            f"try {{ localStorage['thirtyone.preferences'] ??= {stored} }} catch {{}}; {WIRETAP}; {before}"
        )
        return page

    def open_table(self, host):
        """Open a table on a phone that has never shared one, and return its link."""
        host.goto(self.site.url)
        press(host, "Play with others")
        press(host, "Make a link")
        return link_on(host)


def link_on(page):
    return page.get_by_label("Link", exact=True).last.input_value()


def connect(guest, link):
    guest.goto(link)
    press(guest, "Connect")


def sit(guest, link):
    connect(guest, link)
    press(guest, "Join the table")
    guest.locator(".lobby, .table").wait_for()


def record_from(page):
    press(page, "Menu")
    record = json.loads(downloaded(page, "Record").path().read_bytes())
    press(page, "Close")
    return record


def clock_out_by(minutes):
    return f"Date.now = ((now) => () => now() + {minutes * 60_000})(Date.now)"


def messages_to(page):
    """Return all that other phones have sent to a page since it was loaded, put together from Trystero's packets."""
    text = b""
    for packet in page.evaluate("wire.map((data) => new Uint8Array(data).toHex())"):
        # A room's packets start with 1 and its token. A small message is whole, and a large one comes in chunks.
        if packet.startswith("01") and (body := bytes.fromhex(packet)[67:])[1] == 2:
            text += body[14:]
        elif packet.startswith("01") and body[1] == 0 and body[2:].startswith(b"message"):
            text += body[36:]
    text, decoder, found, at = text.decode(), json.JSONDecoder(), [], 0
    while at < len(text):
        message, at = decoder.raw_decode(text, at)
        found.append(message)
    return found


def frames_to(page):
    parts = [json.loads(each["text"]) for each in messages_to(page) if each.get("kind") == "part"]
    return [part for part in parts if "type" in part]


def send_as(guest, message):
    """Send the host a message that the guest's page would never write."""
    guest.evaluate(
        """(text) => {
            const isSmall = (data) => new TextDecoder().decode(data.slice(68, 76)) === "\\0message";
            const header = new Uint8Array(wire.findLast(isSmall), 0, 103);
            channels.at(-1).send(Uint8Array.from([...header, ...new TextEncoder().encode(text)]));
        }""",
        message if isinstance(message, str) else json.dumps(message),
    )
