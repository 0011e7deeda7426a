"""What ``follow`` and ``score`` share: the prompt, undo, and keeping all that was typed."""

import os
import shlex
import sys
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import dnup
from dnup._cli import signals
from dnup._cli.errors import CommandError, UsageError
from dnup._cli.games.base import AnyGame
from dnup._cli.games.real.questions import Ask, Stage, stage_of
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.parts import Grid, Styled
from dnup._cli.saving import Saved, SaveFile, program
from dnup._cli.screen import Screen
from dnup._cli.words import cause_of

SavedT = TypeVar("SavedT", bound=Saved)


class Desk(ABC, Generic[SavedT]):
    """Asks a script's questions until someone leaves. Its value is ``None`` before it has one."""

    command: str
    noun: str
    """What a new file is called, after its game."""

    def __init__(self, game: AnyGame, seating: Seating, options: Namespace) -> None:
        self.game, self.real, self.seating, self.options = game, game.real, seating, options
        self.screen = Screen()
        self.file = SaveFile(f"{game.key}-{self.noun}")
        self._stages: list[tuple[str, Stage[SavedT | None]]] = []
        """Each stage so far, with the answer that led to it."""
        self._taken_back: dict[str, str] = {}
        """Answers by their prompts, so that an undo never means typing a hand again."""
        self._tips: set[Grid | Styled] = set()
        self._saved: SavedT | None = None

    @abstractmethod
    def step(self, value: SavedT | None, ask: Ask) -> SavedT:
        """Ask for the next step of an unfinished game, and return the game with it."""

    @abstractmethod
    def retyped(self, value: SavedT) -> tuple[SavedT, Iterable[str]]:
        """Return a game's start, and the answers that lead from there to it."""

    @abstractmethod
    def is_over(self, value: SavedT) -> bool:
        """Say whether someone has won."""

    @abstractmethod
    def show(self, value: SavedT, *, is_asked_for: bool) -> None:
        """Show how the game stands, if that is asked for or worth a look."""

    def tell(self, before: SavedT | None, after: SavedT) -> None:
        """Say what a step brought, if the next look does not."""

    def commands(self) -> dict[str, tuple[str, Callable[[str], None]]]:
        """Return by its usage what each command does, and its function of the rest of the line."""
        return {
            "undo": (tr("take back the last thing typed; u will do"), lambda _: self._undo()),
            "table": (tr("show how the game stands"), lambda _: self.look(is_asked_for=True)),
            "save FILE": (tr("save to this new file from now on"), self._save_as),
            "help": (tr("show this list"), lambda _: self._help()),
            "quit": (tr("save and leave, as Ctrl-C does"), _leave),
        }

    def answers_in(self, line: str) -> list[str]:
        """Return the answers that one line holds."""
        return [line]

    def refusal(self, error: dnup.InvalidValueError) -> str:
        """Return the sentence that says why an answer cannot be."""
        return tr("Not entered: {cause}.", cause=error)

    def arguments(self) -> list[str]:
        """Return the arguments that start this game anew."""
        file = [f"--save={self.options.save}"] if self.options.save else []
        return [self.game.key, *self.seating.arguments(), *file]

    def preferences(self) -> list[str]:
        """Return the options of this run that no file holds."""
        return ["--language", self.options.language] if self.options.language else []

    @property
    def stage(self) -> Stage[SavedT | None]:
        """How far the typing has got."""
        return self._stages[-1][1]

    def stages(
        self, start: SavedT | None, answers: Iterable[str]
    ) -> list[tuple[str, Stage[SavedT | None]]]:
        """Return the stages that some answers lead through."""
        stages = [("", stage_of(self._script, start))]
        for answer in answers:
            stages.append((answer, self._after(stages[-1][1], answer)))
        return stages

    def push(self, typed: str, stage: Stage[SavedT | None]) -> None:
        """Go on to a stage, which one undo takes back."""
        self._stages.append((typed, stage))

    def run(self, resumed: SavedT | None) -> None:
        """Take down a new game or a saved one. However this ends, it is saved first."""
        if (path := self.options.save) and os.path.lexists(path):
            raise CommandError(f"{path} already exists: choose another name")
        if path and not path.parent.is_dir():
            raise CommandError(f"{path}: there is no folder {path.parent}")
        if resumed:
            self.file.resume(resumed, self.options.resume)
        self._stages = self.stages(*self.retyped(resumed)) if resumed else self.stages(None, ())
        with signals.interrupting_once():
            try:
                try:
                    self._talk()
                finally:
                    self._keep()
            except EOFError:
                pass
            finally:
                self._keep()  # A closing terminal's signal can land in the first try.
                with suppress(OSError):
                    self._say_goodbye()

    def _script(self, value: SavedT | None, ask: Ask) -> SavedT:
        if value is None or not self.is_over(value):
            return self.step(value, ask)
        ask(tr("Press Enter to leave, or type undo"))
        raise dnup.ParseError(tr("the game is over"))

    def _after(self, stage: Stage[SavedT | None], answer: str) -> Stage[SavedT | None]:
        return stage_of(self._script, stage.value, (*stage.answers, answer))

    def _talk(self) -> None:
        self.screen.say(tr("At any prompt, you can type undo, table, help or quit."), "dim")
        self._enter(self.options.typed or ())
        self.look(is_asked_for=True)
        while True:
            self._keep()
            value, _, question = self.stage
            if question.is_move:
                keys = tuple(self.real.keys())
                self._tip(Grid(("", ""), keys, dim=range(len(keys))))
            if question.tip:
                self._tip(Styled(question.tip, "dim"))
            if earlier := self._taken_back.get(question.prompt, ""):
                self.screen.say(
                    tr("Press Enter for the same again: {answer}", answer=earlier), "dim"
                )
            if line := self.screen.ask(f"{question.prompt}>") or earlier:
                self._obey(line)
            elif value and self.is_over(value):
                return

    def _tip(self, part: Grid | Styled) -> None:
        """Show something the first time only, and again after ``help``."""
        if part not in self._tips:
            self._tips.add(part)
            self.screen.show(part)

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        word = {"u": "undo", "q": "quit", "exit": "quit", "?": "help"}.get(word.lower(), word)
        for usage, (_, command) in self.commands().items():
            name, _, parameters = usage.partition(" ")
            if word.lower() == name and (parameters or not rest):
                command(rest.strip())
                return
        before = self.stage.value
        self._enter(self.answers_in(line))
        if self.stage.value is not before:
            self._keep()
            self.look(is_asked_for=False)

    def _enter(self, answers: Sequence[str]) -> None:
        """Take answers as far as the first that cannot be."""
        for index, answer in enumerate(answers):
            before = self.stage
            try:
                stage = self._after(before, answer)
            except dnup.InvalidValueError as error:
                self.screen.say(self.refusal(error), "yellow")
                if len(answers) > 1:
                    rest = " ".join(answers[index:])
                    self.screen.say(tr("Left out: {answers}", answers=rest), "yellow")
                if before.question.is_move:
                    tip = tr("If a card of the deal was mistyped, fix OLD NEW corrects it.")
                    self._tip(Styled(tip, "dim"))
                return
            self._taken_back.pop(before.question.prompt, None)
            self.push(answer, stage)
            if stage.value and stage.value is not before.value:
                self.tell(before.value, stage.value)

    def look(self, *, is_asked_for: bool) -> None:
        """Show the game, once there is one."""
        if value := self.stage.value:
            self.show(value, is_asked_for=is_asked_for)

    def _undo(self) -> None:
        if len(self._stages) == 1:
            self.screen.say(tr("There is nothing to undo."), "yellow")
            return
        typed, stage = self._stages.pop()
        # A move that took a second question goes back whole.
        while self.stage.answers and not stage.answers and self._began_as_move():
            typed = f"{self._stages.pop()[0]} {typed}"
        if not self.stage.question.is_move and not typed.startswith("fix "):
            self._taken_back[self.stage.question.prompt] = typed
        self.screen.say(tr("Took back: {answer}", answer=f"{self.stage.question.prompt}> {typed}"))
        if self.stage.value is not stage.value:
            self.look(is_asked_for=False)

    def _began_as_move(self) -> bool:
        return stage_of(self._script, self.stage.value).question.is_move

    def _help(self) -> None:
        """List what can be typed."""
        rows = [(usage, meaning) for usage, (meaning, _) in self.commands().items()]
        self.screen.show(Grid(["", ""], rows))
        self._tips.clear()

    def _save_as(self, name: str) -> None:
        if not (value := self.stage.value):
            self.screen.say(tr("There is nothing to save yet."), "yellow")
            return
        try:
            if name:
                self.file.save_as(value, Path(os.path.expanduser(name.strip("'\""))))
            self.screen.say(tr("Saving to {file} after every entry.", file=self.file.save(value)))
        except (dnup.DnupError, ValueError, OSError) as error:
            self.screen.say(tr("Not saved: {cause}.", cause=cause_of(error)), "yellow")

    def _keep(self) -> None:
        """Save the game if it has changed. A real game goes on even if that fails."""
        value, path = self.stage.value, self.file.path
        if value is None or value is self._saved:
            return
        try:
            if wanted := self.options.save:
                self.options.save = None
                with suppress(dnup.DnupError, OSError):  # Any file is better than none.
                    self.file.save_as(value, wanted)
            self.file.save(value)
        except (dnup.DnupError, OSError) as error:
            self.file.path = None
            self.screen.say(tr("Not saved: {cause}.", cause=cause_of(error)), "yellow")
        self._saved = value
        if self.file.path not in (None, path):
            self.screen.say(tr("Saving to {file} after every entry.", file=self.file.path), "dim")

    def _say_goodbye(self) -> None:
        """Say how to go on. A file holds only whole steps, so the command holds the rest."""
        value, answers, _ = self.stage
        self.screen.say()
        if value is None:
            words = self.arguments() if answers else []
        elif path := self.file.path:
            words = ["--resume", f"./{path}" if str(path).startswith("-") else str(path)]
        else:
            self.screen.say(tr("The game cannot be saved, so here it is:"))
            print(value, file=sys.stderr)
            return
        if value and self.is_over(value):
            self.screen.say(tr("The game is saved in {file}.", file=self.file.path))
        elif words:
            words += [*self.preferences(), *(["--typed", *answers] if answers else [])]
            self.screen.say(tr("To go on from here:"))
            self.screen.command(f"{program()} {shlex.join([self.command, *words])}")


def _leave(_: str) -> None:
    raise EOFError


def check_resumed(options: Namespace, game: AnyGame, *own: str) -> None:
    """Refuse the options that a saved game has settled."""
    for option in "names", "players", *own:
        if getattr(options, option) is not None:
            raise UsageError(f"--{option} is for a new game, so it cannot go with --resume")
    if options.game not in (None, game.key):
        raise UsageError(f"{options.resume} is a game of {game.key}")


def new_seating(game: AnyGame, options: Namespace) -> Seating:
    """Return the seating that ``--names`` or ``--players`` gives."""
    names = options.names or ()
    players = len(names) if options.players is None else options.players
    if not names and options.players is None:
        raise UsageError("say who plays, in turn order: --names Ada Bo Cy, or --players 3")
    if names and len(names) != players:
        raise UsageError(f"--players says {players}, but --names has {len(names)}")
    game.check_players(players)
    if len({name.casefold() for name in names}) < len(names):
        raise UsageError("two players have the same name: give each a name of their own")
    try:  # Now, and not once a whole deal has been typed.
        return Seating(players, dnup.ScoreSheet(players, names=names or None).names)
    except dnup.InvalidValueError as error:
        raise UsageError(str(error)) from None
