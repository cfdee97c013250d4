"""Calls about the caller's own player, who is identified by the cookie alone."""

import time
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from msgspec.structs import replace

from thirtyone.language import Language, tr
from thirtyone.players.progress import progress as sum_up
from thirtyone.players.streak import Streak, read_local_date
from thirtyone.protocol import player as ask
from thirtyone.protocol.achievements import AskAchievements
from thirtyone.protocol.course import AskCourse, AskDrill, Drilled
from thirtyone.protocol.identity import Tokens, hashed
from thirtyone.protocol.names import look_of
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import course
from thirtyone.rooms.achievements import achievements_of
from thirtyone.rooms.daily import play_daily
from thirtyone.rooms.erasure import Eraser
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.practice import judge_some, next_exercise
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.room import Room
from thirtyone.storage import devices, erasing, grants, listing, memberships, players, progress, rivals
from thirtyone.storage.course import note_set
from thirtyone.storage.errors import DamagedGame, StorageError
from thirtyone.storage.players import Player

GAMES_AT_ONCE = 20
# That a player was here is noted only after this many seconds, as it matters only for dropping the idle.
NOTE_VISIT_AFTER = 6 * 3600
# Nobody has this id, so a device without a player reads only what is empty.
_NOBODY = Player(0, 0, Streak(), 1)
_LAST_DEVICE = tr("This is your only device, so your games would be lost. Add another device first, or erase your data")
_IN_A_GAME = tr(
    "This is the personal link of someone at a table where you are playing as {name}. "
    "If that is you too, open it again once the game is over"
)


