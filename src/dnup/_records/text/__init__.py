"""The text form: making a document of a text, and having it replayed.

``lines`` splits a text, and ``sorter`` files each line in an ``outline`` by the ``grammar``. This
module makes a document of that, with ``sheets`` for a score sheet's rounds. ``writer`` goes the
other way, and ``forms`` has what differs between the games.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import attrs

from dnup._core.checks import quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._core.names import checked_names, find_seat, seats_named, tidied
from dnup._games.registry import GAMES
from dnup._records.document import (
    MOST_DIGITS,
    Content,
    Dealt,
    Document,
    Ended,
    Heading,
    Noted,
    Result,
    Said,
    Wanted,
    at,
)
from dnup._records.history import History
from dnup._records.replay import check_mover, replay, showing
from dnup._records.text import grammar, sheets
from dnup._records.text.forms import FORMS, Form, Opening
from dnup._records.text.lines import NO_CARDS, Line, said
from dnup._records.text.outline import Block, Outline, noted
from dnup._records.text.sorter import outline_of

_RESULT = re.compile(
    r"(?:(unfinished)|(.+?) (?:won|wins))?[ ,;]*+"
    r"(?:scores:? ((?:[ ,]*+[+-]?[0-9]++(?! moves?\b))+))?[ ,;]*+"
    r"(?:([0-9]{1,9}) moves?)?[ ,;]*+"
    r"(then end)?"
)


def read(text: str, wanted: Wanted, first_line: int) -> Any:
    """Return the history or the score sheet that a text gives."""
    outline = outline_of(text, wanted, first_line)
    sheets.name_players(outline)
    form = FORMS[_game(outline, wanted)]
    outline.names = _names(outline, form.game)
    grammar.check_titles(outline, form)
    try:
        return replay(_document(outline, form), partial(outline.with_names, form.read_move))
    except ParseError as error:
        # Someone who typed only names has no reason to know that seats count from 0.
        key = [f"seat {n} is {quote(name)}" for n, name in enumerate(outline.names) if name]
        if key:
            error.args = (f"{error} ({', '.join(key)})",)
        raise


def parse_move(history: History[Any], text: str) -> tuple[Any, Any]:
    """Return the next move that a user's text stands for, and the card that it names."""
    tidied(text)  # It refuses what is no text, or far too long.
    state, names = history.state, history.frame.names or [""] * history.state.players
    words, label = grammar.move_and_mover(said(text))
    check_mover(state, find_seat(label, names) if label else None)
    move, card = FORMS[history.game].read_move(state, words, history.frame.names)
    if card and not history.frame.is_followed:
        showing(history.game, state, move, card)
    return move, card


def _game(outline: Outline, wanted: Wanted) -> Game:
    """Return the game that a line or a title names, or that the first cards or move belong to."""
    hands = (hand for block in outline.blocks for hand in block.hands)
    clues = chain((hand for hand in hands if hand.text not in ("", *NO_CARDS)), outline.moves)
    words = {word: line for line in outline.titles for word in re.findall("[a-z]+", line.text)}
    named = [words[name].part(name) for name in GAMES if name in words]
    games = [*GAMES.values()]
    if line := outline.take("game") or (named[0] if len(named) == 1 else None):
        if line.text not in GAMES:
            raise line.fault(f"the game is {' or '.join(GAMES)}, not {quote(line.text)}")
        game = GAMES[line.text]
    elif line := next(clues, None):
        game = next((game for game in games if FORMS[game].clue.match(line.text)), games[0])
    elif outline.rows and (line := outline.rows[0]):
        game = GAMES["luz"] if sheets.has_bets(outline) else wanted.game or games[0]
    else:
        return wanted.game or (GAMES["luz"] if sheets.has_bets(outline) else games[0])
    with at(line.place):
        wanted.check_game(game)
    return game


def _names(outline: Outline, game: Game) -> list[str]:
    """Return each seat's name, or ``""``."""
    listed = outline.name_count
    if (count := outline.take("players") or listed) is None:
        raise ParseError("the record does not say how many play: add a line like 'players: 3'")
    players = count.integer("the number of players", game.seats[0], game.seats[-1])
    if listed and int(listed.text) != players:
        raise listed.fault(f"{players} play, but there are {listed.text} names")
    names = [""] * players
    for seat, line in outline.named.items():
        if seat >= players:
            raise line.fault(f"there is no seat {seat}: seats are 0 to {players - 1}")
        names[seat] = line.text
        with at(line.place):
            checked_names(names, players)
        hidden = [n for n in range(players) if n != seat and seats_named(str(n), [line.text])]
        if hidden and not (listed or outline.version):
            raise line.fault(
                f"{quote(line.text)} may stand for this player or for seat {hidden[0]}: list the "
                "names as 'names: 1, 2, 3' to go by names, or add 'format: 1' to go by seats"
            )
    return names


