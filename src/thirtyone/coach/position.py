"""Builds a View of a position at a real table, from what a player can type about it."""

from thirtyone.engine.cards import DECKS, Cards, check_cards, in_order
from thirtyone.engine.history import History
from thirtyone.engine.legality import knock_refusal
from thirtyone.engine.rules import MAX_PLAYERS, Rules
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import DISCARD, OPENING, TURN, State, check_players, first_standing
from thirtyone.engine.view import View, view_of
from thirtyone.words.phrases import points

_NAMES = ("You", *(f"Player {number}" for number in range(2, MAX_PLAYERS + 1)))


def typed_position(
    rules: Rules,
    hand: Cards,
    face_up: Cards,
    players: int,
    lap: int,
    *,
    place: int | None = None,
    knocked: bool = False,
    after: int | None = None,
    opening: bool = False,
    lives: int | None = None,
) -> View:
    """Build the View. `place` is the player's in the lap, from 1, and `after` is how many follow them after a knock."""
    check_players(players)
    _check_cards(rules, hand, face_up, opening)
    place = (players + 2) // 2 if place is None else place
    if not 1 <= place <= players:
        raise ValueError(f"with {players} players your place in the lap is 1 to {players}, not {place}")
    if lives is not None and not (0 if rules.on_the_bus else 1) <= lives <= rules.lives:
        raise ValueError(f"under these rules a player who is in has {int(not rules.on_the_bus)} to {rules.lives} lives")
    turns = 0 if opening else (lap - 1) * players + place - 1
    knocker = _knocker(rules, players, turns, after) if knocked else None
    if after is not None and not knocked:
        raise ValueError("--after says who still moves after a knock: give --knocked too")
    if knocker is None and lap > rules.lap_limit:
        raise ValueError(f"the round would have ended after lap {rules.lap_limit}, the lap limit")
    standing = first_standing(rules, _NAMES[:players])
    if lives is not None:
        standing = standing._replace(lives=(lives, *standing.lives[1:]))
    # The hidden cards are never looked at: only how many are in the stock reaches the View.
    rest = tuple(card for card in DECKS[rules.deck] if card not in hand + face_up)
    pile = rules.exchange == "pile"
    stock = rules.deck - 3 * players - (1 + 3 * turns // 4 if pile else 3)
    state = State(
        standing=standing,
        phase=OPENING if opening else DISCARD if len(hand) == 4 else TURN,
        events=History(),
        hands=(in_order(hand), *[()] * (players - 1)),
        known=((),) * players,
        stock=rest[: max(1, stock)],
        discards=face_up if pile else (),
        widow=() if pile else face_up,
        picked=hand[3] if len(hand) == 4 else None,
        knocker=knocker,
        turns=turns,
    )
    return view_of(state, 0)


def _check_cards(rules: Rules, hand: Cards, face_up: Cards, opening: bool) -> None:
    check_cards(hand + face_up, rules.deck)
    pile = rules.exchange == "pile"
    if len(hand) != 3 and not (pile and len(hand) == 4):
        raise ValueError(f"a hand is three cards{', or four before a discard' if pile else ''}, not {len(hand)}")
    if len(hand) == 3 and (value := score_hand(in_order(hand), rules).value) >= BLITZ:
        raise ValueError(f"that hand is worth {points(value)}, which has already ended the round")
    if opening:
        if pile or rules.opening == "none":
            raise ValueError("these rules have no blind opening")
        if face_up:
            raise ValueError("at the opening the widow is still face down: leave out --face-up")
    elif not pile and len(face_up) != 3:
        raise ValueError(
            f"the widow is three cards, not {len(face_up)}: give them with --face-up, or --opening if it is face down"
        )
    elif pile and len(face_up) > 1:
        raise ValueError(f"only the top discard is face up, not {len(face_up)} cards; for a widow, give --rules widow")
    elif pile and not face_up and len(hand) == 3:
        raise ValueError("the top discard is missing: give it with --face-up")


def _knocker(rules: Rules, players: int, turns: int, after: int | None) -> int:
    after = players - 2 if after is None else after
    if not 0 <= after <= players - 2:
        raise ValueError(f"with {players} players, 0 to {players - 2} can move after you and before the knocker")
    knocked_at = turns - (players - 1 - after)
    if knocked_at < 0:
        raise ValueError("nobody can have knocked so early: the knocker has not had a turn yet")
    if knock_refusal(rules, knocked=False, turns=knocked_at, players=players):
        raise ValueError("these rules allow no knock in the first lap")
    if knocked_at >= rules.lap_limit * players:
        raise ValueError(f"the round would have ended after lap {rules.lap_limit}, the lap limit")
    return after + 1
