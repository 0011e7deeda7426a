"""What the text form says only of dnup: the rules, and a position in mid-round."""

from functools import lru_cache
from typing import Any

from dnup._core import checks
from dnup._core.words import spaced
from dnup._games.dnup import restore
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS, Move
from dnup._games.dnup.notation import parse_cards, parse_move, read_place
from dnup._games.dnup.options import HIGHEST_TARGET, Rules
from dnup._games.dnup.state import State
from dnup._records.dnup_data import saved_deck
from dnup._records.places import at
from dnup._records.sheet import Beginning, Block, Sheet

_parse_move = lru_cache(maxsize=1024)(parse_move)


def write_move(state: State, move: Move) -> str:
    """Return a move's text."""
    return str(move)


def read_move(state: State, text: str, names: tuple[str, ...]) -> Move:
    """Return the move that some text stands for."""
    # Only short texts are kept, so that a bad file cannot leave much behind.
    return (_parse_move if len(text) < 100 else parse_move)(text, names)


def write_beginning(start: State) -> Beginning:
    """Return the rules, and the start as a deal if it is one, or else as a position."""
    rules = start.rules
    settings = [
        f"target score: {rules.target_score}",
        f"finish round: {'yes' if rules.finish_round else 'no'}",
        f"start card: {rules.start_card}",
        f"{'deck' if rules.deck else 'published deck'}: {spaced(rules.deck_for(start.players))}",
    ]
    if restore.is_fresh(start):
        return Beginning(settings, start)

    def place(seat: int, zone: int) -> str:
        return f"{seat}{ZONE_LETTERS[zone] if start.players == 2 else ''}"

    position = [
        *(f"known {seat}: {spaced(cards)}" for seat, cards in enumerate(start.known) if cards),
        *(f"table {place(held.seat, held.zone)}: {spaced(held.cards)}" for held in start.table),
        f"to move: {place(start.to_move, start.zone)}",
        *([] if start.starter is None else [f"starter: {start.starter}"]),
        *([] if start.winner is None else [f"winner: {start.winner}"]),
        # Rotates can bring a round back to the look of one just dealt.
        *(["fresh: no"] if not (start.table or start.discards or any(start.known)) else []),
    ]
    return Beginning(settings, start, position)


def read_beginning(sheet: Sheet, players: int, seed: int) -> State:
    """Return the position that a text gives, or else its first round as the seed deals it."""
    rules = _rules(sheet, players)
    given_round, given_scores = sheet.take("start round"), sheet.take("start scores")
    round = given_round.integer("the round", 1) if given_round else 1
    scores = given_scores.scores(players) if given_scores else None
    if block := sheet.position():
        return _position(sheet, block, players, rules, round, scores)
    with at(given_scores.place if given_scores else ""):
        return restore.opening(rules, round, scores or [0] * players, seed)


def _rules(sheet: Sheet, players: int) -> Rules:
    options: dict[str, Any] = {}
    place = ""
    if line := sheet.take("target score"):
        options["target_score"] = line.integer("the target score", 1, HIGHEST_TARGET)
    if line := sheet.take("finish round"):
        options["finish_round"] = line.flag("finish round")
    if line := sheet.take("start card"):
        if len(cards := line.cards(parse_cards)) != 1:
            raise line.fault(f"there is one start card, not {len(cards)}")
        options["start_card"], place = cards[0], line.place
    custom, published = sheet.take("deck"), sheet.take("published deck")
    if custom and published:
        raise custom.fault(f"there is another deck on {published.place}")
    if line := custom or published:
        options["deck"] = saved_deck(line.cards(parse_cards), players, is_custom=line is custom)
        place = line.place
    with at(place):
        rules = Rules(**options)
        rules.deck_for(players)
    return rules


def _position(
    sheet: Sheet, block: Block, players: int, rules: Rules, round: int, scores: list[int] | None
) -> State:
    def cards(key: str) -> tuple[Card, ...]:
        line = sheet.take(key)
        return line.cards(parse_cards) if line else ()

    def seat(key: str) -> int | None:
        line = sheet.take(key)
        return sheet.seat(line.text, line, players) if line else None

    if block.round not in (None, round):
        raise block.line.fault(f"a position has no number; write 'start round: {block.round}'")
    zones = ["", "b"] if players == 2 else [""]
    sets = {(s, z): cards(f"table {s}{b}") for s in range(players) for z, b in enumerate(zones)}
    mover, fresh = sheet.take("to move"), sheet.take("fresh")
    to_move = zone = 0
    if mover:
        with at(mover.place):
            to_move, zone = read_place(mover.text, sheet.names_by_seat(players))
            checks.integer(to_move, "the seat to move", 0, players - 1)
    layout = restore.Layout(
        rules=rules,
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
