"""Running a command, and turning however it ends into a message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pkgutil import resolve_name

import dnup
from dnup._cli.arguments import COMMANDS, parser
from dnup._cli.errors import UsageError
from dnup._cli.language import choose_language
from dnup._cli.words import cause_of, printable
from dnup._core.errors import needs

FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    if sys.stdout is None:
        return PIPE_CLOSED
    _tolerate_any_text()
    try:
        code = _run(arguments)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (dnup.DnupError, OSError) as error:
        lines = map(printable, f"dnup: {cause_of(error)}".split("\n"))
        print(*lines, sep="\n  ", file=sys.stderr)
        return MISUSED if isinstance(error, UsageError) else FAILED


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = parser().parse_args(arguments)
    except SystemExit as stop:
        return MISUSED if stop.code else 0
    if options.command is None:
        parser().print_help()
        return 0
    command = COMMANDS[options.command]
    if command.needs_cli:  # Only now, so that --help and --version work without it.
        with needs("cli"):
            import rich  # noqa: F401
            import tqdm  # noqa: F401
    choose_language(options)
    try:
        resolve_name(command.runner)(options)
    except dnup.InvalidValueError as error:
        # The library has the last word on limits, and its arguments are named as the options are.
        name, _, limits = str(error).partition(" must be ")
        if getattr(options, name, None) is None:
            raise
        raise UsageError(f"--{name.replace('_', '-')} must be {limits}") from None
    return 0


def _tolerate_any_text() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        # A stream that has already been read from cannot change.
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")
