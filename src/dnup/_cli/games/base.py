"""What the command asks of each game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import dnup
from dnup._cli.errors import UsageError
from dnup._cli.games.real.base import AnyRealGame

State: TypeAlias = dnup.GameState[Any]
View: TypeAlias = dnup.GameView[Any]
Record: TypeAlias = dnup.Record[State]
AnyRecord: TypeAlias = Record | dnup.SeatRecord[Any]

NUMBER = re.compile(r"-?[0-9]+ ?\+?")

ViewT = TypeVar("ViewT", bound=View)
PositionT = TypeVar("PositionT", bound=dnup.GameProgress)


class Game(ABC, Generic[ViewT, PositionT]):
    """One game's words and tables. A position is a state or a view, and shows all that it holds."""

    key: str
    title: str
    players: range
    state: type
    view: type[ViewT]
    sheet: type
    event: Any
    """The union of its events."""
    real: AnyRealGame
    new_game: Callable[..., State]
    parse_move: Callable[[str, Sequence[str]], object]
    examples: str
    event_styles: ClassVar[Mapping[type, str]]

    @abstractmethod
    def pitch(self) -> str:
        """Say in a few words what the game is about."""

    @abstractmethod
    def columns(self) -> Sequence[str]:
        """Return the headings of ``rows``."""

    @abstractmethod
    def card_styles(self) -> Sequence[tuple[str, str]]:
        """Return patterns that find its cards in text, each with its style."""

    @abstractmethod
    def rules(self, players: int) -> Sequence[str]:
        """Return the rules in a few lines."""

    @abstractmethod
    def heading(self, position: PositionT) -> str:
        """Name the game and the round, and what else decides the next move."""

    @abstractmethod
    def rows(self, position: PositionT) -> Sequence[Sequence[object]]:
        """Return each seat's cells."""

    @abstractmethod
    def menu(self, view: ViewT, *, in_full: bool) -> Sequence[object]:
        """Return the parts that a person needs to choose a move, to go under the table."""

    @abstractmethod
    def spelled_out(self, view: ViewT, answer: str) -> str:
        """Return a short answer in the game's notation, and any other answer as it is."""

    @abstractmethod
    def is_time_to_look(self, position: PositionT, moves: int) -> bool:
        """Say whether someone who watches in a terminal sees the table after so many moves."""

    def tell(self, event: dnup.GameEvent, names: Sequence[str]) -> Sequence[object]:
        """Return the parts that tell an event, or none if its sentence will do."""
        return ()

    def numbered(self, view: ViewT) -> dict[str, object]:
        """Return the legal moves by what to type."""
        return {str(number): move for number, move in enumerate(view.legal_moves(), 1)}

    def read_move(self, view: ViewT, answer: str, names: Sequence[str]) -> object:
        """Return the legal move that an answer stands for, or raise an error that says why not."""
        moves = self.numbered(view)
        if answer in moves:
            return moves[answer]
        answer = self.spelled_out(view, answer)
        if NUMBER.fullmatch(answer):
            raise dnup.ParseError(f"choose a number from 1 to {len(moves)}")
        move = self.parse_move(answer, names)
        view.check(move)
        return move

    def check_players(self, players: int) -> None:
        """Refuse a number of seats that the game is not for."""
        if players not in self.players:
            raise UsageError(
                f"{self.title} is for {self.players[0]} to {self.players[-1]} players, "
                f"not {players}"
            )


AnyGame: TypeAlias = Game[Any, Any]
