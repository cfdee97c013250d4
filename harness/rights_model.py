"""The model behind `harness.rights`: people, devices, rooms and links, and who may have what."""

import asyncio
import secrets
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from harness.host_phone import HostPhone
from harness.local import InstantLoop, LocalRooms, deliver
from thirtyone.language import ENGLISH
from thirtyone.rooms.limits import Limits
from thirtyone.rooms.service import Service
from thirtyone.standalone import program
from thirtyone.storage import tables
from thirtyone.storage.store import Store

DEVICES = 4  # that have a cookie
DAY = 86400
RULES = {"lives": 1, "on_the_bus": False}
PICK = st.integers(0, 11)


@dataclass(eq=False)
class Person:
    games: set = field(default_factory=set)  # each is a table's id, a game's number and a member


@dataclass(eq=False)
class Device:
    person: Person
    cookie: str | None  # a program has none
    secrets: dict = field(default_factory=dict)
    keys: list = field(default_factory=list)  # of the links that it has made or used, each with its room
    clients: dict = field(default_factory=dict)
    endpoint: str | None = None  # of its push subscription
    by_phone: bool = False  # it is a guest of another phone, and has no cookie


@dataclass(eq=False)
class Seat:
    name: str
    owner: Person | None
    holder: int | None = None  # the seat whose device it shares
    partners: set = field(default_factory=set)
    former: list = field(default_factory=list)  # who may take it back

    def is_same_as(self, other):
        return self is other or (self.owner is not None and (self.owner, self.name) == (other.owner, other.name))


@dataclass(eq=False)
class Room:
    kind: str
    id: str
    names: tuple = ()  # on a sheet or in a tournament
    keepers: list = field(default_factory=list)  # the earliest first
    seats: dict = field(default_factory=dict)
    left: list = field(default_factory=list)  # the seats of those who have left
    playing: dict = field(default_factory=dict)  # the seats for which the game in play will count
    counted: list = field(default_factory=list)  # each game's number, with a seat for which it has counted
    title: str | None = None
    timer: int = 0
    board: str | None = None  # a tournament's projector
    stages: int = 0  # how many draws a tournament has had, or had had when this sheet was made
    evening: "Room | None" = None  # the tournament to which a sheet belongs
    rounds: int = 0  # on a sheet

    @property
    def is_plain_sheet(self):
        return self.kind == "sheet" and not self.evening

    def member_of(self, person):
        return next((member for member, seat in self.seats.items() if seat.owner is person), None)

    def device_seat(self, member):
        seat = self.seats[member]
        return seat if seat.holder is None else self.seats[seat.holder]

    def aliases(self, seat):
        return [each for each in (seat, *self.left) if each.is_same_as(seat)]

    def hands_of(self, person):
        own = self.member_of(person)
        return {member for member, seat in self.seats.items() if own is not None and own in (member, seat.holder)}

    def has(self, person):
        return person in self.keepers or self.member_of(person) is not None


@dataclass
class Link:
    room: Room
    key: str
    maker: Person | None
    member: int | None
    live: bool = True


