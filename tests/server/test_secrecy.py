"""Every frame of whole games, against what the finished record says that its reader could know."""

import json
import random
import re
from typing import NamedTuple

import pytest

from harness.checks import cards_in
from harness.clients import SHORT, play_to_the_end, record_of, settle, two_playing
from harness.games import random_rules
from thirtyone import Rules, score
from thirtyone.game.record import replay
from thirtyone.protocol.wire import encode
from thirtyone.words.rulebook import explain_rules


class Truth(NamedTuple):
    """Kept round by round: over a whole game nearly every card has been shown, and anything would pass."""

    hands: tuple
    placed: set  # cards whose present place everybody knows
    shown: list  # for each round, the cards that were face up during play
    showdowns: list


def turned_up(step, before):
    rules, [verb, *cards] = before.ledger.rules, str(step).split()
    if verb == "deal":
        dealt = 3 * len(before.ledger.playing)
        return cards[dealt:][: 1 if rules.exchange == "pile" else 3 if rules.opening == "none" else 0]
    if step == "swap all":
        return before.hands[before.turn]
    if step == "pass" and before.phase == "opening":
        return before.widow
    return cards[:1] if verb in ("discard", "swap") else cards if verb == "cut" else []


def shown_31(before, state):
    """Return the mover's hand, if the turn has made it one that the rules show."""
    rules = before.ledger.rules
    if not rules.blitz_last_turn or before.phase not in ("turn", "discard"):
        return ()
    hand = state.hands[before.turn] or state.ledger.results[-1].hands[before.turn]
    return hand if len(hand) == 3 and score(hand, rules).value >= 31 else ()


def truths(record):
    """One for each position."""
    before, positions = replay(record)
    found = [Truth(before.hands, set(), [set()], [])]
    for step, state in positions:
        _, placed, (*earlier, shown), _ = found[-1]
        up = {*turned_up(step, before), *shown_31(before, state), *(() if state.phase == "opening" else state.widow)}
        placed = set() if before.phase == "cut" else (placed | up) - set(state.stock)
        rounds = [*earlier, shown | up]
        if len(state.ledger.results) > len(earlier):
            placed, rounds = set(), [*rounds, set()]
        showdowns = [cards_in(result.hands) for result in state.ledger.results]
        found.append(Truth(state.hands, placed, rounds, showdowns))
        before = state
    return found


def check_other(frame):
    """The only cards outside a view are the rulebook's examples, which the options alone decide."""
    if frame["type"] == "table":
        assert frame["rules"]["explained"] == json.loads(
            encode(explain_rules(Rules.from_dict(frame["rules"]["options"])))
        )
        frame = frame | {"rules": frame["rules"] | {"explained": None}}
    assert not cards_in(frame)


def check(frames, seat, truth_at):
    round_ = 0
    for frame in frames:
        assert not re.search(r'987654321|"(seed|log|stock|deck_order)":', json.dumps(frame))
        if frame["type"] != "view":
            check_other(frame)
            continue
        truth = truth_at[frame["position"]]
        own = set() if seat is None else set(truth.hands[seat])
        assert (frame["seat"], set(frame["hand"])) == (seat, own)
        assert cards_in(frame | {"events": None, "results": None}) <= truth.placed | own
        round_ = round_ if frame["events_from"] else 0
        for event in frame["events"]:
            assert cards_in(event) <= truth.shown[round_]
            round_ += event["kind"] == "round_end"
        for number, result in enumerate(frame["results"], frame["results_from"]):
            assert cards_in(result) <= truth.showdowns[number]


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
