"""Positions that are typed in by someone playing with real cards."""

from thirtyone.engine.cards import DECKS, Cards, check_cards, in_order
from thirtyone.engine.history import History
from thirtyone.engine.legality import knock_refusal
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import DISCARD, OPENING, TURN, State, check_players, first_ledger
from thirtyone.engine.view import View, view_of
from thirtyone.language import ENGLISH, Language, Problem, tr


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
    language: Language = ENGLISH,
) -> View:
    """Validate a described position, and return the player's View of it.

    `place` is the player's position in the lap, from 1. `after` is how many move after them, following a knock.
    """
    check_players(players)
    _check_cards(rules, hand, face_up, opening)
    place = (players + 2) // 2 if place is None else place
    if not 1 <= place <= players:
        refusal = tr("with {players} players your place in the lap is 1 to {players}, not {given}")
        raise Problem(refusal.given(players=players, given=place))
    if lives is not None and not (0 if rules.on_the_bus else 1) <= lives <= rules.lives:
        refusal = tr("under these rules a player who is in has {lowest} to {highest} lives")
        raise Problem(refusal.given(lowest=int(not rules.on_the_bus), highest=rules.lives))
    turns = 0 if opening else (lap - 1) * players + place - 1
    knocker = _knocker(rules, players, turns, after) if knocked else None
    if after is not None and not knocked:
        raise Problem(tr("--after says who still moves after a knock: give --knocked too"))
    if knocker is None and lap > rules.lap_limit:
        raise Problem(tr("the round would have ended after lap {lap}, the lap limit", lap=rules.lap_limit))
    # Translators: This is the name of an opponent at a real table.
    names = [tr("Player {number}", number=seat + 1).said_in(language) for seat in range(players)]
    ledger = first_ledger(rules, tuple(names))
    if lives is not None:
        ledger = ledger._replace(lives=(lives, *ledger.lives[1:]))
    # The hidden cards are never looked at: only how many are in the stock reaches the View.
    rest = tuple(card for card in DECKS[rules.deck] if card not in hand + face_up)
    pile = rules.exchange == "pile"
    stock = rules.deck - 3 * players - (1 + 3 * turns // 4 if pile else 3)
    state = State(
        ledger=ledger,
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
        standing=() if knocker is None else tuple(range(knocker, players)),
        last_turns=knocker is not None,
    )
    return view_of(state, 0)


def _check_cards(rules: Rules, hand: Cards, face_up: Cards, opening: bool) -> None:
    check_cards(hand + face_up, rules.deck)
    pile = rules.exchange == "pile"
    if pile and len(hand) not in (3, 4):
        raise Problem(tr("a hand is three cards, or four before a discard, not {given}", given=len(hand)))
    if not pile and len(hand) != 3:
        raise Problem(tr("a hand is three cards, not {given}", given=len(hand)))
    if len(hand) == 3 and (value := score_hand(in_order(hand), rules).value) >= BLITZ:
        raise Problem(tr("that hand is worth {value}, which has already ended the round", value=value))
    if opening:
        if pile or rules.opening == "none":
            raise Problem(tr("these rules have no blind opening"))
        if face_up:
            raise Problem(tr("at the opening the widow is still face down: leave out --face-up"))
    elif not pile and len(face_up) != 3:
        refusal = tr("the widow is three cards, not {given}: give them with --face-up, or --opening if it is face down")
        raise Problem(refusal.given(given=len(face_up)))
    elif pile and len(face_up) > 1:
        refusal = tr("only the top discard is face up, not {given} cards; for a widow, give --rules widow")
        raise Problem(refusal.given(given=len(face_up)))
    elif pile and not face_up and len(hand) == 3:
        raise Problem(tr("the top discard is missing: give it with --face-up"))


def _knocker(rules: Rules, players: int, turns: int, after: int | None) -> int:
    after = players - 2 if after is None else after
    if not 0 <= after <= players - 2:
        refusal = tr("with {players} players, 0 to {highest} can move after you and before the knocker")
        raise Problem(refusal.given(players=players, highest=players - 2))
    knocked_at = turns - (players - 1 - after)
    if knocked_at < 0:
        raise Problem(tr("nobody can have knocked so early: the knocker has not had a turn yet"))
    if knock_refusal(rules, last_turns=False, turns=knocked_at, players=players):
        raise Problem(tr("these rules allow no knock in the first lap"))
    if knocked_at >= rules.lap_limit * players:
        raise Problem(tr("the round would have ended after lap {lap}, the lap limit", lap=rules.lap_limit))
    return after + 1
