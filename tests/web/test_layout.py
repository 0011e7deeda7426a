"""Five players fit every screen, in Chromium."""

import pytest

import dnup
from dnup import luz
from tests.helpers import position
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
SIMILAR_NAMES = ["Marie Dupont", "Marie Durand", "Maxime Dupont", "Marine Dupond", "Marie Duval"]
ONE_WORD_NAMES = ["Christiane", "Christina", "Christine", "Christian", "Christiana"]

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

  // What can be read of a name: all of it, or the letters of its short form before an ellipsis.
  const pen = document.createElement("canvas").getContext("2d");
  const legible = (name) => {
    if (name.firstChild.offsetTop === name.offsetTop) return name.textContent;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(name);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const fits = (text) => pen.measureText(text).width <= name.clientWidth;
    let text = name.dataset.short;
    if (!fits(text)) while (text && !fits(`${text}…`)) text = text.slice(0, -1);
    return text;
  };
  for (const selector of [".plate .name", ".place .name"]) {
    const names = all(selector).map(legible);
    if (new Set(names).size < names.length) flaws.push(`alike: ${names}`);
  }
  for (const value of all(".replay :is(.up, .value)")) {
    if (parseFloat(getComputedStyle(value).fontSize) < 12) flaws.push(`tiny: ${value.outerHTML}`);
  }
  return flaws;
}"""

IS_UNCOVERED = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 2, bottom - 2].every((y) => part.contains(at(y)));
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
        (luz, 13, SIMILAR_NAMES, "en"),
        (dnup, 13, ONE_WORD_NAMES, "fr"),
        (dnup, 13, LONG_NAMES, "de"),
    ],
    ids=["betting", "a trick", "numbered names", "similar names", "one-word names", "dnup"],
)
def test_all_that_a_player_needs_is_in_sight(sit, game, turn, names, locale):
    record = played_out(game.new_game(5, seed=3))
    seat = list(record.states())[turn].to_move
    _, page = sit(record.start, seat, record.moves[:turn], names, locale=locale)
    page.click("#card-1", force=True)
    assert flaws(page) == {}


def test_a_ranking_of_long_names_fits_a_small_phone(sit):
    state, moves = before_the_end(luz.new_game(5, seed=3, rules=luz.Rules(10, hand_size=1)))
    screen = {"width": 320, "height": 568}
    _, page = sit(state, moves=moves, names=LONG_NAMES, locale="de", viewport=screen)
    page.click("#open-scores")
    fits = "box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth"
    assert page.locator("#result .rank").count() == 6 and page.locator("#result").evaluate(fits)


@pytest.mark.parametrize("held", [14, 20, 30])
def test_a_large_hand_leaves_one_s_own_set_in_sight(sit, held):
    deck = [str(card) for card in dnup.Rules().deck_for(5)]
    hands = [" ".join(deck[:held]), *deck[held : held + 4]]
    sets = {(1, 0): deck[-1]}
    _, page = sit(position(hands, table=sets))
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in "#set-0-0", "#card-0", f"#card-{held - 1}":
            assert page.locator(part).evaluate(IS_UNCOVERED), (width, height, part)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_replay_has_all_five_hands_in_sight(sit, reviews, game):
    state, moves = before_the_end(game.new_game(5, seed=3), 15)
    _, page = sit(state, moves=moves, names=LONG_NAMES, locale="fr")
    assert flaws(page) == {}
    page.click("#replay")
    page.locator(".track i").first.wait_for()
    page.click("#mistake")
    assert flaws(page) == {}
