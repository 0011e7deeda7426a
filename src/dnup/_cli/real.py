"""``dnup follow`` and ``dnup score``: taking down a game at a real table, a question at a time.

A *script* is a plain function that asks its questions in order and returns the game one step on.
It is run again from its start for each answer, so a refused answer leaves nothing behind.
"""

import os
from abc import abstractmethod
from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, cast

import dnup
from dnup._cli.games import game_of
from dnup._cli.games.base import (
    AnyGame,
    Ask,
    Question,
    Saved,
    Seating,
    SeatRecord,
    Sheet,
    latest,
    steps_of,
)
from dnup._cli.narrator import Narrator, advice, open_screen
from dnup._cli.players import YOU
from dnup._cli.prompt import Command, Prompt
from dnup._cli.rules import add_game, check_settled, chosen_game, rules_in
from dnup._cli.saving import SaveFile, load_as
from dnup._cli.subcommand import CommandError, NewSubcommand, UsageError, number
from dnup._cli.words import Grid, Styled, add_language, tr
from dnup._core.names import checked_names, seats_named
from dnup.bots import SearchBot

SavedT = TypeVar("SavedT", bound=Saved)


def declare(new: NewSubcommand) -> None:
    """Add ``follow`` and ``score`` to the command line."""
    summary = "follow a real game from your seat, with odds and advice"
    follow = new("follow", _follow, summary, "luz --names Ada Bo Cy --seat Bo")
    score = new("score", _score, "keep the score of a real game", "luz --names Ada Bo Cy")
    for command in follow, score:
        add_game(command)
        add = command.add_argument
        add("--names", nargs="+", metavar="NAME", help="the players, in turn order")
        add("--players", type=int, metavar="N", help="their number, if you give no names")
        meaning = "save to this new file (default: a free name)"
        add("--save", type=Path, metavar="FILE", help=meaning)
        add("--resume", type=Path, metavar="FILE", help="go on with this game, and save to it")
        add("--typed", nargs="+", metavar="ANSWER", help="answers to the first questions")
        add_language(command)
    add = follow.add_argument
    add("--seat", metavar="SEAT", help="your own, by number or name (default: the first)")
    add("--no-advice", action="store_true", help="show odds and advice only when asked")
    meaning = "the search for each piece of advice (default: the bot's own)"
    add("--playouts", type=number(int, 1, 10**9), metavar="N", help=meaning)


def _score(options: Namespace) -> None:
    """Keep a new score sheet or a saved one."""
    sheet = options.resume and load_as(options.resume, Sheet, dnup.load_sheet)
    Scorer(*_table(options, sheet), options).take_down(sheet)


def _follow(options: Namespace) -> None:
    """Follow a new game or a saved one from one seat."""
    record = options.resume and load_as(options.resume, dnup.SeatRecord, dnup.load_seat)
    game, seating = _table(options, record, "seat")
    try:
        seat = record.view.seat if record else seating.seat(options.seat or seating.label(0))
    except dnup.ParseError as error:
        raise UsageError(str(error)) from None
    Follower(game, seating, seat, options).take_down(record)


