"""What a player can get wrong at a real table is told in that player's language and names."""

import pickle
import re

import pytest

import dnup
from dnup import luz
from dnup._core.language import Translator
from dnup._core.names import find_seat
from dnup.luz import Bet, Color

NAMES = ["Ada", "Bo", "Cy"]
TINY = luz.Rules(hand_size=2, highest=2)
HAND = "1/5 1/6 1/6 1/7 1/7 1/8 1/9 1/10 2/4 2/4"


def dnup_sight(hand, starter):
    return dnup.new_view(3, seat=1, hand=dnup.parse_cards(hand), starter=starter)


def luz_sight(cy, colors=(Color.BLUE, Color.BLUE), rules=TINY):
    others = {0: luz.parse_cards("R1 R2"), 2: luz.parse_cards(cy)}
    return luz.new_view(3, seat=1, colors=colors, others=others, rules=rules)


MISTAKES = {
    "Bo's bet must be from 0 to 10, not 11": lambda: luz.ScoreSheet(3).add_round(
        [Bet(1), Bet(11), Bet(1)], [3, 3, 4]
    ),
    "Cy's tricks must be from 0 to 2, not 3": lambda: luz.ScoreSheet(3, rules=TINY).add_round(
        [Bet(1)] * 3, [0, 0, 3]
    ),
    "add up to 3, but a deal has 2": lambda: luz.ScoreSheet(3, rules=TINY).add_round(
        [Bet(1)] * 3, [1, 1, 1]
    ),
    "no further round: Bo won": lambda: dnup.ScoreSheet(2).add_round(1).add_round(1).add_round(0),
    "goes on after Bo is out": lambda: dnup.ScoreSheet(3).add_round(1),
    "Bo cannot go out twice": lambda: dnup.ScoreSheet(3).add_round(1, 1),
    "the round ends when Bo goes out": lambda: dnup.ScoreSheet(2).add_round(1, 0),
    "the game ends when Bo goes out": lambda: dnup.ScoreSheet(3).add_round(1, 0).add_round(1, 0),
    "the hand has 1 card;": lambda: dnup_sight("1/5", 1),
    "fewer of: 9/10": lambda: dnup_sight(HAND.replace("1/9", "9/10"), 1),
    "Cy cannot be the starter: .* Bo holds it": lambda: dnup_sight(HAND, 2),
    "Bo does not hold it": lambda: dnup_sight(HAND.replace("1/5", "2/5"), 1),
    "the deal gives Cy 1 card;": lambda: luz_sight("G1"),
    "colors gives Bo 0 cards": lambda: luz_sight("G1 G2", []),
    "has R1 more than once": lambda: luz_sight("G1 R1"),
    "G3, but in this game values run from 1 to 2": lambda: luz_sight("G1 G3"),
    "G9, but with 3 players": lambda: luz_sight("G1 G9", rules=luz.Rules(hand_size=2)),
    "Bo cannot have 2 blue cards: the other hands leave 1": lambda: luz_sight("G1 B1"),
    "write its two values": lambda: dnup.parse_cards("7"),
    "not a card: a card's value must be from 1 to 10, not 11": lambda: dnup.parse_cards("11/1"),
    "not 7 twice": lambda: dnup.parse_cards("7/7"),
    "not a dnup move": lambda: dnup.parse_move("pass"),
    "the names are 'Ada'": lambda: dnup.parse_move("take Di", NAMES),
    "no seat 3: seats are 0 to 2": lambda: find_seat("3", NAMES),
    "no seat's number or name$": lambda: find_seat("Di", []),
    "several seats": lambda: dnup.parse_move("take Bo", ["Bo", "Bo"]),
    "write R, Y, G, B or P": lambda: luz.parse_cards("X1"),
    "from 1 to 12, not 13": lambda: luz.parse_cards("Y13"),
    "not a colour": lambda: luz.parse_move("play pink[0]"),
    "not a LUZ move": lambda: luz.parse_move("pass"),
    "by position from the lowest": lambda: luz.parse_move("play y7"),
}


@pytest.mark.parametrize("english", MISTAKES)
def test_a_mistake_is_told_in_each_language_with_the_names(english):
    with pytest.raises(dnup.InvalidValueError) as caught:
        MISTAKES[english]()
    error = caught.value
    said = [error._clause(Translator(NAMES, language)) for language in ("en", "fr", "de")]
    assert re.search(english, said[0])
    for text in said[1:]:
        assert not {"the", "is", "not", "has", "seat", "or", "must", "card"} & set(text.split())
        assert [name in text for name in NAMES] == [name in said[0] for name in NAMES]
    for language in dnup.LANGUAGES:
        assert not set("{|}*") & set(error._clause(Translator(NAMES, language, you=1)))
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), twin._clause(Translator())) == (type(error), str(error))


def test_a_name_cannot_turn_the_writing_round():
    names = ["A\u202eda", "Bo", "Cy"]
    sheets = [game.ScoreSheet(3, names=names) for game in (dnup, luz)]
    states = [game.new_game(3, seed=1) for game in (dnup, luz)]
    with pytest.raises(dnup.IllegalMoveError) as caught:
        states[1].view(1).check(Bet(0))
    told = [*states, states[0].view(0), states[1].public_view(), dnup.Rotated(seat=0), caught.value]
    for text in *map(str, sheets), *(each.describe(names) for each in told):
        assert "A\\u202eda" in text and "\u202e" not in text
