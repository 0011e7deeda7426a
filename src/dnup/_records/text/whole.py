"""Reading the text of a whole game: holding what its lines say against the rules."""

from hashlib import shake_256
from typing import Any

from dnup._core.dealing import FRESH_SEED_BITS, checked_seed
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._core.words import spaced
from dnup._records.course import Course
from dnup._records.limits import MOST_DIGITS
from dnup._records.places import at
from dnup._records.replay import Deal, check_result, with_future
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.lines import Line
from dnup._records.text.sheet import Sheet


def read(sheet: Sheet, form: Form, names: list[str]) -> Course[Any]:
    """Return the course of the game that a sheet tells of."""
    game, players = form.game, len(names)
    given_seed, result = sheet.take("seed"), moves.take_result(sheet, players)
    seed = _seed(given_seed) if given_seed else 0
    state = _beginning(sheet, form, players, seed)
    moves.check_all_taken(sheet, form)

    deals = _deals(sheet, game, players, state.round)
    if not sheet.position():
        if first := deals.pop(state.round, None):
            with at(first.place):
                state = state.with_deal(first.hands)
        elif not given_seed:
            raise ParseError(f"the record has neither a deal for round {state.round} nor a seed")
    if not given_seed:
        seed = _seed_from(game, state)
    dealt = {state.round, *deals}
    start = with_future(game, state, seed, deals.values())
    del deals

    def lacks_deal(state: Any) -> int | None:
        return None if given_seed or state.round in dealt else state.round

    def move(course: Course[Any], text: str, index: int) -> Course[Any]:
        return moved(course, form, text, sheet.moves[index].place, course.names)

    course = moves.replayed(Course.starting(start, names), sheet, form, move, lacks_deal)
    check_result(course.state, len(course.moves), result)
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


def _beginning(sheet: Sheet, form: Form, players: int, seed: int) -> Any:
    """Return the position that a text gives, or else its first round as the seed deals it."""
    options, round, scores, place = moves.take_opening(sheet, form, players)
    if block := sheet.position():
        return form.read_position(sheet, block, players, options, round, scores)
    with at(place):
        return form.game.opening(options, round, scores or [0] * players, seed)


def _deals(sheet: Sheet, game: Game, players: int, start: int) -> dict[int, Deal]:
    """Take the deals off a sheet, by round."""
    deals: dict[int, Deal] = {}
    cards: dict[object, object] = {}
    for round, block in sheet.deals(start).items():
        # Equal cards share one object, as a long game has very many.
        hands = [
            tuple([cards.setdefault(card, card) for card in line.cards(game.parse_cards)])
            for line in sheet.hands(block, players)
        ]
        deals[round] = Deal(round, hands, block.place)
        block.hands.clear()  # Their lines would take more memory than the whole record.
    return deals


def _seed(line: Line) -> int:
    if line.text.startswith("-"):
        raise line.fault("the seed cannot be negative")
    with at(line.place):
        return checked_seed(line.integer("the seed", 0, 10**MOST_DIGITS))


def _seed_from(game: Game, state: Any) -> int:
    """Return the seed of a text that has none. It is part of the format, and can never change."""
    text = f"{game.name}:{'|'.join(map(spaced, state.hands))}"
    return int.from_bytes(shake_256(text.encode()).digest(FRESH_SEED_BITS // 8))
