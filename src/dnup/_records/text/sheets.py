"""The rounds of a score sheet, typed as lines or exported from a spreadsheet as rows of cells."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded, seats_named
from dnup._core.words import spaced
from dnup._records.replay import Result, Row, scored
from dnup._records.text.games import Form
from dnup._records.text.lines import TOTALS, Line
from dnup._records.text.outline import COUNTER, Outline

OF_A_SEAT = {
    "bets": "bets?|bids?|paris?|annonces?|ansagen?|wetten?",
    "tricks": "tricks(?: won)?|won|plis?|stiche?",
    "points": "points?|pts|scores?|punkte",
}
_OF_A_ROUND = {
    "first": "(?:first|1st|winner|premier|erster?)(?: out)?|out(?: first| 1)?|who went out",
    "second": "(?:second|2nd|deuxième|zweiter?)(?: out)?|out (?:second|2)",
    "notes": "notes?|comments?|remarks?|date|time|commentaires?|remarques?|heure"
    "|notiz(?:en)?|kommentare?|(?:an|be)merkung(?:en)?|datum|(?:uhr)?zeit",
}
_NO_PLAYER = re.compile(
    rf"{TOTALS}|dealer|donneur|geber|table|tisch|venue|location|lieu|ort|game|match|partie|spiel"
    r"|.*\b(?:place|platz|position|rang|rank)\b.*"
)
_SPARE = re.compile(rf"(?:{_OF_A_ROUND['notes']}|player|joueur|spieler)\b")
_LAYOUTS = [set(), {"first"}, {"first", "second"}, {"bets", "tricks"}]
_BETS = re.compile("bets?[ :,]*[0-9]|(?:[0-9]+[+]?[ ,]+){5}")
_NUMBER = re.compile("[+-]?[0-9]*")


class _Column(NamedTuple):
    holds: str
    player: str = ""


def settle_title(outline: Outline) -> None:
    """Take what looked like headings for a title, if it is above the players and worded rounds."""
    top, rows = outline.header, outline.rows
    is_worded = rows and all(re.search("[a-z]", it.text) and not it.cells for it in rows)
    if top and is_worded and any(top.number < it.number for it in outline.named.values()):
        outline.titles.append(top.part(folded(top.text)))
        outline.tags.setdefault("title", []).append(top.text.strip(",;\t "))
        outline.header = None


def name_players(outline: Outline) -> None:
    """Take the players from the headings of the columns, if no line names them."""
    if outline.header and not outline.named:
        columns = enumerate(_columns(outline.header, ()))
        cells: dict[str, set[str]] = {}
        for index, name in ((index, it.player) for index, it in columns if it.player):
            cells.setdefault(name, set()).update(*(it.cells[index:][:1] for it in outline.rows))
        # A player's column is empty only if a blank is how the others' say 0.
        has_zeros = any({"0", "-"} & own for own in cells.values())
        for name, own in cells.items():
            is_spare = not any(own) and (has_zeros or _SPARE.match(folded(name)))
            if is_spare or _NO_PLAYER.fullmatch(folded(name)):
                raise outline.header.fault(
                    f"the column {quote(name)} may be a player's or not: remove it, or list all "
                    "the players on a line like 'players: Ada, Bo, Cy'"
                )
        if cells:
            outline.list_names(outline.header, [*cells])


def without_notes(header: Line, names: Sequence[str], row: Line) -> tuple[Line, str]:
    """Take out a row's cells under headings like ``Date`` and ``Notes``, which hold any text."""
    cells, notes, last = [*row.cells], [], len(header.cells)
    for index, column in enumerate(_columns(header, names), 1):
        if column.holds == "notes":
            own = slice(index, None if index == last else index + 1)
            notes.append(", ".join(cells[own]))
            cells[own] = [""] * len(cells[own])
    if not (any(notes) and any(cells[1:])):
        return row, ""
    text = "\t" * (row.text[0] in ",;\t") + ", ".join(cells)
    return Line(row.number, text, cells=tuple(cells)), "\n".join(filter(None, notes))


