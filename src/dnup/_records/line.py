"""A state or a view on one line: the game, its ``name=value`` parts, and each seat after a bar.

Lines are kept and shared, so no part ever changes its meaning or its default.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, SupportsIndex, TypeAlias, TypeVar, overload

import attrs

from dnup._core import checks
from dnup._core.checks import LARGEST, quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import ParseError
from dnup._core.game import Description
from dnup._core.names import folded
from dnup._core.protocols import GameState, GameView
from dnup._core.words import spaced
from dnup._games import DESCRIPTIONS
from dnup._games.dnup import DNUP, restore, scoring
from dnup._games.dnup import state as dnup
from dnup._games.dnup.moves import ZONE_LETTERS, read_place
from dnup._games.dnup.options import Rules
from dnup._games.luz import LUZ
from dnup._games.luz import restore as luz_restore
from dnup._games.luz import state as luz
from dnup._games.luz.cards import Card, Color, Options
from dnup._games.luz.cards import Rules as LuzRules
from dnup._games.luz.moves import Bet
from dnup._games.luz.reports import Played
from dnup._games.luz.scoring import first_after, winning_index
from dnup._records.document import LONGEST_LINE, at, fault, integer_in, nearest, option_in, word_for

Position: TypeAlias = (
    dnup.State | dnup.View | dnup.PublicView | luz.State | luz.View | luz.PublicView
)
PositionT = TypeVar("PositionT", bound=Position)
T = TypeVar("T")

_KINDS = {
    kind: (game, f"{game.name}.{kind.__name__}")
    for game in DESCRIPTIONS.values()
    for kind in (game.state, game.view, game.public_view)
}
_WRAPPING = " `'\"<>.\u201c\u201d\u201e\u201a\u00ab\u00bb"
_SET, _KNOWN, _BACKS = r"(?:([ab]) ?)?\(([^()]*)\)", r"\[([^\[\]]*)\]", r"([rygbp])([?x ]+)"


def to_line(value: GameState[Any] | GameView[Any] | dnup.PublicView | luz.PublicView) -> str:
    """Return a state, a view or a public view as one :doc:`line </lines>` of ASCII.

    A view's line has only what its seat may know. A state's has no seed and no future deal.

    >>> import dnup
    >>> to_line(dnup.from_position([dnup.parse_cards("7/1 3/4"), dnup.parse_cards("2/5")]))
    'dnup round=1 turn=0a scores=0,0 digits=6 | 3/4 7/1 | 2/5'
    """
    if not isinstance(value, Position):
        raise checks.wrong_type(value, "the value", "a State, a View or a PublicView")
    game, _ = _KINDS[type(value)]
    named, sections = _FORMS[game.name][0](value)
    seats = " | ".join(section or "-" for section in sections)
    if isinstance(value, dnup.State) or seats[-2:].isdigit():
        named["digits"] = _digits(seats)  # Or, cut short, the line would be another position.
    changed = attrs.asdict(value.rules, recurse=False, filter=lambda f, to: to != f.default)
    sight = {game.view: f"view={getattr(value, 'seat', '')}", game.public_view: "public"}
    head = [game.name, sight.get(type(value)), f"round={value.round}"]
    head += [f"{name}={word_for(part)}" for name, part in (named | changed).items()]
    return f"{spaced(filter(None, head))} | {seats}"


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _mover(value: Position) -> str:
    """Name the part that has ``to_move``."""
    return "last" if value.is_over or value.awaits_deal else "turn"


@overload
def from_line(text: str, kind: None = None, *, seed: SupportsIndex | None = None) -> Position: ...
@overload
def from_line(
    text: str, kind: type[PositionT], *, seed: SupportsIndex | None = None
) -> PositionT: ...
def from_line(text: str, kind: type | None = None, *, seed: SupportsIndex | None = None) -> Any:
    """Return the state or view that :func:`to_line` wrote, or that someone typed.

    >>> import dnup
    >>> from_line("dnup turn=1 | 7/1 (3/4) | 2/5 | 9/2", dnup.State).hand_sizes
    (1, 1, 1)

    :param kind: Either game's ``State``, ``View`` or ``PublicView``, to refuse any other.
    :param seed: Deals a state's later rounds. ``None`` draws a secret seed.
    :raises ParseError: naming the part at fault, if the line is bad or its position impossible.
    """
    if kind is not None and kind not in [*_KINDS]:
        raise checks.wrong_type(kind, "kind", "a game's State, View or PublicView")
    future, line = checked_seed(seed), _Line(checks.instance(text, str, "the line"))
    if kind not in (None, line.kind):
        raise ParseError(f"this is the line of a {_KINDS[line.kind][1]}, not a {_KINDS[kind][1]}")
    value = _FORMS[line.game.name][1](line)
    if line.kind is not line.game.state:
        return value
    if value.awaits_deal:
        raise ParseError("the round is over, and a state would have dealt the next")
    return line.game.with_future(value, future, {})


class _Line:
    """A line taken apart. Each method reads some of its parts, or names the one at fault."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_LINE:
            raise ParseError(f"a line has at most {LONGEST_LINE:,} characters")
        # A line copied from Markdown may have a backslash before its marks.
        head, *seats = folded(text).replace("\\", "").strip(_WRAPPING).split("|")
        head, is_public = re.subn(r"\bpublic\b", " ", head)
        opening, *named = re.split(r"\b([a-z_]+) ?=", head)
        if (name := opening.strip(" ,;:")) not in DESCRIPTIONS:
            raise ParseError(
                f"a line begins with {' or '.join(DESCRIPTIONS)} and then parts such as round=1, "
                f"not with {quote(name)}"
            )
        self.game: Description = DESCRIPTIONS[name]
        if not all(map(str.strip, seats)):
            raise ParseError("a | has no seat after it: write - for one with no cards")
        self.seats, self.players = [seat.strip(" -") for seat in seats], len(seats)
        with at("the number of seats, each after a |"):
            checks.integer(self.players, "it", self.game.seats[0], self.game.seats[-1])
        self.parts: dict[str, str] = {}
        for name, part in zip(named[::2], named[1::2], strict=True):
            if name in self.parts:
                raise fault(name, "this part is given twice")
            self.parts[name] = part.strip(" ,;")
        if self.get("digits", _number, count := _digits(spaced(seats))) != count:
            cause = f"the seats have {count}: unless the line is cut short, leave this part out"
            raise fault("digits", cause)
        self.mover = "last" if "last" in self.parts else "turn"
        if {"last", "turn"} <= self.parts.keys():
            raise fault("turn", "nobody has the turn after the last move")
        self.viewer = self.get("view", self.seat, None)
        if is_public and self.viewer is not None:
            raise fault("view", "a public view is no seat's")
        unseated = self.game.public_view if is_public else self.game.state
        self.kind = unseated if self.viewer is None else self.game.view

    def get(self, name: str, read: Callable[[str], T], default: T) -> T:
        with at(name):
            return read(self.parts[name]) if name in self.parts else default

    def seat(self, text: str) -> int:
        return _number(text, 0, self.players - 1)

    def by_seat(self, name: str, read: Callable[[str], T]) -> Sequence[T] | None:
        def items(text: str) -> Sequence[T]:
            found = [*map(read, re.split("[ ,]+", text.replace(" +", "+")))]
            return checks.by_seat(found, self.players, "it", "items")

        return self.get(name, items, None)

    def rules(self, kind: Any, others: str) -> Any:
        """Return the rules, and refuse any part that is neither theirs nor among the others."""
        known = [*f"view round turn last scores digits {others}".split(), *attrs.fields_dict(kind)]
        for name in self.parts:
            if name not in known:
                slip = nearest(name, known)
                hint = f"is {slip} meant?" if slip else f"it has {', '.join(known)}"
                raise ParseError(f"a line of {self.game.title} has no part {quote(name)}; {hint}")
        chosen = {it.name: self.option(it.name, it.type, it.default) for it in attrs.fields(kind)}
        with at("the rules"):
            (rules := kind(**chosen)).deck_for(self.players)
        return rules

    def option(self, name: str, kind: object, default: object) -> Any:
        return self.get(name, lambda text: option_in(text, "it", self.game, kind), default)

    def is_open(self, seat: int, *, is_own_seen: bool) -> bool:
        """Say whether this kind of line shows all of a seat's cards, and if so refuse a ``?``."""
        is_seen = self.viewer is not None and (seat == self.viewer) == is_own_seen
        if (is_open := is_seen or self.kind is self.game.state) and "?" in self.seats[seat]:
            raise ParseError(
                "a ? is for a hand that is hidden, and this kind of line shows this one"
            )
        return is_open