def _table(options: Namespace, resumed: Saved | None, *own: str) -> tuple[AnyGame, Seating]:
    """Return the game and its players, from a file or else from the options."""
    if resumed:
        check_settled(game_of(resumed), options, "resume", "names", "players", *own)
        return game_of(resumed), Seating(latest(resumed).players, resumed.names)
    names = options.names or ()
    game = chosen_game(options.game, names)
    players = len(names) if options.players is None else options.players
    if not names and options.players is None:
        raise UsageError("say who plays, in turn order: --names Ada Bo Cy, or --players 3")
    if names and len(names) != players:
        raise UsageError(f"--players says {players}, but --names has {len(names)}")
    rules_in(game, options, players)
    if any(len(seats_named(name, names)) > 1 for name in names):
        raise UsageError("two players have the same name: give each a name of their own")
    try:  # Now, and not once a whole deal has been typed.
        return game, Seating(players, checked_names(names, players))
    except dnup.InvalidValueError as error:
        raise UsageError(str(error)) from None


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

    def __init__(
        self, game: AnyGame, seating: Seating, names: Sequence[str], options: Namespace, noun: str
    ) -> None:
        """``names`` are those to show, and ``noun`` is what a new file is called after its game."""
        super().__init__(
            Narrator(open_screen(), game, names), SaveFile(f"{game.engine.name}-{noun}")
        )
        self.game, self.seating, self.options = game, seating, options
        self.rules = rules_in(game, options, seating.players)
        self.stages: list[Stage[SavedT]] = []
        self._taken_back: dict[str, str] = {}
        """Answers by their prompts, so that an undo never means typing a hand again."""
        self._tips: set[Grid | Styled] = set()

    @abstractmethod
    def step(self, value: SavedT | None, ask: Ask) -> SavedT:
        """Ask for the next step of an unfinished game, and return the game with it."""

    @abstractmethod
    def step_back(self, value: SavedT) -> tuple[SavedT, Sequence[str]]:
        """Return an earlier game and the answers from there, or at its start this one and none."""

    @abstractmethod
    def show(self, value: SavedT, *, is_asked_for: bool) -> None:
        """Show how the game stands, if that is asked for or worth a look."""

    def tell(self, before: SavedT, after: SavedT) -> None:
        """Say what a step brought, if the next look does not."""

    def arguments(self) -> list[str]:
        """Return the arguments that start this game anew."""
        names, wanted = self.seating.given, self.file.wanted
        who = ["--names", *names] if names else ["--players", str(self.seating.players)]
        return [self.game.engine.name, *who, *([f"--save={wanted}"] if wanted else [])]

    def preferences(self) -> list[str]:
        """Return the options of this run that no file holds."""
        return ["--language", self.options.language] if self.options.language else []

    def take_down(self, resumed: SavedT | None) -> None:
        """Take down a new game or a saved one."""
        if (path := self.options.save) and os.path.lexists(path):
            raise CommandError(f"{path} already exists: choose another name")
        if path and not path.parent.is_dir():
            raise CommandError(f"{path}: there is no folder {path.parent}")
        self.file.wanted = path
        if resumed:
            self.file.resume(resumed, self.options.resume)
        self.stages = self.stages_from(resumed, ())
        self.run()

    @property
    def stage(self) -> Stage[SavedT]:
        """How far the typing has got."""
        return self.stages[-1]

    @property
    def saved(self) -> SavedT | None:
        return self.stage.value

    def talk(self) -> None:
        self.screen.say(tr("At any prompt, you can type undo, table, help or quit."), "dim")
        self._enter(self.options.typed or ())
        self.look(is_asked_for=True)
        while True:
            self.autosave()
            _, value, _, question = self.stage
            if question.is_move:
                keys = tuple(self.game.keys())
                self._tip(Grid(("", ""), keys, dim=range(len(keys))))
            if question.tip:
                self._tip(Styled(question.tip, "dim"))
            if earlier := self._taken_back.get(question.prompt, ""):
                tip = tr("Press Enter for the same again: {answer}", answer=earlier)
                self.screen.say(tip, "dim")
            line = self.screen.ask(f"{question.prompt}>") or earlier
            if not line and value and latest(value).is_over:
                return
            if line and not self.obey(line):
                self._enter(self.game.moves_in(line) if question.is_move else [line])
                if self.saved is not value:
                    self.autosave()
                    self.look(is_asked_for=False)

    def commands(self) -> list[Command]:
        return [
            Command("undo", tr("take back the last thing typed; u will do"), self._undo, ["u"]),
            Command("table", tr("show how the game stands"), partial(self.look, is_asked_for=True)),
            Command("save FILE", tr("save to this new file from now on"), self.save),
            Command("help", tr("show this list"), self._help, ["?"]),
        ]

    def saved_to(self, path: Path) -> str:
        return tr("Saving to {file} after every entry.", file=path)

    def farewell(self, file: str | None) -> None:
        """A file holds only whole steps, so the command to go on holds the rest."""
        _, value, answers, _ = self.stage
        if value and latest(value).is_over:
            self.screen.say(tr("The game is saved in {file}.", file=self.file.path))
        elif value or answers:
            start = ["--resume", file] if file and value else self.arguments()
            typed = ["--typed", *answers] if answers else []
            words = [self.options.command, *start, *self.preferences(), *typed]
            self.screen.command(tr("To go on from here:"), *words)

    def look(self, *, is_asked_for: bool) -> None:
        """Show the game, once there is one."""
        if value := self.saved:
            self.show(value, is_asked_for=is_asked_for)

    def refuse(self, error: dnup.InvalidValueError) -> None:
        """Say why an answer cannot be."""
        if isinstance(error, dnup.IllegalMoveError):
            self.warn(tr("That cannot be. {cause}", cause=self.narrator.sentence(error)))
        else:
            self.warn(tr("Not entered: {cause}.", cause=error))

    def stages_from(self, start: SavedT | None, answers: Iterable[str]) -> list[Stage[SavedT]]:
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
                if value and latest(value).is_over:
                    Ask(answers)(tr("Press Enter to leave, or type undo"))
                    raise dnup.ParseError(tr("the game is over"))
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
                self.refuse(error)
                if len(answers) > 1:
                    self.warn(tr("Left out: {answers}", answers=" ".join(answers[index:])))
                if before.question.is_move:
                    tip = tr("If a card of the deal was mistyped, fix OLD NEW corrects it.")
                    self._tip(Styled(tip, "dim"))
                return
            self._taken_back.pop(before.question.prompt, None)
            if before.value and self.saved:
                self.tell(before.value, self.saved)

    def _undo(self) -> None:
        if len(self.stages) == 1 and self.saved:  # A resumed game is taken apart only as needed.
            self.stages = self.stages_from(*self.step_back(self.saved))
        if len(self.stages) == 1:
            self.warn(tr("There is nothing to undo."))
            return
        typed, value, answers, _ = self.stages.pop()
        # A move that took a second question goes back whole.
        if not answers and self._stage_of(self.saved, ()).question.is_move:
            while self.stage.answers:
                typed = f"{self.stages.pop().typed} {typed}"
        question = self.stage.question
        if not question.is_move and not typed.startswith("fix "):
            self._taken_back[question.prompt] = typed
        self.screen.say(tr("Took back: {answer}", answer=f"{question.prompt}> {typed}"))
        if self.saved is not value:
            self.look(is_asked_for=False)

    def _tip(self, part: Grid | Styled) -> None:
        """Show something the first time only, and again after ``help``."""
        if part not in self._tips:
            self._tips.add(part)
            self.screen.show(part)

    def _help(self) -> None:
        self.help()
        self._tips.clear()


