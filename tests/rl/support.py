"""What the tests of the environments share. Importing this needs no extra."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import attrs
import pytest

import dnup
from dnup import luz
from dnup.bots import Network
from tests.helpers import GAMES, random_states

MODULES = {"dnup": dnup, "luz": luz}
TABLES = [("luz" if game is luz else "dnup", players) for game, players in GAMES]
IDS = {"dnup": "dnup.rl:Dnup-v0", "luz": "dnup.rl:Luz-v0"}

every_table = pytest.mark.parametrize(("game", "players"), TABLES)
# Only two players of dnup have two zones. What differs at other tables is tested at every one.
some_tables = pytest.mark.parametrize(("game", "players"), [("dnup", 2), ("dnup", 5), ("luz", 4)])
both_games = pytest.mark.parametrize("game", MODULES)
both_rewards = pytest.mark.parametrize("reward", ["win", "points"])


def sent(value):
    """Return a copy whose arrays are read-only, as Ray and joblib hand one to a worker."""
    buffers = []
    data = pickle.dumps(value, 5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=map(bytes, buffers))


def in_two_threads(job):
    """Run a job twice at once, and raise what either run raises."""
    with ThreadPoolExecutor(2) as pool:
        return [run.result() for run in [pool.submit(job), pool.submit(job)]]


both_copies = pytest.mark.parametrize(
    "copied",
    [copy.deepcopy, sent],
    ids=["deepcopy", "pickle"],
)

# Copies of a card, a score to play on from, and a deck that suits two, three or four players.
HOUSE_RULES = dnup.Rules(
    target_score=3,
    finish_round=True,
    deck=dnup.parse_cards("1/5 1/2 1/2 1/2 2/3 2/3 3/10 3/10 3/10 2/10 1/3 5/10"),
)
# Between them: the smallest game, no card left over, and the ends of each option's range.
LUZ_RULES = [
    (3, luz.Rules(rounds=1, hand_size=1, highest=1, penalty=0)),
    (3, luz.Rules(rounds=2, trump=None, hand_size=5, highest=3)),
    (4, luz.Rules(rounds=10, trump=luz.Color.RED, penalty=1000, hand_size=3, highest=12)),
    (5, luz.Rules(rounds=2, trump=luz.Color.PURPLE, penalty=7, highest=10)),
]
HOUSES = [("dnup", players, HOUSE_RULES) for players in (2, 3, 4)]
HOUSES += [("luz", *each) for each in LUZ_RULES]
SETTINGS = [(game, players, MODULES[game].Rules()) for game, players in TABLES] + HOUSES
every_house = pytest.mark.parametrize(("game", "players", "rules"), HOUSES)
every_setting = pytest.mark.parametrize(("game", "players", "rules"), SETTINGS)


def states(game, players, seed=0, **options):
    """Return every state of a game of random moves."""
    return list(random_states(MODULES[game].new_game(players, seed=seed, **options), seed))


def endgames():
    """Yield endings of LUZ that were set up by hand, with and without cards known to be gone."""
    hands = [*map(luz.parse_cards, ["R2", "R7 Y1", "G3 G4"])]
    rest = {"bets": [luz.Bet(3)] * 3, "leader": 0, "trick": luz.parse_cards("R5"), "seed": 1}
    yield luz.from_position(hands, tricks_won=[3, 2, 3], **rest)
    rules, gone = luz.Rules(rounds=2, hand_size=4), luz.parse_cards("R1 R8 Y2 P5")
    yield luz.from_position(hands, tricks_won=[1, 0, 1], played=gone, rules=rules, **rest)


@cache
def other_network(game):
    """Return a network that plays unlike the shipped one. Training one would compile for long."""
    shipped = Network.shipped(game)
    return attrs.evolve(shipped, weights=shipped._weights[256:] + shipped._weights[:256])


def legal(mask, rng):
    """Draw an action that a mask allows, or 0 if it allows none."""
    return rng.choice(mask.nonzero()[0].tolist() or [0])


def illegal(mask):
    """Return an action that a mask forbids."""
    return int(mask.argmin())


def plain(value):
    """Return what an environment gave in a form that ``==`` compares, types and shapes too."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple) or getattr(value, "dtype", None) == "O":
        return [plain(item) for item in value]
    if hasattr(value, "dtype"):
        return str(value.dtype), value.shape, value.tobytes()
    return type(value), value
