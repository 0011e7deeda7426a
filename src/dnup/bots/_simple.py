"""The bots that choose with no search, and the table of what the bots know of each game."""

from random import Random

import attrs

from dnup import _kernel
from dnup._core.protocols import GameView, MoveT
from dnup.bots import _dnup, _luz
from dnup.bots._base import BothGames, Knowledge, game_seen, moves_to_choose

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


@attrs.frozen
class NeuralBot(BothGames):
    """Makes the move that a shipped network gives the best chance of winning, with no search.

    It needs the ``fast`` extra. It was trained on the published decks: with a deck of your own
    it plays legally, but may play worse.
    """

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves = moves_to_choose(view, rng)
        _kernel.require()
        from dnup.bots._on_kernel import neural_choice  # It loads Numba.

        return moves[neural_choice(view, rng)]
