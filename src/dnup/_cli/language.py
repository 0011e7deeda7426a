"""The language of this run of the command. What is typed, and what is saved, stay in English."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace

from dnup import LANGUAGES
from dnup._core.language import Translator

tr = Translator()


def add_language(command: ArgumentParser) -> None:
    """Give a command the option ``--language``, and with it the locale as a default."""
    command.add_argument(
        "--language",
        type=str.lower,
        choices=LANGUAGES,
        help="the language to speak (default: your locale's in a terminal, and otherwise en)",
    )


def choose_language(options: Namespace) -> None:
    """Speak as a command's options say. A pipe gets English, since a script may be reading it."""
    chosen = getattr(options, "language", "en")
    is_person = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    tr.language = chosen or (_of_the_locale() if is_person else "en")


def _of_the_locale() -> str:
    """Return the first that we have of the languages that GNU gettext would try."""
    locale = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or "C"
    wishes = [] if locale in ("C", "POSIX") else os.getenv("LANGUAGE", "").split(":")
    codes = (re.split("[-_.@]", wish)[0].lower() for wish in (*wishes, locale))
    return next((code for code in codes if code in LANGUAGES), "en")
