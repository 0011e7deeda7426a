"""The prompt of ``play``, ``follow`` and ``score``: commands, help, saving and leaving."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import dnup
from dnup._cli import signals
from dnup._cli.games.base import AnyGame, Saved, Sheet
from dnup._cli.narrator import Narrator
from dnup._cli.saving import SaveFile, why_unsaved
from dnup._cli.words import Grid, command_for, command_words, tr


class Command(NamedTuple):
    """A word that can be typed in place of an answer."""

    word: str
    """In English."""
    meaning: str
    """Its line in the help, or ``""`` for none."""
    act: Callable[..., object]
    parameters: str = ""
    """As the help has them. If there are some, ``act`` takes the rest of the line."""
    alias: str = ""


class Prompt(ABC):
    """Talks to a person about one game. However that ends, the game is saved first.

    The end of input, ``quit`` and whatever else wants to leave raise ``EOFError``.
    """

    def __init__(self, game: AnyGame, names: Sequence[str], noun: str) -> None:
        """``noun`` is what a new file is called after its game."""
        self.game, self.narrator = game, Narrator(game, names)
        self.screen, self.file = self.narrator.screen, SaveFile(f"{game.engine.name}-{noun}")
        self._is_kept = False
        self._failure: Exception | None = None
        """Why the last save of all failed."""

    @property
    @abstractmethod
    def saved(self) -> Saved | None:
        """What the game's file is to hold, once there is anything."""

    @abstractmethod
    def talk(self) -> None:
        """Ask and answer until the game is done with, giving each line to :meth:`obey` first."""

    @abstractmethod
    def commands(self) -> list[Command]:
        """Return the commands but for ``quit``, in the order of the help."""

    @abstractmethod
    def saved_to(self, path: Path) -> str:
        """Return the sentence that answers ``save``."""

    @abstractmethod
    def farewell(self, file: str | None) -> None:
        """Say where the game is, and the command that goes on from here."""

    def is_worth_keeping(self) -> bool:
        """Say whether leaving saves the game."""
        return True

    def clear_up(self) -> None:
        """Make the screen ready for the last words."""
        self.screen.say()

    def run(self) -> None:
        """Talk, save, and say how to go on."""
        with signals.interrupting_once():
            try:
                try:
                    self.talk()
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
                if self._failure and (saved := self.saved):  # Last, so that no wipe takes it.
                    from dnup._records.forms import text_of  # A sheet's str is a table.

                    print(text_of(saved) if isinstance(saved, Sheet) else saved, file=sys.stderr)

    def obey(self, line: str) -> bool:
        """Carry out a line if it is a command, and say whether it was one."""
        typed, _, rest = line.partition(" ")
        word = command_for(typed)
        for own, _, act, parameters, alias in self._all_commands():
            if word in (own, alias) and (parameters or not rest or own == "help"):
                act(*[rest.strip()] if parameters else [])
                return True
        return False

    def warn(self, text: str) -> None:
        self.screen.say(text, "yellow")

    def help(self, *answers: tuple[str, str]) -> None:
        """List the commands, under any other kinds of answer."""
        rows = [
            (f"{command_words()[word]} {parameters}".strip(), meaning)
            for word, meaning, _, parameters, _ in self._all_commands()
            if meaning
        ]
        self.screen.show(Grid(["", ""], [*answers, *rows]))

    def save(self, name: str) -> None:
        """Save now, to a new file if one is named."""
        if not self.saved:
            self.warn(tr("There is nothing to save yet."))
        elif path := self._save(name):
            self.screen.say(self.saved_to(path))

    def autosave(self) -> None:
        """Save the game, and say so if that is to another file. It goes on even if that fails."""
        old, new = self.file.path, self._save("")
        if new and not old:
            self.screen.say(self.saved_to(new), "dim")
        elif new and new != old:
            words = tr(
                "{path} was changed or cannot be written. Saving to {other}.", path=old, other=new
            )
            self.warn(words)

    def _save(self, name: str) -> Path | None:
        if (saved := self.saved) is None:
            return None
        try:
            typed = Path(os.path.expanduser(name.strip("'\"")))
            return self.file.save_as(saved, typed) if name else self.file.save(saved)
        except (dnup.DnupError, ValueError, OSError) as error:
            self.warn(tr("Not saved: {cause}.", cause=why_unsaved(error)))
            return None

    def _all_commands(self) -> list[Command]:
        return [*self.commands(), Command("quit", tr("save and leave, as Ctrl-C does"), _leave)]

    def _keep(self) -> None:
        if self.saved and self.is_worth_keeping() and not self._is_kept:
            try:
                self.file.save(self.saved)
            except (dnup.DnupError, OSError) as error:
                self._failure, self.file.path = error, None
            self._is_kept = True

    def _say_goodbye(self) -> None:
        self.clear_up()
        if self._failure:
            why = why_unsaved(self._failure)
            self.warn(tr("The game cannot be saved ({cause}). Copy this into a file:", cause=why))
            return
        file = str(self.file.path) if self.file.path else None
        self.farewell(f"./{file}" if file and file.startswith("-") else file)


def _leave() -> None:
    raise EOFError
