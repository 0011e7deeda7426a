"""Whether chances come true: ``python -m tests.benchmarks chances [GAME [GAMES [PLAYOUTS]]]``.

Four ``NeuralBot``s play. For some of their moves, the chance that ``rank`` gives is held against
whether the mover went on to win. Then a few games' reviews are held against hints.
"""

import random
import statistics
import sys

import dnup
from dnup import arena
from dnup.bots import Network, NeuralBot, SearchBot, analyze

SEED = 20300101


def hint(bot, view, move, rng):
    return next(estimate.value for estimate in bot.rank(view, rng) if estimate.move == move)


def forecasts(name, games, bot):
    """Yield chances with what happened. The network's own values spread them over the tenths."""
    network, rng, picked = Network.shipped(name), random.Random(SEED), [0] * 11
    for number in range(games):
        state, made = dnup.GAMES[name].new_game(4, seed=SEED + number), {}
        while not state.is_over:
            view = state.view(state.to_move)
            move = NeuralBot()(view, rng)
            tenth = int(10 * network.values(view)[move]) if rng.random() < 0.2 else None
            if tenth is not None and tenth not in made and picked[tenth] <= number / 8:
                made[tenth] = hint(bot, view, move, rng), view.seat
                picked[tenth] += 1
            state = state.apply(move)
        yield from ((chance, seat == state.winner) for chance, seat in made.values())


def calibrate(name, games, bot):
    tenths = [[] for _ in range(10)]
    for chance, won in forecasts(name, games, bot):
        tenths[min(9, int(10 * chance))].append((chance, won))
    gaps = []
    for cases in filter(None, tenths):
        said, won = map(statistics.fmean, zip(*cases, strict=True))
        gaps.append(abs(said - won))
        print(f"{name}, {len(cases):,} moves: {said:.1%} predicted, {won:.1%} won")
    print(f"{name}, the widest gap in {games:,} games: {100 * max(gaps):.1f} points", flush=True)


def compare(name, bot):
    gaps, rng = [], random.Random(SEED)
    for seed in range(SEED, SEED + 2):
        record = arena.play(dnup.GAMES[name].new_game(4, seed=seed), [NeuralBot()] * 4, seed=seed)
        states = list(record.states())
        for review in analyze(record, seat=0, playouts=bot.playouts):
            view = states[review.number - 1].view(0)
            gaps.append(100 * abs(review.value - hint(bot, view, review.move, rng)))
    mean, most = statistics.fmean(gaps), max(gaps)
    print(
        f"{name}, a review from a hint, in {len(gaps)} moves: {mean:.1f} points, at most {most:.1f}"
    )


def main():
    games, playouts = map(int, [*sys.argv[2:], *[3000, 1000][len(sys.argv[2:]) :]])
    for name in sys.argv[1:2] or dnup.GAMES:
        calibrate(name, games, SearchBot(playouts=playouts))
        compare(name, SearchBot())
