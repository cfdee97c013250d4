"""Random games under random house rules, checked at every step."""

import json
import random

import pytest

from harness.games import NAMES, before_new_widows, lowering_the_widow, play_randomly, random_rules
from harness.referee import Referee
from thirtyone import Game, IllegalMove, Move, Rules
from thirtyone.bots import get_bot
from thirtyone.engine.cards import CARDS, DECKS, in_order
from thirtyone.engine.legality import legal_moves, refusal
from thirtyone.engine.settlement import Ending
from thirtyone.engine.view import view_of
from thirtyone.game.record import replay

BARE = [Move(text) for text in ("draw", "take", "swap all", "pass", "knock")]


def random_game(seed):
    rng = random.Random(seed)
    return Game(random_rules(rng), NAMES[: 2 + seed % 8], seed=seed), rng


def moves_to_try(state, rng):
    """Every move made of cards in reach, and some made of cards that are not."""
    cards = [*state.hands[state.turn], *state.widow, *state.discards[-1:], rng.choice(CARDS)]
    swaps = [f"swap {give} {take}" for give in cards for take in cards]
    exchanges = [*(f"discard {card}" for card in cards), *swaps, "swap all"]
    return BARE + [Move(text + ending) for text in exchanges for ending in ("", " knock")]


def check_against_referee(game):
    referee = Referee(game.rules, len(game.players))
    before, positions = replay(game.record())
    for step, state in positions:
        referee.follow(str(step))
        ledger = state.ledger
        assert state.phase == referee.due
        assert list(ledger.lives) == referee.lives
        assert all(0 <= now <= then for now, then in zip(ledger.lives, before.ledger.lives, strict=True))
        before = state
        if state.phase in ("cut", "deal", "over"):
            assert legal_moves(state) == ()
            continue
        held = [card for hand in state.hands for card in hand]
        assert in_order((*held, *state.stock, *state.discards, *state.widow)) == DECKS[game.rules.deck]
        assert all(set(known) <= set(hand) for known, hand in zip(state.known, state.hands, strict=True))
        hands = {seat: set(hand) for seat, hand in enumerate(state.hands) if hand}
        assert hands == {seat: set(hand) for seat, hand in referee.hands.items()}
        assert (list(state.stock), set(state.widow)) == (referee.stock, set(referee.widow))
        assert (state.turn, ledger.dealer, state.knocker) == (referee.turn, referee.dealer, referee.knocker)
        assert (set(state.standing), state.last_turns) == (referee.standing(), referee.last is not None)
        assert sorted(legal_moves(state)) == ([] if state.phase == "reshuffle" else sorted(referee.legal()))
    assert [(each.ending, each.charges, each.lives, each.out) for each in game.results] == referee.results
    assert referee.winner == game.winner == game.view(None).winner


@pytest.mark.parametrize("seed", range(96))
def test_a_game_ends_as_an_independent_referee_says(seed):
    game = play_randomly(*random_game(seed))
    assert game.turn is None
    check_against_referee(game)


def test_the_referee_agrees_on_every_ending():
    # Random play seldom ends a round in the rarer ways; a short deck and few knocks bring them out.
    endings, voids = set(), 0
    for seed in range(40):
        rng = random.Random(seed)
        rules = random_rules(rng).replace(deck=32, lives=2, lap_limit=4, three_aces=True, knock_minimum=20)
        game = Game(rules, NAMES[: 2 + seed % 8], seed=seed)
        while game.turn is not None:
            moves = game.view(game.turn).legal_moves
            game.play("pass" if "pass" in moves and rng.random() < 0.7 else rng.choice(moves))
        check_against_referee(game)
        endings |= {result.ending for result in game.results}
        voids += sum(result.void for result in game.results)
    assert endings == set(Ending)
    assert voids


def test_the_referee_agrees_on_low_widows():
    replaced_after = set()
    for seed in range(80):
        rng = random.Random(seed)
        rules = random_rules(rng).replace(exchange="widow", deck=32, lives=3, low_widow="replace", lap_limit=5)
        game = Game(rules, NAMES[: 2 + seed % 8], seed=seed)
        while game.turn is not None:
            game.play(lowering_the_widow(game.view(game.turn), rng))
        check_against_referee(game)
        replaced_after |= before_new_widows(game)
    assert replaced_after >= {"deal", "keep", "swap", "knock", "new_widow"}


