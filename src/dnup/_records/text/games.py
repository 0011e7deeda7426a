"""What the text form says differently of each game: hands, positions, moves and rounds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import attrs

from dnup._core import checks
from dnup._core.checks import quote
from dnup._core.errors import InvalidValueError, ParseError, worded
from dnup._core.game import Description
from dnup._core.language import Translator
from dnup._core.names import find_seat, find_seats, folded
from dnup._core.words import spaced
from dnup._games.dnup import DNUP, restore, scoring
from dnup._games.dnup import cards as dnup_cards
from dnup._games.dnup import start as dnup_start
from dnup._games.dnup.moves import ZONE_LETTERS, read_place
from dnup._games.dnup.options import Rules as DnupRules
from dnup._games.dnup.state import State as DnupState
from dnup._games.luz import LUZ
from dnup._games.luz import start as luz_start
from dnup._games.luz.cards import Options, spelt
from dnup._games.luz.cards import Rules as LuzRules
from dnup._games.luz.moves import Play
from dnup._games.luz.scoring import first_after
from dnup._games.luz.state import State as LuzState
from dnup._games.luz.state import backs
from dnup._records.document import COLORS, NO_CARDS, at, fault, option_in, saved_options
from dnup._records.text.lines import Line, remembered
from dnup._records.text.outline import Block, Outline


class Opening(NamedTuple):
    """The settings that say where a record starts."""

    options: Any
    round: int
    scores: list[int] | None


class _Form:
    """What both games' shares of the text form have. Each field of the rules is a setting."""

    game: Description
    rules: Any
    other_settings: Sequence[str]

    def settings(self) -> list[str]:
        """Return the names of this game's own settings."""
        return [*map(_key, attrs.fields_dict(self.rules)), *self.other_settings]

    def is_hand(self, text: str) -> bool:
        """Say whether some text is cards and nothing else."""
        try:
            return bool(self.game.parse_cards(text))
        except InvalidValueError:
            return False

    def write_options(self, start: Any) -> dict[str, object]:
        """Return the settings for the options of a state, a view or a score sheet."""
        return {_key(name): value for name, value in saved_options(start.rules).items()}

    def _rules(self, outline: Outline, values: dict[str, Any], place: str = "") -> Any:
        """Return the rules, given those that a form has read by itself, and where."""
        last = ""
        for field in attrs.fields(self.rules):
            if line := outline.take(key := _key(field.name)):
                with at(last := line.place):
                    values[field.name] = option_in(line.text, f"the {key}", self.game, field.type)
                    if field.converter:
                        field.converter(values[field.name])
        with at(place or last):
            rules = self.rules(**values)
            rules.deck_for(outline.players)  # It checks that they suit so many.
        return rules


def hand_lines(hands: Iterable[tuple[int, Iterable[object]]]) -> list[str]:
    """Return a line for each seat and its cards."""
    return [f"hand {seat}: {spaced(hand) or NO_CARDS[0]}" for seat, hand in hands]


def _key(option: str) -> str:
    return option.replace("_", " ")


@remembered
def _parse_move(text: str, game: Description, names: tuple[str, ...] = ()) -> Any:
    return game.parse_move(text, names)


_THEN = re.compile("[,;]? (?:and then|then|and|&|et|und) | ?[,;] ?")


def saved_deck(cards: tuple[Any, ...], players: int, is_custom: bool) -> tuple[Any, ...] | None:
    """Return ``Rules.deck`` for a saved list. If it is not today's published deck, it wins."""
    deck = tuple(sorted(map(dnup_cards.low_up, cards)))
    return cards if is_custom or deck != dnup_cards.PUBLISHED_DECKS[players] else None


