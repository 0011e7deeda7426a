"""``dnup vectors``, held to the plain models as a port would be, and to faults planted in them."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cache

import pytest

from dnup._cli import main, vectors
from tests.helpers import ROOT


def printed(command):
    with redirect_stdout(io.StringIO()) as out:
        assert main(["vectors", *command.split()]) == 0
    return [*map(json.loads, out.getvalue().splitlines())]


in_full = cache(printed)


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr(vectors, "MOST_MOVES", 1500)


def port(name, right="", wrong=""):
    """Return the names in a fresh copy of a game's model, perhaps with a fault."""
    source = (ROOT / "tests" / "models" / f"{name}_model.py").read_text(encoding="utf-8")
    assert right in source
    exec(source.replace(right, wrong, 1), names := {})
    return names


def dnup_port(game, names):
    parse, show = names["parse_cards"], names["show_cards"]
    rules = {name: game[name] for name in ("target_score", "finish_round")}
    rules |= {"deck": game["deck"] and parse(game["deck"])}
    model = names["DnupModel"](game["players"], start_card=parse(game["start_card"])[0], **rules)
    return model, lambda: {
        "zone": model.zone,
        "known": [*map(show, model.known)],
        "table": [[*place, show(cards)] for place, cards in sorted(model.table.items())],
    }


def luz_port(game, names):
    colors = names["COLORS"]
    rules = {name: game[name] for name in ("rounds", "trump", "penalty", "hand_size", "highest")}
    model = names["LuzModel"](game["players"], first=game["first"], **rules)

    def fields():
        bets = [bet and f"bet {bet[0]}{'+' * bet[1]}" for bet in model.bets]
        own = {"bets": bets, "trick": names["show_cards"](model.trick)}
        if all(bets) and not model.trick:
            own["odds"] = {
                f"{colors[color]}[{position}]": {str(n): str(p) for n, p in odds.items()}
                for (color, position), odds in model.odds(model.to_move).items()
            }
        return own | {"tricks_won": model.tricks_won}

    return model, fields


def passes(game, names):
    """Check a port as the manual tells to."""
    model, own_fields = {"dnup": dnup_port, "luz": luz_port}[game["game"]](game, names)
    deals = iter(game["deals"])
    for ply in game["plies"]:
        if model.needs_deal:
            model.deal([*map(names["parse_cards"], next(deals, ()))])
        shared = {"round": model.round, "to_move": model.to_move, "scores": model.scores}
        shared |= {"hands": [*map(names["show_cards"], model.hands)], "legal": model.legal_moves()}
        if ply != shared | own_fields() | {"move": ply["move"]}:
            return False
        model.play(ply["move"], check=False)
    return (model.scores, model.winner, [*deals]) == (game["scores"], game["winner"], [])


@pytest.mark.parametrize(
    ("command", "sizes", "rules"),
    [
        ("dnup --players 3", {3}, {"target_score": 4, "deck": None, "start_card": "1/5"}),
        (
            "dnup --finish-round --target-score 3 --start-card 2/1 --deck 1/2,1/3,1/3,2/3,2/4,3/4",
            {2, 3},
            {"finish_round": True, "deck": "1/2 1/3 1/3 2/3 2/4 3/4", "start_card": "1/2"},
        ),
        ("luz --players 3", {3}, {"rounds": 4, "trump": "yellow", "highest": None}),
        (
            "luz --rounds 2 --trump none --penalty 3 --hand-size 5 --highest 3",
            {3},
            {"rounds": 2, "trump": None, "penalty": 3, "hand_size": 5, "highest": 3},
        ),
        ("luz --rounds 1 --trump blue --hand-size 1 --players 5", {5}, {"trump": "blue"}),
    ],
)
def test_the_models_pass_the_vectors_of_any_rules(short_search, command, sizes, rules):
    games = printed(f"{command} --games 3")
    assert len(games) == 3 and {game["players"] for game in games} == sizes
    names = port(games[0]["game"])
    assert all(rules.items() <= game.items() and passes(game, names) for game in games)


