"""The models agree with the vectors and with the worked examples of the rules."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from . import dnup_model, luz_model
from .dnup_model import DnupModel
from .luz_model import LuzModel


def vectors(name):
    path = Path(__file__).parents[1] / "vectors" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def dnup_hands(texts):
    return [dnup_model.parse_cards(text) for text in texts]


def replay(model, game, parse_cards):
    """Yield each ply with the model at its position, then check how the game ends."""
    deals = [[parse_cards(hand) for hand in deal] for deal in game["deals"]]
    for ply in game["plies"]:
        if model.needs_deal:
            assert model.legal_moves() == []
            model.deal(deals.pop(0))
        assert (model.round, model.to_move) == (ply["round"], ply["to_move"])
        assert model.scores == ply["scores"]
        yield ply
        before = repr(vars(model))
        twin = model.copy()
        twin.play(ply["move"])
        assert repr(vars(model)) == before
        model.play(ply["move"], check=False)
        assert vars(model) == vars(twin)
    assert (model.scores, model.winner) == (game["scores"], game["winner"])
    assert (model.round, model.to_move) == (ply["round"], ply["to_move"])
    assert (deals, model.needs_deal, model.legal_moves()) == ([], False, [])


@pytest.mark.parametrize("game", vectors("dnup-games"))
def test_dnup_games(game):
    model = DnupModel(game["players"], finish_round=game["finish_round"])
    for deal in game["deals"]:
        assert dnup_model.lower_up(sum(dnup_hands(deal), ())) == model.deck
    for ply in replay(model, game, dnup_model.parse_cards):
        hands, known = dnup_hands(ply["hands"]), dnup_hands(ply["known"])
        table = {(seat, zone): dnup_model.parse_cards(text) for seat, zone, text in ply["table"]}
        assert (model.zone, model.hands) == (ply["zone"], hands)
        assert model.legal_moves() == ply["legal"]
        dealt = dnup_hands(game["deals"][ply["round"] - 1])
        (starter,) = (seat for seat, hand in enumerate(dealt) if {(1, 5), (5, 1)} & set(hand))
        in_play = dnup_model.lower_up(sum([*hands, *table.values()], ()))
        for seat, hand in enumerate(hands):
            assert model.knowledge(seat) == {
                "hand": hand,
                "hand_sizes": tuple(map(len, hands)),
                "table": table,
                "scores": tuple(ply["scores"]),
                "discards": dnup_model.minus(model.deck, in_play),
                "known": tuple(known),
                "starter": starter,
            }
        set_up = DnupModel.from_position(
            hands,
            table=table,
            known=known,
            starter=starter,
            finish_round=game["finish_round"],
            **{name: ply[name] for name in ("to_move", "zone", "scores", "round")},
        )
        assert vars(set_up) == vars(model)
    assert model.zone == ply["zone"]


def perft(model, depth):
    if depth == 1:
        return len(model.legal_moves())
    leaves = 0
    for move in model.legal_moves():
        child = model.copy()
        child.play(move, check=False)
        leaves += perft(child, depth - 1)
    return leaves


@pytest.mark.parametrize("vector", vectors("dnup-perft"))
def test_dnup_perft(vector):
    model = DnupModel(vector["players"])
    model.deal(dnup_hands(vector["deal"]))
    assert [perft(model, depth) for depth in (1, 2, 3)] == vector["leaves"][:3]


def test_dnup_with_its_own_deck_start_card_and_target():
    hands = dnup_hands(["1/2", "3/4", "5/6"])
    model = DnupModel(3, target_score=2, deck=sum(hands, ()), start_card=(4, 3))
    model.deal(hands)
    model.play("play 3/4")
    assert (model.winner, model.to_move, model.table) == (1, 1, {(1, 0): ((3, 4),)})
    assert model.discards == ()


def test_dnup_position_with_an_empty_hand():
    model = DnupModel.from_position(dnup_hands(["1/5", "", "2/4"]))
    model.play("play 1/5")
    assert (model.scores, model.round, model.needs_deal) == ([1, 2, 0], 2, True)


@pytest.mark.parametrize("game", vectors("luz-games"))
def test_luz_games(game):
    model = LuzModel(game["players"], first=game["first"])
    assert any("odds" in ply for ply in game["plies"])
    for ply in replay(model, game, luz_model.parse_cards):
        seat = ply["to_move"]
        knows = model.knowledge(seat)
        assert luz_model.show_cards(knows["trick"]) == ply["trick"]
        assert list(knows["tricks_won"]) == ply["tricks_won"]
        assert set(knows["others"]) == set(range(model.players)) - {seat}
        if "legal" in ply:
            assert model.legal_moves() == ply["legal"]
        else:
            assert len(set(model.legal_moves())) == 22
        if not any(model.bets):
            late = LuzModel(
                model.players, first=game["first"], round=ply["round"], scores=ply["scores"]
            )
            late.deal(model.hands)
            assert vars(late) == vars(model)
        if "odds" in ply:
            check_odds(model, seat, ply["odds"])
    assert (model.trick, sum(model.tricks_won), len(model.played)) == ((), 10, 10 * model.players)


def check_odds(model, seat, expected):
    odds = model.odds(seat)
    assert expected == {
        f"{luz_model.COLORS[color]}[{position}]": {str(v): str(p) for v, p in values.items()}
        for (color, position), values in odds.items()
    }
    hands = model.possible_hands(seat)
    assert hands.count(model.hands[seat]) == 1
    for cards, values in zip(zip(*hands, strict=True), odds.values(), strict=True):
        assert {v: Fraction(n, len(hands)) for (_, v), n in Counter(cards).items()} == values


@pytest.mark.parametrize(
    ("bet", "won", "round", "points"),
    [
        ((3, False), 6, 1, -15),
        ((3, True), 6, 1, -15),
        ((3, False), 3, 2, 20),
        ((3, True), 3, 2, 10),
        ((3, True), 4, 2, 10),
        ((3, True), 2, 2, -5),
        ((3, True), 5, 2, -10),
        ((0, True), 0, 4, 20),
        ((0, True), 1, 4, 20),
    ],
)
def test_luz_scoring(bet, won, round, points):
    assert luz_model.score_bet(bet, won, round) == points


def test_illegal_moves_and_untimely_deals_are_refused():
    dnup = DnupModel.from_position(dnup_hands(["1/5", "2/4"]))
    luz = LuzModel(3)
    luz.deal([luz_model.parse_cards(hand) for hand in vectors("luz-games")[0]["deals"][0]])
    for model, move in (dnup, "take 1"), (luz, "bet 11"):
        with pytest.raises(ValueError, match="illegal move"):
            model.play(move)
        with pytest.raises(ValueError, match="no deal is due"):
            model.deal(model.hands)
