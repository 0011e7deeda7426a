"""Reading a record in the text form: holding what its lines say against the rules."""

import re
from collections.abc import Iterator
from hashlib import shake_256
from itertools import chain
from typing import Any

from dnup._core.checks import quote
from dnup._core.dealing import FRESH_SEED_BITS, checked_seed
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._core.words import spaced
from dnup._games.registry import GAMES
from dnup._records.course import Course, checked_names
from dnup._records.limits import MOST_DIGITS
from dnup._records.places import at, fault
from dnup._records.replay import Deal, Result, check_game, check_result, with_future
from dnup._records.text.form import Form
from dnup._records.text.games import form_for
from dnup._records.text.lines import NO_CARDS, Line
from dnup._records.text.sheet import Block, Sheet
from dnup._records.text.sorter import read_sheet

_RESULT = re.compile(
    r"(?:(unfinished)|(.+?) (?:won|wins))?[ ,;]*+"
    r"(?:scores:? ((?:[ ,]*+[+-]?[0-9]++(?! moves?\b))+))?[ ,;]*+"
    r"(?:([0-9]{1,9}) moves?)?[ ,;]*+"
    r"(then end)?"
)


def read_record(text: str, wanted: Game | None) -> Course[Any]:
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


def _read_game(sheet: Sheet, game: Game, names: list[str]) -> Course[Any]:
    form, players = form_for(game), len(names)
    given_seed, given_result = sheet.take("seed"), sheet.take("result")
    result = _result(given_result, sheet, players) if given_result else None
    seed = _seed(given_seed) if given_seed else 0
    state = _beginning(sheet, form, players, seed)
    for key, line in sheet.settings.items():
        if key == "winner" and not sheet.position():
            raise line.fault("the winner belongs in the result, like 'result: seat 1 won'")
        raise line.fault(form.why_unused(key, sheet))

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
    start = with_future(game, state, seed, deals.values())
    del deals

    course = _replayed(Course.starting(start, names), sheet, form, dealt)
    if result:
        check_result(course, result)
    return course


def _game(sheet: Sheet, wanted: Game | None) -> Game:
    """Return the game that a text names, or that its first card or move belongs to."""
    hands = (hand for block in sheet.blocks for hand in block.hands)
    clues = chain((hand for hand in hands if hand.text not in ("", NO_CARDS, "none")), sheet.moves)
    if line := sheet.take("game"):
        if line.text not in GAMES:
            raise line.fault(f"the game is {' or '.join(GAMES)}, not {quote(line.text)}")
        game = GAMES[line.text]
    elif line := next(clues, None):
        claimants = [game for game in GAMES.values() if form_for(game).claims(line.text)]
        game = next(iter(claimants or GAMES.values()))
    else:
        return wanted or next(iter(GAMES.values()))
    with at(line.place):
        check_game(game, wanted)
    return game


def _players(sheet: Sheet, game: Game) -> int:
    line = sheet.take("players") or sheet.name_count
    if line is None:
        raise ParseError("the record does not say how many play: add a line like 'players: 3'")
    players = line.integer("the number of players", game.seats[0], game.seats[-1])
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


def _beginning(sheet: Sheet, form: Form, players: int, seed: int) -> Any:
    """Return the position that a text gives, or else its first round as the seed deals it."""
    given_round, given_scores = sheet.take("start round"), sheet.take("start scores")
    round = given_round.integer("the round", 1, form.game.last_round) if given_round else 1
    options = form.read_options(sheet, players, round)
    scores = given_scores.scores(players) if given_scores else None
    if block := sheet.position():
        return form.read_position(sheet, block, players, options, round, scores)
    with at(given_scores.place if given_scores else ""):
        return form.game.opening(options, round, scores or [0] * players, seed)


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


def _replayed(course: Course[Any], sheet: Sheet, form: Form, dealt: set[int] | None) -> Course[Any]:
    """Return a course with a text's moves made. With no seed, ``dealt`` are the rounds it gives."""
    signposts = [*_signposts(sheet)][::-1]
    for index, line in enumerate(chain(sheet.moves, [None])):
        while signposts and signposts[-1].after == index:
            _check_round(signposts.pop(), course.state)
        if index == sheet.start_here:
            course = Course.starting(course.state, course.names)
        if line is None:
            break
        label = line.label
        for text in form.moves_in(line.text):
            state = course.state
            if dealt is not None and state.round not in dealt:
                raise line.fault(
                    f"round {state.round} begins here, but has no deal: type its hands"
                )
            seat = sheet.seat(label, line, state.players) if label else state.to_move
            if seat != state.to_move and not state.is_over:
                hint = "" if index else form.first_turn_hint
                raise line.fault(f"it is seat {state.to_move}'s turn, not seat {seat}'s{hint}")
            course, label = moved(course, form, text, line.place, course.names), ""
    return course


def moved(
    course: Course[Any], form: Form, text: str, place: str, names: tuple[str, ...] = ()
) -> Course[Any]:
    """Return a course with the move that a file gives at a place."""
    try:
        return course.apply(form.read_move(course.state, text, names))
    except InvalidValueError:
        with at(place):
            raise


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
