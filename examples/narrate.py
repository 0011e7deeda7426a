"""Play a game of dnup and tell it: ``python examples/narrate.py [PLAYERS [SEED]]``."""

import argparse
import random

import dnup

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]


def choose(view: dnup.View, rng: random.Random) -> dnup.Move:
    """Shed as many cards as possible."""

    def shed(move: dnup.Move) -> int:
        match move:
            case dnup.Play(cards):
                return len(cards)
            case dnup.Add():
                return 1
        return 0

    return max(view.legal_moves(), key=lambda move: (shed(move), rng.random()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    players = dnup.GAMES["dnup"].players
    parser.add_argument("players", nargs="?", type=int, default=4, choices=players)
    parser.add_argument("seed", nargs="?", type=int)
    options = parser.parse_args()

    state = dnup.new_game(options.players, seed=options.seed)
    rng = random.Random(options.seed)
    print(state, end="\n\n")
    while not state.is_over:
        state, events = state.step(choose(state.view(state.to_move), rng))
        print(*(event.describe(NAMES) for event in events))
        if isinstance(events[-1], dnup.RoundStarted):
            print(f"\n{state}\n")


if __name__ == "__main__":
    main()
