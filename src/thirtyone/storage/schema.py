"""The database's schema, as the migrations that build it."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from thirtyone.storage.upgrade import fill_in_version_2

APPLICATION_ID = 0x33313331

# Migration n takes a database from `user_version` n to n + 1. A released one is never edited.
MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection, Path], None], ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE tables (id TEXT PRIMARY KEY, kind TEXT NOT NULL, roster TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            table_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            rules TEXT NOT NULL,
            players TEXT NOT NULL,
            winner INTEGER,
            UNIQUE (table_id, number))""",
        """CREATE TABLE steps (
            table_id TEXT NOT NULL,
            game INTEGER NOT NULL,
            position INTEGER NOT NULL,
            step TEXT NOT NULL,
            move_id TEXT,
            played REAL NOT NULL,
            PRIMARY KEY (table_id, game, position),
            FOREIGN KEY (table_id, game) REFERENCES games (table_id, number)) WITHOUT ROWID""",
        "CREATE INDEX tables_by_kind ON tables (kind)",
        """CREATE TABLE sheets (
            id TEXT PRIMARY KEY,
            board TEXT NOT NULL UNIQUE,
            secret TEXT NOT NULL,
            position INTEGER NOT NULL,
            receipts TEXT NOT NULL) WITHOUT ROWID""",
        """CREATE TABLE sheet_games (
            sheet_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            game TEXT NOT NULL,
            PRIMARY KEY (sheet_id, number))""",
    ),
    (
        "ALTER TABLE tables ADD COLUMN changed REAL NOT NULL DEFAULT 0",
        # The last step of each commit names the member who is then to move.
        "ALTER TABLE steps ADD COLUMN mover INTEGER",
        "ALTER TABLE sheets ADD COLUMN season INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE sheets ADD COLUMN earlier INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE sheets ADD COLUMN changed REAL NOT NULL DEFAULT 0",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            salt TEXT NOT NULL,
            seen REAL NOT NULL,
            solved TEXT,
            streak INTEGER NOT NULL DEFAULT 0,
            best_streak INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE devices (
            token TEXT PRIMARY KEY,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            link TEXT UNIQUE) WITHOUT ROWID""",
        "CREATE INDEX devices_by_player ON devices (player)",
        """CREATE TABLE holdings (
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            room TEXT NOT NULL,
            kind TEXT NOT NULL,
            secret TEXT NOT NULL,
            member INTEGER,
            solo INTEGER NOT NULL,
            seen REAL NOT NULL,
            PRIMARY KEY (player, room)) WITHOUT ROWID""",
        "CREATE INDEX holdings_by_room ON holdings (room)",
        """CREATE TABLE spare_keys (
            key TEXT PRIMARY KEY,
            room TEXT NOT NULL,
            secret TEXT NOT NULL)""",
        "CREATE INDEX spare_keys_by_room ON spare_keys (room)",
        """CREATE TABLE seats (
            room TEXT NOT NULL,
            game INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            member INTEGER,
            name TEXT NOT NULL,
            bot TEXT,
            player INTEGER REFERENCES players ON DELETE SET NULL,
            form TEXT,
            against TEXT,
            players INTEGER,
            place INTEGER,
            season INTEGER,
            ended REAL,
            hinted INTEGER NOT NULL DEFAULT 0,
            lent INTEGER NOT NULL DEFAULT 0,
            skill TEXT,
            PRIMARY KEY (room, game, seat)) WITHOUT ROWID""",
        "CREATE INDEX seats_by_player ON seats (player, ended) WHERE player IS NOT NULL",
        """CREATE TABLE mistakes (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            room TEXT NOT NULL,
            game INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            position INTEGER NOT NULL,
            cost REAL NOT NULL,
            tried REAL NOT NULL DEFAULT 0)""",
        "CREATE INDEX mistakes_by_player ON mistakes (player, tried, cost DESC)",
        "CREATE INDEX mistakes_by_room ON mistakes (room)",
        "CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID",
        fill_in_version_2,
    ),
)
