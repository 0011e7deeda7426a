"""``dnup replay``."""

from argparse import Namespace

import dnup
from dnup._cli.games import outcome
from dnup._cli.language import tr
from dnup._cli.narrator import Narrator
from dnup._cli.screen import Screen
from dnup._cli.story import Story, read_story
from dnup._cli.words import print_json


def run(options: Namespace) -> None:
    """Tell a saved game, move by move."""
    story = read_story(options.file, options.seat)
    if options.json:
        log = [
            {"seat": seat, "move": str(move), "events": list(map(dnup.to_data, events))}
            for _, (seat, move, events) in story.turns()
        ]
        print_json({**outcome(story.record, story.positions[-1]), "log": log})
    else:
        _tell(Screen(), story, options.step)


def _tell(screen: Screen, story: Story, steps: bool) -> None:
    narrator, last = Narrator(screen, story.game, story.seats), story.positions[-1]
    waits, round = steps and screen.is_interactive, 0
    prompt = tr("Enter for the next move, or q to quit:")
    width = len(str(len(story.record.moves)))
    for number, (position, turn) in enumerate(story.turns(), 1):
        if steps or position.round != round:
            narrator.position(story.seen(position, story.seat))
        round = position.round
        try:
            if waits and screen.ask(prompt).lower()[:1] == "q":
                return
        except EOFError:
            screen.say()
            return
        narrator.events(turn.events, f"{number:>{width}}. ")
    narrator.position(story.seen(last, story.seat))
    if not last.is_over:
        screen.say(tr("The game is not over."))
    if round not in (0, last.round) and isinstance(story.record, dnup.Record):
        screen.say(
            tr(
                "Round {round} has no move yet. Unless the file lists its deal, "
                "these hands come from the file's seed, and not from a real table.",
                round=last.round,
            )
        )
