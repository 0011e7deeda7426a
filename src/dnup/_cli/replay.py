"""``dnup replay``."""

from argparse import Namespace

import dnup
from dnup._cli.games import game_of, outcome
from dnup._cli.games.base import Record, State
from dnup._cli.match import turns
from dnup._cli.narrator import Narrator
from dnup._cli.saving import load
from dnup._cli.screen import Screen
from dnup._cli.seats import chosen_seat, saved_seats
from dnup._cli.words import print_json


def run(options: Namespace) -> None:
    """Tell a saved game, move by move."""
    record = load(options.file)
    watched = chosen_seat(record, options.seat)
    if options.json:
        log = [
            {"seat": seat, "move": str(move), "events": list(map(dnup.to_data, events))}
            for _, (seat, move, events) in turns(record)
        ]
        print_json({**outcome(record), "log": log})
    else:
        _tell(Screen(), record, watched, options.step)


def _tell(screen: Screen, record: Record, seat: int | None, steps: bool) -> None:
    def seen(state: State) -> dnup.GameProgress:
        return state if seat is None else state.view(seat)

    narrator = Narrator(screen, game_of(record.state), saved_seats(record))
    waits, round = steps and screen.is_interactive, 0
    width = len(str(len(record.moves)))
    for number, (state, turn) in enumerate(turns(record), 1):
        if steps or state.round != round:
            narrator.position(seen(state))
        round = state.round
        try:
            if waits and screen.ask("Enter for the next move, or q to quit:").lower()[:1] == "q":
                return
        except EOFError:
            screen.say()
            return
        narrator.events(turn.events, f"{number:>{width}}. ")
    narrator.position(seen(record.state))
    if not record.state.is_over:
        screen.say("The game is not over.")
    if round not in (0, record.state.round):
        screen.say(
            f"Round {record.state.round} has no move yet. Unless the file lists its deal, "
            "these hands come from the file's seed, and not from a real table."
        )
