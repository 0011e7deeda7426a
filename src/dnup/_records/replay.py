"""Holding a document against the rules, and making one of a history or a score sheet."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import shake_256
from itertools import chain
from typing import Any, TypeAlias

from dnup._core.dealing import FRESH_SEED_BITS
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._core.words import counted, spaced
from dnup._games.registry import GAMES
from dnup._records.document import (
    MOST_ROUNDS,
    Content,
    Dealt,
    Document,
    Heading,
    Result,
    Row,
    Said,
    at,
    fault,
)
from dnup._records.history import History

MoveReader: TypeAlias = Callable[[Any, str], tuple[Any, Any]]
"""Given a state or a view and some notation, return the move and the card that it names, if any."""


def replay(document: Document, read_move: MoveReader) -> Any:
    """Return the history or the score sheet that a document tells of, having checked all of it."""
    if document.content is Content.SCORE_SHEET:
        sheet = _scored(document)
        _check_result(document.result, sheet, 0)
        return sheet
    history = _played(document, read_move)
    _check_result(document.result, history.state, history.length)
    return history


def _scored(document: Document) -> Any:
    sheet = document.start
    for number, (arguments, place, points) in enumerate(document.rows, 1):
        if number > MOST_ROUNDS:
            raise fault(place, f"the score sheet is over the limit of {MOST_ROUNDS:,} rounds")
        with at(place):
            sheet = sheet.add_round(*arguments)
        if points is not None and tuple(points) != sheet.points[-1]:
            given, due = spaced(points[:6]), spaced(sheet.points[-1])
            raise fault(place, f"the points are given as {given}, but the rules make them {due}")
    return sheet


def _played(document: Document, read_move: MoveReader) -> History[Any]:
    game, start, deals = document.game, document.start, _by_round(document.deals)
    is_followed = document.content is Content.SEAT_RECORD
    if not is_followed:
        seed = _seed_from(game, start) if document.seed is None else document.seed
        start = with_future(game, start, seed, deals.values())
    history = History.starting(start, document.names, is_followed=is_followed)
    if not is_followed and document.seed is None:
        history = history.framed(typed=frozenset({start.round, *deals}))
    has_moved = False
    for index, step in enumerate(chain(document.steps, [None])):
        state, undealt = history.state, None
        if is_followed and state.awaits_deal:
            if deal := deals.pop(state.round + 1, None):
                history = _dealt(history, deal, document.steps, index)
            else:
                undealt = state.round + 1
        elif not is_followed and document.seed is None:
            undealt = None if state.round == start.round or state.round in deals else state.round
        if index and index == document.lead_in:
            history = History.starting(history.state, history.frame.names, is_followed=is_followed)

        if isinstance(step, Heading):
            _check_heading(step, undealt or history.state.round, has_moved)
        elif step and undealt:
            raise fault(step.place, f"round {undealt} begins here, but has no deal: type its hands")
        elif step:
            hint = "" if has_moved else document.first_turn_hint
            history, has_moved = _moved(history, step, read_move, hint), True
    for round, _, place in deals.values() if is_followed else ():
        raise fault(place, f"deal {round} is not due: the game is in round {history.state.round}")
    return history


def _by_round(deals: Iterable[Dealt]) -> dict[int, Dealt]:
    found: dict[int, Dealt] = {}
    for deal in deals:
        if found.setdefault(deal.round, deal) is not deal:
            raise fault(deal.place, f"deal {deal.round} is given twice")
    return found


def _seed_from(game: Game, state: Any) -> int:
    """Return the seed of a text that has none. It is part of the format, and can never change."""
    text = f"{game.name}:{'|'.join(map(spaced, state.hands))}"
    return int.from_bytes(shake_256(text.encode()).digest(FRESH_SEED_BITS // 8))


def with_future(game: Game, state: Any, seed: int, deals: Iterable[Dealt]) -> Any:
    """Return a state whose later rounds are dealt as listed, or else by the seed."""
    fixed, last = {}, game.last_round(game.options_of(state))
    for round, cards, place in _by_round(deals).values():
        if round <= state.round:
            raise fault(place, f"deal {round} is not to come: the start is in round {state.round}")
        if round > last:
            raise fault(place, f"there is no deal {round}: the last is deal {last}")
        with at(place):
            fixed[round] = game.stored_deal(state, cards["hands"], f"deal {round}")
    return game.with_future(state, seed, fixed)


def _dealt(
    history: History[Any], deal: Dealt, steps: Sequence[Said | Heading], index: int
) -> History[Any]:
    """Return one seat's history with the deal that comes before a step."""
    cards = {**deal.cards}
    if "starter" in cards and cards["starter"] is None:
        later = (steps[number] for number in range(index, len(steps)))
        cards["starter"] = next((step.seat for step in later if isinstance(step, Said)), None)
        if cards["starter"] is None:
            raise fault(deal.place, "say who starts this round, with a line like 'starter: 1'")
    with at(deal.place):
        return history.with_sight(cards)


