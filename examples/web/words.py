"""The languages on offer: those of the library, with the pages' own gettext catalogues."""

import re
from pathlib import Path

from babel.messages.pofile import read_po

import dnup

FOLDER = Path(__file__).parent / "translations"
WISH = re.compile(r"([a-z]+|\*)(?:-[\w-]+)?(?:;q=([01](?:\.\d*)?))?")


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
    """Return the language on offer that weighs most in a list such as ``fr-CH, de;q=0.8``."""
    weights: dict[str, float] = {}
    for wish in "".join(wishes.lower().split()).split(","):
        if match := WISH.fullmatch(wish):
            weights[match[1]] = max(weights.get(match[1], 0), float(match[2] or 1))
    weights |= {code: weights.get("*", 0) for code in CATALOGUES if code not in weights}
    wanted = [code for code in weights if code in CATALOGUES and weights[code] > 0]
    return max(wanted, key=weights.__getitem__, default="en")


def translate(text: str, language: str, **details: object) -> str:
    return str(CATALOGUES[language].get(text, text)).format(**details)
