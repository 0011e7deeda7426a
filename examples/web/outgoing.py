"""What a browser is sent. Of the game, that is one view and the events, and what follows."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import dnup
from dnup import bots

from .games import GAMES
from .limits import Refusal
from .table import Table

Message: TypeAlias = dict[str, object]


def welcome(table: Table, seat: int | None, log: Iterable[dnup.GameEvent], pace: float) -> Message:
    """All that a page needs to start, or to start again."""
    names = table.record.names
    seats = [{"name": name, "bot": s.bot} for name, s in zip(names, table.seats, strict=True)]
    setting = {"game": table.game, "seats": seats, "seat": seat, "pace": pace}
    return update(table, seat, log) | setting | {"type": "welcome"}


def update(table: Table, seat: int | None, events: Iterable[dnup.GameEvent]) -> Message:
    """What happened, and how the game now looks to a seat or, for ``None``, a spectator."""
    state, names = table.record.state, table.record.names
    view = state.public_view() if seat is None else state.view(seat)
    return {
        "type": "update",
        "turn": table.turn,
        "cut_short": table.is_cut_short,
        "events": [dnup.to_data(event) | {"text": event.describe(names)} for event in events],
        "view": dnup.to_data(view),
        "prizes": [] if seat is None else GAMES[table.game].prizes(view),
    }


def hint(best: bots.Estimate[Any]) -> Message:
    return {"type": "hint", "move": dnup.to_data(best.move), "chance": best.value}


def refused(error: Refusal | dnup.DnupError, names: Sequence[str] = ()) -> Message:
    """Say why not: a ``reason`` for programs, and a ``text`` for people."""
    if isinstance(error, dnup.IllegalMoveError):
        return {"type": "refused", "reason": error.reason.value, "text": error.describe(names)}
    reason = error.reason if isinstance(error, Refusal) else "bad_request"
    return {"type": "refused", "reason": reason, "text": str(error)}
