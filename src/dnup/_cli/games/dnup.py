"""dnup in the terminal."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import dnup
from dnup._cli.games.base import Ask, Game, Label, Seating, SeatRecord, Step, check_size
from dnup._cli.words import Choices, Grid, Styled, percent, tr
from dnup._core.words import spaced
from dnup._games.dnup import DNUP

_Position: TypeAlias = dnup.State | dnup.View | dnup.PublicView

_ZONES = "ab"
_VALUES = range(1, 11)
_LONGEST_MENU = 36
_SHORT_CARD = re.compile(r"(?<![0-9/])(10|[1-9])(10|[1-9])(?![0-9/])")
_ADD = re.compile(r"(?:add|a|\+) ?([0-9/]+)(?: (?:to )?(.+))?")
_TAKE = re.compile(r"(?:take|t)(?: (?:from )?(.+)|([0-9].*))?")


class Dnup(Game[dnup.View, _Position, dnup.ScoreSheet]):
    engine, event, rules = DNUP, dnup.Event, dnup.Rules
    event_styles: ClassVar = {dnup.Discarded: "dim", dnup.WentOut: "bold", dnup.RoundEnded: "bold"}

    def pitch(self) -> str:
        return tr("shed your hand, with cards that turn into other cards")

    def how_to_play(self, players: int, rules: dnup.Rules) -> Sequence[str]:
        lines = [
            tr.plural(
                "Empty your hand. The first out scores 2 and the second 1; {count} point wins.",
                "Empty your hand. The first out scores 2 and the second 1; {count} points win.",
                rules.target_score,
            ),
            tr("A card has two values: 7/1 counts as a 7, and turned over it is 1/7, a 1."),
            tr(
                "On your turn your old set is discarded. Then play cards of one value as a set, "
                "add a card to another's set, take another's set, or rotate your hand."
            ),
            tr(
                "A set must be higher than any set of the same size on the table. The beaten set "
                "goes back to its owner's hand."
            ),
            tr("Cards turn over whenever they go from the table to a hand."),
        ]
        if rules.finish_round:
            lines.append(tr("The last round is played to its end."))
        zones = tr(
            "With two players, each has zones a and b and takes a turn in each, but for the first "
            "turn of a round. Aim at a zone like this: take 1b. The first out ends the round."
        )
        return [*lines, zones] if players == 2 else lines

    def card_styles(self) -> Sequence[tuple[str, str]]:
        return (r"\b\d+(?=/\d)", "bold cyan"), (r"(?<=\d)/\d+", "cyan")

    def heading(self, position: _Position) -> str:
        if position.players == 2:
            zone = _ZONES[position.zone]
            return tr("dnup, round {round}, zone {zone}", round=position.round, zone=zone)
        return tr("dnup, round {round}", round=position.round)

    def table(self, position: _Position) -> Grid:
        sets = {(lying.seat, lying.zone): spaced(lying.cards) for lying in position.table}
        rows: list[list[object]] = []
        for seat, size in enumerate(position.hand_sizes):
            shown = _shown(position, seat)
            lying = sets.get((seat, 0), "-")
            if position.players == 2:
                lying = f"a: {lying}\nb: {sets.get((seat, 1), '-')}"
            rows.append([lying, size, spaced([*shown, *"?" * (size - len(shown))]) or tr("out")])
        return Grid([tr("table"), tr("cards"), tr("hand")], rows)

    def examples(self) -> str:
        return tr("such as play 5/1 5/2, add 5/1 to 2, take 2, rotate")

    def menu(self, view: dnup.View, label: Label, *, in_full: bool) -> Sequence[object]:
        moves = self.numbered(view)
        shown = moves if in_full or len(moves) <= _LONGEST_MENU else _main_moves(moves, view)
        turned = spaced(sorted(card.rotated() for card in view.hand))
        parts: list[object] = [
            tr("Rotated, your hand would be {cards}", cards=turned),
            Choices({key: label(move) for key, move in shown.items()}),
        ]
        if more := len(moves) - len(shown):
            rest = tr.plural(
                "And {count:,} smaller play: type the cards, or moves for a list.",
                "And {count:,} smaller plays: type the cards, or moves for a list.",
                more,
            )
            parts.append(Styled(rest, "dim"))
        return parts

    def spelled_out(self, view: dnup.View, answer: str) -> str:
        return f"play {answer}" if re.match(r"[0-9]+ ?/", answer) else answer

    def ask_deal(self, seating: Seating, seat: int, round: int, options: Any, ask: Ask) -> Any:
        rules: dnup.Rules = options
        tip = tr("Type each card with its upper value first, in any order: 71 is 7/1.")
        hand = dnup.parse_cards(self.spelled(ask(tr("Round {n}, your cards", n=round), tip)))
        check_size(hand, len(rules.deck_for(seating.players)) // seating.players)
        has_star = rules.start_card in hand or rules.start_card.rotated() in hand
        starter = seat if has_star else (seat + 1) % seating.players
        # A slip in the hand is refused before anything more is asked.
        dnup.new_view(seating.players, seat=seat, hand=hand, starter=starter, rules=rules)
        if not has_star and seating.players > 2:
            starter = seating.seat(ask(tr("Round {n}, who has the star", n=round)))
            if starter == seat:
                raise dnup.ParseError(tr("your hand has no star, {card}", card=rules.start_card))
        return {"hand": hand, "starter": starter}

    def new_view(self, players: int, options: dnup.Rules, **keywords: Any) -> dnup.View:
        return dnup.new_view(players, rules=options, **keywords)

    def deal_answers(self, seating: Seating, view: dnup.View) -> list[str]:
        if view.starter is None or view.starter == view.seat or view.players == 2:
            return [spaced(view.hand)]
        return [spaced(view.hand), seating.label(view.starter)]

    def ask_move(self, seating: Seating, record: SeatRecord, ask: Ask) -> tuple[Any, Any]:
        view: dnup.View = record.view
        prompt = seating.names[view.to_move]
        if view.players == 2:
            prompt = tr("{name}, zone {zone}", name=prompt, zone=_ZONES[view.zone])
        text = " ".join(ask(prompt, is_move=True).lower().split())
        sets = [lying for lying in view.table if lying.seat != view.to_move]
        if found := _ADD.fullmatch(text):
            (card,) = dnup.parse_cards(self.spelled(found[1]))
            fitting = [lying for lying in sets if lying.value == card.up]
            return dnup.Add(card, *_ask_place(seating, view, fitting or sets, found[2], ask)), None
        if found := _TAKE.fullmatch(text):
            return dnup.Take(*_ask_place(seating, view, sets, found[1] or found[2], ask)), None
        if found := re.fullmatch(r"(?:play|p)? ?([0-9].*)", text):
            text = f"play {self.spelled(found[1])}"
        return record.parse_move("rotate" if text == "r" else text)

    def move_answer(self, seating: Seating, step: Step) -> str:
        match step.move:
            case dnup.Add(card, seat, zone):
                return f"add {card} to {_place(seating, seat, zone)}"
            case dnup.Take(seat, zone):
                return f"take {_place(seating, seat, zone)}"
        return str(step.move)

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

    def round_answers(
        self, seating: Seating, before: dnup.ScoreSheet, round: Sequence[int]
    ) -> list[str]:
        return [*map(seating.label, round)]

    def sheet_rows(self, sheet: dnup.ScoreSheet, index: int) -> Sequence[Sequence[object]]:
        return [["", *(points or "-" for points in sheet.points[index])]]


def _shown(position: _Position, seat: int) -> Sequence[dnup.Card]:
    if isinstance(position, dnup.State):
        return position.hands[seat]
    if isinstance(position, dnup.View) and seat == position.seat:
        return position.hand
    return position.known[seat]


def _main_moves(moves: Mapping[str, object], view: dnup.View) -> dict[str, object]:
    """Leave out the plays that are neither one card nor all the cards of a value."""
    values = [card.up for card in view.hand]
    return {
        key: move
        for key, move in moves.items()
        if not isinstance(move, dnup.Play) or len(move.cards) in (1, values.count(move.cards[0].up))
    }


def _ask_place(
    seating: Seating, view: dnup.View, sets: Sequence[dnup.TableSet], text: str | None, ask: Ask
) -> tuple[int, int]:
    """Return the seat and zone that a move aims at. What only one set fits goes without saying."""
    if text is None:
        if not sets:
            raise dnup.ParseError(tr("no other player has a set on the table"))
        if len(sets) == 1:
            return sets[0].seat, sets[0].zone
        choices = (f"{_place(seating, it.seat, it.zone)} ({spaced(it.cards)})" for it in sets)
        text = ask(tr("Which set: {choices}", choices=", ".join(choices))).lower()
    if view.players > 2:
        return seating.seat(text), 0
    if found := re.fullmatch(r"(?:([0-9]) ?|(.+) )?([ab])", text):
        owner = found[1] or found[2]
        return seating.seat(owner) if owner else 1 - view.to_move, _ZONES.index(found[3])
    if (seat := seating.seat(text)) == view.to_move:
        return seat, 0  # The rules say why not.
    return _ask_place(seating, view, sets, None, ask)


def _place(seating: Seating, seat: int, zone: int) -> str:
    """Return what to type for a seat's zone."""
    label = seating.label(seat)
    if seating.players > 2:
        return label
    return f"{label}{_ZONES[zone]}" if label == str(seat) else f"{label} {_ZONES[zone]}"
