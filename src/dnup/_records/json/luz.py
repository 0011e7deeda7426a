"""What JSON says only of LUZ: its options, positions and views."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from dnup._games.luz import restore
from dnup._games.luz.cards import DEFAULT_RULES, HAND_SIZE, Card, Color, Options, Rules
from dnup._games.luz.moves import Bet, parse_cards
from dnup._games.luz.reports import Played
from dnup._games.luz.scoring import ScoreSheet
from dnup._games.luz.state import PublicView, State, View
from dnup._records.document import at, parts
from dnup._records.json.codec import (
    ANY_NUMBER,
    EVENT_RANGES,
    Codec,
    Data,
    Field,
    awaiting,
    awaits_deal,
    spelled,
)

_COLORS = {str(color): color for color in Color}


class LuzCodec(Codec):
    derived = (
        *("to_move", "scores", "is_over", "winner", "leader", "tricks_won", "trick", "colors"),
        *("hand", "legal_moves"),
    )
    advice = ("hand", "legal_moves")
    optional = ("rules", "played_before")
    by_seat = ("cards", "scores", "bets", "tricks_won", "points")
    event_ranges: Mapping[str, tuple[int, int]] = {
        **EVENT_RANGES,
        "position": (0, HAND_SIZE - 1),
        "tricks_won": (0, HAND_SIZE),
    }

    def write(self, value: State | View | PublicView) -> Data:
        data: Data = {
            **self.attributes(value, "players", "round", "to_move", "scores", "is_over", "winner"),
            **awaiting(value),
            **self.write_options(value),
            **self.attributes(value, "leader", "bets", "tricks_won", "trick"),
            "played": [
                {"seat": play.seat, "card": str(play.card), "position": play.position}
                for play in value.played
            ],
            "colors": [*map(spelled, value.colors)],
        }
        if value.played_before:
            data["played_before"] = spelled(value.played_before)
        if isinstance(value, State):
            data["hands"] = [*map(spelled, value.hands)]
        elif isinstance(value, View):
            others = {seat: spelled(hand) for seat, hand in value.others.items()}
            data |= {"seat": value.seat, "others": [*map(others.get, range(value.players))]}
            data["hand"] = _own_hand(value)
            data["legal_moves"] = [*map(self.plain, value.legal_moves())]
        return data

    def read_position(self, field: Field, players: int) -> State:
        layout, hands = self._read_layout(field, players), self.read_hands(field, players)
        with at(field.path or "the position"):
            return restore.position(layout, hands)

    def read_view(self, field: Field, players: int, seat: int | None) -> View | PublicView:
        colors = [_read_colors(hand) for hand in field.need("colors").each(players)]
        others = {} if seat is None else _read_others(field, players, seat)
        layout = self._read_layout(field, players)
        with at(field.path or "the view"):
            view = restore.sight(layout, colors, others, seat)
        if view.awaits_deal and not awaits_deal(field):
            raise field.fault(f"round {view.round} would be over, and the next dealt")
        return view

    def read_sight(self, field: Field, view: View) -> Data:
        colors = _read_colors(field.only(["round", "colors", "others"]).need("colors"))
        return {"colors": colors, "others": _read_others(field, view.players, view.seat)}

    def write_options(self, value: State | View | PublicView | ScoreSheet) -> Data:
        if value.rules == DEFAULT_RULES:
            return {"first": value.first}
        rules = self.attributes(value.rules, *(part.name for part in parts(Rules)))
        return {"first": value.first, "rules": rules}

    def read_options(self, field: Field, players: int) -> Options:
        given = field.maybe("rules") or Field({}, "rules")
        rules: Rules = self.read_fields(given.only([part.name for part in parts(Rules)]), Rules)
        with at(given.path):
            rules.highest_for(players)
        return Options(field.need("first").integer(0, players - 1), rules)

    def write_row(self, arguments: Sequence[Any]) -> Data:
        return {"bets": self.plain(arguments[0]), "tricks_won": [*arguments[1]]}

    def read_row(self, field: Field, players: int) -> tuple[list[Bet], list[int]]:
        bets = [self.read(bet, Bet) for bet in field.need("bets").each(players)]
        return bets, [count.integer() for count in field.need("tricks_won").each(players)]

    def _read_layout(self, field: Field, players: int) -> restore.Arrangement:
        options, played = self.read_options(field, players), field.need("played")
        if len(played.items()) > (most := players * options.rules.hand_size):
            raise played.fault(f"a deal has only {most} plays")
        for item in played.each():
            item.need("seat").integer(0, players - 1)
        bets, before = field.need("bets").each(players), field.maybe("played_before")
        layout = restore.Arrangement(
            options=options,
            round=field.need("round").integer(1, options.rules.rounds),
            scores=[score.integer(*ANY_NUMBER) for score in field.need("scores").each(players)],
            bets=[None if bet.value is None else self.read(bet, Bet) for bet in bets],
            played=[self.read(item, Played) for item in played.each()],
            played_before=before.cards(parse_cards) if before else (),
        )
        given = field.maybe("tricks_won")
        won = [count.integer(0, HAND_SIZE) for count in given.each(players)] if given else []
        if sum(won) <= len(layout.played) // players:
            return layout
        leader = field.need("leader").integer(0, players - 1)  # It was composed by hand.
        return attrs.evolve(layout, tricks_won=won, leader=leader)


def _read_others(field: Field, players: int, seat: int) -> dict[int, tuple[Card, ...]]:
    hands = dict(enumerate(field.need("others").each(players)))
    if (own := hands.pop(seat)).value is not None:
        raise own.mismatch("null for the view's own seat")
    return {other: hand.cards(parse_cards) for other, hand in hands.items()}


def _read_colors(field: Field) -> list[Color]:
    colors = [color.choice(_COLORS) for color in field.each()]
    if len(colors) > HAND_SIZE:
        raise field.fault(f"a hand has at most {HAND_SIZE} cards")
    return colors


def _own_hand(view: View) -> list[Data]:
    hand = []
    for card in view.hand:
        odds = [
            {"value": value, "numerator": chance.numerator, "denominator": chance.denominator}
            for value, chance in view.odds(card.color, card.position).items()
        ]
        hand.append({"color": str(card.color), "position": card.position, "odds": odds})
    return hand
