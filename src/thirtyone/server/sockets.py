"""A table's socket."""

from starlette.websockets import WebSocket

from thirtyone.protocol.common import Hello
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.table import Request
from thirtyone.protocol.wire import read
from thirtyone.rooms.guest import Guest
from thirtyone.server.conversation import admit, converse
from thirtyone.server.services import services


async def table_socket(socket: WebSocket) -> None:
    async def visit(hello: Hello) -> None:
        table_id, site = socket.path_params["table"].lower(), services(socket).addresses.for_guests(socket)
        guest = Guest(hashed(hello.secret), site and f"{site}/t/{table_id}")
        async with services(socket).house.visit(table_id) as room:
            await room.enter(guest, hello)
            try:
                await converse(socket, guest, lambda data: room.handle(guest, read(data, Request)), room.frames)
            finally:
                room.exit(guest)

    await admit(socket, visit)
