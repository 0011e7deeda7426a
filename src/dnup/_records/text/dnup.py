"""What the text form says only of dnup: the deck, positions, the starter, and who went out."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import attrs

from dnup._core import checks
from dnup._core.names import seats_named
from dnup._core.words import spaced
from dnup._games.dnup import restore, scoring
from dnup._games.dnup.cards import PUBLISHED_DECKS, Card, low_up
from dnup._games.dnup.moves import ZONE_LETTERS, Move, parse_cards, parse_move, read_place
from dnup._games.dnup.options import Rules
from dnup._games.dnup.scoring import ScoreSheet
from dnup._games.dnup.start import new_view
from dnup._games.dnup.state import State, View
from dnup._records.document import at, fault
from dnup._records.text.form import Form, hand_lines
from dnup._records.text.lines import Line
from dnup._records.text.sheet import Block, Sheet

_parse_move = lru_cache(maxsize=1024)(parse_move)


_THEN = re.compile("[,;]? (?:and then|then|and|&|et|und) | ?[,;] ?")


def saved_deck(cards: tuple[Card, ...], players: int, is_custom: bool) -> tuple[Card, ...] | None:
    """Return ``Rules.deck`` for a saved list. If it is not today's published deck, it wins."""
    is_published = tuple(sorted(map(low_up, cards))) == PUBLISHED_DECKS[players]
    return None if is_published and not is_custom else cards