def test_the_referee_agrees_on_last_turns_after_a_31():
    # Random play hardly ever makes 31.
    shown = 0
    for seed in range(120):
        rules = random_rules(random.Random(seed)).replace(deck=32, blitz_last_turn=True, lap_limit=6)
        game, bot = Game(rules, NAMES[: 2 + seed % 8], seed=seed), get_bot("greedy:30")
        while game.turn is not None:
            game.play(bot(game.view(game.turn)))
        check_against_referee(game)
        shown += sum(event.kind == "show" for event in game.view(None).events)
    assert shown > 100


@pytest.mark.parametrize("seed", range(40))
def test_a_record_replays_to_the_same_game(seed):
    game, rng = random_game(seed)
    for moves in (rng.randrange(40), 50_000):
        play_randomly(game, rng, moves)
        again = Game.from_record(json.loads(json.dumps(game.record())))
        assert again.record() == game.record()
        for seat in (None, *range(len(game.players))):
            assert again.view(seat) == game.view(seat)


@pytest.mark.parametrize("seed", range(40))
def test_exactly_the_legal_moves_get_through_and_the_rest_change_nothing(seed):
    game, rng = random_game(seed)
    for _, state in replay(play_randomly(game, rng, 30).record())[1]:
        allowed = {move for move in moves_to_try(state, rng) if refusal(state, move) is None}
        assert sorted(legal_moves(state)) == sorted(allowed)
    view, record = game.view(game.turn), game.record()
    for move in set(moves_to_try(state, rng)) - set(view.legal_moves):
        with pytest.raises(IllegalMove) as refused:
            game.play(move)
        assert refused.value.reason is refusal(state, move)
    assert (game.view(game.turn), game.record()) == (view, record)


def with_unseen_cards_exchanged(state, seat, rng):
    secret = [
        [] if other == seat else [card for card in hand if card not in state.known[other]]
        for other, hand in enumerate(state.hands)
    ]
    unseen = [card for cards in secret for card in cards] + list(state.stock)
    unseen += state.widow if state.phase == "opening" else ()
    exchange = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def exchanged(cards):
        return tuple(exchange.get(card, card) for card in cards)

    return state._replace(
        hands=tuple(in_order(exchanged(hand)) for hand in state.hands),
        stock=exchanged(state.stock),
        widow=exchanged(state.widow),
        picked=exchange.get(state.picked, state.picked),
    )


@pytest.mark.parametrize("seed", range(40))
def test_exchanging_unseen_cards_changes_no_view(seed):
    game, rng = random_game(seed)
    for _, state in replay(play_randomly(game, rng, 40).record())[1]:
        for seat in (None, state.turn, rng.randrange(len(game.players))):
            assert view_of(with_unseen_cards_exchanged(state, seat, rng), seat) == view_of(state, seat)


@pytest.mark.parametrize("preset", ["draw", "widow", "schwimmen"])
@pytest.mark.parametrize("seed", range(10))
def test_another_deal_of_the_unseen_cards_gives_the_same_view(preset, seed):
    # Replayed from the deal, so that a secret which got into the events or the known cards shows too.
    rng = random.Random(seed)
    game = Game(Rules.preset(preset), NAMES[:4], seed=seed)
    seat, seen, compared = seed % 4, set(), 0
    while not game.results and "reshuffle" not in str(game.log[-1]):
        view = game.view(seat)
        seen |= {*view.hand, *view.face_up}
        record = game.record()
        at = next(at for at, step in enumerate(record["log"]) if step.startswith("deal"))
        deck = record["log"][at].split()
        unseen = [card for card in deck[1:] if card not in seen]
        rng.shuffle(unseen)
        record["log"][at] = " ".join(word if word in seen or word == "deal" else unseen.pop() for word in deck)
        # The other deal may give someone 31, which all would see.
        if not any(state.ledger.results for _, state in replay(record)[1]):
            assert Game.from_record(record).view(seat) == view
            compared += 1
        game.play(rng.choice(game.view(game.turn).legal_moves))
    assert compared or game.results[0].holders
