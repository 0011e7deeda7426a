"""A table in play: who is connected, the bots' turns, and one move at a time."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, TypeAlias

import attrs

import dnup
from dnup.bots import Estimate, Host, SeatError

from . import limits, outgoing
from .games import ADVISER, BOTS, GAMES
from .incoming import Action
from .limits import Refusal
from .saves import Saves
from .table import Table

BOT_PAUSE = 0.8
RETRY_PAUSE = 3.0

Search: TypeAlias = asyncio.Future[tuple[Estimate[Any], ...]]

log = logging.getLogger(__name__)


@attrs.define(eq=False)
class Visitor:
    """One connection. Messages wait in its outbox, so that a slow browser holds up nobody."""

    seat: int | None
    outbox: asyncio.Queue[outgoing.Message] = attrs.field(factory=asyncio.Queue)
    gone: asyncio.Event = attrs.field(factory=asyncio.Event)

    def send(self, message: outgoing.Message) -> None:
        if self.outbox.qsize() < limits.BACKLOG:
            self.outbox.put_nowait(message)
        else:
            self.gone.set()

    def send_hint(self, search: Search) -> None:
        if not search.cancelled():
            self.send(outgoing.hint(search.result()[0]))


class Room:
    def __init__(self, table: Table, saves: Saves, pace: float) -> None:
        self.table, self.saves, self.pace = table, saves, pace
        self.visitors: set[Visitor] = set()
        self.events: list[dnup.GameEvent] = []
        self.host = Host([BOTS[seat.bot] if seat.bot else None for seat in table.seats])
        self.is_closed = False
        self._moving = asyncio.Lock()
        # Each table thinks on a thread of its own, so no table waits for another's bot.
        self._thinker = ThreadPoolExecutor(1)
        self._bots_at_play: asyncio.Task[None] | None = None
        self._search: Search | None = None
        for events in table.record.events():
            self._note(events)
        if table.has_ended:
            self._to_bots(self.host.close)

    def join(self, token: str | None) -> Visitor:
        seat = None if token is None else self.table.seat_of(token)
        if sum(visitor.seat == seat for visitor in self.visitors) >= limits.CONNECTIONS:
            raise Refusal("crowded", f"This link is open {limits.CONNECTIONS} times already.")
        visitor = Visitor(seat)
        visitor.send(outgoing.welcome(self.table, seat, self.events, self.pace))
        self.visitors.add(visitor)
        self._wake_bots()
        return visitor

    async def act(self, visitor: Visitor, action: Action) -> None:
        """Do what a visitor asks, or raise the reason not to."""
        if visitor.seat is None:
            raise Refusal("spectator", "You are watching, and have no seat at this table.")
        view = self.table.view_to_act(visitor.seat, action.turn)
        if action.type == "hint":
            self._advise(visitor, view)
            return
        move = dnup.from_data(action.move, GAMES[self.table.game].move)
        if action.type == "check":
            view.check(move)
        else:
            await self._make(visitor.seat, action.turn, move)
            self._wake_bots()

    async def close(self) -> None:
        async with self._moving:
            self.saves.close(self.table)
            self.is_closed = True
        self._thinker.submit(self._to_bots, self.host.close)  # After a thought in progress.
        for visitor in self.visitors:
            visitor.gone.set()

    async def stop(self) -> None:
        """Let the bots go as the server stops. The table stays saved."""
        async with self._moving:
            self.is_closed = True
        await asyncio.wrap_future(self._thinker.submit(self._to_bots, self.host.close))

    async def _make(self, seat: int, turn: int, move: object) -> None:
        """Check a move, save it, and only then let it count."""
        async with self._moving:
            if self.is_closed:
                raise Refusal("no_table", "This table has been closed.")
            table, events = self.table.step(seat, turn, move)
            try:
                await asyncio.to_thread(self.saves.update, table)
            except (OSError, dnup.DnupError) as error:
                log.error("Cannot save table %s: %s", table.id, error)
                raise Refusal(
                    "not_saved", "The move could not be saved, so it was not made."
                ) from None
            self.table = table
            if self._search:
                self._search.cancel()
                self._search = None
            self._note(events)
            if table.has_ended:
                self._to_bots(self.host.close)
            for visitor in self.visitors:
                visitor.send(outgoing.update(table, visitor.seat, events))

    def _note(self, events: Sequence[dnup.GameEvent]) -> None:
        self.events += events
        self._to_bots(self.host.tell, events)

    def _to_bots(self, call: Callable[..., None], *arguments: object) -> None:
        """Tell the bots of a move or of the end. Either counts, even if a bot then fails."""
        try:
            call(*arguments)
        except SeatError as error:
            log.exception("The bot in seat %d of table %s failed", error.seat, self.table.id)

    def _advise(self, visitor: Visitor, view: dnup.GameView[Any]) -> None:
        """Send a hint when it is ready. One search serves the whole turn, and no move waits."""
        if not view.legal_moves():
            raise Refusal("not_your_turn", "Hints are for your own turn.")
        if self._search is None:
            self._search = asyncio.wrap_future(self._thinker.submit(ADVISER.rank, view, Random()))
        # Asking twice before the answer comes is asking once.
        self._search.remove_done_callback(visitor.send_hint)
        self._search.add_done_callback(visitor.send_hint)

    def _wake_bots(self) -> None:
        if self._bots_at_play is None or self._bots_at_play.done():
            self._bots_at_play = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Make the bots' moves, for as long as anyone is there to see them."""
        while self.visitors and not (self.is_closed or self.table.has_ended):
            state, turn = self.table.record.state, self.table.turn
            seat = state.to_move
            if seat not in self.host.seats:
                return
            try:
                thought = self._thinker.submit(self.host.choose, state.view(seat))
                await asyncio.sleep(BOT_PAUSE * self.pace)
                await self._make(seat, turn, await asyncio.wrap_future(thought))
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("The bot in seat %d of table %s failed", seat, self.table.id)
                    error = Refusal("bot_failed", "A bot failed to move. It will try again.")
                for visitor in self.visitors:
                    visitor.send(outgoing.refused(error))
                await asyncio.sleep(RETRY_PAUSE)
