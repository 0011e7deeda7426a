"""A whole interface to dnup: you have seat 0, against two bots, and the game is kept in a file."""

import random
from pathlib import Path

import dnup
from dnup.bots import HeuristicBot
from dnup.render import svg

NAMES = ["Ada", "Bo", "Cy"]
SAVE, PICTURE = Path("tiny-ui-game.txt"), Path("tiny-ui-table.svg")


def ask(view: dnup.View) -> dnup.Move:
    """Show one seat's view, and ask until the answer is a legal move."""
    PICTURE.write_text(svg(view, NAMES))
    moves = {str(number): move for number, move in enumerate(view.legal_moves(), 1)}
    print(view.describe(NAMES))
    print(*(f"{number:>3}) {move}" for number, move in moves.items()), sep="\n")
    while True:
        answer = input("Your move: ").strip()
        try:
            move = moves.get(answer) or dnup.parse_move(answer, NAMES)
            view.check(move)
            return move
        except dnup.IllegalMoveError as error:
            print(error.describe(NAMES))
        except dnup.ParseError as error:
            print(error)


record = dnup.Record(dnup.new_game(players=3), names=NAMES)
if SAVE.exists() and not (saved := dnup.load(SAVE, dnup.State)).state.is_over:
    record = saved
bot, rng = HeuristicBot(), random.Random()
while not record.state.is_over:
    view = record.state.view(record.state.to_move)
    move = ask(view) if view.seat == 0 else bot(view, rng)
    record, events = record.step(move)
    for event in events:
        print(event.describe(NAMES))
    record.save(SAVE)
