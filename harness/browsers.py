"""Drives the page as a player would, and looks at what is drawn."""

import json
import time
from pathlib import Path

from harness.databases import add_room, by_secret
from harness.servers import ROOMY, Server
from thirtyone import Game
from thirtyone.storage.store import Store
from thirtyone.table.table import BROWSER, Table

WEB = Path(__file__).parents[1] / "src" / "thirtyone" / "web"
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
# These are what real phones leave on their side, once the browser has taken its bars.
LOW = [(802, 293), (640, 280)]
SIZES = [PHONE, SIDEWAYS, *LOW, (390, 844), (768, 1024), DESKTOP]
# The name is not a loopback name, so the browser withholds what it withholds on a home network.
FAMILY_HOST = "family.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {FAMILY_HOST} 127.0.0.1",
]


def new_page(browser, size=PHONE, motion="reduce", **options):
    """Open a page in a browser profile of its own. `page.errors` gathers what the console complains of."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]}, has_touch=size != DESKTOP, reduced_motion=motion, **options
    )
    page = context.new_page()
    page.set_default_timeout(20_000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and page.errors.append(message.text))
    return page


class Home:
    """A server and the family's devices."""

    def __init__(self, browser, folder, speed=200, faults=(), limits=ROOMY, seed=None):
        self.browser, self.folder, self.pages = browser, folder, []
        self.options = {}  # for every device
        folder.mkdir()
        self.server = Server(folder, speed, limits, faults=faults, seed=seed)

    def __enter__(self):
        self.server.start()
        self.url = self.server.url.replace("127.0.0.1", FAMILY_HOST)
        return self

    def __exit__(self, *_):
        for page in self.pages:
            page.context.close()
        self.server.kill()

    @property
    def errors(self):
        return [error for page in self.pages for error in page.errors]

    def device(self, size=PHONE, **options):
        self.pages.append(new_page(self.browser, size, **self.options | options))
        return self.pages[-1]

    def lay(self, game, bots=(), names=None, shares=None, faces=None, characters=None):
        """Store a table at which `game` is being played, and return its path. The server loads it on demand.

        `shares` gives, for a seat, the seat on whose device it plays.
        """
        if names:
            game = Game.from_record({**game.record(), "players": names}, seed=0)
        table = Table.new(BROWSER, game.rules, seed=0)
        for seat, name in enumerate(game.players):
            table = table.add_bot("steady", name) if seat in bots else table.add_person(name)
        for seat, holder in (shares or {}).items():
            table = table.with_member(seat, device_of=holder, lent=True)
        for seat, face in (faces or {}).items():
            table = table.with_member(seat, face=face)
        for seat, character in (characters or {}).items():
            table = table.with_member(seat, bot=character)
        seats = tuple(member.id for member in table.seated)
        with Store(self.folder) as store:
            people = {
                each.id: by_secret(secret_of(each.id))
                for each in table.present
                if each.id == each.holder and not each.bot
            }
            store.write(add_room, table.with_roster(game_number=1, seats=seats)._replace(game=game), people)
        return f"/t/{table.id}"

    def device_with(self, size=PHONE, *, seats, preferences=None, **options):
        """Open a device whose localStorage already holds `seats` and `preferences`."""
        stored = {"thirtyone.seats": seats, "thirtyone.preferences": preferences}
        items = [{"name": name, "value": json.dumps(value)} for name, value in stored.items() if value]
        state = {"cookies": [], "origins": [{"origin": self.url, "localStorage": items}]}
        return self.device(size, storage_state=state, **options)

    def browser_of(self, device, size=PHONE, **options):
        """Open a browser that has the cookie of a `Device`, and nothing else."""
        page = self.device(size, **options)
        page.context.add_cookies([{"name": "thirtyone", "value": device.cookie, "url": self.url}])
        return page

    def sit(self, path, seat=0, size=PHONE, **options):
        """Open the device that holds a seat of a table from `lay`."""
        page = self.device_with(size, seats={path: {"secret": secret_of(seat)}}, **options)
        page.goto(self.url + path)
        page.locator(".table").wait_for()
        return page


def secret_of(seat):
    return f"the secret of seat number {seat}"


def slot(page, code):
    return page.locator(f".slot[data-code='{code}']")


def cards_in(page, place="hand"):
    return page.locator(f"[data-place={place}] .card").evaluate_all("(cards) => cards.map((card) => card.dataset.key)")


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, target):
    page.mouse.move(*middle_of(source))
    page.mouse.down()
    page.mouse.move(*middle_of(target), steps=4)
    page.mouse.up()


def click_at(page, spot, *moments):
    """Send clicks that carry their own times, so that a slow machine cannot turn a double tap into two taps."""
    session = page.context.new_cdp_session(page)
    for count, moment in enumerate(moments, 1):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": spot[0], "y": spot[1], "button": "left", "clickCount": count}
            session.send("Input.dispatchMouseEvent", {**event, "timestamp": moment})


