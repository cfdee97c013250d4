"""The walk through the offer of notifications, and its switch."""

from harness.devices import family
from harness.push import PUBLIC_URL
from harness.walk import CODE, use


def test_the_offer_and_the_switch(home, look):
    devices, (ann, ben) = family(home.server, "Ann", "Bo", settings={"timer": 86400})
    page = home.browser_of(devices[0], locale=CODE)
    page.goto(f"{home.url}/t/{ann.table_id}")
    page.locator(".notify-offer").scroll_into_view_if_needed()
    look(page, "why there are none", ".notify-offer .note")

    assert ann.ask("start", after=0) is None
    ben.settle()
    mover, device = (ann, devices[1]) if ann.view["legal_moves"] else (ben, devices[0])
    assert mover.move("knock") is None
    # Browsers take loopback for secure.
    home.url = home.server.url
    forwarded = {"x-forwarded-proto": "https", "host": PUBLIC_URL.removeprefix("https://")}
    state = device.server.http("/api/me", {"type": "notifications"}, device.headers | forwarded)[2]
    page = home.browser_of(device, locale=CODE)
    page.add_init_script("Object.defineProperty(Notification, 'permission', { value: 'default' })")
    # The made-up language has no dates of its own.
    page.add_init_script("Date.prototype.toLocaleString = Date.prototype.toLocaleDateString = () => '12:00'")
    page.route(
        "**/api/call*",
        lambda route: route.fulfill(body=state) if "notifications" in route.request.post_data else route.fallback(),
    )
    page.goto(f"{home.url}/t/{ann.table_id}")
    look(page, "the offer", "dialog .notify-offer .button:not(.quiet)")
    use(page, "No, thanks")
    page.keyboard.press("Escape")
    use(page, "Menu")
    page.locator("dialog .switch").nth(1).scroll_into_view_if_needed()
    look(page, "Menu", "dialog .switch")
