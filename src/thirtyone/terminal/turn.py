"""Asks a person for a move."""

import re
from collections.abc import Callable

from rich.text import Text

from thirtyone.coach.shapes import Advice
from thirtyone.engine.cards import Cards, read_cards
from thirtyone.engine.errors import quote
from thirtyone.engine.scoring import score
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, SWAP_ALL, TAKE, Action, Move, move_of
from thirtyone.engine.view import View
from thirtyone.language.typed import folded
from thirtyone.terminal.board import show_cards, show_players, show_rules
from thirtyone.terminal.cards import hand_order
from thirtyone.terminal.coaching import show_advice
from thirtyone.terminal.screen import Screen
from thirtyone.words.phrases import faces, points

Coach = Callable[[View], Advice]

_KEYS = {"d": DRAW, "t": TAKE, "k": KNOCK, "p": PASS, "a": SWAP_ALL, "all": SWAP_ALL}


def show_turn(screen: Screen, view: View, with_players: bool) -> None:
    screen.say()
    if with_players:
        show_players(screen, view)
        screen.say()
        if view.knocker is not None:
            screen.say(f"{view.players[view.knocker]} has knocked: this is your last turn.", "bold")
    if view.picked:
        how = "took" if view.events[-1].taken else "drew"
        screen.say(f"You {how} the {view.picked.face}.")
    show_cards(screen, view)


def ask_move(screen: Screen, view: View, hints: Coach | None) -> Move:
    """Ask until the answer reads as a move. Whether it is legal is for the table to say."""
    while True:
        if guide := _guide(view):
            screen.say(guide)
        screen.say(_menu(screen, view, hints is not None))
        answer = screen.ask()
        if answer in ("?", "help", "rules"):
            show_rules(screen, view.rules, in_pages=True)
            show_cards(screen, view)
        elif answer in ("h", "hint"):
            _give_hint(screen, view, hints)
        elif answer:
            try:
                return read_move(answer, view)
            except ValueError as error:
                screen.say(f"{error}.", "red")


def _give_hint(screen: Screen, view: View, hints: Coach | None) -> None:
    screen.say()
    if hints:
        show_advice(screen, hints(view))
    else:
        screen.say("Hints are off at this table.")
    screen.say()


def _guide(view: View) -> str:
    if view.widow:
        return "To swap one card, type two numbers: 14 gives card 1 and takes card 4."
    if view.phase is not Phase.DISCARD:
        return ""
    allowed = [move.give for move in view.legal_moves]
    outcomes = [
        f"{key} leaves {points(score([each for each in view.hand if each != card], view.rules).value)}"
        for key, card in enumerate(hand_order(view.hand, view.picked), start=1)
        if card in allowed
    ]
    return f"Discarding {', '.join(outcomes)}."


def _menu(screen: Screen, view: View, hints: bool) -> Text:
    blind = view.phase is Phase.OPENING
    labels = {
        Action.DRAW: ("d", "draw"),
        Action.TAKE: ("t", f"take {faces(view.face_up)}"),
        Action.DISCARD: (f"1-{len(view.legal_moves)}", "discard"),
        Action.SWAP: ("1-3][4-6", "swap one"),
        Action.SWAP_ALL: ("a", "take the widow unseen" if blind else "swap all"),
        Action.PASS: ("p", "keep your hand" if blind else "pass"),
        Action.KNOCK: ("k", "knock"),
    }
    offered = [
        *dict.fromkeys(labels[move.action] for move in view.legal_moves),
        *([("h", "hint")] if hints else []),
        ("?", "rules"),
        ("q", "quit"),
    ]
    return Text("  ").join(Text.assemble((f"[{key}] ", "bold"), screen.text(label)) for key, label in offered)


def read_move(typed: str, view: View) -> Move:
    """Read a key, the numbers under cards, the cards' names, or a move written out."""
    answer = folded(typed).strip()
    if answer in _KEYS:
        return _KEYS[answer]
    if view.phase is Phase.OPENING and (verb := answer.partition(" ")[0]) in ("take", "keep"):
        return SWAP_ALL if verb == "take" else PASS
    if view.face_up and answer.startswith("take ") and _cards(answer[5:].removeprefix("the "), view) == view.face_up:
        return TAKE if view.rules.exchange == "pile" else SWAP_ALL
    cards = _cards(re.sub(r"^(?:discard|swap)\b|\bfor\b|\bthe\b", " ", answer), view)
    if cards and view.rules.exchange == "pile":
        if len(cards) > 1:
            raise ValueError("Only one card is discarded in a turn")
        return move_of(Action.DISCARD, *cards)
    if len(cards) == 2:
        give, take = cards[::-1] if cards[1] in view.hand and cards[0] in view.widow else cards
        return move_of(Action.SWAP, give, take)
    if cards and view.widow:
        raise ValueError("A swap takes two numbers, your card's and the widow's, such as 14")
    try:
        return Move(answer)
    except ValueError:
        raise ValueError(f"{quote(typed)} is not a move here") from None


def _cards(text: str, view: View) -> Cards:
    numbered = dict(zip("123456", hand_order(view.hand, view.picked) + view.widow, strict=False))
    keys = re.sub(r"[\s,-]", "", text)
    if keys and all(key in numbered for key in keys):
        return tuple(numbered[key] for key in keys)
    try:
        return read_cards(text)
    except ValueError:
        return ()
