"""Solve a small LUZ with OpenSpiel's CFR: ``python examples/solve_luz.py [HIGHEST]``.

Three players get one card each, for one deal. The values go to 2, or to ``HIGHEST``.
"""

import sys
from collections.abc import Iterator
from typing import Any

import pyspiel

import dnup.rl.openspiel  # noqa: F401  (It registers the games.)


def nodes(state: Any, numbers: list[dict[str, int]]) -> Iterator[str]:
    """Yield a line of Gambit's format for each node of a tree, but for forced moves."""
    while len(actions := state.legal_actions()) == 1:
        state.apply_action(actions[0])
    if state.is_terminal():
        yield f't "" 1 "" {{ {" ".join(map(str, state.returns()))} }}'
    elif state.is_chance_node():
        odds = " ".join(f'"{card}" {share}' for card, share in state.chance_outcomes())
        yield f'c "" 1 "" {{ {odds} }} 0'
    else:
        own = numbers[state.current_player()]  # Each seat numbers what it can tell apart.
        known = own.setdefault(state.information_state_string(), len(own) + 1)
        names = " ".join(f'"{state.action_to_string(action)}"' for action in actions)
        yield f'p "" {state.current_player() + 1} {known} "" {{ {names} }} 0'
    for action in actions:
        yield from nodes(state.child(action), numbers)


def main(highest: int = 2) -> None:
    rules = {"rounds": 1, "hand_size": 1, "highest": highest}
    luz = pyspiel.load_game("python_luz", {"players": 3, **rules})
    # CFR can walk `luz` itself, but is far quicker on a copy of the tree that is held in C++.
    lines = ['EFG 2 R "LUZ" { "0" "1" "2" }', *nodes(luz.new_initial_state(), [{}, {}, {}])]
    tree = pyspiel.load_efg_game("\n".join(lines))
    solver = pyspiel.CFRPlusSolver(tree)
    print("iterations  NashConv")
    for iteration in range(1, 17):
        solver.evaluate_and_update_policy()
        if iteration.bit_count() == 1:
            # What the players would gain, in all, if each alone changed to its best reply.
            print(f"{iteration:10}  {pyspiel.nash_conv(tree, solver.average_policy()):.5f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
