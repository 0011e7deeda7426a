"""What the text form says only of dnup: the deck, and a position in mid-round."""

import re
from functools import lru_cache
from typing import Any

from dnup._core import checks
from dnup._core.words import spaced
from dnup._games.dnup import restore
from dnup._games.dnup.cards import PUBLISHED_DECKS, Card, low_up
from dnup._games.dnup.moves import ZONE_LETTERS, Move
from dnup._games.dnup.notation import parse_cards, parse_move, read_place
from dnup._games.dnup.options import Rules
from dnup._games.dnup.state import State
from dnup._records.places import at
from dnup._records.text.form import Form
from dnup._records.text.sheet import Block, Sheet

_parse_move = lru_cache(maxsize=1024)(parse_move)


def saved_deck(cards: tuple[Card, ...], players: int, is_custom: bool) -> tuple[Card, ...] | None:
    """Return ``Rules.deck`` for a saved list. If it is not today's published deck, it wins."""
    is_published = tuple(sorted(map(low_up, cards))) == PUBLISHED_DECKS[players]
    return None if is_published and not is_custom else cards


class DnupForm(Form):
    always_saved = 3  # Those that version 1 began with.
    other_settings = ("deck", "published deck", "to move", "starter", "fresh", "winner")
    placed_settings = ("known", "table")

    def starts_with_card(self, text: str) -> bool:
        return bool(re.match("[0-9]+ ?/", text))

    def claims(self, text: str) -> bool:
        return "/" in text

    def write_options(self, start: State) -> list[str]:
        key = "deck" if start.rules.deck else "published deck"
        return [
            *super().write_options(start),
            f"{key}: {spaced(start.rules.deck_for(start.players))}",
        ]

    def write_position(self, start: State) -> list[str]:
        def place(seat: int, zone: int) -> str:
            return f"{seat}{ZONE_LETTERS[zone] if start.players == 2 else ''}"

        return [
            *(f"known {seat}: {spaced(cards)}" for seat, cards in enumerate(start.known) if cards),
            *(f"table {place(held.seat, held.zone)}: {spaced(held.cards)}" for held in start.table),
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
        self, sheet: Sheet, block: Block, players: int, options: Rules, round: int, scores: Any
    ) -> State:
        def cards(key: str) -> tuple[Card, ...]:
            line = sheet.take(key)
            return line.cards(parse_cards) if line else ()

        def seat(key: str) -> int | None:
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
        layout = restore.Layout(
            rules=options,
            round=round,
            scores=scores,
            to_move=to_move,
            zone=zone,
            starter=seat("starter"),
            table={place: held for place, held in sets.items() if held},
            known=[cards(f"known {other}") for other in range(players)],
            winner=seat("winner"),
            fresh=fresh.flag("fresh") if fresh else None,
        )
        hands = [line.cards(parse_cards) for line in sheet.hands(block, players)]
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
