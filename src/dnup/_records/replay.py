"""Holding what a file says against the rules. Text and JSON are both read through here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from dnup._core.errors import InvalidValueError, ParseError, worded
from dnup._core.game import Description
from dnup._core.names import checked_text
from dnup._core.notes import Note, Remarks, checked_note
from dnup._core.positions import not_your_turn
from dnup._core.words import counted, spaced
from dnup._records.document import Place, at, fault
from dnup._records.history import History, seed_from

MOST_ROUNDS = 10_000

MoveReader: TypeAlias = Callable[[Any, str], tuple[Any, Any]]
"""Given a state or a view and some notation, return the move and the card that it names, if any."""
Row: TypeAlias = tuple[Place, Sequence[Any], Sequence[int] | None]
"""A score sheet's round: its place, the arguments of ``add_round``, and any points to check."""


class Said(NamedTuple):
    """A move in notation. Who made it is checked, if given."""

    text: str
    place: Place
    seat: int | None = None


class Heading(NamedTuple):
    """A claim among the moves that this round is being played, or with none, the record's start."""

    round: int | None
    place: Place = ""


class Dealt(NamedTuple):
    """A later round's cards, as the keywords of a state's or a view's ``with_deal``.

    A ``starter`` of ``None`` stands for whoever is said to make the round's first move.
    """

    round: int
    cards: Mapping[str, Any]
    place: Place


class Noted(NamedTuple):
    """The lines of a note, and its variations in notation."""

    place: Place
    lines: list[str]
    variations: list[list[Said]]


class Result(NamedTuple):
    """What a file says of how its game stands. ``None`` says nothing."""

    place: Place = ""
    is_won: bool | None = None
    winner: int | None = None
    scores: Sequence[int] | None = None
    moves: int | None = None

    def check(self, winner: int | None, scores: Sequence[int], count: int = 0) -> None:
        """Refuse a game whose ``count`` moves do not lead where its file says that they do."""
        if self.moves not in (None, count):
            said, found = counted(self.moves or 0, "move"), f"there are {count}"
        elif self.is_won not in (None, winner is not None) or self.winner not in (None, winner):
            said = "unfinished" if self.winner is None else f"that seat {self.winner} won"
            found = "the game is unfinished" if winner is None else f"seat {winner} won"
        elif self.scores is not None and tuple(self.scores) != scores:
            said, found = f"scores {spaced(self.scores[:6])}", f"they are {spaced(scores)}"
        else:
            return
        raise fault(
            self.place,
            f"the result says {said}, but {found}; if the moves are as meant, remove the result",
        )


def scored(sheet: Any, rows: Iterable[Row], result: Result) -> Any:
    """Return a blank score sheet with its rounds."""
    for number, (place, arguments, points) in enumerate(rows, 1):
        if number > MOST_ROUNDS:
            raise fault(place, f"the score sheet is over the limit of {MOST_ROUNDS:,} rounds")
        with at(place):
            sheet = sheet.add_round(*arguments)
        if points is not None and tuple(points) != sheet.points[-1]:
            given, due = spaced(points[:6]), spaced(sheet.points[-1])
            raise fault(place, f"the points are given as {given}, but the rules make them {due}")
    result.check(sheet.winner, sheet.scores)
    return sheet


def annotated(
    value: Any, tags: Mapping[Any, Any], notes: Mapping[int, Noted], read_move: MoveReader
) -> Any:
    """Return a history or a score sheet with a file's tags and notes."""
    history = value if isinstance(value, History) else None
    last, checked = history.length if history else len(value.points), {}
    for number, (place, lines, listed) in sorted(notes.items()):
        if number > last:
            raise fault(place, f"there is no number {number} to have a note: the last is {last}")
        variations = []
        for steps in listed:
            with at(steps[0].place):
                if not (history and number):
                    raise ParseError("a variation must follow the move that it replaces")
                read = partial(_varied, history.game, read_move)
                variations.append(history.variation(history.state_before(number), steps, read))
        if (text := "\n".join(lines)) or variations:
            with at(place):  # Comments of any length load, so they must be saved again too.
                words = checked_text(text, "a note", len(text))
                checked[number] = Note(words, checked_note("", variations).variations)
    with at("tags"):
        remarks = Remarks({}, checked).with_tags(tags)
    return history.framed(remarks=remarks) if history else value._with(_remarks=remarks)


def _varied(game: Description, read_move: MoveReader, state: Any, said: Said) -> Any:
    with at(said.place):
        return next_move(game, state, said, read_move)[0]


