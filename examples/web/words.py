"""The languages on offer: those of the library, with the pages' own gettext catalogues."""

from pathlib import Path

from babel.messages.pofile import read_po

import dnup

FOLDER = Path(__file__).parent / "translations"


def _read(path: Path) -> dict[str, str | list[str]]:
    """Return translations by their English, or ``context|English``. A plural has several forms."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id and not message.fuzzy]
    found = {}
    for message in messages:
        english, text = message.id, message.string
        if message.pluralizable:
            english, text = english[0], list(text) if all(text) else None
        if text:
            found[f"{message.context}|{english}" if message.context else english] = text
    return found


CATALOGUES = {code: _read(FOLDER / f"{code}.po") for code in dnup.LANGUAGES}


def N_(text: str) -> str:
    """Mark a text for the catalogues. It is translated once its reader is known."""
    return text


def choose(wishes: str) -> str:
    """Return the first language on offer from a list such as ``fr-CH, de;q=0.8``."""
    codes = (wish.partition(";")[0].partition("-")[0].strip().lower() for wish in wishes.split(","))
    return next((code for code in codes if code in CATALOGUES), "en")


def translate(text: str, language: str, **details: object) -> str:
    return str(CATALOGUES[language].get(text, text)).format(**details)
