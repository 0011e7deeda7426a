"""The JSON form's one table by game. A game that it does not list has the default form."""

from functools import lru_cache
from typing import NamedTuple

from dnup._core.game import Game
from dnup._games.registry import GAMES
from dnup._records.json.dnup import DnupForm
from dnup._records.json.form import Form
from dnup._records.json.luz import LuzForm

_FORMS: dict[str, type[Form]] = {"dnup": DnupForm, "luz": LuzForm}


class Kind(NamedTuple):
    """A class that has JSON, with its ``type`` there. A record goes by its state or view."""

    word: str
    cls: type
    form: Form


def kind_of(cls: object) -> Kind | None:
    """Return how a class of score sheet, state, view, move or event is written and read."""
    return _kinds(*GAMES.values()).get(cls) if isinstance(cls, type) else None


def form_for(game: Game) -> Form:
    """Return how a game is written and read."""
    return _kinds(*GAMES.values())[game.state].form


@lru_cache(maxsize=1)
def _kinds(*games: Game) -> dict[type, Kind]:
    kinds: dict[type, Kind] = {}
    for game in games:
        form = _FORMS.get(game.name, Form)(game)
        words = {game.state: "state", game.view: "view", game.public_view: "public_view"}
        words |= {game.sheet: "score_sheet"} if game.sheet else {}
        for cls, word in (words | form.words).items():
            kinds.setdefault(cls, Kind(word, cls, form))
    return kinds
