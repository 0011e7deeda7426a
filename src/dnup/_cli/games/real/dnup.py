"""Typing in dnup."""

import re
from collections.abc import Iterator, Sequence

import dnup
from dnup._cli.games.real.base import Deal, RealGame, wrong_size
from dnup._cli.games.real.questions import Ask
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.parts import Grid, Styled, percent, spaced

_VALUES = range(1, 11)
_SHORT_CARD = re.compile(r"(?<![0-9/])(10|[1-9])(10|[1-9])(?![0-9/])")
_ADD = re.compile(r"(?:add|a|\+) ?([0-9/]+)(?: (?:to )?(.+))?")
_TAKE = re.compile(r"(?:take|t)(?: (?:from )?(.+)|([0-9].*))?")
_ZONES = "ab"


class RealDnup(RealGame[dnup.View, dnup.ScoreSheet]):
    def ask_view(self, seating: Seating, seat: int, ask: Ask) -> dnup.View:
        deal = self._ask_deal(seating, seat, dnup.Rules(), 1, ask)
        return dnup.new_view(seating.players, seat=seat, **deal)

    def ask_deal(self, seating: Seating, view: dnup.View, round: int, ask: Ask) -> Deal:
        return self._ask_deal(seating, view.seat, view.rules, round, ask)

    def _ask_deal(
        self, seating: Seating, seat: int, rules: dnup.Rules, round: int, ask: Ask
    ) -> Deal:
        tip = tr("Type each card with its upper value first, in any order: 71 is 7/1.")
        hand = dnup.parse_cards(self.spelled(ask(tr("Round {n}, your cards", n=round), tip)))
        if len(hand) != (size := len(rules.deck_for(seating.players)) // seating.players):
            raise wrong_size(size, len(hand))
        starter = seat if _has_star(hand, rules) else (seat + 1) % seating.players
        # A slip in the hand is refused before anything more is asked.
        dnup.new_view(seating.players, seat=seat, hand=hand, starter=starter, rules=rules)
        if starter != seat and seating.players > 2:
            starter = seating.seat(ask(tr("Round {n}, who has the star", n=round)))
            if starter == seat:
                raise dnup.ParseError(tr("your hand has no star, {card}", card=rules.start_card))
        return {"hand": hand, "starter": starter}

    def deal_answers(self, view: dnup.View) -> list[str]:
        is_plain = view.starter == view.seat or view.players == 2
        return [spaced(view.hand)] if is_plain else [spaced(view.hand), str(view.starter)]

    def redealt(self, view: dnup.View, deal: Deal) -> dnup.View:
        return dnup.new_view(
            view.players,
            seat=view.seat,
            scores=view.scores,
            round=view.round,
            rules=view.rules,
            **deal,
        )

    def ask_move(self, seating: Seating, view: dnup.View, ask: Ask) -> str:
        prompt = seating.names[view.to_move]
        if view.players == 2:
            prompt = tr("{name}, zone {zone}", name=prompt, zone=_ZONES[view.zone])
        text = " ".join(ask(prompt, is_move=True).lower().split())
        sets = [lying for lying in view.table if lying.seat != view.to_move]
        if found := _ADD.fullmatch(text):
            (card,) = dnup.parse_cards(self.spelled(found[1]))
            fitting = [lying for lying in sets if lying.value == card.up]
            return f"add {card} to {_ask_place(seating, view, fitting or sets, found[2], ask)}"
        if found := _TAKE.fullmatch(text):
            return f"take {_ask_place(seating, view, sets, found[1] or found[2], ask)}"
        if found := re.fullmatch(r"(?:play|p)? ?([0-9].*)", text):
            return f"play {self.spelled(found[1])}"
        return "rotate" if text == "r" else text

    def move_answer(self, view: dnup.View, move: object, events: Sequence[dnup.GameEvent]) -> str:
        if isinstance(move, dnup.Take | dnup.Add) and view.players == 2 and not move.zone:
            return f"{move}a"
        return str(move)

    def spelled(self, cards: str) -> str:
        return _SHORT_CARD.sub(r"\1/\2", cards)

    def keys(self) -> Sequence[tuple[str, str]]:
        return [
            ("71 72", tr("play 7/1 7/2")),
            ("a71", tr("add 7/1 to the set of 7s")),
            ("t, t bo, t1b", tr("take the only set, Bo's, or seat 1's in zone b")),
            ("r", tr("rotate")),
        ]

    def odds(self, seating: Seating, view: dnup.View) -> Grid:
        rows = []
        for seat in sorted(seating.starting_with(view.seat)[1:]):
            odds = [view.odds(seat, value) for value in _VALUES]
            for least in (1, 2) if view.hand_sizes[seat] else ():
                chances = (sum(p for count, p in each.items() if count >= least) for each in odds)
                name = Styled(seating.names[seat] if least == 1 else "")
                rows.append([name, f"{least}+", *map(percent, chances)])
        headings = [tr("odds in % of holding"), "", *map(str, _VALUES)]
        return Grid(headings, rows, first_width=24, figures=range(1, len(headings)))

    def ask_sheet(self, seating: Seating, ask: Ask) -> dnup.ScoreSheet:
        return dnup.ScoreSheet(seating.players, names=seating.given or None)

    def ask_round(self, seating: Seating, sheet: dnup.ScoreSheet, ask: Ask) -> dnup.ScoreSheet:
        tip = tr("Type a seat's number, or the start of a name.")
        text = ask(tr("Round {n}, out first", n=sheet.round), tip)
        try:
            first = seating.seat(text)
        except dnup.ParseError:
            if len(both := text.split("," if "," in text else None)) != 2:
                raise
            return sheet.add_round(*map(seating.seat, both))
        try:
            return sheet.add_round(first)
        except dnup.InvalidValueError:  # The round goes on.
            second = seating.seat(ask(tr("Round {n}, out second", n=sheet.round)))
        if second == first:
            raise dnup.ParseError(tr("nobody goes out twice in one round"))
        return sheet.add_round(first, second)

    def sheet_rows(self, sheet: dnup.ScoreSheet, index: int) -> Sequence[Sequence[object]]:
        return [["", *(points or "-" for points in sheet.points[index])]]

    def blank(self, sheet: dnup.ScoreSheet) -> dnup.ScoreSheet:
        return dnup.ScoreSheet(sheet.players, rules=sheet.rules, names=sheet.names or None)

    def round_answers(self, seating: Seating, sheet: dnup.ScoreSheet) -> Iterator[str]:
        return (str(seat) for out in sheet.outs for seat in out)


def _has_star(hand: Sequence[dnup.Card], rules: dnup.Rules) -> bool:
    return rules.start_card in hand or rules.start_card.rotated() in hand


def _ask_place(
    seating: Seating, view: dnup.View, sets: Sequence[dnup.TableSet], text: str | None, ask: Ask
) -> str:
    """Return the seat and zone that a move aims at. What only one set fits goes without saying."""
    if text is None:
        if not sets:
            raise dnup.ParseError(tr("no other player has a set on the table"))
        if len(sets) == 1:
            return _place(view, sets[0])
        choices = ", ".join(f"{_place(view, lying)} ({spaced(lying.cards)})" for lying in sets)
        text = ask(tr("Which set: {choices}", choices=choices)).lower()
    if view.players > 2:
        return str(seating.seat(text))
    if found := re.fullmatch(r"(?:([0-9]) ?|(.+) )?([ab])", text):
        owner = found[1] or found[2]
        return f"{seating.seat(owner) if owner else 1 - view.to_move}{found[3]}"
    if (seat := seating.seat(text)) == view.to_move:
        return str(seat)  # The rules say why not.
    return _ask_place(seating, view, sets, None, ask)


def _place(view: dnup.View, lying: dnup.TableSet) -> str:
    return f"{lying.seat}{_ZONES[lying.zone] if view.players == 2 else ''}"