class DnupForm(_Form):
    """The deck, positions, the starter, and who went out. :class:`LuzForm` has the same members.

    A sight is a seat's deal, as the keywords of its view's ``with_deal``, and a round is the
    arguments of a score sheet's ``add_round``.
    """

    game = DNUP
    rules = DnupRules
    other_settings = ("published deck", "to move", "starter", "fresh", "winner", "discards")
    example, example_round = "7/1", "out Ada, Bo"
    card, back = re.compile("[0-9]+ ?/"), re.compile("[?]")
    """How a hand starts, and one whose cards a seat cannot see."""
    clue = re.compile(".*/")
    """What shows that a text which names no game is of this one, in its first hand or move."""
    first_turn_hint = ""

    def write_options(self, start: Any) -> dict[str, object]:
        options = super().write_options(start)
        key = "deck" if options.pop("deck") else "published deck"
        return options | {key: spaced(start.rules.deck_for(start.players))}

    def read_options(self, outline: Outline, round: int) -> Any:
        custom, published = outline.take("deck"), outline.take("published deck")
        if custom and published:
            raise custom.fault(f"there is another deck on {published.place}")
        if (line := custom or published) is None:
            return self._rules(outline, {})
        deck = saved_deck(line.cards(DNUP), outline.players, is_custom=line is custom)
        return self._rules(outline, {"deck": deck}, line.place)

    def why_unused(self, key: str, outline: Outline) -> str:
        if not key.startswith((*self.other_settings, "known", "table")):
            return f"dnup has no setting {key!r}; the score that wins is set by 'target score: 6'"
        if outline.position():
            return f"{key!r} names a seat or zone that this game does not have"
        return f"{key!r} belongs under a 'position:' heading, and there is none"

    def write_position(self, start: Any) -> list[str]:
        """Return the lines of a state or a view that has forgotten how it came about."""

        def place(seat: int, zone: int) -> str:
            return f"{seat}{ZONE_LETTERS[zone] if start.players == 2 else ''}"

        hands: Sequence[Sequence[object]]
        if isinstance(start, DnupState):
            hands, discards = start.hands, ""
        else:
            seen = [start.hand if n == start.seat else cards for n, cards in enumerate(start.known)]
            hands = [[*it, *"?" * (start.hand_sizes[n] - len(it))] for n, it in enumerate(seen)]
            discards = spaced(start.discards)
        return [
            *hand_lines(enumerate(hands)),
            *(f"known {seat}: {spaced(cards)}" for seat, cards in enumerate(start.known) if cards),
            *(f"table {place(held.seat, held.zone)}: {spaced(held.cards)}" for held in start.table),
            *([f"discards: {discards}"] if discards else []),
            f"to move: {place(start.to_move, start.zone)}",
            *([] if start.starter is None else [f"starter: {start.starter}"]),
            *([] if start.winner is None else [f"winner: {start.winner}"]),
            # Rotates can bring a round back to the look of one just dealt.
            *(["fresh: no"] if not (start.table or start.discards or any(start.known)) else []),
        ]

    def read_position(self, outline: Outline, block: Block, opening: Opening, seat: Any) -> Any:
        """Return the state under a ``position`` heading, or given a seat, its view."""

        def cards(key: str) -> tuple[Any, ...]:
            line = outline.take(key)
            return line.cards(DNUP) if line else ()

        def named(key: str) -> int | None:
            line = outline.take(key)
            return outline.seat(line) if line else None

        if block.round not in (None, opening.round):
            raise block.line.fault(f"a position has no number; write 'start round: {block.round}'")
        seats = range(outline.players)
        zones = [(0, ""), (1, "b")] if outline.players == 2 else [(0, "")]
        sets = {(s, z): cards(f"table {s}{b}") for s in seats for z, b in zones}
        mover, fresh = outline.take("to move"), outline.take("fresh")
        to_move = zone = 0
        with at(fresh.place if fresh else ""):
            is_fresh = fresh and option_in(fresh.text, "fresh", DNUP, bool)
        if mover:
            with at(mover.place):
                to_move, zone = outline.with_names(read_place, mover.text)
                checks.integer(to_move, "the seat to move", 0, seats[-1])
        arranged = restore.Arrangement(
            rules=opening.options,
            round=opening.round,
            scores=opening.scores,
            to_move=to_move,
            zone=zone,
            starter=named("starter"),
            table={place: held for place, held in sets.items() if held},
            known=[cards(f"known {other}") for other in seats],
            winner=named("winner"),
            fresh=is_fresh,
        )
        lines = outline.hands(block)
        with at(block.line.place):
            if seat is not None:
                return _seen_position(arranged, lines, cards("discards"), seat)
            return restore.position(arranged, [line.cards(DNUP) for line in lines])

    def write_sight(self, seat: int, cards: Mapping[str, Any]) -> list[str]:
        return [*hand_lines([(seat, cards["hand"])]), f"starter: {cards['starter']}"]

    def read_sight(self, outline: Outline, block: Block, options: Any, seat: int) -> dict[str, Any]:
        lines = [line for line in block.hands if line.text.strip("? ,")]
        if not lines:
            raise fault(block.place, f"this deal has no hand for seat {seat}")
        for line in lines:
            is_own = line.label in ("hand", "my hand") or outline.owner(line) in (None, seat)
            if line is not lines[0] or not is_own:
                raise line.fault(
                    f"seat {seat} sees only its own hand, which stands on one line; a move has a "
                    "word like 'play'"
                )
        hand, starter = lines[0].cards(DNUP), None
        if given := block.starter or outline.take("starter"):
            starter = outline.seat(given)
        elif options.start_card in map(dnup_cards.low_up, hand):
            starter = seat
        elif outline.players == 2:
            starter = 1 - seat
        return {"hand": hand, "starter": starter}

    def first_view(self, outline: Outline, opening: Opening, seat: int, cards: Any) -> Any:
        if cards["starter"] is None and outline.moves:
            cards = {**cards, "starter": outline.owner(outline.moves[0])}
        if cards["starter"] is None:
            raise ParseError("say who starts this round, with a line like 'starter: 1'")
        rules, round, scores = opening
        return dnup_start.new_view(
            outline.players, seat=seat, rules=rules, round=round, scores=scores, **cards
        )

    def read_move(self, state: Any, text: str, names: Sequence[str] = ()) -> tuple[Any, Any]:
        # A play names no seat, so games with any players can share its reading.
        return _parse_move(text, DNUP, () if text.startswith("play") else tuple(names)), None

    def write_round(self, arguments: Sequence[Any]) -> str:
        return f"out {', '.join(map(str, arguments))}"

    def read_round(self, outline: Outline, line: Line) -> Sequence[Any]:
        with at(line.place):
            return outline.with_names(self._out, line.text)

    def _out(self, text: str, names: Sequence[str]) -> Sequence[int]:
        """Return who went out. A name may hold a comma, an "and" or an "out" of its own."""
        listed = re.sub("^out[ :,]+", "", text)
        for words in dict.fromkeys([text, listed]):
            whole = [[words]] if find_seats(words, names) else []
            exact = whole if words in map(folded, names) else []
            found = (_pairs(words, _THEN, names) + exact) or whole or _pairs(words, " ", names)
            if len(found) > 1:
                either = " or ".join(" and then ".join(map(quote, labels)) for labels in found)
                raise ParseError(
                    f"this may be {either}: write the seats, like 'out seat 0, seat 1'"
                )
            if found:
                return [find_seat(label, names) for label in found[0]]
        for label in _THEN.split(listed)[:2] if _THEN.search(listed) else listed.split()[:2]:
            find_seat(label, names)  # It says what is wrong with that one.
        raise ParseError(f"a round lists who went out, in order, like '{self.example_round}'")

    def round_worth(self, line: Line, points: Sequence[int]) -> Sequence[Any]:
        """Return a round of which only each seat's points are given."""
        paid = [scoring.FIRST_OUT_POINTS, scoring.SECOND_OUT_POINTS]
        given = sorted(filter(None, points), reverse=True)
        if given not in (paid, paid[:1]):
            raise line.fault(
                f"a round's own points are {paid[0]} for the first out and {paid[1]} for the "
                f"second, not {spaced(points)}; or list who went out, like '{self.example_round}'"
            )
        return [points.index(each) for each in given]


