"""Notifications as they reach a push service on loopback."""

import asyncio
import json
import re
import secrets
import shutil
import socket

import pytest

from harness.databases import files_with, run_sql
from harness.devices import Device, family
from harness.push import PUBLIC_URL, Inbox, PushService, at_noon
from harness.servers import Server
from thirtyone.push import sender
from thirtyone.push.sender import Delivery, Push, Sender, is_known_service
from thirtyone.push.subscribing import subject_of
from thirtyone.storage import devices, subscriptions
from thirtyone.storage.backup import back_up
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.store import Store
from thirtyone.storage.subscriptions import MOST_FOR_A_PLAYER, Subscription, Target


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("push") / "data", 20, public_url=PUBLIC_URL, faults=[service.step]) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def started_without_ben(server, inbox):
    """Return Ben's device and Ann's client."""
    (_, device), (ann, ben) = family(server, "Ann", "Ben", settings={"timer": 259200})
    inbox.subscribe(device)
    assert ben.ask("visibility", hidden=True) is None
    while not run_sql(server.folder, "SELECT 1 FROM notices WHERE table_id = ?", ann.table_id):
        ann.settle()
    assert ann.ask("start", after=0) is None
    return device, ann


def test_a_message_is_signed_and_encrypted_and_a_silent_service_delays_no_move(server, service):
    inbox = service.inbox()
    inbox.answering.clear()
    inbox.statuses = [410]
    device, ann = started_without_ben(server, inbox)
    message = inbox.next()
    assert message["body"].startswith("The game has started.")
    assert (message["title"], message["table"]) == ("Thirty-one with Ann", ann.table_id)
    assert re.fullmatch(r"\w{32}", inbox.headers["topic"]) and ann.table_id not in str(inbox.headers)
    mover = ann if ann.view["legal_moves"] else device.visit(ann.table_id)
    assert mover.move("draw") is None and device.ask("notifications")["subscribed"]
    inbox.answering.set()
    while device.ask("notifications")["subscribed"]:
        pass


def test_a_subscription_is_in_the_download_and_ends_with_its_device(server, service):
    first = Device(server)
    second, third, inboxes = first.linked(), first.linked(), [service.inbox() for _ in range(3)]
    for device, inbox in zip((first, second, third), inboxes, strict=True):
        inbox.subscribe(device)
    data = first.http("/api/me/data")[1]
    assert [each["language"] for each in data["notifications"]] == ["en"] * 3
    assert not any(secret in json.dumps(data) for secret in (inboxes[0].endpoint, *inboxes[0].keys.values()))
    third.ask("use_link", key=Device(server).ask("link")["key"], confirm=True)
    assert [each.ask("notifications")["subscribed"] for each in (first, second, third)] == [True, True, False]
    first.ask("link", sign_out=True)
    assert [each.ask("notifications")["subscribed"] for each in (first, second)] == [True, False]
    assert files_with(server.folder, inboxes[0].endpoint) and first.ask("erase")["complete"]
    assert files_with(server.folder, *(each.endpoint for each in inboxes)) == []


def test_no_endpoint_outlives_its_subscription_in_a_large_file(tmp_path):
    endpoints = {secrets.token_hex(8): f"https://push.test/{secrets.token_hex(20 + at)}" for at in range(300)}

    def come_and_go(db):
        for cookie, endpoint in endpoints.items():
            subscriptions.subscribe(db, cookie, Subscription(Target(endpoint, "key", "auth"), "", "en", "UTC", 0))
        for cookie in sorted(endpoints)[::2]:
            devices.revoke(db, devices.cookie_player(db, cookie))

    with Store(tmp_path) as store:
        store.write(come_and_go)
    data = (tmp_path / FILE_NAME).read_bytes()
    assert [cookie for cookie in sorted(endpoints) if endpoints[cookie].encode() in data] == sorted(endpoints)[1::2]


def test_a_players_oldest_subscription_makes_way(server, service):
    first = Device(server)
    all_devices = [first, *(first.linked() for _ in range(MOST_FOR_A_PLAYER))]
    for device in all_devices:
        service.inbox().subscribe(device)
    assert [each.ask("notifications")["subscribed"] for each in all_devices] == [False] + [True] * MOST_FOR_A_PLAYER


def test_a_bad_subscription_is_refused(server, service):
    device, inbox = Device(server), service.inbox()
    good = {"type": "subscribe", "endpoint": inbox.endpoint, **inbox.keys, **at_noon()}
    for change, code in (
        ({"endpoint": f"{server.url}/api/me"}, "no_push"),
        ({"p256dh": "B" * 87}, "bad_message"),
        ({"auth": "short"}, "bad_message"),
    ):
        assert device.http("/api/me", good | change)[1]["code"] == code
    assert json.loads(server.http("/api/me", good)[2])["code"] == "no_push"
    assert not device.ask("notifications")["subscribed"]


def test_a_backup_has_the_key(server, tmp_path):
    key = Device(server).ask("notifications")["key"]
    back_up(server.folder / FILE_NAME, tmp_path / "backup")
    (tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "backup", tmp_path / "data" / FILE_NAME)
    with Server(tmp_path / "data", public_url=PUBLIC_URL) as restored:
        assert key and Device(restored).ask("notifications")["key"] == key


def test_only_the_known_services_pass():
    """These texts are only matched. Nothing is sent."""
    for host in (
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "a-1.notify.windows.com",
    ):
        assert is_known_service(f"https://{host}/w/?token=a%2Bb:c-d_e")
        for bad in "http://{}/", "https://{}:8443/", "https://a@{}/", "https://{}@a.test/", "https://{}.a.test/":
            assert not is_known_service(bad.format(host))
        for bad in "https://a.test/{}/", "https://a.test#{}/", "https://a.test\\{}/", "https://{}/\n", "https://{}/ a":
            assert not is_known_service(bad.format(host))
    assert not is_known_service("https://notpush.apple.com/")


def test_the_server_needs_an_address_that_lasts():
    assert subject_of("https://cards.test:8443") == "https://cards.test"
    for site in None, "http://cards.test", "https://localhost", "https://a-b.trycloudflare.com":
        assert subject_of(site) is None


def send_to(inbox):
    async def send():
        push = Push(Target(inbox.endpoint, **inbox.keys), PUBLIC_URL, b"{}", "topic", 60)
        return await Sender().send(await Sender().new_key(), push)

    return asyncio.run(send())


def test_what_each_answer_leads_to(monkeypatch):
    with PushService() as service, PushService() as proxy:
        elsewhere, inbox = service.inbox(), service.inbox()
        assert send_to(inbox) is Delivery.GONE and inbox.requests.empty()
        monkeypatch.setattr(sender, "SERVICES", re.escape(service.origin))
        monkeypatch.setenv("http_proxy", proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        inbox.statuses = [201, 307, 403, 404, 410, 429, 503]
        outcomes = [send_to(inbox) for _ in range(7)]
        assert outcomes == [Delivery.DONE] * 3 + [Delivery.GONE] * 2 + [Delivery.TRY_AGAIN] * 2
        assert inbox.requests.qsize() == 7 and elsewhere.requests.empty()
        inbox.answering.clear()
        monkeypatch.setattr(sender, "TIMEOUT", 0.5)
        assert send_to(inbox) is Delivery.DONE


def test_a_service_that_cannot_be_reached_is_tried_again(monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        monkeypatch.setattr(sender, "SERVICES", re.escape(origin))
        assert send_to(Inbox(origin)) is Delivery.TRY_AGAIN