class DnupForm(Form):
    example = "7/1"
    example_round = "out Ada, Bo"
    always_saved = 3  # Those that version 1 began with.
    other_settings = ("deck", "published deck", "to move", "starter", "fresh", "winner", "discards")
    seat_settings = ("discards",)
    placed_settings = ("known", "table")

    def starts_with_card(self, text: str) -> bool:
        return bool(re.match("[0-9]+ ?/", text))

    def starts_with_back(self, text: str) -> bool:
        return text.startswith("?")

    def claims(self, text: str) -> bool:
        return "/" in text

    def write_options(self, start: State | View | ScoreSheet) -> list[str]:
        key = "deck" if start.rules.deck else "published deck"
        return [
            *super().write_options(start),
            f"{key}: {spaced(start.rules.deck_for(start.players))}",
        ]

    def write_position(self, start: State | View) -> list[str]:
        def place(seat: int, zone: int) -> str:
            return f"{seat}{ZONE_LETTERS[zone] if start.players == 2 else ''}"

        hands: Sequence[Sequence[object]]
        if isinstance(start, State):
            hands, discards = start.hands, ""
        else:
            seen = [start.hand if n == start.seat else cards for n, cards in enumerate(start.known)]
            hands = [
                [*cards, *"?" * (start.hand_sizes[n] - len(cards))] for n, cards in enumerate(seen)
            ]
            discards = spaced(start.discards)
        return [
            *hand_lines(enumerate(hands)),
            *(f"known {seat}: {spaced(cards)}" for seat, cards in enumerate(start.known) if cards),
            *(f"table {place(held.seat, held.zone)}: {spaced(held.cards)}" for held in start.table),
            *([f"discards: {discards}"] if discards else []),
            f"to move: {place(start.to_move, start.zone)}",
            *([] if start.starter is None else [f"starter: {start.starter}"]),
            *([] if start.winner is None else [f"winner: {start.winner}"]),
            # Rotates can bring a round back to the look of one just dealt.
            *(["fresh: no"] if not (start.table or start.discards or any(start.known)) else []),
        ]

    def read_options(self, sheet: Sheet, players: int, round: int) -> Rules:
        values, place = self.take_plain_options(sheet)
        custom, published = sheet.take("deck"), sheet.take("published deck")
        if custom and published:
            raise custom.fault(f"there is another deck on {published.place}")
        if line := custom or published:
            values["deck"] = saved_deck(line.cards(parse_cards), players, is_custom=line is custom)
            place = line.place
        with at(place):
            rules = Rules(**values)
            rules.deck_for(players)
        return rules

    def read_position(
        self,
        sheet: Sheet,
        block: Block,
        players: int,
        options: Rules,
        round: int,
        scores: Any,
        seat: int | None = None,
    ) -> State | View:
        def cards(key: str) -> tuple[Card, ...]:
            line = sheet.take(key)
            return line.cards(parse_cards) if line else ()

        def named(key: str) -> int | None:
            line = sheet.take(key)
            return sheet.seat(line.text, line, players) if line else None

        if block.round not in (None, round):
            raise block.line.fault(f"a position has no number; write 'start round: {block.round}'")
        zones = [(0, ""), (1, "b")] if players == 2 else [(0, "")]
        sets = {(s, z): cards(f"table {s}{b}") for s in range(players) for z, b in zones}
        mover, fresh = sheet.take("to move"), sheet.take("fresh")
        to_move = zone = 0
        if mover:
            with at(mover.place):
                to_move, zone = read_place(mover.text, sheet.names_by_seat(players))
                checks.integer(to_move, "the seat to move", 0, players - 1)
        layout = restore.Arrangement(
            rules=options,
            round=round,
            scores=scores,
            to_move=to_move,
            zone=zone,
            starter=named("starter"),
            table={place: held for place, held in sets.items() if held},
            known=[cards(f"known {other}") for other in range(players)],
            winner=named("winner"),
            fresh=fresh.flag("fresh") if fresh else None,
        )
        lines = sheet.hands(block, players)
        if seat is not None:
            discards = cards("discards")
            with at(block.line.place):
                return _seen_position(layout, lines, discards, seat)
        hands = [line.cards(parse_cards) for line in lines]
        with at(block.line.place):
            return restore.position(layout, hands)

    def why_unused(self, key: str, sheet: Sheet) -> str:
        if not key.startswith((*self.other_settings, *self.placed_settings)):
            return super().why_unused(key, sheet)
        if sheet.position():
            return f"{key!r} names a seat or zone that this game does not have"
        return f"{key!r} belongs under a 'position:' heading, and there is none"

    def read_move(self, state: State, text: str, names: tuple[str, ...]) -> Move:
        # Only short texts are kept, so that a bad file cannot leave much behind.
        return (_parse_move if len(text) < 100 else parse_move)(text, names)

    def unwound_view(self, view: View) -> tuple[View, Sequence[Any]] | None:
        return (view, ()) if restore.is_fresh(view) else None

    def write_sight(self, view: View) -> list[str]:
        return [*hand_lines([(view.seat, view.hand)]), f"starter: {view.starter}"]

    def read_sight(
        self, sheet: Sheet, block: Block, players: int, seat: int, options: Rules, mover: int | None
    ) -> dict[str, Any]:
        lines = [line for line in block.hands if line.text.strip("? ,")]
        if not lines:
            raise fault(block.place, f"this deal has no hand for seat {seat}")
        for line in lines:
            is_own = (
                line.label in ("", "hand", "my hand")
                or sheet.seat(line.label, line, players) == seat
            )
            if line is not lines[0] or not is_own:
                raise line.fault(
                    f"seat {seat} sees only its own hand, which stands on one line; a move has a "
                    "word like 'play'"
                )
        hand = lines[0].cards(parse_cards)
        if given := block.starter or sheet.take("starter"):
            mover = sheet.seat(given.text, given, players)
        elif options.start_card in map(low_up, hand):
            mover = seat
        elif players == 2:
            mover = 1 - seat
        return {"hand": hand, "starter": mover}

    def new_view(self, players: int, options: Rules, **keywords: Any) -> View:
        return new_view(players, rules=options, **keywords)

    def new_sheet(self, players: int, options: Rules, names: Sequence[str]) -> ScoreSheet:
        return ScoreSheet(players, rules=options, names=names)

    def write_round(self, scores: ScoreSheet, index: int) -> str:
        return f"out {', '.join(map(str, scores.outs[index]))}"

    def read_round(self, sheet: Sheet, line: Line, players: int) -> list[int]:
        names = sheet.names_by_seat(players)
        labels = _THEN.split(line.text)
        if not seats_named(labels[0], names):  # A name may start with "out" too.
            labels = _THEN.split(re.sub("^out[ :,]+", "", line.text))
        if len(labels) == 1 and not seats_named(labels[0], names):
            labels = re.findall("(?:seat )?[^ ]+", labels[0])
        if len(labels) > 2:
            raise line.fault(f"a round lists who went out, in order, like '{self.example_round}'")
        return [sheet.seat(label, line, players) for label in labels]


def _seen_position(
    layout: restore.Arrangement, lines: list[Line], discards: Sequence[Card], seat: int
) -> View:
    """Return a seat's view of a position, in which ``?`` is a card that it cannot see."""
    seen = [line._replace(text=line.text.replace("?", " ")).cards(parse_cards) for line in lines]
    sizes = [len(cards) + line.text.count("?") for cards, line in zip(seen, lines, strict=True)]
    if sizes[seat] != len(seen[seat]):
        raise lines[seat].fault(f"seat {seat} sees all of its own cards, so none can be '?'")
    known = [*(layout.known or ())]
    for other, cards in enumerate(seen):
        if other != seat:
            if known[other] and cards and sorted(known[other]) != sorted(cards):
                raise lines[other].fault(f"these are not the cards of 'known {other}'")
            seen[other] = known[other] = cards or tuple(known[other])
    out = [other for other, size in enumerate(sizes) if not size]
    awaits_deal = layout.winner is None and scoring.is_played_out(len(sizes), out)
    layout = attrs.evolve(layout, known=known, awaits_deal=awaits_deal)
    return restore.position(layout, restore.fitting_hands(layout, seen, sizes, discards)).view(seat)
