"""Batches and the parts of a search, as a user's typed program has them. It is never run."""

import random
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import dnup
from dnup import luz
from dnup.bots import Network, NeuralBot, estimate_moves, estimate_state
from dnup.rl import Batch, PolicyBot, Step, examples


def play(batch: Batch, state: dnup.State) -> Step:
    step = batch.reset([state] * batch.size)
    assert_type(step.observations, NDArray[np.float32])
    assert_type(batch.afterstates().actions, NDArray[np.int64])
    batch.reset(batch.states())
    batch.sample(state)  # rejected
    batch.sample(state.view(0))
    return batch.step(step.masks.argmax(axis=1), out=step)


def search(batch: Batch, view: luz.View, rng: random.Random) -> luz.Move:
    assert_type(estimate_state(batch.states()[0], rng, playouts=1), tuple[float, ...])
    estimate_state(view, rng, playouts=1)  # rejected
    estimates = estimate_moves(view, rng, playouts_each=1, worlds=[view.sample(rng)])
    return estimates[0].move if estimates else NeuralBot()(view, rng)


def first_legal(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray(masks.argmax(axis=1), np.int64)


def learn() -> PolicyBot:
    Batch("chess", size=1)  # rejected
    examples(dnup.Record(luz.new_game(players=4, seed=seed)) for seed in range(2))
    return PolicyBot(first_legal, batched=True)


def either(game: dnup.Game) -> tuple[Batch, Network, str]:
    state = game.new_game(game.players[0])
    return Batch(game.name, size=1), Network.shipped(game.name), dnup.to_line(state.view(0))