def _document(outline: Outline, form: Form) -> Document:
    outline.take("format")
    ending = outline.ending
    blank = Document(
        content=outline.content,
        game=form.game,
        version=outline.version or 1,
        start=None,
        names=outline.names,
        tags={name: "\n".join(values) for name, values in outline.tags.items()},
        ending=ending and Ended(ending.text, outline.owner(ending), ending.place),
        result=_result(outline),
        first_turn_hint=form.first_turn_hint,
    )
    if outline.content is Content.SCORE_SHEET:
        return _score_sheet(blank, outline, form)
    seat = _seat(outline, form) if outline.content is Content.SEAT_RECORD else None
    seed = _seed(outline) if seat is None else None
    if start := outline.position_line:
        for key, line in outline.settings.items():
            raise line.fault(f"{key!r} has no place beside a position on one line")
        blocks = outline.deals(start.round)
    else:
        start, blocks = _start(outline, form, seat, seed)
    _check_all_taken(outline, form)
    options = form.game.options_of(start)
    deals = [_deal(outline, form, block, options, seat) for block in blocks.values()]
    steps, lead_in, notes = _steps(outline, form)
    outline.blocks.clear()
    return attrs.evolve(
        blank, start=start, seed=seed, deals=deals, steps=steps, lead_in=lead_in, notes=notes
    )


def _start(
    outline: Outline, form: Form, seat: int | None, seed: int | None
) -> tuple[Any, dict[int, Block]]:
    """Return the state or the view that a record starts from, and the later deals by round."""
    round_line, scores = outline.take("start round"), outline.take("start scores")
    round = round_line.integer("the round", 1) if round_line else 1
    options = form.read_options(outline, round)
    if round_line:
        round_line.integer("the round", 1, form.game.last_round(options))
    opening = Opening(options, round, scores.scores(outline.players) if scores else None)
    blocks = outline.deals(round)
    if position := outline.position():
        return form.read_position(outline, position, opening, seat), blocks
    with at(scores.place if scores else ""):
        start = form.game.opening(
            options, round, opening.scores or [0] * outline.players, seed or 0
        )
    if block := blocks.pop(round, None):
        _, cards, place = _deal(outline, form, block, options, seat)
        with at(place):
            if seat is None:
                return start.with_deal(cards["hands"]), blocks
            return form.first_view(outline, opening, seat, cards), blocks
    if seed is None:
        lack = "neither a deal for round {} nor a seed" if seat is None else "no deal for round {}"
        raise ParseError(f"the record has {lack.format(round)}: type what was dealt")
    return start, blocks


def _score_sheet(blank: Document, outline: Outline, form: Form) -> Document:
    if "seed" in outline.settings or any(block.hands for block in outline.blocks):
        Wanted(outline.content).check_content(Content.RECORD)
    varied = (moves[0] for listed in outline.variations.values() for moves in listed)
    for line in [*outline.moves, *varied, *(block.line for block in outline.blocks)]:
        raise line.fault(f"a round takes one line, like 'round 1: {form.example_round}'")
    options, total = form.read_options(outline, 1), outline.take("total")
    _check_all_taken(outline, form)
    start = form.game.new_sheet(outline.players, options, outline.names)
    return sheets.with_rounds(attrs.evolve(blank, start=start), outline, form, total)


def _seat(outline: Outline, form: Form) -> int:
    line, start = outline.take("seen by"), outline.position_line
    if line and start and outline.seat(line) != start.seat:
        raise line.fault(f"the position is the view of seat {start.seat}")
    if line or start:
        return outline.seat(line) if line else int(start.seat)
    hands = outline.blocks[0].hands if outline.blocks else []
    in_sight = sum(form.is_hand(hand.text) for hand in hands)
    if "seed" in outline.settings or in_sight == outline.players:
        Wanted(outline.content).check_content(Content.RECORD)
    raise ParseError("the record does not say whose it is: add a line like 'seen by: 0'")