def next_move(game: Description, state: Any, said: Said, read_move: MoveReader) -> tuple[Any, Any]:
    """Return the move that is said to be made in a state or a view, and the card that it names."""
    _check_mover(state, said.seat)
    move, card = read_move(state, said.text)
    if card and type(state) is game.state:
        _showing(game, state, move, card)
    return move, card


def played(
    game: Description,
    start: Any,
    steps: list[Said | Heading],
    read_move: MoveReader,
    *,
    names: Sequence[str],
    seed: int | None,
    deals: Iterable[Dealt],
    version: int = 1,
    hint: str = "",
) -> History[Any]:
    """Return the history from a state or a view, using up the steps so as not to hold them twice.

    :param seed: Without one, a whole game must list the deal of each round in which it has a move.
    :param hint: What to add to the error if the wrong seat is said to make the first move.
    """
    listed: dict[int, Any]
    if is_followed := type(start) is game.view:
        listed = {deal.round: deal for deal in _distinct(deals)}
    else:
        future = seed_from(game, start) if seed is None else seed
        start = game.with_future(start, future, listed := stored_deals(game, start, deals))
    history = History.starting(start, names, is_followed=is_followed)
    has_moved = False
    steps.reverse()
    for _ in range(len(steps) + 1):
        state, undealt = history.state, None
        if is_followed and state.awaits_deal:
            if deal := listed.pop(state.round + 1, None):
                history = _dealt(history, deal, reversed(steps))
            else:
                undealt = state.round + 1
        elif not is_followed and seed is None:
            undealt = None if state.round == start.round or state.round in listed else state.round

        step = steps.pop() if steps else None
        if isinstance(step, Said):
            if undealt:
                cause = f"round {undealt} begins here, but has no deal: type its hands"
                raise fault(step.place, cause)
            history, has_moved = _moved(history, step, read_move, "" if has_moved else hint), True
        elif step and step.round is None:
            history = History.starting(history.state, names, is_followed=is_followed)
        elif step:
            _check_heading(step, undealt or history.state.round, has_moved)
    if is_followed:
        for round, _, place in listed.values():
            now = history.state.round
            raise fault(place, f"deal {round} is not due: the game is in round {now}")
        return history
    first, typed = history.frame.start, history.framed(typed=frozenset({start.round, *listed}))
    if first.seed == seed_from(game, first):  # Nobody chose this seed, even if the file has it.
        return typed
    # After 'start here', a seed that is left out comes from there. Version 1 went by the deal.
    is_new = seed is None and (version > 1 or typed.lacks_deal())
    return typed.restarted(first, {}) if is_new else history


def _distinct(deals: Iterable[Dealt]) -> Iterator[Dealt]:
    rounds: set[int] = set()
    for deal in deals:
        if deal.round in rounds:
            raise fault(deal.place, f"deal {deal.round} is given twice")
        rounds.add(deal.round)
        yield deal


def stored_deals(game: Description, state: Any, deals: Iterable[Dealt]) -> dict[int, Any]:
    """Return a state's later deals by round, as it stores them. That is far smaller than cards."""
    fixed, last = {}, game.last_round(game.options_of(state))
    for round, cards, place in _distinct(deals):
        if round <= state.round:
            raise fault(place, f"deal {round} is not to come: the start is in round {state.round}")
        if round > last:
            raise fault(place, f"there is no deal {round}: the last is deal {last}")
        with at(place):
            fixed[round] = game.stored_deal(state, cards["hands"], f"deal {round}")
    return fixed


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


def _check_mover(state: Any, seat: int | None, hint: str = "") -> None:
    """Refuse a move that is said to be made by a seat whose turn it is not."""
    if seat is not None and seat != state.to_move and not state.is_over:
        raise worded(lambda tr: not_your_turn(tr, seat, state.to_move) + hint, ParseError)


def _moved(history: History[Any], said: Said, read_move: MoveReader, hint: str) -> History[Any]:
    state = history.state
    try:
        _check_mover(state, said.seat, hint)
        move, shown = read_move(state, said.text)
        if history.frame.is_followed:
            return history.follow(move, shown)[0]
        after = state.apply(move) if shown is None else _showing(history.game, state, move, shown)
        return history.after(after, move)
    except InvalidValueError:
        with at(said.place):  # Only now, as entering the block would slow every move.
            raise


def _showing(game: Description, state: Any, move: object, shown: object) -> Any:
    """Return a whole game's state after a move, if that shows the card that it is said to."""
    after, events = state.step(move)
    if game.shown and (card := game.shown(events)) != shown:
        raise ParseError(f"'{move}' shows {card or 'no card'}, not {shown}")
    return after
