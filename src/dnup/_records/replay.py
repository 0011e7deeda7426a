"""Holding a document against the rules, and making one of a history or a score sheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import attrs

from dnup._core.errors import InvalidValueError, ParseError, worded
from dnup._core.game import Game
from dnup._core.notes import NO_REMARKS, Note, Remarks, checked_note
from dnup._core.positions import not_your_turn
from dnup._core.words import counted, spaced
from dnup._games.luz import LUZ
from dnup._games.luz.restore import is_composed
from dnup._games.registry import GAMES
from dnup._records.document import (
    ALWAYS_SAVED,
    MOST_ROUNDS,
    VERSION,
    Content,
    Dealt,
    Document,
    Ended,
    Heading,
    Noted,
    Result,
    Row,
    Said,
    at,
    fault,
    saved_options,
)
from dnup._records.history import History, outcomes, seed_from

MoveReader: TypeAlias = Callable[[Any, str], tuple[Any, Any]]
"""Given a state or a view and some notation, return the move and the card that it names, if any."""


def replay(document: Document, read_move: MoveReader) -> Any:
    """Return the history or the score sheet that a document tells of, having checked all of it."""
    if document.content is Content.SCORE_SHEET:
        sheet = _scored(document)
        _check_result(document.result, sheet.winner, sheet.scores, 0)
        return sheet._with(_remarks=_remarks(document, len(sheet.points), {}))
    history = _played(document, read_move)
    if document.ending:
        reason, seat, place = document.ending
        with at(place):
            has_seat = seat is not None or reason == "abandoned"
            history = history.ended(reason, seat if has_seat else history.state.to_move)
    _check_result(document.result, history.winner(), history.state.scores, history.length)
    varied = {n: note.variations for n, note in document.notes.items() if note.variations}
    variations = {
        number: [_variation(history, state, moves, read_move) for moves in varied[number]]
        for number, state in history.before_each(varied)
    }
    return history.framed(remarks=_remarks(document, history.length, variations))


def _remarks(document: Document, last: int, variations: Mapping[int, Any]) -> Remarks:
    """Return the tags and the notes, given the last move or round and the variations' moves."""
    notes = {}
    for number, (text, listed, place) in sorted(document.notes.items()):
        if number > last:
            raise fault(place, f"there is no number {number} to have a note: the last is {last}")
        if listed and number not in variations:
            raise fault(listed[0][0].place, "a variation must follow the move that it replaces")
        with at(place):
            # Version 1 set no limit to a comment.
            note = checked_note(text * (document.version > 1), variations.get(number, ()))
        if text or listed:
            notes[number] = Note(note.text or text, note.variations)
    with at("tags"):
        return Remarks({}, notes).with_tags(document.tags)


def _variation(
    history: History[Any], state: Any, listed: Sequence[Said], read_move: MoveReader
) -> list[Any]:
    states = [state]
    moves: list[Any] = []
    for said in listed:
        with at(said.place):
            check_mover(states[0], said.seat)
            move, named = read_move(states[0], said.text)
            if named and not history.frame.is_followed:
                showing(history.game, states[0], move, named)
            states = outcomes(states, move)
        moves.append(move)
    with at(listed[0].place):
        history.check_variation(state, moves)
    return moves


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
        seed = seed_from(game, start) if document.seed is None else document.seed
        start = with_future(game, start, seed, deals.values())
    history = History.starting(start, document.names, is_followed=is_followed)
    has_moved, steps = False, document.steps
    steps.reverse()
    for index in range(len(steps) + 1):
        state, undealt = history.state, None
        if is_followed and state.awaits_deal:
            if deal := deals.pop(state.round + 1, None):
                history = _dealt(history, deal, reversed(steps))
            else:
                undealt = state.round + 1
        elif not is_followed and document.seed is None:
            undealt = None if state.round == start.round or state.round in deals else state.round
        if index and index == document.lead_in:
            history = History.starting(history.state, history.frame.names, is_followed=is_followed)

        step = steps.pop() if steps else None
        if isinstance(step, Heading):
            _check_heading(step, undealt or history.state.round, has_moved)
        elif step and undealt:
            raise fault(step.place, f"round {undealt} begins here, but has no deal: type its hands")
        elif step:
            hint = "" if has_moved else document.first_turn_hint
            history, has_moved = _moved(history, step, read_move, hint), True
    for round, _, place in deals.values() if is_followed else ():
        raise fault(place, f"deal {round} is not due: the game is in round {history.state.round}")
    if is_followed or document.seed is not None:
        return history
    typed = history.framed(typed=frozenset({start.round, *deals}))
    if not document.lead_in:
        return typed
    # A file that leaves out its seed has it from the record's start. Version 1 went by the deal.
    is_new = document.version > 1 or typed.lacks_deal()
    return typed.restarted(typed.frame.start, {}) if is_new else history


def _by_round(deals: Iterable[Dealt]) -> dict[int, Dealt]:
    found: dict[int, Dealt] = {}
    for deal in deals:
        if found.setdefault(deal.round, deal) is not deal:
            raise fault(deal.place, f"deal {deal.round} is given twice")
    return found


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


