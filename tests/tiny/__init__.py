"""High Card, a tiny third game: all that a game needs to be saved and to play in the arena.

Two or three players get two cards each, from a deck of 1 to 9. They play two tricks, always from
seat 0, and each trick's highest card scores a point. After the last round the most points win,
and a tie goes to the lowest seat. ``GAMES[TINY.name] = TINY`` registers it.
"""

from tests.tiny.game import TINY

__all__ = ["TINY"]
