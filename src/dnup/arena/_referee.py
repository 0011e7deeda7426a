"""Playing one game between bots, and saying how it went."""

from typing import Any, SupportsIndex

import attrs

from dnup import GameState, IllegalMoveError, Record
from dnup._core import checks
from dnup.arena._errors import BotError
from dnup.arena._fixtures import Fixture
from dnup.arena._forfeits import LenientHost, OnFailure, is_forfeit
from dnup.arena._lineup import Lineup, uncopyable
from dnup.arena._outcome import Outcome
from dnup.bots import Host, SeatError
from dnup.bots._host import blamed, described


@attrs.frozen
class Terms:
    """How every game of a run is played."""

    max_moves: int
    forfeits: bool
    keeps_records: bool

    @classmethod
    def of(cls, max_moves: SupportsIndex, on_failure: OnFailure, keeps_records: bool) -> "Terms":
        """Check a user's arguments."""
        return cls(checks.integer(max_moves, "max_moves"), is_forfeit(on_failure), keeps_records)


def play_game(lineup: Lineup, fixture: Fixture, terms: Terms) -> Outcome:
    """Play a game to its end or to ``max_moves``, with fresh copies of the bots."""
    seated = [lineup.entrants[index] for index in fixture.seating]
    names = [entrant.name for entrant in seated]
    record = Record(fixture.start, names=names if lineup.is_named else None)
    moves = [0] * len(seated)
    bots = [entrant.bot for entrant in seated]
    try:
        host = (LenientHost if terms.forfeits else Host)(bots, seed=fixture.seed)
        with host:
            listens = host.listens
            for _ in range(terms.max_moves):
                state = record.state
                if state.is_over:
                    break
                seat = state.to_move
                move = host._ask(seat, state.view(seat))  # A second check would cost a tenth.
                moves[seat] += 1
                try:
                    record, events = record.step(move) if listens else (record.apply(move), ())
                except IllegalMoveError as error:
                    raise blamed(seat, "check", error, move) from error
                if listens:
                    host.tell(events)
    except SeatError as failure:
        raise _error(failure, names[failure.seat], record, fixture) from failure.__cause__

    end = record.state
    return Outcome(
        number=fixture.number,
        deal=fixture.deal,
        seating=fixture.seating,
        starter=fixture.start.to_move,
        winner=host.winner(end) if isinstance(host, LenientHost) else end.winner,
        scores=end.scores,
        moves=tuple(moves),
        seconds=host.seconds,
        failures=tuple(host.failures) if isinstance(host, LenientHost) else (None,) * len(bots),
        record=record if terms.keeps_records else None,
    )


def _error(
    failure: SeatError, name: str, record: Record[GameState[Any]], fixture: Fixture
) -> Exception:
    """Return a host's failure as the arena's, with all that it takes to see it again."""
    cause, made = failure.__cause__ or failure, len(record.moves)
    match failure.stage:
        case "copy":
            return uncopyable(name, cause)
        case "choose":
            what = f"failed at move {made + 1} with {described(cause)}"
        case "check":
            what = f"made an illegal move {made + 1}, {_written(failure.move)}: {cause}"
        case "observe":
            what = f"failed to observe move {made} with {described(cause)}"
        case "end_game":
            what = f"failed to end its game with {described(cause)}"
    error = BotError(f"the bot {name!r}, in seat {failure.seat}, {what}")
    error.name, error.seat, error.record = name, failure.seat, record
    error.seating, error.seed = fixture.seating, fixture.seed
    error.__notes__ = [
        *getattr(failure, "__notes__", ()),
        "error.record is the game so far. To see this again:\n"
        "play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)",
    ]
    return error


def _written(move: object) -> str:
    """Write a move in its notation, and whatever else a bot returned as its ``repr``."""
    return checks.quote(str(move) if type(move).__module__.startswith("dnup.") else move)
