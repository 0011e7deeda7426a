"""Making sentences from data and a gettext catalogue. ``docs/languages.md`` has the method."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from dnup._core.words import printable

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES: tuple[str, ...] = ("en", "fr", "de")
"""The codes of the languages that ``describe`` speaks."""


class Word:
    """A word that others agree with. In a message, ``{word:a|b}`` picks the form of its ``kind``.

    A ``*`` in a form stands for the word itself: ``{seat:*'s|your}``.
    """

    def __init__(self, text: str, kind: int) -> None:
        self._text, self._kind = text, kind

    def __format__(self, forms: str) -> str:
        return forms.split("|")[self._kind].replace("*", self._text) if forms else self._text

    def __str__(self) -> str:
        return self._text


class Translator:
    """Fills in messages, in one language and with one table's names. It is always called ``tr``.

    Messages are extracted from its calls, so each must be a literal.
    """

    def __init__(
        self, names: Sequence[str] = (), language: str = "en", you: int | None = None
    ) -> None:
        self.names, self.language, self._you = names, language, you

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a message, and put the values in its placeholders."""
        if self.language != "en":
            message = _catalog(self.language).gettext(message)
        return message.format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate a message whose form depends on a number, which is its ``{count}``."""
        if self.language != "en":
            message = _catalog(self.language).ngettext(one, many, abs(count))
        else:
            message = one if abs(count) == 1 else many
        return message.format(count=count, **values)

    def within(self, context: str, message: str, /, **values: object) -> str:
        """Translate a message whose English means something else in another context."""
        if self.language != "en":
            message = _catalog(self.language).pgettext(context, message)
        return message.format_map(values)

    def name(self, seat: int) -> str:
        """Return a seat's name, safe to print, or ``""`` if it has none."""
        return printable(self.names[seat]) if seat < len(self.names) else ""

    def seat(self, seat: int) -> Word:
        """Return a seat as a sentence calls it. Its kinds are the third person and the second."""
        tr = self
        if seat == self._you:
            return Word(tr("you"), 1)
        return Word(self.name(seat) or tr("seat {number}", number=seat), 0)

    def sentence(self, write: Callable[["Translator"], str]) -> str:
        """Return what ``write`` says, with a capital unless it starts with a name."""
        text = write(self)
        if text[:1].islower() and any(self.names):
            marks = [name and "@" for name in self.names]
            if write(Translator(marks, self.language, self._you)).startswith("@"):
                return text
        return text[:1].upper() + text[1:]


ENGLISH = Translator()

Words = Callable[[Translator], str]
"""Something to say, in any language and with any names."""


@cache
def _catalog(language: str) -> "NullTranslations":
    import gettext  # Here, so that a program in English never pays for loading it.

    package = os.path.dirname(os.path.dirname(__file__))
    return gettext.translation("messages", os.path.join(package, "locales"), [language])
