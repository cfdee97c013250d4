"""A learner's prepared round, and the pages and tips that guide them."""

from msgspec.structs import replace

from thirtyone.engine.cards import DECKS, read_cards
from thirtyone.engine.rules import Rules
from thirtyone.engine.steps import TAKE, Chance, Move
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.game.record import write_record
from thirtyone.game.shuffle import system_shuffle
from thirtyone.language import Phrase, tr
from thirtyone.protocol.table import Guide, Page, Tip
from thirtyone.protocol.wire import Refused
from thirtyone.table.roster import Learner
from thirtyone.table.table import Table
from thirtyone.words.lessons import LESSONS, LessonStep, earlier_pages, objection, pages
from thirtyone.words.tips import LAST_TURN, ON_YOUR_OWN, tips

SEAT = 0  # the learner's, in the prepared round
_CUT = Chance("cut", read_cards("JD 9C 5S"))  # the last seat deals


def begin_lesson(table: Table, form: str) -> Table:
    """Seat two beginners and deal the prepared round, at a new table that has only its host."""
    lesson, rules = LESSONS[form], Rules.preset(form)
    learner = Learner(table.seated[SEAT].id, form)
    table = table.add_character("pip").add_character("bruno")
    dealt = [card for cards in zip(*map(read_cards, lesson.hands), strict=True) for card in cards]
    top = (*dealt, *read_cards(lesson.table))
    rest = tuple(card for card in DECKS[rules.deck] if card not in top)
    deal = Chance("deal", top + system_shuffle(rest, len(rest)))
    game = Game.from_record(write_record(rules, [member.name for member in table.seated], [_CUT, deal]))
    seats = tuple(member.id for member in table.seated)
    # A guided game says as little about skill as one with hints.
    table = table.with_member(learner.member, hinted=1).with_rules({"preset": form})
    return table.with_roster(game_number=1, seats=seats, learner=learner)._replace(game=game)


def end_lesson(table: Table, member_id: int) -> Table:
    """Stop guiding the learner. The round goes on, and so do the tips."""
    return table.with_roster(learner=replace(_learner(table, member_id), lesson=None))


def go_on(table: Table, member_id: int, position: int) -> Table:
    learner = _learner(table, member_id)
    if position != table.position or not waits_for_reader(table):
        return table
    return table.with_roster(learner=replace(learner, went_on=position))


def waits_for_reader(table: Table) -> bool:
    """Return whether the bots are waiting for the learner to tap Next."""
    learner, step = table.roster.learner, table.lesson_step
    if learner is None or step is None or learner.went_on == table.position:
        return False
    return step.order is None and step.lines != table.lesson_steps_made[-1].lines


def _learner(table: Table, member_id: int) -> Learner:
    learner = table.roster.learner
    if learner is None or learner.member != member_id:
        raise Refused("lesson", tr("You are not taking a lesson"))
    return learner


def remember_tips(table: Table) -> Table:
    learner = table.roster.learner
    if learner is None or table.game is None:
        return table
    told, _ = _tips(table.game.view(table.seat_of(learner.member)), learner)
    return table.with_roster(learner=Learner(learner.member, None, tuple(sorted(told))))


def keep_to_lesson(table: Table, moves: list[str]) -> None:
    for move in moves:
        step = table.lesson_step
        if step is None or table.game is None:
            return
        if Move(move) is not step.move:
            raise Refused("lesson", objection(Move(move), step, table.game.view(table.game.turn)))
        table = table.play(move)


def guide_for(table: Table, member_id: int, view: View) -> Guide | None:
    learner = table.roster.learner
    if learner is None or learner.member != member_id or view.seat is None:
        return None
    step = table.lesson_step
    if step is None:
        told, earned = _tips(view, learner)
        return Guide(False, [Page(text, ()) for text in _remarks(view, learner, told)], None, None, earned)
    # A client sends a take together with its discard, so it needs the next step's page now.
    discard = table.play(TAKE).lesson_step if view.turn == view.seat and step.move is TAKE else None
    return Guide(
        lesson=True,
        pages=_pages(step, view),
        move=step.move if view.turn == view.seat else None,
        after_take=_pages(discard, view)[-1] if discard else None,
        tips=[],
        earlier=earlier_pages(table.lesson_steps_made, step, view),
        waits=waits_for_reader(table),
    )


def _pages(step: LessonStep, view: View) -> list[Page]:
    return [Page(text, tuple(points.split())) for text, points in pages(step, view)]


def _tips(view: View, learner: Learner) -> tuple[set[str], list[Tip]]:
    """Return the names of all tips given so far, and this game's tips."""
    told, earned = set(learner.told), []
    if view.seat is None:
        return told, []
    for result in view.results:
        for name, text in tips(result, view.rules, view.seat):
            if name not in told:
                told.add(name)
                earned.append(Tip(result.number, text))
        if result.knocker not in (None, view.seat):
            told.add("last_turn")
    return told, earned


def _remarks(view: View, learner: Learner, told: set[str]) -> list[Phrase]:
    if view.knocker is not None and view.turn == view.seat and "last_turn" not in told:
        return [LAST_TURN]
    just_taught = learner.lesson and len(view.results) == 1
    return [ON_YOUR_OWN] if just_taught and all(event.seat != view.seat for event in view.round_events[1:]) else []
