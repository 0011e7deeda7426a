"""Learn the playout policies by self-play, and write them to the kernel's ``weights.json``.

The method is REINFORCE with Adam. Each deal is played four times, and a seat's reward counts
against its own mean over those four, which takes the luck of the deal out.
"""

import json
import math
from pathlib import Path

import numpy as np
from numba import njit

from dnup import _kernel
from dnup._kernel import dnup as game
from dnup._kernel import luz
from dnup._kernel.chance import below, random_bits
from dnup._kernel.common import PLAYING, without_lowest
from dnup._kernel.compiler import count, lowest
from dnup._kernel.dnup import policy as dnup_policy
from dnup._kernel.luz import policy as luz_policy
from dnup._kernel.luz.rules import FIRST_PLAY, move_for, playable
from dnup._kernel.playouts import MOVE_LIMIT

#: The saved weights are integers, so many to 1.
SCALE = 32
REPLAYS = 4
DEALS_A_STEP = 250
LEARNING_RATE = 0.05
DECAY = 0.004
#: A round of dnup costs everyone this many points a move, so that stalling never pays.
DELAY_COST = 0.004

fast = njit(_nrt=False)


@fast
def choose(pos, weights, features, options, odds, slopes):
    """Draw an option by the softmax of its weights, and add the gradient of its log."""
    top = -math.inf
    for i in range(options):
        odds[i] = 0.0
        for feature in features[i]:
            odds[i] += weights[feature]
        top = max(top, odds[i])
    total = 0.0
    for i in range(options):
        odds[i] = math.exp(odds[i] - top)
        total += odds[i]
    draw, chosen = random_bits(pos) / 2.0**63 * total, 0
    while chosen < options - 1 and draw >= odds[chosen]:
        draw -= odds[chosen]
        chosen += 1
    for i in range(options):
        slopes[i] = (i == chosen) - odds[i] / total
    return chosen


@fast
def note(log, logged, features, options, slopes, replay, seat):
    """Log a choice's gradient until its reward is known, and return the log's new length."""
    for i in range(options):
        if abs(slopes[i]) > 0.002:
            for feature in features[i]:
                entry = log[logged]
                entry.feature, entry.replay, entry.seat = feature, replay, seat
                entry.slope = slopes[i]
                logged += 1
    return logged


@fast
def settle(log, logged, rewards, gradient):
    for seat in range(5):
        mean = 0.0
        for replay in range(REPLAYS):
            mean += rewards[replay, seat] / REPLAYS
        for replay in range(REPLAYS):
            rewards[replay, seat] -= mean
    for entry in log[:logged]:
        gradient[entry.feature] += entry.slope * rewards[entry.replay, entry.seat]


@fast
def dnup_deal(slots, weights, moves, features, odds, slopes, log, rewards):
    root, pos, logged = slots[0], slots[1], 0
    game.rules.deal(root)
    for replay in range(REPLAYS):
        slots[1] = root
        pos.rng, made = random_bits(root), 0
        while pos.phase == PLAYING and made < MOVE_LIMIT:
            options, seen = dnup_policy.candidates(pos, moves), dnup_policy.context(pos)
            for i in range(options):
                for j, feature in enumerate(dnup_policy.features(pos, moves[i], seen)):
                    features[i, j] = feature
            chosen = choose(pos, weights, features, options, odds, slopes)
            logged = note(log, logged, features, options, slopes, replay, game.rules.to_move(pos))
            game.rules.apply(pos, moves[chosen])
            made += 1
        for seat in range(5):
            rewards[replay, seat] = pos.scores[seat] - DELAY_COST * made
    return logged


@fast
def luz_options(pos, moves, features):
    if pos.bets_made < pos.players:
        for j, row in enumerate(luz_policy.bet_features(pos)):
            for bet in range(FIRST_PLAY):
                moves[bet], features[bet, j] = bet, row + bet
        return FIRST_PLAY
    hand, seen = pos.guesses[pos.turn], luz_policy.context(pos)
    cards = playable(hand, pos.led)
    for i in range(count(cards)):
        card = lowest(without_lowest(cards, i))
        moves[i] = move_for(hand, card)
        for j, feature in enumerate(luz_policy.features(pos, card, seen)):
            features[i, j] = feature
    return count(cards)


