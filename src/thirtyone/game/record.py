"""The game record: the rules, the players and the log, as a JSON-compatible dict."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from thirtyone.engine.chance import apply_chance, check_chance
from thirtyone.engine.errors import quoted
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.moves import apply_move
from thirtyone.engine.options import message_with_key
from thirtyone.engine.rules import Rules
from thirtyone.engine.state import State, new_game
from thirtyone.engine.steps import Chance, Move, Step, read_step
from thirtyone.engine.view import view_of
from thirtyone.language import Problem, phrase_of, tr
from thirtyone.words.refusals import explain_refusal

FORMAT = "thirtyone-record"
VERSION = 1


class BadRecord(Problem):
    """Raised for a record that is malformed or describes an impossible game.

    >>> Game.from_record({"format": "pgn"})
    Traceback (most recent call last):
    thirtyone.game.record.BadRecord: ...
    """


def write_record(rules: Rules, players: Sequence[str], log: Iterable[Step]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.to_dict(),
        "players": list(players),
        "log": [str(step) for step in log],
    }


def with_message(error: IllegalMove, state: State, move: Move) -> IllegalMove:
    """Return a copy of the engine's `IllegalMove` with a message for the player."""
    return IllegalMove(error.reason, explain_refusal(error.reason, move, view_of(state, state.turn)))


def replay(record: Mapping[str, Any]) -> tuple[State, Iterator[tuple[Step, State]]]:
    """Return the initial state, and an iterator that validates each step and yields it with the resulting state."""
    _check_header(record)
    try:
        start = new_game(Rules.from_dict(record["rules"]), record["players"])
    except ValueError as error:
        problem = tr("in the record, {problem}", problem=message_with_key(error))
        raise BadRecord(problem, f"in the record, {error}") from None
    return start, positions_after(start, record["log"])


def positions_after(state: State, log: Iterable[str]) -> Iterator[tuple[Step, State]]:
    for number, text in enumerate(log, start=1):
        try:
            step = read_step(text)
            if isinstance(step, Chance):
                check_chance(state, step)
                state = apply_chance(state, step)
            else:
                state = apply_move(state, step)
        except IllegalMove as error:
            raise _bad_step(number, text, with_message(error, state, Move(text))) from None
        except ValueError as error:
            raise _bad_step(number, text, error) from None
        yield step, state


def _bad_step(number: int, text: str, error: ValueError) -> BadRecord:
    problem = tr("step {number} of the record, {step}: {problem}", number=number, step=quoted(text))
    return BadRecord(problem.given(problem=phrase_of(error)), str(problem.given(problem=str(error))))


def _check_header(record: Mapping[str, Any]) -> None:
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise BadRecord(tr('this is not a game record: it lacks "format": "{format}"', format=FORMAT))
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise BadRecord(tr("the record's version must be a whole number from 1, not {given}", given=quoted(version)))
    if version > VERSION:
        newer = tr("the record is of version {given}, newer than this program reads ({version}): upgrade thirtyone")
        raise BadRecord(newer.given(given=quoted(version), version=VERSION))
    for key in ("rules", "players", "log"):
        if key not in record:
            raise BadRecord(tr('the record has no "{field}"', field=key))
    if not isinstance(record["log"], list | tuple):
        raise BadRecord(tr("the record's log must be a list of steps, not {given}", given=quoted(record["log"])))
