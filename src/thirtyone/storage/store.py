"""Tables and their games, saved step by step."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from thirtyone.engine.history import History
from thirtyone.engine.rules import Rules
from thirtyone.game.game import Game
from thirtyone.game.record import write_record
from thirtyone.storage.database import FILE_NAME, DamagedGame, connect, explained, writing
from thirtyone.table.roster import Roster
from thirtyone.table.table import Receipt, Table

_UNREADABLE = (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError)


class Change(NamedTuple):
    before: Table | None
    after: Table


class SavedGame(NamedTuple):
    id: int
    table_id: str
    rules: Rules | None  # None, with no players, if the game is damaged
    players: list[str]
    winner: int | None
    played: float


class Store:
    """One connection. Only one thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._db = connect(self.path)

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def save(self, changes: Iterable[Change]) -> None:
        """Write all of the changes to disk, or none."""
        with writing(self._db, self.path):
            steps = []
            for before, after in changes:
                if before is None or before.roster is not after.roster:
                    self._save_roster(before, after)
                steps += _new_steps(before, after)
            # Many rows to a statement, because each statement has to win the interpreter's lock back.
            for start in range(0, len(steps), 150):
                rows = steps[start : start + 150]
                marks = ",".join(["(?,?,?,?,?,?)"] * len(rows))
                self._db.execute(f"INSERT INTO steps VALUES {marks}", [value for row in rows for value in row])

    def _save_roster(self, before: Table | None, table: Table) -> None:
        roster, game = table.roster, table.game
        row = table.id, table.kind, msgspec.json.encode(roster).decode()
        self._db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
        if game is None:
            return
        key = table.id, roster.game_number
        if not _same_game(before, table):
            self._db.execute(
                "INSERT INTO games (table_id, number, rules, players) VALUES (?, ?, ?, ?)",
                (*key, json.dumps(game.rules.to_dict()), json.dumps(game.players)),
            )
        if game.winner is not None:
            self._db.execute("UPDATE games SET winner = ? WHERE table_id = ? AND number = ?", (game.winner, *key))

    def load(self, table_id: str, kind: str) -> Table | None:
        with self._reading():
            found = self._rows("SELECT roster FROM tables WHERE id = ? AND kind = ?", table_id, kind)
            if not found:
                return None
            table = Table(table_id, kind, msgspec.json.decode(found[0][0], type=Roster))
            _check_roster(table.roster)
            if not table.roster.game_number:
                return table
            game, receipts = self._game(table_id, table.roster.game_number, table.seed)
            if len(game.players) != len(table.roster.seats):
                raise ValueError("a seat is missing")
            return table._replace(game=game, receipts=receipts)

    def finished_record(self, table_id: str, number: int) -> dict[str, Any] | None:
        """None unless the game is over: a record holds the order of the deck."""
        with self._reading():
            query = "SELECT 1 FROM games WHERE table_id = ? AND number = ? AND winner IS NOT NULL"
            if not self._rows(query, table_id, number):
                return None
            game, _ = self._game(table_id, number)
            if game.winner is None:
                raise ValueError("its end is missing")
            return game.record()

    def has_played(self, table_id: str, game: int, position: int, move_id: str) -> bool:
        with self._reading():
            query = "SELECT 1 FROM steps WHERE table_id = ? AND game = ? AND position = ? AND move_id = ?"
            return bool(self._rows(query, table_id, game, position, move_id))

    def saved_games(self) -> list[SavedGame]:
        """The terminal's games, the latest played first."""
        with self._reading():
            rows = self._rows(
                """SELECT games.id, table_id, rules, players, winner,
                    (SELECT played FROM steps WHERE steps.table_id = games.table_id AND game = number
                     ORDER BY position DESC LIMIT 1) AS played
                FROM tables JOIN games ON table_id = tables.id WHERE kind = 'terminal' ORDER BY played DESC"""
            )
        return [_saved_game(*row) for row in rows]

    def delete(self, table_id: str) -> None:
        with writing(self._db, self.path):
            self._db.execute("DELETE FROM steps WHERE table_id = ?", (table_id,))
            self._db.execute("DELETE FROM games WHERE table_id = ?", (table_id,))
            self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def _game(self, table_id: str, number: int, seed: int | None = None) -> tuple[Game, History[Receipt]]:
        key = table_id, number
        [(rules, players)] = self._rows("SELECT rules, players FROM games WHERE table_id = ? AND number = ?", *key)
        steps = self._rows(
            "SELECT position, step, move_id FROM steps WHERE table_id = ? AND game = ? ORDER BY position",
            *key,
        )
        record = write_record(Rules.from_dict(json.loads(rules)), json.loads(players), [row[1] for row in steps])
        game = Game.from_record(record, seed)
        if [row[0] for row in steps] != list(range(len(game.log))):
            raise ValueError("a step is missing")
        return game, History(Receipt(position, move_id) for position, _, move_id in steps if move_id)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with explained(self.path):
            try:
                yield
            except _UNREADABLE as error:
                # The details could name a hidden card.
                raise DamagedGame(self.path) from error


def _check_roster(roster: Roster) -> None:
    Rules.from_dict(roster.rules)
    ids, seats = {member.id for member in roster.members}, set(roster.seats)
    distinct = len(ids) == len(roster.members) and len(seats) == len(roster.seats)
    if not (distinct and seats <= ids and roster.host in {*ids, None} and all(id < roster.next_id for id in ids)):
        raise ValueError("its members do not add up")
    if bool(roster.game_number) != bool(seats):
        raise ValueError("its game is missing")


def _same_game(before: Table | None, after: Table) -> bool:
    return before is not None and before.roster.game_number == after.roster.game_number


def _new_steps(before: Table | None, after: Table) -> list[tuple[object, ...]]:
    if after.game is None:
        return []
    start = before.position if before and _same_game(before, after) else 0
    ids = dict(after.receipts.since(len(before.receipts) if before and start else 0))
    number, now = after.roster.game_number, time.time()
    return [
        (after.id, number, position, str(step), ids.get(position), now)
        for position, step in enumerate(after.game.log[start:], start)
    ]


def _saved_game(id: int, table_id: str, rules: str, players: str, winner: int | None, played: float) -> SavedGame:
    played = played if isinstance(played, float) and 0 < played < 2**34 else 0
    with suppress(*_UNREADABLE):
        names = msgspec.json.decode(players, type=list[str])
        if winner is None or winner in range(len(names)):
            return SavedGame(id, table_id, Rules.from_dict(json.loads(rules)), names, winner, played)
    return SavedGame(id, table_id, None, [], None, played)
