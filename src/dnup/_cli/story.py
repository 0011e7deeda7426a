"""A saved game to read: a whole record, or one seat's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import dnup
from dnup._cli.errors import UsageError
from dnup._cli.games import game_of
from dnup._cli.games.base import AnyGame, AnyRecord
from dnup._cli.match import Turn
from dnup._cli.saving import load_as
from dnup._cli.seats import Seat, chosen_seat, saved_seats


class Story(NamedTuple):
    """A record of either kind, as ``replay`` and ``analyze`` go through it."""

    record: AnyRecord
    game: AnyGame
    seats: Sequence[Seat]
    seat: int | None
    """The seat to watch: the one asked for, or the one that saw the game."""
    positions: Sequence[Any]
    """The states or the views, before each move and after the last."""

    def turns(self) -> Iterator[tuple[Any, Turn]]:
        """Yield each move, with the position before it."""
        record = self.record
        for before, move, events in zip(
            self.positions, record.moves, record.events(), strict=False
        ):
            yield before, Turn(before.to_move, move, events)

    def seen(self, position: Any, seat: int | None) -> Any:
        """Return a position as a seat saw it, or for no seat all that the record holds."""
        is_whole = isinstance(self.record, dnup.Record)
        return position.view(seat) if is_whole and seat is not None else position


def read_story(path: Path, wanted: str | None) -> Story:
    """Read a file, and find the seat that ``--seat`` gives in it."""
    record = load_as(path, dnup.Record | dnup.SeatRecord, dnup.load_any)
    game, seats, seat = game_of(record.start), saved_seats(record), chosen_seat(record, wanted)
    if isinstance(record, dnup.Record):
        return Story(record, game, seats, seat, [*record.states()])
    if seat not in (None, own := record.view.seat):
        raise UsageError(f"{path} holds only what seat {own} saw, so --seat can be no other")
    return Story(record, game, seats, own, [*record.views()])
