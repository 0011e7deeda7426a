"""Every catalogue translates just the messages that the code has, and is compiled."""

import gettext
import re
import string
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog

from tests import catalogs

ADVICE = "run python -m tests.catalogs, translate what it lists, and run it again"
SEATS = {"seat", "owner", "winner", "starter", "to_move", "name"}

every_catalog = pytest.mark.parametrize("language", catalogs.TRANSLATED)


def translations(language):
    return [text for m in catalogs.read(language) if m.id for text in catalogs.forms(m.string)]


@every_catalog
def test_no_message_is_missing_or_stale_and_no_placeholder_is_lost(language):
    catalog = catalogs.read(language)
    assert len(catalog) and list(catalogs.faults(catalog, catalogs.template())) == [], ADVICE


@every_catalog
def test_the_compiled_catalog_is_the_written_one(language):
    shipped = catalogs.path_of(language).with_suffix(".mo").read_bytes()
    old, new = (
        gettext.GNUTranslations(BytesIO(data))._catalog | {"": ""}
        for data in (shipped, catalogs.compiled(catalogs.read(language)))
    )
    assert old == new, ADVICE


@every_catalog
def test_a_choice_of_forms_has_one_for_each_kind(language):
    for text in translations(language):
        for _, name, forms, _ in string.Formatter().parse(text):
            if forms and name in {*SEATS, "color"}:
                assert len(forms.split("|")) == (5 if name == "color" else 2), text


def test_no_french_word_would_elide_before_a_name():
    """Spelling cannot tell d'Yves from de Yann, so no sentence may need to know."""
    elides = re.compile(rf"\b(de|que|le|la) (\*|\{{({'|'.join(SEATS)})\}})", re.IGNORECASE)
    assert [text for text in translations("fr") if elides.search(text)] == []


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("{seat} won", "{seat} {seat:a|avez} gagné", None),
        ("{seat} lost", "{seat} a perdu", "missing: {seat} won"),
        ("{seat} lost", "{seat} a perdu", "stale: {seat} lost"),
        ("{seat} won", "", "untranslated: {seat} won"),
        ("{seat} won", "gagné", "wrong placeholders: gagné"),
        ("{seat} won", "{seat} {x}", "wrong placeholders: {seat} {x}"),
    ],
)
def test_each_kind_of_fault_is_found(english, french, fault):
    wanted, catalog = Catalog(), Catalog("fr")
    wanted.add("{seat} won")
    catalog.add(english, french)
    found = list(catalogs.faults(catalog, wanted))
    assert fault in found if fault else not found
