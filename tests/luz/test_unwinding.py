"""A view of LUZ remembers its deal, which is how a seat's record can start in mid-round."""

import pytest

import dnup
from dnup import luz
from tests.records.games import played


@pytest.mark.parametrize("moves", [0, 2, 20, 33, 35, 66, 131, 132])
def test_a_record_that_starts_from_any_view_is_read_back(moves):
    whole = played(luz.new_game(3, seed=2, first=1), moves)
    views = [whole.state.view(2)]
    if moves:
        shown = getattr([*whole.events()][-1][0], "card", None)
        views.append(whole.undo().state.view(2).after(whole.moves[-1], shown=shown))
    for record in [whole.seen_by(2), *map(dnup.SeatRecord, views)]:
        assert dnup.parse_seat(str(record)) == record
    assert dnup.parse_record(str(dnup.Record(whole.state))).start == whole.state
