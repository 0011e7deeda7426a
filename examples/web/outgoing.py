"""What a browser is sent. Until a game has ended, that is one view and the events."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import dnup
from dnup import bots

from .games import GAMES
from .limits import Refusal
from .table import Opening, Table

Message: TypeAlias = dict[str, object]
Events: TypeAlias = Iterable[dnup.GameEvent]


def welcome(table: Table, seat: int | None, log: Events, language: str, pace: float) -> Message:
    """All that a page needs to start, or to start again."""
    names = table.record.names
    seats = [{"name": name, "bot": s.bot} for name, s in zip(names, table.seats, strict=True)]
    setting = {"game": table.game, "seats": seats, "seat": seat, "pace": pace}
    return update(table, seat, log, language) | setting | {"type": "welcome"}


def update(table: Table, seat: int | None, events: Events, language: str) -> Message:
    """What happened, and how the game now looks to a seat or, for ``None``, a spectator."""
    state = table.record.state
    view = state.public_view() if seat is None else state.view(seat)
    return {
        "type": "update",
        "turn": table.turn,
        "cut_short": table.is_cut_short,
        "events": _told(events, table.record.names, language),
        "view": dnup.to_data(view),
        "prizes": [] if seat is None else GAMES[table.game].prizes(view),
    }


def opened(opening: Opening, browser: str) -> Message:
    """An opening as one browser is told of it. Whoever knew another's name could pass for it."""
    facts = {"seat": opening.seat, "after": opening.after, "by_host": opening.by_host}
    return {"type": "opened", **facts, "is_yours": opening.browser == browser}


def hint(best: bots.Estimate[Any]) -> Message:
    return {"type": "hint", "move": dnup.to_data(best.move), "chance": best.value}


def refused(error: Refusal | dnup.DnupError, language: str, names: Sequence[str] = ()) -> Message:
    """Say why not: a ``reason`` for programs, and a ``text`` for people."""
    if isinstance(error, dnup.IllegalMoveError):
        reason, text = error.reason.value, error.describe(names, language=language)
    elif isinstance(error, Refusal):
        reason, text = error.reason, error.describe(language)
    else:
        reason, text = "bad_request", str(error)
    return {"type": "refused", "reason": reason, "text": text}


def rematch(id: str, by: int | None) -> Message:
    return {"type": "rematch", "id": id, "by": by}


def record(table: Table, seat: int | None) -> Message:
    """The whole record once the game has ended. Until then a seat gets only what it has seen."""
    name = f"{table.game}-{table.id[:6]}"
    if table.has_ended or seat is None:
        table.check_ended()
        return {"type": "record", "name": f"{name}.txt", "text": str(table.record)}
    text = str(table.record.seen_by(seat))
    return {"type": "record", "name": f"{name}-seat-{seat}.txt", "text": text}


def steps(table: Table, language: str) -> list[Message]:
    """Every position with all its hands, and the events of the move that was made from it."""
    table.check_ended()
    record = table.record
    return [
        {
            "view": dnup.to_data(state.public_view()),
            "hands": [[str(card) for card in hand] for hand in state.hands],
            "events": _told(events, record.names, language),
        }
        for state, events in zip(record.states(), [*record.events(), ()], strict=True)
    ]


def review(turn: int, review: bots.Review[Any]) -> Message:
    return {
        "type": "review",
        "turn": turn,
        "chance": review.value,
        "best": dnup.to_data(review.best),
        "best_chance": review.best_value,
        "is_mistake": review.is_mistake,
    }


def _told(events: Events, names: Sequence[str], language: str) -> list[Message]:
    return [dnup.to_data(e) | {"text": e.describe(names, language=language)} for e in events]