class Scorer(Desk[Sheet]):
    """Takes down how each round ended."""

    def __init__(self, game: AnyGame, seating: Seating, options: Namespace) -> None:
        super().__init__(game, seating, seating.names, options, "scores")

    def step(self, value: Sheet | None, ask: Ask) -> Sheet:
        if value is None:
            return self._sheet(self.game.ask_options(self.seating, self.rules, ask), ())
        sheet: Sheet = self.game.ask_round(self.seating, value, ask)
        return sheet

    def step_back(self, value: Sheet) -> tuple[Sheet, Sequence[str]]:
        if not (rounds := [*self.game.engine.rows_of(value)]):
            return value, ()
        before = self._sheet(self.game.engine.options_of(value), rounds[:-1])
        return before, self.game.round_answers(self.seating, before, rounds[-1])

    def _sheet(self, options: object, rounds: Iterable[Sequence[Any]]) -> Sheet:
        sheet: Sheet = self.game.engine.new_sheet(self.seating.players, options, self.seating.given)
        for round in rounds:
            sheet = sheet.add_round(*round)
        return sheet

    def show(self, value: Sheet, *, is_asked_for: bool) -> None:
        names = [Styled(self.screen.safe(name)) for name in self.seating.names]
        rows: list[Sequence[object]] = [["", "", *names]]
        for index in range(len(value.points)):
            first, *further = self.game.sheet_rows(value, index)
            rows += [[index + 1, *first], *(["", *row] for row in further)]
        rows.append([tr("total"), "", *(Styled(str(score), "bold") for score in value.scores)])
        self.screen.show("", Grid([""] * len(rows[0]), rows), "")
        if value.winner is not None:
            self.screen.say(tr("{winner} has won", winner=self.seating.names[value.winner]), "bold")