def has_bets(outline: Outline) -> bool:
    """Say whether the first round has bets, as one of LUZ does."""
    names = [name.text for name in outline.named.values()]
    if outline.header:
        return any(column.holds == "bets" for column in _columns(outline.header, names))
    return bool(outline.rows and _BETS.match(outline.rows[0].text))


def may_be_round(outline: Outline, form: Form, title: Line) -> bool:
    """Say whether a title reads as a round, with or without a number."""
    counter = COUNTER.match(title.text)
    try:
        return bool(
            form.read_round(outline, title.part(title.text[counter.end() if counter else 0 :]))
        )
    except ParseError:
        return False


def _columns(header: Line, names: Sequence[str]) -> list[_Column]:
    """Return what each column holds. An empty heading goes on from the one before it."""
    columns: list[_Column] = []
    for cell in header.cells:
        if cell or not columns:
            columns.append(_Column("points", cell) if seats_named(cell, names) else _column(cell))
        else:
            columns.append(columns[-1])
    return columns


def _column(heading: str) -> _Column:
    for holds, words in _OF_A_ROUND.items():
        if re.fullmatch(words, folded(heading)):
            return _Column(holds)
    for holds, words in OF_A_SEAT.items():
        shapes = rf"(?:{words})(?:[ :_(-]+(.+?)\)?)?|(.+?)(?:['\u2019]s)?[ :_(-]+(?:{words})\)?"
        if found := re.fullmatch(shapes, heading[:300], re.IGNORECASE):
            return _Column(holds, found[1] or found[2] or "")
    return _Column("points", heading)


def with_rounds(
    blank: Any, outline: Outline, form: Form, result: Result, total: Line | None
) -> Any:
    """Return a blank score sheet with its rounds."""
    # A spreadsheet may have numbered the rounds that are still to come.
    lines = [line for line in outline.rows if line.text]
    for number, line in enumerate(lines, 1):
        if int(line.label) != number:
            raise line.fault(f"round {number} comes next, not round {line.label}")
    table = _Table(outline, form, outline.header) if outline.header else None
    if total:
        scores = table.totals(total) if table else _points(total, _numbers(total, outline.players))
        if len(scores) != outline.players or result.scores not in (None, scores):
            raise total.fault("the totals must be a score for each seat, and agree with the result")
        result = result._replace(place=result.place or total.place, scores=scores)
    if table:
        return scored(blank, map(table.row, lines), result)
    # A spreadsheet may leave out a row's last blanks, but someone who types points does not.
    wide = (line for line in lines if line.cells or len(_cells(line)) == outline.players)
    if any(_numbers(line, outline.players) for line in wide):
        return _seats_or_points(blank, outline, form, lines, result)
    return scored(blank, (_listed(outline, form, line) for line in lines), result)


def _listed(outline: Outline, form: Form, line: Line) -> Row:
    """Return a round that is told in full. We write its points as its comment."""
    points = line.part(line.comment).scores(outline.players) if line.comment else None
    return line.place, form.read_round(outline, line), points


def _cells(line: Line) -> Sequence[str]:
    return line.cells or re.split(" ?[,;] ?| ", line.text)


def _numbers(line: Line, players: int) -> list[str]:
    """Return a line's cell for each seat, if it has nothing but numbers and blanks."""
    cells = [*_cells(line), *[""] * (players - len(_cells(line)))]
    return cells if len(cells) == players and all(map(_NUMBER.fullmatch, cells)) else []


def _points(line: Line, cells: Sequence[str]) -> list[int]:
    filled = ("0" if cell in ("", "-") else cell for cell in cells)
    return line.part(spaced(filled)).scores(len(cells))