def _pairs(text: str, gap: str | re.Pattern[str], names: Sequence[str]) -> list[list[str]]:
    """Return each way to cut some text at a gap into the labels of two seats."""
    cuts = ([text[: it.start()], text[it.end() :]] for it in re.finditer(gap, text[:1000]))
    return [labels for labels in cuts if all(find_seats(label, names) for label in labels)]


def _seen_position(
    arranged: restore.Arrangement, lines: list[Line], discards: Sequence[Any], seat: int
) -> Any:
    """Return a seat's view of a position, in which ``?`` is a card that it cannot see."""
    seen = [line.part(line.text.replace("?", " ")).cards(DNUP) for line in lines]
    sizes = [len(cards) + line.text.count("?") for cards, line in zip(seen, lines, strict=True)]
    if sizes[seat] != len(seen[seat]):
        raise lines[seat].fault(f"seat {seat} sees all of its own cards, so none can be '?'")
    known = [*(arranged.known or ())]
    for other, cards in enumerate(seen):
        if other != seat:
            if known[other] and cards and sorted(known[other]) != sorted(cards):
                raise lines[other].fault(f"these are not the cards of 'known {other}'")
            seen[other] = known[other] = cards or tuple(known[other])
    out = [other for other, size in enumerate(sizes) if not size]
    awaits_deal = arranged.winner is None and scoring.is_played_out(len(sizes), out)
    arranged = attrs.evolve(arranged, known=known, awaits_deal=awaits_deal)
    hands = restore.fitting_hands(arranged, seen, sizes, discards)
    return restore.position(arranged, hands).view(seat)


