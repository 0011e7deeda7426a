"""dnup in the terminal."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeAlias

import dnup
from dnup._cli.games.base import Game
from dnup._cli.games.real.dnup import RealDnup
from dnup._cli.language import tr
from dnup._cli.parts import Choices, Styled, spaced

_Position: TypeAlias = dnup.State | dnup.View | dnup.PublicView

_ZONES = "ab"
_LONGEST_MENU = 36


class Dnup(Game[dnup.View, _Position]):
    key = title = "dnup"
    players = range(2, 6)
    state, view, sheet, event = dnup.State, dnup.View, dnup.ScoreSheet, dnup.Event
    real = RealDnup()
    new_game = staticmethod(dnup.new_game)
    parse_move = staticmethod(dnup.parse_move)
    examples = "play 5/1 5/2, add 5/1 to 2, take 2, rotate"
    event_styles: ClassVar = {dnup.Discarded: "dim", dnup.WentOut: "bold", dnup.RoundEnded: "bold"}

    def pitch(self) -> str:
        return tr("shed your hand, with cards that turn into other cards")

    def columns(self) -> Sequence[str]:
        return tr("table"), tr("cards"), tr("hand")

    def card_styles(self) -> Sequence[tuple[str, str]]:
        return (r"\b\d+(?=/\d)", "bold cyan"), (r"(?<=\d)/\d+", "cyan")

    def rules(self, players: int) -> Sequence[str]:
        rules = (
            tr("Empty your hand. The first out scores 2 and the second 1; 4 points win."),
            tr("A card has two values: 7/1 counts as a 7, and turned over it is 1/7, a 1."),
            tr(
                "On your turn your old set is discarded. Then play cards of one value as a set, "
                "add a card to another's set, take another's set, or rotate your hand."
            ),
            tr(
                "A set must be higher than any set of the same size on the table. The beaten set "
                "goes back to its owner's hand."
            ),
            tr("Cards turn over whenever they go from the table to a hand."),
        )
        zones = tr(
            "With two players, each has zones a and b and takes a turn in each, but for the first "
            "turn of a round. Aim at a zone like this: take 1b. The first out ends the round."
        )
        return (*rules, zones) if players == 2 else rules

    def heading(self, position: _Position) -> str:
        if position.players == 2:
            zone = _ZONES[position.zone]
            return tr("dnup, round {round}, zone {zone}", round=position.round, zone=zone)
        return tr("dnup, round {round}", round=position.round)

    def rows(self, position: _Position) -> list[list[object]]:
        sets = {(lying.seat, lying.zone): spaced(lying.cards) for lying in position.table}
        rows: list[list[object]] = []
        for seat, size in enumerate(position.hand_sizes):
            shown = _shown(position, seat)
            lying = sets.get((seat, 0), "-")
            if position.players == 2:
                lying = f"a: {lying}\nb: {sets.get((seat, 1), '-')}"
            rows.append([lying, size, spaced([*shown, *"?" * (size - len(shown))]) or tr("out")])
        return rows

    def menu(self, view: dnup.View, *, in_full: bool) -> Sequence[object]:
        moves = self.numbered(view)
        shown = moves if in_full or len(moves) <= _LONGEST_MENU else _main_moves(moves, view)
        turned = spaced(sorted(card.rotated() for card in view.hand))
        parts: list[object] = [
            tr("Rotated, your hand would be {cards}", cards=turned),
            Choices(shown),
        ]
        if more := len(moves) - len(shown):
            rest = tr.plural(
                "And {count:,} smaller play: type the cards, or moves for a list.",
                "And {count:,} smaller plays: type the cards, or moves for a list.",
                more,
            )
            parts.append(Styled(rest, "dim"))
        return parts

    def spelled_out(self, view: dnup.View, answer: str) -> str:
        return f"play {answer}" if re.match(r"[0-9]+ ?/", answer) else answer

    def is_time_to_look(self, position: _Position, moves: int) -> bool:
        return moves % max(position.players, 4) == 0


def _shown(position: _Position, seat: int) -> Sequence[dnup.Card]:
    if isinstance(position, dnup.State):
        return position.hands[seat]
    if isinstance(position, dnup.View) and seat == position.seat:
        return position.hand
    return position.known[seat]


def _main_moves(moves: Mapping[str, object], view: dnup.View) -> dict[str, object]:
    """Leave out the plays that are neither one card nor all the cards of a value."""
    values = [card.up for card in view.hand]
    return {
        key: move
        for key, move in moves.items()
        if not isinstance(move, dnup.Play) or len(move.cards) in (1, values.count(move.cards[0].up))
    }
