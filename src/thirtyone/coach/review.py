"""Reviews of finished games."""

from collections.abc import Generator, Mapping
from typing import Any

from msgspec.structs import replace

from thirtyone.coach.account import Decision, judging_game
from thirtyone.coach.advice import advice_from, answers
from thirtyone.coach.comparison import comparison
from thirtyone.coach.verdict import Verdict
from thirtyone.game.record import replay
from thirtyone.protocol.coach import Puzzle, Review
from thirtyone.protocol.views import frame_round
from thirtyone.words.phrases import Voice
from thirtyone.words.reviewing import situation, summary

PUZZLES = 3


def reviewing(record: Mapping[str, Any], seat: int, by_name: bool = False) -> Generator[float, None, Review]:
    """Return a seat's review, yielding the fraction done after each step. It says "you" unless `by_name`."""
    ledger = replay(record)[0].ledger
    players, rules = ledger.players, ledger.rules
    if not 0 <= seat < len(players):
        raise ValueError(f"this game has no seat {seat}: they run from 0 to {len(players) - 1}")
    end, account = yield from judging_game(record, seat)
    decisions, mistakes = account.decisions, account.mistakes
    voice = Voice(rules, players, None if by_name else seat)
    won, cost = end.ledger.winner == seat, round(sum(mistake.cost for mistake in mistakes), 4)
    luck = round(won - 1 / len(players) + cost, 4)
    # A turn gives at most one puzzle, as a discard would give away the answer to the draw before it.
    by_turn = {
        (len(each.verdict.view.results), each.verdict.view.turns): each
        for each in sorted(mistakes, key=lambda each: each.cost)
    }
    worst = sorted(by_turn.values(), key=lambda mistake: -mistake.cost)[:PUZZLES]
    return Review(
        players=list(players),
        seat=seat,
        won=won,
        decisions=decisions,
        mistakes=len(mistakes),
        cost=cost,
        luck=luck,
        summary=summary(voice, seat, won, decisions, len(mistakes), cost, luck),
        graph=account.graph,
        puzzles=[puzzle(mistake, voice) for mistake in worst],
    )


def puzzle(mistake: Decision, voice: Voice) -> Puzzle:
    verdict, played = mistake.verdict, mistake.played
    return replace(
        puzzle_for(verdict),
        point=mistake.point,
        situation=situation(verdict.view, voice),
        played=verdict.label(played),
        why=comparison(verdict, played),
        cost=mistake.cost,
        advice=advice_from(verdict, played),
    )


def puzzle_for(verdict: Verdict) -> Puzzle:
    """Return a position in which no move was played as a puzzle: `puzzle_for(Verdict(view))`."""
    view = verdict.view
    return Puzzle(
        point=0,
        round=len(view.results) + 1,
        lap=view.lap,
        hand=[str(card) for card in view.hand],
        face_up=[] if view.picked else [str(card) for card in view.face_up],
        situation=situation(view, Voice(view.rules, view.players, view.seat)),
        played=None,
        why=[],
        cost=0,
        advice=advice_from(verdict),
        view=frame_round(view),
        answers=answers(verdict),
    )
