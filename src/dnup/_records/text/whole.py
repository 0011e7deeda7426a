"""Reading the text of a whole game: holding what its lines say against the rules."""

from typing import Any

from dnup._core.dealing import checked_seed
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._records.document import MOST_DIGITS, Content, Dealt, Document, at
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.lines import Line
from dnup._records.text.sheet import Sheet


def read(sheet: Sheet, form: Form, names: list[str]) -> Document:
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
                state = state.with_deal(**first.cards)
        elif not given_seed:
            raise ParseError(f"the record has neither a deal for round {state.round} nor a seed")
    return Document(
        content=Content.RECORD,
        game=game,
        start=state,
        names=names,
        seed=seed if given_seed else None,
        deals=[*deals.values()],
        result=result,
        **moves.steps(sheet, form, players),
    )


def _beginning(sheet: Sheet, form: Form, players: int, seed: int) -> Any:
    """Return the position that a text gives, or else its first round as the seed deals it."""
    options, round, scores, place = moves.take_opening(sheet, form, players)
    if block := sheet.position():
        return form.read_position(sheet, block, players, options, round, scores)
    with at(place):
        return form.game.opening(options, round, scores or [0] * players, seed)


def _deals(sheet: Sheet, game: Game, players: int, start: int) -> dict[int, Dealt]:
    """Take the deals off a sheet, by round."""
    deals: dict[int, Dealt] = {}
    cards: dict[object, object] = {}
    for round, block in sheet.deals(start).items():
        # Equal cards share one object, as a long game has very many.
        hands = [
            tuple([cards.setdefault(card, card) for card in line.cards(game.parse_cards)])
            for line in sheet.hands(block, players)
        ]
        deals[round] = Dealt(round, {"hands": hands}, block.place)
        block.hands.clear()  # Their lines would take more memory than the whole record.
    return deals


def _seed(line: Line) -> int:
    if line.text.startswith("-"):
        raise line.fault("the seed cannot be negative")
    with at(line.place):
        return checked_seed(line.integer("the seed", 0, 10**MOST_DIGITS))
