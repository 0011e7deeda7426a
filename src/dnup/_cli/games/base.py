"""What the command asks of each game."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias, TypeVar

import dnup
from dnup import luz
from dnup._cli.words import Grid, tr
from dnup._core.game import Description
from dnup._core.names import find_seats, folded

State: TypeAlias = dnup.GameState[Any]
View: TypeAlias = dnup.GameView[Any]
Record: TypeAlias = dnup.Record[State]
SeatRecord: TypeAlias = dnup.SeatRecord[Any]
AnyRecord: TypeAlias = Record | SeatRecord
Sheet: TypeAlias = dnup.ScoreSheet | luz.ScoreSheet
Saved: TypeAlias = AnyRecord | Sheet
Label: TypeAlias = Callable[[Any], str]
"""Puts a move in words."""

NUMBER = re.compile(r"-?[0-9]+ ?\+?")

ViewT = TypeVar("ViewT", bound=View)
PositionT = TypeVar("PositionT", bound=dnup.GameProgress, contravariant=True)
SheetT = TypeVar("SheetT", bound=Sheet)


class Step(NamedTuple):
    """One move of a record, with the state or view before it and what came of it."""

    before: Any
    move: object
    events: Sequence[dnup.GameEvent]


def steps_of(record: AnyRecord) -> list[Step]:
    positions = record.states() if isinstance(record, dnup.Record) else record.views()
    return [*map(Step, positions, record.moves, record.events())]


def latest(saved: Saved) -> Any:
    """Return how a game stands: its last state or view, or the score sheet itself."""
    if isinstance(saved, Sheet):
        return saved
    return saved.state if isinstance(saved, dnup.Record) else saved.view


class Question(Exception):
    """Stops a script at the first question that has no answer yet."""

    def __init__(self, prompt: str, tip: str, is_move: bool) -> None:
        self.prompt, self.tip, self.is_move = prompt, tip, is_move


class Ask:
    """Answers a script's questions with what has been typed, and then raises the next one."""

    def __init__(self, answers: Iterable[str]) -> None:
        self._answers = iter(answers)

    def __call__(self, prompt: str, tip: str = "", *, is_move: bool = False) -> str:
        if (answer := next(self._answers, None)) is None:
            raise Question(prompt, tip, is_move)
        return answer


class Seating:
    """The players at a real table, in turn order. A seat with no name goes by its number."""

    def __init__(self, players: int, names: Sequence[str]) -> None:
        self.players, self.given = players, tuple(names)
        self.names = [
            name or tr("Seat {number}", number=seat)
            for seat, name in enumerate(names or [""] * players)
        ]

    def starting_with(self, first: int) -> list[int]:
        """Return every seat in turn order."""
        return [(first + n) % self.players for n in range(self.players)]

    def seat(self, text: str) -> int:
        """Return the seat that a name, a number or the start of a name stands for."""
        if len(found := find_seats(text, self.names, by_start=True)) == 1:
            return found[0]
        names = self.given or [""] * self.players
        seats = ", ".join(f"{seat} {name}".strip() for seat, name in enumerate(names))
        text = repr(text.casefold().strip()[:40])
        raise dnup.ParseError(tr("{text} is not one of the seats {seats}", text=text, seats=seats))

    def label(self, seat: int) -> str:
        """Return what to type for a seat: its number, unless players are called by numbers."""
        if all(find_seats(str(n), self.names) == [n] for n in range(self.players)):
            return str(seat)
        name = self.names[seat]
        return name if find_seats(name, self.names) == [seat] else f"seat {seat}"


