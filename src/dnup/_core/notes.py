"""What people write about a game: its tags, its notes, and how it ended early."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar, final, get_args

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError, translator
from dnup._core.language import Translator
from dnup._core.names import checked_text

if TYPE_CHECKING:  # The default lets a bare ``Note`` stand for one of either game.
    import typing_extensions

    MoveT_co = typing_extensions.TypeVar("MoveT_co", covariant=True, default=Any)
else:
    MoveT_co = TypeVar("MoveT_co", covariant=True)

MOST_TAGS = 1_000
LONGEST_TAG_NAME = 200
LONGEST_TEXT = 100_000
"""For a tag's value and for ``annotate``. The comments in a file are bounded by its size."""
MOST_VARIATIONS = 100
LONGEST_VARIATION = 1_000

EndReason: TypeAlias = Literal["resigned", "timeout", "abandoned"]


@final
@attrs.frozen
class Note(Generic[MoveT_co]):
    """What someone wrote about a move, a round or a whole game. ``annotate`` makes one."""

    text: str
    """The words, which may take several lines."""
    variations: tuple[tuple[MoveT_co, ...], ...] = ()
    """Each is a sequence of moves that could have been played in place of this one."""


@final
@attrs.frozen
class Ending:
    """Why a game stopped before its rules ended it. :meth:`Record.end` makes one."""

    reason: EndReason
    """``"resigned"``, ``"timeout"`` or ``"abandoned"``."""
    seat: int | None = None
    """Who resigned or ran out of time."""

    def __attrs_post_init__(self) -> None:
        if checks.instance(self.reason, str, "reason") not in get_args(EndReason):
            raise checks.wrong_value(self.reason, "reason", "'resigned', 'timeout' or 'abandoned'")
        if (self.seat is None) != (self.reason == "abandoned"):
            need = "needs the seat that it befell" if self.seat is None else "has no seat"
            raise InvalidValueError(f"the ending {self.reason!r} {need}")

    def describe(
        self, names: Sequence[str] = (), *, language: str = "en", you: int | None = None
    ) -> str:
        """Return a sentence, as :meth:`GameEvent.describe` does.

        >>> Ending("resigned", 1).describe(["Ada", "Bo"])
        'Bo resigned.'
        """
        return translator(names, language, you).sentence(self._sentence)

    def __str__(self) -> str:
        return self.describe()

    def _sentence(self, tr: Translator) -> str:
        if self.seat is None:
            return tr("The game was abandoned.")
        if self.reason == "timeout":
            return tr("{seat} ran out of time.", seat=tr.seat(self.seat))
        return tr("{seat} resigned.", seat=tr.seat(self.seat))


def checked_ending(reason: Any, seat: object, players: int) -> Ending:
    """Return the ending that a user asks for."""
    return Ending(reason, None if seat is None else checks.integer(seat, "seat", 0, players - 1))


@attrs.frozen
class Remarks:
    """The tags and the notes of a record or a score sheet. Note 0 is on the whole game."""

    tags: Mapping[str, str] = attrs.field(factory=dict)
    notes: Mapping[int, Note[Any]] = attrs.field(factory=dict)

    def with_tags(self, tags: Mapping[str, str]) -> "Remarks":
        """Return these with a user's tags in place of their own."""
        if not isinstance(tags, Mapping):
            raise checks.wrong_type(tags, "tags", "a mapping of names to text")
        if len(tags) > MOST_TAGS:
            raise InvalidValueError(f"a game has at most {MOST_TAGS:,} tags, not {len(tags):,}")
        checked = {}
        for name, value in tags.items():
            key = checked_text(name, "a tag's name", LONGEST_TAG_NAME)
            checked[key] = checked_text(value, f"the tag {checks.quote(name)}", LONGEST_TEXT)
        return Remarks(checked, self.notes)

    def with_note(self, number: int, note: Note[Any]) -> "Remarks":
        """Return these with a note in its place among the others. An empty one leaves none."""
        notes = {**self.notes, number: note}
        if not (note.text or note.variations):
            del notes[number]
        return Remarks(self.tags, {number: notes[number] for number in sorted(notes)})


NO_REMARKS = Remarks()


def checked_note(text: str, variations: Iterable[Iterable[Any]] = ()) -> Note[Any]:
    """Return a user's note, if it is within the limits. Its moves are for the rules to check."""
    listed = checks.items(variations, "variations", "sequences of moves")
    lines = tuple(checks.items(moves, "a variation", "moves") for moves in listed)
    checks.integer(len(lines), "the number of a note's variations", 0, MOST_VARIATIONS)
    for moves in lines:
        checks.integer(len(moves), "the number of a variation's moves", 1, LONGEST_VARIATION)
    return Note(checked_text(text, "a note", LONGEST_TEXT), lines)
