"""``dnup replay`` and ``dnup analyze``: going through a whole record, one seat's, or a position."""

import os
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import dnup
from dnup import _kernel
from dnup._cli import arguments, signals
from dnup._cli.arguments import CommandError, NewSubcommand, UsageError, number, print_json
from dnup._cli.games import game_of, outcome
from dnup._cli.games.base import AnyRecord, Saved, Seating, Sheet, latest, steps_of
from dnup._cli.narrator import Narrator
from dnup._cli.players import saved_seats
from dnup._cli.saving import keeps_its_form, misfit
from dnup._cli.words import Styled, command_for, tr
from dnup._core.errors import needs
from dnup._core.names import find_seat
from dnup.bots import Review, SearchBot, analyze

_PLAYOUTS_WITHOUT_KERNEL = 50
_FINDING = "dnup analyze: "
"""How our own line of a note begins, so that the next run can replace it."""


def declare(new: NewSubcommand) -> None:
    replay = new("replay", _replay, "show a saved game", "game.txt --step --seat 0")
    summary = "mark the moves where the search bot does much better"
    analyze = new("analyze", _analyze, summary, "game.txt --seat 0 --playouts 50000")
    meaning = "saved games, as text or JSON"
    replay.add_argument("file", type=Path, metavar="FILE", help=meaning)
    add = analyze.add_mutually_exclusive_group(required=True).add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=meaning)
    add("--position", metavar="LINE", help="rank the moves of this position instead")
    for command in replay, analyze:
        add = command.add_argument
        meaning = "which of the file's games, from 1"
        add("--game", type=number(int, 1, 10**9), metavar="N", help=meaning)
        add("--seat", metavar="SEAT", help="keep to what this seat saw, by number or name")
        arguments.add_shared(command, "--language", "--json")
    replay.add_argument("--step", action="store_true", help="show every table, and wait for Enter")
    add = analyze.add_argument
    meaning = "the search for each move (default: the bot's own, or 50 without the fast extra)"
    add("--playouts", type=number(int, 1, 10**9), metavar="N", help=meaning)
    meaning = "the least loss to mark, in percentage points of winning chance (default: 5)"
    add("--threshold", type=number(float, 0, 100), default=5.0, metavar="POINTS", help=meaning)
    add("--seed", type=number(int, 0), default=0, metavar="N", help="seed the search (default: 0)")
    add("--save", action="store_true", help="write the findings into the file, as notes")


def _games_in(path: Path) -> Iterator[Saved]:
    try:
        yield from dnup.load_all(path)
    except dnup.DnupError as error:
        raise CommandError(f"{path}: {error}") from error


def _chosen(path: Path, wanted: int | None) -> AnyRecord:
    """Return a file's game of some number, or with no number its only one."""
    last = deque(enumerate(islice(_games_in(path), wanted or 2), 1), maxlen=1)
    count = last[0][0] if last else 0
    if count > 1 and wanted is None:
        raise UsageError(f"{path} holds several games: choose one, as in --game 2")
    if count < (wanted or 1):
        raise UsageError(f"{path} has no game {wanted or 1}: it holds {count}")
    if isinstance(saved := last[0][1], Sheet):
        if wanted:
            raise CommandError(f"game {wanted} of {path} is a score sheet, which has no moves")
        raise misfit(path, saved)
    return saved


def _opened(options: Namespace) -> tuple[AnyRecord, int | None]:
    """Return a saved game, and the seat to watch: the one asked for, or the one that saw it.

    A seat gets only what it saw of a whole game, and so no tags and notes, which can tell secrets.
    """
    record = _chosen(options.file, options.game)
    try:
        seat = None if options.seat is None else find_seat(options.seat, _names(record))
    except dnup.ParseError as error:
        raise UsageError(str(error)) from None
    if isinstance(record, dnup.Record):
        return record if seat is None else record.seen_by(seat), seat
    if seat not in (None, own := record.view.seat):
        raise UsageError(f"{options.file} holds only what seat {own} saw: --seat can be no other")
    return record, own


def _names(record: AnyRecord) -> list[str]:
    return [seat.name for seat in saved_seats(record)]


def _replay(options: Namespace) -> None:
    record, _ = _opened(options)
    if not options.json:
        _tell(record, is_stepped=options.step)
        return
    log = [
        {"seat": before.to_move, "move": str(move), "events": [*map(dnup.to_data, events)]}
        for before, move, events in steps_of(record)
    ]
    notes = [
        {"number": n, "text": note.text, "variations": [[*map(str, v)] for v in note.variations]}
        for n, note in record.notes.items()
    ]
    print_json({**outcome(record), "tags": dict(record.tags), "notes": notes, "log": log})


def _tell(record: AnyRecord, *, is_stepped: bool) -> None:
    narrator = Narrator(game_of(record), _names(record))
    screen, round, width = narrator.screen, 0, len(str(len(record.moves)))
    prompt = tr("Enter for the next move, or q to quit:")
    narrator.preface(record)
    for count, (before, _, events) in enumerate(steps_of(record), 1):
        if is_stepped or before.round != round:
            narrator.position(before)
        round = before.round
        try:
            if is_stepped and screen.is_interactive and command_for(screen.ask(prompt)) == "quit":
                return
        except EOFError:
            screen.say()
            return
        narrator.events(events, f"{count:>{width}}. ")
        narrator.note(record.notes.get(count), width + 2)
    narrator.standing(record, latest(record))
    if not record.is_over:
        screen.say(tr("The game is not over."))


