"""One function serves both games, and every move has a label."""

import pickle
from itertools import islice

import pytest

import dnup
from dnup import luz
from tests.helpers import every_game, random_states

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]


@pytest.mark.parametrize(("name", "module"), [("dnup", dnup), ("luz", luz)])
def test_all_that_belongs_to_a_game_leads_to_it(name, module):
    game = dnup.GAMES[name]
    state = game.new_game(3, seed=1, rules=game.rules_type())
    move, record = state.legal_moves()[0], dnup.Record(state)
    assert state == module.new_game(3, seed=1) and game.name == name
    assert game.parse_move(str(move)) == dnup.from_data(dnup.to_data(move), game.move_type) == move
    seen = state.view(0), state.public_view(), record.seen_by(0), module.ScoreSheet(3)
    for value in state, move, record, state.rules, state.hands[0][0], *seen:
        assert dnup.game_of(value) is game
    assert pickle.loads(pickle.dumps(game)) == game
    for players in game.players[0] - 1, game.players[-1] + 1:
        with pytest.raises(dnup.InvalidValueError):
            game.new_game(players)


def test_an_event_that_only_one_game_has_is_that_game_s():
    assert dnup.game_of(dnup.Rotated(seat=0)).name == "dnup"
    assert dnup.game_of(luz.BetPlaced(seat=0, bet=luz.Bet(1))).name == "luz"


@pytest.mark.parametrize("value", ["luz", None, dnup.RoundStarted(round=2, starter=0), luz.State])
def test_what_belongs_to_no_one_game_is_refused(value):
    with pytest.raises(dnup.InvalidTypeError, match="belongs to no one game"):
        dnup.game_of(value)


@pytest.mark.parametrize(
    ("move", "language", "label"),
    [
        (dnup.Take(1), "en", "Take Bo's set"),
        (dnup.Take(1, 1), "fr", "Prendre la série devant Bo en zone b"),
        (dnup.Add(dnup.Card(5, 1), 0), "de", "5/1 zum Set von Ada hinzufügen"),
        (dnup.Take(7), "en", "Take seat 7's set"),
        (dnup.Add(dnup.Card(5, 1), 1, 1), "en", "Add 5/1 to Bo's set, in zone b"),
        (luz.Bet(2), "en", "Bet 2 tricks"),
        (luz.Bet(1, safety=True), "en", "Bet 1 trick, with the safety bead"),
        (luz.Play(luz.Color.GREEN, 0), "fr", "Jouer la plus basse carte verte"),
        (luz.Play(luz.Color.GREEN, 2), "de", "Die drittniedrigste grüne Karte spielen"),
        (luz.Play(luz.Color.GREEN, 10), "fr", "Jouer vert[10]"),
    ],
)
def test_a_move_has_a_label(move, language, label):
    assert move.describe(NAMES, language=language) == label


@every_game
def test_labels_tell_the_legal_moves_apart_in_every_language(game, players):
    for state in islice(random_states(game.new_game(players, seed=2)), 0, 40, 3):
        moves = state.legal_moves()
        labels = {m.describe(NAMES, language=each) for m in moves for each in dnup.LANGUAGES}
        assert len(labels) == len(moves) * len(dnup.LANGUAGES)


def test_a_name_in_a_label_stays_text():
    assert dnup.Take(0).describe(["{x}\x1b*"]) == r"Take {x}\x1b*'s set"


def test_a_trick_names_its_colours_in_the_player_s_words():
    won = luz.TrickWon(seat=2, leader=0, cards=luz.parse_cards("G2 Y5 G8"))
    assert won.describe(NAMES) == "Cy won the trick G2 Y5 G8 with G8."
    german = "Cy hat den Stich (Grün 2, Gelb 5, Grün 8) mit Grün 8 gewonnen."
    assert won.describe(NAMES, language="de") == german
