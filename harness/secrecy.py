"""Checks frames against what a finished record says that their reader could know."""

import json
import re
from typing import NamedTuple

from harness.checks import cards_in
from thirtyone import Rules, score
from thirtyone.game.record import replay
from thirtyone.language import ENGLISH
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


def check_other(frame, language=ENGLISH):
    """The only cards outside a view are the rulebook's examples, which the options alone decide."""
    if frame["type"] == "table":
        assert frame["rules"]["explained"] == json.loads(
            encode(explain_rules(Rules.from_dict(frame["rules"]["options"])), language)
        )
        frame = frame | {"rules": frame["rules"] | {"explained": None}}
    assert not cards_in(frame)


def check(frames, seat, truth_at, language=ENGLISH):
    round_, known = 0, set()
    for frame in frames:
        assert not re.search(r'987654321|"(seed|log|stock|deck_order)":', json.dumps(frame))
        if frame["type"] == "refused":
            # The reason that a move is illegal may name the mover's own cards.
            assert cards_in(frame) <= known
            continue
        if frame["type"] != "view":
            check_other(frame, language)
            continue
        truth = truth_at[frame["position"]]
        own = set() if seat is None else set(truth.hands[seat])
        assert (frame["seat"], set(frame["hand"])) == (seat, own)
        known = truth.placed | own
        assert cards_in(frame | {"events": None, "results": None}) <= known
        round_ = round_ if frame["events_from"] else 0
        for event in frame["events"]:
            assert cards_in(event) <= truth.shown[round_]
            round_ += event["kind"] == "round_end"
        for number, result in enumerate(frame["results"], frame["results_from"]):
            assert cards_in(result) <= truth.showdowns[number]
