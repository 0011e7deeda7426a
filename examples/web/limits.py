"""How much the server takes on, and the error for whatever it turns down."""

from .words import translate

TABLES = 100
MOVES = 2_000
"""At one table. Nothing in dnup's rules forces a game to end."""
CONNECTIONS = 20
"""To each seat, and of spectators at each table."""
OPENINGS = 200
"""Of each seat's link, the latest that the log keeps."""
NAME_LENGTH = 24
OPTION = 20
"""The highest number on offer for a rule, such as the score that wins."""
MESSAGE_LENGTH = 2_048
BACKLOG = 500
"""Messages that a browser may fall behind by, before it is dropped and has to join afresh."""
JOIN_SECONDS = 10
THINKING_SECONDS = 0.5
REVIEW_PLAYOUTS: int | None = None
"""For each move of an analysis. With ``None``, the library suits it to the extras installed."""


class Refusal(Exception):
    """A request was turned down and changed nothing. ``details`` fill the gaps in ``text``."""

    def __init__(self, reason: str, text: str, **details: object) -> None:
        super().__init__(text.format(**details))
        self.reason, self.text, self.details = reason, text, details

    def describe(self, language: str) -> str:
        return translate(self.text, language, **self.details)
