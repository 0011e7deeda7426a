"""Typing in LUZ."""

import re
from collections.abc import Iterator, Sequence

import dnup
from dnup import luz
from dnup._cli.games.real.base import Deal, RealGame, wrong_size
from dnup._cli.games.real.questions import Ask
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.parts import Grid, percent, short, spaced

_HAND_SIZE = 10
_COLORS = {color.name[0]: color for color in luz.Color}
_BET = re.compile(r"[0-9]+\+?")
_PLAY = re.compile(r"(?:PLAY )?([RYGBP])([0-9]{0,2})(?:[.\[]([0-9])\]?)?")


class RealLuz(RealGame[luz.View, luz.ScoreSheet]):
    def ask_view(self, seating: Seating, seat: int, ask: Ask) -> luz.View:
        first = _ask_first(seating, ask)
        deal = self._ask_deal(seating, seat, 1, ask)
        return luz.new_view(seating.players, seat=seat, first=first, **deal)

    def ask_deal(self, seating: Seating, view: luz.View, round: int, ask: Ask) -> Deal:
        return self._ask_deal(seating, view.seat, round, ask)

    def _ask_deal(self, seating: Seating, seat: int, round: int, ask: Ask) -> Deal:
        others: dict[int, tuple[luz.Card, ...]] = {}
        unseen = {luz.Card(color, n) for color in luz.Color for n in _values(seating.players)}
        for other in seating.starting_with(seat)[1:]:
            prompt = tr("Round {n}, the cards of {name}", n=round, name=seating.names[other])
            tip = tr("Type R, Y, G, B or P and then its values: r1 5 y2 is R1 R5 Y2.")
            hand = luz.parse_cards(self.spelled(ask(prompt, tip)))
            _check_hand(seating, hand, others, unseen)
            others[other], unseen = hand, unseen - set(hand)
        tip = tr("Type a letter for each of your cards, such as rryyygbbpp.")
        letters = re.sub("[ ,?]", "", ask(tr("Round {n}, your colours", n=round), tip).upper())
        if set(letters) - set(_COLORS):
            raise dnup.ParseError(tr("your own cards have only a colour: R, Y, G, B or P"))
        if len(letters) != _HAND_SIZE:
            raise wrong_size(_HAND_SIZE, len(letters))
        return {"colors": [_COLORS[letter] for letter in letters], "others": others}

    def deal_answers(self, view: luz.View) -> list[str]:
        others = [view.others[(view.seat + n) % view.players] for n in range(1, view.players)]
        return [*map(spaced, others), spaced(color.name[0] for color in view.colors[view.seat])]

    def redealt(self, view: luz.View, deal: Deal) -> luz.View:
        return luz.new_view(
            view.players,
            seat=view.seat,
            first=view.first,
            scores=view.scores,
            round=view.round,
            **deal,
        )

    def ask_move(self, seating: Seating, view: luz.View, ask: Ask) -> str:
        name = seating.names[view.to_move]
        text = ask(name if all(view.bets) else tr("{name}, bet", name=name), is_move=True)
        if _BET.fullmatch(text):
            return f"bet {text}"
        if not (found := _PLAY.fullmatch(text.upper())) or not (found[2] or found[3]):
            return text
        color, value, position = _COLORS[found[1]], found[2], found[3]
        if view.to_move != view.seat:
            card = f"{found[1]}{value}"
            if value and all(view.bets) and card not in map(str, view.others[view.to_move]):
                raise dnup.ParseError(tr("{name} has no {card}", name=name, card=card))
        elif not value:
            view.check(play := luz.Play(color, int(position)))
            shown = ask(tr("The value of {card}", card=short(play)))
            value = str(_number(shown.upper().removeprefix(found[1])))
        elif not position:
            fits = [
                play.position
                for play in view.hand
                if play.color is color
                and view.is_legal(play)
                and int(value) in view.odds(color, play.position)
            ]
            if len(fits) > 1:
                card, choices = f"{found[1]}{value}", ", ".join(map(str, fits))
                tip = tr("Count your cards of that colour from 0 for the lowest.")
                prompt = tr("The position of {card} ({choices})", card=card, choices=choices)
                position = str(_number(ask(prompt, tip)))
        return f"play {found[1]}{value}" + (f"[{position}]" if position else "")

    def move_answer(self, view: luz.View, move: object, events: Sequence[dnup.GameEvent]) -> str:
        if not isinstance(played := events[0], luz.Played):
            return short(move)
        return f"{played.card}.{played.position}" if played.seat == view.seat else str(played.card)

    def spelled(self, cards: str) -> str:
        words, color = [], ""
        for letters, rest in re.findall(r"([A-Z]*)([^A-Z ,]*)", cards.upper()):
            color = letters or color
            if rest:
                words.append(color + rest)
        return " ".join(words) or color

    def moves_in(self, line: str) -> list[str]:
        words = line.replace(",", " ").split()
        is_short = all(_BET.fullmatch(word) or _PLAY.fullmatch(word.upper()) for word in words)
        return words if is_short and words else [line]

    def keys(self) -> Sequence[tuple[str, str]]:
        return [
            ("3, 3+", tr("bet 3, or 3 with the safety bead")),
            ("y7", tr("play the yellow 7")),
            ("y7.1", tr("play your own yellow[1], which turned out to be the 7")),
            ("g8 g1 g7", tr("enter several moves at once")),
        ]

    def odds(self, seating: Seating, view: luz.View) -> Grid:
        values = _values(view.players)
        odds = {card: view.odds(card.color, card.position) for card in view.hand}
        rows = [[short(card), *(percent(odds[card].get(n, 0)) for n in values)] for card in odds]
        may_play = view.legal_moves() if all(view.bets) else ()
        barred = [row for row, card in enumerate(odds) if may_play and card not in may_play]
        headings = [tr("odds in % of"), *map(str, values)]
        return Grid(headings, rows, figures=range(1, len(headings)), dim=barred)

    def ask_sheet(self, seating: Seating, ask: Ask) -> luz.ScoreSheet:
        first = _ask_first(seating, ask)
        return luz.ScoreSheet(seating.players, first=first, names=seating.given or None)

    def ask_round(self, seating: Seating, sheet: luz.ScoreSheet, ask: Ask) -> luz.ScoreSheet:
        order = seating.starting_with(sheet.leader)
        names = ", ".join(seating.names[seat] for seat in order)

        def by_seat(answer: str) -> list[str]:
            if len(words := answer.replace(",", " ").split()) != len(order):
                raise dnup.ParseError(tr("type one number for each of {names}", names=names))
            return [words[order.index(seat)] for seat in range(len(order))]

        tip = tr("Type the bets on one line, with + for the safety bead: 3 2+ 5.")
        words = by_seat(ask(tr("Round {n}, the bets of {names}", n=sheet.round, names=names), tip))
        bets = [luz.Bet(_number(word.removesuffix("+")), safety="+" in word) for word in words]
        sheet.add_round(bets, [_HAND_SIZE, *[0] * (len(order) - 1)])  # Refuses a bad bet now.
        words = by_seat(ask(tr("Round {n}, the tricks of {names}", n=sheet.round, names=names)))
        if sum(tricks := [*map(_number, words)]) != _HAND_SIZE:
            raise dnup.ParseError(tr("the tricks add up to {total}, not 10", total=sum(tricks)))
        return sheet.add_round(bets, tricks)

    def sheet_rows(self, sheet: luz.ScoreSheet, index: int) -> Sequence[Sequence[object]]:
        return [
            [tr("bet"), *map(short, sheet.bets[index])],
            [tr("won"), *sheet.tricks_won[index]],
            [tr("points"), *(f"{points:+}" for points in sheet.points[index])],
        ]

    def blank(self, sheet: luz.ScoreSheet) -> luz.ScoreSheet:
        return luz.ScoreSheet(sheet.players, first=sheet.first, names=sheet.names or None)

    def round_answers(self, seating: Seating, sheet: luz.ScoreSheet) -> Iterator[str]:
        so_far = self.blank(sheet)
        for bets, tricks in zip(sheet.bets, sheet.tricks_won, strict=True):
            order = seating.starting_with(so_far.leader)
            yield spaced(short(bets[seat]) for seat in order)
            yield spaced(tricks[seat] for seat in order)
            so_far = so_far.add_round(bets, tricks)


def _values(players: int) -> range:
    """Return the values that each colour has: up to 8, 10 or 12."""
    return range(1, 2 * players + 3)


def _ask_first(seating: Seating, ask: Ask) -> int:
    tip = tr("Type a seat's number, or the start of a name.")
    return seating.seat(ask(tr("Who has the first-player card"), tip))


def _check_hand(
    seating: Seating,
    hand: Sequence[luz.Card],
    others: dict[int, tuple[luz.Card, ...]],
    unseen: set[luz.Card],
) -> None:
    """Refuse a slip in one hand at once, since the rules judge only a whole deal."""
    for card in hand:
        for seat, held in others.items():
            if card in held:
                name = seating.names[seat]
                raise dnup.ParseError(tr("{card} is in the hand of {name}", card=card, name=name))
        if card not in unseen:
            raise dnup.ParseError(tr("this game's deck has no {card}", card=card))
        if hand.count(card) > 1:
            raise dnup.ParseError(tr("{card} is there twice", card=card))
    if len(hand) != _HAND_SIZE:
        raise wrong_size(_HAND_SIZE, len(hand))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise dnup.ParseError(tr("{text} is not a number", text=repr(text[:40])))
    return int(text)
