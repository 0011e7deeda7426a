"""Reading a record in the text form: holding what its lines say against the rules."""

import re
from collections.abc import Iterator
from hashlib import shake_256
from typing import Any

from dnup._core.checks import quote
from dnup._core.dealing import FRESH_SEED_BITS, checked_seed
from dnup._core.errors import ParseError
from dnup._core.words import spaced
from dnup._records.deals import Deal
from dnup._records.games import DNUP, GAMES, LUZ, Game, check_game
from dnup._records.limits import MOST_DIGITS
from dnup._records.lines import Line
from dnup._records.places import at, fault
from dnup._records.record import Record, checked_names
from dnup._records.replay import Result, check_result, moved
from dnup._records.sheet import Block, Sheet, read_sheet

_RESULT = re.compile(
    r"(?:(unfinished)|(.+?) (?:won|wins))?[ ,;]*+"
    r"(?:scores:? ((?:[ ,]*+[+-]?[0-9]++(?! moves?\b))+))?[ ,;]*+"
    r"(?:([0-9]{1,9}) moves?)?[ ,;]*+"
    r"(then end)?"
)


def read_record(text: str, wanted: Game | None) -> Record[Any]:
    """Return the record that a text gives."""
    sheet = read_sheet(text)
    sheet.take("format")
    game = _game(sheet, wanted)
    players = _players(sheet, game)
    names = _names(sheet, players)
    try:
        return _read_game(sheet, game, names)
    except ParseError as error:
        # Someone who typed only names has no reason to know that seats count from 0.
        seats = [
            n for n, name in enumerate(names) if name and re.search(rf"seat {n}\b", str(error))
        ]
        if seats:
            key = ", ".join(f"seat {seat} is {quote(names[seat])}" for seat in seats)
            error.args = (f"{error} ({key})",)
        raise


def _read_game(sheet: Sheet, game: Game, names: list[str]) -> Record[Any]:
    players = len(names)
    given_seed, given_result = sheet.take("seed"), sheet.take("result")
    result = _result(given_result, sheet, players) if given_result else None
    seed = _seed(given_seed) if given_seed else 0
    state = game.read_beginning(sheet, players, seed)
    for key, line in sheet.settings.items():
        raise line.fault(_why_unused(key, game, sheet))

    deals = _deals(sheet, game, players, state.round)
    if not sheet.position():
        if first := deals.pop(state.round, None):
            with at(first.place):
                state = state.with_deal(first.hands)
        elif not given_seed:
            raise ParseError(f"the record has neither a deal for round {state.round} nor a seed")
    if not given_seed:
        seed = _seed_from(game, state)
    dealt = None if given_seed else {state.round, *deals}
    start = game.with_future(state, seed, deals.values())
    del deals

    record = _replayed(Record(start, names=names), sheet, game, dealt)
    if result:
        check_result(record, result)
    return record


def _game(sheet: Sheet, wanted: Game | None) -> Game:
    """Return the game that a text names, or that its first card or move belongs to."""
    hands = (hand for block in sheet.blocks for hand in block.hands if len(hand.text) > 1)
    if line := sheet.take("game"):
        if line.text not in GAMES:
            raise line.fault(f"the game is dnup or luz, not {quote(line.text)}")
        game = GAMES[line.text]
    elif line := next((hand for hand in hands if hand.text != "none"), None):
        game = DNUP if "/" in line.text else LUZ
    elif sheet.moves:
        line = sheet.moves[0]
        game = LUZ if re.match("bet|play [a-z]", line.text) else DNUP
    else:
        return wanted or DNUP
    with at(line.place):
        check_game(game, wanted)
    return game


def _players(sheet: Sheet, game: Game) -> int:
    line = sheet.take("players") or sheet.name_count
    if line is None:
        raise ParseError("the record does not say how many play: add a line like 'players: 3'")
    players = line.integer("the number of players", game.players[0], game.players[-1])
    if sheet.name_count and int(sheet.name_count.text) != players:
        raise sheet.name_count.fault(f"{players} play, but there are {sheet.name_count.text} names")
    return players


def _names(sheet: Sheet, players: int) -> list[str]:
    names = [""] * players
    for seat, line in sheet.names.items():
        names[sheet.seat(str(seat), line, players)] = line.text
        with at(line.place):
            checked_names(names, players)
    return names


def _seed(line: Line) -> int:
    if line.text.startswith("-"):
        raise line.fault("the seed cannot be negative")
    with at(line.place):
        return checked_seed(line.integer("the seed", 0, 10**MOST_DIGITS))


