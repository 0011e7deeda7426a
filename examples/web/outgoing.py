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
    series = {"follows": table.follows, "asked_by": table.asked_by}
    return update(table, seat, log, language) | setting | series | {"type": "welcome"}


def summary(table: Table) -> Message:
    return {"number": table.number, "turn": table.turn, "has_ended": table.has_ended}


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
    """Each deal, and the position after each move, with all hands and the events that led to it."""
    table.check_ended()
    record = table.record
    states = list(record.states())

    def step(turn: int, view: Any, hands: Iterable[Iterable[object]], events: Events) -> Message:
        return {
            "turn": turn,
            "view": dnup.to_data(view.public_view()),
            "hands": [[str(card) for card in hand] for hand in hands],
            "events": _told(events, record.names, language),
        }

    found = [step(0, record.start, record.start.hands, ())]
    for turn, (move, events) in enumerate(zip(record.moves, record.events(), strict=True), 1):
        before, after = states[turn - 1], states[turn]
        if after.round > before.round:
            found.append(step(turn, *_round_end(before, move), events[:-1]))
            events = events[-1:]
        found.append(step(turn, after, after.hands, events))
    return found


def _round_end(before: Any, move: object) -> tuple[Any, list[Iterable[object]]]:
    """Return a view and all hands as a move ends a round. Unlike a state, a view stops there."""
    seats = range(before.players)
    views = {seat: before.view(seat).after(move) for seat in seats if seat != before.to_move}
    hands = [views[seat].hand if seat in views else () for seat in seats]
    return next(iter(views.values())), hands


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
