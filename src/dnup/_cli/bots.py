"""Finding a bot by the name that the command line gives it."""

import os
import re
import shlex
import sys
import traceback
from argparse import Namespace
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from dnup._cli.errors import CommandError, UsageError
from dnup.bots import Bot, HeuristicBot, NeuralBot, ProcessBot, ProgramError, RandomBot, SearchBot

DEFAULT_BOT = "heuristic"
PROGRAM = "exec:"
UNNAMED_PROGRAM = f"{PROGRAM}..."
"""What a saved game says in place of a program's command."""
_BUILT_IN = {
    "random": RandomBot(),
    "heuristic": HeuristicBot(),
    "search": SearchBot(),
    "neural": NeuralBot(),
}
_SEARCH = re.compile(r"search:([1-9][0-9]{0,8})")
_OWN = re.compile(r"(\w+(?:\.\w+)*):((?!\d)\w+(?:\.\w+)*)")


def is_built_in(name: str) -> bool:
    """Say whether a name is of a bot that takes no import."""
    return name in _BUILT_IN or bool(_SEARCH.fullmatch(name))


def limits_in(options: Namespace) -> dict[str, Any]:
    """Return the time limits for programs that were given, as arguments of ``ProcessBot``."""
    return {key: limit for key in ("seconds", "start_seconds") if (limit := getattr(options, key))}


def load_bot(name: str, **limits: Any) -> Bot:
    """Return the bot that a name stands for. A class is called with no arguments."""
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if found := _SEARCH.fullmatch(name):
        return SearchBot(playouts=int(found[1]))
    if name.startswith(PROGRAM):
        return ProcessBot(command_of(name), **limits)
    if not (found := _OWN.fullmatch(name)):
        raise UsageError(
            f"there is no bot {name!r}: "
            f"choose {', '.join(_BUILT_IN)}, search:PLAYOUTS, my_module:my_bot or exec:COMMAND"
        )
    if os.getcwd() not in sys.path:  # As python -m has it.
        sys.path.insert(0, os.getcwd())
    try:
        named: object = reduce(
            getattr, found[2].split("."), import_module(found[1].removesuffix(".py"))
        )
        bot = named() if isinstance(named, type) else named
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise CommandError(f"cannot load the bot {name}: {described(error)}") from error
    if not callable(bot):
        raise CommandError(f"{name} is not a bot: a bot is called as bot(view, rng)")
    return cast("Bot", bot)


def command_of(name: str) -> list[str]:
    """Return the words of a program's command line, as a shell would split them."""
    try:
        words = shlex.split(name.removeprefix(PROGRAM))
    except ValueError as error:
        raise UsageError(f"cannot read the command in {name!r}: {str(error).lower()}") from None
    if name == UNNAMED_PROGRAM or not words or not words[0]:
        raise UsageError(f"put a program's command after {PROGRAM}, as in 'exec:node bot.js'")
    return words


def described(error: BaseException) -> str:
    """Say in a line what went wrong in a user's code, and where."""
    if isinstance(error, ProgramError):
        return str(error)
    return f"{type(error).__name__}: {error}{place_of(error)}"


def place_of(error: BaseException | None) -> str:
    """Return the file and line of the user's code that raised an error, in brackets, if any did."""
    ours = Path(__file__).parent.parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__ if error else None)
        if ours not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
