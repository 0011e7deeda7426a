"""Pictures show what a value holds, no more, and keep it inside their frame."""

import random
import re
from collections import Counter
from itertools import islice
from xml.etree import ElementTree

import pytest

import dnup
from dnup import luz
from dnup.render import svg
from tests.helpers import after, every_game, position, random_states
from tests.render.pictures import pictures

NS = "{http://www.w3.org/2000/svg}"


def writing(root, tag="text"):
    """Return what is written under an element. Drawn lettering counts as text, by its label."""
    nodes = [n for n in root.iter() if n.tag == NS + tag or (tag == "text" and n.get("aria-label"))]
    return [node.get("aria-label", node.text) for node in nodes]


def texts(picture, tag="text"):
    return writing(ElementTree.fromstring(picture), tag)


def faces(picture):
    """Count the cards drawn face up, by their tooltips."""
    return Counter(t for t in texts(picture, "title") if re.fullmatch(r"\d+/\d+|[a-z]+ \d+", t))


def named(*groups):
    cards = [card for group in groups for card in group]
    return Counter(f"{c.color} {c.value}" if isinstance(c, luz.Card) else str(c) for c in cards)


def rectangles(node, x=0.0, y=0.0, scale=1.0):
    """Yield the edges of every rectangle, where it ends up in the picture."""
    kind, _, numbers = node.get("transform", "").rstrip(")").partition("(")
    if kind == "translate":
        x, y = (old + scale * float(n) for old, n in zip((x, y), numbers.split(), strict=True))
    elif kind == "scale":
        scale *= float(numbers)
    if node.tag == NS + "rect":
        left, top, wide, tall = (scale * float(node.get(k)) for k in ("x", "y", "width", "height"))
        yield x + left, y + top, x + left + wide, y + top + tall
    for child in node:
        yield from rectangles(child, x, y, scale)


def assert_fits(picture):
    root = ElementTree.fromstring(picture)
    for left, top, right, bottom in rectangles(root):
        assert 0 <= left < right <= float(root.get("width"))
        assert 0 <= top < bottom <= float(root.get("height"))


