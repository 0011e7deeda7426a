"""The text form: reading a record or a score sheet.

``lines`` splits a text, and ``sorter`` files each line in an ``outline`` by the ``grammar``. This
module has that replayed, with ``sheets`` for a score sheet's rounds. ``writer`` goes the
other way, and ``games`` has what differs between the games.
"""

import re
from functools import partial
from itertools import chain
from typing import Any

from dnup._core.checks import quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import ParseError
from dnup._core.game import Description
from dnup._core.names import checked_names, find_seat, seats_named, tidied
from dnup._games import DESCRIPTIONS
from dnup._records import replay
from dnup._records.document import MOST_DIGITS, NO_CARDS, Content, Wanted, at
from dnup._records.history import History
from dnup._records.replay import Dealt, Heading, MoveReader, Noted, Result, Said
from dnup._records.text import grammar, sheets
from dnup._records.text.games import FORMS, Form, Opening
from dnup._records.text.lines import said
from dnup._records.text.outline import Block, Outline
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
    sheets.settle_title(outline)
    sheets.name_players(outline)
    form = FORMS[_game(outline, wanted)]
    outline.names = _names(outline, form.game)
    grammar.check_titles(outline, form)
    outline.take("format")
    read_move = partial(outline.with_names, form.read_move)
    tags = {name: "\n".join(values) for name, values in outline.tags.items()}
    try:
        is_sheet = outline.content is Content.SCORE_SHEET
        value = _score_sheet(outline, form) if is_sheet else _record(outline, form, read_move)
        return replay.annotated(value, tags, _notes(outline), read_move)
    except ParseError as error:
        # Someone who typed only names has no reason to know that seats count from 0.
        key = [f"seat {n} is {quote(name)}" for n, name in enumerate(outline.names) if name]
        if key:
            error.args = (f"{error} ({', '.join(key)})",)
        raise


def parse_move(history: History[Any], text: str) -> tuple[Any, Any]:
    """Return the next move that a user's text stands for, and the card that it names."""
    tidied(text)  # It refuses what is no text, or far too long.
    state, names = history.state, history.frame.names
    words, label = grammar.move_and_mover(said(text))
    seat = find_seat(label, names or [""] * state.players) if label else None
    read_move = partial(FORMS[history.game].read_move, names=names)
    return replay.next_move(history.game, state, Said(words, "", seat), read_move)


def _game(outline: Outline, wanted: Wanted) -> Description:
    """Return the game that a line or a title names, or that the first cards or move belong to."""
    hands = (hand for block in outline.blocks for hand in block.hands)
    clues = chain((hand for hand in hands if hand.text not in ("", *NO_CARDS)), outline.moves)
    words = {word: line for line in outline.titles for word in re.findall("[a-z]+", line.text)}
    named = [words[name].part(name) for name in DESCRIPTIONS if name in words]
    games = [*DESCRIPTIONS.values()]
    if line := outline.take("game") or (named[0] if len(named) == 1 else None):
        if line.text not in DESCRIPTIONS:
            raise line.fault(f"the game is {' or '.join(DESCRIPTIONS)}, not {quote(line.text)}")
        game = DESCRIPTIONS[line.text]
    elif line := next(clues, None):
        game = next((game for game in games if FORMS[game].clue.match(line.text)), games[0])
    elif outline.rows and (line := outline.rows[0]):
        game = DESCRIPTIONS["luz"] if sheets.has_bets(outline) else wanted.game or games[0]
    else:
        return wanted.game or (DESCRIPTIONS["luz"] if sheets.has_bets(outline) else games[0])
    with at(line.place):
        wanted.check_game(game)
    return game


def _names(outline: Outline, game: Description) -> list[str]:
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


def _record(outline: Outline, form: Form, read_move: MoveReader) -> History[Any]:
    result = _result(outline)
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
    deals = (_deal(outline, form, block, options, seat) for block in blocks.values())
    history = replay.played(
        form.game,
        start,
        _steps(outline),
        read_move,
        names=outline.names,
        seed=seed,
        deals=deals,
        version=outline.version or 1,
        hint=form.first_turn_hint,
    )
    if ending := outline.ending:
        if (loser := outline.owner(ending)) is None and ending.text != "abandoned":
            loser = history.state.to_move
        with at(ending.place):
            history = history.ended(ending.text, loser)
    result.check(history.winner(), history.state.scores, history.length)
    return history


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


def _score_sheet(outline: Outline, form: Form) -> Any:
    if "seed" in outline.settings or any(block.hands for block in outline.blocks):
        Wanted(outline.content).check_content(Content.RECORD)
    for line in [*outline.moves, *(block.line for block in outline.blocks)]:
        raise line.fault(f"a round takes one line, like 'round 1: {form.example_round}'")
    options, result, total = form.read_options(outline, 1), _result(outline), outline.take("total")
    _check_all_taken(outline, form)
    blank = form.game.new_sheet(outline.players, options, outline.names)
    return sheets.with_rounds(blank, outline, form, result, total)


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
    hands = [line.cards(form.game) for line in outline.hands(block)]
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


def _steps(outline: Outline) -> list[Said | Heading]:
    """Take the moves off an outline, with the headings that say which round is being played."""
    moves, count = outline.moves, len(outline.moves)
    headings = {} if outline.start_here is None else {outline.start_here: [Heading(None)]}
    previous, first = 0, next((block for block in outline.blocks if block.word == "deal"), None)
    for block in outline.blocks:
        # Deals may be listed above or below all the moves, or ahead of their time after another.
        if block.word == "round" or (previous < block.after and first and first.after < count):
            headings.setdefault(block.after, []).append(Heading(block.round, block.place))
        previous = block.after
    outline.blocks.clear()
    seats: dict[str, int | None] = {}
    steps: list[Said | Heading] = [*headings.get(0, ())]
    moves.reverse()
    for number in range(1, count + 1):
        line = moves.pop()  # Kept, the lines would double the memory.
        if line.label not in seats:
            seats[line.label] = outline.owner(line)
        steps.append(Said(line.text, line.number, seats[line.label]))
        steps += headings.get(number, ())
    return steps


def _notes(outline: Outline) -> dict[int, Noted]:
    """Return the notes by number. All above ``start here`` is on the whole game."""
    notes: dict[int, Noted] = {}
    for index in sorted({*outline.notes, *outline.variations}):
        lines, listed = outline.notes.get(index, []), outline.variations.get(index, [])
        number = max(0, index - (outline.start_here or 0))
        note = notes.setdefault(number, Noted((lines or listed[0])[0].number, [], []))
        note.lines.extend(line.text for line in lines)
        for moves in listed:
            note.variations.append([Said(it.text, it.number, outline.owner(it)) for it in moves])
    return notes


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
