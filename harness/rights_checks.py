"""What must hold after each step of `harness.rights`."""

from contextlib import suppress

from hypothesis.stateful import invariant

from harness.rights_model import DEVICES, RightsModel
from thirtyone.protocol import player as ask
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused
from thirtyone.storage import evenings, leagues, sheets, subscriptions


class RightsChecks(RightsModel):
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
                elif room.kind != "table":
                    assert client.latest[room.kind]["keeper"] == room.has(device.person), "the wrong device is a keeper"
                    assert not room.evening or room.evening.id not in str(frames), "a table learns the organiser's link"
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
            if room.kind == "evening":
                evening = self.store.read(evenings.read_evening, room.id)
                assert evening, "a tournament is gone"
                stored = tuple(each.name for each in evening.people), evening.title, len(evening.stages)
                assert stored == (room.names, room.title, room.stages), "a tournament has changed"
                found = self.store.read(evenings.sheet_ids, room.id)
                assert {*found} == {each.id for each in self.sheets_of(room)}, "a tournament has the wrong sheets"
                continue
            if room.kind == "sheet":
                ledger = self.store.read(sheets.read_sheet, room.id).ledger
                assert len(ledger.results) == room.rounds, "a sheet has the wrong rounds"
                names = ledger.players
                assert [name if own else None for name, own in zip(names, room.names, strict=True)] == [*room.names], (
                    "a name on a sheet has changed"
                )
                continue
            table = self.stored(room)
            assert (table.roster.title, table.roster.settings.timer) == (room.title, room.timer), "a table has changed"
            present = {each.id: (each.name, each.device_of) for each in table.present}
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
