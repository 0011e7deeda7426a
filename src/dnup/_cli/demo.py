"""``dnup demo``: a first game, with nothing to know beforehand."""

from argparse import Namespace
from collections.abc import Mapping

from dnup._cli.games import DEFAULT_GAME, GAMES
from dnup._cli.match import Match
from dnup._cli.narrator import tell_rules
from dnup._cli.saving import SaveFile
from dnup._cli.screen import Screen
from dnup._cli.seats import YOU, new_seats
from dnup._cli.session import Session

_PLAYERS = 3
_PITCHES = {key: game.pitch for key, game in GAMES.items()}
_ROLES = {"play": "take a seat against two bots", "watch": "see three bots play, with open hands"}


def run(options: Namespace) -> None:
    """Offer a game and a seat in it. With no terminal, let bots play at once."""
    screen = Screen()
    asks = screen.is_interactive
    try:
        key = options.game or (_choose(screen, "Which game?", _PITCHES) if asks else DEFAULT_GAME)
        game = GAMES[key]
        tell_rules(screen, game, _PLAYERS)
        plays = asks and _choose(screen, "Play or watch?", _ROLES) == "play"
    except EOFError:
        screen.say()
        return
    seats = new_seats(game, [YOU] if plays else [], None, _PLAYERS)
    with Match(game.new_game(_PLAYERS, seed=options.seed), (), seats, options.seed) as match:
        Session(screen, match, SaveFile(), options.delay if asks else options.delay or 0).run()


def _choose(screen: Screen, question: str, choices: Mapping[str, str]) -> str:
    """Return the choice that is typed, by its number or its first letters."""
    screen.say()
    for number, (choice, meaning) in enumerate(choices.items(), 1):
        screen.say(f"  {number}) {choice:7}{meaning}")
    while True:
        answer = screen.ask(f"{question} [1]").lower()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        for number, choice in enumerate(choices, 1):
            if answer == str(number) or choice.startswith(answer):
                return choice
        screen.say("Type 1, 2 or quit.", "yellow")
