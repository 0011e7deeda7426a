"""The text form's one table by game. A game that it does not list has the default form."""

from dnup._core.game import Game
from dnup._records.text.dnup import DnupForm
from dnup._records.text.form import Form
from dnup._records.text.luz import LuzForm

_FORMS: dict[str, type[Form]] = {"dnup": DnupForm, "luz": LuzForm}


def form_for(game: Game) -> Form:
    """Return how a game is written and read."""
    return _FORMS.get(game.name, Form)(game)
