"""What the command knows about each game, apart from how to draw it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import dnup
from dnup import luz
from dnup._cli.errors import UsageError

State: TypeAlias = dnup.State | luz.State
View: TypeAlias = dnup.View | luz.View
Position: TypeAlias = State | View | dnup.PublicView | luz.PublicView
Move: TypeAlias = dnup.Move | luz.Move
Record: TypeAlias = dnup.Record[Any]
"""A record of either game: which one is known only once the command runs."""


class Game(NamedTuple):
    """One of the two games."""

    key: str
    title: str
    players: range
    new_game: Callable[..., Any]
    parse_move: Callable[[str, Sequence[str]], Move]
    examples: str
    rules: tuple[str, ...]

    def check_players(self, players: int) -> None:
        """Refuse a number of seats that the game is not for."""
        if players not in self.players:
            raise UsageError(
                f"{self.title} is for {self.players[0]} to {self.players[-1]} players, "
                f"not {players}"
            )


DNUP = Game(
    key="dnup",
    title="dnup",
    players=range(2, 6),
    new_game=dnup.new_game,
    parse_move=dnup.parse_move,
    examples="play 5/1 5/2, add 5/1 to 2, take 2, rotate",
    rules=(
        "Empty your hand. The first out scores 2 and the second 1; 4 points win.",
        "A card has two values: 7/1 counts as a 7, and turned over it is 1/7, a 1.",
        "On your turn your old set is discarded. Then play cards of one value as a set, add "
        "a card to another's set, take another's set, or rotate your hand.",
        "A set must be higher than any set of the same size on the table. The beaten set goes "
        "back to its owner's hand.",
        "Cards turn over whenever they go from the table to a hand.",
    ),
)
TWO_PLAYERS = (
    "With two players, each has zones a and b and takes a turn in each, but for the first turn "
    "of a round. Aim at a zone like this: take 1b. The first out ends the round."
)
LUZ = Game(
    key="luz",
    title="LUZ",
    players=range(3, 6),
    new_game=luz.new_game,
    parse_move=luz.parse_move,
    examples="bet 3, bet 3+, play yellow[0], y[0]",
    rules=(
        "You see everyone's values but your own. Your cards are sorted within each colour, so "
        "red[0] is your lowest red.",
        "Bet how many of the 10 tricks you will win. With the safety bead (3+), one more will do.",
        "Follow the colour led if you can. The highest yellow wins the trick, or with no yellow "
        "the highest of the colour led.",
        "A bet made pays 10 times the round's number, or half that with the bead. A miss costs 5 "
        "for each trick off. The highest score after 4 rounds wins.",
    ),
)
GAMES = {game.key: game for game in (DNUP, LUZ)}


def game_of(state: State) -> Game:
    """Return the game that a state is from."""
    return LUZ if isinstance(state, luz.State) else DNUP


def outcome(record: Record) -> dict[str, object]:
    """Return how a game stands, as JSON data."""
    state = record.state
    return {
        "game": game_of(state).key,
        "names": list(record.names),
        "moves": len(record.moves),
        "scores": list(state.scores),
        "winner": state.winner,
    }
