"""Finds what is wrong with a drawn page: parts that do not fit, and text that is cut off, small or in English."""

import re

from harness.browsers import SIZES, resize


def layout_faults(page, parts, within="html, dialog[open] > div:first-child"):
    """Find scrolling `within` these elements, and `parts` that are off the screen, overlap one another or overflow."""
    return page.evaluate(
        """([parts, within]) => {
            const faults = [], name = (e) => `${e.className} "${e.textContent.slice(0, 20)}"`;
            for (const e of document.querySelectorAll(within)) {
                if (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1) faults.push("scrolls");
            }
            const isSeen = (e) => e.checkVisibility();
            const drawn = [...document.querySelectorAll(parts)].filter(isSeen);
            const boxes = drawn.map((e) => [e, e.getBoundingClientRect()]);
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
        [parts, within],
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
            const layers = `#notices, .reaction, .bottom-bar, .starts .primary, .starts, .showdown .buttons,
                .next-exercise, .next-holder, .dialog-body, .round-over .actions, .large-print .lesson .actions`;
            const layerOf = (e) => e.closest(layers);
            const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
            // A line's own box is taller than its letters, and close lines may interlock above and below.
            const ink = (r) => new DOMRect(r.x, r.y + r.height * 0.2, r.width, r.height * 0.72);
            const middle = (r) => new DOMRect(r.x, r.y + r.height * 0.1, r.width, r.height * 0.7);
            const spills = (a, b) => leaves(a, b) || a.top < b.top - 1 || a.bottom > b.bottom + 1;
            const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
            while (walker.nextNode()) {
                const node = walker.currentNode, e = node.parentElement, text = node.data.trim().slice(0, 40);
                if (!e.checkVisibility()) continue;
                if (!text || e.closest(`svg, .visually-hidden, ${shortened}`)) continue;
                if (getComputedStyle(e).clipPath === "inset(50%)") continue;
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
            const cards = [...top.querySelectorAll(".slot .card, .cards .card, .dispute .card")];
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
                const wraps = e.options && whiteSpace === "normal", rows = wraps ? 2 : 1;
                const grows = wraps && `${e.computedStyleMap().get("height")}` === "auto";
                ruler.font = font;
                const room = e.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
                const texts = e.options ? [...e.options].map((option) => option.text) : [e.placeholder];
                for (const text of grows ? texts.flatMap((each) => each.split(" ")) : texts) {
                    const fits = ruler.measureText(text).width <= (grows ? 1 : rows) * room + 2;
                    if (!fits) faults.add(`"${text}" does not fit its field`);
                }
            }
            const scroller = top === document.body ? document.documentElement : top.firstElementChild;
            if (scroller.scrollWidth > scroller.clientWidth + 1) faults.add("it scrolls sideways");
            return [...faults];
        }"""
    )


def overlapping_controls(page):
    """Find controls that lie on one another. One that stays in sight may cover those that scroll under it."""
    return page.evaluate(
        """() => {
            const top = document.querySelector("dialog[open]") ?? document.body, faults = [];
            const name = (e) => `"${(e.ariaLabel ?? e.closest("label")?.textContent ?? e.textContent).slice(0, 30)}"`;
            const layerOf = (e) => {
                const { position, overflowY } = getComputedStyle(e);
                return e === top || position === "sticky" || overflowY === "auto" ? e : layerOf(e.parentElement);
            };
            const controls = [...top.querySelectorAll("a, button, input, select, summary")]
                .filter((e) => e.checkVisibility())
                .map((e) => ({ e, box: e.getBoundingClientRect(), layer: layerOf(e) }));
            controls.forEach(({ e, box: a, layer }, at) => {
                if (a.left < -1 || a.right > innerWidth + 1) faults.push(`${name(e)} leaves the screen`);
                for (const { e: other, box: b, layer: its } of controls.slice(at + 1)) {
                    const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                    const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                    if (wide > 2 && high > 2 && layer === its) faults.push(`${name(e)} covers ${name(other)}`);
                }
            });
            return faults;
        }"""
    )


def large_print_faults(page):
    """Find text that stayed small, words that are broken though they would fit a line, and bars that hide too much."""
    return page.evaluate(
        """() => {
            const top = document.querySelector("dialog[open]") ?? document.body, faults = new Set();
            const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
            const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), range = document.createRange();
            while (walker.nextNode()) {
                const node = walker.currentNode, e = node.parentElement, text = node.data.trim().slice(0, 40);
                if (!text || !e.checkVisibility() || e.closest(".card, .avatar, .visually-hidden")) continue;
                // On the board a name is shortened to the letters that fit.
                if (getComputedStyle(e).clipPath === "inset(50%)" || e.matches(".many .seating .name")) continue;
                const size = parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1);
                if (size < 0.75 * rem - 0.1) faults.add(`"${text}" is small`);
                for (const { 0: word, index } of node.data.matchAll(/\\p{L}{2,14}|\\b\\d{2,6}\\b/gu)) {
                    range.setStart(node, index);
                    range.setEnd(node, index + word.length);
                    const parts = [...range.getClientRects()], width = parts.reduce((sum, r) => sum + r.width, 0);
                    const short = width < 0.7 * innerWidth && !/\\p{L}{15}/u.test(node.data);
                    if (short && parts.at(-1)?.top > parts[0]?.top) faults.add(`"${word}" is broken`);
                }
            }
            for (const e of top.querySelectorAll("*")) {
                const sticks = getComputedStyle(e).position === "sticky";
                if (sticks && e.offsetHeight > innerHeight / 4) faults.add(`.${e.className} hides too much`);
            }
            return [...faults];
        }"""
    )


def faults_at_any_size(page, parts, sizes=SIZES):
    faults = []
    for size in sizes:
        resize(page, size)
        faults += [f"{size}: {fault}" for fault in layout_faults(page, parts)]
    return faults


HOME_PARTS = ".brand h1, .reading-aids, .recents > *, .field, .choice, .starts > .button:not(.quiet), .other-ways > *"
TABLE_PARTS = ".bar > *, .latest, .guide, .hint-text, .seat, .slot, .prompt-row > *, .worth, .then-knock, .actions > *"
REVEAL_PARTS = ".bar > *, .headline h2, .seat, .slot, .details > p, .worth, .actions > *"
SHOWDOWN_PARTS = (
    ".showdown header, .shown .name, .shown .cards, .shown .value, .shown .lives, .verdict, .showdown .button"
)
