"""The ways in which a command fails."""

import dnup


class CommandError(dnup.DnupError):
    """The command cannot go on. The message tells its user why."""


class UsageError(CommandError):
    """The arguments do not make sense together."""
