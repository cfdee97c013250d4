"""The steps of `harness.rights` at a tournament. Its links, sign-outs and erasures are those of any sheet."""

import secrets

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from harness.rights_model import PICK, RULES, Link, RightsModel, Room, pick
from thirtyone.language import ENGLISH
from thirtyone.protocol.calls import NewEvening
from thirtyone.rooms.service import Caller
from thirtyone.storage import evenings

at_an_evening = precondition(lambda machine: machine.evening)


class EveningSteps(RightsModel):
    @property
    def evening(self):
        return next((room for room in self.rooms if room.kind == "evening"), None)

    @precondition(lambda machine: not machine.evening)
    @rule(who=PICK)
    def open_evening(self, who):
        device, secret = pick(self.devices, who), secrets.token_hex(16)
        made = self.run(self.service.call(NewEvening(secret, RULES), Caller(device.cookie, ENGLISH)))
        names = tuple(self.new_name() for _ in range(6))
        self.rooms.append(room := Room("evening", made.id, names, [device.person], board=made.board, stages=1))
        device.secrets[room] = secret
        assert self.organise(device, "enter", names=names) and self.organise(device, "draw")

    @at_an_evening
    @rule(who=PICK)
    def name_evening(self, who):
        if self.organise(pick(self.devices, who), "title", title=(title := self.new_name())):
            self.evening.title = title

    @at_an_evening
    @rule(who=PICK)
    def hand_out_sheets(self, who):
        device, evening = pick(self.devices, who), self.evening
        if not self.organise(device, "sheets"):
            return
        stored = self.store.read(evenings.read_evening, evening.id)
        for each in device.clients[evening].latest["sheets"]["keys"]:
            sheet = next((room for room in self.rooms if room.id == each["sheet"]), None)
            if sheet is None:
                names = stored.names_at(stored.stages[-1].tables[each["table"]])
                self.rooms.append(sheet := Room("sheet", each["sheet"], names, evening=evening, stages=evening.stages))
            self.links.append(Link(sheet, each["key"], device.person, None))
            device.keys.append((sheet, each["key"]))

    @at_an_evening
    @rule(who=PICK)
    def draw_again(self, who):
        device, evening = self.likely_keeper(self.evening, who), self.evening
        if evening.stages == 3:
            return
        for table in range(2 * bool(evening.stages)):
            self.organise(device, "result", stage=evening.stages - 1, table=table, places=[1, 2, 3])
        if self.organise(device, "draw"):
            evening.stages += 1
            for sheet in self.sheets_of(evening):
                self.keep_only(sheet, 0)
            for link in self.links:
                if link.room in self.sheets_of(evening):
                    assert not self.send(device, link.room, "redeem", key=link.key), "a link outlived its draw"

    @at_an_evening
    @rule(who=PICK)
    def take_the_draw_back(self, who):
        evening = self.evening
        if self.organise(pick(self.devices, who), "undo_draw"):
            for sheet in self.sheets_of(evening):
                if sheet.stages == evening.stages:
                    assert not sheet.rounds, "a table's score went with its draw"
                    self.forget_room(sheet)
            evening.stages -= 1

    @at_an_evening
    @rule(who=PICK, where=PICK)
    def keep_a_tables_score(self, who, where):
        sheet = pick(reversed(self.sheets_of(self.evening)), where)
        if sheet is None:
            return
        device = self.likely_keeper(sheet, who)
        assert not self.change(device, sheet, "rename", seat=0, name=self.new_name()), "a table renamed someone"
        fields = {"round": 1} if sheet.rounds else {"outcome": {"losers": [0]}}
        worked = self.change(device, sheet, "undo" if sheet.rounds else "round", **fields)
        assert worked == sheet.has(device.person), "a table's score went by the wrong rights"
        sheet.rounds ^= worked

    @at_an_evening
    @rule(who=PICK, kind=st.sampled_from(["sheets", "key", "undo_draw", "drop_keepers", "delete"]))
    def use_the_projector(self, who, kind):
        """It only reads, even on an organiser's own device."""
        device, evening = pick(self.devices, who), self.evening
        secret = device.secrets.get(evening) or secrets.token_hex(16)
        if device.by_phone:
            client = self.run(self.phone.visit(("projector", evening.board), ("evening", evening.id), secret))
        else:
            client = self.run(self.local.visit("projector", evening.board, secret, device.cookie))
        self.run(client.send(kind, id="shown", position=client.latest["evening"]["position"]))
        self.run(client.aclose())
        assert client.latest.get("refused", {}).get("code") == "host_only", "a projector changed a tournament"
        told = str(client.frames)
        assert not any(room.id in told for room in (evening, *self.sheets_of(evening))), "a projector learns a link"

    @rule(who=PICK, where=PICK)
    def drop_other_keepers(self, who, where):
        device = pick(self.devices, who)
        if room := pick((room for room in self.rooms if room.kind != "table"), where):
            allowed = room.keepers[:1] == [device.person]
            assert self.send(device, room, "drop_keepers") == allowed, "dropping keepers went by the wrong rights"
            if allowed:
                self.keep_only(room, 1)

    def likely_keeper(self, room, who):
        """Pick any device, but a keeper's far more often."""
        return pick(3 * [device for device in self.devices if room.has(device.person)] + self.devices, who)

    def keep_only(self, room, keepers):
        del room.keepers[keepers:]
        self.end_links(lambda link: link.room is room)

    def change(self, device, room, kind, **fields):
        position = self.client(device, room).latest[room.kind]["position"]
        return self.send(device, room, kind, id=secrets.token_hex(8), position=position, **fields)

    def organise(self, device, kind, **fields):
        """Send what only an organiser may, and return whether it was carried out."""
        worked = self.change(device, self.evening, kind, **fields)
        forbidden = not worked and device.clients[self.evening].latest["refused"]["code"] == "host_only"
        assert forbidden != self.evening.has(device.person), "a tournament went by the wrong rights"
        return worked
