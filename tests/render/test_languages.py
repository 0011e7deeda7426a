"""Pictures speak each language, and their words have room."""

import itertools
import re

import pytest

import dnup
from dnup import luz
from dnup.render import png, svg
from tests.helpers import after, position, random_states
from tests.render.pictures import NAMES, dnup_view, luz_view
from tests.render.test_svg import texts

LONG_NAMES = [
    "Marie-Hélène de Kerbrat",
    "Wolfgang Müller-Lüdenscheidt",
    "W" * 40,
    "Éloïse-Maëlle",
    "m" * 40,
]


def crowded():
    """Return positions that have the longest words of each kind."""
    *_, won = random_states(luz.new_game(5, seed=1))
    bets = after(luz.new_game(5, seed=1), *["bet 10+"] * 5)
    purple = bets.apply(bets.legal_moves()[-1])
    assert purple.trick[0].color is luz.Color.PURPLE
    return [
        dnup_view(),
        dnup.new_game(5, seed=1).view(0),
        position(["8/1", "2/4 3/5"], table={(0, 0): "6/2"}, zone=1).view(0),
        luz.new_game(5, seed=1).view(0),
        purple.view(1),
        won.view(2),
    ]


@pytest.mark.parametrize(
    ("language", "of_dnup", "of_luz"),
    [
        (
            "fr",
            {"dnup, manche 2", "Ada doit jouer", "Ada (vous)", "place 2 · 0 point", "défausse"},
            {"LUZ, donne 1", "violet demandé", "pari 2+ · plis 0", "3 ou 4", "3 : 80 %"},
        ),
        (
            "de",
            {"dnup, Runde 2", "Ada ist am Zug", "Ada (du)", "Sitz 2 · 0 Punkte", "8 Karten"},
            {"auf der Hand (Gelb ist Trumpf)", "Ansage 3 · Stiche 1", "3 oder 4", "je 50 %"},
        ),
    ],
)
def test_a_picture_uses_the_players_words(language, of_dnup, of_luz):
    assert of_dnup <= set(texts(svg(dnup_view(), NAMES, language=language)))
    assert of_luz <= set(texts(svg(luz_view(), NAMES, language=language)))


def test_a_seat_with_no_name_gets_a_capital_and_a_name_does_not():
    state = luz.new_game(3, seed=1)
    assert {"La place 0 doit parier", "Place 1"} <= set(texts(svg(state, language="fr")))
    assert "ada {x} doit parier" in texts(svg(state, ["ada {x}"], language="fr"))


@pytest.mark.parametrize("language", dnup.LANGUAGES)
def test_no_card_needs_a_font(language):
    states = itertools.islice(random_states(luz.new_game(3, seed=1)), 0, 30, 6)
    pictures = "".join(svg(state.view(0), language=language) for state in states)
    # Only a card's words are centred.
    assert 'text-anchor="middle"' not in pictures
    assert {"certain", "sicher"} & set(re.findall('aria-label="(.*?)"', pictures))


@pytest.mark.parametrize("draw", [svg, png])
def test_an_unknown_language_is_refused(draw):
    with pytest.raises(dnup.InvalidValueError, match="language must be one of 'en', 'fr', 'de'"):
        draw(dnup.Card(7, 1), language="es")


@pytest.mark.full
def test_a_png_speaks_the_language_asked_for():
    pytest.importorskip("resvg_py")
    assert len({png(dnup_view(), language=language) for language in dnup.LANGUAGES}) == 3


CLASHES = """picture => {
    const frame = picture.getBoundingClientRect();
    const nodes = [...picture.querySelectorAll("text, g g rect")];
    const boxes = nodes.map(node => node.getBoundingClientRect());
    const clashes = a => a.left < frame.left + 12 || a.right > frame.right - 12 || boxes.some(
        b => a != b && a.left - 3 < b.right && b.left < a.right + 3 &&
            a.top + 2 < b.bottom && b.top < a.bottom - 2);
    return nodes.filter((_, i) => clashes(boxes[i])).map(node => node.textContent).filter(Boolean);
}"""


@pytest.mark.full
def test_no_word_meets_another_or_a_card_or_the_frame():
    from tests.web.support import chromium

    cases = itertools.product(crowded(), dnup.LANGUAGES)
    with chromium() as browser, browser.new_page() as page:
        page.set_content("".join(svg(view, LONG_NAMES, language=code) for view, code in cases))
        clashes = page.locator("svg").evaluate_all(f"all => all.map({CLASHES})")
    assert clashes == [[]] * 6 * len(dnup.LANGUAGES)