def _check_heading(heading: Heading, round: int, has_moved: bool) -> None:
    if heading.round != round:
        hint = "" if has_moved else f"; to start later, write 'start round: {heading.round}'"
        raise fault(
            heading.place,
            f"round {heading.round} does not begin here: the game is in round {round}{hint}",
        )


def _moved(history: History[Any], said: Said, read_move: MoveReader, hint: str) -> History[Any]:
    state = history.state
    try:
        if said.seat not in (None, state.to_move) and not state.is_over:
            raise ParseError(f"it is seat {state.to_move}'s turn, not seat {said.seat}'s{hint}")
        move, named = read_move(state, said.text)
        shown = said.shown if named is None else named
        if history.frame.is_followed:
            return history.follow(move, shown)[0]
        if shown is None or history.game.shown is None:
            return history.after(state.apply(move), move)
        after, events = state.step(move)
        if (card := history.game.shown(events)) != shown:
            raise ParseError(f"'{move}' shows {card or 'no card'}, not {shown}")
        return history.after(after, move)
    except InvalidValueError:
        with at(said.place):  # Only now, as entering the block would slow every move.
            raise


def _check_result(result: Result, last: Any, count: int) -> None:
    """Refuse a game whose ``count`` moves do not lead where its file says that they do."""
    if result.moves not in (None, count):
        said, found = counted(result.moves or 0, "move"), f"there are {count}"
    elif result.is_over not in (None, last.is_over) or result.winner not in (None, last.winner):
        said = "unfinished" if result.winner is None else f"that seat {result.winner} won"
        found = f"seat {last.winner} won" if last.is_over else "the game is unfinished"
    elif result.scores is not None and tuple(result.scores) != last.scores:
        said, found = f"scores {spaced(result.scores[:6])}", f"they are {spaced(last.scores)}"
    else:
        return
    raise fault(
        result.place,
        f"the result says {said}, but {found}; if the moves are as meant, remove the result",
    )


def document_of(value: Any, *, reveals: bool = False) -> Document:
    """Return what to write of a history or a score sheet. A heading marks each later round's start.

    :param reveals: Whether a whole record's moves have the cards that they showed, as a seat's do.
    """
    if not isinstance(value, History):
        (game,) = (game for game in GAMES.values() if game.sheet is type(value))
        rounds = zip(game.rows_of(value), value.points, strict=True)
        return Document(
            content=Content.SCORE_SHEET,
            game=game,
            start=game.new_sheet(value.players, game.options_of(value), value.names),
            names=value.names,
            rows=[Row(arguments, "", points) for arguments, points in rounds],
            result=Result("", value.is_over, value.winner, value.scores),
        )
    game, state, last = value.game, value.frame.start, value.state
    steps: list[Said | Heading] = []
    deals: list[Dealt] = []
    round, last_round = state.round, last.round
    for entry in value.entries():
        shown = entry.shown
        if value.frame.is_followed:
            state = entry.dealt or state
        elif reveals and game.shown:
            state, events = state.step(entry.move)
            shown = game.shown(events)
        elif round != last_round:
            state = state.apply(entry.move)
        steps.append(_said(entry.move, entry.seat, shown))
        if state.round != round:
            round = state.round
            steps.append(Heading(round))
            deals.append(Dealt(round, cards_of(game, state)))
    return Document(
        content=Content.SEAT_RECORD if value.frame.is_followed else Content.RECORD,
        game=game,
        start=value.frame.start,
        names=value.frame.names,
        seed=None if value.frame.is_followed else value.frame.start.seed,
        deals=deals if value.frame.is_followed else deals + fixed_deals(game, last),
        steps=steps,
        result=Result("", last.is_over, last.winner, last.scores, value.length),
    )


@lru_cache(maxsize=4096)
def _said(move: object, seat: int, shown: object) -> Said:
    return Said(str(move), "", seat, shown)


def cards_of(game: Game, dealt: Any) -> dict[str, Any]:
    """Return the keywords of ``with_deal`` that give a state or a view that is just dealt."""
    is_state = type(dealt) is game.state
    return {"hands": dealt.hands} if is_state else game.sight_of(dealt)


def fixed_deals(game: Game, state: Any) -> list[Dealt]:
    """Return a state's later deals that its seed does not give."""
    return [Dealt(round, {"hands": hands}) for round, hands in game.fixed_deals(state).items()]
