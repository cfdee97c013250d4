"""A state machine of people, their devices, tables, sheets and tournaments.

The model is told only what each person does. After every step, all that the rooms sent and stored must agree with it.
"""

import asyncio
import secrets

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from harness.databases import files_with
from harness.rights_checks import RightsChecks
from harness.rights_evenings import EveningSteps
from harness.rights_model import DAY, DEVICES, PICK, RULES, Link, Room, Seat, pick
from harness.rights_phones import PhoneSteps
from harness.rights_settings import SettingSteps
from thirtyone.protocol import player as ask
from thirtyone.protocol.calls import NewTable
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.sheet import Setup
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import grants, subscriptions
from thirtyone.table.changes import new_table

MORE = None, "slow", "evening", "two organisers", "phone"


class Rights(SettingSteps, EveningSteps, PhoneSteps, RightsChecks):
    @initialize(guests=st.integers(0, 2), played=st.booleans(), shares=st.booleans(), more=st.sampled_from(MORE))
    def a_family_and_its_sheet(self, guests, played, shares, more=None):
        if more == "phone":
            self.on_phone = True
            self.restart()
        self.open_table(0)
        self.open_sheet(0)
        for guest in range(1, 1 + guests):
            self.join(guest, 0, None)
        if more == "phone":
            self.join(-1, 0, None)
        if played:
            self.start(0)
            self.finish(0)
        if shares:
            self.share_device(1, 0)
        if more == "slow":
            self.join(1, 0, None)
            self.set_timer(0, 0, DAY)
            self.name_table(0, 0)
            self.start(0)
            self.all_but_one_go_away(1)
        if more in ("evening", "two organisers"):
            self.open_evening(0)
            self.hand_out_sheets(0)
            self.open_link(1, 0, True)
        if more == "two organisers":
            self.make_link(0, 2, 0)
            self.open_link(2, 0, True)

    @rule(who=PICK)
    def open_table(self, who):
        device, name, secret = pick(self.devices, who), self.new_name(), secrets.token_hex(16)
        if self.has_space:
            table = new_table(NewTable(name, secret, RULES), 1)
            self.run(self.local.registry.add(table, secret, device.cookie))
            self.rooms.append(room := Room("table", table.id, seats={0: Seat(name, device.person)}))
            device.secrets[room] = secret
            self.client(device, room)

    @rule(who=PICK)
    def open_sheet(self, who):
        device, secret = pick(self.devices, who), secrets.token_hex(16)
        if self.has_space:
            # A friend on the sheet has the name under which the keeper once played.
            at_table = [seat.name for room in self.rooms for seat in room.seats.values() if seat.owner is device.person]
            sheet = Sheet.new(Setup(names := (self.new_name(), *at_table[:1], self.new_name())))
            self.run(self.local.registry.add(sheet, secret, device.cookie))
            self.rooms.append(room := Room("sheet", sheet.id, names, [device.person]))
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

    @rule(who=PICK, where=PICK)
    def the_last_one_there_takes_charge(self, who, where):
        self.all_but_one_go_away(who)
        self.let_a_bot_stand_in(who, where, 0)
        self.name_table(who, where)
        self.set_timer(who, where, DAY)

    @rule()
    def a_week_passes(self):
        self.later += 7 * DAY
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
            self.count_finished_games()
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
            # The turn may have run out, which a sleeping table notices when someone comes.
            self.client(devices[0], room)
            if self.stored(room).position != table.position:
                continue
            legal = table.game.view(table.game.turn).legal_moves
            move = next(each for each in ("knock", "pass", *legal) if each in legal)
            stamp = {"id": secrets.token_hex(4), "game": table.roster.game_number, "position": table.position}
            assert self.send(devices[0], room, "move", move=move, **stamp), "a player cannot move in their own seat"

    @rule(who=PICK, where=PICK, whom=PICK)
    def make_link(self, who, where, whom):
        device, room = pick(self.devices, who), pick(self.rooms, where)
        if room is None:
            return
        member = pick(room.seats, whom)
        kind, fields = ("key", {}) if room.kind != "table" else ("hand_back", {"member": member or 0})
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
        allowed = link.live and (room.kind != "table" or final or self.may_vouch(room, link.maker, link.member))
        worked = self.send(device, room, "redeem", key=link.key, preview=not tap)
        if allowed and not room.has(person) and (room.kind != "table" or link.member in room.seats):
            assert worked, "a good link does not work"
        if not (worked and tap) or has_it:
            return
        assert allowed, "a link gave what it should not"
        link.live = False
        device.keys.append((room, link.key))
        if room.kind != "table":
            room.keepers.append(person)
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
            keeps = device.person in room.keepers and not room.evening
            allowed = keeps or (room.kind == "table" and self.is_host(room, device.person))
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
        other.keys.append((None, key))
        before = {room: self.stored(room) for room in self.rooms}
        loses_a_game = self.devices_of(old) == [device] and any(
            table and table.in_play and room.has(new) and room.member_of(old) in table.roster.seats
            for room, table in before.items()
        )
        try:
            assert self.about_me(device, ask.UseLink(key, confirm=True)).mine
        except Refused:
            assert loses_a_game, "a good personal link does not work"
            return
        assert not loses_a_game, "a personal link took someone out of a game"
        device.keys.append((None, key))
        device.person, device.endpoint = new, None
        if self.devices_of(old):
            device.keys = [(None, key)]
            return
        new.games |= old.games
        for link in self.links:
            link.maker = new if link.maker is old else link.maker
        for room in self.rooms:
            room.keepers = [*dict.fromkeys(new if each is old else each for each in room.keepers)]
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
    def free_device(self, who):
        device = pick(self.devices[:DEVICES], who)
        person, own_key = device.person, self.about_me(device, ask.AskLink()).key
        try:
            self.about_me(device, ask.SignOut())
        except Refused:
            assert self.devices_of(person) == [device], "a device cannot be signed out"
            return
        assert self.devices_of(person) != [device], "someone has lost their last device"
        # The unused links to the player's rooms go on working.
        device.keys = [(None, own_key), *((room, key) for room, key in device.keys if room is None)]
        self.cut_devices(person, [device])

    @rule(who=PICK)
    def erase(self, who):
        device = pick(self.devices[:DEVICES], who)
        person, before = device.person, {room: self.stored(room) for room in self.rooms}
        # They say that they are the first name on each sheet.
        offered = [dict(room.names) for room in self.about_me(device, ask.AskNames()).rooms]
        firsts = {room.names[0] for room in self.rooms if person in room.keepers and room.is_plain_sheet}
        chosen = tuple(name_id for names in offered for name_id, name in names.items() if name in firsts)
        assert self.about_me(device, ask.Erase(chosen)).complete
        self.cut(person, self.devices_of(person))
        erased = {*firsts, device.endpoint}
        for room in list(self.rooms):
            self.stored_before, member = before[room], room.member_of(person)
            if person in room.keepers:
                room.keepers.remove(person)
                if room.is_plain_sheet:
                    room.names = (None, *room.names[1:])
                if not room.keepers and not room.evening:
                    erased |= {*room.names, room.title}
                    self.forget_room(room)
            elif member is not None:
                self.unseat(room, member)
            for seat in (*room.seats.values(), *room.left):
                seat.former = [(None if each is person else each, shared) for each, shared in seat.former]
                if seat.owner is person:
                    erased.add(seat.name)
                    room.title = None if seat.name in (room.title or "") else room.title
                    seat.name, seat.owner = "Player 1", None
            if room.kind == "table" and self.stored(room) is None:
                assert not room.seats, "an erasure deleted another person's table"
                self.forget_room(room)
        for room in self.rooms:
            erased -= {*room.names, *(seat.name for seat in (*room.seats.values(), *room.left))}
        assert not files_with(self.folder, *erased - {None, "Player 1"}), "an erased name is still in a file"
