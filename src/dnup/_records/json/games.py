"""What JSON says differently of each game: positions, views, rules and a score sheet's rounds."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from dnup._games.dnup import DNUP, restore
from dnup._games.dnup import state as dnup
from dnup._games.dnup.cards import low_up
from dnup._games.dnup.options import Rules
from dnup._games.dnup.reports import Returned, Taken
from dnup._games.luz import LUZ
from dnup._games.luz import restore as luz_restore
from dnup._games.luz import state as luz
from dnup._games.luz.cards import DEFAULT_RULES, HAND_SIZE, Color, Options
from dnup._games.luz.cards import Rules as LuzRules
from dnup._games.luz.moves import Bet
from dnup._games.luz.reports import Played
from dnup._records.document import at, saved_options
from dnup._records.json.codec import ANY_NUMBER, EVENT_RANGES, Codec, Data, Field, spelled
from dnup._records.text.games import saved_deck

_SET = ("seat", "zone", "cards", "value")
_COLORS = {str(color): color for color in Color}


def _awaiting(value: Any) -> Data:
    """Return the field that only a view between two rounds has, so that no other data changes."""
    return {"awaits_deal": True} if getattr(value, "awaits_deal", False) else {}


def _awaits_deal(field: Field) -> bool:
    """Say whether a view's data has it between two rounds."""
    given = field.maybe("awaits_deal")
    return given is not None and given.flag()


class DnupCodec(Codec):
    """A state is written and read without its future deals. A sight is a seat's later deal."""

    derived = ("is_over", "hand_sizes", "legal_moves")
    """The fields of a state or a view that follow from the others."""
    advice = ("legal_moves",)
    """Those of a view that only help a client to choose, and that a file does without."""
    optional = ()
    """The fields that a state, a view or a sheet may have even where we would not write them."""
    move_ranges: Mapping[str, tuple[int, int]] = {"zone": (0, 1)}
    event_ranges: Mapping[str, tuple[int, int]] = {**EVENT_RANGES, **move_ranges}
    properties: Mapping[type, Collection[str]] = {Taken: ["received"], Returned: ["received"]}

    def check_event(self, field: Field, arguments: Data) -> None:
        if "cards" in arguments and len({card.up for card in arguments["cards"]}) != 1:
            raise field.need("cards").fault("a set is one or more cards of one active value")
        super().check_event(field, arguments)

    def write(self, value: Any) -> Data:
        data: Data = {
            "players": value.players,
            **self.write_options(value),
            **self.attributes(value, "round", "to_move", "zone", "scores", "is_over", "winner"),
            **_awaiting(value),
            "starter": value.starter,
            "fresh": restore.is_fresh(value),
            "table": [self.attributes(held, *_SET) for held in value.table],
            "discards": spelled(value.discards),
            "known": [*map(spelled, value.known)],
            "hand_sizes": [*value.hand_sizes],
        }
        if isinstance(value, dnup.State):
            data["hands"] = [*map(spelled, value.hands)]
        elif isinstance(value, dnup.View):
            data |= {"seat": value.seat, "hand": spelled(value.hand)}
            data["legal_moves"] = [*map(self.plain, value.legal_moves())]
        return data

    def read_position(self, field: Field, players: int) -> Any:
        layout, hands = self._read_layout(field, players), self.read_hands(field, players)
        with at(field.path or "the position"):
            state = restore.position(layout, hands)
        discards = field.maybe("discards")
        if discards and tuple(sorted(map(low_up, discards.cards(DNUP)))) != state.discards:
            raise discards.fault("these are not the deck's cards that are in no hand and no set")
        return state

    def read_view(self, field: Field, players: int, seat: int | None) -> Any:
        layout = attrs.evolve(self._read_layout(field, players), awaits_deal=_awaits_deal(field))
        sizes = [size.integer(0, 60) for size in field.need("hand_sizes").each(players)]
        seen = [*(layout.known or [()] * players)]
        if seat is not None:
            seen[seat] = field.need("hand").cards(DNUP)
            if len(seen[seat]) != sizes[seat]:
                raise field.need("hand").fault(f"hand_sizes gives seat {seat} {sizes[seat]} cards")
        discards = field.need("discards").cards(DNUP)
        with at("the view"):
            hands = restore.fitting_hands(layout, seen, sizes, discards)
            state = restore.position(layout, hands)
        return state.public_view() if seat is None else state.view(seat)

    def read_sight(self, field: Field, view: Any) -> Data:
        hand = field.only(["round", "hand", "starter"]).need("hand").cards(DNUP)
        return {"hand": hand, "starter": field.need("starter").integer(0, view.players - 1)}

    def write_options(self, value: Any) -> Data:
        rules = value.rules
        data = self.attributes(rules, *(name for name in saved_options(rules) if name != "deck"))
        data |= {"deck": spelled(rules.deck_for(value.players)), "custom_deck": bool(rules.deck)}
        return {"rules": data}

    def read_options(self, field: Field, players: int) -> Rules:
        given = field.need("rules").only([*attrs.fields_dict(Rules), "custom_deck"])
        cards, is_custom = given.need("deck").cards(DNUP), given.need("custom_deck").flag()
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
            known=[cards.cards(DNUP) for cards in known.each(players)] if known else None,
            winner=seat("winner"),
            fresh=fresh.flag() if fresh else None,
        )


def _zone(field: Field, players: int) -> int:
    return field.need("zone").integer(0, 1 if players == 2 else 0)


