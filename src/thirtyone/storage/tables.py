"""Writes and reads tables: a row for the table, one for each of its games, and one for each step."""

import json
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from thirtyone.engine.history import History
from thirtyone.engine.rules import Rules
from thirtyone.game.game import finish, replaying, steps_since
from thirtyone.game.record import write_record
from thirtyone.storage import grants, memberships, seats
from thirtyone.storage.database import FILE_NAME, UNREADABLE, reading
from thirtyone.storage.rosters import read_roster, write_roster
from thirtyone.table.table import MOST_STAMPS, Receipt, Stamp, Table

StepRow = tuple[str, int, int, str, str | None, float, int | None, int | None]

# SQLite before 3.32 allows a statement 999 values.
_ROWS_IN_A_STATEMENT = 120


class StoredGame(NamedTuple):
    """A game's rows. Only replaying it shows whether it is valid."""

    record: dict[str, Any]
    move_ids: list[str | None]


class StoredTable(NamedTuple):
    """A table as it was read, still without its game."""

    table: Table
    game: StoredGame | None

    def restoring(self) -> Generator[None, None, Table]:
        """Replay the game. It yields after each step, so that a long game need not hold up its caller."""
        if self.game is None:
            return self.table
        with reading(Path(FILE_NAME)):
            game = yield from replaying(self.game.record, self.table.seed)
            if len(game.log) != len(self.game.move_ids) or len(game.players) != len(self.table.roster.seats):
                raise ValueError("a step or a seat is missing")
        receipts: History[Receipt] = History()
        for position, move_id in enumerate(self.game.move_ids):
            if move_id:
                receipts = receipts.then(Receipt(position, move_id))
            if position % 10 == 0:
                yield
        return self.table._replace(game=game, receipts=receipts)


class SavedGame(NamedTuple):
    """One line of the terminal's list of games."""

    id: int
    table_id: str
    rules: Rules | None  # None, with no players, if the game is damaged
    players: list[str]
    winner: int | None
    played: float


def write_table(db: Connection, table: Table, before: Table | None) -> None:
    """Write all that has changed apart from the steps. A game begins and ends with a change of the roster."""
    roster, game = table.roster, table.game
    if before is not None and before.roster is roster:
        return
    write_roster(db, table, before)
    memberships.follow_table(db, table)
    if before is not None:
        grants.follow_table(db, before, table)
    if game is None:
        return
    key, begun = (table.id, roster.game_number), not _same_game(before, table)
    if begun:
        db.execute(
            "INSERT INTO games (table_id, number, rules) VALUES (?, ?, ?)", (*key, json.dumps(game.rules.to_dict()))
        )
        seats.begin_game(db, table)
    if game.winner is not None and (begun or (before and before.in_play)):
        db.execute("UPDATE games SET winner = ? WHERE table_id = ? AND number = ?", (game.winner, *key))
        seats.end_game(db, table)


def new_steps(before: Table | None, after: Table) -> list[StepRow]:
    if after.game is None:
        return []
    start = before.position if before and _same_game(before, after) else 0
    ids = dict(after.receipts.since(len(before.receipts) if before and start else 0))
    number, now = after.roster.game_number, after.moved or time.time()
    last = after.position - 1
    events = after.stamps[-1].events if after.is_slow and after.stamps else None
    ending = each.holder if (each := after.mover) else None, events
    return [
        (after.id, number, position, str(step), ids.get(position), now, *(ending if position == last else (None, None)))
        for position, step in enumerate(steps_since(after.game, start), start)
    ]


def write_steps(db: Connection, steps: list[StepRow]) -> None:
    """Insert all rows in one statement, because each statement has to take the GIL back."""
    for start in range(0, len(steps), _ROWS_IN_A_STATEMENT):
        rows = steps[start : start + _ROWS_IN_A_STATEMENT]
        marks = ",".join(["(?,?,?,?,?,?,?,?)"] * len(rows))
        db.execute(f"INSERT INTO steps VALUES {marks}", [value for row in rows for value in row])


