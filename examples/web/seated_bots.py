"""One table's bots. They run on a thread of their own, so a slow one holds up no other table."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import dnup
from dnup.bots import Host, SeatError

from .games import BOTS
from .table import Events, Table

log = logging.getLogger(__name__)


class SeatedBots:
    def __init__(self, table: Table) -> None:
        self._id = table.id
        self._host = Host([BOTS.get(seat.bot) if seat.bot else None for seat in table.seats])
        self._thread = ThreadPoolExecutor(1)
        for events in table.record.events():
            self._despite_failure(self._host.tell, events)
        if table.has_ended:
            self._despite_failure(self._host.close)

    async def tell(self, events: Events) -> None:
        await self._run(lambda: self._despite_failure(self._host.tell, events))

    def choose(self, view: dnup.GameView[Any]) -> asyncio.Future[Any]:
        return self._run(lambda: self._host.choose(view))

    def close(self) -> asyncio.Future[Any]:
        """End the bots' game, after any thought in progress."""
        return self._run(lambda: self._despite_failure(self._host.close))

    def stop(self) -> asyncio.Future[Any]:
        """End the bots' game as the server stops, with no long wait for a program to exit."""

        def leave() -> None:
            with contextlib.suppress(SystemExit), self._host:
                raise SystemExit

        return self._run(leave)

    def _run(self, call: Callable[[], object]) -> asyncio.Future[Any]:
        return asyncio.wrap_future(self._thread.submit(call))

    def _despite_failure(self, call: Callable[..., None], *arguments: object) -> None:
        """Tell the bots of a move or of the end. Either counts, even if a bot then fails."""
        try:
            call(*arguments)
        except SeatError as error:
            log.exception("The bot in seat %d of table %s failed", error.seat, self._id)
