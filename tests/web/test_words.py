"""The catalogues, and each visitor's own language."""

import re
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests import catalogs
from tests.helpers import position
from tests.web.support import NAMES, deal_with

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


def test_french_has_one_word_for_a_deal():
    assert "istribution" not in str(words.CATALOGUES["fr"])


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


@pytest.mark.parametrize("language", ["fr", "de"])
def test_no_sentence_of_luz_names_a_colour_by_its_english_letter(server, language):
    table = server.set_table("luz", ["random"] * 3, rules={"rounds": 2, "hand_size": 3})
    server.join(table).wait_for(lambda message: message["is_over"])
    told = " ".join(e["text"] for e in server.join(table, language=language).first["events"])
    assert not re.search(r"\b[RYGBP]\d|istribution", told)
    assert re.search("jaune|vert|Gelb|Grün", told)


def test_two_players_hear_of_both_zones(server, monkeypatch):
    state = position(["3/4 5/1 6/1 8/1", "2/4 2/5"], table={(1, 0): "5/7"})
    deal_with(monkeypatch, "dnup", lambda players, rules: state)
    ada = server.join(server.set_table("dnup", [None] * 2), 0)
    labels = ada.first["labels"]
    assert "Add 5/1 to Bo's set, in zone a" in labels and "Take Bo's set, in zone a" in labels
    told = [ada.move(move)["events"][0]["text"] for move in ("play 6/1", "play 8/1")]
    assert told == ["Ada played 6/1, in zone a.", "Ada played 8/1, in zone b."]
