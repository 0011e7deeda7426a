"""Play real games, to see that the proof is about them.

Each move must meet the proof's assumptions, take a path that was proved, and bear out its claims.
"""

import sys
from random import Random
from unittest import mock

from dnup import IllegalMoveError
from tests.formal.proof.solver import Unproved
from tests.formal.proof.source import undealt

MOST_MOVES = 150
"""In one game."""


def check(game, players, deal_paths, move_paths):
    """Check a game under each of some rules, and return the number of moves tried.

    :param game: The package of a game's proof.
    :param move_paths: By case, the paths that were proved.
    """
    real, rng, tried = game.real, Random(players), []
    moving, dealing = game.induction.moving_engine(), game.induction.dealing_engine()

    def run_deal(function, *arguments, **keywords):
        result, path = dealing.run(function, *arguments, **keywords)
        _expect({"the deal takes a path that was proved": path in deal_paths}, result)
        return result

    for seed, options in enumerate(real.some_options(players)):
        state = run_deal(real.new_game, players, seed=seed, **options)
        engine, log = sys.modules[type(state).__module__], [] if seed % 2 else None
        _expect(real.of_deal(state, None, rng), state)
        for _ in range(MOST_MOVES):
            legal = state.legal_moves()
            # The first is an earlier move, which may be illegal now.
            moves = rng.sample(tried, min(1, len(tried))) + real.choose(legal, rng)
            for move in moves:
                with mock.patch.object(engine, "deal_next", undealt):
                    result, path = moving.run(engine.make_move, state._position, move, log)
                case, claims = real.of_move(state, move, result, rng)
                claims["the move takes a path that was proved"] = path in move_paths[case]
                is_made = not isinstance(result, IllegalMoveError)
                claims["the moves listed are those that are made"] = is_made == (move in legal)
                _expect(claims, state, move)
            tried += moves
            if not legal:
                break
            board, hands, dealer = result
            if hands is None:
                was, state = state, type(state)(run_deal(engine.deal_next, board, dealer, log))
                _expect(real.of_deal(state, was, rng), state)
            else:
                state = type(state)(result)
    return len(tried)


def _expect(claims, *shown):
    for words, claim in claims.items():
        if claim is not True:
            raise Unproved(
                "\n".join([f"in a real game it is not so that {words}.", *map(str, shown)])
            )
