"""The library's catalogues. ``python -m tests.catalogs`` updates and compiles them."""

import ast
import re
import string
from datetime import UTC, datetime
from functools import cache
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dnup import LANGUAGES
from tests.helpers import ROOT

KEYWORDS = {"tr": (1,), "plural": (1, 2), "within": ((1, "c"), 2), **DEFAULT_KEYWORDS}
PACKAGE = ROOT / "src" / "dnup"
TRANSLATED = [language for language in LANGUAGES if language != "en"]

_CALL = re.compile(rf"\b({'|'.join(KEYWORDS)})\(")
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # So that an update changes only what it must.


def calls(file, keywords, comment_tags, options):
    """Read Python for Babel, whose own reader misreads nested calls and some f-strings."""
    nodes = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if name in keywords:
            texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in node.args]
            yield node.lineno, name, tuple(texts), []


@cache
def template():
    """Return the messages that the code has."""
    found = Catalog(creation_date=_UNDATED)
    for path in sorted(PACKAGE.rglob("*.py")):
        if not _CALL.search(path.read_text(encoding="utf-8")):
            continue
        code = BytesIO(path.read_bytes())
        for _, message, _, context in extract(calls, code, KEYWORDS):
            found.add(message, context=context)
    return found


def path_of(language):
    return PACKAGE / "locales" / language / "LC_MESSAGES" / "messages.po"


def read(language):
    with path_of(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalog):
    write_mo(file := BytesIO(), catalog)
    return file.getvalue()


def forms(text):
    """Return a message's singular and plural forms, or its only one."""
    return list(text) if isinstance(text, tuple | list) else [text]


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def faults(catalog, wanted):
    """Yield what keeps a catalogue from being a whole translation of the ``wanted`` messages."""
    have, need = ({(m.context, *forms(m.id)) for m in each if m.id} for each in (catalog, wanted))
    yield from (f"missing: {key[1]}" for key in need - have)
    yield from (f"stale: {key[1]}" for key in have - need)
    for message in filter(lambda message: message.id, catalog):
        english, translated = forms(message.id), forms(message.string)
        if message.fuzzy or not all(translated):
            yield f"untranslated: {english[0]}"
            continue
        for index, text in enumerate(translated):
            # A form may show the count where English does not: a French singular is also for 0.
            needed = placeholders(english[min(index, len(english) - 1)])
            allowed = needed | placeholders(english[-1])
            if not needed <= placeholders(text) <= allowed:
                yield f"wrong placeholders: {text}"


def update(language):
    path = path_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        catalog = read(language)
    else:
        note = "# Written by a language model. docs/languages.md says how to correct it."
        catalog = Catalog(language, header_comment=note, project="dnup", fuzzy=False)
        catalog.revision_date = _UNDATED
        if language == "fr":  # Babel's rule has a third form, for millions.
            catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalog.update(template(), no_fuzzy_matching=True)
    for message in catalog:
        # Other tools would hold a translation to the English forms in {seat:has|have}.
        message.flags -= {"python-brace-format", "python-format"}
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, no_location=True, sort_output=True)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))
    for fault in faults(catalog, template()):
        print(f"{path.relative_to(ROOT)}: {fault}")


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
