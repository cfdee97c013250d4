"""Today's page in a browser that a released commit's page has used. The samples are in tests/formats."""

import json
import shutil
from pathlib import Path

import pytest

from harness.browsers import Home, expect, open_form, press
from harness.site import holds
from thirtyone.standalone.storage import BLOCK
from thirtyone.storage.database import FILE_NAME

SAMPLES = Path(__file__).parents[1] / "formats"
FILL_STORAGE = """([known, image, size]) => new Promise((done) => {
    Object.assign(localStorage, known.localStorage);
    const opening = indexedDB.open("thirtyone", 1);
    opening.onupgradeneeded = () => {
        const blocks = opening.result.createObjectStore("blocks");
        const bytes = Uint8Array.from(image);
        for (let at = 0; at < bytes.length; at += size) blocks.put(bytes.slice(at, at + size), at / size);
        opening.result.createObjectStore("owner").put(known.owner.tab, "tab");
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


def has_everything(page, url, known):
    page.goto(url)
    press(page, "All your games")
    for room in "finished", "sheet":
        page.locator(f"a[href$='{known[room]}']").wait_for()
    expect(page.locator("html")).to_have_class("four-colours")
    page.locator(f"a[href$='{known['in play']}']").last.press("Enter")
    assert holds(page, known["hand"])
    page.keyboard.press("1")
    expect(page.locator(".hand .picked")).to_have_count(0)


@pytest.mark.parametrize("commit", ["7cdc5f8", "c258fcb"])
def test_a_browsers_seats_and_preferences(browser, tmp_path, commit):
    known, home = json.loads((SAMPLES / f"browser-{commit}.json").read_bytes()), Home(browser, tmp_path / "data")
    shutil.copy(SAMPLES / f"browser-{commit}.db", home.folder / FILE_NAME)
    with home:
        stored = {name.removeprefix("thirtyone."): json.loads(text) for name, text in known["localStorage"].items()}
        page = home.device_with(**stored)
        page.context.add_cookies([{"name": name, "value": e, "url": home.url} for name, e in known["cookies"].items()])
        has_everything(page, home.url, known)
        page.goto(home.url + known["sheet"])
        page.locator(".entry").wait_for()

        page.goto(home.url)
        open_form(page)
        expect(page.get_by_label("Your name")).to_have_value("Zoë")
        press(page, "Play with others")
        page.get_by_text("House rules").first.wait_for()
        expect(page.locator(".tag")).to_have_text("1 changed")
    assert (home.errors, home.server.log.read_text()) == ([], "")


def test_the_sites_storage(visit, host):
    known = json.loads((SAMPLES / "site-c258fcb.json").read_bytes())
    page = visit(f"{host.url}service-worker.js")
    page.evaluate(FILL_STORAGE, [known, [*(SAMPLES / "site-c258fcb.db").read_bytes()], BLOCK])
    has_everything(page, host.url, known)
