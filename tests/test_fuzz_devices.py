"""What other devices send, given anything: a phone's guests, push subscriptions and a table's title."""

import asyncio
import json
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from yarl import URL

from harness.fuzzing import TEXT, VALUES, fuzz, pieced, refused_clearly, spliced
from harness.host_phone import HostPhone
from harness.local import LocalRooms, run_instantly
from harness.push import Inbox
from thirtyone.language import ENGLISH
from thirtyone.protocol.calls import LinkKind, NewEvening, NewSheet
from thirtyone.protocol.names import MAX_NAME
from thirtyone.protocol.push import Subscribe
from thirtyone.protocol.sheet import Setup
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.push.night import by_day, zone_of
from thirtyone.push.sender import Sender, is_known_service
from thirtyone.rooms.service import Caller, Service
from thirtyone.standalone.guests import GuestGate, GuestRequest, OpenChannel, SharedLink
from thirtyone.standalone.program import Request
from thirtyone.storage.store import Store
from thirtyone.storage.subscriptions import Target
from thirtyone.words.safety import printable

SOUND = {"kind": "table", "link": "other", "table": "other", "game": 1, "round": 1, "seat": 0, "part": "seating"}
SOUND |= {"rules": {}, "players": 2, "preferences": {}, "name": "Ben", "secret": "s" * 22}
KINDS = st.sampled_from(get_args(LinkKind))


@st.composite
def requests(draw, shapes):
    shape = draw(st.sampled_from(shapes))
    fields = st.sampled_from([*shape.__struct_fields__, "x"])
    return {"type": shape.__struct_config__.tag} | SOUND | draw(st.dictionaries(fields, KINDS | VALUES, max_size=2))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("fuzzed")) as store:
        yield store


@fuzz
@given(
    (requests(get_args(GuestRequest)) | requests(get_args(Request))).map(lambda each: json.dumps(each).encode())
    | spliced([json.dumps({"type": shape.__struct_config__.tag} | SOUND) for shape in get_args(GuestRequest)]),
    KINDS,
)
def test_a_guests_request_is_about_their_room_or_none(data, kind):
    with refused_clearly(Refused):
        request = GuestGate().admit(data, SharedLink(kind, "own"))
        assert isinstance(request, GuestRequest)
        assert getattr(request, "link", "own") == getattr(request, "table", "own") == "own"
        assert getattr(request, "kind", kind) == kind and (kind == "table" or not hasattr(request, "table"))


@pytest.fixture(scope="module")
def links(store):
    """Return a link of each kind. The table has a finished game."""

    async def make():
        async with LocalRooms(store) as rooms:
            ann = await rooms.new_table(rules={"lives": 1, "on_the_bus": False}, bots=["steady"], start=True)
            while await ann.wait_for_turn():
                await ann.move("knock" if "knock" in ann.view["legal_moves"] else ann.view["legal_moves"][0])
            service, caller = Service(rooms.registry), Caller(None, ENGLISH)
            sheet = await service.call(NewSheet(ann.secret, Setup(("Ann", "Bo"))), caller)
            evening = await service.call(NewEvening(ann.secret), caller)
        return dict(zip(get_args(LinkKind), (ann.link, sheet.id, sheet.board, evening.id, evening.board), strict=True))

    return run_instantly(make())


@settings(fuzz, max_examples=fuzz.max_examples // 3)
@given(requests([each for each in get_args(GuestRequest) if each is not OpenChannel]), KINDS)
@example({"type": "rulebook", "rules": {"\ud83d": 1}, "players": 2}, "table")
def test_a_guests_call_is_answered_or_refused_and_stores_nothing(store, links, tmp_path, call, kind):
    async def scenario():
        async with LocalRooms(store) as rooms:
            return await HostPhone(Service(rooms.registry), rooms, tmp_path).ask((kind, links[kind]), call)

    before = store.read(lambda db: db.total_changes)
    end, data = run_instantly(scenario())[-1]
    assert end == "end" or json.loads(data)["code"] not in ("worker", "storage")
    assert store.read(lambda db: db.total_changes) == before


KEYS = Inbox("").keys
SERVICE = "fcm.googleapis.com", "web.push.apple.com", "a.notify.windows.com"
PATH = pieced(*"/.:@?#%\\ \n", "443", "%2f", "send", "。", "cards.test")
SUBSCRIPTIONS = st.fixed_dictionaries(
    {
        "endpoint": st.builds(
            "https://{}{}{}/{}".format, st.just("") | PATH, st.sampled_from(SERVICE), st.just("") | PATH, PATH
        ),
        "p256dh": st.just(KEYS["p256dh"]) | st.text("AB-_4", min_size=87, max_size=87),
        "auth": st.builds(KEYS["auth"].__add__, st.sampled_from(["", "==", "\n"])),
        "zone": pieced("Europe", "Berlin", "UTC", "/", "..", "zone.tab", "posix", "__init__.py", "tzdata.zi"),
        "utc_offset": st.integers(-901, 901),
    }
)


@fuzz
@given(SUBSCRIPTIONS, st.dictionaries(st.sampled_from(Subscribe.__struct_fields__), VALUES, max_size=1))
def test_a_push_subscription(sound, changes):
    """Nothing is sent."""
    with refused_clearly(Refused):
        request = read(json.dumps({"type": "subscribe"} | sound | changes), Subscribe)
        assert read(encode(request), Subscribe) == request
        if is_known_service(request.endpoint):
            url = URL(request.endpoint, encoded=True)
            assert (url.scheme, url.port, url.user) == ("https", 443, None)
            assert url.raw_host == SERVICE[0] or url.raw_host.endswith((".push.apple.com", ".notify.windows.com"))
        assert 0 <= by_day(1.8e9, zone_of(request.zone, request.utc_offset)) - 1.8e9 <= 11 * 3600
        usable = asyncio.run(Sender().can_encrypt_for(Target(request.endpoint, request.p256dh, request.auth)))
        assert usable == (request.p256dh == KEYS["p256dh"])


@settings(fuzz, max_examples=fuzz.max_examples // 3)
@given(st.lists(pieced("Ann", "\u200d", "\u3164", "\u0301", "🇩🇪", " ", "1") | TEXT | VALUES, min_size=1, max_size=4))
def test_a_tables_title_is_refused_or_stored_as_shown(store, titles):
    async def scenario():
        async with LocalRooms(store) as rooms:
            ann = await rooms.new_table()
            for title in titles:
                before = ann.latest["table"]["title"]
                ann.latest.pop("refused", None)
                await ann.send("title", title=title)
                shown = ann.latest["table"]["title"]
                assert "refused" not in ann.latest or shown == before
                assert shown is None or (0 < len(shown) <= MAX_NAME and printable(shown).strip() == shown)
        async with LocalRooms(store) as rooms:
            assert (await rooms.visit("table", ann.link)).latest["table"]["title"] == shown

    run_instantly(scenario())