def double_tap(page, locator):
    now = time.time()
    click_at(page, middle_of(locator), now, now + 0.1)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    until(page, f"innerWidth === {size[0]} && innerHeight === {size[1]}")


def until(page, condition):
    """Wait for the page. Playwright's `wait_for_function` needs `eval`, which the page's policy forbids."""
    page.evaluate(
        f"""async () => {{
            for (let tries = 0; !({condition}); tries++) {{
                if (tries > 3000) throw new Error("waited in vain");
                await new Promise((resolve) => setTimeout(resolve, 10));
            }}
        }}"""
    )


def press(page, name, **options):
    """Use a button from the keyboard, which unlike two quick taps on one spot is never taken for an accident."""
    page.get_by_role("button", name=name, **options).last.press("Enter")


def hold_review(page, ask):
    """Call `ask`, and return the route of the request for a review that follows, unanswered."""
    held = []

    def hold_the_first(route):
        if held or route.request.post_data_json["type"] != "review":
            route.fallback()
        else:
            held.append(route)

    page.route("**/api/call*", hold_the_first)
    ask()
    while not held:
        page.wait_for_timeout(20)
    return held[0]


def open_form(page):
    """Show the start screen's form, which is folded away for a returning player."""
    page.locator(".starts").first.wait_for()
    if not page.locator(".new-table").count():
        page.locator(".starts .quiet").press("Enter")


def play_the_bots(page):
    """Use the start screen's main button, whose name differs for a returning player."""
    page.locator(".starts .primary").last.press("Enter")


def open_table(page, url, name="Ann", game="Draw", bots=0, level="Steady"):
    page.goto(url)
    open_form(page)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=game).first.check()
    press(page, "Play with others")
    page.get_by_role("heading", name="Your table").wait_for()
    for count in range(bots):
        press(page, f"Add a bot: {level}")
        page.locator(".member-list li").nth(count + 1).wait_for()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    page.locator(".lobby, .table").wait_for()


def expect(target):
    """Call Playwright's `expect`, patiently. It is imported late, so that the tests can be skipped without it."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect(target)


def situation(page):
    """Say what the page is waiting for."""
    return page.evaluate(
        """() => {
            const has = (selector) => document.querySelector(selector);
            if (has("dialog.question[open]")) return "question";
            if (has(".round-over")) return "showdown";
            if (has(".winner-page")) return "winner";
            if (!has(".my-turn")) return "waiting";
            if (has(".hand .picked")) return "discard";
            return has("[data-place=stock]") ? "pile" : has("[data-place=widow]") ? "widow" : "opening";
        }"""
    )


def act(page, rng, unless=()):
    """Make one choice by keyboard, if there is one to make."""
    found = situation(page)
    if found in unless:
        return
    may_knock = page.locator(".actions .knock[aria-disabled=false]").count()
    if found == "showdown":
        page.keyboard.press("Enter")
    elif found == "question":
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    elif found in ("pile", "widow") and may_knock and rng.random() < 0.35:
        page.keyboard.press("k")
    elif found == "widow":
        for key in rng.choice(["p", "a", "14", "52"]):
            page.keyboard.press(key)
    elif found in ("pile", "discard", "opening"):
        page.keyboard.press(rng.choice({"pile": "dt", "discard": "123", "opening": "pa"}[found]))
    else:
        page.wait_for_timeout(15)


def play_until(pages, wanted, rng, seconds=120):
    """Play on every page until the first is in a `wanted` situation."""
    deadline = time.monotonic() + seconds
    while situation(pages[0]) not in wanted:
        assert time.monotonic() < deadline, f"never reached {wanted}: {[situation(page) for page in pages]}"
        for page in pages:
            act(page, rng, unless=wanted if page is pages[0] else ())


def accessibility_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = page.evaluate(
        "(tags) => axe.run({ runOnly: tags, resultTypes: ['violations'] }).then((all) => all.violations)", tags
    )
    return [f"{fault['id']}: {node['html'][:150]}" for fault in found for node in fault["nodes"]]


def check(page, screen):
    assert accessibility_faults(page) == [], screen


def open_without_server(browser, main):
    """Open the client's files, straight from disk and under another path, with the script `main` as main.js.

    `page.strays` gathers every socket, and every request for something that is not one of those files.
    """
    page = new_page(browser)
    page.strays = []
    root = f"http://{FAMILY_HOST}/some/where/"

    def answer(route):
        name = route.request.url.removeprefix(root)
        if not name:
            html = (WEB / "index.html").read_text(encoding="utf-8")
            route.fulfill(body=html.replace("/static/", root), content_type="text/html")
        elif name == "js/main.js":
            route.fulfill(body=main, content_type="text/javascript")
        elif (WEB / name).is_file():
            route.fulfill(path=WEB / name)
        else:
            page.strays.append(route.request.url)
            route.abort()

    page.route("**/*", answer)
    page.on("websocket", lambda socket: page.strays.append(socket.url))
    page.goto(root)
    return page
