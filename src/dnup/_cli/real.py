"""``dnup follow`` and ``dnup score``: the scripts that take down a seat's game, and a sheet."""

from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, cast

import dnup
from dnup._cli.arguments import NewSubcommand, UsageError, add_game, add_shared, number
from dnup._cli.desk import FIX, Desk
from dnup._cli.games.base import Ask, Question, Saved, Seating, SeatRecord, Sheet, Step, steps_of
from dnup._cli.narrator import Narrator
from dnup._cli.players import YOU
from dnup._cli.prompt import Command
from dnup._cli.saving import SEAT
from dnup._cli.words import Grid, Styled, tr
from dnup._core.words import spaced
from dnup.bots import SearchBot


def declare(new: NewSubcommand) -> None:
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
        add("--typed", nargs="+", metavar="ANSWER", help="answers to the first questions")
        add_shared(command, "--resume", "--language")
    add = follow.add_argument
    add("--seat", metavar="SEAT", help="your own, by number or name (default: the first)")
    add("--no-advice", action="store_true", help="show odds and advice only when asked")
    meaning = "the search for each piece of advice (default: the bot's own)"
    add("--playouts", type=number(int, 1, 10**9), metavar="N", help=meaning)


def _score(options: Namespace) -> None:
    Scorer(options, "scores").take_down()


def _follow(options: Namespace) -> None:
    Follower(options).take_down()


class Scorer(Desk[Sheet]):
    """Takes down how each round ended."""

    def step(self, value: Sheet | None, ask: Ask) -> Sheet:
        if value is None:
            return self._sheet(self.game.ask_options(self.seating, self.rules, ask), ())
        return cast("Sheet", self.game.ask_round(self.seating, value, ask))

    def step_back(self, value: Sheet) -> tuple[Sheet, Sequence[str]]:
        if not (rounds := [*self.game.engine.rows_of(value)]):
            return value, ()
        before = self._sheet(self.game.engine.options_of(value), rounds[:-1])
        return before, self.game.round_answers(self.seating, before, rounds[-1])

    def fixed(self, value: Sheet, text: str, ask: Ask) -> Sheet:
        rounds = [*self.game.engine.rows_of(value)]
        if text not in map(str, range(1, len(rounds) + 1)):
            raise dnup.ParseError(tr("give the number of a round on the sheet, as in fix 1"))
        before = self._sheet(self.game.engine.options_of(value), rounds[: int(text) - 1])
        sheet: Sheet = self.game.ask_round(self.seating, before, ask)
        for n, round in enumerate(rounds[int(text) :], int(text) + 1):
            try:
                sheet = sheet.add_round(*round)
            except dnup.InvalidValueError as error:
                cause = self.narrator.cause(error)
                why = tr("round {n} would then be impossible: {cause}", n=n, cause=cause)
                raise dnup.ParseError(why) from None
        return sheet

    def commands(self) -> list[Command]:
        meaning = tr("type a round again, and keep the later ones")
        return [Command("fix", meaning, self.fix, tr("ROUND")), *super().commands()]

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
        self.narrator.result(value)


