"""The argument checks and error helpers that every entry point uses."""

import pickle
from fractions import Fraction

import pytest

import dnup
from dnup._core import checks
from dnup._core.errors import needs
from tests.helpers import after, position


class Index:
    """An integer as NumPy's are: not an int, but with ``__index__``."""

    def __init__(self, value, dtype="int64"):
        self.value, self.dtype, self.ndim = value, dtype, 0

    def __index__(self):
        return self.value

    def __bool__(self):
        return bool(self.value)


def test_an_integer_of_any_kind_becomes_a_plain_int():
    assert type(checks.integer(Index(3), "n")) is int
    assert checks.flag(Index(1, "bool"), "flag") is True


@pytest.mark.parametrize("value", [True, 1.0, "1", None, Index(1, "bool"), Index(1.5)])
def test_what_is_no_integer_is_both_a_type_error_and_a_value_error(value):
    with pytest.raises(dnup.DnupError, match="n must be an integer") as caught:
        checks.integer(value, "n")
    assert isinstance(caught.value, TypeError) and isinstance(caught.value, ValueError)


def test_a_message_stays_short_however_large_the_value():
    assert checks.quote("x" * 1000) == "'" + "x" * 56 + "..."
    with pytest.raises(dnup.InvalidValueError, match="not a huge int"):
        dnup.new_game(10**5000)


def test_an_illegal_move_survives_pickling_and_reads_with_names():
    with pytest.raises(dnup.IllegalMoveError) as caught:
        after(position(["3/4", "8/1", "9/1"], table={(2, 0): "7/1"}), "play 3/4")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.reason is dnup.Reason.PLAY_TOO_LOW
    assert error.describe() == "A single must beat the 7 in front of seat 2."
    assert error.describe(["Ada", "Bo", r"C\1"]) == r"A single must beat the 7 in front of C\1."


def test_a_missing_extra_names_its_install_command():
    with pytest.raises(dnup.MissingExtraError, match=r'pip install "\.\[fast\]"'), needs("fast"):
        import a_package_that_is_not_installed  # noqa: F401


def test_a_real_number_may_touch_its_limits_unless_told_otherwise():
    assert [checks.real(n, "x", 0, 1) for n in (0, Fraction(1, 2), 1)] == [0.0, 0.5, 1.0]
    assert type(checks.real(1, "x", 0, 1, above=True)) is float


@pytest.mark.parametrize(
    ("value", "ends", "expected"),
    [
        (-0.1, {}, "from 0 to 1,000"),
        (10**400, {}, "from 0 to 1,000"),
        (float("nan"), {}, "from 0 to 1,000"),
        (0, {"above": True}, "above 0 and at most 1,000"),
        (1000, {"below": True}, "at least 0 and below 1,000"),
        (True, {}, "a number"),
        ("1", {}, "a number"),
    ],
    ids=range(7),
)
def test_a_bad_number_s_error_carries_its_facts(value, ends, expected):
    with pytest.raises(dnup.InvalidValueError, match=f"^x must be {expected}, not ") as caught:
        checks.real(value, "x", 0, 1000.0, **ends)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error._argument, error._expected, error._given) == ("x", expected, checks.quote(value))
    assert isinstance(error, TypeError) == (expected == "a number")


def test_an_ending_made_by_hand_is_checked_too():
    with pytest.raises(dnup.InvalidValueError, match="'resigned' needs the seat"):
        dnup.Ending("resigned")