def _number(text: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    return integer_in(text, "it", low, high)


# dnup. A seat is its hidden cards, then [its known cards], then (its set).


def _write_dnup(value: Any) -> tuple[dict[str, object], Iterator[str]]:
    def zoned(zone: int) -> str:
        return ZONE_LETTERS[zone] if value.players == 2 else ""

    def section(seat: int) -> str:
        known, size = value.known[seat], value.hand_sizes[seat]
        hidden = [*value._open_hands().get(seat, [*known, *"?" * (size - len(known))])]
        for card in known:
            hidden.remove(card)
        sets = [f"{zoned(it.zone)}({spaced(it.cards)})" for it in value.table if it.seat == seat]
        return spaced([*hidden, *([f"[{spaced(known)}]"] if known else []), *sets])

    named: dict[str, object] = {_mover(value): f"{value.to_move}{zoned(value.zone)}"}
    if value.starter is not None:
        named["star"] = value.starter
    named["scores"] = value.scores
    looks_dealt = not (value.table or value.discards or any(value.known))
    if looks_dealt and value.to_move == value.starter and not restore.is_fresh(value):
        named["fresh"] = False
    if value.discards and not isinstance(value, dnup.State):
        named["discards"] = value.discards
    return named, map(section, range(value.players))


def _read_dnup(line: _Line) -> Any:
    rules = line.rules(Rules, "star fresh discards")
    seen, known, sizes, table = [], [], [], {}
    for seat, text in enumerate(line.seats):
        with at(f"seat {seat}"):
            for letter, cards in re.findall(_SET, text):
                zone = ZONE_LETTERS.index(letter)
                if (seat, zone) in table or bool(letter) != (line.players == 2):
                    raise ParseError("a seat has one set, or if two play a(...) and b(...)")
                table[seat, zone] = DNUP.parse_cards(cards)
            hand = re.sub(_SET, " ", text)
            known.append(DNUP.parse_cards(spaced(re.findall(_KNOWN, hand))))
            hidden = re.sub(_KNOWN, " ", hand)
            shown = DNUP.parse_cards(hidden.replace("?", " "))
            if not line.is_open(seat, is_own_seen=True) and shown:
                raise ParseError(f"write ? for {shown[0]}, or [{shown[0]}] if all have seen it")
            seen.append(shown + known[-1])
            sizes.append(len(seen[-1]) + hidden.count("?"))
    mover = line.mover
    place = line.get(mover, lambda text: read_place(text, ()), (0, 0))
    with at(mover):
        line.seat(str(place[0]))
        if place[1] and line.players > 2:
            raise ParseError("only two players have zones")
    scores = line.by_seat("scores", partial(_number, low=0))
    scores = scores or [0 if size else scoring.FIRST_OUT_POINTS for size in sizes]
    out = [seat for seat, size in enumerate(sizes) if not size and seat != place[0]]
    winner = scoring.game_winner(rules, scores, [*out, place[0]]) if mover == "last" else None
    layout = restore.Arrangement(
        rules=rules,
        round=line.get("round", partial(_number, low=1), 1),
        scores=scores,
        to_move=place[0],
        zone=place[1],
        starter=line.get("star", line.seat, None),
        table=table,
        known=known,
        winner=winner,
        awaits_deal=mover == "last" and winner is None,
        fresh=line.option("fresh", bool, None),
    )
    if line.kind is not DNUP.state or "discards" in line.parts:
        with at("the hands and discards"):
            discards = line.get("discards", DNUP.parse_cards, ())
            seen = [*map(tuple, restore.fitting_hands(layout, seen, sizes, discards))]
    with at("the position"):
        state = restore.position(layout, seen)
    if line.viewer is not None:
        return state.view(line.viewer)
    return state if line.kind is DNUP.state else state.public_view()


# LUZ. A hidden hand has a ? for each card, and an x where a card of that colour was played from.


def _write_luz(value: Any) -> tuple[dict[str, object], Iterator[str]]:
    plays, players, open_hands = value.played, value.players, value._open_hands()

    def backs(seat: int) -> Iterator[str]:
        for color, held in Counter(value.colors[seat]).items():
            row = ["?"] * held
            for play in reversed(plays):
                if (play.seat, play.card.color) == (seat, color):
                    row.insert(play.position, "x")
            yield color.name[0] + "".join(row)

    cards = [play.card for play in plays]
    named = {
        _mover(value): value.to_move,
        "first": value.first,
        "scores": value.scores,
        "bets": any(value.bets) and tuple(value._bare_bets()),
        "won": any(value.tricks_won) and value.tricks_won,
        "gone": value.played_before,
        "played": ", ".join(spaced(cards[n : n + players]) for n in range(0, len(cards), players)),
    }
    seats = (spaced(open_hands.get(seat) or backs(seat)) for seat in range(players))
    return {name: part for name, part in named.items() if part or type(part) is int}, seats


def _read_luz(line: _Line) -> Any:
    rules, players = line.rules(LuzRules, "first bets won gone played"), line.players
    cards: Sequence[Card] = line.get("played", LUZ.parse_cards, ())
    if line.mover not in line.parts and (cards or "won" in line.parts):
        raise fault("turn", "this part is needed once cards have been played")
    mover = line.get(line.mover, line.seat, 0)
    plays = [*zip(_seats_of(cards, line, mover, rules.trump), cards, strict=False)]
    hands, held = {}, []
    for seat, text in enumerate(line.seats):
        with at(f"seat {seat}"):
            if line.is_open(seat, is_own_seen=False):
                hands[seat] = LUZ.parse_cards(text)
                held.append([(card.color, card.value) for card in hands[seat]])
            else:
                held.append(_hidden(text, sorted(card for who, card in plays if who == seat)))
    colors = [[color for color, _ in hand] for hand in held]
    played = list[Played]()
    for seat, card in reversed(plays):  # Each card goes back, to find the position it came from.
        lower = sum(color is card.color and value < card.value for color, value in held[seat])
        played.insert(0, Played(seat=seat, card=card, position=lower))
        held[seat].append((card.color, card.value))
    round = line.get("round", partial(_number, low=1, high=rules.rounds), 1)
    layout = luz_restore.Arrangement(
        options=Options(line.get("first", line.seat, first_after(round - 1, 0, players)), rules),
        round=round,
        scores=line.by_seat("scores", _number) or [0] * players,
        bets=line.by_seat("bets", _bet) or [None] * players,
        played=played,
        tricks_won=line.by_seat("won", partial(_number, low=0, high=rules.hand_size)),
        leader=mover if line.mover in line.parts else None,
        played_before=line.get("gone", LUZ.parse_cards, ()),
    )
    with at("the position"):
        if line.kind is LUZ.state:
            value: Any = luz_restore.position(layout, [*hands.values()])
        else:
            value = luz_restore.sight(layout, colors, hands, line.viewer)
    if line.mover in line.parts and (line.mover, mover) != (_mover(value), value.to_move):
        raise fault(line.mover, f"the other parts make this {_mover(value)}={value.to_move}")
    return value


def _seats_of(cards: Sequence[Card], line: _Line, mover: int, trump: Color | None) -> list[int]:
    """Return who played each card: count from the first leader, then turn the table to fit."""
    turns, leader = list[int](), 0
    for start in range(0, len(cards) + 1, line.players):
        turns += range(leader, leader + line.players)
        if trick := cards[start : start + line.players]:
            leader += winning_index(trick, trump)
    shift = mover - turns[len(cards) - (line.mover == "last")]
    return [(turn + shift) % line.players for turn in turns]


def _hidden(text: str, played: Sequence[Card]) -> list[tuple[Color, int]]:
    """Return each hidden card's colour, with the value of the nearest card played from below it."""
    if shown := re.sub(_BACKS, " ", text).replace(",", " ").split():
        raise ParseError(f"this hand is hidden, so write it like R?? Y?, not {quote(shown[0])}")
    rows, held = re.findall(_BACKS, text), []
    for color in Color:
        marks = "".join(row for letter, row in rows if letter == str(color)[0])
        own = [card for card in played if card.color is color]
        if marks and marks.count("x") != len(own):
            cards = spaced(own) or "none"
            raise ParseError(f"{color} needs an x where each of its cards was played: {cards}")
        for value, gap in zip([0, *(card.value for card in own)], marks.split("x"), strict=False):
            held += [(color, value)] * gap.count("?")
    return held


def _bet(text: str) -> Bet | None:
    return None if text == "-" else Bet(_number(text.removesuffix("+"), 0), text.endswith("+"))


_FORMS = {"dnup": (_write_dnup, _read_dnup), "luz": (_write_luz, _read_luz)}