def _seed_from(game: Game, state: Any) -> int:
    """Return the seed of a text that has none. It is part of the format, and can never change."""
    text = f"{game.name}:{'|'.join(map(spaced, state.hands))}"
    return int.from_bytes(shake_256(text.encode()).digest(FRESH_SEED_BITS // 8))


def _why_unused(key: str, game: Game, sheet: Sheet) -> str:
    if key == "winner" and not sheet.position():
        return "the winner belongs in the result, like 'result: seat 1 won'"
    if game is LUZ and key in ("starter", "to move"):
        return f"luz has no setting {key!r}; 'first' says who holds the first-player card"
    if game is LUZ or key == "first":
        return f"{game.name} has no setting {key!r}"
    if sheet.position():
        return f"{key!r} names a seat or zone that this game does not have"
    return f"{key!r} belongs under a 'position:' heading, and there is none"


def _deals(sheet: Sheet, game: Game, players: int, start: int) -> dict[int, Deal]:
    """Take the deals off a sheet, by round. One without a number follows the last."""
    deals: dict[int, Deal] = {}
    cards: dict[object, object] = {}
    last = start if sheet.position() else start - 1
    for block in sheet.blocks:
        if block.word == "deal" or (block.word == "round" and block.hands):
            last = block.round = last + 1 if block.round is None else block.round
            if last in deals:
                raise block.line.fault(f"deal {last} is already given, on {deals[last].place}")
            # Equal cards share one object, as a long game has very many.
            hands = [
                tuple([cards.setdefault(card, card) for card in line.cards(game.parse_cards)])
                for line in sheet.hands(block, players)
            ]
            deals[last] = Deal(last, hands, block.place)
            block.word = "deal"
            block.hands.clear()  # Their lines would take more memory than the whole record.
    return deals


def _signposts(sheet: Sheet) -> Iterator[Block]:
    """Yield the headings that say which round is being played where they stand."""
    previous, first = 0, next((block for block in sheet.blocks if block.word == "deal"), None)
    all_are_below = first is not None and first.after == len(sheet.moves)
    for block in sheet.blocks:
        # Deals may be listed above or below all the moves, or ahead of their time after another.
        if block.word == "round" or (previous < block.after and not all_are_below):
            yield block
        previous = block.after


def _replayed(record: Record[Any], sheet: Sheet, game: Game, dealt: set[int] | None) -> Record[Any]:
    """Return a record with a text's moves made. With no seed, ``dealt`` are the rounds it gives."""
    signposts = [*_signposts(sheet)][::-1]
    for index in range(len(sheet.moves) + 1):
        state = record.state
        while signposts and signposts[-1].after == index:
            _check_round(signposts.pop(), state)
        if index == sheet.start_here:
            record = Record(state, names=record.names)
        if index == len(sheet.moves):
            break
        line = sheet.moves[index]
        if dealt is not None and state.round not in dealt:
            raise line.fault(f"round {state.round} begins here, but has no deal: type its hands")
        seat = sheet.seat(line.label, line, state.players) if line.label else state.to_move
        if seat != state.to_move and not state.is_over:
            hint = "; a line 'first:' says who bets first" if game is LUZ and not index else ""
            raise line.fault(f"it is seat {state.to_move}'s turn, not seat {seat}'s{hint}")
        record = moved(record, game, line.text, line.place, record.names)
    return record


def _check_round(block: Block, state: Any) -> None:
    if block.round != state.round:
        hint = "" if block.after else f"; to start later, write 'start round: {block.round}'"
        raise fault(
            block.place,
            f"round {block.round} does not begin here: the game is in round {state.round}{hint}",
        )


def _result(line: Line, sheet: Sheet, players: int) -> Result:
    found = _RESULT.fullmatch(line.text)
    if not found:
        raise line.fault(
            f"{quote(line.text)} is not a result: write it like 'seat 1 won, scores 2 4, 57 moves' "
            "or 'unfinished'"
        )
    unfinished, winner, scores, moves, then_end = found.groups()
    if then_end and not sheet.has_end:
        raise line.fault(
            "the result says 'then end', but no line says 'end', so the text may be cut short; "
            "if it is whole, add that line"
        )
    return Result(
        place=line.place,
        is_over=False if unfinished else None,
        winner=sheet.seat(winner, line, players) if winner else None,
        scores=Line(line.number, scores).scores(players) if scores else None,
        moves=int(moves) if moves else None,
    )
