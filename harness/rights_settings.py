"""The steps of `harness.rights` that make a table slow, name it, or put a bot in a seat."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from harness.rights_model import DAY, PICK, RightsModel, pick


class SettingSteps(RightsModel):
    @rule(who=PICK, where=PICK, timer=st.sampled_from([DAY, 0]))
    def set_timer(self, who, where, timer):
        device, room = pick(self.devices, who), self.table(where)
        if room and timer and self.on_phone:
            assert not self.send(device, room, "settings", settings={"timer": timer}), "a phone made a table slow"
        elif room and self.act_as_host(device, room, "settings", settings={"timer": timer}):
            room.timer = timer

    @rule(who=PICK, where=PICK, whom=PICK)
    def let_a_bot_stand_in(self, who, where, whom):
        """The bot is sent away at once."""
        device, room = pick(self.devices, who), self.table(where)
        member = room and pick(room.seats.keys() - room.hands_of(device.person), whom)
        if member is not None and self.act_as_host(device, room, "stand_in", member=member, on=True):
            assert self.send(device, room, "stand_in", member=member, on=False)

    @rule(who=PICK, where=PICK)
    def name_table(self, who, where):
        """They name it after themselves, which an erasure has to undo."""
        device, room = pick(self.devices, who), self.table(where)
        if room is None:
            return
        member = room.member_of(device.person)
        title = f"{self.new_name() if member is None else room.seats[member].name}'s table"
        allowed = member is not None and member == self.stored(room).roster.host
        assert self.send(device, room, "title", title=title) == allowed, "naming a table went by the wrong rights"
        room.title = title if allowed else room.title

    def act_as_host(self, device, room, kind, **fields):
        """Send what a deputy may send too, except in a slow table's game. Return whether it was carried out."""
        self.client(device, room)
        table = self.stored(room)
        worked = self.send(device, room, kind, **fields)
        host = room.seats.get(table.roster.host)
        if host and host.owner is device.person:
            assert worked, "a host cannot run their table"
        elif worked:
            assert room.has(device.person), "a stranger ran a table"
            assert not self.on_phone, "a guest ran the table on another's phone"
            assert not any(room in each.clients for each in self.devices_of(host.owner)), "the host was passed over"
            assert not (room.timer and table.in_play), "a deputy interfered with a slow game"
        return worked
