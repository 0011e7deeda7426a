"""One connection to a table."""

import asyncio

import attrs

from . import limits
from .limits import Refusal
from .outgoing import Message
from .words import N_


@attrs.define(eq=False)
class Visitor:
    """Messages wait in its outbox, so that a slow browser holds up nobody."""

    seat: int | None
    language: str = "en"
    page: str | None = None
    browser: str | None = None
    outbox: asyncio.Queue[Message] = attrs.field(factory=asyncio.Queue)
    gone: asyncio.Event = attrs.field(factory=asyncio.Event)

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal("spectator", N_("You are watching, and have no seat at this table."))
        return self.seat

    def send(self, message: Message) -> None:
        if self.outbox.qsize() < limits.BACKLOG:
            self.outbox.put_nowait(message)
        else:
            self.gone.set()

    def notify(self, message: Message) -> None:
        """Send news from outside the game. A client asks for that by naming its page."""
        if self.page:
            self.send(message)
