"""Everything that a client can ask for. A transport, such as HTTP or the site's worker, only carries these methods."""

import asyncio
import io
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

from thirtyone.engine.rules import Rules
from thirtyone.evening.changes import with_plan
from thirtyone.evening.evening import Evening
from thirtyone.evening.frames import frame_evening, seating_csv, standings_csv
from thirtyone.game.files import record_text
from thirtyone.language import Language, language_for, tr
from thirtyone.players.league import CSV_PARTS
from thirtyone.protocol import calls
from thirtyone.protocol.calls import LinkKind
from thirtyone.protocol.coach import Review
from thirtyone.protocol.course import AskKnock
from thirtyone.protocol.evening import Plan
from thirtyone.protocol.push import AskNotifications, Subscribe, Unsubscribe
from thirtyone.protocol.views import rulebook
from thirtyone.protocol.wire import Refused, encode, read_hello
from thirtyone.rooms import course, jobs, own_data
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.player_service import PlayerService
from thirtyone.rooms.records import finished_record
from thirtyone.rooms.registry import RoomRegistry, no_room
from thirtyone.rooms.room import Room, refusal
from thirtyone.rooms.worker import WorkerFailed, result_of
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import evenings, leagues
from thirtyone.storage.errors import DamagedGame, StorageError
from thirtyone.table.changes import new_table
from thirtyone.words.rulebook import preset_among

PROGRESS_STEPS = 50


class Caller(NamedTuple):
    cookie: str | None
    language: Language
    site: str | None = None  # where other devices reach this program


class File(NamedTuple):
    """An answer that is not a message. A large one comes in pieces."""

    name: str
    media_type: str
    content: bytes | AsyncGenerator[bytes, None]


class Channel(Protocol):
    """A client's connection to a room. Both methods raise `ConnectionError` once the client has gone."""

    async def receive(self) -> str | bytes: ...

    async def send(self, frame: bytes) -> None: ...


