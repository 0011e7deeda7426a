"""A dnup bot at someone else's table, which sends it only its hand and the moves.

``python remote_bot.py [SEED]`` runs a small server, which starts this file again as its guest.
They speak over pipes, a line at a time:

    to the guest     sit PLAYERS SEAT
                     deal STARTER CARDS
                     move MOVE           after every seat's move, the guest's too
    from the guest   MOVE                whenever it is the guest's turn

The guest is never told whose turn it is, what is legal, or the score. Its view knows.
"""

import random
import subprocess
import sys

import dnup
from dnup.bots import HeuristicBot

PLAYERS, GUEST = 4, 2


def guest() -> None:
    """Follow the game from one seat, and answer on each of its turns."""
    bot, rng = HeuristicBot(), random.Random(0)
    players, seat = map(int, input().split()[1:])
    view: dnup.View | None = None
    while view is None or not view.is_over:
        kind, rest = input().split(maxsplit=1)
        if view and kind == "move":
            view = view.after(dnup.parse_move(rest))
        else:
            first, cards = rest.split(maxsplit=1)
            hand, starter = dnup.parse_cards(cards), int(first)
            if view:
                view = view.with_deal(hand=hand, starter=starter)
            else:
                view = dnup.new_view(players, seat=seat, hand=hand, starter=starter)
        if view.legal_moves():
            print(bot(view, rng), flush=True)
    print(f"The guest counts {view.scores}: seat {view.winner} won.", file=sys.stderr)


def server(seed: int | None) -> None:
    """Deal a game, and play every seat but the guest's."""
    bot, rng = HeuristicBot(), random.Random(seed)
    state, dealt = dnup.new_game(PLAYERS, seed=seed), 0
    command, pipe = [sys.executable, __file__, "guest"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout

        def send(*words: object) -> None:
            print(*words)
            print(*words, file=process.stdin, flush=True)

        send("sit", PLAYERS, GUEST)
        while not state.is_over:
            if state.round > dealt:
                dealt = state.round
                send("deal", state.starter, *state.hands[GUEST])
            if state.to_move == GUEST:
                move = dnup.parse_move(process.stdout.readline())
            else:
                move = bot(state.view(state.to_move), rng)
            state = state.apply(move)
            send("move", move)
    print(f"The server counts {state.scores}: seat {state.winner} won.")


if __name__ == "__main__":
    if sys.argv[1:] == ["guest"]:
        guest()
    else:
        server(int(sys.argv[1]) if sys.argv[1:] else None)
