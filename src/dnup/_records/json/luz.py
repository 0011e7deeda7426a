"""What JSON says only of LUZ: positions and views, which the rules check by replaying the deal."""

from collections.abc import Mapping, Sequence
from typing import Any

from dnup._core.game import Hands
from dnup._games.luz import restore
from dnup._games.luz.cards import HAND_SIZE, Card, Color, Options
from dnup._games.luz.moves import Bet, Play, parse_cards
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
    optional = tuple(part.name for part in parts(Options))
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
        if isinstance(value, State):
            data["hands"] = [*map(spelled, value.hands)]
        elif isinstance(value, View):
            others = {seat: spelled(hand) for seat, hand in value.others.items()}
            data |= {"seat": value.seat, "others": [*map(others.get, range(value.players))]}
            data["hand"] = _own_hand(value)
            data["legal_moves"] = [*map(self.plain, value.legal_moves())]
        return data

    def read_position(self, field: Field, players: int) -> State:
        hands = self.read_hands(field, players)
        state: State = self._replayed(field, hands, self._read_played(field, players), None)
        return state

    def read_view(self, field: Field, players: int, seat: int | None) -> View | PublicView:
        colors = [_read_colors(hand) for hand in field.need("colors").each(players)]
        seen = {} if seat is None else _read_others(field, players, seat)
        played = self._read_played(field, players)
        options = self.read_options(field, players)
        with at("colors"):
            hands = restore.fitting_hands(options, colors, seen, played)
        view: View = self._replayed(field, hands, played, seat or 0)
        return view.public_view() if seat is None else view

    def read_sight(self, field: Field, view: View) -> Data:
        colors = _read_colors(field.only(["round", "colors", "others"]).need("colors"))
        return {"colors": colors, "others": _read_others(field, view.players, view.seat)}

    def write_options(self, value: State | View | PublicView | ScoreSheet) -> Data:
        data: Data = self.plain(self.game.options_of(value))
        return data

    def read_options(self, field: Field, players: int) -> Any:
        return self.read_fields(field, Options, first=field.need("first").integer(0, players - 1))

    def write_row(self, arguments: Sequence[Any]) -> Data:
        return {"bets": self.plain(arguments[0]), "tricks_won": [*arguments[1]]}

    def read_row(self, field: Field, players: int) -> tuple[list[Bet], list[int]]:
        bets = [self.read(bet, Bet) for bet in field.need("bets").each(players)]
        return bets, [count.integer() for count in field.need("tricks_won").each(players)]

    def _read_played(self, field: Field, players: int) -> list[Played]:
        played: list[Played] = []
        for item in field.need("played").each():
            if len(played) == players * HAND_SIZE:
                raise item.fault(f"a deal has only {len(played)} plays")
            played.append(self.read(item, Played))
            item.need("seat").integer(0, players - 1)
        return played

    def _replayed(self, field: Field, hands: Hands, played: list[Played], seat: int | None) -> Any:
        """Return the state, or a seat's view, that the bets and plays of a deal lead to."""
        players = len(hands)
        options = self.read_options(field, players)
        round = field.need("round").integer(1, options.rules.rounds)
        scores = [score.integer(*ANY_NUMBER) for score in field.need("scores").each(players)]
        places = [*field.need("bets").each(players)]
        bets = [None if bet.value is None else self.read(bet, Bet) for bet in places]
        if not any(hands):
            if round < options.rules.rounds and (seat is None or not awaits_deal(field)):
                raise field.need("played").fault(f"round {round} would be over, and the next dealt")
            won = [count.integer(0, HAND_SIZE) for count in field.need("tricks_won").each(players)]
            with at(field.need("bets").path):
                scores = restore.scores_before(options, round, scores, bets, won)
        with at(field.need("scores").path):
            state = restore.opening(options, round, scores, 0)
        with at(field.path or "the position"):
            state = state.with_deal(restore.dealt(hands, played))
        for _ in filter(None, bets):
            with at(places[state.to_move].path):
                if (bet := bets[state.to_move]) is None:
                    raise places[state.to_move].fault("this seat bets before one that has bet")
                state = state.apply(bet)
        for item, play in zip(field.need("played").each(), played, strict=True):
            if play.seat != state.to_move:
                raise item.fault(f"it is seat {state.to_move}'s turn, not seat {play.seat}'s")
            with at(item.path):
                before, move = state, Play(play.card.color, play.position)
                state, events = state.step(move)
            if events[0] != play:
                raise item.fault(f"{play.card} was not at position {play.position} of its colour")
            if seat is not None and state.round != round:  # A view waits for the next deal.
                return before.view(seat).after(move, shown=play.card)
        return state if seat is None else state.view(seat)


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