@fast
def luz_deal(slots, weights, moves, features, odds, slopes, log, rewards, no_weights):
    root, pos, logged = slots[0], slots[1], 0
    root.round_number = 1 + below(root, 2)  # Deals 2 and 3, whose prizes are the middling ones.
    luz.rules.deal(root)
    luz_policy.prepare(root)
    care = below(root, 4)
    for seat in range(root.players):
        careless = luz_policy.RANDOM if below(root, 4) == 0 else luz_policy.DIRECT
        root.styles[seat] = luz_policy.CAREFUL if below(root, 4) <= care else careless
    root.styles[below(root, root.players)] = luz_policy.CAREFUL
    for replay in range(REPLAYS):
        slots[1] = root
        pos.rng = random_bits(root)
        while pos.phase == PLAYING:
            betting, careful = (
                pos.bets_made < pos.players,
                pos.styles[pos.turn] == luz_policy.CAREFUL,
            )
            if not betting and not careful:
                luz_policy.advance(pos, luz_policy.policy_move(pos, no_weights, moves))
                continue
            options = luz_options(pos, moves, features)
            move = moves[choose(pos, weights, features, options, odds, slopes)]
            if careful:
                logged = note(log, logged, features, options, slopes, replay, pos.turn)
            if betting and below(pos, 6) == 0:  # A search tries bets that the policy would not.
                move = max(0, min(move + below(pos, 7) - 3, FIRST_PLAY - 1))
            luz_policy.advance(pos, move)
        for seat in range(5):
            rewards[replay, seat] = pos.scores[seat] / 20
    return logged


def gradient_by(play_deal):
    @fast
    def add_gradient(gradient, log, rewards, arguments):
        for _ in range(DEALS_A_STEP):
            settle(log, play_deal(*arguments), rewards, gradient)

    return add_gradient


def train(kernel, player_counts, steps):
    """Return a policy's weights for one game, learned at these numbers of players in turn."""
    is_dnup = kernel is game
    size = (dnup_policy if is_dnup else luz_policy).TABLES.size
    add_gradient = gradient_by(dnup_deal if is_dnup else luz_deal)
    tables = [kernel.arrays.blank(players).repeat(2) for players in player_counts]
    weights, momentum, variance = np.zeros((3, size))
    entry = [("feature", "i4"), ("replay", "i2"), ("seat", "i2"), ("slope", "f8")]
    log, rewards = np.zeros(200_000, entry), np.zeros((REPLAYS, 5))
    moves, features = np.zeros(32, np.int64), np.zeros((32, 9 if is_dnup else 6), np.int64)
    scratch = (moves, features, np.zeros(32), np.zeros(32), log, rewards)
    extra = () if is_dnup else (np.zeros(size, np.int16),)
    for step in range(1, steps + 1):
        gradient = np.zeros(size)
        add_gradient(
            gradient, log, rewards, (tables[step % len(tables)], weights, *scratch, *extra)
        )
        momentum = 0.9 * momentum + 0.1 * gradient
        variance = 0.995 * variance + 0.005 * gradient**2
        direction = momentum / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.995**step)) + 0.1)
        rate = LEARNING_RATE * min(1, 2.02 - 2 * step / steps)
        weights += rate * (direction - DECAY * weights)
    return np.round(weights * SCALE).astype(int).tolist()


def main():
    lines = []
    for name, kernel, player_counts, steps in [
        ("dnup", game, (3, 4, 5), 8000),
        ("dnup for two", game, (2,), 4000),
        ("luz", luz, (3, 4, 4, 5), 8000),
    ]:
        print(f"{name}: {steps * DEALS_A_STEP * REPLAYS:,} rounds", flush=True)
        weights = json.dumps(train(kernel, player_counts, steps), separators=(",", ":"))
        lines.append(f'"{name}": {weights}')
    path = Path(_kernel.__file__).with_name("weights.json")
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")
