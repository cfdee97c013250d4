"""Fresh positions that test one of the course's rules, and in which the coach clearly agrees with it."""

import random
from collections.abc import Callable, Generator, Iterator
from itertools import count
from typing import NamedTuple

from thirtyone.bots.builtin import table_bot
from thirtyone.coach import course_rules as rule
from thirtyone.coach.daily import new_game
from thirtyone.coach.facts import value_of
from thirtyone.coach.review import puzzle_for
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, SWAP_ALL, TAKE, Move
from thirtyone.engine.view import View
from thirtyone.game.shuffle import branch
from thirtyone.protocol.coach import Puzzle
from thirtyone.protocol.course import SET_SIZE, SkillId

# A value is worth a question only this near to the one that a rule names.
NEAR = 5
# After the coach has turned down this many positions, either answer will do.
PICKY_FOR = 120
# A position that is lost more often than this teaches nothing.
HOPELESS = 0.75

_STUDENT = rule.Student()


class Question(NamedTuple):
    """What a position asks of a rule. A set has both kinds of answer, so that no habit can stand in for the rule."""

    yes: bool
    wrong: Move  # the move of someone who answers it the other way


def finding(preset: str, skill: SkillId, seed: int, number: int) -> Generator[None, None, Puzzle]:
    """Search for one puzzle of a set, yielding after each position."""
    wanted, refused = _answers(seed)[number], 0
    for view in _positions(preset, skill, branch(seed, number)):
        asked = QUESTIONS[skill](view)
        if asked and (asked.yes is wanted or refused >= PICKY_FOR):
            if _is_clear(verdict := Verdict(view), asked):
                return puzzle_for(verdict)
            refused += 1
        yield
    raise AssertionError("the positions have no end")


def _answers(seed: int) -> list[bool]:
    rng = random.Random(seed)
    return rng.sample([True, False] * (SET_SIZE // 2 + 1), SET_SIZE)


def _is_clear(verdict: Verdict, asked: Question) -> bool:
    advised = verdict.advised
    if advised.paying > HOPELESS:
        return False
    return advised.move is _STUDENT(verdict.view) and verdict.beats(advised, verdict.best_for(asked.wrong))


def _positions(preset: str, skill: SkillId, seed: int) -> Iterator[View]:
    """Yield the decisions of one first round after another, in which `steady` plays every seat."""
    for attempt in count():
        deal = branch(seed, attempt)
        game, bot = new_game(preset, deal), table_bot("steady", deal, search=False)
        while game.turn is not None and not game.results:
            view = game.view(game.turn)
            yield view
            if skill == "take" and view.phase is Phase.OPENING:
                break
            game.play(bot(view))


def _only_exchanges(view: View) -> bool:
    """Return whether the rules come down to a choice of discard or swap, and no 31 settles it."""
    if view.phase is Phase.OPENING or DRAW in view.legal_moves or len(view.legal_moves) < 2:
        return False
    return not (KNOCK in view.legal_moves and rule.knocks(view)) and all(e.value < BLITZ for e in rule.exchanges(view))


def _build(view: View) -> Question | None:
    """Ask whether to change suit, where the runner-up is in the other one."""
    if not _only_exchanges(view):
        return None
    options = rule.exchanges(view)
    best, before = rule.best(view, options), tuple(card for card in view.hand if card != view.picked)
    if best != _STUDENT.exchange(view):
        return None

    def suit(exchange: rule.Exchange) -> str:
        return rule.score_of(view, exchange.kept).cards[0].suit

    rivals = [each for each in options if suit(each) != suit(best) and 0 < best.value - each.value <= NEAR]
    changes = suit(best) != rule.score_of(view, before).cards[0].suit
    return Question(changes, rule.best(view, rivals).move) if rivals else None


def _take(view: View) -> Question | None:
    """Ask whether to take the unseen widow, or a discard that would add points."""
    if view.phase is Phase.OPENING:
        is_near = abs(value_of(view, view.hand) - rule.blind_limit(view.rules)) <= NEAR
        return _either(rule.takes(view), SWAP_ALL, PASS) if is_near else None
    if DRAW not in view.legal_moves or not rule.can_improve(view) or rule.with_discard(view) >= BLITZ:
        return None
    is_near = abs(rule.with_discard(view) - rule.take_value(view)) <= NEAR
    return _either(rule.takes(view), TAKE, DRAW) if is_near else None


def _knock(view: View) -> Question | None:
    """Ask whether to knock or stand on a hand that nothing face up improves."""
    stop = PASS if view.rules.pass_is_final else KNOCK
    if view.phase is not Phase.TURN or view.last_turns or stop not in view.legal_moves or len(view.legal_moves) < 2:
        return None
    needed = rule.knock_value(view.rules, len(view.playing), view.lap)
    if abs(value_of(view, view.hand) - needed) > NEAR or rule.can_improve(view) or rule.waits(view):
        return None
    swaps = [each for each in rule.exchanges(view) if each.move is not stop] if view.widow else []
    return _either(_STUDENT(view) is stop, stop, rule.best(view, swaps).move if swaps else DRAW)


def _withhold(view: View) -> Question | None:
    """Ask whether to keep a card from a next player who is seen to collect a suit."""
    return _spoiling(view, rule.feeds) if rule.next_players_cards(view) else None


def _read(view: View) -> Question | None:
    """Ask whether to spoil the widow, or at a pile whether to make a knock that the rule for knocks allows."""
    if view.rules.exchange == "widow":
        return _spoiling(view, rule.leaves_more)
    return _either(rule.waits(view), DRAW, KNOCK) if KNOCK in view.legal_moves and rule.knocks(view) else None


def _spoiling(view: View, is_bad: Callable[[View, rule.Exchange], bool]) -> Question | None:
    """Ask whether to give up the exchange that builds the hand best, for the sake of what it leaves."""
    if not _only_exchanges(view):
        return None
    options = rule.exchanges(view)
    best, chosen = rule.best(view, options), _STUDENT.exchange(view)
    if not is_bad(view, best):
        # Caution would cost points here, and is not called for.
        total = sum(card.points for card in best.left)
        meaner = [each for each in options if sum(card.points for card in each.left) < total]
        return Question(False, rule.best(view, meaner).move) if meaner and chosen == best else None
    return None if is_bad(view, chosen) else Question(True, best.move)


def _either(yes: bool, if_yes: Move, if_no: Move) -> Question:
    return Question(yes, if_no if yes else if_yes)


QUESTIONS: dict[SkillId, Callable[[View], Question | None]] = {
    "build": _build,
    "take": _take,
    "knock": _knock,
    "withhold": _withhold,
    "read": _read,
}
