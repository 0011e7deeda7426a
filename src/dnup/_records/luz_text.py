"""What the text form says only of LUZ: the first player, and plays by their cards."""

import re

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._games.luz import restore
from dnup._games.luz.options import Options
from dnup._games.luz.scoring import ROUNDS
from dnup._records.places import at
from dnup._records.sheet import Beginning, Sheet
from dnup.luz import Card, Color, Move, Play, State, parse_cards, parse_move


def write_move(state: State, move: Move) -> str:
    """Return a move's text, with the card that a play shows as a comment."""
    if isinstance(move, Play):
        return f"{move}  # {_suit(state, move.color)[move.position]}"
    return str(move)


def read_move(state: State, text: str, names: tuple[str, ...]) -> Move:
    """Return the move that some text stands for. A record has every hand, so ``play Y7`` will do.

    That is what someone at a real table sees and writes down.
    """
    found = re.fullmatch(r"play ([a-z]+[0-9]+)", text)
    if not found:
        if text.startswith("play") and "[" not in text:
            raise ParseError(
                f"{quote(text)} is not a play: give the card, like 'play Y7', "
                "or its position from the lowest, like 'play yellow[0]'"
            )
        return parse_move(text, names)
    (card,) = parse_cards(found[1])
    suit = _suit(state, card.color)
    if card in suit:
        return Play(card.color, suit.index(card))
    if state.is_over or None in state.bets:
        return Play(card.color, 0)  # No play is legal now, and the rules will say why.
    raise ParseError(f"seat {state.to_move} has no {card}")


def _suit(state: State, color: Color) -> list[Card]:
    return [card for card in state.hands[state.to_move] if card.color is color]


def write_beginning(start: State) -> Beginning:
    """Return the start's deal, and the moves that were made in it before the start."""
    opening, moves = restore.unwound(start)
    return Beginning([f"first: {opening.first}"], opening, lead_in=moves)


def read_beginning(sheet: Sheet, players: int, seed: int) -> State:
    """Return a text's first round as the seed deals it."""
    if block := sheet.position():
        raise block.line.fault(
            "LUZ has no positions: give the deal, the moves so far and then 'start here'"
        )
    given, first, scores = map(sheet.take, ["start round", "first", "start scores"])
    round = given.integer("the round", 1, ROUNDS) if given else 1
    holder = sheet.seat(first.text, first, players) if first else (round - 1) % players
    totals = scores.scores(players) if scores else [0] * players
    with at(scores.place if scores else ""):
        return restore.opening(Options(holder), round, totals, seed)
