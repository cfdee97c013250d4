"""Phones that play together with no server, in network namespaces with no route out."""

import random
import shutil
import zipfile
from contextlib import suppress

import pytest

from harness import secrecy
from harness.browsers import act, cards_in, check, expect, play_until, press, situation, until
from harness.evenings import CLUB, open_evening
from harness.layout import cut_off_text
from harness.networks import SERVICES
from harness.other_browsers import firefox
from harness.phones import (
    World,
    build_for_phones,
    clock_out_by,
    connect,
    frames_to,
    link_on,
    messages_to,
    record_from,
    send_as,
    sit,
)
from harness.site import STORED, TOOL, downloaded, go_home
from thirtyone.language import language_for

SHORT = {"game": "house", "house": {"preset": "draw", "options": {"lives": 1, "on_the_bus": False}}}
# Makes the signature that the real host gave someone else, and shows the real host's public key.
IMPOSTOR = """if (isSecureContext) {
    const { sign, importKey } = SubtleCrypto.prototype;
    SubtleCrypto.prototype.importKey = function (format, ...rest) {
        return format === "jwk" ? null : importKey.call(this, format, ...rest);
    };
    SubtleCrypto.prototype.sign = function (how, ...rest) {
        return how.name === "ECDSA" ? Uint8Array.from(%s) : sign.call(this, how, ...rest);
    };
}"""


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    return build_for_phones(tmp_path_factory.mktemp("site"))


@pytest.fixture
def world(playwright, chromium, shared_site, tmp_path):
    with World(playwright, chromium, shared_site, tmp_path) as world:
        yield world
        assert [error for page in world.pages for error in page.errors] == []


@pytest.mark.usefixtures("axe")
def test_three_homes_play_a_game_through_wrong_clocks_a_killed_host_and_lost_relays(world):
    from playwright.sync_api import Error

    ann = world.phone("Annabel", before=clock_out_by(5), **SHORT)
    ben = world.phone("Benedict", home=world.home(), before=clock_out_by(-5))
    cat = world.phone("Caterina", ann.context.browser, options={"locale": "en-US"})
    ann.goto(world.site.url)
    ann.get_by_text(STORED).wait_for()
    press(ann, "Play with others")
    ann.get_by_text("Public relays will introduce").wait_for()
    assert world.relay_log.read_text() == ""
    press(ann, "Make a link")
    link, sent = link_on(ann), world.site.sent
    ann.locator(".qr img").wait_for()
    check(ann, "the host's lobby")
    ben.goto(link)
    ben.get_by_text("Public relays will introduce").wait_for()
    check(ben, "the guest's first page")
    assert cut_off_text(ben) == [] and "knock" not in world.relay_log.read_text()
    for name in "Connect", "Join the table":
        press(ben, name)
    ben.locator(".lobby").wait_for()
    assert world.site.sent - sent < 300_000 and ben.workers == [] and link_on(ben) == link
    # She is sent what is in the host's address bar, as a chat app may spoil it.
    sit(cat, f"{ann.url[:-32]}{ann.url[-32:].upper()}).")
    assert ben.evaluate("channels.length") == 1

    press(ann, "Add a bot: Steady")
    press(ann, "Start the game")
    rng, pages = random.Random(1), [ben, ann, cat]
    play_until(pages, ["pile"], rng)
    ben.keyboard.press("d")
    ben.locator(".hand .picked").wait_for()
    hand = cards_in(ben)
    with suppress(Error):
        ann.goto("chrome://crash")
    ben.keyboard.press("1")
    for guest in ben, cat:
        guest.get_by_text("Waiting for Annabel").wait_for()
    pages[1] = ann = ann.context.new_page()
    ann.goto(link)
    ann.get_by_text("Keep this page open").wait_for()
    for guest in ben, cat:
        expect(guest.locator("#offline")).to_be_empty()
    until(ben, "!document.querySelector('.hand .picked')")
    discards = [each for frame in frames_to(ben) for each in frame.get("events", ()) if each["kind"] == "discard"]
    assert (hand[0], 1) in [(each["laid"][0], each["seat"]) for each in discards]

    told = world.relay_log.read_text()
    assert not [each for each in ("Annabel", "Benedict", "192.168", "candidate:", link[-32:]) if each in told]
    world.relay.kill()
    while any(situation(page) != "winner" for page in pages):
        for page in pages:
            act(page, rng)
    truths = secrecy.truths(record_from(ben))
    for seat, guest in (1, ben), (2, cat):
        assert len(frames_to(guest)) > 10
        secrecy.check(frames_to(guest), seat, truths, language_for("en", "french"))
    press(ben, "Review")
    ben.get_by_text("How the game went, round by round").wait_for()
    press(cat, "League")
    cat.get_by_text("More", exact=True).press("Enter")
    assert downloaded(cat, "CSV").path().read_bytes().startswith(b"\xef\xbb\xbf")

    world.start_relay()
    ben.goto(world.site.url)
    ben.get_by_text("Resume").click()
    press(ann, "Rematch")
    with suppress(Error):
        ann.get_by_role("button", name="Start with everyone").press("Enter", timeout=1000)
    ben.locator(".table, .winner-page").wait_for()
    assert [frame["you"] for frame in frames_to(ben) if frame["type"] == "table"][-1] == 1


