"""Who is notified and when, on an event loop that never waits. Each scenario begins at noon."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from math import inf
from unittest.mock import patch

import pytest

from harness.local import LocalRooms, run_instantly
from thirtyone.language import language_for
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.push import Subscribe
from thirtyone.protocol.table import Settings
from thirtyone.push import notifier
from thirtyone.push.night import by_day, zone_of
from thirtyone.push.sender import Delivery
from thirtyone.storage import alarms
from thirtyone.storage.store import Store
from thirtyone.table.changes import new_table

HOUR, DAY = 3600, 86400
NOON = datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp()
TURN = "It is your turn."


class Family:
    """Ann's and Ben's devices. It is also the sender, and keeps what each is sent."""

    def __init__(self, store):
        self.store, self.outcomes, self.delay = store, [], 0
        self.sent = {"Ann": [], "Ben": []}

    async def new_key(self):
        return "key"

    async def public_key(self, key):
        return key

    async def can_encrypt_for(self, target):
        return True

    async def send(self, key, push):
        when = datetime.fromtimestamp(self.rooms.registry.scheduler.now(), UTC)
        self.latest, self.push = json.loads(push.data), push
        self.sent[push.target.endpoint.rpartition("/")[2]].append((f"{when:%a %H:%M}", self.latest["body"]))
        await asyncio.sleep(self.delay)
        return self.outcomes.pop(0) if self.outcomes else Delivery.DONE

    def take(self, name):
        taken, self.sent[name] = self.sent[name], []
        return taken

    @asynccontextmanager
    async def server(self):
        async with LocalRooms(self.store) as self.rooms:
            registry = self.rooms.registry
            registry.notifier = notifier.PushNotifier(registry, self)
            self.rooms.callback(asyncio.create_task(registry.notifier.run()).cancel)
            yield await self.rooms.keep_time()

    async def subscribe(self, name, lang="en", zone="UTC"):
        request = Subscribe(f"https://push.test/{name}", "key", "auth", zone, 0)
        await self.rooms.registry.notifier.answer(request, name, language_for(lang), "https://cards.test")

    async def visit(self, name):
        return await self.rooms.visit("table", self.link, cookie=name)

    async def lobby(self, timer, with_ben=True, **options):
        table = new_table(
            NewTable("Ann", secret := secrets.token_hex(16), settings=Settings(timer=timer), **options), 1
        )
        await self.rooms.registry.add(table, secret, "Ann")
        self.link = table.id
        ann, ben = await self.visit("Ann"), await self.visit("Ben")
        if with_ben:
            await ben.send("join", name="Ben")
        await self.subscribe("Ben" if with_ben else "Ann")
        await asyncio.sleep(5)
        return ann, ben

    async def game(self, timer, **options):
        """Return both clients, when it is Ann's turn. Only Ben has subscribed."""
        ann, ben = await self.lobby(timer, **options)
        await ann.send("start", after=0)
        if ben.view["legal_moves"]:
            await play_turn(ben)
        await asyncio.sleep(2)
        return ann, ben


async def play_turn(client):
    await client.move("draw")
    await client.move(next(move for move in client.view["legal_moves"] if "knock" not in move))


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr("thirtyone.push.sender.SERVICES", r"https://push\.test")

    def run(scenario, serving=True):
        async def served():
            async with family.server():
                await scenario(family)

        with Store(tmp_path) as store, patch("time.time", lambda: NOON):
            family = Family(store)
            run_instantly(served() if serving else scenario(family))

    return run


def test_a_turn_and_its_warning_are_each_sent_once_across_restarts_while_the_table_sleeps(run):
    async def scenario(family):
        async with family.server():
            ann, ben = await family.game(DAY)
            await ann.send("title", title="Sundays")
            await ben.aclose()
            await play_turn(ann)
        # The server has stopped before it could send.
        for hours in 1, 20, 2:
            async with family.server() as rooms:
                await asyncio.sleep(hours * HOUR)
                assert len(rooms.registry) == 0
        assert family.take("Ben") == [
            ("Mon 12:00", f"{TURN} Move by 12:00 tomorrow."),
            ("Tue 08:00", f"{TURN} Time is running out. Move by 12:00 today."),
        ]
        assert (family.latest["title"], family.latest["table"], family.latest["waiting"]) == ("Sundays", family.link, 1)
        assert family.push.seconds == pytest.approx(4 * HOUR, abs=60)

    run(scenario, serving=False)


@pytest.mark.parametrize(
    ("hours", "times"),
    [
        (21, ["Tue 09:00", "Tue 19:00"]),
        (3, ["Mon 15:00", "Mon 21:30"]),  # The time is up at three in the night.
        (8.75, ["Mon 20:45"]),
        (9.5, ["Mon 21:30", "Tue 08:00"]),
        (11, ["Tue 08:00", "Tue 09:00"]),
    ],
)
def test_nothing_is_sent_in_the_night(run, hours, times):
    async def scenario(family):
        ann, ben = await family.game(0)
        await asyncio.sleep(hours * HOUR)
        await ann.send("settings", settings={"timer": 12 * HOUR})
        await ben.aclose()
        await play_turn(ann)
        await asyncio.sleep(12 * HOUR - 60)
        assert [time for time, _ in family.take("Ben")] == times

    run(scenario)


