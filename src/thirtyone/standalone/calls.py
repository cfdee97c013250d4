"""Answers each call of the page's `Connection`, as the routes of a server do."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

from thirtyone.engine.rules import Rules
from thirtyone.game.files import record_text
from thirtyone.language import Language
from thirtyone.players.league import CSV_PARTS
from thirtyone.protocol import http, player
from thirtyone.protocol.views import rulebook
from thirtyone.protocol.wire import encode, read
from thirtyone.rooms import jobs
from thirtyone.rooms.finished_games import finished_record, review_lines
from thirtyone.rooms.leagues import league_behind
from thirtyone.rooms.player_service import PlayerService
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.worker import result_of
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.standalone import saved_data
from thirtyone.standalone.storage import BrowserStorage
from thirtyone.table.changes import new_table
from thirtyone.words.rulebook import preset_among

# A browser's database has one player. Every browser gives them the same cookie, so they are at home in a loaded file.
COOKIE = "0" * 32


class Calls:
    def __init__(self, rooms: RoomRegistry, storage: BrowserStorage, scratch: Path) -> None:
        self._rooms, self._storage, self._scratch, self.players = rooms, storage, scratch, PlayerService(rooms)

    async def answer(self, call: list[Any], language: Language, file: bytes) -> AsyncGenerator[object, None]:
        """Yield the answer, which only for a review has several parts. A download is given as bytes."""
        if call[0] != "review":
            yield await self._answer(call, language, file)
            return
        _, table, game, seat, by_name = call
        async with aclosing(review_lines(self._rooms.worker, await self._record(table, game), seat, by_name)) as lines:
            async for line in lines:
                yield line

    async def _answer(self, call: list[Any], language: Language, file: bytes) -> object:
        rooms = self._rooms
        match call:
            case ["createTable", body]:
                wish = _read(body, http.NewTable)
                await rooms.add(table := new_table(wish, rooms.seed), wish.secret, COOKIE)
                return http.TableCreated(table.id)
            case ["createSheet", body]:
                form = _read(body, http.NewSheet)
                await rooms.add(sheet := Sheet.new(form.setup), form.secret, COOKIE)
                return http.SheetCreated(sheet.id, sheet.board)
            case ["rulebook", body]:
                asked = _read(body, http.RulebookRequest)
                return rulebook(Rules.from_dict(asked.rules), asked.players, preset_among(asked.rules))
            case ["record", table_id, game]:
                return record_text(await self._record(table_id, game)).encode()
            case ["replay", table_id, game, number]:
                job = partial(jobs.replay_round, await self._record(table_id, game), number)
                return await result_of(rooms.worker, job)
            case ["league", kind, link, season]:
                return await league_behind(rooms, kind, link, season)
            case ["leagueCsv", kind, link, season, part]:
                return CSV_PARTS[part](await league_behind(rooms, kind, link, season), language)
            case ["askAboutMe", body]:
                return await self.players.answer(_read(body, player.Request), COOKIE, language, None)
            case ["saveData", preferences]:
                return saved_data.pack(await self._storage.read(lambda _: self._storage.image), preferences)
            case ["loadData"]:
                return await self._load(file)
        raise ValueError("there is no such call")

    async def _record(self, table_id: str, game: int) -> dict[str, Any]:
        return await finished_record(self._rooms.storage, self._rooms.worker, table_id, game)

    async def _load(self, file: bytes) -> dict[str, Any]:
        """Replace the database, and give the file's preferences. The page then starts again."""
        image, preferences = saved_data.unpack(file, self._scratch)
        # Were a room left open, it could write its game into the new database.
        self._rooms.close_all()
        await self._storage.replace(image)
        return preferences


def _read(body: object, shape: Any) -> Any:
    return read(encode(body), shape, "request")