class Game(Protocol[ViewT, PositionT, SheetT]):
    """One game's words, tables and questions.

    A position is a state or a view, and shows all that it holds. The questions are for a real
    table, and each ``ask_`` method that a saved game has passed has a twin for its answers.
    """

    engine: Description
    event: Any
    """The union of its events."""
    rules: Any
    """The class of its rules."""
    event_styles: ClassVar[Mapping[type, str]]

    # Showing it.

    def pitch(self) -> str:
        """Say in a few words what the game is about."""

    def how_to_play(self, players: int, rules: Any) -> Sequence[str]:
        """Return the rules in a few lines."""

    def card_styles(self) -> Sequence[tuple[str, str]]:
        """Return patterns that find its cards in text, each with its style."""

    def heading(self, position: PositionT) -> str:
        """Name the game and the round, and what else decides the next move."""

    def table(self, position: PositionT) -> Grid:
        """Return a row for each seat, to go beside its name and score."""

    def tell(self, event: dnup.GameEvent, names: Sequence[str]) -> Sequence[object]:
        """Return the parts that tell an event, or none if its sentence will do."""
        return ()

    # Playing it.

    def examples(self) -> str:
        """Say how a move is typed."""

    def menu(self, view: ViewT, label: Label, *, in_full: bool) -> Sequence[object]:
        """Return the parts that a person needs to choose a move, to go under the table."""

    def spelled_out(self, view: ViewT, answer: str) -> str:
        """Return a short answer in the game's notation, and any other answer as it is."""

    def numbered(self, view: ViewT) -> dict[str, object]:
        """Return the legal moves by what to type."""
        return {str(number): move for number, move in enumerate(view.legal_moves(), 1)}

    def read_move(self, view: ViewT, answer: str, names: Sequence[str], label: Label) -> object:
        """Return the legal move that an answer stands for, or raise an error that says why not."""
        moves = self.numbered(view)
        for key, move in moves.items():
            # As the menu has it, whoever is called "1".
            if folded(answer) in (key, folded(label(move))):
                return move
        answer = self.spelled_out(view, answer)
        if NUMBER.fullmatch(answer):
            raise dnup.ParseError(tr("choose a number from 1 to {most}", most=len(moves)))
        move = self.engine.parse_move(answer, names)
        view.check(move)
        return move

    # Following it.

    def ask_options(self, seating: Seating, rules: Any, ask: Ask) -> Any:
        """Ask for what is settled before a game, and return it as the engine's options."""
        return rules

    def ask_deal(self, seating: Seating, seat: int, round: int, options: Any, ask: Ask) -> Any:
        """Ask what a seat was dealt in a round, as keywords of ``with_deal``."""

    def new_view(self, players: int, options: Any, **keywords: Any) -> ViewT:
        """Call the game's own ``new_view``."""

    def deal_answers(self, seating: Seating, view: ViewT) -> list[str]:
        """Return the answers that deal a round which has just begun."""

    def ask_move(self, seating: Seating, record: SeatRecord, ask: Ask) -> tuple[Any, Any]:
        """Ask for the next move, and return it with any card that it showed."""

    def move_answer(self, seating: Seating, step: Step) -> str:
        """Return the one answer that makes a move."""

    def spelled(self, cards: str) -> str:
        """Return cards that were typed in short as the answers of a deal have them."""

    def moves_in(self, line: str) -> list[str]:
        """Return the answers in a line that may hold several moves."""
        return [line]

    def keys(self) -> Sequence[tuple[str, str]]:
        """Return the short ways to type a move, each with its meaning."""

    def odds(self, seating: Seating, view: ViewT) -> Grid:
        """Return the odds of the cards that a seat cannot see."""

    # Keeping its score.

    def ask_round(self, seating: Seating, sheet: SheetT, ask: Ask) -> SheetT:
        """Ask how a round went, and return the sheet with it."""

    def round_answers(self, seating: Seating, before: SheetT, round: Sequence[Any]) -> list[str]:
        """Return the answers that give a sheet these arguments of ``add_round``."""

    def sheet_rows(self, sheet: SheetT, index: int) -> Sequence[Sequence[object]]:
        """Return a round's rows: each has a label, and then a cell for each seat."""


AnyGame: TypeAlias = Game[Any, Any, Any]


def check_size(hand: Sized, size: int) -> None:
    if (typed := len(hand)) != size:
        raise dnup.ParseError(tr("a hand has {size} cards, not {typed}", size=size, typed=typed))
