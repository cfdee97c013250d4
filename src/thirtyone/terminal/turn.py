"""Prompting for a move, and parsing the answer."""

import re
from contextlib import suppress

from rich.text import Text

from thirtyone.coach.advice import advise
from thirtyone.engine.card_reading import NotACard
from thirtyone.engine.cards import Cards, read_cards
from thirtyone.engine.errors import quoted
from thirtyone.engine.scoring import score
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, EXCHANGES, KNOCK, PASS, SWAP_ALL, TAKE, Action, Move, move_of, with_knock
from thirtyone.engine.view import View
from thirtyone.language import Language, Phrase, Problem, Spaced, phrase_of, tr
from thirtyone.language.typed import folded, typed_words
from thirtyone.terminal import keywords
from thirtyone.terminal.board import show_cards, show_players, show_rules
from thirtyone.terminal.cards import hand_order
from thirtyone.terminal.coaching import show_advice
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.wording import Listed, as_sentence
from thirtyone.words.prompts import final_moves, last_turn

_PLAIN_MOVES = {
    keywords.DRAW: DRAW,
    keywords.TAKE: TAKE,
    keywords.KNOCK: KNOCK,
    keywords.PASS: PASS,
    keywords.SWAP_ALL: SWAP_ALL,
}
_OPENING_MOVES = {keywords.TAKE_UNSEEN: SWAP_ALL, keywords.KEEP: PASS}


def show_turn(screen: Screen, view: View, with_players: bool) -> None:
    screen.say()
    if with_players:
        show_players(screen, view)
        screen.say()
        if view.last_turns:
            screen.say(last_turn(view), "bold")
    if view.picked:
        picked = tr("You took the {taken}.") if view.events[-1].taken else tr("You drew the {taken}.")
        screen.say(picked.given(taken=view.picked))
    show_cards(screen, view)


def ask_move(screen: Screen, view: View, hints: bool) -> Move:
    """Prompt until the answer parses as a move. The caller checks whether it is legal."""
    while True:
        if guide := _guide(view):
            screen.say(guide)
        if any(move.knocks and move is not KNOCK for move in view.legal_moves):
            # Translators: {keys} is an example to type, such as 14k. The key k is the same in every language.
            screen.say(tr("To knock in the same turn, add k, as in {keys}.", keys="14k" if view.widow else "1k"))
        screen.say_side_by_side(_menu(screen, view, hints))
        answer = screen.ask()
        if keywords.RULES.matches(answer, screen.language):
            show_rules(screen, view.rules, in_pages=True)
            show_cards(screen, view)
        elif keywords.HINT.matches(answer, screen.language):
            _show_hint(screen, view, hints)
        elif answer:
            try:
                return read_move(answer, view, screen.language)
            except ValueError as error:
                screen.say(as_sentence(phrase_of(error)), "red")


def _show_hint(screen: Screen, view: View, hints: bool) -> None:
    screen.say()
    if hints:
        show_advice(screen, advise(view))
    else:
        screen.say(tr("Hints are off at this table."))
    screen.say()


def _guide(view: View) -> Phrase | None:
    if view.seat in view.swapped_all:
        return tr("You may swap no more.")
    if view.widow:
        return tr("To swap one card, type two numbers: 14 gives card 1 and takes card 4.")
    if view.phase is not Phase.DISCARD:
        return None
    allowed, outcomes = [move.give for move in view.legal_moves], []
    for key, card in enumerate(hand_order(view.hand, view.picked), start=1):
        if card in allowed:
            value = score([each for each in view.hand if each != card], view.rules).value
            # Translators: Discarding the card with the number {key} leaves a hand worth {value}.
            outcomes.append(tr("{key} leaves {value}", key=key, value=value))
    # Translators: {outcomes} is a list such as "1 leaves 20, 2 leaves 17".
    return tr("Discarding {outcomes}.", outcomes=Listed(*outcomes))


def _menu(screen: Screen, view: View, hints: bool) -> list[Text]:
    single = [move for move in view.legal_moves if move is KNOCK or not move.knocks]
    by_action = {
        Action.DRAW: keywords.DRAW,
        Action.TAKE: keywords.TAKE._replace(label=keywords.TAKE_CARD.given(card=Spaced(view.face_up))),
        Action.DISCARD: keywords.DISCARD._replace(key=f"1-{len(single)}"),
        Action.SWAP: keywords.SWAP,
        Action.SWAP_ALL: keywords.SWAP_ALL,
        Action.PASS: keywords.PASS,
        Action.KNOCK: keywords.KNOCK,
    } | {move.action: keyword for keyword, move in _renamed_moves(view).items()}
    moves = [by_action[action] for action in dict.fromkeys(move.action for move in single)]
    offered = [*moves, *([keywords.HINT] if hints else []), keywords.RULES, keywords.QUIT]
    return [Text.assemble((f"[{each.key}] ", "bold"), screen.text(each.label)) for each in offered]


