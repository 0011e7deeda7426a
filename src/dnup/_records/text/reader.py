"""Reading the text form: the game and its players, and then whatever the text holds."""

import re
from itertools import chain

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._core.names import checked_names
from dnup._games.registry import GAMES
from dnup._records.document import Content, Wanted, at
from dnup._records.replay import replay
from dnup._records.text import scores, seen, whole
from dnup._records.text.games import form_for
from dnup._records.text.grammar import SCORE_SHEET, SEEN_BY
from dnup._records.text.lines import NO_CARDS, lines_in, said
from dnup._records.text.sheet import Sheet
from dnup._records.text.sorter import read_sheet

_READERS = {
    Content.RECORD: whole.read,
    Content.SEAT_RECORD: seen.read,
    Content.SCORE_SHEET: scores.read,
}


def read(text: str, wanted: Wanted) -> object:
    """Return the score sheet, or the course of the record, that a text gives."""
    content = wanted.content or _content(text)
    wanted = wanted._replace(content=content)
    sheet = read_sheet(text, wanted)
    sheet.take("format")
    game = _game(sheet, wanted)
    players = _players(sheet, game)
    names = _names(sheet, players)
    try:
        with sheet.one_game():
            document = _READERS[content](sheet, form_for(game), names)
            del sheet.moves[:]
            return replay(
                document, seen.move_reader(game, content is Content.SEAT_RECORD, tuple(names))
            )
    except ParseError as error:
        # Someone who typed only names has no reason to know that seats count from 0.
        seats = [
            n for n, name in enumerate(names) if name and re.search(rf"seat {n}\b", str(error))
        ]
        if seats:
            key = ", ".join(f"seat {seat} is {quote(names[seat])}" for seat in seats)
            error.args = (f"{error} ({key})",)
        raise


def _content(text: str) -> Content:
    for line in lines_in(text):
        if SEEN_BY.fullmatch(words := said(line.text)):
            return Content.SEAT_RECORD
        if SCORE_SHEET.fullmatch(words):
            return Content.SCORE_SHEET
    return Content.RECORD


def _game(sheet: Sheet, wanted: Wanted) -> Game:
    """Return the game that a text names, or that its first card or move belongs to."""
    hands = (hand for block in sheet.blocks for hand in block.hands)
    cards = (hand for hand in hands if hand.text not in ("", NO_CARDS, "none"))
    clues = chain(cards, sheet.moves, sheet.rows)
    if line := sheet.take("game"):
        if line.text not in GAMES:
            raise line.fault(f"the game is {' or '.join(GAMES)}, not {quote(line.text)}")
        game = GAMES[line.text]
    elif line := next(clues, None):
        claimants = [game for game in GAMES.values() if form_for(game).claims(line.text)]
        game = next(iter(claimants or GAMES.values()))
    else:
        return wanted.game or next(iter(GAMES.values()))
    with at(line.place):
        wanted.check_game(game)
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
