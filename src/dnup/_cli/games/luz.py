"""LUZ in the terminal."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from dnup import GameEvent, ParseError, luz
from dnup._cli.games.base import NUMBER, Ask, Game, Label, Seating, SeatRecord, Step, check_size
from dnup._cli.words import Grid, Styled, percent, tr
from dnup._core.words import spaced
from dnup._games.luz import LUZ
from dnup._games.luz.cards import named, placed, spelt

_Position: TypeAlias = luz.State | luz.View | luz.PublicView

_HUES = "red", "yellow", "green", "bright_blue", "magenta"
_COLORS = {color.name[0]: color for color in luz.Color}
_HAND = "rryyygbbpp"
_BET = re.compile(r"[0-9]+\+?")
_PLAY = re.compile(r"(?:PLAY )?([RYGBP])([0-9]{1,2})(?:[.\[]([0-9])\]?)?")


class Luz(Game[luz.View, _Position, luz.ScoreSheet]):
    engine, event, rules = LUZ, luz.Event, luz.Rules
    event_styles: ClassVar = {luz.TrickWon: "bold"}

    def pitch(self) -> str:
        return tr("bet on tricks, seeing everyone's cards but your own")

    def how_to_play(self, players: int, rules: luz.Rules) -> Sequence[str]:
        trick = tr("Follow the colour led if you can. The highest of that colour wins the trick.")
        if rules.trump:
            trick = tr(
                "Follow the colour led if you can. The highest {trump} wins the trick, or with no "
                "{trump} the highest of the colour led.",
                trump=named(tr, rules.trump),
            )
        return (
            tr(
                "You see everyone's values but your own. Your cards are sorted within each colour, "
                "so red[0] is your lowest red."
            ),
            tr.plural(
                "Bet whether you will win the {count} trick. With the safety bead (0+), one more "
                "will do.",
                "Bet how many of the {count} tricks you will win. With the safety bead (3+), one "
                "more will do.",
                rules.hand_size,
            ),
            trick,
            tr.plural(
                "A bet made pays 10, or half that with the bead. A miss costs {penalty} for each "
                "trick off. The highest score after {count} round wins.",
                "A bet made pays 10 times the round's number, or half that with the bead. A miss "
                "costs {penalty} for each trick off. The highest score after {count} rounds wins.",
                rules.rounds,
                penalty=rules.penalty,
            ),
        )

    def card_styles(self) -> Sequence[tuple[str, str]]:
        pattern = r"\b({0}(\d+|\?)|{1}\[\d+\]|{1} \d+|\d+ {1}\b)"
        return [
            (pattern.format(color.name[0], named(tr, color)), f"bold {hue}")
            for color, hue in zip(luz.Color, _HUES, strict=True)
        ]

    def heading(self, position: _Position) -> str:
        if not all(position.bets):
            return tr("LUZ, round {round}, bets", round=position.round)
        if position.awaits_deal or position.is_over:
            return tr("LUZ, round {round}", round=position.round)
        facts = {"round": position.round, "trick": sum(position.tricks_won) + 1}
        if not position.trick:
            return tr("LUZ, round {round}, trick {trick}", **facts)
        led = named(tr, position.trick[0].color)
        return tr("LUZ, round {round}, trick {trick}, {led} led", led=led, **facts)

    def table(self, position: _Position) -> Grid:
        if isinstance(position, luz.State):
            hands = dict(enumerate(position.hands))
        else:
            hands = dict(position.others) if isinstance(position, luz.View) else {}
        trick = {(position.leader + n) % position.players: c for n, c in enumerate(position.trick)}
        rows = [
            [
                _short(bet or "-"),
                position.tricks_won[seat],
                trick.get(seat, "-"),
                spaced(hands.get(seat, [f"{color.name[0]}?" for color in position.colors[seat]])),
            ]
            for seat, bet in enumerate(position.bets)
        ]
        return Grid([tr("bet"), tr("won"), tr("trick"), tr("hand")], rows)

    def tell(self, event: GameEvent, names: Sequence[str]) -> Sequence[object]:
        if not isinstance(event, luz.RoundEnded):
            return ()
        rows = [
            [
                Styled(f"  {seat} {names[seat]}"),
                _short(event.bets[seat]),
                event.tricks_won[seat],
                Styled(f"{points:+}", "green" if points > 0 else "red"),
                event.scores[seat],
            ]
            for seat, points in enumerate(event.points)
        ]
        sums = Grid(["  " + tr("seat"), tr("bet"), tr("won"), tr("points"), tr("score")], rows)
        return "", Styled(tr("Round {round} ended.", round=event.round), "bold"), sums, ""

    def examples(self) -> str:
        return tr("such as bet 3, bet 3+, play yellow[0], y[0]")

    def menu(self, view: luz.View, label: Label, *, in_full: bool) -> Sequence[object]:
        keys = {move: key for key, move in self.numbered(view).items()}
        odds = _odds(view, max(max(view.odds(card.color, card.position)) for card in view.hand))
        table = odds.with_keys(keys.get(card, "") for card in view.hand)
        example = min(3, view.rules.hand_size - 1)
        how = tr(
            "Bet 0 to {most} tricks. Add + for the safety bead: {bet}+ is made with {bet} or "
            "{more}.",
            most=view.rules.hand_size,
            bet=example,
            more=example + 1,
        )
        return [table] if all(view.bets) else [table, how]

    def spelled_out(self, view: luz.View, answer: str) -> str:
        if NUMBER.fullmatch(answer) and not all(view.bets):
            return f"bet {answer}"
        answer = _lettered(answer)
        return f"play {answer}" if re.match(r"[a-zA-Z]+ ?\[|[rygbpRYGBP][0-9]", answer) else answer

    def numbered(self, view: luz.View) -> dict[str, object]:
        """A bet's number is its own: ``3`` bets 3."""
        if all(view.bets):
            return super().numbered(view)
        return {_short(bet): bet for bet in view.legal_moves()}

    def ask_options(self, seating: Seating, rules: luz.Rules, ask: Ask) -> Any:
        tip = tr("Type a seat's number, or the start of a name.")
        return LUZ.options(seating.seat(ask(tr("Who has the first-player card"), tip)), rules)

    def ask_deal(self, seating: Seating, seat: int, round: int, options: Any, ask: Ask) -> Any:
        others: dict[int, tuple[luz.Card, ...]] = {}
        for other in seating.starting_with(seat)[1:]:
            prompt = tr("Round {n}, the cards of {name}", n=round, name=seating.names[other])
            tip = tr("Type R, Y, G, B or P and then its values: r1 5 y2 is R1 R5 Y2.")
            hand = luz.parse_cards(self.spelled(ask(prompt, tip)))
            _check_hand(seating, options.rules, hand, others)
            others[other] = hand
        size = options.rules.hand_size
        tip = tr("Type a letter for each of your cards, such as {letters}.", letters=_HAND[:size])
        typed = _lettered(ask(tr("Round {n}, your colours", n=round), tip))
        if set(letters := re.sub("[ ,?]", "", typed.upper())) - set(_COLORS):
            raise ParseError(tr("your own cards have only a colour: R, Y, G, B or P"))
        check_size(letters, size)
        return {"colors": [_COLORS[letter] for letter in letters], "others": others}

    def new_view(self, players: int, options: Any, **keywords: Any) -> luz.View:
        return luz.new_view(players, first=options.first, rules=options.rules, **keywords)

    def deal_answers(self, seating: Seating, view: luz.View) -> list[str]:
        others = [view.others[seat] for seat in seating.starting_with(view.seat)[1:]]
        return [*map(spaced, others), spaced(color.name[0] for color in view.colors[view.seat])]

    def ask_move(self, seating: Seating, record: SeatRecord, ask: Ask) -> tuple[Any, Any]:
        view: luz.View = record.view
        name = seating.names[view.to_move]
        text = ask(name if all(view.bets) else tr("{name}, bet", name=name), is_move=True)
        if _BET.fullmatch(text):
            return record.parse_move(f"bet {text}")
        if not (found := _PLAY.fullmatch(text.upper())):
            return record.parse_move(text)
        letter, value, position = found.groups()
        (card,) = luz.parse_cards(letter + value)
        if view.to_move == view.seat:
            position = position or _ask_position(view, card, ask)
        elif all(view.bets) and card not in view.others[view.to_move]:
            raise ParseError(tr("{name} has no {card}", name=name, card=spelt(tr, card)))
        return record.parse_move(f"play {letter}{value}" + (f"[{position}]" if position else ""))

    def move_answer(self, seating: Seating, step: Step) -> str:
        if not isinstance(played := step.events[0], luz.Played):
            return _short(step.move)
        is_own = played.seat == step.before.seat
        return f"{played.card}.{played.position}" if is_own else str(played.card)

    def spelled(self, cards: str) -> str:
        words, color = [], ""
        for letters, rest in re.findall(r"([A-Z]*)([^A-Z ,]*)", _lettered(cards).upper()):
            color = letters or color
            if rest:
                words.append(color + rest)
        return " ".join(words) or color

    def moves_in(self, line: str) -> list[str]:
        words = _lettered(line).replace(",", " ").split()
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
        return _odds(view, view.rules.highest_for(view.players))

    def ask_round(self, seating: Seating, sheet: luz.ScoreSheet, ask: Ask) -> luz.ScoreSheet:
        order, size = seating.starting_with(sheet.leader), sheet.rules.hand_size
        names = ", ".join(seating.names[seat] for seat in order)

        def by_seat(answer: str) -> list[str]:
            if len(words := answer.replace(",", " ").split()) != len(order):
                raise ParseError(tr("type one number for each of {names}", names=names))
            return [words[order.index(seat)] for seat in range(len(order))]

        tip = tr("Type the bets on one line, with + for the safety bead: 3 2+ 5.")
        words = by_seat(ask(tr("Round {n}, the bets of {names}", n=sheet.round, names=names), tip))
        bets = [luz.Bet(_number(word.removesuffix("+")), safety="+" in word) for word in words]
        sheet.add_round(bets, [size, *[0] * (len(order) - 1)])  # Refuses a bad bet now.
        words = by_seat(ask(tr("Round {n}, the tricks of {names}", n=sheet.round, names=names)))
        if (total := sum(tricks := [*map(_number, words)])) != size:
            raise ParseError(tr("the tricks add up to {total}, not {size}", total=total, size=size))
        return sheet.add_round(bets, tricks)

    def round_answers(
        self, seating: Seating, before: luz.ScoreSheet, round: Sequence[Any]
    ) -> list[str]:
        order = seating.starting_with(before.leader)
        return [spaced(_short(by_seat[seat]) for seat in order) for by_seat in round]

    def sheet_rows(self, sheet: luz.ScoreSheet, index: int) -> Sequence[Sequence[object]]:
        return [
            [tr("bet"), *map(_short, sheet.bets[index])],
            [tr("won"), *sheet.tricks_won[index]],
            [tr("points"), *(f"{points:+}" for points in sheet.points[index])],
        ]