def pick(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


class RightsModel(RuleBasedStateMachine):
    """Real rooms with no server, beside the model's own account of them."""

    def __init__(self):
        super().__init__()
        self.stack, self.numbers, self.visits, self.later = ExitStack(), count(100), count(), 0
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        now = time.time
        self.stack.enter_context(patch("time.time", lambda: now() + self.later))
        self.runner = self.stack.enter_context(asyncio.Runner(loop_factory=InstantLoop))
        self.devices = [Device(Person(), secrets.token_hex(16)) for _ in range(DEVICES)] + [Device(Person(), None)]
        self.devices.append(Device(Person(), None, by_phone=True))
        # The first device is that phone's own page.
        self.devices[0].cookie = program.COOKIE
        self.stack.enter_context(patch.object(program, "LIMITS", Limits(message_burst=10**6)))
        self.rooms, self.links, self.cut_off = [], [], []
        self.stored_before = None  # the table as it was before the step
        self.on_phone = False
        self.start_server()

    def teardown(self):
        self.stop_server()
        self.stack.close()

    def start_server(self):
        self.store = Store(self.folder)
        self.local = LocalRooms(self.store, on_phone=self.on_phone)
        self.service = Service(self.local.registry)
        self.players, self.phone = self.service.players, HostPhone(self.service, self.local, self.folder)

    def stop_server(self):
        self.run(self.local.aclose())
        self.store.__exit__()
        for device in self.devices:
            device.clients.clear()

    def run(self, work):
        result = self.runner.run(work)
        self.runner.run(deliver())
        return result

    def new_name(self):
        return f"Name{next(self.numbers)}"

    def about_me(self, device, request):
        return self.run(self.players.answer(request, device.cookie, ENGLISH, None))

    def client(self, device, room):
        if room not in device.clients or device.clients[room].guest.dismissal:
            self.hang_up(device, room)
            secret = device.secrets.setdefault(room, secrets.token_hex(16))
            if device.by_phone:
                # It has the key to this room, and always names another.
                other = pick([each for each in self.rooms if each is not room], next(self.visits)) or room
                visit = self.phone.visit((room.kind, room.id), (other.kind, other.id), secret)
            else:
                visit = self.local.visit(room.kind, room.id, secret, device.cookie)
            device.clients[room] = self.run(visit)
            assert room.kind in device.clients[room].latest, "a device did not reach the room of its link"
            device.clients[room].hands = room.hands_of(device.person)
            self.end_deputies_links(device.person, room)
        return device.clients[room]

    def end_deputies_links(self, person, room):
        if room.kind == "table" and room.has(person):
            seats = set(room.seats) if self.is_host(room, person) else room.hands_of(person)
            trusted = None, person, room.seats[self.stored(room).roster.host].owner
            self.end_links(lambda link: link.room is room and link.member in seats and link.maker not in trusted)

    def hang_up(self, device, room):
        if room in device.clients:
            self.run(device.clients.pop(room).aclose())

    def send(self, device, room, kind, **fields):
        """Send a request, and return whether it was carried out."""
        client = self.client(device, room)
        client.latest.pop("refused", None)
        self.run(client.send(kind, **fields))
        return client.latest.get("refused", {"code": "no_table"})["code"] == "no_table"

    def stored(self, room):
        return self.store.read(tables.load_table, room.id, "browser")

    def table(self, number):
        return pick((room for room in self.rooms if room.kind == "table"), number)

    @property
    def has_space(self):
        return sum(room.kind == "table" or room.is_plain_sheet for room in self.rooms) < 3

    def sheets_of(self, evening):
        return [room for room in self.rooms if room.evening is evening]

    def devices_of(self, person):
        return [device for device in self.devices if device.person is person]

    def is_host(self, room, person):
        member = room.member_of(person)
        return member is not None and member == self.stored(room).roster.host and not room.seats[member].former

    def may_vouch(self, room, person, member):
        giver = room.member_of(person)
        if giver is None or member not in room.seats or room.seats[giver].former:
            return False
        seat = room.seats[member]
        met = any(other.is_same_as(room.seats[giver]) for each in room.aliases(seat) for other in each.partners)
        return self.is_host(room, person) or giver in (member, seat.holder) or met

    def unseat(self, room, member):
        """Take a member off the table with those who share their device, or return a seat that is on probation."""
        seat = room.seats[member]
        if formers := [(person, shared) for person, shared in seat.former if person]:
            person, shared = formers[-1]
            if shared or room.member_of(person) is None:
                self.give_back(room, member, person, shared)
            else:
                seat.owner = None
            return
        out = self.stored_before.game.view(None).out if self.stored_before.in_play else ()
        for each in [each for each, other in room.seats.items() if member in (each, other.holder)]:
            room.left.append(room.seats.pop(each))
            if self.stored_before.seat_of(each) not in out:
                room.playing.pop(each, None)

    def absorb(self, room, twin, kept):
        if not room.seats[twin].former:
            for seat in room.seats.values():
                seat.holder = kept if seat.holder == twin else seat.holder
        self.unseat(room, twin)

    def move_seat(self, room, member, person):
        if (twin := room.member_of(person)) is not None:
            self.absorb(room, twin, member)
        seat = room.seats[member]
        for other in room.seats.values():
            other.former = [
                (person if shared and seat.owner and each is seat.owner else each, shared)
                for each, shared in other.former
            ]
        seat.owner, seat.holder, seat.former = person, None, [each for each in seat.former if each[0] is not person]
        self.end_links(lambda link: (link.room, link.member) == (room, member))

    def give_back(self, room, member, person, shared):
        seat, holder = room.seats[member], room.member_of(person)
        del seat.former[seat.former.index((person, shared)) :]
        if shared and holder is not None:
            for other in room.seats.values():
                other.holder = holder if other.holder == member else other.holder
            seat.owner, seat.holder = None, holder
            self.end_links(lambda link: (link.room, link.member) == (room, member))
        else:
            self.move_seat(room, member, person)

    def end_links(self, which):
        for link in filter(which, self.links):
            link.live = False

    def cut(self, person, devices):
        self.end_links(lambda link: link.maker is person or link.member == link.room.member_of(person) is not None)
        self.cut_devices(person, devices)

    def cut_devices(self, person, devices):
        """Note that devices were cut off. Each goes on as a stranger, and its copy tries all that it had."""
        for device in devices:
            self.cut_off.append(Device(Person(), device.cookie, dict(device.secrets), list(device.keys)))
            for room, client in device.clients.items():
                assert client.guest.dismissal or not room.has(person), "a device that was cut off is still connected"
            device.person, device.cookie = Person(), secrets.token_hex(16)
            device.secrets, device.keys, device.endpoint = {}, [], None
            for room in list(device.clients):
                self.hang_up(device, room)

    def forget_room(self, room):
        for each in {room, *self.sheets_of(room)} & {*self.rooms}:
            self.rooms.remove(each)
            for device in self.devices:
                self.hang_up(device, each)