def _seats_or_points(
    blank: Any, outline: Outline, form: Form, lines: list[Line], result: Result
) -> Any:
    """Read bare numbers as the seats that went out or as each seat's points, whichever can be."""
    numbers = [_numbers(line, outline.players) for line in lines]
    first = next(line for line, cells in zip(lines, numbers, strict=True) if cells)

    def row(line: Line, cells: Sequence[str], as_points: bool) -> Row:
        if not (cells and as_points):
            return _listed(outline, form, line)
        return line.place, form.round_worth(line, points := _points(line, cells)), points

    # A list of who went out has no gaps, and at most two seats.
    must_be_points = any(cells[0] in ("", "-") or any(cells[2:]) for cells in numbers if cells)
    readings, errors = {}, []
    for as_points in (True,) if must_be_points else (False, True):
        try:
            rows = [row(line, cells, as_points) for line, cells in zip(lines, numbers, strict=True)]
            readings[scored(blank, rows, result)] = as_points
        except ParseError as error:
            errors.append(error)
    if not readings:
        raise errors[-1 if outline.players == 2 else 0]
    if len(readings) > 1:
        by_seats, by_points = (spaced(sheet.scores) for sheet in readings)
        raise first.fault(
            f"these numbers may be the seats that went out, for totals of {by_seats}, or each "
            f"player's points, for {by_points}: write 'out' before seats, or put a row like "
            "'round,Ada,Bo,Cy' above points"
        )
    ((sheet, as_points),) = readings.items()
    for title in outline.titles if as_points else ():
        if sum(folded(name) in title.text for name in outline.names if name) > 1:
            raise title.fault(
                "this may be a title or the order of the columns: start a title with #, and a row "
                "of headings with 'round'"
            )
    return sheet


class _Table:
    """Reads rows by the headings above them."""

    def __init__(self, outline: Outline, form: Form, header: Line) -> None:
        self.outline, self.form = outline, form
        columns = _columns(header, outline.names)
        self.seats = [outline.seat(header.part(who)) if who else None for _, who in columns]
        self.places: dict[str, list[int]] = {}
        """For each thing that a round tells, the columns that have it, in the order of seats."""
        for index in sorted(range(len(columns)), key=lambda index: self.seats[index] or 0):
            self.places.setdefault(columns[index].holds, []).append(index)
        for holds, indices in self.places.items():
            seats = [self.seats[index] for index in indices]
            if set(seats) != {None} and seats != [*range(outline.players)]:
                raise header.fault(f"each player needs one column of {holds}")
        if self.places.keys() - {"points", "notes"} not in _LAYOUTS:
            raise header.fault(
                "the columns must be points, or first and second, or bets and tricks"
            )

    def _sorted(self, line: Line) -> dict[str, list[str]]:
        cells, last = [*_cells(line)], len(self.seats) - 1
        if len(cells) > len(self.seats):
            if self.seats[last] is not None:
                raise line.fault(f"{quote(cells[-1])} has no heading above it")
            cells[last:] = [spaced(cells[last:])]  # As under a last heading like "tricks".
        cells += [""] * (len(self.seats) - len(cells))
        return {holds: [cells[n] for n in indices] for holds, indices in self.places.items()}

    def row(self, line: Line) -> Row:
        """Return a round. One that is typed in words has no use for the headings."""
        if not line.cells and not all(map(_NUMBER.fullmatch, _cells(line))):
            return _listed(self.outline, self.form, line)
        cells = self._sorted(line)
        points = self._scores(line, cells["points"]) if "points" in cells else None
        if "bets" in cells:
            text = f"bets {spaced(cells['bets'])} tricks {spaced(n or 0 for n in cells['tricks'])}"
        elif "first" in cells:
            text = ", ".join(cells["first"] + cells.get("second", [])).rstrip(", ")
        else:
            return line.place, self.form.round_worth(line, points or ()), points
        return line.place, self.form.read_round(self.outline, line.part(text)), points

    def totals(self, line: Line) -> list[int]:
        """Return the scores in a row of totals. They stand under the points, if there are any."""
        if "points" in self.places:
            return self._scores(line, self._sorted(line)["points"])
        cells = _cells(line)
        seats = [*self.seats, *[None] * len(cells)]
        order = sorted(range(len(cells)), key=lambda index: seats[index] or 0)
        return line.part(spaced(cells[index] for index in order)).scores(self.outline.players)

    def _scores(self, line: Line, cells: Sequence[str]) -> list[int]:
        return (
            line.part(cells[0]).scores(self.outline.players)
            if len(cells) == 1
            else _points(line, cells)
        )
