"""``dnup demo``: a first game, with nothing to know beforehand."""

from argparse import Namespace
from collections.abc import Mapping

from dnup._cli.games import DEFAULT_GAME, GAMES
from dnup._cli.language import tr
from dnup._cli.match import Match
from dnup._cli.narrator import tell_rules
from dnup._cli.saving import SaveFile
from dnup._cli.screen import Screen
from dnup._cli.seats import YOU, new_seats
from dnup._cli.session import Session

_PLAYERS = 3


def run(options: Namespace) -> None:
    """Offer a game and a seat in it. With no terminal, let bots play at once."""
    screen = Screen()
    asks = screen.is_interactive
    games = {key: (key, game.pitch()) for key, game in GAMES.items()}
    roles = {
        "play": (tr("play"), tr("take a seat against two bots")),
        "watch": (tr("watch"), tr("see three bots play, with open hands")),
    }
    try:
        key = options.game or (_choose(screen, tr("Which game?"), games) if asks else DEFAULT_GAME)
        game = GAMES[key]
        tell_rules(screen, game, _PLAYERS)
        plays = asks and _choose(screen, tr("Play or watch?"), roles) == "play"
    except EOFError:
        screen.say()
        return
    seats = new_seats(game, [YOU] if plays else [], None, _PLAYERS)
    with Match(game.new_game(_PLAYERS, seed=options.seed), (), seats, options.seed) as match:
        Session(screen, match, SaveFile(), options.delay if asks else options.delay or 0).run()


def _choose(screen: Screen, question: str, choices: Mapping[str, tuple[str, str]]) -> str:
    """Return the key that is typed, by its number or by its own or its label's first letters."""
    screen.say()
    width = max(5, *(len(label) for label, _ in choices.values())) + 2
    for number, (label, meaning) in enumerate(choices.values(), 1):
        screen.say(f"  {number}) {label:{width}}{meaning}")
    while True:
        answer = screen.ask(f"{question} [1]").lower()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        for number, (choice, (label, _)) in enumerate(choices.items(), 1):
            if answer == str(number) or choice.startswith(answer) or label.startswith(answer):
                return choice
        screen.say(tr("Type 1, 2 or quit."), "yellow")
