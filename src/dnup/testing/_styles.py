"""Ways of playing that between them reach what random moves seldom do."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import attrs

from dnup._core.protocols import GameView, MoveT
from dnup.testing._games import GAMES


@attrs.frozen
class Style:
    """A bot that makes each legal move in proportion to its weight."""

    weight: Callable[[Any], int]

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        moves = view.legal_moves()
        return rng.choices(moves, list(map(self.weight, moves)))[0]


STYLES: Mapping[type, tuple[Style, ...]] = {
    state: tuple(map(Style, game.weights)) for state, game in GAMES.items()
}
