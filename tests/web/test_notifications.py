"""Notifications in the page and in its service worker."""

import json

import pytest

from harness.browsers import Home, check, expect, press, until
from harness.databases import run_sql
from harness.devices import Device, family
from harness.push import PUBLIC_URL, PushService, as_subscribing_to, at_noon
from harness.servers import Server

OFFER = "Notify me when it is my turn"
SLOW = {"timer": 259200}


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    """The headless shell has no notifications."""
    return playwright.chromium.launch(**chromium)


@pytest.fixture
def service():
    with PushService() as service:
        yield service


@pytest.fixture
def home(browser, tmp_path, service):
    home = Home(browser, tmp_path / "data")
    home.server = Server(home.folder, 20, public_url=PUBLIC_URL, faults=[service.step])
    with home:
        # Browsers take loopback for secure.
        home.plain_url, home.url = home.url, home.server.url
        yield home
    assert not home.errors and "Traceback" not in home.server.log.read_text()


@pytest.mark.usefixtures("axe")
def test_a_player_asks_and_a_hidden_pages_worker_shows_the_message(home, service):
    (_, device), (ann, ben) = family(home.server, "Ann", "Ben", settings=SLOW)
    ben.socket.close()
    inbox, zone = service.inbox(), f"Etc/GMT{-at_noon()['utc_offset'] // 60:+}"
    page = home.browser_of(device, permissions=["notifications"], timezone_id=zone)
    page.add_init_script(as_subscribing_to(inbox) + "navigator.setAppBadge = async (count) => { window.badge = count }")
    page.goto(f"{home.url}/t/{ann.table_id}")
    page.get_by_role("button", name=OFFER).wait_for()
    check(page, "the offer")
    until(page, "await navigator.serviceWorker.getRegistration()")
    press(page, OFFER)
    page.get_by_text("Notifications are on").wait_for()
    assert page.get_by_role("button", name=OFFER).count() == 0
    inbox.server_key = page.evaluate("localStorage.serverKey")
    while not run_sql(home.folder, "SELECT 1 FROM notices"):
        ann.settle()

    hide = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    while run_sql(home.folder, "SELECT 1 FROM notices WHERE told LIKE '%looking%'"):
        ann.settle()
    assert ann.ask("start", after=0) is None
    message = inbox.next()
    if ann.view["legal_moves"]:
        assert ann.move("knock") is None
        message = inbox.next()
    assert "It is your turn." in message["body"] and message["waiting"] == 1

    session, registrations = page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    session.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(20)
    [worker] = page.context.service_workers
    worker.evaluate("() => { navigator.setAppBadge = async (count) => { self.badge = count } }")
    delivery = {"origin": home.url, "registrationId": registrations[0]["registrationId"], "data": json.dumps(message)}
    shown = "(await (await navigator.serviceWorker.ready).getNotifications())"
    session.send("ServiceWorker.deliverPushMessage", delivery)
    until(worker, "self.badge === 1")
    # Chromium drops a notification that is listed while it is on its way to the screen.
    page.wait_for_timeout(300)
    until(page, f"{shown}.length === 1")
    found = page.evaluate(f"async () => {shown}.map(({{ title, body, tag }}) => [title, body, tag])")
    assert found == [["Thirty-one with Ann", message["body"], ann.table_id]]

    page.evaluate(hide, False)
    until(page, f"window.badge === 1 && {shown}.length === 0")
    page.keyboard.press("Escape")
    page.locator(".my-turn").wait_for()
    page.keyboard.press("d")
    page.locator(".hand .picked").wait_for()
    page.keyboard.press("1")
    until(page, "window.badge === 0")

    page.goto(f"{home.url}/me")
    switch = page.get_by_role("switch", name="Notifications")
    expect(switch).to_be_checked()
    switch.press("Space")
    until(page, "!localStorage.serverKey")
    assert not device.ask("notifications")["subscribed"]


def test_a_tap_focuses_the_table_or_opens_it(home):
    """Only a real tap lets a worker do either, so both are watched and not done."""
    page = home.device()
    page.goto(f"{home.url}/t/open")
    until(page, "(await navigator.serviceWorker.getRegistration())?.active")
    tap = """(tag) => new Promise((resolve) => {
        WindowClient.prototype.focus = function () { resolve(["focus", this.url]) };
        clients.openWindow = (path) => resolve(["open", path]);
        const notification = { tag, close() {} };
        dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
    })"""
    [worker] = page.context.service_workers
    assert [worker.evaluate(tap, tag) for tag in ("open", "other")] == [["focus", page.url], ["open", "/t/other"]]


def test_the_page_says_why_not(home):
    iphone = "delete window.PushManager; navigator.standalone = false"
    denied = "Object.defineProperty(Notification, 'permission', { value: 'denied' })"
    for url, script, advice in (
        (home.plain_url, "", "https"),
        (home.url, iphone, "Home Screen"),
        (home.url, denied, "Allow"),
    ):
        page = home.device()
        page.add_init_script(script)
        page.goto(f"{url}/me")
        expect(page.locator(".field", has_text="Notifications").locator("small")).to_contain_text(advice)
        expect(page.get_by_role("switch", name="Notifications")).to_be_disabled()


@pytest.mark.parametrize("ending", ["erased", "signed out", "handed on"])
def test_a_browser_keeps_no_notification_of_a_player_who_has_left_it(home, service, ending):
    (_, phone), _ = family(home.server, "Ann", "Ben", settings=SLOW)
    page = home.browser_of(phone.linked(), permissions=["notifications"])
    page.add_init_script(as_subscribing_to(service.inbox()))
    page.goto(f"{home.url}/me")
    until(page, "await navigator.serviceWorker.getRegistration()")
    switch = page.get_by_role("switch", name="Notifications")
    expect(switch).to_be_enabled()
    switch.press("Space")
    page.get_by_text("Notifications are on").wait_for()
    worker = "(await navigator.serviceWorker.ready)"
    page.evaluate(f"async () => {worker}.showNotification('Thirty-one with Ann')")
    # Chromium drops a notification that is listed while it is on its way to the screen.
    page.wait_for_timeout(300)
    until(page, f"(await {worker}.getNotifications()).length === 1")
    if ending == "erased":
        press(page, "Erase my data")
        expect(page.get_by_role("listitem").filter(has_text="every device")).to_contain_text("Ben")
        press(page, "Erase", exact=True)
    else:
        if ending == "signed out":
            phone.ask("link", sign_out=True)
        else:
            key = Device(home.server).ask("link")["key"]
            page.request.post(f"{home.url}/api/me", data={"type": "use_link", "key": key, "confirm": True})
        page.goto(home.url)
    until(page, f"!localStorage.serverKey && (await {worker}.getNotifications()).length === 0")