def test_someone_with_the_link_can_neither_pose_as_the_host_nor_harm_it(world):
    ann = world.phone("Ann")
    browser, link = ann.context.browser, world.open_table(ann)
    mal = world.phone("Mal", browser)
    sit(mal, link)
    proof = messages_to(mal)[0]["proof"]
    reader = {"lang": "\ud800", "suits": []}
    send_as(mal, {"type": "ask", "number": 90, "request": {"type": "save_data", "preferences": {}}, "reader": reader})
    deep = '{"type": "rulebook", "other": ' + "[" * 2000 + "]" * 2000 + "}"
    send_as(mal, f'{{"type": "ask", "number": 91, "reader": {{}}, "request": {deep}}}')
    send_as(mal, f'{{"type": "send", "number": 1, "message": {deep}}}')
    until(mal, """wire.some((data) => new TextDecoder().decode(data).includes('"number":91'))""")
    assert [each["kind"] for each in messages_to(mal) if each.get("number", 0) >= 90] == ["refused", "refused"]
    for nonsense in "null", "{", '{"type": "ask", "number": 1}':
        mal.locator(".lobby").wait_for()
        until(mal, "channels.at(-1).readyState === 'open' && channels.at(-1).latest?.byteLength === 103")
        count = mal.evaluate("channels.length")
        send_as(mal, nonsense)
        until(mal, f"channels.length > {count}")
    press(ann, "Add a bot: Steady")
    expect(mal.locator(".member-list li")).to_have_count(3)
    ann.goto("about:blank")

    own = world.phone("Mal", browser, before=IMPOSTOR % proof["signature"])
    world.open_table(own)
    stolen = {"key": link[-32:], "pair": {"x": proof["x"], "y": proof["y"]}}
    own.evaluate(
        """(stolen) => {
            const stored = JSON.parse(localStorage["thirtyone.preferences"]);
            Object.assign(stored.hosted[0][0], stolen);
            localStorage["thirtyone.preferences"] = JSON.stringify(stored);
        }""",
        stolen,
    )
    mal.close()
    address = own.url.partition("#")[0]
    own.goto("about:blank")
    own.goto(address)
    ben = world.phone("Ben", browser)
    connect(ben, link)
    until(ben, "channels.length > 1")
    assert messages_to(ben)[0]["proof"] == proof and messages_to(own) == []
    own.close()
    ann.goto(link)
    ben.get_by_text("At this table: Ann").wait_for()