def _seed(outline: Outline) -> int | None:
    if (line := outline.take("seed")) is None:
        return None
    if line.text.startswith("-"):
        raise line.fault("the seed cannot be negative")
    with at(line.place):
        return checked_seed(line.integer("the seed", 0, 10**MOST_DIGITS))


def _deal(outline: Outline, form: Form, block: Block, options: Any, seat: int | None) -> Dealt:
    assert block.round is not None
    if seat is not None:
        return Dealt(block.round, form.read_sight(outline, block, options, seat), block.place)
    hands = [line.cards(form.game.parse_cards) for line in outline.hands(block)]
    block.hands.clear()  # Their lines would take more memory than the whole record.
    return Dealt(block.round, {"hands": hands}, block.place)


def _check_all_taken(outline: Outline, form: Form) -> None:
    """Refuse a setting that nothing has had a use for."""
    for key, line in outline.settings.items():
        if key == "winner" and not outline.position():
            raise line.fault("the winner belongs in the result, like 'result: seat 1 won'")
        if key in ("seed", "start round", "start scores"):
            raise line.fault(f"{outline.content.title} has no {key}")
        raise line.fault(form.why_unused(key, outline))


def _steps(outline: Outline, form: Form) -> tuple[list[Said | Heading], int, dict[int, Noted]]:
    """Return the moves and headings, how many come before ``start here``, and the notes."""
    seats: dict[str, int | None] = {}
    readings: dict[tuple[str, str], Sequence[tuple[str, Any]]] = {}

    def add(line: Line, steps: list[Any]) -> int:
        if line.label not in seats:
            seats[line.label] = outline.owner(line)
        if (key := (line.text, line.comment)) not in readings:
            readings[key] = form.moves_in(line, outline.version is not None)
        seat = seats[line.label]
        for text, shown in readings[key]:
            steps.append(Said(text, line.number, seat, shown))
            seat = None  # The rest of a trick is played by others.
        return len(readings[key])

    steps: list[Said | Heading] = []
    comments: dict[int, list[Line]] = {}
    variations: dict[int, list[list[Said]]] = {}
    signposts, lead_in, number = [*_signposts(outline)][::-1], 0, 0
    outline.moves.reverse()
    for index in range(len(outline.moves) + 1):
        while signposts and signposts[-1][0] == index:
            steps.append(signposts.pop()[1])
        if index == outline.start_here:
            lead_in = len(steps)
        if index in outline.notes:
            comments.setdefault(number, []).extend(outline.notes[index])
        for lines in outline.variations.get(index, ()):
            moves: list[Said] = []
            variations.setdefault(number, []).append(moves)
            for line in lines:
                add(line, moves)
        if outline.moves:
            count = add(outline.moves.pop(), steps)  # Kept, the lines would double the memory.
            number += count if index >= (outline.start_here or 0) else 0
    numbers = {*comments, *variations}
    return steps, lead_in, {n: noted(comments.get(n, ()), variations.get(n, ())) for n in numbers}


def _signposts(outline: Outline) -> Iterator[tuple[int, Heading]]:
    """Yield the headings that say which round is being played, each after so many moves."""
    previous, first = 0, next((block for block in outline.blocks if block.word == "deal"), None)
    all_are_below = first is not None and first.after == len(outline.moves)
    for block in outline.blocks:
        # Deals may be listed above or below all the moves, or ahead of their time after another.
        if block.word == "round" or (previous < block.after and not all_are_below):
            assert block.round is not None
            yield block.after, Heading(block.round, block.place)
        previous = block.after


def _result(outline: Outline) -> Result:
    """Return what a text says of how its game stands."""
    if (line := outline.take("result")) is None:
        return Result()
    if not (found := _RESULT.fullmatch(line.text)):
        raise line.fault(
            f"{quote(line.text)} is not a result: write it like 'seat 1 won, scores 2 4, 57 moves' "
            "or 'unfinished'"
        )
    unfinished, winner, scores, moves, then_end = found.groups()
    if then_end and not outline.has_end:
        raise line.fault(
            "the result says 'then end', but no line says 'end', so the text may be cut short; "
            "if it is whole, add that line"
        )
    return Result(
        place=line.place,
        is_won=False if unfinished else None,
        winner=outline.seat(line.part(winner)) if winner else None,
        scores=line.part(scores).scores(outline.players) if scores else None,
        moves=int(moves) if moves else None,
    )