class Follower(Desk[SeatRecord]):
    """Takes down the deals and moves that one seat sees, and advises it."""

    def __init__(self, game: AnyGame, seating: Seating, seat: int, options: Namespace) -> None:
        names = [*seating.names]
        if not seating.given:
            names[seat] = YOU
        super().__init__(game, seating, names, options, "seat")
        self._seat, self._shown = seat, Seating(seating.players, self.narrator.names)
        self._events: Sequence[dnup.GameEvent] = ()
        """Those of the last move that was taken."""

    def step(self, value: SeatRecord | None, ask: Ask) -> SeatRecord:
        game, seating = self.game, self.seating
        if value is None:
            options = game.ask_options(seating, self.rules, ask)
            return self._start(options, **game.ask_deal(seating, self._seat, 1, options, ask))
        if (view := value.view).awaits_deal:
            return self._dealt(value, view.round + 1, ask)
        move, shown = game.ask_move(self._shown, value, ask)
        record, self._events = value.step(move, shown=shown)
        return cast("SeatRecord", record)

    def _dealt(self, record: SeatRecord, round: int, ask: Ask) -> SeatRecord:
        """Ask for the deal of a round that is due, or that has had no move yet."""
        view, options = record.view, self.game.engine.options_of(record.view)
        deal = self.game.ask_deal(self.seating, self._seat, round, options, ask)
        if round == view.round and not record.moves:
            return self._start(options, scores=view.scores, round=round, **deal)
        dealt: SeatRecord = record.with_deal(**deal)
        return dealt

    def _start(self, options: object, **keywords: object) -> SeatRecord:
        view = self.game.new_view(self.seating.players, options, seat=self._seat, **keywords)
        return dnup.SeatRecord(view, names=self.seating.given)

    def step_back(self, value: SeatRecord) -> tuple[SeatRecord, Sequence[str]]:
        if not value.moves:
            return value, ()
        answers = [self.game.move_answer(self._shown, steps_of(value)[-1])]
        if _is_just_dealt(value):
            answers += self.game.deal_answers(self.seating, value.view)
        return value.undo(), answers

    def arguments(self) -> list[str]:
        return [*super().arguments(), "--seat", self.seating.label(self._seat)]

    def preferences(self) -> list[str]:
        playouts = ["--playouts", str(self.options.playouts)] if self.options.playouts else []
        return [*super().preferences(), *playouts, *["--no-advice"] * self.options.no_advice]

    def tell(self, before: SeatRecord, after: SeatRecord) -> None:
        if len(after.moves) > len(before.moves):
            self.narrator.events(self._events, "  ")

    def show(self, value: SeatRecord, *, is_asked_for: bool) -> None:
        has_choice = bool(value.view.legal_moves())
        if is_asked_for or has_choice or _is_just_dealt(value) or value.view.is_over:
            self.narrator.position(value.view)
        if has_choice and not self.options.no_advice:
            self._odds()
            self._hint()

    def commands(self) -> list[Command]:
        return [
            Command("odds", tr("show the odds of the cards that you cannot see"), self._odds),
            Command("hint", tr("ask the search bot, which sees only what you see"), self._hint),
            Command("fix OLD NEW", tr("correct a card of this round's deal"), self._fix),
            *super().commands(),
        ]

    def _odds(self) -> None:
        if not (record := self.saved) or record.view.awaits_deal or record.view.is_over:
            self.warn(tr("There are odds only while a round is played."))
        else:
            self.screen.show(self.game.odds(self._shown, record.view), "")

    def _hint(self) -> None:
        if not (record := self.saved) or not record.view.legal_moves():
            self.warn(tr("There is advice only on your turn."))
        else:
            searcher = SearchBot(playouts=self.options.playouts)
            self.screen.show(advice(searcher, record.view, Random(len(record.moves))), "")

    def _fix(self, text: str) -> None:
        """Correct the latest deal, and make the moves since then again."""
        try:
            if not (record := self.saved) or len(cards := text.split()) != 2:
                raise dnup.ParseError(
                    tr("once a deal is typed, give the wrong card and then the right one")
                )
            old, new = map(self.game.spelled, cards)
            dealt = record
            while not _is_just_dealt(dealt):
                dealt = dealt.undo()
            since = steps_of(record)[len(dealt.moves) :]
            moves = [self.game.move_answer(self._shown, step) for step in since]
            fixed = self._redealt(dealt, old, new)
            if not fixed or (moves and fixed.view.to_move != dealt.view.to_move):
                raise dnup.ParseError(tr("that changes who starts, so undo back to the deal"))
            stage = self.stages_from(fixed, [*moves, *self.stage.answers])[-1]
        except dnup.InvalidValueError as error:
            self.refuse(error)
            return
        self.stages.append(stage._replace(typed=f"fix {text}"))
        self.screen.say(tr("The deal now has {new} for {old}.", old=old, new=new))
        self.look(is_asked_for=True)

    def _redealt(self, record: SeatRecord, old: str, new: str) -> SeatRecord | None:
        """Return a record that is just dealt with another card, unless that raises a question."""
        answers, round = self.game.deal_answers(self.seating, record.view), record.view.round
        try:
            if self._dealt(record, round, Ask(answers)).view != record.view:
                raise dnup.ParseError(tr("this record starts after the deal"))
            return self._dealt(record, round, Ask(_swapped(answers, old, new)))
        except Question:  # A hand has lost its star, say.
            return None


def _is_just_dealt(record: SeatRecord) -> bool:
    return not record.moves or bool(record.undo().view.round != record.view.round)


def _swapped(answers: list[str], old: str, new: str) -> list[str]:
    """Put one card in another's place. If another hand has it, the two change hands."""
    hands = [answer.split() for answer in answers]
    holder = next((hand for hand in hands if old in hand), None)
    if holder is None:
        dealt = "; ".join(answers)
        raise dnup.ParseError(tr("there is no {card} in the deal: {deal}", card=old, deal=dealt))
    for hand in hands:
        if hand is not holder and new in hand:
            hand[hand.index(new)] = old
    holder[holder.index(old)] = new
    return [*map(" ".join, hands)]