class Follower(Desk[SeatRecord]):
    """Takes down the deals and moves that one seat sees, and advises it."""

    def __init__(self, options: Namespace) -> None:
        super().__init__(options, "seat")
        if isinstance(self.resumed, dnup.SeatRecord):
            self._seat = self.resumed.view.seat
        else:
            label = self.resumed.tags[SEAT] if self.resumed else options.seat
            try:
                self._seat = self.seating.seat(label) if label else 0
            except dnup.ParseError as error:
                raise UsageError(str(error)) from None
        if not self.seating.given:
            names = [YOU if seat == self._seat else "" for seat in range(self.seating.players)]
            self.narrator = Narrator(self.game, Seating(len(names), names).names)
        self._shown = Seating(self.seating.players, self.narrator.names)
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
        return record.with_deal(**deal)

    def _start(self, options: object, **keywords: object) -> SeatRecord:
        view = self.game.new_view(self.seating.players, options, seat=self._seat, **keywords)
        return dnup.SeatRecord(view, names=self.seating.given)

    def step_back(self, value: SeatRecord) -> tuple[SeatRecord, Sequence[str]]:
        if value.ending:
            return value.undo(), [self.narrator.sentence(value.ending)]
        if not value.moves:
            return value, ()
        answers = [self.game.move_answer(self._shown, steps_of(value)[-1])]
        if _is_just_dealt(value):
            answers += self.game.deal_answers(self.seating, value.view)
        return value.undo(), answers

    def stand_in(self) -> Saved | None:
        if not (self.stage.answers or self.file.path):
            return None
        seating, new = self.seating, self.game.engine.sheet
        sheet: Sheet = new(seating.players, rules=self.rules, names=seating.given)
        return sheet.with_tags({SEAT: seating.label(self._seat)})

    def tell(self, before: SeatRecord, after: SeatRecord) -> None:
        if len(after.moves) > len(before.moves):
            self.narrator.events(self._events, "  ")
        elif self.stage.typed.startswith(FIX):
            old, new = self._two_cards(self.stage.typed.removeprefix(FIX))
            self.screen.say(tr("The deal now has {new} for {old}.", old=old, new=new))

    def show(self, value: SeatRecord, *, is_asked_for: bool) -> None:
        has_choice = bool(value.view.legal_moves()) and not value.is_over
        if is_asked_for or has_choice or _is_just_dealt(value) or value.is_over:
            self.narrator.standing(value, value.view)
        if has_choice and not self.options.no_advice:
            self._odds()
            self._hint()

    def commands(self) -> list[Command]:
        return [
            Command("odds", tr("show the odds of the cards that you cannot see"), self._odds),
            Command("hint", tr("ask the search bot, which sees only what you see"), self._hint),
            Command("position", tr("write what you see on one line, to share"), self._position),
            Command("fix", tr("correct a card of this round's deal"), self.fix, tr("OLD NEW")),
            *super().commands(),
        ]

    def _odds(self) -> None:
        if not (record := self.stage.value) or record.awaits_deal or record.is_over:
            self.warn(tr("There are odds only while a round is played."))
        else:
            self.screen.show(self.game.odds(self._shown, record.view), "")

    def _hint(self) -> None:
        if not (record := self.stage.value) or record.is_over or not record.view.legal_moves():
            self.warn(tr("There is advice only on your turn."))
        else:
            searcher = SearchBot(playouts=self.options.playouts)
            liked = searcher.rank(record.view, Random(len(record.moves)))[:3]
            self.screen.show(self.narrator.advice(liked), "")

    def _position(self) -> None:
        if record := self.stage.value:
            self.screen.line(dnup.to_line(record.view))
        else:
            self.warn(tr("There is no position until the deal is typed."))

    def fixed(self, value: SeatRecord, text: str, ask: Ask) -> SeatRecord:
        """Correct the latest deal, and make the moves since then again."""
        old, new = self._two_cards(text)
        dealt = value
        while dealt.ending or not _is_just_dealt(dealt):
            dealt = dealt.undo()
        since, fixed = steps_of(value)[len(dealt.moves) :], self._redealt(dealt, old, new)
        if not fixed or (since and fixed.view.to_move != dealt.view.to_move):
            raise dnup.ParseError(tr("that changes who starts, so undo back to the deal"))
        misread = {old: new, _turned(old): _turned(new)}
        if new in spaced(self.game.deal_answers(self.seating, dealt.view)).split():
            misread[new] = old
        for step in since:
            fixed = self._again(fixed, step, misread)
        if (ending := value.ending) and not fixed.is_over:
            return fixed.end(ending.reason, seat=ending.seat)
        return fixed

    def _two_cards(self, text: str) -> list[str]:
        """Read each alone if it is one word, which may then be a bare colour of LUZ."""
        words, spelled = text.split(), self.game.spelled
        cards = [*map(spelled, words)] if len(words) == 2 else spelled(text).split()
        if len(cards) != 2:
            raise dnup.ParseError(tr("give the wrong card and then the right one"))
        return cards

    def _again(self, record: SeatRecord, step: Step, misread: Mapping[str, str]) -> SeatRecord:
        """Make a move again. If it no longer fits, it was typed with the misread card too."""
        words = self.game.move_answer(self._shown, step).split()
        told = self.narrator.sentence(step.events[0]).removesuffix(".")
        cause = tr("the turn would be another player's")
        is_played = not (record.awaits_deal or record.is_over)
        if is_played and record.view.to_move == step.before.to_move:
            for answer in words, [misread.get(word, word) for word in words]:
                try:
                    return self.step(record, Ask([spaced(answer)]))
                except dnup.InvalidValueError as error:
                    cause = self.narrator.cause(error)
        raise dnup.ParseError(
            tr("a later move ({move}) would then be impossible: {cause}", move=told, cause=cause)
        )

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


def _turned(card: str) -> str:
    """Return a card the other way up, if it has two values."""
    return "/".join(reversed(card.split("/")))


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
