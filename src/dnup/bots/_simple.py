"""The bots that choose with no search, and the table of what the bots know of each game."""

from random import Random
from typing import TYPE_CHECKING

import attrs

from dnup._core.protocols import GameView, MoveT
from dnup.bots import _dnup, _luz
from dnup.bots._base import BothGames, Knowledge, game_seen, moves_to_choose, rules_of
from dnup.bots._network import Network, checked_network, weights_for

if TYPE_CHECKING:
    from dnup._kernel.learned import Brain

_KNOWLEDGE: dict[str, Knowledge] = {"dnup": _dnup, "luz": _luz}


def knowledge_of(view: object) -> Knowledge:
    """Return what is known of a view's game."""
    return _KNOWLEDGE[game_seen(view).name]


@attrs.frozen
class RandomBot(BothGames):
    """Makes each legal move as often as any other.

    >>> import dnup, random
    >>> state = dnup.new_game(players=4, seed=1)
    >>> state.is_legal(RandomBot()(state.view(state.to_move), random.Random(0)))
    True
    """

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves = moves_to_choose(view, rng)
        return rng.choice(moves)


@attrs.frozen
class HeuristicBot(BothGames):
    """Makes the move that looks best by a few rules of thumb, at once and in plain Python.

    In dnup it leaves itself the hand that takes the fewest turns to play. In LUZ it bets what
    its hand is worth, with the bead, and steers toward that. It draws among equal moves.

    >>> import dnup, random
    >>> hands = [dnup.parse_cards("3/8 4/8 5/8"), dnup.parse_cards("2/5 1/6")]
    >>> print(HeuristicBot()(dnup.from_position(hands).view(0), random.Random(0)))
    rotate
    """

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves = moves_to_choose(view, rng)
        judged = knowledge_of(view).costs(view)
        least = min(judged)
        return rng.choice([move for move, cost in zip(moves, judged, strict=True) if cost == least])


@attrs.frozen(kw_only=True, repr=False)
class NeuralBot(BothGames):
    """Makes the move that a network gives the best chance of winning, with no search.

    It needs the ``fast`` extra.
    """

    network: Network | None = attrs.field(default=None, converter=checked_network)
    """The weights to play by, in their game alone. ``None`` means each game's shipped ones."""

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves, game = moves_to_choose(view, rng), game_seen(view).name
        weights = weights_for(self.network, game, rules_of(view))
        from dnup.bots._on_kernel import neural_choice  # It loads Numba.

        return moves[neural_choice(game, view, weights, rng)]

    def __repr__(self) -> str:  # Journals know a bot by this.
        return f"{type(self).__name__}({f'network={self.network}' if self.network else ''})"

    def _brain(self, game: str, rules: object) -> "Brain":
        """Return its weights with new scratch space, for the kernel's own loops."""
        weights = weights_for(self.network, game, rules)
        from dnup.bots._on_kernel import new_mind

        return weights, new_mind(game)
