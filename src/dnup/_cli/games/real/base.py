"""What ``follow`` and ``score`` ask of each game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import dnup
from dnup import luz
from dnup._cli.games.real.questions import Ask
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.parts import Grid

ViewT = TypeVar("ViewT", dnup.View, luz.View)
SheetT = TypeVar("SheetT", dnup.ScoreSheet, luz.ScoreSheet)

Deal: TypeAlias = Mapping[str, Any]
"""The keywords of a view's ``with_deal``."""


class RealGame(ABC, Generic[ViewT, SheetT]):
    """One game's questions. Each ``ask_`` method has a twin that gives back the answers."""

    @abstractmethod
    def ask_view(self, seating: Seating, seat: int, ask: Ask) -> ViewT:
        """Ask for the first deal of a new game."""

    @abstractmethod
    def ask_deal(self, seating: Seating, view: ViewT, round: int, ask: Ask) -> Deal:
        """Ask what a view's seat was dealt in a round."""

    @abstractmethod
    def deal_answers(self, view: ViewT) -> list[str]:
        """Return the answers that deal a round which has just begun."""

    @abstractmethod
    def redealt(self, view: ViewT, deal: Deal) -> ViewT:
        """Return a view's round from its start, with a deal."""

    @abstractmethod
    def ask_move(self, seating: Seating, view: ViewT, ask: Ask) -> str:
        """Ask for the next move, and return it as a file would have it."""

    @abstractmethod
    def move_answer(self, view: ViewT, move: object, events: Sequence[dnup.GameEvent]) -> str:
        """Return the one answer that makes a move."""

    @abstractmethod
    def spelled(self, cards: str) -> str:
        """Return cards that were typed in short as the answers of a deal have them."""

    def moves_in(self, line: str) -> list[str]:
        """Return the answers in a line that may hold several moves."""
        return [line]

    @abstractmethod
    def keys(self) -> Sequence[tuple[str, str]]:
        """Return the short ways to type a move, each with its meaning."""

    @abstractmethod
    def odds(self, seating: Seating, view: ViewT) -> Grid:
        """Return the odds of the cards that a seat cannot see."""

    @abstractmethod
    def ask_sheet(self, seating: Seating, ask: Ask) -> SheetT:
        """Ask for whatever a new score sheet needs."""

    @abstractmethod
    def ask_round(self, seating: Seating, sheet: SheetT, ask: Ask) -> SheetT:
        """Ask how a round went, and return the sheet with it."""

    @abstractmethod
    def sheet_rows(self, sheet: SheetT, index: int) -> Sequence[Sequence[object]]:
        """Return a round's rows: each has a label, and then a cell for each seat."""

    @abstractmethod
    def blank(self, sheet: SheetT) -> SheetT:
        """Return a sheet without its rounds."""

    @abstractmethod
    def round_answers(self, seating: Seating, sheet: SheetT) -> Iterator[str]:
        """Yield the answers that fill a blank sheet in."""


AnyRealGame: TypeAlias = RealGame[Any, Any]


def wrong_size(size: int, typed: int) -> dnup.ParseError:
    """Return the error for a hand with too few cards or too many."""
    return dnup.ParseError(tr("a hand has {size} cards, not {typed}", size=size, typed=typed))