class PlayerService:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._storage = rooms, rooms.storage
        self.eraser = Eraser(rooms)
        self.backup_days = 0  # set by a server that has daily backups

    async def player(self, cookie: str | None) -> Player:
        return await self._storage.read(players.find, cookie and hashed(cookie)) or _NOBODY

    async def answer(self, request: ask.Request, cookie: str | None, language: Language, site: str | None) -> object:
        storage, me = self._storage, await self.player(cookie)
        match request:
            case AskAchievements():
                return await achievements_of(self._rooms, me.id, request)
            case ask.AskRooms(held):
                return await self._my_rooms(me, cookie, held)
            case ask.AskProgress(judge):
                if judge:
                    await judge_some(self._rooms, me.id)
                return await storage.read(_progress, me)
            case ask.AskGames(skip):
                games = await storage.read(progress.games, me.id, skip, GAMES_AT_ONCE + 1)
                return ask.MyGames(games[:GAMES_AT_ONCE], more=len(games) > GAMES_AT_ONCE)
            case ask.AskPractice():
                return await next_exercise(self._rooms, me.id)
            case ask.Practised(id, right):
                await storage.write(progress.practised, me.id, id, right)
            case AskCourse():
                return await course.course_of(self._rooms, me.id, request)
            case AskDrill():
                return await course.drill(self._rooms.worker, request)
            case Drilled(preset, skill, date, right):
                day = read_local_date(date, time.time())
                await storage.write(note_set, hashed(_require_cookie(cookie)), preset, skill, day, right)
            case ask.AskDaily():
                return await play_daily(self._rooms, me, cookie, request, site)
            case ask.AskLink():
                return await self._link(me, _require_cookie(cookie), request, site)
            case ask.UseLink():
                return await self._use_link(me, _require_cookie(cookie), request)
            case ask.SignOut():
                tokens = await storage.write(players.sign_out, hashed(_require_cookie(cookie)))
                if tokens is None:
                    raise Refused("last_device", _LAST_DEVICE)
                await self._rooms.identify_again(tokens)
            case ask.AskRivals():
                return ask.Rivals(await storage.read(rivals.rivalries, me.id))
            case ask.AskNames():
                found = await storage.read(erasing.unowned_names, me.id)
                shared = [ask.RoomNames(kind, [*names.items()]) for (kind, _), names in found.items()]
                return ask.SharedNames(shared, self.backup_days)
            case ask.Erase():
                return await self._erase(me, request, language)
        return ask.Done()

    async def _my_rooms(self, me: Player, cookie: str | None, held: tuple[ask.Held, ...]) -> ask.MyRooms:
        if cookie is None:
            return ask.MyRooms(None, [])
        storage, device = self._storage, hashed(cookie)
        for each in held:
            await self._adopt(device, each)
        if held:
            me = await self.player(cookie)
        elif me.id and me.seen < time.time() - NOTE_VISIT_AFTER:
            # The list matters more than the note, so a full disk must not keep it back.
            with suppress(StorageError):
                await storage.write(devices.register_cookie, device)
        return ask.MyRooms(device[:8], await storage.read(listing.rooms_of, device), await self._name_of(me))

    async def _adopt(self, device: str, held: ask.Held) -> None:
        """Sign in to a room with a secret that the browser has stored, as a visit would."""
        guest, room_id = Guest(), held.id.lower()
        guest.tokens = Tokens(device, hashed(held.secret))

        async def sign_in(room: Room[Any]) -> None:
            await room.sign_in(guest, held.secret)
            await room.note_visit(guest, min(held.seen, time.time()))

        if await self._storage.read(_opens_anything, guest.tokens, held.secret, room_id):
            await self._rooms.change_each([(held.kind, room_id)], sign_in)

    async def _name_of(self, player: Player) -> str | None:
        with suppress(DamagedGame):
            return await self._storage.read(listing.latest_name, player.id)
        return None

    async def _link(self, me: Player, cookie: str, request: ask.AskLink, site: str | None) -> ask.PersonalLink:
        storage = self._storage
        if me is _NOBODY and (request.sign_out or request.replace):
            raise Refused("signed_out", tr("This device has been signed out"))
        if request.sign_out:
            await self._rooms.identify_again(await storage.write(players.sign_others_out, hashed(cookie)))
            # A request that was under way may have made a link, or a token, since.
            await storage.write(players.sign_others_out, hashed(cookie))
        key, count = await storage.write(players.personal_link, cookie, request.replace)
        return ask.PersonalLink(key, site, count)

    async def _use_link(self, me: Player, cookie: str, request: ask.UseLink) -> ask.LinkOwner:
        storage, device = self._storage, hashed(cookie)
        owner = await storage.read(players.owner_of_link, request.key)
        if owner is None:
            raise Refused("claim", tr("That link has been replaced: open My page on your other device for the new one"))
        name, merges = await self._name_of(owner), me.id != owner.id and me.devices == 1
        # Opponents are most likely two people, and nobody could give the seat back once the link had taken it.
        if merges and (playing := await storage.read(listing.twin_in_play, me.id, owner.id)):
            raise Refused("claim", _IN_A_GAME.given(name=playing))
        if not request.confirm:
            has_games = me.id != owner.id and bool(await storage.read(listing.rooms_of, device))
            twins = await storage.read(listing.twin_seats, me.id, owner.id) if merges else ()
            return ask.LinkOwner(name, me.id == owner.id, has_games and merges, twins, has_games and not merges)
        if merges:
            rooms = await storage.read(memberships.rooms_of, me.id)
            await self._rooms.change_each(rooms, lambda room: _transfer(room, me.id, owner.id))
        await storage.write(players.use_link, device, request.key)
        await self._rooms.identify_again({device})
        return ask.LinkOwner(name, mine=(await self.player(cookie)).id == owner.id, brings=False)

    async def _erase(self, me: Player, request: ask.Erase, language: Language) -> ask.Erased:
        offered = await self._storage.read(erasing.unowned_names, me.id)
        chosen = frozenset(
            name_id
            for names in offered.values()
            for name_id, name in names.items()
            if name_id in request.names or look_of(name) == look_of(request.name)
        )
        complete = await self.eraser.erase(erasing.Erasure(me.id, language.code, chosen))
        return ask.Erased(complete, found=me is not _NOBODY, backup_days=self.backup_days)


async def _transfer(room: Room[Any], old: int, new: int) -> None:
    await room.transfer(old, new)
    await room.identify_again()


def _opens_anything(db: Connection, tokens: Tokens, secret: str, room: str) -> bool:
    """Return whether a secret is valid in a room, without the cost of loading the room."""
    return devices.identify(db, tokens, room).by_secret or grants.find(db, secret, room) is not None


def _progress(db: Connection, me: Player) -> ask.Progress:
    summed = sum_up(progress.played(db, me.id), progress.count_mistakes(db, me.id), me.streak)
    return replace(summed, drill_due=course.next_drill_date(db, me.id))


def _require_cookie(cookie: str | None) -> str:
    if cookie is None:
        raise Refused("no_cookie", tr("This browser blocks the site's cookie, so it cannot be told apart: allow it"))
    return cookie