def test_a_seed_fixes_the_games_and_more_games_only_add_to_them(short_search):
    command = "luz --rounds 1 --hand-size 2 --games"
    few, many = printed(f"{command} 2"), printed(f"{command} 70")
    assert many[:2] == few != printed(f"{command} 2 --seed 1")
    assert len({str(game["deals"]) for game in many}) == 70


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("luz --players 2", "LUZ is for 3 to 5 players, not 2"),
        ("luz --finish-round", "--finish-round is a rule of dnup"),
        ("luz --players 5 --highest 6", "too few for 5 hands"),
        ("dnup --games 0", "'0' is not a whole number of 1 or more"),
        ("dnup --target-score 1000", "under these rules a game takes over 1,500 moves"),
    ],
)
def test_bad_arguments_print_no_game(short_search, run, command, message):
    ran = run(f"vectors {command}")
    assert (ran.code, ran.out) == (2, "") and message in ran.err


@pytest.mark.full
def test_another_process_prints_the_same_without_hypothesis(short_search):
    program = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from dnup._cli import main, vectors\n"
        "vectors.MOST_MOVES = 1500\n"
        "main(['vectors', 'luz', '--games', '1'])"
    )
    output = subprocess.check_output([sys.executable, "-c", program], timeout=300)
    assert [json.loads(output)] == printed("luz --games 1")


@pytest.mark.full
@pytest.mark.parametrize(("name", "situations"), [("dnup", 20), ("luz", 23)])
def test_the_default_vectors_cover_every_situation_and_the_models_pass(name, situations):
    games, names = in_full(name), port(name)
    assert len({situation for game in games[:8] for situation in game["covers"]}) == situations
    assert len(games) == 20 and all(passes(game, names) for game in games)


FAULTS = [
    ("dnup", "value > cards[0][0]", "value >= cards[0][0]"),
    ("dnup", "self._may_lie(len(cards) + 1, card[0])", "True"),
    ("dnup", "if seat != self.to_move:", "if seat != self.to_move and self.hands[seat]:"),
    ("dnup", "owner == me or self.hands[owner]", "self.hands[owner]"),
    ("dnup", "owner == me or self.hands[owner]", "True"),
    ("dnup", "if not self.hands[me]:", "if not self.hands[me] and verb == 'play':"),
    ("dnup", "(round_ends or not self.finish_round)", "round_ends"),
    ("dnup", "best >= self.target_score", "best == self.target_score"),
    ("dnup", "minus(self.known[me], cards)", "minus(self.known[me], cards + rotated(cards))"),
    ("dnup --finish-round", "[*earlier, me, *range(self.players)]", "range(self.players)"),
    ("luz", "safety and won == tricks + 1", "safety and abs(won - tricks) == 1"),
    ("luz", "safety and won == tricks + 1", "safety and won > tricks"),
    ("luz", "abs(won - tricks)", "abs(won - tricks - (safety and won > tricks))"),
    ("luz", "(totals[seat], last_deal[seat])", "totals[seat]"),
    ("luz", "turn_order(holder, len(totals))", "range(len(totals))"),
    ("luz", "turn_order(holder, len(totals))", "turn_order(holder + 1, len(totals))"),
    ("luz", "points, self.holder)", "points, self.first)"),
    ("luz", "points, self.holder)", "points, self.played[0][0])"),
    ("luz", "turn_order(self.holder, 3)", "range(3)"),
    ("luz", "turn_order(self.holder, 3)", "turn_order(self.holder + 1, 3)"),
]


@pytest.mark.full
@pytest.mark.parametrize(("command", "right", "wrong"), FAULTS)
def test_the_first_games_catch_a_fault_in_a_port(command, right, wrong):
    games = in_full(command)[:8]
    names = port(games[0]["game"], right, wrong)
    assert not all(passes(game, names) for game in games)
