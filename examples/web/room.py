"""A table in play: who is connected, the bots' turns, and one move at a time."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, TypeAlias

import attrs

import dnup
from dnup.bots import Estimate

from . import limits, outgoing, words
from .games import ADVISER
from .incoming import Action, Join
from .limits import Refusal
from .replay import Replay
from .saves import Saves, saving
from .seated_bots import SeatedBots
from .table import Events, Opening, Table
from .visitor import Visitor
from .words import N_

BOT_PAUSE = 0.8
RETRY_PAUSE = 3.0

Search: TypeAlias = asyncio.Future[tuple[Estimate[Any], ...]]

log = logging.getLogger(__name__)


class Room:
    def __init__(self, table: Table, saves: Saves, pace: float) -> None:
        self.table, self.saves, self.pace = table, saves, pace
        self.visitors: set[Visitor] = set()
        played = [event for events in table.record.events() for event in events]
        self.events = [*played, *table.ending]
        self.bots = SeatedBots(table)
        self.is_closed = False
        self._pages: dict[int, deque[str | None]] = defaultdict(
            lambda: deque(maxlen=limits.CONNECTIONS)
        )
        self._moving = asyncio.Lock()
        self._adviser = ThreadPoolExecutor(1)
        self._bots_at_play: asyncio.Task[None] | None = None
        self._search: Search | None = None
        self._advised: set[Visitor] = set()
        self._replay: Replay | None = None

    def check_playable(self) -> None:
        if not self.table.has_ended:
            self.table.check_bots()

    def join(self, join: Join) -> Visitor:
        self.check_playable()
        seat = self.table.seat_of(join.token)
        if seat is None and join.token is not None:
            raise Refusal("wrong_token", N_("This link is for no seat here. Was all of it copied?"))
        peers = [visitor for visitor in self.visitors if visitor.seat == seat]
        for peer in peers:
            # The page has given that line up, so a move still on its way there must not count.
            if join.page and peer.page == join.page:
                peer.gone.set()
        if sum(not peer.gone.is_set() for peer in peers) >= limits.CONNECTIONS:
            text = N_("This link is open {limit} times already.")
            raise Refusal("crowded", text, limit=limits.CONNECTIONS)
        if seat is not None and not self.table.has_ended:
            self._log_opening(seat, join)
        visitor = Visitor(seat, words.choose(join.language), join.page, join.browser)
        welcome = outgoing.welcome(self.table, seat, self.events, visitor.language, self.pace)
        if join.browser:
            welcome["openings"] = [outgoing.opened(o, join.browser) for o in self.table.openings]
        visitor.send(welcome)
        self.visitors.add(visitor)
        if seat is not None and not self.table.has_ended:
            self._announce(seat, join.page)
        self._wake_bots()
        return visitor

    async def act(self, visitor: Visitor, action: Action) -> None:
        match action.type:
            case "ping":
                visitor.send({"type": "pong"})
            case "resign":
                await self._change(lambda table: table.resign(visitor.own_seat()))
            case "record":
                visitor.send(outgoing.record(self.table, visitor.seat))
            case "replay":
                self.table.check_ended()
                self._replay = self._replay or Replay(self.table, self._adviser)
                await self._replay.show(visitor)
            case _:
                await self._take_turn(visitor, action)

    async def close(self) -> None:
        async with self._moving:
            self.saves.close(self.table)
            self.is_closed = True
        self.bots.close()
        for visitor in self.visitors:
            visitor.gone.set()

    async def stop(self) -> None:
        """Let the bots go as the server stops. The table stays saved."""
        async with self._moving:
            self.is_closed = True
        await self.bots.stop()

    def _log_opening(self, seat: int, join: Join) -> None:
        """Save that a seat's link is opened before its cards are shown, and tell the table.

        The server cannot know whose browser it is, so every opening counts.
        """
        known = {opening.browser for opening in self.table.openings if opening.seat == seat}
        if join.again and join.browser and join.browser in known:
            return
        opening = Opening(seat, len(self.events), self.table.has_key(join.key), join.browser)
        table = self.table.with_opening(opening)
        with saving():
            self.saves.update_openings(table)
        self.table = table
        for visitor in self.visitors:
            if visitor.browser:
                visitor.send(outgoing.opened(opening, visitor.browser))

    def _announce(self, seat: int, page: str | None) -> None:
        """Tell everyone when a second page takes a seat, since it sees that seat's secrets."""
        known = self._pages[seat]
        if page is None or page not in known:
            if known:
                for visitor in self.visitors:
                    visitor.notify({"type": "joined", "seat": seat})
            known.append(page)

    async def _take_turn(self, visitor: Visitor, action: Action) -> None:
        seat = visitor.own_seat()
        view = self.table.view_to_act(seat, action.turn)
        if action.type == "hint":
            self._advise(visitor, view)
            return
        move = dnup.from_data(action.move, self.table.game.move_type)
        if action.type == "check":
            view.check(move)
        else:
            await self._make(seat, self.table.turn, move)
            self._wake_bots()

    async def _make(self, seat: int, turn: int, move: object) -> None:
        await self._change(lambda table: table.step(seat, turn, move))

    async def _change(self, change: Callable[[Table], tuple[Table, Events]]) -> None:
        """Check a move or a resignation, save it, and only then let it count."""
        async with self._moving:
            if self.is_closed:
                raise Refusal("no_table", N_("This table has been closed."))
            table, events = change(self.table)
            with saving(N_("The move could not be saved, so it was not made.")):
                await asyncio.to_thread(self.saves.update, table)
            if not table.ending:  # That is no move, and need not wait for a bot that is thinking.
                await self.bots.tell(events)
            if table.has_ended:
                self.bots.close()  # Nobody waits for a program to exit.
            self.table = attrs.evolve(self.table, record=table.record)  # A link may have opened.
            self.events += events
            if self._search:
                self._search.cancel()
            self._search, self._advised = None, set()
            for visitor in self.visitors:
                visitor.send(outgoing.update(table, visitor.seat, events, visitor.language))

    def _advise(self, visitor: Visitor, view: dnup.GameView[Any]) -> None:
        """Send a hint when it is ready. One search serves the whole turn, and no move waits."""

        def answer(search: Search) -> None:
            if search is self._search:
                self._advised.remove(visitor)
                visitor.send(outgoing.hint(self.table, search.result()[0], visitor.language))

        if not view.legal_moves():
            raise Refusal("not_your_turn", N_("Hints are for your own turn."))
        if self._search is None:
            self._search = asyncio.wrap_future(self._adviser.submit(ADVISER.rank, view, Random()))
        if visitor not in self._advised:  # Asking twice before the answer comes is asking once.
            self._advised.add(visitor)
            self._search.add_done_callback(answer)

    def _wake_bots(self) -> None:
        if self._bots_at_play is None or self._bots_at_play.done():
            self._bots_at_play = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Make the bots' moves, for as long as anyone is there to see them."""
        while self.visitors and not (self.is_closed or self.table.has_ended):
            state, turn = self.table.record.state, self.table.turn
            seat = state.to_move
            if not self.table.seats[seat].bot:
                return
            try:
                thought = self.bots.choose(state.view(seat))
                await asyncio.sleep(BOT_PAUSE * self.pace)
                await self._make(seat, turn, await thought)
            except Exception as error:
                if self.is_closed or self.table.has_ended:
                    return
                if not isinstance(error, Refusal):
                    log.exception("The bot in seat %d of table %s failed", seat, self.table.id)
                    error = Refusal("bot_failed", N_("A bot failed to move. It will try again."))
                for visitor in self.visitors:
                    visitor.send(outgoing.refused(error, visitor.language))
                await asyncio.sleep(RETRY_PAUSE)