def _same_game(before: Table | None, after: Table) -> bool:
    return before is not None and before.roster.game_number == after.roster.game_number


def read_table(db: Connection, table_id: str, kind: str) -> StoredTable | None:
    roster = read_roster(db, table_id, kind)
    if roster is None:
        return None
    game = _read_game(db, table_id, roster.game_number) if roster.game_number else None
    rows = db.execute(
        "SELECT events, played FROM steps WHERE table_id = ? AND game = ? ORDER BY position DESC LIMIT ?",
        (table_id, roster.game_number, MOST_STAMPS),
    ).fetchall()
    stamps = tuple(Stamp(int(events), float(played)) for events, played in reversed(rows) if events is not None)
    return StoredTable(Table(table_id, kind, roster, moved=float(rows[0][1]) if rows else 0, stamps=stamps), game)


def load_table(db: Connection, table_id: str, kind: str) -> Table | None:
    """Return a table with its latest game replayed, for a caller that can wait."""
    stored = read_table(db, table_id, kind)
    return finish(stored.restoring()) if stored else None


def finished_game(db: Connection, table_id: str, number: int) -> StoredGame | None:
    """Return a game only if it is marked as won, because its record holds the order of the deck."""
    query = (
        "SELECT 1 FROM games JOIN tables ON tables.id = table_id WHERE table_id = ? AND number = ? AND winner NOTNULL"
    )
    return _read_game(db, table_id, number) if db.execute(query, (table_id, number)).fetchall() else None


def has_played(db: Connection, table_id: str, game: int, position: int, move_id: str) -> bool:
    query = "SELECT 1 FROM steps WHERE table_id = ? AND game = ? AND position = ? AND move_id = ?"
    return bool(db.execute(query, (table_id, game, position, move_id)).fetchall())


def _read_game(db: Connection, table_id: str, number: int) -> StoredGame:
    return read_steps(db, table_id, number, seats.seat_names(db, table_id, number))


def read_steps(db: Connection, table_id: str, number: int, players: list[str]) -> StoredGame:
    key = table_id, number
    [(rules,)] = db.execute("SELECT rules FROM games WHERE table_id = ? AND number = ?", key)
    # The steps come as one row, because each row that is fetched has to win the interpreter's lock back.
    [columns] = db.execute(
        """SELECT json_group_array(position), json_group_array(step), json_group_array(move_id)
        FROM (SELECT * FROM steps WHERE table_id = ? AND game = ? ORDER BY position)""",
        key,
    )
    positions, steps, move_ids = map(msgspec.json.decode, columns)
    if positions != list(range(len(steps))):
        raise ValueError("a step is missing")
    record = write_record(Rules.from_dict(json.loads(rules)), players, ())
    return StoredGame(record | {"log": steps}, move_ids)


def saved_games(db: Connection) -> list[SavedGame]:
    """List the terminal's games, the latest played first."""
    rows = db.execute(
        """SELECT games.id, table_id, number, rules, winner,
            (SELECT played FROM steps WHERE steps.table_id = games.table_id AND game = number
             ORDER BY position DESC LIMIT 1) AS played
        FROM tables JOIN games ON table_id = tables.id WHERE kind = 'terminal' ORDER BY played DESC"""
    )
    return [_saved_game(db, *row) for row in rows.fetchall()]


def _saved_game(
    db: Connection, id: int, table_id: str, number: int, rules: str, winner: int | None, played: float
) -> SavedGame:
    played = played if isinstance(played, float) and 0 < played < 2**34 else 0
    with suppress(*UNREADABLE):
        names = seats.seat_names(db, table_id, number)
        if names and (winner is None or winner in range(len(names))):
            return SavedGame(id, table_id, Rules.from_dict(json.loads(rules)), names, winner, played)
    return SavedGame(id, table_id, None, [], None, played)
