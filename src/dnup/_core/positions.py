"""What the states and views of every game have in common, and the refusals that they share.

A *board* is all that every seat knows. A state is a board with each seat's secret cards and the
dealer. A view is the same board with only the cards that its seat can see, so it has no place
where a secret could be.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

import attrs

from dnup._core.checks import quote
from dnup._core.dealing import AnySetup, Dealer, Holdings
from dnup._core.errors import AnyReason, IllegalMoveError, InvalidValueError, refusal, translator
from dnup._core.language import ENGLISH, Translator
from dnup._core.values import AnyMove, Immutable, Printer

SetupT = TypeVar("SetupT", bound=AnySetup, covariant=True)


@attrs.frozen
class AnyStanding(Generic[SetupT]):
    """The part of a board that changes only when someone scores or a round begins."""

    setup: SetupT
    round: int
    scores: tuple[int, ...]
    winner: int | None = attrs.field(default=None, kw_only=True)
    is_round_over: bool = attrs.field(default=False, kw_only=True)


class AnyBoard(Protocol):
    @property
    def standing(self) -> AnyStanding[AnySetup]: ...


BoardT = TypeVar("BoardT", bound=AnyBoard)


class AnySight(Immutable, Generic[BoardT]):
    """A state or a view: a board as users read it. It prints as a table, and draws itself."""

    __slots__ = ()
    _painter: ClassVar[Callable[[Any], str]]
    """The package hands this in, so that the engines never depend on drawing."""

    if TYPE_CHECKING:  # A view has it as a field, and a state as a property.

        @property
        def _board(self) -> BoardT: ...

    @property
    def players(self) -> int:
        """The number of seats, which count from 0."""
        return self._board.standing.setup.players

    @property
    def round(self) -> int:
        """The round being played, from 1. In LUZ, a round is a deal."""
        return self._board.standing.round

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals so far, by seat."""
        return self._board.standing.scores

    @property
    def is_over(self) -> bool:
        """Whether someone has won. The last round then stays as it ended."""
        return self._board.standing.winner is not None

    @property
    def awaits_deal(self) -> bool:
        """Whether a followed round is over and the game goes on. A state deals at once."""
        return self._board.standing.is_round_over and not self.is_over

    @property
    def winner(self) -> int | None:
        """The winning seat, or ``None`` while the game goes on."""
        return self._board.standing.winner

    def describe(self, names: Sequence[str] = (), *, language: str = "en") -> str:
        """Return the table that ``print`` shows, with ``names`` by seat, in a ``language``."""
        return self._as_text(translator(names, language))

    def __str__(self) -> str:
        return self._as_text(ENGLISH)

    @abstractmethod
    def _as_text(self, tr: Translator) -> str:
        """Lay out all that this value shows."""

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        # Left to themselves, these printers list an attrs class's private fields.
        printer.text(repr(self))

    def _repr_svg_(self) -> str:
        return AnySight._painter(self)

    @abstractmethod
    def _task(self, tr: Translator) -> str:
        """Say who has to do what."""

    @abstractmethod
    def _ranking(self, last: int | None = None) -> tuple[int, ...]:
        """Return each seat's place from 1, with ``last`` behind all others."""

    def _open_hands(self) -> Mapping[int, tuple[Any, ...]]:
        """Return by seat the hands that this value shows in full."""
        return {}

    def _status(self, tr: Translator) -> str:
        """Say who has won, or what is awaited."""
        if self.winner is not None:
            return tr("{winner} has won", winner=tr.seat(self.winner))
        return tr("over, and the next is not yet dealt") if self.awaits_deal else self._task(tr)

    def _row(self, tr: Translator, seat: int, to_move: int) -> list[str]:
        """Write how a seat's row of the table begins: a mark if it acts, its name and its score."""
        mark = ">" if seat == to_move and not self._board.standing.is_round_over else ""
        return [mark, f"{seat} {tr.name(seat)}".rstrip(), str(self.scores[seat])]

    def _check_deal_due(self) -> None:
        if not self.awaits_deal:
            cause = "the game is over" if self.is_over else f"round {self.round} is not over"
            raise InvalidValueError(f"no deal is due: {cause}")


@attrs.frozen(repr=False, match_args=False, weakref_slot=False)
class AnyState(AnySight[BoardT]):
    """A board with all its secrets."""

    _position: tuple[BoardT, Holdings, Dealer]

    @property
    def _board(self) -> BoardT:
        return self._position[0]

    @property
    def is_over(self) -> bool:
        """Whether someone has won. The last round then stays as it ended."""
        return self._position[0].standing.winner is not None  # Every loop over moves asks this.

    @property
    def seed(self) -> int:
        """The secret that future deals come from."""
        return self._position[2].seed

    def _with_future(self, seed: int, deals: Mapping[int, Holdings]) -> Self:
        board, hidden, _ = self._position
        return type(self)((board, hidden, Dealer.fixing(seed, deals, board.standing.setup)))

    def _new_deal(self, hands: Iterable[Iterable[Any]], is_fresh: bool) -> Holdings:
        """Return a user's deal for this round, which must have had no move."""
        if not is_fresh:
            raise InvalidValueError(
                f"round {self.round} is under way: "
                "a deal can be replaced only before the round's first move"
            )
        return self._board.standing.setup.checked_deal(hands, "the deal")


# These two are all that a state's constructor does, and calling it adds a twentieth to a move.
blank, set_position = object.__new__, vars(AnyState)["_position"].__set__


def round_over(reasons: type[AnyReason], standing: AnyStanding[AnySetup]) -> IllegalMoveError:
    """Return the error for a move after a round's last, with one of a game's ``reasons``."""
    if standing.winner is None:
        return refusal(reasons["AWAITS_DEAL"], round=standing.round)
    return refusal(reasons["GAME_OVER"], winner=standing.winner)


def no_move(reasons: type[AnyReason], value: object, game: str) -> IllegalMoveError:
    """Return the error for a value that is not a move of a game, with a guess at what it is."""
    kind = "other_game" if isinstance(value, AnyMove) else "other"
    kind = "text" if isinstance(value, str) else kind
    return refusal(reasons["NOT_A_MOVE"], game=game, given=quote(value), kind=kind)


# The words for the reasons that every game has. Each function takes its reason's details.


def game_over(tr: Translator, winner: int | None) -> str:
    if winner is None:  # A record can end early without one.
        return tr("the game is over")
    return tr("the game is over: {winner} {winner:has|have} won", winner=tr.seat(winner))


def not_your_turn(tr: Translator, seat: int, to_move: int) -> str:
    return tr(
        "it is {to_move:*'s|your} turn, not {seat:*'s|yours}",
        to_move=tr.seat(to_move),
        seat=tr.seat(seat),
    )


def not_a_move(tr: Translator, game: str, given: str, kind: str) -> str:
    if kind == "text":
        return tr("{given} is not a {game} move; parse_move reads text", given=given, game=game)
    if kind == "other_game":
        return tr(
            "{given} is not a {game} move; it is a move of the other game", given=given, game=game
        )
    return tr("{given} is not a {game} move", given=given, game=game)
