"""What the text form says only of LUZ: the first player, plays by their cards, and backs."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.words import spaced
from dnup._games.luz import restore
from dnup._games.luz.cards import Card, Color, Options
from dnup._games.luz.moves import Move, Play, parse_cards, parse_move
from dnup._games.luz.scoring import ScoreSheet, first_after
from dnup._games.luz.start import new_view
from dnup._games.luz.state import State, View, backs
from dnup._records.text.form import Form, hand_lines
from dnup._records.text.lines import Line
from dnup._records.text.sheet import Block, Sheet

_TRICK = re.compile(r"play(?:[ ,]++[a-z]++[0-9]++(?:\[[0-9]++\])?)++")
_COLORS = {name: color for color in Color for name in (str(color), str(color)[0])}
_BACK = re.compile(rf"({'|'.join(sorted(_COLORS, key=len, reverse=True))})[ ,?]*+")
_BACKS = re.compile(f"(?:{_BACK.pattern})++")
_CARD_PLAYED = re.compile(r"play ([a-z]+[0-9]+)(?: ?\[([0-9]+)\])?")
_PLAY_SHOWN = re.compile(r"(play ([a-z]+) ?\[[ 0-9]+\])[ ,:=(]*+([a-z]*)([0-9]+)\)?")
_ROUND = re.compile(r"bets?[ :,]*+([0-9+ ,;]++)[ |/]*+(?:tricks won|tricks|won)[ :,]*+([0-9 ,;]+)")


class LuzForm(Form):
    example = "Y7"
    example_round = "bets 3 2+ 5, tricks 3 3 4"
    always_saved = 1
    aliases: Mapping[str, str] = {"first player": "first"}
    first_turn_hint = "; a line 'first:' says who bets first"

    def starts_with_card(self, text: str) -> bool:
        return bool(re.match("[a-z]+[0-9]", text))

    def starts_with_back(self, text: str) -> bool:
        return bool(_BACKS.fullmatch(text) or re.match("[a-z]+[?]", text))

    def claims(self, text: str) -> bool:
        is_hand = self.starts_with_card(text) or self.starts_with_back(text)
        return is_hand or bool(re.match("bets?(?![a-z])|play [a-z]", text))

    def write_move(self, state: State, move: Move) -> str:
        if isinstance(move, Play):
            return f"{move}  # {_suit(state.hands[state.to_move], move.color)[move.position]}"
        return str(move)

    def read_options(self, sheet: Sheet, players: int, round: int) -> Options:
        line = sheet.take("first")
        first = sheet.seat(line.text, line, players) if line else first_after(round - 1, 0, players)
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
        found = _CARD_PLAYED.fullmatch(text)
        if not found or found[2]:
            return _parse_move(text)
        return _play_of(state, state.hands[state.to_move], *parse_cards(found[1]))

    def read_seen_move(self, view: View, text: str, names: tuple[str, ...]) -> tuple[Move, Any]:
        """A play gives its card, its position, or both."""
        if found := _PLAY_SHOWN.fullmatch(text):
            return parse_move(found[1]), parse_cards((found[3] or found[2]) + found[4])[0]
        if not (found := _CARD_PLAYED.fullmatch(text)):
            return _parse_move(text), None
        (card,) = parse_cards(found[1])
        if found[2]:
            return parse_move(f"play {card.color}[{found[2]}]"), card
        if view.to_move != view.seat:
            return _play_of(view, view.others[view.to_move], card), card
        plays = [
            play for play in view.legal_moves() if type(play) is Play and play.color is card.color
        ]
        fits = [play for play in plays if card.value in view.odds(play.color, play.position)]
        if len(fits) > 1:
            choices = " or ".join(f"'play {card}[{play.position}]'" for play in fits)
            raise ParseError(
                f"say which of seat {view.seat}'s {card.color} cards was {card}, counting from 0 "
                f"for the lowest: {choices}"
            )
        return (fits[0] if fits else Play(card.color, 0)), card  # The rules say why none fits.

    def unwound_view(self, view: View) -> tuple[View, Sequence[Any]]:
        return restore.unwound_view(view)

    def write_sight(self, view: View) -> list[str]:
        hands = {**view.others, view.seat: [backs(view.colors[view.seat])]}
        return hand_lines(sorted(hands.items()))

    def read_sight(
        self, sheet: Sheet, block: Block, players: int, seat: int, options: Any, mover: int | None
    ) -> dict[str, Any]:
        if block.starter:
            raise block.starter.fault(self.why_unused("starter", sheet))
        lines = dict(enumerate(sheet.hands(block, players)))
        own = lines.pop(seat)
        if not _BACKS.fullmatch(own.text):
            raise own.fault(f"seat {seat} sees only its own colours: write them like 'R? R? Y?'")
        return {
            "colors": [_COLORS[name] for name in _BACK.findall(own.text)],
            "others": {other: line.cards(parse_cards) for other, line in lines.items()},
        }

    def new_view(self, players: int, options: Options, **keywords: Any) -> View:
        return new_view(players, first=options.first, **keywords)

    def new_sheet(self, players: int, options: Options, names: Sequence[str]) -> ScoreSheet:
        return ScoreSheet(players, first=options.first, names=names)

    def write_round(self, scores: ScoreSheet, index: int) -> str:
        bets = spaced(str(bet).removeprefix("bet ") for bet in scores.bets[index])
        return f"bets {bets}, tricks {spaced(scores.tricks_won[index])}"

    def read_round(self, sheet: Sheet, line: Line, players: int) -> Sequence[Any]:
        if not (found := _ROUND.fullmatch(line.text)):
            raise line.fault(f"a round lists bets and tricks by seat, like '{self.example_round}'")
        bets, tricks = (re.findall("[^ ,;]+", numbers) for numbers in found.groups())
        won = [line._replace(text=count).integer("a number of tricks") for count in tricks]
        return [parse_move(f"bet {bet}") for bet in bets], won


def _parse_move(text: str) -> Move:
    if text.startswith("play") and "[" not in text:
        raise ParseError(
            f"{quote(text)} is not a play: give the card, like 'play Y7', "
            "or its position from the lowest, like 'play yellow[0]'"
        )
    return parse_move(text)


def _play_of(game: State | View, hand: Sequence[Card], card: Card) -> Play:
    """Return the play of a card by the seat to move, whose hand is in sight."""
    suit = _suit(hand, card.color)
    if card in suit:
        return Play(card.color, suit.index(card))
    if not hand or None in game.bets:
        return Play(card.color, 0)  # No play is legal now, and the rules will say why.
    raise ParseError(f"seat {game.to_move} has no {card}")


def _suit(hand: Sequence[Card], color: Color) -> list[Card]:
    return [card for card in hand if card.color is color]