def _table(field: Field, players: int) -> Mapping[tuple[int, int], Sequence[Any]]:
    table = {}
    for item in field.each():
        item.only(_SET)
        place = item.need("seat").integer(0, players - 1), _zone(item, players)
        if place in table:
            raise item.fault("an earlier set has the same seat and zone")
        table[place] = cards = item.need("cards").cards(DNUP)
        if cards and (value := item.maybe("value")) and value.integer() != cards[0].up:
            raise value.fault(f"this contradicts the cards, which show {cards[0].up}")
    return table


class LuzCodec(Codec):
    """The same methods for LUZ."""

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

    def write(self, value: Any) -> Data:
        data: Data = {
            **self.attributes(value, "players", "round", "to_move", "scores", "is_over", "winner"),
            **_awaiting(value),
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
        if isinstance(value, luz.State):
            data["hands"] = [*map(spelled, value.hands)]
        elif isinstance(value, luz.View):
            others = {seat: spelled(hand) for seat, hand in value.others.items()}
            data |= {"seat": value.seat, "others": [*map(others.get, range(value.players))]}
            data["hand"] = _own_hand(value)
            data["legal_moves"] = [*map(self.plain, value.legal_moves())]
        return data

    def read_position(self, field: Field, players: int) -> Any:
        layout, hands = self._read_layout(field, players), self.read_hands(field, players)
        with at(field.path or "the position"):
            return luz_restore.position(layout, hands)

    def read_view(self, field: Field, players: int, seat: int | None) -> Any:
        colors = [_read_colors(hand) for hand in field.need("colors").each(players)]
        others = {} if seat is None else _read_others(field, players, seat)
        layout = self._read_layout(field, players)
        with at(field.path or "the view"):
            view = luz_restore.sight(layout, colors, others, seat)
        if view.awaits_deal and not _awaits_deal(field):
            raise field.fault(f"round {view.round} would be over, and the next dealt")
        return view

    def read_sight(self, field: Field, view: Any) -> Data:
        colors = _read_colors(field.only(["round", "colors", "others"]).need("colors"))
        return {"colors": colors, "others": _read_others(field, view.players, view.seat)}

    def write_options(self, value: Any) -> Data:
        if value.rules == DEFAULT_RULES:
            return {"first": value.first}
        rules = self.attributes(value.rules, *attrs.fields_dict(LuzRules))
        return {"first": value.first, "rules": rules}

    def read_options(self, field: Field, players: int) -> Options:
        given = field.maybe("rules") or Field({}, "rules")
        rules: LuzRules = self.read_fields(given.only(attrs.fields_dict(LuzRules)), LuzRules)
        with at(given.path):
            rules.highest_for(players)
        return Options(field.need("first").integer(0, players - 1), rules)

    def write_row(self, arguments: Sequence[Any]) -> Data:
        return {"bets": self.plain(arguments[0]), "tricks_won": [*arguments[1]]}

    def read_row(self, field: Field, players: int) -> tuple[list[Bet], list[int]]:
        bets = [self.read(bet, Bet) for bet in field.need("bets").each(players)]
        return bets, [count.integer() for count in field.need("tricks_won").each(players)]

    def _read_layout(self, field: Field, players: int) -> luz_restore.Arrangement:
        options, played = self.read_options(field, players), field.need("played")
        if len(played.items()) > (most := players * options.rules.hand_size):
            raise played.fault(f"a deal has only {most} plays")
        for item in played.each():
            item.need("seat").integer(0, players - 1)
        bets, before = field.need("bets").each(players), field.maybe("played_before")
        layout = luz_restore.Arrangement(
            options=options,
            round=field.need("round").integer(1, options.rules.rounds),
            scores=[score.integer(*ANY_NUMBER) for score in field.need("scores").each(players)],
            bets=[None if bet.value is None else self.read(bet, Bet) for bet in bets],
            played=[self.read(item, Played) for item in played.each()],
            played_before=before.cards(LUZ) if before else (),
        )
        given = field.maybe("tricks_won")
        won = [count.integer(0, HAND_SIZE) for count in given.each(players)] if given else []
        if sum(won) <= len(layout.played) // players:
            return layout
        leader = field.need("leader").integer(0, players - 1)  # It was composed by hand.
        return attrs.evolve(layout, tricks_won=won, leader=leader)


def _read_others(field: Field, players: int, seat: int) -> dict[int, Sequence[Any]]:
    hands = dict(enumerate(field.need("others").each(players)))
    if (own := hands.pop(seat)).value is not None:
        raise own.mismatch("null for the view's own seat")
    return {other: hand.cards(LUZ) for other, hand in hands.items()}


def _read_colors(field: Field) -> list[Color]:
    colors = [color.choice(_COLORS) for color in field.each()]
    if len(colors) > HAND_SIZE:
        raise field.fault(f"a hand has at most {HAND_SIZE} cards")
    return colors


def _own_hand(view: Any) -> list[Data]:
    hand = []
    for card in view.hand:
        odds = [
            {"value": value, "numerator": chance.numerator, "denominator": chance.denominator}
            for value, chance in view.odds(card.color, card.position).items()
        ]
        hand.append({"color": str(card.color), "position": card.position, "odds": odds})
    return hand


GameCodec: TypeAlias = DnupCodec | LuzCodec
CODECS: dict[str, GameCodec] = {"dnup": DnupCodec(DNUP), "luz": LuzCodec(LUZ)}
