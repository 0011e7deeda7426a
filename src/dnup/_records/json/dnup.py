"""What JSON says only of dnup: the deck, positions and views, and the sets in events."""

from collections.abc import Collection, Mapping, Sequence

import attrs

from dnup._games.dnup import restore
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.moves import parse_cards
from dnup._games.dnup.options import Rules
from dnup._games.dnup.reports import Returned, Taken
from dnup._games.dnup.scoring import ScoreSheet
from dnup._games.dnup.state import PublicView, State, View
from dnup._records.document import at, parts, saved_options
from dnup._records.json.codec import (
    EVENT_RANGES,
    Codec,
    Data,
    Field,
    awaiting,
    awaits_deal,
    spelled,
)
from dnup._records.text.forms import saved_deck

_SET = ("seat", "zone", "cards", "value")


class DnupCodec(Codec):
    derived = ("is_over", "hand_sizes", "legal_moves")
    move_ranges: Mapping[str, tuple[int, int]] = {"zone": (0, 1)}
    event_ranges: Mapping[str, tuple[int, int]] = {**EVENT_RANGES, **move_ranges}
    properties: Mapping[type, Collection[str]] = {Taken: ["received"], Returned: ["received"]}

    def check_event(self, field: Field, arguments: Data) -> None:
        if "cards" in arguments and len({card.up for card in arguments["cards"]}) != 1:
            raise field.need("cards").fault("a set is one or more cards of one active value")
        super().check_event(field, arguments)

    def write(self, value: State | View | PublicView) -> Data:
        data: Data = {
            "players": value.players,
            **self.write_options(value),
            **self.attributes(value, "round", "to_move", "zone", "scores", "is_over", "winner"),
            **awaiting(value),
            "starter": value.starter,
            "fresh": restore.is_fresh(value),
            "table": [self.attributes(held, *_SET) for held in value.table],
            "discards": spelled(value.discards),
            "known": [*map(spelled, value.known)],
            "hand_sizes": [*value.hand_sizes],
        }
        if isinstance(value, State):
            data["hands"] = [*map(spelled, value.hands)]
        elif isinstance(value, View):
            data |= {"seat": value.seat, "hand": spelled(value.hand)}
            data["legal_moves"] = [*map(self.plain, value.legal_moves())]
        return data

    def read_position(self, field: Field, players: int) -> State:
        layout, hands = self._read_layout(field, players), self.read_hands(field, players)
        with at(field.path or "the position"):
            state = restore.position(layout, hands)
        discards = field.maybe("discards")
        if discards and tuple(sorted(map(low_up, discards.cards(parse_cards)))) != state.discards:
            raise discards.fault("these are not the deck's cards that are in no hand and no set")
        return state

    def read_view(self, field: Field, players: int, seat: int | None) -> View | PublicView:
        layout = attrs.evolve(self._read_layout(field, players), awaits_deal=awaits_deal(field))
        sizes = [size.integer(0, 60) for size in field.need("hand_sizes").each(players)]
        seen = [*(layout.known or [()] * players)]
        if seat is not None:
            seen[seat] = field.need("hand").cards(parse_cards)
            if len(seen[seat]) != sizes[seat]:
                raise field.need("hand").fault(f"hand_sizes gives seat {seat} {sizes[seat]} cards")
        discards = field.need("discards").cards(parse_cards)
        with at("the view"):
            hands = restore.fitting_hands(layout, seen, sizes, discards)
            state = restore.position(layout, hands)
        return state.public_view() if seat is None else state.view(seat)

    def read_sight(self, field: Field, view: View) -> Data:
        hand = field.only(["round", "hand", "starter"]).need("hand").cards(parse_cards)
        return {"hand": hand, "starter": field.need("starter").integer(0, view.players - 1)}

    def write_options(self, value: State | View | PublicView | ScoreSheet) -> Data:
        rules = value.rules
        data = self.attributes(rules, *(name for name in saved_options(rules) if name != "deck"))
        data |= {"deck": spelled(rules.deck_for(value.players)), "custom_deck": bool(rules.deck)}
        return {"rules": data}

    def read_options(self, field: Field, players: int) -> Rules:
        given = field.need("rules").only([*(part.name for part in parts(Rules)), "custom_deck"])
        cards, is_custom = given.need("deck").cards(parse_cards), given.need("custom_deck").flag()
        rules: Rules = self.read_fields(given, Rules, deck=saved_deck(cards, players, is_custom))
        with at(given.path):
            rules.deck_for(players)
        return rules

    def write_row(self, arguments: Sequence[int]) -> Data:
        return {"out": [*arguments]}

    def read_row(self, field: Field, players: int) -> list[int]:
        out = [seat.integer(0, players - 1) for seat in field.need("out").each()]
        if len(out) not in (1, 2):
            raise field.need("out").fault(f"one or two seats go out, not {len(out)}")
        return out

    def _read_layout(self, field: Field, players: int) -> restore.Arrangement:
        def seat(key: str) -> int | None:
            given = field.maybe(key)
            return given.integer(0, players - 1) if given else None

        known, fresh = field.maybe("known"), field.maybe("fresh")
        return restore.Arrangement(
            rules=self.read_options(field, players),
            round=field.need("round").integer(1),
            scores=[score.integer() for score in field.need("scores").each(players)],
            to_move=field.need("to_move").integer(0, players - 1),
            zone=_zone(field, players),
            starter=seat("starter"),
            table=_table(field.need("table"), players),
            known=[cards.cards(parse_cards) for cards in known.each(players)] if known else None,
            winner=seat("winner"),
            fresh=fresh.flag() if fresh else None,
        )


def _zone(field: Field, players: int) -> int:
    return field.need("zone").integer(0, 1 if players == 2 else 0)


def _table(field: Field, players: int) -> dict[tuple[int, int], tuple[Card, ...]]:
    table = {}
    for item in field.each():
        item.only(_SET)
        place = item.need("seat").integer(0, players - 1), _zone(item, players)
        if place in table:
            raise item.fault("an earlier set has the same seat and zone")
        table[place] = cards = item.need("cards").cards(parse_cards)
        if cards and (value := item.maybe("value")) and value.integer() != cards[0].up:
            raise value.fault(f"this contradicts the cards, which show {cards[0].up}")
    return table