def _lettered(text: str) -> str:
    """Put letters for the colours that are named in the player's language, as in ``8 vert``."""
    if tr.language == "en":
        return text
    letters = {str(named(tr, color)).lower(): letter for letter, color in _COLORS.items()}
    names = "|".join(letters)
    if re.fullmatch(rf"(?i)([0-9]+ ({names})\b[ ,]*)+", text):
        text = re.sub(r"([0-9]+) (\w+)", r"\2 \1", text)
    name = re.compile(rf"(?i)\b({names})(?![a-z]) ?")
    return name.sub(lambda found: letters.get(found[1].lower(), found[0]), text)


def _short(move: object) -> str:
    """Write a bet or a play without its verb."""
    return str(move).removeprefix("bet ").removeprefix("play ")


def _odds(view: luz.View, highest: int) -> Grid:
    """Return the odds of each value for the seat's cards, faintly for those it may not play now."""
    values, rows = range(1, highest + 1), []
    may_play = view.legal_moves() if all(view.bets) else ()
    barred = [place for place, card in enumerate(view.hand) if may_play and card not in may_play]
    for place, card in enumerate(view.hand):
        odds = view.odds(card.color, card.position)
        name = Styled(placed(tr, card.color, card.position), has_cards=place not in barred)
        rows.append([name, *(percent(odds.get(value, 0)) for value in values)])
    return Grid([tr("odds in % of"), *map(str, values)], rows, figures=values, dim=barred)