def some_states(game, players):
    states = list(random_states(game.new_game(players, seed=3)))
    return [*islice(states, 0, None, len(states) // 4), states[-1]]


@every_game
def test_a_picture_shows_exactly_the_cards_that_its_value_holds(game, players):
    for state in some_states(game, players):
        view = state.view(1)
        if game is dnup:
            shared = [state.discards, *(lying.cards for lying in state.table)]
            seen, public = [view.hand, view.known[0], *view.known[2:]], state.known
        else:
            shared, seen, public = [state.trick], view.others.values(), []
        for value, hands in [(state, state.hands), (view, seen), (state.public_view(), public)]:
            picture = svg(value)
            assert faces(picture) == named(*shared, *hands)
            assert_fits(picture)


@every_game
def test_twins_give_the_same_picture(game, players):
    state = next(islice(random_states(game.new_game(players, seed=1)), 7, None))
    twin = state.view(0).sample(random.Random(0))
    assert svg(twin) != svg(state)
    assert svg(twin.view(0)) == svg(state.view(0))
    assert svg(twin.public_view()) == svg(state.public_view())


def test_a_huge_hand_and_a_huge_set_wrap_and_no_card_covers_another():
    deck = dnup.Rules().deck_for(5)
    ones, rest = deck[:10], deck[10:]
    state = dnup.from_position([rest[4:], *([card] for card in rest[:4])], table={(1, 0): ones})
    assert_fits(svg(state.view(1)))
    assert_fits(svg(state))
    edges = rectangles(ElementTree.fromstring(svg(state)))
    cards = [r for r in edges if (r[2] - r[0], r[3] - r[1]) == (40, 62)]
    assert len(cards) == 40 + 4  # With four empty places.
    for index, a in enumerate(cards):
        assert not any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in cards[:index]
        )


def test_a_dnup_card_has_its_second_value_upside_down():
    root = ElementTree.fromstring(svg(dnup.Card(7, 1)))
    [turned] = [g for g in root.iter() if g.get("transform", "").startswith("rotate(180")]
    assert writing(turned) == ["1"]
    assert writing(root) == ["7", "1"]


def test_two_players_have_lettered_zones():
    shown = texts(svg(position(["8/1", "2/4 3/5"], table={(0, 0): "6/2"}, zone=1)))
    assert shown.count("a") == shown.count("b") == 2
    assert "Seat 0 to move in zone b" in shown


def test_each_luz_colour_has_its_own_letter_and_symbol():
    cards = [svg(luz.Card(color, 3)) for color in luz.Color]
    assert [texts(card) for card in cards] == [[letter, "3"] for letter in "RYGBP"]
    assert len({re.findall(r'<path d="([^"]*)"', card)[-1] for card in cards}) == 5


def test_luz_backs_show_colour_order_and_odds():
    view = after(luz.new_game(3, seed=1), "bet 2").view(0)
    assert view.odds(luz.Color.BLUE, 0) == pytest.approx({3: 2 / 3, 5: 1 / 3})
    assert "blue[0] is 3: 67%, 5: 33%" in texts(svg(view), "title")
    assert {"3 or 5", "3: 67%", "[4]", "25% each", "bet 2 \xb7 won 0"} <= set(texts(svg(view)))


@pytest.mark.parametrize("game", [dnup, luz])
def test_names_stay_text(game):
    names = ['<a href="x">&', "Zo\xeb\x00\x1b\ud800\u202e", "W" * 500]
    picture = svg(game.new_game(3, seed=1), names)
    assert picture.isascii()
    tags = {node.tag.removeprefix(NS) for node in ElementTree.fromstring(picture).iter()}
    assert tags == {"svg", "title", "g", "rect", "path", "text"}
    assert {names[0], "W" * 7 + "\u2026"} <= set(texts(picture))
    assert any(text.startswith("Zo\xeb\\x00\\x1b") for text in texts(picture))


@pytest.mark.parametrize("game", [dnup, luz])
def test_states_and_views_draw_themselves_in_a_notebook(game):
    *_, state = random_states(game.new_game(3, seed=1))
    for value in state, state.view(2), state.public_view():
        assert value._repr_svg_() == svg(value)
        assert f"Seat {state.winner} has won" in texts(svg(value))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["7/1"], "a card, a view or a state"),
        ([dnup.Card(7, 1), "Ada"], "names must be a sequence"),
        ([dnup.Card(7, 1), [3]], "a sequence of strings"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(dnup.DnupError, match=cause):
        svg(*arguments)


def test_the_manual_s_pictures_are_current():
    for path, picture in pictures().items():
        assert path.read_text(encoding="ascii") == picture, "run python -m tests.render.pictures"


def test_a_back_names_only_the_values_that_it_can_have():
    view = luz.new_game(5, seed=1).view(0)
    labels = {label for label in texts(svg(view)) if re.fullmatch("[0-9, \N{EN DASH}]+", label)}
    read = [
        {
            value
            for run in label.split(", ")
            for ends in [run.split("\N{EN DASH}")]
            for value in range(int(ends[0]), int(ends[-1]) + 1)
        }
        for label in labels
    ]
    wide = [
        set(odds) for card in view.hand if len(odds := view.odds(card.color, card.position)) > 2
    ]
    assert any(max(values) - min(values) >= len(values) for values in wide)
    assert all(values in read for values in wide)
    assert not any(
        "," in node.text
        for node in ElementTree.fromstring(svg(view)).iter(f"{NS}text")
        if node.text[0].isdigit()
    )


def parts(root, kind):
    return [node for node in root.iter() if f"dnup-{kind}" in node.get("class", "").split()]


def facts(node):
    """Return a part's kinds and data, as in ``card card=5/1``."""
    kinds = [kind[5:] for kind in node.get("class").split() if kind != "dnup-highlight"]
    data = [f"{key[5:]}={value}" for key, value in node.items() if key.startswith("data-")]
    return " ".join(kinds + data)


def marked(value, move):
    seats = parts(ElementTree.fromstring(svg(value, highlight=move)), "seat")
    return [f"{s.get('data-seat')}: {facts(n)}" for s in seats for n in parts(s, "highlight")]


@every_game
def test_a_page_can_read_every_hand_from_the_classes_and_data(game, players):
    for state in some_states(game, players):
        for value, is_open in [(state, True), (state.public_view(), False)]:
            seats = parts(ElementTree.fromstring(svg(value)), "seat")
            assert [seat.get("data-seat") for seat in seats] == [*map(str, range(players))]
            for seat, (band, held) in enumerate(zip(seats, state.hands, strict=True)):
                [hand] = parts(band, "hand")
                shown = held if is_open else state.known[seat] if game is dnup else ()
                expected = [*map(str, shown), *[None] * (len(held) - len(shown))]
                assert [card.get("data-card") for card in parts(hand, "card")] == expected
                assert len(parts(hand, "hidden")) == len(held) - len(shown)


@pytest.mark.parametrize(
    ("move", "marks"),
    [
        ("play 7/1", ["0: place seat=0 zone=a", "0: card card=7/1"]),
        ("add 6/1 to 1b", ["0: card card=6/1", "1: place set seat=1 zone=b"]),
        ("take 1b", ["1: place set seat=1 zone=b"]),
        ("rotate", ["0: hand"]),
    ],
)
def test_a_dnup_move_marks_its_cards_and_its_target(move, marks):
    state = position(["6/1 7/1 7/3", "2/4 3/5"], table={(1, 1): "6/2"})
    assert marked(state, dnup.parse_move(move)) == marks
    unseen = [mark for mark in marks if "card" not in mark]
    assert marked(state.public_view(), dnup.parse_move(move)) == unseen
    assert not marked(state, None)


def test_of_two_like_cards_a_move_marks_one():
    hands = [dnup.parse_cards(hand) for hand in ("1/2 1/2", "2/3 2/3", "1/2 3/4")]
    deck = [card for hand in hands for card in hand]
    state = dnup.from_position(hands, rules=dnup.Rules(deck=deck, start_card=deck[-1]))
    assert marked(state, dnup.parse_move("play 1/2"))[1:] == ["0: card card=1/2"]


def test_a_luz_move_marks_the_bet_or_the_blind_card():
    state = luz.new_game(3, seed=1)
    assert marked(state.view(0), luz.Bet(2)) == ["0: bet"]
    state, move = after(state, "bet 1", "bet 1", "bet 1"), luz.parse_move("play blue[1]")
    marks = ["0: place seat=0", "0: card hidden color=blue position=1"]
    assert marked(state.view(0), move) == marked(state.public_view(), move) == marks


def test_a_move_that_cannot_be_the_next_is_not_marked():
    state = position(["6/1", "1/7 3/5", "4/2"])
    for value in state, state.view(0):
        with pytest.raises(dnup.IllegalMoveError):
            svg(value, highlight=dnup.parse_move("play 3/5"))
    for value in state.view(1), state.public_view():
        for move in "take 1", "take 9", "play 9/10":
            with pytest.raises(dnup.IllegalMoveError):
                svg(value, highlight=dnup.parse_move(move))
    assert marked(state.public_view(), dnup.parse_move("play 3/5"))  # A refusal would tell a card.
    betting = luz.new_game(3, seed=1)
    for value in betting, betting.view(1), betting.public_view():
        with pytest.raises(dnup.IllegalMoveError, match="must bet"):
            svg(value, highlight=luz.parse_move("play blue[1]"))
    for value, move in [(state, "rotate"), (state, luz.Bet(1)), (dnup.Card(6, 1), dnup.Rotate())]:
        with pytest.raises(dnup.InvalidTypeError, match="highlight must be a move of dnup"):
            svg(value, highlight=move)


def test_a_picture_follows_luz_s_house_rules():
    rules = luz.Rules(trump=None, hand_size=2, highest=12)
    picture = svg(luz.new_game(3, seed=1, rules=rules).view(0))
    assert "in hand (no trump)" in texts(picture)
    card = parts(ElementTree.fromstring(picture), "hidden")[0]
    assert len([*card.iter(NS + "rect")]) == 2 + 12  # A bar for each value.
    red = luz.new_game(3, rules=luz.Rules(trump=luz.Color.RED))
    assert "auf der Hand (Rot ist Trumpf)" in texts(svg(red, language="de"))
