"""Every frame of whole games, against what the finished record says that its reader could know."""

import random

import pytest

from harness.clients import SHORT, play_to_the_end, record_of, settle, two_playing
from harness.games import random_rules
from harness.secrecy import check, check_other, truths


@pytest.mark.parametrize("exchange", ["pile", "widow"])
@pytest.mark.parametrize("seed", range(8))
def test_no_frame_holds_a_card_that_its_reader_may_not_know(server, exchange, seed):
    rng = random.Random(f"{exchange}{seed}")
    rules = random_rules(rng).replace(exchange=exchange, lives=rng.choice([1, 2]), lap_limit=rng.choice([2, 4]))
    # Nine hands leave a short deck so little stock that it runs out.
    bots, rules = (6, rules.replace(deck=32, lives=1)) if seed < 2 else (rng.randrange(3), rules)
    ann = server.new_table(rules=rules.to_dict(), bots=["beginner"] * bots)
    players, stranger = [ann, ann.guest("Ben"), ann.guest("Cat")], ann.guest()
    ann.ask("start", after=0)
    watcher = ann.guest("Wes")
    settle(*players)
    play_to_the_end([*players, watcher], rng)
    truth_at = truths(record_of(ann)[1])
    for client, seat in zip([*players, watcher], [0, bots + 1, bots + 2, None], strict=True):
        client.connect()
        check(client.frames, seat, truth_at)
    stranger.settle()
    for frame in stranger.frames:
        check_other(frame)


def test_the_check_finds_a_planted_card(server):
    ann, ben = two_playing(server, rules=SHORT)
    view, card = ann.view, ben.view["hand"][0]
    face = card[0].replace("T", "10") + "♣♦♥♠"["CDHS".index(card[1])]
    play_to_the_end([ann, ben], random.Random(6))
    truth_at = truths(record_of(ann)[1])
    check([view], 0, truth_at)
    for leak in ({"known": [[], [card]]}, {"prompt": f"Mind the {face}."}, {"outcomes": {f"discard {card}": 1}}):
        with pytest.raises(AssertionError):
            check([view | leak], 0, truth_at)
