"""A program as a bot."""

import os
from collections.abc import Iterable, Sequence
from random import Random
from typing import final

from dnup._core import checks
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import GameEvent
from dnup.bots._base import BothGames, moves_to_choose
from dnup.bots._terms import Terms, checked_command, checked_seconds


@final
class ProcessBot(BothGames):
    """A program in any language, which plays by :doc:`the protocol </protocol>`.

    The program starts at its seat's first move, and ends at :meth:`end_game` with all that it
    started. It runs with your rights: this is no sandbox.

    >>> ProcessBot(["node", "bot.js"], seconds=1)
    ProcessBot(['node', 'bot.js'], seconds=1.0)

    :param command: The program and its arguments. No shell reads them.
    :param seconds: The time allowed for each move.
    :param start_seconds: The time allowed to start and say ``ready``.
    :param reuse: Keep the process between games, for a slow starter that can be trusted to forget
        deals. It ends when this bot and its copies are gone.
    :param strict: Also send a type and a field that the protocol lacks, and fail a program that
        does not end its game cleanly, as ``dnup check-bot`` does.
    """

    def __init__(
        self,
        command: Iterable[str | os.PathLike[str]],
        *,
        seconds: float = 5.0,
        start_seconds: float = 10.0,
        reuse: bool = False,
        strict: bool = False,
    ) -> None:
        from dnup.bots._conversation import Conversation  # Only now, to keep the import quick.

        terms = Terms(
            checked_command(command),
            checked_seconds(seconds, "seconds"),
            checked_seconds(start_seconds, "start_seconds"),
            checks.flag(reuse, "reuse"),
            checks.flag(strict, "strict"),
        )
        self._conversation = Conversation(terms)

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return the program's move.

        :raises ProgramError: having ended the program. Asking again starts a new one.
        """
        moves_to_choose(view, rng)
        return self._conversation.choose(view, rng)

    def observe(self, events: Sequence[GameEvent]) -> None:
        """Pass on one move's events."""
        self._conversation.tell(events)

    def end_game(self) -> None:
        """Tell the program that its game is over, and end it unless it is to be reused."""
        self._conversation.end()

    def __repr__(self) -> str:
        terms, usual = self._conversation.terms, ProcessBot.__init__.__kwdefaults__ or {}
        given = {name: getattr(terms, name) for name in usual}
        settings = [f", {name}={value}" for name, value in given.items() if value != usual[name]]
        return f"ProcessBot({list(terms.command)}{''.join(settings)})"
