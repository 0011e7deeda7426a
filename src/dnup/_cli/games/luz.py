"""LUZ in the terminal."""

import re
from collections.abc import Sequence
from typing import ClassVar, TypeAlias

from dnup import GameEvent, luz
from dnup._cli.games.base import NUMBER, Game
from dnup._cli.games.real.luz import RealLuz
from dnup._cli.language import tr
from dnup._cli.parts import Grid, Styled, percent, short, spaced

_Position: TypeAlias = luz.State | luz.View | luz.PublicView

_COLORS = {
    luz.Color.RED: "red",
    luz.Color.YELLOW: "yellow",
    luz.Color.GREEN: "green",
    luz.Color.BLUE: "bright_blue",
    luz.Color.PURPLE: "magenta",
}


class Luz(Game[luz.View, _Position]):
    key, title = "luz", "LUZ"
    players = range(3, 6)
    state, view, sheet, event = luz.State, luz.View, luz.ScoreSheet, luz.Event
    real = RealLuz()
    new_game = staticmethod(luz.new_game)
    parse_move = staticmethod(luz.parse_move)
    examples = "bet 3, bet 3+, play yellow[0], y[0]"
    event_styles: ClassVar = {luz.TrickWon: "bold"}

    def pitch(self) -> str:
        return tr("bet on tricks, seeing everyone's cards but your own")

    def columns(self) -> Sequence[str]:
        return tr("bet"), tr("won"), tr("trick"), tr("hand")

    def card_styles(self) -> Sequence[tuple[str, str]]:
        return [
            (
                rf"\b({color.name[0]}(\d+|\?)|{color}\[\d+\]|{name} \d+|\d+ {name}\b)",
                f"bold {style}",
            )
            for (color, style), name in zip(_COLORS.items(), _color_names(), strict=True)
        ]

    def rules(self, players: int) -> Sequence[str]:
        return (
            tr(
                "You see everyone's values but your own. Your cards are sorted within each colour, "
                "so red[0] is your lowest red."
            ),
            tr(
                "Bet how many of the 10 tricks you will win. With the safety bead (3+), one more "
                "will do."
            ),
            tr(
                "Follow the colour led if you can. The highest yellow wins the trick, or with no "
                "yellow the highest of the colour led."
            ),
            tr(
                "A bet made pays 10 times the round's number, or half that with the bead. A miss "
                "costs 5 for each trick off. The highest score after 4 rounds wins."
            ),
        )

    def heading(self, position: _Position) -> str:
        if not all(position.bets):
            return tr("LUZ, round {round}, bets", round=position.round)
        facts = {"round": position.round, "trick": sum(position.tricks_won) + 1}
        if not position.trick:
            return tr("LUZ, round {round}, trick {trick}", **facts)
        led = _color_names()[position.trick[0].color]
        return tr("LUZ, round {round}, trick {trick}, {led} led", led=led, **facts)

    def rows(self, position: _Position) -> list[list[object]]:
        if isinstance(position, luz.State):
            hands = dict(enumerate(position.hands))
        else:
            hands = dict(position.others) if isinstance(position, luz.View) else {}
        trick = {(position.leader + n) % position.players: c for n, c in enumerate(position.trick)}
        return [
            [
                short(bet or "-"),
                position.tricks_won[seat],
                trick.get(seat, "-"),
                spaced(hands.get(seat, [f"{color.name[0]}?" for color in position.colors[seat]])),
            ]
            for seat, bet in enumerate(position.bets)
        ]

    def numbered(self, view: luz.View) -> dict[str, object]:
        """A bet's number is its own: ``3`` bets 3."""
        if all(view.bets):
            return super().numbered(view)
        return {short(bet): bet for bet in view.legal_moves()}

    def menu(self, view: luz.View, *, in_full: bool) -> Sequence[object]:
        numbers = {move: f"{number})" for number, move in self.numbered(view).items()}
        odds = [view.odds(card.color, card.position) for card in view.hand]
        values = range(1, max(map(max, odds)) + 1)
        is_betting = not all(view.bets)
        barred = [n for n, card in enumerate(view.hand) if not is_betting and card not in numbers]
        rows = [
            [
                Styled(numbers.get(card, "").rjust(4), "bold"),
                Styled(short(card), has_cards=row not in barred),
                *(percent(odds[row].get(value, 0)) for value in values),
            ]
            for row, card in enumerate(view.hand)
        ]
        headings = ["", tr("odds in % of"), *map(str, values)]
        table = Grid(headings, rows, figures=[0, *range(2, len(headings))], dim=barred)
        how = tr("Bet 0 to 10 tricks. Add + for the safety bead: 3+ is made with 3 or 4.")
        return [table, how] if is_betting else [table]

    def spelled_out(self, view: luz.View, answer: str) -> str:
        if NUMBER.fullmatch(answer) and not all(view.bets):
            return f"bet {answer}"
        return f"play {answer}" if re.match(r"[a-zA-Z]+ ?\[|[rygbpRYGBP][0-9]", answer) else answer

    def is_time_to_look(self, position: _Position, moves: int) -> bool:
        return all(position.bets) and not position.trick

    def tell(self, event: GameEvent, names: Sequence[str]) -> Sequence[object]:
        if not isinstance(event, luz.RoundEnded):
            return ()
        rows = [
            [
                Styled(f"  {seat} {names[seat]}"),
                short(event.bets[seat]),
                event.tricks_won[seat],
                Styled(f"{points:+}", "green" if points > 0 else "red"),
                event.scores[seat],
            ]
            for seat, points in enumerate(event.points)
        ]
        sums = Grid(["  " + tr("seat"), tr("bet"), tr("won"), tr("points"), tr("score")], rows)
        return "", Styled(tr("Round {round} ended.", round=event.round), "bold"), sums, ""


def _color_names() -> Sequence[str]:
    return tr("red"), tr("yellow"), tr("green"), tr("blue"), tr("purple")
