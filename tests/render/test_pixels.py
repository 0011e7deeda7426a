"""Cards are the same pixels wherever they are drawn, and a PNG loses none of a table's words."""

import io
import random
import re
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

import dnup
from dnup import luz
from dnup.bots import HeuristicBot
from dnup.render import _lettering, _shapes, png, svg
from tests.render.pictures import NAMES, dnup_view, luz_view

full = pytest.mark.full

CARDS = [
    *sorted({side for card in dnup.Rules().deck_for(5) for side in (card, card.rotated())}),
    *(luz.Card(color, value) for color in luz.Color for value in range(1, 13)),
]


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    module = pytest.importorskip("pygame")
    yield module
    module.quit()


@pytest.fixture
def no_fonts(monkeypatch):
    """Keep the rasteriser from the machine's fonts, and return it."""
    resvg = pytest.importorskip("resvg_py")
    draw = resvg.svg_to_bytes
    monkeypatch.setattr(
        resvg, "svg_to_bytes", lambda **options: draw(**options | {"skip_system_fonts": True})
    )
    return lambda picture: opened(resvg.svg_to_bytes(svg_string=picture))


def opened(data):
    return pytest.importorskip("PIL.Image").open(io.BytesIO(data)).convert("RGBA")


def in_pygame(pygame, picture):
    surface = pygame.image.load(io.BytesIO(picture.encode()))
    data = pygame.image.tobytes(surface, "RGBA")
    return pytest.importorskip("PIL.Image").frombytes("RGBA", surface.get_size(), data)


def distance(first, second, slack=60):
    """Count the pixels that differ after a slight blur: each renderer smooths edges its own way."""
    from PIL import Image, ImageChops, ImageFilter

    assert first.size == second.size
    white = Image.new("RGBA", first.size, "white")
    greys = [Image.alpha_composite(white, image).convert("L") for image in (first, second)]
    blurred = [grey.filter(ImageFilter.BoxBlur(1)) for grey in greys]
    return sum(ImageChops.difference(*blurred).histogram()[slack:])


def without_words(picture):
    return re.sub("<text.*?</text>", "", picture)


@full
def test_every_two_cards_differ_in_pygame(pygame):
    images = {in_pygame(pygame, svg(card)).tobytes() for card in CARDS}
    assert len(images) == len(CARDS) == 56 + 60


@full
def test_cards_are_alike_in_a_browser_in_pygame_and_with_no_fonts(pygame, no_fonts):
    from tests.web.support import chromium

    pen = [_lettering.lettering(15, 20, letter, 23, "#000") for letter in _lettering._STROKES]
    blocks = [_shapes.Block(letter, 30, 30) for letter in pen]
    blocks += [_shapes.Block(svg(card).partition(">")[2][:-7], 90, 130) for card in CARDS]
    sheet = _shapes.flow(blocks, 1500)
    pictures = [_shapes.document("Cards", [sheet.body], sheet.width, sheet.height)]
    pictures += [without_words(svg(view)) for view in (dnup_view(), luz_view())]
    with chromium() as browser, browser.new_page(viewport={"width": 1600, "height": 1400}) as page:
        for picture in pictures:
            page.set_content(picture)
            shown = opened(page.locator("svg").screenshot())
            assert distance(shown, no_fonts(picture)) == 0
            assert distance(shown, in_pygame(pygame, picture)) == 0


def test_a_letter_that_the_pen_lacks_is_left_to_a_font():
    assert ">3 \u0438\u043b\u0438 5</text>" in _lettering.lettering(
        0, 0, "3 \u0438\u043b\u0438 5", 9, ""
    )


@full
@pytest.mark.parametrize("view", [dnup_view, luz_view])
def test_with_no_fonts_a_png_has_every_word(view, no_fonts):
    picture = svg(view(), NAMES)
    image, bare = opened(png(view(), NAMES)), no_fonts(without_words(picture))
    lines = re.findall(r'<text x="([\d.]+)" y="([\d.]+)"([^>]*)>', picture)
    assert len(lines) > 15
    for x, y, style in lines:
        if float(x):  # The others are placed by their group.
            left = float(x) - 12 * ("end" in style)
            start = left, float(y) - 10, left + 12, float(y)
            assert distance(image.crop(start), bare.crop(start), slack=25) > 5


@full
def test_with_no_fonts_no_letter_of_a_name_vanishes(no_fonts):
    def drawn(name):
        return png(dnup_view(), ["Ada", name])

    latin, greek, cyrillic, chinese = "\xdf", "\u03bb", "\u0436", "\u5c71"
    assert len({drawn(f"Bo{letter}") for letter in ("", latin, greek, cyrillic, chinese)}) == 5
    assert drawn(chinese) == drawn("\u7530") != drawn(" ")  # Each is a box.


@full
def test_a_png_has_the_picture_s_size_or_the_width_asked_for():
    pytest.importorskip("resvg_py")
    card = dnup.Card(7, 1)
    assert opened(png(card)).size == (84, 128)
    assert opened(png(card, width=168)).size == (168, 256)
    assert opened(png(luz_view(), width=1)).width == 1


@pytest.mark.parametrize("width", [0, -1, 8193, 2.5, True, "80"])
def test_a_bad_width_is_refused(width):
    with pytest.raises(dnup.InvalidValueError, match="width must be"):
        png(dnup.Card(7, 1), width=width)


@pytest.mark.parametrize("package", ["resvg_py", "font_source_sans_pro"])
def test_a_missing_package_names_the_extra(package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(dnup.MissingExtraError, match=r'pip install "\.\[png\]"'):
        png(dnup.Card(7, 1))


@full
def test_the_pygame_example_is_played_to_its_end_by_clicks(pygame, no_fonts, monkeypatch):
    from examples import pygame_ui as ui

    draw, shown = ui.draw, {}

    def watched(screen, view, picked):
        shown.update(view=view, picked=picked, places=draw(screen, view, picked))
        assert all(place.width and place.height for place in shown["places"].values())
        return shown["places"]

    def click():
        view, picked, places = shown.values()
        if view.is_over:
            return pygame.Event(pygame.QUIT)
        target = HeuristicBot()(view, random.Random(0))
        if target not in places:
            missing = Counter(ui.cards_of(target)) - Counter(view.hand[n] for n in picked)
            target = next(
                n for n, card in enumerate(view.hand) if missing[card] and n not in picked
            )
        return pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=places[target].topleft)

    monkeypatch.setattr(ui, "draw", watched)
    monkeypatch.setattr(ui, "random", SimpleNamespace(Random=lambda: random.Random(0)))
    monkeypatch.setattr(pygame.event, "wait", click)
    assert ui.play(dnup.new_game(3, seed=1)).is_over
