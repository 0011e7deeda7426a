"""All the open tables: setting one, closing one, and going from one to its rematch."""

import asyncio
import logging

from . import limits, outgoing
from .incoming import Action, Join
from .limits import Refusal
from .room import Room
from .saves import Saves, saving
from .table import Table
from .visitor import Visitor
from .words import N_

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, saves: Saves, pace: float) -> None:
        self.saves, self.pace = saves, pace
        self.rooms = {table.id: Room(table, saves, pace) for table in saves.tables()}
        for id, room in self.rooms.items():
            try:
                room.check_playable()
            except Refusal as error:
                log.warning("%s: %s", saves.folder / id, error)

    def room_at(self, id: str) -> Room:
        if id not in self.rooms:
            raise Refusal("no_table", N_("There is no such table. It may have been closed."))
        return self.rooms[id]

    def series_of(self, table: Table) -> list[Room]:
        """Return the open tables that share a table's secrets. The one to play at comes last."""
        rooms = [room for room in self.rooms.values() if room.table.key == table.key]
        return sorted(rooms, key=lambda room: (not room.table.has_ended, room.table.number))

    def rematch_of(self, id: str, token: str | None = None) -> str | None:
        """Return the latest game that a link leads on to, whichever tables have been closed."""
        for table in (room.table for room in self.rooms.values()):
            if id in (table.id, table.follows) or table.seat_of(token) is not None:
                latest = self.series_of(table)[-1].table
                return None if latest.id == id else latest.id
        return None

    def open(self, table: Table) -> None:
        if len(self.rooms) >= limits.TABLES:
            text = N_("All {limit} tables are in use. Close one first.")
            raise Refusal("full", text, limit=limits.TABLES)
        with saving():
            self.saves.create(table)
        self.rooms[table.id] = Room(table, self.saves, self.pace)

    async def close(self, id: str, key: str) -> None:
        room = self.room_at(id)
        if not room.table.has_key(key):
            raise Refusal("wrong_token", N_("Only whoever set a table may close it."))
        with saving():
            await room.close()
        self.rooms.pop(id, None)

    async def stop(self) -> None:
        await asyncio.gather(*(room.stop() for room in self.rooms.values()))

    def join(self, room: Room, join: Join) -> Visitor:
        visitor = room.join(join)
        if room.table.has_ended and (id := self.rematch_of(room.table.id)):
            visitor.notify(outgoing.rematch(id, by=None))
        return visitor

    async def act(self, room: Room, visitor: Visitor, action: Action) -> None:
        """Do what a visitor asks, or raise the reason not to."""
        if action.type != "rematch":
            await room.act(visitor, action)
            return
        seat = visitor.own_seat()
        room.table.check_ended()
        if not (id := self.rematch_of(room.table.id)):  # All who ask get the same table.
            earlier, table = self.series_of(room.table), room.table.rematch(seat)
            self.open(table)
            id = table.id
            for each in earlier:
                for other in each.visitors - {visitor}:
                    other.notify(outgoing.rematch(id, by=seat))
        visitor.send(outgoing.rematch(id, by=seat))
