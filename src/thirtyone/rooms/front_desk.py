"""Answers what a page asks about its own player. The cookie alone says who that is."""

import time
from contextlib import suppress

from thirtyone.language import Language, tr
from thirtyone.players.progress import progress as sum_up
from thirtyone.players.streak import Streak, read_local_date
from thirtyone.protocol import player as ask
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import own_data
from thirtyone.rooms.practice import DailyPuzzles, judge_some, next_exercise
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.storage import holdings, listing, players, progress
from thirtyone.storage.errors import DamagedGame, StorageError
from thirtyone.storage.players import Player
from thirtyone.storage.store import Store

GAMES_AT_ONCE = 20
# That a player was here is noted only after this many seconds, as it matters only for dropping the idle.
NOTE_VISIT_AFTER = 6 * 3600
# Nobody has this id, so a device without a player reads only what is empty.
_NOBODY = Player(0, 0, Streak(), 1)


class FrontDesk:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._storage = rooms, rooms.storage
        self._puzzles = DailyPuzzles(rooms.worker)

    async def player(self, cookie: str | None) -> Player:
        return await self._storage.read(lambda store: store.query(players.find, cookie and hashed(cookie))) or _NOBODY

    async def answer(
        self, request: ask.Request, cookie: str | None, language: Language, site: str | None
    ) -> ask.Answer:
        """Answer a request. `site` is where other devices reach this program."""
        storage, me = self._storage, await self.player(cookie)
        match request:
            case ask.AskRooms(held):
                return await self._my_rooms(me, cookie, held)
            case ask.AskProgress(judge):
                if judge:
                    await judge_some(self._rooms, me.id)
                return await storage.read(lambda store: _progress(store, me))
            case ask.AskGames(skip):
                games = await storage.read(lambda store: store.query(progress.games, me.id, skip, GAMES_AT_ONCE + 1))
                return ask.MyGames(games[:GAMES_AT_ONCE], more=len(games) > GAMES_AT_ONCE)
            case ask.AskPractice():
                return await next_exercise(self._rooms, me.id)
            case ask.Practised(id, right):
                await storage.write(lambda store: store.update(progress.practised, me.id, id, right))
            case ask.AskDaily():
                return await self._daily(me, cookie, request)
            case ask.AskLink():
                return await self._link(_needed(cookie), request, site)
            case ask.UseLink():
                return await self._use_link(me, _needed(cookie), request)
            case ask.Erase(name):
                await own_data.erase(self._rooms, me.id, name, language)
        return ask.Done()

    async def _my_rooms(self, me: Player, cookie: str | None, held: tuple[ask.Held, ...]) -> ask.MyRooms:
        if cookie is None:
            return ask.MyRooms(None, [])
        storage, device, now = self._storage, hashed(cookie), time.time()
        if held:
            wishes = [holdings.Hold(device, e.kind, e.id.lower(), hashed(e.secret), min(e.seen, now)) for e in held]
            await storage.write(lambda store: store.update(holdings.adopt, wishes))
            me = await self.player(cookie)
        elif me.id and me.seen < now - NOTE_VISIT_AFTER:
            # The list matters more than the note, so a full disk must not keep it back.
            with suppress(StorageError):
                await storage.write(lambda store: store.update(players.meet, device))
        rooms = await storage.read(lambda store: store.query(listing.rooms_of, me.id))
        return ask.MyRooms(device[:8], rooms, await self._name_of(me))

    async def _name_of(self, player: Player) -> str | None:
        with suppress(DamagedGame):
            return await self._storage.read(lambda store: store.query(listing.latest_name, player.id))
        return None

    async def _daily(self, me: Player, cookie: str | None, request: ask.AskDaily) -> ask.Daily:
        day, streak = read_local_date(request.date, time.time()), me.streak
        rules, puzzle = await self._puzzles.of(day)
        if request.solved and cookie:
            streak = await self._storage.write(lambda store: store.update(players.solve_daily, hashed(cookie), day))
        solved = streak.solved is not None and streak.solved >= day
        return ask.Daily(rules, puzzle, solved, streak.on(day), streak.best)

    async def _link(self, cookie: str, request: ask.AskLink, site: str | None) -> ask.PersonalLink:
        storage, replace = self._storage, request.replace or request.sign_out
        if request.sign_out:
            others = await storage.write(lambda store: store.update(players.sign_others_out, hashed(cookie)))
            self._rooms.send_away(others, Refused("signed_out", tr("This device has been signed out")))
        key, devices = await storage.write(lambda store: store.update(players.link_key, cookie, replace))
        return ask.PersonalLink(key, site, devices)

    async def _use_link(self, me: Player, cookie: str, request: ask.UseLink) -> ask.LinkOwner:
        storage, key = self._storage, request.key
        if request.confirm:
            await self._add_device(me, hashed(cookie), key)
            me = await self.player(cookie)
        owner = await storage.read(lambda store: store.query(players.owner_of_link, key))
        if owner is None:
            raise Refused("claim", tr("That link has been replaced: open My page on your other device for the new one"))
        name = await self._name_of(owner)
        rooms = await storage.read(lambda store: store.query(listing.rooms_of, me.id))
        return ask.LinkOwner(name, mine=owner.id == me.id, brings=bool(rooms) and me.devices == 1)

    async def _add_device(self, me: Player, device: str, key: str) -> None:
        owner = await self._storage.read(lambda store: store.query(players.owner_of_link, key))
        if owner and me.devices == 1:
            ids = me.id, owner.id
            if twins := await self._storage.read(lambda store: store.query(holdings.twin_seats, *ids)):
                await self._rooms.rewrite(twins, lambda store: store.update(holdings.drop_twin_seats, *ids))
        await self._storage.write(lambda store: store.update(players.use_link, device, key))


def _progress(store: Store, me: Player) -> ask.Progress:
    return sum_up(store.query(progress.played, me.id), store.query(progress.count_mistakes, me.id), me.streak)


def _needed(cookie: str | None) -> str:
    if cookie is None:
        raise Refused("no_cookie", tr("This browser blocks the site's cookie, so it cannot be told apart: allow it"))
    return cookie
