"""A bot's trip to another process."""

import pickle
from collections.abc import Callable
from multiprocessing.reduction import ForkingPickler

import attrs

from dnup._core.errors import InvalidValueError
from dnup.arena._lineup import Entrant
from dnup.bots._host import described

_HOW_TO_SEND = (
    "Define it at the top level of a module that the workers can import, not as a lambda or "
    "inside a function, and keep open files and locks out of it; or leave out the executor."
)


@attrs.frozen
class Parcel:
    """A pickled bot. The worker unpacks it, so that a failure there does not kill the worker."""

    name: str
    data: bytes

    @classmethod
    def of(
        cls, entrant: Entrant, dumps: Callable[[object], bytes | memoryview] = ForkingPickler.dumps
    ) -> "Parcel":
        """Pack a bot as a process pool would, or say why that cannot be done."""
        try:
            return cls(entrant.name, bytes(dumps(entrant.bot)))
        except Exception as error:
            raise InvalidValueError(
                f"the bot {entrant.name!r} cannot be pickled, so it cannot go to a worker "
                f"({described(error)}). {_HOW_TO_SEND}"
            ) from error

    def opened(self) -> Entrant:
        """Return the bot that was packed."""
        try:
            return Entrant(self.name, pickle.loads(self.data))
        except Exception as error:
            raise InvalidValueError(
                f"a worker cannot unpickle the bot {self.name!r} ({described(error)}). "
                f"{_HOW_TO_SEND}"
            ) from error