def _renamed_moves(view: View) -> dict[keywords.Keyword, Move]:
    """Return the keywords that say more of a pass or a swap of all than the usual ones, in this position."""
    if view.phase is Phase.OPENING:
        return _OPENING_MOVES
    stands = view.rules.pass_is_final
    renamed = {keywords.STAND: PASS} if stands else {}
    if SWAP_ALL in final_moves(view):
        renamed[keywords.SWAP_ALL_AND_STAND if stands else keywords.LAST_SWAP] = SWAP_ALL
    return renamed


def read_move(typed: str, view: View, language: Language) -> Move:
    """Parse a typed move, which may end with a knock."""
    # These come first, because a language may have one word for standing and for knocking.
    for keyword, move in _renamed_moves(view).items():
        if keyword.matches(typed, language):
            return move
    first = None
    if before := _before_knock(folded(typed).strip(), language):
        # A last k may also be a king, as in "♥ k".
        with suppress(ValueError):
            first = _read_single_move(before, view, language)
    if first is None:
        return _read_single_move(typed, view, language)
    if first.action not in EXCHANGES or first.knocks:
        raise Problem(tr("Only a discard or a swap can end with a knock"))
    return with_knock(first)


def _before_knock(answer: str, language: Language) -> str | None:
    """Return an answer without its closing knock, or None if it has none."""
    if keys := re.fullmatch(r"([1-6][\s,1-6-]*|[adpt])k", answer):
        return keys[1]
    ending = re.fullmatch(r"(.+)[\s,+](\w+)", answer)
    if ending and keywords.KNOCK.matches(ending[2], language):
        return keywords.without(ending[1], language, keywords.LINKING_WORDS).strip(" ,+")
    return None


def _read_single_move(typed: str, view: View, language: Language) -> Move:
    """Parse a key, a menu word, card numbers, card names, or a move in a record's notation."""
    answer = folded(typed).strip()
    if view.phase is Phase.OPENING:
        for keyword, move in _OPENING_MOVES.items():
            if keyword.matches(answer, language) or answer.partition(" ")[0] in typed_words(keyword.typed, language):
                return move
    for keyword, move in _PLAIN_MOVES.items():
        if keyword.matches(answer, language):
            return move
    named = keywords.without(answer, language, keywords.TAKE.typed, keywords.TAKE.label)
    if view.face_up and named != answer and _cards(named, view, language) == view.face_up:
        return TAKE if view.rules.exchange == "pile" else SWAP_ALL
    verbs = keywords.DISCARD.typed, keywords.DISCARD.label, keywords.SWAP.typed, keywords.SWAP.label
    cards = _cards(keywords.without(answer, language, *verbs), view, language)
    if cards and view.rules.exchange == "pile":
        if len(cards) > 1:
            raise Problem(tr("Only one card is discarded in a turn"))
        return move_of(Action.DISCARD, *cards)
    if len(cards) == 2:
        give, take = cards[::-1] if cards[1] in view.hand and cards[0] in view.widow else cards
        return move_of(Action.SWAP, give, take)
    if view.widow and (cards or keywords.SWAP.matches(answer, language)):
        raise Problem(tr("A swap takes two numbers, your card's and the widow's, such as 14"))
    if view.phase is Phase.DISCARD and keywords.DISCARD.matches(answer, language):
        raise Problem(tr("To discard a card, type its number"))
    try:
        return Move(answer)
    except ValueError:
        raise Problem(tr("{typed} is not a move here", typed=quoted(typed))) from None


def _cards(answer: str, view: View, language: Language) -> Cards:
    text = keywords.without(answer, language, keywords.SMALL_WORDS)
    numbered = dict(zip("123456", hand_order(view.hand, view.picked) + view.widow, strict=False))
    keys = re.sub(r"[\s,-]", "", text)
    if keys and all(key in numbered for key in keys):
        return tuple(numbered[key] for key in keys)
    try:
        return read_cards(text, language)
    except NotACard:
        return ()
