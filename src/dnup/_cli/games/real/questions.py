"""Asking for one step of a game, a question at a time. Nothing here prints or reads.

A *script* is a plain function that asks its questions in order and returns the game one step on.
It is run again from its start for each answer, so a refused answer leaves nothing behind.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

ValueT = TypeVar("ValueT")


class Question(NamedTuple):
    """A prompt, and what to tell someone who meets it for the first time."""

    prompt: str
    tip: str = ""
    is_move: bool = False


class Ask(Protocol):
    """Returns the answer to a question."""

    def __call__(self, prompt: str, tip: str = "", *, is_move: bool = False) -> str: ...


class _Unanswered(Exception):
    pass


def asking(answers: Iterable[str]) -> Ask:
    """Return an ``ask`` that gives these answers in turn, and then stops its script."""
    rest = iter(answers)

    def ask(prompt: str, tip: str = "", *, is_move: bool = False) -> str:
        if (answer := next(rest, None)) is None:
            raise _Unanswered(Question(prompt, tip, is_move))
        return answer

    return ask


class Stage(NamedTuple, Generic[ValueT]):
    """How far the typing has got."""

    value: ValueT
    """The game after its last whole step."""
    answers: tuple[str, ...]
    """Those given so far towards the next step."""
    question: Question


def stage_of(
    script: Callable[[ValueT, Ask], ValueT], value: ValueT, answers: Sequence[str] = ()
) -> Stage[ValueT]:
    """Give a script some answers, and return the stage at which it next lacks one."""
    while True:
        try:
            value, answers = script(value, asking(answers)), ()
        except _Unanswered as stop:
            return Stage(value, tuple(answers), stop.args[0])