def _ask_position(view: luz.View, card: luz.Card, ask: Ask) -> str | None:
    """Ask which of its own cards the seat played, if several could have had the value."""
    own = (play for play in view.hand if play.color is card.color and view.is_legal(play))
    fits = [str(it.position) for it in own if card.value in view.odds(it.color, it.position)]
    if len(fits) < 2:
        return None
    tip = tr("Count your cards of that colour from 0 for the lowest.")
    prompt = tr("The position of {card} ({choices})", card=spelt(tr, card), choices=", ".join(fits))
    return str(_number(ask(prompt, tip)))


def _check_hand(
    seating: Seating,
    rules: luz.Rules,
    hand: Sequence[luz.Card],
    others: Mapping[int, Sequence[luz.Card]],
) -> None:
    """Refuse a slip in one hand at once, since the rules judge only a whole deal."""
    holders = {card: seating.names[seat] for seat, held in others.items() for card in held}
    for card in hand:
        said = spelt(tr, card)
        if card in holders:
            raise ParseError(tr("{card} is in the hand of {name}", card=said, name=holders[card]))
        if card.value > rules.highest_for(seating.players):
            raise ParseError(tr("this game's deck has no {card}", card=said))
        if hand.count(card) > 1:
            raise ParseError(tr("{card} is there twice", card=said))
    check_size(hand, rules.hand_size)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ParseError(tr("{text} is not a number", text=repr(text[:40])))
    return int(text)
