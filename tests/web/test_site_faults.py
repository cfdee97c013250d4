"""The site where the platform, the network or the disk lets it down. Chromium stands in for an iPhone."""

import shutil
from contextlib import closing

import pytest

from harness.browsers import expect, press, until
from harness.devices import Device
from harness.site import PATH, STORED, TOOL, draw_a_card, go_home, holds, with_script

# An iPad calls itself a Mac. Pyodide's small helpers are its only modules with wasm-gc instructions, which begin 0xfb.
IPAD_WORKER = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
for (const name of ["compile", "Module"]) {
    const crash = ([bytes]) => {
        if (bytes.length < 2000 && bytes.includes(0xfb)) postMessage({ type: "stop", why: "unable" });
    };
    WebAssembly[name] = new Proxy(WebAssembly[name], {
        apply: (real, _, given) => crash(given) ?? real(...given),
        construct: (real, given) => crash(given) ?? new real(...given),
    });
}"""
HOME_SCREEN = """
navigator.standalone = true;
navigator.canShare = () => true;
window.shared = [];
navigator.share = async ({ files: [file] }) => {
    const refusal = window.refusal;
    window.refusal = null;
    if (refusal) throw new DOMException("Not shared", refusal);
    shared.push([file.name, file.type, await file.slice(0, 1).text()]);
}"""
NOTE_CONNECTION = """
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
    self.connection = this;
    return transaction.apply(this, given);
}"""
FULL_DISK = """
self.full = true;
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...given) {
    if (self.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
}"""
VERSION = "document.querySelector('script').src.split('/').at(-4)"


def discard(page):
    page.keyboard.press("1")
    page.locator(".hand .picked").wait_for(state="detached")


def next_version(site, folder):
    [old] = shutil.copytree(site, folder).glob("v-*")
    for path in folder / "index.html", folder / "service-worker.js", old / "index.html":
        path.write_text(path.read_text().replace(old.name, "v-next"))
    old.rename(folder / "v-next")
    return folder


@pytest.mark.parametrize(("touch_points", "outcome"), [(5, STORED), (0, "cannot run the game")])
def test_an_ipad_is_spared_the_code_that_crashes_it(visit, host, site, tmp_path, touch_points, outcome):
    host.serve(with_script(site, tmp_path / "site", IPAD_WORKER))
    page = visit(host.url, f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    page.get_by_text(outcome).wait_for()
    assert page.locator(".starts").count() == bool(touch_points)


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_the_build_refuses_a_pyodide_with_no_check_for_ios(tmp_path, name):
    for path in TOOL["PYODIDE"].glob("*.mjs"):
        (tmp_path / path.name).write_bytes(
            path.read_bytes().replace(b"iPhone", b"" if path.name == name else b"iPhone")
        )
    with pytest.raises(SystemExit, match=f"{name} has no check for iOS"):
        TOOL["require_ios_guard"](tmp_path)


def test_a_dropped_database_is_opened_again_or_else_there_is_try_again(visit, host, site, tmp_path):
    host.serve(with_script(site, tmp_path / "site", NOTE_CONNECTION))
    page = visit(host.url, bots=1)
    draw_a_card(page)
    [worker] = page.workers
    worker.evaluate("connection.close()")
    discard(page)
    go_home(page)
    hand = draw_a_card(page)
    worker.evaluate(
        "() => { connection.close(); indexedDB.open = () => { throw new DOMException('', 'UnknownError') } }"
    )
    page.keyboard.press("1")
    page.get_by_text("cut the game off from its storage").wait_for()
    press(page, "Try again")
    # The move that could not be stored is sent again.
    page.locator(".table, .showdown").first.wait_for()
    expect(page.locator(f".hand .slot[data-code='{hand[0]}']")).to_have_count(0)


def test_a_disk_that_was_full_at_the_start_takes_moves_once_there_is_room(visit, host, site, tmp_path):
    host.dropped = ("service-worker.js",)
    page = visit(host.url, bots=1)
    hand = draw_a_card(page)
    host.serve(with_script(site, tmp_path / "site", FULL_DISK))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with closing(page.context.new_page()) as stale:
        for tab in page, stale:
            tab.goto(page.url)
            assert holds(tab, hand)
        page.keyboard.press("1")
        page.get_by_text("this device's storage is full").wait_for()
        for tab in page, stale:
            tab.workers[-1].evaluate("self.full = false")
        discard(page)
        # Neither tab could claim the database, so the first to write has it.
        stale.keyboard.press("2")
        stale.get_by_text("The game is now open in another tab").wait_for()


def test_a_first_visit_waits_out_the_network_wherever_it_drops(visit, host, site):
    host.dropped = ("pyodide-lock.json.gzip",)
    page = visit(host.url)
    page.get_by_text("Waiting for the network").wait_for()
    host.dropped = ("service-worker.js",)
    page.locator("#starting progress").wait_for(state="detached")
    host.stop()
    page.get_by_role("link", name="Keep score").press("Enter")
    page.locator("[name=player-1]").fill("Ben")
    page.locator("[name=player-0]").fill("Ann")
    page.locator(".bottom-bar .primary").press("Enter")
    expect(page.locator(".round-entry")).to_have_css("display", "grid")
    assert page.locator("#toast").inner_text() == ""
    host.dropped, host.drops = ("licences.txt",), 0
    host.serve(site)
    while not host.drops:
        page.evaluate("dispatchEvent(new Event('online'))")
    host.dropped = ()
    page.get_by_text(STORED).wait_for()


def test_a_worker_that_does_not_arrive_is_blamed_on_the_network(visit, host):
    host.dropped = ("disk.js", "python.js")
    expect(visit(host.url).locator("main")).to_contain_text("could not be downloaded")


def test_a_served_page_whose_code_does_not_arrive_says_so(home):
    page = home.device()
    page.route("**/sheet/page.js", lambda route: route.abort())
    page.goto(f"{home.url}/s")
    expect(page.locator("main")).to_contain_text("You are offline")


def test_another_sites_service_worker_is_not_taken_for_ours(visit, host, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "other.html").write_text("<title>Another site</title>")
    (folder / "other.js").write_text("onfetch = () => {}")
    host.serve(folder)
    host.dropped = ("service-worker.js",)
    page = visit(f"{host.url}other.html")
    page.evaluate("navigator.serviceWorker.register('other.js', { scope: '/' }).then(() => {})")
    until(page, "(await navigator.serviceWorker.ready).active.state === 'activated'")
    page.goto(f"{host.url}?me")
    page.locator(".my-page").wait_for()
    assert page.evaluate("navigator.serviceWorker.controller.scriptURL").endswith(f"{PATH}/other.js")
    assert page.get_by_text(STORED).count() == 0
    host.dropped = ()
    page.locator("#toast").get_by_text(STORED).wait_for()
    host.stop()
    page.reload()
    page.locator(".my-page").get_by_text(STORED).wait_for()


def test_an_update_leaves_a_second_tab_and_its_dialog_alone(visit, host, site, tmp_path):
    first = visit(host.url, bots=1)
    first.get_by_text(STORED).wait_for()
    hand, old = draw_a_card(first), first.evaluate(VERSION)
    host.serve(next_version(site, tmp_path / "next"))
    first.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
    until(first, "(await navigator.serviceWorker.ready).waiting")
    host.stop()

    second = first.context.new_page()
    second.set_default_timeout(60_000)
    second.goto(host.url)
    press(second, "Learn to play")
    first.get_by_text("The game is now open in another tab").wait_for()
    second.locator("#starting progress").wait_for(state="detached")
    # An update that was asked for a moment ago may take over at any time.
    second.evaluate("navigator.serviceWorker.ready.then((found) => found.waiting.postMessage('take over'))")
    until(second, "(await navigator.serviceWorker.ready).waiting === null")
    second.get_by_role("dialog").get_by_role("button", name="Close").press("Enter")
    second.get_by_label("Language").select_option("de")
    second.get_by_label("Sprache").select_option("en")
    assert [tab.evaluate(VERSION) for tab in (first, second)] == [old, old]
    second.get_by_text("Resume").click()
    assert holds(second, hand)
    assert [tab.evaluate(VERSION) for tab in (first, second)] == [old, "v-next"]
    until(second, "(await caches.keys()).length === 1")


@pytest.mark.parametrize("served", [False, True])
def test_an_ios_home_screen_app_shares_its_files(request, visit, served):
    if served:
        home = request.getfixturevalue("home")
        (device := Device(home.server)).play_bots("Ann", 1, rules={"lives": 1})
        page = home.browser_of(device)
        page.add_init_script(HOME_SCREEN)
        page.goto(f"{home.url}/me")
    else:
        page = visit(request.getfixturevalue("host").url + "?me", HOME_SCREEN)
    page.on("download", lambda download: page.errors.append(download.url))
    link = page.get_by_role("link", name="my data")
    link.wait_for()
    for refusal, said in ("AbortError", ""), ("NotAllowedError", "The file is ready. Tap again to save it."):
        page.evaluate(f"window.refusal = '{refusal}'")
        link.press("Enter")
        until(page, "!window.refusal")
        expect(page.locator("#toast", has_not_text=STORED).get_by_role("paragraph")).to_have_text(
            [said] if said else []
        )
    # The file is now at hand, so sharing begins within the tap.
    assert link.evaluate("(link) => { window.refusal = 'AbortError'; link.click(); return window.refusal }") is None
    link.press("Enter")
    until(page, "shared.length")
    [(name, media_type, first_byte)] = page.evaluate("shared")
    suffix = "json" if served else "zip"
    assert (name.rpartition(".")[2], media_type, first_byte) == (
        suffix,
        f"application/{suffix}",
        "{" if served else "P",
    )
