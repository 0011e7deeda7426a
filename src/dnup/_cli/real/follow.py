"""``dnup follow``."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any, TypeAlias

import dnup
from dnup._cli.games import DEFAULT_GAME, GAMES, game_of
from dnup._cli.games.base import AnyGame
from dnup._cli.games.real.questions import Ask, asking
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.narrator import Narrator
from dnup._cli.parts import Grid
from dnup._cli.real.desk import Desk, check_resumed, new_seating
from dnup._cli.saving import load_as
from dnup._cli.seats import YOU, Seat
from dnup.bots import SearchBot

_Record: TypeAlias = dnup.SeatRecord[Any]


def run(options: Namespace) -> None:
    """Follow a new game or a saved one from one seat."""
    if options.resume:
        record: _Record = load_as(options.resume, dnup.SeatRecord, dnup.load_seat)
        check_resumed(options, game := game_of(record.view), "seat")
        seating = Seating(record.view.players, record.names)
        Follower(game, seating, record.view.seat, options).run(record)
    else:
        game = GAMES[options.game or DEFAULT_GAME]
        seating = new_seating(game, options)
        Follower(game, seating, seating.option(options.seat or "0"), options).run(None)


class Follower(Desk[_Record]):
    """Takes down the deals and moves that one seat sees, and advises it."""

    command, noun = "follow", "seat"

    def __init__(self, game: AnyGame, seating: Seating, seat: int, options: Namespace) -> None:
        super().__init__(game, seating, options)
        self._seat = seat
        self._events: Sequence[dnup.GameEvent] = ()
        """Those of the last move that was taken."""
        seats = [*map(Seat, seating.names)]
        if not seating.given:
            seats[seat] = Seat(YOU)
        self._narrator = Narrator(self.screen, game, seats)
        self._shown = Seating(seating.players, self._narrator.names)

    def step(self, value: _Record | None, ask: Ask) -> _Record:
        real, seating = self.real, self.seating
        if value is None:
            view = real.ask_view(seating, self._seat, ask)
            return dnup.SeatRecord(view, names=seating.given or None)
        if value.view.awaits_deal:
            return value.with_deal(**real.ask_deal(seating, value.view, value.view.round + 1, ask))
        move, shown = value.parse_move(real.ask_move(self._shown, value.view, ask))
        record, self._events = value.step(move, shown=shown)
        return record

    def retyped(self, value: _Record) -> tuple[_Record, Iterable[str]]:
        start = dnup.SeatRecord(value.start, names=value.names or None)
        return start, self._answers(value, self.real.deal_answers)

    def _answers(self, record: _Record, dealt: Callable[[Any], list[str]]) -> Iterator[str]:
        steps = zip(pairwise(record.views()), record.moves, record.events(), strict=True)
        for (before, after), move, events in steps:
            yield self.real.move_answer(before, move, events)
            if after.round != before.round:
                yield from dealt(after)

    def is_over(self, value: _Record) -> bool:
        return bool(value.view.is_over)

    def answers_in(self, line: str) -> list[str]:
        return self.real.moves_in(line) if self.stage.question.is_move else [line]

    def refusal(self, error: dnup.InvalidValueError) -> str:
        if isinstance(error, dnup.IllegalMoveError):
            return tr("That cannot be. {cause}", cause=self._narrator.sentence(error))
        return super().refusal(error)

    def arguments(self) -> list[str]:
        return [*super().arguments(), "--seat", str(self._seat)]

    def preferences(self) -> list[str]:
        playouts = ["--playouts", str(self.options.playouts)] if self.options.playouts else []
        return [*super().preferences(), *playouts, *["--no-advice"] * self.options.no_advice]

    def tell(self, before: _Record | None, after: _Record) -> None:
        if before and len(after.moves) > len(before.moves):
            self._narrator.events(self._events, "  ")

    def show(self, value: _Record, *, is_asked_for: bool) -> None:
        view = value.view
        has_choice = bool(view.legal_moves())
        is_just_dealt = not value.moves or value.undo().view.round != view.round
        if is_asked_for or has_choice or is_just_dealt or view.is_over:
            self._narrator.position(view)
        if has_choice and not self.options.no_advice:
            self._odds()
            self._hint()

    def commands(self) -> dict[str, tuple[str, Callable[[str], None]]]:
        return {
            "odds": (tr("show the odds of the cards that you cannot see"), lambda _: self._odds()),
            "hint": (
                tr("ask the search bot, which sees only what you see"),
                lambda _: self._hint(),
            ),
            "fix OLD NEW": (tr("correct a card of this round's deal"), self._fix),
            **super().commands(),
        }

    def _odds(self) -> None:
        record = self.stage.value
        if not record or record.view.awaits_deal or record.view.is_over:
            self.screen.say(tr("There are odds only while a round is played."), "yellow")
        else:
            self.screen.show(self.real.odds(self._shown, record.view), "")

    def _hint(self) -> None:
        record = self.stage.value
        if not record or not record.view.legal_moves():
            self.screen.say(tr("There is advice only on your turn."), "yellow")
            return
        searcher = SearchBot(playouts=self.options.playouts)
        rows = [
            [best.move, tr("about {percent:.0f}%", percent=best.value * 100)]
            for best in searcher.rank(record.view, Random(len(record.moves)))[:3]
        ]
        self.screen.show(Grid([tr("the search bot likes"), tr("chance to win the game")], rows), "")

    def _fix(self, text: str) -> None:
        """Correct the latest deal, and make the moves since then again."""
        try:
            if not (record := self.stage.value) or len(cards := text.split()) != 2:
                raise dnup.ParseError(
                    tr("once a deal is typed, give the wrong card and then the right one")
                )
            old, new = map(self.real.spelled, cards)
            start, answers = self._fixed(record, old, new)
            _, stage = self.stages(start, [*answers, *self.stage.answers])[-1]
        except dnup.InvalidValueError as error:
            self.screen.say(self.refusal(error), "yellow")
            return
        self.push(f"fix {text}", stage)
        self.screen.say(tr("The deal now has {new} for {old}.", old=old, new=new))
        self.look(is_asked_for=True)

    def _fixed(self, record: _Record, old: str, new: str) -> tuple[_Record, Iterable[str]]:
        real, start = self.real, record.start

        def dealt(view: Any) -> list[str]:
            answers = real.deal_answers(view)
            return _swapped(answers, old, new) if view.round == record.view.round else answers

        def redealt(answers: list[str]) -> Any:
            return real.redealt(start, real.ask_deal(self.seating, start, 1, asking(answers)))

        if start.round == record.view.round:
            if redealt(real.deal_answers(start)) != start:
                raise dnup.ParseError(tr("this record starts after the deal"))
            start = redealt(dealt(start))
        return dnup.SeatRecord(start, names=record.names or None), self._answers(record, dealt)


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