def _dealt(history: History[Any], deal: Dealt, later: Iterable[Said | Heading]) -> History[Any]:
    """Return one seat's history with the deal that comes before some steps."""
    cards = {**deal.cards}
    if "starter" in cards and cards["starter"] is None:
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


def check_mover(state: Any, seat: int | None, hint: str = "") -> None:
    """Refuse a move that is said to be made by a seat whose turn it is not."""
    if seat is not None and seat != state.to_move and not state.is_over:
        raise worded(lambda tr: not_your_turn(tr, seat, state.to_move) + hint, ParseError)


def _moved(history: History[Any], said: Said, read_move: MoveReader, hint: str) -> History[Any]:
    state = history.state
    try:
        check_mover(state, said.seat, hint)
        move, named = read_move(state, said.text)
        shown = said.shown if named is None else named
        if history.frame.is_followed:
            return history.follow(move, shown)[0]
        after = state.apply(move) if shown is None else showing(history.game, state, move, shown)
        return history.after(after, move)
    except InvalidValueError:
        with at(said.place):  # Only now, as entering the block would slow every move.
            raise


def showing(game: Game, state: Any, move: object, shown: object) -> Any:
    """Return a whole game's state after a move, if that shows the card that it is said to."""
    after, events = state.step(move)
    if game.shown and (card := game.shown(events)) != shown:
        raise ParseError(f"'{move}' shows {card or 'no card'}, not {shown}")
    return after


def _check_result(result: Result, winner: int | None, scores: Sequence[int], count: int) -> None:
    """Refuse a game whose ``count`` moves do not lead where its file says that they do."""
    if result.moves not in (None, count):
        said, found = counted(result.moves or 0, "move"), f"there are {count}"
    elif result.is_won not in (None, winner is not None) or result.winner not in (None, winner):
        said = "unfinished" if result.winner is None else f"that seat {result.winner} won"
        found = "the game is unfinished" if winner is None else f"seat {winner} won"
    elif result.scores is not None and tuple(result.scores) != scores:
        said, found = f"scores {spaced(result.scores[:6])}", f"they are {spaced(scores)}"
    else:
        return
    raise fault(
        result.place,
        f"the result says {said}, but {found}; if the moves are as meant, remove the result",
    )


def version_of(game: Game, value: Any) -> int:
    """Return the first version that has the rules and the position of a state, view or sheet."""
    is_new = saved_options(value.rules).keys() - ALWAYS_SAVED
    return VERSION if is_new or (game is LUZ and _is_composed(value)) else 1


def _is_composed(value: Any) -> bool:
    return type(value) is not LUZ.sheet and is_composed(value)


def document_of(value: Any, *, reveals: bool = False) -> Document:
    """Return what to write of a history or a score sheet. A heading marks each later round's start.

    :param reveals: Whether a whole record's moves have the cards that they showed, as a seat's do.
    """
    if isinstance(value, History):
        document, remarks = _history_document(value, reveals), value.frame.remarks
    else:
        document, remarks = _sheet_document(value), value._remarks
    notes = {
        number: Noted(note.text, [[Said(str(move)) for move in it] for it in note.variations])
        for number, note in remarks.notes.items()
    }
    is_new = remarks != NO_REMARKS or document.ending or document.version > 1
    version = VERSION if is_new else version_of(document.game, document.start)
    # Version 1 always has a seed, even for a game that was typed with none.
    has_seed = version == 1 or not isinstance(value, History) or value.frame.typed is None
    seed = document.seed if has_seed else None
    return attrs.evolve(document, version=version, seed=seed, tags=remarks.tags, notes=notes)


def _sheet_document(sheet: Any) -> Document:
    (game,) = (game for game in GAMES.values() if game.sheet is type(sheet))
    rounds = zip(game.rows_of(sheet), sheet.points, strict=True)
    return Document(
        content=Content.SCORE_SHEET,
        game=game,
        start=game.new_sheet(sheet.players, game.options_of(sheet), sheet.names),
        names=sheet.names,
        rows=[Row(arguments, "", points) for arguments, points in rounds],
        result=Result("", sheet.is_over, sheet.winner, sheet.scores),
    )


def _history_document(history: History[Any], reveals: bool) -> Document:
    frame, game, last, winner = history.frame, history.game, history.state, history.winner()
    steps: list[Said | Heading] = []
    deals: list[Dealt] = []
    state, round, last_round = frame.start, frame.start.round, last.round
    for entry in history.entries():
        shown = entry.shown
        if frame.is_followed:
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
    if is_invented := not frame.is_followed and history.lacks_deal():
        del steps[-1], deals[-1]
    return Document(
        content=Content.SEAT_RECORD if frame.is_followed else Content.RECORD,
        game=game,
        version=VERSION if is_invented else 1,
        start=frame.start,
        names=frame.names,
        seed=None if frame.is_followed else frame.start.seed,
        deals=deals if frame.is_followed else deals + fixed_deals(game, last),
        steps=steps,
        ending=frame.ending and Ended(frame.ending.reason, frame.ending.seat),
        result=Result("", winner is not None, winner, last.scores, history.length),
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
