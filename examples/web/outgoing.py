"""What a browser is sent. Until a game has ended, that is one view and the events."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import attrs

import dnup
from dnup import bots, luz

from .games import bots_for, options_of, plain, plain_rules
from .limits import Refusal
from .table import Events, Opening, Table
from .words import N_, translate

Message: TypeAlias = dict[str, object]


def offer(game: dnup.Game) -> Message:
    """What the lobby may choose from for a game, and its published rules."""
    return {
        "title": game.title,
        "players": list(game.players),
        "bots": bots_for(game.name),
        "options": {name: list(map(plain, values)) for name, values in options_of(game).items()},
        "rules": plain_rules(game.rules_type()),
    }


def welcome(table: Table, seat: int | None, log: Events, language: str, pace: float) -> Message:
    """All that a page needs to start, or to start again."""
    names = table.record.names
    seats = [{"name": name, "bot": s.bot} for name, s in zip(names, table.seats, strict=True)]
    game = {"game": table.game.name, "title": table.game.title, "rules": plain_rules(table.rules)}
    deck = table.rules.deck_for(len(seats))
    setting = {**game, "deck_size": len(deck), "seats": seats, "seat": seat, "pace": pace}
    series = {"follows": table.follows, "asked_by": table.asked_by}
    return update(table, seat, log, language) | setting | series | {"type": "welcome"}


def update(table: Table, seat: int | None, events: Events, language: str) -> Message:
    """What happened, and how the game now looks to a seat or, for ``None``, a spectator."""
    record, state = table.record, table.record.state
    view: Any = state.public_view() if seat is None else state.view(seat)
    moves = () if seat is None else view.legal_moves()
    bets = [move for move in moves if isinstance(move, luz.Bet)]
    return {
        "type": "update",
        "turn": table.turn,
        "is_over": record.is_over,
        "cut_short": table.is_cut_short,
        "winner": record.winner,
        "ranking": record.ranking,
        "events": _told(table, events, language),
        "view": dnup.to_data(view),
        "labels": [_in_words(table, move, language) for move in moves],
        "prizes": [luz.score_bet(bet, bet.tricks, view.round, rules=view.rules) for bet in bets],
    }


def opened(opening: Opening, browser: str) -> Message:
    """An opening as one browser is told of it. Whoever knew another's name could pass for it."""
    facts = {"seat": opening.seat, "after": opening.after, "by_host": opening.by_host}
    return {"type": "opened", **facts, "is_yours": opening.browser == browser}


def hint(table: Table, best: bots.Estimate[Any], language: str) -> Message:
    label = _in_words(table, best.move, language)
    return {"type": "hint", "move": dnup.to_data(best.move), "label": label, "chance": best.value}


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
    name = f"{table.game.name}-{table.id[:6]}"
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
    notes = {number: _note(table, number, language) for number in (0, *record.notes)}

    def step(turn: int, view: Any, hands: Iterable[Iterable[object]], events: Events) -> Message:
        return {
            "turn": turn,
            "view": dnup.to_data(view.public_view()),
            "hands": [[str(card) for card in hand] for hand in hands],
            "events": _told(table, events, language),
            "note": notes.pop(turn, ""),  # It goes with the first step of its move.
        }

    found = [step(0, record.start, record.start.hands, ())]
    for turn, (move, events) in enumerate(zip(record.moves, record.events(), strict=True), 1):
        before, after = states[turn - 1], states[turn]
        if after.round > before.round:
            found.append(step(turn, *_round_end(before, move), events[:-1]))
            events = events[-1:]
        found.append(step(turn, after, after.hands, events))
    if table.ending:
        found.append(step(table.turn, record.state, record.state.hands, table.ending))
    return found


def _note(table: Table, number: int, language: str) -> str:
    """Return what people wrote on a move, or for 0 on the game, as plain lines."""
    lines = [] if number else [f"{name}: {text}" for name, text in table.record.tags.items()]
    if note := table.record.notes.get(number):
        lines.append(note.text)
        for moves in note.variations:
            line = " · ".join(_in_words(table, move, language) for move in moves)
            lines.append(translate(N_("Instead: {moves}"), language, moves=line))
    return "\n".join(filter(None, lines))


def _round_end(before: Any, move: object) -> tuple[Any, list[Iterable[object]]]:
    """Return a view and all hands as a move ends a round. Unlike a state, a view stops there."""
    seats = range(before.players)
    views = {seat: before.view(seat).after(move) for seat in seats if seat != before.to_move}
    hands = [views[seat].hand if seat in views else () for seat in seats]
    return next(iter(views.values())), hands


def review(table: Table, review: bots.Review[Any], language: str) -> Message:
    return {
        "type": "review",
        "turn": review.number - 1,
        "chance": review.value,
        "best": dnup.to_data(review.best),
        "best_label": _in_words(table, review.best, language),
        "best_chance": review.best_value,
        "points_lost": review.points_lost,
        "is_mistake": review.is_mistake,
    }


def _told(table: Table, events: Events, language: str) -> list[Message]:
    def data(event: dnup.GameEvent | dnup.Ending) -> Message:
        if isinstance(event, dnup.Ending):
            return {"type": "ended_early", **attrs.asdict(event)}
        return dnup.to_data(event)

    return [data(event) | {"text": _in_words(table, event, language)} for event in events]


def _in_words(table: Table, value: Any, language: str) -> str:
    """Describe a move or an event. The library names only zone b, since few games have two."""
    text: str = value.describe(table.record.names, language=language)
    is_placed = isinstance(value, dnup.Add | dnup.Take | dnup.Played | dnup.Added | dnup.Taken)
    if is_placed and value.zone == 0 and table.record.state.players == 2:
        stop = "." if isinstance(value, dnup.GameEvent) else ""
        return translate(N_("{what}, in zone a"), language, what=text.removesuffix(stop)) + stop
    return text
