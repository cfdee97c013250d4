"""Driving the page as a player would, and looking at what is drawn."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
# Not loopback by name, so the browser withholds what it withholds on a home network.
FAMILY_HOST = "family.test"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {FAMILY_HOST} 127.0.0.1",
]


def new_page(browser, size=PHONE, motion="reduce", **options):
    """A page in a browser profile of its own. `page.errors` gathers what the console complains of."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]}, has_touch=size != DESKTOP, reduced_motion=motion, **options
    )
    page = context.new_page()
    page.set_default_timeout(20_000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and page.errors.append(message.text))
    return page


def press(page, name, **options):
    """Use a button from the keyboard, which unlike two quick taps on one spot is never taken for a slip."""
    page.get_by_role("button", name=name, **options).last.press("Enter")


def open_table(page, url, name="Ann", game="Draw", bots=0, level="Steady"):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=game).first.check()
    press(page, "Play with others")
    page.get_by_role("heading", name="Your table").wait_for()
    for count in range(bots):
        press(page, f"Add a bot: {level}")
        page.locator(".company li").nth(count + 1).wait_for()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    page.locator(".lobby, .table").wait_for()


def situation(page):
    """What the page is waiting for."""
    return page.evaluate(
        """() => {
            const has = (selector) => document.querySelector(selector);
            if (has("dialog.showdown[open]")) return "showdown";
            if (has(".finale")) return "finale";
            if (!has(".my-turn")) return "waiting";
            if (has(".hand .fresh")) return "discard";
            return has("[data-place=stock]") ? "pile" : has("[data-place=widow]") ? "widow" : "opening";
        }"""
    )


def act(page, rng):
    """Make one choice by keyboard, if there is one to make. Gives the situation that was found."""
    found = situation(page)
    may_knock = page.locator(".actions .knock[aria-disabled=false]").count()
    if found == "showdown":
        page.keyboard.press("Enter")
    elif found in ("pile", "widow") and may_knock and rng.random() < 0.35:
        page.keyboard.press("k")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    elif found == "widow":
        for key in rng.choice(["p", "a", "14", "52"]):
            page.keyboard.press(key)
    elif found in ("pile", "discard", "opening"):
        page.keyboard.press(rng.choice({"pile": "dt", "discard": "123", "opening": "pa"}[found]))
    page.wait_for_timeout(15)
    return found


def play_until(pages, wanted, rng, steps=6000):
    """Play on every page until the first is in a `wanted` situation."""
    for _ in range(steps):
        if situation(pages[0]) in wanted:
            return
        for page in pages:
            if page is not pages[0] or situation(page) not in wanted:
                act(page, rng)
    raise AssertionError(f"never reached {wanted}")


def accessibility_faults(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = page.evaluate("(tags) => axe.run({ runOnly: tags })", tags)["violations"]
    return [f"{fault['id']}: {node['html'][:150]}" for fault in found for node in fault["nodes"]]


def layout_faults(page, parts):
    """Scrolling, and `parts` that are off the screen, overlap one another or overflow."""
    return page.evaluate(
        """(parts) => {
            const faults = [], name = (e) => `${e.className} "${e.textContent.slice(0, 20)}"`;
            for (const e of [document.documentElement, ...document.querySelectorAll("dialog[open] > div:first-child")]) {
                if (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1) faults.push("scrolls");
            }
            const boxes = [...document.querySelectorAll(parts)].map((e) => [e, e.getBoundingClientRect()]);
            if (!boxes.length) faults.push("nothing to look at");
            boxes.forEach(([e, a], at) => {
                if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
                    faults.push(`${name(e)} is cut off`);
                }
                if (e.scrollWidth > e.clientWidth + 6) faults.push(`${name(e)} overflows`);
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


TABLE_PARTS = ".bar > *, .seat, .slot, .prompt, .worth, .actions > *"
SHOWDOWN_PARTS = ".showdown header, .shown .cards, .shown .value, .shown .lives, .verdict, .showdown .button"
