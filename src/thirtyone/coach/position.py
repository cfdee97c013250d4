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
    shown: Cards = (),
    after: int | None = None,
    standing: int = 0,
    opening: bool = False,
    lives: int | None = None,
    language: Language = ENGLISH,
) -> View:
    """Validate a described position, and return the player's View of it.

    `place` is the player's position in the lap, from 1. `after` is how many move after them, following a knock or a
    31 that was `shown`. `standing` is how many others have made a final pass.
    """
    check_players(players)
    check_cards(hand + face_up + shown, rules.deck)
    _check_cards(rules, hand, face_up, opening)
    place = (players + 2) // 2 if place is None else place
    if not 1 <= place <= players:
        refusal = tr("with {players} players your place in the lap is 1 to {players}, not {given}")
        raise Problem(refusal.given(players=players, given=place))
    if lives is not None and not (0 if rules.on_the_bus else 1) <= lives <= rules.lives:
        refusal = tr("under these rules a player who is in has {lowest} to {highest} lives")
        raise Problem(refusal.given(lowest=int(not rules.on_the_bus), highest=rules.lives))
    turns = 0 if opening else (lap - 1) * players + place - 1
    if after is not None and not (knocked or shown):
        raise Problem(tr("--after says who still moves after a knock: give --knocked too"))
    _check_standing(rules, players, turns, standing)
    ender = _ender(rules, players, turns, after, shown, knocked, standing) if knocked or shown else None
    last_turns = ender is not None or standing == players - 1
    if not last_turns and lap > rules.lap_limit:
        raise Problem(tr("the round would have ended after lap {lap}, the lap limit", lap=rules.lap_limit))
    # Translators: This is the name of an opponent at a real table.
    names = [tr("Player {number}", number=seat + 1).said_in(language) for seat in range(players)]
    ledger = first_ledger(rules, tuple(names))
    if lives is not None:
        ledger = ledger._replace(lives=(lives, *ledger.lives[1:]))
    # The hidden cards are never looked at: only how many are in the stock reaches the View.
    rest = tuple(card for card in DECKS[rules.deck] if card not in hand + face_up + shown)
    pile = rules.exchange == "pile"
    stock = rules.deck - 3 * players - (1 + 3 * turns // 4 if pile else 3)
    state = State(
        ledger=ledger,
        phase=OPENING if opening else DISCARD if len(hand) == 4 else TURN,
        events=History(),
        hands=(in_order(hand), *[()] * (players - 1)),
        known=tuple(in_order(shown) if seat == ender else () for seat in range(players)),
        stock=rest[: max(1, stock)],
        discards=face_up if pile else (),
        widow=() if pile else face_up,
        picked=hand[3] if len(hand) == 4 else None,
        knocker=ender if knocked else None,
        turns=turns,
        standing=tuple(range(ender or players - standing, players)),
        last_turns=last_turns,
    )
    return view_of(state, 0)


def _check_cards(rules: Rules, hand: Cards, face_up: Cards, opening: bool) -> None:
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


def _check_standing(rules: Rules, players: int, turns: int, standing: int) -> None:
    if standing and not rules.pass_is_final:
        raise Problem(tr("--standing is for rules in which a pass is final"))
    if not 0 <= standing <= (most := min(players - 1, turns)):
        raise Problem(tr("here 0 to {highest} other players can be standing", highest=most))


def _ender(
    rules: Rules, players: int, turns: int, after: int | None, shown: Cards, knocked: bool, standing: int
) -> int:
    """Return the seat whose knock or 31 began the last turns."""
    if knocked and rules.pass_is_final:
        raise Problem(tr("nobody knocks under these rules: say with --standing how many stand"))
    if shown and (knocked or not rules.blitz_last_turn):
        raise Problem(tr("--shown is for rules with a last turn after a 31, and goes without --knocked"))
    if shown and (len(shown) != 3 or score_hand(in_order(shown), rules).value < BLITZ):
        raise Problem(tr("--shown takes the three cards that made 31"))
    most = players - 2 - standing
    after = most if after is None else after
    if not 0 <= after <= most:
        raise Problem(tr("here 0 to {highest} other players can move after you", highest=max(0, most)))
    began_at = turns - (players - 1 - after - standing)
    if began_at < 0:
        raise Problem(tr("the last turns cannot have begun so early: check --lap and --place"))
    if knocked and knock_refusal(rules, last_turns=False, turns=began_at, players=players):
        raise Problem(tr("these rules allow no knock in the first lap"))
    if began_at >= rules.lap_limit * players:
        raise Problem(tr("the round would have ended after lap {lap}, the lap limit", lap=rules.lap_limit))
    return after + 1
