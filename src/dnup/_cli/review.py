"""``dnup replay`` and ``dnup analyze``: going through a whole record, or one seat's."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import dnup
from dnup import _kernel
from dnup._cli.games import game_of, outcome
from dnup._cli.games.base import AnyRecord, View, latest, steps_of
from dnup._cli.narrator import Narrator, open_screen
from dnup._cli.players import saved_seats
from dnup._cli.saving import load_as
from dnup._cli.subcommand import NewSubcommand, UsageError, add_json, number, print_json
from dnup._cli.words import Styled, add_language, tr
from dnup._core.errors import needs
from dnup._core.names import find_seat
from dnup.bots import Review, analyze

_PLAYOUTS_WITHOUT_KERNEL = 50


def declare(new: NewSubcommand) -> None:
    """Add ``replay`` and ``analyze`` to the command line."""
    replay = new("replay", _replay, "show a saved game", "game.txt --step --seat 0")
    summary = "mark the moves where the search bot does much better"
    analyze = new("analyze", _analyze, summary, "game.txt --seat 0 --playouts 50000")
    for command in replay, analyze:
        add = command.add_argument
        add("file", type=Path, metavar="FILE", help="a saved game, as text or JSON")
        add("--seat", metavar="SEAT", help="keep to what this seat saw, by number or name")
        add_json(command)
    replay.add_argument("--step", action="store_true", help="show every table, and wait for Enter")
    add_language(replay)
    add = analyze.add_argument
    meaning = "the search for each move (default: the bot's own, or 50 without the fast extra)"
    add("--playouts", type=number(int, 1, 10**9), metavar="N", help=meaning)
    meaning = "the least loss to mark, in percentage points of winning chance (default: 5)"
    add("--threshold", type=number(float, 0, 100), default=5.0, metavar="POINTS", help=meaning)
    add("--seed", type=number(int, 0), default=0, metavar="N", help="seed the search (default: 0)")


class _Story:
    """A saved game, and the seat to watch: the one asked for, or the one that saw the game."""

    def __init__(self, options: Namespace) -> None:
        record: AnyRecord = load_as(options.file, dnup.Record | dnup.SeatRecord, dnup.load_any)
        self.record, self.steps = record, steps_of(record)
        self._names = [seat.name for seat in saved_seats(record)]
        try:
            self.seat = None if options.seat is None else find_seat(options.seat, self._names)
        except dnup.ParseError as error:
            raise UsageError(str(error)) from None
        if isinstance(record, dnup.SeatRecord):
            if self.seat not in (None, own := record.view.seat):
                raise UsageError(
                    f"{options.file} holds only what seat {own} saw, so --seat can be no other"
                )
            self.seat = own

    def narrator(self) -> Narrator:
        return Narrator(open_screen(), game_of(self.record), self._names)

    def seen(self, position: Any, seat: int | None) -> Any:
        """Return a position as a seat saw it, or for no seat all that the record holds."""
        is_whole = isinstance(self.record, dnup.Record)
        return position.view(seat) if is_whole and seat is not None else position


def _replay(options: Namespace) -> None:
    """Tell a saved game, move by move."""
    story = _Story(options)
    if not options.json:
        _tell(story, is_stepped=options.step)
        return
    log = [
        {"seat": before.to_move, "move": str(move), "events": [*map(dnup.to_data, events)]}
        for before, move, events in story.steps
    ]
    print_json({**outcome(story.record), "log": log})


def _tell(story: _Story, *, is_stepped: bool) -> None:
    narrator, record = story.narrator(), story.record
    screen, round, width = narrator.screen, 0, len(str(len(story.steps)))
    prompt = tr("Enter for the next move, or q to quit:")
    for count, (before, _, events) in enumerate(story.steps, 1):
        if is_stepped or before.round != round:
            narrator.position(story.seen(before, story.seat))
        round = before.round
        try:
            if is_stepped and screen.is_interactive and screen.ask(prompt).lower()[:1] == "q":
                return
        except EOFError:
            screen.say()
            return
        narrator.events(events, f"{count:>{width}}. ")
    narrator.position(story.seen(last := latest(record), story.seat))
    if not last.is_over:
        screen.say(tr("The game is not over."))
    if round not in (0, last.round) and isinstance(record, dnup.Record):
        words = tr(
            "Round {round} has no move yet. Unless the file lists its deal, "
            "these hands come from the file's seed, and not from a real table.",
            round=last.round,
        )
        screen.say(words)


def _analyze(options: Namespace) -> None:
    """Mark the moves that were much worse than the search bot's, from the mover's own view."""
    with needs("cli"):
        from tqdm import tqdm
    story = _Story(options)
    narrator = story.narrator()
    chosen = [step.before for step in story.steps if story.seat in (None, step.before.to_move)]
    reviews = analyze(
        story.record,
        seat=story.seat,
        playouts=options.playouts or (_PLAYOUTS_WITHOUT_KERNEL if _kernel.obstacle() else None),
        seed=options.seed,
        threshold=options.threshold / 100,
    )
    marked = []
    progress = tqdm(chosen, unit="move", leave=False, disable=None, ascii=True)
    for before, review in zip(progress, reviews, strict=True):
        if not review.is_mistake:
            continue
        marked.append(_as_data(review, before.to_move))
        if not options.json:
            with tqdm.external_write_mode():
                _show_mistake(narrator, story.seen(before, before.to_move), review)
    if options.json:
        print_json({**outcome(story.record), "analyzed": len(chosen), "mistakes": marked})
        return
    if marked:
        narrator.screen.say()
    narrator.screen.say(
        f"Marked {len(marked)} of {len(chosen)} moves as clearly losing "
        f"{options.threshold:g} or more points of winning chance."
    )


def _as_data(review: Review[Any], seat: int) -> dict[str, object]:
    return {
        "number": review.number,
        "seat": seat,
        "move": str(review.move),
        "value": round(review.value, 4),
        "better": str(review.best),
        "better_value": round(review.best_value, 4),
    }


def _show_mistake(narrator: Narrator, view: View, review: Review[Any]) -> None:
    narrator.position(view)
    move = f"Move {review.number}, {narrator.names[view.seat]}: {review.move}"
    better = f"Better: {review.best} wins about {review.best_value:.0%}."
    narrator.screen.show(
        f"{move} wins about {review.value:.0%} of games.", Styled(better, "bold", has_cards=True)
    )
