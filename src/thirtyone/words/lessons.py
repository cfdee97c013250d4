"""The scripts for "Learn to play": their cards, moves and text."""

from collections.abc import Sequence
from typing import NamedTuple

from thirtyone.engine.cards import read_cards
from thirtyone.engine.legality import hand_after
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import EXCHANGES, KNOCK, PASS, SWAP_ALL, TAKE, Move
from thirtyone.engine.view import View
from thirtyone.language import Entry, Phrase, Spaced, tr


class Line(NamedTuple):
    """One page of a lesson. `{left}` and `{dealer}` stand for the bots' names, and a card's code for that card."""

    text: Entry
    points: str = ""  # what to highlight: cards, moves, the stock, the pile, the hand's worth or the lives


class LessonStep(NamedTuple):
    move: Move
    lines: tuple[Line, ...]  # read one after another
    order: Entry | None = None  # the instruction to the learner; None for a bot's move


class Lesson(NamedTuple):
    hands: tuple[str, str, str]  # the learner's, the next player's and the dealer's
    table: str  # the first discard and the top of the stock, or the widow
    steps: tuple[LessonStep, ...]


def _you(move: str, order: Entry, *lines: Line) -> LessonStep:
    return LessonStep(Move(move), lines, order)


def _bots(text: Entry, *moves: str) -> list[LessonStep]:
    return [LessonStep(Move(move), (Line(text),)) for move in moves]


_HAND = "KH 7H 4S"
_NAMED_CARDS = {str(card): card for card in read_cards(f"{_HAND} 3C 5H TH 2H 3H KS")}
_VALUES = (
    Line(
        tr(
            "Collect cards of one suit. An ace is worth 11, a picture card 10, and the rest their number. "
            "The most is 31."
        )
    ),
    Line(
        # Translators: In the lessons, {KH} is the king of hearts, {4S} the four of spades, and so on.
        tr("Only one suit counts: the cards edged in gold. Your {KH} and {7H} make 17, and the {4S} adds nothing."),
        "worth",
    ),
)
_KNOCK = _you(
    "knock",
    # Translators: After "Tap" comes the label of a button.
    tr("Tap Knock."),
    Line(tr("When you think that your hand is not the lowest, knock to end the round. 27 is plenty."), "knock"),
)
_STRONG = tr("That makes 27, a strong hand. The others are collecting too, so don't wait too long.")
_LAST_TURNS = tr("After a knock, everyone else gets one last turn. Then all hands are shown.")

LESSONS = {
    "draw": Lesson(
        (_HAND, "9S 8S 2D", "QC 6C TH"),
        "3C 5H 2C 7S 8D 3D 4C",
        (
            _you(
                "draw",
                tr("Tap Draw."),
                *_VALUES,
                Line(tr("You don't need the best hand: only the lowest loses a token. You have three."), "lives"),
                Line(
                    tr("Each turn, pick up one card. The {3C} is no heart, so try the face-down stock."), "stock draw"
                ),
            ),
            _you("discard 4S", tr("Tap the {4S}."), Line(tr("A heart! You keep three cards, so one has to go."), "4S")),
            *_bots(
                # Translators: {left} and {dealer} are the names of the other two players.
                tr("That makes 22. Now {left} and {dealer} play. Watch what they take and what they throw away."),
                *("take", "discard 2D", "draw", "discard TH"),
            ),
            _you(
                "take",
                tr("Tap Take."),
                Line(tr("{dealer} threw away the {TH}. You may take the top discard instead of drawing."), "pile take"),
            ),
            _you("discard 5H", tr("Tap the {5H}."), Line(tr("Four hearts: keep the best three."), "5H")),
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
                tr("Tap Keep my hand."),
                *_VALUES,
                Line(tr("Two cards of a suit count even when the third is higher: {2H} {3H} {KS} is worth 5, not 10.")),
                Line(tr("You don't need the best hand: only the lowest loses a life. You have three."), "lives"),
                Line(
                    tr("The three cards on the table are the widow. You may take them unseen, but 17 is a fair start."),
                    "pass",
                ),
            ),
            *_bots(
                tr("The widow is turned up. In turn, each player swaps one card with it, swaps all three, or passes."),
                *("swap 2D 9S", "swap 3D 2C"),
            ),
            _you(
                "swap 4S 5H",
                tr("Tap your {4S}, then the {5H}."),
                Line(tr("There is a heart in the widow, and your spade adds nothing."), "4S 5H"),
            ),
            *_bots(
                tr("That makes 22. What you put in the widow is there for the others to take."),
                *("swap 6C 4S", "swap TH 6C"),
            ),
            _you(
                "swap 5H TH",
                tr("Tap your {5H}, then the {TH}."),
                Line(tr("{dealer} left the {TH}, which beats your lowest heart."), "5H TH"),
            ),
            *_bots(_STRONG, "pass", "pass"),
            _KNOCK,
            *_bots(_LAST_TURNS, "pass", "pass"),
        ),
    ),
}


def pages(step: LessonStep, view: View) -> list[tuple[Phrase, str]]:
    """Return each page of a step, with what it points at. The last page ends with the step's instruction."""
    *first, last = step.lines
    ending = _filled(last.text, view)
    ending = Spaced([ending, _filled(step.order, view)]) if step.order else ending
    return [*[(_filled(line.text, view), line.points) for line in first], (ending, last.points)]


def earlier_pages(made: Sequence[LessonStep], now: LessonStep, view: View) -> tuple[Phrase, ...]:
    """Return the pages of the steps already `made`, without their instructions and without repeats."""
    lines = dict.fromkeys(line for step in made for line in step.lines if line not in now.lines)
    return tuple(_filled(line.text, view) for line in lines)


def _filled(text: Entry, view: View) -> Phrase:
    return text.given(left=view.players[1], dealer=view.players[2], **_NAMED_CARDS)


def objection(tried: Move, step: LessonStep, view: View) -> Phrase:
    """Explain why the lesson refuses the move `tried`, and repeat the step's instruction."""
    return Spaced([_why_not(tried, step.move, view), *([_filled(step.order, view)] if step.order else [])])


def _why_not(tried: Move, wanted: Move, view: View) -> Phrase:
    if tried not in view.legal_moves:
        return tr("That is not one of your choices just now.")
    if view.phase is Phase.OPENING:
        return tr("That gamble is for a poor hand, and you have two good hearts to build on.")
    if tried.give or tried is SWAP_ALL:
        worse, better = _worth_after(tried, view), _worth_after(wanted, view)
        return tr("That would leave you {worse}, and you can have {better}.", worse=worse, better=better)
    if tried is KNOCK:
        why = tr("A little early: you can do better than {value}, and a knocker who turns out lowest pays double.")
    elif tried is TAKE:
        why = tr("You could, but the {card} is no heart, so it adds nothing to your {value}.")
    elif wanted is KNOCK:
        why = tr("You could play on, but {value} is strong, and each turn lets the others catch up.")
    elif tried is PASS:
        why = tr("You could pass, but a swap lifts your {value} to {better}.", better=_worth_after(wanted, view))
    else:
        why = tr("The stock is a gamble, and the {card} is sure to help.")
    return why.given(value=_worth_after(PASS, view), card=view.face_up[0])


def _worth_after(move: Move, view: View) -> float:
    hand = hand_after(view.hand, view.widow, move) if move.action in EXCHANGES else view.hand
    return score_hand(hand, view.rules).value
