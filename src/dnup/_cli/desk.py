"""Taking down a game at a real table, a question at a time.

A *script* is a plain function that asks its questions in order and returns the game one step on.
It is run again from its start for each answer, so a refused answer leaves nothing behind.
"""

import os
from abc import abstractmethod
from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, cast

import dnup
from dnup._cli.arguments import CommandError, UsageError, check_settled, chosen_game, flag, rules_in
from dnup._cli.games import game_of
from dnup._cli.games.base import AnyGame, Ask, Question, Saved, Seating, latest
from dnup._cli.prompt import Command, Prompt
from dnup._cli.saving import SEAT, answers_tag, is_stand_in, load_resumed, taken, with_notes
from dnup._cli.words import Grid, Styled, command_words, tr
from dnup._core.names import checked_names, seats_named

SavedT = TypeVar("SavedT", bound=Saved)

FIX = "fix "
"""How an answer begins that corrects an earlier step."""


class Stage(NamedTuple, Generic[SavedT]):
    """How far the typing has got."""

    typed: str
    """What led here from the stage before."""
    value: SavedT | None
    """The game after its last whole step, once there is one."""
    answers: tuple[str, ...]
    """Those given so far towards the next step."""
    question: Question


class Desk(Prompt, Generic[SavedT]):
    """Asks a script's questions, takes answers back, and saves after every step."""

    def __init__(self, options: Namespace, noun: str) -> None:
        self.options = options
        self.resumed = options.resume and load_resumed(options.resume, options.command)
        game, self.rules, self.seating = _table(options, self.resumed)
        super().__init__(game, self.seating.names, noun)
        self.stages: list[Stage[SavedT]] = []
        self._taken_back: dict[str, str] = {}
        """Answers by their prompts, so that an undo never means typing a hand again."""
        self._tips: set[Grid | Styled] = set()
        self._notes = self.resumed.notes if self.resumed else {}

    @abstractmethod
    def step(self, value: SavedT | None, ask: Ask) -> SavedT:
        """Ask for the next step of an unfinished game, and return the game with it."""

    @abstractmethod
    def step_back(self, value: SavedT) -> tuple[SavedT, Sequence[str]]:
        """Return an earlier game and the answers from there, or at its start this one and none."""

    @abstractmethod
    def fixed(self, value: SavedT, text: str, ask: Ask) -> SavedT:
        """Return a game with the correction that ``text`` asks for, and all that followed."""

    @abstractmethod
    def show(self, value: SavedT, *, is_asked_for: bool) -> None:
        """Show how the game stands, if that is asked for or worth a look."""

    def tell(self, before: SavedT, after: SavedT) -> None:
        """Say what a step brought, if the next look does not."""

    def take_down(self) -> None:
        if (path := self.options.save) and os.path.lexists(path):
            raise taken(path)
        if path and not path.parent.is_dir():
            raise CommandError(f"{path}: there is no folder {path.parent}")
        start = None if is_stand_in(self.resumed) else self.resumed
        self.file.wanted, self.stages = path, self._stages_from(start, ())
        if self.resumed:
            self.file.resume(self.resumed, self.options.resume)
            self._enter(self.resumed.tags.get(answers_tag(self.resumed), "").splitlines())
        self.run()

    @property
    def stage(self) -> Stage[SavedT]:
        return self.stages[-1]

    @property
    def saved(self) -> Saved | None:
        """The game with all that was written about it, and any answers towards its next step."""
        if (value := self.stage.value or self.stand_in()) is None:
            return None
        old = self.resumed or value
        spent = answers_tag(old), answers_tag(value), SEAT
        tags = {name: text for name, text in old.tags.items() if name not in spent}
        if not self.stage.value:
            tags[SEAT] = value.tags[SEAT]
        if self.stage.answers:
            tags[answers_tag(value)] = "\n".join(self.stage.answers)
        return cast("Saved", with_notes(value.with_tags(tags), self._notes))

    def stand_in(self) -> Saved | None:
        """Return what a file holds until the first step is whole."""
        return None

    def talk(self) -> None:
        self.screen.say(tr("At any prompt, you can type undo, table, help or quit."), "dim")
        self._enter(self.options.typed or ())
        self.look(is_asked_for=True)
        self.autosave()
        while True:
            _, value, answers, question = before = self.stage
            if question.is_move:
                keys = tuple(self.game.keys())
                self._tip(Grid(("", ""), keys, dim=range(len(keys))))
            if question.tip:
                self._tip(Styled(question.tip, "dim"))
            if earlier := self._taken_back.get(question.prompt, ""):
                tip = tr("Press Enter for the same again: {answer}", answer=earlier)
                self.screen.say(tip, "dim")
            line = self.screen.ask(f"{question.prompt}>") or earlier
            if not line and value and value.is_over and not answers:
                return
            if line and not self.obey(line):
                self._enter(self.game.moves_in(line) if question.is_move else [line])
            if self.stage is not before:
                self.autosave()
            if self.stage.value is not value:
                self.look(is_asked_for=self.stage.typed.startswith(FIX))

    def commands(self) -> list[Command]:
        return [
            Command("undo", tr("take back the last thing typed; u will do"), self._undo, alias="u"),
            Command("table", tr("show how the game stands"), partial(self.look, is_asked_for=True)),
            Command("save", tr("save to this new file from now on"), self.save, tr("FILE")),
            Command("help", tr("show this list"), self._help),
        ]

    def saved_to(self, path: Path) -> str:
        return tr("Saving to {file} after every entry.", file=path)

    def farewell(self, file: str | None) -> None:
        _, value, answers, _ = self.stage
        if value and value.is_over and not answers:
            self.screen.say(tr("The game is saved in {file}.", file=self.file.path))
        elif file:
            words = [self.options.command, "--resume", file]
            for name in "language", "playouts", "no_advice":  # No file holds these.
                if given := getattr(self.options, name, None):
                    words += [flag(name)] if given is True else [flag(name), str(given)]
            self.screen.command(tr("To go on from here:"), *words)

    def fix(self, text: str) -> None:
        if self.stage.value:
            self._enter([FIX + text])
        else:
            self.warn(tr("There is nothing to correct yet: undo takes back an answer."))

    def look(self, *, is_asked_for: bool) -> None:
        if value := self.stage.value:
            self.show(value, is_asked_for=is_asked_for)

    def _stages_from(self, start: SavedT | None, answers: Iterable[str]) -> list[Stage[SavedT]]:
        """Return the stages that some answers lead through."""
        stages = [self._stage_of(start, ())]
        for answer in answers:
            stages.append(self._stage_of(stages[-1].value, (*stages[-1].answers, answer)))
        return stages

    def _stage_of(self, value: SavedT | None, answers: tuple[str, ...]) -> Stage[SavedT]:
        """Give the script some answers, and return the stage at which it next lacks one."""
        typed = answers[-1] if answers else ""
        while True:
            try:
                at = next((n for n, text in enumerate(answers) if text.startswith(FIX)), None)
                if value and at is not None:
                    text, since = answers[at].removeprefix(FIX), answers[at + 1 :]
                    fixed = self.fixed(value, text, Ask(since))
                    # Earlier answers stand only if the question is still for the same players.
                    old, new = (self._stage_of(it, ()).question.prompt for it in (value, fixed))
                    value, answers = fixed, answers[:at] if old == new else ()
                elif value and value.is_over:
                    Ask(answers)(tr("Press Enter to leave, or type undo"))
                    raise dnup.ParseError(tr("the game is over"))
                else:
                    value, answers = self.step(value, Ask(answers)), ()
            except Question as question:
                return Stage(typed, value, answers, question.with_traceback(None))

    def _enter(self, answers: Sequence[str]) -> None:
        """Take answers as far as the first that cannot be."""
        for index, answer in enumerate(answers):
            before = self.stage
            try:
                self.stages.append(self._stage_of(before.value, (*before.answers, answer)))
            except dnup.InvalidValueError as error:
                if isinstance(error, dnup.IllegalMoveError):
                    self.warn(tr("That cannot be. {cause}", cause=self.narrator.sentence(error)))
                else:
                    self.warn(tr("Not entered: {cause}.", cause=self.narrator.cause(error)))
                if len(answers) > 1:
                    self.warn(tr("Left out: {answers}", answers=" ".join(answers[index:])))
                if before.question.is_move and not answer.startswith(FIX):
                    tip = tr("If a card of the deal was mistyped, fix OLD NEW corrects it.")
                    self._tip(Styled(tip, "dim"))
                return
            self._taken_back.pop(before.question.prompt, None)
            if before.value and self.stage.value:
                self.tell(before.value, self.stage.value)

    def _undo(self) -> None:
        if len(self.stages) == 1 and self.stage.value:  # A resumed game is taken apart as needed.
            earlier, answers = self.step_back(self.stage.value)
            if answers:
                last = self.stage._replace(typed=answers[-1])
                self.stages = [*self._stages_from(earlier, answers[:-1]), last]
        if len(self.stages) == 1:
            self.warn(tr("There is nothing to undo."))
            return
        typed, _, answers, _ = self.stages.pop()
        # A move that took a second question goes back whole.
        if not answers and self._stage_of(self.stage.value, ()).question.is_move:
            while self.stage.answers:
                typed = f"{self.stages.pop().typed} {typed}"
        if saved := self.saved:  # Now, or the next step would get the note of this one.
            self._notes = saved.notes
        question = self.stage.question
        if not question.is_move and not typed.startswith(FIX):
            self._taken_back[question.prompt] = typed
        typed = typed.replace(FIX, f"{command_words()['fix']} ")
        self.screen.say(tr("Took back: {answer}", answer=f"{question.prompt}> {typed}"))

    def _tip(self, part: Grid | Styled) -> None:
        """Show something the first time only, and again after ``help``."""
        if part not in self._tips:
            self._tips.add(part)
            self.screen.show(part)

    def _help(self) -> None:
        self.help()
        self._tips.clear()


def _table(options: Namespace, resumed: Saved | None) -> tuple[AnyGame, Any, Seating]:
    """Return the game, its rules and its players, from a file or else from the options."""
    if resumed:
        check_settled(game_of(resumed), options, "resume", "names", "players", "seat")
        last = latest(resumed)
        return game_of(resumed), last.rules, Seating(last.players, resumed.names)
    names = options.names or ()
    game = chosen_game(options.game, names)
    players = len(names) if options.players is None else options.players
    if not names and options.players is None:
        raise UsageError("say who plays, in turn order: --names Ada Bo Cy, or --players 3")
    if names and len(names) != players:
        raise UsageError(f"--players says {players}, but --names has {len(names)}")
    rules = rules_in(game, options, players)
    if any(len(seats_named(name, names)) > 1 for name in names):
        raise UsageError("two players have the same name: give each a name of their own")
    try:  # Now, and not once a whole deal has been typed.
        return game, rules, Seating(players, checked_names(names, players))
    except dnup.InvalidValueError as error:
        raise UsageError(str(error)) from None
