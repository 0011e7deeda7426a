"""What the text form says only of LUZ: the first player, and plays by their cards."""

import re
from collections.abc import Mapping, Sequence

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.moves import Move, Play
from dnup._games.luz.notation import parse_cards, parse_move
from dnup._games.luz.options import Options
from dnup._games.luz.state import State
from dnup._records.text.form import Form
from dnup._records.text.sheet import Sheet

_TRICK = re.compile("play(?:[ ,]++[a-z]++[0-9]++)++")


class LuzForm(Form):
    always_saved = 1
    aliases: Mapping[str, str] = {"first player": "first"}
    first_turn_hint = "; a line 'first:' says who bets first"

    def starts_with_card(self, text: str) -> bool:
        return bool(re.match("[a-z]+[0-9]", text))

    def claims(self, text: str) -> bool:
        return self.starts_with_card(text) or bool(re.match("bet|play [a-z]", text))

    def write_move(self, state: State, move: Move) -> str:
        if isinstance(move, Play):
            return f"{move}  # {_suit(state, move.color)[move.position]}"
        return str(move)

    def read_options(self, sheet: Sheet, players: int, round: int) -> Options:
        line = sheet.take("first")
        first = sheet.seat(line.text, line, players) if line else (round - 1) % players
        return Options(first, **self.take_plain_options(sheet)[0])

    def why_unused(self, key: str, sheet: Sheet) -> str:
        hint = "; 'first' says who holds the first-player card"
        return super().why_unused(key, sheet) + (hint if key in ("starter", "to move") else "")

    def moves_in(self, text: str) -> Sequence[str]:
        """A trick may be written as one play of several cards."""
        if _TRICK.fullmatch(text):
            return [f"play {card}" for card in text.replace(",", " ").split()[1:]]
        return (text,)

    def read_move(self, state: State, text: str, names: tuple[str, ...]) -> Move:
        """A record has every hand, so ``play Y7``, which a real table sees, will do."""
        found = re.fullmatch(r"play ([a-z]+[0-9]+)", text)
        if not found:
            if text.startswith("play") and "[" not in text:
                raise ParseError(
                    f"{quote(text)} is not a play: give the card, like 'play Y7', "
                    "or its position from the lowest, like 'play yellow[0]'"
                )
            return parse_move(text, names)
        (card,) = parse_cards(found[1])
        suit = _suit(state, card.color)
        if card in suit:
            return Play(card.color, suit.index(card))
        if state.is_over or None in state.bets:
            return Play(card.color, 0)  # No play is legal now, and the rules will say why.
        raise ParseError(f"seat {state.to_move} has no {card}")


def _suit(state: State, color: Color) -> list[Card]:
    return [card for card in state.hands[state.to_move] if card.color is color]
