"""What a game tells the layers that are written once for every game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from dnup._core.protocols import GameState
from dnup._core.values import GameEvent

GameName: TypeAlias = Literal["dnup", "luz"]
State: TypeAlias = GameState[Any]
Hands: TypeAlias = Sequence[Sequence[Any]]
"""Each seat's cards."""


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Description:
    """One game's description. No layer needs to know more of how it stores a position."""

    name: GameName
    """What files and commands call it."""
    title: str
    seats: range
    """The numbers of players that it is for."""
    last_round: Callable[[Any], int]
    """Given options, return the last round that a game can have."""

    card: type
    state: type
    view: type
    public_view: type
    sheet: type
    moves: Mapping[str, type]
    """Each class of move, by the word that JSON has for it. The words never change."""
    events: Mapping[str, type[GameEvent]]

    options: type
    """An attrs class of all that is chosen before a game, with a default for each field."""
    options_of: Callable[[Any], Any]
    """Return the options of a state, a view or a sheet. ``opening`` gives its round by them."""
    new_game: Callable[..., State]
    """Given ``players`` and a ``seed=``, deal the usual game."""

    cards_in: Callable[[int], Sequence[Any]]
    """Return the cards of a hand as the engine holds it."""
    parse_cards: Callable[[str], tuple[Any, ...]]
    parse_move: Callable[[str, Sequence[str]], Any]

    opening: Callable[[Any, int, Sequence[int], int], State]
    """Given options, a round, the scores and a seed, return that round as the seed deals it."""
    unwound: Callable[[Any], tuple[State, Sequence[Any]] | None]
    """Return a state's round as it was dealt and the moves since, if the state remembers them."""

    new_sheet: Callable[[int, Any, Sequence[str]], Any]
    """Given the number of players, options and names, return a score sheet with no rounds."""
    rows_of: Callable[[Any], Iterable[Sequence[Any]]]
    """Return the arguments that a score sheet's ``add_round`` was given for each round."""
    sight_of: Callable[[Any], dict[str, Any]]
    """Return the keywords of ``with_deal`` that give a view which is just dealt."""
    shown: Callable[[Sequence[Any]], Any] | None
    """Return the card that a move's events show, if any. ``None`` if nothing is played blind."""

    def __repr__(self) -> str:
        return f"<Description of {self.name}>"

    @property
    def types(self) -> tuple[type, ...]:
        """The classes whose values belong to this game. Some events belong to every game."""
        return self.card, self.state, self.view, self.public_view, *self.moves.values()

    def fixed_deals(self, state: Any) -> dict[int, Hands]:
        """Return, in rising order of round, a state's later deals that its seed does not give."""
        return {round: [*map(self.cards_in, deal)] for round, deal in state._position[2].fixed}

    def stored_deal(self, state: Any, hands: Hands, name: str) -> Any:
        """Return a checked deal for :meth:`with_future`. Errors call it ``name``."""
        return state._board.standing.setup.checked_deal(hands, name)

    def with_future(self, state: Any, seed: int, deals: Mapping[int, Any]) -> State:
        """Return a state whose later rounds come from a seed, but for stored deals by round."""
        changed: State = state._with_future(seed, deals)
        return changed
