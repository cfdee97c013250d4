import random

import pytest

from harness.games import NAMES, random_rules
from thirtyone.protocol.views import Sent, frame_view
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.table_frames import ViewFramer
from thirtyone.table.table import BROWSER, Table


@pytest.mark.parametrize("seed", range(20))
def test_a_frame_made_from_the_public_part_is_the_one_that_its_own_view_gives(seed):
    rng, framer = random.Random(seed), ViewFramer()
    table = Table.new(BROWSER, random_rules(rng), seed)
    for name in NAMES[: rng.randint(2, 9)]:
        table = table.add_person(name)
    table = table.start().add_person("Latecomer")
    guests = {member.id: Guest(None, None, None) for member in table.present}
    for _ in range(200):
        # Some guests miss a turn or two, as slow ones do.
        for member, guest in rng.sample(sorted(guests.items()), len(guests) - rng.randint(0, 1)):
            guest.member, sent = member, guest.sent if guest.sent.game else Sent(1)
            frame = framer.frame(table, guest, None)
            assert frame == frame_view(table.game.view(table.seat_of(member)), table.position, sent)
        if table.in_play:
            table = table.play(rng.choice(table.game.view(table.game.turn).legal_moves))
