"""People and bots at one table: whose turn it is, what each may see, and leaving safely."""

import os
import shlex
import sys
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from random import Random

import dnup
from dnup._cli import signals
from dnup._cli.games import game_of
from dnup._cli.games.base import View
from dnup._cli.language import tr
from dnup._cli.match import Match
from dnup._cli.narrator import Narrator, tell_rules
from dnup._cli.parts import Grid, Styled
from dnup._cli.saving import SaveFile, program
from dnup._cli.screen import Screen
from dnup._cli.seats import bots_option
from dnup._cli.words import cause_of
from dnup.bots import SearchBot

MOST_BOT_MOVES = 10_000
"""In a row. Nothing in the rules of dnup makes a game end."""

_HINTER = SearchBot(seconds=1)


class Session:
    """Plays a match on a screen until it ends or someone leaves."""

    def __init__(self, screen: Screen, match: Match, file: SaveFile, delay: float | None) -> None:
        self._screen, self._match, self._file, self._delay = screen, match, file, delay
        self._game = game_of(match.state)
        self._narrator = Narrator(screen, self._game, match.seats)
        self._is_shared = len(match.people) > 1 and (screen.has_keyboard or screen.is_terminal)
        self._ran_its_course = self._is_kept = False
        self._looking: int | None = None
        """Whose secrets are on a shared screen."""

    def run(self) -> None:
        """Play. However this ends, a person's unfinished game is saved first."""
        with signals.interrupting_once():
            try:
                try:
                    self._play()
                finally:
                    self._keep()
            except EOFError:
                pass
            finally:
                # A closing terminal sends both an error and a signal, and the second of them
                # can land before the first try has saved anything.
                self._keep()
                with suppress(OSError):
                    self._say_goodbye()

    def _play(self) -> None:
        match, screen = self._match, self._screen
        screen.say()
        you = self._narrator.you
        seats = [
            seat._replace(name=tr("you")) if n == you else seat
            for n, seat in enumerate(match.seats)
        ]
        screen.say(tr("At the table: {players}.", players=", ".join(map(str, seats))))
        bot_moves = 0
        while not match.state.is_over:
            if match.state.to_move in match.people:
                self._persons_turn()
                bot_moves = 0
            elif bot_moves < MOST_BOT_MOVES:
                self._bots_turn()
                bot_moves += 1
            else:
                screen.say(
                    tr(
                        "The bots made {moves:,} moves in a row, so the game is cut short.",
                        moves=bot_moves,
                    )
                )
                raise EOFError
            if self._file.path:
                self._autosave(self._file.path)
        self._narrator.position(match.state)
        if match.people and screen.is_interactive and not self._file.path:
            answer = screen.ask(tr("Save this game, to replay or analyze it? [y/N]"))
            if answer.lower() in ("y", "yes", tr("yes"), tr("yes")[0]):
                self._file.save(match.record)
        self._ran_its_course = True

    def _bots_turn(self) -> None:
        match = self._match
        if not match.people and self._is_time_to_look():
            self._narrator.position(match.state)
        self._screen.wait(self._delay)
        match.make(match.bot_move())
        self._narrator.events(match.log[-1].events)

    def _is_time_to_look(self) -> bool:
        """Show a watcher each new deal, and in a terminal as much more as the game likes."""
        log, state = self._match.log, self._match.state
        if not log or isinstance(log[-1].events[-1], dnup.RoundStarted):
            return True
        return self._screen.is_terminal and self._game.is_time_to_look(state, len(log))

    def _persons_turn(self) -> None:
        match, screen = self._match, self._screen
        seat = match.state.to_move
        view, name = match.state.view(seat), self._narrator.names[seat]
        if self._is_shared and self._looking != seat:
            self._hand_over(seat)
        self._show(view)
        if not any(turn.seat == seat for turn in match.log):
            screen.say(
                tr("Type a number or a move, or hint, undo, save, rules, help or quit."), "dim"
            )
        prompt = tr("Your move>") if seat == self._narrator.you else tr("{name}'s move>", name=name)
        while not self._obey(view, screen.ask(prompt)):
            pass

    def _hand_over(self, seat: int) -> None:
        """Show only what all may know, until the next person is alone with the screen."""
        self._hide_secrets()
        name = self._narrator.names[seat]
        self._narrator.position(self._match.state.public_view())
        if seat == self._narrator.you:
            prompt = tr("Take the keyboard. Others, look away. Press Enter.")
        else:
            prompt = tr("Pass the keyboard to {name}. Others, look away. Press Enter.", name=name)
        if self._screen.ask(prompt).lower() == "quit":
            raise EOFError
        self._looking = seat
        self._screen.wipe()
        since = takewhile(lambda turn: turn.seat != seat, reversed(self._match.log))
        for turn in reversed(list(since)):
            self._narrator.events(turn.events)

    def _hide_secrets(self) -> None:
        if self._looking is not None:
            self._looking = None
            self._screen.wipe()

    def _show(self, view: View, *, in_full: bool = False) -> None:
        self._narrator.position(view)
        self._screen.show(*self._game.menu(view, in_full=in_full))

    def _obey(self, view: View, answer: str) -> bool:
        """Act on an answer, and say whether the position has changed."""
        word, _, rest = answer.partition(" ")
        match word.lower(), rest.strip():
            case "", _:
                pass
            case "quit" | "exit" | "q", "":
                raise EOFError
            case "help" | "?", _:
                self._help()
            case "rules", "":
                tell_rules(self._screen, self._game, view.players)
            case "moves", "":
                self._show(view, in_full=True)
            case "hint", "":
                self._hint(view)
            case "save", name:
                self._save(name)
            case "undo", "":
                return self._undo(view.seat)
            case _:
                return self._move(view, answer)
        return False

    def _move(self, view: View, answer: str) -> bool:
        try:
            move = self._game.read_move(view, answer, self._narrator.names)
        except dnup.IllegalMoveError as error:
            self._screen.say(
                tr("Not allowed. {cause}", cause=self._narrator.sentence(error)), "yellow"
            )
            return False
        except dnup.InvalidValueError as error:
            self._screen.say(self._not_understood(error), "yellow")
            return False
        self._match.make(move)
        state = self._match.state
        if state.to_move != view.seat or state.is_over:
            self._hide_secrets()
        self._screen.say()
        self._narrator.events(self._match.log[-1].events)
        return True

    def _not_understood(self, error: dnup.InvalidValueError) -> str:
        if tr.language == "en":  # The only language in which the parser says what is wrong.
            return f"Not understood: {error}."
        return tr(
            "Not understood. Type one of the numbers, or a move such as {examples}.",
            examples=self._game.examples,
        )

    def _undo(self, seat: int) -> bool:
        if (move := self._match.undo(seat)) is None:
            self._screen.say(tr("You have made no move to undo."), "yellow")
            return False
        self._screen.show(tr("Took back {move}, and all that followed.", move=move))
        return True

    def _hint(self, view: View) -> None:
        numbers = {move: f"{key})" for key, move in self._game.numbered(view).items()}
        rows = [
            [
                Styled(numbers[best.move].rjust(4), "bold"),
                best.move,
                tr("about {percent:.0f}%", percent=100 * best.value),
            ]
            for best in _HINTER.rank(view, Random())[:3]
        ]
        self._screen.show(
            Grid(["", tr("the search bot likes"), tr("chance to win the game")], rows)
        )

    def _help(self) -> None:
        answers = {
            tr("a number"): tr("make the move with that number"),
            tr("a move"): tr("such as {examples}", examples=self._game.examples),
            "hint": tr("ask the search bot, which sees only what you see"),
            "undo": tr("go back to your last choice"),
            "moves": tr("show the table again, and every legal move"),
            tr("save [FILE]"): tr("save now, and after every move from now on"),
            "rules": tr("show the rules"),
            "quit": tr("save and leave, as Ctrl-C does"),
        }
        self._screen.show(Grid(["", ""], [*answers.items()]))

    def _save(self, name: str) -> None:
        try:
            if name:
                self._file.save_as(self._match.record, Path(os.path.expanduser(name.strip("'\""))))
            path = self._file.save(self._match.record)
        except (dnup.DnupError, ValueError, OSError) as error:
            self._screen.say(tr("Not saved: {cause}.", cause=cause_of(error)), "yellow")
        else:
            self._screen.say(tr("Saved to {path}.", path=path))

    def _autosave(self, path: Path) -> None:
        if (saved := self._file.save(self._match.record)) != path:
            self._screen.say(
                tr(
                    "{path} was changed or cannot be written. Saving to {other}.",
                    path=path,
                    other=saved,
                ),
                "yellow",
            )

    def _keep(self) -> None:
        """Save a game that has a file, or that a person has left."""
        if self._is_kept:
            return
        try:
            if self._file.path or (self._match.people and not self._ran_its_course):
                self._file.save(self._match.record)
        except OSError as error:
            self._screen.say(
                tr("The game cannot be saved ({cause}). Copy this into a file:", cause=error)
            )
            print(self._match.record, file=sys.stderr)
            self._file.path = None
        self._is_kept = True

    def _say_goodbye(self) -> None:
        self._hide_secrets()
        if not self._ran_its_course:
            self._screen.say()
        if path := self._file.path:
            file = f"./{path}" if str(path).startswith("-") else str(path)
            if self._match.state.is_over:
                self._screen.say(tr("The game is saved. To look for better moves:"))
                words = ["analyze", file]
            else:
                self._screen.say(tr("The game is saved. To go on with it:"))
                words = ["play", "--resume", file, *bots_option(self._match.seats)]
            self._screen.command(f"{program()} {shlex.join(words)}")
