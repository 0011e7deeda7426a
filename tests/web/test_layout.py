"""Five players fit every screen, in Chromium."""

import pytest

import dnup
from dnup import luz
from tests.web.browsing import before_the_end, played_out, status

pytestmark = pytest.mark.full

SCREENS = [(320, 568), (375, 553), (390, 844), (844, 390), (768, 1024), (1366, 650)]
LONG_NAMES = [
    "Maximiliane von Hohenau",
    "Maximiliane von Habsburg",
    "Jean-Christophe Lefebvre",
    "Wolfgang Amadeus Gruber",
    "Marie-Antoinette Dupré",
]

FLAWS = """() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const board = document.querySelector("#board");
  const flaws = board.scrollHeight > board.clientHeight + 1 ? ["the board scrolls"] : [];
  for (const part of all("main :is(.face, .blind, button, select, .odds *, #status)")) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const uppermost = document.elementFromPoint((left + right) / 2, bottom - 3);
    if (left < 0 || right > innerWidth || top < 0 || !part.contains(uppermost)) {
      flaws.push(`hidden: ${part.outerHTML}`);
    }
  }
  for (const part of all("main :is(.range, button, .plate, .note)")) {
    if (part.scrollWidth > part.clientWidth + 1) flaws.push(`too wide: ${part.outerHTML}`);
  }

  const places = all(".own .card").map((card) => {
    card.dispatchEvent(new Event("pointerenter"));
    return document.querySelector(".own").offsetHeight;
  });
  if (new Set(places).size > 1) flaws.push("the hand moves under the pointer");

  // What can be read of a name: the letters that end before any ellipsis.
  const legible = (span) => [...span.textContent].filter((letter, index) => {
    const range = new Range();
    range.setStart(span.firstChild, index);
    range.setEnd(span.firstChild, index + 1);
    const isCut = span.scrollWidth > span.clientWidth;
    const dots = isCut ? parseFloat(getComputedStyle(span).fontSize) : -1;
    return range.getBoundingClientRect().right <= span.getBoundingClientRect().right - dots;
  }).join("");
  for (const selector of [".plate .name", ".place .name"]) {
    const names = all(selector).map((name) => [...name.children].map(legible).join(""));
    if (new Set(names).size < names.length) flaws.push(`alike: ${names}`);
  }
  return flaws;
}"""


def flaws(page):
    status(page)
    found = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        found[width, height] = page.evaluate(FLAWS)
    return {screen: each for screen, each in found.items() if each}


@pytest.mark.parametrize(
    ("game", "turn", "names", "locale"),
    [
        (luz, 4, LONG_NAMES, "fr"),
        (luz, 13, LONG_NAMES, "de"),
        (luz, 13, [f"Player {number}" for number in range(1, 6)], "en"),
        (dnup, 13, LONG_NAMES, "de"),
    ],
    ids=["betting", "a trick", "names that start alike", "dnup"],
)
def test_all_that_a_player_needs_is_in_sight(sit, game, turn, names, locale):
    record = played_out(game.new_game(5, seed=3))
    seat = list(record.states())[turn].to_move
    _, page = sit(record.start, seat, record.moves[:turn], names, locale=locale)
    page.click("#card-1", force=True)
    assert flaws(page) == {}


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_replay_has_all_five_hands_in_sight(sit, reviews, game):
    state, moves = before_the_end(game.new_game(5, seed=3), 15)
    _, page = sit(state, moves=moves, names=LONG_NAMES, locale="fr")
    assert flaws(page) == {}
    page.click("#replay")
    page.locator(".track i").first.wait_for()
    page.click("#mistake")
    assert flaws(page) == {}
