"""Positions and views of LUZ as JSON data."""

from collections.abc import Sequence

from dnup._games.luz import restore
from dnup._games.luz.cards import HAND_SIZE, HIGHEST_VALUE
from dnup._games.luz.options import Options
from dnup._games.luz.scoring import ROUNDS
from dnup._records import small_data
from dnup._records.fields import Data, Field, spelled
from dnup._records.places import at
from dnup.luz import Bet, Card, Play, Played, PublicView, State, View, parse_cards

DERIVED = (
    *("to_move", "scores", "is_over", "winner", "leader", "tricks_won", "trick", "colors"),
    *("hand", "legal_moves"),
)


def write(value: State | View | PublicView) -> Data:
    """Return a view, or a state without its future deals."""
    data: Data = {
        "players": value.players,
        "round": value.round,
        "to_move": value.to_move,
        "scores": [*value.scores],
        "is_over": value.is_over,
        "winner": value.winner,
        "first": value.first,
        "leader": value.leader,
        "bets": [bet and small_data.write(bet) for bet in value.bets],
        "tricks_won": [*value.tricks_won],
        "trick": spelled(value.trick),
        "played": [
            {"seat": play.seat, "card": str(play.card), "position": play.position}
            for play in value.played
        ],
        "colors": [*map(spelled, value.colors)],
    }
    if isinstance(value, State):
        data["hands"] = [*map(spelled, value.hands)]
    elif isinstance(value, View):
        others = value.others
        data["seat"] = value.seat
        data["others"] = [spelled(others[s]) if s in others else None for s in range(value.players)]
        data["hand"] = _own_hand(value)
        data["legal_moves"] = [*map(small_data.write, value.legal_moves())]
    return data


def _own_hand(view: View) -> list[Data]:
    hand = []
    for card in view.hand:
        odds = [
            {"value": value, "numerator": chance.numerator, "denominator": chance.denominator}
            for value, chance in view.odds(card.color, card.position).items()
        ]
        hand.append({"color": str(card.color), "position": card.position, "odds": odds})
    return hand


def read_position(field: Field) -> State:
    """Return a state, but for its future deals."""
    players = _players(field)
    hands = [hand.cards(parse_cards) for hand in field.need("hands").each(players)]
    return _replayed(field, hands, _played(field, players))


def read_witness(field: Field, seat: int | None) -> State:
    """Return some state of which the data is a seat's view, or the public one."""
    players = _players(field)
    colors = []
    for hand in field.need("colors").each(players):
        colors.append([color.choice(small_data.COLORS) for color in hand.each()])
        if len(colors[-1]) > HAND_SIZE:
            raise hand.fault(f"a hand has at most {HAND_SIZE} cards")
    seen = {}
    if seat is not None:
        for other, hand in enumerate(field.need("others").each(players)):
            if other != seat:
                seen[other] = hand.cards(parse_cards)
            elif hand.value is not None:
                raise hand.mismatch("null for the view's own seat")
    played = _played(field, players)
    with at("colors"):
        hands = restore.fitting_hands(colors, seen, played)
    return _replayed(field, hands, played)


def _players(field: Field) -> int:
    return field.need("players").integer(min(HIGHEST_VALUE), max(HIGHEST_VALUE))


def _played(field: Field, players: int) -> list[Played]:
    played: list[Played] = []
    for item in field.need("played").each():
        if len(played) == players * HAND_SIZE:
            raise item.fault(f"a deal has only {len(played)} plays")
        played.append(small_data.read(item, Played))
        item.need("seat").integer(0, players - 1)
    return played


def _replayed(field: Field, hands: Sequence[Sequence[Card]], played: list[Played]) -> State:
    """Return the state that the bets and plays lead to from the start of their deal."""
    players = len(hands)
    round = field.need("round").integer(1, ROUNDS)
    first = field.need("first").integer(0, players - 1)
    scores = [score.integer(-1000, 1000) for score in field.need("scores").each(players)]
    places = [*field.need("bets").each(players)]
    bets = [None if bet.value is None else small_data.read(bet, Bet) for bet in places]
    if len(played) == players * HAND_SIZE:
        if round < ROUNDS:
            raise field.need("played").fault(f"round {round} would be over, and the next dealt")
        won = [count.integer(0, HAND_SIZE) for count in field.need("tricks_won").each(players)]
        with at(field.need("bets").path):
            scores = restore.scores_before(scores, bets, won)
    with at(field.need("scores").path):
        state = restore.opening(Options(first), round, scores, 0)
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
            state, events = state.step(Play(play.card.color, play.position))
        if events[0] != play:
            raise item.fault(f"{play.card} was not at position {play.position} of its colour")
    return state
