"""The migration from database 1 to 2, which derives each game's seats, placings and mover.

It has its own SQL, so that later changes to the code cannot change it. Damaged tables and games are skipped.
"""

import logging
import time
from contextlib import suppress
from sqlite3 import Connection

import msgspec

from thirtyone.engine.settlement import placings
from thirtyone.engine.steps import Move
from thirtyone.game.record import replay
from thirtyone.players.progress import UNKNOWN_BOT, opponents_of
from thirtyone.scoresheet import game as sheet_game
from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.tables import read_steps
from thirtyone.table.roster import Member, Roster
from thirtyone.words.rulebook import nearest_preset

# With this many games, the upgrade takes long enough to be worth a word.
MANY_GAMES = 2000


def fill_in_version_2(db: Connection) -> None:
    [(games,)] = db.execute("SELECT count(*) FROM games")
    if games >= MANY_GAMES:
        logging.getLogger("thirtyone").warning("Upgrading %d saved games. It is done once, and safe to stop.", games)
    last_step = "SELECT played FROM steps WHERE table_id = id ORDER BY game DESC, position DESC LIMIT 1"
    db.execute(f"UPDATE tables SET changed = coalesce(({last_step}), ?)", (time.time(),))
    db.execute("UPDATE sheets SET changed = ?", (time.time(),))
    for table_id, text in db.execute("SELECT id, roster FROM tables WHERE kind = 'browser'").fetchall():
        with suppress(*UNREADABLE):
            _fill_in_table(db, table_id, msgspec.json.decode(text, type=Roster))
    for sheet_id, number, text in db.execute("SELECT sheet_id, number, game FROM sheet_games").fetchall():
        with suppress(*UNREADABLE):
            _fill_in_sheet_game(db, sheet_id, number, msgspec.json.decode(text, type=sheet_game.SheetGame))


def _fill_in_table(db: Connection, table_id: str, roster: Roster) -> None:
    for number, text in db.execute("SELECT number, players FROM games WHERE table_id = ?", (table_id,)).fetchall():
        with suppress(*UNREADABLE):
            names = msgspec.json.decode(text, type=list[str])
            members = _members(roster, number, names)
            db.executemany(
                "INSERT INTO seats (room, game, seat, member, name) VALUES (?, ?, ?, ?, ?)",
                [(table_id, number, at, each and each.id, names[at]) for at, each in enumerate(members)],
            )
            _fill_in_game(db, (table_id, number), names, members, roster)
    if db.execute("SELECT 1 FROM seats WHERE room = ? AND place", (table_id,)).fetchall():
        db.execute(
            "UPDATE tables SET roster = json_set(roster, '$.season_begun', json('true')) WHERE id = ?", (table_id,)
        )


def _members(roster: Roster, number: int, names: list[str]) -> list[Member | None]:
    """Find who had each seat. Version 1 kept that only for the latest game."""
    if number == roster.game_number:
        by_id = {member.id: member for member in roster.members}
        return [by_id.get(each) for each in roster.seats]
    # Where nobody has ever left and everyone played, a change of name does not matter.
    if len(names) == len(roster.members) == roster.next_id:
        return list(roster.members)
    by_name = {member.name: member for member in roster.members}
    return [by_name.get(name) for name in names]


def _fill_in_game(
    db: Connection, key: tuple[str, int], names: list[str], members: list[Member | None], roster: Roster
) -> None:
    stored = read_steps(db, *key, names)
    (state, positions), people = replay(stored.record), set()
    for (step, after), move_id in zip(positions, stored.move_ids, strict=True):
        # Only a client's move has an id.
        if isinstance(step, Move) and move_id:
            people.add(state.turn)
        state = after
    ledger, last = state.ledger, (*key, len(stored.move_ids) - 1)
    [(played,)] = db.execute("SELECT played FROM steps WHERE table_id = ? AND game = ? AND position = ?", last)
    over = ledger.winner is not None
    if not over and (mover := members[state.turn]):
        db.execute("UPDATE steps SET mover = ? WHERE table_id = ? AND game = ? AND position = ?", (mover.id, *last))
    bots = [each.bot if each else None if seat in people else UNKNOWN_BOT for seat, each in enumerate(members)]
    form, lesson = nearest_preset(ledger.rules)[0], roster.learner is not None and key[1] == 1
    for seat, bot in enumerate(bots):
        ending = (placings(ledger.results)[seat], 1, played) if over else (None, None, None)
        db.execute(
            """UPDATE seats SET bot = ?, form = ?, against = ?, players = ?, hinted = ?,
            place = ?, season = ?, ended = ? WHERE room = ? AND game = ? AND seat = ?""",
            (bot, form, opponents_of(bots[:seat] + bots[seat + 1 :]), len(bots), lesson, *ending, *key, seat),
        )


def _fill_in_sheet_game(db: Connection, sheet_id: str, number: int, game: sheet_game.SheetGame) -> None:
    if game.winner is not None:
        places = placings(sheet_game.replay(game).results)
        db.executemany(
            "INSERT INTO seats (room, game, seat, name, place, season) VALUES (?, ?, ?, ?, ?, 1)",
            [(sheet_id, number, seat, name, places[seat]) for seat, name in enumerate(game.setup.players)],
        )
