"""How records and data are typed for a user. Type checkers read this; nothing runs it.

An ignore that is not needed is an error, so each one marks a mistake that must be caught.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from collections.abc import Iterator, Sequence
from typing import TypeVar, assert_type

import dnup
from dnup import luz

MoveT = TypeVar("MoveT")


def play_first(record: dnup.Record[dnup.GameState[MoveT]]) -> Sequence[MoveT]:
    return record.apply(record.state.legal_moves()[0]).moves


def use(data: object) -> None:
    record = dnup.Record(dnup.new_game(3), names=["a", "b", "c"]).apply(dnup.Rotate())
    assert_type(record.undo(), dnup.Record[dnup.State])
    assert_type(record.moves, Sequence[dnup.Move])
    assert_type(record.states(), Iterator[dnup.State])
    record.apply(luz.Bet(1))  # type: ignore[arg-type]

    other = dnup.load("game.txt", luz.State)
    assert_type(other, dnup.Record[luz.State])
    assert_type(play_first(other), Sequence[luz.Move])
    other.apply(dnup.Rotate())  # type: ignore[arg-type]
    assert_type(dnup.parse_record("", dnup.State).state, dnup.State)
    assert_type(dnup.load("game.txt").state, dnup.State | luz.State)

    assert_type(dnup.from_data(data, dnup.Move), dnup.Move)
    assert_type(dnup.from_data(data, luz.Event), luz.Event)
    assert_type(dnup.from_data(data, luz.View), luz.View)
    assert_type(dnup.from_data(data, dnup.Record[luz.State]), dnup.Record[luz.State])
    dnup.to_data(other.state.step(luz.Bet(1))[1][0])
    dnup.to_data(dnup.Card(1, 2))  # type: ignore[arg-type]