COLOR = "|".join(sorted(COLORS, key=len, reverse=True))
_BACK = re.compile(rf"({COLOR})[ ,?]*+")
_BACKS = re.compile(f"(?:{_BACK.pattern})++")
_CARD_PLAYED = re.compile(r"play ([a-z]+[0-9]+)(?: ?\[([0-9]+)\])?")
_PLAY_SHOWN = re.compile(r"(play ([a-z]+) ?\[[ 0-9]+\])[ ,:=(]*+([a-z]*)([0-9]+)\)?")
_ROUND = re.compile(r"bets?[ :,]*+([0-9+ ,;]++)[ |/]*+(?:tricks won|tricks|won)[ :,]*+([0-9 ,;]+)")


class LuzForm(_Form):
    """The first player, backs, plays by their cards, and bets and tricks."""

    game = LUZ
    rules = LuzRules
    example, example_round = "Y7", "bets 3 2+ 5, tricks 3 3 4"
    card = re.compile("[a-z]+[0-9]")
    back = re.compile(f"{_BACKS.pattern}$|[a-z]+[?]")
    clue = re.compile(f"{card.pattern}|{back.pattern}|bets?(?![a-z])|play [a-z]")
    first_turn_hint = "; a line 'first:' says who bets first"
    other_settings = ("first",)

    def write_options(self, start: Any) -> dict[str, object]:
        return {"first": start.first} | super().write_options(start)

    def read_options(self, outline: Outline, round: int) -> Any:
        line = outline.take("first")
        first = outline.seat(line) if line else first_after(round - 1, 0, outline.players)
        return Options(first, self._rules(outline, {}))

    def why_unused(self, key: str, outline: Outline) -> str:
        hint = "; 'first' says who holds the first-player card"
        return f"luz has no setting {key!r}" + (hint if key in ("starter", "to move") else "")

    def read_position(self, outline: Outline, block: Block, opening: Opening, seat: Any) -> Any:
        raise block.line.fault(
            "a position of LUZ takes one line, like 'position: luz ...'; or give the deal, the "
            "moves so far and then 'start here'"
        )

    def write_sight(self, seat: int, cards: Mapping[str, Any]) -> list[str]:
        return hand_lines(sorted({**cards["others"], seat: [backs(cards["colors"])]}.items()))

    def read_sight(self, outline: Outline, block: Block, options: Any, seat: int) -> dict[str, Any]:
        if block.starter:
            raise block.starter.fault(self.why_unused("starter", outline))
        lines = dict(enumerate(outline.hands(block)))
        own = lines.pop(seat)
        if not _BACKS.fullmatch(own.text):
            raise own.fault(f"seat {seat} sees only its own colours: write them like 'R? R? Y?'")
        return {
            "colors": [COLORS[name] for name in _BACK.findall(own.text)],
            "others": {other: line.cards(LUZ) for other, line in lines.items()},
        }

    def first_view(self, outline: Outline, opening: Opening, seat: int, cards: Any) -> Any:
        options, round, scores = opening
        given = {"first": options.first, "rules": options.rules, "round": round, "scores": scores}
        return luz_start.new_view(outline.players, seat=seat, **given, **cards)

    def read_move(self, state: Any, text: str, names: Sequence[str] = ()) -> tuple[Any, Any]:
        """A play gives its card, its position, or both."""
        if found := _PLAY_SHOWN.fullmatch(text):
            return _parse_move(found[1], LUZ), _luz_card((found[3] or found[2]) + found[4])
        if found := _CARD_PLAYED.fullmatch(text):
            card = _luz_card(found[1])
            if found[2]:
                return _parse_move(f"play {card.color}[{found[2]}]", LUZ), card
            if isinstance(state, LuzState):
                return _play_from(state.hands[state.to_move], card, state), None
            if state.to_move == state.seat:
                return _own_play(state, card), card
            return _play_from(state.others[state.to_move], card, state), card
        if text.startswith("play") and "[" not in text:
            raise worded(lambda tr: _not_a_play(tr, text), ParseError)
        return _parse_move(text, LUZ), None

    def write_round(self, arguments: Sequence[Any]) -> str:
        bets, tricks = arguments
        return f"bets {spaced(bets).replace('bet ', '')}, tricks {spaced(tricks)}"

    def read_round(self, outline: Outline, line: Line) -> Sequence[Any]:
        if not (found := _ROUND.fullmatch(line.text)):
            return self.round_worth(line, ())
        bets, tricks = (re.findall("[^ ,;]+", numbers) for numbers in found.groups())
        won = [line.part(count).integer("a number of tricks") for count in tricks]
        with at(line.place):
            return [_parse_move(f"bet {bet}", LUZ) for bet in bets], won

    def round_worth(self, line: Line, points: Sequence[int]) -> Sequence[Any]:
        raise line.fault(
            f"a round lists bets and tricks by seat, like '{self.example_round}', or has them "
            "under headings like 'Ada bet' and 'Ada tricks'"
        )


