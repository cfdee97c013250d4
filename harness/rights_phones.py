"""The calls of a phone's guest, for `harness.rights`. The last device makes all its visits that way too."""

import json

from hypothesis.stateful import rule

from harness.rights_model import PICK, RightsModel, pick
from thirtyone.standalone.program import COOKIE


class PhoneSteps(RightsModel):
    @rule(key=PICK, names=PICK)
    def call_by_phone(self, key, names):
        """Whichever room a guest names, the answer is that about the room of their key."""
        if not self.rooms:
            return
        own, named = pick(self.rooms, key), pick(self.rooms, names)

        def ask(request):
            return self.run(self.phone.ask((own.kind, own.id), request))

        for about_named, about_own in zip(_calls_about(named), _calls_about(own), strict=True):
            assert ask(about_named) == ask(about_own), "a guest was told about another room"
        for call in "rooms", "games", "link", "sign_out", "my_data", "erase":
            assert [kind for kind, _ in ask({"type": call})] == ["refused"], "a guest may ask what is the host's"
        # Neither the host's own secret nor anyone's for another room may erase somebody.
        for device in self.devices:
            if (secret := device.secrets.get(named)) and (named is not own or device.cookie == COOKIE):
                [(_, answer), _] = ask({"type": "erase_guest", "secret": secret, "link": named.id})
                assert not json.loads(answer)["found"], "a guest erased someone else"


def _calls_about(room):
    return [
        {"type": "league", "kind": "table" if room.kind == "table" else "sheet", "link": room.id},
        {"type": "evening_csv", "kind": "evening", "link": room.id, "part": "seating"},
        {"type": "record", "table": room.id, "game": 1},
        {"type": "replay", "table": room.id, "game": 1, "round": 1},
    ]
