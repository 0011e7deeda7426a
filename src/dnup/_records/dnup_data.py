"""Positions and views of dnup as JSON data."""

from dnup._games.dnup import restore
from dnup._games.dnup.cards import PLAYERS, PUBLISHED_DECKS, Card, low_up
from dnup._games.dnup.notation import parse_cards
from dnup._games.dnup.options import Rules
from dnup._games.dnup.state import State
from dnup._games.dnup.view import PublicView, View
from dnup._records import small_data
from dnup._records.fields import Data, Field, spelled
from dnup._records.places import at

DERIVED = ("is_over", "hand_sizes", "legal_moves")


def write(value: State | View | PublicView) -> Data:
    """Return a view, or a state without its future deals."""
    rules = value.rules
    data: Data = {
        "players": value.players,
        "rules": {
            "target_score": rules.target_score,
            "finish_round": rules.finish_round,
            "start_card": str(rules.start_card),
            "deck": spelled(rules.deck_for(value.players)),
            "custom_deck": rules.deck is not None,
        },
        "round": value.round,
        "to_move": value.to_move,
        "zone": value.zone,
        "scores": [*value.scores],
        "is_over": value.is_over,
        "winner": value.winner,
        "starter": value.starter,
        "fresh": restore.is_fresh(value),
        "table": [
            {
                "seat": held.seat,
                "zone": held.zone,
                "cards": spelled(held.cards),
                "value": held.value,
            }
            for held in value.table
        ],
        "discards": spelled(value.discards),
        "known": [*map(spelled, value.known)],
        "hand_sizes": [*value.hand_sizes],
    }
    if isinstance(value, State):
        data["hands"] = [*map(spelled, value.hands)]
    elif isinstance(value, View):
        data["seat"] = value.seat
        data["hand"] = spelled(value.hand)
        data["legal_moves"] = [*map(small_data.write, value.legal_moves())]
    return data


def read_position(field: Field) -> State:
    """Return a state, but for its future deals."""
    players = _players(field)
    layout = _layout(field, players)
    hands = [hand.cards(parse_cards) for hand in field.need("hands").each(players)]
    with at(field.path or "the position"):
        state = restore.position(layout, hands)
    discards = field.maybe("discards")
    if discards and tuple(sorted(map(low_up, discards.cards(parse_cards)))) != state.discards:
        raise discards.fault("these are not the deck's cards that are in no hand and no set")
    return state


def read_witness(field: Field, seat: int | None) -> State:
    """Return some state of which the data is a seat's view, or the public one."""
    players = _players(field)
    layout = _layout(field, players)
    sizes = [size.integer(0, 60) for size in field.need("hand_sizes").each(players)]
    seen = [*(layout.known or [()] * players)]
    if seat is not None:
        seen[seat] = field.need("hand").cards(parse_cards)
        if len(seen[seat]) != sizes[seat]:
            raise field.need("hand").fault(f"hand_sizes gives seat {seat} {sizes[seat]} cards")
    discards = field.need("discards").cards(parse_cards)
    with at("the view"):
        hands = restore.fitting_hands(layout, seen, sizes, discards)
        return restore.position(layout, hands)


def saved_deck(cards: tuple[Card, ...], players: int, is_custom: bool) -> tuple[Card, ...] | None:
    """Return ``Rules.deck`` for a saved list. If it is not today's published deck, it wins."""
    is_published = tuple(sorted(map(low_up, cards))) == PUBLISHED_DECKS[players]
    return None if is_published and not is_custom else cards


def _players(field: Field) -> int:
    return field.need("players").integer(PLAYERS[0], PLAYERS[-1])


def _layout(field: Field, players: int) -> restore.Layout:
    def seat(key: str) -> int | None:
        given = field.maybe(key)
        return given.integer(0, players - 1) if given else None

    known, fresh = field.maybe("known"), field.maybe("fresh")
    return restore.Layout(
        rules=_rules(field.need("rules"), players),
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


def _rules(field: Field, players: int) -> Rules:
    field.only(["target_score", "finish_round", "start_card", "deck", "custom_deck"])
    cards = field.need("deck").cards(parse_cards)
    with at(field.path):
        rules = Rules(
            target_score=field.need("target_score").integer(1),
            finish_round=field.need("finish_round").flag(),
            deck=saved_deck(cards, players, field.need("custom_deck").flag()),
            start_card=field.need("start_card").card(parse_cards),
        )
        rules.deck_for(players)
    return rules


def _table(field: Field, players: int) -> dict[tuple[int, int], tuple[Card, ...]]:
    table = {}
    for item in field.each():
        item.only(["seat", "zone", "cards", "value"])
        place = item.need("seat").integer(0, players - 1), _zone(item, players)
        if place in table:
            raise item.fault("an earlier set has the same seat and zone")
        table[place] = cards = item.need("cards").cards(parse_cards)
        if cards and (value := item.maybe("value")) and value.integer() != cards[0].up:
            raise value.fault(f"this contradicts the cards, which show {cards[0].up}")
    return table
