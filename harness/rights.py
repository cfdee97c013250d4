"""A state machine of people, their devices, tables and sheets.

The model is told only what each person does. After every step, all that the rooms sent and stored must agree with it.
"""

import asyncio
import secrets
from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from harness.databases import files_with
from harness.rights_model import DEVICES, Link, RightsModel, Room, Seat, pick
from thirtyone.protocol import player as ask
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.sheet import Setup
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import grants, leagues, sheets, subscriptions
from thirtyone.table.changes import new_table

WEEK = 7 * 86400
RULES = {"lives": 1, "on_the_bus": False}
PICK = st.integers(0, 11)


class Rights(RightsModel):
    @initialize(guests=st.integers(0, 2), played=st.booleans(), shares=st.booleans())
    def a_family_and_its_sheet(self, guests, played, shares):
        self.open_table(0)
        self.open_sheet(0)
        for guest in range(1, 1 + guests):
            self.join(guest, 0, None)
        if played:
            self.start(0)
            self.finish(0)
        if shares:
            self.share_device(1, 0)

    @rule(who=PICK)
    def open_table(self, who):
        device, name, secret = pick(self.devices, who), self.new_name(), secrets.token_hex(16)
        if len(self.rooms) < 3:
            table = new_table(NewTable(name, secret, RULES), 1)
            self.run(self.local.registry.add(table, secret, device.cookie))
            self.rooms.append(room := Room("table", table.id, seats={0: Seat(name, device.person)}))
            device.secrets[room] = secret
            self.client(device, room)

    @rule(who=PICK)
    def open_sheet(self, who):
        device, secret = pick(self.devices, who), secrets.token_hex(16)
        if len(self.rooms) < 3:
            # A friend on the sheet has the name under which the keeper once played.
            at_table = [seat.name for room in self.rooms for seat in room.seats.values() if seat.owner is device.person]
            sheet = Sheet.new(Setup(names := (self.new_name(), *at_table[:1], self.new_name())))
            self.run(self.local.registry.add(sheet, secret, device.cookie))
            self.rooms.append(room := Room("sheet", sheet.id, names, {device.person}))
            device.secrets[room] = secret

    @rule(who=PICK, where=PICK, as_leaver=st.none() | PICK)
    def join(self, who, where, as_leaver):
        device, room = pick(self.devices, who), self.table(where)
        if room is None or room.has(device.person):
            return
        name = pick(room.left, as_leaver).name if as_leaver is not None and room.left else self.new_name()
        if self.send(device, room, "join", name=name):
            room.seats[device.clients[room].latest["table"]["you"]] = Seat(name, device.person)

    @rule(who=PICK, where=PICK)
    def share_device(self, who, where):
        device, room, name = pick(self.devices, who), self.table(where), self.new_name()
        if room and len(room.seats) < 6 and self.send(device, room, "add_person", name=name):
            room.seats[self.stored(room).roster.next_id - 1] = Seat(name, None, room.member_of(device.person))

    @rule(who=PICK, where=PICK)
    def visit(self, who, where):
        if room := pick(self.rooms, where):
            device = pick(self.devices, who)
            for seat in range(3 * (room.kind == "table" and room.has(device.person))):
                self.send(device, room, "look", seat=seat)
            self.client(device, room)

    @rule(stays=PICK)
    def all_but_one_go_away(self, stays):
        for device in self.devices:
            for room in self.rooms:
                if device is not pick(self.devices, stays):
                    self.hang_up(device, room)
                else:
                    self.client(device, room)
        self.run(asyncio.sleep(50))

    @rule()
    def a_week_passes(self):
        self.later += WEEK
        for seat in (seat for room in self.rooms for seat in room.seats.values()):
            seat.former = []

    @rule()
    def restart(self):
        self.stop_server()
        self.start_server()

    @rule(where=PICK)
    def start(self, where):
        room = self.table(where)
        if room is None or self.stored(room).in_play or not all(room.device_seat(each).owner for each in room.seats):
            return
        hosts = [self.devices_of(room.device_seat(member).owner) for member in room.seats]
        if all(hosts):
            for devices in hosts:
                self.client(devices[0], room)
            table = self.stored(room)
            if room.seats and self.send(
                self.devices_of(room.seats[table.roster.host].owner)[0], room, "start", after=table.roster.game_number
            ):
                room.playing = dict(room.seats)
                for seat in room.seats.values():
                    seat.partners |= set(room.seats.values())

    @rule(where=PICK)
    def finish(self, where):
        room = self.table(where)
        while room and (table := self.stored(room)).in_play:
            mover = table.mover
            if mover.id not in room.seats:
                if not room.seats or not (devices := self.devices_of(pick(room.seats.values(), 0).owner)):
                    return
                self.client(devices[0], room)
                for client in (device.clients[room] for device in self.devices if room in device.clients):
                    self.run(client.send("read", game=table.roster.game_number, rounds=999))
                self.run(asyncio.sleep(5))
                continue
            if not (devices := self.devices_of(room.device_seat(mover.id).owner)):
                return
            move = "knock" if "knock" in table.game.view(table.game.turn).legal_moves else "pass"
            stamp = {"id": secrets.token_hex(4), "game": table.roster.game_number, "position": table.position}
            assert self.send(devices[0], room, "move", move=move, **stamp), "a player cannot move in their own seat"

    @rule(who=PICK, where=PICK, whom=PICK)
    def make_link(self, who, where, whom):
        device, room = pick(self.devices, who), pick(self.rooms, where)
        if room is None:
            return
        member = pick(room.seats, whom)
        kind, fields = ("key", {}) if room.kind == "sheet" else ("hand_back", {"member": member or 0})
        if self.send(device, room, kind, **fields):
            allowed = device.person in room.keepers or self.may_vouch(room, device.person, member)
            assert allowed, "someone made a link to what is not theirs to give"
            latest = device.clients[room].latest
            self.add_link(
                Link(room, latest["key"]["key"] if member is None else latest["claim"]["claim"], device.person, member)
            )
            device.keys.append((room, self.links[-1].key))
        else:
            assert device.person not in room.keepers, "a keeper cannot make a link"

    def add_link(self, link):
        self.end_links(lambda old: link.member is not None and (old.room, old.member) == (link.room, link.member))
        self.links.append(link)

    @rule(where=PICK)
    def make_recovery_link(self, where):
        if (room := self.table(where)) and (host := self.stored(room).roster.host) is not None:
            self.add_link(Link(room, self.store.write(grants.issue, None, room.id, host), None, host))
            for device in self.devices_of(room.seats[host].owner):
                device.keys.append((room, self.links[-1].key))

    @rule(who=PICK, which=PICK, tap=st.booleans())
    def open_link(self, who, which, tap):
        device, link = pick(self.devices, who), pick(reversed(self.links), which)
        if link is None or link.room not in self.rooms:
            return
        self.client(device, link.room)
        room, person, self.stored_before = link.room, device.person, self.stored(link.room)
        has_it = person in room.keepers or (link.member is not None and room.member_of(person) == link.member)
        final = link.maker is None or (room.kind == "table" and self.is_host(room, link.maker))
        allowed = link.live and (room.kind == "sheet" or final or self.may_vouch(room, link.maker, link.member))
        worked = self.send(device, room, "redeem", key=link.key, preview=not tap)
        if allowed and not room.has(person) and (room.kind == "sheet" or link.member in room.seats):
            assert worked, "a good link does not work"
        if not (worked and tap) or has_it:
            return
        assert allowed, "a link gave what it should not"
        link.live = False
        device.keys.append((room, link.key))
        if room.kind == "sheet":
            room.keepers.add(person)
            return
        seat, loser = room.seats[link.member], room.device_seat(link.member).owner
        if final:
            seat.former = []
        elif loser and loser is not link.maker:
            seat.former.append((loser, seat.holder is not None))
        self.move_seat(room, link.member, person)

    @rule(who=PICK, where=PICK, whom=PICK)
    def take_back(self, who, where, whom):
        device, room = pick(self.devices, who), self.table(where)
        if room is None or not room.seats:
            return
        member = pick([each for each, seat in room.seats.items() if seat.former] or room.seats, whom)
        right = next((each for each in room.seats[member].former if each[0] is device.person), None)
        self.stored_before = self.stored(room)
        if self.send(device, room, "take_back", member=member):
            assert right, "someone took a seat that was not theirs"
            self.give_back(room, member, *right)
        else:
            assert not right, "a seat cannot be taken back"

    @rule(who=PICK, where=PICK, whom=st.none() | PICK)
    def leave_or_remove(self, who, where, whom):
        device, room = pick(self.devices, who), self.table(where)
        if room is None or not room.seats:
            return
        own, host, self.stored_before = (
            room.member_of(device.person),
            self.is_host(room, device.person),
            self.stored(room),
        )
        member = own if whom is None and own is not None else pick(room.seats, whom or 0)
        if self.send(device, room, "remove", member=member):
            mine = member == own or (room.seats[member].holder == own and not room.seats[own].former)
            assert mine or host, "someone who is not the host removed another"
            if not mine:
                room.seats[member].former = []
            self.unseat(room, member)

    @rule(who=PICK, where=PICK)
    def delete(self, who, where):
        device, room = pick(self.devices, who), pick(self.rooms, where)
        if room:
            allowed = device.person in room.keepers or (room.kind == "table" and self.is_host(room, device.person))
            assert self.send(device, room, "delete") == allowed, "deleting went by the wrong rights"
            if allowed:
                self.forget_room(room)

    @rule(who=PICK, whose=PICK)
    def add_device(self, who, whose):
        device, other = pick(self.devices[:DEVICES], who), pick(self.devices[:DEVICES], whose)
        old, new = device.person, other.person
        if old is new:
            return
        key = self.about_me(other, ask.AskLink()).key
        for each in device, other:
            each.keys.append((None, key))
        before = {room: self.stored(room) for room in self.rooms}
        assert self.about_me(device, ask.UseLink(key, confirm=True)).mine
        device.person, device.endpoint = new, None
        if self.devices_of(old):
            device.keys = [(None, key)]
            return
        new.games |= old.games
        for link in self.links:
            link.maker = new if link.maker is old else link.maker
        for room in self.rooms:
            room.keepers = {new if each is old else each for each in room.keepers}
            twin, kept, self.stored_before = room.member_of(old), room.member_of(new), before[room]
            if twin is not None and kept is not None:
                self.absorb(room, *((kept, twin) if room.seats[kept].former else (twin, kept)))
            if room.member_of(old) is not None:
                self.end_links(lambda link, room=room: (link.room, link.member) == (room, room.member_of(old)))
            for seat in (*room.seats.values(), *room.left):
                seat.owner = new if seat.owner is old else seat.owner
                formers = [(new if person is old else person, shared) for person, shared in seat.former]
                seat.former = [each for each in formers if each[0] is None or each[0] is not seat.owner]

    @rule(who=PICK)
    def subscribe(self, who):
        device = pick(self.devices[:DEVICES], who)
        target = subscriptions.Target(f"https://push.test/{secrets.token_hex(8)}", "key", "auth")
        subscription = subscriptions.Subscription(target, "https://cards.test", "en", "UTC", 0)
        self.store.write(subscriptions.subscribe, hashed(device.cookie), subscription)
        device.endpoint = target.endpoint

    @rule(who=PICK)
    def sign_out(self, who):
        device = pick(self.devices[:DEVICES], who)
        # The first call gives a cookie its player.
        self.about_me(device, ask.AskLink())
        self.about_me(device, ask.AskLink(sign_out=True))
        self.cut(device.person, [each for each in self.devices_of(device.person) if each is not device])

    @rule(who=PICK)
    def erase(self, who):
        device = pick(self.devices[:DEVICES], who)
        person, before = device.person, {room: self.stored(room) for room in self.rooms}
        # They say that they are the first name on each sheet.
        offered = [dict(room.names) for room in self.about_me(device, ask.AskNames()).rooms]
        firsts = {room.names[0] for room in self.rooms if person in room.keepers}
        chosen = tuple(name_id for names in offered for name_id, name in names.items() if name in firsts)
        assert self.about_me(device, ask.Erase(chosen)).complete
        self.cut(person, self.devices_of(person))
        erased = {*firsts, device.endpoint}
        for room in list(self.rooms):
            self.stored_before, member = before[room], room.member_of(person)
            if person in room.keepers:
                room.keepers.remove(person)
                room.names = (None, *room.names[1:])
                if not room.keepers:
                    self.forget_room(room)
            elif member is not None:
                self.unseat(room, member)
            for seat in (*room.seats.values(), *room.left):
                seat.former = [(None if each is person else each, shared) for each, shared in seat.former]
                if seat.owner is person:
                    erased.add(seat.name)
                    seat.name, seat.owner = "Player 1", None
            if room.kind == "table" and self.stored(room) is None:
                assert not room.seats, "an erasure deleted another person's table"
                self.forget_room(room)
        for room in self.rooms:
            erased -= {*room.names, *(seat.name for seat in (*room.seats.values(), *room.left))}
        assert not files_with(self.folder, *erased - {None, "Player 1"}), "an erased name is still in a file"

    # What must hold after each step.

    @invariant()
    def all_is_well(self):
        self.count_finished_games()
        self.nobody_sees_anothers_hand()
        self.a_device_that_was_cut_off_can_do_nothing()
        self.what_others_stored_is_unchanged()
        for device in self.devices[:DEVICES]:
            found = self.store.read(subscriptions.find, hashed(device.cookie))
            assert bool(found) == bool(device.endpoint), "the wrong devices have subscriptions"

    def count_finished_games(self):
        for room in self.rooms:
            if room.playing and not (table := self.stored(room)).in_play:
                for member, seat in room.playing.items():
                    room.counted.append((table.roster.game_number, seat))
                    if seat.owner:
                        seat.owner.games.add((room.id, table.roster.game_number, member))
                room.playing = {}

    def nobody_sees_anothers_hand(self):
        for device in self.devices:
            for room, client in device.clients.items():
                frames, client.frames = client.frames, []
                if client.guest.dismissal:
                    assert not room.has(device.person), "a device was sent away from its own place"
                elif room.kind == "sheet":
                    assert client.latest["sheet"]["keeper"] == room.has(device.person), "the wrong device keeps a sheet"
                else:
                    member = room.member_of(device.person)
                    assert client.latest["table"]["you"] == member, "a device has the wrong seat"
                    table, hands = client.latest["table"], room.hands_of(device.person)
                    views = [frame for frame in frames if frame.get("hand") and frame["game"] == table["game"]]
                    seen = {table["seats"][view["seat"]] for view in views}
                    assert seen <= hands | client.hands, "a device saw a hand that is not its own"
                    client.hands = hands

    def a_device_that_was_cut_off_can_do_nothing(self):
        while self.cut_off:
            ghost = self.cut_off.pop()
            for room, secret in [*ghost.secrets.items(), *ghost.keys]:
                if room is None:
                    with suppress(Refused):
                        self.about_me(ghost, ask.UseLink(secret))
                        raise AssertionError("a device that was cut off has a personal link that works")
                for cookie in (ghost.cookie, None) if room in self.rooms else ():
                    client = self.run(self.local.visit(room.kind, room.id, secret, cookie, claim=secret))
                    frame = client.latest[room.kind]
                    assert frame.get("you") is None and not frame.get("keeper"), "a device that was cut off got in"
                    self.run(client.aclose())
            assert not self.about_me(ghost, ask.AskGames()).games, "a device that was cut off has the games"
            self.about_me(ghost, ask.Erase())

    def what_others_stored_is_unchanged(self):
        for room in self.rooms:
            if room.kind == "sheet":
                names = self.store.read(sheets.read_sheet, room.id).ledger.players
                assert [name if own else None for name, own in zip(names, room.names, strict=True)] == [*room.names], (
                    "a name on a sheet has changed"
                )
                continue
            present = {each.id: (each.name, each.device_of) for each in self.stored(room).present}
            assert present == {member: (seat.name, seat.holder) for member, seat in room.seats.items()}, (
                "someone has lost their seat or their name"
            )
            games = {row.member: row.games for row in self.store.read(leagues.table_league, room.id, None).standings}
            for member, seat in room.seats.items():
                theirs = {game for game, each in room.counted if each.is_same_as(seat)}
                assert games[member] == len(theirs), "the league counts the wrong games for someone"
        for device in self.devices[:DEVICES]:
            found = self.about_me(device, ask.AskGames())
            assert found.more or len(found.games) == len(device.person.games), "someone has the wrong finished games"
            listed = {room.id for room in self.about_me(device, ask.AskRooms()).rooms if not room.seat_moved}
            assert listed == {room.id for room in self.rooms if room.has(device.person)}, "a start screen is wrong"
