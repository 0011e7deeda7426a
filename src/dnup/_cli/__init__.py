"""The ``dnup`` command: its parser, and turning however it ends into a message and an exit code."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress

import dnup
from dnup._cli import arena, play, programs, real, review, vectors
from dnup._cli.arguments import Runner, UsageError, cause_of, flag
from dnup._cli.words import choose_language
from dnup._core.words import printable

FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141

_EPILOG = """\
"dnup demo" teaches a game, and "dnup COMMAND --help" has more. Exit codes: 0 done, 1 failed,
2 bad arguments, 130 interrupted, 141 output closed."""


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


def parser() -> ArgumentParser:
    """Return the parser of the whole command line. It needs no extra."""
    about = "Play and study the card games dnup and LUZ."
    top = ArgumentParser("dnup", description=about, epilog=_EPILOG, allow_abbrev=False)
    top.add_argument("--version", action="version", version=f"dnup {dnup.__version__}")
    parsers = top.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    def new(name: str, run: Runner, summary: str, example: str) -> ArgumentParser:
        own = parsers.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  dnup {name} {example}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        own.set_defaults(run=run)
        return own

    for family in play, real, review, arena, programs, vectors:
        family.declare(new)
    return top


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = parser().parse_args(arguments)
    except SystemExit as stop:
        return MISUSED if stop.code else 0
    if options.command is None:
        parser().print_help()
        return 0
    choose_language(options)
    try:
        options.run(options)
    except dnup.InvalidValueError as error:
        # The library has the last word on limits, and its arguments are named as the options are.
        if not (name := error._argument) or getattr(options, name, None) is None:
            raise
        raise UsageError(f"{flag(name)} must be {error._expected}, not {error._given}") from None
    return 0


def _tolerate_any_text() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        # A stream that has already been read from cannot change.
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")
