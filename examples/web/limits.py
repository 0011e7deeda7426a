"""How much the server takes on, and the error for whatever it turns down."""

TABLES = 100
MOVES = 2_000
"""At one table. Nothing in dnup's rules forces a game to end."""
CONNECTIONS = 20
"""To each seat, and of spectators at each table."""
NAME_LENGTH = 24
MESSAGE_LENGTH = 2_048
BACKLOG = 500
"""Messages that a browser may fall behind by, before it is dropped and has to join afresh."""
JOIN_SECONDS = 10
THINKING_SECONDS = 0.5


class Refusal(Exception):
    """A request was turned down and changed nothing. The message is for the player."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.reason = reason
