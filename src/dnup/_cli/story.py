"""A saved game to read: a whole record, or one seat's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import dnup
from dnup._cli.errors import UsageError
from dnup._cli.games import GAMES, game_of
from dnup._cli.games.base import AnyGame, Record
from dnup._cli.match import Turn
from dnup._cli.real.games import real_game_of
from dnup._cli.saving import load_as
from dnup._cli.seats import Seat, chosen_seat, saved_seats


class Story(NamedTuple):
    """A record of either kind, as ``replay`` and ``analyze`` go through it."""

    record: Record | dnup.SeatRecord[Any]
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

    def outcome(self) -> dict[str, object]:
        """Return how the game stands, as JSON data."""
        return {
            "game": self.game.key,
            "names": list(self.record.names),
            "moves": len(self.record.moves),
            "scores": list(self.positions[-1].scores),
            "winner": self.positions[-1].winner,
        }


def read_story(path: Path, wanted: str | None) -> Story:
    """Read a file, and find the seat that ``--seat`` gives in it."""
    record = load_as(path, dnup.Record | dnup.SeatRecord, dnup.load_any)
    if isinstance(record, dnup.Record):
        seats, seat = saved_seats(record), chosen_seat(record, wanted)
        return Story(record, game_of(record.state), seats, seat, [*record.states()])
    game, own = GAMES[real_game_of(record.view).key], record.view.seat
    seats = saved_seats(record)
    if chosen_seat(record, wanted) not in (None, own):
        raise UsageError(f"{path} holds only what seat {own} saw, so --seat can be no other")
    return Story(record, game, seats, own, [*record.views()])
