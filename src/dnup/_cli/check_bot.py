"""``dnup check-bot``: seeded games against a program, which stop at its first fault."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from dnup import arena
from dnup._cli import signals
from dnup._cli.bots import PROGRAM, command_of, limits_in
from dnup._cli.errors import CommandError
from dnup._cli.games import GAMES
from dnup._cli.games.base import AnyGame, Record
from dnup._cli.words import print_json
from dnup.bots import Bot, ProcessBot, ProgramError, RandomBot

_MOST_MOVES = 1000
_UNSEEDED = 'it chose otherwise the second time: draw its dice from the "seed" of "start"'

_Check = Callable[[], str | None]
"""Raises at a fault, and returns any advice."""


def run(options: Namespace) -> None:
    """Print each check as it ends."""
    words = [options.program, *options.arguments]
    if not Path(options.program).is_file() and (len(words) == 1 or words[0].startswith(PROGRAM)):
        words[:1] = command_of(options.program)
    program = partial(ProcessBot, words, **limits_in(options))
    games = [GAMES[options.game]] if options.game else [*GAMES.values()]
    results, fault = [], None
    with signals.interrupting():
        for title, check in _checks(program, games):
            try:
                detail = check()
                verdict = "note" if detail else "ok"
            except arena.BotError as error:
                cause = error.__cause__
                detail = fault = str(cause if isinstance(cause, ProgramError) else error)
                verdict = "FAILED"
            results.append({"check": title, "verdict": verdict.lower(), "detail": detail})
            if not options.json:
                note = f" ({detail})" if verdict == "note" else ""
                print(f"{verdict:8}{title}{note}", flush=True)
            if fault:
                break
    if options.json:
        print_json({"ok": not fault, "checks": results})
    if fault:
        raise CommandError(fault)


def _checks(
    program: Callable[..., ProcessBot], games: list[AnyGame]
) -> Iterator[tuple[str, _Check]]:
    for game in games:
        for players in game.players:
            title = f"plays {game.title} with {players} players"
            yield title, partial(_plays, program(), game, players)
    game = games[0]
    yield (
        "ignores unknown types and fields, and exits quietly when its input ends",
        partial(_plays, program(strict=True), game, 3),
    )
    yield (
        "plays another game in the same process",
        lambda: _plays(program(strict=True, reuse=True), game, 3, 4),
    )
    yield "repeats a seeded game", partial(_repeats, program(), game)


def _plays(bot: Bot, game: AnyGame, *tables: int) -> None:
    for players in tables:
        _play(bot, game, players)


def _repeats(bot: Bot, game: AnyGame) -> str | None:
    return None if _play(bot, game, 3) == _play(bot, game, 3) else _UNSEEDED


def _play(bot: Bot, game: AnyGame, players: int) -> Record:
    bots: list[Bot] = [RandomBot()] * players
    bots[7 % players] = bot  # A different seat at most sizes of table.
    return arena.play(game.new_game(players, seed=players), bots, seed=0, max_moves=_MOST_MOVES)
