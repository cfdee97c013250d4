"""Starts the server, and makes sure that it is the only one on its data folder."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import uvicorn

from thirtyone.engine.errors import quote
from thirtyone.rooms.player_service import PlayerService
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.server.addresses import Addresses, is_local, site
from thirtyone.server.app import make_app
from thirtyone.server.connections import http_protocol, socket_protocol
from thirtyone.server.gc_policy import CollectionPolicy
from thirtyone.server.limits import Limiter, Limits
from thirtyone.server.maintenance import maintain
from thirtyone.server.services import Services
from thirtyone.server.tunnel import Tunnel
from thirtyone.storage.batch_writer import BatchWriter
from thirtyone.storage.database import GUESTS_URL, make_private
from thirtyone.storage.lock import SERVER_URL, FolderInUse, lock_folder
from thirtyone.storage.store import Store
from thirtyone.worker_process import WorkerProcess


class AlreadyServing(OSError):
    def __init__(self, folder: Path, url: str) -> None:
        super().__init__(f"a server is already using {folder}, at {url}: use that one, or stop it first")
        self.url = url


class _Server(uvicorn.Server):
    """Uvicorn's server, changed to say that it is ready only once Ctrl-C would stop it cleanly."""

    def __init__(
        self,
        config: uvicorn.Config,
        ready: Callable[[], None],
        chores: Callable[[], Coroutine[None, None, None]],
        stopped: Callable[[], None],
    ) -> None:
        super().__init__(config)
        self._ready, self._chores, self._stopped, self._collector = ready, chores, stopped, CollectionPolicy()

    async def main_loop(self) -> None:
        self._ready()
        chores = asyncio.create_task(self._chores())
        await super().main_loop()
        chores.cancel()

    async def on_tick(self, counter: int) -> bool:
        if counter % 20 == 0:
            self._collector.collect_if_due(len(self.server_state.connections))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # After this, uvicorn raises the signal that stopped it again, which may end the process at once.
        await super().shutdown(sockets)
        self._stopped()


@contextmanager
def open_rooms(folder: Path, limits: Limits) -> Iterator[RoomRegistry]:
    """Open the rooms of a server, on the database in `folder` and a worker process."""
    with (
        Store(folder) as writing,
        Store(folder) as reading,
        BatchWriter(writing, reading) as storage,
        WorkerProcess() as worker,
        closing(RoomRegistry(storage, worker, limits.open_tables, limits.connections_per_table)) as rooms,
    ):
        yield rooms


def _take_folder(folder: Path, opened: ExitStack) -> None:
    try:
        opened.enter_context(lock_folder(folder))
    except FolderInUse:
        note = folder / SERVER_URL
        if note.exists() and (url := note.read_text(encoding="utf-8", errors="replace")):
            raise AlreadyServing(folder, url) from None
        raise


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # Invitations carry an IPv4 address, so "::" has to mean both kinds.
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # Python raises these for a name that it cannot encode.
    except (TypeError, UnicodeError):
        raise ValueError(f"--host is an address or a name of this machine, not {quote(host)}") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(f"port {port} is in use by another program: choose another with serve --port") from None
        raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # asyncio does this only for sockets that it made. Without it, a frame that follows another waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run_server(
    folder: Path,
    host: str,
    port: int,
    ready: Callable[[str, str | None], None],
    public_url: str | None = None,
    limits: Limits = Limits(),  # noqa: B008
    open_rooms: Callable[[Path, Limits], AbstractContextManager[RoomRegistry]] = open_rooms,
    idle_days: int | None = None,
    tunnel: Tunnel | None = None,
) -> None:
    """Serve until stopped. `ready` gets the address for this machine, and the one for guests if there is one."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    allow_many_sockets(limits.connections + 200)
    with ExitStack() as opened:
        # The lock comes first, so that a newer server does not upgrade the database under one that is running.
        _take_folder(folder, opened)
        rooms, limiter = opened.enter_context(open_rooms(folder, limits)), Limiter(limits)
        listener = opened.enter_context(_listen(host, port))
        # The bound address is used, because a machine's own name often stands for a loopback address.
        bound, port = listener.getsockname()[:2]
        everywhere = bound in ("0.0.0.0", "::")
        own = site({"::": "::1"}.get(bound, "127.0.0.1") if everywhere else host, port)
        addresses = Addresses(public_url or (None if is_local(bound) else own), port if everywhere else None)
        if tunnel:
            with suppress(KeyboardInterrupt):
                addresses.public = opened.enter_context(tunnel.opened(port, addresses.forget_public))
            if not addresses.public:
                return
        players = PlayerService(rooms)
        config = uvicorn.Config(
            make_app(Services(rooms, limiter, addresses, players)),
            http=http_protocol(limiter),
            ws=socket_protocol(limits),
            lifespan="off",
            # A message a little too long gets a refusal. Past this, close code 1009 gives the size and the limit.
            ws_max_size=4 * limits.message_bytes,
            ws_per_message_deflate=False,
            # Addresses hold table links, which are for the players alone.
            access_log=False,
            log_config=None,
            server_header=False,
            # A tunnel puts its visitor's address last. Anything before that is the visitor's own claim.
            forwarded_allow_ips="127.0.0.1" if tunnel else None,
            timeout_graceful_shutdown=2,
        )
        with suppress(OSError):
            (folder / SERVER_URL).write_text(own, encoding="utf-8")
            # A tunnel's address is known only to those who were given it.
            make_private(folder / GUESTS_URL)
            (folder / GUESTS_URL).write_text(addresses.for_guests() or own, encoding="utf-8")
        chores = partial(maintain, rooms, players.eraser, idle_days)
        with suppress(KeyboardInterrupt):
            _Server(config, lambda: ready(own, addresses.for_guests()), chores, opened.close).run([listener])