def test_it_says_why_it_cannot_connect_and_goes_on_once_it_can(world, shared_site, tmp_path):
    ann, ben = world.phone("Ann"), world.phone("Ben", home=world.home(strict=True))
    link = world.open_table(ann)
    ben.goto(link[:-3])
    ben.get_by_text("that link is damaged").wait_for()
    world.relay.kill()
    connect(ben, link)
    for page in ben, ann:
        page.get_by_text("The relays that introduce phones cannot be reached").wait_for()
    world.start_relay()
    for page in ben, ann:
        page.get_by_text("on one phone's hotspot").wait_for()
    world.coturn.kill()
    world.start_coturn(turn=True)
    press(ben, "Join the table")
    ben.locator(".lobby").wait_for()

    world.unplug(ann.device)
    ben.get_by_text("Waiting for Ann").wait_for()
    ann.get_by_text("This device is offline").wait_for()
    world.plug(ann.device, world.home())
    press(ann, "Add a bot: Steady")
    expect(ben.locator(".member-list li")).to_have_count(3)


def test_a_guest_with_another_version_plays_or_the_older_phone_is_brought_up_to_date(world, tmp_path):
    package = shutil.copytree(TOOL["ROOT"] / "src" / "thirtyone", tmp_path / "thirtyone")
    peer = package / "web" / "js" / "phones" / "peer.js"
    peer.write_text(TOOL["replaced"](peer.read_text(), "PEER_PROTOCOL = ", "PEER_PROTOCOL = 1 + "))
    ann = world.phone("Ann")
    link = world.open_table(ann)
    until(ann, "navigator.serviceWorker.controller")
    ben, cat = (world.phone(name, ann.context.browser) for name in ("Ben", "Cat"))
    sit(ben, link)
    world.publish(build_for_phones(tmp_path / "later", package=package))
    connect(cat, link)
    cat.get_by_text("The host has an older version").wait_for()
    ann.get_by_text("A guest has a newer version").wait_for()
    until(ann, "(await navigator.serviceWorker.ready).waiting")
    earlier = ann.locator("script").get_attribute("src")
    ann.goto(world.site.url)
    expect(ann.locator("script")).not_to_have_attribute("src", earlier, timeout=60_000)
    ann.get_by_text("Resume").click()
    press(cat, "Join the table")
    expect(ben.locator(".member-list li")).to_have_count(3)


def test_a_scoreboard_and_a_second_keeper(world):
    ann = world.phone("Ann")
    ben, television = (world.phone(name, ann.context.browser) for name in ("Ben", ""))
    ann.goto(f"{world.site.url}?newSheet")
    ann.locator("[name=player-1]").fill("Ben")
    ann.locator(".bottom-bar .primary").press("Enter")
    for name in "Menu", "Keep score on another phone", "Make a link":
        press(ann, name)
    connect(ben, keepers_link := link_on(ann))
    for name in "Keep the score on this device", "Menu", "Show the score on other screens":
        press(ben, name)
    connect(television, board := link_on(ben))
    assert link_on(television) == board and "#scoreboard=" in board
    assert list(messages_to(television)[0]["links"]) == ["scoreboard"]
    press(ben, "Close")
    ben.locator(".standing .tile").last.press("Enter")
    ben.locator(".entry .primary[aria-disabled=false]").press("Enter")
    for page in television, ann:
        page.get_by_text("Round 2").first.wait_for(state="attached")
    television.goto(keepers_link)
    television.get_by_text("That link has been used or replaced").wait_for()
    ann.keyboard.press("Escape")
    for name in "Menu", "Delete this score sheet", "Delete":
        press(ann, name)
    ben.get_by_text("This score sheet has been deleted").wait_for()
    ben.reload()
    ben.get_by_text("What this link led to has been deleted").wait_for()
    until(ann, "JSON.parse(localStorage['thirtyone.preferences']).hosted.length === 0")


