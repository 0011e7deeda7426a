"""What the command says, before any screen draws it: its language, and text and tables as values.

Notation, and so what is saved, stays in English.
"""

import logging
import os
import re
import sys
from argparse import Namespace
from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dnup._core.language import LANGUAGES, Translator
from dnup._core.names import seats_named

tr = Translator()


def choose_language(options: Namespace) -> None:
    """Speak as a command's options say. A pipe gets English, since a script may be reading it."""
    chosen = getattr(options, "language", "en")
    is_person = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    tr.language = chosen or (_of_the_locale() if is_person else "en")
    logging.getLogger("dnup").addFilter(_translate_notice)


def _translate_notice(logged: logging.LogRecord) -> bool:
    """The library logs in English, and this one notice comes in the middle of a game."""
    if tr.language != "en" and logged.getMessage().startswith("Compiling the kernel"):
        logged.msg = tr("The bots are getting ready. This takes some seconds, but only once.")
    return True


def _of_the_locale() -> str:
    """Return the first that we have of the languages that GNU gettext would try."""
    locale = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or "C"
    wishes = [] if locale in ("C", "POSIX") else os.getenv("LANGUAGE", "").split(":")
    codes = (re.split("[-_.@]", wish)[0].lower() for wish in (*wishes, locale))
    return next((code for code in codes if code in LANGUAGES), "en")


def command_words() -> dict[str, str]:
    """Return the words that a prompt obeys, in the player's language, by their English."""
    return {
        "fix": tr.within("command", "fix"),
        "help": tr.within("command", "help"),
        "hint": tr.within("command", "hint"),
        "moves": tr.within("command", "moves"),
        "odds": tr.within("command", "odds"),
        "position": tr.within("command", "position"),
        "quit": tr.within("command", "quit"),
        "resign": tr.within("command", "resign"),
        "rules": tr.within("command", "rules"),
        "save": tr.within("command", "save"),
        "table": tr.within("command", "table"),
        "undo": tr.within("command", "undo"),
    }


def command_for(word: str) -> str:
    """Return the English command for a word in either language, with or without its accents."""
    words = command_words()
    if found := seats_named(word, [*words.values()]):
        return [*words][found[0]]
    return {"?": "help", "q": "quit", "exit": "quit"}.get(word.lower(), word.lower())


class Styled(NamedTuple):
    """Text in one of Rich's styles."""

    text: str
    style: str = ""
    has_cards: bool = False
    """Whether to colour its cards. A player's name may look like a card, and is none."""


class Grid(NamedTuple):
    """A table with no lines, whose cells wrap and are never cut."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    first_width: int | None = None
    """The most room that the first column may take."""
    figures: Sequence[int] = ()
    """The columns to align right. A table that has any is set close."""
    dim: Container[int] = ()
    """The rows to show faintly."""

    def with_keys(self, keys: Iterable[str]) -> "Grid":
        """Return this table with what to type for each row, if anything, in front."""
        marks = (Styled(f"{key:>3})" if key else " " * 4, "bold") for key in keys)
        rows = [[mark, *row] for mark, row in zip(marks, self.rows, strict=True)]
        figures = [column + 1 for column in self.figures]
        return Grid(["", *self.headings], rows, figures=figures, dim=self.dim)


class Choices(NamedTuple):
    """Moves by what to type for each, in as many columns as fit."""

    moves: Mapping[str, object]


def percent(chance: Fraction | int) -> str:
    """Write odds so that only the impossible and the certain look it."""
    if chance in (0, 1):
        return "100" if chance else "  ."
    return " <1" if chance * 100 < 1 else f"{min(round(chance * 100), 99):3}"
