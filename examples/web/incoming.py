"""What a browser may send. Anything else is refused here, before it reaches a table."""

from typing import Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    field_validator,
    model_validator,
)

import dnup

from . import limits
from .games import bots_for
from .limits import Refusal
from .words import N_


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewSeat(Message):
    name: str
    bot: str | None = None

    @field_validator("name")
    @classmethod
    def _check(cls, name: str) -> str:
        name = name.strip()
        if not name:
            raise Refusal("bad_request", N_("A name needs at least 1 character besides spaces."))
        if len(name) > limits.NAME_LENGTH:
            text = N_("A name has at most {limit} characters.")
            raise Refusal("bad_request", text, limit=limits.NAME_LENGTH)
        return name


class NewTable(Message):
    game: str
    seats: list[NewSeat]
    rules: dict[str, JsonValue] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.game not in dnup.GAMES:
            raise Refusal("bad_request", "The games are {games}.", games=", ".join(dnup.GAMES))
        title, players = dnup.GAMES[self.game].title, dnup.GAMES[self.game].players
        if len(self.seats) not in players:
            text = "{title} is for {least} to {most} players."
            raise Refusal("bad_request", text, title=title, least=players[0], most=players[-1])
        bots = bots_for(self.game)
        if any(seat.bot not in (None, *bots) for seat in self.seats):
            raise Refusal("bad_request", N_("The bots are {bots}."), bots=", ".join(bots))
        if len({seat.name for seat in self.seats}) < len(self.seats):
            raise Refusal("bad_request", N_("Each player needs a name of their own."))
        return self


class Close(Message):
    key: str


class Join(Message):
    """A socket's first message. With no token, it joins to watch."""

    token: str | None = None
    language: str = "en"
    page: str | None = None
    """A name that a page makes up for itself, so that it is known when it joins again."""
    browser: str | None = Field(default=None, min_length=1, max_length=64)
    """A name that a browser keeps for itself, so that it can tell its own openings of a link."""
    key: str | None = None
    """The table's key, which only the host's browser has."""
    again: bool = False
    """Whether the page has been open all along, and only its line dropped."""


class Action(Message):
    """Every later message."""

    type: Literal["move", "check", "hint", "ping", "resign", "record", "replay", "rematch"]
    turn: int | None = None
    move: JsonValue = None
    """As ``dnup.to_data`` writes it, or in notation."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.turn is None and self.type in ("move", "check", "hint"):
            raise Refusal("bad_request", "A {type} needs its turn.", type=self.type)
        return self


MessageT = TypeVar("MessageT", bound=Message)


def read(kind: type[MessageT], data: str | bytes) -> MessageT:
    if len(data) > limits.MESSAGE_LENGTH:
        text = "A message has at most {limit:,} characters."
        raise Refusal("too_long", text, limit=limits.MESSAGE_LENGTH)
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "message"
        raise Refusal("bad_request", "Bad {where}: {why}.", where=where, why=first["msg"]) from None