def _not_a_play(tr: Translator, text: str) -> str:
    return tr(
        "{text} is not a play: give the card, like 'play Y7', "
        "or its position from the lowest, like 'play yellow[0]'",
        text=quote(text),
    )


@lru_cache(maxsize=256)
def _luz_card(word: str) -> Any:
    return LUZ.parse_cards(word)[0]


def _play_from(hand: Sequence[Any], card: Any, state: Any) -> Play:
    """Return the play of a card by the seat to move, whose hand is in sight."""
    suit = [held for held in hand if held.color is card.color]
    if card in suit:
        return Play(card.color, suit.index(card))
    if not hand or None in state.bets:
        return Play(card.color, 0)  # No play is legal now, and the rules will say why.
    raise worded(
        lambda tr: tr(
            "{seat} {seat:has|have} no {card}", seat=tr.seat(state.to_move), card=spelt(tr, card)
        ),
        ParseError,
    )


def _own_play(view: Any, card: Any) -> Play:
    """Return the one play of a seat's own that can turn out to be a card."""
    plays = [it for it in view.legal_moves() if type(it) is Play and it.color is card.color]
    fits = [play for play in plays if card.value in view.odds(play.color, play.position)]
    if len(fits) > 1:
        raise worded(
            lambda tr: tr(
                "say which card was {card}, counting from 0 for the colour's lowest: {choices}",
                card=spelt(tr, card),
                choices=", ".join(f"'play {card}[{play.position}]'" for play in fits),
            ),
            ParseError,
        )
    return fits[0] if fits else Play(card.color, 0)  # The rules say why none fits.


Form: TypeAlias = DnupForm | LuzForm
FORMS: Mapping[Description, Form] = {DNUP: DnupForm(), LUZ: LuzForm()}
