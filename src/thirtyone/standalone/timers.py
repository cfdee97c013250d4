"""Refuses the timers of slow tables, which need a program that runs while every page is closed."""

from contextlib import suppress

from thirtyone.protocol.table import SLOW_TIMER, SetSettings, Settings
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.room import refusal
from thirtyone.rooms.service import Channel


def check_timer(settings: Settings) -> None:
    if settings.timer >= SLOW_TIMER:
        raise Refused("bad_message", f"Only a server has slow tables: a timer of {settings.timer} seconds is too long")


class QuickTableChannel:
    """A table's channel that answers a request for a slow timer itself, and passes on all other messages."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    async def send(self, frame: bytes) -> None:
        await self._channel.send(frame)

    async def receive(self) -> str | bytes:
        while True:
            message = await self._channel.receive()
            try:
                check_timer(_settings_in(message))
            except Refused as error:
                await self.send(encode(refusal(error)))
            else:
                return message


def _settings_in(message: str | bytes) -> Settings:
    """Return the settings that a message asks for, or the defaults if it is about anything else."""
    with suppress(Refused):
        request: SetSettings = read(message, SetSettings)
        return request.settings
    return Settings()
