"""Creating and loading the terminal's tables."""

import getpass
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from thirtyone.bots.builtin import BOTS, read_bot
from thirtyone.engine.rules import PRESETS, Rules
from thirtyone.engine.state import check_players
from thirtyone.lab.entrants import is_builtin, read_entrant
from thirtyone.lab.program_files import JAVASCRIPT
from thirtyone.language import Language, Problem, tr
from thirtyone.protocol.names import clean_name
from thirtyone.protocol.table import Settings
from thirtyone.storage import tables
from thirtyone.storage.changes import Change, save
from thirtyone.storage.store import Store
from thirtyone.storage.tables import SavedGame
from thirtyone.table.roster import BOT_NAMES
from thirtyone.table.table import TERMINAL, Table
from thirtyone.terminal.own_bots import add_any_bot, own_bots

SETTINGS_ARE_KEPT = tr("a resumed game keeps its players, rules and seed: give --resume alone")


def new_table(
    rules: Rules, players: Sequence[str], bots: int | None, level: str, seed: int | None, hints: bool | None = None
) -> Table:
    """Return a started table. Each of `players` is a name or "bot:LEVEL"."""
    for player in players:
        _refuse_a_setting(player)
    seats = list(players)
    level = read_bot(level).id if is_builtin(level) else read_entrant(level).name
    seats += [f"bot:{level}"] * (bots if bots is not None else 3 if len(seats) == 1 else 0)
    check_players(len(seats))
    taken = {seat.strip().casefold() for seat in seats}
    free = (name for name in BOT_NAMES if name.casefold() not in taken)
    table = Table.new(TERMINAL, rules, seed).with_roster(settings=Settings(hints=hints))
    for seat in seats:
        prefix, _, bot = seat.strip().partition(":")
        is_bot = prefix.lower() == "bot"
        table = add_any_bot(table, bot or level, next(free), taken) if is_bot else table.add_person(seat)
    return table.start()


def _refuse_a_setting(player: str) -> None:
    """Refuse a name that was probably meant as an option, as in "thirtyone play widow"."""
    if player in PRESETS:
        raise Problem(tr("'{word}' would be a player's name here: for those rules, write --rules {word}", word=player))
    kind = player.partition(":")[0]
    if kind in BOTS or kind.endswith((".py", *JAVASCRIPT)):
        raise Problem(tr("'{word}' would be a person's name here: for that bot, write bot:{word}", word=player))
    if len(player) == 1 and player.isdecimal():
        raise Problem(
            tr("'{word}' would be a player's name here: for that many bots, write --bots {word}", word=player)
        )


def own_name(language: Language) -> str:
    with suppress(OSError, KeyError, ImportError, ValueError):
        if (login := getpass.getuser()) not in ("root", "admin", "user"):
            return clean_name(login.capitalize())
    return tr("Player").said_in(language)


def find_game(store: Store, number: int) -> SavedGame:
    for game in store.read(tables.saved_games):
        if game.id == number:
            return game
    raise Problem(tr("there is no saved game {number}: 'thirtyone games' lists them", number=number))


def load_table(store: Store, game: SavedGame) -> Table:
    table = store.read(tables.load_table, game.table_id, TERMINAL)
    if table is None:
        raise Problem(tr("game {number} has just been deleted", number=game.id))
    return table


def resumed_table(store: Store, number: int | None, stand_in: str | None) -> Table:
    """Load saved game `number`, or else the unfinished game that was played last.

    The built-in bot `stand_in` replaces the player's own bots, so that the game can go on without their files.
    """
    game = find_game(store, number) if number else next(iter(_unfinished(store)), None)
    if game is None:
        raise Problem(tr("there is no unfinished game to resume: start one with 'thirtyone play'"))
    table = saved = load_table(store, game)
    if stand_in is not None:
        if not own_bots(saved):
            raise Problem(SETTINGS_ARE_KEPT)
        for member in own_bots(saved):
            table = table.with_member(member.id, bot=read_bot(stand_in).id)
        store.write(save, [Change(saved, table)])
    return table


def _unfinished(store: Store) -> list[SavedGame]:
    return [game for game in store.read(tables.saved_games) if game.winner is None and game.rules]


def resume_command(store: Store, table: Table, data: Path | None, options: Sequence[str]) -> str:
    """Return the command that resumes a game. It has the game's number only if that is needed."""
    number = [str(game.id) for game in _unfinished(store)[1:] if game.table_id == table.id]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["thirtyone", "play", "--resume", *number, *(["--data", str(data)] if data else []), *options])


def shareable_record(table: Table, whole: bool) -> dict[str, Any]:
    """Return the record. Unless `whole`, omit the round in play, whose deal would reveal the cards."""
    assert table.game is not None
    record = table.game.record()
    if table.in_play and not whole:
        deals = [at for at, step in enumerate(record["log"]) if step.startswith("deal")]
        del record["log"][deals[-1] :]
    return record
