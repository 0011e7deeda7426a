"""A bot that follows rules of thumb. Each game's are in a module of their own."""

from random import Random

import attrs

from dnup._core.protocols import GameView, MoveT
from dnup.bots._base import BothGames, moves_to_choose
from dnup.bots._knowledge import knowledge_of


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
