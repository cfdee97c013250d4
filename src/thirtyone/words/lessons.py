"""Scripts the rounds of "Learn to play". The cards are here too, because the sentences are about them."""

from typing import NamedTuple

from thirtyone.engine.cards import in_order
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import KNOCK, PASS, SWAP_ALL, TAKE, Move
from thirtyone.engine.view import View
from thirtyone.words.phrases import faces, points


class Line(NamedTuple):
    """One page of a lesson, in which `{left}` and `{dealer}` stand for the bots' names."""

    text: str
    points: str = ""  # at cards, moves, the stock, the pile, the hand's worth or the lives


class Step(NamedTuple):
    move: Move
    lines: tuple[Line, ...]  # read one after another
    order: str = ""  # how the learner makes the move; empty for a bot's

    @property
    def pages(self) -> tuple[Line, ...]:
        *first, last = self.lines
        return (*first, last._replace(text=f"{last.text} {self.order}".strip()))


class Lesson(NamedTuple):
    hands: tuple[str, str, str]  # the learner's, the next player's and the dealer's
    table: str  # the first discard and the top of the stock, or the widow
    steps: tuple[Step, ...]


def _you(move: str, order: str, *lines: Line) -> Step:
    return Step(Move(move), lines, order)


def _bots(text: str, *moves: str) -> list[Step]:
    return [Step(Move(move), (Line(text),)) for move in moves]


_HAND = "KH 7H 4S"
_VALUES = (
    Line(
        "Collect cards of one suit. An ace is worth 11, a picture card 10, and the rest their number. The most is 31."
    ),
    Line("Only one suit counts: the cards edged in gold. Your K♥ and 7♥ make 17, and the 4♠ adds nothing.", "worth"),
)
_KNOCK = _you(
    "knock",
    "Tap Knock.",
    Line("When you think that your hand is not the lowest, knock to end the round. 27 is plenty.", "knock"),
)
_STRONG = "That makes 27, a strong hand. The others are collecting too, so don't wait too long."
_LAST_TURNS = "After a knock, everyone else gets one last turn. Then all hands are shown."

LESSONS = {
    "draw": Lesson(
        (_HAND, "9S 8S 2D", "QC 6C TH"),
        "3C 5H 2C 7S 8D 3D 4C",
        (
            _you(
                "draw",
                "Tap Draw.",
                *_VALUES,
                Line("You don't need the best hand: only the lowest loses a token. You have three.", "lives"),
                Line("Each turn, pick up one card. The 3♣ is no heart, so try the face-down stock.", "stock draw"),
            ),
            _you("discard 4S", "Tap the 4♠.", Line("A heart! You keep three cards, so one has to go.", "4S")),
            *_bots(
                "That makes 22. Now {left} and {dealer} play. Watch what they take and what they throw away.",
                *("take", "discard 2D", "draw", "discard TH"),
            ),
            _you(
                "take",
                "Tap Take.",
                Line("{dealer} threw away the 10♥. You may take the top discard instead of drawing.", "pile take"),
            ),
            _you("discard 5H", "Tap the 5♥.", Line("Four hearts: keep the best three.", "5H")),
            *_bots(_STRONG, "draw", "discard 4S", "draw", "discard 8D"),
            _KNOCK,
            *_bots(_LAST_TURNS, "draw", "discard 3D", "draw", "discard 2C"),
        ),
    ),
    "widow": Lesson(
        (_HAND, "8S 6C 2D", "QC TH 3D"),
        "5H 9S 2C",
        (
            _you(
                "pass",
                "Tap Keep my hand.",
                *_VALUES,
                Line("You don't need the best hand: only the lowest loses a life. You have three.", "lives"),
                Line(
                    "The three cards on the table are the widow. You may take them unseen, but 17 is a fair start.",
                    "pass",
                ),
            ),
            *_bots(
                "The widow is turned up. In turn, each player swaps one card with it, swaps all three, or passes.",
                *("swap 2D 9S", "swap 3D 2C"),
            ),
            _you(
                "swap 4S 5H",
                "Tap your 4♠, then the 5♥.",
                Line("There is a heart in the widow, and your spade adds nothing.", "4S 5H"),
            ),
            *_bots(
                "That makes 22. What you put in the widow is there for the others to take.", "swap 6C 4S", "swap TH 6C"
            ),
            _you(
                "swap 5H TH",
                "Tap your 5♥, then the 10♥.",
                Line("{dealer} left the 10♥, which beats your lowest heart.", "5H TH"),
            ),
            *_bots(_STRONG, "pass", "pass"),
            _KNOCK,
            *_bots(_LAST_TURNS, "pass", "pass"),
        ),
    ),
}


def objection(tried: Move, step: Step, view: View) -> str:
    """Say why the lesson waits for another move, and how to make that one."""
    return f"{_why_not(tried, step.move, view)} {step.order}"


def _why_not(tried: Move, wanted: Move, view: View) -> str:
    if tried not in view.legal_moves:
        return "That is not one of your choices just now."
    if view.phase is Phase.OPENING:
        return "That gamble is for a poor hand, and you have two good hearts to build on."
    if tried.give or tried is SWAP_ALL:
        return f"That would leave you {_worth_after(tried, view)}, and you can have {_worth_after(wanted, view)}."
    now = _worth_after(PASS, view)
    if tried is KNOCK:
        return f"A little early: you can do better than {now}, and a knocker who turns out lowest pays double."
    if tried is TAKE:
        return f"You could, but the {faces(view.face_up)} is no heart, so it adds nothing to your {now}."
    if wanted is KNOCK:
        return f"You could play on, but {now} is strong, and each turn lets the others catch up."
    if tried is PASS:
        return f"You could pass, but a swap lifts your {now} to {_worth_after(wanted, view)}."
    return f"The stock is a gamble, and the {faces(view.face_up)} is sure to help."


def _worth_after(move: Move, view: View) -> str:
    kept = [card for card in (*view.hand, move.take) if card and card != move.give]
    return points(score_hand(in_order(view.widow if move is SWAP_ALL else kept), view.rules).value)
