"""Short ways to set up positions and games in tests."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import dnup
from dnup import luz

ROOT = Path(__file__).parent.parent

rule = pytest.mark.rule

GAMES = [(dnup, players) for players in (2, 3, 4, 5)] + [(luz, players) for players in (3, 4, 5)]

every_game = pytest.mark.parametrize(
    ("game", "players"),
    GAMES,
    ids=[f"{game.__name__.rpartition('.')[2]}-{players}" for game, players in GAMES],
)


def vectors(name):
    """Return the lines of a file of test vectors."""
    text = (ROOT / "tests" / "vectors" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def position(hands, *, table=None, known=None, seed=0, **options):
    """Return a dnup position, with its cards given as text."""
    return dnup.from_position(
        [dnup.parse_cards(hand) for hand in hands],
        table={place: dnup.parse_cards(cards) for place, cards in (table or {}).items()},
        known=known and [dnup.parse_cards(cards) for cards in known],
        seed=seed,
        **options,
    )


def game_of(value):
    """Return the module of a state's or a view's game."""
    return luz if isinstance(value, luz.State | luz.View | luz.PublicView) else dnup


def after(state, *moves):
    """Return the state after some moves, given as text."""
    for move in moves:
        state = state.apply(game_of(state).parse_move(move))
    return state


def assert_refused(state, move, reason, message):
    """Check that a state and its mover's view refuse a move, perhaps given as text, alike."""
    move = game_of(state).parse_move(move) if isinstance(move, str) else move
    assert not state.is_legal(move) and not state.view(state.to_move).is_legal(move)
    for attempt in (state.apply, state.step, state.view(state.to_move).check):
        with pytest.raises(dnup.IllegalMoveError) as caught:
            attempt(move)
        assert (caught.value.reason, str(caught.value)) == (reason, message)


def random_states(state, seed=0):
    """Yield every state of a game of random moves, the first and the last too."""
    rng = random.Random(seed)
    yield state
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_moves()))
        yield state


def run_python(*arguments, **options):
    """Run a fresh Python, and return what it printed."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def deal_seen(state, seat):
    """Return what ``new_view`` and ``with_deal`` are told of a round just dealt."""
    view = state.view(seat)
    if game_of(state) is luz:
        return {"colors": view.colors[seat], "others": view.others}
    return {"hand": view.hand, "starter": view.starter}


def check_followed(state, seed, most_moves=600):
    """Follow a random game from every seat, and hold the views and events to the game's."""
    game, rng, seats = game_of(state), random.Random(seed), range(state.players)
    options = {"rules": state.rules} | ({"first": state.first} if game is luz else {})
    views = [game.new_view(len(seats), seat=n, **deal_seen(state, n), **options) for n in seats]
    for _ in range(most_moves):
        assert views == [state.view(seat) for seat in seats]
        if state.is_over:
            return
        move = rng.choice(state.legal_moves())
        state, events = state.step(move)
        shown = {"shown": events[0].card} if isinstance(move, luz.Play) else {}
        is_dealt = isinstance(events[-1], dnup.RoundStarted)
        for seat, before in enumerate(views):
            view, told = before.step(move, **shown)
            assert view == before.after(move, **shown) and view.scores == state.scores
            assert (view.awaits_deal, told) == (is_dealt, events[: len(events) - is_dealt])
            views[seat] = view.with_deal(**deal_seen(state, seat)) if is_dealt else view