def test_what_was_held_back_is_dropped_once_it_is_no_longer_true(run):
    async def scenario(family):
        ann, ben = await family.game(DAY)
        await family.subscribe("Ben", zone="Asia/Tokyo")
        await asyncio.sleep(2 * HOUR)
        await ben.aclose()
        await play_turn(ann)
        await asyncio.sleep(HOUR)
        async with await family.visit("Ben") as ben:
            await play_turn(ben)
        await asyncio.sleep(20 * HOUR)
        assert family.take("Ben") == []

    run(scenario)


def test_the_night_follows_the_clocks_change_and_else_the_browsers_offset():
    evening = datetime(2030, 3, 30, 22, tzinfo=UTC).timestamp()
    assert by_day(evening, zone_of("Europe/Berlin", 60)) == evening + 8 * HOUR
    for unknown in "Nowhere", "../x", "Europe", "\0":
        assert by_day(evening, zone_of(unknown, 60)) == evening + 9 * HOUR


def test_someone_who_saw_their_turn_on_any_device_and_drew_gets_only_the_warning(run):
    async def scenario(family):
        ann, ben = await family.game(3 * DAY)
        await ben.send("visibility", hidden=True)
        async with await family.visit("Ben") as other:
            await play_turn(ann)
            await asyncio.sleep(5)
            await other.move("draw")
        await asyncio.sleep(3 * DAY - 60)
        assert family.take("Ben") == [("Thu 08:00", f"{TURN} Time is running out. Move by 12:00 today.")]

    run(scenario)


@pytest.mark.parametrize(("timer", "reminder"), [(0, TURN), (30, f"{TURN} Time is running out.")])
def test_at_a_quick_table_a_hidden_page_is_told_once_of_each_turn(run, timer, reminder):
    async def scenario(family):
        ann, ben = await family.game(timer)
        await ben.send("visibility", hidden=True)
        await play_turn(ann)
        await asyncio.sleep(25)
        assert [body for _, body in family.take("Ben")] == [TURN]
        await ben.send("visibility", hidden=False)
        await play_turn(ben)
        await play_turn(ann)
        await asyncio.sleep(2)
        await ben.send("visibility", hidden=True)
        await asyncio.sleep(5)
        assert family.take("Ben") == []
        await asyncio.sleep(20 if timer else DAY)
        assert [body for _, body in family.take("Ben")] == [reminder]

    run(scenario)


@pytest.mark.parametrize("timer", [0, DAY])
def test_someone_alone_with_bots_is_told_only_at_a_slow_table(run, timer):
    async def scenario(family):
        ann, _ = await family.lobby(timer, with_ben=False, bots=["steady"] * 3)
        await ann.send("visibility", hidden=True)
        await ann.send("start", after=0)
        await asyncio.sleep(HOUR)
        expected = [("Mon 12:00", f"The game has started. {TURN} Move by 12:00 tomorrow.")]
        assert family.take("Ann") == (expected if timer else [])

    run(scenario)


def test_the_start_and_the_end_are_told_in_the_players_language(run):
    async def scenario(family):
        ann, ben = await family.lobby(DAY, rules={"lives": 1, "on_the_bus": False})
        await family.subscribe("Ben", "de")
        await ben.aclose()
        await ann.send("start", after=0)
        await asyncio.sleep(5)
        [(_, body)] = family.take("Ben")
        assert body.startswith("Das Spiel hat begonnen.") and family.latest["title"] == "Einunddreißig mit Ann"
        await ann.send("stand_in", member=1, on=True)
        while await ann.wait_for_turn():
            await (ann.move("knock") if "knock" in ann.view["legal_moves"] else play_turn(ann))
        await asyncio.sleep(3 * DAY)
        [(_, body)] = family.take("Ben")
        assert ("Ann" in body) == (ann.view["winner"] == 0) and "gewinn" in body
        assert (family.latest["waiting"], family.store.read(alarms.earliest)) == (0, inf)

    run(scenario)


def test_a_device_that_is_passed_round_is_told_whose_turn_it_is(run):
    async def scenario(family):
        ann, ben = await family.lobby(0)
        await ben.send("add_person", name="Cleo")
        await ben.send("sit", seated=False)
        await ben.aclose()
        await ann.send("start", after=0)
        if ann.view["legal_moves"]:
            await play_turn(ann)
        await asyncio.sleep(5)
        assert [body for _, body in family.take("Ben")] == ["The game has started. It is Cleo's turn."]

    run(scenario)


@pytest.mark.parametrize(("failures", "tries"), [(2, 3), (9, 1 + len(notifier.RETRIES))])
def test_a_failing_service_is_tried_again_after_a_restart_but_not_for_ever(run, failures, tries):
    async def scenario(family):
        family.outcomes = [Delivery.TRY_AGAIN] * failures
        async with family.server():
            ann, ben = await family.game(DAY)
            await ben.aclose()
            await play_turn(ann)
            await asyncio.sleep(5)
        async with family.server():
            await asyncio.sleep(9 * HOUR)
        assert len(family.take("Ben")) == tries

    run(scenario, serving=False)


def test_messages_wait_while_too_many_are_in_flight(run, monkeypatch):
    async def scenario(family):
        family.delay = 600
        for _ in range(3):
            ann, ben = await family.game(DAY)
            await ben.aclose()
            await play_turn(ann)
        await asyncio.sleep(500)
        assert len(family.take("Ben")) == 2
        await asyncio.sleep(HOUR)
        assert (len(family.take("Ben")), family.latest["waiting"]) == (1, 3)

    monkeypatch.setattr(notifier, "MOST_IN_FLIGHT", 2)
    run(scenario)
