"""What a browser may send. Anything else is refused here, before it reaches a table."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    JsonValue,
    StringConstraints,
    ValidationError,
    model_validator,
)

from . import limits
from .games import BOTS, GAMES
from .limits import Refusal


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewSeat(Message):
    name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
    ]
    bot: str | None = None


class NewTable(Message):
    game: str
    seats: list[NewSeat]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.game not in GAMES:
            raise Refusal("bad_request", f"The games are {', '.join(GAMES)}.")
        title, players = GAMES[self.game].title, GAMES[self.game].players
        if len(self.seats) not in players:
            raise Refusal("bad_request", f"{title} is for {players[0]} to {players[-1]} players.")
        if any(seat.bot not in (None, *BOTS) for seat in self.seats):
            raise Refusal("bad_request", f"The bots are {', '.join(BOTS)}.")
        if len({seat.name for seat in self.seats}) < len(self.seats):
            raise Refusal("bad_request", "Each player needs a name of their own.")
        return self


class Close(Message):
    key: str


class Join(Message):
    """A socket's first message. With no token, it joins to watch."""

    token: str | None = None


class Action(Message):
    """Make a move, ask whether it is legal, or ask for a hint."""

    type: Literal["move", "check", "hint"]
    turn: int
    move: JsonValue = None
    """As ``dnup.to_data`` writes it, or in notation."""


MessageT = TypeVar("MessageT", bound=Message)


def read(kind: type[MessageT], data: str | bytes) -> MessageT:
    if len(data) > limits.MESSAGE_LENGTH:
        raise Refusal("too_long", f"A message has at most {limits.MESSAGE_LENGTH:,} characters.")
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "message"
        raise Refusal("bad_request", f"Bad {where}: {first['msg']}.") from None
