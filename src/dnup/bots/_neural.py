"""A bot that chooses by a small network, which was learned by self-play."""

from random import Random

import attrs

from dnup import _kernel
from dnup._core.protocols import GameView, MoveT
from dnup.bots._base import BothGames, moves_to_choose
from dnup.bots._knowledge import knowledge_of


@attrs.frozen
class NeuralBot(BothGames):
    """Makes the move that a shipped network gives the best chance of winning, with no search.

    It needs the ``fast`` extra. It was trained on the published decks: with a deck of your own
    it plays legally, but may play worse.
    """

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves = moves_to_choose(view, rng)
        knowledge_of(view)
        _kernel.require()
        from dnup.bots._on_kernel import neural_choice  # It loads Numba.

        return moves[neural_choice(view, rng)]