class Service:
    """Each method raises one of `REFUSABLE` to turn a request down."""

    def __init__(self, rooms: RoomRegistry) -> None:
        self.rooms, self.players = rooms, PlayerService(rooms)

    async def call(self, request: calls.Call, caller: Caller) -> object:
        """Return the answer that `calls.ANSWERS` names for the request, or a `File`."""
        rooms = self.rooms
        match request:
            case calls.AskCatalogue():
                return calls.catalogue()
            case calls.AskRulebook(rules, players):
                return rulebook(Rules.from_dict(rules), players, preset_among(rules))
            case AskKnock():
                return await course.knock_value(rooms.worker, request)
            case calls.AskQrCode(link):
                return File("link.svg", "image/svg+xml", _qr_code(link))
            case calls.NewTable():
                await rooms.add(table := new_table(request, rooms.seed), request.secret, caller.cookie)
                return calls.TableCreated(table.id)
            case calls.NewSheet(secret, setup):
                await rooms.add(sheet := Sheet.new(setup), secret, caller.cookie)
                return calls.SheetCreated(sheet.id, sheet.board)
            case calls.NewEvening(secret, rules):
                await rooms.add(evening := with_plan(Evening.new(), Plan(rules=rules)), secret, caller.cookie)
                return calls.SheetCreated(evening.id, evening.board)
            case calls.AskEveningFile():
                return await self._evening_file(request, caller.language)
            case calls.AskRecord(table_id, game):
                record = await finished_record(rooms, table_id, game)
                text = await rooms.worker.run(lambda: partial(record_text, record))
                return File(f"thirtyone-game-{game}.json", "application/json", text.encode())
            case calls.AskReplay(table_id, game, number):
                record = await finished_record(rooms, table_id, game)
                return await result_of(rooms.worker, partial(jobs.replay_round, record, number))
            case calls.AskLeague():
                return await self._league(request, caller.language)
            case calls.AskMyData():
                pieces = own_data.download(rooms, await self.players.player(caller.cookie))
                return File("thirtyone-my-data.json", "application/json", pieces)
            case AskNotifications() | Subscribe() | Unsubscribe():
                if rooms.notifier is None:
                    raise Refused("no_push", "Only a server sends notifications")
                return await rooms.notifier.answer(request, *caller)
            case _:
                return await self.players.answer(request, *caller)

    async def stream(self, request: calls.AskReview) -> AsyncGenerator[calls.ReviewLine, None]:
        record = await finished_record(self.rooms, request.table, request.game)
        if request.seat >= (seats := len(record["players"])):
            raise Refused("no_record", f"That game's seats run from 0 to {seats - 1}")
        work = self.rooms.worker.stream(lambda: partial(jobs.review, record, request.seat, request.voice == "name"))
        reported = -1
        try:
            async with aclosing(work):
                async for items in work:
                    for item in items:
                        if isinstance(item, Review):
                            yield calls.ReviewDone(item)
                        elif int(PROGRESS_STEPS * item) > reported:
                            reported = int(PROGRESS_STEPS * item)
                            yield calls.ReviewProgress(round(item, 2))
        except WorkerFailed as error:
            yield calls.ReviewFailed(refusal(error).message)

    async def channel(self, kind: LinkKind, link: str, caller: Caller, channel: Channel) -> None:
        """Connect a client to a room, from its hello until it goes or is refused for good."""
        guest = Guest(caller.language, caller.site)
        with suppress(ConnectionError):
            try:
                hello = read_hello(await channel.receive())
                guest.language = language_for(hello.lang, hello.suits)
                async with self.rooms.visit(kind, link.lower(), guest, hello, caller.cookie) as room:
                    await _converse(room, guest, channel)
            except (Refused, StorageError) as error:
                final = error.code != "limit" if isinstance(error, Refused) else isinstance(error, DamagedGame)
                await channel.send(encode(refusal(error, final=final), guest.language))

    async def _evening_file(self, request: calls.AskEveningFile, language: Language) -> File:
        _, room = await self.rooms.room_behind(request.kind, request.link.lower())
        evening = await self.rooms.storage.read(evenings.read_evening, room)
        if evening is None:
            raise no_room(request.kind)
        frame = frame_evening(evening, await self.rooms.storage.read(evenings.read_sheets, room))
        write = standings_csv if request.part == "standings" else seating_csv
        return File(f"thirtyone-tournament-{request.part}.csv", "text/csv", write(frame, language))

    async def _league(self, request: calls.AskLeague, language: Language) -> calls.League | File:
        kind, link, part = request.kind, request.link.lower(), request.csv
        _, room = await self.rooms.room_behind(kind, link)
        read = leagues.table_league if kind == "table" else leagues.sheet_league
        league = await self.rooms.storage.read(read, room, request.season)
        if league is None:
            raise no_room(kind)
        if not 1 <= league.season <= league.seasons:
            raise Refused("no_record", tr("There is no season with that number"))
        if part is None:
            return league
        if part not in CSV_PARTS:
            raise Refused("bad_message", f"csv is {' or '.join(CSV_PARTS)}")
        return File(f"thirtyone-season-{league.season}-{part}.csv", "text/csv", CSV_PARTS[part](league, language))


async def _converse(room: Room[Any], guest: Guest, channel: Channel) -> None:
    async def send_frames() -> None:
        with suppress(ConnectionError):
            async for frame in room.frames(guest):
                await channel.send(frame)

    # A client that does not read holds up only this task.
    sender = asyncio.create_task(send_frames())
    try:
        while True:
            if sender.done():
                sender.result()  # A bug in making a frame must end the connection, and not leave it silent.
            try:
                await room.receive(guest, await channel.receive())
            except Refused as error:
                if error.code != "too_large":
                    raise
                guest.replies.append(refusal(error))
                room.notify()
            if guest.replies:
                # Only a few replies are kept, so they go out before the next message of a burst is read.
                await asyncio.sleep(0)
    finally:
        sender.cancel()


def _qr_code(link: str) -> bytes:
    import segno  # The site is built without it, and its page draws the code.

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, "svg", light="#fff", border=2, omitsize=True)
    return picture.getvalue()
