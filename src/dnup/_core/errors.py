"""The errors that dnup raises."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from types import MappingProxyType
from typing import Self

from dnup._core.language import ENGLISH, LANGUAGES, Translator, Words


class DnupError(Exception):
    """The base of every error that this library raises."""


class InvalidValueError(DnupError, ValueError):
    """An argument is not what the call takes: a bad seat, deal, deck or position, say."""

    _argument: str | None = None
    """If the fault is in one argument, its name. It must be what ``_expected`` says."""
    _expected: str | None = None
    _given: str | None = None
    """What it was instead, quoted."""
    _words: Words | None = None

    def _clause(self, tr: Translator) -> str:
        """Return the message in a player's language and names, if a player can meet it."""
        return self._words(tr) if self._words else str(self)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...], dict[str, object]]:
        return type(self), self.args, {**vars(self), "_words": None}  # No lambda can be pickled.


class InvalidTypeError(InvalidValueError, TypeError):
    """A bad value that is not even of the right type."""


class ParseError(InvalidValueError):
    """Text or data could not be read. A move that reads well may still be illegal."""


class AnyReason(Enum):
    """Why a move of some game is illegal. A function of its name, beside it, has its words."""

    def _clause(self, tr: Translator, details: Mapping[str, object]) -> str:
        words: Callable[..., str] = getattr(sys.modules[self.__module__], self.value)
        return words(tr, **details)


class IllegalMoveError(InvalidValueError):
    """The rules forbid a move. The message tells a player why."""

    reason: Enum
    """A member of the game's ``Reason``, for a UI to switch on or translate."""

    _details: dict[str, object] | None = None

    def __init__(self, reason: Enum, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    @property
    def details(self) -> Mapping[str, object]:
        """Every number, seat and card in the message, by the names that its reason lists.

        An error that you make from a message of your own has none.
        """
        return MappingProxyType(self._details or {})

    def describe(
        self, names: Sequence[str] = (), *, language: str = "en", you: int | None = None
    ) -> str:
        """Return the message as a sentence for a player, with ``names`` by seat.

        A message of your own keeps its words.

        :param language: One of :data:`LANGUAGES`.
        :param you: A seat to speak to in the second person.
        """
        return translator(names, language, you).sentence(self._clause) + "."

    def _clause(self, tr: Translator) -> str:
        if self._details is not None and isinstance(self.reason, AnyReason):
            return self.reason._clause(tr, self._details)
        return str(self)

    def __reduce__(self) -> tuple[type[Self], tuple[Enum, str], dict[str, object]]:
        return type(self), (self.reason, str(self)), self.__dict__


class MissingExtraError(DnupError, ImportError):
    """A feature needs an extra that is not installed. The message has the command."""


def bad_argument(
    argument: str, expected: str, given: str, kind: type[InvalidValueError] = InvalidValueError
) -> InvalidValueError:
    """Return the error for an argument that is not as expected, with those facts as fields."""
    error = kind(f"{argument} must be {expected}, not {given}")
    error._argument, error._expected, error._given = argument, expected, given
    return error


def worded(words: Words, kind: type[InvalidValueError] = InvalidValueError) -> InvalidValueError:
    """Return an error that a player can meet, and that so can be told in other words."""
    error = kind(words(ENGLISH))
    error._words = words
    return error


def refusal(reason: AnyReason, /, **details: object) -> IllegalMoveError:
    """Return the error for a reason, whose message is made from its details."""
    error = IllegalMoveError(reason, reason._clause(ENGLISH, details))
    error._details = details
    return error


def passes(check: Callable[..., object], *arguments: object) -> bool:
    """Say whether a check of a move lets it through, so that asking and doing cannot differ."""
    try:
        check(*arguments)
    except IllegalMoveError:
        return False
    return True


def check_names(names: Sequence[str]) -> None:
    """Refuse what is not the players' names by seat: one string would name each by a letter."""
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or not all(isinstance(name, str) for name in names):
        raise InvalidTypeError("names must be a sequence of strings, one a seat")


def translator(names: Sequence[str], language: str, you: int | None = None) -> Translator:
    """Return the translator for what a user passed to a ``describe``, or refuse that."""
    check_names(names)
    if not isinstance(language, str) or language not in LANGUAGES:
        known = ", ".join(map(repr, LANGUAGES))
        raise bad_argument("language", f"one of {known}", f"{language!r:.60}")
    if you is not None and (isinstance(you, bool) or not hasattr(you, "__index__")):
        raise bad_argument("you", "a seat's number or None", f"{you!r:.60}", InvalidTypeError)
    return Translator(names, language, you)


def install_hint(extra: str) -> str:
    """Return the command that installs an extra, as part of a sentence."""
    return f'run pip install ".[{extra}]" in a clone of dnup'


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into an error that names ``extra``."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, from the {extra!r} extra: {install_hint(extra)}",
            name=error.name,
        ) from error
