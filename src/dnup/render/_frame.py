"""The frame that every game's table is drawn in: a heading, then a band for each seat."""

from bisect import bisect
from itertools import accumulate
from typing import Any
from unicodedata import category, east_asian_width

from dnup._core.language import Translator
from dnup._core.positions import AnySight
from dnup._core.protocols import GameView
from dnup.render._shapes import EDGE, FAINT, WHITE, Block, box, document, text, titled

WIDTH = 780
LEFT = 26
RIGHT = WIDTH - LEFT
CARDS_LEFT = 178
"""Where a band's name and score end, and its cards begin."""

DOT = " \N{MIDDLE DOT} "
ACCENT = "#0f6b62"
_PAPER = "#f1efe8"
_LIT = "#e6f4f0"
_MARGIN = 12
_PADDING = 10
_LABEL_HEIGHT = 60


class Frame:
    """A picture of a table, filled from the top down."""

    def __init__(self, tr: Translator, game: AnySight[Any], heading: str, to_move: int) -> None:
        self._tr = tr
        self._game = game
        self._viewer = game.seat if isinstance(game, GameView) else None
        self._lit = to_move if game.winner is None else game.winner
        short = [_fitted(tr.name(seat), 15, 260) for seat in range(game.players)]
        status = Translator(short, tr.language).sentence(game._status)
        if game.awaits_deal:
            self._lit, status = -1, tr("waiting for the next deal")
        self._title = tr("{what}: {detail}", what=heading, detail=status)
        self._parts = [
            text(LEFT, 36, heading, 19, font_weight=700),
            text(RIGHT, 36, status, 15, fill=ACCENT, font_weight=700, text_anchor="end"),
        ]
        self._y = 50.0

    @property
    def seats(self) -> list[int]:
        """The seats in turn order, with the viewer's last, where a player's own cards lie."""
        players = self._game.players
        first = 0 if self._viewer is None else self._viewer + 1
        return [(first + step) % players for step in range(players)]

    def captions(self, *captions: tuple[float, str]) -> None:
        """Add a line of small print, each piece at its distance from the left."""
        self._parts += [text(x, self._y + 12, words, 12, fill=FAINT) for x, words in captions]
        self._y += 20

    def seat(self, seat: int, detail: str, *cells: tuple[float, float, Block]) -> None:
        """Add a seat's band: its name, score and ``detail``, and blocks at their places."""
        top = self._y + _PADDING
        height = max(_LABEL_HEIGHT, *(y + block.height for _, y, block in cells)) + 2 * _PADDING
        fill, edge, line = (_LIT, ACCENT, 2) if seat == self._lit else (WHITE, "#dedbd0", 1)
        band: dict[str, str | float] = {"rx": 10, "fill": fill, "stroke": edge}
        tr = self._tr
        name = tr.name(seat)
        score = tr.plural("{count} point", "{count} points", self._game.scores[seat])
        number = tr.within("heading", "seat {number}", number=seat)
        name, score = (name, number + DOT + score) if name else (number.capitalize(), score)
        you = f" ({tr('you')})" if seat == self._viewer else ""
        short = _fitted(name, 15, CARDS_LEFT - LEFT - 6, you)
        drawn = [
            box(_MARGIN, self._y, WIDTH - 2 * _MARGIN, height, stroke_width=line, **band),
            titled(name, text(LEFT, top + 16, short, 15, font_weight=700)),
            text(LEFT, top + 36, score, 12, fill=FAINT),
            text(LEFT, top + 54, detail, 12, fill=FAINT),
            *(block.at(x, top + y) for x, y, block in cells),
        ]
        self._parts.append(Block("".join(drawn), WIDTH, height).part("seat", seat=seat).body)
        self._y += height + 6

    def footer(self, label: str, block: Block) -> None:
        """Add cards that belong to no seat."""
        top = self._y + 4
        self._parts += [text(LEFT, top + 22, label, 12, fill=FAINT), block.at(CARDS_LEFT, top)]
        self._y = top + block.height + 6

    def svg(self) -> str:
        height = round(self._y + 6)
        paper = box(0.5, 0.5, WIDTH - 1, height - 1, rx=16, fill=_PAPER, stroke=EDGE)
        return document(self._title, [paper, *self._parts], WIDTH, height)


def empty_place(width: float, height: float, *, is_next: bool) -> Block:
    """Draw the outline of a place with no card, strongly if it is the one being played."""
    stroke = ACCENT if is_next else EDGE
    style = {"fill": "none", "stroke": stroke, "stroke_dasharray": "4 3", "pointer_events": "all"}
    return Block(box(0, 0, width, height, rx=6, **style), width, height)


def lone_card(title: str, card: Block) -> str:
    """Return the picture of one card, at twice the size that it has on a table."""
    large = card.scaled(2)
    return document(title, [large.at(2, 2)], large.width + 4, large.height + 4)


def _fitted(words: str, size: float, width: float, suffix: str = "") -> str:
    """Cut text short so that with ``suffix`` it fits a width in bold, in any usual font."""
    room = width / size - sum(map(_ems, suffix))
    ends = list(accumulate(map(_ems, words)))
    if ends and ends[-1] > room:
        words = words[: bisect(ends, room - 1)].rstrip() + "\N{HORIZONTAL ELLIPSIS}"
    return words + suffix


def _ems(letter: str) -> float:
    if category(letter) == "Mn":
        return 0
    if east_asian_width(letter) in "WF" or letter in "MWmw@%":
        return 1.1
    if letter in " iljtfI.,:'()":
        return 0.42
    return 0.78 if letter.isupper() else 0.68