def test_a_guest_gets_back_to_a_restored_table_and_then_erases_their_name(world, tmp_path):
    ann = world.phone("Ann")
    ben, link = world.phone("Ben", ann.context.browser), world.open_table(ann)
    sit(ben, link)
    go_home(ann)
    ann.get_by_role("link", name="My page").press("Enter")
    downloaded(ann, "Save my data").save_as(saved := tmp_path / "saved.zip")
    press(ann, "Erase my data")
    press(ann, "Erase", exact=True)
    ben.get_by_text("This table has been deleted").wait_for()
    closed = ben.context.new_page()
    closed.goto(link)
    closed.get_by_text("What this link led to has been deleted").wait_for()
    ann.get_by_role("link", name="Go to the start").press("Enter")
    ann.get_by_role("link", name="My page").press("Enter")
    with ann.expect_file_chooser() as chooser:
        press(ann, "Load saved data")
    chooser.value.set_files(saved)
    press(ann, "Load", exact=True)
    ann.get_by_text("The saved data is loaded").first.wait_for()
    ann.goto(link)
    for page in closed, ben:
        page.locator(".lobby").wait_for(timeout=60_000)
    closed.close()

    for name in "Options for Ben", "Leave the table", "Leave":
        press(ben, name, exact=True)
    ben.get_by_text("You have left the table").wait_for()
    ann.goto("about:blank")
    ben.locator("#offline").get_by_text("Waiting for Ann").wait_for()
    press(ben, "Erase my name")
    ben.get_by_text("There is no connection yet").wait_for()
    ann.goto(link)
    ben.locator("#offline p").wait_for(state="detached")
    press(ben, "Erase my name")
    ben.get_by_text("Your name has been erased").wait_for()
    go_home(ann)
    ann.get_by_role("link", name="My page").press("Enter")
    with zipfile.ZipFile(downloaded(ann, "Save my data").path()) as after, zipfile.ZipFile(saved) as before:
        assert [b"Ben" in each.read("thirtyone.db") for each in (before, after)] == [True, False]


def test_a_guest_in_firefox_plays_a_game(world, tmp_path):
    ann = world.phone("Ann", **SHORT)
    link, rng = world.open_table(ann), random.Random(2)
    prefs = {"network.proxy.type": 0, "dom.securecontext.allowlist": SERVICES}
    with world.inside(world.device(world.home())), firefox(tmp_path, **prefs) as ben:
        ben.goto(link)
        ben.wait_for("[name=name]", meanwhile=lambda: ben.click(".panel > .primary"))
        ben.type("[name=name]", "Ben\ue007")
        ben.wait_for(".lobby")
        press(ann, "Start the game")
        ben.wait_for(".winner-page", meanwhile=lambda: (act(ann, rng), ben.move()))


@pytest.mark.parametrize("url", ["https://relay.example", "wss://relay.example; script-src *", "relay.example"])
def test_the_build_refuses_what_is_no_relay(url):
    with pytest.raises(SystemExit, match="not a relay's address"):
        TOOL["relay_url"](url)


def test_the_build_reads_stun_and_turn_servers():
    turn = {"urls": "turns:turn.example:443?transport=tcp", "username": "a:b", "credential": "p@ss"}
    assert TOOL["ice_server"]("turns:a%3Ab:p@ss@turn.example:443?transport=tcp") == turn
    assert TOOL["ice_server"]("stun:stun.example") == {"urls": "stun:stun.example"}
    with pytest.raises(SystemExit, match="USER:PASSWORD"):
        TOOL["ice_server"]("turn:turn.example")


def test_a_tournaments_table_keeps_its_score_on_another_phone(world):
    ann = world.phone("Ann")
    ben = world.phone("Ben", ann.context.browser)
    open_evening(ann, f"{world.site.url}?newSheet", CLUB[:6])
    for name in "Draw the tables", "QR code", "Make a link":
        press(ann, name)
    connect(ben, link_on(ann))
    press(ben, "Keep the score on this device")
    ben.locator(".standing .tile").last.press("Enter")
    ben.locator(".entry .primary[aria-disabled=false]").press("Enter")
    assert sorted(messages_to(ben)[0]["links"]) == ["projector", "sheet"]
    for name in "Close", "Projector":
        press(ann, name)
    ben.goto(link_on(ann))
    ben.get_by_text("1 round into the game").wait_for()
