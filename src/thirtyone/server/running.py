"""Starts the server, and makes sure that it is the only one on its data folder."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from thirtyone.engine.errors import quote
from thirtyone.push.notifier import PushNotifier
from thirtyone.push.sender import Sender
from thirtyone.rooms.limits import Limits
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.service import Service
from thirtyone.server.addresses import LOOPBACK, Addresses, is_local, site
from thirtyone.server.app import make_app
from thirtyone.server.connections import ConnectionGuard
from thirtyone.server.context import Context
from thirtyone.server.gc_policy import collect_garbage
from thirtyone.server.limits import Limiter
from thirtyone.server.maintenance import keep_backups, maintain
from thirtyone.server.tunnel import Tunnel
from thirtyone.storage.batch_writer import BatchWriter
from thirtyone.storage.daily_backups import DailyBackups
from thirtyone.storage.database import GUESTS_URL, make_private
from thirtyone.storage.lock import SERVER_URL, FolderInUse, lock_folder
from thirtyone.storage.store import Store
from thirtyone.worker_process import WorkerProcess

try:
    from uvloop import new_event_loop
except ImportError:  # Windows has no uvloop.
    from asyncio import new_event_loop  # type: ignore[assignment]

# Cookies ignore ports, so a header can also hold those of every other program on this host.
MAX_HEADER = 65536


class AlreadyServing(OSError):
    def __init__(self, folder: Path, url: str) -> None:
        super().__init__(f"a server is already using {folder}, at {url}: use that one, or stop it first")
        self.url = url


@contextmanager
def open_rooms(folder: Path, limits: Limits) -> Iterator[RoomRegistry]:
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
    backup_days: int = 0,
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
        addresses.proxies = LOOPBACK if tunnel else os.environ.get("FORWARDED_ALLOW_IPS", LOOPBACK)
        if tunnel:
            with suppress(KeyboardInterrupt):
                addresses.public = opened.enter_context(tunnel.opened(port, addresses.forget_public))
            if not addresses.public:
                return
        with suppress(OSError):
            (folder / SERVER_URL).write_text(own, encoding="utf-8")
            # A tunnel's address is known only to those who were given it.
            make_private(folder / GUESTS_URL)
            (folder / GUESTS_URL).write_text(addresses.for_guests() or own, encoding="utf-8")
        context = Context(Service(rooms), limiter, addresses)
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            backups = DailyBackups(folder, backup_days)
            runner.run(_serve(context, listener, idle_days, backups, lambda: ready(own, addresses.for_guests())))


async def _serve(
    context: Context, listener: socket.socket, idle_days: int | None, backups: DailyBackups, ready: Callable[[], None]
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    rooms = context.service.rooms
    rooms.notifier = notifier = PushNotifier(rooms, Sender())
    await rooms.scheduler.start()
    log = logging.getLogger("thirtyone.http")
    # A request that cannot be parsed is no fault of ours, and its error would quote a table's link.
    log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))
    runner = web.AppRunner(
        make_app(context), access_log=None, logger=log, max_field_size=MAX_HEADER, shutdown_timeout=0.2
    )
    await runner.setup()
    handlers = runner.server
    assert handlers is not None
    server = await loop.create_server(
        lambda: ConnectionGuard(handlers(), context.limiter, context.addresses), sock=listener, backlog=2048
    )
    background = (
        maintain(context.service, idle_days),
        keep_backups(context.service, backups),
        collect_garbage(lambda: len(handlers.connections)),
        rooms.scheduler.run(rooms.wake),
        notifier.run(),
    )
    tasks = list(map(asyncio.create_task, background))
    ready()
    await stop.wait()
    server.close()
    for task in tasks:
        task.cancel()
    await runner.cleanup()