def _analyze(options: Namespace) -> None:
    """Mark the moves that were much worse than the search bot's, from the mover's own view."""
    playouts = options.playouts or (_PLAYOUTS_WITHOUT_KERNEL if _kernel.obstacle() else None)
    if options.position is not None:
        _rank(options, SearchBot(playouts=playouts))
        return
    with needs("cli"):
        from tqdm import tqdm
    record, seat = _opened(options)
    if options.save and not (keeps_its_form(path := options.file) and os.access(path, os.W_OK)):
        raise UsageError(
            f"--save cannot write to {path}: it takes a file that is not read-only, and whose "
            "name ends in .json or .jsonl if it holds JSON, and otherwise in .txt"
        )
    narrator, least = Narrator(game_of(record), _names(record)), options.threshold / 100
    chosen = [step.before for step in steps_of(record) if seat in (None, step.before.to_move)]
    reviews = analyze(record, seat=seat, playouts=playouts, seed=options.seed, threshold=least)
    if not options.json:
        narrator.preface(record)
    marked = []
    progress = tqdm(chosen, unit="", leave=False, disable=None, ascii=True)
    for before, review in zip(progress, reviews, strict=True):
        note = record.notes.get(review.number)
        if review.is_mistake:
            marked.append(review)
        if (review.is_mistake or note) and not options.json:
            view = before.view(review.seat) if isinstance(record, dnup.Record) else before
            with tqdm.external_write_mode():
                _show(narrator, view, review, note)
    if options.json:
        print_json({**outcome(record), "analyzed": len(chosen), "mistakes": [*map(_data, marked)]})
    else:
        if marked:
            narrator.screen.say()
        narrator.result(record)
        sums = tr("Marked {n} of {all} moves as clear mistakes.", n=len(marked), all=len(chosen))
        narrator.screen.say(sums)
    if options.save and marked:  # Last, so that a failure to save hides no finding.
        _save(options, record, narrator, marked)
        if not options.json:
            narrator.screen.say(tr("Saved to {path}.", path=options.file))


def _data(review: Review[Any]) -> dict[str, object]:
    return {
        "number": review.number,
        "seat": review.seat,
        "move": str(review.move),
        "value": round(review.value, 4),
        "better": str(review.best),
        "better_value": round(review.best_value, 4),
        "points_lost": round(review.points_lost, 2),
    }


def _verdict(narrator: Narrator, review: Review[Any]) -> tuple[str, str]:
    """Return a sentence on the move that was made, and one on the better move."""
    move, best = narrator.move(review.move), narrator.move(review.best)
    made = tr("{move} wins about {percent:.0f}% of games.", move=move, percent=100 * review.value)
    if points := review.points_lost:
        return made, tr(
            "Better: {move} scores about {points:.1f} more points.", move=best, points=points
        )
    percent = 100 * review.best_value
    return made, tr("Better: {move} wins about {percent:.0f}%.", move=best, percent=percent)


def _show(narrator: Narrator, view: Any, review: Review[Any], note: dnup.Note[Any] | None) -> None:
    made, better = _verdict(narrator, review)
    if review.is_mistake:
        narrator.position(view)
    screen, name = narrator.screen, narrator.names[review.seat]
    screen.show(tr("Move {n}, {name}: {verdict}", n=review.number, name=name, verdict=made))
    if review.is_mistake:
        screen.show(Styled(better, "bold", has_cards=True))
    narrator.note(note)


@signals.deferred()
def _save(options: Namespace, seen: AnyRecord, narrator: Narrator, marked: list[Any]) -> None:
    """Put findings beside a game's notes as they are now, since an analysis can take long."""
    path, place = options.file, options.game or 1
    if _opened(options)[0] != seen:
        raise CommandError(f"{path} was changed meanwhile, so the findings are not saved")
    record: Any = _chosen(path, place)
    for review in marked:
        old = record.notes.get(review.number, dnup.Note(""))
        lines = [line for line in old.text.split("\n") if not line.startswith(_FINDING)]
        text = "\n".join([*lines, _FINDING + " ".join(_verdict(narrator, review))]).lstrip("\n")
        is_new = all(moves[0] != review.best for moves in old.variations)
        variations = [*old.variations, *[[review.best]] * is_new]
        record = record.annotate(review.number, text, variations=variations)
    if len([*islice(_games_in(path), 2)]) == 1:
        record.save(path)
    else:
        games = enumerate(_games_in(path), 1)
        dnup.save_all((record if n == place else other for n, other in games), path)


def _rank(options: Namespace, searcher: SearchBot) -> None:
    """Rank the moves of a position, from what the seat to move knows."""
    if given := [name for name in ("game", "seat", "save") if getattr(options, name)]:
        raise UsageError(f"--{given[0]} is for a file, so it cannot go with --position")
    game, view = arguments.position_in(options)
    if isinstance(view, dnup.GameState):
        view = view.view(view.to_move)
    if not isinstance(view, dnup.GameView) or not view.legal_moves():
        raise UsageError("that position has no moves to rank: it needs the hand of a seat to move")
    narrator = Narrator(game, Seating(view.players, ()).names)
    ranked = searcher.rank(view, Random(options.seed))
    if options.json:
        moves = [{"move": str(each.move), "value": round(each.value, 4)} for each in ranked]
        print_json({"game": game.engine.name, "seat": view.seat, "moves": moves})
    else:
        narrator.position(view)
        narrator.screen.show(narrator.advice(ranked))
