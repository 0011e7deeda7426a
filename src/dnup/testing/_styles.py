"""Ways of playing that between them reach what random moves seldom do."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import attrs

import dnup
from dnup import GameView, luz
from dnup._core.protocols import MoveT


@attrs.frozen
class Style:
    """A bot that makes each legal move in proportion to its weight."""

    weight: Callable[[Any], int]

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        moves = view.legal_moves()
        return rng.choices(moves, list(map(self.weight, moves)))[0]


def _shedding(move: dnup.Move) -> int:
    return 20 * len(move.cards) ** 3 if isinstance(move, dnup.Play) else 1


def _adding(move: dnup.Move) -> int:
    return 50 if isinstance(move, dnup.Add) else 1


def _hoarding(move: dnup.Move) -> int:
    return 8 if isinstance(move, dnup.Take) else 1


def _modest(move: luz.Move) -> int:
    return 50 if isinstance(move, luz.Bet) and 1 <= move.tricks <= 3 else 1


def _uniform(move: luz.Move) -> int:
    return 500 if move == luz.Bet(2) else 1


def _any(move: object) -> int:
    return 1


STYLES: Mapping[type, tuple[Style, ...]] = {
    dnup.State: tuple(map(Style, [_shedding, _any, _adding, _hoarding])),
    luz.State: tuple(map(Style, [_any, _modest, _uniform])),
}
"""By game. Shedding ends games, hoarding grows hands, and equal bets make ties."""
