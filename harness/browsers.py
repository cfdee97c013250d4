"""Drives the page as a player would, and looks at what is drawn."""

import json
import re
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

    def __init__(self, browser, folder, speed=200, faults=(), limits=ROOMY):
        self.browser, self.folder, self.pages = browser, folder, []
        folder.mkdir()
        self.server = Server(folder, speed, limits, faults=faults)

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
        self.pages.append(new_page(self.browser, size, **options))
        return self.pages[-1]

    def lay(self, game, bots=(), names=None, shares=None, faces=None):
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
        page.locator(".table, .showdown").first.wait_for()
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


def open_table(page, url, name="Ann", game="Draw", bots=0, level="Steady"):
    page.goto(url)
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
            if (has("dialog.showdown[open]")) return "showdown";
            if (has("dialog.question[open]")) return "question";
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


def layout_faults(page, parts):
    """Find scrolling, and `parts` that are off the screen, overlap one another or overflow."""
    return page.evaluate(
        """(parts) => {
            const faults = [], name = (e) => `${e.className} "${e.textContent.slice(0, 20)}"`;
            for (const e of document.querySelectorAll("html, dialog[open] > div:first-child")) {
                if (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1) faults.push("scrolls");
            }
            const boxes = [...document.querySelectorAll(parts)].map((e) => [e, e.getBoundingClientRect()]);
            if (!boxes.length) faults.push("nothing to look at");
            boxes.forEach(([e, a], at) => {
                if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
                    faults.push(`${name(e)} is cut off`);
                }
                const tooWide = e.scrollWidth > e.clientWidth + 6;
                if (tooWide && !e.matches(".name, .latest")) faults.push(`${name(e)} overflows`);
                if (a.right > e.closest(".shown")?.getBoundingClientRect().right) faults.push(`${name(e)} sticks out`);
                for (const [other, b] of boxes.slice(at + 1)) {
                    const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                    const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                    if (wide > 1 && high > 1) faults.push(`${name(e)} overlaps ${name(other)}`);
                }
            });
            return faults;
        }""",
        parts,
    )


def english_in(page, names=()):
    """Find what is shown or spoken with plain letters in it, of which the made-up language has none.

    A card's mark or a placeholder that was left in a sentence is found too, and the players' `names` are not.
    """
    texts = page.evaluate(
        """() => {
            const texts = [document.title, document.querySelector("meta[name=description]").content];
            const noEntry = "noscript, code, time, .card, .chip, .avatar, option[lang]";
            for (const e of document.body.querySelectorAll("*")) {
                texts.push(...["aria-label", "title", "alt", "placeholder"].map((name) => e.getAttribute(name) ?? ""));
                for (const part of ["::before", "::after"]) {
                    texts.push(getComputedStyle(e, part).content.match(/"(.*)"/)?.[1] ?? "");
                }
                if (!e.closest(noEntry)) texts.push(...[...e.childNodes].map((node) => node.nodeValue ?? ""));
            }
            return texts;
        }"""
    )
    named = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    return sorted({text for text in texts if re.search("[A-Za-z{\ufff9\ufffb]", named.sub("", text))})


def cut_off_text(page):
    """Find text that is clipped, that leaves its box or the screen, or that lies on other text or on a card."""
    return page.evaluate(
        """() => {
            const faults = new Set(), top = document.querySelector("dialog[open]") ?? document.body, lines = [];
            // Names are shortened on purpose, and so are older moves and the latest room's label.
            const shortened = ".name, .level, .recents span, .latest li:not(:first-child)";
            const boxes = "button, label, .button, .seating .seat, .shown, .tile, .panel, .guide, .figures div, th, td";
            const floating = ".flag, .dealer, .tile .mark, .caption, .reaction";
            const layers = `#notices, .reaction, .bottom-bar, .starts, .showdown .buttons, .next-exercise,
                .next-holder, .dialog-body`;
            const layerOf = (e) => e.closest(layers);
            const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
            // A line's own box is taller than its letters, and close lines may interlock above and below.
            const ink = (r) => new DOMRect(r.x, r.y + r.height * 0.2, r.width, r.height * 0.72);
            const middle = (r) => new DOMRect(r.x, r.y + r.height * 0.1, r.width, r.height * 0.7);
            const spills = (a, b) => leaves(a, b) || a.top < b.top - 1 || a.bottom > b.bottom + 1;
            const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
            while (walker.nextNode()) {
                const node = walker.currentNode, e = node.parentElement, text = node.data.trim().slice(0, 40);
                if (!text || !e.checkVisibility() || e.closest(`svg, .visually-hidden, ${shortened}`)) continue;
                const range = document.createRange();
                range.selectNode(node);
                for (const line of [...range.getClientRects()].map(ink)) {
                    lines.push({ e, text, line: middle(line) });
                    if (line.left < 0 || line.right > innerWidth) faults.add(`"${text}" leaves the screen`);
                    const box = e.closest(`${floating}, ${boxes}`);
                    if (box && spills(line, box.getBoundingClientRect())) faults.add(`"${text}" leaves its box`);
                    for (let up = e; up && !up.matches("#notices"); up = up.parentElement) {
                        const { overflowY } = getComputedStyle(up), edge = up.getBoundingClientRect();
                        if (overflowY === "visible") continue;
                        if ((overflowY === "auto" ? leaves : spills)(line, edge)) faults.add(`"${text}" is clipped`);
                        if (overflowY === "auto") break;
                    }
                }
            }
            const cards = [...top.querySelectorAll(".slot .card, .shown .card")];
            const drawn = [...lines, ...cards.map((e) => ({ e, text: "a card", line: e.getBoundingClientRect() }))];
            lines.forEach(({ e, text, line: a }, at) => {
                for (const { e: other, text: under, line: b } of drawn.slice(at + 1)) {
                    const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                    const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                    const scrolled = e.closest(".disputed-hands") !== other.closest(".disputed-hands");
                    if (wide > 1 && high > 1 && layerOf(e) === layerOf(other) && !scrolled) {
                        faults.add(`"${text}" lies on "${under}"`);
                    }
                }
            });
            const ruler = document.createElement("canvas").getContext("2d");
            for (const e of top.querySelectorAll("select, [placeholder]")) {
                const { font, opacity, paddingLeft, paddingRight, whiteSpace } = getComputedStyle(e);
                if (!e.checkVisibility() || opacity === "0") continue;
                const rows = e.options && whiteSpace === "normal" ? 2 : 1;
                ruler.font = font;
                const room = e.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
                for (const text of e.options ? [...e.options].map((option) => option.text) : [e.placeholder]) {
                    if (ruler.measureText(text).width > rows * room + 2) faults.add(`"${text}" does not fit its field`);
                }
            }
            if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
            return [...faults];
        }"""
    )


def faults_at_any_size(page, parts, sizes=SIZES):
    faults = []
    for size in sizes:
        resize(page, size)
        faults += [f"{size}: {fault}" for fault in layout_faults(page, parts)]
    return faults


TABLE_PARTS = ".bar > *, .latest, .guide, .seat, .slot, .prompt-row > *, .worth, .then-knock, .actions > *"
SHOWDOWN_PARTS = (
    ".showdown header, .shown .name, .shown .cards, .shown .value, .shown .lives, .verdict, .showdown .button"
)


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
