"""The catalogues, and each visitor's own language."""

import re
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests import catalogs
from tests.web.support import NAMES

from examples.web import words  # isort: skip

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def wanted(tmp_path_factory):
    template = tmp_path_factory.mktemp("words") / "web.pot"
    extract = ["extract", "-F", words.FOLDER / "babel.cfg", "-o", template, words.FOLDER.parent]
    subprocess.run([sys.executable, "-m", "babel.messages.frontend", *extract], check=True)
    with template.open("rb") as file:
        return read_po(file)


@pytest.mark.parametrize("language", catalogs.TRANSLATED)
def test_no_message_is_missing_or_stale_and_no_placeholder_is_lost(language, wanted):
    with (words.FOLDER / f"{language}.po").open("rb") as file:
        assert list(catalogs.faults(read_po(file, abort_invalid=True), wanted)) == []
    assert len(words.CATALOGUES[language]) == len(wanted)


def test_no_french_word_would_elide_before_a_name():
    elides = re.compile(r"\b(de|que|le|la) \{(name|own|winner|first|tied)\}", re.IGNORECASE)
    assert elides.findall(str(words.CATALOGUES["fr"])) == []


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("fr-CH, de;q=0.9", "fr"),
        ("it,DE-at;q=0.8,fr;q=0.8", "de"),
        ("fr;q=0, en", "en"),
        ("de;q=0.1, fr;q=0.9", "fr"),
        ("de ; Q=0.5, en;q=0.4, de-CH;q=0.1", "de"),
        ("fr;q=0.000", "en"),
        ("en;q=0, fr;q=0, *;q=0.1", "de"),
        ("fr;q=nan, fr;q=, de;q=0.2", "de"),
        ("en-US,fr", "en"),
        ("../fr", "en"),
        ("", "en"),
    ],
)
def test_a_request_is_answered_in_its_favourite_language_on_offer(server, wishes, language):
    headers = {"Accept-Language": wishes}
    assert server.http.get("/words", headers=headers).json()["language"] == language
    text = server.http.get("/tables/none/summary", headers=headers).json()["text"]
    assert text.startswith(
        {"en": "There is no", "fr": "Cette table", "de": "Diesen Tisch"}[language]
    )


def test_each_visitor_hears_the_game_in_their_own_language(server):
    table = server.set_table("luz", [None] * 3)
    languages = ["fr", "de", "en"]
    clients = [server.join(table, seat, language=each) for seat, each in enumerate(languages)]
    assert "Ada" in (refusal := clients[1].move("bet 1")["text"]) and "turn" not in refusal
    assert clients[1].ask(type="hint", turn=0)["text"] == "Tipps gibt es nur, wenn du am Zug bist."
    clients[0].send(type="move", turn=0, move="bet 2")
    told = [client.receive()["events"][0]["text"] for client in clients]
    [event] = next(server.record(table).events())
    assert told == [event.describe(NAMES, language=each) for each in languages]
    assert len(set(told)) == 3
