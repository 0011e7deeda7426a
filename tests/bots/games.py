"""Playing bots against each other without the arena, which is built on them."""

import random


def play(state, bots, seed=0, max_moves=1500):
    rng = random.Random(seed)
    for _ in range(max_moves):
        if state.is_over:
            break
        state = state.apply(bots[state.to_move](state.view(state.to_move), rng))
    return state


def wins(game, players, bot, opponent, games):
    """Return how many games a bot wins, changing seats, against copies of one opponent."""
    won = 0
    for seed in range(games):
        bots = [bot if seat == seed % players else opponent for seat in range(players)]
        won += play(game.new_game(players, seed=seed), bots, seed).winner == seed % players
    return won
